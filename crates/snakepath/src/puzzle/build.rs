//! The ways to make and change a puzzle. Each leaves it valid, and their order does not matter.

use std::sync::Arc;

use super::rivals::keep_latest;
use super::{Finish, Food, Objective, Puzzle, Rival, Start, body};
use crate::rules::{FULL_HEALTH, Rules};
use crate::{Axes, Cell, Grid, Position, PuzzleError, Tail};

impl Puzzle {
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

    /// A tour that ends on the last meal, until [`Puzzle::with_goals`] or [`Puzzle::with_pose`] gives it another end.
    pub fn tour<C: Into<Cell>, F: Into<Food>>(
        grid: impl Into<Arc<Grid>>,
        snake: impl IntoIterator<Item = C>,
        food: impl IntoIterator<Item = F>,
    ) -> Result<Self, PuzzleError> {
        Self::build(grid.into(), snake.into_iter().map(C::into).collect(), Vec::new(), false)?.with_food(food)
    }

    /// The general form of [`Puzzle::new`] and [`Puzzle::wrapped`]. With no goals, it is a board with no food.
    pub fn build(grid: Arc<Grid>, snake: Vec<Cell>, goals: Vec<Cell>, wrap: bool) -> Result<Self, PuzzleError> {
        if wrap && grid.rows().min(grid.cols()) < 3 {
            return Err(PuzzleError::TooSmallToWrap);
        }
        let start = Start { snake, ..Start::default() };
        let finish = Finish { goals, ..Finish::default() };
        let rules = Rules::new(grid, wrap);
        let puzzle = Self { start, rules, objective: Objective::Goal, finish, axes: Axes::RowCol };
        body::check(&puzzle, puzzle.snake())?;
        puzzle.with_checked_goals()
    }

    /// Sets how cells are written; see [`Puzzle::axes`].
    pub fn with_axes(self, axes: Axes) -> Self {
        Self { axes, ..self }
    }

    /// Sets the tail rule.
    pub fn with_tail(mut self, tail: Tail) -> Self {
        self.rules.tail = tail;
        self
    }

    /// With `safe`, only a route after which the snake can go on for ever counts. Outside a tour, goals are then food.
    pub fn with_safe(mut self, safe: bool) -> Self {
        self.finish.survives = safe;
        self.lay_food_on_goals();
        self
    }

    /// Replaces the goals. A route ends at the first one that it reaches; in a tour, only once all food is gone.
    pub fn with_goals<C: Into<Cell>>(mut self, goals: impl IntoIterator<Item = C>) -> Result<Self, PuzzleError> {
        self.finish.goals.clear();
        self.finish.goals.extend(goals.into_iter().map(C::into));
        self.with_checked_goals()
    }

    /// Replaces the snake, in the memory of the old one.
    pub fn with_snake<C: Into<Cell>>(mut self, snake: impl IntoIterator<Item = C>) -> Result<Self, PuzzleError> {
        self.start.snake.clear();
        self.start.snake.extend(snake.into_iter().map(C::into));
        body::check(&self, self.snake())?;
        self.with_checked_objective()
    }

    /// Makes it a tour, in which all of this food must be eaten, and no more comes.
    pub fn with_food<F: Into<Food>>(mut self, food: impl IntoIterator<Item = F>) -> Result<Self, PuzzleError> {
        self.start.queue.clear();
        self.replace_food(food.into_iter().map(F::into))?;
        match self.doubled_food() {
            Some(cell) => Err(PuzzleError::FoodTwice { cell }),
            None => self.with_checked_objective(),
        }
    }

