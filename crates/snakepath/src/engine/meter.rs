//! Counts a search's effort and memory, and stops it at its limits.
//!
//! Effort is counted in units of work, each about one cell of a flood: a few nanoseconds. Searches budget with work,
//! since unlike time it is the same in every run.

use std::ops::{ControlFlow, Deref, DerefMut};
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::best::Gauge;
use crate::{Cell, Limit, Limits, Progress};

/// The work between two looks at the clock: some tens of microseconds.
const POLL_EVERY: u64 = 1 << 13;
/// The clock starts after this much work, so that a quick puzzle never reads it.
const FIRST_POLL: u64 = 1 << 10;
/// The bookkeeping of one position.
const NODE_WORK: usize = 4;

/// Why a search must stop short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Limit(Limit),
    /// Its turn is over; see [`Meter::begin_turn`].
    TurnOver,
    /// Its [`Companion`] has the answer.
    Overtaken,
}

pub type Watcher = Box<dyn FnMut(Progress) -> ControlFlow<()> + Send>;

/// The most memory that one table has taken for this puzzle. What earlier puzzles left never counts, so that they
/// cannot change its result.
#[derive(Default)]
pub struct Held {
    puzzle: u64,
    bytes: usize,
}

/// All that one puzzle has used, against its limits.
#[derive(Default)]
pub struct Account {
    pub limits: Limits,
    pub watcher: Option<(Watcher, Arc<Gauge>)>,
    pub trace: Option<FxHashMap<Cell, u32>>,
    /// Counts the puzzles.
    puzzle: u64,
    nodes: u64,
    work: u64,
    bytes: usize,
    next_poll: u64,
    started: Option<Duration>,
}

impl Account {
    #[inline]
    pub fn start(&mut self) {
        (self.nodes, self.work, self.bytes, self.next_poll, self.started) = (0, 0, 0, FIRST_POLL, None);
        self.puzzle += 1;
        if let Some(trace) = &mut self.trace {
            trace.clear();
        }
    }

    /// A number that no earlier puzzle had.
    pub fn puzzle(&self) -> u64 {
        self.puzzle
    }

    /// Refuses what would pass the memory limit in one go, before it is touched.
    pub fn afford(&self, bytes: usize) -> Result<(), Halt> {
        if self.bytes + bytes > self.limits.memory { Err(Halt::Limit(Limit::Memory)) } else { Ok(()) }
    }

    /// The time that this puzzle has taken, if there is a clock.
    pub fn elapsed(&mut self) -> Option<Duration> {
        let now = self.limits.time?.1();
        Some(now.saturating_sub(*self.started.get_or_insert(now)))
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    #[inline]
    pub fn spent(&self) -> u64 {
        self.work
    }

    /// The memory of all tables together.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Counts one position.
    #[inline]
    pub fn node(&mut self) -> Result<(), Halt> {
        self.count_node()?;
        self.work(NODE_WORK)
    }

    #[inline]
    fn count_node(&mut self) -> Result<(), Halt> {
        if self.nodes >= self.limits.nodes {
            return Err(Halt::Limit(Limit::Nodes));
        }
        self.nodes += 1;
        Ok(())
    }

    #[inline]
    pub fn work(&mut self, units: usize) -> Result<(), Halt> {
        self.work += units as u64;
        if self.work < self.next_poll { Ok(()) } else { self.poll() }
    }

    /// Notes that a table now takes `bytes`, and checks the sum of all tables.
    #[inline]
    pub fn hold(&mut self, held: &mut Held, bytes: usize) -> Result<(), Halt> {
        let before = if held.puzzle == self.puzzle { held.bytes } else { 0 };
        if bytes > before {
            *held = Held { puzzle: self.puzzle, bytes };
            self.bytes += bytes - before;
        }
        if self.bytes > self.limits.memory { Err(Halt::Limit(Limit::Memory)) } else { Ok(()) }
    }

    /// Notes that a table is freed.
    pub fn release(&mut self, held: &mut Held) {
        if held.puzzle == self.puzzle {
            self.bytes -= std::mem::take(&mut held.bytes);
        }
    }

    #[inline]
    pub fn look_at(&mut self, cell: impl FnOnce() -> Cell) {
        if let Some(trace) = &mut self.trace {
            let times = trace.entry(cell()).or_insert(0);
            *times = times.saturating_add(1);
        }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Halt> {
        if let Some((time, _)) = self.limits.time
            && self.elapsed() >= Some(time)
        {
            return Err(Halt::Limit(Limit::Time));
        }
        let watcher_objects = self.watcher.as_mut().is_some_and(|(watcher, gauge)| {
            let (lower, upper) = gauge.read();
            let upper_bound = upper.map(|upper| upper as usize);
            watcher(Progress { lower_bound: lower as usize, upper_bound, nodes: self.nodes }).is_break()
        });
        if watcher_objects || self.limits.cancel.as_ref().is_some_and(|cancel| cancel.is_cancelled()) {
            return Err(Halt::Limit(Limit::Cancelled));
        }
        self.next_poll = self.work + POLL_EVERY;
        Ok(())
    }
}

/// A second search that runs in the gaps of the first, so that the first cannot starve it.
pub trait Companion {
    /// Takes its share, now that the first search has done `spent` work. Returns whether it has the answer.
    fn keep_up(&mut self, account: &mut Account, spent: u64) -> Result<bool, Halt>;
}

/// An account as one search draws on it: in turns, and beside a companion.
pub struct Meter<'a> {
    account: &'a mut Account,
    companion: Option<&'a mut dyn Companion>,
    /// The account's work that the companion has no share of.
    unshared: u64,
    alone_since: Option<u64>,
    turn_end: u64,
}

/// The turn that [`Meter::end_turn`] goes back to.
pub struct OuterTurn(u64);

impl<'a> Meter<'a> {
    pub fn new(account: &'a mut Account, companion: Option<&'a mut dyn Companion>) -> Self {
        Self { unshared: account.work, alone_since: None, account, companion, turn_end: u64::MAX }
    }

