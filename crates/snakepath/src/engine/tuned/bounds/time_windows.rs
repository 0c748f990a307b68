//! Each of the next moves needs a cell of its own, and a cell serves only from its earliest arrival to its deadline.
//!
//! That is a scheduling problem with jobs of one unit, which taking the earliest deadline first solves exactly. Unlike a
//! count of the pocket, it sees a shortage of room behind any number of doors.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::arrivals::Arrivals;
use super::deadlines::Deadlines;
use crate::engine::meter::Halt;
use crate::engine::tuned::context::Context;
use crate::engine::tuned::tuning::Rule;
use crate::grid::Spot;

#[derive(Default)]
pub struct TimeWindows {
    /// The first and the last move of each cell.
    windows: Vec<(u32, u32)>,
    /// The deadlines of the cells that can serve now, for the even moves and for the odd.
    ready: [BinaryHeap<Reverse<u32>>; 2],
}

impl TimeWindows {
    /// Whether no route has just the limit's length. `arrivals` are those from here that keep the deadlines.
    pub fn refute(&mut self, cx: &mut Context<'_>, arrivals: &Arrivals, deadlines: &Deadlines) -> Result<bool, Halt> {
        if cx.trail.gap() <= 2 || !cx.switches.uses(Rule::TimeWindows) {
            return Ok(false);
        }
        cx.meter.work(3 * arrivals.reached().len())?;
        let on_the_way =
            arrivals.reached().iter().filter(|&&spot| spot != cx.trail.head() && deadlines.to_go(spot) > 0);
        self.windows.clear();
        self.windows.extend(on_the_way.filter_map(|&spot| window(cx, spot, arrivals, deadlines)));
        self.windows.sort_unstable_by_key(|&window| Reverse(window));
        self.ready.iter_mut().for_each(BinaryHeap::clear);
        for time in cx.trail.now() + 1..deadlines.limit().min(cx.trail.now() + cx.trail.gap()) {
            let ready = &mut self.ready[(time & u32::from(cx.board.two_colours)) as usize];
            while let Some((_, last)) = self.windows.pop_if(|window| window.0 <= time) {
                ready.push(Reverse(last));
            }
            if !std::iter::from_fn(|| ready.pop()).any(|Reverse(last)| last >= time) {
                return Ok(cx.switches.credit(Rule::TimeWindows, true));
            }
        }
        Ok(false)
    }
}

/// The first and the last move at which a route can pass `spot`: it comes from one neighbour and goes on to another.
#[inline]
fn window(cx: &Context<'_>, spot: Spot, arrivals: &Arrivals, deadlines: &Deadlines) -> Option<(u32, u32)> {
    let sides = cx.board.around(spot).into_iter().filter(|&side| arrivals.time(side) != u32::MAX);
    let (mut first, mut last) = (u32::MAX, 0);
    for from in sides.clone() {
        let entered = arrivals.time(spot).max(arrivals.time(from) + 1);
        for to in sides.clone().filter(|&to| to != from) {
            let soonest = entered.max(arrivals.time(to).saturating_sub(1));
            let latest = deadlines.limit().saturating_sub(deadlines.to_go(to) + 1);
            if soonest <= latest {
                (first, last) = (first.min(soonest), last.max(latest));
            }
        }
    }
    (first <= last).then_some((first, last))
}
