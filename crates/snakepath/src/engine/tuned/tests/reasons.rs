//! Each reason against a list of all positions that play can reach, made by the replay.

use std::collections::{HashMap, HashSet};

use super::boards::{cramped, tour, with_game_rules};
use super::for_all;
use crate::{Cell, Direction, Limits, Puzzle, Reason, Replay};

/// The cells that some move enters, each with the most moves that can follow one of those; `None` past 3,000 positions.
fn entered(puzzle: &Puzzle) -> Option<HashMap<Cell, usize>> {
    let last_door = puzzle.closed().iter().map(|&(_, opens)| opens as usize).max().unwrap_or(0);
    let key = |game: &Replay<'_>| (game.snake(), game.food(), game.meals(), game.moves().min(last_door));
    let (mut games, mut next) = (vec![Replay::new(puzzle)], Vec::<Vec<usize>>::new());
    let mut numbers = HashMap::from([(key(&games[0]), 0)]);
    while let Some(game) = games.get(next.len()).filter(|_| games.len() < 3000).cloned() {
        let after = Direction::ALL.into_iter().filter_map(|way| {
            let mut game = game.clone();
            game.step(way).ok()?;
            Some(*numbers.entry(key(&game)).or_insert_with(|| {
                games.push(game);
                games.len() - 1
            }))
        });
        next.push(after.collect());
    }
    let mut lasts = vec![0; next.len()];
    for _ in 0..if next.len() == games.len() { FOR_EVER } else { return None } {
        lasts = next.iter().map(|after| after.iter().map(|&to| lasts[to] + 1).max().unwrap_or(0)).collect();
    }
    let mut cells = HashMap::new();
    for &to in next.iter().flatten() {
        let most = cells.entry(games[to].head()).or_insert(0);
        *most = lasts[to].max(*most);
    }
    Some(cells)
}

/// No doomed snake on these boards makes so many moves.
const FOR_EVER: usize = 80;

fn flood(puzzle: &Puzzle, may_step: impl Fn(Cell, Cell) -> bool) -> HashSet<Cell> {
    let (mut reached, mut stack) = (HashSet::from([puzzle.head()]), vec![puzzle.head()]);
    while let Some(from) = stack.pop() {
        let around = Direction::ALL.into_iter().filter_map(|way| puzzle.neighbor(from, way));
        stack.extend(around.filter(|&to| puzzle.grid().is_open(to) && may_step(from, to) && reached.insert(to)));
    }
    reached
}

fn is_true(puzzle: &Puzzle, reason: Reason, entered: &HashMap<Cell, usize>) -> bool {
    let meets_end = |cells: &HashSet<Cell>| puzzle.ends().iter().any(|end| cells.contains(end));
    let within_walls = flood(puzzle, |_, _| true);
    let is_free = |cell| !puzzle.body()[..puzzle.body().len() - 1].contains(&cell);
    match reason {
        Reason::Walls => !meets_end(&within_walls),
        Reason::FoodCutOff(food) => !within_walls.contains(&food),
        Reason::FoodOutOfReach(food) => !entered.contains_key(&food),
        Reason::DeadEnd(food) => entered.get(&food).is_none_or(|&lasts| lasts < FOR_EVER),
        Reason::NoTour => {
            let mut food = puzzle.food().iter().map(|food| food.cell).chain(puzzle.queue().iter().copied());
            food.all(|cell| entered.contains_key(&cell))
        }
        Reason::CannotTurn => {
            let ahead = flood(puzzle, |from, to| [from, to] != puzzle.body()[..2]);
            meets_end(&within_walls) && !meets_end(&ahead)
        }
        Reason::SealedIn => {
            let is_tail = |cell| puzzle.body().last() == Some(&cell);
            meets_end(&within_walls) && !meets_end(&flood(puzzle, |_, to| is_free(to) && !is_tail(to)))
        }
        Reason::ClosedIn => meets_end(&within_walls) && within_walls.iter().any(|&cell| puzzle.opens(cell) > 1),
        Reason::NoSafeMeal => puzzle.is_safe() && !puzzle.is_tour(),
        Reason::NoGoal => puzzle.goals().is_empty(),
        Reason::Starves | Reason::Unknown => false,
    }
}

#[test]
fn each_reason_is_true_with_or_without_a_limit() {
    for_all(2500, &[], |rng, bench| {
        let puzzle = [tour, tour, with_game_rules, |rng: &mut _| cramped(rng, 5, false, false)][rng.below(4)](rng);
        let puzzle = puzzle.without_health();
        bench.tuned.set_limits(Limits::default());
        let Some(reason) = bench.tuned.solve(&puzzle).reason() else { return };
        let Some(entered) = entered(&puzzle) else { return bench.skipped += 1 };
        assert!(is_true(&puzzle, reason, &entered), "{reason:?} on {puzzle:?}");
        for nodes in (0..bench.tuned.nodes()).rev().take(12) {
            bench.tuned.set_limits(Limits::default().with_nodes(nodes));
            let said = bench.tuned.solve(&puzzle).reason();
            assert!([None, Some(reason), Some(Reason::Unknown)].contains(&said), "{said:?} at {nodes} on {puzzle:?}");
        }
    });
}
