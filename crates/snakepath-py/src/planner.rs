//! `solve`, `moves`, `fates` and `Planner`.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use snakepath::format::{Case, FatesReport, MovesReport};
use snakepath_cli::input::MapCache;

use crate::grid::Grid;
use crate::puzzle::{case_of, merge};
use crate::result::Solution;
use crate::search::{Settings, amount};
use crate::value;

fn solve_case(py: Python<'_>, case: &Arc<Case>, count: Option<f64>, settings: &Settings) -> PyResult<Solution> {
    let count = amount("count", count, 1)?.unwrap_or(0);
    settings.run(py, |planner| Solution::find(planner, case, count))
}

fn judge_moves<'py>(py: Python<'py>, case: &Case, settings: &Settings) -> PyResult<Bound<'py, PyAny>> {
    let moves = settings.run(py, |planner| planner.moves(&case.puzzle).clone())?;
    value::to_dict(py, &MovesReport { case, moves: &moves, stats: None })
}

fn judge_fates<'py>(py: Python<'py>, case: &Case, settings: &Settings) -> PyResult<Bound<'py, PyAny>> {
    let fates = settings.run(py, |planner| planner.fates(&case.puzzle))?;
    value::to_dict(py, &FatesReport { case, fates: &fates })?.get_item("fates")
}

/// Finds the fewest moves to a goal, or proves that there is no way.
///
/// `puzzle` is a `Puzzle`, a dict in the JSON form, or a Battlesnake request. `count=N` also counts the shortest routes,
/// up to N. `time_limit` is in seconds (10 unless given; `math.inf` for none) and `memory_limit` in MB (1024). A search
/// that reaches a limit is `"stopped"`.
#[pyfunction]
#[pyo3(signature = (puzzle, *, count=None, engine="auto", time_limit=None, node_limit=None, memory_limit=None))]
pub fn solve(
    puzzle: &Bound<'_, PyAny>,
    count: Option<f64>,
    engine: &str,
    time_limit: Option<f64>,
    node_limit: Option<f64>,
    memory_limit: Option<f64>,
) -> PyResult<Solution> {
    let settings = Settings::new(engine, time_limit, node_limit, memory_limit)?;
    solve_case(puzzle.py(), &case_of(puzzle, &MapCache::default())?, count, &settings)
}

/// Judges each first move, and returns the dict that `snakepath moves` prints. The limits are those of `solve`.
///
/// A game of Battlesnake is searched with a fixed effort of some milliseconds, so that answers repeat. With `think`, it is
/// searched for that many seconds instead, and the answer comes within them.
#[pyfunction]
#[pyo3(signature = (puzzle, *, think=None, engine="auto", time_limit=None, node_limit=None, memory_limit=None))]
pub fn moves<'py>(
    puzzle: &Bound<'py, PyAny>,
    think: Option<f64>,
    engine: &str,
    time_limit: Option<f64>,
    node_limit: Option<f64>,
    memory_limit: Option<f64>,
) -> PyResult<Bound<'py, PyAny>> {
    let settings = Settings::new(engine, time_limit, node_limit, memory_limit)?.with_thinking(think)?;
    judge_moves(puzzle.py(), &*case_of(puzzle, &MapCache::default())?, &settings)
}

/// The fate of each first move, without routes: `"illegal"`, `"dies"`, `"survives"`, or `"unknown"` at a limit.
#[pyfunction]
#[pyo3(signature = (puzzle, *, engine="auto", time_limit=None, node_limit=None, memory_limit=None))]
pub fn fates<'py>(
    puzzle: &Bound<'py, PyAny>,
    engine: &str,
    time_limit: Option<f64>,
    node_limit: Option<f64>,
    memory_limit: Option<f64>,
) -> PyResult<Bound<'py, PyAny>> {
    let settings = Settings::new(engine, time_limit, node_limit, memory_limit)?;
    judge_fates(puzzle.py(), &*case_of(puzzle, &MapCache::default())?, &settings)
}

type Options = (String, Option<f64>, Option<f64>, Option<f64>);

/// Solves many puzzles on one map, which is read once. The options are those of `solve`. Threads may share it.
#[pyclass(module = "snakepath", frozen)]
pub struct Planner {
    /// The walls.
    #[pyo3(get)]
    map: Py<Grid>,
    options: Options,
    settings: Settings,
}

impl Planner {
    fn case<'py>(
        &self,
        snake: &Bound<'py, PyAny>,
        goal: Option<&Bound<'py, PyAny>>,
        fields: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Arc<Case>> {
        let given = [("map", Some(self.map.bind(snake.py()).as_any())), ("snake", Some(snake)), ("goal", goal)];
        case_of(&merge(snake.py(), fields, given)?, &MapCache::default())
    }
}

#[pymethods]
impl Planner {
    #[new]
    #[pyo3(signature = (map, engine="auto", time_limit=None, node_limit=None, memory_limit=None))]
    fn new(
        map: &Bound<'_, PyAny>,
        engine: &str,
        time_limit: Option<f64>,
        node_limit: Option<f64>,
        memory_limit: Option<f64>,
    ) -> PyResult<Self> {
        let settings = Settings::new(engine, time_limit, node_limit, memory_limit)?;
        let options = (engine.into(), time_limit, node_limit, memory_limit);
        Ok(Self { map: Py::new(map.py(), Grid::new(map)?)?, options, settings })
    }

    /// Like `snakepath.solve`. `fields` are the other fields of the JSON form.
    #[pyo3(signature = (snake, goal=None, *, count=None, **fields))]
    fn solve<'py>(
        &self,
        snake: &Bound<'py, PyAny>,
        goal: Option<&Bound<'py, PyAny>>,
        count: Option<f64>,
        fields: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Solution> {
        solve_case(snake.py(), &self.case(snake, goal, fields)?, count, &self.settings)
    }

    /// Like `snakepath.moves`. `fields` are the other fields of the JSON form.
    #[pyo3(signature = (snake, goal=None, *, think=None, **fields))]
    fn moves<'py>(
        &self,
        snake: &Bound<'py, PyAny>,
        goal: Option<&Bound<'py, PyAny>>,
        think: Option<f64>,
        fields: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        judge_moves(snake.py(), &*self.case(snake, goal, fields)?, &self.settings.with_thinking(think)?)
    }

    /// Like `snakepath.fates`. `fields` are the other fields of the JSON form.
    #[pyo3(signature = (snake, goal=None, **fields))]
    fn fates<'py>(
        &self,
        snake: &Bound<'py, PyAny>,
        goal: Option<&Bound<'py, PyAny>>,
        fields: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        judge_fates(snake.py(), &*self.case(snake, goal, fields)?, &self.settings)
    }

    fn __repr__(&self) -> String {
        let grid = &self.map.get().0;
        format!("<snakepath.Planner {} x {}, engine {}>", grid.rows(), grid.cols(), self.settings.engine.name())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyType>, Bound<'py, pyo3::types::PyTuple>)> {
        let Self { map, options: (engine, time, nodes, memory), .. } = this.get();
        Ok((this.get_type(), (map, engine, time, nodes, memory).into_pyobject(this.py())?))
    }
}
