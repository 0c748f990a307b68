"""Times calls of the installed package: python python/bench/speed.py [single_calls] [many] [batches]"""

import json
import subprocess
import sys
import tempfile
import time
import timeit
from collections import deque
from collections.abc import Callable

import numpy as np
from games import as_arrays, played

import snakepath


def least(call: Callable[[], object], number: int) -> float:
    return min(timeit.repeat(call, number=number, repeat=7)) / number


def command(*words: str) -> bytes:
    return subprocess.run([sys.executable, "-m", "snakepath", *words], capture_output=True, check=True).stdout


def single_calls() -> None:
    level = json.loads(command("generate", "--size=11", "--length=8", "--seed=1"))
    prepared = snakepath.Puzzle(**level)
    walls = np.array([[mark == "#" for mark in row] for row in level["map"]])
    arrays = level | {"map": walls, "snake": np.array(level["snake"])}
    for name, puzzle in [("a Puzzle", prepared), ("a dict", level), ("NumPy arrays", arrays)]:
        print(f"solve, 11 x 11, from {name}: {least(lambda: snakepath.solve(puzzle), 20_000) * 1e6:.2f} us")  # noqa: B023


def many() -> None:
    lines = command("generate", "--kind=waiting", "--size=32", "--length=250", "--steps=10", "--count=2000") * 5
    levels = [json.loads(line) for line in lines.splitlines()]
    with tempfile.NamedTemporaryFile() as file:
        file.write(lines)
        file.flush()
        # The command is timed without the start of Python, which launches it here.
        theirs = least(lambda: command("solve", file.name), 1) - least(lambda: command("--version"), 1)
    ours = least(lambda: snakepath.solve_many(levels), 1)
    print(f"solve_many, {len(levels)} dicts of 250 segments: {ours * 1e3:.0f} ms; the command: {theirs * 1e3:.0f} ms")


def batches() -> None:
    """Holds each function for arrays to the calls for one puzzle, and times both."""
    states, player = played(100_000, ["." * 12] * 12, seed=1), snakepath.Player()
    bodies, food = as_arrays(states)
    codes = {"unknown": -1, "illegal": 0, "dies": 1, "survives": 2}
    fates = [[codes[fate] for fate in snakepath.fates(state).values()] for state in states]
    assert snakepath.arrays.fates(bodies, food).tolist() == fates

    def report(name: str, together: float, one_by_one: float) -> None:
        ours, theirs = (seconds / len(states) * 1e6 for seconds in (together, one_by_one))
        print(f"arrays.{name} on one core: {ours:.2f} us a state; one by one: {theirs:.2f} us; {ours / theirs:.2f} x")

    together = least(lambda: snakepath.arrays.fates(bodies, food, jobs=1), 1)
    report("fates", together, least(lambda: deque(map(snakepath.fates, states), maxlen=0), 1))

    # The player is slower, so it gets one round, in which the two take turns.
    together = one_by_one = 0.0
    for part in (slice(start, start + 1000) for start in range(0, len(states), 1000)):
        start = time.perf_counter()
        moves = snakepath.arrays.next_moves(bodies[part], food[part], jobs=1)
        middle = time.perf_counter()
        plans = [player.next(state) for state in states[part]]
        together += middle - start
        one_by_one += time.perf_counter() - middle
        assert ["UDLR"[move] for move in moves] == [plan["route"][0] for plan in plans]
    report("next_moves", together, one_by_one)


if __name__ == "__main__":
    for part in (single_calls, many, batches):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
