//! Exact routes for a snake on a grid: a mover whose own body blocks it.
//!
//! ```
//! use snakepath::{Grid, Outcome, Puzzle, Tail};
//!
//! let grid = Grid::from_rows(["....", ".#..", "...."])?;
//! let puzzle = Puzzle::new(grid, [(2, 1), (2, 2), (2, 3)], (0, 3))?.with_tail(Tail::Blocks);
//! match snakepath::solve(&puzzle) {
//!     Outcome::Shortest(route) => assert_eq!(route.to_string(), "LUURRR"),
//!     Outcome::Unreachable(why) => panic!("no route: {why}"),
//!     Outcome::Stopped { lower_bound, .. } => panic!("at least {lower_bound} moves"),
//! }
//! # Ok::<(), snakepath::PuzzleError>(())
//! ```
//!
//! A [`Planner`] solves many puzzles without allocating again, keeps to [`Limits`], and judges first moves.
//! [`Replay`] checks routes, and [`mod@format`] reads and writes files' contents. The library opens no file and has no
//! clock of its own.
#![forbid(unsafe_code)]

mod cell;
mod engine;
mod error;
pub mod format;
pub mod generate;
mod grid;
mod limits;
mod outcome;
mod planner;
mod puzzle;
mod random;
pub mod render;
mod replay;
mod route;
mod rules;
mod verify;

pub use cell::{Cell, Direction};
pub use error::PuzzleError;
pub use grid::Grid;
pub use limits::{Cancel, Clock, Limit, Limits, Progress};
pub use outcome::{Fate, FirstMove, Moves, Outcome, Reason};
pub use planner::{Engine, Planner, solve};
pub use puzzle::Puzzle;
pub use replay::{Collision, Replay, RouteFault};
pub use route::{Escape, Route};
pub use rules::Tail;
pub use verify::{Claim, Verdict};
