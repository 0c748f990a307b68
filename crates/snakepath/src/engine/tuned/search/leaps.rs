//! When the search for one safe meal keeps a table of lost moments, and which failures it tries again after a leap.

use super::lost::{Lost, Moment};
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::tour::graph::Graph;
use crate::engine::tuned::context::Context;
use crate::engine::tuned::rule::Rule;

/// The table is made once a limit has had about a millisecond of work, and this much for each node.
const WORK_BEFORE_TABLE: u64 = 1 << 17;
const WORK_PER_NODE: u64 = 16;
/// A failure of less work than this is not tried again.
const LEAST_WORK: u64 = 1 << 10;
/// Searches after leaps get at most one part in this many of all work.
const SHARE: u64 = 3;

/// For one graph and one limit.
#[derive(Default)]
pub struct Leaps {
    lost: Option<Lost>,
    /// The work so far: in all, and after leaps.
    work: u64,
    work_after_leaps: u64,
    /// Whether the trail in hand has a leap.
    is_under_way: bool,
}

impl Leaps {
    #[inline]
    pub fn is_lost(&self, graph: &Graph, moment: Moment) -> bool {
        self.lost.as_ref().is_some_and(|lost| lost.contains(graph, moment))
    }

    /// Notes that the position in hand, which is at `node`, has failed whatever its trail.
    pub fn mark_lost(&mut self, cx: &mut Context<'_>, graph: &Graph, node: u32) -> Result<(), Halt> {
        let moment = (node, cx.trail.now());
        self.lost.as_mut().map_or(Ok(()), |lost| lost.mark(cx, graph, moment))
    }

    /// Counts a step of the search. The steps after a leap count once, as part of the one that made it.
    #[inline]
    pub fn add_work(&mut self, work: u64) {
        if !self.is_under_way {
            self.work += work;
        }
    }

    pub fn begin(&mut self) {
        self.is_under_way = true;
    }

    /// The trail has no leap any more, and the search after it has taken this much work.
    pub fn end(&mut self, work: u64) {
        self.is_under_way = false;
        self.work_after_leaps += work;
    }

    pub fn bytes(&self) -> usize {
        self.lost.as_ref().map_or(0, Lost::bytes)
    }

    pub fn make_table_if_due(&mut self, cx: &mut Context<'_>, graph: &Graph, limit: u32) -> Result<(), Halt> {
        let has_waited = self.work > WORK_BEFORE_TABLE + WORK_PER_NODE * graph.nodes().len() as u64;
        let is_due = has_waited || !cx.switches.uses(Rule::HeadStart);
        if self.lost.is_none() && is_due && cx.switches.uses(Rule::Lost) {
            self.lost = Some(Lost::new(cx, graph, limit)?);
        }
        Ok(())
    }

    /// Whether to try the position in hand again, which is at `node` and has failed after this much work.
    pub fn choose(&mut self, cx: &Context<'_>, graph: &Graph, node: u32, work: u64) -> bool {
        let Some(lost) = self.lost.as_mut().filter(|_| cx.switches.uses(Rule::Leaps)) else { return false };
        // The fate of a loop that may fail needs the whole body.
        let can_leap = !self.is_under_way && !cx.trail.loops_may_fail();
        let pays = work >= LEAST_WORK && SHARE * self.work_after_leaps <= self.work;
        can_leap && (pays || !cx.switches.uses(Rule::HeadStart)) && lost.note_try(graph, (node, cx.trail.now()))
    }
}
