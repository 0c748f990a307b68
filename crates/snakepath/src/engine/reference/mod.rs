//! Breadth-first search and A* over whole bodies: short, plain, and the oracle for the tuned engine.

mod count;
mod shortest;
mod state;
mod survival;
mod walls;

pub use count::count;
pub use shortest::{Order, Shortest};
pub use survival::Survival;

use super::meter::{Account, Halt};

/// A search that can pause.
pub trait Resumable {
    /// Goes on until the account's work reaches `until`. Returns whether it has the answer.
    fn advance(&mut self, account: &mut Account, until: u64) -> Result<bool, Halt>;
    /// Whether few positions wait, beside those that it has seen.
    fn is_narrow(&self) -> bool;
    fn bytes(&self) -> usize;
    /// Takes its memory off the account.
    fn release(&mut self, account: &mut Account);

    /// Runs to the end, or for about `effort` work, and frees its tables.
    fn run(&mut self, account: &mut Account, effort: u64) -> Result<(), Halt> {
        let has_answer = self.advance(account, account.spent().saturating_add(effort));
        self.release(account);
        if has_answer? { Ok(()) } else { Err(Halt::TurnOver) }
    }
}
