//! The streets of the last few maps.

use std::sync::Arc;

use super::laying::Town;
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
    town: Option<Town>,
}

impl Towns {
    /// The streets of the puzzle's map, if it has any.
    pub fn of(&mut self, puzzle: &Puzzle, is_hasty: bool) -> Option<&Town> {
        let (grid, wraps) = (puzzle.grid(), puzzle.wraps());
        let known = match self.known.iter().position(|known| known.wraps == wraps && known.grid == *grid) {
            Some(index) => self.known.remove(index),
            None => Known { grid: grid.clone(), wraps, town: Town::lay(grid, wraps, is_hasty) },
        };
        self.known.truncate(KEPT - 1);
        self.known.insert(0, known);
        self.known[0].town.as_ref()
    }
}
