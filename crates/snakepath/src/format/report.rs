//! Results, as JSON and as the judges print them.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::case::{Case, Format};
use super::error::InputError;
use crate::{Direction, Fate, FirstMove, Moves, Outcome, Plan, Tally};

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
    /// The number of shortest routes, added to the JSON if given.
    pub count: Option<Tally>,
    /// The most routes that were to be counted.
    pub count_up_to: u64,
    /// Added to the JSON if given.
    pub stats: Option<Stats>,
}

/// The result of `moves` for one case. It serializes as the JSON result.
#[derive(Clone, Copy, Debug)]
pub struct MovesReport<'a> {
    /// The case.
    pub case: &'a Case,
    /// The four first moves.
    pub moves: &'a Moves,
    /// Added to the JSON if given.
    pub stats: Option<Stats>,
}

/// The four fates of [`crate::Planner::fates`] for one case. It serializes as the result of `moves --fates`.
#[derive(Clone, Copy, Debug)]
pub struct FatesReport<'a> {
    /// The case.
    pub case: &'a Case,
    /// The fates.
    pub fates: &'a [Option<Fate>; 4],
}

/// A [`crate::Player`]'s answer for one case. It serializes as the result of `next`.
#[derive(Clone, Copy, Debug)]
pub struct PlanReport<'a>(pub &'a Case, pub &'a Plan);

impl<'a> Report<'a> {
    /// A result with no count and no statistics.
    pub fn new(case: &'a Case, outcome: &'a Outcome) -> Self {
        Self { case, outcome, count: None, count_up_to: 0, stats: None }
    }
}

impl Format {
    /// A direction as this format's results name it.
    pub fn name_of(self, direction: Direction) -> &'static str {
        if self == Self::Battlesnake { direction.name() } else { ["U", "D", "L", "R"][direction as usize] }
    }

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
    pub(crate) fn write_label(self, number: u64, out: &mut Vec<u8>) {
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
        let Self { case, outcome, count, count_up_to, stats } = *self;
        let (puzzle, route, reason) = (&case.puzzle, outcome.route(), outcome.reason());
        let first = route.and_then(|route| route.moves().first().copied());
        let walls = stats.and_then(|stats| stats.wall_distance).filter(|_| outcome.limit().is_none());
        let mut object = start(serializer, case)?;
        entries!(object,
            "status" => Some(outcome.status()),
            "move" => first.filter(|_| case.format == Format::Battlesnake).map(Direction::name),
            "head_to_head" => first.and_then(|first| puzzle.head_to_head(first)),
            "moves" => route.map(|route| route.len()),
            "route" => route,
            "escape" => route.and_then(|route| route.escape()),
            "lower_bound" => outcome.lower_bound(),
            "count" => count.and_then(Tally::exact),
            "count_up_to" => count.and_then(Tally::exact).and(Some(count_up_to)).filter(|&most| most > 0),
            "count_at_least" => count.filter(|count| count.limit.is_some()).map(|count| count.at_least),
            "reason" => reason.map(|reason| reason.name()),
            "food" => reason.and_then(|reason| reason.food()).map(|food| puzzle.written(food)),
            "note" => reason.and_then(|reason| puzzle.note_on(reason)),
            "limit" => outcome.limit().or(count.and_then(|count| count.limit)).map(|limit| limit.name()),
            "unmodelled" => unmodelled(case),
            "body_cost" => route.zip(walls).map(|(route, walls)| route.len() - walls),
            "stats" => stats,
        );
        object.end()
    }
}

fn unmodelled(case: &Case) -> Option<&[String]> {
    Some(&case.unmodelled[..]).filter(|unmodelled| !unmodelled.is_empty())
}

impl Serialize for MovesReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = |direction| self.case.format.name_of(direction);
        let options = || Direction::ALL.map(|first| (name(first), Choice(self.moves[first].as_ref())));
        // The game wants a move even from a snake that has none.
        let best =
            self.moves.best().or((self.case.format == Format::Battlesnake).then(|| self.moves.best_or_last_resort()));
        let has_outlook = self.moves.legal().any(|(_, first)| first.outlook.is_some());
        let routes = || self.moves.legal().filter_map(|(first, judged)| Some((name(first), judged.outcome.route()?)));
        let escapes = || {
            self.moves.legal().filter_map(|(first, judged)| match &judged.fate {
                Fate::Survives(escape) => Some((name(first), escape)),
                _ => None,
            })
        };
        let mut object = start(serializer, self.case)?;
        entries!(object,
            "move" => Some(best.map(name)),
            "options" => Some(Object(options)),
            "routes" => Some(Object(routes)),
            "escapes" => Some(Object(escapes)),
            "depth" => self.moves.depth(),
            "assumes" => has_outlook.then_some(["no new food appears"].as_slice()),
            "limit" => self.moves.limit().map(|limit| limit.name()),
            "unmodelled" => unmodelled(self.case),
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

/// One entry of `options`.
struct Choice<'a>(Option<&'a FirstMove>);

impl Serialize for Choice<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("fate", self.0.map_or("illegal", |first| first.fate.name()))?;
        if let Some(FirstMove { outcome, lasts, outlook, .. }) = self.0 {
            // `moves` and `lasts` are proofs, so a stopped search gives its bounds under other names.
            let (length, stopped) = (outcome.route().map(|route| route.len()), outcome.limit().is_some());
            entries!(object,
                "moves" => (!stopped).then_some(length),
                "lower_bound" => outcome.lower_bound().filter(|_| stopped),
                "upper_bound" => length.filter(|_| stopped),
                "lasts" => lasts.and_then(Tally::exact),
                "lasts_at_least" => lasts.filter(|lasts| lasts.limit.is_some()).map(|lasts| lasts.at_least),
                "head_to_head" => outlook.and_then(|outlook| outlook.head_to_head),
                "horizon" => outlook.map(|outlook| outlook.horizon),
                "at_risk_in" => outlook.and_then(|outlook| outlook.at_risk_in),
                "loses_in" => outlook.and_then(|outlook| outlook.loses_in),
                "wins_in" => outlook.and_then(|outlook| outlook.wins_in),
                "room" => outlook.map(|outlook| outlook.room),
            );
        }
        object.end()
    }
}

impl Serialize for FatesReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fate = |first: Direction| self.fates[first as usize].as_ref().map_or("illegal", Fate::name);
        let mut object = start(serializer, self.case)?;
        entries!(object,
            "fates" => Some(Object(|| Direction::ALL.map(|first| (self.case.format.name_of(first), fate(first))))),
            "limit" => self.fates.iter().flatten().find_map(Fate::limit).map(|limit| limit.name()),
        );
        object.end()
    }
}

impl Serialize for PlanReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self(case, Plan { route, promise, eats }), mut object) = (self, start(serializer, self.0)?);
        let first = route.moves().first().filter(|_| case.format == Format::Battlesnake).map(|first| first.name());
        entries!(object, "move" => first, "route" => Some(route), "promise" => Some(promise), "eats" => Some(eats));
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
