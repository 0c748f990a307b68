//! Holds the tuned engine to breadth-first search on cramped boards, with each of its rules on and off.
//!
//! `PROPTEST_CASES=3000000 cargo test --release -p snakepath tuned` runs the same tests for longer.

use std::cell::RefCell;

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use super::Rules;
use crate::generate::{Generator, Kind, Recipe};
use crate::random::Rng;
use crate::{Cell, Engine, Fate, Limits, Outcome, Planner, Puzzle, Replay, Tail};

const SWITCHES: [fn(&mut Rules) -> &mut bool; 9] = [
    |rules| &mut rules.table,
    |rules| &mut rules.explore,
    |rules| &mut rules.bottlenecks,
    |rules| &mut rules.flood,
    |rules| &mut rules.padding,
    |rules| &mut rules.room,
    |rules| &mut rules.frontier,
    |rules| &mut rules.approach,
    |rules| &mut rules.head_start,
];

/// The default, the general method alone, that with each rule off, and a random mix.
fn rule_sets(rng: &mut Rng) -> [Rules; 5] {
    let general = Rules { flood: false, explore: false, ..Rules::default() };
    let (mut one_off, mut mixed) = (general, general);
    *SWITCHES[rng.below(SWITCHES.len())](&mut one_off) = false;
    SWITCHES.iter().for_each(|switch| *switch(&mut mixed) = rng.one_in(2));
    [
        Rules::default(),
        Rules { explore: rng.one_in(2), ..general },
        Rules { head_start: false, room: rng.one_in(2), ..general },
        one_off,
        mixed,
    ]
}

/// Mostly a few steps up a climb toward a hard kind, since random boards seldom make the body matter.
fn cramped(rng: &mut Rng, side: u32, wrap: bool, safe: bool) -> Puzzle {
    let kind = [Kind::Random, Kind::Detour, Kind::Waiting, Kind::Sealed, Kind::Long][rng.below(5)];
    let (least, tail) = (if wrap { 3 } else { 2 }, if rng.one_in(2) { Tail::Blocks } else { Tail::Vacates });
    let length = if side > 6 {
        3 * side..=5 * side
    } else if rng.one_in(2) {
        1..=8
    } else {
        6..=3 * side
    };
    let (rows, cols, corner) = (least..=side, least..=side, rng.one_in(3));
    let recipe = Recipe { kind, rows, cols, length, walls: 0..=35, tail, wrap, corner, ..Recipe::default() };
    let mut generator = Generator::new(recipe, rng.seed()).unwrap();
    (0..rng.below(40)).for_each(|_| drop(generator.candidate()));
    generator.candidate().with_safe(safe)
}

fn with_game_rules(rng: &mut Rng) -> Puzzle {
    let (wrap, safe) = (rng.one_in(4), rng.one_in(2));
    let mut puzzle = cramped(rng, if wrap { 4 } else { 5 }, wrap, safe);
    let cells: Vec<Cell> = puzzle.grid().cells().collect();
    let count = |rng: &mut Rng, most| if rng.one_in(2) { 0 } else { 1 + rng.below(most) };
    let closed: Vec<_> = (0..count(rng, 5)).map(|_| (rng.pick(&cells).unwrap(), rng.below(16) as u32)).collect();
    let goals: Vec<_> = (0..count(rng, 2)).filter_map(|_| rng.pick(&cells)).chain(puzzle.goals().to_vec()).collect();
    let mut snake = puzzle.snake().to_vec();
    snake.extend(std::iter::repeat_n(snake[snake.len() - 1], count(rng, 2)));
    puzzle = puzzle.with_snake(snake).unwrap().with_goals(goals).unwrap().with_closed(closed).unwrap();
    puzzle.with_health(rng.one_in(8).then(|| rng.below(12) as u32))
}

struct Planners {
    plain: Planner,
    tuned: Planner,
}

/// Calls `check` with seeded random numbers, and with planners that all cases share, as users' puzzles do.
fn for_all(cases: u32, check: impl Fn(&mut Rng, &mut Planners)) {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    let config = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    };
    let limits = |nodes| Limits::default().with_nodes(nodes);
    let plain = Planner::new().with_engine(Engine::Bfs).with_limits(limits(200_000));
    let planners = RefCell::new(Planners { plain, tuned: Planner::new().with_limits(limits(20_000_000)) });
    let run = TestRunner::new(config).run(&any::<u64>(), |seed| {
        check(&mut Rng::new(seed), &mut planners.borrow_mut());
        Ok(())
    });
    run.unwrap();
}

