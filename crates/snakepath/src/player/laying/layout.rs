//! One-way streets, as the tables that a snake on them needs.
//!
//! The cells that share their exits make a **junction**: two at a switch, and else one. So the cells are the edges of a
//! connected graph in which as many edges leave each junction as enter it.

use std::sync::Arc;

use super::circuit::StandIn;
use super::map::{Map, NOWHERE};
use super::switches::Switches;
use crate::{Cell, Direction};

#[derive(Clone, Copy, Default)]
pub struct Street {
    /// Exit 0 is the left one at a switch, and exit 1 the right one. Either may be [`NOWHERE`].
    pub exits: [u32; 2],
    /// The cells that lead here, by the same numbering.
    pub entries: [u32; 2],
    /// The faces of the graph on its two sides: what a walk that always turns left, or right, goes round. They are
    /// numbered after the cells.
    pub faces: [u32; 2],
    /// Whether its exits are two edges, and not a stand-in and its double.
    pub is_fork: bool,
    /// The next cell round each face. Unlike an exit, it may turn straight back. A stand-in has none.
    pub turns: [u32; 2],
    /// The cell that counts as taken along with it; mostly itself.
    pub double: u32,
}

pub struct Layout {
    pub map: Arc<Map>,
    pub streets: Vec<Street>,
    /// For each cell, the one whose left turn leads to it.
    pub behind: Vec<u32>,
    /// The cells, the spare one included, and the faces.
    pub places: usize,
    /// The cells that a snake on the streets can cover at once.
    pub capacity: u32,
    pub stand_ins: u32,
    /// Two routes between the same cells differ in length by a multiple of this, which is at most 4.
    pub period: i32,
}

impl Layout {
    pub(super) fn new(map: &Arc<Map>, switches: &Switches) -> Self {
        let places = map.sides.len();
        let mut layout = Self {
            map: map.clone(),
            streets: vec![Street::default(); places],
            behind: vec![NOWHERE; places],
            places,
            capacity: 0,
            stand_ins: switches.stand_ins.len() as u32,
            period: 1,
        };
        for cell in map.numbers() {
            let (mut exits, mut turns) = (switches.exits(cell), [switches.exits(cell)[0]; 2]);
            if exits[1] != NOWHERE {
                if !is_left_of(map.direction(cell, exits[0]), map.direction(cell, exits[1])) {
                    exits.reverse();
                }
                turns = exits;
            }
            let exits = exits.map(|to| if switches.is_usable(cell, to) { to } else { NOWHERE });
            let is_fork = !exits.contains(&NOWHERE);
            layout.streets[cell as usize] =
                Street { exits, entries: [NOWHERE; 2], faces: [cell; 2], is_fork, turns, double: cell };
            layout.behind[turns[0] as usize] = cell;
            layout.capacity += u32::from(turns[0] != NOWHERE);
        }
        layout.number_faces();
        switches.stand_ins.iter().for_each(|stand_in| layout.add_stand_in(stand_in));
        for cell in map.numbers() {
            for (way, exit) in layout.at(cell).exits.into_iter().enumerate().filter(|&(_, exit)| exit != NOWHERE) {
                layout.streets[exit as usize].entries[way] = cell;
            }
        }
        layout.period = layout.find_period();
        layout
    }

    fn number_faces(&mut self) {
        for (first, way) in self.map.numbers().flat_map(|first| [(first, 0), (first, 1)]) {
            let (mut cell, face) = (first, self.places as u32);
            while self.at(cell).turns[way] != NOWHERE && self.at(cell).faces[way] == cell {
                (self.streets[cell as usize].faces[way], self.places) = (face, face as usize + 1);
                cell = self.at(cell).turns[way];
            }
        }
    }

    fn add_stand_in(&mut self, &StandIn { cell, before, double, after }: &StandIn) {
        let other_way = |from: u32, to: u32| usize::from(self.at(from).exits[0] == to);
        let (way_in, way_out, faces) = (other_way(before, double), other_way(double, after), self.at(double).faces);
        self.streets[before as usize].exits[way_in] = cell;
        self.streets[double as usize].double = cell;
        self.streets[cell as usize] = Street { faces, double, ..Street::default() };
        self.streets[cell as usize].exits[way_out] = after;
    }

    fn find_period(&self) -> i32 {
        let mut depths = vec![None; self.streets.len()];
        let (mut open, mut period) = (Vec::from_iter(self.edges().next().map(|first| (first, 0i32))), 4);
        while let Some((cell, depth)) = open.pop() {
            if let Some(known) = depths[cell as usize] {
                while (depth - known) % period != 0 {
                    period /= 2;
                }
            } else {
                depths[cell as usize] = Some(depth);
                open.extend(self.exits_of(cell).map(|exit| (exit, depth + 1)));
            }
        }
        period
    }

    #[inline]
    pub fn at(&self, cell: u32) -> &Street {
        &self.streets[cell as usize]
    }

    #[inline]
    pub fn exits_of(&self, cell: u32) -> impl Iterator<Item = u32> + use<> {
        self.at(cell).exits.into_iter().filter(|&exit| exit != NOWHERE)
    }

    /// Whether `cell` is on the streets, if only as a stand-in.
    #[inline]
    pub fn contains(&self, cell: u32) -> bool {
        self.at(cell).exits != [NOWHERE; 2]
    }

    /// The edges of the graph: the cells on the streets, without the stand-ins.
    pub fn edges(&self) -> impl Iterator<Item = u32> + Clone {
        self.map.numbers().filter(|&cell| self.at(cell).turns[0] != NOWHERE)
    }

    /// The edge that `cell` is, or stands in for.
    #[inline]
    pub fn edge(&self, cell: u32) -> u32 {
        if self.at(cell).turns[0] == NOWHERE { self.at(cell).double } else { cell }
    }

    /// The square root of the capacity.
    pub fn side(&self) -> u32 {
        self.capacity.isqrt()
    }

    /// Each exit of each cell.
    pub fn arrows(&self) -> Vec<(Cell, Direction)> {
        let steps = self.map.numbers().flat_map(|from| self.exits_of(from).map(move |to| (from, to)));
        steps.map(|(from, to)| (self.map.cell(from), self.map.direction(from, to))).collect()
    }
}

/// Whether the second direction is a quarter turn clockwise from the first.
fn is_left_of(first: Direction, second: Direction) -> bool {
    let (down, right) = first.offset();
    second.offset() == (right, -down)
}
