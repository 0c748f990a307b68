//! Tables indexed by spot. Clearing one costs no more than filling it did, and the system hands out its memory only
//! where it is touched, so a large map costs nothing away from the search.

use super::Board;
use crate::grid::Spot;

/// The system hands memory out in pages of this many bytes.
const PAGE: usize = 4096;

/// The pages of a table that one puzzle has touched. On a large map they are all that it takes.
#[derive(Default)]
pub struct Pages {
    /// Empty if the table is so small that it counts whole.
    touched: Vec<u64>,
    bytes: usize,
    search: u64,
}

impl Pages {
    /// A table of no more bytes counts whole.
    const SMALL: usize = 16 * PAGE;

    #[inline]
    pub fn reset(&mut self, board: &Board<'_>, entry_bytes: usize) {
        let bytes = board.spots() * entry_bytes;
        if bytes <= Self::SMALL {
            self.touched.clear();
            self.bytes = bytes;
        } else if std::mem::replace(&mut self.search, board.search) != board.search
            || self.touched.len() != bytes.div_ceil(64 * PAGE)
        {
            self.touched.clear();
            self.touched.resize(bytes.div_ceil(64 * PAGE), 0);
            self.bytes = 0;
        }
    }

    #[inline]
    pub fn touch(&mut self, byte: usize) {
        let page = byte / PAGE;
        if let Some(word) = self.touched.get_mut(page / 64).filter(|word| **word >> (page % 64) & 1 == 0) {
            *word |= 1 << (page % 64);
            self.bytes += PAGE;
        }
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline]
    pub fn is_whole(&self) -> bool {
        self.touched.is_empty()
    }

    /// The most that so many scattered entries can take.
    pub fn at_most(board: &Board<'_>, entries: usize, entry_bytes: usize) -> usize {
        (entries * PAGE).min(board.spots() * entry_bytes)
    }
}

/// A number for some of the spots.
#[derive(Default)]
pub struct Table {
    /// One more than the number; 0 where there is none.
    values: Vec<u32>,
    filled: Vec<Spot>,
    pages: Pages,
}

impl Table {
    #[inline]
    pub fn reset(&mut self, board: &Board<'_>) {
        if self.values.len() < board.spots() {
            self.values = vec![0; board.spots()];
        } else {
            self.filled.iter().for_each(|&spot| self.values[spot as usize] = 0);
        }
        self.filled.clear();
        self.pages.reset(board, size_of::<u32>());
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
            self.pages.touch(spot as usize * size_of::<u32>());
        }
    }

    /// The spots that have a number, in the order that they first got one.
    #[inline]
    pub fn filled(&self) -> &[Spot] {
        &self.filled
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.filled.len() * size_of::<Spot>() + self.pages.bytes()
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
}
