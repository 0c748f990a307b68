//! A puzzle that can be changed a little at a time and stays valid.

use std::collections::VecDeque;

use super::Recipe;
use crate::random::Rng;
use crate::{Cell, Direction, Grid, Puzzle};

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub grid: Grid,
    /// The walls, the snake and the food.
    taken: Grid,
    snake: VecDeque<Cell>,
    goal: Cell,
    food: Vec<Cell>,
    /// These cells are open, but may be anything else too.
    queue: Vec<Cell>,
    walls: u32,
    wrap: bool,
}

/// Rows, columns and a length that leave cells for the goal and the food.
pub fn sizes(recipe: &Recipe, rng: &mut Rng) -> (u32, u32, u32) {
    let (mut rows, mut cols) = (rng.within(&recipe.rows), rng.within(&recipe.cols));
    while rows * cols <= recipe.length.start() + recipe.food.end() {
        if rng.one_in(2) {
            rows = (rows + 1).min(*recipe.rows.end())
        } else {
            cols = (cols + 1).min(*recipe.cols.end())
        }
    }
    (
        rows,
        cols,
        rng.within(&(*recipe.length.start()..=(rows * cols - 1 - recipe.food.end()).min(*recipe.length.end()))),
    )
}

impl Draft {
    pub fn new(recipe: &Recipe, rng: &mut Rng) -> Self {
        Self::sized(recipe, sizes(recipe, rng), rng)
    }

    pub fn sized(recipe: &Recipe, (rows, cols, length): (u32, u32, u32), rng: &mut Rng) -> Self {
        let grid = Grid::open(rows as usize, cols as usize).expect("the recipe is checked");
        let (snake, goal) = (VecDeque::new(), Cell::default());
        let mut draft = Self::without_food(recipe, grid, 0, snake, goal);
        draft.lay_snake(length as usize, rng);
        if !recipe.corner {
            draft.goal = draft.free_cell(rng);
        }
        draft.lay_food(recipe, rng);
        let room = rows * cols - length - draft.food.len() as u32 - u32::from(draft.taken.is_open(draft.goal));
        let walls = room.min((u64::from(rows * cols) * u64::from(rng.within(&recipe.walls)) / 100) as u32);
        while draft.walls < walls {
            let cell = draft.any_cell(rng);
            if draft.grid.is_open(cell) {
                draft.toggle_wall(cell);
            }
        }
        draft.lay_queue(recipe, rng);
        draft
    }

    pub fn puzzle(&self, recipe: &Recipe) -> Puzzle {
        let puzzle =
            Puzzle::build(self.grid.clone().into(), self.snake.iter().copied().collect(), vec![self.goal], self.wrap);
        let tour = |puzzle: Puzzle| {
            let goals = recipe.has_goal.then_some(self.goal);
            let (food, queue) = (self.food.iter().copied(), self.queue.iter().copied());
            let tour = if self.queue.is_empty() { puzzle.with_food(food) } else { puzzle.with_queue(food, queue) };
            tour?.with_growth(recipe.growth)?.with_goals(goals)
        };
        let puzzle = if recipe.is_tour() { puzzle.and_then(tour) } else { puzzle };
        puzzle.expect("a draft stays valid").with_tail(recipe.tail).with_safe(recipe.safe)
    }

    fn without_food(recipe: &Recipe, grid: Grid, walls: u32, snake: VecDeque<Cell>, goal: Cell) -> Self {
        Self { taken: grid.clone(), grid, snake, goal, food: Vec::new(), queue: Vec::new(), walls, wrap: recipe.wrap }
    }

