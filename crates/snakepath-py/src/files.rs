//! Puzzles from files: all at once, or in chunks for other machines.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyTuple};
use snakepath::Grid;
use snakepath::format::front_end::Block;
use snakepath::format::{Case, Format, MapError, Maps, Reader, Report};
use snakepath_cli::input::{MapCache, MapsIn, decode};

use crate::puzzle::Puzzle;
use crate::search::{Settings, amount, look_for_signals};
use crate::value::{self, invalid};

fn open(path: &Path) -> io::Result<std::fs::File> {
    let named = |error: io::Error| io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display()));
    std::fs::File::open(path).map_err(named)
}

fn format_or_auto(name: &str) -> PyResult<Option<Format>> {
    (!name.eq_ignore_ascii_case("auto")).then(|| name.parse().map_err(invalid)).transpose()
}

/// Reads every puzzle of a file in any format that the command reads. A `map_file` is relative to the file.
#[pyfunction]
#[pyo3(signature = (path, format="auto", *, return_exceptions=false))]
pub fn read(py: Python<'_>, path: PathBuf, format: &str, return_exceptions: bool) -> PyResult<Vec<Py<PyAny>>> {
    read_from(py, open(&path)?, Some(&path), format, return_exceptions)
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
    let (mut reader, cache) = (Reader::new(decode(source), format_or_auto(format)?), MapCache::default());
    let (maps, mut puzzles) = (MapsIn(path.and_then(Path::parent).unwrap_or(Path::new("")), &cache), Vec::new());
    while let Some(cases) = py.detach(|| reader.next_cases(&maps)) {
        py.check_signals()?;
        for case in cases {
            puzzles.push(match case {
                Ok(case) => Py::new(py, Puzzle(case.into()))?.into_any(),
                Err(mut error) => {
                    error.file = path.map(|path| path.display().to_string());
                    if !return_exceptions {
                        return Err(invalid(error));
                    }
                    invalid(error).into_value(py).into_any()
                }
            });
        }
    }
    Ok(puzzles)
}

/// Cuts a file into chunks of at most `size` puzzles, as it is read.
#[pyfunction]
#[pyo3(signature = (path, format="auto", *, size=None))]
pub fn read_chunks(path: PathBuf, format: &str, size: Option<f64>) -> PyResult<Chunks> {
    const USUAL_SIZE: u64 = 2000;
    let reader = Reader::new(Box::new(decode(open(&path)?)) as Box<dyn Read + Send>, format_or_auto(format)?);
    let size = amount("size", size, 1)?.unwrap_or(USUAL_SIZE) as usize;
    Ok(Chunks { reader: reader.into(), path, size, maps: MapCache::default() })
}

#[pyclass(module = "snakepath", frozen)]
pub struct Chunks {
    reader: Mutex<Reader<Box<dyn Read + Send>>>,
    path: PathBuf,
    size: usize,
    maps: MapCache,
}

/// Notes each map that is asked for, as its rows.
struct Packer<'a>(MapsIn<'a>, RefCell<PackedMaps>);
type PackedMaps = BTreeMap<String, Result<Vec<String>, String>>;

impl Maps for Packer<'_> {
    fn load(&self, path: &str) -> Result<Arc<Grid>, MapError> {
        let map = self.0.load(path);
        self.1
            .borrow_mut()
            .entry(path.into())
            .or_insert_with(|| map.as_ref().map(|grid| grid.to_rows()).map_err(MapError::to_string));
        map
    }
}

struct Unpacked(BTreeMap<String, Result<Arc<Grid>, String>>);

impl Maps for Unpacked {
    fn load(&self, path: &str) -> Result<Arc<Grid>, MapError> {
        Ok(self.0.get(path).ok_or("the chunk does not hold this map")?.clone()?)
    }
}

