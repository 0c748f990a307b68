//! Checks someone else's answer.

use std::fmt;

use crate::engine::Question;
use crate::route::letters;
use crate::{Cell, Fate, Limit, Outcome, Planner, Puzzle, Replay, Route, RouteFault};

/// A message quotes no more of a route.
const MOST_QUOTED: usize = 200;

/// What a result says about a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// The fewest moves, with or without a route.
    Shortest {
        /// The number given, or else the route's length.
        moves: usize,
        /// A safe meal's escape may be left out.
        route: Option<Route>,
    },
    /// There is no route.
    Unreachable,
    /// Only bounds.
    Stopped {
        /// No route is shorter.
        lower_bound: usize,
        /// Some route.
        route: Option<Route>,
    },
}

impl Claim {
    /// The route that comes with it.
    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::Shortest { route, .. } | Self::Stopped { route, .. } => route.as_ref(),
            Self::Unreachable => None,
        }
    }
}

impl From<Route> for Claim {
    fn from(route: Route) -> Self {
        Self::Shortest { moves: route.len(), route: Some(route) }
    }
}

impl From<&Outcome> for Claim {
    fn from(outcome: &Outcome) -> Self {
        match outcome.clone() {
            Outcome::Shortest(route) => route.into(),
            Outcome::Unreachable(_) => Self::Unreachable,
            Outcome::Stopped { lower_bound, best, .. } => Self::Stopped { lower_bound, route: best },
        }
    }
}

/// Whether an answer holds. It prints as the first thing that is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// All of it is proved.
    Right,
    /// The route is legal and finishes the puzzle, but is not the shortest.
    Longer {
        /// Its length.
        moves: usize,
        /// A route with fewer.
        shorter: Route,
    },
    /// The route breaks a rule.
    Illegal(RouteFault),
    /// Every move is legal, but the route stops too soon.
    Unfinished(RouteFault),
    /// A number or another claim is false.
    Wrong(String),
    /// There is no answer, or only bounds.
    Unanswered(String),
    /// It cannot be read as an answer.
    Unreadable(String),
    /// Nothing wrong was found before our own search reached this limit.
    Unchecked(Limit),
}

impl Verdict {
    /// The names of all verdicts.
    pub const NAMES: [&str; 8] =
        ["right", "longer", "illegal", "unfinished", "wrong", "unanswered", "unreadable", "unchecked"];

    /// Its place in [`Verdict::NAMES`].
    pub const fn index(&self) -> usize {
        match self {
            Self::Right => 0,
            Self::Longer { .. } => 1,
            Self::Illegal(_) => 2,
            Self::Unfinished(_) => 3,
            Self::Wrong(_) => 4,
            Self::Unanswered(_) => 5,
            Self::Unreadable(_) => 6,
            Self::Unchecked(_) => 7,
        }
    }

    /// The name in JSON.
    pub const fn name(&self) -> &'static str {
        Self::NAMES[self.index()]
    }

    /// Whether the answer is shown to be false.
    pub const fn is_false(&self) -> bool {
        matches!(self, Self::Longer { .. } | Self::Illegal(_) | Self::Unfinished(_) | Self::Wrong(_))
    }

    /// The same verdict with its cell as the user writes it.
    pub(crate) fn map_cell(self, written: impl Fn(Cell) -> Cell) -> Self {
        match self {
            Self::Illegal(fault) | Self::Unfinished(fault) => fault.map_cell(written).into(),
            other => other,
        }
    }
}

impl From<RouteFault> for Verdict {
    fn from(fault: RouteFault) -> Self {
        if fault.is_unfinished() { Self::Unfinished(fault) } else { Self::Illegal(fault) }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Right => Ok(()),
            Self::Longer { moves, shorter } => {
                write!(f, "{} is longer than needed: {}", count(*moves, "move"), quote(shorter))
            }
            Self::Illegal(fault) | Self::Unfinished(fault) => fault.fmt(f),
            Self::Wrong(why) | Self::Unanswered(why) | Self::Unreadable(why) => f.write_str(why),
            Self::Unchecked(limit) => limit.fmt(f),
        }
    }
}

