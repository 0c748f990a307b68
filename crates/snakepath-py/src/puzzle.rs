//! `Puzzle`, and how a dict becomes one.

use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use snakepath::format::front_end::{Fields, Opens, Request};
use snakepath::format::{Case, Format};
use snakepath::grade::Answer;
use snakepath::{Cell, Position};
use snakepath_cli::input::MapCache;

use crate::grid::{self, Grid};
use crate::maps::LocalMaps;
use crate::value::{self, invalid};

type Pair = (u32, u32);

/// A board, a snake, its goals and its rules, checked once.
///
/// It takes the fields of the JSON form, so `Puzzle(**fields)` works too. Cells are `(row, col)` from the top left
/// unless `axes` says otherwise, and the snake is given head first.
#[pyclass(module = "snakepath", frozen)]
pub struct Puzzle(pub Arc<Case>);

/// A `Puzzle`, or a dict in the JSON form, or a Battlesnake request.
pub fn case_of(object: &Bound<'_, PyAny>, maps: &MapCache) -> PyResult<Arc<Case>> {
    if let Ok(puzzle) = object.cast::<Puzzle>() {
        return Ok(Arc::clone(&puzzle.get().0));
    }
    let Some(dict) = value::as_dict(object)? else {
        return Err(PyTypeError::new_err(format!("expected a Puzzle or a dict, not {}", object.get_type().name()?)));
    };
    let (mut grid, mut entries) = (None, Vec::with_capacity(dict.len()));
    for (key, value) in dict.iter().collect::<Vec<_>>() {
        let name = key.cast::<PyString>().ok().map(|name| name.to_str()).transpose()?.unwrap_or_default();
        if Request::is_own_field(name) {
            let case = value::read::<Request>(object)?.build().map_err(|(_, cause)| invalid(cause))?;
            let id = dict.get_item(intern!(dict.py(), "id"))?.map(|id| value::read(&id)).transpose()?;
            return with_id(case, id.flatten());
        }
        let ready = if name == "map" { grid::ready_made(&value)? } else { None };
        match ready {
            Some(_) => grid = ready,
            // It may hold any object, and a search has no use for it.
            None if name == "meta" => {}
            None => entries.push((key, value)),
        }
    }
    let mut fields: Fields<'_, serde_json::Value> = value::read_entries(entries)?;
    let (id, maps) = (fields.id.take(), LocalMaps::new(maps));
    fields.grid = grid;
    with_id(fields.build(&maps).map_err(|(_, cause)| maps.raise(cause))?.into(), id)
}

fn with_id(case: Case, id: Option<serde_json::Value>) -> PyResult<Arc<Case>> {
    Ok(if let Some(id) = id { case.with_id(&id).map_err(invalid)? } else { case }.into())
}

