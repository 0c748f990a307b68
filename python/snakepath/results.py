"""The shapes of the results that come as dicts. Each is what the command prints as JSON.

Python 3.10 cannot mark a single key as optional, so the keys that are always there stand in a base class.
"""

from typing import Any, Literal, TypeAlias, TypedDict

__all__ = ["Escape", "Fate", "Fates", "Limit", "Move", "MovesResult", "NextResult", "Option", "SolveResult"]

# Each is written as a union, since stubtest takes no alias of a single Literal.
Move: TypeAlias = Literal["U", "D", "L", "R"] | Literal["up", "down", "left", "right"]
"""A letter, or a word if the puzzle is a Battlesnake request."""
Fate: TypeAlias = Literal["illegal", "dies", "survives"] | Literal["unknown"]
Fates: TypeAlias = dict[str, Fate]
Limit: TypeAlias = Literal["time", "nodes", "memory"] | Literal["cancelled"]
_HeadToHead: TypeAlias = Literal["win", "lose"] | Literal["tie"]


class Escape(TypedDict):
    """A way to go on for ever: play `lead` once, and then `loop` without end."""

    lead: str
    loop: str


class _Named(TypedDict, total=False):
    id: Any
    case: int


class _Solved(_Named):
    status: Literal["shortest", "unreachable", "stopped", "invalid"]


class SolveResult(_Solved, total=False):
    """What `Result.to_dict` and `Chunk.solve` return. Only a chunk has the status `"invalid"`, with an `error`."""

    moves: int
    route: str
    escape: Escape
    lower_bound: int
    count: int
    count_up_to: int
    count_at_least: int
    reason: str
    food: tuple[int, int]
    note: str
    limit: Limit
    error: str
    move: Move
    head_to_head: _HeadToHead
    unmodelled: list[str]


class _Fated(TypedDict):
    fate: Fate


class Option(_Fated, total=False):
    """What is known of one first move."""

    moves: int | None
    lower_bound: int
    upper_bound: int
    lasts: int
    lasts_at_least: int
    head_to_head: _HeadToHead
    horizon: int
    at_risk_in: int
    loses_in: int
    wins_in: int
    room: int


class _Judged(_Named):
    move: Move | None
    options: dict[str, Option]
    routes: dict[str, str]
    escapes: dict[str, Escape]


class MovesResult(_Judged, total=False):
    """What `moves` returns."""

    depth: int
    assumes: list[str]
    limit: Limit
    unmodelled: list[str]


class _Planned(_Named):
    route: str
    promise: Literal["wins", "survives", "neither"]
    eats: bool


class NextResult(_Planned, total=False):
    """What `Player.next` returns."""

    move: Move
