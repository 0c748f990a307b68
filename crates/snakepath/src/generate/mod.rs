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
mod effort;
mod game;
mod recipe;
mod score;
mod series;
mod shrink;

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use rustc_hash::{FxBuildHasher, FxHashSet};

use self::draft::Draft;
use self::effort::Effort;
pub use self::game::{Ending, Game};
pub use self::recipe::{Kind, Recipe, RecipeError};
use self::score::Scorer;
pub use self::series::{Event, Series};
pub use self::shrink::smaller;
use crate::random::Rng;
use crate::{Player, Puzzle};

/// Hashes of the levels given so far. A collision only skips a level.
#[derive(Debug, Default)]
struct Given(FxHashSet<u64>);

impl Given {
    /// Notes a puzzle, unless it is a level that has come before.
    fn admit(&mut self, recipe: &Recipe, puzzle: &Puzzle) -> bool {
        !recipe.is_ordered() || self.0.insert(FxBuildHasher.hash_one(puzzle))
    }
}

/// An endless source of puzzles.
#[derive(Debug)]
pub struct Generator {
    recipe: Recipe,
    rng: Rng,
    scorer: Scorer,
    player: Player,
    /// The puzzle that a search is climbing from, its score, and the changes still to try.
    summit: Option<(Draft, i64, u32)>,
    given: Given,
}

impl Generator {
    /// Checks the recipe.
    pub fn new(recipe: Recipe, seed: u64) -> Result<Self, RecipeError> {
        recipe.check()?;
        let (scorer, rng, player) = (Scorer::new(&recipe), Rng::new(seed), Player::hasty());
        Ok(Self { recipe, rng, scorer, player, summit: None, given: Given::default() })
    }

    /// The next puzzle. For a kind that is searched for, it is the best of one search. With food or an order for the route,
    /// it has a route, unless it is sealed, and has not come before.
    pub fn puzzle(&mut self) -> Result<Puzzle, RecipeError> {
        self.puzzle_watched(|_| ControlFlow::Continue(()))
    }

    /// Like [`Generator::puzzle`]. It calls `watcher` with the number of tries after each, and `Break` cancels it.
    pub fn puzzle_watched(&mut self, mut watcher: impl FnMut(u64) -> ControlFlow<()>) -> Result<Puzzle, RecipeError> {
        if !self.recipe.needs_search() {
            return Ok(self.candidate());
        }
        let mut effort = Effort::default();
        loop {
            let puzzle = self.search(&mut effort, &mut watcher)?;
            if self.given.admit(&self.recipe, &puzzle) {
                return Ok(puzzle);
            }
            effort.check(&self.recipe, self.given.0.len())?;
        }
    }

    /// Climbs until it has a puzzle of the recipe, new or not.
    fn search(
        &mut self,
        effort: &mut Effort,
        mut watcher: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Puzzle, RecipeError> {
        let (is_played, made) = (self.recipe.kind == Kind::Played, self.given.0.len());
        loop {
            self.summit = None;
            while self.summit.as_ref().is_none_or(|&(_, score, steps)| steps > 0 && !self.scorer.is_top(score)) {
                if self.summit.is_none() && is_played && !self.play_game() {
                    break;
                }
                self.scorer.pace(effort.nodes);
                self.climb();
                effort.tries += 1;
                effort.nodes += std::mem::take(&mut self.scorer.nodes);
                if watcher(effort.tries).is_break() {
                    return Err(RecipeError::Cancelled);
                }
                effort.check(&self.recipe, made)?;
            }
            effort.climbs += u32::from(is_played || !self.recipe.is_ordered());
            if let Some((draft, 1.., _)) = self.summit.take() {
                return Ok(draft.puzzle(&self.recipe));
            }
            effort.check(&self.recipe, made)?;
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
