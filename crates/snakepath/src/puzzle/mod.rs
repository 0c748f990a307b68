//! A position, its rules and an objective, checked once and trusted after.

mod body;
mod build;
mod rivals;

use std::sync::Arc;

use crate::rules::{self, FULL_HEALTH, Rules};
use crate::{Axes, Cell, Direction, Grid, Reason, Tail};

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
///
/// // A tour: eat both foods, in any order.
/// let tour = Puzzle::tour(Grid::open(5, 5)?, [(2, 2), (2, 1), (2, 0)], [(0, 0), (2, 4)])?;
/// assert_eq!(snakepath::solve(&tour).lower_bound(), Some(8));
/// # Ok::<(), snakepath::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    start: Start,
    rules: Rules,
    objective: Objective,
    finish: Finish,
    axes: Axes,
}

/// What changes as the snake moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Start {
    snake: Vec<Cell>,
    food: Vec<Food>,
    queue: Vec<Cell>,
    /// The cells that are closed on their own account.
    doors: Vec<(Cell, u32)>,
    health: Option<u32>,
    rivals: Vec<Rival>,
    ruleset: crate::Ruleset,
    /// Follows from the rest; empty if there are no rivals.
    closed_with_rivals: Vec<(Cell, u32)>,
}

/// What a route is after. Whether the snake must also survive it is another matter: see [`Puzzle::is_safe`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// To reach a goal. Nothing is food.
    Goal,
    /// To eat one of the goals, which are food. [`Puzzle::with_growth`] and [`Puzzle::with_safe`] each make them so.
    Meal,
    /// To eat all the food, and then to reach a goal or a pose, if there is one.
    Tour,
}

/// Where a route ends.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Finish {
    goals: Vec<Cell>,
    pose: Vec<Cell>,
    /// Whether the snake must be able to go on for ever from there.
    survives: bool,
}

/// Something to eat. It is there only once all food of lower ranks is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Food {
    /// Where it lies.
    pub cell: Cell,
    /// Its place in the order of eating; food of one rank may come in any order.
    pub rank: u32,
}

impl<C: Into<Cell>> From<C> for Food {
    fn from(cell: C) -> Self {
        Self { cell: cell.into(), rank: 0 }
    }
}

/// Another snake on the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rival {
    /// Its segments, head first, with the last cell repeated for growth still owed.
    pub snake: Vec<Cell>,
    /// Its health, if it can starve.
    pub health: Option<u32>,
}

impl Puzzle {
    /// The most segments, owed growth included.
    pub const MAX_LENGTH: usize = 100_000;
    /// The most food of a tour, its queue included.
    pub const MAX_FOOD: usize = 100_000;
    /// The latest move at which a closed cell may open.
    pub const MAX_OPENING: u32 = 1_000_000_000;

    /// In place of a move, it says that a closed cell never opens. Unlike a wall, such a cell may lie under the snake.
    pub const NEVER: u32 = 2 * Self::MAX_OPENING;

    /// The walls.
    #[inline]
    pub fn grid(&self) -> &Arc<Grid> {
        &self.rules.grid
    }

    /// The segments, head first, with the last cell repeated once for each move of growth still owed.
    #[inline]
    pub fn snake(&self) -> &[Cell] {
        &self.start.snake
    }

    /// The first segment.
    #[inline]
    pub fn head(&self) -> Cell {
        self.start.snake[0]
    }

    /// The cells that the snake covers: [`Puzzle::snake`] without the repeats.
    #[inline]
    pub fn body(&self) -> &[Cell] {
        body::without_repeats(&self.start.snake)
    }

    /// The goals, sorted, each once.
    #[inline]
    pub fn goals(&self) -> &[Cell] {
        &self.finish.goals
    }

    /// Whether `cell` is a goal.
    #[inline]
    pub fn is_goal(&self, cell: Cell) -> bool {
        self.goals().binary_search(&cell).is_ok()
    }

    /// The food on the board, sorted by cell: a tour's own, or the goals of a meal that are not under the head.
    #[inline]
    pub fn food(&self) -> &[Food] {
        &self.start.food
    }

    /// The food that a route must eat all of: none outside a tour.
    #[inline]
    pub fn tour_food(&self) -> &[Food] {
        match self.objective {
            Objective::Goal | Objective::Meal => &[],
            Objective::Tour => self.food(),
        }
    }

    /// The food that is still to come: each meal puts a food on the next of these cells.
    #[inline]
    pub fn queue(&self) -> &[Cell] {
        &self.start.queue
    }

