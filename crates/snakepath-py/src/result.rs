//! `Result` and `Verdict`.

use std::sync::Arc;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyType;
use snakepath::format::{AnswerFields, Case, Report};
use snakepath::render::{Picture, Screen};
use snakepath::{Limit, Outcome, Planner, Reason, Route};

use crate::puzzle::{Puzzle, id_of, is_same, pairs};
use crate::value::{self, invalid};

/// The answer to a puzzle. Print it to see the route; in a notebook it draws itself.
#[pyclass(name = "Result", module = "snakepath", frozen)]
pub struct Solution {
    case: Arc<Case>,
    pub outcome: Outcome,
    /// The positions that the search examined.
    #[pyo3(get)]
    nodes: u64,
}

impl Solution {
    pub fn find(planner: &mut Planner, case: &Arc<Case>) -> Self {
        Self { case: Arc::clone(case), outcome: planner.solve(&case.puzzle).clone(), nodes: planner.nodes() }
    }

    fn report(&self) -> Report<'_> {
        Report { case: &self.case, outcome: &self.outcome, stats: None }
    }

    fn draw(&self, draw: impl FnOnce(Picture<'_>) -> String) -> String {
        let (title, puzzle) = (self.case.name().unwrap_or_default(), &self.case.puzzle);
        let wall_distance = self.outcome.route().and_then(|_| Planner::new().wall_distance(puzzle));
        draw(Picture { title: &title, puzzle, outcome: &self.outcome, wall_distance })
    }
}

#[pymethods]
impl Solution {
    /// The puzzle's `id`, or `None`.
    #[getter]
    fn id<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        id_of(py, &self.case)
    }

    /// The puzzle.
    #[getter]
    fn puzzle(&self) -> Puzzle {
        Puzzle(Arc::clone(&self.case))
    }

    /// `"shortest"` and `"unreachable"` are proofs; `"stopped"` means that a limit was reached.
    #[getter]
    fn status(&self) -> &'static str {
        self.outcome.status()
    }

    /// The length of `route`, or `None`.
    #[getter]
    fn moves(&self) -> Option<usize> {
        self.outcome.route().map(Route::len)
    }

    /// The shortest route in the letters U, D, L and R, or the best one found before a limit, or `None`.
    #[getter]
    fn route(&self) -> Option<String> {
        self.outcome.route().map(Route::to_string)
    }

    /// The first move as `"up"`, `"down"`, `"left"` or `"right"`, or `None`.
    #[getter]
    fn r#move(&self) -> Option<&'static str> {
        Some(self.outcome.route()?.moves().first()?.name())
    }

    /// The head's cell at the start and after each move, or `None`.
    #[getter]
    fn cells(&self) -> Option<Vec<(u32, u32)>> {
        self.outcome.route().map(|route| pairs(self.case.puzzle.cells_along(route.moves())))
    }

    /// No route is shorter; `None` if there is no route at all.
    #[getter]
    fn lower_bound(&self) -> Option<usize> {
        self.outcome.lower_bound()
    }

    /// The shortest route is no longer; `None` if no route was found.
    #[getter]
    fn upper_bound(&self) -> Option<usize> {
        self.moves()
    }

    /// After a safe meal, `(lead, loop)`: play the lead once and the loop for ever. Else `None`.
    #[getter]
    fn escape(&self) -> Option<(String, String)> {
        let letters = |moves: &[snakepath::Direction]| Route::new(moves.to_vec()).to_string();
        self.outcome.route()?.escape().map(|escape| (letters(&escape.lead), letters(&escape.cycle)))
    }

    /// Why the goal is unreachable, or `None`.
    #[getter]
    fn reason(&self) -> Option<&'static str> {
        self.outcome.reason().map(Reason::name)
    }

    /// The limit that stopped the search, or `None`.
    #[getter]
    fn limit(&self) -> Option<&'static str> {
        self.outcome.limit().map(Limit::name)
    }

    /// The dict that `snakepath solve` prints.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        value::to_python(py, &self.report())
    }

    /// A self-contained animated picture.
    fn to_svg(&self) -> String {
        self.draw(|picture| picture.svg())
    }

    fn _repr_svg_(&self) -> String {
        self.to_svg()
    }

    fn __str__(&self) -> String {
        self.draw(|picture| picture.text(Screen::default()).trim_end().to_owned())
    }

    fn __repr__(&self) -> String {
        let summary =
            Picture { title: "", puzzle: &self.case.puzzle, outcome: &self.outcome, wall_distance: None }.summary();
        let status = if matches!(self.outcome, Outcome::Shortest(_)) { "shortest: " } else { "" };
        let route = self.route().map(|route| format!(", {route:.40}{}", if route.len() > 40 { "..." } else { "" }));
        format!("<snakepath.Result {status}{summary}{}>", route.unwrap_or_default())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.outcome == other.outcome && is_same(&self.case, &other.case)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, pyo3::types::PyTuple>)> {
        let (py, result) = (this.py(), this.get());
        let state = (result.puzzle(), result.to_dict(py)?, result.reason().or(result.limit()), result.nodes);
        Ok((this.get_type().getattr(intern!(py, "_restore"))?, state.into_pyobject(py)?))
    }

    #[staticmethod]
    fn _restore(puzzle: &Puzzle, fields: &Bound<'_, PyAny>, why: Option<&str>, nodes: u64) -> PyResult<Self> {
        let outcome =
            value::read::<AnswerFields>(fields)?.claim().map_err(invalid)?.and_then(|claim| claim.into_outcome(why));
        Ok(Self {
            case: Arc::clone(&puzzle.0),
            outcome: outcome.ok_or_else(|| invalid("the pickled result is damaged"))?,
            nodes,
        })
    }
}

/// What `verify` found. It is true only if the answer is proved right.
#[pyclass(module = "snakepath", frozen, eq, get_all)]
#[derive(PartialEq, Eq)]
pub struct Verdict {
    /// `"right"`, `"wrong"`, or `"unsettled"` if a limit was reached first.
    status: String,
    /// What is wrong, or which limit was reached; empty if the answer is right.
    message: String,
}

impl From<snakepath::Verdict> for Verdict {
    fn from(verdict: snakepath::Verdict) -> Self {
        match verdict {
            snakepath::Verdict::Right => Self::new("right".into(), String::new()),
            snakepath::Verdict::Wrong(why) => Self::new("wrong".into(), why),
            snakepath::Verdict::Unsettled(limit) => Self::new("unsettled".into(), limit.to_string()),
        }
    }
}

#[pymethods]
impl Verdict {
    #[new]
    fn new(status: String, message: String) -> Self {
        Self { status, message }
    }

    fn __bool__(&self) -> bool {
        self.status == "right"
    }

    fn __repr__(&self) -> String {
        format!(
            "<snakepath.Verdict {}{}{}>",
            self.status,
            if self.message.is_empty() { "" } else { ": " },
            self.message
        )
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> (Bound<'py, PyType>, (String, String)) {
        (this.get_type(), (this.get().status.clone(), this.get().message.clone()))
    }
}
