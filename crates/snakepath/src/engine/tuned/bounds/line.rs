//! Is there one line through all of some cells? It branches on edges, and not on the head's next move.
//!
//! Each step fixes or bans an edge, and then draws what follows:
//!
//! - A cell that has its two edges gets no third, and one that has only two left needs both.
//! - An edge between the two ends of a chain of fixed edges would close a cycle.
//! - Where some cells must come in a given order, a chain has them in that order or its reverse, and skips none.
//! - The edges that are left must hold a cover; see [`crate::cover`].
//! - With its ends tied together the line is a cycle through all cells, so no one cell may cut those edges in two.
//!
//! Joining the pieces of the cover mostly gives a line at once. If it does not, every line has an edge that leaves each
//! piece, so the search branches where a piece has the fewest of those.

use super::biconnected::Components;
use crate::cover::{CellGraph, Completion, Cover, Edge, Node};
use crate::engine::meter::Halt;
use crate::engine::tuned::context::{Context, Decision};

/// Joining the first cover gets this share of the effort. Later ones get one quick try.
const JOIN_SHARE: u64 = 8;
/// The meter's units for one of the cover's, and for one pass over a node.
pub const COVER_WORK: usize = 3;
const PASS_WORK: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// Any line that is taken, within about this much work. One that is not may be shown again.
    One { effort: u64 },
    /// Each line once.
    All,
}

/// Takes a line, as the nodes of its cells. `true` ends the search.
pub type Judge<'j> = dyn FnMut(&mut Context<'_>, &[Node]) -> Result<bool, Halt> + 'j;

pub struct LineSearch {
    /// The cells, and then two nodes that stand before the line's first cell and after its last.
    cover: Cover,
    /// The edges that have been fixed or banned, in order.
    held: Vec<Edge>,
    /// The place of each node among those that must come in order, the two outer ones included.
    places: Vec<Option<u32>>,
    components: Components,
    /// The cover's work that the meter has been told of.
    metered: u64,
}

/// The other half of a choice: `held` is cut to this length, and then the edge is fixed or banned.
struct Untried {
    held: usize,
    edge: Edge,
    is_fixed: bool,
}

impl LineSearch {
    /// Looks for lines from one of `firsts` to one of `lasts`. Where colours count, each list must have only one.
    pub fn new(graph: &CellGraph, firsts: &[Node], lasts: &[Node]) -> Self {
        let (before, after) = (graph.cells().len() as Node, graph.cells().len() as Node + 1);
        let mut edges = graph.edges();
        edges.extend(firsts.iter().map(|&first| [first, before]));
        edges.extend(lasts.iter().map(|&last| [last, after]));
        let mut cover = Cover::new(graph.cells().len() + 2, edges);
        cover.want(before, 1);
        cover.want(after, 1);
        graph.prefer_blocks(&mut cover, (0, 0));
        Self { cover, held: Vec::new(), places: Vec::new(), components: Components::default(), metered: 0 }
    }

    /// Only lines that pass these nodes in this order.
    pub fn in_order(mut self, nodes: &[Node]) -> Self {
        let count = self.cover.nodes().end;
        self.places = vec![None; count as usize];
        for (place, &node) in (0..).zip([count - 2].iter().chain(nodes).chain(&[count - 1])) {
            self.places[node as usize] = Some(place);
        }
        self
    }

    /// Only lines that pass these neighbours one after the other, in either direction.
    pub fn through(mut self, run: &[Node]) -> Self {
        for pair in run.windows(2) {
            let edge = self.cover.edge_between(pair[0], pair[1]).expect("the nodes are neighbours");
            self.cover.fix(edge);
        }
        self
    }