    /// A position of a game, with the recipe's food if there is room for it.
    pub fn of(position: &Puzzle, recipe: &Recipe, rng: &mut Rng) -> Option<Self> {
        let (grid, snake) = ((**position.grid()).clone(), position.body().iter().copied().collect());
        let (goal, walls) = (position.goals()[0], grid.walls().count() as u32);
        let has_room = grid.rows() * grid.cols() > walls + position.body().len() as u32 + recipe.food.end();
        let mut draft = Self::without_food(recipe, grid, walls, snake, goal);
        position.body().iter().for_each(|&cell| draft.taken.set_wall(cell, true));
        has_room.then(|| {
            draft.lay_food(recipe, rng);
            draft.lay_queue(recipe, rng);
            draft
        })
    }

    fn lay_food(&mut self, recipe: &Recipe, rng: &mut Rng) {
        if recipe.is_tour() {
            (0..rng.within(&recipe.food)).for_each(|_| self.add_food(rng));
        }
    }

    fn lay_queue(&mut self, recipe: &Recipe, rng: &mut Rng) {
        if recipe.is_tour() && *recipe.queue.end() > 0 {
            self.queue = (0..rng.within(&recipe.queue)).map(|_| self.open_cell(rng)).collect();
        }
    }

    fn add_food(&mut self, rng: &mut Rng) {
        let cell = std::iter::repeat_with(|| self.free_cell(rng)).find(|&cell| cell != self.goal).unwrap_or_default();
        self.taken.set_wall(cell, true);
        self.food.push(cell);
    }

    /// Moves the goal or one food.
    pub fn move_target(&mut self, recipe: &Recipe, rng: &mut Rng) {
        if !self.queue.is_empty() && rng.below(self.queue.len() + self.food.len() + 1) < self.queue.len() {
            let index = rng.below(self.queue.len());
            self.queue[index] = self.open_cell(rng);
            return;
        }
        let has_goal = !recipe.corner && (recipe.has_goal || !recipe.is_tour());
        let index = if self.food.is_empty() { 0 } else { rng.below(self.food.len() + usize::from(has_goal)) };
        if index < self.food.len() {
            self.taken.set_wall(self.food.swap_remove(index), false);
            self.add_food(rng);
        } else if has_goal {
            self.goal = self.free_cell(rng);
        }
    }

    /// A walk that keeps its heading for a while, and bites its way out where it is stuck. On a board so full that this
    /// takes too long, the snake starts folded in rows and is shuffled.
    fn lay_snake(&mut self, length: usize, rng: &mut Rng) {
        let (straightness, start) = (1 + rng.below(length.isqrt()), self.any_cell(rng));
        self.push(start);
        let mut work = 0;
        while self.snake.len() < length && work < 4000 * length {
            if !self.grow(straightness, None, rng) {
                work += 64 + self.bite(rng);
            }
        }
        if self.snake.len() == length {
            return;
        }
        self.snake.drain(..).for_each(|cell| self.taken.set_wall(cell, false));
        let cols = self.grid.cols();
        for (row, col) in (0..length as u32).map(|index| (index / cols, index % cols)) {
            self.push(Cell::new(row, if row % 2 == 0 { col } else { cols - 1 - col }));
        }
        (0..length.min(2000)).for_each(|_| self.slither(4, None, rng));
    }

    /// Makes one or two small changes.
    pub fn change(&mut self, recipe: &Recipe, rng: &mut Rng) {
        let most_walls = u64::from(self.grid.rows() * self.grid.cols()) * u64::from(*recipe.walls.end()) / 100;
        let keep_off = (!recipe.corner).then_some(self.goal);
        loop {
            match rng.below(8) {
                0 if !recipe.corner => return self.move_target(recipe, rng),
                1 | 3 | 4 if !self.food.is_empty() => return self.move_target(recipe, rng),
                0..=2 => self.slither(1 + rng.below(self.snake.len()), keep_off, rng),
                _ => {
                    // On a large board only the walls near the head matter.
                    let near = (0..rng.below(24))
                        .try_fold(self.snake[0], |cell, _| self.neighbor(cell, Direction::ALL[rng.below(4)]));
                    let cell = near.filter(|_| self.grid.rows() * self.grid.cols() > 64 && rng.one_in(2));
                    let cell = cell.unwrap_or_else(|| self.any_cell(rng));
                    let may_change = !self.grid.is_open(cell) || u64::from(self.walls) < most_walls;
                    let is_done = may_change && self.toggle_wall(cell) || rng.one_in(4);
                    if !is_done {
                        continue;
                    }
                }
            }
            if !rng.one_in(3) {
                return;
            }
        }
    }

