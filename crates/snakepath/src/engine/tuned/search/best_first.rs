//! A* over whole positions, for a safe meal on a crowded board.
//!
//! There a snake may need several laps before it can eat safely, which no bound sees. But most moves are forced or
//! plainly fatal, so the positions with a choice are few enough to list.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::survival::{Aim, Survival};
use crate::engine::best::Best;
use crate::engine::key_set::KeySet;
use crate::engine::meter::{Halt, Held};
use crate::engine::tuned::bounds::arrivals::Arrivals;
use crate::engine::tuned::bounds::targets::Targets;
use crate::engine::tuned::context::Context;
use crate::engine::tuned::tuning;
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
pub struct BestFirst {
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
    arrivals: Arrivals,
    survival: Survival,
    held: Held,
}

impl BestFirst {
    pub fn start(&mut self, cx: &Context<'_>) {
        let now = cx.trail.now();
        self.forks.clear();
        self.forks.push(Fork { parent: 0, depth: 0, cells: 0..0, time: now, is_rated: false });
        self.queue.clear();
        self.queue.push((Reverse(now), now, 0));
        self.cells.clear();
        self.seen.clear();
        self.times.clear();
    }

    /// Goes on for about this much work, and moves the bounds. Returns whether no better route is left to find.
    pub fn search(
        &mut self,
        cx: &mut Context<'_>,
        targets: &Targets,
        effort: u64,
        best: &mut Best,
    ) -> Result<bool, Halt> {
        let (until, all_open, cx) = (cx.meter.spent() + effort, cx.board.puzzle.all_open(), &mut cx.branch());
        self.path.clear();
        self.path.push(0);
        while let Some(&(Reverse(least), time, fork)) = self.queue.peek().filter(|next| best.would_improve(next.0.0)) {
            best.raise(least);
            if cx.meter.spent() >= until || best.proof().is_some() {
                return Ok(false);
            }
            self.queue.pop();
            let bytes = self.bytes();
            cx.meter.hold(&mut self.held, bytes)?;
            self.go_to(cx, fork)?;
            if !std::mem::replace(&mut self.forks[fork].is_rated, true) {
                cx.count_node()?;
                let own = if self.is_new(cx, all_open) { self.least_length(cx, targets)? } else { None };
                let Some(own) = own else { continue };
                if own > least {
                    self.queue.push((Reverse(own), time, fork));
                    continue;
                }
            }
            self.expand(cx, targets, (fork, least), best)?;
        }
        Ok(true)
    }

    fn expand(
        &mut self,
        cx: &mut Context<'_>,
        targets: &Targets,
        (fork, least): (usize, u32),
        best: &mut Best,
    ) -> Result<(), Halt> {
        for spot in self.sensible_moves(cx)?.into_iter().flatten() {
            let mut cx = cx.branch();
            if self.follow_forced(&mut cx, targets, spot, best)? {
                let (start, time) = (self.cells.len(), cx.trail.now());
                self.cells.extend(cx.trail.since(cx.root()));
                self.queue.push((Reverse(least.max(time)), time, self.forks.len()));
                let (cells, depth) = (start..self.cells.len(), self.path.len());
                self.forks.push(Fork { parent: fork, depth, cells, time, is_rated: false });
            }
        }
        Ok(())
    }

    /// Takes the trail back to where the two ways part, and on to `fork`.
    fn go_to(&mut self, cx: &mut Context<'_>, mut fork: usize) -> Result<(), Halt> {
        while self.path.get(self.forks[fork].depth) != Some(&fork) {
            self.pending.push(fork);
            fork = self.forks[fork].parent;
        }
        self.path.truncate(self.forks[fork].depth + 1);
        cx.trail.rewind(cx.trail.start() + self.forks[fork].time as usize);
        let shared = cx.trail.mark();
        for fork in self.pending.drain(..).rev() {
            self.cells[self.forks[fork].cells.clone()].iter().for_each(|&spot| cx.trail.advance(spot));
            self.path.push(fork);
        }
        cx.meter.work(32 + 2 * (cx.trail.mark() - shared) + cx.trail.covered() as usize / 2)
    }

    fn is_new(&mut self, cx: &Context<'_>, all_open: u32) -> bool {
        let now = cx.trail.now();
        self.key.clear();
        self.key.push(now.min(all_open));
        cx.trail.write_body(&cx.board, &mut self.key);
        let (number, is_new) = self.seen.insert(&self.key);
        if is_new {
            self.times.push(u32::MAX);
        }
        let earliest = &mut self.times[number as usize];
        now < std::mem::replace(earliest, now.min(*earliest))
    }

    /// When a head that may wait would reach a target.
    fn least_length(&mut self, cx: &mut Context<'_>, targets: &Targets) -> Result<Option<u32>, Halt> {
        let guide = targets.guide(&cx.board, cx.trail);
        self.arrivals.reset(&cx.board, None);
        self.arrivals.offer(&guide, cx.trail.head(), cx.trail.now());
        Ok(self.arrivals.next_end(&cx.board, &guide, &mut cx.meter)?.map(|end| self.arrivals.time(end)))
    }

    /// The legal moves. Where there is a choice, those that leave too little room are left out.
    fn sensible_moves(&mut self, cx: &mut Context<'_>) -> Result<[Option<Spot>; 4], Halt> {
        let mut moves =
            cx.board.around(cx.trail.head()).map(|spot| cx.trail.may_enter(&cx.board, spot).then_some(spot));
        if moves.iter().flatten().count() > 1 {
            for legal in &mut moves {
                let (Some(spot), mut cx) = (*legal, cx.branch()) else { continue };
                cx.trail.advance(spot);
                let most_cells = tuning::quick_look(cx.trail);
                if self.survival.is_doomed(&mut cx, Aim::Loop, most_cells)? {
                    *legal = None;
                }
            }
        }
        Ok(moves)
    }

    /// Moves to `spot` and on while there is no choice, for at most a lap. Returns whether the search goes on there.
    fn follow_forced(
        &mut self,
        cx: &mut Context<'_>,
        targets: &Targets,
        mut spot: Spot,
        best: &mut Best,
    ) -> Result<bool, Halt> {
        for _ in 0..cx.trail.gap() {
            cx.meter.work(4)?;
            cx.trail.advance(spot);
            if targets.contains(&cx.board, spot) {
                let end = cx.trail.mark();
                if cx.trail.now() >= best.lower() && best.would_improve(cx.trail.now()) && self.survival.decide(cx)? {
                    cx.offer(best, end);
                }
                return Ok(false);
            }
            let mut moves = self.sensible_moves(cx)?.into_iter().flatten();
            match (moves.next(), moves.next()) {
                (Some(only), None) => spot = only,
                (first, _) => return Ok(first.is_some()),
            }
        }
        Ok(true)
    }

    fn bytes(&self) -> usize {
        let per_fork = size_of::<Fork>() + size_of::<(u32, u32, usize)>() + 4;
        self.seen.bytes() + self.forks.len() * per_fork + self.cells.len() * 4
    }
}
