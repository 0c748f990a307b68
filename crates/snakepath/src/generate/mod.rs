//! Seeded puzzles: random, taken from played games, or searched to be hard. A seed gives the same puzzles on every
//! platform.
//!
//! ```
//! use snakepath::generate::{Generator, Kind, Recipe};
//!
//! let recipe = Recipe { rows: 5..=5, cols: 5..=5, length: 8..=8, kind: Kind::Sealed, ..Recipe::default() };
//! let puzzle = Generator::new(recipe, 7)?.puzzle()?;
//! assert_eq!(snakepath::solve(&puzzle).status(), "unreachable");
//! # Ok::<(), snakepath::generate::RecipeError>(())
//! ```

mod draft;
mod game;
mod score;
mod shrink;

use std::ops::RangeInclusive;

use self::draft::Draft;
pub use self::game::Game;
use self::score::Scorer;
pub use self::shrink::smaller;
use crate::format::{Format, JudgeLimits};
use crate::random::Rng;
use crate::{Grid, Puzzle, Tail};

/// What sort of puzzle to make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Scattered walls, a snake laid down by a random walk, and a goal anywhere.
    #[default]
    Random,
    /// A position of a game in which the snake has grown by safe meals.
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
}

/// Why a recipe gives no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum RecipeError {
    #[error("the {what} must be from {least} to {most}")]
    Range { what: &'static str, least: usize, most: usize },
    #[error("a snake of {length} segments and a goal do not fit on a board of {rows} x {cols}")]
    NoRoom { length: u32, rows: u32, cols: u32 },
    #[error("the tail rule decides nothing for a snake of odd length, or of fewer than 4 segments")]
    TailNeverDecides,
    #[error("no puzzle of the kind `{}` was found; try another size, length or share of walls", .0.name())]
    NotFound(Kind),
}

/// An endless source of puzzles.
#[derive(Debug)]
pub struct Generator {
    recipe: Recipe,
    rng: Rng,
    scorer: Scorer,
    /// The puzzle that a search is climbing from, its score, and the changes still to try.
    summit: Option<(Draft, i64, u32)>,
}

impl Generator {
    /// Checks the recipe.
    pub fn new(recipe: Recipe, seed: u64) -> Result<Self, RecipeError> {
        let least_side = if recipe.wrap { 3 } else { 1 };
        for (what, range, least, most) in [
            ("rows", &recipe.rows, least_side, Grid::MAX_SIDE),
            ("columns", &recipe.cols, least_side, Grid::MAX_SIDE),
            ("length", &recipe.length, 1, Puzzle::MAX_LENGTH),
            ("percentage of walls", &recipe.walls, 0, 100),
        ] {
            if range.is_empty() || (*range.start() as usize) < least || *range.end() as usize > most {
                return Err(RecipeError::Range { what, least, most });
            }
        }
        let (length, rows, cols) = (*recipe.length.start(), *recipe.rows.end(), *recipe.cols.end());
        if length >= rows * cols {
            return Err(RecipeError::NoRoom { length, rows, cols });
        }
        if recipe.kind == Kind::Tail
            && !recipe.wrap
            && !recipe.length.clone().any(|length| length >= 4 && length % 2 == 0)
        {
            return Err(RecipeError::TailNeverDecides);
        }
        Ok(Self { scorer: Scorer::new(recipe.kind), recipe, rng: Rng::new(seed), summit: None })
    }

    /// The next puzzle. For a kind that is searched for, it is the best of one search.
    pub fn puzzle(&mut self) -> Result<Puzzle, RecipeError> {
        for _ in 0..100 {
            let found = match self.recipe.kind {
                Kind::Random => return Ok(self.candidate()),
                Kind::Played => Game::play(&self.recipe, &mut self.rng),
                _ => {
                    self.summit = None;
                    while self.summit.as_ref().is_none_or(|&(_, score, steps)| steps > 0 && !self.scorer.is_top(score))
                    {
                        self.candidate();
                    }
                    self.summit.take().filter(|&(_, score, _)| score > 0).map(|(draft, ..)| draft.puzzle(&self.recipe))
                }
            };
            if let Some(puzzle) = found {
                return Ok(puzzle);
            }
        }
        Err(RecipeError::NotFound(self.recipe.kind))
    }

    /// The next puzzle that a search looks at, good or not. These come far faster than finished ones, and crowd round
    /// the hard ones, which suits testing.
    pub fn candidate(&mut self) -> Puzzle {
        let (mut draft, score, steps) = match self.summit.take() {
            Some((summit, score, steps @ 1..)) => (summit, score, steps - 1),
            _ => (Draft::new(&self.recipe, &mut self.rng), i64::MIN, self.recipe.steps),
        };
        if matches!(self.recipe.kind, Kind::Random | Kind::Played) {
            return draft.puzzle(&self.recipe);
        }
        let before = draft.clone();
        if score > i64::MIN {
            draft.change(&self.recipe, &mut self.rng);
        }
        let puzzle = draft.puzzle(&self.recipe);
        let new_score = self.scorer.score(&puzzle);
        self.summit = Some(if new_score >= score { (draft, new_score, steps) } else { (before, score, steps) });
        puzzle
    }
}
