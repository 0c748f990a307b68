"""Whole batches of classic snake, as an environment holds them. This module needs NumPy; the rest does not.

- `bodies`, of the shape (N, rows, cols): 0 off the snake, and rising by 1 from the tail to the head.
- `food`: `[row, col]` in the shape (N, 2), or true on each food in the shape (N, rows, cols).
- `walls`: true on a wall, in the shape (rows, cols) or (N, rows, cols).

The tail is 1, plus the growth that is still owed. Moves are numbered 0 to 3 in the order U, D, L, R.
"""

from typing import Any, Final, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

__all__ = ["DIES", "ILLEGAL", "SURVIVES", "UNKNOWN", "fates", "next_moves"]

UNKNOWN: Final = -1
ILLEGAL: Final = 0
DIES: Final = 1
SURVIVES: Final = 2


def fates(
    bodies: ArrayLike,
    food: ArrayLike,
    *,
    walls: ArrayLike | None = None,
    tail: Literal["vacates", "blocks"] = "vacates",
    wrap: bool = False,
    growth: int = 1,
    jobs: int | None = None,
    time_limit: float | None = None,
    node_limit: float | None = None,
) -> NDArray[np.int8]:
    """The fate of each first move, in the shape (N, 4): `ILLEGAL`, `DIES`, `SURVIVES`, or `UNKNOWN` at a limit.

    The limits are for each move, and are those of `snakepath.solve`. `jobs` is the number of threads.
    """
    found = _native.array_fates(_states(bodies, food, walls), (tail, wrap, growth), jobs, time_limit, node_limit)
    return found.reshape(-1, 4)


def next_moves(
    bodies: ArrayLike,
    food: ArrayLike,
    *,
    walls: ArrayLike | None = None,
    tail: Literal["vacates", "blocks"] = "vacates",
    wrap: bool = False,
    growth: int = 1,
    jobs: int | None = None,
) -> NDArray[np.int8]:
    """The first move of `Player.next` in each state, in the shape (N,); -1 if no move is legal."""
    return _native.array_next_moves(_states(bodies, food, walls), (tail, wrap, growth), jobs)


def _states(
    bodies: ArrayLike, food: ArrayLike, walls: ArrayLike | None
) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Checks the shapes and the types. The values are checked as each state is read."""
    boards = _whole_numbers("bodies", bodies, "iu")
    if boards.ndim != 3:
        raise ValueError(f"`bodies` has the shape (N, rows, cols), not {boards.shape}")
    foods = _whole_numbers("food", food, "biu")
    _check_shape("food", foods, (len(boards), 2), boards.shape)
    if foods.ndim == 2 and np.asarray(food).dtype.kind == "b":
        raise TypeError("`food` of the shape (N, 2) holds rows and columns, not booleans")
    maps = np.zeros(boards.shape[1:], np.uint8) if walls is None else _whole_numbers("walls", walls, "biu")
    _check_shape("walls", maps, boards.shape[1:], boards.shape)
    return boards, foods, maps


def _whole_numbers(name: str, given: ArrayLike, kinds: str) -> NDArray[Any]:
    """An array that Rust can read in place. It is copied only if its bytes are swapped or out of line."""
    array = np.asarray(given)
    if array.dtype.kind not in kinds:
        wanted = "booleans or whole numbers" if "b" in kinds else "whole numbers"
        raise TypeError(f"`{name}` holds {wanted}, not {array.dtype}; convert it with `astype`")
    if array.dtype.kind == "b":
        return array.view(np.uint8)
    if array.dtype.isnative and array.flags.aligned and all(step % array.itemsize == 0 for step in array.strides):
        return array
    return array.astype(array.dtype.newbyteorder("="), order="C")


def _check_shape(name: str, array: NDArray[Any], one: tuple[int, ...], other: tuple[int, ...]) -> None:
    if array.shape not in (one, other):
        raise ValueError(f"for these `bodies`, `{name}` has the shape {one} or {other}, not {array.shape}")
