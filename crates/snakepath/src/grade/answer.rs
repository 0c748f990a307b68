//! One answer, as someone wrote it: a JSON result, a judge's line, a number, or a route in any spelling.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer};

use super::asides::Asides;
use super::fields::{self, Fields};
use super::said::Said;
use super::wrapping;
use crate::format::{Case, json, text};
use crate::{Claim, Outcome, Puzzle, Route, RouteError, Verdict};

/// What one answer says.
#[derive(Clone, Debug)]
pub struct Answer {
    /// Its claim, or the verdict that it gets whatever the puzzle.
    pub(super) claim: Result<Claim, Verdict>,
    pub(super) asides: Option<Box<Asides>>,
    label: Option<Label>,
    cells: Cells,
}

/// What has become of a route that is given as the head's cells.
#[derive(Clone, Debug)]
enum Cells {
    None,
    /// The answer waits for its puzzle.
    Unplaced(Box<Fields>),
    /// These moves lead up to a jump.
    Broken(Box<Route>),
}

/// How a line that has only a number is written, which matters to a judge.
#[derive(Clone, Debug)]
struct Label {
    /// What stands before the number.
    start: String,
    is_wrapped: bool,
}

/// The number of `Case 12:` or `Case #12:` at the start of a line, and where its answer starts.
pub(super) fn split_label(line: &str) -> Option<(u64, usize)> {
    let (label, rest) = line.get(..4).filter(|word| word.eq_ignore_ascii_case("case")).and(line.split_once(':'))?;
    let number = text::number(label[4..].trim().trim_start_matches('#').trim().as_bytes())?;
    Some((number as u64, line.len() - rest.trim_start().len()))
}

impl Answer {
    /// Reads a line: a JSON result, `Case 1: 9`, `4`, `-1`, `unreachable`, or a route in any spelling that
    /// [`crate::Route`] takes. Quotes, a code fence, `Answer:` and their like may stand round it. Anything else is
    /// unreadable, and none of it is guessed at. A blank line is a route of no moves.
    pub fn read(line: &str) -> Self {
        let line = line.trim();
        let (label, words) = line.split_at(split_label(line).map_or(0, |(_, start)| start));
        let said = match (!line.starts_with('{')).then(|| Said::read(words)) {
            Some(Ok(said)) => said,
            refused => {
                return match wrapping::object(line) {
                    Some(object) => {
                        json::read(&object).map_or_else(|fault| Self::unreadable(fault.cause), Self::of_fields)
                    }
                    None => Self::unreadable(why_unreadable(words, refused.and_then(Result::err))),
                };
            }
        };
        let is_plain = words == "-1" || text::number(words.as_bytes()).is_some();
        let is_number = is_plain || matches!(said, Said::Moves(_)) || wrapping::unwrap(words) == "-1";
        let label = is_number.then(|| Label { start: label.replace('\t', " "), is_wrapped: !is_plain });
        Self { label, ..Self::of_said(said) }
    }

    /// Reads a result in the JSON form from any source.
    pub fn from_object<'de, D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Fields::deserialize(source).map(Self::of_fields)
    }

    /// Reads a route, a number of moves or nothing, which says unreachable, from any source.
    pub fn from_value<'de, D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Said::deserialize(source).map(Self::of_said)
    }

    /// Whether a field of this name is read, and so must be true. Any other is the answer's own.
    pub fn reads_field(name: &str) -> bool {
        fields::NAMES.contains(&name)
    }

    /// What a failed call leaves in place of an answer.
    pub fn missing() -> Self {
        Self::of_claim(Err(Verdict::Unanswered("there is no result for it".into())))
    }

    /// An answer that cannot be read.
    pub fn unreadable(why: String) -> Self {
        Self::of_claim(Err(Verdict::Unreadable(why)))
    }

    fn of_claim(claim: Result<Claim, Verdict>) -> Self {
        Self { claim, asides: None, label: None, cells: Cells::None }
    }

    fn of_said(said: Said) -> Self {
        match said {
            Said::Moves(moves) => Claim::Shortest { moves, route: None }.into(),
            Said::Route(route) => Claim::from(route).into(),
            Said::Cells(_) => Self::of_fields(Fields::of_route(said)),
            Said::Unreachable => Claim::Unreachable.into(),
            Said::Stopped => Claim::Stopped { lower_bound: 0, route: None }.into(),
        }
    }

    fn of_fields(fields: Fields) -> Self {
        let cells = if fields.has_cells() { Cells::Unplaced(fields.clone().into()) } else { Cells::None };
        let mut asides = Asides::default();
        let claim = fields.claim(&mut asides);
        Self { claim, asides: (asides != Asides::default()).then(|| asides.into()), label: None, cells }
    }

    /// The answer as it stands for `puzzle`: if it gives the head's cells, they become moves.
    pub fn on(&self, puzzle: &Puzzle) -> Cow<'_, Self> {
        let Cells::Unplaced(fields) = &self.cells else { return Cow::Borrowed(self) };
        let mut fields = Fields::clone(fields);
        Cow::Owned(match fields.walk_cells(puzzle) {
            Ok(()) => Self::of_fields(fields),
            Err((route, fault)) => {
                let verdict = Verdict::from(fault.map_cell(|cell| puzzle.written(cell)));
                Self { cells: Cells::Broken(route.into()), ..Self::of_claim(Err(verdict)) }
            }
        })
    }

    /// Its moves, as far as it has any.
    pub(super) fn route(&self) -> Option<&Route> {
        if let Cells::Broken(route) = &self.cells { Some(route) } else { self.claim()?.route() }
    }

    /// What it claims, if it can be read and does not contradict itself. Cells claim nothing until [`Answer::on`].
    pub fn claim(&self) -> Option<&Claim> {
        self.claim.as_ref().ok()
    }

    /// Takes a whole result for `case` at its word; `None` if a part is missing.
    pub fn into_outcome(self, case: &Case) -> Option<Outcome> {
        let asides = self.asides.unwrap_or_default();
        match self.claim.ok()? {
            Claim::Shortest { route, .. } => route.map(Outcome::Shortest),
            Claim::Unreachable => asides.reason(case).map(Outcome::Unreachable),
            Claim::Stopped { lower_bound, route: best } => {
                Some(Outcome::Stopped { lower_bound, best, limit: asides.limit()? })
            }
        }
    }

    /// Checks that a judge's line starts as the judge of `case` wants.
    pub fn check_label(&self, case: &Case) -> Result<(), String> {
        let Some(label) = self.label.as_ref().filter(|_| case.format.is_contest()) else { return Ok(()) };
        let mut expected = Vec::with_capacity(24);
        case.format.write_label(case.number, &mut expected);
        if label.is_wrapped {
            return Err("the judge expects the number alone, with no marks or words round it".into());
        } else if label.start.as_bytes() == expected {
            return Ok(());
        }
        Err(format!(
            "the line starts with {}, but the judge expects {}",
            text::quote(label.start.as_bytes()),
            text::quote(&expected)
        ))
    }
}

/// What starts like a route is told which move is at fault.
fn why_unreadable(words: &str, error: Option<RouteError>) -> String {
    let bare = wrapping::unwrap(words);
    let is_route_like = bare.starts_with('[') || bare.chars().take(3).all(|mark| "UDLR↑↓←→".contains(mark));
    match error {
        Some(error) if is_route_like => error.to_string(),
        _ => format!(
            "expected a route, a number of moves or \"unreachable\", but found {}",
            text::quote(words.as_bytes())
        ),
    }
}

impl From<Claim> for Answer {
    fn from(claim: Claim) -> Self {
        Self::of_claim(Ok(claim))
    }
}
