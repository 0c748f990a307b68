//! The geometry of a puzzle in spots, and tables indexed by them.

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
    /// Whether every move changes the colour of the head's cell. Arguments by colour hold only then.
    pub two_colours: bool,
    /// The length of every route modulo 2, if the goals have one colour.
    pub parity: Option<u32>,
}

impl<'a> Board<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let (grid, wrap) = (puzzle.grid(), puzzle.wraps());
        let two_colours = !wrap || (grid.rows() | grid.cols()) % 2 == 0;
        let mut parities =
            puzzle.goals().iter().map(|goal| (goal.row ^ goal.col ^ puzzle.head().row ^ puzzle.head().col) & 1);
        let parity = parities.next().filter(|&first| two_colours && parities.all(|parity| parity == first));
        let per_row = (1u64 << 32).div_ceil((grid.stride() / 64).into());
        Self { puzzle, bits: grid.bits(), stride: grid.stride(), per_row, wrap, two_colours, parity }
    }

    pub fn spots(&self) -> usize {
        self.puzzle.grid().spots()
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
        Direction::ALL.map(|way| self.puzzle.neighbor(self.cell(spot), way).map_or(0, |cell| self.spot(cell)))
    }

    /// The move between two neighbours.
    #[inline]
    pub fn direction(&self, from: Spot, to: Spot) -> Direction {
        let [_, down, left, right] = self.around(from);
        Direction::ALL[usize::from(to == down) + 2 * usize::from(to == left) + 3 * usize::from(to == right)]
    }

    /// The first move from `time` on, and not before `release`, that can enter a cell which move `time` could.
    #[inline]
    pub fn wait(&self, time: u32, release: u32) -> u32 {
        let odd = u32::from(self.two_colours);
        time + ((release.saturating_sub(time) + odd) & !odd)
    }
}

/// A number for some of the spots. Clearing it costs no more than filling it did, and the system hands out its
/// memory only where it is touched, so a large map costs nothing away from the search.
#[derive(Default)]
pub struct Table {
    /// One more than the number; 0 where there is none.
    values: Vec<u32>,
    filled: Vec<Spot>,
}

impl Table {
    pub fn reset(&mut self, board: &Board<'_>) {
        if self.values.len() < board.spots() {
            self.values = vec![0; board.spots()];
        } else if self.filled.len() > self.values.len() / 16 {
            self.values.fill(0);
        } else {
            self.filled.iter().for_each(|&spot| self.values[spot as usize] = 0);
        }
        self.filled.clear();
    }

    #[inline]
    pub fn get(&self, spot: Spot) -> Option<u32> {
        self.values[spot as usize].checked_sub(1)
    }

    /// The number, or `u32::MAX`.
    #[inline]
    pub fn or_max(&self, spot: Spot) -> u32 {
        self.values[spot as usize].wrapping_sub(1)
    }

    #[inline]
    pub fn set(&mut self, spot: Spot, value: u32) {
        if std::mem::replace(&mut self.values[spot as usize], value + 1) == 0 {
            self.filled.push(spot);
        }
    }

    /// The spots that have a number, in the order that they first got one.
    #[inline]
    pub fn filled(&self) -> &[Spot] {
        &self.filled
    }

    pub fn bytes(&self) -> usize {
        self.filled.len() * 8
    }
}
