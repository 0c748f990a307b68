//! One answer, as someone wrote it: a JSON result, a judge's line, a number, or a route in any spelling.

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

use super::asides::Asides;
use crate::format::json::values::Whole;
use crate::format::{Case, json, text};
use crate::{Claim, Escape, HeadToHead, Outcome, Route, Verdict};

const STATUSES: [&str; 4] = ["shortest", "unreachable", "stopped", "invalid"];

/// What one answer says.
#[derive(Clone, Debug)]
pub struct Answer {
    /// Its claim, or the verdict that it gets whatever the puzzle.
    pub(super) claim: Result<Claim, Verdict>,
    pub(super) asides: Option<Box<Asides>>,
    /// On a judge's line, what stands before the number.
    label: Option<String>,
}

/// A result in the JSON form. Other fields are ignored.
#[derive(Deserialize)]
#[serde(expecting = "a result: an object with `route`, `moves` or `status`")]
struct Fields {
    status: Option<String>,
    #[serde(default, deserialize_with = "present")]
    moves: Option<Said>,
    route: Option<Said>,
    escape: Option<EscapeFields>,
    lower_bound: Option<Whole>,
    upper_bound: Option<Whole>,
    count: Option<u64>,
    count_up_to: Option<u64>,
    count_at_least: Option<u64>,
    reason: Option<String>,
    food: Option<[u32; 2]>,
    r#move: Option<Said>,
    head_to_head: Option<HeadToHead>,
    body_cost: Option<Whole>,
    limit: Option<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `lead` and `loop`")]
struct EscapeFields {
    lead: Option<Said>,
    r#loop: Said,
}

/// A bare answer.
enum Said {
    Moves(usize),
    Route(Route),
    Unreachable,
    Stopped,
}

/// Tells `null`, which says unreachable, from a field left out.
fn present<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Said>, D::Error> {
    Said::deserialize(source).map(Some)
}

impl Said {
    fn read(words: &str) -> Result<Self, String> {
        let bare = words.trim().trim_matches('"');
        match text::number(bare.as_bytes()) {
            Some(moves) => Ok(Self::Moves(moves)),
            None if bare == "-1" || bare.eq_ignore_ascii_case("unreachable") => Ok(Self::Unreachable),
            None if bare.eq_ignore_ascii_case("stopped") => Ok(Self::Stopped),
            None => {
                words.parse().or_else(|why| if bare.contains('"') { Err(why) } else { bare.parse() }).map(Self::Route)
            }
        }
    }

    fn into_claim(self) -> Claim {
        match self {
            Self::Moves(moves) => Claim::Shortest { moves, route: None },
            Self::Route(route) => route.into(),
            Self::Unreachable => Claim::Unreachable,
            Self::Stopped => Claim::Stopped { lower_bound: 0, route: None },
        }
    }

    fn into_move(self) -> Result<crate::Direction, Verdict> {
        match self {
            Self::Route(route) if route.len() == 1 => Ok(route.moves[0]),
            _ => Err(Verdict::Unreadable("`move` is one move, such as L".into())),
        }
    }

    fn into_route(self) -> Result<Route, Verdict> {
        if let Self::Route(route) = self {
            Ok(route)
        } else {
            Err(Verdict::Unreadable("expected moves, such as LUUR".into()))
        }
    }
}

impl<'de> Deserialize<'de> for Said {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(Self::Unreachable)
    }
}

