//! `Player`.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use snakepath::format::PlanReport;
use snakepath_cli::input::MapCache;

use crate::puzzle::case_of;
use crate::value;

/// Plays classic snake. It keeps its memory from answer to answer, and nothing else. Threads may share it.
#[pyclass(module = "snakepath", frozen)]
#[derive(Default)]
pub struct Player {
    idle: Mutex<Vec<snakepath::Player>>,
}

#[pymethods]
impl Player {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// The way to the food, which is the position's `goal`, as the dict that `snakepath next` prints: the `route`,
    /// whether it `eats`, and the `promise`, which is `"wins"`, `"survives"` or `"neither"`.
    fn next<'py>(&self, position: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, case) = (position.py(), case_of(position, &MapCache::default())?);
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let plan = py.detach(|| {
            let spare = idle().pop();
            let mut player = spare.unwrap_or_default();
            let plan = player.next(&case.puzzle);
            idle().push(player);
            plan
        });
        value::to_dict(py, &PlanReport(&case, &plan))
    }

    fn __repr__(&self) -> &'static str {
        "<snakepath.Player>"
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> (Bound<'py, PyType>, Bound<'py, PyTuple>) {
        (this.get_type(), PyTuple::empty(this.py()))
    }
}
