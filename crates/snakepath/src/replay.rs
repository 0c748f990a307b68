//! Plays moves on a whole body. It shares no code with the search, so that it can check the search.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::verdict::count;
use crate::{Cell, Direction, Escape, Food, Objective, Puzzle, Route, Tail};

/// Why a move is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
#[non_exhaustive]
pub enum Collision {
    #[error("leaves the board")]
    Edge,
    #[error("hits the wall at {0}")]
    Wall(Cell),
    #[error("hits the body at {0}")]
    Body(Cell),
    #[error("enters {cell}, which is closed until move {opens}")]
    Closed { cell: Cell, opens: u32 },
    #[error("starves the snake at {0}")]
    Starves(Cell),
}

/// What is wrong with a route. Moves count from 1, and go on counting through the escape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
#[non_exhaustive]
pub enum RouteFault {
    #[error("move {number} ({}) {collision}", direction.letter())]
    Illegal { number: usize, direction: Direction, collision: Collision },
    #[error("move {number} jumps to {cell}, which is not next to the head")]
    Jumps { number: usize, cell: Cell },
    #[error("the route goes on after it reaches a goal in {}", count(moves, "move"))]
    PassesGoal { moves: usize },
    #[error("the route ends at {0}, which is no goal")]
    MissesGoal(Cell),
    #[error("the route goes on after the tour is done in {}", count(moves, "move"))]
    PassesEnd { moves: usize },
    #[error("the route leaves {left} of the food uneaten, such as that at {cell}")]
    LeavesFood { left: usize, cell: Cell },
    #[error("the snake does not end in the pose")]
    MissesPose,
    #[error("the snake cannot survive the end of this route")]
    Dies,
    #[error("a safe meal needs an escape loop")]
    NoEscape,
    #[error("the escape loop does not end where it starts")]
    OpenLoop,
    #[error("in the escape, move {number} ({}) {collision}", direction.letter())]
    EscapeFails { number: usize, direction: Direction, collision: Collision },
}

impl Collision {
    /// The same collision with its cell as the user writes it.
    pub(crate) fn map_cell(mut self, written: impl Fn(Cell) -> Cell) -> Self {
        if let Self::Wall(cell) | Self::Body(cell) | Self::Starves(cell) | Self::Closed { cell, .. } = &mut self {
            *cell = written(*cell);
        }
        self
    }
}

impl RouteFault {
    /// Whether every move is legal, and the route only stops too soon.
    pub fn is_unfinished(&self) -> bool {
        matches!(self, Self::MissesGoal(_) | Self::LeavesFood { .. } | Self::MissesPose)
    }

    /// The same fault with its cell as the user writes it.
    pub(crate) fn map_cell(mut self, written: impl Fn(Cell) -> Cell) -> Self {
        match &mut self {
            Self::MissesGoal(cell) | Self::LeavesFood { cell, .. } | Self::Jumps { cell, .. } => *cell = written(*cell),
            Self::Illegal { collision, .. } | Self::EscapeFails { collision, .. } => {
                *collision = collision.map_cell(written)
            }
            _ => {}
        }
        self
    }
}

/// A snake in play, for checking routes. [`crate::Position`] is the faster one to play on.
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
    /// The cells that the snake covers, and the moves for which its tail will stay put.
    body: VecDeque<Cell>,
    owed: u64,
    covered: FxHashSet<Cell>,
    /// For each cell with uneaten food, its rank and the number of foods there; and how many there are of each rank.
    food: FxHashMap<Cell, (u32, usize)>,
    ranks: BTreeMap<u32, usize>,
    meals: usize,
    /// `None` once a goal is reached: health binds the route, not the escape.
    health: Option<i64>,
    moves: usize,
}

