//! A position that plays: moves, meals and their undoing.

use std::fmt;

use crate::engine::state::{Board, Trail};
use crate::{Cell, Collision, Direction, Food, Puzzle, PuzzleError};

/// A game in progress. The body, growth, food, closed cells and health all advance with each move.
///
/// A move and its undoing take constant time at any length, and allocate only to grow the list of moves, which suits
/// rollouts. [`Puzzle::after`] is the short way to the next puzzle.
///
/// ```
/// use snakepath::{Collision, Direction, Grid, Position, Puzzle};
///
/// let puzzle = Puzzle::tour(Grid::open(2, 3)?, [(0, 1), (0, 0)], [(0, 2), (1, 0)])?;
/// let mut position = Position::new(&puzzle);
/// assert_eq!(position.play(Direction::Up), Err(Collision::Edge));
/// position.play(Direction::Right)?;
/// assert_eq!((position.length(), position.food().count()), (3, 1));
/// assert_eq!(position.to_string(), "╺━━━●\nF · ·\n");
/// assert_eq!(position.undo(), Some(Direction::Right));
/// assert_eq!(position.to_puzzle()?, puzzle);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Position<'a> {
    board: Board<'a>,
    trail: Trail,
    /// The health at the start and after each move, if the puzzle has one.
    healths: Vec<u32>,
}

/// Why [`Puzzle::after`] gives no puzzle. Its cells are in the puzzle's own axes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
#[non_exhaustive]
pub enum PlayError {
    #[error("move {number} ({}) {collision}", direction.letter())]
    Illegal { number: usize, direction: Direction, collision: Collision },
    #[error(transparent)]
    TooLong(#[from] PuzzleError),
}

impl<'a> Position<'a> {
    /// The puzzle's own position.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let (board, mut trail) = (Board::new(puzzle), Trail::default());
        trail.load(&board);
        Self { board, trail, healths: puzzle.health().into_iter().collect() }
    }

