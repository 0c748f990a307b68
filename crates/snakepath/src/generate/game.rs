//! Classic snake: one food at a time, on a random free cell.

use super::Recipe;
use super::draft::{Draft, sizes};
use crate::random::Rng;
use crate::{Cell, Collision, Direction, Limits, Planner, Puzzle, Replay};

/// A game in progress. Its position is a puzzle with safe meals, whose goal is the food.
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
}

impl Game {
    /// Starts from `position`. `seed` places the food that follows.
    pub fn new(position: Puzzle, seed: u64) -> Self {
        Self { position: position.with_safe(true), rng: Rng::new(seed) }
    }

    /// The position now.
    pub fn position(&self) -> &Puzzle {
        &self.position
    }

    /// Whether the snake fills the board. The goal is then under its head.
    pub fn is_won(&self) -> bool {
        self.position.is_goal(self.position.head())
    }

    /// Plays `moves` up to the first meal, and returns how many that were. After a collision nothing has changed.
    pub fn play_moves(&mut self, moves: &[Direction]) -> Result<usize, Collision> {
        let mut replay = Replay::new(&self.position);
        for &direction in moves {
            replay.step(direction)?;
            if replay.is_on_goal() {
                break;
            }
        }
        let (snake, played, ate) = (replay.snake().clone(), replay.moves(), replay.is_on_goal());
        let mut food = self.position.goals().to_vec();
        if ate {
            let mut free = (**self.position.grid()).clone();
            snake.iter().for_each(|&cell| free.set_wall(cell, true));
            let cells: Vec<Cell> = free.cells().filter(|&cell| free.is_open(cell)).collect();
            food = vec![self.rng.pick(&cells).unwrap_or(snake[0])];
        }
        let next = std::mem::take(&mut self.position).with_snake(snake).and_then(|next| next.with_goals(food));
        self.position = next.expect("legal moves keep a puzzle valid");
        Ok(played)
    }

    /// Grows a short snake to a length of the recipe, if it gets that far.
    pub(super) fn play(recipe: &Recipe, rng: &mut Rng) -> Option<Puzzle> {
        let (rows, cols, length) = sizes(recipe, rng);
        let start =
            Draft::sized(&Recipe { corner: false, ..recipe.clone() }, (rows, cols, length.min(3)), rng).puzzle(recipe);
        let mut game = Self::new(start, rng.seed());
        let (mut planner, mut misses) = (Planner::new().with_limits(Limits::default().with_nodes(2_000)), 0);
        while game.position.snake().len() < length as usize {
            if let Some(route) = planner.solve(&game.position).route() {
                game.play_moves(route.moves()).ok()?;
                continue;
            }
            // Food that cannot be eaten safely moves elsewhere.
            misses += 1;
            let food = Cell::new(rng.below(rows as usize) as u32, rng.below(cols as usize) as u32);
            if misses > 20 + length {
                return None;
            } else if game.position.grid().is_open(food) && !game.position.body().contains(&food) {
                game.position = game.position.with_goals([food]).ok()?;
            }
        }
        let is_usable = !game.is_won() && (!recipe.corner || game.position.grid().is_open(Cell::default()));
        let position = Some(game.position.with_safe(recipe.safe)).filter(|_| is_usable)?;
        if recipe.corner { position.with_goals([(0, 0)]).ok() } else { Some(position) }
    }
}
