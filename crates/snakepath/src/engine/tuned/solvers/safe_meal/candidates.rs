//! Asks the backward search about each food that may be safe to eat, and about ever later meals.

use super::backward::{Backward, LONG_AFTER, Meal};
use crate::engine::Proof;
use crate::engine::best::Best;
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::arrivals::Arrivals;
use crate::engine::tuned::bounds::targets::Targets;
use crate::engine::tuned::context::{Context, Decision};
use crate::engine::tuned::rule::Rule;
use crate::grid::Spot;

/// A round's effort is for this many questions that stay open.
const QUESTIONS: u64 = 5;

/// A food that the waiting head has reached.
struct Candidate {
    food: Spot,
    /// No safe meal there is sooner; past [`LONG_AFTER`] there is none.
    first: u32,
    /// Whether some body with its head there would survive. Until that is known, it is asked in each round.
    can_be_safe: bool,
}

#[derive(Default)]
pub struct Candidates {
    list: Vec<Candidate>,
    /// How many of the arrivals' ends have been listed.
    listed: usize,
    backward: Backward,
}

impl Candidates {
    pub fn clear(&mut self) {
        self.list.clear();
        self.listed = 0;
    }

    /// Moves the bounds for about this much work. `earliest` holds the waiting head's arrivals.
    pub fn ask_round(
        &mut self,
        cx: &mut Context<'_>,
        targets: &Targets,
        earliest: &mut Arrivals,
        effort: u64,
        best: &mut Best,
    ) -> Result<Option<Proof>, Halt> {
        let (until, effort) = (cx.meter.spent() + effort, effort / QUESTIONS);
        let (mut last, mut stride, mut asked_before) = (best.lower(), 0, 0);
        loop {
            let is_over = cx.meter.spent() >= until;
            if !self.list_by(cx, targets, earliest, if is_over { best.lower() } else { last }, best)? {
                return Ok(Some(best.conclude()));
            }
            last = last.max(best.lower());
            if is_over || best.proof().is_some() || !best.would_improve(last) {
                return Ok(best.proof());
            }
            let mut is_open = false;
            for (index, candidate) in self.list.iter_mut().enumerate() {
                let meal = Meal { food: candidate.food, first: candidate.first, last, targets, earliest };
                let decision = candidate.ask(cx, &mut self.backward, meal, effort, best)?;
                is_open |= decision == Decision::Open;
                if decision != Decision::Yes && index >= asked_before {
                    candidate.ask_any_time(cx, &mut self.backward, meal, effort / 4, best)?;
                }
            }
            self.list.retain(|candidate| candidate.first <= LONG_AFTER);
            asked_before = self.list.len();
            stride = (2 * stride + best.step()).min(LONG_AFTER);
            last = (last + stride).min(LONG_AFTER + 1);
            if !best.would_improve(last) && !is_open {
                (last, stride) = (best.lower(), 0);
            }
        }
    }

    /// Lists the food that the waiting head reaches by move `last`, or the next if none is left, and raises the lower
    /// bound. Returns whether there is any.
    fn list_by(
        &mut self,
        cx: &mut Context<'_>,
        targets: &Targets,
        earliest: &mut Arrivals,
        mut last: u32,
        best: &mut Best,
    ) -> Result<bool, Halt> {
        let (board, guide) = (cx.board, targets.guide(&cx.board, cx.trail));
        if self.list.is_empty() && self.listed == earliest.ends().len() {
            let is_all_listed = self.listed == targets.spots().len();
            if is_all_listed || earliest.next_end(&board, &guide, &mut cx.meter)?.is_none() {
                return Ok(false);
            }
        }
        last = last.min(best.upper().unwrap_or(last));
        loop {
            let new = earliest.ends()[self.listed..].iter();
            self.list.extend(new.map(|&food| Candidate { food, first: earliest.time(food), can_be_safe: false }));
            self.listed = earliest.ends().len();
            let first = self.list.iter().map(|candidate| candidate.first).min().unwrap_or(0);
            last = last.max(first);
            earliest.extend(&board, &guide, last, &mut cx.meter)?;
            if self.listed == earliest.ends().len() {
                best.raise(first);
                return Ok(true);
            }
        }
    }
}

impl Candidate {
    /// Asks for a safe meal that is better than the best, and offers it.
    fn ask(
        &mut self,
        cx: &mut Context<'_>,
        backward: &mut Backward,
        meal: Meal<'_>,
        effort: u64,
        best: &mut Best,
    ) -> Result<Decision, Halt> {
        let last = best.upper().map_or(meal.last, |upper| meal.last.min(upper.saturating_sub(1)));
        let first = cx.board.wait(meal.first, best.lower());
        cx.meter.work(4)?;
        if first > last {
            return Ok(Decision::No);
        } else if !cx.switches.uses(Rule::Approach) {
            return cx.count_node().map(|()| Decision::Open);
        }
        // The food's colour decides whether the last move can reach it.
        let last = if cx.board.wait(first, last) > last { last - 1 } else { last };
        let mut cx = cx.branch();
        let decision = backward.search(&mut cx, Meal { first, last, ..meal }, effort)?;
        if decision == Decision::Yes {
            let moves = cx.trail.since(cx.root()).position(|spot| spot == self.food).expect("the trail has the meal");
            cx.offer(best, cx.root() + moves + 1);
        } else if decision == Decision::No {
            self.first = cx.board.wait(first, last + 1);
        }
        cx.switches.credit(Rule::Approach, decision != Decision::Open);
        Ok(decision)
    }

    /// Asks whether the food is ever safe.
    fn ask_any_time(
        &mut self,
        cx: &mut Context<'_>,
        backward: &mut Backward,
        meal: Meal<'_>,
        effort: u64,
        best: &Best,
    ) -> Result<(), Halt> {
        if !self.can_be_safe && self.first <= LONG_AFTER && cx.switches.uses(Rule::AnyTime) {
            let decision =
                backward.search_any_time(cx, Meal { first: self.first.max(best.lower()), ..meal }, effort)?;
            self.can_be_safe = decision == Decision::Yes;
            if cx.switches.credit(Rule::AnyTime, decision == Decision::No) {
                self.first = LONG_AFTER + 1;
            }
        }
        Ok(())
    }
}
