//! Distances round the walls, flooded only as far as they are asked for.

use crate::engine::meter::{Halt, Held, Meter};
use crate::engine::state::{Board, Flood};
use crate::grid::Spot;

/// The distance to what walls cut off. The sum of a few still fits.
pub const FAR: u32 = u32::MAX / 8;
/// The cells that are flooded between two calls of the meter.
const BATCH: usize = 64;

#[derive(Default)]
pub struct Distances {
    flood: Flood,
    held: Held,
}

impl Distances {
    pub fn start(&mut self, board: &Board<'_>, sources: impl IntoIterator<Item = Spot>) {
        self.flood.start(board, sources.into_iter().filter(|&source| board.is_open(source)));
    }

    #[inline]
    pub fn to(&mut self, board: &Board<'_>, spot: Spot, meter: &mut Meter) -> Result<u32, Halt> {
        loop {
            if let Some(distance) = self.flood.distances().get(spot) {
                return Ok(distance);
            } else if !self.spread(board, BATCH, meter)? {
                return Ok(FAR);
            }
        }
    }

    /// The distance as far as the flood has come, and a lower bound beyond.
    #[inline]
    pub fn at_least(&self, spot: Spot) -> u32 {
        let beyond = || self.flood.front().map_or(FAR, |(_, distance)| distance + 1);
        self.flood.distances().get(spot).unwrap_or_else(beyond)
    }

    /// The cell that comes at this place in the order of distance, with its distance.
    #[inline]
    pub fn nth(&mut self, board: &Board<'_>, place: usize, meter: &mut Meter) -> Result<Option<(Spot, u32)>, Halt> {
        while self.flood.nth(place).is_none() && self.spread(board, 1 + place / 4, meter)? {}
        Ok(self.flood.nth(place))
    }

    /// Looks at up to `cells` cells more. Returns whether there were any.
    fn spread(&mut self, board: &Board<'_>, cells: usize, meter: &mut Meter) -> Result<bool, Halt> {
        meter.work(2 * cells)?;
        meter.hold(&mut self.held, self.flood.distances().bytes())?;
        let has_more = self.flood.front().is_some();
        for _ in 0..cells {
            self.flood.spread(board, |next, _| board.is_open(next));
        }
        Ok(has_more)
    }
}
