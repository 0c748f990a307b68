//! The open cells of a board, numbered for tables.

use std::sync::Arc;

use crate::cover::CellGraph;
use crate::{Cell, Direction, Grid, Puzzle};

/// No cell. It is the index of a spare entry in tables.
pub const NOWHERE: u32 = 0;

impl Grid {
    /// The number of cells that are no wall.
    pub(crate) fn open_cells(&self) -> usize {
        self.bits().iter().map(|word| word.count_ones() as usize).sum()
    }
}

/// A cell's number is its node in the graph, plus one.
pub struct Map {
    pub graph: CellGraph,
    /// For each cell of the board, row by row.
    numbers: Vec<u32>,
    cols: u32,
    /// Whether every move changes the colour of the head's cell, as on a chessboard.
    pub has_two_colours: bool,
    /// For each cell, its neighbours by direction.
    pub sides: Vec<[u32; 4]>,
    pub diagonals: Vec<[u32; 4]>,
    /// For each cell, its squared distance from the middle, which is about 1 halfway along a side.
    pub outward: Vec<f32>,
}

impl Map {
    /// `None` if no snake is long enough to fill the board.
    pub fn new(grid: &Grid, wraps: bool) -> Option<Arc<Self>> {
        if grid.open_cells() > Puzzle::MAX_LENGTH {
            return None;
        }
        let graph = CellGraph::new(grid, wraps, grid.cells().filter(|&cell| grid.is_open(cell)));
        let mut numbers = vec![NOWHERE; (grid.rows() * grid.cols()) as usize];
        let place = |cell: Cell| (cell.row * grid.cols() + cell.col) as usize;
        for (number, &cell) in (1..).zip(graph.cells()) {
            numbers[place(cell)] = number;
        }
        let after = |cell: Cell, ways: &[Direction]| {
            let end = ways.iter().try_fold(cell, |cell, &way| grid.neighbor(cell, way, wraps));
            end.map_or(NOWHERE, |end| numbers[place(end)])
        };
        let (mut sides, mut diagonals) = (vec![[NOWHERE; 4]], vec![[NOWHERE; 4]]);
        for &cell in graph.cells() {
            let [up, down, left, right] = Direction::ALL;
            sides.push(Direction::ALL.map(|way| after(cell, &[way])));
            diagonals.push([[up, left], [up, right], [down, left], [down, right]].map(|ways| after(cell, &ways)));
        }
        let outward = if wraps { vec![0.0; sides.len()] } else { outward(graph.cells()) };
        let has_two_colours = !wraps || (grid.rows() | grid.cols()).is_multiple_of(2);
        Some(Arc::new(Self { graph, numbers, cols: grid.cols(), has_two_colours, sides, diagonals, outward }))
    }

    /// The open cells.
    pub fn len(&self) -> u32 {
        self.sides.len() as u32 - 1
    }

    pub fn numbers(&self) -> std::ops::Range<u32> {
        1..self.sides.len() as u32
    }

    /// [`NOWHERE`] for a wall.
    #[inline]
    pub fn number(&self, cell: Cell) -> u32 {
        self.numbers[(cell.row * self.cols + cell.col) as usize]
    }

    pub fn cell(&self, number: u32) -> Cell {
        self.graph.cells()[number as usize - 1]
    }

    #[inline]
    pub fn side(&self, cell: u32, way: Direction) -> u32 {
        self.sides[cell as usize][way as usize]
    }

    /// The cell one move in each of two directions, which are at right angles.
    #[inline]
    pub fn diagonal(&self, cell: u32, one: Direction, other: Direction) -> u32 {
        self.diagonals[cell as usize][2 * one.min(other) as usize + one.max(other) as usize - 2]
    }

    #[inline]
    pub fn around(&self, cell: u32) -> impl Iterator<Item = u32> + use<> {
        self.sides[cell as usize].into_iter().filter(|&side| side != NOWHERE)
    }

    pub fn direction(&self, from: u32, to: u32) -> Direction {
        Direction::ALL.into_iter().find(|&way| self.side(from, way) == to).expect("a move is between neighbours")
    }

    /// The moves along `cells`.
    pub fn directions(&self, cells: &[u32]) -> Vec<Direction> {
        cells.windows(2).map(|pair| self.direction(pair[0], pair[1])).collect()
    }

    /// Each open square of four that has `cell` as a corner: the cell before, the opposite one, and the cell after.
    pub fn squares(&self, cell: u32) -> impl Iterator<Item = [u32; 3]> + use<> {
        let ([up, down, left, right], diagonals) = (self.sides[cell as usize], self.diagonals[cell as usize]);
        let beside = [[up, left], [up, right], [down, left], [down, right]];
        let squares = beside.into_iter().zip(diagonals).map(|([one, other], opposite)| [one, opposite, other]);
        squares.filter(|square| !square.contains(&NOWHERE))
    }
}

fn outward(cells: &[Cell]) -> Vec<f32> {
    let mut squares = vec![0.0; cells.len() + 1];
    for line in [|cell: &Cell| cell.row, |cell: &Cell| cell.col] {
        let (first, last) = (cells.iter().map(line).min().unwrap_or(0), cells.iter().map(line).max().unwrap_or(0));
        for (square, cell) in squares[1..].iter_mut().zip(cells) {
            *square += ((2 * (line(cell) - first + 1)) as f32 / (last - first + 2) as f32 - 1.0).powi(2);
        }
    }
    squares
}
