//! The puzzles that are one cut smaller than a given one.

use crate::{Cell, Grid, Puzzle};

/// `puzzle` without one row, one column, one wall, or its last segment, wherever what is left is valid. The larger cuts
/// come first. A row or column that holds part of the snake goes too, if the rest still joins up.
pub fn smaller(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
    let grid = puzzle.grid();
    let rows = (0..grid.rows()).rev().map(|row| without_line(puzzle, Some(row), None));
    let cols = (0..grid.cols()).rev().map(|col| without_line(puzzle, None, Some(col)));
    let shorter = puzzle.clone().with_snake(puzzle.snake()[..puzzle.snake().len() - 1].iter().copied()).ok();
    let walls = grid.walls().map(|wall| {
        let mut grid = (**grid).clone();
        grid.set_wall(wall, false);
        rebuild(puzzle, grid, Some)
    });
    rows.chain(cols).chain([shorter]).chain(walls).flatten()
}

fn without_line(puzzle: &Puzzle, row: Option<u32>, col: Option<u32>) -> Option<Puzzle> {
    let old = puzzle.grid();
    let side = |side: u32, cut: Option<u32>| (side - u32::from(cut.is_some())) as usize;
    let to_old = |at: u32, cut: Option<u32>| at + u32::from(cut.is_some_and(|cut| at >= cut));
    let to_new = |at: u32, cut: Option<u32>| (cut != Some(at)).then(|| at - u32::from(cut.is_some_and(|cut| at > cut)));
    let is_wall = |cell: Cell| !old.is_open(Cell::new(to_old(cell.row, row), to_old(cell.col, col)));
    let grid = Grid::from_fn(side(old.rows(), row), side(old.cols(), col), is_wall).ok()?;
    rebuild(puzzle, grid, |cell| Some(Cell::new(to_new(cell.row, row)?, to_new(cell.col, col)?)))
}

fn rebuild(puzzle: &Puzzle, grid: Grid, moved: impl Fn(Cell) -> Option<Cell>) -> Option<Puzzle> {
    let snake = puzzle.snake().iter().filter_map(|&cell| moved(cell)).collect();
    // A goal in the corner stays there, as POJ has it.
    let goals: Vec<_> =
        puzzle.goals().iter().filter_map(|&goal| moved(goal).or((goal == Cell::default()).then_some(goal))).collect();
    let closed = puzzle.closed().iter().filter_map(|&(cell, opens)| Some((moved(cell)?, opens)));
    // The other rules name cells too, and a cut could change what they mean.
    if puzzle.is_tour() || !puzzle.hazards().is_empty() || !puzzle.rivals().is_empty() || goals.is_empty() {
        return None;
    }
    let small = Puzzle::build(grid.into(), snake, goals, puzzle.wraps()).ok()?.with_closed(closed).ok()?;
    let small = puzzle.stated_growth().into_iter().try_fold(small, Puzzle::with_growth).ok()?;
    small.with_tail(puzzle.tail()).with_safe(puzzle.is_safe()).with_health(puzzle.health()).ok()
}
