//! A cycle along the streets that holds the body, and as many other cells as it can.
//!
//! Each junction sends its two cells both to the left, or both to the right. The body fixes the junctions that it passes;
//! of the others, each in turn is switched if that joins two cycles, as in Kruskal's algorithm. A move along the result
//! keeps it possible, so the next result has fewer cycles, or an earlier switch, or is the same with the food nearer.

use super::errand::Errand;
use super::walk::{ANY_HOLES, Walk};
use crate::player::laying::Layout;

#[derive(Default)]
pub struct Cycle {
    ways: Vec<u8>,
    /// Links toward one cell of each cycle.
    leaders: Vec<u32>,
    free: Vec<u32>,
    pub has_holes: bool,
}

impl Cycle {
    pub fn fit(&mut self, errand: &Errand<'_>, walk: &Walk) -> &Self {
        let layout = errand.layout;
        let taken = |cell: u32| {
            let comes_next = |next: u32| walk.stamp(next) == walk.stamp(cell) + 1;
            layout.at(cell).turns.into_iter().position(comes_next).filter(|_| walk.covers(errand, cell))
        };
        self.ways.clear();
        self.ways.resize(layout.streets.len(), 0);
        self.leaders.clear();
        self.leaders.extend(0..layout.streets.len() as u32);
        self.free.clear();
        let mut cycles = layout.capacity;
        for cell in layout.edges() {
            let way = taken(cell).or_else(|| taken(twin(layout, cell)));
            self.free.extend(way.is_none().then_some(cell));
            self.ways[cell as usize] = way.unwrap_or(0) as u8;
            cycles -= u32::from(self.join(cell, layout.at(cell).turns[way.unwrap_or(0)]));
        }
        for index in 0..self.free.len() {
            let (cell, twin) = (self.free[index], twin(layout, self.free[index]));
            if self.join(cell, twin) {
                (self.ways[cell as usize], self.ways[twin as usize], cycles) = (1, 1, cycles - 1);
            }
        }
        self.has_holes = cycles > 1;
        self
    }

    fn next(&self, layout: &Layout, edge: u32) -> u32 {
        layout.at(edge).turns[self.ways[edge as usize] as usize]
    }

    /// The head's next cell. Of a stand-in and its double it takes the one with food, if it can.
    pub fn exit(&self, errand: &Errand<'_>, walk: &Walk) -> Option<u32> {
        let layout = errand.layout;
        let next = self.next(layout, layout.edge(walk.head()));
        let exits = [0, 1].into_iter().filter_map(|way| walk.exit(errand, way, ANY_HOLES));
        exits.filter(|&exit| layout.edge(exit) == next).max_by_key(|&exit| errand.has_food[exit as usize])
    }

    /// Returns whether the two were apart.
    fn join(&mut self, one: u32, other: u32) -> bool {
        let [one, other] = [one, other].map(|mut cell| {
            while self.leaders[cell as usize] != cell {
                self.leaders[cell as usize] = self.leaders[self.leaders[cell as usize] as usize];
                cell = self.leaders[cell as usize];
            }
            cell
        });
        self.leaders[one as usize] = other;
        one != other
    }
}

/// The other cell of a switch; outside one, the cell itself.
fn twin(layout: &Layout, cell: u32) -> u32 {
    layout.behind[layout.at(cell).turns[1] as usize]
}