impl<'de> Visitor<'de> for Said {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a route, a number of moves, or -1")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Self, E> {
        Ok(Self::Unreachable)
    }

    fn visit_u64<E: de::Error>(self, moves: u64) -> Result<Self, E> {
        Ok(Self::Moves(moves.try_into().unwrap_or(usize::MAX)))
    }

    fn visit_i64<E: de::Error>(self, moves: i64) -> Result<Self, E> {
        match moves {
            0.. => self.visit_u64(moves as u64),
            -1 => Ok(Self::Unreachable),
            _ => Err(E::invalid_value(de::Unexpected::Signed(moves), &self)),
        }
    }

    fn visit_f64<E: de::Error>(self, moves: f64) -> Result<Self, E> {
        if moves.fract() == 0.0 {
            self.visit_i64(moves as i64)
        } else {
            Err(E::invalid_value(de::Unexpected::Float(moves), &self))
        }
    }

    fn visit_str<E: de::Error>(self, words: &str) -> Result<Self, E> {
        Self::read(words).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self, A::Error> {
        let mut moves = Vec::with_capacity(32);
        while let Some(item) = list.next_element()? {
            match item {
                Self::Route(step) if step.len() == 1 => moves.extend(step.moves()),
                _ => return Err(de::Error::custom(format!("item {} of the list is not one move", moves.len() + 1))),
            }
        }
        Ok(Self::Route(Route::new(moves)))
    }
}

impl Fields {
    fn claim(self, asides: &mut Asides) -> Result<Claim, Verdict> {
        // With no `..` here, a field that is added and not used fails to compile.
        let Self {
            status,
            moves,
            route,
            escape,
            lower_bound,
            upper_bound,
            count,
            count_up_to,
            count_at_least,
            reason,
            food,
            r#move,
            head_to_head,
            body_cost,
            limit,
        } = self;
        // A whole result of `solve --count N` may leave N unsaid, and its count is then the most that was counted.
        let is_whole = status.is_some() && moves.is_some() && route.is_some() && lower_bound.is_some();
        let count_up_to = count_up_to.or(count.filter(|&count| is_whole && count > 1));
        let [lower_bound, upper_bound, body_cost] =
            [lower_bound, upper_bound, body_cost].map(|number| number.map(|number| number.0.into()));
        let first = r#move.map(Said::into_move).transpose()?;
        *asides = Asides {
            lower_bound,
            upper_bound,
            count,
            count_up_to,
            count_at_least,
            reason,
            food,
            first,
            head_to_head,
            body_cost,
            limit,
        };

        let (given, mut status) = ([moves, route], status.map(|status| status.to_ascii_lowercase()));
        let (mut moves, mut route, mut says_unreachable) = (None, None::<Route>, false);
        for said in given.into_iter().flatten() {
            match said {
                Said::Moves(number) if moves.is_some_and(|moves| moves != number) => {
                    return Err(contradiction("gives two lengths"));
                }
                Said::Moves(number) => moves = Some(number),
                Said::Route(given) if route.as_ref().is_some_and(|route| *route != given) => {
                    return Err(contradiction("gives two routes"));
                }
                Said::Route(given) => route = Some(given),
                Said::Unreachable => says_unreachable = true,
                Said::Stopped if status.get_or_insert("stopped".into()) != "stopped" => {
                    return Err(contradiction("has another status than stopped"));
                }
                Said::Stopped => {}
            }
        }
        if let Some(EscapeFields { lead, r#loop }) = escape {
            let lead = lead.map(Said::into_route).transpose()?.unwrap_or_default().moves;
            let cycle = r#loop.into_route()?.moves;
            match route.as_mut().filter(|_| !says_unreachable && status.as_deref() != Some("unreachable")) {
                None => return Err(contradiction("gives an escape, but no route that leads to it")),
                Some(_) if cycle.is_empty() => return Err(contradiction("gives an escape with no loop")),
                Some(route) => route.escape = Escape { lead, cycle },
            }
        }
        // An empty route beside "unreachable" is a way to say that there is none.
        let has_route = moves.is_some() || route.as_ref().is_some_and(|route| !route.is_empty());
        match (status.as_deref(), moves.or(route.as_ref().map(Route::len))) {
            (Some("invalid"), _) => Err(Verdict::Wrong("it says invalid, but the puzzle is valid".into())),
            (Some("unreachable"), _) if has_route => Err(contradiction("says unreachable, and gives moves")),
            (Some("unreachable"), _) => Ok(Claim::Unreachable),
            (Some("stopped"), length) if route.as_ref().is_some_and(|route| Some(route.len()) != length) => {
                Err(contradiction("has other `moves` than its route"))
            }
            (Some("stopped"), length) => {
                let length = length.map(|length| length.try_into().unwrap_or(i64::MAX));
                asides.upper_bound = length.into_iter().chain(upper_bound).min();
                Ok(Claim::Stopped { lower_bound: lower_bound.unwrap_or(0).max(0) as usize, route })
            }
            (None, _) if says_unreachable && !has_route => Ok(Claim::Unreachable),
            (Some("shortest") | None, _) if says_unreachable => {
                Err(contradiction("says both that there is a route and that there is none"))
            }
            (Some("shortest") | None, Some(moves)) => Ok(Claim::Shortest { moves, route }),
            (Some("shortest") | None, None) => {
                Err(Verdict::Unreadable("a result needs `route`, `moves` or the status `unreachable`".into()))
            }
            (Some(other), _) => Err(Verdict::Unreadable(format!(
                "unknown status {}{}",
                text::quote(other.as_bytes()),
                text::suggest(other, &STATUSES)
            ))),
        }
    }
}

fn contradiction(what: &str) -> Verdict {
    Verdict::Wrong(format!("it {what}"))
}

/// The number of `Case 12:` or `Case #12:` at the start of a line, and where its answer starts.
pub(super) fn split_label(line: &str) -> Option<(u64, usize)> {
    let (label, rest) = line.get(..4).filter(|word| word.eq_ignore_ascii_case("case")).and(line.split_once(':'))?;
    let number = text::number(label[4..].trim().trim_start_matches('#').trim().as_bytes())?;
    Some((number as u64, line.len() - rest.trim_start().len()))
}

impl Answer {
    /// Reads a line: a JSON result, `Case 1: 9`, `4`, `-1`, `unreachable`, or a route in any spelling that [`Route`]
    /// takes. Anything else is unreadable, and none of it is guessed at. A blank line is a route of no moves.
    pub fn read(line: &str) -> Self {
        let line = line.trim();
        if line.starts_with('{') {
            return json::read(line).map_or_else(|fault| Self::unreadable(fault.cause), Self::of_fields);
        }
        let (label, words) = line.split_at(split_label(line).map_or(0, |(_, start)| start));
        let claim = Said::read(words).map(Said::into_claim).map_err(|why| {
            let is_route_like = words.starts_with('[') || words.chars().take(3).all(|mark| "UDLR↑↓←→".contains(mark));
            let what = || {
                format!(
                    "expected a route, a number of moves or \"unreachable\", but found {}",
                    text::quote(words.as_bytes())
                )
            };
            Verdict::Unreadable(if is_route_like { why } else { what() })
        });
        let is_number = !matches!(claim, Ok(Claim::Shortest { route: Some(_), .. }) | Err(_))
            && !words.starts_with(char::is_alphabetic);
        Self { claim, asides: None, label: is_number.then(|| label.replace('\t', " ")) }
    }

