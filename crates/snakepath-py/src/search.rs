//! Runs a search without the GIL, and still hears Ctrl-C.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::Duration;

use pyo3::prelude::*;
use snakepath::{Engine, Limits, Planner, Puzzle};
use snakepath_cli::clock;

use crate::value::invalid;

/// How often a running search, or a wait for one, looks for signals.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
/// After a search of more positions, or on a map of more cells, the thread gives its tables back.
const MOST_KEPT: u64 = 1 << 20;

thread_local! {
    static PLANNER: Cell<Option<Box<Planner>>> = const { Cell::new(None) };
    /// When this thread next looks for signals; `None` in threads that Python does not know.
    static NEXT_LOOK: Cell<Option<Duration>> = const { Cell::new(None) };
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

#[derive(Clone)]
pub struct Settings {
    pub engine: Engine,
    pub limits: Limits,
}

impl Settings {
    pub fn new(engine: &str, seconds: Option<f64>, nodes: Option<u64>, megabytes: Option<usize>) -> PyResult<Self> {
        let time = match seconds {
            None => Limits::DEFAULT_TIME,
            Some(seconds) if seconds >= 0.0 => Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
            Some(_) => return Err(invalid("the time limit is a number of seconds, such as 0.5")),
        };
        let memory = megabytes.map_or(Limits::DEFAULT_MEMORY, |megabytes| megabytes.saturating_mul(1 << 20));
        let limits = Limits::default().with_time(time, clock).with_nodes(nodes.unwrap_or(u64::MAX)).with_memory(memory);
        Ok(Self { engine: engine.parse().map_err(invalid)?, limits })
    }

    /// Lends this thread's planner to `search`.
    pub fn with_planner<T>(&self, puzzle: &Puzzle, search: impl FnOnce(&mut Planner) -> T) -> T {
        let mut planner = PLANNER.take().unwrap_or_else(|| {
            let mut planner = Box::new(Planner::new());
            planner.set_watcher(|_| look_for_signals());
            planner
        });
        planner.set_engine(self.engine);
        planner.set_limits(self.limits.clone());
        let found = search(&mut planner);
        if planner.nodes().max((puzzle.grid().rows() * puzzle.grid().cols()).into()) <= MOST_KEPT {
            PLANNER.set(Some(planner));
        }
        found
    }

    /// Like `with_planner`, from a Python thread. Raises what a signal handler raises.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        search: impl FnOnce(&mut Planner) -> T + Send,
    ) -> PyResult<T> {
        NEXT_LOOK.set(Some(Duration::ZERO));
        let found = py.detach(|| self.with_planner(puzzle, search));
        RAISED.take().map_or(Ok(found), Err)
    }
}

fn look_for_signals() -> ControlFlow<()> {
    if let Some(raised) = RAISED.take() {
        RAISED.set(Some(raised));
        return ControlFlow::Break(());
    }
    let Some((due, now)) = NEXT_LOOK.get().map(|due| (due, clock())).filter(|(due, now)| due <= now) else {
        return ControlFlow::Continue(());
    };
    NEXT_LOOK.set(Some(now + SIGNAL_INTERVAL));
    // The first call only starts the interval: a quick search does not wait for the GIL.
    match (due > Duration::ZERO).then(|| Python::attach(|py| py.check_signals())) {
        Some(Err(raised)) => {
            RAISED.set(Some(raised));
            ControlFlow::Break(())
        }
        _ => ControlFlow::Continue(()),
    }
}