/// A number with its noun.
pub fn count(number: impl fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

fn quote(route: &Route) -> String {
    let (shown, rest) = route.moves().split_at(route.len().min(MOST_QUOTED));
    let shown = if route.is_empty() { "staying put".into() } else { letters(shown) };
    format!("{shown}{} takes {}", if rest.is_empty() { "" } else { "..." }, route.len())
}

impl Planner {
    /// Replays the claim's route, and compares it with the true answer. True bounds alone are no answer.
    ///
    /// ```
    /// use snakepath::{Grid, Planner, Puzzle, Route};
    ///
    /// let puzzle = Puzzle::new(Grid::open(2, 3)?, [(0, 0)], (0, 1))?;
    /// let verdict = Planner::new().verify(&puzzle, &"DRU".parse::<Route>()?.into());
    /// assert_eq!((verdict.name(), verdict.to_string()), ("longer", "3 moves is longer than needed: R takes 1".into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(&mut self, puzzle: &Puzzle, claim: &Claim) -> Verdict {
        let replayed = claim.route().map_or(Verdict::Right, |route| self.verify_route(puzzle, route));
        if replayed.is_false() { replayed } else { compare(claim, replayed, self.solve(puzzle), |cell| cell) }
    }

    /// Checks that a route is legal and, with `safe`, that the snake survives; not that it is shortest.
    pub fn verify_route(&mut self, puzzle: &Puzzle, route: &Route) -> Verdict {
        match Replay::check(puzzle, route) {
            Ok(()) => Verdict::Right,
            Err(RouteFault::NoEscape) => match self.fate_after(Question { puzzle, opening: route.moves() }) {
                Fate::Survives(_) => Verdict::Right,
                Fate::Dies => RouteFault::Dies.into(),
                Fate::Unknown(limit) => Verdict::Unchecked(limit),
            },
            Err(fault) => fault.into(),
        }
    }
}

/// Holds a claim to the outcome of our own search. `replayed` is the verdict on its route, which is not false.
pub(crate) fn compare(claim: &Claim, replayed: Verdict, outcome: &Outcome, written: impl Fn(Cell) -> Cell) -> Verdict {
    let (least, said) = match claim {
        Claim::Shortest { moves, route: Some(route) } if *moves != route.len() => {
            return Verdict::Wrong(format!("it says {}, but its route has {}", count(*moves, "move"), route.len()));
        }
        Claim::Stopped { lower_bound, route: Some(route) } if *lower_bound > route.len() => {
            return Verdict::Wrong(format!(
                "it says at least {}, but its route has {}",
                count(*lower_bound, "move"),
                route.len()
            ));
        }
        Claim::Shortest { moves, .. } => (*moves, Some(*moves)),
        Claim::Unreachable => (usize::MAX, None),
        Claim::Stopped { lower_bound, .. } => (*lower_bound, None),
    };
    if let Some(best) = outcome.route().filter(|best| best.len() < least) {
        return match claim {
            Claim::Shortest { route: Some(_), .. } if replayed != Verdict::Right => replayed,
            Claim::Shortest { route: Some(_), .. } => Verdict::Longer { moves: least, shorter: best.clone() },
            Claim::Shortest { .. } => {
                Verdict::Wrong(format!("{} is longer than needed: {}", count(least, "move"), quote(best)))
            }
            Claim::Unreachable => Verdict::Wrong(format!("it says unreachable, but {}", quote(best))),
            Claim::Stopped { .. } => {
                Verdict::Wrong(format!("it says at least {}, but {}", count(least, "move"), quote(best)))
            }
        };
    }
    let lower = outcome.lower_bound().unwrap_or(usize::MAX);
    match (said, outcome) {
        (Some(moves), Outcome::Unreachable(reason)) => {
            Verdict::Wrong(format!("it says {}, but {}", count(moves, "move"), reason.map_cell(written)))
        }
        (Some(moves), _) if moves < lower => {
            Verdict::Wrong(format!("it says {}, but no route has fewer than {lower}", count(moves, "move")))
        }
        _ if matches!(claim, Claim::Stopped { .. }) => Verdict::Unanswered("it stopped before it had an answer".into()),
        (_, Outcome::Stopped { limit, .. }) if least > lower || claim.route().is_none() => Verdict::Unchecked(*limit),
        _ => replayed,
    }
}
