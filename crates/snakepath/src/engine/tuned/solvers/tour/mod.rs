//! Tours: eat all the food, then reach a goal or a pose.
//!
//! Two searches take turns. The exact one raises the lower bound until it finds a route; it needs few enough foods to
//! reckon with their sets. The other finds a good order of any number of foods, and lays a route along it.

mod itinerary;
mod laying;
mod legs;

use self::itinerary::Itinerary;
use self::laying::Laying;
use self::legs::Legs;
use super::shortest::Shortest;
use super::staged::Staged;
use crate::engine::Proof;
use crate::engine::best::Best;
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::targets::Targets;
use crate::engine::tuned::bounds::tour::dead_ends::DeadEnds;
use crate::engine::tuned::bounds::tour::distances::FAR;
use crate::engine::tuned::bounds::tour::estimate::Estimate;
use crate::engine::tuned::context::{Context, Decision};
use crate::engine::tuned::search::survival::Survival;
use crate::engine::tuned::tuning::Rule;
use crate::grid::Spot;

/// A tour has more to set up than a route, so its first round is this many times as long.
const FIRST_ROUND: u64 = 64;
/// Up to this many foods the exact search mostly wins, and gets this many times the work of the other. With more, it
/// gets that much less.
const FEW_FOODS: usize = 32;
const FAVOUR: u64 = 8;

#[derive(Default)]
pub struct Tour {
    dead_ends: DeadEnds,
    estimate: Estimate,
    staged: Staged,
    first_meals: FirstMeals,
    legs: Legs,
    itinerary: Itinerary,
    laying: Laying,
    survival: Survival,
}

/// The steps of setting up that are done. Each is tried again in later rounds until its effort is enough.
#[derive(Default)]
struct Ready {
    dead_ends: bool,
    estimate: bool,
    itinerary: bool,
}

impl Tour {
    pub fn solve(&mut self, cx: &mut Context<'_>, best: &mut Best) -> Result<Proof, Halt> {
        let (board, puzzle, foods) = (cx.board, cx.board.puzzle, cx.trail.food().left());
        cx.count_node()?;
        if cx.trail.is_done(&board) {
            let (end, mut cx) = (cx.trail.mark(), cx.branch());
            if !puzzle.is_safe() || self.survival.decide(&mut cx)? {
                cx.offer(best, end);
            }
            return Ok(best.conclude());
        }
        best.set_parity(board.parity(puzzle.ends().iter().copied()));
        best.raise(cx.trail.now() + foods as u32);
        let mut effort = if cx.switches.uses(Rule::HeadStart) { FIRST_ROUND * cx.first_effort() } else { 1 };
        let mut ready = Ready::default();
        loop {
            let (exact, any_time) =
                if foods <= FEW_FOODS { (effort, effort / FAVOUR) } else { (effort / FAVOUR, effort) };
            if !ready.dead_ends
                && let Some(reason) = cx.turn(effort, |cx| self.dead_ends.survey(cx))?
            {
                ready.dead_ends = true;
                if reason.is_some() {
                    return Ok(Proof::Exhausted);
                }
            }
            if foods <= Estimate::MOST_FOOD
                && let Some(proof) = self.prove(cx, &mut ready, exact, best)?
            {
                return Ok(proof);
            }
            if let Some(proof) = self.improve(cx, &mut ready, any_time, best)? {
                return Ok(proof);
            }
            effort *= 2;
        }
    }

    fn prove(
        &mut self,
        cx: &mut Context<'_>,
        ready: &mut Ready,
        effort: u64,
        best: &mut Best,
    ) -> Result<Option<Proof>, Halt> {
        if !ready.estimate {
            // Its floods may not fit where the other search's do.
            let side = best.upper().map_or(usize::MAX, |upper| upper as usize);
            let bytes = cx.board.spots().min(side.saturating_mul(side).saturating_mul(2)) * cx.trail.food().left() * 8;
            let dead_ends = ready.dead_ends.then_some(&self.dead_ends);
            let is_affordable = bytes <= cx.meter.limits.memory / 2;
            if !is_affordable || cx.turn(effort, |cx| self.estimate.prepare(cx, dead_ends))?.is_none() {
                return Ok(None);
            }
            ready.estimate = true;
            self.staged.start();
            self.first_meals.start(&self.estimate);
        } else {
            match self.first_meals.bound(cx, &mut self.estimate, effort / 4)? {
                Bounded::OutOfReach => return Ok(Some(Proof::Exhausted)),
                Bounded::Raised => self.staged.start(),
                Bounded::Same => {}
            }
        }
        self.staged.advance(cx, &mut self.estimate, (None, effort), None, best)
    }

