//! Writes a case in any format.

use super::case::{Case, Format};
use super::error::Unwritable;
use super::frame::MAX_CASE_BYTES;
use super::{battlesnake, cdoj, drawing, json, poj};

impl Format {
    /// Writes one case, so that it reads back with the same answer.
    pub fn write(self, case: &Case) -> Result<String, Unwritable> {
        case.puzzle.check().map_err(|error| Unwritable { format: self, what: format!("this puzzle: {error}") })?;
        let written = match self {
            Self::Poj => poj::write(&case.puzzle),
            Self::Cdoj | Self::Codeforces => cdoj::write(&case.puzzle),
            Self::Json => json::write(case),
            Self::Drawing => drawing::write(case),
            Self::Battlesnake => battlesnake::write(case),
        };
        let too_long = || format!("a case of more than {} MB", MAX_CASE_BYTES >> 20);
        let checked = written.and_then(|text| if text.len() > MAX_CASE_BYTES { Err(too_long()) } else { Ok(text) });
        checked.map_err(|what| Unwritable { format: self, what })
    }
}

impl Case {
    /// The case as text that [`Case::restore`] reads back: a request if it came as one that can still say it, and else JSON.
    pub fn store(&self) -> Result<String, Unwritable> {
        let request = (self.format == Format::Battlesnake).then(|| self.format.write(self));
        request.and_then(Result::ok).map_or_else(|| Format::Json.write(self), Ok)
    }
}
