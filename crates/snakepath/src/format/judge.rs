//! The limits that the judges state for their own test files. They are not the limits of this library.

use std::ops::RangeInclusive;

use super::{Case, Format};

/// The sizes that a contest's statement promises.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JudgeLimits {
    /// Rows, and columns.
    pub side: RangeInclusive<u32>,
    /// Segments.
    pub length: RangeInclusive<u32>,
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
    pub fn check(&self, case: &Case) -> Result<(), String> {
        if case.format == Format::Codeforces && case.number > 1 {
            return Err("the judge gives one case a file".into());
        }
        let puzzle = &case.puzzle;
        let (grid, length) = (puzzle.grid(), puzzle.snake().len() as u32);
        for (what, found, range) in [
            ("rows", grid.rows(), &self.side),
            ("columns", grid.cols(), &self.side),
            ("segments", length, &self.length),
        ] {
            if !range.contains(&found) {
                return Err(format!("the judge allows {} to {} {what}, not {found}", range.start(), range.end()));
            }
        }
        if puzzle.goals().iter().all(|&goal| grid.is_open(goal)) {
            Ok(())
        } else {
            Err("the judge puts no stone on the goal".into())
        }
    }
}
