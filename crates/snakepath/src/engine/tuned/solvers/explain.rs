//! Names what keeps the snake from its end, once it is proved that there is no route. It is the same for every engine.

use super::tour::first_meals::FirstMeals;
use crate::engine::meter::Halt;
use crate::engine::state::Flood;
use crate::engine::tuned::bounds::tour::dead_ends::DeadEnds;
use crate::engine::tuned::context::{Context, Decision};
use crate::engine::tuned::schedule::{Share, take_turns};
use crate::grid::Spot;
use crate::{Cell, Reason};

/// The work of looking for a food that is out of reach: at first about a millisecond for each, and in all a hundred.
const FIRST_QUARTERS: u64 = 512;
const MOST_EFFORT: u64 = 1 << 25;

#[derive(Default)]
pub struct Explain {
    flood: Flood,
    dead_ends: DeadEnds,
    first_meals: FirstMeals,
    /// The food that the snake is not yet known to reach.
    suspects: Vec<Cell>,
}

impl Explain {
    /// For a puzzle that is no tour, and whose goals walls alone do not cut off.
    pub fn route(&mut self, cx: &Context<'_>) -> Reason {
        let (board, trail) = (cx.board, &*cx.trail);
        if board.puzzle.is_safe() {
            return Reason::NoSafeMeal;
        }
        // Cells that are not yet released fence the head off from every goal. This looks at that fence.
        self.flood.start(&board, [trail.head()]);
        let mut reason = Reason::CannotTurn;
        let mut admits = |next, moves| {
            let is_fence = board.is_open(next) && !trail.may_enter(&board, next);
            if is_fence && trail.opens(next) > trail.now() + 1 {
                reason = Reason::ClosedIn;
            } else if is_fence && reason == Reason::CannotTurn && (moves > 1 || trail.neck() != Some(next)) {
                reason = Reason::SealedIn;
            }
            board.is_open(next) && !is_fence && reason != Reason::ClosedIn
        };
        while self.flood.spread(&board, &mut admits).is_some() {}
        reason
    }

    pub fn tour(&mut self, cx: &mut Context<'_>) -> Result<Reason, Halt> {
        if let Some(reason) = self.dead_ends.survey(cx)? {
            return Ok(reason);
        }
        Ok(cx.turn(MOST_EFFORT, |cx| self.blame_food(cx))?.unwrap_or(Reason::Unknown))
    }

    /// Asks of each food whether the snake can come to it, with ever more effort, until it knows of all.
    fn blame_food(&mut self, cx: &mut Context<'_>) -> Result<Reason, Halt> {
        self.suspects = cx.trail.food().uneaten().map(|(cell, _)| cell).collect();
        take_turns(cx, self, &[Share { quarters: FIRST_QUARTERS, step: Self::ask_suspects }])
    }

    fn ask_suspects(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Option<Reason>, Halt> {
        for cell in std::mem::take(&mut self.suspects) {
            match self.can_come_to(cx, cx.board.spot(cell), effort)? {
                Decision::No => return Ok(Some(Reason::FoodOutOfReach(cell))),
                Decision::Open => self.suspects.push(cell),
                Decision::Yes => {}
            }
        }
        Ok(self.suspects.is_empty().then_some(Reason::NoTour))
    }

    /// Whether a reason is true of a tour with no route, whichever this file would give.
    pub fn confirms(&mut self, cx: &mut Context<'_>, reason: Reason) -> Result<bool, Halt> {
        let plain_reason = self.dead_ends.survey(cx)?;
        if reason == Reason::NoTour {
            return Ok(plain_reason.is_none() && self.blame_food(cx)? == reason);
        }
        let Some(food) = reason.food() else { return Ok(reason == Reason::Walls && self.dead_ends.is_end_cut_off(cx)) };
        if !cx.trail.food().uneaten().any(|(cell, _)| cell == food) {
            return Ok(false);
        }
        let spot = cx.board.spot(food);
        Ok(match reason {
            Reason::FoodCutOff(_) => !self.dead_ends.reaches(spot),
            Reason::DeadEnd(_) => self.dead_ends.holds(spot),
            _ => self.can_come_to(cx, spot, u64::MAX)? == Decision::No,
        })
    }

    /// Whether some move can enter the food on `spot`, if that is uneaten.
    fn can_come_to(&mut self, cx: &mut Context<'_>, spot: Spot, effort: u64) -> Result<Decision, Halt> {
        if !cx.trail.food().is_uneaten(spot) {
            return Ok(Decision::Yes);
        } else if spot != cx.trail.head() {
            return self.first_meals.can_reach(cx, spot, effort);
        }
        // Food under the head must be left first.
        let mut decision = Decision::No;
        for next in cx.board.around(spot) {
            let mut cx = cx.branch();
            if decision != Decision::Yes && cx.trail.may_enter(&cx.board, next) {
                cx.trail.advance(next);
                decision = match self.first_meals.can_reach(&mut cx, spot, effort)? {
                    Decision::No => decision,
                    other => other,
                };
            }
        }
        Ok(decision)
    }
}
