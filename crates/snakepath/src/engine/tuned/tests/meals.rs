//! Safe meals in rooms, which are too large for plain search to settle many.

use super::{Approach, GENERAL, Leaps, Lost, Padding, Refuter, Sides, assert_same, bit, for_all};
use crate::random::Rng;
use crate::{Cell, Direction, Grid, Position, Puzzle, Tail};

/// A snake that has mostly gone straight on, so that its body makes rooms.
fn in_a_room(rng: &mut Rng, side: usize) -> Puzzle {
    let grid = Grid::from_fn(side - rng.below(2), side, |_| rng.one_in(30)).unwrap();
    let open: Vec<Cell> = grid.cells().filter(|&cell| grid.is_open(cell)).collect();
    let length = open.len() * (35 + rng.below(30)) / 100;
    let start = Puzzle::new(grid, vec![rng.pick(&open).unwrap(); length], open[0]).unwrap();
    let (mut position, mut way) = (Position::new(&start), Direction::Up);
    while position.moves() < length + 10 {
        let legal: Vec<_> = position.legal_moves().collect();
        if rng.one_in(5) || !legal.contains(&way) {
            let Some(turn) = rng.pick(&legal) else { return in_a_room(rng, side) };
            way = turn;
        }
        position.play(way).unwrap();
    }
    let free: Vec<_> = open.into_iter().filter(|&cell| !position.covers(cell)).collect();
    let puzzle = position.to_puzzle().unwrap().with_goals(rng.pick(&free)).unwrap().with_safe(true);
    let tail = if rng.one_in(3) { Tail::Blocks } else { Tail::Vacates };
    puzzle.with_tail(tail).with_growth([1, 1, 1, 0, 3][rng.below(5)]).unwrap()
}

#[test]
fn the_bound_by_sides_matches_plain_search() {
    for_all(1500, &[Sides], |rng, bench| {
        let puzzle = in_a_room(rng, 6);
        let expected = bench.plain.solve(&puzzle).clone();
        bench.skipped += u32::from(expected.limit().is_some());
        for off in [GENERAL, GENERAL | bit(super::HeadStart) | bit(Approach) | bit(Padding)] {
            bench.switch_off(off);
            assert_same(&puzzle, off, bench.tuned.solve(&puzzle), &expected);
        }
    });
}

#[test]
fn the_bound_by_sides_changes_no_answer_in_larger_rooms() {
    for_all(1500, &[Sides], |rng, bench| {
        let puzzle = in_a_room(rng, 10);
        bench.switch_off(GENERAL | bit(Sides));
        let expected = bench.tuned.solve(&puzzle).clone();
        bench.skipped += u32::from(expected.limit().is_some());
        for off in [GENERAL, GENERAL | bit(super::HeadStart) | bit(Approach)] {
            bench.switch_off(off);
            assert_same(&puzzle, off, bench.tuned.solve(&puzzle), &expected);
        }
    });
}

#[test]
fn lost_moments_change_no_answer() {
    for_all(1500, &[Lost, Leaps], |rng, bench| {
        let side = 6 + rng.below(4);
        let puzzle = in_a_room(rng, side);
        bench.switch_off(GENERAL | bit(Lost));
        let expected = if side == 6 { bench.plain.solve(&puzzle) } else { bench.tuned.solve(&puzzle) }.clone();
        bench.skipped += u32::from(expected.limit().is_some());
        // With the other searches off, the one that learns must do all the work.
        let alone = GENERAL | bit(super::HeadStart) | bit(Approach) | bit(super::TurnOffs) | bit(Padding);
        for off in [alone, alone | bit(Refuter)] {
            bench.switch_off(off);
            assert_same(&puzzle, off, bench.tuned.solve(&puzzle), &expected);
        }
    });
}
