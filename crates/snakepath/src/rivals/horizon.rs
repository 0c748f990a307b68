//! How much of what the rivals could do a move survives.

use super::Outlook;
use super::lookahead::View;
use crate::engine::Question;
use crate::engine::meter::Account;
use crate::engine::tuned::Tuned;
use crate::{Direction, Escape, Puzzle};

/// A way on that takes more work than this to find, some tens of microseconds, is too narrow to count on.
const EFFORT: u64 = 1 << 13;

/// The most moves for which the rivals may take what they can, with the snake still able to go on for ever.
pub fn measure(puzzle: &Puzzle, first: Direction, view: &View, tuned: &mut Tuned, account: &mut Account) -> u32 {
    let mut escape = Escape::default();
    let mut survives = |horizon: u32| {
        let claims = view.claims.iter().filter(|&&(_, time, _)| time <= horizon);
        let taken = claims.clone().map(|&(cell, time, length)| (cell, time + length));
        // A rival that can eat by then keeps the rest of its body for a move longer.
        let meal = claims.filter(|claim| puzzle.food_index(claim.0).is_some()).map(|claim| claim.1).min();
        let is_kept = |opens: u32| meal.is_some_and(|meal| opens > meal) && opens < Puzzle::MAX_OPENING;
        let bodies = puzzle.closed().iter().map(|&(cell, opens)| (cell, opens + u32::from(is_kept(opens))));
        let crowded = puzzle.clone().with_closed(bodies.chain(taken));
        crowded.is_ok_and(|puzzle| {
            tuned.survives(Question { puzzle: &puzzle, opening: &[first] }, account, EFFORT, &mut escape) == Ok(true)
        })
    };
    // Most moves survive it all, so that is asked first.
    let (mut safe, mut fatal, mut next) = (0, Outlook::MAX_HORIZON + 1, Outlook::MAX_HORIZON);
    while safe + 1 < fatal {
        *(if survives(next) { &mut safe } else { &mut fatal }) = next;
        next = safe.midpoint(fatal);
    }
    safe
}
