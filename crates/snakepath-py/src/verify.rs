//! `verify` and `verify_many`.

use std::ffi::CString;

use pyo3::exceptions::PyUserWarning;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyList;
use snakepath::Planner;
use snakepath::format::Case;
use snakepath::format::front_end::count;
use snakepath::grade::{Answer, Demand, Key, Pairing};
use snakepath_cli::input::MapCache;

use crate::answer::{Handed, answer_of, extra_of, key_of_id};
use crate::many::{self, Threads};
use crate::puzzle::{Puzzle, case_of};
use crate::search::Settings;
use crate::value::invalid;
use crate::verdict::{Labels, Verdict};

fn demand(needs_route: bool) -> Demand {
    if needs_route { Demand::Route } else { Demand::Number }
}

/// Checks an answer: a route in letters, words, arrows or cells, as text or as a list; a number of moves; -1 or
/// `"unreachable"`; a `Result`, or a dict in the JSON form of one. Text may be wrapped as a language model would wrap
/// it, and `None` is no answer. With `routes`, a bare number is no answer. The limits are those of `solve`.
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
    let case = case_of(puzzle, &MapCache::default())?;
    let (labels, answer) = (Labels::new(puzzle, &case, extra_of(answer)?)?, answer_of(answer)?);
    let settings = Settings::new(engine, time_limit, node_limit, memory_limit)?;
    let grade = settings.run(puzzle.py(), |planner| planner.grade(&case, Some(&answer), demand(routes)))?;
    Ok(Verdict::of(grade, &answer, labels))
}

/// Grades many answers on all cores, and returns a `Verdict` for each puzzle, in order.
///
/// `answers` is a dict from ids to answers, or a list. In a list, those that have an `id` may come in any order, and
/// the others must be as many as the puzzles. A puzzle with no answer is `"unanswered"`; an answer with a repeated or
/// unknown id gives a warning. The options are those of `verify` and `solve_many`.
///
/// With `several`, ids may repeat, and a list in place of an answer holds many. Each answer then gets a `Verdict`.
#[pyfunction]
#[pyo3(signature = (puzzles, answers, *, routes=false, several=false, jobs=None, return_exceptions=false, engine="auto", time_limit=None, node_limit=None, memory_limit=None))]
#[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn verify_many(
    puzzles: &Bound<'_, PyAny>,
    answers: &Bound<'_, PyAny>,
    routes: bool,
    several: bool,
    jobs: Option<f64>,
    return_exceptions: bool,
    engine: &str,
    time_limit: Option<f64>,
    node_limit: Option<f64>,
    memory_limit: Option<f64>,
) -> PyResult<Vec<Py<PyAny>>> {
    let (py, settings) = (puzzles.py(), Settings::new(engine, time_limit, node_limit, memory_limit)?);
    let Handed { objects, keys, items, places } = Handed::read(answers, several)?;
    let puzzles = &list_of_puzzles(puzzles)?;
    if let Some(places) = places.filter(|&places| places != puzzles.len()) {
        let (answers, puzzles) = (count(places, "answer"), count(puzzles.len(), "puzzle"));
        return Err(invalid(format!("got {answers} for {puzzles}, and no ids to match them by")));
    }
    let mut pairing = if several { Pairing::new(keys).with_several() } else { Pairing::new(keys) };
    if pairing.has_ids() {
        let keys = puzzles.iter().map(|puzzle| key_of_puzzle(&puzzle).unwrap_or(Key::None));
        pairing.note_puzzles(keys).map(|warning| warn(py, warning)).transpose()?;
    }
    let (pairing, maps) = (&pairing, MapCache::default());
    let graded = Threads { jobs, settings, return_exceptions }.map(puzzles, |place, puzzle| {
        let case = case_of(puzzle, &maps).inspect_err(|_| _ = pairing.take_all(place, &Case::default()))?;
        let mut taken: Vec<_> =
            pairing.take_all(place, &case).into_iter().map(|index| objects[index].clone()).collect();
        if taken.is_empty() {
            taken.push(py.None().into_bound(py));
        }
        let read = |answer| Ok((answer_of(answer)?, Labels::new(puzzle, &case, extra_of(answer)?)?));
        let answers = taken.iter().map(read).collect::<PyResult<Vec<_>>>()?;
        Ok(move |planner: &mut Planner| {
            let outcome = planner.solve(&case.puzzle).clone();
            let judge = |(answer, labels): (Answer, Labels)| {
                let mut grade = planner.grade_against(&case, &outcome, Some(&answer), demand(routes));
                pairing.temper(&case, &mut grade);
                Verdict::of(grade, &answer, labels)
            };
            answers.into_iter().map(judge).collect::<Vec<_>>()
        })
    })?;
    for stray in pairing.strays() {
        let hint = if stray.is_repeat && !several { "; `several=True` grades them all" } else { "" };
        warn(py, format!("answers[{}]: {}{hint}", items[stray.index], stray.why))?;
    }
    // Each puzzle has a list of verdicts, or else an exception.
    Ok(graded
        .into_iter()
        .flat_map(|found| found.extract::<Vec<Py<PyAny>>>(py).unwrap_or_else(|_| vec![found]))
        .collect())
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
