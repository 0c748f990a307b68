//! The shortest route to some targets: it closes the gap between the two bounds.

use super::first_way::FirstWay;
use super::from_loop::FromLoop;
use crate::engine::Proof;
use crate::engine::best::Best;
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::deadlines::Deadlines;
use crate::engine::tuned::bounds::targets::Targets;
use crate::engine::tuned::context::{Context, Decision};
use crate::engine::tuned::rule::Rule;
use crate::engine::tuned::schedule::{Share, take_turns};
use crate::engine::tuned::search::route_within::{RouteWithin, Within};
use crate::engine::tuned::search::survival::{Aim, Survival};
use crate::engine::tuned::tuning;

/// A round ends after this many questions that stay open.
const MISSES_PER_ROUND: u32 = 3;
/// The distance between two limits grows by this factor, up to the most that any board needs.
const GALLOP: u32 = 4;
const MOST_STRIDE: u32 = 1 << 24;
/// A target nearer to the body than this is not worth a ring.
const LEAST_RING: u32 = 32;

#[derive(Default)]
pub struct Shortest {
    first_way: FirstWay,
    deadlines: Deadlines,
    within: RouteWithin,
    survival: Survival,
    from_loop: FromLoop,
}

/// The questions about limits for one set of targets.
struct Run<'a> {
    tools: &'a mut Shortest,
    targets: &'a Targets,
    best: &'a mut Best,
    /// Whether the snake is known to reach a target or a loop.
    gets_away: bool,
}

impl Shortest {
    pub fn solve(&mut self, cx: &mut Context<'_>, targets: &mut Targets, best: &mut Best) -> Result<Proof, Halt> {
        if let Some(proof) = self.try_first_way(cx, targets, best)? {
            return Ok(proof);
        }
        // A question about a limit floods all that lies between the head and the goal; this looks at the pocket alone.
        if self.survival.is_doomed(cx, Aim::LoopOr(targets), 2 * tuning::quick_look(cx.trail))? {
            return Ok(Proof::Exhausted);
        }
        if let Some(proof) = self.by_ring(cx, targets, best)? {
            return Ok(proof);
        }
        self.close_gap(cx, targets, best)
    }

    fn try_first_way(
        &mut self,
        cx: &mut Context<'_>,
        targets: &Targets,
        best: &mut Best,
    ) -> Result<Option<Proof>, Halt> {
        cx.count_node()?;
        best.set_parity(targets.parity);
        let Some(end) = cx.alone(|cx| self.first_way.find(cx, targets, best))? else { return Ok(Some(Proof::Walled)) };
        let mut cx = cx.branch();
        if best.proof().is_none() && self.first_way.play(&mut cx, targets, end)? {
            cx.offer(best, cx.trail.mark());
        }
        Ok(best.proof())
    }

    /// Keeps the work near the body when one target lies far off on open ground.
    ///
    /// Every route crosses the ring of cells round the target that is just inside all of the body and all closed cells,
    /// and has at least the ring's radius still to go. So the shortest route to the ring gives a lower bound, and it is
    /// the start of a shortest route if no wall is in the way from where it ends.
    fn by_ring(&mut self, cx: &mut Context<'_>, targets: &mut Targets, best: &mut Best) -> Result<Option<Proof>, Halt> {
        let (board, earliest) = (cx.board, &self.first_way.earliest);
        let closed = board.puzzle.closed().iter().map(|&(cell, _)| board.spot(cell));
        let nearest = cx.trail.body().chain(closed).map(|spot| targets.to_go(&board, spot)).min();
        let radius = nearest.unwrap_or(0).saturating_sub(1);
        let least = if cx.switches.uses(Rule::HeadStart) { LEAST_RING } else { 1 };
        // The waiting head has already flooded whatever walls made it go round.
        let is_flooded = earliest.reached().len() > 8 * (radius as usize + cx.trail.gap() as usize) && least > 1;
        if targets.spots().len() > 1 || radius < least || is_flooded || !cx.switches.uses(Rule::Ring) {
            return Ok(None);
        }
        targets.widen(radius);
        let mut to_ring = Best::default();
        let proof = match self.try_first_way(cx, targets, &mut to_ring) {
            Ok(None) => self.close_gap(cx, targets, &mut to_ring).map(Some),
            settled => settled,
        };
        targets.widen(0);
        best.raise(to_ring.lower() + radius);
        if proof? != Some(Proof::Shortest) {
            return proof;
        }
        let mut onward = cx.branch();
        onward.follow(to_ring.route().expect("it is settled"));
        if let Some(end) = self.first_way.find(&mut onward, targets, &mut Best::default())?
            && self.first_way.play(&mut onward, targets, end)?
        {
            onward.offer(best, onward.trail.mark());
        }
        drop(onward);
        self.first_way.start(cx, targets);
        cx.switches.credit(Rule::Ring, best.proof().is_some());
        Ok(best.proof())
    }

