//! Holds the tuned engine to breadth-first search on cramped boards, with each of its rules on and off.
//!
//! `PROPTEST_CASES=1000000 cargo test --release -p snakepath tuned -- --nocapture` runs the same tests for longer, and
//! prints how many cases each compared.

mod boards;
mod bounds;
mod full;
mod meals;
mod reasons;
mod tours;

use std::cell::{Cell, RefCell};
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use self::boards::{cramped, extreme, tour, wide, with_game_rules, with_hazards};
use super::rule::Rule::{self, *};
use crate::format::{Case, Format};
use crate::random::Rng;
use crate::{Direction, Engine, Fate, Limits, Outcome, Planner, Position, Puzzle, Replay};

const RULES: &[Rule] = Rule::ALL;

/// With only the net off, at most one search in this many may stop: where there is no route, and where there is one.
/// Else a solver that never ended would pass.
const MOST_STOPS: [u32; 2] = [3, 50];
/// The rules that hide the general method.
const GENERAL: u64 = bit(SmallBoard) | bit(SafetyNet);

const fn bit(rule: Rule) -> u64 {
    1 << rule as u32
}

/// The rules that are off: none; those that hide the general method; also the head start; also any one; a random mix.
fn rule_sets(rng: &mut Rng) -> [u64; 5] {
    let no_head_start = GENERAL | bit(HeadStart) | if rng.one_in(2) { bit(Room) } else { 0 };
    [0, GENERAL, no_head_start, GENERAL | bit(RULES[rng.below(RULES.len())]), rng.seed()]
}

struct Bench {
    plain: Planner,
    tuned: Planner,
    /// The cases that plain search could not settle.
    skipped: u32,
    /// The searches without the net, and those of them that stopped.
    netless: [u32; 2],
    stops: [u32; 2],
}

impl Bench {
    fn switch_off(&mut self, off: u64) {
        self.tuned.tuned.shared.switches.off = off;
        let ticks = if needs_net(off) { 50 } else { 400_000 };
        self.tuned.set_limits(Limits::default().with_time(Duration::from_secs(ticks), ticking));
    }
}

/// A clock that each reading moves on by a second. A search reads it after each stretch of work, so runs repeat.
fn ticking() -> Duration {
    thread_local!(static TICKS: Cell<u64> = const { Cell::new(0) });
    Duration::from_secs(TICKS.replace(TICKS.get() + 1))
}

/// Only the net is sure to end on a puzzle that has no route for a subtle reason, so a search without it may stop.
fn needs_net(off: u64) -> bool {
    off & bit(SafetyNet) != 0
}

/// Calls `check` with seeded random numbers, and with planners that all cases share, as users' puzzles do. Plain search
/// must settle nearly all cases, and each rule of `fires` must decide something.
fn for_all(cases: u32, fires: &[Rule], check: impl Fn(&mut Rng, &mut Bench)) {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    let seed = std::env::var("PROPTEST_SEED").map_or(1, |seed| seed.parse().unwrap());
    let config = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    };
    let plain = Planner::new().with_engine(Engine::Bfs).with_limits(Limits::default().with_nodes(200_000));
    let bench = RefCell::new(Bench { plain, tuned: Planner::new(), skipped: 0, netless: [0; 2], stops: [0; 2] });
    let run = TestRunner::new(config).run(&any::<u64>(), |seed| {
        check(&mut Rng::new(seed), &mut bench.borrow_mut());
        Ok(())
    });
    run.unwrap();
    let Bench { tuned, skipped, netless, stops, .. } = bench.into_inner();
    let name = std::thread::current().name().unwrap_or_default().to_owned();
    println!(
        "{name}: {cases} cases, {skipped} of them skipped; {stops:?} of {netless:?} searches without the net stopped"
    );
    assert!((0..2).all(|kind| stops[kind] <= netless[kind] / MOST_STOPS[kind]), "too many searches stopped");
    assert!(skipped <= cases / 10, "{skipped} of {cases} cases were skipped");
    let idle: Vec<_> = fires.iter().filter(|&&rule| tuned.tuned.shared.switches.fired & bit(rule) == 0).collect();
    assert!(idle.is_empty(), "{idle:?} never fired");
}

