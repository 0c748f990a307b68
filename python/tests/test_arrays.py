import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
from games import as_arrays, bodies_of, played

import snakepath
from snakepath import arrays

CODES = {"unknown": -1, "illegal": 0, "dies": 1, "survives": 2}
OPEN = ["......"] * 6
ROOMS = ["......", ".#..#.", "......", "..#...", "......"]
STATES = played(300, OPEN, seed=1)
BODIES, FOOD = as_arrays(STATES)


def one_by_one(states):
    player = snakepath.Player()
    fates = [[CODES[snakepath.fates(state)[move]] for move in "UDLR"] for state in states]
    return fates, ["UDLR".find(player.next(state)["route"][:1] or "-") for state in states]


def together(*given, **options):
    fates, moves = arrays.fates(*given, **options), arrays.next_moves(*given, **options)
    assert fates.dtype == moves.dtype == np.int8
    return fates.tolist(), moves.tolist()


def mask(rows):
    return np.array([[mark == "#" for mark in row] for row in rows])


EXPECTED = one_by_one(STATES)


@pytest.mark.parametrize("rows", [OPEN, ROOMS])
@pytest.mark.parametrize("rules", [{}, {"tail": "blocks"}, {"wrap": True}, {"growth": 3}, {"growth": 0}])
def test_a_batch_gets_the_answers_of_its_puzzles(rows, rules):
    states = played(400, rows, seed=2, **rules)
    assert together(*as_arrays(states), walls=mask(rows), **rules) == one_by_one(states)


def test_each_state_may_have_its_own_walls_and_much_food_or_none():
    rng, states = np.random.default_rng(3), STATES[::3]
    bodies = bodies_of(states)
    walls, food = (rng.random((2, *bodies.shape)) < 0.06) & (bodies == 0)
    puzzles = [
        snakepath.Puzzle(grid, state.snake, goals=np.argwhere(marks), growth=1)
        for state, grid, marks in zip(states, walls, food, strict=True)
    ]
    expected = one_by_one(puzzles)
    assert together(bodies, food, walls=walls) == together(bodies, food * 1, walls=walls * 1) == expected
    assert {len(puzzle.goals) for puzzle in puzzles} > {0, 1, 2}
    assert set(np.ravel(expected[0])) == {0, 1, 2}


def walk(rng, walls, wrap):
    """A snake that lies anyhow, and may be owed growth."""
    snake = snakepath.Puzzle(walls, [rng.choice(np.argwhere(~walls))], goals=[], wrap=wrap).snake
    for _ in range(rng.integers(walls.size)):
        growing = snakepath.Puzzle(walls, [*snake, snake[-1]], goals=[], wrap=wrap)
        if growing.legal_moves:
            snake = growing.play(rng.choice(list(growing.legal_moves))).snake
    return snake + snake[-1:] * rng.choice([0, 0, 1, 2])


@pytest.mark.parametrize("growth", [0, 1, 2])
@pytest.mark.parametrize("tail", ["vacates", "blocks"])
@pytest.mark.parametrize(("shape", "wrap"), [((2, 3), False), ((3, 3), True), ((4, 4), False), ((3, 4), True)])
def test_fates_in_tight_places_are_those_of_plain_search(shape, wrap, tail, growth):
    rng, rules = np.random.default_rng(4), {"wrap": wrap, "tail": tail, "growth": growth}
    walls, food = rng.random((2, 300, *shape)) < 0.1
    walls[:, 0, 0] = False
    puzzles = [
        snakepath.Puzzle(grid, walk(rng, grid, wrap), goals=np.argwhere(marks), **rules)
        for grid, marks in zip(walls, food, strict=True)
    ]
    expected = [[CODES[fate] for fate in snakepath.fates(puzzle, engine="bfs").values()] for puzzle in puzzles]
    assert arrays.fates(bodies_of(puzzles), food, walls=walls, **rules).tolist() == expected


@pytest.mark.parametrize("cols", [63, 64, 65])
def test_a_board_as_wide_as_a_word(cols):
    states = played(60, ["." * cols] * 2, seed=5, one_in=20)
    assert together(*as_arrays(states)) == one_by_one(states)


def unaligned(array):
    copy = np.zeros(array.shape, [("pad", "i1"), ("value", "i4")])["value"]
    copy[...] = array
    return copy


@pytest.mark.parametrize(
    "change",
    [
        *(lambda array, kind=kind: array.astype(kind) for kind in [*"bBhHiIlLqQ", ">i4"]),
        np.asfortranarray,
        np.ndarray.tolist,
        unaligned,
        lambda array: np.flip(np.flip(array).copy()),
        lambda array: np.repeat(array, 2, axis=-1)[..., ::2],
    ],
)
def test_any_integer_type_and_layout(change):
    assert together(change(BODIES[::10]), change(FOOD[::10])) == (EXPECTED[0][::10], EXPECTED[1][::10])