    fn close_gap(&mut self, cx: &mut Context<'_>, targets: &Targets, best: &mut Best) -> Result<Proof, Halt> {
        let mut run = Run { tools: self, targets, best, gets_away: false };
        take_turns(cx, &mut run, &[Share { quarters: 4, step: Run::ask_round }])
    }
}

impl Run<'_> {
    /// Asks for routes within limits that gallop up from the lower bound, or halve the gap to the upper one. A question
    /// that stays open is asked again in the next round, with other choices.
    fn ask_round(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Option<Proof>, Halt> {
        let step = self.best.step();
        let (mut from, mut stride, mut misses) = (0, 0, 0);
        while misses < MISSES_PER_ROUND && self.best.proof().is_none() {
            let lower_before = self.best.lower();
            from = from.max(lower_before);
            let limit = match self.best.upper() {
                Some(upper) if from >= upper => break,
                Some(upper) => from + stride.min((upper - 1 - from) / (2 * step) * step),
                None => from + stride,
            };
            let decision = self.ask(cx, limit, effort)?;
            stride = (GALLOP * stride + step).min(MOST_STRIDE);
            if decision == Decision::Open && (lower_before + 1..limit).contains(&self.best.lower()) {
                // The bounds moved, so the easiest question is now at the new lower bound.
                (from, stride) = (0, 0);
            } else if decision == Decision::Open {
                from = limit + step;
                misses += 1;
            }
            // Limits alone never prove that there is no route at all.
            if !self.gets_away && self.best.upper().is_none() && (decision == Decision::No || misses == 1) {
                match self.get_away(cx, effort)? {
                    Decision::No => return Ok(Some(Proof::Exhausted)),
                    Decision::Yes => self.gets_away = true,
                    Decision::Open => misses += u32::from(decision == Decision::No),
                }
            }
        }
        Ok(self.best.proof())
    }

    /// Asks for a route of at most `limit` moves, and moves the bounds by the answer.
    fn ask(&mut self, cx: &mut Context<'_>, limit: u32, effort: u64) -> Result<Decision, Halt> {
        let Self { tools, targets, best, .. } = self;
        let (board, earliest) = (cx.board, &mut tools.first_way.earliest);
        earliest.extend(&board, &targets.guide(&board, cx.trail), limit, &mut cx.meter)?;
        let ends = earliest.ends().iter().copied().filter(|&end| earliest.time(end) <= limit);
        tools.deadlines.flood(cx, ends, limit, |_, spot| targets.time_through(&board, earliest, spot))?;
        let mut cx = cx.branch();
        let (decision, least) =
            tools.within.decide(&mut cx, Within { deadlines: &tools.deadlines, targets }, effort)?;
        best.raise(if decision == Decision::No { limit + 1 } else { least });
        if decision == Decision::Yes {
            cx.offer(best, cx.trail.mark());
        }
        Ok(decision)
    }

    /// Looks for any way to a target or a loop, and offers the route that it gives.
    fn get_away(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Decision, Halt> {
        let Self { tools, targets, best, .. } = self;
        // One look can go much further than those of a search, which it needs in a maze with nowhere to turn.
        if tools.survival.is_doomed(cx, Aim::LoopOr(targets), effort as usize)? {
            return Ok(Decision::No);
        }
        let mut cx = cx.branch();
        let (root, decision) = (cx.root(), tools.survival.search(&mut cx, Aim::LoopOr(targets), effort)?);
        if decision == Decision::Yes && targets.contains(&cx.board, cx.trail.head()) {
            cx.offer(best, cx.trail.mark());
        } else if decision == Decision::Yes && cx.switches.uses(Rule::FromLoop) {
            tools.from_loop.offer(&mut cx, targets, root, best)?;
            cx.switches.credit(Rule::FromLoop, best.upper().is_some());
        }
        Ok(decision)
    }
}
