//! Play on any board, by keeping a loop.
//!
//! A snake has a loop if free cells lead from its head to its tail. If the tail vacates, it can circle there for ever:
//! food on the loop only closes the gap, and once that is closed, no food can come there. So a snake that makes only
//! moves after which it has a loop never dies, and it always has such a move.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::detour::Ride;
use super::laying::Map;
use super::{Plan, Promise, Style, detour};
use crate::engine::state::{Board, Flood, SpotSet};
use crate::grid::Spot;
use crate::random::Rng;
use crate::{Direction, Fate, Objective, Planner, Position, Puzzle, Route, Tail};

/// The cells that the tries for one answer may look at, some milliseconds, and how many tries there are at most.
const EFFORT: u64 = 1 << 17;
const MOST_TRIES: usize = 24;
/// A hasty player gets this share of it.
const HASTE: u64 = 8;

#[derive(Default)]
pub struct Loops {
    seen: SpotSet,
    /// Free cells, each with the cells of the gap up to it.
    queue: VecDeque<(Spot, u32)>,
    /// The moves from each cell to a food, if only walls counted.
    to_food: Flood,
    work: u64,
}

impl Loops {
    /// `map` is the puzzle's, unless that is too large.
    pub fn plan(&mut self, puzzle: &Puzzle, map: Option<&Map>, planner: &mut Planner, style: &Style) -> Plan {
        let is_classic = puzzle.objective() == Objective::Meal && puzzle.health().is_none() && puzzle.growth() <= 1;
        if !is_classic || !self.has_loop(puzzle, &Position::new(puzzle)) {
            return best_try(puzzle, safe_meal(puzzle, planner), planner);
        }
        let owes = puzzle.snake().len() > puzzle.body().len();
        let map = map.filter(|_| puzzle.body().len() > 1 && !owes);
        let effort = if style.is_hasty { EFFORT / HASTE } else { EFFORT };
        // The first two keep to their plan when they are asked again on the way.
        let meal = self
            .detour(puzzle, map, Ride::Cheapest)
            .or_else(|| self.shortest_meal(puzzle, effort))
            .or_else(|| self.sound_meal(puzzle, safe_meal(puzzle, planner)?))
            .or_else(|| self.detour(puzzle, map, Ride::Wide));
        let (moves, eats) = meal.map_or_else(|| self.roam(puzzle, effort), |meal| (meal, true));
        // With a tail that blocks, the only way on may be a meal that closes the gap.
        if moves.is_empty() {
            return best_try(puzzle, None, planner);
        }
        let survives = puzzle.tail() == Tail::Vacates && !(owes && style.has_extra_food);
        Plan { route: Route::new(moves), promise: if survives { Promise::Survives } else { Promise::Neither }, eats }
    }

    fn detour(&mut self, puzzle: &Puzzle, map: Option<&Map>, ride: Ride) -> Option<Vec<Direction>> {
        self.sound_meal(puzzle, detour::find(map?, puzzle, ride)?)
    }

    /// Tries every body that keeps a loop, by breadth. That settles a snake with little room.
    fn shortest_meal(&mut self, puzzle: &Puzzle, effort: u64) -> Option<Vec<Direction>> {
        let (mut position, until) = (Position::new(puzzle), self.work + effort);
        let (mut routes, mut bodies) = (VecDeque::from([Vec::new()]), FxHashSet::default());
        while let Some(route) = routes.pop_front().filter(|_| self.work < until) {
            while position.undo().is_some() {}
            route.iter().try_for_each(|&way| position.play(way)).ok()?;
            self.work += 16 + (route.len() + position.length()) as u64;
            for way in Direction::ALL {
                if position.peek(way).is_err() || !self.play_with_loop(puzzle, &mut position, way) {
                    continue;
                }
                let longer = [&route[..], &[way]].concat();
                if position.meals() > 0 {
                    return Some(longer);
                }
                if bodies.insert(position.trail().body().collect::<Vec<_>>()) {
                    routes.push_back(longer);
                }
                position.undo();
            }
        }
        None
    }

    /// `moves` up to their first meal, if they have one and keep a loop all the way.
    fn sound_meal(&mut self, puzzle: &Puzzle, mut moves: Vec<Direction>) -> Option<Vec<Direction>> {
        let mut position = Position::new(puzzle);
        while position.meals() == 0 {
            position.play(*moves.get(position.moves())?).ok()?;
            self.has_loop(puzzle, &position).then_some(())?;
        }
        moves.truncate(position.moves());
        Some(moves)
    }