    /// Moves the snake up to `moves` cells from either end.
    fn slither(&mut self, moves: usize, keep_off: Option<Cell>, rng: &mut Rng) {
        let (flips, straightness) = (rng.below(4), 1 + rng.below(self.snake.len().isqrt()));
        self.reverse(if flips < 2 { self.snake.len() } else { 0 });
        for _ in 0..=rng.below(moves) {
            if !self.grow(straightness, keep_off, rng) {
                self.bite(rng);
                break;
            }
            self.snake.pop_back().into_iter().for_each(|tail| self.taken.set_wall(tail, false));
        }
        self.reverse(if flips == 0 { self.snake.len() } else { 0 });
    }

    /// Joins the head to a segment beside it, and makes the segment before that the head. Returns how far along it is.
    fn bite(&mut self, rng: &mut Rng) -> usize {
        let bitten = self.neighbor(self.snake[0], Direction::ALL[rng.below(4)]);
        let segments = bitten.and_then(|bitten| self.snake.iter().position(|&cell| cell == bitten)).unwrap_or(0);
        self.reverse(segments);
        segments
    }

    fn reverse(&mut self, segments: usize) {
        (0..segments / 2).for_each(|index| self.snake.swap(index, segments - 1 - index));
    }

    fn grow(&mut self, straightness: usize, keep_off: Option<Cell>, rng: &mut Rng) -> bool {
        let head = self.snake[0];
        let ahead = |way: Direction| {
            self.neighbor(head, way).filter(|&cell| self.taken.is_open(cell) && Some(cell) != keep_off)
        };
        let heading =
            Direction::ALL.into_iter().find(|way| self.neighbor(head, way.opposite()) == self.snake.get(1).copied());
        let straight = heading.filter(|_| !rng.one_in(straightness)).and_then(ahead);
        let mut ways = Direction::ALL.into_iter().filter_map(ahead);
        let next = straight.or_else(|| ways.nth(rng.below(ways.clone().count())));
        next.map(|cell| self.push(cell)).is_some()
    }

    fn push(&mut self, head: Cell) {
        self.taken.set_wall(head, true);
        self.snake.push_front(head);
    }

    fn toggle_wall(&mut self, cell: Cell) -> bool {
        let wall = self.grid.is_open(cell);
        let is_allowed = cell != self.goal && wall == self.taken.is_open(cell) && !self.queue.contains(&cell);
        if is_allowed {
            self.grid.set_wall(cell, wall);
            self.taken.set_wall(cell, wall);
            self.walls = if wall { self.walls + 1 } else { self.walls - 1 };
        }
        is_allowed
    }

    fn neighbor(&self, cell: Cell, way: Direction) -> Option<Cell> {
        self.grid.neighbor(cell, way, self.wrap)
    }

    fn any_cell(&self, rng: &mut Rng) -> Cell {
        Cell::new(rng.below(self.grid.rows() as usize) as u32, rng.below(self.grid.cols() as usize) as u32)
    }

    fn open_cell(&self, rng: &mut Rng) -> Cell {
        std::iter::repeat_with(|| self.any_cell(rng)).find(|&cell| self.grid.is_open(cell)).unwrap_or(self.goal)
    }

    /// There always is one: at worst the goal.
    fn free_cell(&self, rng: &mut Rng) -> Cell {
        std::iter::repeat_with(|| self.any_cell(rng)).find(|&cell| self.taken.is_open(cell)).unwrap_or(self.goal)
    }
}
