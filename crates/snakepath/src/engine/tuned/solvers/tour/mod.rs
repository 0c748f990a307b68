//! Tours: eat all the food, then reach a goal or a pose.
//!
//! Two exact searches raise the lower bound: one over moves, for few enough foods to reckon with their sets, and one
//! over conflicts, for food in a fixed order. Beams and a cycle through all cells find routes, for any number of foods,
//! and the search over moves then improves their endings.

mod beam;
pub mod conflicts;
mod cycle;
mod endings;
mod finder;
pub mod first_meals;
mod itinerary;
mod legs;

use self::conflicts::Conflicts;
use self::cycle::Cycle;
use self::endings::Endings;
use self::finder::Finder;
use self::first_meals::{Bounded, FirstMeals};
use super::one_line::OneLine;
use super::staged::Staged;
use crate::Cell;
use crate::engine::Proof;
use crate::engine::best::Best;
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::loop_room::LoopRoom;
use crate::engine::tuned::bounds::tour::dead_ends::DeadEnds;
use crate::engine::tuned::bounds::tour::estimate::Estimate;
use crate::engine::tuned::context::Context;
use crate::engine::tuned::rule::Rule;
use crate::engine::tuned::schedule::{Share, take_turns};
use crate::engine::tuned::search::survival::Survival;

/// A search that is unlikely to settle the tour gets this many times less than its share, and while one is likely to,
/// the finding of routes gets this many times less.
const DISFAVOUR: u64 = 8;
const DISFAVOUR_OF_FINDING: u64 = 3;
/// The search over moves is unlikely to if the puzzle starts with more foods than this, or if the best route is more than
/// this many moves above the bound.
const FEW_FOODS: usize = 32;
const SMALL_GAP: u32 = 20;
/// The search over conflicts is the likelier one with legs this long on average, and is unlikely to if the best route is
/// above the bound by more than this part of it.
const LONG_LEG: usize = 16;
const SMALL_PART: u32 = 4;

#[derive(Default)]
pub struct Tour {
    pub one_line: OneLine,
    loop_room: LoopRoom,
    dead_ends: DeadEnds,
    estimate: Estimate,
    staged: Staged,
    first_meals: FirstMeals,
    conflicts: Conflicts,
    cycle: Cycle,
    finder: Finder,
    endings: Endings,
    survival: Survival,
}

/// One tour that is being solved. A step that sets something up is tried again until its effort is enough.
struct Run<'a> {
    tools: &'a mut Tour,
    best: &'a mut Best,
    has_dead_ends: bool,
    has_estimate: bool,
}

impl Tour {
    pub fn solve(&mut self, cx: &mut Context<'_>, best: &mut Best) -> Result<Proof, Halt> {
        if let Some(proof) = self.settle_without_orders(cx, best)? {
            return Ok(proof);
        }
        cx.count_node()?;
        if cx.trail.is_done(&cx.board) {
            return self.survival.end_here(cx, best);
        }
        best.set_parity(parity(cx));
        best.raise(cx.trail.now() + cx.trail.food().left() as u32);
        self.conflicts.start(cx);
        self.finder.start();
        self.endings.start();
        let shares = [
            Share { quarters: 256, step: Run::survey },
            Share { quarters: 256, step: Run::search_moves },
            Share { quarters: 256, step: Run::search_conflicts },
            Share { quarters: 256, step: Run::find_routes },
            Share { quarters: 256, step: Run::follow_cycle },
            Share { quarters: 96, step: Run::improve_ending },
        ];
        let mut run = Run { tools: self, best, has_dead_ends: false, has_estimate: false };
        take_turns(cx, &mut run, &shares)
    }

    /// The tours that need no search among orders of food.
    fn settle_without_orders(&mut self, cx: &mut Context<'_>, best: &mut Best) -> Result<Option<Proof>, Halt> {
        if !cx.board.puzzle.is_safe() {
            return self.one_line.solve(cx, best);
        }
        let is_doomed =
            self.loop_room.is_outgrown(cx, cx.trail.food().left())? || self.loop_room.ends_in_dead_end(cx)?;
        Ok(is_doomed.then_some(Proof::Exhausted))
    }
}

