//! The streets of the last few maps.

use std::sync::{Arc, OnceLock};

use super::laying::{Map, Town};
use crate::{Grid, Puzzle};

const KEPT: usize = 4;

#[derive(Default)]
pub struct Towns {
    /// The latest first.
    known: Vec<Known>,
}

struct Known {
    grid: Arc<Grid>,
    wraps: bool,
    map: Option<Arc<Map>>,
    town: OnceLock<Option<Town>>,
}

impl Towns {
    /// The streets of the puzzle's map, if it has any.
    pub fn of(&mut self, puzzle: &Puzzle, is_hasty: bool) -> Option<&Town> {
        let known = self.known(puzzle);
        known.town.get_or_init(|| Town::lay(known.map.as_ref()?, is_hasty)).as_ref()
    }

    /// `None` if it is too large.
    pub fn map_of(&mut self, puzzle: &Puzzle) -> Option<&Arc<Map>> {
        self.known(puzzle).map.as_ref()
    }

    fn known(&mut self, puzzle: &Puzzle) -> &Known {
        let (grid, wraps) = (puzzle.grid(), puzzle.wraps());
        let known = match self.known.iter().position(|known| known.wraps == wraps && known.grid == *grid) {
            Some(index) => self.known.remove(index),
            None => Known { grid: grid.clone(), wraps, map: Map::new(grid, wraps), town: OnceLock::new() },
        };
        self.known.truncate(KEPT - 1);
        self.known.insert(0, known);
        &self.known[0]
    }
}
