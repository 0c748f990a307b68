//! `Puzzle`, and the ways to get one.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString, PyTuple};
use snakepath::Cell;
use snakepath::format::{Case, Fields, Format, Reader, Request};
use snakepath_cli::input::{MapCache, MapsIn, decode};

use crate::grid::{self, Grid};
use crate::value::{self, invalid};

/// A board, a snake, its goals and its rules, checked once.
///
/// It takes the fields of the JSON form, so `Puzzle(**fields)` works too. Cells are `(row, col)` from the top left,
/// and the snake is given head first.
#[pyclass(module = "snakepath", frozen)]
pub struct Puzzle(pub Arc<Case>);

/// A `Puzzle`, or a dict in the JSON form, or a Battlesnake request.
pub fn case_of(object: &Bound<'_, PyAny>, maps: &MapCache) -> PyResult<Arc<Case>> {
    if let Ok(puzzle) = object.cast::<Puzzle>() {
        return Ok(Arc::clone(&puzzle.get().0));
    }
    let Ok(dict) = object.cast::<PyDict>() else {
        return Err(PyTypeError::new_err(format!("expected a Puzzle or a dict, not {}", object.get_type().name()?)));
    };
    let (mut grid, mut entries) = (None, Vec::with_capacity(dict.len()));
    for (key, value) in dict.iter().collect::<Vec<_>>() {
        match key.cast::<PyString>().ok().map(|name| name.to_str()).transpose()? {
            Some(name) if Request::is_own_field(name) => {
                let (puzzle, rivals) = value::read::<Request>(object)?.build().map_err(|(_, cause)| invalid(cause))?;
                return Ok(Case { format: Format::Battlesnake, rivals, ..Case::from(puzzle) }.into());
            }
            Some("map") if let Some(ready) = grid::ready_made(&value)? => grid = Some(ready),
            // It may hold any object.
            Some("meta") => {}
            _ => entries.push((key, value)),
        }
    }
    let mut fields: Fields<'_, serde_json::Value> = value::read_entries(entries.into_iter())?;
    let id = fields.id.take();
    fields.grid = grid;
    let case = Case::from(fields.build(&MapsIn(Path::new(""), maps)).map_err(|(_, cause)| invalid(cause))?);
    Ok(if let Some(id) = id { case.with_id(&id).map_err(invalid)? } else { case }.into())
}

/// Named fields with some given by position, as one dict.
pub fn merge<'py>(
    py: Python<'py>,
    named: Option<&Bound<'py, PyDict>>,
    given: [(&str, Option<&Bound<'py, PyAny>>); 3],
) -> PyResult<Bound<'py, PyAny>> {
    let fields = named.map_or_else(|| Ok(PyDict::new(py)), |named| named.copy())?;
    given.into_iter().try_for_each(|(name, value)| value.map_or(Ok(()), |value| fields.set_item(name, value)))?;
    Ok(fields.into_any())
}

pub fn pairs(cells: impl IntoIterator<Item = Cell>) -> Vec<(u32, u32)> {
    cells.into_iter().map(|cell| (cell.row, cell.col)).collect()
}

pub fn id_of<'py>(py: Python<'py>, case: &Case) -> PyResult<Option<Bound<'py, PyAny>>> {
    case.id.as_ref().map(|id| value::from_json(py, id.get())).transpose()
}

#[pymethods]
impl Puzzle {
    #[new]
    #[pyo3(signature = (map=None, snake=None, goal=None, **fields))]
    fn new<'py>(
        py: Python<'py>,
        map: Option<&Bound<'py, PyAny>>,
        snake: Option<&Bound<'py, PyAny>>,
        goal: Option<&Bound<'py, PyAny>>,
        fields: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Self> {
        Self::from_dict(&merge(py, fields, [("map", map), ("snake", snake), ("goal", goal)])?)
    }

    /// Reads a dict in the JSON form, or a Battlesnake `/move` request.
    #[staticmethod]
    fn from_dict(fields: &Bound<'_, PyAny>) -> PyResult<Self> {
        case_of(fields, &MapCache::default()).map(Self)
    }

