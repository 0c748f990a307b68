//! What to generate.

use std::ops::RangeInclusive;

use crate::format::{Format, JudgeLimits};
use crate::verdict::count;
use crate::{Grid, Puzzle, Tail};

/// What sort of puzzle to make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Scattered walls, a snake laid down by a random walk, and a goal anywhere.
    #[default]
    Random,
    /// A position of a game in which the snake has grown as [`crate::Player`] plays.
    Played,
    /// The route is as long as the search could make it.
    Long,
    /// The body makes the route much longer than the walls do.
    Detour,
    /// The body fences the head in, and the snake must kill time until the tail clears.
    Waiting,
    /// The goal is unreachable only because of the body.
    Sealed,
    /// The two tail rules give different answers.
    Tail,
    /// Breadth-first search meets as many positions as the search could make it.
    States,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 8] =
        [Self::Random, Self::Played, Self::Long, Self::Detour, Self::Waiting, Self::Sealed, Self::Tail, Self::States];

    /// The name that the command takes.
    pub const fn name(self) -> &'static str {
        ["random", "played", "long", "detour", "waiting", "sealed", "tail", "states"][self as usize]
    }
}

impl std::str::FromStr for Kind {
    type Err = crate::NameError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let choices = format!("the kind is one of {}", Self::ALL.map(Self::name).join(", "));
        crate::NameError::find(name, choices, &Self::ALL, Self::name)
    }
}

/// What to generate. Each puzzle draws its own sizes from the ranges.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields without a comment are those of a puzzle")]
pub struct Recipe {
    pub kind: Kind,
    pub rows: RangeInclusive<u32>,
    pub cols: RangeInclusive<u32>,
    pub length: RangeInclusive<u32>,
    /// The share of walls among the cells, in percent. A search for a hard puzzle keeps under the upper end.
    pub walls: RangeInclusive<u32>,
    pub tail: Tail,
    pub wrap: bool,
    pub safe: bool,
    /// Whether the goal is always the top left corner, as in POJ. Only then may the body lie on it.
    pub corner: bool,
    /// The most changes that a search for a hard puzzle tries on each.
    pub steps: u32,
    /// Food that must all be eaten; with any, the puzzles are tours.
    pub food: RangeInclusive<u32>,
    /// Food that comes later, one for each meal.
    pub queue: RangeInclusive<u32>,
    pub growth: u32,
    /// Whether a tour ends on a goal, and not on its last meal.
    pub has_goal: bool,
    /// The length of the shortest route.
    pub moves: Option<RangeInclusive<u32>>,
    /// The [`crate::Planner::body_cost`] of the shortest route.
    pub body_cost: Option<RangeInclusive<u32>>,
    /// Whether there must be only one shortest route.
    pub unique: bool,
}

impl Default for Recipe {
    fn default() -> Self {
        let (kind, tail) = Default::default();
        Self {
            kind,
            rows: 11..=11,
            cols: 11..=11,
            length: 20..=20,
            walls: 0..=20,
            tail,
            wrap: false,
            safe: false,
            corner: false,
            steps: 400,
            food: 0..=0,
            queue: 0..=0,
            growth: 1,
            has_goal: true,
            moves: None,
            body_cost: None,
            unique: false,
        }
    }
}

impl Recipe {
    /// Puzzles that `format` can hold, within its judge's limits if it has one.
    pub fn for_format(format: Format) -> Self {
        let (tail, corner) = if format == Format::Poj { (Tail::Blocks, true) } else { (Tail::Vacates, false) };
        match JudgeLimits::of(format) {
            Some(JudgeLimits { side, length }) => {
                Self { rows: side.clone(), cols: side, length, walls: 0..=30, tail, corner, ..Self::default() }
            }
            None if format == Format::Battlesnake => Self { walls: 0..=0, safe: true, ..Self::default() },
            None => Self::default(),
        }
    }

    pub(super) fn is_tour(&self) -> bool {
        *self.food.end() > 0
    }

    /// Whether it orders levels: each then has an answer, and none comes twice.
    pub(super) fn is_ordered(&self) -> bool {
        self.is_tour() || self.needs_proof()
    }

    pub(super) fn needs_search(&self) -> bool {
        self.kind != Kind::Random || self.is_ordered()
    }

