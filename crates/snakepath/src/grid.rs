//! The walls of a board.

use std::fmt;

use wide::u8x16;

use crate::{Cell, Direction, PuzzleError};

/// A cell as one number: its bit in [`Grid`], and its index in the engines' tables. No cell is 0.
pub(crate) type Spot = u32;

/// A rectangle of open cells and walls.
///
/// ```
/// use snakepath::{Cell, Grid};
///
/// let grid = Grid::from_rows(["..#", "..."])?;
/// assert!(grid.is_open(Cell::new(1, 2)) && !grid.is_open(Cell::new(0, 2)));
/// # Ok::<(), snakepath::PuzzleError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    rows: u32,
    cols: u32,
    // One bit a cell, set where open. A row takes whole words and ends in at least one wall, and rows of walls lie
    // above and below, so a step off the board is a step into a wall.
    open: Vec<u64>,
}

impl Grid {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 4096;

    /// A board with no walls.
    pub fn open(rows: usize, cols: usize) -> Result<Self, PuzzleError> {
        let mut grid = Self { rows: 0, cols: 0, open: Vec::new() };
        grid.clear(rows, cols)?;
        Ok(grid)
    }

    /// A board drawn as rows of `.` (open) and `#` (a wall).
    pub fn from_rows<R: AsRef<str>>(rows: impl AsRef<[R]>) -> Result<Self, PuzzleError> {
        let rows = rows.as_ref();
        let cols = rows.first().map_or(0, |row| row.as_ref().chars().count());
        let mut grid = Self::open(rows.len(), cols)?;
        for (row, text) in rows.iter().map(R::as_ref).enumerate() {
            let mut plain = text.len() == cols;
            if plain {
                grid.draw_row(row as u32, text.as_bytes(), |_| plain = false);
            }
            if !plain {
                return Err(match text.chars().enumerate().find(|&(_, mark)| mark != '.' && mark != '#') {
                    Some((col, mark)) => PuzzleError::Mark { cell: Cell::new(row as u32, col as u32), mark },
                    None => PuzzleError::Ragged { row, found: text.len(), expected: cols },
                });
            }
        }
        Ok(grid)
    }

    /// A board with a wall wherever `is_wall` says so.
    pub fn from_fn(rows: usize, cols: usize, mut is_wall: impl FnMut(Cell) -> bool) -> Result<Self, PuzzleError> {
        let mut grid = Self::open(rows, cols)?;
        for row in 0..grid.rows {
            for (word, first) in (0..grid.cols).step_by(64).enumerate() {
                let cols = first..grid.cols.min(first + 64);
                let walls = cols.fold(0, |walls, col| walls | u64::from(is_wall(Cell::new(row, col))) << (col - first));
                grid.row_mut(row)[word] &= !walls;
            }
        }
        Ok(grid)
    }

    /// The height.
    #[inline]
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The width.
    #[inline]
    pub fn cols(&self) -> u32 {
        self.cols
    }

    /// The height and the width.
    #[inline]
    pub fn size(&self) -> (u32, u32) {
        (self.rows, self.cols)
    }

