"""Times calls of the installed package: python python/bench/speed.py"""

import json
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable

import numpy as np

import snakepath


def least(call: Callable[[], object], number: int) -> float:
    return min(timeit.repeat(call, number=number, repeat=7)) / number


def command(*words: str) -> bytes:
    return subprocess.run([sys.executable, "-m", "snakepath", *words], capture_output=True, check=True).stdout


def main() -> None:
    level = json.loads(command("generate", "--size=11", "--length=8", "--seed=1"))
    prepared = snakepath.Puzzle(**level)
    walls = np.array([[mark == "#" for mark in row] for row in level["map"]])
    arrays = level | {"map": walls, "snake": np.array(level["snake"])}
    for name, puzzle in [("a Puzzle", prepared), ("a dict", level), ("NumPy arrays", arrays)]:
        print(f"solve, 11 x 11, from {name}: {least(lambda: snakepath.solve(puzzle), 20_000) * 1e6:.2f} us")  # noqa: B023

    lines = command("generate", "--kind=waiting", "--size=32", "--length=250", "--steps=10", "--count=2000") * 5
    levels = [json.loads(line) for line in lines.splitlines()]
    with tempfile.NamedTemporaryFile() as file:
        file.write(lines)
        file.flush()
        # The command is timed without the start of Python, which launches it here.
        theirs = least(lambda: command("solve", file.name), 1) - least(lambda: command("--version"), 1)
    ours = least(lambda: snakepath.solve_many(levels), 1)
    print(f"solve_many, {len(levels)} dicts of 250 segments: {ours * 1e3:.0f} ms; the command: {theirs * 1e3:.0f} ms")


if __name__ == "__main__":
    main()
