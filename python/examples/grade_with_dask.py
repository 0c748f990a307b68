"""Grades JSON Lines files of levels on a Dask cluster: python grade_with_dask.py SCHEDULER FILE..."""

import fileinput
import json
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import snakepath


def grade_chunk(lines: list[str]) -> list[dict[str, Any]]:
    # Dask runs a chunk again if its worker is lost. With a node limit, that gives the same results.
    levels = snakepath.loads("\n".join(lines), "json", return_exceptions=True)
    return [
        snakepath.solve(level, node_limit=1_000_000, time_limit=float("inf")).to_dict()
        if isinstance(level, snakepath.Puzzle)
        else {"status": "invalid", "error": str(level)}
        for level in levels
    ]


def grade(client: Any, lines: Iterable[str], chunk: int = 2000, in_flight: int = 200) -> Iterator[dict[str, Any]]:
    """Yields one result for each level, in order, and holds only so many chunks at a time."""
    lines = iter(lines)
    pending: deque[Any] = deque()
    while part := list(islice(lines, chunk)):
        pending.append(client.submit(grade_chunk, part, pure=False))
        if len(pending) >= in_flight:
            yield from pending.popleft().result()
    while pending:
        yield from pending.popleft().result()


if __name__ == "__main__":
    from distributed import Client

    cluster = Client(sys.argv[1])  # type: ignore[no-untyped-call]
    with cluster, fileinput.input(sys.argv[2:], encoding="utf-8-sig") as levels:
        for result in grade(cluster, levels):
            print(json.dumps(result))
