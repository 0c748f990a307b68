//! Files as text, and the maps that they name.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use encoding_rs_io::DecodeReaderBytesBuilder;
use snakepath::Grid;
use snakepath::format::{MAX_CASE_BYTES, Maps, read_map};

/// Past this many cells in all, the maps that were read are dropped.
const CACHED_CELLS: u64 = 1 << 30;

/// `source` as UTF-8: a byte-order mark is dropped, and one of UTF-16 has the text converted.
pub fn decode<R: Read + Send>(source: R) -> impl Read + Send {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// The name of an input in messages.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".into() } else { path.display().to_string() }
}

fn is_stdin(path: &Path) -> bool {
    path == "-"
}

/// Opens a file, or standard input for `-`, as UTF-8.
pub(crate) fn open(path: &Path, what: &str) -> io::Result<Box<dyn Read + Send>> {
    if !is_stdin(path) {
        return Ok(Box::new(decode(File::open(path)?)));
    }
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        crate::sink::warn(&format!(
            "waiting for {what} on standard input: type or paste, and end with {end}; or name a file"
        ));
    }
    Ok(Box::new(decode(io::stdin())))
}

/// The maps of one batch, each read once.
#[derive(Debug, Default)]
pub struct MapCache(Mutex<HashMap<PathBuf, Result<Arc<Grid>, String>>>);

/// Finds maps relative to a folder.
#[derive(Clone, Copy, Debug)]
pub struct MapsIn<'a>(pub &'a Path, pub &'a MapCache);

impl Maps for MapsIn<'_> {
    fn load(&self, path: &str) -> Result<Arc<Grid>, String> {
        let (path, mut cache) = (self.0.join(path), self.1.0.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(known) = cache.get(&path) {
            return known.clone();
        }
        let cells =
            |map: &Result<Arc<Grid>, String>| map.as_ref().map_or(0, |grid| grid.rows() * grid.cols()).max(1 << 18);
        if cache.values().map(|map| u64::from(cells(map))).sum::<u64>() > CACHED_CELLS {
            cache.clear();
        }
        cache.entry(path).or_insert_with_key(|path| load_map(path).map(Arc::new)).clone()
    }
}

/// Reads a Moving AI map.
pub fn load_map(path: &Path) -> Result<Grid, String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| decode(file).take(MAX_CASE_BYTES as u64).read_to_end(&mut bytes));
    read.map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    read_map(&String::from_utf8_lossy(&bytes))
        .map_err(|error| format!("{}:{}: {}", path.display(), error.line, error.cause))
}
