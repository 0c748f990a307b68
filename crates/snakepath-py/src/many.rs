//! `solve_many`, and the threads that it shares with `verify_many`.

use std::sync::mpsc;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyMapping, PyString};
use snakepath::{Cancel, Planner};
use snakepath_cli::input::MapCache;

use crate::puzzle::case_of;
use crate::result::Solution;
use crate::search::{SIGNAL_INTERVAL, Settings, amount};
use crate::value::{invalid, is_bad_input};

pub const MOST_THREADS: u64 = 1024;

/// Solves puzzles on `jobs` threads, by default one for each core, and returns their results in order.
///
/// The options are those of `solve`, for each puzzle. A bad puzzle raises at once; with `return_exceptions`, its
/// exception takes its place in the list.
#[pyfunction]
#[pyo3(signature = (puzzles, *, jobs=None, return_exceptions=false, count=None, engine="auto", time_limit=None, node_limit=None, memory_limit=None))]
#[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn solve_many(
    puzzles: &Bound<'_, PyAny>,
    jobs: Option<f64>,
    return_exceptions: bool,
    count: Option<f64>,
    engine: &str,
    time_limit: Option<f64>,
    node_limit: Option<f64>,
    memory_limit: Option<f64>,
) -> PyResult<Vec<Py<PyAny>>> {
    let settings = Settings::new(engine, time_limit, node_limit, memory_limit)?;
    let (count, maps) = (amount("count", count, 1)?.unwrap_or(0), MapCache::default());
    Threads { jobs, settings, return_exceptions }.map(puzzles, |_, puzzle| {
        let case = case_of(puzzle, &maps)?;
        Ok(move |planner: &mut Planner| Solution::find(planner, &case, count))
    })
}

pub struct Threads {
    pub jobs: Option<f64>,
    pub settings: Settings,
    pub return_exceptions: bool,
}

impl Threads {
    /// `prepare` turns each puzzle, with its place, into a task for some thread.
    pub fn map<T, Task>(
        mut self,
        puzzles: &Bound<'_, PyAny>,
        mut prepare: impl FnMut(usize, &Bound<'_, PyAny>) -> PyResult<Task>,
    ) -> PyResult<Vec<Py<PyAny>>>
    where
        T: for<'py> IntoPyObject<'py> + Send,
        Task: FnOnce(&mut Planner) -> T + Send,
    {
        let each = each_puzzle(puzzles)?;
        let (py, cancel, jobs) = (puzzles.py(), &Cancel::default(), amount("jobs", self.jobs, 1)?);
        self.settings.limits = self.settings.limits.with_cancel(cancel.clone());
        // A pool of its own, since a global one would not outlive a fork.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.unwrap_or(0).min(MOST_THREADS) as usize).build();
        let pool = pool.map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}")))?;
        let (settings, (sender, mut receiver)) = (&self.settings, mpsc::channel());
        pool.in_place_scope(|scope| {
            let work = || {
                let mut results = Vec::new();
                // The threads work while this one reads on.
                for (index, puzzle) in each.enumerate() {
                    py.check_signals()?;
                    results.push(py.None());
                    let sender = sender.clone();
                    match prepare(index, &puzzle?) {
                        Ok(task) => scope.spawn(move |_| {
                            if !cancel.is_cancelled() {
                                let _ = sender.send((index, settings.with_planner(task)));
                            }
                        }),
                        Err(error) if !is_bad_input(py, &error) && !error.is_instance_of::<PyOSError>(py) => {
                            return Err(error);
                        }
                        Err(error) if self.return_exceptions => results[index] = error.into_value(py).into_any(),
                        Err(error) => return Err(placed(py, index, &error)),
                    }
                }
                drop(sender);
                loop {
                    let (done, is_all) = py.detach(|| wait(&mut receiver));
                    for (index, result) in done {
                        results[index] = result.into_py_any(py)?;
                    }
                    py.check_signals()?;
                    if is_all {
                        return Ok(results);
                    }
                }
            };
            work().inspect_err(|_| cancel.cancel())
        })
    }
}

pub fn each_puzzle<'py>(puzzles: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyIterator>> {
    if puzzles.is_instance_of::<PyMapping>() || puzzles.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err("expected a list of puzzles; `solve` takes one, and `read` takes a file"));
    }
    puzzles.try_iter()
}

/// The same kind of exception, with the puzzle's place.
fn placed(py: Python<'_>, index: usize, error: &PyErr) -> PyErr {
    let message = format!("puzzles[{index}]: {}", error.value(py));
    // Some kinds of `ValueError` take other arguments.
    if error.is_instance_of::<PyValueError>(py) {
        invalid(message)
    } else {
        PyErr::from_type(error.get_type(py), message)
    }
}

/// What comes in during one interval, and whether that was the last of it.
fn wait<T>(receiver: &mut mpsc::Receiver<T>) -> (Vec<T>, bool) {
    let (until, mut done) = (std::time::Instant::now() + SIGNAL_INTERVAL, Vec::new());
    while let Some(left) = until.checked_duration_since(std::time::Instant::now()) {
        match receiver.recv_timeout(left) {
            Ok(item) => done.push(item),
            Err(error) => return (done, error == mpsc::RecvTimeoutError::Disconnected),
        }
    }
    (done, false)
}
