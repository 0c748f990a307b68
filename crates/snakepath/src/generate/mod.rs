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
mod recipe;
mod score;
mod shrink;

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use rustc_hash::{FxBuildHasher, FxHashSet};

use self::draft::Draft;
pub use self::game::{Ending, Game};
pub use self::recipe::{Kind, Recipe, RecipeError};
use self::score::Scorer;
pub use self::shrink::smaller;
use crate::random::Rng;
use crate::{Player, Puzzle};

/// The searches for one puzzle of a kind, before it is given up.
const MOST_CLIMBS: u32 = 100;
/// The effort for one level that is ordered, some seconds, in positions. A try counts for some, and so do its cells.
const MOST_EFFORT: u64 = 1 << 23;
const EFFORT_OF_A_TRY: u64 = 64;
const CELLS_PER_POSITION: u64 = 8;

/// An endless source of puzzles.
#[derive(Debug)]
pub struct Generator {
    recipe: Recipe,
    rng: Rng,
    scorer: Scorer,
    player: Player,
    /// The puzzle that a search is climbing from, its score, and the changes still to try.
    summit: Option<(Draft, i64, u32)>,
    /// Hashes of the levels given so far. A collision only skips a level.
    given: FxHashSet<u64>,
}

impl Generator {
    /// Checks the recipe.
    pub fn new(recipe: Recipe, seed: u64) -> Result<Self, RecipeError> {
        recipe.check()?;
        let (scorer, rng, player) = (Scorer::new(&recipe), Rng::new(seed), Player::hasty());
        Ok(Self { recipe, rng, scorer, player, summit: None, given: FxHashSet::default() })
    }

    /// The next puzzle. For a kind that is searched for, it is the best of one search. With food or an order for the route,
    /// it has a route, unless it is sealed, and has not come before.
    pub fn puzzle(&mut self) -> Result<Puzzle, RecipeError> {
        self.puzzle_watched(|_| ControlFlow::Continue(()))
    }

    /// Like [`Generator::puzzle`]. It calls `watcher` with the number of tries after each, and `Break` cancels it.
    pub fn puzzle_watched(&mut self, mut watcher: impl FnMut(u64) -> ControlFlow<()>) -> Result<Puzzle, RecipeError> {
        let (kind, is_ordered, nodes) = (self.recipe.kind, self.recipe.is_ordered(), self.scorer.nodes);
        if kind == Kind::Random && !is_ordered {
            return Ok(self.candidate());
        }
        let per_try = EFFORT_OF_A_TRY + u64::from(self.recipe.rows.end() * self.recipe.cols.end()) / CELLS_PER_POSITION;
        let (mut tried, mut climbs) = (0, 0);
        loop {
            self.summit = None;
            while self.summit.as_ref().is_none_or(|&(_, score, steps)| steps > 0 && !self.scorer.is_top(score)) {
                if self.summit.is_none() && kind == Kind::Played && !self.play_game() {
                    break;
                }
                self.scorer.pace(self.scorer.nodes - nodes);
                self.climb();
                tried += 1;
                if watcher(tried).is_break() {
                    return Err(RecipeError::Cancelled);
                } else if is_ordered && tried * per_try + self.scorer.nodes - nodes > MOST_EFFORT {
                    return Err(RecipeError::NoMoreLevels { made: self.given.len(), tried });
                }
            }
            let found =
                self.summit.take().filter(|&(_, score, _)| score > 0).map(|(draft, ..)| draft.puzzle(&self.recipe));
            climbs += u32::from(!is_ordered || kind == Kind::Played);
            match found.filter(|puzzle| !is_ordered || self.given.insert(FxBuildHasher.hash_one(puzzle))) {
                Some(puzzle) => return Ok(puzzle),
                None if climbs == MOST_CLIMBS => return Err(RecipeError::NotFound(kind)),
                None => {}
            }
        }
    }

    /// The next puzzle that a search looks at, good or not. These come far faster than finished ones, and crowd round
    /// the hard ones, which suits testing.
    pub fn candidate(&mut self) -> Puzzle {
        if matches!(self.recipe.kind, Kind::Random | Kind::Played) {
            return Draft::new(&self.recipe, &mut self.rng).puzzle(&self.recipe);
        }
        self.climb()
    }

    /// Makes the end of a game the start of a climb, if the snake grows long enough.
    fn play_game(&mut self) -> bool {
        let position = Game::play(&self.recipe, &mut self.rng, &mut self.player);
        let draft = position.and_then(|position| Draft::of(&position, &self.recipe, &mut self.rng));
        self.summit = draft.map(|draft| (draft, i64::MIN, self.recipe.steps + 1));
        self.summit.is_some()
    }

    /// Tries a change, or a new start, and keeps it unless it scores less.
    fn climb(&mut self) -> Puzzle {
        let (mut draft, score, steps) = match self.summit.take() {
            Some((summit, score, steps @ 1..)) => (summit, score, steps - 1),
            _ => (Draft::new(&self.recipe, &mut self.rng), i64::MIN, self.recipe.steps),
        };
        let before = draft.clone();
        match self.recipe.kind {
            _ if score == i64::MIN => {}
            // The body stays as the game left it.
            Kind::Played => draft.move_target(&self.recipe, &mut self.rng),
            _ => draft.change(&self.recipe, &mut self.rng),
        }
        let puzzle = draft.puzzle(&self.recipe);
        let is_same = score != i64::MIN && draft == before;
        let new_score = if is_same { score } else { self.scorer.score(&puzzle, score) };
        self.summit = Some(if new_score >= score { (draft, new_score, steps) } else { (before, score, steps) });
        puzzle
    }
}