    /// Walks that keep a loop, toward the food and ever more at random. Returns the shortest that eats, or else one that
    /// leaves the body in another shape for the next answer.
    fn roam(&mut self, puzzle: &Puzzle, effort: u64) -> (Vec<Direction>, bool) {
        let (board, mut position) = (Board::new(puzzle), Position::new(puzzle));
        let mut rng = Rng::new(
            puzzle
                .body()
                .iter()
                .fold(0, |seed, cell| FxBuildHasher.hash_one([seed as u32, cell.row, cell.col]) as u32 as u64),
        );
        self.flood_from_food(&board);
        let way = self.to_food.distances().get(board.spot(puzzle.head())).unwrap_or(0) as usize;
        let (mut most_moves, until) = (2 * (way + puzzle.snake().len()) + 8, self.work + effort);
        let (mut meal, mut moves) = (None, Vec::new());
        for attempt in 0..MOST_TRIES {
            moves.clear();
            while moves.len() < most_moves && position.meals() == 0 && (self.work < until || moves.is_empty()) {
                // A walk starts with a stretch that only stirs the body.
                let is_aimed = moves.len() * MOST_TRIES >= attempt * puzzle.snake().len();
                let mut ways: Vec<_> = position.legal_moves().collect();
                ways.sort_by_cached_key(|&way| {
                    let to_food =
                        position.peek(way).map_or(0, |cell| self.to_food.distances().or_max(board.spot(cell)));
                    (if is_aimed { to_food } else { 0 }, rng.below(256))
                });
                let Some(way) = ways.into_iter().find(|&way| self.play_with_loop(puzzle, &mut position, way)) else {
                    break;
                };
                moves.push(way);
            }
            if position.meals() > 0 {
                (most_moves, meal) = (moves.len() - 1, Some(moves.clone()));
            }
            if self.work >= until {
                break;
            }
            while position.undo().is_some() {}
        }
        meal.map_or((moves, false), |meal| (meal, true))
    }

    /// Makes a legal move if it keeps a loop, and returns whether it did.
    fn play_with_loop(&mut self, puzzle: &Puzzle, position: &mut Position<'_>, way: Direction) -> bool {
        position.play(way).expect("the move is legal");
        let has_loop = self.has_loop(puzzle, position);
        if !has_loop {
            position.undo();
        }
        has_loop
    }

    fn flood_from_food(&mut self, board: &Board<'_>) {
        self.to_food.start(board, board.puzzle.goals().iter().map(|&food| board.spot(food)));
        let (head, mut furthest) = (board.spot(board.puzzle.head()), u32::MAX);
        while let Some((spot, moves)) = self.to_food.front().filter(|&(_, moves)| moves < furthest) {
            if spot == head {
                furthest = moves + board.puzzle.snake().len() as u32;
            }
            self.to_food.spread(board, |next, _| board.is_open(next));
        }
    }

    /// Whether the snake has a loop. Closed cells are no part of one, and while growth is owed, neither is food.
    fn has_loop(&mut self, puzzle: &Puzzle, position: &Position<'_>) -> bool {
        let (board, trail) = (Board::new(puzzle), position.trail());
        let (head, covered, owed) = (trail.head(), trail.covered(), trail.length() - trail.covered());
        let (tail, is_closed) = (trail.body().next().unwrap_or(head), |spot| trail.opens(spot) > trail.now() + 1);
        if !puzzle.closed().is_empty() && trail.body().any(is_closed)
            || puzzle.goals().iter().any(|&food| position.covers(food) && position.has_food(food))
        {
            return false;
        }
        // New food on the loop would add to the growth that is owed.
        if owed > 0 && position.meals() > 0 {
            return false;
        }
        // A loop of two cells would turn the snake back.
        let least_gap = (owed + u32::from(puzzle.tail() == Tail::Blocks)).max(3u32.saturating_sub(covered));
        if least_gap == 0 && board.around(head).contains(&tail) {
            return true;
        }
        let is_free = |spot| {
            board.is_open(spot) && !trail.covers(spot) && !is_closed(spot) && (owed == 0 || !trail.has_food(spot))
        };
        let to_tail = |spot| board.manhattan(board.cell(spot), board.cell(tail));
        self.seen.reset(&board);
        board.around(head).into_iter().filter(|&first| is_free(first)).any(|first| {
            // A long gap is found by breadth from each first cell, so that after a move along it, the rest is found again.
            if least_gap > 1 {
                self.seen.reset(&board);
            }
            self.queue.clear();
            self.queue.extend(self.seen.insert(first).then_some((first, 1)));
            while let Some((spot, gap)) = self.queue.pop_front() {
                self.work += 1;
                for next in board.around(spot) {
                    if next == tail && gap >= least_gap {
                        return true;
                    } else if !is_free(next) || !self.seen.insert(next) {
                        continue;
                    } else if least_gap <= 1 && to_tail(next) < to_tail(spot) {
                        self.queue.push_front((next, gap + 1));
                    } else {
                        self.queue.push_back((next, gap + 1));
                    }
                }
            }
            false
        })
    }
}

fn safe_meal(puzzle: &Puzzle, planner: &mut Planner) -> Option<Vec<Direction>> {
    planner.solve(puzzle).route().map(|route| route.moves().to_vec())
}

/// With no loop to keep: a safe meal, or a way to go on for ever, or else the move that lasts longest.
fn best_try(puzzle: &Puzzle, meal: Option<Vec<Direction>>, planner: &mut Planner) -> Plan {
    let moves = meal.filter(|meal| !meal.is_empty()).unwrap_or_else(|| {
        let judged = planner.moves(puzzle);
        let mut moves: Vec<_> = judged.best().into_iter().collect();
        if let Some(Fate::Survives(escape)) = judged.best().and_then(|first| Some(&judged[first].as_ref()?.fate)) {
            moves.extend(escape.lead.iter().chain(&escape.cycle));
        }
        moves
    });
    // New food may spoil all that comes after a meal, and health may end a long way round.
    let mut position = Position::new(puzzle);
    let moves = moves
        .into_iter()
        .take_while(|&way| {
            (puzzle.objective() == Objective::Tour || position.meals() == 0) && position.play(way).is_ok()
        })
        .collect();
    Plan { route: Route::new(moves), promise: Promise::Neither, eats: position.meals() > 0 }
}
