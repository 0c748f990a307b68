//! Sets of cells as bits, so that a flood takes a whole step at once.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use crate::{Cell, Puzzle};

/// A board with a longer side than this is seen through a window round the head.
pub const MOST_SIDE: u32 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bits<const N: usize>([u64; N]);

impl<const N: usize> Bits<N> {
    pub const NONE: Self = Self([0; N]);

    #[inline]
    pub fn only(index: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == index / 64) << (index % 64)))
    }

    #[inline]
    pub fn has(self, index: usize) -> bool {
        self.0[index / 64 % N] >> (index % 64) & 1 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn members(self) -> impl Iterator<Item = usize> {
        (0..N).flat_map(move |word| {
            let rest = std::iter::successors(Some(self.0[word]), |bits| Some(bits & bits.wrapping_sub(1)));
            rest.take_while(|&bits| bits != 0).map(move |bits| word * 64 + bits.trailing_zeros() as usize)
        })
    }

    /// Adds `by`, which is from 1 to 63, to each index.
    #[inline]
    fn up(self, by: u32) -> Self {
        Self(std::array::from_fn(|word| self.0[word] << by | if word > 0 { self.0[word - 1] >> (64 - by) } else { 0 }))
    }

    #[inline]
    fn down(self, by: u32) -> Self {
        Self(std::array::from_fn(|word| self.0[word] >> by | self.0.get(word + 1).map_or(0, |next| next << (64 - by))))
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const N: usize> BitOrAssign for Bits<N> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

/// The part of the board that is looked at, row by row.
#[derive(Clone, Copy)]
pub struct Window {
    corner: Cell,
    rows: u32,
    cols: u32,
    wraps: bool,
}

impl Window {
    pub fn of(puzzle: &Puzzle) -> Self {
        let ((all_rows, all_cols), head) = (puzzle.grid().size(), puzzle.head());
        let (rows, cols) = (all_rows.min(MOST_SIDE), all_cols.min(MOST_SIDE));
        let corner = Cell::new(
            head.row.saturating_sub(rows / 2).min(all_rows - rows),
            head.col.saturating_sub(cols / 2).min(all_cols - cols),
        );
        Self { corner, rows, cols, wraps: puzzle.wraps() && (rows, cols) == (all_rows, all_cols) }
    }

    pub fn cells(&self) -> usize {
        (self.rows * self.cols) as usize
    }

    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let (row, col) = (cell.row.wrapping_sub(self.corner.row), cell.col.wrapping_sub(self.corner.col));
        (row < self.rows && col < self.cols).then(|| (row * self.cols + col) as usize)
    }

    #[inline]
    pub fn cell(&self, index: usize) -> Cell {
        Cell::new(self.corner.row + index as u32 / self.cols, self.corner.col + index as u32 % self.cols)
    }

    pub fn set<const N: usize>(&self, cells: impl IntoIterator<Item = Cell>) -> Bits<N> {
        cells.into_iter().filter_map(|cell| self.index(cell)).fold(Bits::NONE, |set, index| set | Bits::only(index))
    }
}

/// Takes sets one move further.
pub struct Stepper<const N: usize> {
    window: Window,
    first_col: Bits<N>,
    last_col: Bits<N>,
    /// The first row and the last.
    edge_rows: Bits<N>,
}

impl<const N: usize> Stepper<N> {
    pub fn new(window: Window) -> Self {
        let (cols, cells) = (window.cols as usize, window.cells());
        let set =
            |indices: &mut dyn Iterator<Item = usize>| indices.fold(Bits::NONE, |set, index| set | Bits::only(index));
        let (first_col, last_col) = (set(&mut (0..cells).step_by(cols)), set(&mut (cols - 1..cells).step_by(cols)));
        Self { window, first_col, last_col, edge_rows: set(&mut (0..cols).chain(cells - cols..cells)) }
    }

    /// The neighbours of `cells`, and perhaps indices past the window.
    #[inline]
    pub fn around(&self, cells: Bits<N>) -> Bits<N> {
        let cols = self.window.cols;
        let inside =
            (cells & !self.last_col).up(1) | (cells & !self.first_col).down(1) | cells.up(cols) | cells.down(cols);
        if self.window.wraps { inside | self.across_edges(cells) } else { inside }
    }

    fn across_edges(&self, cells: Bits<N>) -> Bits<N> {
        let (cols, height) = (self.window.cols, self.window.cells() - self.window.cols as usize);
        let sideways = (cells & self.last_col).down(cols - 1) | (cells & self.first_col).up(cols - 1);
        let opposite = |index: usize| Bits::only(if index < height { index + height } else { index - height });
        (cells & self.edge_rows).members().fold(sideways, |set, index| set | opposite(index))
    }
}
