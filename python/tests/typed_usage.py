"""Calls that both mypy and the package must accept. test_types.py runs them."""

import math
from dataclasses import dataclass
from types import MappingProxyType
from typing import TypedDict

import numpy as np

import snakepath


class Level(TypedDict):
    map: list[str]
    snake: list[tuple[int, int]]
    goal: tuple[int, int]


@dataclass
class Place:
    row: int
    col: int


def lengths() -> list[int | None]:
    """The fewest moves of one puzzle, which is given in many ways."""
    level = Level(map=["..."], snake=[(0, 0)], goal=(0, 2))
    puzzle = snakepath.Puzzle(iter([[0, 0, 0]]), [Place(0, 0)], MappingProxyType({"row": 0, "col": 2}))
    result = snakepath.solve(level, count=math.inf, node_limit=1e6, memory_limit=math.inf)
    answers = {"a": "RR"}
    assert snakepath.Player().next(level)["route"].startswith("R")
    return [
        result.to_dict()["moves"],
        snakepath.solve(MappingProxyType(level)).moves,
        snakepath.solve(snakepath.Puzzle([np.zeros(3)], np.array([[0, 0]]), (np.int8(0), 2.0))).moves,
        snakepath.moves(snakepath.Puzzle.from_dict(puzzle))["options"]["R"]["moves"],
        puzzle.play(move for move in "RR").snake[0][1],
        snakepath.verify(level, result.to_dict()).moves,
        snakepath.verify(level, MappingProxyType({"moves": 2})).moves,
        snakepath.verify(level, 2.0).moves,
        snakepath.verify_many([{**level, "id": "a"}], MappingProxyType(answers))[0].moves,
        snakepath.solve(snakepath.generate(size=[4, 5], moves=range(2, 3))[0]).moves,
    ]