    /// Makes it a tour that starts with `food`, and in which each meal puts a food on the next cell of `queue`: even
    /// under the snake, or on another food. So here `food` may name a cell twice.
    ///
    /// ```
    /// use snakepath::{Grid, Puzzle};
    ///
    /// let board = Puzzle::new(Grid::open(3, 3)?, [(0, 0)], (0, 0))?;
    /// let tour = board.with_queue([(0, 2)], [(2, 2), (0, 2)])?;
    /// assert_eq!((tour.meals(), snakepath::solve(&tour).lower_bound()), (3, Some(10)));
    /// # Ok::<(), snakepath::PuzzleError>(())
    /// ```
    pub fn with_queue<C: Into<Cell>, Q: Into<Cell>>(
        mut self,
        food: impl IntoIterator<Item = C>,
        queue: impl IntoIterator<Item = Q>,
    ) -> Result<Self, PuzzleError> {
        self.start.queue = queue.into_iter().map(Q::into).collect();
        self.replace_food(food.into_iter().map(Food::from))?;
        self.queue().iter().try_for_each(|&cell| self.check_on_board("queued food", cell))?;
        if self.food().is_empty() && !self.queue().is_empty() {
            return Err(PuzzleError::QueueWithoutFood);
        }
        self.with_checked_objective()
    }

    /// [`Puzzle::with_food`] or [`Puzzle::with_queue`], as a file asks for.
    pub(crate) fn with_food_and(self, food: Vec<Food>, queue: Option<Vec<Cell>>) -> Result<Self, PuzzleError> {
        let is_ranked = food.iter().any(|food| food.rank > 0);
        match queue {
            Some(queue) if !is_ranked => self.with_queue(food.iter().map(|food| food.cell), queue),
            Some(queue) if !queue.is_empty() => Err(PuzzleError::QueueWithRanks),
            _ => self.with_food(food),
        }
    }

    fn replace_food(&mut self, food: impl Iterator<Item = Food>) -> Result<(), PuzzleError> {
        self.make_tour();
        self.start.food.clear();
        self.start.food.extend(food);
        if self.meals() > Self::MAX_FOOD {
            return Err(PuzzleError::TooMuchFood { foods: self.meals() });
        }
        self.food().iter().try_for_each(|food| self.check_on_board("food", food.cell))?;
        self.start.food.sort_unstable();
        Ok(())
    }

    /// Sets the segments that each meal adds. It is 1 unless set. Outside a tour, goals are then food.
    pub fn with_growth(mut self, growth: u32) -> Result<Self, PuzzleError> {
        if growth as usize > Self::MAX_LENGTH {
            return Err(PuzzleError::TooMuchGrowth { growth });
        }
        self.rules.growth = Some(growth);
        self.with_checked_objective()
    }

    /// Makes it a tour that ends when the snake lies exactly so, head first. The pose must be as long as the snake will
    /// be after its last meal, or there is no route; [`Puzzle::check`] tells.
    pub fn with_pose<C: Into<Cell>>(mut self, pose: impl IntoIterator<Item = C>) -> Result<Self, PuzzleError> {
        self.make_tour();
        self.finish.pose = pose.into_iter().map(C::into).collect();
        body::check(&self, &self.finish.pose).map_err(|error| PuzzleError::Pose(error.into()))?;
        self.with_checked_objective()
    }

    /// Replaces the closed cells: the head may enter each from the given move on, or [`Puzzle::NEVER`]. Moves count
    /// from 1. Of two entries for one cell, the later move holds.
    pub fn with_closed<C: Into<Cell>>(
        mut self,
        closed: impl IntoIterator<Item = (C, u32)>,
    ) -> Result<Self, PuzzleError> {
        self.start.doors.clear();
        for (cell, opens) in closed {
            let cell = cell.into();
            self.check_on_board("closed cell", cell)?;
            if opens > Self::MAX_OPENING && opens != Self::NEVER {
                return Err(PuzzleError::OpensTooLate { cell });
            }
            self.start.doors.push((cell, opens));
        }
        keep_latest(&mut self.start.doors);
        self.close_rivals();
        Ok(self)
    }

    /// Sets the health; see [`Puzzle::health`]. A tour cannot have one.
    pub fn with_health(mut self, health: Option<u32>) -> Result<Self, PuzzleError> {
        self.start.health = health;
        self.with_checked_objective()
    }

