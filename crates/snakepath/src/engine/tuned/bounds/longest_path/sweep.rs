//! The order in which the frontier programme takes cells. Its cost is exponential in the links that cross the frontier.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::frontier::SLOTS;
use super::lagrangian::Node;
use crate::engine::meter::{Halt, Meter};
use crate::engine::tuned::bounds::pocket::NONE;

#[derive(Default)]
pub struct Sweep {
    pub best: Vec<u32>,
    trial: Vec<u32>,
    /// For each node, the links that taking it would add to the frontier; `None` once it is taken.
    growth: Vec<Option<i32>>,
    queue: BinaryHeap<Reverse<(i32, i64, u32)>>,
}

impl Sweep {
    /// Tries sweeps from each side and corner. Returns whether any stays narrow enough.
    pub fn choose(&mut self, nodes: &[Node], meter: &mut Meter) -> Result<bool, Halt> {
        // More than any side, so that the first coordinate decides and the second breaks ties.
        const LINE: i64 = 1 << 14;
        let mut least = f64::INFINITY;
        for (down, right) in [(LINE, 1), (1, LINE), (LINE, LINE + 1), (LINE, -LINE - 1)] {
            for sign in [1, -1] {
                meter.work(4 * nodes.len())?;
                let cost = self
                    .sweep(nodes, |node| sign * (down * i64::from(node.cell.row) + right * i64::from(node.cell.col)));
                if cost < least {
                    least = cost;
                    std::mem::swap(&mut self.best, &mut self.trial);
                }
            }
        }
        Ok(least.is_finite())
    }

    /// Grows the taken part by whichever neighbour narrows the frontier, or else by the first in the order of `key`.
    fn sweep(&mut self, nodes: &[Node], key: impl Fn(&Node) -> i64) -> f64 {
        self.growth.clear();
        self.growth
            .extend(nodes.iter().map(|node| Some(node.links.iter().filter(|&&link| link != NONE).count() as i32)));
        self.queue.clear();
        self.queue.extend((0..).zip(nodes).map(|(index, node)| Reverse((0, key(node), index))).max());
        self.trial.clear();
        let (mut width, mut cost) = (0, 0.0);
        while let Some(Reverse((_, _, index))) = self.queue.pop() {
            let Some(growth) = self.growth[index as usize].take() else { continue };
            self.trial.push(index);
            width += growth;
            if width > SLOTS as i32 {
                return f64::INFINITY;
            }
            cost += (1u64 << width) as f64;
            for link in nodes[index as usize].links {
                if let Some(Some(growth)) = self.growth.get_mut(link as usize) {
                    *growth -= 2;
                    self.queue.push(Reverse(((*growth).clamp(-1, 1), key(&nodes[link as usize]), link)));
                }
            }
        }
        cost
    }
}
