//! The parts of the tour solver that small random tours seldom reach.

use std::time::Duration;

use super::boards::{large_meals, tour};
use super::{Bench, GENERAL, assert_same, bit, for_all, rule_sets, ticking};
use crate::engine::Question;
use crate::engine::best::Best;
use crate::engine::meter::{Account, Meter};
use crate::engine::tuned::context::{Context, Shared};
use crate::engine::tuned::rule::Rule::{self, *};
use crate::engine::tuned::solvers::tour::conflicts;
use crate::format::Format;
use crate::random::Rng;
use crate::{Cell, Food, Grid, Limits, Position, Puzzle, Replay, Tail};

fn allow_ticks(bench: &mut Bench, ticks: u64) {
    bench.tuned.set_limits(Limits::default().with_time(Duration::from_secs(ticks), ticking));
}

/// Where there is a route, the tuned engine must prove it shortest without the net.
fn assert_settles(puzzle: &Puzzle, rng: &mut Rng, bench: &mut Bench) {
    let expected = bench.plain.solve(puzzle).clone();
    if expected.limit().is_some() {
        return bench.skipped += 1;
    }
    for off in rule_sets(rng) {
        bench.switch_off(off);
        let must_settle = off == GENERAL && expected.route().is_some();
        if must_settle {
            allow_ticks(bench, 20_000);
        }
        let found = bench.tuned.solve(puzzle);
        assert!(!must_settle || found.limit().is_none(), "it stopped on {puzzle:?}");
        assert_same(puzzle, off, found, &expected);
    }
}

#[test]
fn matches_plain_search_on_large_meals() {
    for_all(300, &[Conflicts, Nogoods], |rng, bench| assert_settles(&large_meals(rng, 5), rng, bench));
}

#[test]
fn matches_plain_search_on_queues() {
    for_all(400, &[FoodOrder], |rng, bench| {
        let has_queue = |puzzle: &Puzzle| puzzle.queue().len() > 1 && puzzle.food().len() > 1;
        let puzzle = std::iter::repeat_with(|| tour(rng)).find(has_queue).unwrap();
        assert_settles(&puzzle, rng, bench);
    });
}

/// The routes to beat come from the other searches, and have been replayed.
#[test]
fn conflicts_never_put_the_bound_above_a_route_and_often_meet_it() {
    let (met, crossed) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    for_all(600, &[], |rng, bench| {
        let puzzle = large_meals(rng, 10);
        bench.switch_off(bit(Conflicts) | bit(SafetyNet));
        let Some(route) = bench.tuned.solve(&puzzle).route().cloned() else { return };
        assert_eq!(Replay::check(&puzzle, &route), Ok(()), "{puzzle:?}");
        let (mut shared, mut account, mut best) = (Shared::default(), Account::default(), Best::default());
        account.start();
        let cx =
            &mut Context::new(Question { puzzle: &puzzle, opening: &[] }, &mut shared, Meter::new(&mut account, None));
        let mut conflicts = conflicts::Conflicts::default();
        conflicts.start(cx);
        conflicts.advance(cx, 1 << 18, &mut best).unwrap();
        assert!(best.lower() as usize <= route.len(), "{} is above {route} on {puzzle:?}", best.lower());
        assert!(best.route().is_none_or(|route| Replay::check(&puzzle, route).is_ok()), "{puzzle:?}");
        met.set(met.get() + u32::from(best.lower() as usize == route.len()));
        crossed.set(crossed.get() + u32::from(shared.switches.fired & bit(Crossings) != 0));
    });
    assert!(met.get() >= 200 && crossed.get() >= 30, "{met:?} met, and {crossed:?} crossed");
}

/// An open board with an even side, a short snake that lies anyhow, and as much food as a cycle has room for.
fn filled_board(rng: &mut Rng) -> Puzzle {
    let grid = Grid::open(4 + 2 * rng.below(3), 4 + rng.below(5)).unwrap();
    let (mut cells, length, growth) = (grid.cells().collect::<Vec<Cell>>(), 1 + rng.below(5), 1 + rng.below(4));
    let tail = if rng.one_in(2) { Tail::Blocks } else { Tail::Vacates };
    let board = Puzzle::tour(grid, vec![rng.pick(&cells).unwrap(); length], [] as [Cell; 0]).unwrap().with_tail(tail);
    let mut position = Position::new(&board);
    for _ in 0..length {
        rng.pick(&position.legal_moves().collect::<Vec<_>>()).map(|direction| position.play(direction));
    }
    let meals = (cells.len() - length) / growth;
    let food: Vec<_> = (0..meals).map(|_| cells.swap_remove(rng.below(cells.len()))).collect();
    let board = position.to_puzzle().unwrap().with_growth(growth as u32).unwrap();
    match rng.below(3) {
        0 => board.with_food(food),
        1 => board.with_queue([food[0]], food[1..].to_vec()),
        _ => board.with_food(food.into_iter().zip(0..).map(|(cell, rank)| Food { cell, rank })),
    }
    .unwrap()
}

fn assert_finds_routes(cases: u32, fires: &[Rule], off: u64) {
    for_all(cases, fires, |rng, bench| {
        let puzzle = filled_board(rng);
        bench.switch_off(off);
        allow_ticks(bench, 150);
        let outcome = bench.tuned.solve(&puzzle);
        match outcome.route() {
            Some(route) => assert_eq!(Replay::check(&puzzle, route), Ok(()), "{puzzle:?}"),
            None => assert!(
                outcome.reason().is_some(),
                "{outcome:?} on {}",
                Format::Drawing.write(&puzzle.clone().into()).unwrap()
            ),
        }
    });
}

#[test]
fn a_cycle_gives_a_route_whatever_the_food() {
    assert_finds_routes(100, &[Cycle], bit(Beam) | bit(Streets) | bit(SafetyNet));
}

#[test]
fn beams_and_endings_improve_the_route() {
    assert_finds_routes(100, &[Beam, Streets, Endings], bit(SafetyNet));
}
