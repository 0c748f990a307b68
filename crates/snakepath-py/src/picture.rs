//! `show` and `Picture`.

use pyo3::prelude::*;
use pyo3::types::PyType;
use snakepath::grade::{Attempt, Demand};
use snakepath::render::Screen;
use snakepath_cli::input::MapCache;

use crate::answer::answer_of;
use crate::puzzle::case_of;
use crate::search::Settings;

/// A drawn answer. Print it; in a notebook it draws itself.
#[pyclass(module = "snakepath", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Picture {
    text: String,
    svg: String,
}

/// Draws an answer, right or wrong, up to where it fails, under its verdict. It takes what `verify` does.
#[pyfunction]
#[pyo3(signature = (puzzle, answer, *, engine="auto", time_limit=None, node_limit=None, memory_limit=None))]
pub fn show(
    puzzle: &Bound<'_, PyAny>,
    answer: &Bound<'_, PyAny>,
    engine: &str,
    time_limit: Option<f64>,
    node_limit: Option<f64>,
    memory_limit: Option<f64>,
) -> PyResult<Picture> {
    let (case, answer) = (case_of(puzzle, &MapCache::default())?, answer_of(answer)?);
    Settings::new(engine, time_limit, node_limit, memory_limit)?.run(puzzle.py(), |planner| {
        let grade = planner.grade(&case, Some(&answer), Demand::Number);
        let attempt = Attempt::new(&case.name().unwrap_or_default(), &case.puzzle, &answer, &grade);
        Picture { text: attempt.text(Screen::default()).trim_end().into(), svg: attempt.svg() }
    })
}

#[pymethods]
impl Picture {
    #[new]
    fn new(text: String, svg: String) -> Self {
        Self { text, svg }
    }

    /// A self-contained animated picture.
    fn to_svg(&self) -> &str {
        &self.svg
    }

    fn _repr_svg_(&self) -> &str {
        &self.svg
    }

    fn __str__(&self) -> &str {
        &self.text
    }

    fn __repr__(&self) -> String {
        format!("<snakepath.Picture {}>", self.text.lines().next().unwrap_or_default())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> (Bound<'py, PyType>, (String, String)) {
        (this.get_type(), (this.get().text.clone(), this.get().svg.clone()))
    }
}
