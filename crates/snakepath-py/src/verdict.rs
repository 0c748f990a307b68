//! `Verdict`.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};
use snakepath::Claim;
use snakepath::format::Case;
use snakepath::grade::{Answer, Grade};

use crate::puzzle::id_of;
use crate::value;

/// What `verify` found. It is true only if the answer is proved right.
#[pyclass(module = "snakepath", frozen, get_all)]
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
    /// The moves of the route before the first that is illegal or comes after the end; 0 without a route.
    legal_moves: usize,
    /// The food that those moves eat.
    eaten: usize,
    /// The puzzle's `id`, or `None`.
    id: Option<Py<PyAny>>,
    /// The puzzle's `meta`, or `None`.
    meta: Option<Py<PyAny>>,
    /// The answer's own fields, such as `model`.
    extra: Py<PyDict>,
}

/// What a verdict copies from its puzzle and its answer.
pub struct Labels {
    id: Option<Py<PyAny>>,
    meta: Option<Py<PyAny>>,
    extra: Py<PyDict>,
}

impl Labels {
    /// `puzzle` is what `case` was read from. A dict's `meta` is passed on as the object that it is.
    pub fn new(puzzle: &Bound<'_, PyAny>, case: &Case, extra: Bound<'_, PyDict>) -> PyResult<Self> {
        let py = puzzle.py();
        let meta = match (&case.meta, value::as_dict(puzzle)?) {
            (Some(json), _) => Some(value::from_json(py, json.get())?),
            (None, Some(fields)) => fields.get_item(intern!(py, "meta"))?,
            (None, None) => None,
        };
        Ok(Self { id: id_of(py, case)?.map(Bound::unbind), meta: meta.map(Bound::unbind), extra: extra.unbind() })
    }
}

impl Verdict {
    pub fn of(grade: Grade, answer: &Answer, Labels { id, meta, extra }: Labels) -> Self {
        use snakepath::Verdict::{Right, Unanswered, Unchecked};
        let Grade { verdict, moves, optimum, legal_moves, eaten, .. } = grade;
        let status = match (&verdict, answer.claim()) {
            (Right, _) => "right",
            (Unchecked(_), _) | (Unanswered(_), Some(Claim::Stopped { .. })) => "unsettled",
            _ => "wrong",
        };
        let (status, message, verdict) = (status.into(), verdict.to_string(), verdict.name().into());
        Self { status, message, verdict, moves, optimum: optimum.flatten(), legal_moves, eaten, id, meta, extra }
    }

    /// What was found, without what is only copied.
    fn findings(&self) -> (&str, &str, &str, Option<usize>, Option<usize>, usize, usize) {
        (&self.status, &self.message, &self.verdict, self.moves, self.optimum, self.legal_moves, self.eaten)
    }
}

#[pymethods]
impl Verdict {
    #[new]
    #[pyo3(signature = (status, message, verdict=None, moves=None, optimum=None, legal_moves=0, eaten=0, id=None, meta=None, extra=None))]
    #[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        py: Python<'_>,
        status: String,
        message: String,
        verdict: Option<String>,
        moves: Option<usize>,
        optimum: Option<usize>,
        legal_moves: usize,
        eaten: usize,
        id: Option<Py<PyAny>>,
        meta: Option<Py<PyAny>>,
        extra: Option<Py<PyDict>>,
    ) -> Self {
        let verdict = verdict.unwrap_or_else(|| status.replace("unsettled", "unchecked"));
        let extra = extra.unwrap_or_else(|| PyDict::new(py).unbind());
        Self { status, message, verdict, moves, optimum, legal_moves, eaten, id, meta, extra }
    }

    fn __bool__(&self) -> bool {
        self.status == "right"
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.findings() == other.findings()
    }

    fn __repr__(&self) -> String {
        let colon = if self.message.is_empty() { "" } else { ": " };
        format!("<snakepath.Verdict {}{colon}{}>", self.status, self.message)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        let Self { status, message, verdict, moves, optimum, legal_moves, eaten, id, meta, extra } = this.get();
        let state = (status, message, verdict, moves, optimum, legal_moves, eaten, id, meta, extra);
        Ok((this.get_type(), state.into_pyobject(this.py())?))
    }
}
