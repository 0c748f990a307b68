import collections
import copy
import json
import math
import pickle
import signal
import threading
import time
import types
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
import pytest

import snakepath

ROOT = Path(__file__).parents[2]
SMALL = {"id": "a", "map": ["....", ".#..", "...."], "snake": [[2, 1], [2, 2], [2, 3]], "goal": [0, 3]}
TRAP = {"map": ["...", "..."], "snake": [[0, 1], [1, 1], [1, 0], [0, 0]], "goal": [0, 2], "safe": True}
WALLED = {"map": [".#."], "snake": [[0, 0]], "goal": [0, 2]}
# Breadth-first search cannot finish this one.
ENDLESS = {"map": ["." * 60] * 60, "snake": [[0, col] for col in range(40)], "goal": [59, 59]}


def test_a_result_has_the_route_its_cells_and_bounds():
    result = snakepath.solve(SMALL)
    assert (result.id, result.status, result.moves, result.route, result.move) == ("a", "shortest", 6, "LUURRR", "left")
    assert result.cells == [(2, 1), (2, 0), (1, 0), (0, 0), (0, 1), (0, 2), (0, 3)]
    assert (result.lower_bound, result.upper_bound) == (6, 6)
    assert result == snakepath.solve(snakepath.Puzzle(**SMALL))


def test_unreachable_and_stopped_are_told_apart():
    walled, stopped = snakepath.solve(WALLED), snakepath.solve(ENDLESS, engine="bfs", node_limit=100)
    assert (walled.status, walled.reason, walled.moves, walled.lower_bound) == ("unreachable", "walls", None, None)
    assert (stopped.status, stopped.limit, stopped.nodes, stopped.route) == ("stopped", "nodes", 100, None)


@pytest.mark.parametrize("job", ["solve", "moves"])
def test_answers_are_those_of_the_command(command, job):
    text = command("generate", "--kind=detour", "--size=6", "--length=12", "--safe", "--count=30", "--steps=20").stdout
    expected = [json.loads(line) for line in command(job, stdin=text).stdout.splitlines()]
    puzzles = [json.loads(line) for line in text.splitlines()]
    found = [r.to_dict() for r in snakepath.solve_many(puzzles)] if job == "solve" else map(snakepath.moves, puzzles)
    assert len(expected) == 30
    assert list(found) == expected


@pytest.mark.parametrize(
    ("change", "kind"),
    [
        ({"goall": [0, 0]}, ValueError),
        ({"snake": [[0, 0], [2, 2]]}, ValueError),
        ({"snake": [[-1, 0]]}, ValueError),
        ({"map": ["....", ".#.", "...."]}, ValueError),
        ({"tail": "stays"}, ValueError),
        ({"goal": [0, 1, 2]}, ValueError),
        ({"snake": 5}, TypeError),
        ({"wrap": "yes"}, TypeError),
    ],
)
def test_bad_input_raises_the_commands_message(command, change, kind):
    with pytest.raises(kind) as raised:
        snakepath.solve(SMALL | change)
    assert json.loads(command("solve", stdin=json.dumps(SMALL | change)).stdout)["error"].endswith(f": {raised.value}")


def test_odd_objects_are_refused_or_ignored():
    loop = []
    loop.append(loop)
    assert snakepath.solve(SMALL | {"meta": [loop, object()]}).moves == 6
    assert snakepath.solve(SMALL | {"snake": collections.deque(map(tuple, SMALL["snake"]))}).moves == 6
    for bad in [None, "text", SMALL | {"id": loop}, SMALL | {"goal": [10**30, 0]}, SMALL | {"snake": object()}]:
        with pytest.raises((TypeError, ValueError)):
            snakepath.solve(bad)
    with pytest.raises(ValueError, match="seconds"):
        snakepath.solve(SMALL, time_limit=math.nan)


WALLS = np.array([[mark == "#" for mark in row] for row in SMALL["map"]])


