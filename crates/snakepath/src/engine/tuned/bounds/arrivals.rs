//! Earliest arrivals for a head that may wait where it is.
//!
//! A real head cannot wait, and must also keep off its own new trail, so it is never anywhere sooner. These times
//! are lower bounds, and a path that needs no wait is a real route.

use super::agenda::Agenda;

use crate::engine::meter::{Halt, Held, Meter};
use crate::engine::state::{Board, Table};
use crate::grid::Spot;

/// What steers the A* search.
pub trait Guide {
    /// At least this many moves remain from `spot`; `None` where the head may not go. Neighbours differ by at most 1.
    fn to_go(&self, spot: Spot) -> Option<u32>;
    /// The first move that may enter `spot`.
    fn release(&self, spot: Spot) -> u32;
    /// Whether the search stops at `spot`, which has that many moves to go.
    fn is_end(&self, spot: Spot, to_go: u32) -> bool;
    /// One bit for each move that the head may make from `spot`, in the order of [`Board::around`].
    #[inline]
    fn exits(&self, _spot: Spot) -> u32 {
        0b1111
    }
}

#[derive(Default)]
pub struct Arrivals {
    times: Table,
    /// The ends that have been reached, in order.
    ends: Vec<Spot>,
    cap: u32,
    agenda: Agenda,
    held: Held,
}

impl Arrivals {
    /// Starts afresh. Arrivals that cannot finish by move `cap` are dropped.
    pub fn reset(&mut self, board: &Board<'_>, cap: Option<u32>) {
        self.times.reset(board);
        self.ends.clear();
        self.agenda.clear();
        self.cap = cap.unwrap_or(u32::MAX);
    }

    /// The earliest arrival on `spot`, or `u32::MAX`. It is final once the level has passed it.
    #[inline]
    pub fn time(&self, spot: Spot) -> u32 {
        self.times.or_max(spot)
    }

    pub fn reached(&self) -> &[Spot] {
        self.times.filled()
    }

    pub fn ends(&self) -> &[Spot] {
        &self.ends
    }

    /// The head can be on `spot` at `time`.
    #[inline(always)]
    pub fn offer(&mut self, guide: &impl Guide, spot: Spot, time: u32) {
        if time < self.times.or_max(spot)
            && let Some(to_go) = guide.to_go(spot)
            && time + to_go <= self.cap
        {
            self.times.set(spot, time);
            self.agenda.push(time + to_go, (spot, time));
        }
    }

    /// No end that is still to be found can finish sooner.
    pub fn level(&self) -> u32 {
        self.agenda.level()
    }

    /// The next end in order of finishing time. After a halt it can go on where it was.
    #[inline]
    pub fn next_end(&mut self, board: &Board<'_>, guide: &impl Guide, meter: &mut Meter) -> Result<Option<Spot>, Halt> {
        self.next_end_by(board, guide, u32::MAX, meter)
    }

    /// Makes the arrivals final on every cell that a route within `limit` can touch.
    pub fn extend(&mut self, board: &Board<'_>, guide: &impl Guide, limit: u32, meter: &mut Meter) -> Result<(), Halt> {
        while self.next_end_by(board, guide, limit, meter)?.is_some() {}
        Ok(())
    }

    fn next_end_by(
        &mut self,
        board: &Board<'_>,
        guide: &impl Guide,
        limit: u32,
        meter: &mut Meter,
    ) -> Result<Option<Spot>, Halt> {
        while self.level() <= limit {
            meter.work(3)?;
            let Some((spot, time)) = self.agenda.pop() else {
                meter.hold(&mut self.held, self.times.bytes() + self.agenda.bytes())?;
                if self.agenda.rise() { continue } else { break }
            };
            if time != self.times.or_max(spot) {
                continue;
            } else if guide.is_end(spot, self.level() - time) {
                self.ends.push(spot);
                return Ok(Some(spot));
            }
            // Unrolled, so that each direction's branches are predicted on their own.
            let (around, exits) = (board.around(spot), guide.exits(spot));
            // A move that is no exit stays where it is, which is never sooner.
            let to = |way: usize| if exits >> way & 1 != 0 { around[way] } else { spot };
            self.step(board, guide, to(0), time + 1);
            self.step(board, guide, to(1), time + 1);
            self.step(board, guide, to(2), time + 1);
            self.step(board, guide, to(3), time + 1);
        }
        Ok(None)
    }

    #[inline(always)]
    fn step(&mut self, board: &Board<'_>, guide: &impl Guide, to: Spot, time: u32) {
        if time < self.times.or_max(to) && board.is_open(to) {
            self.offer(guide, to, board.wait(time, guide.release(to)));
        }
    }

    /// A neighbour from which the head can come to `spot` in time. `turn` picks among the earliest.
    #[inline]
    pub fn before(&self, board: &Board<'_>, guide: &impl Guide, spot: Spot, turn: usize) -> Option<Spot> {
        let (around, mut best) = (board.around(spot), (self.times.or_max(spot), None));
        for way in 0..4 {
            let from = around[(way ^ turn) % 4];
            let time = self.times.or_max(from);
            if time < best.0 && !guide.is_end(from, guide.to_go(from).unwrap_or(0)) {
                best = (time, Some(from));
            }
        }
        best.1
    }

    /// Writes the waiting head's way from where it started to `end`.
    pub fn write_way(&self, board: &Board<'_>, guide: &impl Guide, end: Spot, turn: usize, walk: &mut Vec<Spot>) {
        walk.clear();
        walk.extend(std::iter::successors(Some(end), |&spot| self.before(board, guide, spot, turn)));
        walk.reverse();
    }
}
