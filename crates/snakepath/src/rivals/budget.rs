//! When a search of a battle must end.

use std::time::Duration;

use super::Battle;
use crate::Limit;
use crate::engine::meter::{Account, Halt};

/// The work between two looks at the clock: some microseconds.
const LOOK_EVERY: u64 = 1 << 11;

/// The budget is used up.
pub enum Spent {
    Effort,
    Limit(Limit),
}

impl Spent {
    pub fn limit(self) -> Option<Limit> {
        if let Self::Limit(limit) = self { Some(limit) } else { None }
    }
}

/// An amount of work, in the [`Account`]'s units, and perhaps a time on its clock by which it must be done.
pub struct Budget<'a> {
    /// It is told of the work, so that the search can be cancelled.
    account: &'a mut Account,
    deadline: Option<Duration>,
    effort: u64,
    spent: u64,
    next_look: u64,
}

impl<'a> Budget<'a> {
    pub fn new(account: &'a mut Account, effort: u64, deadline: Option<Duration>) -> Self {
        Self { account, deadline, effort, spent: 0, next_look: 0 }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Whether so much of the effort is gone that a search one turn deeper would not get far.
    pub fn is_half_spent(&self) -> bool {
        self.spent > self.effort / 2
    }

    /// Counts one turn that is played and taken back.
    #[inline]
    pub fn turn(&mut self, battle: &Battle) -> Result<(), Spent> {
        let snakes = battle.snakes().len() as u64;
        self.spend(snakes * (10 + snakes / 2))
    }

    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<(), Spent> {
        self.spent += work;
        if self.spent < self.next_look { Ok(()) } else { self.look() }
    }

    #[cold]
    fn look(&mut self) -> Result<(), Spent> {
        if self.spent >= self.effort {
            return Err(Spent::Effort);
        } else if self.deadline.is_some() && self.account.elapsed() >= self.deadline {
            return Err(Spent::Limit(Limit::Time));
        } else if let Err(Halt::Limit(limit)) = self.account.work(LOOK_EVERY as usize) {
            return Err(Spent::Limit(limit));
        }
        self.next_look = self.effort.min(self.spent + LOOK_EVERY);
        Ok(())
    }
}
