//! Covers of most nodes, where all have none. Which to leave out is a guess, so a failure proves nothing.
//!
//! Only nodes that want two edges are left out. `spare` counts down how many more may be.

use super::{Completion, Cover, Node};
use crate::random::Rng;

impl Cover {
    /// Leaves out nodes until the rest has a cover. Returns whether `spare` was enough, and so much more
    /// [`Cover::work`].
    pub fn complete_with_fewer(&mut self, spare: &mut usize, rng: &mut Rng, effort: u64) -> bool {
        let until = self.work + effort;
        let mut lacking: Vec<_> = self.nodes().filter(|&node| self.lack(node) > 0).collect();
        while let Some(&node) = lacking.last() {
            if self.lack(node) == 0 {
                lacking.pop();
            } else if self.work >= until {
                return false;
            } else if self.mend(node) != Completion::Done {
                // A node in a corner takes the fewest choices with it.
                let candidates = self.reached().iter().copied().filter(|&other| self.wanted(other) == 2);
                let cost = |&other: &Node| 8 * self.live_neighbors(other).count() + rng.below(10);
                let Some(victim) = candidates.min_by_key(cost).filter(|_| *spare > 0) else { return false };
                lacking.extend(self.partners(victim));
                self.want(victim, 0);
                *spare -= 1;
            }
        }
        true
    }

    /// Leaves out one node of each piece of a complete cover, but for the path from `first`. Returns whether `spare` was
    /// enough.
    pub fn break_cycles(&mut self, first: Node, spare: &mut usize, rng: &mut Rng) -> bool {
        let mut is_seen: Vec<_> = self.nodes().map(|node| self.wanted(node) == 0).collect();
        for start in [first].into_iter().chain(self.nodes()) {
            if is_seen[start as usize] {
                continue;
            }
            let piece = self.line_from(start);
            piece.iter().for_each(|&node| is_seen[node as usize] = true);
            if start != first {
                let Some(fewer) = spare.checked_sub(1) else { return false };
                *spare = fewer;
                self.want(piece[rng.below(piece.len())], 0);
            }
        }
        true
    }

    /// The neighbours of `node` that are not left out.
    pub fn live_neighbors(&self, node: Node) -> impl Iterator<Item = Node> {
        self.links(node).iter().map(|&(next, _)| next).filter(|&next| self.wanted(next) > 0)
    }
}
