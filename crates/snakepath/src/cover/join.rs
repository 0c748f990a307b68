//! Joins the pieces of a cover.
//!
//! Where two pieces run along opposite sides of a square, using the other two sides instead makes them one. Where no
//! such square is left, each stray piece gets a **shift**: an edge at its border is forced in, and the cover is mended
//! by the shortest trail. That may also cut pieces, but mostly where a square joins them again.

use super::{Completion, Cover, Edge, Node};
use crate::random::Rng;

/// Disjoint sets of nodes.
struct Pieces {
    leaders: Vec<Node>,
    sizes: Vec<u32>,
    count: usize,
}

impl Pieces {
    fn of(cover: &Cover) -> Self {
        let count = cover.nodes().filter(|&node| cover.wanted(node) > 0).count();
        let mut pieces = Self { leaders: cover.nodes().collect(), sizes: vec![1; cover.nodes().len()], count };
        for edge in cover.edges().filter(|&edge| cover.is_used(edge)) {
            pieces.unite(cover.ends(edge));
        }
        pieces
    }

    #[inline]
    fn leader(&mut self, mut node: Node) -> Node {
        while self.leaders[node as usize] != node {
            let above = self.leaders[self.leaders[node as usize] as usize];
            self.leaders[node as usize] = above;
            node = above;
        }
        node
    }

    /// The leaders of the smaller piece and of the larger, if the two nodes are apart.
    #[inline]
    fn apart(&mut self, nodes: [Node; 2]) -> Option<[Node; 2]> {
        let [one, other] = nodes.map(|node| self.leader(node));
        let is_smaller = self.sizes[one as usize] < self.sizes[other as usize];
        (one != other).then_some(if is_smaller { [one, other] } else { [other, one] })
    }

    #[inline]
    fn unite(&mut self, nodes: [Node; 2]) {
        if let Some([small, large]) = self.apart(nodes) {
            self.leaders[small as usize] = large;
            self.sizes[large as usize] += self.sizes[small as usize];
            self.count -= 1;
        }
    }
}

impl Cover {
    /// Makes one piece of a complete cover of cycles and at most one path. It gives up after about `effort` more
    /// [`Cover::work`], which proves nothing. The cover is complete either way, and another call goes on from there.
    pub fn join(&mut self, rng: &mut Rng, effort: u64) -> bool {
        let until = self.work.saturating_add(effort);
        loop {
            let mut pieces = Pieces::of(self);
            let borders = self.flip_squares(&mut pieces);
            self.work += 2 * self.nodes().len() as u64;
            if pieces.count <= 1 || borders.is_empty() || self.work >= until {
                return pieces.count <= 1;
            }
            for border in one_for_each_piece(borders, rng) {
                // What keeps a piece apart may lie a little way from its border.
                let mut edge = border;
                while rng.one_in(2) {
                    let end = self.ends(edge)[rng.below(2)];
                    edge = rng.pick(self.links(end)).map_or(edge, |(_, next)| next);
                }
                if self.work < until {
                    self.shift(edge, rng);
                }
            }
        }
    }

    /// Flips every square that joins two pieces. Returns the edges that still could, each with its smaller piece.
    fn flip_squares(&mut self, pieces: &mut Pieces) -> Vec<(Node, Edge)> {
        let is_live = |edge: &Edge| self.can_add(*edge) && self.ends(*edge).iter().all(|&end| self.wanted(end) > 0);
        let mut borders: Vec<_> = self.edges().filter(is_live).collect();
        loop {
            let count = pieces.count;
            borders.retain(|&edge| pieces.apart(self.ends(edge)).is_some() && !self.flip_square(edge, pieces));
            if pieces.count == count {
                break;
            }
        }
        borders.into_iter().filter_map(|edge| Some((pieces.apart(self.ends(edge))?[0], edge))).collect()
    }

    /// Flips a square that has `edge`, which lies between two pieces, as a side. Returns whether there is one.
    fn flip_square(&mut self, edge: Edge, pieces: &mut Pieces) -> bool {
        let [one, other] = self.ends(edge);
        let loose = |node| self.links(node).iter().filter(|&&(_, side)| self.can_drop(side));
        let square = loose(one).find_map(|&(near, first)| {
            loose(other).find_map(|&(far, second)| {
                let opposite = self.edge_between(near, far).filter(|&opposite| self.can_add(opposite))?;
                Some([first, second, edge, opposite])
            })
        });
        let Some(sides) = square else { return false };
        sides.into_iter().for_each(|side| self.toggle(side));
        pieces.unite([one, other]);
        true
    }

    /// Changes a complete cover into a nearby one that differs in `edge`. Returns whether it found one.
    pub fn shift(&mut self, edge: Edge, rng: &mut Rng) -> bool {
        if self.is_held(edge) {
            return false;
        }
        let (mut changed, mut lacking) = (vec![edge], self.ends(edge)[0]);
        if !self.is_used(edge) {
            for end in self.ends(edge) {
                let loose: Vec<_> = self.links(end).iter().copied().filter(|&(_, side)| self.can_drop(side)).collect();
                let Some((next, side)) = rng.pick(&loose) else { return false };
                changed.push(side);
                lacking = next;
            }
        }
        changed.iter().for_each(|&edge| self.toggle(edge));
        self.is_held[edge as usize] = true;
        let is_mended = self.mend(lacking) == Completion::Done;
        self.release(edge);
        if !is_mended {
            changed.iter().for_each(|&edge| self.toggle(edge));
        }
        is_mended
    }
}

fn one_for_each_piece(mut borders: Vec<(Node, Edge)>, rng: &mut Rng) -> Vec<Edge> {
    borders.sort_unstable();
    borders.chunk_by(|one, other| one.0 == other.0).filter_map(|edges| Some(rng.pick(edges)?.1)).collect()
}
