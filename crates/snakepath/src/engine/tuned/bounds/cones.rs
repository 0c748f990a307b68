//! The waiting head's way to the targets, found a whole run of free cells at a time. In rooms and wide corridors that is
//! many times quicker than `arrivals.rs`, which takes each cell.
//!
//! A way that enters a run at one cell, the apex, reaches its other cells one move later for each step from there: a
//! cone. A cone passes into each run above and below at the shared column that is nearest to its apex, and from there
//! it is as early as from any other. So a cell's arrival is that of the earliest cone on its run, and Dijkstra's
//! algorithm needs to visit only the apexes. A cell at which the head may have to wait or stop is a run of its own.

use super::targets::Targets;
use super::time_queue::TimeQueue;
use crate::engine::meter::{Halt, Held};
use crate::engine::state::{Board, Table};
use crate::engine::tuned::context::Context;
use crate::grid::Spot;

/// The work of looking at one run, besides its cones and its words.
const RUN_WORK: usize = 4;
/// A run takes about as long as this many cells.
const LEAST_MEAN_RUN: u32 = 12;

#[derive(Clone, Copy)]
struct Cone {
    apex: Spot,
    time: u32,
    /// The cone that it comes from, and the cell of that one's run at which it leaves.
    from: (u32, Spot),
    /// The one before it on its run, if that is an index.
    next: u32,
}

#[derive(Default)]
pub struct Cones {
    /// The map's open cells, less those that are runs of their own.
    plain: Vec<u64>,
    cones: Vec<Cone>,
    /// For the first cell of each run, its latest cone.
    latest: Table,
    queue: TimeQueue,
    /// The cells of the runs that have a cone.
    covered: usize,
    held: Held,
}

impl Cones {
    /// Whether the map's runs are long enough for cones to be quicker than cells.
    pub fn suit(board: &Board<'_>) -> bool {
        let count = |(cells, runs): (u32, u32), word: &u64| {
            (cells + word.count_ones(), runs + (word & !(word << 1)).count_ones())
        };
        let (cells, runs) = board.puzzle.grid().bits().iter().fold((0, 0), count);
        cells >= LEAST_MEAN_RUN * runs
    }

    pub fn start(&mut self, cx: &mut Context<'_>, targets: &Targets) -> Result<(), Halt> {
        let (board, head) = (cx.board, cx.trail.head());
        cx.meter.hold(&mut self.held, board.spots() / 8)?;
        self.plain.clear();
        self.plain.extend(board.puzzle.grid().bits());
        let closed = board.puzzle.closed().iter().map(|&(cell, _)| board.spot(cell));
        for spot in cx.trail.body().chain(closed).chain(targets.spots().iter().copied()) {
            self.plain[spot as usize / 64] &= !(1 << (spot % 64));
        }
        self.cones.clear();
        self.latest.reset(&board);
        self.queue.clear();
        self.covered = 0;
        self.offer(head, cx.trail.now(), (0, head));
        Ok(())
    }

    pub fn covered(&self) -> usize {
        self.covered
    }

    /// The cone on the target that is reached first; `None` if walls cut all off. After a halt it can go on.
    pub fn reach(&mut self, cx: &mut Context<'_>, targets: &Targets) -> Result<Option<u32>, Halt> {
        while let Some((_, index)) = self.queue.pop() {
            let (Cone { apex, time, .. }, mut work) = (self.cones[index as usize], RUN_WORK);
            if targets.contains(&cx.board, apex) {
                return Ok(Some(index));
            }
            let (first, last) = (self.run_start(apex), self.run_end(apex));
            let is_earlier = |cone: &Cone| cone.time + cone.apex.abs_diff(apex) < time;
            if !self.on_run(first).any(is_earlier) {
                work += self.spread(cx, index, (first, last));
            }
            cx.meter.hold(&mut self.held, self.plain.len() * 8 + self.latest.bytes() + self.cones.len() * 32)?;
            cx.meter.work(work)?;
        }
        Ok(None)
    }

