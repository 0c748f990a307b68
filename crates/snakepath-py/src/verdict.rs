//! `verify`, `verify_many` and `Verdict`.

use std::ffi::CString;

use pyo3::exceptions::{PyTypeError, PyUserWarning};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyMapping, PyString, PyType};
use snakepath::format::Case;
use snakepath::grade::{Answer, Demand, Grade, Key, Pairing};
use snakepath::{Claim, Planner};
use snakepath_cli::input::MapCache;

use crate::many::{self, Threads};
use crate::puzzle::{Puzzle, case_of};
use crate::result::Solution;
use crate::search::Settings;
use crate::value::{self, invalid, is_bad_input};

/// What `verify` found. It is true only if the answer is proved right.
#[pyclass(module = "snakepath", frozen, eq, get_all)]
#[derive(PartialEq, Eq)]
pub struct Verdict {
    /// `"right"`, `"wrong"`, or `"unsettled"` if a limit stopped the answer's search or ours.
    status: String,
    /// What is wrong, or which limit was reached; empty if the answer is right.
    message: String,
    /// `"right"`, `"longer"`, `"illegal"`, `"unfinished"`, `"wrong"`, `"unanswered"`, `"unreadable"` or `"unchecked"`.
    verdict: String,
    /// The moves of the answer, or `None`.
    moves: Option<usize>,
    /// The fewest moves; `None` if there is no route, or if our search reached a limit.
    optimum: Option<usize>,
}

impl Verdict {
    fn of(grade: Grade, answer: Option<&Answer>) -> Self {
        use snakepath::Verdict::{Right, Unanswered, Unchecked};
        let Grade { verdict, moves, optimum, .. } = grade;
        let status = match (&verdict, answer.and_then(Answer::claim)) {
            (Right, _) => "right",
            (Unchecked(_), _) | (Unanswered(_), Some(Claim::Stopped { .. })) => "unsettled",
            _ => "wrong",
        };
        Self::new(status.into(), verdict.to_string(), Some(verdict.name().into()), moves, optimum.flatten())
    }
}

#[pymethods]
impl Verdict {
    #[new]
    #[pyo3(signature = (status, message, verdict=None, moves=None, optimum=None))]
    fn new(
        status: String,
        message: String,
        verdict: Option<String>,
        moves: Option<usize>,
        optimum: Option<usize>,
    ) -> Self {
        Self {
            verdict: verdict.unwrap_or_else(|| status.replace("unsettled", "unchecked")),
            status,
            message,
            moves,
            optimum,
        }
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

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyType>, Bound<'py, pyo3::types::PyTuple>)> {
        let Self { status, message, verdict, moves, optimum } = this.get();
        Ok((this.get_type(), (status, message, verdict, moves, optimum).into_pyobject(this.py())?))
    }
}

fn demand(needs_route: bool) -> Demand {
    if needs_route { Demand::Route } else { Demand::Number }
}

/// What cannot be read is an unreadable answer, and raises nothing.
fn answer_of(object: &Bound<'_, PyAny>) -> PyResult<Answer> {
    let answer = if object.is_none() {
        Ok(Answer::missing())
    } else if let Ok(result) = object.cast::<Solution>() {
        Ok(Answer::read(&serde_json::to_string(&result.get().report()).map_err(invalid)?))
    } else if let Ok(text) = object.cast::<PyString>() {
        Ok(Answer::read(&text.to_string_lossy()))
    } else if object.is_instance_of::<PyMapping>() {
        Answer::from_object(value::source(object))
    } else {
        Answer::from_value(value::source(object))
    };
    answer.map_err(PyErr::from).or_else(|error| match is_bad_input(object.py(), &error) {
        true => Ok(Answer::unreadable(error.value(object.py()).to_string())),
        false => Err(error),
    })
}

/// Checks an answer: a route in letters, words or arrows, as text or as a list; a number of moves; -1 or
/// `"unreachable"`; a `Result`, or a dict in the JSON form of one. `None` is no answer. With `routes`, a bare number is no answer. The
/// limits are those of `solve`.
#[pyfunction]
#[pyo3(signature = (puzzle, answer, *, routes=false, engine="auto", time_limit=None, node_limit=None, memory_limit=None))]
pub fn verify(
    puzzle: &Bound<'_, PyAny>,
    answer: &Bound<'_, PyAny>,
    routes: bool,
    engine: &str,
    time_limit: Option<f64>,
    node_limit: Option<f64>,
    memory_limit: Option<f64>,
) -> PyResult<Verdict> {
    let (case, answer) = (case_of(puzzle, &MapCache::default())?, answer_of(answer)?);
    let settings = Settings::new(engine, time_limit, node_limit, memory_limit)?;
    settings.run(puzzle.py(), |planner| Verdict::of(planner.grade(&case, Some(&answer), demand(routes)), Some(&answer)))
}

