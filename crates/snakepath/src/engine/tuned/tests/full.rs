//! Boards with food on every cell, or nearly.

use super::{GENERAL, HeadStart, OneLine, assert_counts, assert_same, assert_solves, bit, for_all};
use crate::generate::{Generator, Recipe};
use crate::random::Rng;
use crate::{Cell, Puzzle, Tail};

fn full(rng: &mut Rng) -> Puzzle {
    let (wrap, tail) = (rng.one_in(5), if rng.one_in(2) { Tail::Blocks } else { Tail::Vacates });
    let (rows, cols) = if wrap { (3..=3, 3..=4) } else { (2..=4, 3..=5) };
    let length = if rng.one_in(2) { 1..=1 } else { 1..=5 };
    let recipe = Recipe { rows, cols, length, walls: 0..=20, tail, wrap, ..Recipe::default() };
    let puzzle = Generator::new(recipe, rng.seed()).unwrap().candidate();
    let open: Vec<Cell> = puzzle.grid().cells().filter(|&cell| puzzle.grid().is_open(cell)).collect();
    let bare = rng.pick(&open).filter(|_| rng.one_in(6));
    let food: Vec<_> =
        open.iter().copied().filter(|&cell| !puzzle.body().contains(&cell) && Some(cell) != bare).collect();
    let goals: Vec<_> = (0..rng.below(3)).filter_map(|_| rng.pick(&open)).collect();
    let closed = rng.pick(&open).filter(|_| rng.one_in(8)).map(|cell| (cell, rng.below(12) as u32));
    let puzzle = puzzle.with_food(food).unwrap().with_goals(goals).unwrap().with_closed(closed).unwrap();
    puzzle.with_growth([0, 1, 1, 1, 1, 1, 2][rng.below(7)]).unwrap()
}

#[test]
fn matches_plain_search_on_full_boards() {
    for_all(500, &[OneLine], |rng, bench| assert_solves(&full(rng), rng, bench));
}

#[test]
fn proves_nothing_false_of_full_boards_without_the_net() {
    for_all(3000, &[OneLine], |rng, bench| {
        let puzzle = full(rng);
        let expected = bench.plain.solve(&puzzle).clone();
        for off in [GENERAL, GENERAL | bit(HeadStart)] {
            bench.switch_off(off);
            assert_same(&puzzle, off, bench.tuned.solve(&puzzle), &expected);
        }
    });
}

#[test]
fn counts_lines_like_plain_search() {
    for_all(1000, &[OneLine], |rng, bench| assert_counts(&full(rng), rng, bench));
}
