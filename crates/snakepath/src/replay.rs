//! Plays moves on a whole body. It shares no code with the search, so that it can check the search.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Cell, Direction, Escape, Puzzle, Route, Tail};

/// Why a move is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Collision {
    #[error("leaves the board")]
    Edge,
    #[error("hits the wall at {0}")]
    Wall(Cell),
    #[error("hits the body at {0}")]
    Body(Cell),
    #[error("enters {cell}, which is closed until move {opens}")]
    Closed { cell: Cell, opens: u32 },
}

/// What is wrong with a route. Moves count from 1, and go on counting through the escape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum RouteFault {
    #[error("move {number} ({}) {collision}", direction.letter())]
    Illegal { number: usize, direction: Direction, collision: Collision },
    #[error("the route goes on after it reaches a goal in {moves} moves")]
    PassesGoal { moves: usize },
    #[error("the route ends at {0}, which is no goal")]
    MissesGoal(Cell),
    #[error("the snake starves after {health} moves")]
    Starves { health: u32 },
    #[error("a safe meal needs an escape loop")]
    NoEscape,
    #[error("the escape loop does not end where it starts")]
    OpenLoop,
    #[error("in the escape, move {number} ({}) {collision}", direction.letter())]
    EscapeFails { number: usize, direction: Direction, collision: Collision },
}

/// A snake in play.
///
/// ```
/// use snakepath::{Collision, Direction, Grid, Puzzle, Replay};
///
/// let puzzle = Puzzle::new(Grid::open(2, 3)?, [(0, 1), (0, 0)], (1, 2))?;
/// let mut game = Replay::new(&puzzle);
/// assert_eq!(game.step(Direction::Up), Err(Collision::Edge));
/// assert_eq!(Replay::check(&puzzle, &"RD".parse()?), Ok(()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    puzzle: &'a Puzzle,
    snake: VecDeque<Cell>,
    segments_on: FxHashMap<Cell, u32>,
    food: FxHashSet<Cell>,
    moves: usize,
}

impl<'a> Replay<'a> {
    /// The position before the first move.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let mut segments_on = FxHashMap::with_capacity_and_hasher(puzzle.snake().len() + 1, Default::default());
        for &cell in puzzle.snake() {
            *segments_on.entry(cell).or_insert(0) += 1;
        }
        let food = puzzle.goals().iter().copied().filter(|&goal| puzzle.is_safe() && goal != puzzle.head()).collect();
        Self { puzzle, snake: puzzle.snake().iter().copied().collect(), segments_on, food, moves: 0 }
    }

    /// Checks that `route` is legal and ends at the first goal it meets and, for a safe meal, that its escape works.
    pub fn check(puzzle: &'a Puzzle, route: &Route) -> Result<(), RouteFault> {
        let mut game = Self::new(puzzle);
        for &direction in route.moves() {
            if game.is_on_goal() {
                return Err(RouteFault::PassesGoal { moves: game.moves });
            }
            let number = game.moves + 1;
            game.step(direction).map_err(|collision| RouteFault::Illegal { number, direction, collision })?;
        }
        if !game.is_on_goal() {
            return Err(RouteFault::MissesGoal(game.head()));
        }
        if let Some(health) = puzzle.health().filter(|&health| route.len() > health as usize) {
            return Err(RouteFault::Starves { health });
        }
        if puzzle.is_safe() { game.check_escape(route.escape().ok_or(RouteFault::NoEscape)?) } else { Ok(()) }
    }

    /// Checks that the snake can play `escape` for ever from here.
    pub fn check_escape(mut self, escape: &Escape) -> Result<(), RouteFault> {
        if escape.cycle.is_empty() {
            return Err(RouteFault::NoEscape);
        }
        self.play_escape(&escape.lead)?;
        let start = self.head();
        // One lap eats all food on the loop. Once the whole body has followed onto the loop, laps repeat exactly.
        for _ in 0..3 + (self.snake.len() + self.food.len()) / escape.cycle.len() {
            self.play_escape(&escape.cycle)?;
            if self.head() != start {
                return Err(RouteFault::OpenLoop);
            }
        }
        Ok(())
    }

    fn play_escape(&mut self, moves: &[Direction]) -> Result<(), RouteFault> {
        moves.iter().try_for_each(|&direction| {
            let number = self.moves + 1;
            self.step(direction).map_err(|collision| RouteFault::EscapeFails { number, direction, collision })
        })
    }

    /// Where a move would take the head, or why it is illegal.
    pub fn peek(&self, direction: Direction) -> Result<Cell, Collision> {
        let (grid, head) = (self.puzzle.grid(), self.head());
        let (mut row, mut col) = (i64::from(head.row), i64::from(head.col));
        match direction {
            Direction::Up => row -= 1,
            Direction::Down => row += 1,
            Direction::Left => col -= 1,
            Direction::Right => col += 1,
        }
        let inside = (row.rem_euclid(grid.rows().into()), col.rem_euclid(grid.cols().into()));
        if inside != (row, col) && !self.puzzle.wraps() {
            return Err(Collision::Edge);
        }
        let cell = Cell::new(inside.0 as u32, inside.1 as u32);
        if !grid.is_open(cell) {
            return Err(Collision::Wall(cell));
        }
        let opens = self.puzzle.opens(cell);
        if opens as usize > self.moves + 1 {
            return Err(Collision::Closed { cell, opens });
        }
        let tail_leaves_first = self.puzzle.tail() == Tail::Vacates && self.snake.len() != 2 && !self.has_food(cell);
        let leaving = u32::from(tail_leaves_first && self.snake.back() == Some(&cell));
        if self.segments_on.get(&cell).is_some_and(|&segments| segments > leaving) {
            return Err(Collision::Body(cell));
        }
        Ok(cell)
    }

    /// Makes a move. An illegal one changes nothing.
    pub fn step(&mut self, direction: Direction) -> Result<(), Collision> {
        let cell = self.peek(direction)?;
        if !self.food.remove(&cell)
            && let Some(tail) = self.snake.pop_back()
            && let Some(segments) = self.segments_on.remove(&tail)
            && segments > 1
        {
            self.segments_on.insert(tail, segments - 1);
        }
        self.snake.push_front(cell);
        self.segments_on.insert(cell, 1);
        self.moves += 1;
        Ok(())
    }

    /// The segments, head first, with owed growth as repeats of the last.
    pub fn snake(&self) -> &VecDeque<Cell> {
        &self.snake
    }

    /// The first segment.
    pub fn head(&self) -> Cell {
        self.snake[0]
    }

    /// The number of moves made.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// Whether the head is on a goal.
    pub fn is_on_goal(&self) -> bool {
        self.puzzle.is_goal(self.head())
    }

    /// Whether uneaten food lies on `cell`. Only the goals of a safe puzzle are food.
    pub fn has_food(&self, cell: Cell) -> bool {
        self.food.contains(&cell)
    }
}
