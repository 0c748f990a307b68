//! The one flood over cells. It takes them in order of their distance from its sources, a cell at a time, so that its
//! user decides where it may go and when it has seen enough.

use super::{Board, Table};
use crate::grid::Spot;

#[derive(Default)]
pub struct Flood {
    distances: Table,
    /// The cells whose neighbours have been looked at.
    done: usize,
}

impl Flood {
    #[inline]
    pub fn start(&mut self, board: &Board<'_>, sources: impl IntoIterator<Item = Spot>) {
        self.distances.reset(board);
        self.done = 0;
        sources.into_iter().for_each(|source| self.add_source(source));
    }

    /// Only before the flood spreads, or once it has run dry.
    #[inline]
    pub fn add_source(&mut self, spot: Spot) {
        self.distances.set(spot, 0);
    }

    /// Spreads from the next cell, which it returns with its distance; `None` once it has run dry.
    /// `admits` is given each neighbour that is new, be it a wall, with the distance that it would have.
    #[inline]
    pub fn spread(&mut self, board: &Board<'_>, mut admits: impl FnMut(Spot, u32) -> bool) -> Option<(Spot, u32)> {
        let (spot, distance) = self.front()?;
        self.done += 1;
        for next in board.around(spot) {
            if self.distances.get(next).is_none() && admits(next, distance + 1) {
                self.distances.set(next, distance + 1);
            }
        }
        Some((spot, distance))
    }

    /// The cell that it spreads from next, with its distance.
    #[inline]
    pub fn front(&self) -> Option<(Spot, u32)> {
        self.nth(self.done)
    }

    /// The cell that it has reached at this place in its order, with its distance.
    #[inline]
    pub fn nth(&self, place: usize) -> Option<(Spot, u32)> {
        self.distances.filled().get(place).map(|&spot| (spot, self.distances.or_max(spot)))
    }

    #[inline]
    pub fn distances(&self) -> &Table {
        &self.distances
    }
}
