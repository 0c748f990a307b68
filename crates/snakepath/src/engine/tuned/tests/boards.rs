//! Small puzzles on which the body matters.

use crate::generate::{Generator, Kind, Recipe};
use crate::random::Rng;
use crate::{Cell, Food, Grid, Position, Puzzle, Tail};

/// Mostly a few steps up a climb toward a hard kind, since random boards seldom make the body matter.
pub fn cramped(rng: &mut Rng, side: u32, wrap: bool, safe: bool) -> Puzzle {
    let kind = [Kind::Random, Kind::Detour, Kind::Waiting, Kind::Sealed, Kind::Long][rng.below(5)];
    let (least, tail) = (if wrap { 3 } else { 2 }, if rng.one_in(2) { Tail::Blocks } else { Tail::Vacates });
    let length = if side > 6 {
        3 * side..=5 * side
    } else if rng.one_in(2) {
        1..=8
    } else {
        6..=3 * side
    };
    let (rows, cols, corner) = (least..=side, least..=side, rng.one_in(3));
    let recipe = Recipe { kind, rows, cols, length, walls: 0..=35, tail, wrap, corner, ..Recipe::default() };
    let mut generator = Generator::new(recipe, rng.seed()).unwrap();
    (0..rng.below(40)).for_each(|_| drop(generator.candidate()));
    generator.candidate().with_safe(safe)
}

/// A snake whose tail moves late or never, among cells that open about when it has filled the others. The goal is one of those.
pub fn waiting(rng: &mut Rng) -> Puzzle {
    let grid = Grid::open(4 + rng.below(2), 5 + rng.below(2)).unwrap();
    let mut free: Vec<Cell> = grid.cells().collect();
    let mut take = |rng: &mut Rng| free.swap_remove(rng.below(free.len()));
    let (head, late) = (take(rng), (0..5 + rng.below(5)).map(|_| take(rng)).collect::<Vec<_>>());
    let first = free.len() - rng.below(8);
    let closed: Vec<_> = late.iter().map(|&cell| (cell, (first + rng.below(8)) as u32)).collect();
    let length = if rng.one_in(3) { 10 + rng.below(12) } else { 64 };
    Puzzle::new(grid, vec![head; length], late[0]).unwrap().with_closed(closed).unwrap()
}

pub fn with_game_rules(rng: &mut Rng) -> Puzzle {
    let (wrap, safe) = (rng.one_in(4), rng.one_in(2));
    let mut puzzle = cramped(rng, if wrap { 4 } else { 5 }, wrap, safe);
    let cells: Vec<Cell> = puzzle.grid().cells().collect();
    let count = |rng: &mut Rng, most| if rng.one_in(2) { 0 } else { 1 + rng.below(most) };
    let closed: Vec<_> = (0..count(rng, 5)).map(|_| (rng.pick(&cells).unwrap(), rng.below(16) as u32)).collect();
    let goals: Vec<_> = (0..count(rng, 2)).filter_map(|_| rng.pick(&cells)).chain(puzzle.goals().to_vec()).collect();
    let mut snake = puzzle.snake().to_vec();
    snake.extend(std::iter::repeat_n(snake[snake.len() - 1], count(rng, 2)));
    puzzle = puzzle.with_snake(snake).unwrap().with_goals(goals).unwrap().with_closed(closed).unwrap();
    if rng.one_in(3) {
        puzzle = puzzle.with_growth([0, 1, 2, 3, 7][rng.below(5)]).unwrap();
    }
    puzzle.with_health(rng.one_in(8).then(|| rng.below(12) as u32)).unwrap()
}

pub fn with_hazards(rng: &mut Rng) -> Puzzle {
    let puzzle = with_game_rules(rng).with_health(Some(1 + rng.below(20) as u32)).unwrap();
    let (cells, heals): (Vec<Cell>, _) = (puzzle.grid().cells().collect(), rng.one_in(3));
    let damages = if heals { [-3, -1, 2, 5] } else { [1, 2, 5, 100] };
    let hazards: Vec<_> = (0..1 + rng.below(8)).map(|_| (rng.pick(&cells).unwrap(), damages[rng.below(4)])).collect();
    puzzle.with_hazards(hazards).unwrap()
}

/// A health, damages, opening times and growth from both ends of their ranges.
pub fn extreme(rng: &mut Rng) -> Puzzle {
    let puzzle = with_game_rules(rng).without_health();
    let cells: Vec<Cell> = puzzle.grid().cells().collect();
    let mut cell = || rng.pick(&cells).unwrap();
    let [a, b, c] = [cell(), cell(), cell()];
    if rng.one_in(4) {
        let food = [Food { cell: a, rank: u32::MAX }, Food { cell: b, rank: 0 }];
        let puzzle = puzzle.with_food(food.into_iter().take(1 + usize::from(a != b))).unwrap();
        return puzzle.with_growth([0, Puzzle::MAX_LENGTH as u32][rng.below(2)]).unwrap();
    }
    let health = [0, 0, 1, 2, 100, 101][rng.below(6)];
    let damages = [i32::MIN, -200, -5, -1, 1, 99, 100, i32::MAX];
    let hazards = [a, b].map(|cell| (cell, rng.pick(&damages).unwrap()));
    let closed = [(c, [0, 1, 2, Puzzle::NEVER][rng.below(4)])];
    puzzle.with_health(Some(health)).unwrap().with_hazards(hazards).unwrap().with_closed(closed).unwrap()
}