impl<'a> Replay<'a> {
    /// The position before the first move.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let body = puzzle.body();
        // Spare room saves the set from rehashing as cells come and go.
        let mut covered = FxHashSet::with_capacity_and_hasher(2 * body.len() + 8, Default::default());
        covered.extend(body);
        let mut game = Self {
            puzzle,
            body: body.iter().copied().collect(),
            owed: (puzzle.snake().len() - body.len()) as u64,
            covered,
            food: FxHashMap::default(),
            ranks: BTreeMap::new(),
            meals: 0,
            health: puzzle.health().filter(|_| !puzzle.is_goal(puzzle.head())).map(i64::from),
            moves: 0,
        };
        puzzle.food().iter().for_each(|&food| game.put_food(food));
        game
    }

    fn put_food(&mut self, Food { cell, rank }: Food) {
        self.food.entry(cell).or_insert((rank, 0)).1 += 1;
        *self.ranks.entry(rank).or_insert(0) += 1;
    }

    fn eat(&mut self, cell: Cell) {
        let (rank, foods) = self.food[&cell];
        match foods {
            1 => self.food.remove(&cell),
            _ => self.food.insert(cell, (rank, foods - 1)),
        };
        match self.ranks[&rank] {
            1 => self.ranks.remove(&rank),
            of_rank => self.ranks.insert(rank, of_rank - 1),
        };
        if let Some(&next) = self.queue().first() {
            self.put_food(next.into());
        }
        self.meals += 1;
        self.owed += u64::from(self.puzzle.growth());
    }

    /// Checks that `route` is legal, that it ends as soon as the puzzle is done and, with `safe`, that its escape works.
    pub fn check(puzzle: &'a Puzzle, route: &Route) -> Result<(), RouteFault> {
        let mut game = Self::new(puzzle);
        for &direction in route.moves() {
            let (moves, number) = (game.moves, game.moves + 1);
            if game.is_done() {
                return Err(match puzzle.objective() {
                    Objective::Goal | Objective::Meal => RouteFault::PassesGoal { moves },
                    Objective::Tour => RouteFault::PassesEnd { moves },
                });
            }
            game.step(direction).map_err(|collision| RouteFault::Illegal { number, direction, collision })?;
        }
        if !game.is_done() {
            return Err(match (puzzle.objective(), game.food.keys().min()) {
                (Objective::Tour, Some(&cell)) => RouteFault::LeavesFood { left: puzzle.meals() - game.meals, cell },
                (Objective::Tour, None) if puzzle.pose().is_some() => RouteFault::MissesPose,
                _ => RouteFault::MissesGoal(game.head()),
            });
        }
        if puzzle.is_safe() { game.check_escape(route.escape().ok_or(RouteFault::NoEscape)?) } else { Ok(()) }
    }

    /// Like [`Replay::check`], but the route may have left an end behind, as one with a given first move does.
    pub(crate) fn finishes(puzzle: &'a Puzzle, route: &Route) -> bool {
        let mut game = Self::new(puzzle);
        let is_legal = route.moves().iter().all(|&direction| game.step(direction).is_ok());
        is_legal
            && game.is_done()
            && route.escape().map_or(!puzzle.is_safe(), |escape| game.check_escape(escape).is_ok())
    }

    /// Checks that the snake can play `escape` for ever from here.
    pub fn check_escape(mut self, escape: &Escape) -> Result<(), RouteFault> {
        if escape.cycle.is_empty() {
            return Err(RouteFault::NoEscape);
        }
        self.health = None;
        self.play_escape(&escape.lead)?;
        let (start, mut calm_since) = (self.head(), self.moves);
        // Once a lap has no meal, none has; and once the whole body has followed onto the loop, laps repeat exactly.
        while ((self.moves - calm_since) as u64) < self.length() + 2 * escape.cycle.len() as u64 {
            let meals = self.meals;
            self.play_escape(&escape.cycle)?;
            if self.head() != start {
                return Err(RouteFault::OpenLoop);
            } else if self.meals > meals {
                calm_since = self.moves;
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
        let grows = self.owed > 0 || self.puzzle.growth() > 0 && self.has_food(cell);
        let tail_leaves_first = self.puzzle.tail() == Tail::Vacates && self.length() != 2 && !grows;
        if self.covered.contains(&cell) && !(tail_leaves_first && self.body.back() == Some(&cell)) {
            return Err(Collision::Body(cell));
        }
        if self.health_on(cell).is_some_and(|health| health <= 0) {
            return Err(Collision::Starves(cell));
        }
        Ok(cell)
    }

    fn health_on(&self, cell: Cell) -> Option<i64> {
        let health = self.health.filter(|_| !self.puzzle.is_goal(cell))?;
        Some((health - 1 - i64::from(self.puzzle.damage(cell))).min(self.puzzle.full_health().into()))
    }

    /// Makes a move. An illegal one changes nothing.
    pub fn step(&mut self, direction: Direction) -> Result<(), Collision> {
        let cell = self.peek(direction)?;
        if self.has_food(cell) {
            self.eat(cell);
        }
        if self.owed > 0 {
            self.owed -= 1;
        } else if let Some(tail) = self.body.pop_back() {
            self.covered.remove(&tail);
        }
        self.body.push_front(cell);
        self.covered.insert(cell);
        self.health = self.health_on(cell);
        self.moves += 1;
        Ok(())
    }

    /// The segments, head first, with owed growth as repeats of the last.
    pub fn snake(&self) -> VecDeque<Cell> {
        let repeats = std::iter::repeat_n(self.body[self.body.len() - 1], self.owed as usize);
        self.body.iter().copied().chain(repeats).collect()
    }

    /// The cells that the snake covers, head first.
    pub fn body(&self) -> &VecDeque<Cell> {
        &self.body
    }

    /// The number of segments, owed growth included.
    pub fn length(&self) -> u64 {
        self.body.len() as u64 + self.owed
    }

    /// The first segment.
    pub fn head(&self) -> Cell {
        self.body[0]
    }

    /// The health, while it binds: up to the first goal.
    pub fn health(&self) -> Option<u32> {
        self.health.map(|health| health as u32)
    }

    /// The number of moves made.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// Whether the head is on a goal.
    pub fn is_on_goal(&self) -> bool {
        self.puzzle.is_goal(self.head())
    }

    /// Whether a route ends here.
    pub fn is_done(&self) -> bool {
        match (self.puzzle.objective(), self.puzzle.pose()) {
            (Objective::Goal | Objective::Meal, _) => self.is_on_goal(),
            (Objective::Tour, _) if !self.food.is_empty() => false,
            (Objective::Tour, Some(_)) => self.body.iter().eq(self.puzzle.pose_cells()),
            (Objective::Tour, None) => self.puzzle.goals().is_empty() || self.is_on_goal(),
        }
    }

    /// Whether a move to `cell` would eat.
    pub fn has_food(&self, cell: Cell) -> bool {
        !self.food.is_empty() && self.food.get(&cell).map(|(rank, _)| rank) == self.ranks.keys().next()
    }

    /// The food that is left, of every rank, sorted. What has not yet come from the queue is not among it.
    pub fn food(&self) -> Vec<Food> {
        let on_cell = |(&cell, &(rank, foods))| std::iter::repeat_n(Food { cell, rank }, foods);
        let mut food: Vec<_> = self.food.iter().flat_map(on_cell).collect();
        food.sort_unstable();
        food
    }

    /// The food that is still to come.
    pub fn queue(&self) -> &'a [Cell] {
        self.puzzle.queue().get(self.meals..).unwrap_or_default()
    }

    /// The number of meals so far.
    pub fn meals(&self) -> usize {
        self.meals
    }

    /// Whether uneaten food lies on `cell`, of any rank.
    pub fn is_uneaten(&self, cell: Cell) -> bool {
        self.food.contains_key(&cell)
    }
}
