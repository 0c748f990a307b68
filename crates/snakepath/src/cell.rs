//! Cells, and the four ways out of one.

use std::fmt;

/// A place on the board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// Counts downward.
    pub row: u32,
    /// Counts rightward.
    pub col: u32,
}

impl Cell {
    /// The cell at `row` and `col`.
    pub const fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }

    /// 0 or 1, as on a chessboard.
    #[inline]
    pub(crate) const fn colour(self) -> u32 {
        (self.row ^ self.col) & 1
    }
}

impl From<(u32, u32)> for Cell {
    fn from((row, col): (u32, u32)) -> Self {
        Self { row, col }
    }
}

impl From<[u32; 2]> for Cell {
    fn from([row, col]: [u32; 2]) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.row, self.col)
    }
}

impl serde::Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row, self.col].serialize(serializer)
    }
}

/// How a user writes cells. Rows of a map are always top first, and `Up` is always toward the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Axes {
    /// `[row, col]`.
    #[default]
    RowCol,
    /// `[x, y]`, with y downward.
    Xy,
    /// `[x, y]`, with y upward.
    XyUp,
}

impl Axes {
    /// `row-col`, `x-y` or `x-y-up`.
    pub const fn name(self) -> &'static str {
        ["row-col", "x-y", "x-y-up"][self as usize]
    }

    /// The cell that `pair` names on a board of `rows` rows. A pair that is off the board gives a cell that is.
    #[inline]
    pub fn read(self, pair: [u32; 2], rows: u32) -> Cell {
        match (self, pair) {
            (Self::RowCol, [row, col]) | (Self::Xy, [col, row]) => Cell::new(row, col),
            (Self::XyUp, [x, y]) => Cell::new((rows - 1).wrapping_sub(y), x),
        }
    }

    /// The reverse of [`Axes::read`].
    #[inline]
    pub fn write(self, Cell { row, col }: Cell, rows: u32) -> [u32; 2] {
        match self {
            Self::RowCol => [row, col],
            Self::Xy => [col, row],
            Self::XyUp => [col, (rows - 1).wrapping_sub(row)],
        }
    }
}

impl std::str::FromStr for Axes {
    type Err = crate::NameError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let choices = "`axes` is \"row-col\", \"x-y\" (y downward) or \"x-y-up\"";
        crate::NameError::find(name, choices, &[Self::RowCol, Self::Xy, Self::XyUp], Self::name)
    }
}

/// One move of the head. `as usize` gives its two-bit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// Toward row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Toward column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    /// All four, in the order of their codes.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// `U`, `D`, `L` or `R`.
    pub const fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    /// `up`, `down`, `left` or `right`.
    pub const fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    /// The direction with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_uppercase())
    }

    /// The move that undoes this one.
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The change in row and in column.
    pub const fn offset(self) -> (i32, i32) {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize]
    }
}
