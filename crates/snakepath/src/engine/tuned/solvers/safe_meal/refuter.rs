//! What the other searches for a meal know, for the one that learns from its failures.
//!
//! Every route from a position stays among the cells that a waiting head reaches in time. So the cells of the trail that
//! hold that head up are the cause of whatever is proved about those routes, with the fence of any pocket that it dies in.

use super::backward::{Backward, Meal};
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::arrivals::Arrivals;
use crate::engine::tuned::bounds::deadlines::Deadlines;
use crate::engine::tuned::bounds::targets::Targets;
use crate::engine::tuned::context::{Context, Decision};
use crate::engine::tuned::search::learning::Refuter;
use crate::engine::tuned::search::nogood::{self, Cause};
use crate::engine::tuned::search::route_within::Probe;
use crate::grid::Spot;

#[derive(Default)]
pub struct Tools {
    deadlines: Deadlines,
    /// The food, if only one is in reach.
    only_food: Option<Spot>,
    probe: Probe,
    backward: Backward,
    arrivals: Arrivals,
}

pub struct MealRefuter<'a> {
    pub tools: &'a mut Tools,
    pub targets: &'a Targets,
    /// The arrivals from the first position.
    pub earliest: &'a mut Arrivals,
}

impl Refuter for MealRefuter<'_> {
    fn prepare(&mut self, cx: &mut Context<'_>, limit: u32) -> Result<(), Halt> {
        let (board, Self { tools, targets, earliest }) = (cx.board, self);
        earliest.extend(&board, &targets.guide(&board, cx.trail), limit, &mut cx.meter)?;
        let food = earliest.ends().iter().copied().filter(|&food| earliest.time(food) <= limit);
        tools.only_food = food.clone().next().filter(|_| food.clone().count() == 1);
        tools.deadlines.flood(cx, food, limit, |_, spot| targets.time_through(&board, earliest, spot))?;
        tools.deadlines.close_exits();
        Ok(())
    }

    fn judge(&mut self, cx: &mut Context<'_>, causes: &mut Vec<Cause>) -> Result<Decision, Halt> {
        let (Tools { deadlines, only_food, probe, backward, arrivals }, board) = (&mut *self.tools, cx.board);
        let (limit, has_way) = (deadlines.limit(), probe.bound(cx, deadlines)?.is_some());
        arrivals.reset(&board, Some(limit));
        arrivals.offer(&deadlines.guide(cx.trail), cx.trail.head(), cx.trail.now());
        arrivals.extend(&board, &deadlines.guide(cx.trail), limit, &mut cx.meter)?;
        backward.fatal.survival.start_fence(cx);
        let decision = match only_food.filter(|_| !cx.trail.loops_may_fail()) {
            _ if !has_way => Decision::No,
            // More than the first step back costs more than it saves.
            Some(food) => backward.search(
                cx,
                Meal { food, first: limit, last: limit, targets: self.targets, earliest: arrivals },
                1,
            )?,
            None => Decision::Open,
        };
        if decision == Decision::No {
            let sides = arrivals
                .reached()
                .iter()
                .flat_map(|&spot| board.around(spot).map(|side| (side, arrivals.time(spot) + 1)));
            let in_the_way =
                sides.filter(|&(side, time)| deadlines.allows(side, time) && cx.trail.release(side) > time);
            let fence = in_the_way.map(|(side, _)| (side, limit - deadlines.to_go(side)));
            causes.extend(nogood::causes_of(cx.trail, fence.chain(backward.fatal.survival.fence())));
        }
        Ok(decision)
    }
}
