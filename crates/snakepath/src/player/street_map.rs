//! Streets for searches other than the player's.

use super::laying::{Layout, Map, Town};
use super::streets::cycle_of;
use crate::{Cell, Direction, Grid};

/// One-way streets. A snake that lies along them always has a move, if its tail vacates and it grows by at most one.
pub struct StreetMap {
    layouts: [Layout; 2],
}

/// Streets that are quickly laid. `None` if the map has over 100,000 open cells, or no cycle is found.
pub fn streets_of(grid: &Grid, wraps: bool) -> Option<StreetMap> {
    Town::lay(&Map::new(grid, wraps)?, true).map(|town| StreetMap { layouts: town.layouts })
}

impl StreetMap {
    /// A cycle along the streets, through as many cells as they allow.
    pub fn cycle(&self) -> Vec<Cell> {
        cycle_of(&self.layouts[0]).into_iter().map(|cell| self.layouts[0].map.cell(cell)).collect()
    }

    /// One or two ways on from a cell of the cycle, to others of it; none from any other cell of the board.
    pub fn exits(&self, cell: Cell) -> impl Iterator<Item = Direction> {
        let (layout, from) = (&self.layouts[0], self.layouts[0].map.number(cell));
        let is_street = move |&to: &u32| layout.edge(from) == from && layout.edge(to) == to;
        layout.exits_of(from).filter(is_street).map(move |to| layout.map.direction(from, to))
    }

    /// The same streets, the other way round.
    pub fn reversed(mut self) -> Self {
        self.layouts.reverse();
        self
    }
}
