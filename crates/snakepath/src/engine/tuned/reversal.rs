//! A pose, run backward.
//!
//! The rule that keeps two visits to a cell apart reads the same in both directions of time. So the end of a route to a
//! pose, played backward, is a legal walk of a snake that lies in the pose with its head at the tail's end. That walk
//! goes back to the last meal outside the pose, or with none to the start. If no walk does, nothing leads to the pose.

use std::sync::Arc;

use crate::{Cell, Puzzle};

/// The puzzle of that walk. A route of `puzzle` is longer than its answer by all of the pose but the head.
pub fn reversed(puzzle: &Puzzle) -> Option<Puzzle> {
    let mut pose = puzzle.pose_cells().to_vec();
    pose.sort_unstable();
    let food = puzzle.food().iter().map(|food| food.cell).chain(puzzle.queue().iter().copied());
    let (inside, mut goals): (Vec<Cell>, Vec<Cell>) = food.partition(|cell| pose.binary_search(cell).is_ok());
    if goals.is_empty() {
        goals.push(Some(puzzle.head()).filter(|head| pose.binary_search(head).is_err())?);
    }
    // Only the meals inside the pose can still be to come, so the snake is at least this long throughout.
    let length = puzzle.pose()?.len() - inside.len() * puzzle.growth() as usize;
    let mut snake: Vec<_> = puzzle.pose_cells().iter().rev().copied().collect();
    snake.resize(length, snake[snake.len() - 1]);
    let backward = Puzzle::build(Arc::clone(puzzle.grid()), snake, goals, puzzle.wraps()).ok()?;
    Some(backward.with_tail(puzzle.tail()))
}
