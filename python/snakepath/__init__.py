"""Exact routes for a snake on a grid: the fewest moves to a goal, or a proof that there is no way.

>>> import snakepath
>>> snakepath.solve({"map": ["....", ".#..", "...."], "snake": [[2, 1], [2, 2], [2, 3]], "goal": [0, 3]})
<snakepath.Result shortest: 6 moves, LUURRR>
"""

from . import results
from ._native import (
    Chunk,
    Grid,
    Planner,
    Player,
    Puzzle,
    Result,
    Verdict,
    __version__,
    fates,
    generate,
    loads,
    moves,
    read,
    read_chunks,
    solve,
    solve_many,
    verify,
    verify_many,
)

__all__ = [
    "Chunk",
    "Grid",
    "Planner",
    "Player",
    "Puzzle",
    "Result",
    "Verdict",
    "__version__",
    "fates",
    "generate",
    "loads",
    "moves",
    "read",
    "read_chunks",
    "results",
    "solve",
    "solve_many",
    "verify",
    "verify_many",
]
