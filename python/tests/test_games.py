import json
import math
import pickle
import random
from pathlib import Path

import pytest

import snakepath


def test_levels_are_those_of_the_command(command):
    lines = command("generate", "-n9", "--seed=4", "--size=6", "--food=2", "--moves=12..15", "--unique").stdout
    for moves in [(12, 15), range(12, 16), "12..15"]:
        assert snakepath.generate(9, seed=4, size=6, food=2, moves=moves, unique=True) == snakepath.loads(lines)


@pytest.mark.parametrize(("cost", "least", "most"), [((4, math.inf), 4, 99), ("2..4", 2, 4), (0, 0, 0)])
@pytest.mark.parametrize("options", [{}, {"no_goal": True, "unique": True}, {"moves": (14, 18), "growth": 2}])
def test_the_body_costs_what_is_ordered(cost, least, most, options):
    levels = snakepath.generate(10, size=6, length=4, food=2, body_cost=cost, **options)
    for level in levels:
        one_cell = level.to_dict() | {"snake": level.snake[:1], "growth": 0}
        with_body, without = (snakepath.solve(puzzle, engine="astar").moves for puzzle in (level, one_cell))
        assert least <= with_body - without == snakepath.solve(level).body_cost <= most
    assert len(levels) == 10


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"size": -1}, "`size`"),
        ({"moves": (5, 3)}, "`moves`"),
        ({"kind": "easy"}, "the kind is one of"),
        ({"body_cost": 3}, "an even number"),
        ({"size": 1, "rows": 2, "length": 1, "food": 1}, "^1 food and a snake of 1 segment do"),
        ({"growth": 2}, "with `food`"),
        ({"size": 2, "food": 4}, "do not fit"),
    ],
)
def test_a_bad_order_names_its_cause(order, cause):
    with pytest.raises(ValueError, match=cause):
        snakepath.generate(**order)


def test_the_player_fills_a_board_as_the_command_would(command):
    rng, player, snake = random.Random(1), pickle.loads(pickle.dumps(snakepath.Player())), [(2, 2)]
    positions, plans = [], []
    while free := [(row, col) for row in range(5) for col in range(5) if (row, col) not in snake]:
        position = snakepath.Puzzle(["....."] * 5, snake, rng.choice(free), safe=True)
        positions.append(position.to_text("json"))
        plans.append(player.next(position))
        snake = position.play(plans[-1]["route"]).snake
    assert [plan["promise"] for plan in plans] == ["wins"] * 24
    assert plans == [json.loads(line) for line in command("next", stdin="".join(positions)).stdout.splitlines()]


def test_a_request_stays_one_as_it_is_played():
    request = json.loads((Path(__file__).parents[2] / "examples/battlesnake.json").read_text())
    request["game"]["ruleset"]["settings"] = {"hazardDamagePerTurn": 100}
    request["board"]["hazards"] = [request["you"]["body"][0]]
    later = snakepath.Puzzle.from_dict(request).play("up")
    assert set(snakepath.fates(later)) == {"up", "down", "left", "right"}
    assert [opens for _, _, opens in later.closed].count("never") == 1
    copy = pickle.loads(pickle.dumps(later))
    assert (copy, snakepath.fates(copy)) == (later, snakepath.fates(later))
    assert snakepath.Puzzle.from_dict(later.to_dict()) == later


def test_a_puzzle_tells_its_ruleset():
    rulesets = [snakepath.Puzzle([".."], [(0, 0)], (0, 1), ruleset=name).ruleset for name in (None, "solo")]
    assert rulesets == ["standard", "solo"]


def test_a_snake_that_started_above_full_health_can_be_stored_later():
    later = snakepath.Puzzle(["." * 160], [(0, 0)], (0, 159), health=200, hazards=[(0, 1, 150), (0, 2, -200)]).play("R")
    for copy in pickle.loads(pickle.dumps(later)), *snakepath.loads(later.to_text()):
        assert (copy, snakepath.solve(copy).moves) == (later, 158)


@pytest.mark.parametrize("fields", [{"goal": {2, 0}}, {"goals": [{2, 0}]}, {"snake": {(0, 0), (0, 1)}, "goal": (0, 2)}])
def test_a_set_is_refused_where_order_matters(fields):
    with pytest.raises(TypeError, match="a set, which has no order"):
        snakepath.Puzzle(**{"map": ["..."] * 3, "snake": [(0, 0)]} | fields)
    assert snakepath.Puzzle(["..."], [(0, 0)], goals={(0, 2), (0, 1)}).goals == [(0, 1), (0, 2)]


@pytest.mark.parametrize("kind", ["random", "played", "detour"])
def test_food_that_keeps_coming_is_generated_played_and_graded(kind):
    for level in snakepath.generate(5, kind=kind, size=5, length=3, food=1, queue=3, no_goal=True, steps=20):
        result = snakepath.solve(level)
        verdicts = [snakepath.verify(level, route) for route in (result, result.route[:-1])]
        assert [(verdict.verdict, verdict.eaten) for verdict in verdicts] == [("right", 4), ("unfinished", 3)]
        later = pickle.loads(pickle.dumps(level.play(result.route[:-1])))
        assert (len(level.queue), later.queue, later.food) == (3, [], [(*level.queue[-1], 0)])
    with pytest.raises(ValueError, match="a queue needs"):
        snakepath.generate(queue=2)