    /// The JSON form; for a Battlesnake position, a request.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        value::from_json(py, &self.0.store().map_err(invalid)?)
    }

    /// The puzzle as a file of this format. Raises `ValueError` if the format cannot say it.
    #[pyo3(signature = (format="drawing"))]
    fn to_text(&self, format: &str) -> PyResult<String> {
        let format: Format = format.parse().map_err(invalid)?;
        Ok(format.write(&self.0).map_err(invalid)? + format.footer())
    }

    /// The `id`, or `None`.
    #[getter]
    fn id<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        id_of(py, &self.0)
    }

    /// The walls.
    #[getter]
    fn map(&self) -> Grid {
        Grid(Arc::clone(self.0.puzzle.grid()))
    }

    /// The cells, head first. A last cell that repeats is growth still owed.
    #[getter]
    fn snake(&self) -> Vec<(u32, u32)> {
        pairs(self.0.puzzle.snake().iter().copied())
    }

    /// The goals, sorted.
    #[getter]
    fn goals(&self) -> Vec<(u32, u32)> {
        pairs(self.0.puzzle.goals().iter().copied())
    }

    /// `(row, col, move)`: the head may enter that cell from that move on.
    #[getter]
    fn closed(&self) -> Vec<(u32, u32, u32)> {
        self.0.puzzle.closed().iter().map(|&(cell, opens)| (cell.row, cell.col, opens)).collect()
    }

    /// `"vacates"` or `"blocks"`.
    #[getter]
    fn tail(&self) -> &'static str {
        self.0.puzzle.tail().name()
    }

    /// Whether the edges join.
    #[getter]
    fn wrap(&self) -> bool {
        self.0.puzzle.wraps()
    }

    /// Whether only a meal that the snake survives counts.
    #[getter]
    fn safe(&self) -> bool {
        self.0.puzzle.is_safe()
    }

    fn __eq__(&self, other: &Self) -> bool {
        is_same(&self.0, &other.0)
    }

    fn __hash__(&self) -> u64 {
        std::hash::BuildHasher::hash_one(
            &std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::new(),
            &self.0.puzzle,
        )
    }

    fn __repr__(&self) -> String {
        let (puzzle, id) = (&self.0.puzzle, self.0.id.as_ref().map(|id| format!(" {id}")).unwrap_or_default());
        let (grid, head) = (puzzle.grid(), puzzle.head());
        format!(
            "<snakepath.Puzzle{id}: {} x {}, length {}, head ({}, {})>",
            grid.rows(),
            grid.cols(),
            puzzle.snake().len(),
            head.row,
            head.col
        )
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let case = &this.get().0;
        Ok((
            this.get_type().getattr(intern!(this.py(), "_restore"))?,
            (case.store().map_err(invalid)?, case.format.name(), case.number).into_pyobject(this.py())?,
        ))
    }

    #[staticmethod]
    fn _restore(text: &str, format: &str, number: u64) -> PyResult<Self> {
        Ok(Self(
            Case { format: format.parse().map_err(invalid)?, number, ..Case::restore(text).map_err(invalid)? }.into(),
        ))
    }
}

pub fn is_same(one: &Case, other: &Case) -> bool {
    one.puzzle == other.puzzle
        && one.rivals == other.rivals
        && one.id.as_ref().map(|id| id.get()) == other.id.as_ref().map(|id| id.get())
}

/// Reads every puzzle of a file in any format that the command reads. A `map_file` is relative to the file.
#[pyfunction]
#[pyo3(signature = (path, format="auto", *, return_exceptions=false))]
pub fn read(py: Python<'_>, path: PathBuf, format: &str, return_exceptions: bool) -> PyResult<Vec<Py<PyAny>>> {
    let file = std::fs::File::open(&path)
        .map_err(|error| std::io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display())))?;
    read_from(py, file, Some(&path), format, return_exceptions)
}

/// Like `read`, from the contents of a file.
#[pyfunction]
#[pyo3(signature = (text, format="auto", *, return_exceptions=false))]
pub fn loads(text: &Bound<'_, PyAny>, format: &str, return_exceptions: bool) -> PyResult<Vec<Py<PyAny>>> {
    let bytes = match text.cast::<PyBytes>() {
        Ok(bytes) => bytes.as_bytes(),
        Err(_) => text.cast::<PyString>()?.to_str()?.as_bytes(),
    };
    read_from(text.py(), bytes, None, format, return_exceptions)
}

fn read_from(
    py: Python<'_>,
    source: impl Read + Send,
    path: Option<&Path>,
    format: &str,
    return_exceptions: bool,
) -> PyResult<Vec<Py<PyAny>>> {
    let format = (!format.eq_ignore_ascii_case("auto")).then(|| format.parse().map_err(invalid)).transpose()?;
    let (mut reader, cache, mut puzzles) = (Reader::new(decode(source), format), MapCache::default(), Vec::new());
    let maps = MapsIn(path.and_then(Path::parent).unwrap_or(Path::new("")), &cache);
    while let Some(cases) = py.detach(|| reader.next_cases(&maps)) {
        py.check_signals()?;
        for case in cases {
            puzzles.push(match case {
                Ok(case) => Py::new(py, Puzzle(case.into()))?.into_any(),
                Err(mut error) => {
                    error.file = path.map(|path| path.display().to_string());
                    if return_exceptions {
                        invalid(error).into_value(py).into_any()
                    } else {
                        return Err(invalid(error));
                    }
                }
            });
        }
    }
    Ok(puzzles)
}
