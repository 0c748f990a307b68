//! Breadth-first search and A* over whole bodies: short, plain, and the oracle for the tuned engine.
//!
//! They differ in one line. Both take positions in order of the least length that a route through them could have;
//! breadth-first search counts the moves made, and A* adds the distance that the walls leave to go.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::Search;
use super::key_set::KeySet;
use super::meter::{Halt, Meter};
use super::position::{Mover, Position};
use crate::{Direction, Escape, Puzzle, Route};

/// How a position was first reached, or best reached so far.
#[derive(Clone, Copy)]
struct Arrival {
    moves: u32,
    from: Option<(u32, Direction)>,
}

/// Finds a shortest route that starts with the legal move `first`, if one is given. `guided` makes it A*.
pub fn search(
    puzzle: &Puzzle,
    first: Option<Direction>,
    guided: bool,
    meter: &mut Meter,
    route: &mut Route,
) -> Result<Search, Halt> {
    let (grid, mover) = (puzzle.grid(), Mover::new(puzzle));
    let distances = wall_distances(puzzle, meter)?;
    let to_go = |position: &Position| distances[grid.spot(position.head()) as usize].checked_sub(1);
    let (mut position, mut next, mut key) = (after(&mover, first), Position::default(), Vec::new());
    if to_go(&position).is_none() {
        return Ok(Search::Walled);
    }

    let (mut seen, mut doomed) = (KeySet::default(), Survival::default());
    position.pack(&mut key);
    let start_moves = u32::from(first.is_some());
    let mut arrivals = vec![Arrival { moves: start_moves, from: None }];
    // Among equals the deepest comes first, which takes A* straight across open ground.
    let mut queue = BinaryHeap::from([(Reverse(start_moves), start_moves, seen.insert(&key).0)]);
    while let Some((Reverse(least), moves, number)) = queue.pop() {
        if moves > arrivals[number as usize].moves {
            continue;
        }
        mover.unpack(seen.get(number), &mut position);
        meter.lower = least;
        let bytes = distances.len() * 4 + seen.bytes() + arrivals.len() * 12 + queue.len() * 12;
        count(meter, &position, bytes + doomed.bytes())?;
        if puzzle.is_goal(position.head()) {
            if puzzle.is_safe() && !doomed.escape(&mover, &position, meter, bytes, &mut route.escape)? {
                continue;
            }
            let steps =
                std::iter::successors(arrivals[number as usize].from, |&(from, _)| arrivals[from as usize].from);
            route.moves.extend(steps.map(|(_, direction)| direction).chain(first));
            route.moves.reverse();
            return Ok(Search::Found);
        }
        for direction in Direction::ALL {
            if !mover.step(&position, direction, &mut next) {
                continue;
            }
            next.pack(&mut key);
            let arrival = Arrival { moves: moves + 1, from: Some((number, direction)) };
            let (reached, is_new) = seen.insert(&key);
            if is_new {
                arrivals.push(arrival);
            } else if arrival.moves < arrivals[reached as usize].moves {
                arrivals[reached as usize] = arrival;
            } else {
                continue;
            }
            let least = arrival.moves + if guided { to_go(&next).unwrap_or(0) } else { 0 };
            queue.push((Reverse(least), arrival.moves, reached));
        }
    }
    Ok(Search::Exhausted)
}

/// Whether the snake can go on for ever after the legal move `first`.
pub fn survive(puzzle: &Puzzle, first: Direction, meter: &mut Meter, escape: &mut Escape) -> Result<bool, Halt> {
    let mover = Mover::new(puzzle);
    Survival::default().escape(&mover, &after(&mover, Some(first)), meter, 0, escape)
}

fn after(mover: &Mover<'_>, first: Option<Direction>) -> Position {
    let (start, mut next) = (mover.start(), Position::default());
    if first.is_some_and(|first| mover.step(&start, first, &mut next)) { next } else { start }
}

fn count(meter: &mut Meter, position: &Position, bytes: usize) -> Result<(), Halt> {
    meter.look_at(|| position.head());
    meter.node()?;
    meter.work(32 + 2 * position.body().len())?;
    meter.hold(bytes)
}

/// For each spot, one more than the fewest moves to a goal when only walls count; 0 where they cut all goals off.
fn wall_distances(puzzle: &Puzzle, meter: &mut Meter) -> Result<Vec<u32>, Halt> {
    let grid = puzzle.grid();
    meter.hold(grid.spots() * 4)?;
    let mut distances = vec![0; grid.spots()];
    let mut queue: VecDeque<_> = puzzle.goals().iter().map(|&goal| (goal, 1)).collect();
    while let Some((cell, distance)) = queue.pop_front() {
        meter.work(1)?;
        if grid.is_open(cell) && distances[grid.spot(cell) as usize] == 0 {
            distances[grid.spot(cell) as usize] = distance;
            queue.extend(Direction::ALL.iter().filter_map(|&way| Some((puzzle.neighbor(cell, way)?, distance + 1))));
        }
    }
    Ok(distances)
}

/// Depth-first search for a position that repeats. A position that it has left behind is fatal, and stays known.
#[derive(Default)]
struct Survival {
    seen: KeySet,
    /// For each position seen, its depth while it is on the current path.
    depths: Vec<Option<u32>>,
}

impl Survival {
    fn bytes(&self) -> usize {
        self.seen.bytes() + self.depths.len() * 24
    }

    fn escape(
        &mut self,
        mover: &Mover<'_>,
        start: &Position,
        meter: &mut Meter,
        other_bytes: usize,
        escape: &mut Escape,
    ) -> Result<bool, Halt> {
        let (mut position, mut next, mut key) = (Position::default(), start.clone(), Vec::new());
        // Each position on the path, with the number of moves tried from it.
        let mut path: Vec<(u32, usize)> = Vec::new();
        loop {
            next.pack(&mut key);
            let (number, is_new) = self.seen.insert(&key);
            if is_new {
                self.depths.push(Some(path.len() as u32));
                path.push((number, 0));
                count(meter, &next, other_bytes + self.bytes())?;
            } else if let Some(depth) = self.depths[number as usize] {
                let mut moves = path.iter().map(|&(_, tried)| Direction::ALL[tried - 1]);
                escape.lead.extend(moves.by_ref().take(depth as usize));
                escape.cycle.extend(moves);
                return Ok(true);
            }
            loop {
                let Some((number, tried)) = path.last_mut() else { return Ok(false) };
                mover.unpack(self.seen.get(*number), &mut position);
                meter.work(position.body().len())?;
                if let Some(legal) = (*tried..4).find(|&way| mover.step(&position, Direction::ALL[way], &mut next)) {
                    *tried = legal + 1;
                    break;
                }
                self.depths[*number as usize] = None;
                path.pop();
            }
        }
    }
}
