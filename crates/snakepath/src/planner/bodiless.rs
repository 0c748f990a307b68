//! The moves that a mover without a body would need.

use super::{Planner, limit_of};
use crate::{Limit, Objective, Puzzle};

impl Planner {
    /// The fewest moves to a goal if only walls counted. `None` if they cut every goal off, if the puzzle is a tour, or
    /// if a limit is reached first.
    pub fn wall_distance(&mut self, puzzle: &Puzzle) -> Option<usize> {
        self.bodiless_moves(puzzle).ok()?
    }

    pub(crate) fn bodiless_moves(&mut self, puzzle: &Puzzle) -> Result<Option<usize>, Limit> {
        self.account.start();
        let distance = match puzzle.objective() {
            Objective::Goal | Objective::Meal => self.tuned.wall_distance(puzzle, &mut self.account),
            Objective::Tour => Ok(None),
        };
        self.tidy(puzzle);
        Ok(distance.map_err(limit_of)?.map(|moves| moves as usize))
    }
}
