//! A shortest route, by breadth-first search or by A*.
//!
//! They differ in one line. Both take positions in order of the least length that a route through them could have;
//! breadth-first search counts the moves made, and A* adds an estimate of those to go.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Resumable;
use super::state::{Mover, State};
use super::survival::Cycles;
use super::walls::Estimate;
use crate::engine::best::{self, Best};
use crate::engine::key_set::KeySet;
use crate::engine::meter::{Account, Halt, Held};
use crate::engine::{Proof, Question};
use crate::{Direction, Replay};

/// A frontier is narrow while the positions that wait have no more than this many segments, besides a share of the
/// positions seen.
const NARROW: (usize, usize) = (4096, 8);
/// The frontier that is expected while the estimate is still being made.
const FIRST_FRONTIER: usize = 32;
/// With this many cells of body, and two for each food of a tour, positions are so few that a wide frontier soon ends.
const SHORT: usize = 14;

/// Storing a position is this much work. In a tour it is more for each meal, since the table soon outgrows the caches.
const STORING_WORK: usize = 10;
const WORK_PER_MEAL: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    BreadthFirst,
    AStar,
}

/// How a position was first reached, or best reached so far.
#[derive(Clone, Copy)]
struct Arrival {
    moves: u32,
    from: Option<(u32, Direction)>,
}

pub struct Shortest<'a> {
    question: Question<'a>,
    order: Order,
    /// Made by the first step, so that a search that never runs costs nothing.
    tables: Option<Box<Tables<'a>>>,
    held: Held,
    pub best: Best,
    pub proof: Option<Proof>,
}

struct Tables<'a> {
    mover: Mover<'a>,
    estimate: Estimate<'a>,
    seen: KeySet,
    arrivals: Vec<Arrival>,
    /// Among equals the deepest comes first, which takes A* straight across open ground.
    queue: BinaryHeap<(Reverse<u32>, u32, u32)>,
    cycles: Cycles,
    /// The end of a route, while its survival is being looked at.
    candidate: Option<u32>,
    state: State,
    next: State,
    key: Vec<u32>,
}

impl<'a> Shortest<'a> {
    pub fn new(question: Question<'a>, order: Order) -> Self {
        let mut best = Best::default();
        best.reset(best::ceiling(question.puzzle));
        Self { question, order, tables: None, held: Held::default(), best, proof: None }
    }

    /// One step of the search. Returns the proof, if that ends it.
    fn step(&mut self, account: &mut Account, until: u64) -> Result<Option<Proof>, Halt> {
        let (question, puzzle) = (self.question, self.question.puzzle);
        if self.tables.is_none() {
            account.afford(Estimate::bytes_for(puzzle))?;
        }
        let tables = self.tables.get_or_insert_with(|| Tables::new(question));
        account.hold(&mut self.held, tables.bytes())?;
        if tables.arrivals.is_empty() {
            let is_ready = tables.estimate.flood(account, until)?;
            return Ok((is_ready && !tables.begin(question, account)?).then_some(Proof::Walled));
        }
        if let Some(end) = tables.candidate {
            match if puzzle.is_safe() { tables.cycles.step(&tables.mover, account)? } else { Some(true) } {
                None => return Ok(None),
                Some(false) => tables.candidate = None,
                Some(true) => {
                    tables.write_route(question, end, &mut self.best);
                    // These engines play no route as a whole, so a fault in how they store a position would go unseen.
                    assert!(
                        self.best.route().is_none_or(|route| Replay::finishes(puzzle, route)),
                        "the route is illegal"
                    );
                    return Ok(Some(self.best.conclude()));
                }
            }
        }
        let Some((Reverse(least), moves, number)) = tables.queue.pop() else {
            return Ok(Some(if puzzle.hazards().is_empty() { Proof::Exhausted } else { Proof::Starved }));
        };
        self.best.raise(least);
        if moves == tables.arrivals[number as usize].moves {
            tables.expand(number, self.order, account)?;
        }
        Ok(self.best.proof())
    }
}

