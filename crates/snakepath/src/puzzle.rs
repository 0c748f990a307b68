//! A board, a snake, its goals and its rules, checked once and trusted after.

use std::sync::Arc;

use crate::{Cell, Direction, Grid, PuzzleError, Tail};

/// One question for the planner. Puzzles on one map share it through an [`Arc`].
///
/// ```
/// use snakepath::{Grid, Puzzle};
///
/// let puzzle = Puzzle::new(Grid::open(5, 5)?, [(2, 2), (2, 1), (2, 0)], (0, 0))?
///     .with_goals([(0, 0), (4, 4)])?
///     .with_closed([((1, 2), 3)])?
///     .with_safe(true);
/// assert_eq!(puzzle.goals().len(), 2);
/// # Ok::<(), snakepath::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    grid: Arc<Grid>,
    snake: Vec<Cell>,
    goals: Vec<Cell>,
    closed: Vec<(Cell, u32)>,
    tail: Tail,
    wrap: bool,
    safe: bool,
    health: Option<u32>,
}

impl Puzzle {
    /// The most segments, owed growth included.
    pub const MAX_LENGTH: usize = 100_000;
    /// The latest move at which a closed cell may open.
    pub const MAX_OPENING: u32 = 1_000_000_000;

    /// A puzzle whose `snake` is given head first. A last cell that repeats is growth still owed.
    pub fn new<C: Into<Cell>>(
        grid: impl Into<Arc<Grid>>,
        snake: impl IntoIterator<Item = C>,
        goal: impl Into<Cell>,
    ) -> Result<Self, PuzzleError> {
        Self::build(grid.into(), snake.into_iter().map(C::into).collect(), vec![goal.into()], false)
    }

    /// Like [`Puzzle::new`], on a board whose edges join.
    pub fn wrapped<C: Into<Cell>>(
        grid: impl Into<Arc<Grid>>,
        snake: impl IntoIterator<Item = C>,
        goal: impl Into<Cell>,
    ) -> Result<Self, PuzzleError> {
        Self::build(grid.into(), snake.into_iter().map(C::into).collect(), vec![goal.into()], true)
    }

    /// The general form of [`Puzzle::new`] and [`Puzzle::wrapped`].
    pub fn build(grid: Arc<Grid>, snake: Vec<Cell>, goals: Vec<Cell>, wrap: bool) -> Result<Self, PuzzleError> {
        Self::without_goals(grid, snake, wrap)?.with_goals(goals)
    }

    /// A game may have no food on the board, and its moves still have fates.
    pub(crate) fn without_goals(grid: Arc<Grid>, snake: Vec<Cell>, wrap: bool) -> Result<Self, PuzzleError> {
        if wrap && grid.rows().min(grid.cols()) < 3 {
            return Err(PuzzleError::TooSmallToWrap);
        }
        let (goals, closed) = (Vec::new(), Vec::new());
        let puzzle = Self { grid, snake, goals, closed, tail: Tail::Vacates, wrap, safe: false, health: None };
        puzzle.check_snake(&puzzle.snake)?;
        Ok(puzzle)
    }

    /// Sets the most moves that a route may take, as Battlesnake's health does.
    pub fn with_health(self, health: Option<u32>) -> Self {
        Self { health, ..self }
    }

    /// Sets the tail rule.
    pub fn with_tail(self, tail: Tail) -> Self {
        Self { tail, ..self }
    }

    /// With `safe`, goals are food, and only a meal after which the snake can go on for ever counts.
    pub fn with_safe(self, safe: bool) -> Self {
        Self { safe, ..self }
    }

    /// Replaces the goals. A route ends at the first one that it reaches.
    pub fn with_goals<C: Into<Cell>>(mut self, goals: impl IntoIterator<Item = C>) -> Result<Self, PuzzleError> {
        self.goals.clear();
        self.goals.extend(goals.into_iter().map(C::into));
        self.check_goals()?;
        Ok(self)
    }

