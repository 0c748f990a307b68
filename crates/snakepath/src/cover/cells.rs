//! A set of cells as a graph.

use super::{Cover, Node};
use crate::{Cell, Direction, Grid};

const NO_NODE: Node = Node::MAX;

/// Numbers some cells of a board from 0, row by row.
#[derive(Clone, Default)]
pub struct CellGraph {
    cells: Vec<Cell>,
    /// For each node, its neighbours by direction.
    neighbors: Vec<[Node; 4]>,
}

impl CellGraph {
    /// The graph of `cells`, which are on `grid`, in any order. Time and memory do not depend on the rest of the board.
    pub fn new(grid: &Grid, wrap: bool, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut graph = Self { cells: cells.into_iter().collect(), neighbors: Vec::new() };
        graph.cells.sort_unstable();
        graph.cells.dedup();
        graph.neighbors = vec![[NO_NODE; 4]; graph.cells.len()];
        for (node, &cell) in graph.cells.iter().enumerate() {
            for way in [Direction::Down, Direction::Right] {
                if let Some(next) = grid.neighbor(cell, way, wrap).and_then(|next| graph.node(next)) {
                    graph.neighbors[node][way as usize] = next;
                    graph.neighbors[next as usize][way.opposite() as usize] = node as Node;
                }
            }
        }
        graph
    }

    /// The cell of each node.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn node(&self, cell: Cell) -> Option<Node> {
        self.cells.binary_search(&cell).ok().map(|node| node as Node)
    }

    #[inline]
    pub fn neighbor(&self, node: Node, way: Direction) -> Option<Node> {
        Some(self.neighbors[node as usize][way as usize]).filter(|&next| next != NO_NODE)
    }

    /// Each pair of neighbours once.
    pub fn edges(&self) -> Vec<[Node; 2]> {
        let from = |node| [Direction::Down, Direction::Right].map(|way| Some([node, self.neighbor(node, way)?]));
        (0..self.cells.len() as Node).flat_map(from).flatten().collect()
    }

    /// A cover in which each cell wants two edges, with none in use yet.
    pub fn cover(&self) -> Cover {
        Cover::new(self.cells.len(), self.edges())
    }

    /// Prefers the edges inside 2 x 2 blocks, which start `offset` rows and columns before the board does. Such blocks
    /// are the easiest cycles to join. `cover` may have more nodes than there are cells.
    pub fn prefer_blocks(&self, cover: &mut Cover, offset: (u32, u32)) {
        let block = |node: Node| {
            self.cells.get(node as usize).map(|cell| ((cell.row + offset.0) / 2, (cell.col + offset.1) / 2))
        };
        for edge in cover.edges() {
            let [one, other] = cover.ends(edge).map(block);
            if one.is_some() && one == other {
                cover.prefer(edge);
            }
        }
    }
}