    /// Shows lines to `judge` until it takes one.
    pub fn search(&mut self, cx: &mut Context<'_>, wanted: Wanted, judge: &mut Judge<'_>) -> Result<Decision, Halt> {
        // Making the graph took about two passes.
        cx.meter.work(2 * PASS_WORK * self.cover.nodes().len())?;
        let (until, mut join_effort) = match wanted {
            Wanted::One { effort } => (cx.meter.spent() + effort, effort / JOIN_SHARE),
            Wanted::All => (u64::MAX, 0),
        };
        let (lists_all, mut is_possible, mut untried) = (wanted == Wanted::All, true, Vec::<Untried>::new());
        loop {
            cx.count_node()?;
            if is_possible && self.draw_conclusions(cx)? {
                let is_line = self.join(cx, std::mem::take(&mut join_effort))?;
                let choice = if is_line { self.loose_edge(cx) } else { self.border_edge(cx) };
                if is_line && (!lists_all || choice.is_none()) && judge(cx, &self.line())? {
                    return Ok(Decision::Yes);
                } else if choice.is_some() && cx.meter.spent() >= until {
                    return Ok(Decision::Open);
                } else if let Some(edge) = choice {
                    // After a line that was not taken, another is wanted; in a list, this one must come to its end.
                    let is_fixed = lists_all || !is_line;
                    untried.push(Untried { held: self.held.len(), edge, is_fixed: !is_fixed });
                    is_possible = self.hold(edge, is_fixed);
                    continue;
                }
            }
            let Some(Untried { held, edge, is_fixed }) = untried.pop() else { return Ok(Decision::No) };
            self.release(held);
            is_possible = self.hold(edge, is_fixed);
        }
    }

    fn hold(&mut self, edge: Edge, is_fixed: bool) -> bool {
        self.held.push(edge);
        if is_fixed { self.cover.fix(edge) } else { self.cover.ban(edge) }
    }

    fn release(&mut self, kept: usize) {
        self.held.drain(kept..).for_each(|edge| self.cover.release(edge));
    }

    /// The neighbours of `node` by edges that are fixed.
    fn fixed(&self, node: Node) -> impl Iterator<Item = Node> {
        let links = self.cover.links(node).iter();
        links.filter(|&&(_, edge)| self.cover.is_held(edge) && self.cover.is_used(edge)).map(|&(next, _)| next)
    }

    /// The edges of `node` that are neither fixed nor banned.
    fn free(&self, node: Node) -> impl Iterator<Item = (Node, Edge)> {
        self.cover.links(node).iter().copied().filter(|&(_, edge)| !self.cover.is_held(edge))
    }

    /// Returns whether a line may be left.
    fn draw_conclusions(&mut self, cx: &mut Context<'_>) -> Result<bool, Halt> {
        let mut unchecked: Vec<Node> = self.cover.nodes().collect();
        while !unchecked.is_empty() {
            cx.meter.work(PASS_WORK * self.cover.nodes().len())?;
            if !self.keep_degrees(&mut unchecked) {
                return Ok(false);
            }
            for edge in self.closing_edges() {
                unchecked.extend(self.cover.ends(edge));
                self.hold(edge, false);
            }
        }
        Ok(self.keeps_order() && self.cover.complete() != Completion::Impossible && self.is_biconnected(cx)?)
    }

    /// Decides the edges of each node that has no choice left. Returns whether all nodes can still get their edges.
    fn keep_degrees(&mut self, unchecked: &mut Vec<Node>) -> bool {
        while let Some(node) = unchecked.pop() {
            let (lack, free) =
                (usize::from(self.cover.wanted(node)) - self.fixed(node).count(), self.free(node).count());
            if free < lack {
                return false;
            } else if free > 0 && (lack == 0 || lack == free) {
                for (next, edge) in self.free(node).collect::<Vec<_>>() {
                    unchecked.push(next);
                    if !self.hold(edge, lack > 0) {
                        return false;
                    }
                }
            }
        }
        true
    }

    /// The ends of the chains of fixed edges.
    fn chain_ends(&self) -> impl Iterator<Item = Node> {
        self.cover.nodes().filter(|&node| self.fixed(node).count() == 1)
    }

    fn chain(&self, end: Node) -> impl Iterator<Item = Node> {
        let step = |&(before, here): &(Node, Node)| Some((here, self.fixed(here).find(|&next| next != before)?));
        std::iter::successors(Some((end, end)), step).map(|(_, here)| here)
    }

