//! How much effort a first try and its parts get. None of this changes an answer.

use crate::engine::state::Trail;

/// A first try may walk round the body a few dozen times; each round after it doubles the effort.
const FIRST_EFFORT: u64 = 2048;
const FIRST_EFFORT_PER_SEGMENT: u64 = 64;
/// One stir of the padding goes over the walk about this often.
const PASSES_PER_STIR: u64 = 8;
/// More stirs without a gain than this have never been seen to help.
const MOST_STIRS: u64 = 1 << 12;

/// The work of a first try.
pub fn first_effort(trail: &Trail) -> u64 {
    FIRST_EFFORT + FIRST_EFFORT_PER_SEGMENT * reach(trail) as u64
}

/// How patient the padding can be within `effort`.
pub fn stirs(trail: &Trail, effort: u64) -> u32 {
    (effort / (PASSES_PER_STIR * (reach(trail) as u64 + 4))).min(MOST_STIRS) as u32
}

/// A pocket of many more cells than the gap nearly always has room, so a quick look stops there.
pub fn quick_look(trail: &Trail) -> usize {
    reach(trail) + 16
}

/// A search with this much effort takes a pocket of more cells to be roomy enough, so that it floods no large map.
pub fn longer_look(trail: &Trail, effort: u64) -> usize {
    4 * quick_look(trail) + effort as usize / 8
}

/// The gap, as a measure of work. Growth can make it greater than any board.
fn reach(trail: &Trail) -> usize {
    (trail.gap() as usize).min(crate::Puzzle::MAX_LENGTH)
}
