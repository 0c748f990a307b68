//! The cells that every way from the head to a target must pass.
//!
//! Whatever the way, they are on the trail when it ends, and no sooner than their earliest arrivals. So a leap through
//! them alone leaves a position that is no worse than any real one.

use super::deadlines::Deadlines;
use crate::engine::meter::{Halt, Held};
use crate::engine::state::Table;
use crate::engine::tuned::context::Context;
use crate::grid::Spot;

#[derive(Default)]
pub struct Bottlenecks {
    /// One way, and each of its cells' index in it; the other cells that have been seen have 0.
    way: Vec<Spot>,
    places: Table,
    stack: Vec<Spot>,
    held: Held,
    found: Vec<Spot>,
}

impl Bottlenecks {
    /// The bottlenecks on the way to the one target of `deadlines`, in order, without the head and the target.
    pub fn find(&mut self, cx: &mut Context<'_>, deadlines: &Deadlines) -> Result<&[Spot], Halt> {
        let (board, head, Self { way, places, stack, held, found }) = (cx.board, cx.trail.head(), self);
        found.clear();
        way.clear();
        way.extend([head].into_iter().chain(deadlines.descent(&board, head, 0)));
        places.reset(&board);
        (0..).zip(&*way).for_each(|(index, &spot)| places.set(spot, index));
        // A cell of one way is a bottleneck if nothing leads from before it to after it.
        let mut reach = 0;
        for (index, &spot) in (0..).zip(&way[..way.len() - 1]) {
            if index > 0 && reach <= index {
                found.push(spot);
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
        cx.meter.hold(held, places.bytes()).map(|()| &found[..])
    }
}