fn assert_same(puzzle: &Puzzle, rules: Rules, found: &Outcome, expected: &Outcome) {
    if let Some(route) = found.route() {
        assert_eq!(Replay::check(puzzle, route), Ok(()), "{route} on {puzzle:?} with {rules:?}");
    }
    // A puzzle with no route at all also has none within its health, and a search may prove either first.
    let summary = |outcome: &Outcome| {
        (outcome.status(), outcome.lower_bound(), outcome.reason().filter(|_| puzzle.health().is_none()))
    };
    if expected.limit().is_none() {
        assert_eq!(summary(found), summary(expected), "{puzzle:?} with {rules:?}");
    }
}

fn assert_solves(puzzle: &Puzzle, rng: &mut Rng, planners: &mut Planners) {
    let expected = planners.plain.solve(puzzle);
    for rules in rule_sets(rng) {
        planners.tuned.tuned.rules = rules;
        assert_same(puzzle, rules, planners.tuned.solve(puzzle), expected);
    }
}

#[test]
fn matches_plain_search_on_cramped_boards() {
    for_all(6000, |rng, planners| assert_solves(&cramped(rng, 6, false, false), rng, planners));
}

#[test]
fn matches_plain_search_on_long_snakes() {
    for_all(400, |rng, planners| {
        let safe = rng.one_in(4);
        assert_solves(&cramped(rng, 8, false, safe), rng, planners);
    });
}

#[test]
fn matches_plain_search_under_game_rules() {
    for_all(6000, |rng, planners| assert_solves(&with_game_rules(rng), rng, planners));
}

#[test]
fn judges_first_moves_like_plain_search() {
    for_all(2000, |rng, planners| {
        let puzzle = with_game_rules(rng);
        let expected = planners.plain.moves(&puzzle);
        for rules in rule_sets(rng).into_iter().filter(|_| expected.limit().is_none()) {
            planners.tuned.tuned.rules = rules;
            let found = planners.tuned.moves(&puzzle);
            for first in crate::Direction::ALL {
                let mut game = Replay::new(&puzzle);
                assert_eq!(found[first].is_some(), game.step(first).is_ok(), "{first:?} on {puzzle:?}");
                let (Some(found), Some(expected)) = (&found[first], &expected[first]) else { continue };
                assert_eq!(found.fate.name(), expected.fate.name(), "{first:?} on {puzzle:?} with {rules:?}");
                if let Fate::Survives(escape) = &found.fate {
                    assert_eq!(game.check_escape(escape), Ok(()), "{first:?} on {puzzle:?} with {rules:?}");
                }
                assert_eq!(
                    found.outcome.lower_bound(),
                    expected.outcome.lower_bound(),
                    "{first:?} on {puzzle:?} with {rules:?}"
                );
                if let Some(route) = found.outcome.route().filter(|_| !puzzle.is_goal(puzzle.head())) {
                    assert_eq!((route.moves()[0], Replay::check(&puzzle, route)), (first, Ok(())), "{puzzle:?}");
                }
            }
        }
    });
}

#[test]
fn both_bounds_are_true_whenever_it_stops() {
    for_all(3000, |rng, planners| {
        let puzzle = if rng.one_in(2) { with_game_rules(rng) } else { cramped(rng, 6, false, false) };
        let expected = planners.plain.solve(&puzzle);
        planners.tuned.tuned.rules = rule_sets(rng)[rng.below(5)];
        planners.tuned.set_limits(Limits::default().with_nodes(rng.below(24) as u64));
        let found = planners.tuned.solve(&puzzle).clone();
        if found.limit().is_none() {
            return assert_same(&puzzle, planners.tuned.tuned.rules, &found, expected);
        }
        if let Outcome::Shortest(route) = expected {
            assert!(found.lower_bound() <= Some(route.len()), "{found:?} on {puzzle:?}");
        }
        if let Some(route) = found.route() {
            assert_eq!(Replay::check(&puzzle, route), Ok(()), "{route} on {puzzle:?}");
        }
    });
}
