from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import Any, ClassVar, Literal, Protocol, TypeAlias, final, overload

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

from .results import Fates, Limit, MovesResult, NextResult, SolveResult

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
    "array_fates",
    "array_next_moves",
    "fates",
    "generate",
    "loads",
    "moves",
    "read",
    "read_chunks",
    "run_command",
    "show",
    "solve",
    "solve_many",
    "verify",
    "verify_many",
]
__version__: str

class _Array(Protocol):
    def tolist(self) -> Any: ...

class _Xy(Protocol):
    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...

class _RowCol(Protocol):
    @property
    def row(self) -> float: ...
    @property
    def col(self) -> float: ...

# A number may be a float where it is whole, and a limit may be `math.inf`.
_Map: TypeAlias = Grid | Iterable[str | bytes | Iterable[str] | Iterable[float] | _Array] | _Array
_Cell: TypeAlias = Iterable[float | _Array] | Mapping[str, object] | _RowCol | _Xy | _Array
_Cells: TypeAlias = Iterable[_Cell] | _Array
_Puzzle: TypeAlias = Puzzle | Mapping[str, object]
_Route: TypeAlias = str | Iterable[str] | Iterable[Sequence[int]] | _Array
_Answer: TypeAlias = _Route | float | Result | Mapping[str, object] | None
_Span: TypeAlias = float | Sequence[float] | str
_Engine: TypeAlias = Literal["auto", "bfs", "astar"]
_Format: TypeAlias = Literal["poj", "cdoj", "codeforces", "json", "drawing", "battlesnake"]

@final
class Grid:
    def __new__(cls, map: _Map) -> Self: ...
    @staticmethod
    def read(path: str | PathLike[str]) -> Grid: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    def to_rows(self) -> list[str]: ...

@final
class Puzzle:
    def __new__(
        cls, map: _Map | None = None, snake: _Cells | None = None, goal: _Cell | None = None, **fields: Any
    ) -> Self: ...
    @staticmethod
    def from_dict(fields: _Puzzle) -> Puzzle: ...
    def to_dict(self) -> dict[str, Any]: ...
    def to_text(self, format: _Format = "drawing") -> str: ...
    def play(self, moves: _Route) -> Puzzle: ...
    @property
    def id(self) -> Any: ...
    @property
    def meta(self) -> Any: ...
    @property
    def map(self) -> Grid: ...
    @property
    def snake(self) -> list[tuple[int, int]]: ...
    @property
    def goals(self) -> list[tuple[int, int]]: ...
    @property
    def closed(self) -> list[tuple[int, int, int | Literal["never"]]]: ...
    @property
    def food(self) -> list[tuple[int, int, int]]: ...
    @property
    def queue(self) -> list[tuple[int, int]]: ...
    @property
    def growth(self) -> int: ...
    @property
    def pose(self) -> list[tuple[int, int]] | None: ...
    @property
    def health(self) -> int | None: ...
    @property
    def hazards(self) -> list[tuple[int, int, int]]: ...
    @property
    def rivals(self) -> list[list[tuple[int, int]]]: ...
    @property
    def ruleset(self) -> str: ...
    @property
    def axes(self) -> Literal["row-col", "x-y", "x-y-up"]: ...
    @property
    def legal_moves(self) -> str: ...
    @property
    def done(self) -> bool: ...
    @property
    def tail(self) -> Literal["vacates", "blocks"]: ...
    @property
    def wrap(self) -> bool: ...
    @property
    def safe(self) -> bool: ...

@final
class Result:
    __hash__: ClassVar[None]  # type: ignore[assignment]
    @property
    def id(self) -> Any: ...
    @property
    def puzzle(self) -> Puzzle: ...
    @property
    def status(self) -> Literal["shortest", "unreachable", "stopped"]: ...
    @property
    def moves(self) -> int | None: ...
    @property
    def route(self) -> str | None: ...
    @property
    def move(self) -> Literal["up", "down", "left", "right"] | None: ...
    @property
    def cells(self) -> list[tuple[int, int]] | None: ...
    @property
    def lower_bound(self) -> int | None: ...
    @property
    def upper_bound(self) -> int | None: ...
    @property
    def escape(self) -> tuple[str, str] | None: ...
    @property
    def reason(self) -> str | None: ...
    @property
    def food(self) -> tuple[int, int] | None: ...
    @property
    def count(self) -> int | None: ...
    @property
    def body_cost(self) -> int | None: ...
    @property
    def limit(self) -> Limit | None: ...
    @property
    def nodes(self) -> int: ...
    def to_dict(self) -> SolveResult: ...
    def to_svg(self) -> str: ...
    def _repr_svg_(self) -> str: ...

