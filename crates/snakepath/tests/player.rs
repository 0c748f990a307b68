//! The player keeps its promises.

mod common;

use std::collections::HashSet;

use common::{drawn, generated};
use snakepath::format::{NoMaps, read_all};
use snakepath::generate::{Ending, Game, Recipe};
use snakepath::{Cell, Direction, Grid, Player, Promise, Puzzle, Tail};

fn free_cells(position: &Puzzle) -> Vec<Cell> {
    position.grid().cells().filter(|&cell| position.grid().is_open(cell) && !position.body().contains(&cell)).collect()
}

fn lone(rows: usize, cols: usize, head: Cell, tail: Tail) -> Puzzle {
    Puzzle::new(Grid::open(rows, cols).unwrap(), [head], head).unwrap().with_tail(tail).with_growth(1).unwrap()
}

/// The position after the next meal, for a game that asks again after `stride` moves.
fn feed(player: &mut Player, position: &Puzzle, food: Cell, stride: usize) -> Puzzle {
    let (mut position, mut seen) = (position.clone().with_goals([food]).unwrap(), HashSet::new());
    while position.head() != food {
        let plan = player.next(&position);
        assert!(plan.promise == Promise::Wins && plan.eats, "{plan:?} on {position:?}");
        assert_eq!(
            position.cells_along(plan.route.moves()).skip(1).position(|cell| cell == food),
            Some(plan.route.len() - 1)
        );
        position = position.after(&plan.route.moves()[..plan.route.len().min(stride)]).unwrap();
        assert!(seen.insert(position.snake().to_vec()), "it circles on {position:?}");
    }
    position
}

fn boards(most: usize) -> impl Iterator<Item = (usize, usize, Tail)> {
    let sizes = (2..=most).flat_map(move |rows| (2..=most).map(move |cols| (rows, cols)));
    let all = sizes.flat_map(|(rows, cols)| [(rows, cols, Tail::Vacates), (rows, cols, Tail::Blocks)]);
    all.filter(|&(rows, cols, tail)| tail == Tail::Vacates || rows * cols % 2 == 0)
}

#[test]
fn it_wins_against_food_that_is_placed_to_hurt() {
    let mut player = Player::new();
    for (index, (rows, cols, tail)) in boards(7).enumerate() {
        for far in [false, true] {
            let mut position = lone(rows, cols, Cell::new((index % rows) as u32, (index % cols) as u32), tail);
            let away = |position: &Puzzle, cell: &Cell| {
                cell.row.abs_diff(position.head().row) + cell.col.abs_diff(position.head().col)
            };
            while let Some(food) = free_cells(&position)
                .into_iter()
                .min_by_key(|cell| if far { !away(&position, cell) } else { away(&position, cell) })
            {
                position = feed(&mut player, &position, food, [1, 3, usize::MAX][index % 3]);
            }
            assert_eq!(position.snake().len(), rows * cols);
        }
    }
}

#[test]
fn it_takes_over_any_snake_of_three_segments() {
    let mut player = Player::new();
    for (rows, cols, tail) in boards(6).filter(|&(rows, cols, _)| rows.min(cols) >= 4) {
        for start in Grid::open(rows, cols).unwrap().cells().map(|head| lone(rows, cols, head, tail)) {
            let stacked = start.clone().with_snake([start.head(); 3]).unwrap();
            let bent = Direction::ALL
                .into_iter()
                .flat_map(|first| Direction::ALL.map(|second| stacked.after(&[first, second])));
            for position in bent.flatten().chain([stacked.clone()]) {
                free_cells(&position)
                    .into_iter()
                    .step_by(5)
                    .for_each(|food| drop(feed(&mut player, &position, food, 1)));
            }
        }
    }
}

fn play(mut game: Game, player: &mut Player) -> (Ending, Promise, usize) {
    let mut promised = Promise::Neither;
    loop {
        match game.take_turn(player) {
            Ok(plan) => {
                assert!(plan.promise >= promised, "it takes back its promise before {:?}", game.position());
                promised = plan.promise;
            }
            Err(ending) => return (ending, promised, game.position().snake().len()),
        }
    }
}

#[test]
fn among_walls_it_never_dies_after_it_has_promised_to_survive() {
    let (mut player, mut promises, mut segments) = (Player::new(), 0, 0);
    for seed in 0..60 {
        let recipe =
            Recipe { rows: 4..=7, cols: 4..=7, length: 1..=6, walls: 3..=12, wrap: seed % 4 == 0, ..Recipe::default() };
        let (ending, promise, length) = play(Game::new(generated(recipe, seed), seed), &mut player);
        assert!(ending != Ending::Died || promise == Promise::Neither, "seed {seed}");
        (promises, segments) = (promises + u32::from(promise > Promise::Neither), segments + length);
    }
    assert!(promises > 50 && segments > 60 * 12, "{promises} promises, {segments} segments");
}

