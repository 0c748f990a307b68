//! `Grid`, and NumPy arrays as grids.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyType};

use crate::value::{self, invalid};

/// The walls of a board, read once, to use as the `map` of many puzzles.
///
/// `map` is a list of strings of `.` and `#`, or a 2-D NumPy array in which anything but 0 is a wall.
#[pyclass(module = "snakepath", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Grid(pub Arc<snakepath::Grid>);

/// The grid, if `map` is one or is an array. Rows of text are left to the library.
pub fn ready_made(map: &Bound<'_, PyAny>) -> PyResult<Option<Arc<snakepath::Grid>>> {
    let py = map.py();
    if let Ok(grid) = map.cast::<Grid>() {
        return Ok(Some(Arc::clone(&grid.get().0)));
    } else if map.is_instance_of::<PyList>() || !map.hasattr(intern!(py, "dtype"))? {
        return Ok(None);
    }
    let shape: Vec<usize> = map.getattr(intern!(py, "shape"))?.extract()?;
    let kind: char = map.getattr(intern!(py, "dtype"))?.getattr(intern!(py, "kind"))?.extract()?;
    let grid = match (kind, &shape[..]) {
        ('b' | 'i' | 'u' | 'f', &[rows, cols]) => {
            // The size is checked before anything is copied. `tobytes` gives row after row, whatever the layout.
            snakepath::Grid::open(rows, cols).map_err(invalid)?;
            let walls = map
                .call_method1(intern!(py, "astype"), (intern!(py, "bool"),))?
                .call_method0(intern!(py, "tobytes"))?;
            let walls = walls.cast::<PyBytes>()?.as_bytes();
            snakepath::Grid::from_fn(rows, cols, |cell| {
                walls.get(cell.row as usize * cols + cell.col as usize) != Some(&0)
            })
        }
        ('U' | 'S' | 'O' | 'T', [_, _]) => {
            let rows: Vec<Vec<String>> = value::read(map)?;
            snakepath::Grid::from_rows(rows.iter().map(|marks| marks.concat()).collect::<Vec<_>>())
        }
        ('U' | 'S' | 'O' | 'T', [_]) => return Ok(None),
        _ => {
            return Err(PyTypeError::new_err(format!(
                "a map is a 2-D array of numbers or characters, not one of shape {shape:?}"
            )));
        }
    };
    Ok(Some(grid.map_err(invalid)?.into()))
}

#[pymethods]
impl Grid {
    #[new]
    pub fn new(map: &Bound<'_, PyAny>) -> PyResult<Self> {
        let from_rows = || Ok(snakepath::Grid::from_rows(value::read::<Vec<String>>(map)?).map_err(invalid)?.into());
        ready_made(map)?.map_or_else(from_rows, Ok).map(Self)
    }

    /// Reads a Moving AI `.map` file.
    #[staticmethod]
    fn read(path: PathBuf) -> PyResult<Self> {
        snakepath_cli::input::load_map(&path).map(|grid| Self(grid.into())).map_err(invalid)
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
