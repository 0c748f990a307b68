//! What makes a list of cells a snake.

use crate::{Cell, Puzzle, PuzzleError};

#[inline]
pub fn without_repeats(mut snake: &[Cell]) -> &[Cell] {
    while let [.., before, last] = snake
        && before == last
    {
        snake = &snake[..snake.len() - 1];
    }
    snake
}

/// Checks that `snake` can lie on the board of `puzzle`.
pub fn check(puzzle: &Puzzle, snake: &[Cell]) -> Result<(), PuzzleError> {
    match snake.len() {
        0 => return Err(PuzzleError::NoSnake),
        length if length > Puzzle::MAX_LENGTH => return Err(PuzzleError::TooLong { length }),
        _ => {}
    }
    let (body, grid) = (without_repeats(snake), puzzle.grid());
    let mut before = body[0];
    for (segment, &cell) in body.iter().enumerate() {
        if !grid.contains(cell) {
            return Err(PuzzleError::SnakeOffBoard { segment, cell, size: grid.size() });
        }
        if !grid.is_open(cell) {
            return Err(PuzzleError::SnakeOnWall { segment, cell });
        }
        let apart = before.row.abs_diff(cell.row) + before.col.abs_diff(cell.col);
        if apart > 1 && puzzle.direction(before, cell).is_none() {
            return Err(PuzzleError::Broken { segment });
        }
        before = cell;
    }
    first_crossing(body).map_or(Ok(()), |segment| {
        let earlier = body.iter().position(|&cell| cell == body[segment]).unwrap_or(0);
        Err(PuzzleError::Crossing { segment, earlier })
    })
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
    let widen = |[top, bottom, left, right]: [u32; 4], cell: &Cell| {
        [top.min(cell.row), bottom.max(cell.row), left.min(cell.col), right.max(cell.col)]
    };
    let [top, bottom, left, right] = body.iter().fold([u32::MAX, 0, u32::MAX, 0], widen);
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
