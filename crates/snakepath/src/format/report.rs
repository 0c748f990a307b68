//! Results, as JSON and as the judges print them.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Case, Format, InputError};
use crate::{Direction, Fate, Moves, Outcome};

/// What a search cost.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Stats {
    /// The positions examined.
    pub nodes: u64,
    /// The time taken.
    pub seconds: f64,
    /// The fewest moves if only walls counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wall_distance: Option<usize>,
}

/// The result of `solve` for one case. It serializes as the JSON result.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    /// The case.
    pub case: &'a Case,
    /// Its answer.
    pub outcome: &'a Outcome,
    /// Added to the JSON if given.
    pub stats: Option<Stats>,
}

/// The result of `moves` for one case. It serializes as the JSON result.
#[derive(Clone, Copy, Debug)]
pub struct MovesReport<'a> {
    /// The case.
    pub case: &'a Case,
    /// The verdicts.
    pub moves: &'a Moves,
    /// Added to the JSON if given.
    pub stats: Option<Stats>,
}

impl Format {
    /// Writes the line that this format's judge expects for case `number`. A limit is never printed as a number.
    #[inline]
    pub fn write_answer(self, number: u64, outcome: &Outcome, out: &mut Vec<u8>) {
        self.write_label(number, out);
        match outcome {
            Outcome::Shortest(route) => out.extend_from_slice(itoa::Buffer::new().format(route.len()).as_bytes()),
            Outcome::Unreachable(_) => out.extend_from_slice(b"-1"),
            Outcome::Stopped { .. } => out.extend_from_slice(b"stopped"),
        }
        out.push(b'\n');
    }

    /// Writes what comes before the answer on the judge's line.
    #[inline]
    pub fn write_label(self, number: u64, out: &mut Vec<u8>) {
        match self {
            Self::Poj => out.extend_from_slice(b"Case "),
            Self::Cdoj => out.extend_from_slice(b"Case #"),
            _ => return,
        }
        out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        out.extend_from_slice(b": ");
    }
}

/// Writes the entries whose values are `Some`.
macro_rules! entries {
    ($object:expr, $($name:literal => $value:expr),* $(,)?) => {
        $(if let Some(value) = $value { $object.serialize_entry($name, &value)?; })*
    };
}

fn start<S: Serializer>(serializer: S, case: &Case) -> Result<S::SerializeMap, S::Error> {
    let mut object = serializer.serialize_map(None)?;
    entries!(object, "id" => &case.id, "case" => case.format.is_contest().then_some(case.number));
    Ok(object)
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { case, outcome, stats } = *self;
        let route = outcome.route();
        let first =
            route.and_then(|route| route.moves().first().copied()).filter(|_| case.format == Format::Battlesnake);
        let walls = stats.and_then(|stats| stats.wall_distance).filter(|_| outcome.limit().is_none());
        let mut object = start(serializer, case)?;
        entries!(object,
            "status" => Some(outcome.status()),
            "move" => first.map(Direction::name),
            "head_to_head" => first.and_then(|first| case.rivals.head_to_head(&case.puzzle, first)),
            "moves" => route.map(|route| route.len()),
            "route" => route,
            "escape" => route.and_then(|route| route.escape()),
            "lower_bound" => outcome.lower_bound(),
            "reason" => outcome.reason().map(|reason| reason.name()),
            "limit" => outcome.limit().map(|limit| limit.name()),
            "body_cost" => route.zip(walls).map(|(route, walls)| route.len() - walls),
            "stats" => stats,
        );
        object.end()
    }
}

impl MovesReport<'_> {
    /// The move to play: see [`super::Rivals::best`].
    pub fn best(&self) -> Option<Direction> {
        self.case.rivals.best(&self.case.puzzle, self.moves)
    }

    /// A direction as the case's format names it.
    pub fn name(&self, direction: Direction) -> &'static str {
        if self.case.format == Format::Battlesnake {
            direction.name()
        } else {
            ["U", "D", "L", "R"][direction as usize]
        }
    }
}

impl Serialize for MovesReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let options = || Direction::ALL.map(|first| (self.name(first), Verdict(self, first)));
        let routes =
            || self.moves.legal().filter_map(|(first, verdict)| Some((self.name(first), verdict.outcome.route()?)));
        let escapes = || {
            self.moves.legal().filter_map(|(first, verdict)| match &verdict.fate {
                Fate::Survives(escape) => Some((self.name(first), escape)),
                _ => None,
            })
        };
        let mut object = start(serializer, self.case)?;
        entries!(object,
            "move" => Some(self.best().map(|best| self.name(best))),
            "options" => Some(Object(options)),
            "routes" => Some(Object(routes)),
            "escapes" => Some(Object(escapes)),
            "limit" => self.moves.limit().map(|limit| limit.name()),
            "stats" => self.stats,
        );
        object.end()
    }
}

/// The pairs that a function yields, as an object.
struct Object<F>(F);

impl<F: Fn() -> I, I: IntoIterator<Item = (&'static str, V)>, V: Serialize> Serialize for Object<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0())
    }
}

struct Verdict<'a>(&'a MovesReport<'a>, Direction);

impl Serialize for Verdict<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(MovesReport { case, moves, .. }, first) = *self;
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("fate", moves[first].as_ref().map_or("illegal", |verdict| verdict.fate.name()))?;
        if let Some(verdict) = &moves[first] {
            // `moves` is a proof, so a stopped search gives its bounds under other names.
            let (outcome, stopped) = (&verdict.outcome, verdict.outcome.limit().is_some());
            let length = outcome.route().map(|route| route.len());
            entries!(object,
                "moves" => (!stopped).then_some(length),
                "lower_bound" => outcome.lower_bound().filter(|_| stopped),
                "upper_bound" => length.filter(|_| stopped),
                "head_to_head" => case.rivals.head_to_head(&case.puzzle, first),
            );
        }
        object.end()
    }
}

/// As the `invalid` result.
impl Serialize for InputError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        entries!(object,
            "id" => &self.id,
            "case" => self.case.filter(|_| self.format.is_contest()),
            "status" => Some("invalid"),
            "error" => Some(self.to_string()),
        );
        object.end()
    }
}
