//! The cells that every way from the head to a target must pass.
//!
//! Whatever the way, they are on the trail when it ends, and no sooner than their earliest arrivals. So a leap through
//! them alone leaves a position that is no worse than any real one.

use super::deadlines::Deadlines;
use crate::engine::meter::{Halt, Held};
use crate::engine::state::Flood;
use crate::engine::tuned::context::Context;
use crate::grid::Spot;

#[derive(Default)]
pub struct Bottlenecks {
    way: Vec<Spot>,
    /// The cells that can be reached from the start of that way, without its other cells.
    flood: Flood,
    held: Held,
    found: Vec<Spot>,
}

impl Bottlenecks {
    /// The bottlenecks on the way to the one target of `deadlines`, in order, without the head and the target.
    pub fn find(&mut self, cx: &mut Context<'_>, deadlines: &Deadlines) -> Result<&[Spot], Halt> {
        let (board, head, Self { way, flood, held, found }) = (cx.board, cx.trail.head(), self);
        found.clear();
        way.clear();
        way.extend([head].into_iter().chain(deadlines.descent(&board, head, 0)));
        let moves = way.len() - 1;
        let place_on_way = |spot| moves.checked_sub(deadlines.to_go(spot) as usize).filter(|&place| way[place] == spot);
        flood.start(&board, []);
        // A cell of one way is a bottleneck if nothing leads from before it to after it.
        let mut furthest = 0;
        for (place, &spot) in way[..moves].iter().enumerate() {
            if place > 0 && furthest <= place {
                found.push(spot);
            }
            let mut admits = |next, _| {
                let place = place_on_way(next);
                furthest = furthest.max(place.unwrap_or(0));
                place.is_none() && deadlines.allows(next, cx.trail.release(next))
            };
            flood.add_source(spot);
            while flood.spread(&board, &mut admits).is_some() {
                cx.meter.work(2)?;
            }
        }
        cx.meter.hold(held, flood.distances().bytes())?;
        Ok(found)
    }
}
