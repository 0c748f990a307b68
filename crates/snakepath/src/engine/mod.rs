//! The searches behind [`crate::Planner`]. `docs/search.md` tells how they fit together.

pub mod best;
pub mod key_set;
pub mod meter;
pub mod reference;
pub mod safety_net;
pub mod state;
pub mod tuned;

use crate::{Direction, Puzzle};

/// A puzzle after some legal moves, which every route must start with.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub puzzle: &'a Puzzle,
    pub opening: &'a [Direction],
}

/// How a search for a route ended, when no limit stopped it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// The best route is a shortest one.
    Shortest,
    /// Walls cut every goal off.
    Walled,
    /// There is no route, whatever the health.
    Exhausted,
    /// No route is within the snake's health.
    Starved,
}