@pytest.mark.parametrize(
    "grid",
    [
        WALLS,
        np.asfortranarray(WALLS),
        WALLS.astype(">i4") * 256,
        WALLS.astype(float),
        WALLS[::-1, ::-1].copy()[::-1, ::-1],
        np.kron(WALLS, np.ones((2, 2), np.uint8))[::2, ::2],
        np.array(SMALL["map"]),
        np.array([list(row) for row in SMALL["map"]]),
        np.array([list(row) for row in SMALL["map"]], dtype="S1"),
    ],
)
def test_arrays_of_any_layout(grid):
    puzzle = snakepath.Puzzle(grid, np.array(SMALL["snake"]), (np.int8(0), np.int64(3)))
    assert puzzle.map.to_rows() == snakepath.Grid(grid).to_rows() == SMALL["map"]
    assert snakepath.solve(puzzle).route == "LUURRR"


def test_an_array_of_another_shape_is_refused():
    with pytest.raises(TypeError, match="2-D"):
        snakepath.Grid(np.zeros((2, 2, 2)))


@pytest.mark.parametrize("grid", [WALLS.tolist(), WALLS.astype(int).tolist(), [list(row) for row in SMALL["map"]]])
def test_lists_are_read_like_arrays(grid):
    assert snakepath.Grid(grid) == snakepath.Puzzle(**SMALL | {"map": grid}).map == snakepath.Grid(WALLS)


def test_an_observation_is_no_map():
    observation = WALLS.astype(int)
    observation[0, 3] = 2
    for grid in (observation, observation.tolist()):
        with pytest.raises(ValueError, match="the values 0, 1, 2"):
            snakepath.solve(SMALL | {"map": grid})


XY = collections.namedtuple("XY", "x y")


@pytest.mark.parametrize(
    "point",
    [
        XY,
        lambda x, y: collections.namedtuple("YX", "y x")(y, x),
        lambda x, y: types.SimpleNamespace(x=x, y=y),
        lambda x, y: np.array((x, y), [("x", int), ("y", int)])[()],
        lambda x, y: {"x": x, "y": y},
    ],
)
def test_a_cell_with_x_and_y_is_read_by_name(point):
    level = SMALL | {"snake": [point(col, row) for row, col in SMALL["snake"]], "goal": point(3, 0)}
    with pytest.raises(ValueError, match="needs `axes`"):
        snakepath.solve(level)
    result = snakepath.solve(level | {"axes": "x-y"})
    assert (result.route, result.cells[0], result.puzzle.goals) == ("LUURRR", (1, 2), [(3, 0)])


@pytest.mark.parametrize("option", [{"jobs": -1}, {"jobs": 0}, {"node_limit": -1}, {"memory_limit": 0.5}, {"count": 0}])
def test_a_bad_option_is_named(option):
    with pytest.raises(ValueError, match=next(iter(option))):
        snakepath.solve_many([SMALL], **option)


def test_a_tour_is_solved_counted_and_played():
    tour = snakepath.Puzzle(["...", "..."], [(0, 1), (0, 0)], food=[(0, 2), (1, 0, 1)], closed=[(1, 1, 3)], growth=2)
    result = snakepath.solve(tour, count=5)
    assert (result.route, result.count, tour.legal_moves) == ("RDLL", 1, "R")
    fed = tour.play("R")
    assert (fed.snake, fed.food, fed.closed, fed.done) == (
        [(0, 2), (0, 1), (0, 0), (0, 0)],
        [(1, 0, 1)],
        [(1, 1, 2)],
        False,
    )
    assert fed.play(["down", "left", "left"]).done
    with pytest.raises(ValueError, match=r"move 2 \(U\) leaves the board"):
        tour.play("RU")
    cut_off = snakepath.solve({"map": [".#."], "snake": [[0, 0]], "food": [[0, 2]]})
    assert (cut_off.reason, cut_off.food) == ("food_cut_off", (0, 2))
    assert [pickle.loads(pickle.dumps(r)) for r in (result, cut_off)] == [result, cut_off]


def test_health_and_fates():
    weak = snakepath.Puzzle(**SMALL, health=9, hazards=[(2, 0, 3)])
    assert (weak.play("L").health, snakepath.solve(weak).moves) == (5, 6)
    assert snakepath.fates(weak) == {"U": "illegal", "D": "illegal", "L": "survives", "R": "illegal"}


