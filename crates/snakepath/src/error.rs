//! Why a board or a snake is refused.

use crate::verdict::count;
use crate::{Cell, Grid, Puzzle};

/// What makes a puzzle invalid. Segments are indexed from 0, and messages count them from 1. A size is rows and columns.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
#[non_exhaustive]
pub enum PuzzleError {
    #[error("a board of {rows} x {cols} is outside the limit of 1 to {} rows and columns", Grid::MAX_SIDE)]
    BoardSize { rows: usize, cols: usize },
    #[error("the rows are ragged: row {row} has {found} cells, but row 0 has {expected}")]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("the map has {mark:?} at {cell}; a cell is '.' (open) or '#' (a wall){}", map_hint(*mark))]
    Mark { cell: Cell, mark: char },
    #[error("the snake has no segments")]
    NoSnake,
    #[error("a snake of {length} segments is over the limit of {}", Puzzle::MAX_LENGTH)]
    TooLong { length: usize },
    #[error("segment {} of the snake is off the board: {cell} is not within {}", segment + 1, extent(*size))]
    SnakeOffBoard { segment: usize, cell: Cell, size: (u32, u32) },
    #[error("segment {} of the snake is on a wall, at {cell}", segment + 1)]
    SnakeOnWall { segment: usize, cell: Cell },
    #[error("the snake is broken: segment {} is not next to segment {segment}", segment + 1)]
    Broken { segment: usize },
    #[error("the snake crosses itself: segment {} is on the cell of segment {}", segment + 1, earlier + 1)]
    Crossing { segment: usize, earlier: usize },
    #[error("the {what} {cell} is off the board of {}", extent(*size))]
    OffBoard { what: &'static str, cell: Cell, size: (u32, u32) },
    #[error("the closed cell {cell} opens after move {}, the limit", Puzzle::MAX_OPENING)]
    OpensTooLate { cell: Cell },
    #[error("a board that wraps needs at least 3 rows and 3 columns")]
    TooSmallToWrap,
    #[error("there is food twice on {cell}")]
    FoodTwice { cell: Cell },
    #[error("a `queue` needs `food` to start from: only a meal brings the next food")]
    QueueWithoutFood,
    #[error("a `queue` does not go with ranks; give the food without them")]
    QueueWithRanks,
    #[error("{foods} foods are over the limit of {}", Puzzle::MAX_FOOD)]
    TooMuchFood { foods: usize },
    #[error("a growth of {growth} is over the limit of {}", Puzzle::MAX_LENGTH)]
    TooMuchGrowth { growth: u32 },
    #[error("the pose is no snake: {0}")]
    Pose(Box<PuzzleError>),
    #[error(
        "the pose has {}, but the snake ends with {}: it starts with {length}, and grows by {growth} for {}",
        count(found, "segment"),
        *length as u64 + *foods as u64 * u64::from(*growth),
        if *foods == 1 { "its 1 food".into() } else { format!("each of {foods} foods") }
    )]
    PoseLength { found: usize, length: usize, foods: usize, growth: u32 },
    #[error("a route ends on a goal or in a pose; give one of them, not both")]
    PoseAndGoal,
    #[error("a puzzle with food or a pose cannot have a health")]
    HealthInTour,
    #[error("hazards take health, so they need a `health`")]
    HazardsWithoutHealth,
    #[error("a rival has {length} segments; it needs 1 to {}", Puzzle::MAX_LENGTH)]
    RivalLength { length: usize },
}

fn extent((rows, cols): (u32, u32)) -> String {
    format!("{} and {}", count(rows, "row"), count(cols, "column"))
}

fn map_hint(mark: char) -> &'static str {
    match mark {
        ' ' => ", so write '.' for floor",
        '0' | '1' => ", or a row is a list of 0 and 1",
        _ => ", and the snake and the goals have fields of their own",
    }
}

impl PuzzleError {
    /// The segment at fault, if one is.
    pub fn segment(&self) -> Option<usize> {
        match *self {
            Self::SnakeOffBoard { segment, .. }
            | Self::SnakeOnWall { segment, .. }
            | Self::Broken { segment }
            | Self::Crossing { segment, .. } => Some(segment),
            _ => None,
        }
    }

    /// The same error with its cell as the user writes it.
    pub(crate) fn map_cell(mut self, written: impl Fn(Cell) -> Cell) -> Self {
        let error = if let Self::Pose(error) = &mut self { &mut **error } else { &mut self };
        if let Self::Mark { cell, .. }
        | Self::SnakeOffBoard { cell, .. }
        | Self::SnakeOnWall { cell, .. }
        | Self::OffBoard { cell, .. }
        | Self::OpensTooLate { cell }
        | Self::FoodTwice { cell } = error
        {
            *cell = written(*cell);
        }
        self
    }
}
