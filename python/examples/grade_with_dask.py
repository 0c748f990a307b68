"""Solves files of levels on a Dask cluster: python grade_with_dask.py SCHEDULER FILE...

It prints what `snakepath solve --output json --node-limit 1000000 --time-limit inf FILE...` does.
"""

import json
import math
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

import snakepath
from snakepath.results import SolveResult


def grade_chunk(chunk: snakepath.Chunk) -> list[SolveResult]:
    # Dask runs a chunk again if its worker is lost. With a node limit, that gives the same results.
    return chunk.solve(node_limit=1_000_000, time_limit=math.inf)


def grade(client: Any, paths: Iterable[str], size: int = 2000, in_flight: int = 200) -> Iterator[SolveResult]:
    """Yields one result for each level, in order, and holds only so many chunks at a time."""
    pending: deque[Any] = deque()
    try:
        for path in paths:
            for chunk in snakepath.read_chunks(path, size=size):
                pending.append(client.submit(grade_chunk, chunk, pure=False))
                if len(pending) >= in_flight:
                    yield from pending.popleft().result()
    except OSError:
        yield from drain(pending)
        raise
    yield from drain(pending)


def drain(pending: deque[Any]) -> Iterator[SolveResult]:
    while pending:
        yield from pending.popleft().result()


if __name__ == "__main__":
    from distributed import Client

    statuses = set()
    cluster = Client(sys.argv[1])  # type: ignore[no-untyped-call]
    with cluster:
        for result in grade(cluster, sys.argv[2:]):
            statuses.add(result["status"])
            print(json.dumps(result, separators=(",", ":"), ensure_ascii=False))
    sys.exit(2 if "invalid" in statuses else 3 if "stopped" in statuses else 0)
