//! The map files that a dict may name.

use std::cell::Cell;
use std::io;
use std::path::Path;
use std::sync::Arc;

use pyo3::prelude::*;
use snakepath::Grid;
use snakepath::format::{MapError, Maps};
use snakepath_cli::input::{MapCache, MapsIn};

use crate::value::invalid;

/// The maps of the working folder.
pub struct LocalMaps<'a> {
    maps: MapsIn<'a>,
    one_is_missing: Cell<bool>,
}

impl<'a> LocalMaps<'a> {
    pub fn new(cache: &'a MapCache) -> Self {
        Self { maps: MapsIn(Path::new(""), cache), one_is_missing: false.into() }
    }

    /// The exception for a puzzle that was refused.
    pub fn raise(&self, cause: String) -> PyErr {
        if self.one_is_missing.get() { io::Error::new(io::ErrorKind::NotFound, cause).into() } else { invalid(cause) }
    }
}

impl Maps for LocalMaps<'_> {
    fn load(&self, path: &str) -> Result<Arc<Grid>, MapError> {
        self.maps.load(path).inspect_err(|_| self.one_is_missing.set(!Path::new(path).exists()))
    }
}
