//! `Player`.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};
use snakepath::format::PlanReport;
use snakepath_cli::input::MapCache;

use crate::puzzle::case_of;
use crate::value;

/// Plays classic snake. From answer to answer it keeps its memory and the streets of the last few maps, and nothing
/// else. Threads may share it. With `extra_food`, its promises hold even if food may appear at any time and in any
/// amount, and not just one after each meal.
#[pyclass(module = "snakepath", frozen)]
#[derive(Default)]
pub struct Player {
    idle: Mutex<Vec<snakepath::Player>>,
    extra_food: bool,
}

#[pymethods]
impl Player {
    #[new]
    #[pyo3(signature = (*, extra_food = false))]
    fn new(extra_food: bool) -> Self {
        Self { extra_food, ..Self::default() }
    }

    /// The way to the food, which is the position's goals or `food`, as the dict that `snakepath next` prints: the `route`,
    /// whether it `eats`, and the `promise`, which is `"wins"`, `"survives"` or `"neither"`.
    fn next<'py>(&self, position: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, case) = (position.py(), case_of(position, &MapCache::default())?);
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let plan = py.detach(|| {
            let spare = idle().pop();
            let mut player = spare.unwrap_or_else(|| snakepath::Player::new().with_extra_food(self.extra_food));
            let plan = player.next(&case.puzzle);
            idle().push(player);
            plan
        });
        value::to_dict(py, &PlanReport(&case, &plan))
    }

    fn __repr__(&self) -> &'static str {
        "<snakepath.Player>"
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        Ok((PyTuple::empty(py), [("extra_food", self.extra_food)].into_py_dict(py)?))
    }
}
