//! Sets of cells as bits, so that a flood takes a whole step at once.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

use crate::{Cell, Puzzle};

/// A board with a longer side than this is seen through a window round a head.
const MOST_SIDE: u32 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bits<const N: usize>([u64; N]);

impl<const N: usize> Bits<N> {
    pub const NONE: Self = Self([0; N]);

    /// An index past the last word gives no bit.
    #[inline]
    fn only(index: usize) -> Self {
        Self(from_fn(|word| u64::from(word == index / 64) << (index % 64)))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Adds `by`, which is from 1 to 63, to each index.
    #[inline]
    fn up(self, by: u32) -> Self {
        Self(from_fn(|word| self.0[word] << by | if word > 0 { self.0[word - 1] >> (64 - by) } else { 0 }))
    }

    #[inline]
    fn down(self, by: u32) -> Self {
        Self(from_fn(|word| self.0[word] >> by | self.0.get(word + 1).map_or(0, |next| next << (64 - by))))
    }

    /// The 64 bits from `index` on.
    #[inline]
    fn word_at(self, index: usize) -> u64 {
        let word = |at: usize| u128::from(self.0.get(at).copied().unwrap_or(0));
        ((word(index / 64 + 1) << 64 | word(index / 64)) >> (index % 64)) as u64
    }

    /// The reverse of [`Bits::word_at`].
    #[inline]
    fn with_word_at(bits: u64, index: usize) -> Self {
        let both = u128::from(bits) << (index % 64);
        Self(from_fn(|word| match word.wrapping_sub(index / 64) {
            0 => both as u64,
            1 => (both >> 64) as u64,
            _ => 0,
        }))
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(from_fn(|word| !self.0[word]))
    }
}

/// The cells of a [`Window`] on this board.
pub fn window_cells(puzzle: &Puzzle) -> u32 {
    puzzle.grid().rows().min(MOST_SIDE) * puzzle.grid().cols().min(MOST_SIDE)
}

/// The part of the board that is looked at, as bits row by row.
pub struct Window<const N: usize> {
    board: (u32, u32),
    corner: Cell,
    rows: u32,
    cols: u32,
    is_whole: bool,
    wraps: bool,
    first_col: Bits<N>,
    last_col: Bits<N>,
}

impl<const N: usize> Window<N> {
    pub fn new(puzzle: &Puzzle, centre: Cell) -> Self {
        let board = puzzle.grid().size();
        let (rows, cols) = (board.0.min(MOST_SIDE), board.1.min(MOST_SIDE));
        let is_whole = (rows, cols) == board;
        let start = |centre: u32, side: u32, board_side: u32| match puzzle.wraps() && !is_whole {
            true => (centre + board_side - side / 2) % board_side,
            false => centre.saturating_sub(side / 2).min(board_side - side),
        };
        let corner = Cell::new(start(centre.row, rows, board.0), start(centre.col, cols, board.1));
        let column = |col: u32| (0..rows).fold(Bits::NONE, |set, row| set | Bits::only((row * cols + col) as usize));
        let wraps = puzzle.wraps() && is_whole;
        Self { board, corner, rows, cols, is_whole, wraps, first_col: column(0), last_col: column(cols - 1) }
    }

    /// The set of this one cell, if it is in the window.
    #[inline]
    pub fn only(&self, cell: Cell) -> Bits<N> {
        if self.is_whole {
            return Bits::only((cell.row * self.cols + cell.col) as usize);
        }
        let row = (cell.row + self.board.0 - self.corner.row) % self.board.0;
        let col = (cell.col + self.board.1 - self.corner.col) % self.board.1;
        if row < self.rows && col < self.cols { Bits::only((row * self.cols + col) as usize) } else { Bits::NONE }
    }

    /// The cells of the window that pass a test.
    pub fn select(&self, test: impl Fn(Cell) -> bool) -> Bits<N> {
        let wrapped = |at: u32, side: u32| if at < side { at } else { at - side };
        let mut set = Bits::NONE;
        for row in 0..self.rows {
            let board_row = wrapped(self.corner.row + row, self.board.0);
            let passes = |col: u32| test(Cell::new(board_row, wrapped(self.corner.col + col, self.board.1)));
            let bits = (0..self.cols).fold(0, |bits, col| bits | u64::from(passes(col)) << col);
            set = set | Bits::with_word_at(bits, (row * self.cols) as usize);
        }
        set
    }

    /// The window's part of a set that has a bit for each cell of the board, row by row.
    #[inline]
    pub fn crop(&self, words: &[u64]) -> Bits<N> {
        if self.is_whole {
            return Bits(from_fn(|word| words.get(word).copied().unwrap_or(0)));
        }
        self.select(|cell| {
            let spot = (cell.row * self.board.1 + cell.col) as usize;
            words[spot / 64] >> (spot % 64) & 1 != 0
        })
    }

    /// The work of a [`Window::crop`].
    pub fn crop_work(&self) -> u64 {
        if self.is_whole { 0 } else { (self.rows * self.cols).into() }
    }

    /// The neighbours of `cells`, and perhaps indices past the window.
    #[inline(always)]
    pub fn around(&self, cells: Bits<N>) -> Bits<N> {
        let sideways = (cells & !self.last_col).up(1) | (cells & !self.first_col).down(1);
        let inside = sideways | cells.up(self.cols) | cells.down(self.cols);
        if self.wraps { inside | self.across_edges(cells) } else { inside }
    }

    fn across_edges(&self, cells: Bits<N>) -> Bits<N> {
        let (last_row, row) = (((self.rows - 1) * self.cols) as usize, (1 << self.cols) - 1);
        (cells & self.last_col).down(self.cols - 1)
            | (cells & self.first_col).up(self.cols - 1)
            | Bits::with_word_at(cells.word_at(0) & row, last_row)
            | Bits::with_word_at(cells.word_at(last_row) & row, 0)
    }
}