    /// The puzzle that it started from.
    pub fn puzzle(&self) -> &'a Puzzle {
        self.board.puzzle
    }

    /// Where a move would take the head, or why it is illegal.
    #[inline]
    pub fn peek(&self, direction: Direction) -> Result<Cell, Collision> {
        let (puzzle, trail) = (self.board.puzzle, &self.trail);
        let cell = puzzle.neighbor(self.head(), direction).ok_or(Collision::Edge)?;
        let spot = self.board.spot(cell);
        Err(match () {
            () if !self.board.is_open(spot) => Collision::Wall(cell),
            () if trail.opens(spot) > trail.now() + 1 => Collision::Closed { cell, opens: trail.opens(spot) },
            () if !trail.may_enter(&self.board, spot) => Collision::Body(cell),
            () if self.health().is_some_and(|health| puzzle.health_after(health, cell).is_none()) => {
                Collision::Starves(cell)
            }
            () => return Ok(cell),
        })
    }

    /// The moves that [`Position::play`] takes.
    pub fn legal_moves(&self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(|&direction| self.peek(direction).is_ok())
    }

    /// Makes a move. An illegal one changes nothing. Play may go on past a goal, which fills the health.
    #[inline]
    pub fn play(&mut self, direction: Direction) -> Result<(), Collision> {
        let cell = self.peek(direction)?;
        self.healths.extend(self.health().and_then(|health| self.board.puzzle.health_after(health, cell)));
        self.trail.advance(self.board.spot(cell));
        Ok(())
    }

    /// Takes the last move back, and returns it; `None` at the start.
    #[inline]
    pub fn undo(&mut self) -> Option<Direction> {
        let (head, mark) = (self.trail.head(), self.trail.mark());
        (mark > self.trail.start()).then(|| {
            self.trail.rewind(mark - 1);
            self.healths.pop();
            self.board.direction(self.trail.head(), head)
        })
    }

    #[inline]
    pub(crate) fn trail(&self) -> &Trail {
        &self.trail
    }

    /// The first segment.
    #[inline]
    pub fn head(&self) -> Cell {
        self.board.cell(self.trail.head())
    }

    /// The cells that the snake covers, head first.
    pub fn body(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator {
        self.trail.body().rev().map(|spot| self.board.cell(spot))
    }

    /// Whether the snake is on `cell`.
    #[inline]
    pub fn covers(&self, cell: Cell) -> bool {
        self.board.puzzle.grid().contains(cell) && self.trail.covers(self.board.spot(cell))
    }

    /// Whether a move to `cell` would eat.
    #[inline]
    pub fn has_food(&self, cell: Cell) -> bool {
        self.board.puzzle.grid().contains(cell) && self.trail.has_food(self.board.spot(cell))
    }

    /// The number of segments, owed growth included.
    #[inline]
    pub fn length(&self) -> usize {
        self.trail.length() as usize
    }

    /// The number of moves made.
    #[inline]
    pub fn moves(&self) -> usize {
        self.trail.now() as usize
    }

    /// The health, if the puzzle has one.
    #[inline]
    pub fn health(&self) -> Option<u32> {
        self.healths.last().copied()
    }

    /// The food that is left, of every rank, sorted. What has not yet come from the queue is not among it.
    pub fn food(&self) -> impl Iterator<Item = Food> {
        let (puzzle, meals) = (self.board.puzzle, self.meals() as u32);
        let has_come = move |&(_, appears): &(Cell, u32)| appears <= meals || puzzle.queue().is_empty();
        let rank = |cell| puzzle.food_index(cell).map_or(0, |index| puzzle.food()[index].rank);
        self.trail.food().uneaten().filter(has_come).map(move |(cell, _)| Food { cell, rank: rank(cell) })
    }

    /// The food that is still to come.
    pub fn queue(&self) -> &'a [Cell] {
        self.board.puzzle.queue().get(self.meals()..).unwrap_or_default()
    }

    /// The number of meals so far.
    #[inline]
    pub fn meals(&self) -> usize {
        self.trail.food().meals()
    }

    /// Whether a route of the puzzle ends here. Whether the snake survives is another question.
    #[inline]
    pub fn is_done(&self) -> bool {
        self.trail.is_done(&self.board)
    }

    /// This position as a puzzle with the same rules and objective. Rivals stay only as closed cells. It fails only if
    /// the snake has grown past [`Puzzle::MAX_LENGTH`].
    pub fn to_puzzle(&self) -> Result<Puzzle, PuzzleError> {
        if self.moves() == 0 {
            return Ok(self.board.puzzle.clone());
        } else if self.length() > Puzzle::MAX_LENGTH {
            return Err(PuzzleError::TooLong { length: self.length() });
        }
        let mut snake = Vec::with_capacity(self.length());
        snake.extend(self.body());
        snake.resize(self.length(), snake[snake.len() - 1]);
        Ok(self.board.puzzle.later(snake, self))
    }
}

impl Puzzle {
    /// The puzzle that is left after these moves.
    ///
    /// ```
    /// use snakepath::{Direction, Grid, Puzzle};
    ///
    /// let puzzle = Puzzle::new(Grid::open(1, 4)?, [(0, 1), (0, 0)], (0, 3))?;
    /// assert_eq!(snakepath::solve(&puzzle.after(&[Direction::Right])?).lower_bound(), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn after(&self, moves: &[Direction]) -> Result<Self, PlayError> {
        let mut position = Position::new(self);
        for (number, &direction) in (1..).zip(moves) {
            position.play(direction).map_err(|collision| PlayError::Illegal {
                number,
                direction,
                collision: collision.map_cell(|cell| self.written(cell)),
            })?;
        }
        Ok(position.to_puzzle()?)
    }
}

/// It plays the moves again, since a copy of the tables would cost as much as the map is large.
impl Clone for Position<'_> {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.board.puzzle);
        self.trail.since(self.trail.start()).for_each(|spot| copy.trail.advance(spot));
        copy.healths.clone_from(&self.healths);
        copy
    }
}

impl fmt::Debug for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Position");
        fields.field("moves", &self.moves()).field("head", &self.head()).field("length", &self.length());
        fields.finish_non_exhaustive()
    }
}