impl<'a> Tables<'a> {
    fn new(Question { puzzle, .. }: Question<'a>) -> Box<Self> {
        let (mover, estimate) = (Mover::new(puzzle), Estimate::new(puzzle));
        let (seen, arrivals, queue, cycles, candidate, state, next, key) = Default::default();
        Box::new(Self { mover, estimate, seen, arrivals, queue, cycles, candidate, state, next, key })
    }

    /// Queues the first position, unless walls cut it off from the end.
    fn begin(&mut self, question: Question<'_>, account: &mut Account) -> Result<bool, Halt> {
        let (start, moves) = (self.mover.start(question, account)?, question.opening.len() as u32);
        start.pack(&mut self.key);
        self.arrivals.push(Arrival { moves, from: None });
        self.queue.push((Reverse(moves), moves, self.seen.insert(&self.key).0));
        Ok(self.estimate.to_go(&start).is_some())
    }

    fn expand(&mut self, number: u32, order: Order, account: &mut Account) -> Result<(), Halt> {
        self.mover.unpack(self.seen.get(number), &mut self.state);
        self.state.count(account)?;
        if self.mover.is_end(&self.state) {
            self.candidate = Some(number);
            self.cycles.begin(&self.state);
            return Ok(());
        }
        let moves = self.arrivals[number as usize].moves + 1;
        let work = STORING_WORK + WORK_PER_MEAL * self.mover.puzzle.meals().min(SHORT);
        for direction in Direction::ALL {
            if !self.mover.step(&self.state, direction, &mut self.next) {
                continue;
            }
            account.work(work)?;
            self.next.pack(&mut self.key);
            let arrival = Arrival { moves, from: Some((number, direction)) };
            let (reached, is_new) = self.seen.insert(&self.key);
            if is_new {
                self.arrivals.push(arrival);
            } else if moves < self.arrivals[reached as usize].moves {
                self.arrivals[reached as usize] = arrival;
            } else {
                continue;
            }
            let to_go = if order == Order::AStar { self.estimate.to_go(&self.next).unwrap_or(0) } else { 0 };
            self.queue.push((Reverse(moves + to_go), moves, reached));
        }
        Ok(())
    }

    fn write_route(&self, question: Question<'_>, end: u32, best: &mut Best) {
        let end = self.arrivals[end as usize];
        best.offer(end.moves, |route| {
            let steps = std::iter::successors(end.from, |&(from, _)| self.arrivals[from as usize].from);
            route.moves.extend(steps.map(|(_, direction)| direction).chain(question.opening.iter().rev().copied()));
            route.moves.reverse();
            if question.puzzle.is_safe() {
                self.cycles.write_escape(&mut route.escape);
            }
        });
    }

    fn bytes(&self) -> usize {
        self.estimate.bytes() + self.seen.bytes() + (self.arrivals.len() + self.queue.len()) * 12 + self.cycles.bytes()
    }
}

impl Resumable for Shortest<'_> {
    fn advance(&mut self, account: &mut Account, until: u64) -> Result<bool, Halt> {
        while self.proof.is_none() && account.spent() < until {
            self.proof = self.step(account, until)?;
        }
        Ok(self.proof.is_some())
    }

    fn is_narrow(&self) -> bool {
        let (puzzle, begun) = (self.question.puzzle, self.tables.as_ref().filter(|tables| !tables.arrivals.is_empty()));
        let (waiting, seen) = begun.map_or((FIRST_FRONTIER, 0), |tables| (tables.queue.len(), tables.arrivals.len()));
        let foods = puzzle.food().len() + puzzle.queue().len();
        // A long tour has a narrow frontier while its snake is short, and that says nothing of the rest.
        let share_of_seen = if puzzle.meals() > SHORT / 2 && puzzle.growth() > 0 { 0 } else { seen / NARROW.1 };
        puzzle.body().len() + 2 * foods <= SHORT || waiting <= 2 + NARROW.0 / puzzle.body().len() + share_of_seen
    }

    fn bytes(&self) -> usize {
        self.tables.as_ref().map_or(0, |tables| tables.bytes())
    }

    fn release(&mut self, account: &mut Account) {
        self.tables = None;
        account.release(&mut self.held);
    }
}
