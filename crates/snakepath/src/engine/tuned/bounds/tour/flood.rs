//! Lets the head wait along the graph of stages, from the position in hand and for the trail as it is now.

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
}

impl GraphFlood {
    /// Whether the head comes from node `from` to an end within the limit. Each cell that holds it up is added to
    /// `causes`, with the least stamp that would.
    pub fn reaches_end(
        &mut self,
        cx: &mut Context<'_>,
        (graph, limit): (&Graph, u32),
        from: u32,
        causes: &mut Vec<(Spot, u32)>,
    ) -> Result<bool, Halt> {
        let nodes = graph.nodes();
        if self.marks.len() < nodes.len() || self.floods == u32::MAX {
            (self.marks, self.floods) = (vec![0; nodes.len()], 0);
        }
        self.floods += 1;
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
                let release = release_after(cx, target.spot(), nodes[node as usize].meals - nodes[from as usize].meals);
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