    /// The free edges between the two ends of a chain.
    fn closing_edges(&self) -> Vec<Edge> {
        let closing = |end| self.cover.edge_between(end, self.chain(end).last().filter(|&far| far > end)?);
        self.chain_ends().filter_map(closing).filter(|&edge| !self.cover.is_held(edge)).collect()
    }

    fn keeps_order(&self) -> bool {
        let is_in_order = |end| {
            let places: Vec<_> = self.chain(end).filter_map(|node| self.places[node as usize]).collect();
            places.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1)
        };
        self.places.is_empty() || self.chain_ends().all(is_in_order)
    }

    fn is_biconnected(&mut self, cx: &mut Context<'_>) -> Result<bool, Halt> {
        let (nodes, mut links, mut starts) = (self.cover.nodes().end, Vec::new(), vec![0]);
        for node in 0..nodes {
            links.extend(self.fixed(node).chain(self.free(node).map(|(next, _)| next)));
            links.extend((node + 2 >= nodes).then(|| 2 * nodes - 3 - node));
            starts.push(links.len());
        }
        let links_of = |node: Node| &links[starts[node as usize]..starts[node as usize + 1]];
        self.components.split(nodes as usize, links_of, &mut cx.meter)?;
        Ok(self.components.iter().next().is_some_and(|(_, members)| members.len() + 1 == nodes as usize))
    }

    /// Whether the cover has become one line within about this much work.
    fn join(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<bool, Halt> {
        let (until, slice) = (cx.meter.spent() + effort, 8 * self.cover.nodes().len() as u64);
        // Round an odd cycle the flow may fail without a proof.
        while self.cover.nodes().all(|node| self.cover.lack(node) == 0) {
            let is_line = self.cover.join(&mut cx.rng, slice);
            cx.meter.work(COVER_WORK * (self.cover.work() - self.metered) as usize)?;
            self.metered = self.cover.work();
            if is_line || cx.meter.spent() >= until {
                return Ok(is_line);
            }
        }
        Ok(false)
    }

    /// The cells of the line that the cover is.
    fn line(&self) -> Vec<Node> {
        let line = self.cover.line_from(self.cover.nodes().end - 2);
        line[1..line.len() - 1].to_vec()
    }

    /// An edge of the cover that is not fixed, if possible at a node that must come in order.
    fn loose_edge(&self, cx: &mut Context<'_>) -> Option<Edge> {
        let loose = self.cover.edges().filter(|&edge| self.cover.is_used(edge) && !self.cover.is_held(edge));
        let has_place = |end: &Node| self.places.get(*end as usize).is_some_and(Option::is_some);
        let (near, far): (Vec<_>, Vec<_>) = loose.partition(|&edge| self.cover.ends(edge).iter().any(has_place));
        cx.rng.pick(&near).or_else(|| cx.rng.pick(&far))
    }

    /// A free edge that leaves the piece which has the fewest. A cover that is not complete may have only others.
    fn border_edge(&self, cx: &mut Context<'_>) -> Option<Edge> {
        let mut pieces = vec![Node::MAX; self.cover.nodes().len()];
        // The path goes first, from its end.
        for first in self.cover.nodes().rev() {
            if pieces[first as usize] == Node::MAX {
                self.cover.line_from(first).into_iter().for_each(|node| pieces[node as usize] = first);
            }
        }
        let mut borders = vec![Vec::new(); pieces.len()];
        let free = || self.cover.edges().filter(|&edge| !self.cover.is_held(edge));
        for edge in free() {
            let [one, other] = self.cover.ends(edge).map(|end| pieces[end as usize] as usize);
            if one != other {
                borders[one].push(edge);
                borders[other].push(edge);
            }
        }
        let fewest =
            borders.iter().filter(|edges| !edges.is_empty()).min_by_key(|edges| 2 * edges.len() + cx.rng.below(3));
        fewest.map_or_else(|| free().next(), |edges| cx.rng.pick(edges))
    }
}
