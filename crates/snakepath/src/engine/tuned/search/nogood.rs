//! Why a search has failed.
//!
//! The graph of stages knows all but the new trail, so a move that it allows can fail only by running into that. When every
//! move from a node has failed, the cells that were in the way are kept as a nogood: any trail that comes to this node at
//! this time, and has been on those cells no earlier, fails in the same way. Routes that tie mostly differ in cells that
//! were never in the way, so one nogood stands for very many bodies.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::engine::meter::Halt;
use crate::engine::state::{Table, Trail};
use crate::engine::tuned::bounds::pocket::NONE;
use crate::engine::tuned::context::Context;
use crate::grid::Spot;

/// Only the latest nogoods of a node are looked at; older ones seldom fit.
const MOST_TRIED: usize = 16;
/// Past this size, or a quarter of the memory limit, the nogoods are forgotten.
const MOST_BYTES: usize = 128 << 20;

/// The latest stamp of a cell is at least this.
pub type Cause = (Spot, u32);

struct Nogood {
    causes: Range<u32>,
    older: u32,
}

#[derive(Default)]
pub struct Nogoods {
    /// The latest nogood for a node, a time and the number of cells that the snake covers.
    latest: FxHashMap<(u32, u32, u32), u32>,
    nogoods: Vec<Nogood>,
    kept: Vec<Cause>,
    stamps: Table,
}

impl Nogoods {
    pub fn forget(&mut self) {
        self.latest.clear();
        self.nogoods.clear();
        self.kept.clear();
    }

    /// The causes of a nogood that fits the position in hand, which is at `node`.
    #[inline]
    pub fn fitting(&self, cx: &mut Context<'_>, node: u32) -> Result<Option<&[Cause]>, Halt> {
        let mut number = self.latest.get(&(node, cx.trail.now(), cx.trail.covered())).copied().unwrap_or(NONE);
        for _ in 0..MOST_TRIED {
            let Some(Nogood { causes, older }) = self.nogoods.get(number as usize) else { break };
            let causes = &self.kept[causes.start as usize..causes.end as usize];
            cx.meter.work(2)?;
            if causes.iter().all(|&(spot, stamp)| cx.trail.stamp(spot) >= stamp) {
                return Ok(Some(causes));
            }
            number = *older;
        }
        Ok(None)
    }

    /// Keeps why the position in hand, which is at `node`, has failed. Returns the causes, each cell once.
    pub fn keep(&mut self, cx: &Context<'_>, node: u32, causes: impl Iterator<Item = Cause>) -> &[Cause] {
        if self.bytes() > MOST_BYTES.min(cx.meter.limits.memory / 4) {
            self.forget();
        }
        self.stamps.reset(&cx.board);
        for (spot, stamp) in causes {
            if self.stamps.get(spot) < Some(stamp) {
                self.stamps.set(spot, stamp);
            }
        }
        let start = self.kept.len();
        self.kept.extend(self.stamps.filled().iter().map(|&spot| (spot, self.stamps.or_max(spot))));
        // The newest cell is the least likely to be shared, so it is compared first.
        if let Some(newest) = (start..self.kept.len()).max_by_key(|&cause| self.kept[cause].1) {
            self.kept.swap(start, newest);
        }
        let older = self.latest.insert((node, cx.trail.now(), cx.trail.covered()), self.nogoods.len() as u32);
        self.nogoods.push(Nogood { causes: start as u32..self.kept.len() as u32, older: older.unwrap_or(NONE) });
        &self.kept[start..]
    }

    pub fn bytes(&self) -> usize {
        self.latest.len() * 64 + self.nogoods.len() * size_of::<Nogood>() + self.kept.len() * size_of::<Cause>()
    }
}

/// For each cell of a fence that the snake covers, the least stamp that keeps it closed through its move.
pub fn causes_of(trail: &Trail, fence: impl Iterator<Item = (Spot, u32)>) -> impl Iterator<Item = Cause> {
    fence
        .filter(|&(spot, _)| trail.covers(spot))
        .map(|(spot, time)| (spot, trail.least_blocking_stamp(spot, trail.release(spot), time)))
}
