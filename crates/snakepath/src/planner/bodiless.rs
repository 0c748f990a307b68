//! The moves that a mover without a body would need, and so what the body costs.

use super::{Planner, limit_of};
use crate::{Limit, Objective, Puzzle};

/// A tour without a body can be harder than with one, so a figure that is only an aside gets this many positions.
const BRIEF_NODES: u64 = 20_000;

impl Planner {
    /// The fewest moves if only walls counted. `None` if they leave no route, or if a limit is reached first. A tour
    /// gets only a brief search here; [`Planner::body_cost`] takes all that the limits allow.
    pub fn wall_distance(&mut self, puzzle: &Puzzle) -> Option<usize> {
        let nodes = self.account.limits.nodes;
        if puzzle.objective() == Objective::Tour {
            self.account.limits.nodes = nodes.min(BRIEF_NODES);
        }
        let moves = self.bodiless_moves(puzzle);
        self.account.limits.nodes = nodes;
        moves.ok()?
    }

    /// How many of `moves`, the length of a route, a snake of one cell would save if only walls held it up.
    ///
    /// ```
    /// use snakepath::{Grid, Planner, Puzzle};
    ///
    /// // The food lies behind the tail, so the snake must go round itself.
    /// let tour = Puzzle::tour(Grid::open(2, 5)?, [(0, 3), (0, 2), (0, 1)], [(0, 0)])?;
    /// let mut planner = Planner::new();
    /// assert_eq!((planner.solve(&tour).lower_bound(), planner.body_cost(&tour, 5)), (Some(5), Ok(2)));
    /// # Ok::<(), snakepath::PuzzleError>(())
    /// ```
    pub fn body_cost(&mut self, puzzle: &Puzzle, moves: usize) -> Result<usize, Limit> {
        // Nothing is quicker than a meal on every move.
        if puzzle.objective() == Objective::Tour && moves == puzzle.meals() {
            return Ok(0);
        }
        Ok(self.bodiless_moves(puzzle)?.map_or(0, |bodiless| moves.saturating_sub(bodiless)))
    }

    fn bodiless_moves(&mut self, puzzle: &Puzzle) -> Result<Option<usize>, Limit> {
        if puzzle.objective() == Objective::Tour {
            let outcome = self.solve(&puzzle.bodiless());
            return outcome.limit().map_or(Ok(outcome.lower_bound()), Err);
        }
        self.account.start();
        let distance = self.tuned.wall_distance(puzzle, &mut self.account);
        self.tidy(puzzle);
        Ok(distance.map_err(limit_of)?.map(|moves| moves as usize))
    }
}
