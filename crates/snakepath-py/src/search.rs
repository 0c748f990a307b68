//! Runs a search without the GIL, and still hears Ctrl-C.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use snakepath::{Engine, Limits, Planner};

use crate::value::invalid;

/// How often a running search, or a wait for one, looks for signals.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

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

/// An option that counts something; `math.inf` is the most.
pub fn amount(name: &str, value: Option<f64>, least: u64) -> PyResult<Option<u64>> {
    match value {
        Some(value) if value < least as f64 || value.floor() != value => {
            Err(invalid(format!("`{name}` is a whole number from {least} up, not {value}")))
        }
        _ => Ok(value.map(|value| value as u64)),
    }
}

fn duration(what: &str, seconds: f64) -> PyResult<Duration> {
    let time = (seconds >= 0.0).then(|| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    time.ok_or_else(|| invalid(format!("{what} is a number of seconds, such as 0.5")))
}

impl Settings {
    pub fn new(engine: &str, seconds: Option<f64>, nodes: Option<f64>, megabytes: Option<f64>) -> PyResult<Self> {
        let time = seconds.map_or(Ok(Limits::DEFAULT_TIME), |seconds| duration("the time limit", seconds))?;
        let bytes = |megabytes: u64| megabytes.saturating_mul(1 << 20).try_into().unwrap_or(usize::MAX);
        let limits = Limits::default()
            .with_time_limit(time)
            .with_nodes(amount("node_limit", nodes, 0)?.unwrap_or(u64::MAX))
            .with_memory(amount("memory_limit", megabytes, 0)?.map_or(Limits::DEFAULT_MEMORY, bytes));
        Ok(Self { engine: engine.parse().map_err(invalid)?, limits })
    }

    /// The same, with a time to think if one is given.
    pub fn with_thinking(&self, seconds: Option<f64>) -> PyResult<Self> {
        let mut settings = self.clone();
        if let Some(seconds) = seconds {
            settings.limits = settings.limits.with_thinking(duration("`think`", seconds)?);
        }
        Ok(settings)
    }

    /// Lends this thread's planner to `search`.
    pub fn with_planner<T>(&self, search: impl FnOnce(&mut Planner) -> T) -> T {
        let mut planner = PLANNER.take().unwrap_or_else(|| {
            let mut planner = Box::new(Planner::new());
            planner.set_watcher(|_| look_for_signals());
            planner
        });
        planner.set_engine(self.engine);
        planner.set_limits(self.limits.clone());
        let found = search(&mut planner);
        PLANNER.set(Some(planner));
        found
    }

    /// Like `with_planner`, from a Python thread.
    pub fn run<T: Send>(&self, py: Python<'_>, search: impl FnOnce(&mut Planner) -> T + Send) -> PyResult<T> {
        detached(py, || self.with_planner(search))
    }
}

/// Runs `work` without the GIL, and raises what a signal handler has raised in [`look_for_signals`].
pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    NEXT_LOOK.set(Some(Duration::ZERO));
    let done = py.detach(work);
    RAISED.take().map_or(Ok(done), Err)
}

pub fn look_for_signals() -> ControlFlow<()> {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    if let Some(raised) = RAISED.take() {
        RAISED.set(Some(raised));
        return ControlFlow::Break(());
    }
    let Some((due, now)) = NEXT_LOOK.get().map(|due| (due, START.elapsed())).filter(|(due, now)| due <= now) else {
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
