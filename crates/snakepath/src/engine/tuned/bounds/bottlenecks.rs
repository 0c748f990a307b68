//! The cells that every way from the head to a target must pass.
//!
//! Whatever the way, they are on the trail when it ends, and no sooner than their earliest arrivals. So a leap through
//! them alone leaves a position that is no worse than any real one.

use super::arrivals::Arrivals;
use super::deadlines::Deadlines;
use crate::engine::meter::{Halt, Held};
use crate::engine::state::Table;
use crate::engine::tuned::context::Context;
use crate::engine::tuned::tuning::Rule;
use crate::grid::Spot;

#[derive(Default)]
pub struct Bottlenecks {
    /// One way, and each of its cells' index in it; the other cells that have been seen have 0.
    way: Vec<Spot>,
    places: Table,
    stack: Vec<Spot>,
    held: Held,
}

impl Bottlenecks {
    /// Leaps through the bottlenecks on the way to the target of `deadlines`, which is left out. Returns whether all
    /// come before the limit.
    pub fn leap(&mut self, cx: &mut Context<'_>, deadlines: &Deadlines, earliest: &Arrivals) -> Result<bool, Halt> {
        if !cx.switches.uses(Rule::Bottlenecks) {
            return Ok(true);
        }
        let (board, head, Self { way, places, stack, held }) = (cx.board, cx.trail.head(), self);
        way.clear();
        way.extend([head].into_iter().chain(deadlines.descent(&board, head, 0)));
        places.reset(&board);
        (0..).zip(&*way).for_each(|(index, &spot)| places.set(spot, index));
        // A cell of one way is a bottleneck if nothing leads from before it to after it.
        let (mut reach, mut last) = (0, 0);
        for (index, &spot) in (0..).zip(&way[..way.len() - 1]) {
            if index > 0 && reach <= index {
                let time = (cx.trail.now() + index - last).max(cx.trail.release(spot)).max(earliest.time(spot));
                cx.switches.fire(Rule::Bottlenecks);
                if time >= deadlines.limit() {
                    return Ok(false);
                }
                cx.trail.leap(spot, time);
                last = index;
            }
            stack.clear();
            stack.push(spot);
            while let Some(spot) = stack.pop() {
                cx.meter.work(2)?;
                for next in board.around(spot) {
                    if let Some(other) = places.get(next) {
                        reach = reach.max(other);
                    } else if deadlines.allows(next, cx.trail.release(next)) {
                        places.set(next, 0);
                        stack.push(next);
                    }
                }
            }
        }
        cx.meter.hold(held, places.bytes())?;
        Ok(true)
    }
}
