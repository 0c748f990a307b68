//! The searches behind [`crate::Planner`].

pub mod key_set;
pub mod meter;
pub mod position;
pub mod reference;
pub mod tuned;

/// How a search ended, when no limit stopped it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// It has a shortest route.
    Found,
    /// Walls cut every goal off.
    Walled,
    /// Walls allow a route, but the snake has none.
    Exhausted,
    /// No route is within the snake's health.
    Starved,
}
