//! `Result`.

use std::sync::Arc;

use pyo3::intern;
use pyo3::prelude::*;
use snakepath::format::{Case, Report};
use snakepath::grade::Answer;
use snakepath::render::{Picture, Screen};
use snakepath::{Limit, Outcome, Planner, Reason, Route, Tally};

use crate::puzzle::{Puzzle, id_of, is_same, pairs};
use crate::search::Settings;
use crate::value::{self, invalid};

/// The answer to a puzzle. Print it to see the route; in a notebook it draws itself.
#[pyclass(name = "Result", module = "snakepath", frozen)]
pub struct Solution {
    case: Arc<Case>,
    outcome: Outcome,
    count: Option<Tally>,
    count_up_to: u64,
    /// The positions that the search examined.
    #[pyo3(get)]
    nodes: u64,
}

impl Solution {
    /// Counts up to `count` shortest routes.
    pub fn find(planner: &mut Planner, case: &Arc<Case>, count: u64) -> Self {
        let found = planner.count(&case.puzzle, count);
        Self {
            case: Arc::clone(case),
            outcome: found.outcome.clone(),
            count: found.count,
            count_up_to: count,
            nodes: found.nodes,
        }
    }

    pub fn case(&self) -> &Case {
        &self.case
    }

    pub fn report(&self) -> Report<'_> {
        Report { count: self.count, count_up_to: self.count_up_to, ..Report::new(&self.case, &self.outcome) }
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
        self.outcome.route().map(|route| pairs(&self.case.puzzle, self.case.puzzle.cells_along(route.moves())))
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

    /// The food that `reason` is about, or `None`.
    #[getter]
    fn food(&self) -> Option<(u32, u32)> {
        pairs(&self.case.puzzle, self.outcome.reason()?.food()).pop()
    }

    /// With `count=N`, the number of shortest routes, or N if there are that many; `None` if a limit came first.
    #[getter]
    fn count(&self) -> Option<u64> {
        self.count?.exact()
    }

    /// The moves that a snake of one cell would save if only walls held it up; `None` unless the route is the shortest.
    /// It takes a search of its own, and is also `None` if that reaches the default limits.
    #[getter]
    fn body_cost(&self, py: Python<'_>) -> PyResult<Option<usize>> {
        let Outcome::Shortest(route) = &self.outcome else { return Ok(None) };
        Settings::new("auto", None, None, None)?
            .run(py, |planner| planner.body_cost(&self.case.puzzle, route.len()).ok())
    }

    /// The limit that stopped the search or the count, or `None`.
    #[getter]
    fn limit(&self) -> Option<&'static str> {
        self.outcome.limit().or(self.count.and_then(|count| count.limit)).map(Limit::name)
    }

    /// The dict that `snakepath solve` prints.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        value::to_dict(py, &self.report())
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
        (&self.outcome, self.count) == (&other.outcome, other.count) && is_same(&self.case, &other.case)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, pyo3::types::PyTuple>)> {
        let (py, result) = (this.py(), this.get());
        let state = (result.puzzle(), result.to_dict(py)?, result.count.map(|count| count.at_least), result.nodes);
        Ok((this.get_type().getattr(intern!(py, "_restore"))?, state.into_pyobject(py)?))
    }

    #[staticmethod]
    fn _restore(puzzle: &Puzzle, fields: &Bound<'_, PyAny>, routes: &Bound<'_, PyAny>, nodes: u64) -> PyResult<Self> {
        let outcome = Answer::from_object(value::source(fields))?.into_outcome(&puzzle.0);
        let outcome = outcome.ok_or_else(|| invalid("the pickled result is damaged"))?;
        let named: Option<String> = fields.call_method1(intern!(fields.py(), "get"), ("limit",))?.extract()?;
        let limit = Limit::ALL.into_iter().find(|limit| Some(limit.name()) == named.as_deref());
        let count = routes.extract().ok().map(|at_least| Tally { at_least, limit });
        let count_up_to = fields.call_method1(intern!(fields.py(), "get"), ("count_up_to", 0))?.extract()?;
        Ok(Self { case: Arc::clone(&puzzle.0), outcome, count, count_up_to, nodes })
    }
}
