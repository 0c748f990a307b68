//! The shortest meal that the snake survives.
//!
//! Whether a meal is fatal mostly hangs on its last few moves, or else on the first few, and a search from one end takes
//! exponential time to learn about the other. So one search grows the route back from the food, and one forward from
//! the head; both leap over the moves that are not chosen yet. Where they stall, a third learns why its tries fail, and
//! a fourth only looks for good routes.

mod backward;
mod forward;
mod refuter;
mod riding;

use self::backward::{Backward, LONG_AFTER};
use self::forward::Forward;
use self::refuter::MealRefuter;
use self::riding::Riding;
use super::first_way::FirstWay;
use super::staged::Staged;
use crate::engine::Proof;
use crate::engine::best::Best;
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::arrivals::Arrivals;
use crate::engine::tuned::bounds::targets::Targets;
use crate::engine::tuned::bounds::tour::estimate::Estimate;
use crate::engine::tuned::context::{Context, Decision};
use crate::engine::tuned::search::survival::{Aim, Survival};
use crate::engine::tuned::tuning::Rule;
use crate::grid::Spot;

/// The first question gets this share of the usual first effort, since many are asked.
const FIRST_SHARE: u64 = 4;
/// In each round, the questions, the search that learns and the ride get this many times the effort of one question.
const QUESTIONS: u64 = 5;
const LEARNING: u64 = 12;
const RIDING: u64 = 2;

/// Is there a safe meal on `food` from move `first` to move `last`?
#[derive(Clone, Copy)]
struct Meal<'a> {
    food: Spot,
    first: u32,
    last: u32,
    targets: &'a Targets,
    earliest: &'a Arrivals,
}

/// A food that the waiting head has reached, and that may be safe to eat.
struct Candidate {
    food: Spot,
    /// No safe meal there is sooner.
    first: u32,
    /// Whether some body with its head there would survive. Until that is known, it is asked in each round.
    can_be_safe: bool,
}

#[derive(Default)]
pub struct SafeMeal {
    first_way: FirstWay,
    survival: Survival,
    backward: Backward,
    forward: Forward,
    estimate: Estimate,
    staged: Staged,
    riding: Riding,
    refuter: refuter::Tools,
    candidates: Vec<Candidate>,
    /// How many of the arrivals' ends have been made candidates.
    listed: usize,
}

impl SafeMeal {
    pub fn solve(&mut self, cx: &mut Context<'_>, targets: &Targets, best: &mut Best) -> Result<Proof, Halt> {
        cx.count_node()?;
        best.set_parity(targets.parity);
        if targets.contains(&cx.board, cx.trail.head()) {
            let (end, mut cx) = (cx.trail.mark(), cx.branch());
            if self.survival.decide(&mut cx)? {
                cx.offer(best, end);
            }
            return Ok(best.conclude());
        }
        let Some(food) = self.first_way.find(cx, targets, best)? else { return Ok(Proof::Walled) };
        if best.proof().is_none() {
            self.try_first_way(cx, targets, food, best)?;
        }
        self.candidates.clear();
        self.listed = 0;
        let (mut effort, mut lives) = (cx.first_effort().div_ceil(FIRST_SHARE), false);
        for round in 0.. {
            if best.proof().is_none() && best.upper().is_none() && !lives {
                let mut cx = cx.branch();
                match self.survival.search(&mut cx, Aim::Loop, effort)? {
                    Decision::No => return Ok(Proof::Exhausted),
                    decision => lives = decision == Decision::Yes,
                }
                if lives {
                    self.riding.mount(&cx, cx.root());
                }
            }
            if best.proof().is_some() || !self.ask_round(cx, targets, effort, best)? {
                break;
            }
            if (lives || best.upper().is_some()) && cx.switches.uses(Rule::Riding) {
                self.riding.search(cx, targets, RIDING * effort, best)?;
            }
            if best.proof().is_some()
                || cx.switches.uses(Rule::Learning) && self.learn(cx, targets, (round, LEARNING * effort), best)?
            {
                break;
            }
            effort *= 2;
        }
        Ok(best.conclude())
    }

    /// Returns whether no better route is left to find.
    fn learn(
        &mut self,
        cx: &mut Context<'_>,
        targets: &Targets,
        (round, effort): (u32, u64),
        best: &mut Best,
    ) -> Result<bool, Halt> {
        if round == 0 {
            self.estimate.prepare(cx, None)?;
            self.staged.start();
        }
        let mut refuter = MealRefuter { tools: &mut self.refuter, targets, earliest: &mut self.first_way.earliest };
        let refuter = cx.switches.uses(Rule::Refuter).then_some(&mut refuter as _);
        Ok(self.staged.advance(cx, &mut self.estimate, (None, effort), refuter, best)?.is_some())
    }

    fn try_first_way(
        &mut self,
        cx: &mut Context<'_>,
        targets: &Targets,
        food: Spot,
        best: &mut Best,
    ) -> Result<(), Halt> {
        let (effort, mut cx) = (cx.first_effort() / 4, cx.branch());
        if self.first_way.play(&mut cx, targets, food)? {
            let meal = cx.trail.mark();
            if self.survival.search(&mut cx, Aim::Loop, effort)? == Decision::Yes {
                cx.offer(best, meal);
            }
        }
        Ok(())
    }