/// Food with ranks, with a queue or with neither, and any kind of end. A pose is mostly one that a random walk comes to.
pub fn tour(rng: &mut Rng) -> Puzzle {
    let puzzle = with_game_rules(rng).without_health().with_safe(rng.one_in(5));
    let mut cells: Vec<Cell> =
        puzzle.grid().cells().filter(|&cell| puzzle.grid().is_open(cell) || rng.one_in(50)).collect();
    let (ranks, mut food) = (if rng.one_in(3) { 3 } else { 1 }, Vec::new());
    for _ in 0..rng.below(if puzzle.snake().len() < 4 { 10 } else { 5 }).min(cells.len()) {
        food.push(Food { cell: cells.swap_remove(rng.below(cells.len())), rank: rng.below(ranks) as u32 });
    }
    let puzzle = if ranks == 1 && food.len() > 1 && rng.one_in(2) {
        let mut queue: Vec<_> = food.iter().map(|food| food.cell).collect();
        for _ in 0..rng.below(3) {
            let (from, to) = (rng.below(queue.len()), rng.below(queue.len()));
            queue[to] = queue[from];
        }
        let (food, queue) = queue.split_at(1 + rng.below(queue.len() - 1));
        puzzle.with_queue(food.to_vec(), queue.to_vec())
    } else {
        puzzle.with_food(food)
    };
    let puzzle = puzzle.unwrap().with_growth([0, 1, 1, 2, 3][rng.below(5)]).unwrap();
    if rng.one_in(3) {
        return puzzle;
    }
    let puzzle = puzzle.with_goals::<Cell>([]).unwrap();
    let (length, wants_pose) = (puzzle.snake().len() + puzzle.meals() * puzzle.growth() as usize, rng.one_in(2));
    for _ in 0..if wants_pose { 30 } else { 0 } {
        let mut position = Position::new(&puzzle);
        for _ in 0..rng.below(60) {
            rng.pick(&position.legal_moves().collect::<Vec<_>>()).map(|direction| position.play(direction));
        }
        if position.length() == length {
            let mut pose = position.to_puzzle().unwrap().snake().to_vec();
            if position.body().len() == length && rng.one_in(4) {
                pose.reverse();
            }
            return puzzle.with_pose(pose).unwrap();
        }
    }
    puzzle
}

/// Food that comes one at a time, by ranks or from a queue, in meals so large that the legs are in each other's way.
pub fn large_meals(rng: &mut Rng, side: u32) -> Puzzle {
    let (rows, cols, wrap) = (3 + rng.below(side as usize - 2), 3 + rng.below(side as usize - 2), rng.one_in(8));
    let mut cells: Vec<Cell> = Grid::open(rows, cols).unwrap().cells().collect();
    let mut take =
        |count: usize, rng: &mut Rng| (0..count).map(|_| cells.swap_remove(rng.below(cells.len()))).collect();
    let (meals, walls) = (2 + rng.below(4), rng.below(rows * cols / 8 + 1));
    let [head, goal, mut food, walls]: [Vec<Cell>; 4] =
        [1, usize::from(rng.one_in(4)), meals, walls].map(|count| take(count, rng));
    let grid = Grid::from_fn(rows, cols, |cell| walls.contains(&cell)).unwrap();
    let (length, room) = (1 + rng.below(rows * cols / 4), rows * cols * 3 / 4);
    let snake = vec![head[0]; length];
    let tail = if rng.one_in(2) { Tail::Blocks } else { Tail::Vacates };
    let board = Puzzle::build(grid.into(), snake, goal, wrap).unwrap().with_tail(tail);
    let mut position = Position::new(&board);
    for _ in 0..rng.below(2 * side as usize) {
        rng.pick(&position.legal_moves().collect::<Vec<_>>()).map(|direction| position.play(direction));
    }
    let board = position.to_puzzle().unwrap();
    let puzzle = if rng.one_in(3) {
        food[meals - 1] = food[rng.below(meals)];
        board.with_queue([food[0]], food[1..].to_vec())
    } else {
        board.with_food(food.into_iter().zip(0..).map(|(cell, rank)| Food { cell, rank }))
    };
    puzzle.unwrap().with_growth(((room - length) / meals).saturating_sub(rng.below(4)) as u32).unwrap()
}

/// A cramped board inside a larger one, across the edge of a word where there is one, with corridors that lead out.
/// The sizes take in each layout of the small board's flood, and rows of several words.
pub fn wide(rng: &mut Rng) -> Puzzle {
    let (safe, (rows, cols)) = (
        rng.one_in(4),
        [(15, 15), (20, 20), (40, 30), (8, 62), (9, 63), (9, 64), (12, 70), (70, 9), (9, 200)][rng.below(9)],
    );
    let inner = cramped(rng, 5, false, safe);
    let left = if cols > 68 { 60 + rng.below(4) } else { (cols - inner.grid().cols() as usize) * rng.below(2) };
    let (top, left) = (rng.below(rows - 5) as u32, left as u32);
    let shifted = |cell: Cell| Cell::new(cell.row + top, cell.col + left);
    let (corridor, shaft) = (top + rng.below(5) as u32, rng.below(cols) as u32);
    let is_wall = |cell: Cell| match Cell::new(cell.row.wrapping_sub(top), cell.col.wrapping_sub(left)) {
        within if inner.grid().contains(within) => !inner.grid().is_open(within),
        _ => cell.row != corridor && cell.col != shaft,
    };
    let goal = if rng.one_in(2) { shifted(inner.goals()[0]) } else { Cell::new(rng.below(rows) as u32, shaft) };
    let puzzle =
        Puzzle::new(Grid::from_fn(rows, cols, is_wall).unwrap(), inner.snake().iter().map(|&cell| shifted(cell)), goal);
    puzzle.unwrap().with_tail(inner.tail()).with_safe(safe)
}
