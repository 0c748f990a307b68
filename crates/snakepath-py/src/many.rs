//! `solve_many`.

use std::num::NonZeroUsize;
use std::sync::mpsc;

use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use snakepath::Cancel;
use snakepath_cli::input::MapCache;

use crate::puzzle::case_of;
use crate::result::Solution;
use crate::search::{SIGNAL_INTERVAL, Settings};

/// Solves puzzles on `jobs` threads, by default one for each core, and returns their results in order.
///
/// The options are those of `solve`, for each puzzle. A bad puzzle raises at once; with `return_exceptions`, its
/// exception takes its place in the list.
#[pyfunction]
#[pyo3(signature = (puzzles, *, jobs=None, return_exceptions=false, engine="auto", time_limit=None, node_limit=None, memory_limit=None))]
pub fn solve_many(
    puzzles: &Bound<'_, PyAny>,
    jobs: Option<NonZeroUsize>,
    return_exceptions: bool,
    engine: &str,
    time_limit: Option<f64>,
    node_limit: Option<u64>,
    memory_limit: Option<usize>,
) -> PyResult<Vec<Py<PyAny>>> {
    if puzzles.is_instance_of::<PyDict>() || puzzles.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err("expected a list of puzzles; `solve` takes one, and `read` takes a file"));
    }
    let (py, cancel) = (puzzles.py(), Cancel::default());
    let mut settings = Settings::new(engine, time_limit, node_limit, memory_limit)?;
    settings.limits = settings.limits.with_cancel(cancel.clone());
    // A pool of its own, since a global one would not outlive a fork.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.map_or(0, |jobs| jobs.get().min(1024))).build();
    let pool = pool.map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}")))?;
    pool.in_place_scope(|scope| {
        let work = || {
            let (sender, mut receiver) = mpsc::channel();
            let (maps, mut results) = (MapCache::default(), Vec::new());
            // The threads solve while this one reads on.
            for (index, puzzle) in puzzles.try_iter()?.enumerate() {
                py.check_signals()?;
                results.push(py.None());
                match case_of(&puzzle?, &maps) {
                    Ok(case) => {
                        let (sender, settings, cancel) = (sender.clone(), &settings, &cancel);
                        scope.spawn(move |_| {
                            if !cancel.is_cancelled() {
                                let _ = sender.send((
                                    index,
                                    settings.with_planner(&case.puzzle, |planner| Solution::find(planner, &case)),
                                ));
                            }
                        });
                    }
                    Err(error)
                        if !error.is_instance_of::<PyValueError>(py) && !error.is_instance_of::<PyTypeError>(py) =>
                    {
                        return Err(error);
                    }
                    Err(error) if return_exceptions => results[index] = error.into_value(py).into_any(),
                    Err(error) if error.is_instance_of::<PyTypeError>(py) => {
                        return Err(PyTypeError::new_err(format!("puzzles[{index}]: {}", error.value(py))));
                    }
                    Err(error) => return Err(PyValueError::new_err(format!("puzzles[{index}]: {}", error.value(py)))),
                }
            }
            drop(sender);
            loop {
                let (done, is_all) = py.detach(|| wait(&mut receiver));
                for (index, solution) in done {
                    results[index] = Py::new(py, solution)?.into_any();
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
