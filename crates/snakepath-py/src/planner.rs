//! `solve`, `moves`, `verify` and `Planner`.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyString, PyType};
use snakepath::format::{Answer, AnswerFields, Case, MovesReport};
use snakepath::{Claim, Route};
use snakepath_cli::input::MapCache;

use crate::grid::Grid;
use crate::puzzle::{case_of, merge};
use crate::result::{Solution, Verdict};
use crate::search::Settings;
use crate::value::{self, invalid};

fn solve_case(py: Python<'_>, case: Arc<Case>, settings: &Settings) -> PyResult<Solution> {
    settings.run(py, &case.puzzle, |planner| Solution::find(planner, &case))
}

fn judge_moves<'py>(py: Python<'py>, case: &Case, settings: &Settings) -> PyResult<Bound<'py, PyAny>> {
    let moves = settings.run(py, &case.puzzle, |planner| planner.moves(&case.puzzle).clone())?;
    value::to_python(py, &MovesReport { case, moves: &moves, stats: None })
}

/// Finds the fewest moves to a goal, or proves that there is no way.
///
/// `puzzle` is a `Puzzle`, a dict in the JSON form, or a Battlesnake request. `time_limit` is in seconds (10 unless
/// given; `math.inf` for none) and `memory_limit` in MB (1024). A search that reaches a limit is `"stopped"`.
#[pyfunction]
#[pyo3(signature = (puzzle, *, engine="auto", time_limit=None, node_limit=None, memory_limit=None))]
pub fn solve(
    puzzle: &Bound<'_, PyAny>,
    engine: &str,
    time_limit: Option<f64>,
    node_limit: Option<u64>,
    memory_limit: Option<usize>,
) -> PyResult<Solution> {
    solve_case(
        puzzle.py(),
        case_of(puzzle, &MapCache::default())?,
        &Settings::new(engine, time_limit, node_limit, memory_limit)?,
    )
}

/// Judges each first move, and returns the dict that `snakepath moves` prints. The options are those of `solve`.
#[pyfunction]
#[pyo3(signature = (puzzle, *, engine="auto", time_limit=None, node_limit=None, memory_limit=None))]
pub fn moves<'py>(
    puzzle: &Bound<'py, PyAny>,
    engine: &str,
    time_limit: Option<f64>,
    node_limit: Option<u64>,
    memory_limit: Option<usize>,
) -> PyResult<Bound<'py, PyAny>> {
    judge_moves(
        puzzle.py(),
        &*case_of(puzzle, &MapCache::default())?,
        &Settings::new(engine, time_limit, node_limit, memory_limit)?,
    )
}

/// Checks an answer: a route such as `"LUUR"`, a number of moves (-1 or `None` for unreachable), a `Result`, or a dict
/// in the JSON form of one. The options are those of `solve`.
#[pyfunction]
#[pyo3(signature = (puzzle, answer, *, engine="auto", time_limit=None, node_limit=None, memory_limit=None))]
pub fn verify(
    puzzle: &Bound<'_, PyAny>,
    answer: &Bound<'_, PyAny>,
    engine: &str,
    time_limit: Option<f64>,
    node_limit: Option<u64>,
    memory_limit: Option<usize>,
) -> PyResult<Verdict> {
    let (case, settings) =
        (case_of(puzzle, &MapCache::default())?, Settings::new(engine, time_limit, node_limit, memory_limit)?);
    let claim = if let Ok(result) = answer.cast::<Solution>() {
        Some(Claim::from(&result.get().outcome))
    } else if let Ok(letters) = answer.cast::<PyString>() {
        Some(letters.to_str()?.parse::<Route>().map_err(invalid)?.into())
    } else if answer.is_instance_of::<PyInt>() {
        Answer::from_line(answer.str()?.to_str()?).map_err(invalid)?.claim
    } else if answer.is_none() {
        Some(Claim::Unreachable)
    } else {
        value::read::<AnswerFields>(answer)?.claim().map_err(invalid)?
    };
    let claim = claim.ok_or_else(|| invalid("the answer says invalid, but the puzzle is valid"))?;
    settings.run(puzzle.py(), &case.puzzle, |planner| planner.verify(&case.puzzle, &claim).into())
}

type Options = (String, Option<f64>, Option<u64>, Option<usize>);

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
        node_limit: Option<u64>,
        memory_limit: Option<usize>,
    ) -> PyResult<Self> {
        let (options, settings) = (
            (engine.into(), time_limit, node_limit, memory_limit),
            Settings::new(engine, time_limit, node_limit, memory_limit)?,
        );
        Ok(Self { map: Py::new(map.py(), Grid::new(map)?)?, options, settings })
    }

    /// Like `snakepath.solve`. `fields` are the other fields of the JSON form.
    #[pyo3(signature = (snake, goal=None, **fields))]
    fn solve<'py>(
        &self,
        snake: &Bound<'py, PyAny>,
        goal: Option<&Bound<'py, PyAny>>,
        fields: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Solution> {
        solve_case(snake.py(), self.case(snake, goal, fields)?, &self.settings)
    }

    /// Like `snakepath.moves`. `fields` are the other fields of the JSON form.
    #[pyo3(signature = (snake, goal=None, **fields))]
    fn moves<'py>(
        &self,
        snake: &Bound<'py, PyAny>,
        goal: Option<&Bound<'py, PyAny>>,
        fields: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        judge_moves(snake.py(), &*self.case(snake, goal, fields)?, &self.settings)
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
