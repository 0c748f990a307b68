//! A cycle along the streets that holds the body, and as many other cells as it can.
//!
//! Each junction sends its two cells both to exit 0, or both to exit 1. The body fixes the junctions that it passes; of
//! the others, each in turn is switched if that joins two cycles, as in Kruskal's algorithm. A move along the result
//! keeps it possible, so the next result has fewer cycles, or an earlier switch, or is the same with the food nearer.

use super::layout::NOWHERE;
use super::walk::{Errand, Walk};

#[derive(Default)]
pub struct Cycle {
    ways: Vec<u8>,
    /// For each cell, the other one of its junction.
    twins: Vec<u32>,
    /// Links toward one cell of each cycle.
    leaders: Vec<u32>,
    pub has_holes: bool,
}

impl Cycle {
    pub fn fit(&mut self, errand: &Errand<'_>, walk: &Walk) -> &Self {
        let streets = &errand.layout.streets;
        let cells = (0..streets.len() as u32).filter(|&cell| streets[cell as usize].turns[0] != NOWHERE);
        // For now, the cell that comes to each by exit 0.
        self.leaders.resize(streets.len(), NOWHERE);
        cells.clone().for_each(|cell| self.leaders[streets[cell as usize].turns[0] as usize] = cell);
        self.twins = streets.iter().map(|street| self.leaders[street.turns[1] as usize]).collect();
        let taken = |cell: u32| {
            let street = &streets[cell as usize];
            // A head in the corner has only one way on from its stand-in.
            let comes_next = |next: u32| match walk.head() == street.double && street.double != cell {
                true => streets[street.double as usize].exits[0] == next,
                false => walk.stamp(next) == walk.stamp(cell) + 1,
            };
            street.turns.into_iter().position(comes_next).filter(|_| walk.covers(errand, cell))
        };
        self.ways.clear();
        self.ways.resize(streets.len(), 0);
        (0..).zip(&mut self.leaders).for_each(|(cell, leader)| *leader = cell);
        let (mut cycles, mut free) = (errand.layout.capacity(), Vec::new());
        for cell in cells {
            let way = taken(cell).or_else(|| taken(self.twins[cell as usize]));
            free.extend(way.is_none().then_some(cell));
            self.ways[cell as usize] = way.unwrap_or(0) as u8;
            cycles -= u32::from(self.join(cell, streets[cell as usize].turns[way.unwrap_or(0)]));
        }
        for cell in free {
            let twin = self.twins[cell as usize];
            if self.join(cell, twin) {
                (self.ways[cell as usize], self.ways[twin as usize], cycles) = (1, 1, cycles - 1);
            }
        }
        self.has_holes = cycles > 1;
        self
    }

    /// The head's next cell. Of the corner and its stand-in it takes the one with food, if it can.
    pub fn exit(&self, errand: &Errand<'_>, walk: &Walk) -> Option<u32> {
        let street = errand.layout.at(walk.head());
        let next = if street.turns[0] == NOWHERE {
            street.exits[0]
        } else {
            street.turns[self.ways[walk.head() as usize] as usize]
        };
        let exits = [0, 1].into_iter().filter_map(|way| walk.exit(errand, way, false));
        exits
            .filter(|&exit| exit == next || errand.layout.at(exit).double == next)
            .max_by_key(|&exit| errand.has_food[exit as usize])
    }

    /// Moves along it until the snake eats, or cannot.
    pub fn follow(&mut self, errand: &Errand<'_>, walk: &mut Walk) {
        self.fit(errand, walk);
        // One lap takes in every hole, and one more comes to the food.
        let last = walk.now() + 4 * errand.layout.capacity() as i32;
        while !walk.has_eaten(errand) && walk.now() < last {
            if self.has_holes && (0..2).all(|way| walk.exit(errand, way, false).is_some()) {
                self.fit(errand, walk);
            }
            let Some(exit) = self.exit(errand, walk) else { break };
            walk.advance(errand.layout, exit);
        }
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
