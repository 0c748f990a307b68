//! The text of puzzle files and of results.
//!
//! ```
//! use snakepath::format::{Format, NoMaps, read_all};
//!
//! let cases = read_all("2 3\n21.\n#.@\n", None, &NoMaps);
//! let case = cases[0].as_ref().unwrap();
//! assert_eq!((case.format, case.puzzle.snake().len()), (Format::Cdoj, 2));
//! assert_eq!(Format::Drawing.write(case).unwrap(), ">H.\n#.@\n\n");
//! ```

mod answer;
mod battlesnake;
mod cdoj;
mod drawing;
mod error;
mod json;
mod json_frame;
mod json_values;
mod judge;
mod moving_ai;
mod numbers;
mod poj;
mod reader;
mod report;
mod text;

use std::sync::Arc;

use serde_json::value::RawValue;

pub use answer::{Answer, AnswerFields};
pub use battlesnake::{HeadToHead, Request, Rivals};
pub use error::{InputError, Unwritable};
pub use json::Fields;
pub use judge::JudgeLimits;
pub use moving_ai::read_map;
pub use reader::{Block, MAX_CASE_BYTES, Reader, read_all};
pub use report::{MovesReport, Report, Stats};
pub(crate) use text::clip;
pub use text::printable;

use crate::{Grid, Puzzle};

/// A way to write puzzles down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Format {
    /// POJ 1324, Holedox Moving.
    Poj,
    /// CDOJ 709.
    Cdoj,
    /// Codeforces 225D: one CDOJ case, answered with a bare number.
    Codeforces,
    /// One object, an array of them, or JSON Lines.
    #[default]
    Json,
    /// A board drawn in text, with arrows for the body.
    Drawing,
    /// The `/move` requests of Battlesnake.
    Battlesnake,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 6] = [Self::Poj, Self::Cdoj, Self::Codeforces, Self::Json, Self::Drawing, Self::Battlesnake];

    /// The name that the command takes.
    pub const fn name(self) -> &'static str {
        ["poj", "cdoj", "codeforces", "json", "drawing", "battlesnake"][self as usize]
    }

    /// Whether a judge defines it, and with it the output.
    pub const fn is_contest(self) -> bool {
        matches!(self, Self::Poj | Self::Cdoj | Self::Codeforces)
    }

    /// Writes one case, so that it reads back with the same answer.
    pub fn write(self, case: &Case) -> Result<String, Unwritable> {
        let written = match self {
            Self::Poj => poj::write(&case.puzzle),
            Self::Cdoj | Self::Codeforces => cdoj::write(&case.puzzle),
            Self::Json => json::write(case),
            Self::Drawing => drawing::write(case),
            Self::Battlesnake => battlesnake::write(case),
        };
        let checked = written.and_then(|text| {
            if text.len() > MAX_CASE_BYTES {
                return Err(format!("a case of more than {} MB", MAX_CASE_BYTES >> 20));
            }
            battlesnake::check_health(&case.puzzle, self).map(|()| text)
        });
        checked.map_err(|what| Unwritable { format: self, what })
    }

    /// What follows the last case of a file.
    pub const fn footer(self) -> &'static str {
        if matches!(self, Self::Poj) { "0 0 0\n" } else { "" }
    }
}

impl std::str::FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let format = Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name));
        format.ok_or_else(|| format!("there is no format {name:?}; there are {}", Self::ALL.map(Self::name).join(", ")))
    }
}

/// A puzzle with what its file says about it.
#[derive(Clone, Debug, Default)]
pub struct Case {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its place in the file, from 1.
    pub number: u64,
    /// The format that it came in.
    pub format: Format,
    /// Its `id`, as JSON.
    pub id: Option<Box<RawValue>>,
    /// The other snakes of a Battlesnake game.
    pub rivals: Rivals,
}

impl Case {
    /// The `id` as text, which may hold any character.
    pub fn name(&self) -> Option<String> {
        let id = self.id.as_ref()?.get();
        Some(serde_json::from_str(id).unwrap_or_else(|_| id.to_owned()))
    }

    /// Sets the `id` to any value that JSON can hold.
    pub fn with_id(self, id: &impl serde::Serialize) -> Result<Self, String> {
        let id = serde_json::value::to_raw_value(id).map_err(|error| error.to_string())?;
        Ok(Self { id: Some(json::tidy_id(&id)?), ..self })
    }

    /// The case as text that [`Case::restore`] reads back whole, whatever format it came in.
    pub fn store(&self) -> Result<String, Unwritable> {
        if self.format == Format::Battlesnake { self.format } else { Format::Json }.write(self)
    }

    /// Reads the first case of `text`.
    pub fn restore(text: &str) -> Result<Self, Box<InputError>> {
        let nothing = || Box::new(InputError { line: 1, cause: "there is no puzzle".into(), ..InputError::default() });
        read_all(text, None, &NoMaps).into_iter().next().unwrap_or_else(|| Err(nothing()))
    }

    /// Sets the `id` to a string.
    pub fn with_name(self, name: &str) -> Self {
        Self { id: serde_json::value::to_raw_value(name).ok(), ..self }
    }
}

impl From<Puzzle> for Case {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, number: 1, format: Format::Json, id: None, rivals: Rivals::default() }
    }
}

/// Finds the grid that a `map_file` names.
pub trait Maps {
    /// The grid, or what went wrong.
    fn load(&self, path: &str) -> Result<Arc<Grid>, String>;
}

/// For callers that have no files.
#[derive(Clone, Copy, Debug)]
pub struct NoMaps;

impl Maps for NoMaps {
    fn load(&self, _: &str) -> Result<Arc<Grid>, String> {
        Err("no file can be opened here; give the rows in `map`".into())
    }
}

/// Refuses the rules that no judge knows.
fn check_contest_rules(puzzle: &Puzzle, tail: crate::Tail) -> Result<(), String> {
    // Two visits to a cell are an even number of moves apart, so the tail rule matters only to even lengths.
    let length = puzzle.snake().len();
    let unsayable = [
        (puzzle.is_safe(), "safe meals"),
        (puzzle.wraps(), "a board that wraps"),
        (!puzzle.closed().is_empty(), "closed cells"),
        (puzzle.goals().len() != 1, "any number of goals but one"),
        (puzzle.body().len() != length, "growth still owed"),
    ];
    if let Some((_, what)) = unsayable.into_iter().find(|&(applies, _)| applies) {
        return Err(what.into());
    }
    if puzzle.tail() != tail && length.is_multiple_of(2) && length > 2 {
        return Err(format!("a tail that {}", puzzle.tail().name()));
    }
    Ok(())
}
