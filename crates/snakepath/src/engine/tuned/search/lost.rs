//! The moments at which a node is **lost**: no route goes on from there then, whatever the trail.
//!
//! A moment whose moves all lead to lost ones is lost too. So what is proved of a room near the food spreads back over
//! all the ways of killing time before it, which a search over moves would have to try one by one.

use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::tour::graph::Graph;
use crate::engine::tuned::context::Context;

/// A node, and the move that enters it.
pub type Moment = (u32, u32);

/// For routes to one meal of just `limit` moves. A node has a bit for each of its last 64 moments.
pub struct Lost {
    limit: u32,
    /// 1 where colours rule out every second move, else 0.
    shift: u32,
    lost: Vec<u64>,
    /// The moments that have been searched from after a leap.
    tried: Vec<u64>,
    unspread: Vec<Moment>,
}

impl Lost {
    pub fn new(cx: &mut Context<'_>, graph: &Graph, limit: u32) -> Result<Self, Halt> {
        let (nodes, shift) = (graph.nodes(), u32::from(cx.board.two_colours));
        let (lost, tried) = (vec![0; nodes.len()], vec![0; nodes.len()]);
        let mut table = Self { limit, shift, lost, tried, unspread: Vec::new() };
        for (number, node) in (0..).zip(nodes).filter(|(_, node)| !node.is_end && node.to_go <= limit) {
            for time in (node.earliest..limit - node.to_go + 1).step_by(1 << shift).rev().take(64) {
                if table.has_no_move(graph, (number, time)) {
                    table.mark(cx, graph, (number, time))?;
                }
                cx.meter.work(1)?;
            }
        }
        Ok(table)
    }

    pub fn bytes(&self) -> usize {
        (self.lost.len() + self.tried.len() + self.unspread.capacity()) * size_of::<u64>()
    }

    #[inline]
    fn bit(&self, graph: &Graph, (node, time): Moment) -> u64 {
        let spare = (self.limit - time).wrapping_sub(graph.nodes()[node as usize].to_go);
        1u64.checked_shl(spare >> self.shift).unwrap_or(0)
    }

    #[inline]
    pub fn contains(&self, graph: &Graph, moment: Moment) -> bool {
        self.lost[moment.0 as usize] & self.bit(graph, moment) != 0
    }

    /// Returns whether the moment is new, and not known to be lost.
    pub fn note_try(&mut self, graph: &Graph, moment: Moment) -> bool {
        let (bit, tried) = (self.bit(graph, moment), self.tried[moment.0 as usize]);
        self.tried[moment.0 as usize] |= bit;
        bit & !tried & !self.lost[moment.0 as usize] != 0
    }

    /// Notes that a moment is lost, and all that follows from that.
    pub fn mark(&mut self, cx: &mut Context<'_>, graph: &Graph, moment: Moment) -> Result<(), Halt> {
        self.unspread.clear();
        self.add(graph, moment);
        while let Some((node, time)) = self.unspread.pop() {
            cx.meter.work(6)?;
            for before in graph.before(node) {
                let is_in_time = time > graph.nodes()[before as usize].earliest;
                if is_in_time && self.has_no_move(graph, (before, time - 1)) {
                    self.add(graph, (before, time - 1));
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, graph: &Graph, moment: Moment) {
        let new = self.bit(graph, moment) & !self.lost[moment.0 as usize];
        if new != 0 {
            self.lost[moment.0 as usize] |= new;
            self.unspread.push(moment);
        }
    }

    fn has_no_move(&self, graph: &Graph, (node, time): Moment) -> bool {
        let is_move = |next: u32| {
            let is_in_time = graph.nodes().get(next as usize).is_some_and(|next| {
                next.release <= time + 1
                    && time + 1 + next.to_go <= self.limit
                    && (!next.is_end || time + 1 == self.limit)
            });
            is_in_time && !self.contains(graph, (next, time + 1))
        };
        !graph.nodes()[node as usize].next.into_iter().any(is_move)
    }
}