    /// Replaces the snake, in the memory of the old one.
    pub fn with_snake<C: Into<Cell>>(mut self, snake: impl IntoIterator<Item = C>) -> Result<Self, PuzzleError> {
        self.snake.clear();
        self.snake.extend(snake.into_iter().map(C::into));
        self.check_snake(&self.snake)?;
        Ok(self)
    }

    /// Replaces the closed cells: the head may enter each from the given move on. Moves count from 1. Of two entries
    /// for one cell, the later move holds.
    pub fn with_closed<C: Into<Cell>>(
        mut self,
        closed: impl IntoIterator<Item = (C, u32)>,
    ) -> Result<Self, PuzzleError> {
        self.closed.clear();
        for (cell, opens) in closed {
            let cell = cell.into();
            if !self.grid.contains(cell) {
                return Err(PuzzleError::ClosedOffBoard { cell });
            }
            if opens > Self::MAX_OPENING {
                return Err(PuzzleError::OpensTooLate { cell });
            }
            self.closed.push((cell, opens));
        }
        self.closed.sort_unstable_by_key(|&(cell, opens)| (cell, std::cmp::Reverse(opens)));
        self.closed.dedup_by_key(|&mut (cell, _)| cell);
        Ok(self)
    }

    /// The walls.
    #[inline]
    pub fn grid(&self) -> &Arc<Grid> {
        &self.grid
    }

    /// The segments, head first, with the last cell repeated once for each move of growth still owed.
    #[inline]
    pub fn snake(&self) -> &[Cell] {
        &self.snake
    }

    /// The first segment.
    #[inline]
    pub fn head(&self) -> Cell {
        self.snake[0]
    }

    /// The cells that the snake covers: [`Puzzle::snake`] without the repeats.
    #[inline]
    pub fn body(&self) -> &[Cell] {
        without_repeats(&self.snake)
    }

    /// The goals, sorted, each once.
    #[inline]
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// Whether `cell` is a goal.
    pub fn is_goal(&self, cell: Cell) -> bool {
        self.goals.binary_search(&cell).is_ok()
    }

    /// The closed cells, sorted, each with the first move that may enter it.
    #[inline]
    pub fn closed(&self) -> &[(Cell, u32)] {
        &self.closed
    }

    /// The first move that may enter `cell`, as far as closing goes; 0 if it was never closed.
    pub fn opens(&self, cell: Cell) -> u32 {
        self.closed.binary_search_by_key(&cell, |&(cell, _)| cell).map_or(0, |index| self.closed[index].1)
    }

    /// The tail rule.
    #[inline]
    pub fn tail(&self) -> Tail {
        self.tail
    }

    /// Whether the edges join.
    #[inline]
    pub fn wraps(&self) -> bool {
        self.wrap
    }

    /// Whether only a meal that the snake survives counts.
    #[inline]
    pub fn is_safe(&self) -> bool {
        self.safe
    }

    /// The most moves that a route may take.
    #[inline]
    pub fn health(&self) -> Option<u32> {
        self.health
    }

    /// The cell one move from `cell`, wall or not; `None` off the board.
    pub fn neighbor(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.grid.neighbor(cell, direction, self.wrap)
    }

