//! The cells that a route within a limit can touch, with the moves that remain from each.
//!
//! Walk any such route backward. Each of its cells is entered no sooner than its earliest arrival, and leaves time for
//! the rest of the route. So a flood from the goals that admits only such cells holds the whole route, and its depth is
//! a lower bound on the moves that remain: one that knows of the body, which the distance round the walls does not.

use super::arrivals::Guide;
use super::pocket::Scope;
use crate::engine::meter::{Halt, Held};
use crate::engine::state::{Board, Flood, Trail};
use crate::engine::tuned::context::Context;
use crate::grid::Spot;

#[derive(Default)]
pub struct Deadlines {
    flood: Flood,
    limit: u32,
    /// Cells with fewer moves to go are exits: every cell on the way down from one is free. A search that stops at
    /// exits never puts its trail there, so they stay free.
    floor: u32,
    held: Held,
}

impl Deadlines {
    /// `earliest` gives the earliest arrival on a cell, or `u32::MAX` if no route passes through it.
    pub fn flood(
        &mut self,
        cx: &mut Context<'_>,
        targets: impl Iterator<Item = Spot>,
        limit: u32,
        earliest: impl Fn(&Trail, Spot) -> u32,
    ) -> Result<(), Halt> {
        let (board, trail) = (cx.board, &*cx.trail);
        self.flood.start(&board, targets);
        (self.limit, self.floor) = (limit, u32::MAX);
        // A cell that the very next move may enter stays free, whenever a route comes to it. The flood takes cells in
        // order of the moves to go, so the first that is not free sets the floor, and all below it are.
        let is_free = |spot| trail.release(spot) <= trail.now() + 1 && spot != trail.head();
        while let Some((spot, to_go)) =
            self.flood.spread(&board, |from, to_go| earliest(trail, from).saturating_add(to_go) <= limit)
        {
            cx.meter.work(2)?;
            if to_go < self.floor && !is_free(spot) {
                self.floor = to_go.max(1);
            }
        }
        cx.meter.hold(&mut self.held, self.flood.distances().bytes())
    }

    pub fn targets(&self) -> impl Iterator<Item = Spot> {
        self.flood.distances().filled().iter().copied().take_while(|&spot| self.to_go(spot) == 0)
    }

    /// Makes a search go all the way to the targets.
    pub fn close_exits(&mut self) {
        self.floor = 1;
    }

    #[inline]
    pub fn limit(&self) -> u32 {
        self.limit
    }

    /// At least this many moves remain from `spot`; `u32::MAX` if no route within the limit touches it.
    #[inline]
    pub fn to_go(&self, spot: Spot) -> u32 {
        self.flood.distances().or_max(spot)
    }

    /// Whether a route can be on `spot` at `time`.
    #[inline]
    pub fn allows(&self, spot: Spot, time: u32) -> bool {
        self.to_go(spot).saturating_add(time) <= self.limit
    }

    #[inline]
    pub fn is_exit(&self, spot: Spot) -> bool {
        self.to_go(spot) < self.floor
    }

    /// The cells after `spot` on a shortest way to a target. `turn` picks among the ways.
    pub fn descent(&self, board: &Board<'_>, spot: Spot, turn: usize) -> impl Iterator<Item = Spot> {
        let down = move |&spot: &Spot| {
            let (around, below) = (board.around(spot), self.flood.distances().get(spot)?.checked_sub(1)?);
            (0..4).map(|way| around[(way ^ turn) % 4]).find(|&next| self.to_go(next) == below)
        };
        std::iter::successors(Some(spot), down).skip(1)
    }

    pub fn guide<'a>(&'a self, trail: &'a Trail) -> impl Guide + 'a {
        (self, trail)
    }
}

impl Scope for Deadlines {
    #[inline]
    fn deadline(&self, _: &Trail, spot: Spot) -> u32 {
        self.limit.saturating_sub(self.to_go(spot))
    }

    #[inline]
    fn is_end(&self, _: &Board<'_>, _: &Trail, spot: Spot) -> bool {
        self.is_exit(spot)
    }
}

impl Guide for (&Deadlines, &Trail) {
    #[inline]
    fn to_go(&self, spot: Spot) -> Option<u32> {
        self.0.flood.distances().get(spot)
    }

    #[inline]
    fn release(&self, spot: Spot) -> u32 {
        self.1.release(spot)
    }

    #[inline]
    fn is_end(&self, _: Spot, to_go: u32) -> bool {
        to_go < self.0.floor
    }
}
