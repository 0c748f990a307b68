//! A snake that must survive needs a cycle that holds it at its last length, and a way there from the end of its route.
//!
//! This looks at the map alone, so it refutes at once what a search would have to try for every route.

use super::pocket::{ANY_TIME, Extent, Flooded, Pocket, Scope};
use super::tour::dead_ends::DeadEnds;
use crate::engine::meter::Halt;
use crate::engine::state::Trail;
use crate::engine::tuned::context::Context;
use crate::engine::tuned::rule::Rule;
use crate::grid::Spot;
use crate::{Puzzle, rules};

/// A map of this many cells more than four times the snake is taken to have room.
const ROOMY: usize = 1 << 12;

/// The cells that are ever open.
struct Floor;

impl Scope for Floor {
    fn deadline(&self, trail: &Trail, spot: Spot) -> u32 {
        if trail.opens(spot) == Puzzle::NEVER { 0 } else { ANY_TIME }
    }
}

#[derive(Default)]
pub struct LoopRoom {
    pocket: Pocket,
    dead_ends: DeadEnds,
}

impl LoopRoom {
    /// Whether the map has no loop for the snake after so many more meals.
    pub fn is_outgrown(&mut self, cx: &mut Context<'_>, meals: usize) -> Result<bool, Halt> {
        let puzzle = cx.board.puzzle;
        let length = (0..meals).fold(cx.trail.length(), |length, _| rules::grown(length, puzzle.growth()));
        let gap = rules::gap(length, puzzle.tail(), false);
        let extent = Extent { most_cells: Some(4 * gap as usize + ROOMY), released_by: ANY_TIME };
        if !cx.switches.uses(Rule::LoopRoom) || self.pocket.flood(cx, &Floor, extent)? != Flooded::Closed {
            return Ok(false);
        }
        self.pocket.measure(cx, &Floor)?;
        Ok(cx.switches.credit(Rule::LoopRoom, self.pocket.longest_cycle() < gap && gap > 2))
    }

    /// Whether a tour that must be survived can end only in a dead end.
    pub fn ends_in_dead_end(&mut self, cx: &mut Context<'_>) -> Result<bool, Halt> {
        let (board, ends) = (cx.board, cx.board.puzzle.ends());
        if ends.is_empty() || cx.trail.gap() < 3 || !cx.switches.uses(Rule::LoopRoom) {
            return Ok(false);
        }
        self.dead_ends.survey(cx)?;
        let is_lost = |spot| !self.dead_ends.reaches(spot) || self.dead_ends.holds(spot);
        Ok(cx.switches.credit(Rule::LoopRoom, ends.iter().all(|&end| is_lost(board.spot(end)))))
    }
}
