//! The geometry of a puzzle, in spots.

use crate::grid::Spot;
use crate::{Cell, Direction, Puzzle};

#[derive(Clone, Copy)]
pub struct Board<'a> {
    pub puzzle: &'a Puzzle,
    bits: &'a [u64],
    stride: u32,
    /// 2^32 over the words in a row, rounded up: it turns a division into a product.
    per_row: u64,
    wrap: bool,
    /// Whether every move changes the colour of the head's cell, as on a chessboard. Arguments by colour hold only then.
    pub two_colours: bool,
    /// Tells one search from the next, since only the memory that it touches itself counts against it.
    pub search: u64,
}

impl<'a> Board<'a> {
    #[inline]
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let (grid, wrap) = (puzzle.grid(), puzzle.wraps());
        let two_colours = !wrap || (grid.rows() | grid.cols()) % 2 == 0;
        let per_row = if grid.stride() == 64 { 1 << 32 } else { (1u64 << 32).div_ceil((grid.stride() / 64).into()) };
        Self { puzzle, bits: grid.bits(), stride: grid.stride(), per_row, wrap, two_colours, search: 0 }
    }

    #[inline]
    pub fn for_search(self, search: u64) -> Self {
        Self { search, ..self }
    }

    #[inline]
    pub fn spots(&self) -> usize {
        self.bits.len() * 64
    }

    #[inline]
    pub fn spot(&self, cell: Cell) -> Spot {
        (cell.row + 1) * self.stride + cell.col
    }

    #[inline]
    pub fn cell(&self, spot: Spot) -> Cell {
        let row = ((u64::from(spot / 64) * self.per_row) >> 32) as u32;
        Cell::new(row - 1, spot - row * self.stride)
    }

    #[inline]
    pub fn is_open(&self, spot: Spot) -> bool {
        self.bits[spot as usize / 64] >> (spot % 64) & 1 != 0
    }

    /// The four spots next to a cell, walls included, in the order of [`Direction::ALL`].
    #[inline]
    pub fn around(&self, spot: Spot) -> [Spot; 4] {
        if self.wrap { self.around_edges(spot) } else { [spot - self.stride, spot + self.stride, spot - 1, spot + 1] }
    }

    fn around_edges(&self, spot: Spot) -> [Spot; 4] {
        let (Cell { row, col }, (rows, cols)) = (self.cell(spot), self.puzzle.grid().size());
        let (height, width) = ((rows - 1) * self.stride, cols - 1);
        [
            if row == 0 { spot + height } else { spot - self.stride },
            if row == rows - 1 { spot - height } else { spot + self.stride },
            if col == 0 { spot + width } else { spot - 1 },
            if col == width { spot - width } else { spot + 1 },
        ]
    }

    /// The move between two neighbours.
    #[inline]
    pub fn direction(&self, from: Spot, to: Spot) -> Direction {
        let [up, down, left, right] = self.around(from);
        debug_assert!([up, down, left, right].contains(&to), "a move is between neighbours");
        Direction::ALL[(usize::from(to == down) + 2 * usize::from(to == left) + 3 * usize::from(to == right)) % 4]
    }

    /// The first move from `time` on, and not before `release`, that can enter a cell which move `time` could.
    #[inline]
    pub fn wait(&self, time: u32, release: u32) -> u32 {
        let odd = u32::from(self.two_colours);
        time + ((release.saturating_sub(time) + odd) & !odd)
    }

    /// The length modulo 2 of every walk from the puzzle's head to one of `ends`, if they agree.
    pub fn parity(&self, ends: impl IntoIterator<Item = Cell>) -> Option<u32> {
        let head = self.puzzle.head();
        let mut parities = ends.into_iter().map(|end| end.colour() ^ head.colour());
        parities.next().filter(|&first| self.two_colours && parities.all(|parity| parity == first))
    }

    /// The moves between two cells if nothing were in the way.
    #[inline]
    pub fn manhattan(&self, from: Cell, to: Cell) -> u32 {
        let (down, right) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
        if !self.wrap {
            return down + right;
        }
        let (rows, cols) = self.puzzle.grid().size();
        down.min(rows - down) + right.min(cols - right)
    }
}
