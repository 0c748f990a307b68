//! Plain search beside the tuned engine, so that no puzzle takes the tuned engine much longer than it takes plain search.
//!
//! The net is the reference engine itself, and it runs from the meter, so the promise holds whatever the tuned engine
//! does. It gets as much work as the tuned engine while its frontier stays narrow, as in mazes and corridors. A wide
//! frontier grows exponentially and seldom ends, so it then gets a smaller share: the longer the snake, the smaller.

use super::meter::{Account, Companion, Halt};
use super::reference::Resumable;
use crate::{Limit, Puzzle};

/// The tuned engine's work before the net starts: a few tenths of a millisecond, in which it settles nearly all puzzles.
const HEAD_START: u64 = 3 << 14;
/// Plain search pays for each segment of each position, so a long snake gets one more head start for each this many
/// segments, up to the most.
const SEGMENTS_PER_HEAD_START: u64 = 32;
const MOST_HEAD_STARTS: u64 = 4;
/// With a wide frontier, the tuned engine gets one unit of work for each of the net's, and for each this many segments
/// one more, up to the most. Past [`LONG`] segments that grows with the square.
const SEGMENTS_PER_SHARE: u64 = 14;
const LONG: u64 = 32;
const MOST_SHARES: u64 = 64;
/// Up to this many foods of a tour each double the tuned engine's share, as they double the positions of plain search.
const DOUBLING_FOODS: usize = 4;
/// The net gives up past this much memory, or half of the limit.
const MOST_BYTES: usize = 256 << 20;

pub struct SafetyNet<S> {
    /// `None` once it has given up.
    search: Option<S>,
    /// The tuned engine's work that the net has had its share of.
    matched: u64,
    /// The tuned engine's work for each unit of the net's, while the frontier is wide.
    wide_shares: u64,
    /// The work that the net is owed; below 0 after a step that took more than its share.
    credit: i64,
}

impl<S: Resumable> SafetyNet<S> {
    pub fn new(search: Option<S>, puzzle: &Puzzle, gives_head_start: bool) -> Self {
        let length = puzzle.body().len() as u64;
        let shares = 1 + length / SEGMENTS_PER_SHARE + (length / LONG).pow(2);
        let with_food = (shares << puzzle.meals().min(DOUBLING_FOODS)).min(1 << DOUBLING_FOODS);
        let wide_shares = shares.max(with_food).min(MOST_SHARES);
        let head_starts =
            if gives_head_start { (1 + length / SEGMENTS_PER_HEAD_START).min(MOST_HEAD_STARTS) } else { 0 };
        Self { search, wide_shares, matched: head_starts * HEAD_START, credit: 0 }
    }

    /// Frees the net's memory, and hands over its search with what that has found.
    pub fn end(&mut self, account: &mut Account) -> Option<S> {
        let mut search = self.search.take()?;
        search.release(account);
        Some(search)
    }
}

impl<S: Resumable> Companion for SafetyNet<S> {
    fn keep_up(&mut self, account: &mut Account, spent: u64) -> Result<bool, Halt> {
        let Some(search) = self.search.as_mut().filter(|_| spent > self.matched) else { return Ok(false) };
        let due = spent - std::mem::replace(&mut self.matched, spent);
        self.credit += (if search.is_narrow() { due } else { due / self.wide_shares }) as i64;
        let before = account.spent();
        let has_answer = search.advance(account, before.saturating_add_signed(self.credit));
        self.credit -= (account.spent() - before) as i64;
        let is_too_large = search.bytes() > MOST_BYTES.min(account.limits.memory / 2);
        if has_answer == Err(Halt::Limit(Limit::Memory)) || has_answer == Ok(false) && is_too_large {
            self.end(account);
            return Ok(false);
        }
        has_answer
    }
}
