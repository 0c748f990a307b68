//! Grows the route to a meal forward from the head.

use super::Meal;
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::deadlines::Deadlines;
use crate::engine::tuned::context::{Context, Decision};
use crate::engine::tuned::search::depth_first::{DepthFirst, Quest};
use crate::engine::tuned::search::fatal::Fatal;
use crate::engine::tuned::search::route_within::{MoveOrder, Probe, Waits, Within};
use crate::engine::tuned::search::survival::Aim;
use crate::engine::tuned::tuning;
use crate::grid::Spot;

/// The fate of a route that padding suggests gets this share of the effort.
const GLANCE: u64 = 16;

#[derive(Default)]
pub struct Forward {
    depth_first: DepthFirst,
    deadlines: Deadlines,
    waits: Waits,
    tools: Tools,
}

#[derive(Default)]
struct Tools {
    probe: Probe,
    fatal: Fatal,
}

struct EatSafely<'a> {
    tools: &'a mut Tools,
    meal: Meal<'a>,
    deadlines: &'a Deadlines,
    order: MoveOrder,
    root: usize,
    effort: u64,
    /// Whether some meal's fate stayed open.
    is_unsure: bool,
}

impl Forward {
    pub(super) fn search(&mut self, cx: &mut Context<'_>, meal: Meal<'_>, effort: u64) -> Result<Decision, Halt> {
        let board = cx.board;
        let earliest = |spot| meal.targets.time_through(&board, meal.earliest, spot);
        self.deadlines.flood(cx, [meal.food].into_iter(), meal.last, earliest)?;
        self.deadlines.close_exits();
        cx.with_closed(meal.food, meal.first, |cx| {
            let (order, root, deadlines) = (MoveOrder::random(cx), cx.trail.mark(), &self.deadlines);
            let mut quest =
                EatSafely { tools: &mut self.tools, meal, deadlines, order, root, effort, is_unsure: false };
            Ok(match self.depth_first.search(cx, &mut quest, effort)? {
                Decision::No if quest.is_unsure => Decision::Open,
                Decision::Open if self.waits.refute(cx, deadlines, effort)? => Decision::No,
                decision => decision,
            })
        })
    }
}

impl EatSafely<'_> {
    /// Plays the route that the bound suggests, and keeps it if the snake survives.
    fn try_padded(&mut self, cx: &mut Context<'_>) -> Result<bool, Halt> {
        let stirs = if cx.trail.mark() == self.root { tuning::stirs(cx.trail, self.effort / 4) } else { 0 };
        let (within, mut cx) = (Within { deadlines: self.deadlines, targets: self.meal.targets }, cx.branch());
        let is_safe = self.tools.probe.play(&mut cx, within, stirs)?
            && self.tools.fatal.survival.search(&mut cx, Aim::Loop, self.effort / GLANCE)? == Decision::Yes;
        Ok(cx.keep_if(is_safe))
    }

    /// Whether the snake dies even after a leap to the latest meal.
    fn is_fatal_anyway(&mut self, cx: &mut Context<'_>) -> Result<bool, Halt> {
        let (Meal { food, last, earliest, .. }, fatal, mut cx) = (self.meal, &mut self.tools.fatal, cx.branch());
        if !fatal.pass_bottlenecks(&mut cx, self.deadlines, earliest)? || cx.trail.due(food) > last {
            return Ok(true);
        }
        cx.trail.leap(food, last);
        Ok(fatal.survival.search(&mut cx, Aim::Loop, 0)? == Decision::No)
    }
}

impl Quest for EatSafely<'_> {
    fn judge(&mut self, cx: &mut Context<'_>) -> Result<Decision, Halt> {
        let Tools { probe, fatal: Fatal { survival, .. } } = &mut *self.tools;
        if cx.trail.head() == self.meal.food {
            let fate = survival.search(cx, Aim::Loop, self.effort)?;
            self.is_unsure |= fate == Decision::Open;
            return Ok(if fate == Decision::Yes { fate } else { Decision::No });
        }
        if survival.is_doomed(cx, Aim::Loop, tuning::quick_look(cx.trail))?
            || probe.bound(cx, self.deadlines)?.is_none()
        {
            return Ok(Decision::No);
        }
        if self.try_padded(cx)? {
            return Ok(Decision::Yes);
        }
        Ok(if self.is_fatal_anyway(cx)? { Decision::No } else { Decision::Open })
    }

    fn rank(&self, cx: &Context<'_>, spot: Spot) -> Option<u32> {
        self.order.rank(cx, self.deadlines, spot)
    }
}