#[test]
fn it_wins_with_several_foods_and_across_joined_edges() {
    for board in
        ["@..../.>H.@/...../@...@/..@..", "wrap: yes/H..@>/...../...../.....", "tail: blocks/@.../.>H./..../@..@"]
    {
        let (ending, promise, _) = play(Game::new(drawn(board), 5), &mut Player::new());
        assert_eq!((ending, promise), (Ending::Won, Promise::Wins), "{board}");
    }
}

#[test]
fn the_last_meal_needs_no_escape_and_a_trap_is_left_alone() {
    let last = Player::new().next(&drawn(">>v/@H</###"));
    assert_eq!((last.route.to_string().as_str(), last.promise), ("L", Promise::Wins));
    let trap = Player::new().next(&drawn("...#/>>H@/...#"));
    assert_eq!((trap.promise, trap.eats, trap.route.is_empty()), (Promise::Survives, false, false));
    let doomed = Player::new().next(&drawn(">>H.@."));
    assert_eq!((doomed.promise, doomed.route.to_string().as_str()), (Promise::Neither, "R"));
}

#[test]
fn an_answer_depends_on_the_position_alone() {
    let mut reused = Player::new();
    for seed in 0..30 {
        let recipe =
            Recipe { rows: 4..=9, cols: 4..=9, length: 1..=14, walls: 0..=seed as u32 % 2 * 9, ..Recipe::default() };
        let position = generated(recipe, seed);
        assert_eq!(reused.next(&position), Player::new().next(&position));
    }
}

#[test]
fn it_needs_fewer_moves_than_the_best_public_player() {
    let (mut player, mut moves) = (Player::new(), 0);
    for seed in 0..10 {
        let mut game = Game::new(lone(10, 10, Cell::new(4, 4), Tail::Blocks), seed);
        moves += std::iter::from_fn(|| game.take_turn(&mut player).ok()).map(|plan| plan.route.len()).sum::<usize>();
    }
    // That player, whose tail blocks, needs 1,050 a game.
    assert!(moves < 10 * 924, "{moves}");
}

fn json(text: &str) -> Puzzle {
    read_all(text, None, &NoMaps).remove(0).unwrap().puzzle
}

/// A map that starts with `~` wraps.
fn on_map(map: &str, tail: Tail, growth: u32) -> Puzzle {
    let grid = Grid::from_rows(map.trim_start_matches('~').split('/').collect::<Vec<_>>()).unwrap();
    let head = grid.cells().find(|&cell| grid.is_open(cell)).unwrap();
    let puzzle = Puzzle::build(grid.into(), vec![head], vec![head], map.starts_with('~')).unwrap();
    puzzle.with_tail(tail).with_growth(growth).unwrap()
}

const RULES: [(Tail, u32); 4] = [(Tail::Vacates, 1), (Tail::Blocks, 1), (Tail::Vacates, 4), (Tail::Blocks, 3)];

#[test]
fn it_fills_maps_that_have_a_cycle_through_all_cells() {
    let mut player = Player::new();
    for map in [
        "########/#......#/#......#/#......#/#......#/#......#/########",
        "...#..../...#..../...#..../...#..../......../........",
        "......./......./..#..../......./......./......./.......",
        "~...../...../...../...../.....",
        "~..##.../......./......./....#../....#../.......",
    ] {
        for (seed, (tail, growth)) in (0..).zip(RULES) {
            let mut position = Game::from_one_cell(&on_map(map, tail, growth), seed).position().clone();
            for meal in 0.. {
                let free = free_cells(&position);
                let near = free.iter().find(|&&cell| position.direction(position.head(), cell).is_some());
                let Some(&food) = near.filter(|_| meal % 8 < 5).or(free.get(meal * 7 % free.len().max(1))) else {
                    break;
                };
                position = feed(&mut player, &position, food, [1, usize::MAX][meal % 2]);
            }
            assert!(free_cells(&position).is_empty());
        }
    }
}

#[test]
fn with_a_tail_that_blocks_no_next_food_spoils_a_body_that_cuts_cells_off() {
    let mut player = Player::new();
    for seed in 0..3 {
        let mut game = Game::new(lone(6, 6, Cell::new(2, 2), Tail::Blocks), seed);
        while game.take_turn(&mut player).is_ok() {
            for food in free_cells(game.position()) {
                feed(&mut player, game.position(), food, usize::MAX);
            }
        }
        assert!(game.is_won());
    }
}

