//! The cells that royale has not yet turned into hazards.

use super::Ruleset;
use crate::{Cell, Direction, Puzzle};

/// A rectangle of cells: the rows from `top` to before `bottom`, and the columns from `left` to before `right`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zone {
    pub top: u32,
    pub bottom: u32,
    pub left: u32,
    pub right: u32,
}

impl Zone {
    /// In royale, the board without the outer rows and columns that are all hazards. Else the whole board.
    pub fn of(puzzle: &Puzzle) -> Self {
        let mut zone = Self { top: 0, bottom: puzzle.grid().rows(), left: 0, right: puzzle.grid().cols() };
        let is_lost = |cell: Cell| puzzle.damage(cell) != 0 || !puzzle.grid().is_open(cell);
        for side in Direction::ALL.into_iter().filter(|_| matches!(puzzle.ruleset(), Ruleset::Royale(_))) {
            while !zone.is_empty() && zone.edge(side).cells().all(is_lost) {
                zone.shrink(side);
            }
        }
        zone
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (self.top..self.bottom).contains(&cell.row) && (self.left..self.right).contains(&cell.col)
    }

    pub fn shrink(&mut self, side: Direction) {
        match side {
            _ if self.is_empty() => {}
            Direction::Up => self.top += 1,
            Direction::Down => self.bottom -= 1,
            Direction::Left => self.left += 1,
            Direction::Right => self.right -= 1,
        }
    }

    /// How many rows or columns lie between `cell` and each side, in the order of [`Direction::ALL`]. Outside the zone it
    /// is below 0.
    #[inline]
    pub fn margins(self, cell: Cell) -> [i32; 4] {
        let (row, col) = (cell.row as i32, cell.col as i32);
        [row - self.top as i32, self.bottom as i32 - 1 - row, col - self.left as i32, self.right as i32 - 1 - col]
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.top..self.bottom).flat_map(move |row| (self.left..self.right).map(move |col| Cell::new(row, col)))
    }

    fn is_empty(self) -> bool {
        self.top == self.bottom || self.left == self.right
    }

    fn edge(self, side: Direction) -> Self {
        match side {
            Direction::Up => Self { bottom: self.top + 1, ..self },
            Direction::Down => Self { top: self.bottom - 1, ..self },
            Direction::Left => Self { right: self.left + 1, ..self },
            Direction::Right => Self { left: self.right - 1, ..self },
        }
    }
}