    /// The meals of a tour, those from its queue included; 0 outside a tour.
    #[inline]
    pub fn meals(&self) -> usize {
        self.tour_food().len() + self.queue().len()
    }

    /// Whether a file must state the queue. Only a queue puts two foods on one cell, so even an empty one may be needed.
    pub(crate) fn states_queue(&self) -> bool {
        !self.queue().is_empty() || self.doubled_food().is_some()
    }

    fn doubled_food(&self) -> Option<Cell> {
        self.food().windows(2).find(|pair| pair[0].cell == pair[1].cell).map(|pair| pair[0].cell)
    }

    /// Lists all food, sorted, each with the number of meals after which it appears. That says both ranks and a queue.
    #[inline]
    pub(crate) fn list_all_food(&self, list: &mut Vec<(Cell, u32)>) {
        list.clear();
        list.extend(self.food().iter().map(|food| (food.cell, food.rank)));
        if self.queue().is_empty() && list.iter().all(|&(_, rank)| rank == 0) {
            return;
        }
        list.sort_unstable_by_key(|&(_, rank)| rank);
        let mut of_lower_ranks = 0;
        for of_one_rank in list.chunk_by_mut(|a, b| a.1 == b.1) {
            of_one_rank.iter_mut().for_each(|food| food.1 = of_lower_ranks);
            of_lower_ranks += of_one_rank.len() as u32;
        }
        list.extend(self.queue().iter().copied().zip(1..));
        list.sort_unstable();
    }

    /// The place in [`Puzzle::food`] of the food on `cell`.
    pub(crate) fn food_index(&self, cell: Cell) -> Option<usize> {
        self.food().binary_search_by_key(&cell, |food| food.cell).ok()
    }

    /// The segments that each meal adds.
    #[inline]
    pub fn growth(&self) -> u32 {
        self.rules.growth.unwrap_or(1)
    }

    /// The growth, if a file must state it.
    pub(crate) fn stated_growth(&self) -> Option<u32> {
        self.rules.growth
    }

    /// How the snake must lie at the end of a tour, head first.
    #[inline]
    pub fn pose(&self) -> Option<&[Cell]> {
        Some(&self.finish.pose[..]).filter(|pose| !pose.is_empty())
    }

    /// The cells of the pose without the repeats of the last; none if there is no pose.
    #[inline]
    pub(crate) fn pose_cells(&self) -> &[Cell] {
        body::without_repeats(&self.finish.pose)
    }

    /// The cells on which the head may be at the end; none if a tour may end anywhere.
    #[inline]
    pub(crate) fn ends(&self) -> &[Cell] {
        self.pose().map_or(self.goals(), |pose| &pose[..1])
    }

    /// What a route is after.
    #[inline]
    pub fn objective(&self) -> Objective {
        self.objective
    }

    /// Whether the objective is [`Objective::Tour`].
    #[inline]
    pub fn is_tour(&self) -> bool {
        self.objective == Objective::Tour
    }

    /// Whether a route may end on any cell, as a tour with no goal and no pose does.
    #[inline]
    pub(crate) fn ends_anywhere(&self) -> bool {
        self.objective == Objective::Tour && self.ends().is_empty()
    }

    /// Whether the pose, if there is one, is as long as the snake will be after its last meal.
    #[inline]
    pub(crate) fn pose_fits(&self) -> bool {
        let gain = self.meals() as u64 * u64::from(self.growth());
        self.pose().is_none_or(|pose| pose.len() as u64 == self.snake().len() as u64 + gain)
    }

    /// Whether only a route after which the snake can go on for ever counts.
    #[inline]
    pub fn is_safe(&self) -> bool {
        self.finish.survives
    }

    /// The closed cells, sorted, each with the first move that may enter it. The rivals' bodies are among them.
    #[inline]
    pub fn closed(&self) -> &[(Cell, u32)] {
        if self.start.rivals.is_empty() { &self.start.doors } else { &self.start.closed_with_rivals }
    }

    /// The closed cells that [`Puzzle::with_closed`] has set: all but the rivals' bodies.
    pub fn doors(&self) -> &[(Cell, u32)] {
        &self.start.doors
    }

    /// The first move that may enter `cell`, as far as closing goes; 0 if it was never closed.
    pub fn opens(&self, cell: Cell) -> u32 {
        self.closed().binary_search_by_key(&cell, |&(cell, _)| cell).map_or(0, |index| self.closed()[index].1)
    }

