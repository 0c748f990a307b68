//! Files as text, and the maps that they name.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use encoding_rs_io::DecodeReaderBytesBuilder;
use snakepath::Grid;
use snakepath::format::{MAX_CASE_BYTES, MapError, Maps, read_map};

/// Past this many cells in all, the maps that were read are dropped.
const CACHED_CELLS: u64 = 1 << 30;

/// `source` as UTF-8: a byte-order mark is dropped, and one of UTF-16 has the text converted.
pub fn decode<R: Read + Send>(source: R) -> impl Read + Send {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// A file, or standard input for `-`.
pub(crate) struct Source {
    path: PathBuf,
    /// A copy of what cannot be read twice. It has no name, so it goes however the process ends.
    copy: Option<File>,
}

impl Source {
    pub fn new(path: &Path) -> Self {
        Self { path: path.into(), copy: None }
    }

    /// These files, or standard input if there are none.
    pub fn all(files: &[PathBuf]) -> Vec<Self> {
        if files.is_empty() {
            vec![Self::new(Path::new("-"))]
        } else {
            files.iter().map(|file| Self::new(file)).collect()
        }
    }

    /// Its name in messages.
    pub fn name(&self) -> String {
        if self.is_stdin() { "<stdin>".into() } else { self.path.display().to_string() }
    }

    /// Where its `map_file`s are.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Its size, if that is known.
    pub fn bytes(&self) -> Option<u64> {
        self.path.metadata().ok().filter(|file| file.is_file() && !self.is_stdin()).map(|file| file.len())
    }

    pub fn is_typed(&self) -> bool {
        self.is_stdin() && self.copy.is_none() && io::stdin().is_terminal()
    }

    fn is_stdin(&self) -> bool {
        self.path == Path::new("-")
    }

    /// Opens it as UTF-8. `what` tells a user at a terminal what to type.
    pub fn open(&self, what: &str) -> io::Result<Box<dyn Read + Send>> {
        if self.is_typed() {
            let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            crate::sink::warn(&format!(
                "waiting for {what} on standard input: type or paste, and end with {end}; or name a file"
            ));
        }
        Ok(match &self.copy {
            Some(copy) => {
                let mut copy = copy.try_clone()?;
                copy.rewind()?;
                Box::new(copy)
            }
            None if self.is_stdin() => Box::new(decode(io::stdin())),
            None => Box::new(decode(File::open(&self.path)?)),
        })
    }

    /// Makes it possible to open it several times, one after the other.
    pub fn keep(&mut self) -> Result<(), String> {
        if self.bytes().is_none() && self.copy.is_none() {
            let copy = |mut copy: File| io::copy(&mut self.open("puzzles")?, &mut copy).map(|_| copy);
            self.copy = Some(
                tempfile::tempfile().and_then(copy).map_err(|error| format!("cannot read {}: {error}", self.name()))?,
            );
        }
        Ok(())
    }
}

/// The maps of one batch, each read once.
#[derive(Debug, Default)]
pub struct MapCache(Mutex<HashMap<PathBuf, Result<Arc<Grid>, MapError>>>);

/// Finds maps relative to a folder.
#[derive(Clone, Copy, Debug)]
pub struct MapsIn<'a>(pub &'a Path, pub &'a MapCache);

impl Maps for MapsIn<'_> {
    fn load(&self, path: &str) -> Result<Arc<Grid>, MapError> {
        let (path, mut cache) = (self.0.join(path), self.1.0.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(known) = cache.get(&path) {
            return known.clone();
        }
        let cells =
            |map: &Result<Arc<Grid>, MapError>| map.as_ref().map_or(0, |grid| grid.rows() * grid.cols()).max(1 << 18);
        if cache.values().map(|map| u64::from(cells(map))).sum::<u64>() > CACHED_CELLS {
            cache.clear();
        }
        cache
            .entry(path)
            .or_insert_with_key(|path| load_map(path).map(Arc::new).map_err(|error| error.to_string().into()))
            .clone()
    }
}

/// Reads a Moving AI map. A fault in its contents is an error of the kind `InvalidData`.
pub fn load_map(path: &Path) -> io::Result<Grid> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| decode(file).take(MAX_CASE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display())))?;
    let invalid = |cause: String| io::Error::new(io::ErrorKind::InvalidData, format!("{}:{cause}", path.display()));
    if bytes.len() > MAX_CASE_BYTES {
        return Err(invalid(format!(" a map of more than {} MB is over the limit", MAX_CASE_BYTES >> 20)));
    }
    read_map(&String::from_utf8_lossy(&bytes)).map_err(|error| invalid(format!("{}: {}", error.line, error.cause)))
}
