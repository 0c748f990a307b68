//! `Grid`, and NumPy arrays as grids.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyType};
use snakepath::format::NoMaps;
use snakepath::format::front_end::{Fields, WallValues};

use crate::value::{self, invalid};

/// The walls of a board, read once, to use as the `map` of many puzzles.
///
/// `map` is rows of `.` and `#`, of 0 and 1 or of booleans, as lists or as a 2-D NumPy array.
#[pyclass(module = "snakepath", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Grid(pub Arc<snakepath::Grid>);

/// The grid, if `map` is one or is an array of numbers. Other rows are left to the library.
pub fn ready_made(map: &Bound<'_, PyAny>) -> PyResult<Option<(Arc<snakepath::Grid>, WallValues)>> {
    let (py, mut values) = (map.py(), WallValues::default());
    if let Ok(grid) = map.cast::<Grid>() {
        return Ok(Some((Arc::clone(&grid.get().0), values)));
    } else if map.is_instance_of::<PyList>() || !map.hasattr(intern!(py, "dtype"))? {
        return Ok(None);
    }
    let shape: Vec<usize> = map.getattr(intern!(py, "shape"))?.extract()?;
    let kind: char = map.getattr(intern!(py, "dtype"))?.getattr(intern!(py, "kind"))?.extract()?;
    let (rows, cols) = match (kind, &shape[..]) {
        ('b' | 'i' | 'u' | 'f', &[rows, cols]) => (rows, cols),
        ('U' | 'S' | 'O' | 'T', [_] | [_, _]) => return Ok(None),
        _ => {
            let message = format!("a map is a 2-D array of numbers or characters, not one of shape {shape:?}");
            return Err(PyTypeError::new_err(message));
        }
    };
    // The size is checked before anything is copied. `tobytes` gives row after row, whatever the layout.
    snakepath::Grid::open(rows, cols).map_err(invalid)?;
    let walls = map.call_method1(intern!(py, "astype"), (intern!(py, "bool"),))?;
    if kind != 'b' {
        let numbers = map.get_item(&walls)?.call_method1(intern!(py, "astype"), (intern!(py, "float64"),))?;
        let numbers = numbers.call_method0(intern!(py, "tobytes"))?;
        let numbers = numbers.cast::<PyBytes>()?.as_bytes().as_chunks().0.iter();
        numbers.for_each(|&bytes| _ = values.is_wall(f64::from_ne_bytes(bytes)));
    }
    let walls = walls.call_method0(intern!(py, "tobytes"))?;
    let walls = walls.cast::<PyBytes>()?.as_bytes();
    let is_wall = |cell: snakepath::Cell| walls.get(cell.row as usize * cols + cell.col as usize) != Some(&0);
    Ok(Some((snakepath::Grid::from_fn(rows, cols, is_wall).map_err(invalid)?.into(), values)))
}

#[pymethods]
impl Grid {
    #[new]
    pub fn new(map: &Bound<'_, PyAny>) -> PyResult<Self> {
        let grid = ready_made(map)?;
        let rows = grid.is_none().then(|| (intern!(map.py(), "map").clone().into_any(), map.clone()));
        let mut fields: Fields<'_, ()> = value::read_entries(rows.into_iter().collect())?;
        fields.grid = grid;
        fields.into_grid(&NoMaps).map(Self).map_err(|(_, cause)| invalid(cause))
    }

    /// Reads a Moving AI `.map` file.
    #[staticmethod]
    fn read(path: PathBuf) -> PyResult<Self> {
        snakepath_cli::input::load_map(&path).map(|grid| Self(grid.into())).map_err(value::file_error)
    }

    /// The rows and the columns.
    #[getter]
    fn shape(&self) -> (u32, u32) {
        (self.0.rows(), self.0.cols())
    }

    /// The rows as strings of `.` and `#`.
    fn to_rows(&self) -> Vec<String> {
        self.0.to_rows()
    }

    fn __repr__(&self) -> String {
        format!("<snakepath.Grid {} x {}>", self.0.rows(), self.0.cols())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> (Bound<'py, PyType>, (Vec<String>,)) {
        (this.get_type(), (this.get().to_rows(),))
    }
}
