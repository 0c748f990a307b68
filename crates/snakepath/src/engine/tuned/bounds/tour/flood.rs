//! Lets the head wait along the graph of stages, from the position in hand and for the trail as it is now.
//!
//! The meals on the way hold the tail back. A cell is free of that only if the tail has left it before one of them, and
//! then all moves since that meal come after its release. So each move after a meal puts the release off by one, until
//! all growth is paid.

use super::graph::{Graph, release_after};
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::pocket::NONE;
use crate::engine::tuned::bounds::time_queue::TimeQueue;
use crate::engine::tuned::context::Context;
use crate::grid::Spot;

#[derive(Default)]
pub struct GraphFlood {
    /// For each node, the number of the last flood that came there.
    marks: Vec<u32>,
    floods: u32,
    queue: TimeQueue,
    /// For each number of meals to come: the moves for which they have held the tail back at the last, and can in all.
    held: Vec<(u32, u32)>,
}

impl GraphFlood {
    /// Whether the head comes from node `from` to an end within the limit. Each cell that holds it up is added to
    /// `causes`, with the least stamp that would.
    pub fn reaches_end(
        &mut self,
        cx: &mut Context<'_>,
        graph: &Graph,
        limit: u32,
        from: u32,
        causes: &mut Vec<(Spot, u32)>,
    ) -> Result<bool, Halt> {
        let nodes = graph.nodes();
        if self.marks.len() < nodes.len() || self.floods == u32::MAX {
            (self.marks, self.floods) = (vec![0; nodes.len()], 0);
        }
        self.floods += 1;
        let meals_before = nodes[from as usize].meals;
        let (mut at_meal, mut in_all) = (0, 0);
        self.held.clear();
        self.held.push((0, 0));
        for &leg in &graph.legs()[meals_before as usize..] {
            at_meal = in_all.min(at_meal + leg);
            in_all += cx.board.puzzle.growth();
            self.held.push((at_meal, in_all));
        }
        self.queue.clear();
        self.queue.push(cx.trail.now(), from);
        let mut reaches_end = false;
        while let Some((time, node)) = self.queue.pop().filter(|_| !reaches_end) {
            cx.meter.work(8)?;
            for next in nodes[node as usize].next.into_iter().filter(|&next| next != NONE) {
                let (target, mark) = (&nodes[next as usize], &mut self.marks[next as usize]);
                let unhindered = cx.board.wait(time + 1, target.release);
                if *mark == self.floods || unhindered + target.to_go > limit {
                    continue;
                }
                *mark = self.floods;
                let (at_meal, in_all) = self.held[(target.meals - meals_before) as usize];
                let release = release_after(cx, target.spot(), in_all.min(at_meal + target.since_meal));
                let (arrival, deadline) = (cx.board.wait(unhindered, release), limit - target.to_go);
                if arrival > unhindered {
                    let stamp = cx.trail.least_blocking_stamp(target.spot(), release, deadline);
                    causes.push((target.spot(), stamp));
                }
                if arrival <= deadline {
                    reaches_end |= target.is_end;
                    self.queue.push(arrival, next);
                }
            }
        }
        Ok(reaches_end)
    }
}