    /// The move from `from` to `to`, if they are neighbours.
    pub fn direction(&self, from: Cell, to: Cell) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.neighbor(from, direction) == Some(to))
    }

    /// The head's cell, then the cells that `moves` take it to, as long as they stay on the board.
    pub fn cells_along<'a>(&'a self, moves: &'a [Direction]) -> impl Iterator<Item = Cell> + 'a {
        let mut moves = moves.iter();
        std::iter::successors(Some(self.head()), move |&cell| self.neighbor(cell, *moves.next()?))
    }

    /// Becomes a puzzle under the contest rules, in the memory that it has. `fill` gives the grid, the snake and the
    /// goal. After an error, the puzzle is the default one.
    pub(crate) fn refill<E: From<PuzzleError>>(
        &mut self,
        tail: Tail,
        fill: impl FnOnce(&mut Grid, &mut Vec<Cell>) -> Result<Cell, E>,
    ) -> Result<(), E> {
        (self.tail, self.wrap, self.safe, self.health) = (tail, false, false, None);
        self.snake.clear();
        self.goals.clear();
        self.closed.clear();
        let filled = fill(Arc::make_mut(&mut self.grid), &mut self.snake).and_then(|goal| {
            self.goals.push(goal);
            Ok(self.check_snake(&self.snake)?)
        });
        if filled.is_err() {
            *self = Self::default();
        }
        filled
    }

    fn check_goals(&mut self) -> Result<(), PuzzleError> {
        self.goals.sort_unstable();
        self.goals.dedup();
        match self.goals.iter().find(|&&goal| !self.grid.contains(goal)) {
            Some(&cell) => Err(PuzzleError::GoalOffBoard { cell }),
            None if self.goals.is_empty() => Err(PuzzleError::NoGoal),
            None => Ok(()),
        }
    }

    fn check_snake(&self, snake: &[Cell]) -> Result<(), PuzzleError> {
        match snake.len() {
            0 => return Err(PuzzleError::NoSnake),
            length if length > Self::MAX_LENGTH => return Err(PuzzleError::TooLong { length }),
            _ => {}
        }
        let body = without_repeats(snake);
        for (segment, &cell) in body.iter().enumerate() {
            if !self.grid.contains(cell) {
                return Err(PuzzleError::SnakeOffBoard { segment });
            }
            if !self.grid.is_open(cell) {
                return Err(PuzzleError::SnakeOnWall { segment });
            }
            let before = body[segment.saturating_sub(1)];
            let apart = before.row.abs_diff(cell.row) + before.col.abs_diff(cell.col);
            if apart > 1 && self.direction(before, cell).is_none() {
                return Err(PuzzleError::Broken { segment });
            }
        }
        first_crossing(body).map_or(Ok(()), |segment| {
            let earlier = body.iter().position(|&cell| cell == body[segment]).unwrap_or(0);
            Err(PuzzleError::Crossing { segment, earlier })
        })
    }
}

/// A snake of one cell on its goal, on a board of one cell.
impl Default for Puzzle {
    fn default() -> Self {
        let grid = Grid::open(1, 1).expect("one cell is a board");
        Self::new(grid, [(0, 0)], (0, 0)).expect("one cell is a snake")
    }
}

#[inline]
fn without_repeats(mut snake: &[Cell]) -> &[Cell] {
    while let [.., before, last] = snake
        && before == last
    {
        snake = &snake[..snake.len() - 1];
    }
    snake
}

/// The first segment that lies on an earlier one, found with one bit for each cell of the box round the body.
#[inline]
fn first_crossing(body: &[Cell]) -> Option<usize> {
    // Cells that differ modulo 16 differ, which clears a short snake at once.
    let mut rows = [0u16; 16];
    let mut is_new = |cell: &Cell| {
        let row = &mut rows[cell.row as usize % 16];
        std::mem::replace(row, *row | 1 << (cell.col % 16)) >> (cell.col % 16) & 1 == 0
    };
    if body.iter().all(&mut is_new) {
        return None;
    }
    let span = |axis: fn(&Cell) -> u32| body.iter().map(axis).fold((u32::MAX, 0), |(a, b), at| (a.min(at), b.max(at)));
    let ((top, bottom), (left, right)) = (span(|cell| cell.row), span(|cell| cell.col));
    let width = (right - left + 1) as usize;
    let words = ((bottom - top + 1) as usize * width).div_ceil(64);
    let (mut small, mut large) = ([0; 16], Vec::new());
    if words > small.len() {
        large = vec![0u64; words];
    }
    let covered = if large.is_empty() { &mut small[..] } else { &mut large[..] };
    body.iter().position(|cell| {
        let index = (cell.row - top) as usize * width + (cell.col - left) as usize;
        covered[index / 64] ^= 1 << (index % 64);
        covered[index / 64] >> (index % 64) & 1 == 0
    })
}
