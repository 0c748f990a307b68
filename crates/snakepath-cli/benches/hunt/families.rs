//! Puzzles of many shapes, each from a seed.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use snakepath::{Cell, Direction, Grid, Puzzle, Tail};

pub struct Dice(pub Pcg32);

impl Dice {
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0.next_u32() % bound.max(1)
    }

    pub fn one_in(&mut self, times: u32) -> bool {
        self.below(times) == 0
    }

    /// From 1 to `most`, with each order of size as likely.
    fn scale(&mut self, most: u32) -> u32 {
        let order = 2 << self.below(most.max(1).ilog2() + 1);
        1 + self.below(most.min(order))
    }

    fn cell(&mut self, grid: &Grid) -> Cell {
        Cell::new(self.below(grid.rows()), self.below(grid.cols()))
    }

    /// An open cell, if a few tries find one; half of them are near `near`.
    fn open_cell(&mut self, grid: &Grid, near: Cell) -> Cell {
        let reach = if self.one_in(2) { self.scale(16) } else { 0 };
        let mut next = || match reach {
            0 => self.cell(grid),
            _ => Cell::new(
                (near.row + self.below(2 * reach)).saturating_sub(reach),
                (near.col + self.below(2 * reach)).saturating_sub(reach),
            ),
        };
        std::iter::repeat_with(&mut next)
            .take(200)
            .find(|&cell| grid.contains(cell) && grid.is_open(cell))
            .unwrap_or(near)
    }
}

type Shape = fn(&mut Dice, u32, u32) -> Grid;
type Twist = fn(&mut Dice, Puzzle) -> Option<Puzzle>;

pub const SHAPES: [(&str, Shape); 6] = [
    ("maze", maze),
    ("corridors", corridors),
    ("rooms", rooms),
    ("rings", rings),
    ("scattered", scattered),
    ("open", open),
];
pub const TWISTS: [(&str, Twist); 13] = [
    ("plain", |_, puzzle| Some(puzzle)),
    ("safe", |_, puzzle| Some(puzzle.with_safe(true))),
    ("doors", doors),
    ("much food", much_food),
    ("owed growth", owed_growth),
    ("tour", tour),
    ("large meals", large_meals),
    ("hazards", hazards),
    ("trap", trap),
    ("exit in a dead end", exit_in_dead_end),
    ("outgrown", outgrown),
    ("pose", pose),
    ("one line", one_line),
];

fn grid(rows: u32, cols: u32, is_wall: impl FnMut(Cell) -> bool) -> Grid {
    Grid::from_fn(rows as usize, cols as usize, is_wall).expect("a size within the limits")
}

fn open(_: &mut Dice, rows: u32, cols: u32) -> Grid {
    grid(rows, cols, |_| false)
}

fn scattered(dice: &mut Dice, rows: u32, cols: u32) -> Grid {
    let percent = dice.below(40);
    grid(rows, cols, |_| dice.below(100) < percent)
}

/// A tree of passages, with a few loops or none.
fn maze(dice: &mut Dice, rows: u32, cols: u32) -> Grid {
    let (mut maze, mut stack) = (grid(rows, cols, |cell| cell != Cell::default()), vec![Cell::default()]);
    while let Some(&cell) = stack.last() {
        let turn = dice.below(4) as usize;
        let step = |way| {
            maze.neighbor(cell, way, false).and_then(|between| Some([between, maze.neighbor(between, way, false)?]))
        };
        match (0..4).filter_map(|way| step(Direction::ALL[way ^ turn])).find(|&[_, next]| !maze.is_open(next)) {
            Some(cells) => {
                cells.iter().for_each(|&cell| maze.set_wall(cell, false));
                stack.push(cells[1]);
            }
            None => drop(stack.pop()),
        }
    }
    (1..dice.scale(rows * cols / 16)).for_each(|_| maze.set_wall(Cell::new(dice.below(rows), dice.below(cols)), false));
    maze
}

