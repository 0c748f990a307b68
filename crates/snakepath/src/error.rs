//! Why a board or a snake is refused.

use crate::{Cell, Grid, Puzzle};

/// What makes a puzzle invalid. Segments, goals and closed cells are indexed from 0; messages count segments from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
#[non_exhaustive]
pub enum PuzzleError {
    #[error("a board of {rows} x {cols} is outside the limit of 1 to {} rows and columns", Grid::MAX_SIDE)]
    BoardSize { rows: usize, cols: usize },
    #[error("the rows are ragged: row {row} has {found} cells, but row 0 has {expected}")]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("the map has {mark:?} at {cell}; a cell is '.' (open) or '#' (a wall)")]
    Mark { cell: Cell, mark: char },
    #[error("the snake has no segments")]
    NoSnake,
    #[error("a snake of {length} segments is over the limit of {}", Puzzle::MAX_LENGTH)]
    TooLong { length: usize },
    #[error("segment {} of the snake is off the board", segment + 1)]
    SnakeOffBoard { segment: usize },
    #[error("segment {} of the snake is on a wall", segment + 1)]
    SnakeOnWall { segment: usize },
    #[error("the snake is broken: segment {} is not next to segment {segment}", segment + 1)]
    Broken { segment: usize },
    #[error("the snake crosses itself: segment {} is on the cell of segment {}", segment + 1, earlier + 1)]
    Crossing { segment: usize, earlier: usize },
    #[error("there is no goal")]
    NoGoal,
    #[error("the goal {cell} is off the board")]
    GoalOffBoard { cell: Cell },
    #[error("the closed cell {cell} is off the board")]
    ClosedOffBoard { cell: Cell },
    #[error("the closed cell {cell} opens after move {}, the limit", Puzzle::MAX_OPENING)]
    OpensTooLate { cell: Cell },
    #[error("a board that wraps needs at least 3 rows and 3 columns")]
    TooSmallToWrap,
}

impl PuzzleError {
    /// The segment at fault, if one is.
    pub fn segment(&self) -> Option<usize> {
        match *self {
            Self::SnakeOffBoard { segment }
            | Self::SnakeOnWall { segment }
            | Self::Broken { segment }
            | Self::Crossing { segment, .. } => Some(segment),
            _ => None,
        }
    }
}