#[pymethods]
impl Chunks {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self) -> PyResult<Option<Chunk>> {
        let (file, mut reader) =
            (self.path.display().to_string(), self.reader.lock().unwrap_or_else(PoisonError::into_inner));
        let packer = Packer(MapsIn(self.path.parent().unwrap_or(Path::new("")), &self.maps), RefCell::default());
        let block = match reader.next_block(self.size) {
            Ok(None) => return Ok(None),
            Ok(Some(block)) => Ok(block),
            Err(mut error) => {
                error.file = Some(file.clone());
                Err(serde_json::to_string(&error).map_err(invalid)?)
            }
        };
        // A field's name may also be written with escapes.
        let may_name_maps = |block: &&Block| {
            [&b"map_file"[..], b"\\u"].iter().any(|mark| memchr::memmem::find(&block.text, mark).is_some())
        };
        if let Some(block) = block.as_ref().ok().filter(may_name_maps) {
            (0..block.len()).for_each(|index| _ = block.parse(index, &packer, &mut Case::default()));
        }
        Ok(Some(Chunk { block, file, maps: packer.1.into_inner() }))
    }
}

/// Some puzzles in a row, still as text. It holds their maps and their place in the file, so that it can be pickled and
/// solved on a machine that has none of the files.
#[pyclass(module = "snakepath", frozen)]
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Chunk {
    /// Or the result that stands for the rest of a file that cannot be read.
    block: Result<Block, String>,
    file: String,
    maps: PackedMaps,
}

#[pymethods]
impl Chunk {
    /// The dicts that `snakepath solve --output json` prints for these puzzles. The options are those of `solve`.
    #[pyo3(signature = (*, count=None, engine="auto", time_limit=None, node_limit=None, memory_limit=None))]
    fn solve<'py>(
        &self,
        py: Python<'py>,
        count: Option<f64>,
        engine: &str,
        time_limit: Option<f64>,
        node_limit: Option<f64>,
        memory_limit: Option<f64>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (settings, count) =
            (Settings::new(engine, time_limit, node_limit, memory_limit)?, amount("count", count, 1)?);
        let block = match &self.block {
            Ok(block) => block,
            Err(invalid) => return Ok(vec![value::from_json(py, invalid)?]),
        };
        let grid = |rows: Vec<String>| Grid::from_rows(rows).map(Arc::new).map_err(|error| error.to_string());
        let maps = Unpacked(self.maps.clone().into_iter().map(|(name, rows)| (name, rows.and_then(grid))).collect());
        let solved = settings.run(py, |planner| {
            let solve = |index| {
                let mut case = Case::default();
                block
                    .parse(index, &maps, &mut case)
                    .map(|()| (planner.count(&case.puzzle, count.unwrap_or(0)).clone(), case))
            };
            (0..block.len()).take_while(|_| look_for_signals().is_continue()).map(solve).collect::<Vec<_>>()
        })?;
        let results = solved.into_iter().map(|solved| match solved {
            Ok((found, case)) => value::to_dict(
                py,
                &Report { count: found.count, count_up_to: count.unwrap_or(0), ..Report::new(&case, &found.outcome) },
            ),
            Err(mut error) => {
                error.file = Some(self.file.clone());
                value::to_dict(py, &error)
            }
        });
        results.collect()
    }

    fn __len__(&self) -> usize {
        self.block.as_ref().map_or(1, Block::len)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let (py, chunk) = (this.py(), this.get());
        let text = PyBytes::new(py, chunk.block.as_ref().map_or(&[], |block| &block.text));
        let state = (serde_json::to_string(chunk).map_err(invalid)?, text);
        Ok((this.get_type().getattr(intern!(py, "_restore"))?, state.into_pyobject(py)?))
    }

    #[staticmethod]
    fn _restore(fields: &str, text: &[u8]) -> PyResult<Self> {
        let mut chunk: Self = serde_json::from_str(fields).map_err(invalid)?;
        chunk.block.iter_mut().for_each(|block| block.text = text.into());
        Ok(chunk)
    }
}
