//! Checks someone else's answer.

use crate::{Cell, Direction, Fate, Limit, Outcome, Planner, Puzzle, Reason, Replay, Route, RouteFault};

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
    /// Takes the claim at its word. `why` is the name of its [`Reason`] or its [`Limit`]; `None` if a part is missing.
    pub fn into_outcome(self, why: Option<&str>) -> Option<Outcome> {
        match self {
            Self::Shortest { route, .. } => route.map(Outcome::Shortest),
            Self::Unreachable => {
                Reason::ALL.into_iter().find(|reason| Some(reason.name()) == why).map(Outcome::Unreachable)
            }
            Self::Stopped { lower_bound, route: best } => {
                let limit = Limit::ALL.into_iter().find(|limit| Some(limit.name()) == why)?;
                Some(Outcome::Stopped { lower_bound, best, limit })
            }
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

/// Whether a claim holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// All of it is proved.
    Right,
    /// The first thing that is wrong with it.
    Wrong(String),
    /// Nothing wrong was found before this limit.
    Unsettled(Limit),
}

impl Planner {
    /// Replays the claim's route, and compares it with the true answer.
    ///
    /// ```
    /// use snakepath::{Grid, Planner, Puzzle, Route, Verdict};
    ///
    /// let puzzle = Puzzle::new(Grid::open(2, 3)?, [(0, 0)], (0, 1))?;
    /// let verdict = Planner::new().verify(&puzzle, &"DRU".parse::<Route>()?.into());
    /// assert_eq!(verdict, Verdict::Wrong("3 moves is longer than needed: R takes 1".into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(&mut self, puzzle: &Puzzle, claim: &Claim) -> Verdict {
        let (least, most, route) = match claim {
            Claim::Shortest { moves, route } => (*moves, Some(*moves), route.as_ref()),
            Claim::Unreachable => (usize::MAX, None, None),
            Claim::Stopped { lower_bound, route } => (*lower_bound, None, route.as_ref()),
        };
        if let Some(route) = route {
            let verdict = self.verify_route(puzzle, route);
            if verdict != Verdict::Right {
                return verdict;
            } else if let Some(moves) = most.filter(|&moves| moves != route.len()) {
                return Verdict::Wrong(format!("it says {moves} moves, but its route has {}", route.len()));
            }
        }
        let outcome = self.solve(puzzle);
        let (lower, best) = (outcome.lower_bound().unwrap_or(usize::MAX), outcome.route());
        if let Some(best) = best.filter(|best| best.len() < least) {
            let said = match claim {
                Claim::Shortest { .. } => format!("{least} moves is longer than needed:"),
                Claim::Unreachable => "it says unreachable, but".into(),
                Claim::Stopped { .. } => format!("it says at least {least} moves, but"),
            };
            let letters = if best.is_empty() { "staying put".into() } else { best.to_string() };
            return Verdict::Wrong(format!("{said} {} takes {}", crate::format::clip(&letters, 200), best.len()));
        }
        match (most, outcome) {
            (Some(moves), Outcome::Unreachable(reason)) => {
                Verdict::Wrong(format!("it says {moves} moves, but {reason}"))
            }
            (Some(moves), _) if moves < lower => {
                Verdict::Wrong(format!("it says {moves} moves, but no route has fewer than {lower}"))
            }
            (_, Outcome::Stopped { limit, .. }) if least > lower || most.is_some() && route.is_none() => {
                Verdict::Unsettled(*limit)
            }
            _ => Verdict::Right,
        }
    }

    /// Checks that a route is legal and, for a safe meal, that the snake survives; not that it is shortest.
    pub fn verify_route(&mut self, puzzle: &Puzzle, route: &Route) -> Verdict {
        match Replay::check(puzzle, route) {
            Ok(()) => return Verdict::Right,
            Err(RouteFault::NoEscape) => {}
            Err(fault) => return Verdict::Wrong(fault.to_string()),
        }
        // With no escape given, look for one.
        let mut game = Replay::new(puzzle);
        route.moves().iter().for_each(|&direction| _ = game.step(direction));
        let food: Vec<Cell> =
            puzzle.goals().iter().copied().filter(|&goal| game.has_food(goal)).chain([game.head()]).collect();
        let closed = puzzle.closed().iter().map(|&(cell, opens)| (cell, opens.saturating_sub(route.len() as u32)));
        let after = puzzle.clone().with_health(None).with_snake(game.snake().iter().copied());
        let after = match after.and_then(|after| after.with_goals(food)?.with_closed(closed)) {
            Ok(after) => after,
            Err(_) => return Verdict::Unsettled(Limit::Memory),
        };
        let mut verdict = Verdict::Wrong("the snake cannot survive this meal".into());
        for first in Direction::ALL {
            match self.fate(&after, first) {
                Some(Fate::Survives(_)) => return Verdict::Right,
                Some(Fate::Unknown(limit)) => verdict = Verdict::Unsettled(limit),
                Some(Fate::Dies) | None => {}
            }
        }
        verdict
    }
}
