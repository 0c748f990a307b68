//! Results that others wrote: JSON, a judge's lines, or bare routes.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::error::Fault;
use super::{Case, json, text};
use crate::{Claim, Escape, Route};

/// One result of a file.
#[derive(Clone, Debug)]
pub struct Answer {
    /// What it says; `None` if it calls the puzzle invalid.
    pub claim: Option<Claim>,
    id: Option<Box<RawValue>>,
    /// On a judge's line, what stands before the number.
    label: Option<String>,
}

/// A result in the JSON form. Other fields are ignored.
#[derive(Debug, Deserialize)]
#[serde(expecting = "a result: an object with `route`, `moves` or `status`")]
pub struct AnswerFields {
    status: Option<String>,
    #[serde(default, deserialize_with = "present")]
    moves: Option<Option<i64>>,
    route: Option<String>,
    escape: Option<EscapeFields>,
    lower_bound: Option<usize>,
}

#[derive(Debug, Deserialize)]
struct EscapeFields {
    #[serde(default)]
    lead: String,
    r#loop: String,
}

/// Tells `null` from a field left out.
fn present<'de, D: serde::Deserializer<'de>>(source: D) -> Result<Option<Option<i64>>, D::Error> {
    Option::deserialize(source).map(Some)
}

impl AnswerFields {
    /// What the result says; `None` if it calls the puzzle invalid.
    pub fn claim(self) -> Result<Option<Claim>, String> {
        let mut route = self.route.map(|letters| letters.parse::<Route>()).transpose()?;
        if let (Some(route), Some(escape)) = (&mut route, self.escape) {
            route.escape =
                Escape { lead: escape.lead.parse::<Route>()?.moves, cycle: escape.r#loop.parse::<Route>()?.moves };
        }
        let moves =
            self.moves.flatten().and_then(|moves| usize::try_from(moves).ok()).or(route.as_ref().map(Route::len));
        Ok(Some(match (self.status.map(|status| status.to_ascii_lowercase()).as_deref(), moves) {
            (Some("invalid"), _) => return Ok(None),
            (Some("unreachable"), _) => Claim::Unreachable,
            (Some("stopped"), _) => Claim::Stopped { lower_bound: self.lower_bound.unwrap_or(0), route },
            (Some("shortest") | None, Some(moves)) => Claim::Shortest { moves, route },
            (None, None) if matches!(self.moves, Some(None | Some(-1))) => Claim::Unreachable,
            (Some("shortest") | None, None) => {
                return Err("a result needs `route`, `moves` or the status `unreachable`".into());
            }
            (Some(other), _) => {
                let hint = text::suggest(other, &["shortest", "unreachable", "stopped", "invalid"]);
                return Err(format!("unknown status {}{hint}", text::quote(other.as_bytes())));
            }
        }))
    }
}

impl Answer {
    /// Reads `Case 1: 9`, `Case #1: -1`, `4` or `LUUR`.
    pub fn from_line(line: &str) -> Result<Self, String> {
        let (label, value) = line.split_at(
            line.rfind(|c: char| c == ':' || c.is_whitespace()).map_or(0, |at| line.ceil_char_boundary(at + 1)),
        );
        let claim = match (value, text::number(value.as_bytes()), value.parse::<Route>()) {
            ("-1", ..) => Claim::Unreachable,
            ("stopped", ..) => Claim::Stopped { lower_bound: 0, route: None },
            (_, Some(moves), _) => Claim::Shortest { moves, route: None },
            (_, _, Ok(route)) if !value.is_empty() => route.into(),
            _ => {
                return Err(format!(
                    "expected a number of moves, -1 or a route, but found {}",
                    text::quote(line.as_bytes())
                ));
            }
        };
        let is_route = matches!(claim, Claim::Shortest { route: Some(_), .. });
        Ok(Self { claim: Some(claim), id: None, label: (!is_route).then(|| label.replace('\t', " ")) })
    }

    pub(super) fn parse(bytes: &[u8], is_json: bool) -> Result<Self, Fault> {
        #[derive(Deserialize)]
        struct Id {
            id: Option<Box<RawValue>>,
        }
        let text = String::from_utf8_lossy(bytes);
        if !is_json {
            return Self::from_line(&text).map_err(|cause| Fault::new(0, cause));
        }
        let fields: AnswerFields = serde_json::from_str(&text).map_err(|error| json::syntax_fault(&text, &error))?;
        let id = serde_json::from_str::<Id>(&text).ok().and_then(|object| object.id);
        Ok(Self { claim: fields.claim().map_err(|cause| Fault::new(0, cause))?, id, label: None })
    }

    /// Checks that this is the result for `case`, and that a judge's line starts as the judge wants.
    pub fn check_belongs(&self, case: &Case) -> Result<(), String> {
        let value = |id: &RawValue| serde_json::from_str::<serde_json::Value>(id.get()).ok();
        if let (Some(ours), Some(theirs)) = (&case.id, &self.id)
            && ours.get() != theirs.get()
            && value(ours) != value(theirs)
        {
            return Err(format!(
                "the result in this place has the id {}; results must be in the puzzles' order",
                text::clip(theirs.get(), 80)
            ));
        }
        let mut expected = Vec::with_capacity(24);
        case.format.write_label(case.number, &mut expected);
        match self.label.as_ref().filter(|label| case.format.is_contest() && label.as_bytes() != expected) {
            Some(label) => Err(format!(
                "the line starts with {}, but the judge expects {}",
                text::quote(label.as_bytes()),
                text::quote(&expected)
            )),
            None => Ok(()),
        }
    }
}
