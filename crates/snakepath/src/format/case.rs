//! A puzzle with what its file says about it.

use std::sync::Arc;

use serde_json::value::RawValue;

use super::id::{self, LabelError};
use crate::{Grid, Puzzle};

/// A way to write puzzles down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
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

    pub(crate) const fn is_json(self) -> bool {
        matches!(self, Self::Json | Self::Battlesnake)
    }

    /// What follows the last case of a file.
    pub const fn footer(self) -> &'static str {
        if matches!(self, Self::Poj) { "0 0 0\n" } else { "" }
    }
}

impl std::str::FromStr for Format {
    type Err = crate::NameError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let choices = format!("the format is one of {}", Self::ALL.map(Self::name).join(", "));
        crate::NameError::find(name, choices, &Self::ALL, Self::name)
    }
}

/// A puzzle with what its file says about it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Case {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its place in the file, from 1.
    pub number: u64,
    /// The format that it came in.
    pub format: Format,
    /// Its `id`, as JSON.
    pub id: Option<Box<RawValue>>,
    /// Its `meta`, as JSON. Nothing here reads it.
    pub meta: Option<Box<RawValue>>,
    /// For a Battlesnake request: each way in which the game's rules go beyond the puzzle's.
    pub unmodelled: Vec<String>,
}

impl Case {
    /// The `id` as text, which may hold any character.
    pub fn name(&self) -> Option<String> {
        let id = self.id.as_ref()?.get();
        Some(serde_json::from_str(id).unwrap_or_else(|_| id.to_owned()))
    }

    /// Sets the `id` to any value that JSON can hold.
    pub fn with_id(self, id: &impl serde::Serialize) -> Result<Self, LabelError> {
        let id = serde_json::value::to_raw_value(id)?;
        Ok(Self { id: Some(id::tidy(&id)?), ..self })
    }

    /// Sets the `meta` to any value that JSON can hold.
    pub fn with_meta(self, meta: &impl serde::Serialize) -> Result<Self, LabelError> {
        let meta = serde_json::value::to_raw_value(meta)?;
        Ok(Self { meta: Some(id::on_one_line(&meta)?), ..self })
    }

    /// Sets the `id` to a string.
    pub fn with_name(self, name: &str) -> Self {
        Self { id: serde_json::value::to_raw_value(name).ok(), ..self }
    }
}

impl From<Puzzle> for Case {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, number: 1, format: Format::Json, id: None, meta: None, unmodelled: Vec::new() }
    }
}

/// Finds the grid that a `map_file` names.
pub trait Maps {
    /// The grid, or what went wrong.
    fn load(&self, path: &str) -> Result<Arc<Grid>, MapError>;
}

/// Why a `map_file` gives no grid, in words for the user. `.into()` makes one from text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MapError(String);

impl From<String> for MapError {
    fn from(cause: String) -> Self {
        Self(cause)
    }
}

impl From<&str> for MapError {
    fn from(cause: &str) -> Self {
        Self(cause.into())
    }
}

/// For callers that have no files.
#[derive(Clone, Copy, Debug)]
pub struct NoMaps;

impl Maps for NoMaps {
    fn load(&self, _: &str) -> Result<Arc<Grid>, MapError> {
        Err("no file can be opened here; give the rows in `map`".into())
    }
}