fn corridors(dice: &mut Dice, rows: u32, cols: u32) -> Grid {
    let (every, width) = (2 + dice.scale(24), dice.scale(3));
    grid(rows, cols, |cell| cell.row % every >= width && cell.col % (2 * every) >= width || dice.one_in(100))
}

fn rooms(dice: &mut Dice, rows: u32, cols: u32) -> Grid {
    let side = 3 + dice.scale(12);
    grid(rows, cols, |cell| (cell.row % side == side - 1 || cell.col % side == side - 1) && !dice.one_in(side))
}

fn rings(dice: &mut Dice, rows: u32, cols: u32) -> Grid {
    let every = 1 + dice.scale(3);
    let depth = |cell: Cell| cell.row.min(cell.col).min(rows - 1 - cell.row).min(cols - 1 - cell.col);
    grid(rows, cols, |cell| depth(cell) % every == every - 1 && !dice.one_in(rows + cols))
}

fn doors(dice: &mut Dice, puzzle: Puzzle) -> Option<Puzzle> {
    let near = if dice.one_in(2) { puzzle.head() } else { puzzle.goals()[0] };
    let latest = dice.scale(100_000);
    let closed: Vec<_> =
        (0..dice.scale(30)).map(|_| (dice.open_cell(puzzle.grid(), near), dice.scale(latest))).collect();
    puzzle.with_safe(dice.one_in(2)).with_closed(closed).ok()
}

fn food(dice: &mut Dice, puzzle: &Puzzle, most: u32) -> Vec<Cell> {
    let mut food: Vec<_> = (0..dice.scale(most)).map(|_| dice.open_cell(puzzle.grid(), puzzle.head())).collect();
    food.sort_unstable();
    food.dedup();
    food
}

fn much_food(dice: &mut Dice, puzzle: Puzzle) -> Option<Puzzle> {
    let mut food = food(dice, &puzzle, puzzle.grid().rows() * puzzle.grid().cols());
    food.retain(|food| !puzzle.body().contains(food));
    puzzle.with_safe(true).with_goals(food).ok()
}

fn owed_growth(dice: &mut Dice, puzzle: Puzzle) -> Option<Puzzle> {
    let mut snake = puzzle.snake().to_vec();
    snake.resize(snake.len() + dice.scale(200) as usize, snake[snake.len() - 1]);
    puzzle.with_safe(dice.one_in(2)).with_snake(snake).ok()
}

fn tour(dice: &mut Dice, puzzle: Puzzle) -> Option<Puzzle> {
    let (food, goals) = (food(dice, &puzzle, 10), puzzle.goals()[..dice.below(2) as usize].to_vec());
    puzzle.with_safe(dice.one_in(4)).with_food(food).ok()?.with_growth(dice.below(3)).ok()?.with_goals(goals).ok()
}

/// Up to nine foods in a fixed order, which add up to 20 segments each.
fn large_meals(dice: &mut Dice, puzzle: Puzzle) -> Option<Puzzle> {
    let food = food(dice, &puzzle, 9).into_iter().zip(0..).map(|(cell, rank)| snakepath::Food { cell, rank });
    puzzle.with_food(food).ok()?.with_growth(1 + dice.below(20)).ok()?.with_goals::<Cell>([]).ok()
}

fn hazards(dice: &mut Dice, puzzle: Puzzle) -> Option<Puzzle> {
    let hazards: Vec<_> =
        food(dice, &puzzle, 400).into_iter().map(|cell| (cell, [14, 14, 3, -5][dice.below(4) as usize])).collect();
    puzzle.with_safe(dice.one_in(2)).with_health(Some(dice.scale(200))).ok()?.with_hazards(hazards).ok()
}

