import json
import pickle
import random

import pytest

import snakepath


def test_levels_are_those_of_the_command(command):
    lines = command("generate", "-n9", "--seed=4", "--size=6", "--food=2", "--moves=12..15", "--unique").stdout
    for moves in [(12, 15), range(12, 16), "12..15"]:
        assert snakepath.generate(9, seed=4, size=6, food=2, moves=moves, unique=True) == snakepath.loads(lines)


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"size": -1}, "`size`"),
        ({"moves": (5, 3)}, "`moves`"),
        ({"kind": "easy"}, "no kind"),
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
