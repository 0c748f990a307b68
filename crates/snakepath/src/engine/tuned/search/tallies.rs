//! The number of routes that go on from a position, kept so that counting need not list them.
//!
//! The graph's node knows all of a position but the new trail. A cell of that trail matters only while some route within
//! the limit can still come to it. So positions that agree on those cells have the same ways on, unless the snake must
//! survive the end, for which all of the body counts.

use crate::engine::key_set::KeySet;
use crate::engine::meter::{Halt, Held};
use crate::engine::state::Table;
use crate::engine::tuned::bounds::tour::graph::Graph;
use crate::engine::tuned::context::Context;

#[derive(Default)]
pub struct Tallies {
    /// The last move at which a route can be on each cell.
    last_uses: Table,
    keys: KeySet,
    routes: Vec<u64>,
    key: Vec<u32>,
    held: Held,
}

impl Tallies {
    pub fn new(cx: &Context<'_>, graph: &Graph, limit: u32) -> Self {
        let mut tallies = Self::default();
        tallies.last_uses.reset(&cx.board);
        for node in graph.nodes().iter().filter(|node| node.to_go <= limit) {
            if tallies.last_uses.get(node.spot()) < Some(limit - node.to_go) {
                tallies.last_uses.set(node.spot(), limit - node.to_go);
            }
        }
        tallies
    }

    /// The routes from the position in hand, which is at `node`, if they have been counted.
    pub fn get(&mut self, cx: &mut Context<'_>, node: u32) -> Result<Option<u64>, Halt> {
        self.write_key(cx, node)?;
        Ok(self.keys.find(&self.key).map(|number| self.routes[number as usize]))
    }

    /// Keeps a count, as long as that takes at most half of the memory.
    pub fn set(&mut self, cx: &mut Context<'_>, node: u32, routes: u64) -> Result<(), Halt> {
        let bytes = self.last_uses.bytes() + self.keys.bytes() + 8 * self.routes.len();
        self.write_key(cx, node)?;
        if bytes < cx.meter.limits.memory / 2 && self.keys.insert(&self.key).1 {
            self.routes.push(routes);
        }
        cx.meter.hold(&mut self.held, bytes)
    }

    fn write_key(&mut self, cx: &mut Context<'_>, node: u32) -> Result<(), Halt> {
        let (trail, now) = (&*cx.trail, cx.trail.now());
        let new_body = trail.body().rev().take(now as usize);
        let in_reach = new_body.filter(|&spot| self.last_uses.get(spot) > Some(now));
        self.key.clear();
        self.key.extend([node, now, trail.covered()]);
        self.key.extend(in_reach.flat_map(|spot| [spot, trail.stamp(spot)]));
        cx.meter.work(16 + trail.covered().min(now) as usize)
    }
}