impl Run<'_> {
    fn survey(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Option<Proof>, Halt> {
        if self.has_dead_ends {
            // With parts switched off, this may be all the work of a round.
            return cx.meter.work(64).map(|()| None);
        }
        let survey = cx.turn(effort, |cx| self.tools.dead_ends.survey(cx))?;
        self.has_dead_ends = survey.is_some();
        Ok(survey.flatten().map(|_reason| Proof::Exhausted))
    }

    /// Whether the search over conflicts is at work on legs that suit it.
    fn has_long_legs(&self, cx: &Context<'_>) -> bool {
        self.tools.conflicts.bound().is_some() && self.best.lower() as usize >= LONG_LEG * cx.trail.food().left()
    }

    fn is_gap_within(&self, moves: u32) -> bool {
        self.best.upper().is_none_or(|upper| upper - self.best.lower() <= moves)
    }

    fn is_near_proof(&self, cx: &Context<'_>) -> bool {
        let has_few_foods = cx.board.puzzle.food().len() <= FEW_FOODS && cx.trail.food().left() <= Estimate::MOST_FOOD;
        has_few_foods && self.is_gap_within(SMALL_GAP)
    }

    fn search_moves(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Option<Proof>, Halt> {
        let beams_need_prices = !self.has_estimate && !cx.board.puzzle.queue().is_empty();
        let is_favoured = beams_need_prices || self.is_near_proof(cx) && !self.has_long_legs(cx);
        let effort = if is_favoured { effort } else { effort / DISFAVOUR };
        let Tour { dead_ends, estimate, staged, first_meals, .. } = &mut *self.tools;
        if !self.has_estimate {
            if !Estimate::fits(cx, self.best.upper(), cx.meter.limits.memory / 2) {
                return Ok(None);
            }
            let dead_ends = self.has_dead_ends.then_some(&*dead_ends);
            self.has_estimate = cx.turn(effort, |cx| estimate.prepare(cx, dead_ends))?.is_some();
            if !self.has_estimate {
                return Ok(None);
            }
            staged.start();
            first_meals.start(estimate);
        } else if cx.switches.uses(Rule::FirstMeals) {
            match first_meals.bound(cx, estimate, effort / 4)? {
                Bounded::OutOfReach => {
                    cx.switches.fire(Rule::FirstMeals);
                    return Ok(Some(Proof::Exhausted));
                }
                Bounded::Raised => staged.start(),
                Bounded::Same => {}
            }
        }
        staged.advance(cx, estimate, None, effort, None, self.best)
    }

    fn search_conflicts(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Option<Proof>, Halt> {
        let keeps_up = self.tools.conflicts.bound().is_some_and(|bound| bound >= self.best.lower());
        let effort = match self.is_gap_within(self.best.lower() / SMALL_PART) {
            true if self.has_long_legs(cx) => 2 * effort,
            true if keeps_up => effort,
            _ => effort / DISFAVOUR,
        };
        self.tools.conflicts.advance(cx, effort, self.best)?;
        cx.switches.credit(Rule::Conflicts, self.best.proof().is_some());
        Ok(self.best.proof())
    }

    fn find_routes(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Option<Proof>, Halt> {
        let effort = if self.is_near_proof(cx) { effort / DISFAVOUR_OF_FINDING } else { effort };
        let Tour { dead_ends, estimate, finder, .. } = &mut *self.tools;
        let dead_ends = self.has_dead_ends.then_some(&*dead_ends);
        let prices = estimate.order.prices.as_ref().filter(|_| self.has_estimate);
        finder.advance(cx, dead_ends, prices, effort, self.best)
    }

    fn improve_ending(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Option<Proof>, Halt> {
        if cx.switches.uses(Rule::Endings) {
            self.tools.endings.advance(cx, effort, self.best)?;
        }
        Ok(self.best.proof())
    }

    fn follow_cycle(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Option<Proof>, Halt> {
        if self.best.upper().is_none() && cx.switches.uses(Rule::Cycle) {
            self.tools.cycle.offer_route(cx, effort / 2, self.best)?;
            cx.switches.credit(Rule::Cycle, self.best.upper().is_some());
        }
        Ok(self.best.proof())
    }
}

/// The length of every route modulo 2, if all cells on which one can end have one colour.
fn parity(cx: &Context<'_>) -> Option<u32> {
    let (puzzle, food) = (cx.board.puzzle, cx.trail.food());
    if !puzzle.ends_anywhere() {
        return cx.board.parity(puzzle.ends().iter().copied());
    }
    // If the last foods to appear do so only once the rest is gone, one of them is the last meal.
    let last_to_appear = food.uneaten().map(|(_, appears)| appears as usize).max()?;
    let comes_last = |&(_, appears): &(Cell, u32)| appears as usize == last_to_appear;
    let is_rest_gone = last_to_appear + food.uneaten().filter(comes_last).count() == puzzle.meals();
    cx.board.parity(food.uneaten().filter(|food| !is_rest_gone || comes_last(food)).map(|(cell, _)| cell))
}
