//! The move rule that every engine shares.
//!
//! The body is the last `length` cells that the head was on. So a walk of the head is legal when it keeps off the
//! walls, enters no cell before that opens, and leaves at least [`gap`] moves between two visits to one cell.

use std::sync::Arc;

use crate::{Cell, Grid, NameError};

/// Healing stops here, unless the snake starts with more.
pub(crate) const FULL_HEALTH: u32 = 100;

/// What stays the same through a game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    pub grid: Arc<Grid>,
    pub tail: Tail,
    pub wrap: bool,
    /// `None` until it is set, which makes goals food. A tour always has one.
    pub growth: Option<u32>,
    /// Sorted, each cell once.
    pub hazards: Vec<(Cell, i32)>,
    /// Healing goes at least this far, also if the snake starts with less.
    pub full_health: u32,
}

impl Rules {
    pub fn new(grid: Arc<Grid>, wrap: bool) -> Self {
        Self { grid, tail: Tail::Vacates, wrap, growth: None, hazards: Vec::new(), full_health: FULL_HEALTH }
    }
}

/// Whether the head may enter the cell that the tail is about to leave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tail {
    /// It may, as in most games, CDOJ 709 and Codeforces 225D.
    #[default]
    Vacates,
    /// It may not, as in POJ 1324.
    Blocks,
}

impl Tail {
    /// `vacates` or `blocks`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Vacates => "vacates",
            Self::Blocks => "blocks",
        }
    }
}

impl std::str::FromStr for Tail {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        NameError::find(name, "the tail rule is \"vacates\" or \"blocks\"", &[Self::Vacates, Self::Blocks], Self::name)
    }
}

/// The fewest moves between two visits to one cell, for a snake of `length` (owed growth included) that `grows` or not
/// on the second visit.
#[inline]
pub(crate) fn gap(length: u32, tail: Tail, grows: bool) -> u32 {
    length + u32::from(tail == Tail::Blocks || length == 2 || grows)
}

/// The length after a meal. A snake that owes more growth than any board has cells dies before it has paid, so the
/// length need not count further.
#[inline]
pub(crate) fn grown(length: u32, growth: u32) -> u32 {
    const LONGEST: u32 = 2 * (Grid::MAX_SIDE * Grid::MAX_SIDE) as u32;
    (length + growth).min(LONGEST)
}
