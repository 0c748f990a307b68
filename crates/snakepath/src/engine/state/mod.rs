//! A position in the form that is quick to play on: the tuned engine's, and that of [`crate::Position`].

mod board;
mod flood;
mod food;
mod table;
mod trail;

pub use board::Board;
pub use flood::Flood;
pub use table::{Pages, SpotSet, Table};
pub use trail::Trail;
