//! Searches that each decide one question about a position, within a given effort.

pub mod depth_first;
pub mod fatal;
pub mod lasting;
mod leaps;
pub mod learning;
mod lost;
pub mod nogood;
pub mod route_within;
pub mod survival;
mod tallies;
pub mod way_on;
