//! Streets for searches other than the player's.

use super::laying::{Layout, Map, Town};
use crate::{Cell, Direction, Grid};

/// One-way streets. A snake that lies along them always has a move, if its tail vacates and it grows by at most one.
pub struct StreetMap {
    layout: Layout,
}

/// Streets that are quickly laid. `None` if the map has over 100,000 open cells, or no cycle is found.
pub fn streets_of(grid: &Grid, wraps: bool) -> Option<StreetMap> {
    Town::lay(&Map::new(grid, wraps)?, true).map(|Town { layouts: [layout, _], .. }| StreetMap { layout })
}

impl StreetMap {
    /// One or two ways on from a cell of the streets, and none from any other. Stand-ins are left out.
    pub fn exits(&self, cell: Cell) -> impl Iterator<Item = Direction> {
        let (layout, from) = (&self.layout, self.layout.map.number(cell));
        let is_street = move |&to: &u32| layout.edge(from) == from && layout.edge(to) == to;
        layout.exits_of(from).filter(is_street).map(move |to| layout.map.direction(from, to))
    }
}
