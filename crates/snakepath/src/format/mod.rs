//! The text of puzzle files and of results.
//!
//! ```
//! use snakepath::format::{Format, NoMaps, read_all};
//!
//! let cases = read_all("2 3\n21.\n#.@\n", None, &NoMaps);
//! let case = cases[0].as_ref().unwrap();
//! assert_eq!((case.format, case.puzzle.snake().len()), (Format::Cdoj, 2));
//! assert_eq!(Format::Drawing.write(case).unwrap(), ">H.\n#.@\n\n");
//! ```

mod battlesnake;
mod case;
mod cdoj;
mod contest;
mod drawing;
pub(crate) mod error;
pub(crate) mod frame;
pub(crate) mod id;
pub(crate) mod json;
mod moving_ai;
mod numbers;
mod poj;
mod reader;
mod report;
mod rows;
pub(crate) mod text;
mod write;

pub use case::{Case, Format, MapError, Maps, NoMaps};
pub use contest::{BeyondJudge, JudgeLimits};
pub use error::{InputError, Unwritable};
pub use frame::MAX_CASE_BYTES;
pub use id::LabelError;
pub use moving_ai::read_map;
pub use reader::{Reader, read_all};
pub use report::{FatesReport, MovesReport, PlanReport, Report, Stats};

/// What the command, the Python package and the web page share. It is no part of the interface, and may change.
#[doc(hidden)]
pub mod front_end {
    pub use super::battlesnake::Request;
    pub use super::json::{Fields, Opens, WallValues, reword};
    pub use super::reader::Block;
    pub use super::text::printable;
    pub use crate::verdict::count;
}
