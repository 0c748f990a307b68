//! What a search proves.

use std::fmt;
use std::ops::Index;

use crate::{Direction, Escape, Limit, Route};

/// The answer to a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// A legal route; no shorter one exists.
    Shortest(Route),
    /// No route exists.
    Unreachable(Reason),
    /// A limit was reached first.
    Stopped {
        /// No route is shorter.
        lower_bound: usize,
        /// The best route found.
        best: Option<Route>,
        /// What stopped the search.
        limit: Limit,
    },
}

impl Outcome {
    /// `shortest`, `unreachable` or `stopped`.
    pub const fn status(&self) -> &'static str {
        match self {
            Self::Shortest(_) => "shortest",
            Self::Unreachable(_) => "unreachable",
            Self::Stopped { .. } => "stopped",
        }
    }

    /// The shortest route, or the best one found before a limit.
    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::Shortest(route) => Some(route),
            Self::Unreachable(_) => None,
            Self::Stopped { best, .. } => best.as_ref(),
        }
    }

    /// The length below which no route exists; `None` if there is no route at all.
    pub fn lower_bound(&self) -> Option<usize> {
        match self {
            Self::Shortest(route) => Some(route.len()),
            Self::Unreachable(_) => None,
            Self::Stopped { lower_bound, .. } => Some(*lower_bound),
        }
    }

    /// Why there is no route.
    pub fn reason(&self) -> Option<Reason> {
        if let Self::Unreachable(reason) = self { Some(*reason) } else { None }
    }

    /// The limit that stopped the search.
    pub fn limit(&self) -> Option<Limit> {
        if let Self::Stopped { limit, .. } = self { Some(*limit) } else { None }
    }
}

/// Why no route exists. All engines give the same reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// Even a snake of one cell could not get there.
    Walls,
    /// The way to the goal is back through the neck, and what lies ahead has no room to turn in.
    CannotTurn,
    /// The body fences the head off from the goal, and the head runs out of room before the fence has moved on.
    SealedIn,
    /// Like [`Reason::SealedIn`], with closed cells in the fence.
    ClosedIn,
    /// The snake reaches no food, or dies after whichever it reaches.
    NoSafeMeal,
    /// No route is within [`crate::Puzzle::health`].
    Starves,
}

impl Reason {
    /// Every reason.
    pub const ALL: [Self; 6] =
        [Self::Walls, Self::CannotTurn, Self::SealedIn, Self::ClosedIn, Self::NoSafeMeal, Self::Starves];

    /// The name in JSON results.
    pub const fn name(self) -> &'static str {
        ["walls", "cannot_turn", "sealed_in", "closed_in", "no_safe_meal", "starves"][self as usize]
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Walls => "walls cut the goal off",
            Self::CannotTurn => "the goal is behind the snake, and it has no room to turn round",
            Self::SealedIn => "the body seals the head in, and it runs out of room before the tail clears",
            Self::ClosedIn => "the head runs out of room before closed cells or its body let it out",
            Self::NoSafeMeal => "no meal is survivable",
            Self::Starves => "the snake starves before any safe meal",
        })
    }
}

/// What becomes of a snake after a first move, goals aside.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fate {
    /// Every continuation ends.
    Dies,
    /// This continuation, played after the first move, goes on for ever.
    Survives(Escape),
    /// A limit was reached first.
    Unknown(Limit),
}

impl Fate {
    /// `dies`, `survives` or `unknown`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Dies => "dies",
            Self::Survives(_) => "survives",
            Self::Unknown(_) => "unknown",
        }
    }
}

/// The verdict on one legal first move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FirstMove {
    /// Whether the snake can go on for ever.
    pub fate: Fate,
    /// The shortest route that starts with this move, the move included.
    pub outcome: Outcome,
}

/// The verdicts on all four first moves. Index it by [`Direction`]; an illegal move is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves(pub(crate) [Option<FirstMove>; 4]);

impl Moves {
    /// The legal moves.
    pub fn legal(&self) -> impl Iterator<Item = (Direction, &FirstMove)> {
        Direction::ALL.into_iter().filter_map(|direction| Some((direction, self[direction].as_ref()?)))
    }

    /// The legal move with the best fate and, among those, the shortest route.
    pub fn best(&self) -> Option<Direction> {
        self.legal().min_by_key(|(_, verdict)| verdict.rank()).map(|(direction, _)| direction)
    }

    /// A limit that left some fate or route unsettled.
    pub fn limit(&self) -> Option<Limit> {
        self.legal().find_map(|(_, verdict)| match verdict.fate {
            Fate::Unknown(limit) => Some(limit),
            _ => verdict.outcome.limit(),
        })
    }
}

impl FirstMove {
    /// Lower is better: first the fate, then the length of the route.
    pub(crate) fn rank(&self) -> (u8, usize) {
        let fate = match self.fate {
            Fate::Survives(_) => 0,
            Fate::Unknown(_) => 1,
            Fate::Dies => 2,
        };
        (fate, self.outcome.route().map_or(usize::MAX, Route::len))
    }
}

impl Index<Direction> for Moves {
    type Output = Option<FirstMove>;

    fn index(&self, direction: Direction) -> &Self::Output {
        &self.0[direction as usize]
    }
}