@final
class Verdict:
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls,
        status: str,
        message: str,
        verdict: str | None = None,
        moves: int | None = None,
        optimum: int | None = None,
        legal_moves: int = 0,
        eaten: int = 0,
        id: object = None,
        meta: object = None,
        extra: dict[str, Any] | None = None,
    ) -> Self: ...
    @property
    def status(self) -> Literal["right", "wrong", "unsettled"]: ...
    @property
    def message(self) -> str: ...
    @property
    def verdict(
        self,
    ) -> Literal["right", "longer", "illegal", "unfinished", "wrong", "unanswered", "unreadable", "unchecked"]: ...
    @property
    def moves(self) -> int | None: ...
    @property
    def optimum(self) -> int | None: ...
    @property
    def legal_moves(self) -> int: ...
    @property
    def eaten(self) -> int: ...
    @property
    def id(self) -> Any: ...
    @property
    def meta(self) -> Any: ...
    @property
    def extra(self) -> dict[str, Any]: ...
    def __bool__(self) -> bool: ...

@final
class Picture:
    def __new__(cls, text: str, svg: str) -> Self: ...
    def to_svg(self) -> str: ...
    def _repr_svg_(self) -> str: ...

@final
class Planner:
    def __new__(
        cls,
        map: _Map,
        engine: _Engine = "auto",
        time_limit: float | None = None,
        node_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> Self: ...
    @property
    def map(self) -> Grid: ...
    def solve(
        self, snake: _Cells, goal: _Cell | None = None, *, count: float | None = None, **fields: Any
    ) -> Result: ...
    def moves(
        self, snake: _Cells, goal: _Cell | None = None, *, think: float | None = None, **fields: Any
    ) -> MovesResult: ...
    def fates(self, snake: _Cells, goal: _Cell | None = None, **fields: Any) -> Fates: ...

@final
class Player:
    def __new__(cls, *, extra_food: bool = False) -> Self: ...
    def __getnewargs_ex__(self) -> tuple[tuple[()], dict[str, bool]]: ...
    def next(self, position: _Puzzle) -> NextResult: ...

@final
class Battle:
    def __new__(cls, position: _Puzzle) -> Self: ...
    @staticmethod
    def start(
        *, snakes: int = 2, size: int = 11, ruleset: str = "standard", wrap: bool = False, seed: int = 0
    ) -> Battle: ...
    def play(self, moves: Sequence[str | None]) -> None: ...
    def undo(self) -> bool: ...
    def deal(self, seed: int = 0) -> None: ...
    def add_food(self, cell: Sequence[int]) -> None: ...
    def shrink(self, side: str) -> None: ...
    def open_moves(self, snake: int) -> list[str]: ...
    def position(self, snake: int) -> Puzzle: ...
    def __copy__(self) -> Battle: ...
    def __deepcopy__(self, _memo: object, /) -> Battle: ...
    @property
    def snakes(self) -> list[list[tuple[int, int]]]: ...
    @property
    def healths(self) -> list[int | None]: ...
    @property
    def food(self) -> list[tuple[int, int]]: ...
    @property
    def hazards(self) -> list[tuple[int, int, int]]: ...
    @property
    def turns(self) -> int: ...
    @property
    def over(self) -> bool: ...
    @property
    def winner(self) -> int | None: ...
    @property
    def shrink_due(self) -> bool: ...

@final
class Chunk:
    def __len__(self) -> int: ...
    def solve(
        self,
        *,
        count: float | None = None,
        engine: _Engine = "auto",
        time_limit: float | None = None,
        node_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> list[SolveResult]: ...

def solve(
    puzzle: _Puzzle,
    *,
    count: float | None = None,
    engine: _Engine = "auto",
    time_limit: float | None = None,
    node_limit: float | None = None,
    memory_limit: float | None = None,
) -> Result: ...
def moves(
    puzzle: _Puzzle,
    *,
    think: float | None = None,
    engine: _Engine = "auto",
    time_limit: float | None = None,
    node_limit: float | None = None,
    memory_limit: float | None = None,
) -> MovesResult: ...
def fates(
    puzzle: _Puzzle,
    *,
    engine: _Engine = "auto",
    time_limit: float | None = None,
    node_limit: float | None = None,
    memory_limit: float | None = None,
) -> Fates: ...
@overload
def verify_many(
    puzzles: Iterable[_Puzzle],
    answers: Iterable[_Answer | Sequence[_Answer]] | Mapping[Any, _Answer | Sequence[_Answer]],
    *,
    routes: bool = False,
    several: bool = False,
    jobs: int | None = None,
    return_exceptions: Literal[False] = False,
    engine: _Engine = "auto",
    time_limit: float | None = None,
    node_limit: float | None = None,
    memory_limit: float | None = None,
) -> list[Verdict]: ...
@overload
def verify_many(
    puzzles: Iterable[_Puzzle],
    answers: Iterable[_Answer | Sequence[_Answer]] | Mapping[Any, _Answer | Sequence[_Answer]],
    *,
    routes: bool = False,
    several: bool = False,
    jobs: int | None = None,
    return_exceptions: bool,
    engine: _Engine = "auto",
    time_limit: float | None = None,
    node_limit: float | None = None,
    memory_limit: float | None = None,
) -> list[Verdict | ValueError | TypeError | OSError]: ...
def show(
    puzzle: _Puzzle,
    answer: _Answer,
    *,
    engine: _Engine = "auto",
    time_limit: float | None = None,
    node_limit: float | None = None,
    memory_limit: float | None = None,
) -> Picture: ...
def verify(
    puzzle: _Puzzle,
    answer: _Answer,
    *,
    routes: bool = False,
    engine: _Engine = "auto",
    time_limit: float | None = None,
    node_limit: float | None = None,
    memory_limit: float | None = None,
) -> Verdict: ...
@overload
def solve_many(
    puzzles: Iterable[_Puzzle],
    *,
    jobs: int | None = None,
    return_exceptions: Literal[False] = False,
    count: float | None = None,
    engine: _Engine = "auto",
    time_limit: float | None = None,
    node_limit: float | None = None,
    memory_limit: float | None = None,
) -> list[Result]: ...
@overload
def solve_many(
    puzzles: Iterable[_Puzzle],
    *,
    jobs: int | None = None,
    return_exceptions: bool,
    count: float | None = None,
    engine: _Engine = "auto",
    time_limit: float | None = None,
    node_limit: float | None = None,
    memory_limit: float | None = None,
) -> list[Result | ValueError | TypeError | OSError]: ...
@overload
def read(
    path: str | PathLike[str], format: _Format | Literal["auto"] = "auto", *, return_exceptions: Literal[False] = False
) -> list[Puzzle]: ...
@overload
def read(
    path: str | PathLike[str], format: _Format | Literal["auto"] = "auto", *, return_exceptions: bool
) -> list[Puzzle | ValueError]: ...
@overload
def loads(
    text: str | bytes, format: _Format | Literal["auto"] = "auto", *, return_exceptions: Literal[False] = False
) -> list[Puzzle]: ...
@overload
def loads(
    text: str | bytes, format: _Format | Literal["auto"] = "auto", *, return_exceptions: bool
) -> list[Puzzle | ValueError]: ...
def read_chunks(
    path: str | PathLike[str], format: _Format | Literal["auto"] = "auto", *, size: int | None = None
) -> Iterator[Chunk]: ...
def generate(
    count: int | None = None,
    *,
    seed: int = 0,
    kind: Literal["random", "played", "long", "detour", "waiting", "sealed", "tail", "states"] = "random",
    format: _Format = "json",
    size: _Span | None = None,
    rows: _Span | None = None,
    cols: _Span | None = None,
    length: _Span | None = None,
    walls: _Span | None = None,
    tail: Literal["vacates", "blocks"] | None = None,
    wrap: bool = False,
    safe: bool = False,
    steps: int | None = None,
    food: _Span | None = None,
    queue: _Span | None = None,
    growth: int | None = None,
    no_goal: bool = False,
    moves: _Span | None = None,
    body_cost: _Span | None = None,
    unique: bool = False,
    meta: object = None,
    jobs: int | None = None,
) -> list[Puzzle]: ...
def array_fates(
    arrays: Sequence[_Array],
    rules: tuple[str, bool, int],
    jobs: int | None,
    time_limit: float | None,
    node_limit: float | None,
) -> NDArray[np.int8]: ...
def array_next_moves(arrays: Sequence[_Array], rules: tuple[str, bool, int], jobs: int | None) -> NDArray[np.int8]: ...
def run_command(arguments: Sequence[str]) -> int: ...