    /// Asks about ever later meals, and moves the bounds. Returns whether any food is left that could give a better one.
    fn ask_round(
        &mut self,
        cx: &mut Context<'_>,
        targets: &Targets,
        effort: u64,
        best: &mut Best,
    ) -> Result<bool, Halt> {
        let until = cx.meter.spent() + QUESTIONS * effort;
        let (mut last, mut stride, mut has_asked_some_day) = (best.lower(), 0, 0);
        while cx.meter.spent() < until && best.proof().is_none() {
            if !self.list_candidates(cx, targets, last, best)? {
                return Ok(false);
            }
            last = last.max(best.lower());
            if !best.would_improve(last) {
                break;
            }
            let (mut decision, mut index) = (Decision::No, 0);
            while index < self.candidates.len() {
                let said = self.ask(cx, targets, (index, last), effort, best)?;
                let is_new = said != Decision::Yes && index >= has_asked_some_day;
                if self.candidates[index].first > LONG_AFTER
                    || is_new && self.is_never_safe(cx, targets, index, effort, best)?
                {
                    self.candidates.remove(index);
                    continue;
                }
                decision = if said == Decision::No { decision } else { said };
                index += 1;
            }
            has_asked_some_day = self.candidates.len();
            stride = (2 * stride + best.step()).min(LONG_AFTER);
            last = (last + stride).min(LONG_AFTER + 1);
            if let Some(upper) = best.upper().filter(|&upper| last >= upper && decision != Decision::Open) {
                (last, stride) = (best.lower().min(upper), 0);
            }
        }
        self.list_candidates(cx, targets, best.lower(), best)
    }

    /// Lists the food that the waiting head reaches by move `last`, or the next if none is left, and raises the lower
    /// bound. Returns whether there is any.
    fn list_candidates(
        &mut self,
        cx: &mut Context<'_>,
        targets: &Targets,
        last: u32,
        best: &mut Best,
    ) -> Result<bool, Halt> {
        let (board, earliest) = (cx.board, &mut self.first_way.earliest);
        let guide = targets.guide(&board, cx.trail);
        if self.candidates.is_empty() && self.listed == earliest.ends().len() {
            let is_any_left =
                self.listed < targets.spots().len() && earliest.next_end(&board, &guide, &mut cx.meter)?.is_some();
            if !is_any_left {
                return Ok(false);
            }
        }
        let mut last = last;
        loop {
            let new = earliest.ends()[self.listed..].iter();
            self.candidates.extend(new.map(|&food| Candidate { food, first: earliest.time(food), can_be_safe: false }));
            self.listed = earliest.ends().len();
            let first = self.candidates.iter().map(|candidate| candidate.first).min().unwrap_or(0);
            last = last.max(first);
            earliest.extend(&board, &guide, last, &mut cx.meter)?;
            if self.listed == earliest.ends().len() {
                best.raise(first);
                return Ok(true);
            }
        }
    }

    /// Asks for a safe meal on one candidate by move `last`.
    fn ask(
        &mut self,
        cx: &mut Context<'_>,
        targets: &Targets,
        (index, last): (usize, u32),
        effort: u64,
        best: &mut Best,
    ) -> Result<Decision, Halt> {
        let Candidate { food, first, .. } = self.candidates[index];
        let last = last.min(best.upper().map_or(last, |upper| upper.saturating_sub(1)));
        let first = cx.board.wait(first, best.lower());
        cx.meter.work(4)?;
        if first > last {
            return Ok(Decision::No);
        }
        // The food's colour decides whether the last move can reach it.
        let last = if cx.board.wait(first, last) > last { last - 1 } else { last };
        let (meal, mut cx) = (Meal { food, first, last, targets, earliest: &self.first_way.earliest }, cx.branch());
        let mut decision = Decision::Open;
        if cx.switches.uses(Rule::Approach) {
            decision = self.backward.search(&mut cx, meal, effort)?;
        }
        if decision == Decision::Open && cx.switches.uses(Rule::Forward) {
            // Past this, the search that learns does the same work better.
            let most = cx.first_effort();
            decision = self.forward.search(&mut cx, meal, effort.min(most))?;
        }
        if decision == Decision::Yes {
            let moves = cx.trail.since(cx.root()).position(|spot| spot == food).expect("the trail has the meal") + 1;
            cx.offer(best, cx.root() + moves);
        } else if decision == Decision::No {
            self.candidates[index].first = cx.board.wait(first, last + 1);
        }
        Ok(decision)
    }

    fn is_never_safe(
        &mut self,
        cx: &mut Context<'_>,
        targets: &Targets,
        index: usize,
        effort: u64,
        best: &Best,
    ) -> Result<bool, Halt> {
        let candidate = &mut self.candidates[index];
        if candidate.can_be_safe || !cx.switches.uses(Rule::AnyTime) {
            return Ok(false);
        }
        let first = candidate.first.max(best.lower());
        let decision = self.backward.search_any_time(cx, (candidate.food, first), targets, effort / 4)?;
        candidate.can_be_safe = decision == Decision::Yes;
        Ok(decision == Decision::No)
    }
}
