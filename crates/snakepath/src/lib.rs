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
//! A [`Planner`] solves many puzzles in the same memory, keeps to [`Limits`], and judges first moves. A [`Position`]
//! plays moves and takes them back, [`Replay`] checks routes, and [`mod@format`] reads and writes files' contents. The
//! library opens no file.
#![forbid(unsafe_code)]

mod cell;

mod cover;
mod engine;
mod error;
pub mod format;
pub mod generate;
pub mod grade;
mod grid;
mod limits;
mod moves;
mod name;
mod outcome;
mod planner;
mod player;
mod position;
mod puzzle;
mod random;
pub mod render;
mod replay;
mod rivals;
mod route;
mod rules;
mod verdict;

pub use cell::{Axes, Cell, Direction};
#[doc(hidden)]
pub use engine::tuned::Rule;
pub use error::PuzzleError;
pub use grid::Grid;
pub use limits::{Cancel, Clock, Limit, Limits, Progress};
pub use moves::{Fate, FirstMove, Moves};
pub use name::NameError;
pub use outcome::{Outcome, Reason, Solution, Tally};
pub use planner::{Engine, Planner, solve};
pub use player::*;
pub use position::{PlayError, Position};
pub use puzzle::{Food, Objective, Puzzle, Rival};
pub use replay::{Collision, Replay, RouteFault};
pub use rivals::*;
pub use route::*;
pub use rules::Tail;
pub use verdict::{Claim, Verdict};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