/// A `meta` may be any object. What JSON cannot hold is kept as its `repr`.
pub fn with_meta(case: Case, meta: &Bound<'_, PyAny>) -> PyResult<Case> {
    let plain: serde_json::Value =
        value::read(meta).or_else(|_| PyResult::Ok(meta.repr()?.to_string_lossy().into()))?;
    case.with_meta(&plain).map_err(invalid)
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

/// Cells as the puzzle's `axes` write them.
pub fn pairs(puzzle: &snakepath::Puzzle, cells: impl IntoIterator<Item = Cell>) -> Vec<Pair> {
    cells.into_iter().map(|cell| puzzle.axes().write(cell, puzzle.grid().rows()).into()).collect()
}

fn triples<T>(puzzle: &snakepath::Puzzle, cells: impl Iterator<Item = (Cell, T)>) -> Vec<(u32, u32, T)> {
    let (cells, thirds): (Vec<_>, Vec<_>) = cells.unzip();
    pairs(puzzle, cells).into_iter().zip(thirds).map(|((first, second), third)| (first, second, third)).collect()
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
        let mut case = case_of(fields, &MapCache::default())?;
        let meta = value::as_dict(fields)?.map(|dict| dict.get_item(intern!(dict.py(), "meta"))).transpose()?.flatten();
        if let Some(meta) = meta.filter(|meta| !meta.is_none()) {
            case = with_meta(Arc::unwrap_or_clone(case), &meta)?.into();
        }
        Ok(Self(case))
    }

    /// The JSON form; for a Battlesnake position, a request, unless play has made it one that no request can say.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        value::from_json(py, &self.0.store().map_err(invalid)?)
    }

    /// The puzzle as a file of this format. Raises `ValueError` if the format cannot say it.
    #[pyo3(signature = (format="drawing"))]
    fn to_text(&self, format: &str) -> PyResult<String> {
        let format: Format = format.parse().map_err(invalid)?;
        Ok(format.write(&self.0).map_err(invalid)? + format.footer())
    }

    /// The puzzle that is left after these moves, in any spelling of a route. The body, growth, food, closed cells and
    /// health all advance. An illegal move raises `ValueError`.
    fn play(&self, moves: &Bound<'_, PyAny>) -> PyResult<Self> {
        let answer = Answer::from_value(value::source(moves))?;
        let answer = answer.on(&self.0.puzzle);
        let route =
            answer.claim().and_then(|claim| claim.route()).ok_or_else(|| invalid("expected moves, such as \"LU\""))?;
        let mut case = Case::from(self.0.puzzle.after(route.moves()).map_err(invalid)?);
        (case.id, case.format, case.number) = (self.0.id.clone(), self.0.format, self.0.number);
        case.meta.clone_from(&self.0.meta);
        case.unmodelled.clone_from(&self.0.unmodelled);
        Ok(Self(case.into()))
    }

    /// The letters of the moves that `play` takes.
    #[getter]
    fn legal_moves(&self) -> String {
        Position::new(&self.0.puzzle).legal_moves().map(|direction| direction.letter()).collect()
    }

    /// Whether a route ends here.
    #[getter]
    fn done(&self) -> bool {
        Position::new(&self.0.puzzle).is_done()
    }

    /// The `id`, or `None`.
    #[getter]
    fn id<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        id_of(py, &self.0)
    }

    /// The `meta`, as JSON holds it, or `None`.
    #[getter]
    fn meta<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.meta.as_ref().map(|meta| value::from_json(py, meta.get())).transpose()
    }

    /// The walls.
    #[getter]
    fn map(&self) -> Grid {
        Grid(Arc::clone(self.0.puzzle.grid()))
    }

    /// The cells, head first. A last cell that repeats is growth still owed.
    #[getter]
    fn snake(&self) -> Vec<Pair> {
        pairs(&self.0.puzzle, self.0.puzzle.snake().iter().copied())
    }

    /// The goals, sorted.
    #[getter]
    fn goals(&self) -> Vec<Pair> {
        pairs(&self.0.puzzle, self.0.puzzle.goals().iter().copied())
    }

    /// `(row, col, move)`: the head may enter that cell from that move on, or `"never"`.
    #[getter]
    fn closed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let closed = self.0.puzzle.closed().iter().map(|&(cell, opens)| (cell, Opens(opens)));
        Ok(pythonize::pythonize(py, &triples(&self.0.puzzle, closed))?)
    }

    /// `(row, col, rank)` for each food that is left.
    #[getter]
    fn food(&self) -> Vec<(u32, u32, u32)> {
        triples(&self.0.puzzle, self.0.puzzle.food().iter().map(|food| (food.cell, food.rank)))
    }

    /// The cells of the food that is still to come, in order.
    #[getter]
    fn queue(&self) -> Vec<Pair> {
        pairs(&self.0.puzzle, self.0.puzzle.queue().iter().copied())
    }

    /// The segments that each meal adds.
    #[getter]
    fn growth(&self) -> u32 {
        self.0.puzzle.growth()
    }

    /// How the snake must lie at the end, or `None`.
    #[getter]
    fn pose(&self) -> Option<Vec<Pair>> {
        self.0.puzzle.pose().map(|pose| pairs(&self.0.puzzle, pose.iter().copied()))
    }

    /// The health, or `None`.
    #[getter]
    fn health(&self) -> Option<u32> {
        self.0.puzzle.health()
    }

    /// `(row, col, damage)` for each cell that hurts or heals.
    #[getter]
    fn hazards(&self) -> Vec<(u32, u32, i32)> {
        triples(&self.0.puzzle, self.0.puzzle.hazards().iter().copied())
    }

    /// The cells of each other snake, head first.
    #[getter]
    fn rivals(&self) -> Vec<Vec<Pair>> {
        self.0.puzzle.rivals().iter().map(|rival| pairs(&self.0.puzzle, rival.snake.iter().copied())).collect()
    }

    /// The kind of Battlesnake game that it is a position of, as the JSON form writes it.
    #[getter]
    fn ruleset(&self) -> String {
        self.0.puzzle.ruleset().to_string()
    }

    /// How its cells are written: `"row-col"`, `"x-y"` or `"x-y-up"`.
    #[getter]
    fn axes(&self) -> &'static str {
        self.0.puzzle.axes().name()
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
        let ((rows, cols), length) = (puzzle.grid().size(), puzzle.snake().len());
        format!(
            "<snakepath.Puzzle{id}: {rows} x {cols}, length {length}, head {:?}>",
            pairs(puzzle, [puzzle.head()])[0]
        )
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let case = &this.get().0;
        let state = (Format::Json.write(case).map_err(invalid)?, case.format.name(), case.number, &case.unmodelled);
        Ok((this.get_type().getattr(intern!(this.py(), "_restore"))?, state.into_pyobject(this.py())?))
    }

    #[staticmethod]
    #[pyo3(signature = (text, format, number, unmodelled=Vec::new()))]
    fn _restore(text: &str, format: &str, number: u64, unmodelled: Vec<String>) -> PyResult<Self> {
        let mut case = Case::restore(text).map_err(invalid)?;
        (case.format, case.number, case.unmodelled) = (format.parse().map_err(invalid)?, number, unmodelled);
        Ok(Self(case.into()))
    }
}

pub fn is_same(one: &Case, other: &Case) -> bool {
    one.puzzle == other.puzzle && one.id.as_ref().map(|id| id.get()) == other.id.as_ref().map(|id| id.get())
}
