//! Long paths from covers, which do not mind how wide the pocket is.
//!
//! A path that needs every cell is one line through them, and `line.rs` finds or refutes it. Any other is only looked
//! for: cells are left out until the rest has a cover, and the cover's pieces are joined.

use super::lagrangian::Node;
use crate::cover::{self, CellGraph, Cover};
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::line::{COVER_WORK, LineSearch, Wanted};
use crate::engine::tuned::bounds::pocket::NONE;
use crate::engine::tuned::context::{Context, Decision};
use crate::grid::Spot;

/// The work of making a cover, and the most of [`Cover::work`] for completing it and for joining it, for each cell.
const SETUP_PER_CELL: usize = 16;
const COMPLETING_PER_CELL: u64 = 64;
const JOINING_PER_CELL: u64 = 16;
/// If pieces will not join, a cell of each is left out, this many times.
const SACRIFICES: usize = 3;

/// The nodes as a graph of cells.
pub struct Filling {
    graph: CellGraph,
    /// In the graph's order.
    nodes: Vec<Node>,
    head: cover::Node,
}

impl Filling {
    /// One try does not heed the meter, and on more cells it could take longer than some tens of milliseconds.
    pub const MOST_CELLS: usize = 1 << 13;

    pub fn new(cx: &Context<'_>, nodes: &[Node]) -> Self {
        let graph = CellGraph::new(cx.board.puzzle.grid(), cx.board.puzzle.wraps(), nodes.iter().map(|node| node.cell));
        let head = graph.node(nodes[0].cell).expect("the head is in the graph");
        let mut nodes = nodes.to_vec();
        nodes.sort_unstable_by_key(|node| node.cell);
        Self { graph, nodes, head }
    }

    /// Searches with about this much work. On `Yes`, `walk` is the path.
    pub fn search(&self, cx: &mut Context<'_>, effort: u64, walk: &mut Vec<Spot>) -> Result<Decision, Halt> {
        let until = cx.meter.spent() + effort;
        let mut ends: Vec<_> =
            (0..).zip(&self.nodes).filter(|(_, node)| node.need != NONE).map(|(end, _)| end).collect();
        ends.sort_by_key(|&end| self.need(end));
        let Some(&easiest) = ends.first() else { return Ok(Decision::No) };
        if self.need(easiest) + 1 >= self.nodes.len() as u32 && self.nodes.iter().all(|node| node.counts) {
            return self.through_all(cx, &ends, effort, walk);
        }
        let mut end = easiest;
        loop {
            let is_alike = |&other: &cover::Node| self.need(other) <= self.need(end) && self.parity(other, end) == 0;
            let alike: Vec<_> = ends.iter().copied().filter(is_alike).collect();
            if let Some(path) = self.through_most(cx, &alike)? {
                self.write(cx, &path, walk);
                return Ok(Decision::Yes);
            } else if cx.meter.spent() >= until {
                return Ok(Decision::Open);
            }
            let some = 1 + cx.rng.below(ends.len());
            end = ends[cx.rng.below(some)];
        }
    }

    fn through_all(
        &self,
        cx: &mut Context<'_>,
        ends: &[cover::Node],
        effort: u64,
        walk: &mut Vec<Spot>,
    ) -> Result<Decision, Halt> {
        let moves = self.nodes.len() as u32 - 1;
        let has_colour = |end| !cx.board.two_colours || self.parity(self.head, end) == moves % 2;
        let lasts: Vec<_> = ends.iter().copied().filter(|&end| self.need(end) <= moves && has_colour(end)).collect();
        LineSearch::new(&self.graph, &[self.head], &lasts).search(cx, Wanted::One { effort }, &mut |cx, line| {
            self.write(cx, line, walk);
            Ok(true)
        })
    }

    /// One try for a path to one of `ends`, which have one colour and the easiest first.
    fn through_most(&self, cx: &mut Context<'_>, ends: &[cover::Node]) -> Result<Option<Vec<cover::Node>>, Halt> {
        let (cells, after) = (self.nodes.len(), self.nodes.len() as cover::Node);
        let mut edges = self.graph.edges();
        edges.extend(ends.iter().map(|&end| [end, after]));
        let mut cover = Cover::new(cells + 1, edges);
        cover.want(self.head, 1);
        cover.want(after, 1);
        self.graph.prefer_blocks(&mut cover, (cx.rng.below(2) as u32, cx.rng.below(2) as u32));
        let (mut spare, mut found) = (cells.saturating_sub(1 + self.need(ends[0]) as usize), None);
        for _ in 0..=SACRIFICES {
            if !cover.complete_with_fewer(&mut spare, &mut cx.rng, COMPLETING_PER_CELL * cells as u64) {
                break;
            }
            let is_one_piece = cover.join(&mut cx.rng, JOINING_PER_CELL * cells as u64);
            let mut path = cover.line_from(self.head);
            path.pop();
            found = Some(path).filter(|path| self.is_long_enough(path));
            if found.is_some() || is_one_piece || !cover.break_cycles(self.head, &mut spare, &mut cx.rng) {
                break;
            }
        }
        cx.meter.work(SETUP_PER_CELL * cells + COVER_WORK * cover.work() as usize)?;
        Ok(found)
    }

    fn is_long_enough(&self, path: &[cover::Node]) -> bool {
        let moves = path[1..].iter().filter(|&&node| self.nodes[node as usize].counts).count();
        moves as u32 >= self.need(path[path.len() - 1])
    }

    fn need(&self, node: cover::Node) -> u32 {
        self.nodes[node as usize].need
    }

    /// 0 if two nodes have one colour, else 1.
    fn parity(&self, one: cover::Node, other: cover::Node) -> u32 {
        self.nodes[one as usize].cell.colour() ^ self.nodes[other as usize].cell.colour()
    }

    fn write(&self, cx: &Context<'_>, path: &[cover::Node], walk: &mut Vec<Spot>) {
        walk.clear();
        walk.extend(path.iter().map(|&node| cx.board.spot(self.nodes[node as usize].cell)));
    }
}
