//! What the contests allow: their rules, and the limits that their judges state. Those are not this library's limits.

use std::ops::RangeInclusive;

use super::case::{Case, Format};
use super::error::first_unsayable;
use crate::{Puzzle, Tail};

/// The sizes that a contest's statement promises.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JudgeLimits {
    /// Rows, and columns.
    pub side: RangeInclusive<u32>,
    /// Segments.
    pub length: RangeInclusive<u32>,
}

/// A promise of a contest's statement that a case breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
#[non_exhaustive]
pub enum BeyondJudge {
    #[error("the judge gives one case a file")]
    SecondCase,
    #[error("the judge allows {} to {} {what}, not {found}", allowed.start(), allowed.end())]
    Size { what: &'static str, found: u32, allowed: RangeInclusive<u32> },
    #[error("the judge puts no stone on the goal")]
    StoneOnGoal,
}

impl JudgeLimits {
    /// `None` unless `format` is a contest's.
    pub fn of(format: Format) -> Option<Self> {
        match format {
            Format::Poj => Some(Self { side: 1..=20, length: 2..=8 }),
            Format::Cdoj => Some(Self { side: 1..=15, length: 2..=9 }),
            Format::Codeforces => Some(Self { side: 1..=15, length: 3..=9 }),
            _ => None,
        }
    }

    /// The first promise that `case` breaks.
    pub fn check(&self, case: &Case) -> Result<(), BeyondJudge> {
        if case.format == Format::Codeforces && case.number > 1 {
            return Err(BeyondJudge::SecondCase);
        }
        let puzzle = &case.puzzle;
        let (grid, length) = (puzzle.grid(), puzzle.snake().len() as u32);
        for (what, found, range) in [
            ("rows", grid.rows(), &self.side),
            ("columns", grid.cols(), &self.side),
            ("segments", length, &self.length),
        ] {
            if !range.contains(&found) {
                return Err(BeyondJudge::Size { what, found, allowed: range.clone() });
            }
        }
        if puzzle.goals().iter().all(|&goal| grid.is_open(goal)) { Ok(()) } else { Err(BeyondJudge::StoneOnGoal) }
    }
}

/// Refuses the rules that no judge knows.
pub(super) fn check_rules(puzzle: &Puzzle, tail: Tail) -> Result<(), String> {
    // Two visits to a cell are an even number of moves apart, so the tail rule matters only to even lengths.
    let length = puzzle.snake().len();
    let tail_matters = puzzle.tail() != tail && length.is_multiple_of(2) && length > 2;
    first_unsayable([
        (puzzle.is_tour(), "food or a pose"),
        (puzzle.is_safe(), "safe meals"),
        (puzzle.stated_growth().is_some(), "growth"),
        (puzzle.health().is_some(), "health"),
        (puzzle.wraps(), "a board that wraps"),
        (!puzzle.rivals().is_empty(), "rivals"),
        (!puzzle.closed().is_empty(), "closed cells"),
        (puzzle.goals().len() != 1, "any number of goals but one"),
        (puzzle.body().len() != length, "growth still owed"),
        (tail_matters, if tail == Tail::Blocks { "a tail that vacates" } else { "a tail that blocks" }),
    ])
}
