"""States of played games, both as puzzles and as the arrays of an environment."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import snakepath


def played(count: int, rows: Sequence[str], seed: int, one_in: int = 1, **rules: Any) -> list[snakepath.Puzzle]:
    """Positions after the moves of games that the player plays. One in `one_in` is kept."""
    rng, player, grid = random.Random(seed), snakepath.Player(), snakepath.Grid(rows)
    floor = [(row, col) for row, marks in enumerate(rows) for col, mark in enumerate(marks) if mark == "."]
    states: list[snakepath.Puzzle] = []
    snake = [rng.choice(floor)]
    while len(states) < count:
        free = sorted(set(floor) - set(snake))
        state = snakepath.Puzzle(grid, snake, rng.choice(free), **{"growth": 1} | rules)
        plan = player.next(state)
        for move in plan["route"]:
            if rng.randrange(one_in) == 0:
                states.append(state)
            state = state.play(move)
        snake = state.snake if plan["eats"] and len(set(state.snake)) < len(floor) else [rng.choice(floor)]
    return states[:count]


def bodies_of(states: Sequence[snakepath.Puzzle]) -> NDArray[np.int16]:
    bodies = np.zeros((len(states), *states[0].map.shape), np.int16)
    for board, state in zip(bodies, states, strict=True):
        # Of the repeats of the tail, the one nearest to the head is written last.
        for value, cell in enumerate(reversed(state.snake), 1):
            board[cell] = value
    return bodies


def as_arrays(states: Sequence[snakepath.Puzzle]) -> tuple[NDArray[np.int16], NDArray[np.int64]]:
    """The bodies and the food."""
    return bodies_of(states), np.array([state.goals[0] for state in states])
