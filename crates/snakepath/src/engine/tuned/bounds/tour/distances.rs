//! Distances round the walls, flooded only as far as they are asked for.

use crate::engine::meter::{Halt, Held, Meter};
use crate::engine::state::{Board, Table};
use crate::grid::Spot;

/// The distance to what walls cut off. The sum of a few still fits.
pub const FAR: u32 = u32::MAX / 8;
/// The cells that are flooded between two calls of the meter.
const BATCH: usize = 64;

#[derive(Default)]
pub struct Distances {
    table: Table,
    /// The cells whose neighbours have been looked at.
    done: usize,
    held: Held,
}

impl Distances {
    pub fn start(&mut self, board: &Board<'_>, sources: impl IntoIterator<Item = Spot>) {
        self.table.reset(board);
        self.done = 0;
        sources.into_iter().filter(|&source| board.is_open(source)).for_each(|source| self.table.set(source, 0));
    }

    #[inline]
    pub fn to(&mut self, board: &Board<'_>, spot: Spot, meter: &mut Meter) -> Result<u32, Halt> {
        loop {
            if let Some(distance) = self.table.get(spot) {
                return Ok(distance);
            } else if !self.flood(board, BATCH, meter)? {
                return Ok(FAR);
            }
        }
    }

    /// The distance as far as the flood has come, and a lower bound beyond.
    #[inline]
    pub fn at_least(&self, spot: Spot) -> u32 {
        let frontier = || self.table.filled().get(self.done).map_or(FAR, |&next| self.table.or_max(next) + 1);
        self.table.get(spot).unwrap_or_else(frontier)
    }

    /// The cell that comes at this place in the order of distance, with its distance.
    #[inline]
    pub fn nth(&mut self, board: &Board<'_>, place: usize, meter: &mut Meter) -> Result<Option<(Spot, u32)>, Halt> {
        while place >= self.table.filled().len() && self.flood(board, 1 + place / 4, meter)? {}
        Ok(self.table.filled().get(place).map(|&spot| (spot, self.table.or_max(spot))))
    }

    /// Looks at up to `cells` cells more. Returns whether there were any.
    fn flood(&mut self, board: &Board<'_>, cells: usize, meter: &mut Meter) -> Result<bool, Halt> {
        meter.work(2 * cells)?;
        meter.hold(&mut self.held, self.table.bytes())?;
        let before = self.done;
        while let Some(&spot) = self.table.filled().get(self.done).filter(|_| self.done < before + cells) {
            let distance = self.table.or_max(spot) + 1;
            for next in board.around(spot) {
                if board.is_open(next) && self.table.get(next).is_none() {
                    self.table.set(next, distance);
                }
            }
            self.done += 1;
        }
        Ok(self.done > before)
    }
}
