//! When to give up on a puzzle.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// The time since any fixed moment, for a place that has no `Instant`, such as a browser.
pub type Clock = fn() -> Duration;

/// What one puzzle may use. The default caps memory alone.
///
/// ```
/// use std::time::Duration;
///
/// let limits = snakepath::Limits::default().with_time_limit(Duration::from_millis(50));
/// let planner = snakepath::Planner::new().with_limits(limits);
/// ```
#[derive(Clone, Debug)]
pub struct Limits {
    pub(crate) time: Option<(Duration, Clock)>,
    pub(crate) thinking: Option<Duration>,
    pub(crate) nodes: u64,
    pub(crate) memory: usize,
    pub(crate) cancel: Option<Cancel>,
}

impl Limits {
    /// The default memory cap, in bytes.
    pub const DEFAULT_MEMORY: usize = 1 << 30;
    /// The time limit of the command and the other front ends, unless their user sets one.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(10);

    /// Stops after `time` has passed.
    #[cfg(not(target_family = "wasm"))]
    pub fn with_time_limit(self, time: Duration) -> Self {
        static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
        self.with_time(time, || START.elapsed())
    }

    /// Stops after `time` has passed on `clock`.
    pub fn with_time(self, time: Duration, clock: Clock) -> Self {
        Self { time: Some((time, clock)), ..self }
    }

    /// Searches a game against rivals for this long, in place of a fixed effort. It needs a time limit, for its clock.
    pub fn with_thinking(self, time: Duration) -> Self {
        Self { thinking: Some(time), ..self }
    }

    /// Stops after this many positions. Unlike a time limit, it stops every run at the same point.
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Caps all tables of the search together, in bytes.
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// Stops once `cancel` is triggered.
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: None, thinking: None, nodes: u64::MAX, memory: Self::DEFAULT_MEMORY, cancel: None }
    }
}

/// A handle that stops searches from another thread. Its clones share one switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops the searches that hold this handle, now and until [`Cancel::reset`].
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Lets searches run again.
    pub fn reset(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    /// Whether it is triggered.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Uses a flag that something else sets, such as a signal handler.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// The limit that stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// [`Limits::with_time_limit`].
    Time,
    /// [`Limits::with_nodes`].
    Nodes,
    /// [`Limits::with_memory`].
    Memory,
    /// A [`Cancel`] handle, or the planner's watcher.
    Cancelled,
}

impl Limit {
    /// Every limit.
    pub const ALL: [Self; 4] = [Self::Time, Self::Nodes, Self::Memory, Self::Cancelled];

    /// `time`, `nodes`, `memory` or `cancelled`.
    pub const fn name(self) -> &'static str {
        ["time", "nodes", "memory", "cancelled"][self as usize]
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit was reached",
            Self::Nodes => "the node limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Cancelled => "the search was cancelled",
        })
    }
}

/// How far a search has come. Both bounds are true at every moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// No route is shorter.
    pub lower_bound: usize,
    /// The length of the best route found.
    pub upper_bound: Option<usize>,
    /// The positions examined.
    pub nodes: u64,
}
