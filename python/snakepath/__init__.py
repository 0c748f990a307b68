"""Exact routes for a snake on a grid: the fewest moves to a goal, or a proof that there is no way.

>>> import snakepath
>>> snakepath.solve({"map": ["....", ".#..", "...."], "snake": [[2, 1], [2, 2], [2, 3]], "goal": [0, 3]})
<snakepath.Result shortest: 6 moves, LUURRR>
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from . import results
from ._native import (
    Battle,
    Chunk,
    Grid,
    Picture,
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
    show,
    solve,
    solve_many,
    verify,
    verify_many,
)

__all__ = [
    "Battle",
    "Chunk",
    "Grid",
    "Picture",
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
    "show",
    "solve",
    "solve_many",
    "verify",
    "verify_many",
]

if TYPE_CHECKING:
    from . import arrays as arrays
else:

    def __getattr__(name: str) -> ModuleType:
        # NumPy is loaded only by those who use it.
        if name == "arrays":
            return importlib.import_module(".arrays", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
