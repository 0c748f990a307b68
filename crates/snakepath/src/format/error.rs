//! Bad input, and puzzles that a format cannot hold.

use std::fmt;

use serde_json::value::RawValue;

use super::case::Format;
use super::text;
use crate::PuzzleError;

/// What is wrong with some input, and where. It prints as `file:line: case 3: cause`.
#[derive(Clone, Debug, Default)]
pub struct InputError {
    /// The name of the input, once a caller that knows it has set it.
    pub file: Option<String>,
    /// Counts from 1.
    pub line: u64,
    /// The case's place in the file, from 1.
    pub case: Option<u64>,
    /// The case's `id`, if that much could be read.
    pub id: Option<Box<RawValue>>,
    /// The format that it was read as.
    pub format: Format,
    /// What is wrong.
    pub cause: String,
    /// The offending line, cut short and printable, and the place of the fault among its characters.
    pub excerpt: Option<(String, usize)>,
}

impl InputError {
    /// Places a fault of `text`, which starts on line `first_line`.
    pub(crate) fn at(text: &[u8], first_line: u64, fault: Fault) -> Box<Self> {
        let at = fault.at.min(text.trim_ascii_end().len());
        let line = first_line + text::count_lines(&text[..at]);
        Box::new(Self { line, cause: fault.cause, excerpt: text::excerpt(text, at), ..Self::default() })
    }

    /// The message, with the offending line under it and a mark at the fault.
    pub fn with_excerpt(&self) -> String {
        match &self.excerpt {
            Some((line, column)) => format!("{self}\n    {line}\n    {:column$}^", ""),
            None => self.to_string(),
        }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "{}:{}: ", text::printable(file), self.line)?,
            None => write!(f, "line {}: ", self.line)?,
        }
        if let Some(case) = self.case {
            write!(f, "case {case}: ")?;
        }
        f.write_str(&text::printable(&text::clip(&self.cause, 400)))
    }
}

impl std::error::Error for InputError {}

/// A format has no way to say something about a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {} format cannot say {what}", format.name())]
pub struct Unwritable {
    /// The format asked for.
    pub format: Format,
    /// What it cannot say.
    pub what: String,
}

/// The first of these things that applies, as what a format cannot say.
pub(crate) fn first_unsayable<const N: usize>(things: [(bool, &str); N]) -> Result<(), String> {
    things.into_iter().find(|&(applies, _)| applies).map_or(Ok(()), |(_, what)| Err(what.into()))
}

/// A cause, and its byte in the text of one case.
#[derive(Debug)]
pub(crate) struct Fault {
    pub at: usize,
    pub cause: String,
}

impl Fault {
    #[cold]
    pub fn new(at: usize, cause: impl fmt::Display) -> Self {
        Self { at, cause: cause.to_string() }
    }
}

/// A parser's own fault, or one that validation found and the parser has yet to place.
pub(crate) enum Refusal {
    Placed(Fault),
    Invalid(PuzzleError),
}

impl Refusal {
    /// `segment_at` gives the byte of a segment; other faults of the puzzle are put at the case's start.
    #[cold]
    pub fn place(self, segment_at: impl FnOnce(usize) -> usize) -> Fault {
        match self {
            Self::Placed(fault) => fault,
            // The mark shows the cell, whose numbers in the file may not be ours.
            Self::Invalid(PuzzleError::SnakeOnWall { segment, .. }) => {
                Fault::new(segment_at(segment), format!("segment {} of the snake is on a wall", segment + 1))
            }
            Self::Invalid(error) => Fault::new(error.segment().map_or(0, segment_at), error),
        }
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self::Placed(fault)
    }
}

impl From<PuzzleError> for Refusal {
    fn from(error: PuzzleError) -> Self {
        Self::Invalid(error)
    }
}