    /// Whether `cell` is on the board.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// Whether `cell` is on the board and no wall.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.contains(cell) && self.is_open_at(self.spot(cell))
    }

    /// Puts up or takes down a wall.
    ///
    /// # Panics
    /// If `cell` is off the board.
    #[inline]
    pub fn set_wall(&mut self, cell: Cell, wall: bool) {
        assert!(self.contains(cell), "{cell} is off the board");
        let spot = self.spot(cell) as usize;
        let word = &mut self.open[spot / 64];
        *word = *word & !(1 << (spot % 64)) | u64::from(!wall) << (spot % 64);
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
    }

    /// Every wall, row by row.
    pub fn walls(&self) -> impl Iterator<Item = Cell> {
        let words = (0..self.rows).flat_map(|row| (0..self.cols).step_by(64).map(move |col| Cell::new(row, col)));
        words.flat_map(move |first| {
            let mut walls = !self.open[self.spot(first) as usize / 64];
            std::iter::from_fn(move || {
                let col = (walls != 0).then(|| first.col + walls.trailing_zeros()).filter(|&col| col < self.cols)?;
                walls &= walls - 1;
                Some(Cell::new(first.row, col))
            })
        })
    }

    /// The rows as [`Grid::from_rows`] takes them.
    pub fn to_rows(&self) -> Vec<String> {
        self.draw([]).lines().map(str::to_owned).collect()
    }

    /// The rows as lines, with ASCII `marks` over them.
    pub(crate) fn draw(&self, marks: impl IntoIterator<Item = (Cell, u8)>) -> String {
        let width = self.cols as usize + 1;
        let mut text = vec![b'.'; self.rows as usize * width];
        text.chunks_exact_mut(width).for_each(|line| line[width - 1] = b'\n');
        let mut put = |(cell, mark): (Cell, u8)| text[cell.row as usize * width + cell.col as usize] = mark;
        self.walls().for_each(|wall| put((wall, b'#')));
        marks.into_iter().for_each(put);
        String::from_utf8(text).expect("marks are ASCII")
    }

    /// The cell one move from `cell`, wall or not; `None` off the board, unless the edges `wrap`.
    #[inline]
    pub fn neighbor(&self, cell: Cell, direction: Direction, wrap: bool) -> Option<Cell> {
        let (down, right) = direction.offset();
        let along = |at: u32, by: i32, side: u32| match at.wrapping_add_signed(by) {
            next if next < side => Some(next),
            next => wrap.then_some(if next == side { 0 } else { side - 1 }),
        };
        Some(Cell::new(along(cell.row, down, self.rows)?, along(cell.col, right, self.cols)?))
    }

    fn check_size(rows: usize, cols: usize) -> Result<(), PuzzleError> {
        let fits = |side| (1..=Self::MAX_SIDE).contains(&side);
        if fits(rows) && fits(cols) { Ok(()) } else { Err(PuzzleError::BoardSize { rows, cols }) }
    }

    /// Becomes a board with no walls, in the memory that it has.
    pub(crate) fn clear(&mut self, rows: usize, cols: usize) -> Result<(), PuzzleError> {
        Self::check_size(rows, cols)?;
        (self.rows, self.cols) = (rows as u32, cols as u32);
        let (words, last) = (self.row_words(), (1 << (cols % 64)) - 1);
        self.open.clear();
        self.open.resize((rows + 2) * words, if words == 1 { last } else { u64::MAX });
        if words > 1 {
            self.open.chunks_exact_mut(words).for_each(|row| row[words - 1] = last);
        }
        for word in 0..words {
            (self.open[word], self.open[(rows + 1) * words + word]) = (0, 0);
        }
        Ok(())
    }

    /// Puts a wall at each `#` of a full row, and reports the column of each mark that is neither that nor `.`.
    pub(crate) fn draw_row(&mut self, row: u32, marks: &[u8], mut other: impl FnMut(usize)) {
        let words = self.row_mut(row);
        for (index, chunk) in marks.chunks(16).enumerate() {
            let chunk = chunk.try_into().unwrap_or_else(|_| std::array::from_fn(|at| *chunk.get(at).unwrap_or(&b'.')));
            let find = |mark| u8x16::from_array(chunk).simd_eq(u8x16::splat(mark)).to_bitmask();
            let walls = find(b'#');
            words[index / 4] &= !(u64::from(walls) << (index % 4 * 16));
            let mut others = !(walls | find(b'.')) & 0xffff;
            while others != 0 {
                other(index * 16 + others.trailing_zeros() as usize);
                others &= others - 1;
            }
        }
    }

    fn row_mut(&mut self, row: u32) -> &mut [u64] {
        let words = self.row_words();
        &mut self.open[(row as usize + 1) * words..][..words]
    }

    #[inline]
    fn row_words(&self) -> usize {
        self.cols as usize / 64 + 1
    }

    /// The bits of all spots.
    #[inline]
    pub(crate) fn bits(&self) -> &[u64] {
        &self.open
    }

    /// How much greater the spot one row down is.
    #[inline]
    pub(crate) fn stride(&self) -> u32 {
        self.row_words() as u32 * 64
    }

    /// The size of a table that any spot can index.
    #[inline]
    pub(crate) fn spots(&self) -> usize {
        self.open.len() * 64
    }

    #[inline]
    pub(crate) fn spot(&self, cell: Cell) -> Spot {
        (cell.row + 1) * self.stride() + cell.col
    }

    #[inline]
    pub(crate) fn is_open_at(&self, spot: Spot) -> bool {
        self.open[spot as usize / 64] >> (spot % 64) & 1 != 0
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.to_rows()).finish()
    }
}