@pytest.mark.parametrize("jobs", [1, 3])
def test_threads_change_nothing(jobs):
    assert together(BODIES, FOOD, jobs=jobs) == EXPECTED
    assert arrays.fates(BODIES[:0], FOOD[:0], jobs=jobs).shape == (0, 4)


def test_owed_growth_no_move_and_a_limit():
    ring = np.array([[[4, 3], [1, 2]], [[5, 4], [2, 3]]])
    assert together(ring, np.zeros((2, 2, 2), bool)) == ([[0, 2, 0, 0], [0, 0, 0, 0]], [1, -1])
    stopped = arrays.fates(BODIES, FOOD, node_limit=0)
    assert (stopped == arrays.UNKNOWN).any() and ((stopped == EXPECTED[0]) | (stopped == arrays.UNKNOWN)).all()


@pytest.mark.parametrize(
    ("board", "food", "cause"),
    [
        ([[0, 0, 0], [0, 0, 0]], [0, 0], "there is no snake"),
        ([[1, 2, 0], [0, -1, 0]], [0, 0], r"is -1 at \[1, 1\]"),
        ([[1, 1, 2], [0, 0, 0]], [0, 0], r"is 1 at both \[0, 0\] and \[0, 1\]"),
        ([[1, 2, 4], [0, 0, 0]], [0, 0], "has no 3"),
        ([[1, 2, 0], [3, 0, 0]], [0, 0], r"2 at \[0, 1\] is not next to 3 at \[1, 0\]"),
        ([[0, 0, 2], [0, 0, 1]], [0, 0], r"1 at \[1, 2\] lies on a wall"),
        ([[2**40, 0, 0], [0, 0, 0]], [0, 0], "the limit of a length"),
        ([[1, 0, 0], [0, 0, 0]], [-1, -1], r"the food \[-1, -1\] is off the board"),
        ([[1, 0, 0], [0, 0, 0]], [0, 3], r"the food \[0, 3\] is off the board"),
    ],
)
@pytest.mark.parametrize("call", [arrays.fates, arrays.next_moves])
def test_the_first_bad_state_is_named_with_its_cause(call, board, food, cause):
    bodies, foods = np.tile([[1, 2, 0], [0, 0, 0]], (400, 1, 1)), np.tile([1, 0], (400, 1))
    bodies[[127, 128, 399]], foods[[127, 128, 399]] = board, food
    with pytest.raises(ValueError, match=f"^state 127: .*{cause}"):
        call(bodies, foods, walls=mask(["...", "..#"]), jobs=3)


@pytest.mark.parametrize(
    ("change", "kind", "cause"),
    [
        ({"bodies": BODIES[0]}, ValueError, r"\(N, rows, cols\), not \(6, 6\)"),
        ({"bodies": BODIES * 1.0}, TypeError, "whole numbers, not float64"),
        ({"bodies": BODIES > 0}, TypeError, "whole numbers, not bool"),
        ({"food": FOOD[1:]}, ValueError, r"\(300, 2\) or \(300, 6, 6\), not \(299, 2\)"),
        ({"food": FOOD > 0}, TypeError, "not booleans"),
        ({"food": BODIES * 2}, ValueError, "state 0: `food` is 2 at"),
        ({"walls": np.zeros((6, 5), bool)}, ValueError, "`walls` has the shape"),
        ({"bodies": BODIES[:, :2], "wrap": True}, ValueError, "^a board that wraps"),
        ({"tail": "stays"}, ValueError, "stays"),
        ({"growth": -1}, ValueError, "`growth`"),
        ({"jobs": 0}, ValueError, "`jobs`"),
    ],
)
def test_a_bad_batch_names_its_cause(change, kind, cause):
    with pytest.raises(kind, match=cause):
        arrays.fates(**{"bodies": BODIES, "food": FOOD} | change)


@pytest.mark.parametrize("call", [arrays.fates, arrays.next_moves])
def test_a_long_batch_lets_other_threads_run_and_hears_a_signal(call):
    def interrupt():
        time.sleep(0.05)
        signal.raise_signal(signal.SIGINT)

    bodies, food = (np.broadcast_to(array[150], (200_000_000, *array.shape[1:])) for array in (BODIES, FOOD))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            threading.Thread(target=interrupt).start()
            call(bodies, food, jobs=2)
    finally:
        signal.signal(signal.SIGINT, before)


def test_the_rest_of_the_package_needs_no_numpy():
    script = """
import sys
sys.modules["numpy"] = None
import snakepath
print(snakepath.solve({"map": [".."], "snake": [[0, 0]], "goal": [0, 1]}).route)
snakepath.arrays
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "R\n" and "numpy" in done.stderr.splitlines()[-1]
