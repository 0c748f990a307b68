//! What a search proves.

use std::fmt;

use crate::{Cell, Limit, Route};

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

/// An [`Outcome`] with the effort that it took.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Solution {
    /// The answer.
    pub outcome: Outcome,
    /// The positions examined.
    pub nodes: u64,
    /// The number of shortest routes, if [`crate::Planner::count`] was asked and there is one.
    pub count: Option<Tally>,
}

/// A number that a search counts up to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tally {
    /// The number, or after a limit a lower bound on it.
    pub at_least: u64,
    /// What stopped the search, if anything did.
    pub limit: Option<Limit>,
}

impl Tally {
    /// The number, if it is proved.
    pub fn exact(self) -> Option<u64> {
        self.limit.is_none().then_some(self.at_least)
    }
}

/// Why no route exists. All engines give the same reason, but for one case: where a snake with a health has no route at
/// any health, each gives whichever it proves first, [`Reason::Starves`] or the other.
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
    /// The board has no goal.
    NoGoal,
    /// Walls cut this food off.
    FoodCutOff(Cell),
    /// The snake runs out of room before it can come to this food.
    FoodOutOfReach(Cell),
    /// This food lies where the snake cannot turn round, and the tour cannot end there.
    DeadEnd(Cell),
    /// No order of the food leads to the end, though no one food is to blame.
    NoTour,
    /// That there is no route is proved, but a limit was reached before it was known why.
    Unknown,
}

impl Reason {
    /// The name in JSON results.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Walls => "walls",
            Self::CannotTurn => "cannot_turn",
            Self::SealedIn => "sealed_in",
            Self::ClosedIn => "closed_in",
            Self::NoSafeMeal => "no_safe_meal",
            Self::Starves => "starves",
            Self::NoGoal => "no_goal",
            Self::FoodCutOff(_) => "food_cut_off",
            Self::FoodOutOfReach(_) => "food_out_of_reach",
            Self::DeadEnd(_) => "dead_end",
            Self::NoTour => "no_tour",
            Self::Unknown => "unknown",
        }
    }

    /// The food that cannot be had, if one is to blame.
    pub const fn food(self) -> Option<Cell> {
        if let Self::FoodCutOff(cell) | Self::FoodOutOfReach(cell) | Self::DeadEnd(cell) = self {
            Some(cell)
        } else {
            None
        }
    }

    /// The reason with this name, which blames `food` if it blames any.
    pub(crate) fn named(name: &str, food: Cell) -> Option<Self> {
        let plain = [Self::Walls, Self::CannotTurn, Self::SealedIn, Self::ClosedIn, Self::NoSafeMeal, Self::Starves];
        let others = [
            Self::NoGoal,
            Self::NoTour,
            Self::Unknown,
            Self::FoodCutOff(food),
            Self::FoodOutOfReach(food),
            Self::DeadEnd(food),
        ];
        plain.into_iter().chain(others).find(|reason| reason.name().eq_ignore_ascii_case(name))
    }

    /// The same reason with its cell as the user writes it.
    pub(crate) fn map_cell(self, written: impl Fn(Cell) -> Cell) -> Self {
        self.food().and_then(|food| Self::named(self.name(), written(food))).unwrap_or(self)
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
            Self::Starves => "the snake starves on every route",
            Self::NoGoal => "the board has no goal",
            Self::Unknown => "there is no route, but a limit ended the search for the reason",
            Self::NoTour => "the snake's own body spoils every way to finish the tour",
            Self::FoodCutOff(cell) => return write!(f, "walls cut the food at {cell} off"),
            Self::FoodOutOfReach(cell) => {
                return write!(f, "the snake runs out of room before it gets to the food at {cell}");
            }
            Self::DeadEnd(cell) => {
                return write!(
                    f,
                    "the food at {cell} lies where the snake cannot turn round, and the tour cannot end there"
                );
            }
        })
    }
}
