//! Counts a search's effort, and stops it at its limits.

use std::ops::ControlFlow;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::{Cell, Limit, Limits, Progress};

/// Cells of work between two looks at the clock: some tens of microseconds.
const POLL_EVERY: u64 = 1 << 13;

/// A limit was reached.
#[derive(Clone, Copy, Debug)]
pub struct Halt(pub Limit);

pub type Watcher = Box<dyn FnMut(Progress) -> ControlFlow<()> + Send>;

#[derive(Default)]
pub struct Meter {
    pub limits: Limits,
    pub watcher: Option<Watcher>,
    pub trace: Option<FxHashMap<Cell, u32>>,
    /// The bounds that the search has proved so far.
    pub lower: u32,
    pub upper: Option<u32>,
    nodes: u64,
    work: u64,
    next_poll: u64,
    /// Where the work of the search in hand must end, so that others get a turn.
    turn_end: u64,
    // Set at the first poll, so that a quick puzzle never reads the clock.
    started: Option<Duration>,
}

impl Meter {
    #[inline]
    pub fn start(&mut self) {
        (self.nodes, self.work, self.next_poll, self.started) = (0, 0, POLL_EVERY / 8, None);
        (self.lower, self.upper, self.turn_end) = (0, None, u64::MAX);
        if let Some(trace) = &mut self.trace {
            trace.clear();
        }
    }

    /// Starts one of several searches under the same limits, with about this much work.
    pub fn start_turn(&mut self, work: u64) {
        (self.lower, self.upper, self.turn_end) = (0, None, self.work.saturating_add(work));
    }

    /// Whether the last halt was only the end of a turn.
    pub fn is_turn_over(&self) -> bool {
        self.turn_end == 0
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The work done so far, which searches budget with: unlike time, it is the same in every run.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.work
    }

    /// Counts one position.
    #[inline]
    pub fn node(&mut self) -> Result<(), Halt> {
        if self.nodes >= self.limits.nodes {
            return Err(Halt(Limit::Nodes));
        }
        self.nodes += 1;
        self.work(4)
    }

    /// Counts work on this many cells.
    #[inline]
    pub fn work(&mut self, cells: usize) -> Result<(), Halt> {
        self.work += cells as u64;
        if self.work < self.next_poll { Ok(()) } else { self.poll() }
    }

    /// Checks that tables of this size are allowed.
    #[inline]
    pub fn hold(&self, bytes: usize) -> Result<(), Halt> {
        if bytes > self.limits.memory { Err(Halt(Limit::Memory)) } else { Ok(()) }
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
        if let Some((time, clock)) = self.limits.time {
            let now = clock();
            if now.saturating_sub(*self.started.get_or_insert(now)) >= time {
                return Err(Halt(Limit::Time));
            }
        }
        let upper_bound = self.upper.map(|upper| upper as usize);
        let progress = Progress { lower_bound: self.lower as usize, upper_bound, nodes: self.nodes };
        if self.limits.cancel.as_ref().is_some_and(|cancel| cancel.is_cancelled())
            || self.watcher.as_mut().is_some_and(|watcher| watcher(progress).is_break())
        {
            return Err(Halt(Limit::Cancelled));
        }
        self.next_poll = self.work + POLL_EVERY;
        if self.work >= self.turn_end {
            self.turn_end = 0;
            return Err(Halt(Limit::Nodes));
        }
        Ok(())
    }
}