    /// The cells of the way to a cone, last first, each with its arrival.
    pub fn way_back(&self, end: u32) -> impl Iterator<Item = (Spot, u32)> {
        let step_back = |&(index, spot): &(u32, Spot)| match self.cones[index as usize] {
            cone if spot != cone.apex => Some((index, if spot < cone.apex { spot + 1 } else { spot - 1 })),
            cone => Some(cone.from).filter(|_| index > 0),
        };
        std::iter::successors(Some((end, self.cones[end as usize].apex)), step_back).map(|(index, spot)| {
            let cone = self.cones[index as usize];
            (spot, cone.time + cone.apex.abs_diff(spot))
        })
    }

    /// Passes a cone on to all runs that touch its own, and returns the work.
    fn spread(&mut self, cx: &Context<'_>, index: u32, (first, last): (Spot, Spot)) -> usize {
        let (board, Cone { apex, time, .. }) = (cx.board, self.cones[index as usize]);
        let ([above, below, before, _], mut work) = (board.around(first), (last - first) as usize / 16);
        let after = board.around(last)[3];
        // Each stretch of cells that it touches, and the cell of its own run that is beside the first of those.
        for (start, cells, own) in
            [(above, last + 1 - first, first), (below, last + 1 - first, first), (before, 1, first), (after, 1, last)]
        {
            let mut from = start;
            while let Some(open) = first_set(board.puzzle.grid().bits(), from, start + cells) {
                from = (self.run_end(open) + 1).min(start + cells);
                let exit = apex.clamp(own + (open - start), own + (from - 1 - start));
                let (entry, soonest) = (start + (exit - own), time + exit.abs_diff(apex) + 1);
                let arrival = if self.is_plain(entry) { soonest } else { board.wait(soonest, cx.trail.release(entry)) };
                let looked_at = self.offer(entry, arrival, (index, exit));
                work += RUN_WORK + looked_at;
            }
        }
        work
    }

    /// Adds a cone, unless one on its run is as early. Returns the cones that it looked at.
    #[inline]
    fn offer(&mut self, apex: Spot, time: u32, from: (u32, Spot)) -> usize {
        let (first, mut others) = (self.run_start(apex), 0);
        for cone in self.on_run(first) {
            others += 1;
            if cone.time + cone.apex.abs_diff(apex) <= time {
                return others;
            }
        }
        let index = self.cones.len() as u32;
        self.covered += if others == 0 { (self.run_end(apex) + 1 - first) as usize } else { 0 };
        self.cones.push(Cone { apex, time, from, next: self.latest.or_max(first) });
        self.latest.set(first, index);
        self.queue.push(time, index);
        others
    }

    #[inline]
    fn on_run(&self, first: Spot) -> impl Iterator<Item = &Cone> {
        let cone = |index: u32| self.cones.get(index as usize);
        std::iter::successors(cone(self.latest.or_max(first)), move |later| cone(later.next))
    }

    #[inline]
    fn is_plain(&self, spot: Spot) -> bool {
        self.plain[spot as usize / 64] >> (spot % 64) & 1 != 0
    }

    /// The first cell of the run of `spot`, an open cell. A wall stands before each row.
    #[inline]
    fn run_start(&self, spot: Spot) -> Spot {
        let (mut word, mut mask) = (spot as usize / 64, u64::MAX >> (63 - spot % 64));
        while !self.plain[word] & mask == 0 {
            (word, mask) = (word - 1, u64::MAX);
        }
        spot.min(word as u32 * 64 + 64 - (!self.plain[word] & mask).leading_zeros())
    }

    /// Its last cell.
    #[inline]
    fn run_end(&self, spot: Spot) -> Spot {
        let (mut word, mut mask) = (spot as usize / 64, u64::MAX << (spot % 64));
        while !self.plain[word] & mask == 0 {
            (word, mask) = (word + 1, u64::MAX);
        }
        spot.max(word as u32 * 64 + (!self.plain[word] & mask).trailing_zeros() - 1)
    }
}

/// The first spot from `from` on, and before `end`, whose bit is set.
#[inline]
fn first_set(bits: &[u64], from: Spot, end: Spot) -> Option<Spot> {
    let (mut word, mut mask) = (from / 64, u64::MAX << (from % 64));
    while word * 64 < end {
        if bits[word as usize] & mask != 0 {
            return Some(word * 64 + (bits[word as usize] & mask).trailing_zeros()).filter(|&spot| spot < end);
        }
        (word, mask) = (word + 1, u64::MAX);
    }
    None
}