    /// Whether it asks for something of the shortest route, so that any route is not enough.
    pub(super) fn needs_proof(&self) -> bool {
        self.moves.is_some() || self.body_cost.is_some() || self.unique
    }

    /// Two routes to one cell differ by an even number of moves, unless the edges join.
    fn wants_an_odd_cost(&self) -> bool {
        let is_odd = |cost: &RangeInclusive<u32>| cost.start() == cost.end() && cost.start() % 2 == 1;
        self.body_cost.as_ref().is_some_and(is_odd) && !self.wrap && (self.has_goal || !self.is_tour())
    }

    pub(super) fn check(&self) -> Result<(), RecipeError> {
        let least_side = if self.wrap { 3 } else { 1 };
        for (what, range, least, most) in [
            ("rows", &self.rows, least_side, Grid::MAX_SIDE),
            ("columns", &self.cols, least_side, Grid::MAX_SIDE),
            ("length", &self.length, 1, Puzzle::MAX_LENGTH),
            ("percentage of walls", &self.walls, 0, 100),
            ("number of foods", &self.food, 0, Puzzle::MAX_FOOD),
            ("length of the queue", &self.queue, 0, Puzzle::MAX_FOOD.saturating_sub(*self.food.end() as usize)),
            ("growth", &(self.growth..=self.growth), 0, Puzzle::MAX_LENGTH),
        ] {
            if range.is_empty() || (*range.start() as usize) < least || *range.end() as usize > most {
                return Err(RecipeError::Range { what, least, most });
            }
        }
        let (length, rows, cols, foods) = (*self.length.start(), *self.rows.end(), *self.cols.end(), *self.food.end());
        let least_moves = (self.food.start()
            + self.queue.start()
            + u32::from(self.has_goal && self.is_tour() || !self.is_tour() && !self.corner))
        .max(self.moves.as_ref().map_or(0, |moves| *moves.start()));
        let may_decide =
            self.wrap || self.is_tour() || self.length.clone().any(|length| length >= 4 && length % 2 == 0);
        Err(match self.kind {
            _ if *self.queue.end() > 0 && *self.food.start() == 0 => RecipeError::QueueWithoutFood,
            _ if length >= rows * cols => RecipeError::NoRoom { length, rows, cols },
            _ if length + foods >= rows * cols => RecipeError::NoRoomForFood { foods, length, rows, cols },
            _ if self.moves.as_ref().is_some_and(|moves| *moves.end() < least_moves) => {
                RecipeError::TooFewMoves(least_moves)
            }
            _ if self.wants_an_odd_cost() => RecipeError::OddBodyCost,
            Kind::Sealed if self.needs_proof() => RecipeError::SealedHasNoRoute,
            Kind::Tail if !may_decide => RecipeError::TailNeverDecides,
            _ => return Ok(()),
        })
    }
}

/// Why a recipe gives no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
#[non_exhaustive]
pub enum RecipeError {
    #[error("the {what} must be from {least} to {most}")]
    Range { what: &'static str, least: usize, most: usize },
    #[error("a snake of {} and a goal do not fit on a board of {rows} x {cols}", count(length, "segment"))]
    NoRoom { length: u32, rows: u32, cols: u32 },
    #[error(
        "{} and a snake of {} do not fit on a board of {rows} x {cols}",
        count(foods, "food"),
        count(length, "segment")
    )]
    NoRoomForFood { foods: u32, length: u32, rows: u32, cols: u32 },
    #[error("such a level takes at least {}, which is more than was asked for", count(.0, "move"))]
    TooFewMoves(u32),
    #[error("a queue needs at least one food to start from")]
    QueueWithoutFood,
    #[error("on the way to a goal the body costs an even number of moves; give a range, such as 3..")]
    OddBodyCost,
    #[error("a sealed puzzle has no route, so it has no number of moves, no body cost and no one solution")]
    SealedHasNoRoute,
    #[error(
        "after {}, no new one was found in {tried} tries; allow other moves, sizes, lengths or walls",
        count(made, "level")
    )]
    NoMoreLevels { made: usize, tried: u64 },
    #[error("the search was cancelled")]
    Cancelled,
    #[error("the tail rule decides nothing for a snake of odd length, or of fewer than 4 segments")]
    TailNeverDecides,
    #[error("no puzzle of the kind `{}` was found; try another size, length or share of walls", .0.name())]
    NotFound(Kind),
}
