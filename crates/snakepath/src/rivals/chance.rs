//! What chance does in a battle: where the snakes start, where food appears, and which side shrinks.

use super::{Battle, Ruleset};
use crate::random::Rng;
use crate::rules::FULL_HEALTH;
use crate::{Cell, Direction, Grid, Puzzle, PuzzleError, Rival};

/// The chance of a new food on each turn, in percent.
const FOOD_CHANCE: usize = 15;
const START_LENGTH: usize = 3;

/// The settings of a new [`Battle`].
///
/// ```
/// let mut battle = snakepath::Opening { snakes: 4, ..Default::default() }.battle(7).unwrap();
/// let moves: Vec<_> = (0..4).filter_map(|snake| battle.open_moves(snake).next()).collect();
/// battle.play(&moves);
/// battle.deal(7);
/// assert!(battle.snakes().iter().all(|snake| snake.health() == Some(99)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    /// The rows, and the columns: 7 to 25.
    pub size: u32,
    /// 1 to 8.
    pub snakes: usize,
    /// The kind of game.
    pub ruleset: Ruleset,
    /// Whether the edges join.
    pub wrap: bool,
}

/// Why there is no such [`Opening`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a new game has 1 to 8 snakes and a size of 7 to 25, not {} and {}", .0.snakes, .0.size)]
pub struct OpeningError(Opening);

/// A standard duel on 11 x 11.
impl Default for Opening {
    fn default() -> Self {
        Self { size: 11, snakes: 2, ruleset: Ruleset::Standard, wrap: false }
    }
}

impl Opening {
    /// A game in which each snake starts near a corner or the middle of a side, two moves from a food. One more food is
    /// in the centre.
    pub fn battle(self, seed: u64) -> Result<Battle, OpeningError> {
        let is_within_limits = (7..=25).contains(&self.size) && (1..=8).contains(&self.snakes);
        let puzzle = is_within_limits.then(|| self.lay_out(&mut Rng::new(seed)).ok()).flatten();
        puzzle.map(|puzzle| Battle::new(&puzzle)).ok_or(OpeningError(self))
    }

    fn lay_out(self, rng: &mut Rng) -> Result<Puzzle, PuzzleError> {
        let (near, middle, far) = (1, self.size / 2, self.size - 2);
        let corners = [(near, near), (near, far), (far, near), (far, far)];
        let sides = [(near, middle), (middle, near), (middle, far), (far, middle)];
        let mut places = if rng.one_in(2) { [corners, sides] } else { [sides, corners] };
        for group in &mut places {
            (1..4).for_each(|index| group.swap(index, rng.below(index + 1)));
        }
        let heads: Vec<_> = places.concat().into_iter().take(self.snakes).map(Cell::from).collect();
        let mut food = vec![Cell::new(middle, middle)];
        for head in &heads {
            let is_rim = |at: u32| at == 0 || at == self.size - 1;
            let diagonals =
                [(0, 0), (0, 2), (2, 0), (2, 2)].map(|(row, col)| Cell::new(head.row + row - 1, head.col + col - 1));
            let on_one_rim: Vec<_> =
                diagonals.into_iter().filter(|cell| is_rim(cell.row) != is_rim(cell.col)).collect();
            food.extend(rng.pick(&on_one_rim));
        }
        if self.ruleset == Ruleset::Constrictor {
            food.clear();
        }
        let grid = Grid::open(self.size as usize, self.size as usize)?;
        let stack = |&head: &Cell| self.ruleset.with_extra_growth(vec![head; START_LENGTH], &grid);
        let rivals: Vec<_> =
            heads[1..].iter().map(|head| Rival { snake: stack(head), health: Some(FULL_HEALTH) }).collect();
        let snake = stack(&heads[0]);
        let puzzle = Puzzle::build(grid.into(), snake, food, self.wrap)?;
        puzzle.with_safe(true).with_ruleset(self.ruleset).with_health(Some(FULL_HEALTH))?.with_rivals(rivals)
    }
}

impl Battle {
    /// Adds what chance brings after a turn. A food appears if there is none, and else on 15% of turns, on a free cell
    /// that is next to no head; constrictor has none. Royale shrinks when that is due. The same seed on the same turn
    /// of the same game gives the same.
    pub fn deal(&mut self, seed: u64) {
        let mut rng = Rng::new(Rng::new(seed).seed() ^ Rng::new(self.turns().into()).seed());
        if self.is_shrink_due() {
            self.shrink(Direction::ALL[rng.below(4)]);
        }
        let is_due = rng.below(100) < FOOD_CHANCE || self.food.iter().all(|&word| word == 0);
        if is_due && !self.is_constrictor() {
            let tails: Vec<_> = self.living().filter_map(|(_, snake)| snake.body().last()).collect();
            let is_free = |&cell: &Cell| {
                self.start().grid().is_open(cell)
                    && !(self.has_food(cell) || self.is_blocked(cell) || tails.contains(&cell))
                    && self.living().all(|(_, snake)| self.distance(snake.head(), cell) > 1)
            };
            let free: Vec<_> = self.start().grid().cells().filter(is_free).collect();
            if let Some(cell) = rng.pick(&free) {
                self.add_food(cell);
            }
        }
    }
}