fn key_of_id(id: Option<Bound<'_, PyAny>>) -> PyResult<Key<'static>> {
    let id = id.map(|id| value::read::<Option<serde_json::Value>>(&id)).transpose()?.flatten();
    let Some(id) = id else { return Ok(Key::None) };
    Ok(Key::of(&Case::default().with_id(&id).map_err(invalid)?).into_owned())
}

/// Each answer, and what it says about the puzzle that it is for.
fn keyed_answers(answers: &Bound<'_, PyAny>) -> PyResult<(Vec<Key<'static>>, Vec<Answer>)> {
    if let Some(by_id) = value::as_dict(answers)? {
        let entries: Vec<_> = by_id.iter().collect();
        return entries.into_iter().map(|(id, answer)| Ok((key_of_id(Some(id))?, answer_of(&answer)?))).collect();
    } else if answers.is_instance_of::<PyString>() || value::is_set(answers) {
        return Err(PyTypeError::new_err("expected a list of answers, or a dict from ids to answers"));
    }
    let key = |answer: &Bound<'_, PyAny>| match (
        answer.cast::<Solution>(),
        value::as_dict(answer)?,
        answer.cast::<PyString>(),
    ) {
        (Ok(result), ..) => Ok(Key::of(result.get().case()).into_owned()),
        (_, Some(fields), _) => key_of_id(fields.get_item(intern!(answer.py(), "id"))?),
        (.., Ok(line)) => Ok(Key::of_line(line.to_string_lossy().trim()).into_owned()),
        _ => Ok(Key::None),
    };
    answers.try_iter()?.map(|answer| answer.and_then(|answer| Ok((key(&answer)?, answer_of(&answer)?)))).collect()
}

/// Grades many answers on all cores, and returns a `Verdict` for each puzzle, in order.
///
/// `answers` is a dict from ids to answers, or a list. In a list, those that have an `id` may come in any order, and
/// the others must be as many as the puzzles. A puzzle with no answer is `"unanswered"`; an answer with a repeated or
/// unknown id gives a warning. The options are those of `verify` and `solve_many`.
#[pyfunction]
#[pyo3(signature = (puzzles, answers, *, routes=false, jobs=None, return_exceptions=false, engine="auto", time_limit=None, node_limit=None, memory_limit=None))]
#[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn verify_many(
    puzzles: &Bound<'_, PyAny>,
    answers: &Bound<'_, PyAny>,
    routes: bool,
    jobs: Option<f64>,
    return_exceptions: bool,
    engine: &str,
    time_limit: Option<f64>,
    node_limit: Option<f64>,
    memory_limit: Option<f64>,
) -> PyResult<Vec<Py<PyAny>>> {
    let (py, settings) = (puzzles.py(), Settings::new(engine, time_limit, node_limit, memory_limit)?);
    let ((keys, answers), maps) = (keyed_answers(answers)?, MapCache::default());
    let is_by_place = !keys.is_empty() && keys.iter().all(|key| *key == Key::None);
    let mut pairing = Pairing::new(keys);
    let puzzles = &list_of_puzzles(puzzles)?;
    if pairing.has_ids() {
        let keys = puzzles.iter().map(|puzzle| key_of_puzzle(&puzzle).unwrap_or(Key::None));
        pairing.note_puzzles(keys).map(|warning| warn(py, warning)).transpose()?;
    }
    let pairing = &pairing;
    let verdicts = Threads { jobs, settings, return_exceptions }.map(puzzles, |place, puzzle| {
        let case = case_of(puzzle, &maps).inspect_err(|_| _ = pairing.take(place, &Case::default()))?;
        let answer = pairing.take(place, &case).map(|index| &answers[index]);
        Ok(move |planner: &mut Planner| {
            let mut grade = planner.grade(&case, answer, demand(routes));
            pairing.temper(&case, &mut grade);
            Verdict::of(grade, answer)
        })
    })?;
    if is_by_place && answers.len() != verdicts.len() {
        let (answers, puzzles) = (answers.len(), verdicts.len());
        return Err(invalid(format!("there are {answers} answers for {puzzles} puzzles, and no ids to match them by")));
    }
    for stray in pairing.strays() {
        warn(py, format!("answers[{}]: {}", stray.index, stray.why))?;
    }
    Ok(verdicts)
}

fn list_of_puzzles<'py>(puzzles: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
    PyList::new(puzzles.py(), many::each_puzzle(puzzles)?.collect::<PyResult<Vec<_>>>()?)
}

fn key_of_puzzle(puzzle: &Bound<'_, PyAny>) -> PyResult<Key<'static>> {
    match puzzle.cast::<Puzzle>() {
        Ok(puzzle) => Ok(Key::of(&puzzle.get().0).into_owned()),
        Err(_) => key_of_id(puzzle.get_item(intern!(puzzle.py(), "id")).ok()),
    }
}

fn warn(py: Python<'_>, message: String) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(message)?, 1)
}