    /// The same puzzle for a snake that never starves, with no hazards.
    pub fn without_health(mut self) -> Self {
        self.start.health = None;
        self.rules.hazards.clear();
        self.close_rivals();
        self
    }

    /// Lets healing go up to this health, if that is more than 100 and more than the snake starts with.
    pub fn with_full_health(mut self, health: u32) -> Self {
        self.rules.full_health = health.max(FULL_HEALTH);
        self.close_rivals();
        self
    }

    /// Replaces the hazards, which take from the health. Entries for one cell add up, and damage below 0 heals, up to
    /// 100 or to the starting health if that is more.
    pub fn with_hazards<C: Into<Cell>>(
        mut self,
        hazards: impl IntoIterator<Item = (C, i32)>,
    ) -> Result<Self, PuzzleError> {
        let mut entries: Vec<_> = hazards.into_iter().map(|(cell, damage)| (cell.into(), damage)).collect();
        entries.iter().try_for_each(|&(cell, _)| self.check_on_board("hazard", cell))?;
        entries.sort_unstable();
        let sum = |stack: &[(Cell, i32)]| {
            let damage: i64 = stack.iter().map(|&(_, damage)| i64::from(damage)).sum();
            (stack[0].0, damage.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
        };
        self.rules.hazards = entries.chunk_by(|a, b| a.0 == b.0).map(sum).filter(|&(_, damage)| damage != 0).collect();
        self.close_rivals();
        Ok(self)
    }

    /// Adds other snakes. Their bodies become closed cells that open as their tails pass, or once they must have starved.
    /// [`crate::Moves::best`] reckons with their heads.
    pub fn with_rivals(mut self, rivals: impl IntoIterator<Item = Rival>) -> Result<Self, PuzzleError> {
        for rival in rivals {
            if !(1..=Self::MAX_LENGTH).contains(&rival.snake.len()) {
                return Err(PuzzleError::RivalLength { length: rival.snake.len() });
            }
            rival.snake.iter().try_for_each(|&cell| self.check_on_board("rival's segment", cell))?;
            self.start.rivals.push(rival);
        }
        self.close_rivals();
        Ok(self)
    }

    /// Refuses settings that do not go together once all are made: a pose of the wrong length, and hazards without a
    /// health. Reading and writing a file both check this.
    pub fn check(&self) -> Result<(), PuzzleError> {
        if !self.pose_fits() {
            let (length, foods, growth) = (self.snake().len(), self.meals(), self.growth());
            return Err(PuzzleError::PoseLength { found: self.finish.pose.len(), length, foods, growth });
        } else if self.health().is_none() && !self.rules.hazards.is_empty() {
            return Err(PuzzleError::HazardsWithoutHealth);
        }
        Ok(())
    }

    /// The same rules and objective at a later point of the game. Where the rivals' heads have gone is unknown.
    pub(crate) fn later(&self, snake: Vec<Cell>, position: &Position<'_>) -> Self {
        let (food, queue) = (position.food().collect::<Vec<_>>(), position.queue().to_vec());
        let (moves, health) = (position.moves() as u32, position.health());
        let mut finish = self.finish.clone();
        if self.objective == Objective::Meal {
            // A goal that is eaten stays one only while the head is on it, so that the puzzle counts as solved.
            let is_left = |goal: &Cell| food.binary_search_by_key(goal, |food| food.cell).is_ok();
            finish.goals.retain(|goal| *goal == snake[0] || is_left(goal));
        }
        let closed = self.closed().iter().filter(|&&(_, opens)| opens > moves + 1);
        let doors =
            closed.map(|&(cell, opens)| (cell, if opens == Self::NEVER { opens } else { opens - moves })).collect();
        let ruleset = self.ruleset().after(moves);
        let start = Start { snake, food, queue, doors, health, ruleset, ..Start::default() };
        let full_health = if health == Some(self.full_health()) { FULL_HEALTH } else { self.full_health() };
        Self { start, rules: Rules { full_health, ..self.rules.clone() }, finish, ..*self }
    }

    /// The same tour for a mover without a body, which only walls hold up. A pose becomes a goal on the pose's head.
    pub(crate) fn bodiless(&self) -> Self {
        let (food, queue) = (self.tour_food().to_vec(), self.queue().to_vec());
        Self {
            start: Start { snake: vec![self.head()], food, queue, ..Start::default() },
            rules: Rules { growth: Some(0), ..Rules::new(Arc::clone(self.grid()), self.wraps()) },
            objective: Objective::Tour,
            finish: Finish { goals: self.ends().to_vec(), ..Finish::default() },
            axes: self.axes,
        }
    }

    /// Becomes a puzzle under the contest rules, in the memory that it has. `fill` gives the grid, the snake and the
    /// goal. After an error, the puzzle is the default one.
    #[inline]
    pub(crate) fn refill<E: From<PuzzleError>>(
        &mut self,
        tail: Tail,
        fill: impl FnOnce(&mut Grid, &mut Vec<Cell>) -> Result<Cell, E>,
    ) -> Result<(), E> {
        let Start { doors, health, rivals, .. } = &self.start;
        if self.objective != Objective::Goal || health.is_some() || !doors.is_empty() || !rivals.is_empty() {
            *self = Self::default();
        }
        (self.rules.tail, self.rules.wrap, self.axes) = (tail, false, Axes::RowCol);
        self.start.ruleset = crate::Ruleset::Standard;
        self.rules.hazards.clear();
        self.start.snake.clear();
        self.finish.goals.clear();
        let filled = fill(Arc::make_mut(&mut self.rules.grid), &mut self.start.snake).and_then(|goal| {
            self.finish.goals.push(goal);
            Ok(body::check(self, self.snake())?)
        });
        if filled.is_err() {
            *self = Self::default();
        }
        filled
    }

    fn check_on_board(&self, what: &'static str, cell: Cell) -> Result<(), PuzzleError> {
        let size = self.grid().size();
        if self.grid().contains(cell) { Ok(()) } else { Err(PuzzleError::OffBoard { what, cell, size }) }
    }

    fn with_checked_goals(mut self) -> Result<Self, PuzzleError> {
        self.finish.goals.sort_unstable();
        self.finish.goals.dedup();
        self.goals().iter().try_for_each(|&goal| self.check_on_board("goal", goal))?;
        self.with_checked_objective()
    }

    fn with_checked_objective(mut self) -> Result<Self, PuzzleError> {
        if self.is_tour() && self.health().is_some() {
            return Err(PuzzleError::HealthInTour);
        } else if self.pose().is_some() && !self.goals().is_empty() {
            return Err(PuzzleError::PoseAndGoal);
        }
        self.lay_food_on_goals();
        self.close_rivals();
        Ok(self)
    }

    fn make_tour(&mut self) {
        if self.objective != Objective::Tour {
            self.objective = Objective::Tour;
            self.rules.growth = Some(self.growth());
            self.start.food.clear();
        }
    }

    /// Outside a tour, the objective and the food follow from the rest.
    fn lay_food_on_goals(&mut self) {
        if self.objective == Objective::Tour {
            return;
        }
        self.objective = Objective::Goal;
        self.start.food.clear();
        if self.finish.survives || self.rules.growth.is_some() {
            let head = self.head();
            self.objective = Objective::Meal;
            self.start.food.extend(self.finish.goals.iter().copied().filter(|&goal| goal != head).map(Food::from));
        }
    }
}

/// A snake of one cell on its goal, on a board of one cell.
impl Default for Puzzle {
    fn default() -> Self {
        let grid = Grid::open(1, 1).expect("one cell is a board");
        Self::new(grid, [(0, 0)], (0, 0)).expect("one cell is a snake")
    }
}