fn assert_same(puzzle: &Puzzle, off: u64, found: &Outcome, expected: &Outcome) {
    let context = || {
        format!(
            "{found:?}, not {expected:?}, with {off:b} off on {}",
            crate::format::Case::from(puzzle.clone()).store().unwrap()
        )
    };
    if let Some(route) = found.route() {
        assert_eq!(Replay::check(puzzle, route), Ok(()), "{}", context());
    }
    // A puzzle with no route at all also has none within its health, and a search may prove either first.
    // The reason for a tour comes from the rules that may be off.
    let is_one_reason = puzzle.health().is_none() && (off == 0 || !puzzle.is_tour());
    let summary =
        |outcome: &Outcome| (outcome.status(), outcome.lower_bound(), outcome.reason().filter(|_| is_one_reason));
    match (found.limit(), expected) {
        (_, Outcome::Stopped { .. }) => {}
        (Some(_), _) => assert!(found.lower_bound() <= expected.lower_bound().or(Some(usize::MAX)), "{}", context()),
        (None, _) => assert_eq!(summary(found), summary(expected), "{}", context()),
    }
}

fn assert_solves(puzzle: &Puzzle, rng: &mut Rng, bench: &mut Bench) {
    let expected = bench.plain.solve(puzzle).clone();
    bench.skipped += u32::from(expected.limit().is_some());
    for off in rule_sets(rng).into_iter().filter(|_| expected.limit().is_none() || !puzzle.is_tour()) {
        bench.switch_off(off);
        let found = bench.tuned.solve(puzzle);
        let may_stop = expected.limit().is_some() || needs_net(off);
        assert!(found.limit().is_none() || may_stop, "it stopped with {off:b} off on {puzzle:?}");
        assert_same(puzzle, off, found, &expected);
        if off == GENERAL && expected.limit().is_none() {
            let kind = usize::from(expected.route().is_some());
            bench.netless[kind] += 1;
            bench.stops[kind] += u32::from(found.limit().is_some());
        }
    }
}

#[test]
fn matches_plain_search_on_cramped_boards() {
    let fires = [SmallBoard, Closet, Padding, Ring, Room, Filling, FromLoop, SafetyNet];
    for_all(5000, &fires, |rng, bench| assert_solves(&cramped(rng, 6, false, false), rng, bench));
}

#[test]
fn matches_plain_search_on_long_snakes() {
    for_all(200, &[Padding, Room], |rng, bench| {
        let safe = rng.one_in(4);
        assert_solves(&cramped(rng, 8, false, safe), rng, bench);
    });
}

#[test]
fn matches_plain_search_on_boards_of_every_width() {
    for_all(1000, &[SmallBoard, Cones, Ring], |rng, bench| assert_solves(&wide(rng), rng, bench));
}

#[test]
fn matches_plain_search_under_game_rules() {
    for_all(5000, &[Approach, AnyTime, Bottlenecks, Learning, Nogoods, Lost, Room], |rng, bench| {
        assert_solves(&with_game_rules(rng), rng, bench)
    });
}

#[test]
fn matches_plain_search_among_hazards() {
    for_all(2000, &[Nogoods, Unharmed], |rng, bench| assert_solves(&with_hazards(rng), rng, bench));
}

#[test]
fn matches_plain_search_on_tours() {
    for_all(
        3000,
        &[Nogoods, CloserLook, DeadEnds, FirstMeals, FoodOrder, LoopRoom, Padding, Reversal, SafetyNet],
        |rng, bench| assert_solves(&tour(rng), rng, bench),
    );
}

#[test]
fn matches_plain_search_at_the_ends_of_each_range() {
    for_all(3000, &[], |rng, bench| assert_solves(&extreme(rng), rng, bench));
}

fn any_puzzle(rng: &mut Rng) -> Puzzle {
    [with_game_rules, with_game_rules, with_hazards, tour, extreme][rng.below(5)](rng)
}

#[test]
fn counts_routes_like_plain_search() {
    for_all(3000, &[Nogoods, Tallies], |rng, bench| assert_counts(&any_puzzle(rng), rng, bench));
}

fn assert_counts(puzzle: &Puzzle, rng: &mut Rng, bench: &mut Bench) {
    let most = [2, 3, 50, u64::MAX][rng.below(if puzzle.is_safe() { 3 } else { 4 })];
    let expected = bench.plain.count(puzzle, most).clone();
    if expected.outcome.limit().or(expected.count.and_then(|count| count.limit)).is_some() {
        return bench.skipped += 1;
    }
    let off = rule_sets(rng)[rng.below(5)] & !bit(SafetyNet);
    bench.switch_off(if most == u64::MAX { off & !bit(Tallies) } else { off });
    assert_eq!(bench.tuned.count(puzzle, most).count, expected.count, "{off:b} off on {puzzle:?}");
}

