//! The Python module. It only carries values across: every rule, parser and message is the library's.

mod answer;
mod arrays;
mod battle;
mod files;
mod generate;
mod grid;
mod many;
mod maps;
mod picture;
mod planner;
mod player;
mod puzzle;
mod result;
mod search;
mod value;
mod verdict;
mod verify;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arrays::{array_fates, array_next_moves},
        battle::Battle,
        files::{Chunk, loads, read, read_chunks},
        generate::generate,
        grid::Grid,
        many::solve_many,
        picture::{Picture, show},
        planner::{Planner, fates, moves, solve},
        player::Player,
        puzzle::Puzzle,
        result::Solution,
        verdict::Verdict,
        verify::{verify, verify_many},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }

    /// Runs the `snakepath` command with these arguments, the program's name first, and returns its exit status.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| snakepath_cli::run(arguments))
    }
}
