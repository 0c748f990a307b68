//! What stays the same on the way to one meal.

use crate::player::laying::Layout;
use crate::{Tail, rules};

/// What becomes of a snake that cuts free cells off, as a **hole**.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Holes {
    /// Nothing, since its tail always makes way.
    Harmless,
    /// Nothing, if the hole opens in time: see `room.rs`.
    Timed,
    /// Food could kill it.
    Fatal,
}

#[derive(Clone, Copy)]
pub struct Errand<'a> {
    pub layout: &'a Layout,
    /// The cells that the snake covers at the start, head first.
    pub body: &'a [u32],
    /// Its length, with the growth that is owed.
    pub length: i32,
    /// Sorted. There is none just after a meal, when the next could appear anywhere.
    pub food: &'a [u32],
    pub has_food: &'a [bool],
    pub growth: i32,
    pub tail: Tail,
    pub holes: Holes,
}

impl Errand<'_> {
    /// The fewest moves between two visits to `cell`.
    #[inline]
    pub fn gap(&self, cell: u32) -> i32 {
        rules::gap(self.length as u32, self.tail, self.grows_on(cell)) as i32
    }

    #[inline]
    pub fn grows_on(&self, cell: u32) -> bool {
        self.has_food[cell as usize] && self.growth > 0
    }

    /// Whether no food can kill a snake that has free cells from its head to its tail, and owes no growth.
    pub fn is_loop_enough(&self) -> bool {
        self.tail == Tail::Vacates && self.growth <= 1
    }

    pub fn owed(&self) -> i32 {
        self.length - self.body.len() as i32
    }

    /// The moves that it must make before its next meal. Where the streets leave cells out, a snake that owed growth all
    /// the time would in the end run into its tail.
    pub fn fast(&self) -> i32 {
        let leaves_cells_out = self.layout.capacity < self.layout.map.len();
        if leaves_cells_out && self.is_loop_enough() && self.growth > 0 { self.owed() } else { 0 }
    }

    /// The length that the body is judged by on the move that eats.
    pub fn length_at_meal(&self) -> i32 {
        self.length + self.growth.min(1)
    }

    /// The body after a route, head first. `cells` starts with the head's, and ends in a meal.
    pub fn body_after_meal(&self, cells: &[u32]) -> Vec<u32> {
        cells.iter().rev().chain(&self.body[1..]).copied().take(self.length_at_meal() as usize).collect()
    }
}
