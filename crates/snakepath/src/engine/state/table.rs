//! Tables indexed by spot. Clearing one costs no more than filling it did, and the system hands out its memory only
//! where it is touched, so a large map costs nothing away from the search.

use super::Board;
use crate::grid::Spot;

/// The memory that a table of `spots` entries of `size` bytes takes with `touched` of them in use. The system hands it
/// out in pages, so an entry brings some neighbours with it.
#[inline]
pub fn resident(spots: usize, touched: usize, size: usize) -> usize {
    const NEIGHBOURS: usize = 4;
    spots.min(NEIGHBOURS * touched) * size
}

/// A number for some of the spots.
#[derive(Default)]
pub struct Table {
    /// One more than the number; 0 where there is none.
    values: Vec<u32>,
    filled: Vec<Spot>,
    spots: usize,
}

impl Table {
    #[inline]
    pub fn reset(&mut self, board: &Board<'_>) {
        if self.values.len() < board.spots() {
            self.values = vec![0; board.spots()];
        } else if self.filled.len() > self.spots / 16 {
            self.values[..self.spots].fill(0);
        } else {
            self.filled.iter().for_each(|&spot| self.values[spot as usize] = 0);
        }
        self.filled.clear();
        self.spots = board.spots();
    }

    #[inline]
    pub fn get(&self, spot: Spot) -> Option<u32> {
        self.values[spot as usize].checked_sub(1)
    }

    /// The number, or `u32::MAX`.
    #[inline]
    pub fn or_max(&self, spot: Spot) -> u32 {
        self.values[spot as usize].wrapping_sub(1)
    }

    #[inline]
    pub fn set(&mut self, spot: Spot, value: u32) {
        if std::mem::replace(&mut self.values[spot as usize], value + 1) == 0 {
            self.filled.push(spot);
        }
    }

    /// The spots that have a number, in the order that they first got one.
    #[inline]
    pub fn filled(&self) -> &[Spot] {
        &self.filled
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        // A table that is well filled is cleared whole, which touches all of it.
        let touched = if self.filled.len() > self.spots / 16 { self.spots } else { self.filled.len() };
        self.filled.len() * 4 + resident(self.spots, touched, 4)
    }
}

/// Some of the spots, at one bit each.
#[derive(Default)]
pub struct SpotSet {
    bits: Vec<u64>,
    members: Vec<Spot>,
}

impl SpotSet {
    #[inline]
    pub fn reset(&mut self, board: &Board<'_>) {
        self.members.drain(..).for_each(|spot| self.bits[spot as usize / 64] = 0);
        if self.bits.len() < board.spots() / 64 {
            self.bits = vec![0; board.spots() / 64];
        }
    }

    #[inline]
    pub fn contains(&self, spot: Spot) -> bool {
        self.bits[spot as usize / 64] >> (spot % 64) & 1 != 0
    }

    /// Returns whether it is new.
    #[inline]
    pub fn insert(&mut self, spot: Spot) -> bool {
        let is_new = !self.contains(spot);
        if is_new {
            self.bits[spot as usize / 64] |= 1 << (spot % 64);
            self.members.push(spot);
        }
        is_new
    }

    /// In the order that they came.
    #[inline]
    pub fn members(&self) -> &[Spot] {
        &self.members
    }

    pub fn bytes(&self) -> usize {
        self.members.len() * 5
    }
}
