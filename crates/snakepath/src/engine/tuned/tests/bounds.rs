//! Each bound against a search of all simple paths, or of all orders.

use super::boards::{waiting, wide, with_game_rules};
use super::{bit, for_all};
use crate::engine::Question;
use crate::engine::meter::{Account, Meter};
use crate::engine::tuned::bounds::arrivals::Arrivals;
use crate::engine::tuned::bounds::cones::Cones;
use crate::engine::tuned::bounds::deadlines::Deadlines;
use crate::engine::tuned::bounds::longest_path::LongestPath;
use crate::engine::tuned::bounds::pocket::{Anywhere, Extent, Flooded, NONE, Pocket};
use crate::engine::tuned::bounds::targets::Targets;
use crate::engine::tuned::bounds::tour::food_order::{FoodOrder, FoodSet, members};
use crate::engine::tuned::bounds::tour::one_tree::OneTree;
use crate::engine::tuned::context::{Context, Decision, Shared};
use crate::engine::tuned::rule::Rule;
use crate::engine::tuned::search::way_on::WayOn;
use crate::random::Rng;

/// Calls `check` with a measured pocket.
fn for_all_pockets(check: impl Fn(&mut Context<'_>, &Pocket)) {
    for_all(3000, &[], |rng, _| {
        let (puzzle, mut shared, mut account) = (with_game_rules(rng), Shared::default(), Account::default());
        shared.switches.off = if rng.one_in(2) { bit(Rule::Filling) } else { 0 };
        account.start();
        let cx =
            &mut Context::new(Question { puzzle: &puzzle, opening: &[] }, &mut shared, Meter::new(&mut account, None));
        let mut pocket = Pocket::default();
        pocket.flood(cx, &Anywhere, Extent::default()).unwrap();
        pocket.measure(cx, &Anywhere).unwrap();
        check(cx, &pocket);
    });
}

/// Calls `visit` with every simple path from the head.
fn each_path(pocket: &Pocket, path: &mut Vec<u32>, visit: &mut impl FnMut(&[u32])) {
    visit(path);
    for next in pocket.cells()[path[path.len() - 1] as usize].links {
        if next != NONE && !path.contains(&next) {
            path.push(next);
            each_path(pocket, path, visit);
            path.pop();
        }
    }
}

#[test]
fn no_path_or_cycle_beats_the_count_of_a_pocket() {
    for_all_pockets(|cx, pocket| {
        each_path(pocket, &mut vec![0], &mut |path| {
            let end = &pocket.cells()[path[path.len() - 1] as usize];
            assert!(path.len() as u32 - 1 <= end.latest, "{:?}", cx.board.puzzle);
            let cycles = (0..path.len().saturating_sub(2)).filter(|&start| end.links.contains(&path[start]));
            for cycle in cycles.map(|start| &path[start..]).filter(|cycle| cycle.len() as u32 >= cx.trail.gap()) {
                let has_food = cycle.iter().any(|&cell| cx.trail.has_food(pocket.cells()[cell as usize].spot));
                assert!(has_food || end.can_loop, "{:?}", cx.board.puzzle);
            }
        });
    });
}

#[test]
fn covers_and_the_frontier_find_the_longest_path() {
    for_all_pockets(|cx, pocket| {
        let (mut longest, mut search, mut walk) = (0, LongestPath::default(), Vec::new());
        each_path(pocket, &mut vec![0], &mut |path| longest = longest.max(path.len() as u32 - 1));
        assert_eq!(
            search.of_length(cx, pocket, longest + 1, 1 << 30, &mut walk),
            Ok(Decision::No),
            "{:?}",
            cx.board.puzzle
        );
        if longest > 0 {
            assert_eq!(
                search.of_length(cx, pocket, longest, 1 << 30, &mut walk),
                Ok(Decision::Yes),
                "{:?}",
                cx.board.puzzle
            );
            let is_path = walk.windows(2).all(|pair| cx.board.around(pair[0]).contains(&pair[1]));
            walk.sort_unstable();
            walk.dedup();
            assert!(is_path && walk.len() as u32 == longest + 1);
        }
    });
}

#[test]
fn no_door_that_a_path_can_pass_is_ruled_out() {
    for_all_pockets(|cx, pocket| {
        let mut passes = false;
        each_path(pocket, &mut vec![0], &mut |path| {
            let mut cx = cx.branch();
            path[1..].iter().for_each(|&cell| cx.trail.advance(pocket.cells()[cell as usize].spot));
            let mut doors = pocket.doors().iter().filter(|door| door.from == path[path.len() - 1]);
            passes |=
                doors.any(|door| pocket.index_of(door.spot).is_none() && cx.trail.may_enter(&cx.board, door.spot));
        });
        cx.switches.off |= bit(Rule::HeadStart);
        let decision = LongestPath::default().reach_door(cx, pocket, 1 << 30, &mut Vec::new());
        assert!(!passes || decision != Ok(Decision::No), "{:?}", cx.board.puzzle);
    });
}

#[test]
fn no_limit_that_a_route_keeps_is_refuted_by_its_way_on() {
    for_all(3000, &[Rule::WayOn, Rule::LongestPath], |rng, bench| {
        let (puzzle, mut account) = (waiting(rng), Account::default());
        let (mut targets, mut earliest, mut deadlines) =
            (Targets::default(), Arrivals::default(), Deadlines::default());
        bench.switch_off(bit(Rule::HeadStart));
        account.start();
        let question = Question { puzzle: &puzzle, opening: &[] };
        let cx = &mut Context::new(question, &mut bench.tuned.tuned.shared, Meter::new(&mut account, None));
        let (board, mut pocket) = (cx.board, Pocket::default());
        targets.set(&board, puzzle.goals().iter().copied());
        earliest.reset(&board, None);
        earliest.offer(&targets.guide(&board, cx.trail), cx.trail.head(), 0);
        let Some(end) = earliest.next_end(&board, &targets.guide(&board, cx.trail), &mut cx.meter).unwrap() else {
            return;
        };
        let limit = earliest.time(end) + 2 * rng.below(4) as u32;
        earliest.extend(&board, &targets.guide(&board, cx.trail), limit, &mut cx.meter).unwrap();
        deadlines.flood(cx, [end].into_iter(), limit, |_, spot| targets.time_through(&board, &earliest, spot)).unwrap();
        if deadlines.is_exit(cx.trail.head()) || pocket.flood(cx, &deadlines, Extent::default()) != Ok(Flooded::Closed)
        {
            return;
        }
        pocket.measure(cx, &deadlines).unwrap();
        let decision = WayOn::default().search(cx, &pocket, &deadlines, 1 << 30, &mut Vec::new());
        if decision == Ok(Decision::No) && !pocket.can_loop() {
            let expected = bench.plain.solve(&puzzle);
            assert!(expected.route().is_none_or(|route| route.len() as u32 > limit), "within {limit} on {puzzle:?}");
        }
    });
}

fn best_order(order: &FoodOrder, from: &[u32], left: FoodSet) -> u32 {
    let via = |next: usize| match left ^ 1 << next {
        0 => from[next] + order.to_end[next],
        rest => from[next] + best_order(order, order.matrix.row(next), rest),
    };
    members(order.next_of(left)).map(via).min().unwrap()
}

fn random_order(rng: &mut Rng) -> (FoodOrder, Vec<u32>) {
    let (foods, ranks) = (2 + rng.below(7), 1 + rng.below(2));
    let points: Vec<_> =
        (0..foods + 2).map(|_| (rng.below(20) as u32, rng.below(20) as u32, rng.below(ranks))).collect();
    let from = |at: usize| {
        points[..foods].iter().map(|to| points[at].0.abs_diff(to.0) + points[at].1.abs_diff(to.1)).collect::<Vec<_>>()
    };
    let mut order = FoodOrder::default();
    (order.matrix.foods, order.matrix.between, order.to_end) =
        (foods, (0..foods).flat_map(from).collect(), from(foods));
    let earlier =
        |food: usize| (0..foods).filter(|&other| points[other].2 < points[food].2).map(|other| 1 << other).sum();
    order.earlier = (0..foods).map(earlier).collect();
    (order, from(foods + 1))
}

#[test]
fn the_food_order_is_the_best_of_all_orders() {
    for_all(300, &[], |rng, _| {
        let ((mut order, from_head), mut account) = (random_order(rng), Account::default());
        let (all, meter) = ((1 << order.matrix.foods) - 1, &mut Meter::new(&mut account, None));
        order.start(&from_head, meter).unwrap();
        for first in members(order.next_of(all)) {
            let best = best_order(&order, order.matrix.row(first), all ^ 1 << first);
            for cap in [rng.below(best as usize + 1) as u32, best, best + 9] {
                let found = order.rest(first, all ^ 1 << first, cap, meter).unwrap();
                assert!(if best <= cap { found == best } else { cap < found && found <= best });
            }
        }
        let (mut one_tree, foods): (_, Vec<_>) = (OneTree::default(), (0..order.matrix.foods as u32).collect());
        one_tree.reset(foods.len());
        assert!(
            one_tree.ascend(&order.matrix, &foods, [&from_head, &order.to_end], 50, meter).unwrap()
                <= best_order(&order, &from_head, all)
        );
    });
}

#[test]
fn cones_arrive_when_a_flood_of_cells_does() {
    for_all(5000, &[], |rng, _| {
        let (puzzle, mut shared) = ([wide, with_game_rules][rng.below(2)](rng), Shared::default());
        let (mut account, mut targets) = (Account::default(), Targets::default());
        let (mut cones, mut cells) = (Cones::default(), Arrivals::default());
        account.start();
        let cx =
            &mut Context::new(Question { puzzle: &puzzle, opening: &[] }, &mut shared, Meter::new(&mut account, None));
        targets.set(&cx.board, puzzle.goals().iter().copied());
        cones.start(cx, &targets).unwrap();
        let way: Vec<_> = cones.reach(cx, &targets).unwrap().into_iter().flat_map(|end| cones.way_back(end)).collect();

        let (board, guide) = (cx.board, targets.guide(&cx.board, cx.trail));
        cells.reset(&board, None);
        cells.offer(&guide, cx.trail.head(), 0);
        let end = cells.next_end(&board, &guide, &mut cx.meter).unwrap();
        assert_eq!(way.first().map(|end| end.1), end.map(|end| cells.time(end)), "{puzzle:?}");
        assert!(way.last().is_none_or(|&start| start == (cx.trail.head(), 0)), "{puzzle:?}");
        for (&(to, arrival), &(from, time)) in way.iter().zip(way.iter().skip(1)) {
            assert!(board.around(from).contains(&to) && board.is_open(to), "{puzzle:?}");
            assert_eq!(arrival, board.wait(time + 1, cx.trail.release(to)), "{puzzle:?}");
        }
    });
}
