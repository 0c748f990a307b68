//! Names what keeps the snake from its end, once it is proved that there is no route. It is the same for every engine.

use super::tour::FirstMeals;
use crate::Reason;
use crate::engine::Proof;
use crate::engine::meter::Halt;
use crate::engine::state::SpotSet;
use crate::engine::tuned::bounds::tour::dead_ends::DeadEnds;
use crate::engine::tuned::context::Context;
use crate::grid::Spot;

/// The work of looking for a food that is out of reach: about a millisecond for each, and for all of them a hundred.
const EFFORT_PER_FOOD: u64 = 1 << 18;
const MOST_EFFORT: u64 = 1 << 25;

#[derive(Default)]
pub struct Explain {
    reached: SpotSet,
    dead_ends: DeadEnds,
    first_meals: FirstMeals,
}

impl Explain {
    /// For a puzzle that is no tour, and whose goals walls alone do not cut off.
    pub fn route(&mut self, cx: &Context<'_>) -> Reason {
        let (board, trail) = (cx.board, &*cx.trail);
        if board.puzzle.is_safe() {
            return Reason::NoSafeMeal;
        }
        // Cells that are not yet released fence the head off from every goal. This looks at that fence.
        self.reached.reset(&board);
        self.reached.insert(trail.head());
        let (mut reason, mut done) = (Reason::CannotTurn, 0);
        while let Some(&spot) = self.reached.members().get(done) {
            done += 1;
            for next in board.around(spot) {
                if !board.is_open(next) || self.reached.contains(next) {
                    continue;
                } else if trail.may_enter(&board, next) {
                    self.reached.insert(next);
                } else if trail.opens(next) > trail.now() + 1 {
                    return Reason::ClosedIn;
                } else if spot != trail.head() || trail.neck() != Some(next) {
                    reason = Reason::SealedIn;
                }
            }
        }
        reason
    }

    pub fn tour(&mut self, cx: &mut Context<'_>) -> Result<Reason, Halt> {
        if let Some(reason) = self.dead_ends.survey(cx)? {
            return Ok(reason);
        }
        let (board, until) = (cx.board, cx.meter.spent() + MOST_EFFORT);
        for food in board.puzzle.food() {
            if cx.meter.spent() < until && self.is_out_of_reach(cx, board.spot(food.cell), EFFORT_PER_FOOD)? {
                return Ok(Reason::FoodOutOfReach(food.cell));
            }
        }
        Ok(Reason::NoTour)
    }

    /// Whether a reason is true of a tour with no route, whichever this file would give.
    pub fn confirms(&mut self, cx: &mut Context<'_>, reason: Reason) -> Result<bool, Halt> {
        self.dead_ends.survey(cx)?;
        let Some(food) = reason.food() else { return Ok(reason == Reason::Walls && self.dead_ends.is_end_cut_off(cx)) };
        let Some(spot) = cx.board.puzzle.food_index(food).map(|_| cx.board.spot(food)) else { return Ok(false) };
        Ok(match reason {
            Reason::FoodCutOff(_) => !self.dead_ends.reaches(spot),
            Reason::DeadEnd(_) => self.dead_ends.holds(spot),
            _ => self.is_out_of_reach(cx, spot, u64::MAX)?,
        })
    }

    fn is_out_of_reach(&mut self, cx: &mut Context<'_>, spot: Spot, effort: u64) -> Result<bool, Halt> {
        let proof = if cx.trail.food().is_uneaten(spot) { self.first_meals.reach(cx, spot, effort)?.0 } else { None };
        Ok(matches!(proof, Some(Proof::Walled | Proof::Exhausted)))
    }
}