    /// The move from which no more closed cells open.
    pub(crate) fn all_open(&self) -> u32 {
        let matters = |&&(cell, opens): &&(Cell, u32)| self.grid().is_open(cell) && opens != Self::NEVER;
        self.closed().iter().filter(matters).map(|&(_, opens)| opens).max().unwrap_or(0)
    }

    /// The other snakes.
    #[inline]
    pub fn rivals(&self) -> &[Rival] {
        &self.start.rivals
    }

    /// The tail rule.
    #[inline]
    pub fn tail(&self) -> Tail {
        self.rules.tail
    }

    /// Whether the edges join.
    #[inline]
    pub fn wraps(&self) -> bool {
        self.rules.wrap
    }

    /// The health. Each move that reaches no goal takes 1 and the cell's damage from it, and at 0 the snake starves.
    #[inline]
    pub fn health(&self) -> Option<u32> {
        self.start.health
    }

    /// The cells that hurt or heal, sorted, each with its damage. None do while the snake has no health.
    #[inline]
    pub fn hazards(&self) -> &[(Cell, i32)] {
        if self.health().is_some() { &self.rules.hazards } else { &[] }
    }

    /// What entering `cell` takes from the health, besides the 1 of any move.
    #[inline]
    pub fn damage(&self, cell: Cell) -> i32 {
        self.hazards().binary_search_by_key(&cell, |&(cell, _)| cell).map_or(0, |index| self.hazards()[index].1)
    }

    /// The health at which healing stops.
    #[inline]
    pub fn full_health(&self) -> u32 {
        self.rules.full_health.max(self.health().unwrap_or(0))
    }

    /// The full health, if a file must state it.
    pub(crate) fn unusual_full_health(&self) -> Option<u32> {
        Some(self.full_health()).filter(|&full| self.health().is_some_and(|health| full > health.max(FULL_HEALTH)))
    }

    /// The health after a move to `cell`, which is full on a goal; `None` if the snake starves.
    #[inline]
    pub(crate) fn health_after(&self, health: u32, cell: Cell) -> Option<u32> {
        if self.is_goal(cell) {
            return Some(self.full_health());
        }
        let left = (i64::from(health) - 1 - i64::from(self.damage(cell))).min(self.full_health().into());
        (left > 0).then_some(left as u32)
    }

    /// The health after `moves`; `None` if the snake starves, or has no health.
    pub(crate) fn health_along(&self, moves: &[Direction]) -> Option<u32> {
        self.cells_along(moves).skip(1).try_fold(self.health()?, |health, cell| self.health_after(health, cell))
    }

    /// How its user writes cells, in files and in messages. All methods take and give rows and columns.
    pub fn axes(&self) -> Axes {
        self.axes
    }

    /// `cell` with its two numbers as the user writes them.
    pub(crate) fn written(&self, cell: Cell) -> Cell {
        self.axes.write(cell, self.grid().rows()).into()
    }

    /// What a reason leaves unsaid, where the user has likely made a slip.
    pub(crate) fn note_on(&self, reason: Reason) -> Option<String> {
        let is_wall = |cell: &Cell| !self.grid().is_open(*cell);
        match (reason, self.goals()) {
            (Reason::FoodCutOff(food), _) if is_wall(&food) => {
                Some(format!("the food {} is itself a wall", self.written(food)))
            }
            (Reason::Walls, &[goal]) if is_wall(&goal) => {
                Some(format!("the goal {} is itself a wall", self.written(goal)))
            }
            (Reason::Walls, goals @ [_, ..]) if goals.iter().all(is_wall) => Some("every goal is itself a wall".into()),
            _ => None,
        }
    }

    /// The cell one move from `cell`, wall or not; `None` off the board.
    #[inline]
    pub fn neighbor(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.grid().neighbor(cell, direction, self.wraps())
    }

    /// Whether a first move is legal, health aside.
    pub(crate) fn allows(&self, first: Direction) -> bool {
        let Some(cell) = self.neighbor(self.head(), first) else { return false };
        let is_first_rank = |index: usize| self.food().iter().all(|food| food.rank >= self.food()[index].rank);
        let grows = self.growth() > 0 && self.food_index(cell).is_some_and(is_first_rank);
        let gap = rules::gap(self.snake().len() as u32, self.tail(), grows) as usize;
        self.grid().is_open(cell)
            && self.opens(cell) <= 1
            && !self.body().iter().take(gap - 1).any(|&segment| segment == cell)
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
}
