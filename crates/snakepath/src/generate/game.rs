//! Classic snake: one food at a time, on a random free cell.

use super::Recipe;
use super::draft::{Draft, sizes};
use crate::player::as_meal;
use crate::random::Rng;
use crate::{Cell, Collision, Direction, Fate, Limits, Objective, Plan, Planner, Player, Position, Puzzle};

/// A player that bides its time for this many answers in a row is taken to have no meal left that it dares.
const PATIENCE: u32 = 16;

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// The snake fills the board.
    Won,
    /// It lives, but finds no way to the food that it would survive.
    Stalled,
    /// It has no legal move.
    Died,
}

/// A game in progress. Its position is a puzzle whose goals are the food.
///
/// ```
/// use snakepath::{Grid, Puzzle, generate::Game};
///
/// let mut game = Game::new(Puzzle::new(Grid::open(4, 4)?, [(0, 2), (0, 1), (0, 0)], (3, 3))?, 1);
/// let route = snakepath::solve(game.position()).route().cloned().unwrap();
/// assert_eq!(game.play_moves(route.moves()), Ok(route.len()));
/// assert_eq!(game.position().snake().len(), 4);
/// # Ok::<(), snakepath::PuzzleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    position: Puzzle,
    rng: Rng,
    /// The turns since the last meal.
    idle: u32,
}

impl Puzzle {
    /// Whether it is proved that the snake can go on for ever without a meal that it needs.
    #[doc(hidden)]
    pub fn lives_on(&self) -> bool {
        let heals = self.hazards().iter().any(|&(_, damage)| damage < 0);
        let mut planner = Planner::new().with_limits(Limits::default().with_nodes(100_000));
        let has_loop = planner.fates(self).iter().any(|fate| matches!(fate, Some(Fate::Survives(_))));
        has_loop && (self.health().is_none() || heals && self.health() == Some(self.full_health()))
    }
}

impl Game {
    /// Starts from `position`. `seed` places the food that follows, and the first if there is none.
    pub fn new(position: Puzzle, seed: u64) -> Self {
        let mut game = Self { position: as_meal(&position), rng: Rng::new(seed), idle: 0 };
        if game.position.food().is_empty() {
            game.serve();
        }
        game
    }

    /// Starts with a snake of one cell, anywhere on the map of `rules`. `seed` places it and all food.
    pub fn from_one_cell(rules: &Puzzle, seed: u64) -> Self {
        let (grid, mut rng) = (rules.grid(), Rng::new(seed));
        let cells: Vec<_> = grid.cells().filter(|&cell| grid.is_open(cell)).collect();
        let head = rng.pick(&cells).unwrap_or(rules.head());
        let start = as_meal(rules).with_goals([head]).and_then(|start| start.with_snake([head]));
        Self::new(start.unwrap_or_else(|_| rules.clone()), rng.seed())
    }

    /// The position now.
    pub fn position(&self) -> &Puzzle {
        &self.position
    }

    /// Whether the snake fills the board. The goal is then under its head.
    pub fn is_won(&self) -> bool {
        self.position.grid().open_cells() == self.position.body().len()
    }

    /// Asks `player` for its way to the food, and plays it; or else says how the game has ended.
    pub fn take_turn(&mut self, player: &mut Player) -> Result<Plan, Ending> {
        if self.is_won() {
            return Err(Ending::Won);
        } else if self.idle >= PATIENCE && self.position.lives_on() {
            return Err(Ending::Stalled);
        }
        let plan = player.next(&self.position);
        self.idle = if plan.eats { 0 } else { self.idle + 1 };
        match self.play_moves(plan.route.moves()) {
            Ok(1..) => Ok(plan),
            _ => Err(Ending::Died),
        }
    }

    /// Plays `moves` up to the first meal, and returns how many that were. One new food takes the place of the old.
    /// After a collision nothing has changed.
    pub fn play_moves(&mut self, moves: &[Direction]) -> Result<usize, Collision> {
        let mut position = Position::new(&self.position);
        for &direction in moves {
            position.play(direction)?;
            if position.meals() > 0 {
                break;
            }
        }
        let (played, has_eaten) = (position.moves(), position.meals() > 0);
        // A snake at the limit of length has no room to grow, as if the meal were a wall.
        let next = position.to_puzzle().ok().or_else(|| self.at_longest(&moves[..played]));
        self.position = next.ok_or(Collision::Wall(position.head()))?;
        if has_eaten {
            self.serve();
        }
        Ok(played)
    }

    /// The position after a meal that would take the snake past the limit of length, if that can fill the board anyway.
    fn at_longest(&self, moves: &[Direction]) -> Option<Puzzle> {
        let (position, room) = (&self.position, Puzzle::MAX_LENGTH - self.position.snake().len());
        let can_fill = position.grid().open_cells() <= Puzzle::MAX_LENGTH;
        let fed = position.clone().with_growth(room as u32).ok().filter(|_| can_fill)?.after(moves).ok()?;
        fed.with_growth(position.growth()).ok()
    }

    /// Adds food on a free cell, if there is one. With no food left either, the game is won.
    fn serve(&mut self) {
        if self.position.objective() == Objective::Tour {
            return;
        }
        let (position, mut free) = (&self.position, (**self.position.grid()).clone());
        let mut food: Vec<_> = position.food().iter().map(|food| food.cell).collect();
        position.body().iter().chain(&food).for_each(|&cell| free.set_wall(cell, true));
        let cells: Vec<Cell> = free.cells().filter(|&cell| free.is_open(cell)).collect();
        food.extend(self.rng.pick(&cells).or(food.is_empty().then(|| position.head())));
        self.position = std::mem::take(&mut self.position).with_goals(food).expect("the food is on the board");
    }

    /// Grows a short snake to a length of the recipe, if it gets that far.
    pub(super) fn play(recipe: &Recipe, rng: &mut Rng, player: &mut Player) -> Option<Puzzle> {
        let (rows, cols, length) = sizes(recipe, rng);
        let start =
            Draft::sized(&Recipe { corner: false, food: 0..=0, ..recipe.clone() }, (rows, cols, length.min(3)), rng)
                .puzzle(&Recipe { food: 0..=0, ..recipe.clone() });
        let mut game = Self::new(start.with_safe(true), rng.seed());
        let mut misses = 0;
        while game.position.snake().len() < length as usize {
            let before = game.position.clone();
            if game.take_turn(player).is_ok_and(|plan| plan.eats) {
                continue;
            }
            // Food that cannot be eaten safely moves elsewhere.
            misses += 1;
            if misses > 20 + length / 4 {
                return None;
            }
            game = Self::new(before.with_goals::<Cell>([]).ok()?, rng.seed());
        }
        let is_usable = !game.is_won() && (!recipe.corner || game.position.grid().is_open(Cell::default()));
        let position = Some(game.position.with_safe(recipe.safe)).filter(|_| is_usable)?;
        if recipe.corner { position.with_goals([(0, 0)]).ok() } else { Some(position) }
    }
}