    /// Reads a result in the JSON form from any source.
    pub fn from_object<'de, D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Fields::deserialize(source).map(Self::of_fields)
    }

    /// Reads a route, a number of moves or nothing, which says unreachable, from any source.
    pub fn from_value<'de, D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Said::deserialize(source).map(|said| said.into_claim().into())
    }

    /// What a failed call leaves in place of an answer.
    pub fn missing() -> Self {
        Self { claim: Err(Verdict::Unanswered("there is no result for it".into())), asides: None, label: None }
    }

    /// An answer that cannot be read.
    pub fn unreadable(why: String) -> Self {
        Self { claim: Err(Verdict::Unreadable(why)), asides: None, label: None }
    }

    fn of_fields(fields: Fields) -> Self {
        let mut asides = Asides::default();
        let claim = fields.claim(&mut asides);
        Self { claim, asides: (asides != Asides::default()).then(|| asides.into()), label: None }
    }

    /// What it claims, if it can be read and does not contradict itself.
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
        if label.as_bytes() == expected {
            return Ok(());
        }
        Err(format!(
            "the line starts with {}, but the judge expects {}",
            text::quote(label.as_bytes()),
            text::quote(&expected)
        ))
    }
}

impl From<Claim> for Answer {
    fn from(claim: Claim) -> Self {
        Self { claim: Ok(claim), asides: None, label: None }
    }
}