    /// Counts one position.
    #[inline]
    pub fn node(&mut self) -> Result<(), Halt> {
        self.account.count_node()?;
        self.work(NODE_WORK)
    }

    #[inline]
    pub fn work(&mut self, units: usize) -> Result<(), Halt> {
        self.account.work += units as u64;
        if self.account.work < self.account.next_poll { Ok(()) } else { self.poll() }
    }

    /// Ends the whole search with [`Halt::TurnOver`] after this much work.
    pub fn for_turn(mut self, effort: u64) -> Self {
        self.begin_turn(effort);
        self
    }

    /// From here on, work past `effort` halts with [`Halt::TurnOver`]. Turns nest.
    pub fn begin_turn(&mut self, effort: u64) -> OuterTurn {
        let outer = self.turn_end;
        self.turn_end = outer.min(self.account.work.saturating_add(effort));
        self.account.next_poll = self.account.next_poll.min(self.turn_end);
        OuterTurn(outer)
    }

    /// Takes the result of a turn; `None` if it ran out before the outer one did.
    pub fn end_turn<T>(&mut self, outer: OuterTurn, result: Result<T, Halt>) -> Result<Option<T>, Halt> {
        self.turn_end = outer.0;
        match result {
            Err(Halt::TurnOver) if self.account.work < self.turn_end => Ok(None),
            result => result.map(Some),
        }
    }

    /// Sets whether the work from here on earns the companion a share.
    pub fn set_alone(&mut self, is_alone: bool) {
        let alone_since = std::mem::replace(&mut self.alone_since, is_alone.then_some(self.account.work));
        self.unshared += alone_since.map_or(0, |since| self.account.work - since);
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Halt> {
        self.account.poll()?;
        if let Some(companion) = self.companion.as_mut().filter(|_| self.alone_since.is_none()) {
            // The companion's work is not this search's.
            let own = (self.account.work, self.account.next_poll);
            let has_answer = companion.keep_up(self.account, own.0 - self.unshared);
            (self.account.work, self.account.next_poll) = own;
            if has_answer? {
                return Err(Halt::Overtaken);
            }
        }
        if self.account.work >= self.turn_end {
            return Err(Halt::TurnOver);
        }
        self.account.next_poll = self.account.next_poll.min(self.turn_end);
        Ok(())
    }
}

impl Deref for Meter<'_> {
    type Target = Account;

    #[inline]
    fn deref(&self) -> &Account {
        self.account
    }
}

impl DerefMut for Meter<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Account {
        self.account
    }
}
