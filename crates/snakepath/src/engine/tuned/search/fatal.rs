//! Shows that a meal is fatal whatever the way to it, by leaping over the moves that are not chosen yet.
//!
//! A leap leaves no trail, and the later it lands, the more of the old body has gone. So a snake that dies after a leap
//! to the latest time that it can be somewhere dies after any real walk to there.

use super::survival::{Aim, Survival};
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::arrivals::Arrivals;
use crate::engine::tuned::bounds::bottlenecks::Bottlenecks;
use crate::engine::tuned::bounds::deadlines::Deadlines;
use crate::engine::tuned::bounds::sides::{Gate, Sides};
use crate::engine::tuned::context::Context;
use crate::engine::tuned::rule::Rule;
use crate::engine::tuned::tuning;
use crate::grid::Spot;

/// After a bottleneck, a stretch of this many moves without another is a room that the snake may be shut in.
const LEAST_ROOM: u32 = 4;

#[derive(Default)]
pub struct Fatal {
    bottlenecks: Bottlenecks,
    sides: Sides,
    pub survival: Survival,
}

impl Fatal {
    /// Whether every way from here to `food`, the one target of `deadlines`, cuts off too much of the room to escape in.
    /// The way must be too short to come to a cell twice.
    pub fn is_cut_off(&mut self, cx: &mut Context<'_>, deadlines: &Deadlines, food: Spot) -> Result<bool, Halt> {
        let (gate, mut cx) = (Gate { spot: cx.trail.head(), time: cx.trail.now() }, cx.branch());
        if !cx.switches.uses(Rule::Sides) || !Sides::suit(&cx, gate, deadlines) {
            return Ok(false);
        }
        cx.trail.leap(food, deadlines.limit());
        let Some(pocket) = self.survival.closed_pocket(&mut cx)? else { return Ok(false) };
        let is_cut_off = self.sides.refute(&mut cx, pocket, gate, deadlines)?;
        Ok(cx.switches.credit(Rule::Sides, is_cut_off))
    }

    /// Leaps through the bottlenecks on the way to the one target of `deadlines`, each as early as it can be passed.
    /// Returns whether all come in time, and no room behind one is too small to live in.
    pub fn pass_bottlenecks(
        &mut self,
        cx: &mut Context<'_>,
        deadlines: &Deadlines,
        earliest: &Arrivals,
    ) -> Result<bool, Halt> {
        if !cx.switches.uses(Rule::Bottlenecks) {
            return Ok(true);
        }
        let found = self.bottlenecks.find(cx, deadlines)?;
        for (index, &spot) in found.iter().enumerate() {
            let (to_go, next) = (deadlines.to_go(spot), found.get(index + 1).map_or(0, |&next| deadlines.to_go(next)));
            let soonest = cx.trail.now() + deadlines.to_go(cx.trail.head()) - to_go;
            let time = soonest.max(cx.trail.release(spot)).max(earliest.time(spot));
            if cx.switches.credit(Rule::Bottlenecks, !deadlines.allows(spot, time)) {
                return Ok(false);
            } else if to_go - next >= LEAST_ROOM || !cx.switches.uses(Rule::HeadStart) {
                let (most_cells, mut cx) = (tuning::quick_look(cx.trail), cx.branch());
                cx.trail.leap(spot, deadlines.limit() - to_go);
                let is_doomed = self.survival.is_doomed(&mut cx, Aim::Loop, most_cells)?;
                if cx.switches.credit(Rule::Bottlenecks, is_doomed) {
                    return Ok(false);
                }
            }
            cx.trail.leap(spot, time);
        }
        Ok(true)
    }
}
