//! A result in the JSON form, and what it claims.

use serde::{Deserialize, Deserializer};

use super::asides::Asides;
use super::cells;
use super::said::Said;
use crate::format::json::values::Whole;
use crate::format::text;
use crate::{Claim, Escape, HeadToHead, Puzzle, Route, RouteFault, Verdict};

const STATUSES: [&str; 4] = ["shortest", "unreachable", "stopped", "invalid"];

/// The fields of [`Fields`], and the two that name the puzzle.
pub const NAMES: [&str; 17] = [
    "id",
    "case",
    "status",
    "moves",
    "route",
    "escape",
    "lower_bound",
    "upper_bound",
    "count",
    "count_up_to",
    "count_at_least",
    "reason",
    "food",
    "move",
    "head_to_head",
    "body_cost",
    "limit",
];

/// Other fields are the answer's own, and are not read.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(expecting = "a result: an object with `route`, `moves` or `status`")]
pub struct Fields {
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

#[derive(Clone, Debug, Deserialize)]
#[serde(expecting = "an object with `lead` and `loop`")]
struct EscapeFields {
    lead: Option<Said>,
    r#loop: Said,
}

/// Tells `null`, which says unreachable, from a field left out.
fn present<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Said>, D::Error> {
    Said::deserialize(source).map(Some)
}

impl Fields {
    pub fn of_route(route: Said) -> Self {
        Self { route: Some(route), ..Self::default() }
    }

    /// Whether the route is given as cells, so that the claim depends on the puzzle.
    pub fn has_cells(&self) -> bool {
        [&self.moves, &self.route].into_iter().any(|said| matches!(said, Some(Said::Cells(_))))
    }

    /// Turns cells into moves. An error has the moves up to a cell that is not next to the one before, and the fault.
    pub fn walk_cells(&mut self, puzzle: &Puzzle) -> Result<(), (Route, RouteFault)> {
        for said in [&mut self.moves, &mut self.route].into_iter().flatten() {
            if let Said::Cells(pairs) = said {
                match cells::walk(puzzle, pairs) {
                    (route, None) => *said = Said::Route(route),
                    (route, Some(fault)) => return Err((route, fault)),
                }
            }
        }
        Ok(())
    }

    pub fn claim(self, asides: &mut Asides) -> Result<Claim, Verdict> {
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
                Said::Cells(_) => return Err(Verdict::Unreadable("cells are a route only on a puzzle".into())),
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
