//! What is known of a first move in a game of Battlesnake.

use std::cmp::Ordering;

use crate::{Direction, Puzzle};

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

/// How a first move fares in the [`crate::Battle`] that starts from a puzzle. Turns count from 1, for this move.
///
/// The numbers of turns are proofs for a game in which no new food appears. They get a fixed share of the search, so
/// one that is `None` may still hold.
///
/// ```
/// use snakepath::{Cell, Direction, Grid, HeadToHead, Planner, Puzzle, Rival};
///
/// let rival = Rival { snake: [(3, 5), (4, 5), (5, 5), (6, 5)].map(Cell::from).into(), health: None };
/// let puzzle = Puzzle::new(Grid::open(7, 7)?, [(3, 3), (4, 3), (5, 3)], (3, 4))?.with_safe(true).with_rivals([rival])?;
/// let mut planner = Planner::new();
/// let moves = planner.moves(&puzzle);
/// let outlook = moves[Direction::Right].as_ref().and_then(|first| first.outlook).unwrap();
/// assert_eq!((outlook.head_to_head, outlook.horizon, outlook.at_risk_in), (Some(HeadToHead::Lose), 0, Some(1)));
/// assert_ne!(moves.best(), Some(Direction::Right));
/// # Ok::<(), snakepath::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outlook {
    /// How it would end if a rival's head took the same cell; `None` if none can.
    pub head_to_head: Option<HeadToHead>,
    /// The snake can stay alive for at least this many turns, or win sooner, whatever the others do. It is at most
    /// [`Outlook::MAX_HORIZON`].
    pub horizon: u32,
    /// The turn after the horizon, if rivals that guess each of the snake's moves can have it dead by then.
    pub at_risk_in: Option<u32>,
    /// The snake has lost by this turn whatever anyone does, unless a rival that has an open move makes another.
    pub loses_in: Option<u32>,
    /// The snake can be the last one alive by this turn, whatever the others do.
    pub wins_in: Option<u32>,
    /// The cells that the snake reaches before any rival. It is a guess.
    pub room: u32,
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
