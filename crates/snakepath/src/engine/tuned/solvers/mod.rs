//! One solver for each objective. Each moves the bounds of a [`crate::engine::best::Best`] until they meet.

pub mod explain;
mod first_way;
mod from_loop;
pub mod goal;
pub mod hazards;
pub mod one_line;
mod safe_meal;
pub mod shortest;
pub mod small_board;
pub mod staged;
pub mod tour;
