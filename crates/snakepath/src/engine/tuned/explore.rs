//! A* over whole positions, for snakes that have few choices.
//!
//! On a crowded board a snake may need several laps before it can eat safely, and in a maze a short one may have to go
//! far to turn round. No bound sees either. But most moves there are forced or plainly fatal, so the positions with a
//! choice are few enough to list.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::Run;
use crate::Route;
use crate::engine::Search;
use crate::engine::key_set::KeySet;
use crate::engine::meter::Halt;
use crate::grid::Spot;

/// A position with a choice, and the forced moves that lead there from the one before.
struct Fork {
    parent: usize,
    depth: usize,
    cells: Range<usize>,
    time: u32,
    /// Whether its own bound is worked out. Until then it waits with its parent's.
    is_rated: bool,
}

#[derive(Default)]
pub struct Explorer {
    forks: Vec<Fork>,
    cells: Vec<Spot>,
    /// By least length, and the latest first among equals.
    queue: BinaryHeap<(Reverse<u32>, u32, usize)>,
    seen: KeySet,
    /// For each position seen, the earliest move that reached it.
    times: Vec<u32>,
    /// The forks that the trail is on.
    path: Vec<usize>,
    pending: Vec<usize>,
    key: Vec<u32>,
}

impl Explorer {
    pub fn start(&mut self, now: u32) {
        self.forks.clear();
        self.forks.push(Fork { parent: 0, depth: 0, cells: 0..0, time: now, is_rated: false });
        self.queue.clear();
        self.queue.push((Reverse(now), now, 0));
        self.cells.clear();
        self.seen.clear();
        self.times.clear();
    }

    /// Goes on for about this much work, and moves the bounds. Returns whether no better route is left to find.
    fn explore(&mut self, run: &mut Run<'_>, effort: u64, route: &mut Route) -> Result<bool, Halt> {
        let (root, until) = (run.trail.mark(), run.meter.spent() + effort);
        let all_open = run.board.puzzle.closed().iter().map(|&(_, opens)| opens).max().unwrap_or(0);
        self.path.clear();
        self.path.push(0);
        let is_done = loop {
            let Some(&(Reverse(least), time, fork)) = self.queue.peek() else { break true };
            if run.meter.upper.is_some_and(|upper| least >= upper) {
                break true;
            }
            run.raise_lower(least);
            if run.meter.spent() >= until {
                break false;
            }
            self.queue.pop();
            run.meter.hold(self.seen.bytes() + self.forks.len() * 64 + self.cells.len() * 4)?;
            self.go_to(run, fork)?;
            if !std::mem::replace(&mut self.forks[fork].is_rated, true) {
                run.count_node()?;
                let Some(own) = (if self.is_new(run, all_open) { run.least_length()? } else { None }) else { continue };
                if own > least {
                    self.queue.push((Reverse(own), time, fork));
                    continue;
                }
            }
            let mark = run.trail.mark();
            for spot in run.sensible_moves()?.into_iter().flatten() {
                if run.follow_forced(spot, route)? {
                    let (start, time) = (self.cells.len(), run.trail.now());
                    self.cells.extend(run.trail.since(mark));
                    self.queue.push((Reverse(least.max(time)), time, self.forks.len()));
                    let (cells, depth) = (start..self.cells.len(), self.path.len());
                    self.forks.push(Fork { parent: fork, depth, cells, time, is_rated: false });
                }
                run.trail.rewind(mark);
            }
        };
        run.trail.rewind(root);
        Ok(is_done)
    }

    /// Takes the trail back to where the two ways part, and on to `fork`.
    fn go_to(&mut self, run: &mut Run<'_>, mut fork: usize) -> Result<(), Halt> {
        while self.path.get(self.forks[fork].depth) != Some(&fork) {
            self.pending.push(fork);
            fork = self.forks[fork].parent;
        }
        self.path.truncate(self.forks[fork].depth + 1);
        run.trail.rewind(run.trail.start() + self.forks[fork].time as usize);
        let shared = run.trail.mark();
        for fork in self.pending.drain(..).rev() {
            self.cells[self.forks[fork].cells.clone()].iter().for_each(|&spot| run.trail.advance(spot));
            self.path.push(fork);
        }
        run.meter.work(run.trail.mark() - shared + run.trail.gap() as usize / 4)
    }

    fn is_new(&mut self, run: &Run<'_>, all_open: u32) -> bool {
        let now = run.trail.now();
        self.key.clear();
        self.key.push(now.min(all_open));
        run.trail.write_body(&run.board, &mut self.key);
        let (number, is_new) = self.seen.insert(&self.key);
        if is_new {
            self.times.push(u32::MAX);
        }
        let earliest = &mut self.times[number as usize];
        now < std::mem::replace(earliest, now.min(*earliest))
    }
}

impl Run<'_> {
    /// Goes on from where the last call ended. `None` if this much work does not finish it.
    pub fn explore(&mut self, effort: u64, route: &mut Route) -> Result<Option<Search>, Halt> {
        let mut explorer = std::mem::take(self.explorer);
        let is_done = explorer.explore(self, effort, route);
        *self.explorer = explorer;
        Ok(is_done?.then_some(if self.meter.upper.is_some() { Search::Found } else { Search::Exhausted }))
    }

    /// When a head that may wait would reach a goal.
    fn least_length(&mut self) -> Result<Option<u32>, Halt> {
        let guide = self.compass.guide(&self.board, self.trail, true);
        self.later.reset(&self.board, u32::MAX);
        self.later.offer(&guide, self.trail.head(), self.trail.now());
        let goal = self.later.next_end(&self.board, &guide, (u32::MAX, usize::MAX), self.meter)?;
        Ok(goal.and_then(|goal| self.later.times.get(goal)))
    }

    /// The legal moves. Where there is a choice, those that leave too little room are left out.
    fn sensible_moves(&mut self) -> Result<[Option<Spot>; 4], Halt> {
        let mut moves =
            self.board.around(self.trail.head()).map(|spot| self.trail.may_enter(&self.board, spot).then_some(spot));
        if moves.iter().flatten().count() > 1 {
            let mark = self.trail.mark();
            for legal in &mut moves {
                let Some(spot) = *legal else { continue };
                self.trail.advance(spot);
                let or_goal = !self.board.puzzle.is_safe();
                let has_won = or_goal && self.trail.is_goal(spot);
                if !has_won && self.is_doomed(or_goal, self.trail.gap() as usize + 16)? {
                    *legal = None;
                }
                self.trail.rewind(mark);
            }
        }
        Ok(moves)
    }

    /// Moves to `spot` and on while there is no choice, for at most a lap. Returns whether the search goes on there.
    fn follow_forced(&mut self, mut spot: Spot, route: &mut Route) -> Result<bool, Halt> {
        for _ in 0..self.trail.gap() {
            self.meter.work(1)?;
            self.trail.advance(spot);
            if self.trail.is_goal(spot) {
                let end = self.trail.mark();
                let is_better = self.meter.upper.is_none_or(|upper| self.trail.now() < upper);
                if is_better && (!self.board.puzzle.is_safe() || self.survive_surely()?) {
                    self.keep(route, end);
                }
                return Ok(false);
            }
            let mut moves = self.sensible_moves()?.into_iter().flatten();
            match (moves.next(), moves.next()) {
                (Some(only), None) => spot = only,
                (first, _) => return Ok(first.is_some()),
            }
        }
        Ok(true)
    }
}