#[test]
fn cells_that_no_cycle_has_room_for_stand_in_for_others() {
    // Two cells of one colour are walls, so the longest cycle has 32 of the 34 cells.
    let map = "....../.#..../....../....../....#./......";
    for (seed, (tail, growth)) in (0..).zip(RULES) {
        let mut game = Game::from_one_cell(&on_map(map, tail, growth), seed);
        let mut player = Player::new();
        let ending = std::iter::repeat_with(|| game.take_turn(&mut player)).find_map(Result::err).unwrap();
        assert_eq!(game.position().body().len(), 32, "{tail:?}, growth {growth}");
        assert!(ending == Ending::Stalled || (tail, growth) != RULES[0]);
    }
}

#[test]
fn off_the_streets_it_finds_a_loop_through_the_food() {
    // A closed cell keeps the player off the streets. The food is three bends away.
    let rows =
        [vec![".........#........."; 5], vec!["....#....#....#...."; 3], vec!["....#.........#...."; 4]].concat();
    let snake: Vec<_> = (4..12).rev().map(|row| (row, 3)).chain((4..9).map(|row| (row, 2))).collect();
    let start = Puzzle::new(Grid::from_rows(rows).unwrap(), snake, (5, 18)).unwrap().with_growth(1).unwrap();
    let (mut position, mut player) = (start.with_closed([((0, 0), 1000)]).unwrap(), Player::new());
    for _ in 0..100 {
        let plan = player.next(&position);
        assert!(plan.eats && plan.promise == Promise::Survives);
        position = position.after(&plan.route.moves()[..1]).unwrap();
        if position.snake().len() == 14 {
            return;
        }
    }
    panic!("it circles");
}

#[test]
fn it_promises_no_more_than_holds_and_no_less_than_the_manual() {
    let promise = |text: &str| Player::new().next(&json(text)).promise;
    // After the one legal move, a second food on [2, 0] would kill.
    let tight = r#"{"map": ["....", "....", "...."], "snake": [[0,0],[0,1],[1,1],[2,1],[2,2],[1,2]], "goal": [0, 3]}"#;
    assert_eq!(promise(tight), Promise::Neither);
    let hemmed_in = r#"{"map": ["..........", ".........."], "tail": "blocks", "snake": [[0, 7], [0, 8], [1, 8]],
        "goals": [[0, 6], [1, 7]]}"#;
    assert_eq!(promise(hemmed_in), Promise::Wins);
    assert_eq!(promise(r#"{"map": ["...", "..."], "snake": [[0, 0]], "food": [[1, 2]], "growth": 3}"#), Promise::Wins);
    assert_eq!(
        promise(r#"{"map": ["...", "..."], "snake": [[0, 0]], "goal": [1, 2], "growth": 0}"#),
        Promise::Survives
    );
}

#[test]
fn a_health_that_lasts_for_a_lap_keeps_the_promise() {
    let start =
        Puzzle::new(Grid::open(7, 7).unwrap(), [(5, 1); 3], (3, 3)).unwrap().with_goals([(3, 3), (4, 0)]).unwrap();
    for seed in 0..5 {
        let (mut game, mut player) = (Game::new(start.clone().with_health(Some(100)).unwrap(), seed), Player::new());
        while !game.is_won() {
            let plan = player.next(game.position());
            assert_eq!(plan.promise, Promise::Wins, "{:?}", game.position());
            game.play_moves(&plan.route.moves()[..1]).unwrap();
        }
    }
    let large =
        lone(11, 11, Cell::new(5, 5), Tail::Vacates).with_goals([(0, 0)]).unwrap().with_health(Some(100)).unwrap();
    let plan = Player::new().next(&large);
    assert!(plan.eats && plan.promise == Promise::Neither);
}

#[test]
fn streets_join_all_neighbours_of_an_even_board_and_follow_the_snake() {
    let mut player = Player::new();
    for (neck, way) in [((0, 0), Direction::Right), ((0, 2), Direction::Left)] {
        let streets = player.streets(&Puzzle::new(Grid::open(6, 8).unwrap(), [(0, 1), neck], (3, 3)).unwrap());
        assert_eq!(streets.len(), 6 * 7 + 5 * 8);
        assert!(streets.contains(&(neck.into(), way)));
    }
    assert!(player.streets(&drawn(">>H.@.")).is_empty());
}

#[test]
fn a_meal_of_any_size_wins() {
    let game = Game::from_one_cell(&on_map("..../..../....", Tail::Blocks, Puzzle::MAX_LENGTH as u32), 1);
    assert_eq!(play(game, &mut Player::new()).0, Ending::Won);
}
