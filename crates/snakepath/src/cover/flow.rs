//! Completes a cover, one alternating trail at a time.
//!
//! If a cover exists, it differs from the edges in use by trails that add and drop edges in turn. One of them starts at
//! each node that lacks an edge, and ends at such a node. So a node from which no trail leads refutes every cover.
//!
//! The search is by breadth, and finds walks. On a bipartite graph every such walk is a trail. Round an odd cycle a walk
//! may come back along one of its own edges; the search leaves those out, and can then no longer refute.

use super::{Cover, Edge, Node};
use crate::random::Rng;

/// How often a search that is unsure starts again from another node.
const RETRIES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Completion {
    Done,
    /// Proved: no cover has all fixed edges and no banned one.
    Impossible,
    /// None was found. Only a graph with an odd cycle gives this.
    Unsure,
}

/// How the search came to a node that then lacks an edge.
#[derive(Clone, Copy, Default)]
struct Arrival {
    search: u32,
    from: Node,
    added: Edge,
    dropped: Edge,
}

#[derive(Clone)]
pub(super) struct Search {
    number: u32,
    arrivals: Vec<Arrival>,
    queue: Vec<Node>,
}

impl Search {
    pub fn new(nodes: usize) -> Self {
        Self { number: 0, arrivals: vec![Arrival::default(); nodes], queue: Vec::new() }
    }

    fn start(&mut self, node: Node) {
        if self.number == u32::MAX {
            *self = Self::new(self.arrivals.len());
        }
        self.number += 1;
        self.arrivals[node as usize].search = self.number;
        self.queue.clear();
        self.queue.push(node);
    }

    #[inline]
    fn has_reached(&self, node: Node) -> bool {
        self.arrivals[node as usize].search == self.number
    }

    /// The edges from `node` back to the start.
    fn trail(&self, node: Node) -> impl Iterator<Item = Edge> {
        let arrival = |node: Node| (node != self.queue[0]).then(|| self.arrivals[node as usize]);
        std::iter::successors(arrival(node), move |last| arrival(last.from)).flat_map(|step| [step.dropped, step.added])
    }
}

impl Cover {
    /// Gives every node the edges that it wants. After a few changes to a complete cover this takes a few short searches.
    pub fn complete(&mut self) -> Completion {
        self.work += self.nodes().len() as u64 / 8;
        let (mut node, mut retries, mut rng) = (0, 0, Rng::new(0));
        while node < self.nodes().end {
            if self.lack(node) == 0 {
                node += 1;
                continue;
            }
            match self.mend(node) {
                Completion::Done => {}
                Completion::Unsure if retries < RETRIES => {
                    self.pass_lack_on(&mut rng);
                    (node, retries) = (0, retries + 1);
                }
                failure => return failure,
            }
        }
        Completion::Done
    }

    /// Gives one more edge to `start`, which lacks one, and to another such node. A failure changes no edge.
    pub fn mend(&mut self, start: Node) -> Completion {
        self.search.start(start);
        let (mut done, mut failure) = (0, Completion::Impossible);
        while let Some(&from) = self.search.queue.get(done) {
            done += 1;
            self.work += 2;
            for link in self.starts[from as usize]..self.starts[from as usize + 1] {
                let (via, added) = self.links[link as usize];
                if !self.can_add(added) {
                    continue;
                }
                let closes_odd_cycle = self.search.has_reached(via);
                let is_repeat = |search: &Search, edge| closes_odd_cycle && search.trail(from).any(|old| old == edge);
                if is_repeat(&self.search, added) {
                    failure = Completion::Unsure;
                    continue;
                }
                if self.lack(via) > u8::from(via == start) {
                    self.toggle_trail(from);
                    self.toggle(added);
                    return Completion::Done;
                }
                for link in self.starts[via as usize]..self.starts[via as usize + 1] {
                    let (to, dropped) = self.links[link as usize];
                    if !self.can_drop(dropped) || self.search.has_reached(to) {
                        continue;
                    }
                    if is_repeat(&self.search, dropped) {
                        failure = Completion::Unsure;
                        continue;
                    }
                    self.search.arrivals[to as usize] = Arrival { search: self.search.number, from, added, dropped };
                    self.search.queue.push(to);
                }
            }
        }
        failure
    }

    /// After a search that failed: the nodes that could lack the edge in place of its start, nearest first.
    pub fn reached(&self) -> &[Node] {
        &self.search.queue
    }

    fn pass_lack_on(&mut self, rng: &mut Rng) {
        if let Some(node) = rng.pick(&self.search.queue) {
            self.toggle_trail(node);
        }
    }

    /// Moves a lack from the start of the last search to `node`.
    fn toggle_trail(&mut self, mut node: Node) {
        while node != self.search.queue[0] {
            let Arrival { from, added, dropped, .. } = self.search.arrivals[node as usize];
            self.toggle(dropped);
            self.toggle(added);
            node = from;
        }
    }
}