/// The puzzle with walls on three sides of one more goal, near the head.
fn with_dead_end(dice: &mut Dice, puzzle: &Puzzle) -> Option<Puzzle> {
    let bait = dice.open_cell(puzzle.grid(), puzzle.head());
    let (mut grid, way) = ((**puzzle.grid()).clone(), dice.below(4) as usize);
    let walls = (1..4).filter_map(|turn| puzzle.neighbor(bait, Direction::ALL[way ^ turn]));
    walls.filter(|wall| !puzzle.body().contains(wall)).for_each(|wall| grid.set_wall(wall, true));
    let trapped = Puzzle::build(grid.into(), puzzle.snake().to_vec(), vec![bait], puzzle.wraps());
    Some(trapped.ok()?.with_tail(puzzle.tail()).with_safe(true))
}

/// More food, in a dead end.
fn trap(dice: &mut Dice, puzzle: Puzzle) -> Option<Puzzle> {
    let trapped = with_dead_end(dice, &puzzle)?;
    let goals = [trapped.goals()[0], puzzle.goals()[0]];
    trapped.with_goals(goals).ok()
}

fn exit_in_dead_end(dice: &mut Dice, puzzle: Puzzle) -> Option<Puzzle> {
    with_dead_end(dice, &puzzle)?.with_food(food(dice, &puzzle, 4)).ok()
}

fn open_cells(puzzle: &Puzzle) -> impl Iterator<Item = Cell> {
    puzzle.grid().cells().filter(|&cell| puzzle.grid().is_open(cell))
}

/// Meals after which the snake is about as long as the board has cells, and must survive.
fn outgrown(dice: &mut Dice, puzzle: Puzzle) -> Option<Puzzle> {
    let (food, room) = (food(dice, &puzzle, 4), open_cells(&puzzle).count() - puzzle.body().len());
    let growth = room.div_ceil(food.len()) as u32 + dice.below(2);
    let puzzle = if food.len() == 1 { puzzle.with_goals(food) } else { puzzle.with_food(food) };
    puzzle.ok()?.with_safe(true).with_growth(growth).ok()
}

fn pose(dice: &mut Dice, puzzle: Puzzle) -> Option<Puzzle> {
    let start = dice.open_cell(puzzle.grid(), puzzle.head());
    let pose = random_snake(dice, puzzle.grid(), puzzle.wraps(), start, puzzle.snake().len());
    puzzle.with_goals::<Cell>([]).ok()?.with_pose(pose).ok().filter(|puzzle| puzzle.check().is_ok())
}

/// Food on every cell.
fn one_line(dice: &mut Dice, puzzle: Puzzle) -> Option<Puzzle> {
    let food: Vec<_> = open_cells(&puzzle).filter(|cell| !puzzle.body().contains(cell)).collect();
    let goals = puzzle.goals()[..dice.below(2) as usize].to_vec();
    puzzle.with_food(food).ok()?.with_goals(goals).ok()
}

/// A snake of at most `length` cells whose tail is on `start`.
fn random_snake(dice: &mut Dice, grid: &Grid, wrap: bool, start: Cell, length: usize) -> Vec<Cell> {
    let mut snake = vec![start];
    for _ in 0..4 * length {
        let next = grid.neighbor(snake[0], Direction::ALL[dice.below(4) as usize], wrap);
        let next = next.filter(|next| grid.is_open(*next) && !snake.contains(next) && snake.len() < length);
        next.into_iter().for_each(|next| snake.insert(0, next));
    }
    snake
}

/// A board of this shape with a snake and a goal, if a snake fits.
pub fn board(dice: &mut Dice, shape: Shape) -> Option<Puzzle> {
    let rows = 2 + dice.scale(300);
    let cols = if dice.one_in(2) { rows } else { 2 + dice.scale(300) };
    let (grid, wrap) = (shape(dice, rows, cols), dice.one_in(8));
    let (start, length) = (dice.cell(&grid), dice.scale(64));
    let start = dice.open_cell(&grid, start);
    let snake = random_snake(dice, &grid, wrap, start, length as usize);
    let (goal, tail) = (dice.open_cell(&grid, snake[0]), if dice.one_in(4) { Tail::Blocks } else { Tail::Vacates });
    Some(Puzzle::build(grid.into(), snake, vec![goal], wrap).ok()?.with_tail(tail))
}
