//! A player of classic snake, with a promise.

mod loops;
mod streets;

use std::fmt;

use self::loops::Loops;
use self::streets::{FITTED, Fitted, Streets};
use crate::{Direction, Limits, Planner, Position, Puzzle, Route, Tail};

/// What the program that fits the weights needs. It is no part of the interface, and may change.
#[doc(hidden)]
pub mod fitting {
    pub use super::streets::{FEATURES, FITTED, Fitted, Weights};
}

/// The positions that one search of the planner may examine. A limit of time would make answers differ from run to run.
const NODES: u64 = 2000;
const HASTY_NODES: u64 = 8;

/// What a [`Player`] guarantees, if the snake follows its routes, in whole or in part, and asks again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Promise {
    /// Nothing: the route is its best try.
    Neither,
    /// The snake never dies, wherever food appears. It may have to leave some food uneaten for ever.
    Survives,
    /// The snake fills the board, wherever food appears.
    Wins,
}

impl Promise {
    /// `neither`, `survives` or `wins`.
    pub const fn name(self) -> &'static str {
        ["neither", "survives", "wins"][self as usize]
    }
}

/// A [`Player`]'s answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Plan {
    /// The moves to make. There are none only if none is legal.
    pub route: Route,
    /// What holds from here on.
    pub promise: Promise,
    /// Whether the route ends in a meal. If not, it bides its time.
    pub eats: bool,
}

/// Plays classic snake: from a position and its food, which is the goal, to a route. The answer depends on the position
/// alone.
///
/// ```
/// use snakepath::{Grid, Player, Promise, Puzzle, generate::Game};
///
/// let (mut game, mut player) = (Game::new(Puzzle::new(Grid::open(5, 5)?, [(2, 2)], (0, 4))?, 1), Player::new());
/// while !game.is_won() {
///     let plan = player.next(game.position());
///     assert_eq!(plan.promise, Promise::Wins);
///     game.play_moves(plan.route.moves())?;
/// }
/// assert_eq!(game.position().snake().len(), 25);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Player {
    streets: Streets,
    loops: Loops,
    planner: Planner,
    is_hasty: bool,
    /// In place of the fitted weights.
    #[doc(hidden)]
    pub weights: Option<Fitted>,
}

impl Player {
    /// A player. It keeps its memory from answer to answer, and nothing else.
    pub fn new() -> Self {
        let planner = Planner::new().with_limits(Limits::default().with_nodes(NODES));
        Self { streets: Streets::default(), loops: Loops::default(), planner, is_hasty: false, weights: None }
    }

    /// The same promises for a small part of the time, and with more moves.
    pub(crate) fn hasty() -> Self {
        Self {
            is_hasty: true,
            planner: Planner::new().with_limits(Limits::default().with_nodes(HASTY_NODES)),
            ..Self::new()
        }
    }

    /// The way to the next meal.
    pub fn next(&mut self, position: &Puzzle) -> Plan {
        let food =
            position.goals().iter().copied().filter(|&food| food != position.head() && position.grid().is_open(food));
        let puzzle = position.clone().with_safe(true).with_goals(food).expect("fewer goals are as valid");
        last_meal(&puzzle)
            .or_else(|| self.along_streets(&puzzle))
            .unwrap_or_else(|| self.loops.plan(&puzzle, &mut self.planner, self.is_hasty))
    }

    fn along_streets(&mut self, puzzle: &Puzzle) -> Option<Plan> {
        let is_classic = !puzzle.is_tour() && puzzle.health().is_none() && !puzzle.goals().is_empty();
        if !is_classic || !streets::suit(puzzle) {
            return None;
        }
        let (rows, cols) = puzzle.grid().size();
        let table = self.weights.as_ref().map_or(&FITTED[..], std::slice::from_ref);
        let moves: Vec<Direction> =
            self.streets.route(puzzle, Fitted::weights(table, puzzle, puzzle.snake().len()), self.is_hasty)?;
        let promise =
            if puzzle.tail() == Tail::Blocks && rows * cols % 2 == 1 { Promise::Neither } else { Promise::Wins };
        Some(Plan { route: Route::new(moves), promise, eats: true })
    }

    /// How much further the food is than on average, which a fit takes off the moves to lessen their noise.
    #[doc(hidden)]
    pub fn bad_luck(&mut self, position: &Puzzle) -> f32 {
        self.streets.bad_luck(position).unwrap_or(0.0)
    }
}

/// The meal that fills the board leaves no way on, and needs none. Until the head comes to it, it can only follow the tail.
fn last_meal(puzzle: &Puzzle) -> Option<Plan> {
    let (grid, length) = (puzzle.grid(), puzzle.snake().len());
    let &[food] = puzzle.goals() else { return None };
    let is_last =
        (grid.rows() * grid.cols()) as usize == grid.walls().count() + length + 1 && length == puzzle.body().len();
    let (mut position, mut moves) = (is_last.then(|| Position::new(puzzle))?, Vec::new());
    while position.meals() == 0 {
        let way = position
            .legal_moves()
            .max_by_key(|&way| position.peek(way) == Ok(food))
            .filter(|_| moves.len() <= length)?;
        position.play(way).ok()?;
        moves.push(way);
    }
    Some(Plan { route: Route::new(moves), promise: Promise::Wins, eats: true })
}

impl Default for Player {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").finish_non_exhaustive()
    }
}
