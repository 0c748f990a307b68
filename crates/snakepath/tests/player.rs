//! The player keeps its promises.

mod common;

use std::collections::HashSet;

use common::{drawn, generated};
use snakepath::generate::{Ending, Game, Recipe};
use snakepath::{Cell, Direction, Grid, Player, Promise, Puzzle, Tail};

fn free_cells(position: &Puzzle) -> Vec<Cell> {
    position.grid().cells().filter(|&cell| position.grid().is_open(cell) && !position.body().contains(&cell)).collect()
}

fn lone(rows: usize, cols: usize, head: Cell, tail: Tail) -> Puzzle {
    Puzzle::new(Grid::open(rows, cols).unwrap(), [head], head).unwrap().with_tail(tail).with_safe(true)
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

/// Tries every placing of food from each of `starts` on, and returns the number of bodies that it met.
fn wins_everywhere(starts: Vec<Puzzle>, stride: usize) -> usize {
    let (mut player, mut open, mut seen) = (Player::new(), starts, HashSet::new());
    while let Some(position) = open.pop() {
        if seen.insert(position.snake().to_vec()) {
            open.extend(free_cells(&position).into_iter().map(|food| feed(&mut player, &position, food, stride)));
        }
    }
    seen.len()
}

fn boards(most: usize) -> impl Iterator<Item = (usize, usize, Tail)> {
    let sizes = (2..=most).flat_map(move |rows| (2..=most).map(move |cols| (rows, cols)));
    let all = sizes.flat_map(|(rows, cols)| [(rows, cols, Tail::Vacates), (rows, cols, Tail::Blocks)]);
    all.filter(|&(rows, cols, tail)| tail == Tail::Vacates || rows * cols % 2 == 0)
}

#[test]
fn it_wins_on_small_boards_wherever_food_appears() {
    for (rows, cols, tail) in boards(4) {
        let starts: Vec<_> = Grid::open(rows, cols).unwrap().cells().map(|head| lone(rows, cols, head, tail)).collect();
        for stride in [1, usize::MAX] {
            assert!(wins_everywhere(starts.clone(), stride) >= rows * cols * 2);
        }
    }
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
                    .step_by(3)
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
    assert!(moves < 10 * 1020, "{moves}");
}
