//! Covers: sets of edges that give each node the degree that it wants.
//!
//! A line through every cell gives each cell two edges, and its two ends one. A cover drops the demand that the edges
//! form one piece, which leaves a flow problem: see [`Cover::complete`]. No cover means no line, and [`Cover::join`]
//! mostly turns a cover into one.

mod cells;
mod fewer;
mod flow;
mod join;
#[cfg(test)]
mod tests;

pub use self::cells::CellGraph;
pub use self::flow::Completion;
use self::flow::Search;

pub type Node = u32;
/// An edge's place in the list that [`Cover::new`] was given.
pub type Edge = u32;

/// A graph, and the edges of it that are in use. No node ever has more of those than it wants.
#[derive(Clone)]
pub struct Cover {
    ends: Vec<[Node; 2]>,
    /// The neighbours of all nodes, and where those of each node start.
    links: Vec<(Node, Edge)>,
    starts: Vec<u32>,
    is_used: Vec<bool>,
    /// Whether an edge is fixed or banned, and so stays as it is.
    is_held: Vec<bool>,
    wanted: Vec<u8>,
    degrees: Vec<u8>,
    search: Search,
    work: u64,
}

impl Cover {
    /// Each node wants two edges, and none is in use. The graph has no loops and no parallel edges.
    pub fn new(nodes: usize, ends: Vec<[Node; 2]>) -> Self {
        let mut starts = vec![0; nodes + 1];
        for &node in ends.as_flattened() {
            starts[node as usize] += 1;
        }
        for node in 0..nodes {
            starts[node + 1] += starts[node];
        }
        let mut links = vec![(0, 0); 2 * ends.len()];
        for (edge, &[one, other]) in ends.iter().enumerate().rev() {
            for (from, to) in [(one, other), (other, one)] {
                starts[from as usize] -= 1;
                links[starts[from as usize] as usize] = (to, edge as Edge);
            }
        }
        Self {
            links,
            starts,
            is_used: vec![false; ends.len()],
            is_held: vec![false; ends.len()],
            ends,
            wanted: vec![2; nodes],
            degrees: vec![0; nodes],
            search: Search::new(nodes),
            work: 0,
        }
    }

    pub fn nodes(&self) -> std::ops::Range<Node> {
        0..self.wanted.len() as Node
    }

    pub fn edges(&self) -> std::ops::Range<Edge> {
        0..self.ends.len() as Edge
    }

    #[inline]
    pub fn ends(&self, edge: Edge) -> [Node; 2] {
        self.ends[edge as usize]
    }

    /// The neighbours of `node`, each with the edge to it.
    #[inline]
    pub fn links(&self, node: Node) -> &[(Node, Edge)] {
        &self.links[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    pub fn edge_between(&self, one: Node, other: Node) -> Option<Edge> {
        let (from, to) = if self.links(one).len() <= self.links(other).len() { (one, other) } else { (other, one) };
        self.links(from).iter().find(|&&(next, _)| next == to).map(|&(_, edge)| edge)
    }

    #[inline]
    pub fn is_used(&self, edge: Edge) -> bool {
        self.is_used[edge as usize]
    }

    /// Whether `edge` is fixed or banned.
    #[inline]
    pub fn is_held(&self, edge: Edge) -> bool {
        self.is_held[edge as usize]
    }

    #[inline]
    pub fn wanted(&self, node: Node) -> u8 {
        self.wanted[node as usize]
    }

    /// How many more edges `node` wants.
    #[inline]
    pub fn lack(&self, node: Node) -> u8 {
        self.wanted[node as usize] - self.degrees[node as usize]
    }

    /// The nodes that all calls so far have looked at: a measure of time, some 10 ns each.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Sets the edges that `node` wants; 0 takes it out of the graph. Fails, with no change, if more are fixed.
    pub fn want(&mut self, node: Node, degree: u8) -> bool {
        if self.fixed_at(node) > degree {
            return false;
        }
        self.shed(node, degree);
        self.wanted[node as usize] = degree;
        true
    }

    /// Puts `edge` into every cover. Fails, with no change, if it is banned or an end has all its edges fixed.
    pub fn fix(&mut self, edge: Edge) -> bool {
        if !self.is_used(edge) {
            let ends = self.ends(edge);
            if self.is_held(edge) || ends.iter().any(|&end| self.fixed_at(end) == self.wanted(end)) {
                return false;
            }
            for end in ends {
                self.shed(end, self.wanted(end) - 1);
            }
            self.toggle(edge);
        }
        self.is_held[edge as usize] = true;
        true
    }

    /// Keeps `edge` out of every cover. Fails, with no change, if it is fixed.
    pub fn ban(&mut self, edge: Edge) -> bool {
        if self.is_used(edge) {
            if self.is_held(edge) {
                return false;
            }
            self.toggle(edge);
        }
        self.is_held[edge as usize] = true;
        true
    }

    /// Takes back [`Cover::fix`] or [`Cover::ban`].
    pub fn release(&mut self, edge: Edge) {
        self.is_held[edge as usize] = false;
    }

    /// Uses `edge` if both ends have room for it. Completing the cover changes few of the edges in use.
    pub fn prefer(&mut self, edge: Edge) {
        if self.can_add(edge) && self.ends(edge).iter().all(|&end| self.lack(end) > 0) {
            self.toggle(edge);
        }
    }

    /// The neighbours that edges in use lead to.
    pub fn partners(&self, node: Node) -> impl Iterator<Item = Node> {
        self.links(node).iter().filter(|&&(_, edge)| self.is_used(edge)).map(|&(next, _)| next)
    }

    /// The nodes of the piece of `first` in order: round a cycle, or from one end of a path to the other.
    pub fn line_from(&self, first: Node) -> Vec<Node> {
        let (mut line, mut before, mut here) = (vec![first], first, first);
        while let Some(next) = self.partners(here).find(|&next| next != before).filter(|&next| next != first) {
            line.push(next);
            (before, here) = (here, next);
        }
        line
    }

    #[inline]
    fn can_add(&self, edge: Edge) -> bool {
        !self.is_used(edge) && !self.is_held(edge)
    }

    #[inline]
    fn can_drop(&self, edge: Edge) -> bool {
        self.is_used(edge) && !self.is_held(edge)
    }

    fn fixed_at(&self, node: Node) -> u8 {
        self.links(node).iter().filter(|&&(_, edge)| self.is_used(edge) && self.is_held(edge)).count() as u8
    }

    /// Drops edges of `node` until it has at most `degree`.
    fn shed(&mut self, node: Node, degree: u8) {
        while self.degrees[node as usize] > degree {
            let loose = self.links(node).iter().find(|&&(_, edge)| self.can_drop(edge));
            self.toggle(loose.expect("the caller has counted the fixed edges").1);
        }
    }

    #[inline]
    fn toggle(&mut self, edge: Edge) {
        let was_used = self.is_used(edge);
        self.is_used[edge as usize] = !was_used;
        for end in self.ends(edge) {
            let degree = &mut self.degrees[end as usize];
            *degree = if was_used { *degree - 1 } else { *degree + 1 };
        }
    }
}
