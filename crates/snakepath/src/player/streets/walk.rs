//! A snake on the streets, on its way to a meal.
//!
//! **Holes.** The body is a trail of the graph, and each of its edges shares a face with the next, so the faces that it
//! touches are all one face of the free graph. A bridge has one face on both sides. So at a fork with two free exits, an
//! exit cuts free cells off only if the body touches its far face; and unless the edges wrap, it then does.

use super::errand::Errand;
use crate::player::laying::{Layout, NOWHERE};

const NEVER: i32 = i32::MIN / 4;
const CHUNK: usize = 16;

/// A walk may make a hole that opens within this many moves.
pub type Slack = i32;
pub const NO_HOLES: Slack = 0;
pub const ANY_HOLES: Slack = i32::MAX / 4;

#[derive(Default)]
pub struct Walk {
    /// For each cell and each face, the move that last touched it; 0 for the head at the start.
    stamps: Vec<i32>,
    /// The head at the start and after each move.
    cells: Vec<u32>,
    /// For each move, the stamps that it replaced.
    replaced: Vec<[i32; 3]>,
}

impl Walk {
    pub fn load(&mut self, &Errand { layout, body, .. }: &Errand<'_>) {
        self.stamps.clear();
        self.stamps.resize(layout.places, NEVER);
        self.cells.clear();
        self.cells.push(body[0]);
        self.replaced.clear();
        for (segment, &cell) in body.iter().enumerate().rev() {
            self.touch(layout, cell, -(segment as i32));
        }
    }

    pub fn copy(&mut self, other: &Self) {
        self.stamps.clone_from(&other.stamps);
        self.cells.clone_from(&other.cells);
        self.replaced.clone_from(&other.replaced);
    }

    #[inline]
    fn touch(&mut self, layout: &Layout, cell: u32, time: i32) -> [i32; 3] {
        let street = layout.at(cell);
        let before = [self.stamp(cell), self.stamp(street.faces[0]), self.stamp(street.faces[1])];
        self.stamps[cell as usize] = time;
        self.stamps[street.double as usize] = time;
        self.stamps[street.faces[0] as usize] = time;
        self.stamps[street.faces[1] as usize] = time;
        before
    }

    #[inline]
    pub fn head(&self) -> u32 {
        self.cells[self.cells.len() - 1]
    }

    #[inline]
    pub fn now(&self) -> i32 {
        self.replaced.len() as i32
    }

    /// The head's cell at the start and after each move.
    pub fn cells(&self) -> &[u32] {
        &self.cells
    }

    /// The cells that the snake covers, tail first.
    pub fn body(&self, errand: &Errand<'_>) -> impl ExactSizeIterator<Item = u32> {
        let covered = errand.length.min(errand.body.len() as i32 + self.now());
        let cell_at = |time: i32| if time < 0 { errand.body[-time as usize] } else { self.cells[time as usize] };
        (self.now() + 1 - covered..self.now() + 1).map(cell_at)
    }

    #[inline]
    pub fn stamp(&self, place: u32) -> i32 {
        self.stamps[place as usize]
    }

    #[inline]
    pub fn advance(&mut self, layout: &Layout, cell: u32) {
        let before = self.touch(layout, cell, self.now() + 1);
        self.cells.push(cell);
        self.replaced.push(before);
    }

    /// Goes back to move `time`.
    #[inline]
    pub fn rewind(&mut self, layout: &Layout, time: i32) {
        for (&cell, before) in self.cells[time as usize + 1..].iter().zip(&self.replaced[time as usize..]).rev() {
            let street = layout.at(cell);
            self.stamps[cell as usize] = before[0];
            self.stamps[street.double as usize] = before[0];
            self.stamps[street.faces[0] as usize] = before[1];
            self.stamps[street.faces[1] as usize] = before[2];
        }
        self.cells.truncate(time as usize + 1);
        self.replaced.truncate(time as usize);
    }

    /// Becomes like `other`, which has the same start.
    pub fn follow(&mut self, layout: &Layout, other: &Self) {
        // Whole chunks compare in a few instructions.
        let chunks = self.cells.as_chunks::<CHUNK>().0.iter().zip(other.cells.as_chunks::<CHUNK>().0);
        let mut shared = CHUNK * chunks.take_while(|(own, other)| own == other).count();
        while shared < self.cells.len().min(other.cells.len()) && self.cells[shared] == other.cells[shared] {
            shared += 1;
        }
        self.rewind(layout, shared as i32 - 1);
        other.cells[shared..].iter().for_each(|&cell| self.advance(layout, cell));
    }

    /// Whether the snake is on `cell`, or on its double.
    #[inline]
    pub fn covers(&self, errand: &Errand<'_>, cell: u32) -> bool {
        self.stamp(cell) + errand.length > self.now()
    }

    /// Whether the snake is on `cell` itself.
    #[inline]
    pub fn is_on(&self, errand: &Errand<'_>, cell: u32) -> bool {
        self.covers(errand, cell) && (errand.layout.at(cell).double == cell || self.body(errand).any(|own| own == cell))
    }

    #[inline]
    pub fn has_eaten(&self, errand: &Errand<'_>) -> bool {
        errand.has_food[self.head() as usize]
    }

    /// The first move that may enter `cell`.
    #[inline]
    pub fn release(&self, errand: &Errand<'_>, cell: u32) -> i32 {
        self.stamp(cell) + errand.gap(cell)
    }

    /// The first move from `time` on at which exit `way` of `from` makes no hole beyond `slack`, if nothing else changes.
    #[inline]
    pub fn unholed(&self, errand: &Errand<'_>, from: u32, way: usize, time: i32, slack: Slack) -> i32 {
        let street = errand.layout.at(from);
        let (to, other) = (street.exits[way], street.exits[way ^ 1]);
        let length = errand.length + i32::from(errand.grows_on(to));
        let is_choice = street.is_fork && self.stamp(other) + length <= time;
        if is_choice { time.max(self.stamp(errand.layout.at(to).faces[way ^ 1]) + length - slack) } else { time }
    }

    /// The cell that exit `way` of the head leads to, if the snake may take it.
    #[inline]
    pub fn exit(&self, errand: &Errand<'_>, way: usize, slack: Slack) -> Option<u32> {
        let (to, time) = (errand.layout.at(self.head()).exits[way], self.now() + 1);
        let is_open = to != NOWHERE && self.release(errand, to) <= time;
        (is_open && (slack == ANY_HOLES || self.unholed(errand, self.head(), way, time, slack) == time)).then_some(to)
    }
}
