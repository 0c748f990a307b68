//! What other snakes could do. Nothing here is a proof: it only guides the choice of a move.

mod bits;
mod horizon;
mod lookahead;

use std::cmp::{Ordering, Reverse};

use crate::engine::meter::Account;
use crate::engine::tuned::Tuned;
use crate::{Direction, Fate, FirstMove, Moves, Outcome, Puzzle};

/// What one move of horizon is worth beside the lookahead's score, in which a cell of room is worth 16.
const HORIZON_WORTH: i32 = 48;
/// With no more health than this, new food is too unlikely to count on.
const STARVING: u32 = 10;

/// How a meeting of heads would end for our snake: the longer one lives, and equals both die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HeadToHead {
    /// Every rival that can take the cell is shorter.
    Win,
    /// The longest is as long as ours.
    Tie,
    /// One is longer.
    Lose,
}

/// A guess at how a first move fares among rivals.
///
/// ```
/// use snakepath::{Cell, Direction, Grid, HeadToHead, Planner, Puzzle, Rival};
///
/// let rival = Rival { snake: [(3, 5), (4, 5), (5, 5), (6, 5)].map(Cell::from).into(), health: None };
/// let puzzle = Puzzle::new(Grid::open(7, 7)?, [(3, 3), (4, 3), (5, 3)], (3, 4))?.with_safe(true).with_rivals([rival])?;
/// let mut planner = Planner::new();
/// let moves = planner.moves(&puzzle);
/// let outlook = moves[Direction::Right].as_ref().and_then(|first| first.outlook).unwrap();
/// assert_eq!((outlook.head_to_head, outlook.horizon), (Some(HeadToHead::Lose), 0));
/// assert_ne!(moves.best(), Some(Direction::Right));
/// # Ok::<(), snakepath::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outlook {
    /// How it would end if a rival's head took the same cell; `None` if none can.
    pub head_to_head: Option<HeadToHead>,
    /// The snake still has a way to go on for ever if, for this many moves, the rivals take every cell that they can
    /// reach first, and eat what they find. It is at most [`Outlook::MAX_HORIZON`].
    pub horizon: u32,
    /// The cells that the snake reaches before any rival.
    pub room: u32,
    /// The worth of the worst that the rivals can do in two turns.
    score: i32,
}

impl Outlook {
    /// The furthest that the horizon is followed.
    pub const MAX_HORIZON: u32 = 8;
}

impl Puzzle {
    /// How it would end if a rival's head took the same cell as the move `first`; `None` if none can.
    pub fn head_to_head(&self, first: Direction) -> Option<HeadToHead> {
        let cell = self.neighbor(self.head(), first)?;
        let near = self.rivals().iter().filter(|rival| self.direction(rival.snake[0], cell).is_some());
        let near = near.filter(|rival| self.starves_by(rival) != Some(1));
        Some(match near.map(|rival| rival.snake.len()).max()?.cmp(&self.snake().len()) {
            Ordering::Less => HeadToHead::Win,
            Ordering::Equal => HeadToHead::Tie,
            Ordering::Greater => HeadToHead::Lose,
        })
    }
}

/// The outlook of each legal move. `may_live` says of each whether it may survive with the rivals standing still.
pub(crate) fn outlooks(
    puzzle: &Puzzle,
    may_live: [Option<bool>; 4],
    tuned: &mut Tuned,
    account: &mut Account,
) -> [Option<Outlook>; 4] {
    if puzzle.rivals().is_empty() {
        return [None; 4];
    }
    let views = lookahead::views(puzzle, may_live.map(|may_live| may_live.is_some()));
    Direction::ALL.map(|first| {
        let (view, head_to_head) = (views[first as usize].as_ref()?, puzzle.head_to_head(first));
        let is_open = may_live[first as usize]? && head_to_head.is_none_or(|meeting| meeting == HeadToHead::Win);
        let horizon = if is_open { horizon::measure(puzzle, first, view, tuned, account) } else { 0 };
        Some(Outlook { head_to_head, horizon, room: view.room, score: view.score })
    })
}

/// The move to play among rivals. What is proved comes first: a move that dies, or that starves, is the last resort.
pub(crate) fn choose(puzzle: &Puzzle, moves: &Moves) -> Option<Direction> {
    let is_starving = puzzle.health().is_some_and(|health| health <= STARVING);
    let rank = |first: &FirstMove| {
        let outlook = first.outlook?;
        let starves = is_starving && matches!(first.outcome, Outcome::Unreachable(_));
        // Of a long life, only the part in the snake's own room can be counted on.
        let lasts = first.lasts.map(|lasts| lasts.at_least.min(outlook.room.into()));
        let worth = outlook.score + HORIZON_WORTH * outlook.horizon as i32;
        Some((first.fate == Fate::Dies, starves, Reverse(lasts), Reverse(worth)))
    };
    moves.legal().filter_map(|(direction, first)| Some((rank(first)?, direction))).min().map(|(_, direction)| direction)
}
