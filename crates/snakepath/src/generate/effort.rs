//! When to give up on the next puzzle.

use super::{Recipe, RecipeError};

/// The climbs for one puzzle of a kind.
const MOST_CLIMBS: u32 = 100;
/// The effort for one level that is ordered, some seconds, in positions. A try counts for some, and so do its cells.
const MOST_EFFORT: u64 = 1 << 23;
const EFFORT_OF_A_TRY: u64 = 64;
const CELLS_PER_POSITION: u64 = 8;

/// What has gone into one puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub tries: u64,
    /// The positions examined.
    pub nodes: u64,
    /// The climbs that count toward giving up.
    pub climbs: u32,
}

impl Effort {
    pub fn add(&mut self, other: Self) {
        self.tries += other.tries;
        self.nodes += other.nodes;
        self.climbs += other.climbs;
    }

    /// Fails if it is all that a puzzle may take. `made` puzzles have come before.
    pub fn check(&self, recipe: &Recipe, made: usize) -> Result<(), RecipeError> {
        let per_try = EFFORT_OF_A_TRY + u64::from(recipe.rows.end() * recipe.cols.end()) / CELLS_PER_POSITION;
        if recipe.is_ordered() && self.tries * per_try + self.nodes > MOST_EFFORT {
            Err(RecipeError::NoMoreLevels { made, tried: self.tries })
        } else if self.climbs >= MOST_CLIMBS {
            Err(RecipeError::NotFound(recipe.kind))
        } else {
            Ok(())
        }
    }
}
