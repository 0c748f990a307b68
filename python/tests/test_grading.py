import json
import pickle

import numpy as np
import pytest
from test_interface import ENDLESS, SMALL, WALLED

import snakepath


@pytest.mark.parametrize(
    "answer",
    ["LUURRR", "left up up right right right", list("LUURRR"), 6, np.int64(6), {"moves": 6}, snakepath.solve(SMALL)],
)
def test_a_right_answer_in_any_form(answer):
    verdict = snakepath.verify(SMALL, answer)
    assert (bool(verdict), verdict.verdict, verdict.moves, verdict.optimum) == (True, "right", 6, 6)


def test_each_verdict_is_the_commands(command, tmp_path):
    answers = ["LUURRDRU", "U", "LU", "8", "unreachable", "I give up at step 6", '{"status": "stopped"}']
    (tmp_path / "levels").write_text((json.dumps(SMALL) + "\n") * len(answers))
    lines = command("verify", "--json", str(tmp_path / "levels"), "-", stdin="\n".join(answers)).stdout.splitlines()
    expected = [(grade["verdict"], grade["moves"], grade["message"]) for grade in map(json.loads, lines)]
    found = snakepath.verify_many([SMALL] * len(answers), answers)
    assert [(verdict.verdict, verdict.moves, verdict.message) for verdict in found] == expected
    assert found == [snakepath.verify(SMALL, answer) for answer in answers]
    assert len(set(expected)) == len(answers) and not any(found)


def test_no_route_is_an_answer_and_a_limit_is_none():
    assert all(snakepath.verify(WALLED, answer, routes=True) for answer in [-1, {"moves": None}, "unreachable"])
    assert snakepath.verify(SMALL, 6, routes=True).verdict == "unanswered"
    assert snakepath.verify(SMALL, object()).verdict == "unreadable"
    unchecked = snakepath.verify(ENDLESS, 118, engine="bfs", node_limit=10)
    assert (unchecked.status, unchecked.verdict, bool(unchecked)) == ("unsettled", "unchecked", False)


def test_many_answers_are_matched_by_id():
    levels = [SMALL | {"id": name} for name in ("a", "b", 7)]
    by_id = snakepath.verify_many(levels, {7: "LUURRR", "a": "L"})
    assert [verdict.verdict for verdict in by_id] == ["unfinished", "unanswered", "right"]
    with pytest.warns(UserWarning, match=r'answers\[2\]: no puzzle has the id "z"'):
        answers = [{"id": 7, "route": "LUURRR"}, {"id": "a", "route": "L"}, {"id": "z", "moves": 1}]
        assert snakepath.verify_many(levels, answers) == by_id
    with pytest.raises(ValueError, match="2 answers for 3 puzzles"):
        snakepath.verify_many(levels, [6, 6])


def test_none_is_no_answer_even_where_there_is_no_route():
    level = {"id": "a", "map": [".#."], "snake": [(0, 0)], "goal": (0, 2)}
    verdicts = [snakepath.verify(level, None), *snakepath.verify_many([level], {"a": None})]
    assert [verdict.verdict for verdict in verdicts] == ["unanswered"] * 2


def test_an_id_that_two_puzzles_have_convicts_no_answer():
    levels = [{"id": "a", "map": ["..."], "snake": [(0, 0)], "goal": (0, col)} for col in (1, 2)]
    with pytest.warns(UserWarning, match="ids repeat"):
        verdicts = snakepath.verify_many(iter(levels), {"a": "RR"})
    assert [verdict.verdict for verdict in verdicts] == ["unreadable", "right"]


def test_wrapped_routes_and_cells():
    cells = snakepath.solve(SMALL).cells
    for answer in ["**Answer:** `L-U-U-R-R-R`.", "```\nLUURRR\n```", cells, np.array(cells[1:]), {"route": cells}]:
        assert snakepath.verify(SMALL, answer), answer
        assert isinstance(answer, dict) or snakepath.Puzzle(**SMALL).play(answer).done


def test_a_verdict_has_what_a_table_of_scores_needs():
    level = {"id": 7, "map": ["....#"], "snake": [(0, 0)], "food": [(0, 1), (0, 3)], "meta": {"tier": np.int64(2)}}
    puzzle = snakepath.Puzzle(**level)
    answer = {"id": 7, "route": "RRU", "model": "m"}
    for given in level, puzzle, pickle.loads(pickle.dumps(puzzle)), *snakepath.loads(puzzle.to_text("json")):
        for verdict in snakepath.verify(given, json.dumps(answer)), *snakepath.verify_many([given], [answer]):
            copy = pickle.loads(pickle.dumps(verdict))
            assert (copy.id, copy.meta, copy.extra) == (7, {"tier": 2}, {"model": "m"})
            assert (copy.verdict, copy.legal_moves, copy.eaten) == ("illegal", 2, 1)
    odd = object()
    verdict = snakepath.verify(level | {"meta": odd}, {"route": "RRR", "client": odd, 3: odd})
    assert verdict and verdict.meta is odd and verdict.extra == {"client": odd, 3: odd}
    assert (snakepath.Puzzle(**level | {"meta": odd}).meta, puzzle.play("R").meta) == (repr(odd), {"tier": 2})


@pytest.mark.parametrize(
    "answers",
    [
        {"c": "U", "a": ["L", "LUURRR", None]},
        [["L", list("LUURRR"), None], [], ("U",)],
        [{"id": "a", "route": "L"}, {"id": "c", "route": "U"}, {"id": "a", "moves": 6}, {"id": "a", "route": ""}],
    ],
)
def test_several_answers_to_a_puzzle(answers):
    verdicts = snakepath.verify_many([SMALL | {"id": name} for name in "abc"], answers, several=True)
    assert [(verdict.id, verdict.verdict) for verdict in verdicts] == [
        ("a", "unfinished"),
        ("a", "right"),
        ("a", "unanswered"),
        ("b", "unanswered"),
        ("c", "illegal"),
    ]


def test_a_second_answer_is_not_graded_unasked():
    with pytest.warns(UserWarning, match="several=True"):
        assert len(snakepath.verify_many([SMALL], [{"id": "a", "moves": 6}] * 2)) == 1
    bad, good = snakepath.verify_many([{}, SMALL], [6, 6], return_exceptions=True)
    assert isinstance(bad, ValueError) and good.verdict == "right"


def test_an_answer_is_drawn_as_by_the_command(command):
    picture = pickle.loads(pickle.dumps(snakepath.show(SMALL, "LURRRU")))
    assert str(picture) == command("show", "--answer=LURRRU", stdin=json.dumps(SMALL)).stdout.rstrip()
    assert picture._repr_svg_() == command("show", "--answer=LURRRU", "--svg=-", stdin=json.dumps(SMALL)).stdout