def test_a_planner_serves_one_map():
    planner = snakepath.Planner(SMALL["map"], engine="astar")
    assert planner.solve(SMALL["snake"], (0, 3)).moves == 6
    assert planner.solve(SMALL["snake"], goals=[(0, 3), (0, 0)], tail="blocks").moves == 3
    assert planner.moves(SMALL["snake"], (0, 3))["options"]["L"] == {"fate": "survives", "moves": 6}
    assert pickle.loads(pickle.dumps(planner)).solve(SMALL["snake"], (0, 3)).moves == 6


def test_solve_many_names_or_returns_a_bad_puzzle():
    puzzles = [SMALL, {"map": ["."]}, WALLED]
    with pytest.raises(ValueError, match=r"puzzles\[1\]: there is no `snake`"):
        snakepath.solve_many(puzzles)
    good, bad, walled = snakepath.solve_many(iter(puzzles), return_exceptions=True)
    assert (good.moves, type(bad), walled.status) == (6, ValueError, "unreachable")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("format", ["poj", "cdoj", "codeforces", "json", "drawing"])
def test_every_format_is_read(tmp_path, format, encoding):
    puzzle = snakepath.Puzzle(SMALL["map"], SMALL["snake"], (0, 0))
    path = tmp_path / "puzzle"
    path.write_text(puzzle.to_text(format), encoding, newline="\r\n")
    for (found,) in (snakepath.read(path), snakepath.loads(path.read_bytes(), format)):
        assert (found.map, found.snake, found.goals) == (puzzle.map, puzzle.snake, puzzle.goals)


def test_files_name_their_faults_and_find_their_maps(tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 1\nwidth 3\nmap\n..@\n")
    path = tmp_path / "a.jsonl"
    path.write_text('{"map_file": "a.map", "snake": [[0, 0]], "goal": [0, 1]}\n{"map": 1}\n')
    with pytest.raises(ValueError, match=r"a\.jsonl:2: case 2"):
        snakepath.read(path)
    assert snakepath.read(path, return_exceptions=True)[0].map == snakepath.Grid.read(tmp_path / "a.map")
    missing = {"map_file": tmp_path / "missing", "snake": [[0, 0]], "goal": [0, 1]}
    for call, argument in [(snakepath.read, missing["map_file"]), (snakepath.Grid.read, missing["map_file"])]:
        with pytest.raises(FileNotFoundError):
            call(argument)
    with pytest.raises(FileNotFoundError):
        snakepath.solve(missing)
    assert isinstance(snakepath.solve_many([missing], return_exceptions=True)[0], FileNotFoundError)


def test_pickles_and_copies_are_equal():
    request = json.loads((ROOT / "examples/battlesnake.json").read_text())
    results = [snakepath.solve(puzzle) for puzzle in (SMALL, TRAP, WALLED, request, SMALL | {"id": [1, {"b": 2}]})]
    results += [snakepath.solve(ENDLESS, engine="bfs", node_limit=5), snakepath.solve(snakepath.loads("1 2\n1@")[0])]
    for value in [*results, *(r.puzzle for r in results), results[0].puzzle.map, snakepath.verify(SMALL, 7)]:
        assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value
    assert [pickle.loads(pickle.dumps(r)).to_dict() for r in results] == [r.to_dict() for r in results]


def test_a_result_draws_itself_and_an_id_stays_text():
    result = snakepath.solve(SMALL | {"id": "</text><script>"})
    assert "</text><script>: 6 moves" in "".join(ET.fromstring(result._repr_svg_()).itertext())
    assert "●" in str(result)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
@pytest.mark.parametrize("call", [snakepath.solve, snakepath.moves, lambda p, **o: snakepath.solve_many([p] * 9, **o)])
def test_a_signal_ends_a_search_that_has_no_other_end(call):
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.05)
    try:
        with pytest.raises(KeyboardInterrupt) as raised:
            call(ENDLESS, engine="bfs", time_limit=math.inf, memory_limit=1 << 20)
    finally:
        signal.signal(signal.SIGALRM, before)
    assert raised.type is KeyboardInterrupt
    assert snakepath.solve(SMALL).moves == 6


def test_other_threads_run_during_a_search():
    search = threading.Thread(target=snakepath.solve, args=[ENDLESS], kwargs={"engine": "bfs", "time_limit": 0.5})
    search.start()
    turns = 0
    while search.is_alive():
        time.sleep(0.001)
        turns += 1
    assert turns > 5
