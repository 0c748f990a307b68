import json
import types
import typing

import pytest
import typed_usage
from test_interface import ENDLESS, ROOT, SMALL, TRAP, WALLED

import snakepath
from snakepath import results

REQUEST = json.loads((ROOT / "examples/battlesnake.json").read_text())
CUT_OFF = {"map": [".#."], "snake": [[0, 0]], "food": [[0, 1]]}
PUZZLES = [SMALL, TRAP, WALLED, CUT_OFF, REQUEST, ENDLESS, *snakepath.loads("1 2\n1@")]


def fits(value, shape):
    origin, parts = typing.get_origin(shape), typing.get_args(shape)
    if typing.is_typeddict(shape):
        fields = typing.get_type_hints(shape)
        has_its_keys = shape.__required_keys__ <= set(value) <= set(fields)
        return has_its_keys and all(fits(part, fields[key]) for key, part in value.items())
    if origin is typing.Literal:
        return value in parts
    if origin in (typing.Union, types.UnionType):
        return any(fits(value, part) for part in parts)
    if origin is not None:
        items = value.values() if origin is dict else value
        return type(value) is origin and all(fits(item, parts[-1]) for item in items)
    return shape is typing.Any or type(value) is shape


def test_what_the_stubs_accept_works():
    assert set(typed_usage.lengths()) == {2}


@pytest.mark.parametrize("limits", [{"node_limit": 100_000}, {"engine": "bfs", "node_limit": 3}])
@pytest.mark.parametrize("puzzle", PUZZLES)
def test_results_have_the_shapes_that_are_declared(puzzle, limits):
    assert fits(snakepath.solve(puzzle, count=2, **limits).to_dict(), results.SolveResult)
    assert fits(snakepath.moves(puzzle, **limits), results.MovesResult)
    assert fits(snakepath.fates(puzzle, **limits), results.Fates)


def test_the_player_and_a_chunk_do_too(tmp_path):
    assert all(fits(snakepath.Player().next(puzzle), results.NextResult) for puzzle in (SMALL, REQUEST))
    (tmp_path / "bad").write_text('{"id": 1}')
    (chunk,) = snakepath.read_chunks(tmp_path / "bad")
    assert fits(chunk.solve(), list[results.SolveResult])
    assert not fits({"status": "shortest", "length": 6}, results.SolveResult)
