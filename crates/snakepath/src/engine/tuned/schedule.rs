//! The one scheduler. A solver is a table of steps that take turns, and each round of turns is twice as long as the last.
//!
//! Nobody can tell beforehand which step will settle a puzzle. This way the lucky one never waits for more than a fixed
//! multiple of its own time. What a step has learnt stays in its solver from round to round.

use super::context::Context;
use crate::engine::meter::Halt;

/// A step of a solver `S`, whose answer is a `T`.
pub struct Share<S, T> {
    /// The step's effort in the first round, in quarters of [`Context::first_effort`].
    pub quarters: u64,
    /// Goes on for about the given effort, and returns the answer if it has found it.
    pub step: Step<S, T>,
}

type Step<S, T> = fn(&mut S, &mut Context<'_>, u64) -> Result<Option<T>, Halt>;

/// Gives out turns until a step has the answer.
pub fn take_turns<S, T>(cx: &mut Context<'_>, solver: &mut S, shares: &[Share<S, T>]) -> Result<T, Halt> {
    let mut quarter = cx.first_effort().div_ceil(4);
    loop {
        for share in shares {
            if let Some(answer) = (share.step)(solver, cx, share.quarters * quarter)? {
                return Ok(answer);
            }
        }
        quarter = (2 * quarter).min(1 << 48);
    }
}