#[test]
fn judges_first_moves_like_plain_search() {
    for_all(2500, &[Room, LongestPath], |rng, bench| {
        let puzzle = any_puzzle(rng);
        let expected = bench.plain.moves(&puzzle).clone();
        bench.skipped += u32::from(expected.limit().is_some());
        for off in rule_sets(rng).into_iter().filter(|_| expected.limit().is_none()) {
            bench.switch_off(off);
            let (found, unharmed) = (bench.tuned.moves(&puzzle), puzzle.clone().without_health());
            assert!(found.limit().is_none() || needs_net(off), "it stopped with {off:b} off on {puzzle:?}");
            for first in Direction::ALL {
                let (mut game, context) = (Replay::new(&unharmed), format!("{first:?} with {off:b} off on {puzzle:?}"));
                assert_eq!(found[first].is_some(), game.step(first).is_ok(), "{context}");
                let (Some(found), Some(expected)) = (&found[first], &expected[first]) else { continue };
                if found.fate.limit().or(found.lasts.and_then(|lasts| lasts.limit)).is_none() {
                    assert_eq!((found.fate.name(), found.lasts), (expected.fate.name(), expected.lasts), "{context}");
                }
                if let Fate::Survives(escape) = &found.fate {
                    assert_eq!(game.check_escape(escape), Ok(()), "{context}");
                }
                assert!(found.outcome.route().is_none_or(|route| route.moves()[0] == first), "{context}");
                if !Position::new(&puzzle).is_done() && (puzzle.health().is_none() || !puzzle.is_goal(puzzle.head())) {
                    assert_same(&puzzle, off, &found.outcome, &expected.outcome);
                }
            }
        }
    });
}

#[test]
fn both_bounds_are_true_whenever_it_stops() {
    for_all(3000, &[], |rng, bench| {
        let (puzzle, off) =
            (if rng.one_in(3) { cramped(rng, 6, false, false) } else { any_puzzle(rng) }, rule_sets(rng)[rng.below(5)]);
        bench.switch_off(off);
        bench.tuned.set_limits(Limits::default().with_nodes(rng.below(24) as u64));
        let (found, expected) = (bench.tuned.solve(&puzzle), bench.plain.solve(&puzzle));
        // A limit may cut the search for the reason short.
        if !(puzzle.is_tour() && found.reason().is_some() && expected.reason().is_some()) {
            assert_same(&puzzle, off, found, expected);
        }
    });
}

#[test]
fn a_position_plays_like_the_replay_and_undoes_each_move() {
    for_all(3000, &[], |rng, _| {
        let puzzle = any_puzzle(rng);
        let (mut position, mut replay, mut earlier) = (Position::new(&puzzle), Replay::new(&puzzle), Vec::new());
        // Past a goal the replay checks an escape, which health does not bind.
        while position.moves() < 40 && !(puzzle.health().is_some() && replay.is_on_goal()) {
            let Ok(now) = position.to_puzzle() else {
                assert!(position.length() > Puzzle::MAX_LENGTH);
                break;
            };
            let is_stored =
                |format: Format| Case::restore(&format.write(&now.clone().into()).unwrap()).unwrap().puzzle == now;
            let can_be_written = now.food().iter().all(|food| food.rank < u32::MAX);
            assert!(!can_be_written || is_stored(Format::Json) && is_stored(Format::Drawing), "{now:?}");
            assert!(now.snake().iter().eq(&replay.snake()) && position.is_done() == replay.is_done(), "{puzzle:?}");
            assert_eq!((now.food(), now.queue()), (&replay.food()[..], replay.queue()), "{puzzle:?}");
            for direction in Direction::ALL {
                assert_eq!(position.peek(direction), replay.peek(direction), "{direction:?} on {now:?}");
                assert_eq!(
                    Replay::new(&now).peek(direction).ok(),
                    replay.peek(direction).ok(),
                    "{direction:?} on {now:?}"
                );
            }
            let Some(direction) = rng.pick(&position.legal_moves().collect::<Vec<_>>()) else { break };
            assert_eq!((position.play(direction), replay.step(direction)), (Ok(()), Ok(())));
            earlier.push((now, direction));
        }
        assert_eq!(position.clone().to_puzzle(), position.to_puzzle());
        for (before, direction) in earlier.into_iter().rev() {
            assert_eq!((position.undo(), position.to_puzzle()), (Some(direction), Ok(before)));
        }
        assert_eq!(position.undo(), None);
    });
}

#[test]
fn after_the_first_move_of_a_shortest_route_the_answer_is_one_less() {
    for_all(3000, &[], |rng, bench| {
        let puzzle = any_puzzle(rng);
        if let Outcome::Shortest(route) = bench.tuned.solve(&puzzle).clone()
            && let Some(first) = route.moves().first_chunk::<1>()
            && puzzle.snake().len() + puzzle.growth() as usize <= Puzzle::MAX_LENGTH
        {
            assert_eq!(
                bench.tuned.solve(&puzzle.after(first).unwrap()).lower_bound(),
                Some(route.len() - 1),
                "{puzzle:?}"
            );
        }
    });
}