    fn improve(
        &mut self,
        cx: &mut Context<'_>,
        ready: &mut Ready,
        effort: u64,
        best: &mut Best,
    ) -> Result<Option<Proof>, Halt> {
        if !ready.itinerary {
            self.legs.measure(cx, |spot| ready.dead_ends && self.dead_ends.holds(spot))?;
            if !self.itinerary.start(cx, &mut self.legs)? {
                return Ok(Some(Proof::Exhausted));
            }
            ready.itinerary = true;
        }
        // Each food gets a look, however many there are, before a route is laid.
        let least = if best.upper().is_none() { 1024 * u64::from(self.legs.foods()) } else { 0 };
        self.itinerary.improve(cx, &mut self.legs, effort.max(least))?;
        let bound = self.legs.lower_bound(cx, effort / 4)?;
        if bound >= FAR {
            return Ok(Some(Proof::Exhausted));
        }
        best.raise(cx.trail.now() + bound);
        let until = cx.meter.spent() + effort / 2;
        while best.proof().is_none() {
            let food = self.itinerary.foods().iter().map(|&food| self.legs.spots[food as usize]);
            self.laying.lay(cx, food, effort / 16, best)?;
            cx.meter.work(64)?;
            if cx.meter.spent() >= until {
                break;
            }
        }
        Ok(best.proof())
    }
}

/// The exact search for one goal, aimed at each food. It sees the long waits that a tight pocket forces.
#[derive(Default)]
pub struct FirstMeals {
    shortest: Shortest,
    targets: Targets,
    is_settled: Vec<bool>,
}

enum Bounded {
    OutOfReach,
    Raised,
    Same,
}

impl FirstMeals {
    fn start(&mut self, estimate: &Estimate) {
        self.is_settled.clear();
        self.is_settled.resize(estimate.food.len(), false);
    }

    fn bound(&mut self, cx: &mut Context<'_>, estimate: &mut Estimate, effort: u64) -> Result<Bounded, Halt> {
        let (mut bounded, share) = (Bounded::Same, effort / estimate.food.len().max(1) as u64);
        for food in 0..estimate.food.len() {
            if self.is_settled[food] {
                continue;
            }
            let (proof, best) = self.reach(cx, estimate.food[food], share)?;
            let lower = best.lower();
            self.is_settled[food] = proof.is_some();
            if matches!(proof, Some(Proof::Walled | Proof::Exhausted)) {
                return Ok(Bounded::OutOfReach);
            } else if lower > estimate.not_before[food] {
                (estimate.not_before[food], bounded) = (lower, Bounded::Raised);
            }
        }
        Ok(bounded)
    }

    pub fn can_reach(&mut self, cx: &mut Context<'_>, spot: Spot, effort: u64) -> Result<Decision, Halt> {
        Ok(match self.reach(cx, spot, effort)? {
            (_, best) if best.upper().is_some() => Decision::Yes,
            (Some(_), _) => Decision::No,
            (None, _) => Decision::Open,
        })
    }

    /// What this much work proves of the way to `spot`.
    fn reach(&mut self, cx: &mut Context<'_>, spot: Spot, effort: u64) -> Result<(Option<Proof>, Best), Halt> {
        let mut best = Best::default();
        self.targets.set(&cx.board, [cx.board.cell(spot)].into_iter());
        let proof = cx.turn(effort, |cx| self.shortest.solve(cx, &mut self.targets, &mut best))?;
        Ok((proof, best))
    }
}
