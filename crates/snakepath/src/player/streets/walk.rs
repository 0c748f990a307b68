//! A snake on the streets, on its way to a meal.
//!
//! **Holes.** The body is a trail of the graph, and each of its edges shares a face with the next, so the faces that it
//! touches are all one face of the free graph. An edge is a bridge exactly if it has one face on both sides. So at a
//! fork with two free exits, an exit cuts free cells off, as a hole, exactly if the body touches its far face.

use super::layout::{Layout, NOWHERE};
use crate::{Puzzle, Tail, rules};

const NEVER: i32 = i32::MIN / 2;

/// What stays the same until the meal.
#[derive(Clone, Copy)]
pub struct Errand<'a> {
    pub layout: &'a Layout,
    pub food: &'a [u32],
    pub has_food: &'a [bool],
    pub length: i32,
    pub tail: Tail,
}

#[derive(Clone, Default)]
pub struct Walk {
    /// For each cell and each face, the move that last touched it; 0 for the head at the start.
    stamps: Vec<i32>,
    /// The head at the start and after each move, with the stamps that it replaced.
    steps: Vec<(u32, [i32; 3])>,
}

impl<'a> Errand<'a> {
    pub fn new(layout: &'a Layout, puzzle: &Puzzle, food: &'a [u32], has_food: &'a [bool]) -> Self {
        Self { layout, food, has_food, length: puzzle.snake().len() as i32, tail: puzzle.tail() }
    }

    /// The fewest moves between two visits to `cell`.
    #[inline]
    pub fn gap(&self, cell: u32) -> i32 {
        rules::gap(self.length as u32, self.tail, self.has_food[cell as usize]) as i32
    }

    /// Whether the snake needs a cycle through all cells, and so may make no hole.
    #[inline]
    pub fn shuns_holes(&self) -> bool {
        self.tail == Tail::Blocks
    }
}

impl Walk {
    /// `body` is head first.
    pub fn load(&mut self, layout: &Layout, body: &[u32]) {
        self.stamps.clear();
        self.stamps.resize(layout.places, NEVER);
        self.steps.clear();
        self.steps.push((body[0], [NEVER; 3]));
        (0..body.len()).rev().for_each(|segment| _ = self.touch(layout, body[segment], -(segment as i32)));
    }

    #[inline]
    fn touch(&mut self, layout: &Layout, cell: u32, time: i32) -> [i32; 3] {
        let street = layout.at(cell);
        let before = [cell, street.faces[0], street.faces[1]]
            .map(|place| std::mem::replace(&mut self.stamps[place as usize], time));
        self.stamps[street.double as usize] = time;
        before
    }

    #[inline]
    pub fn head(&self) -> u32 {
        self.steps[self.steps.len() - 1].0
    }

    #[inline]
    pub fn now(&self) -> i32 {
        self.steps.len() as i32 - 1
    }

    /// The head's cell at the start and after each move.
    pub fn cells(&self) -> impl Iterator<Item = u32> + Clone {
        self.steps.iter().map(|step| step.0)
    }

    #[inline]
    pub fn stamp(&self, place: u32) -> i32 {
        self.stamps[place as usize]
    }

    #[inline]
    pub fn advance(&mut self, layout: &Layout, cell: u32) {
        let before = self.touch(layout, cell, self.now() + 1);
        self.steps.push((cell, before));
    }

    /// Goes back to move `time`.
    #[inline]
    pub fn rewind(&mut self, layout: &Layout, time: i32) {
        for (cell, before) in self.steps.drain(time as usize + 1..).rev() {
            let street = layout.at(cell);
            for (place, stamp) in [cell, street.faces[0], street.faces[1], street.double]
                .into_iter()
                .zip([before[0], before[1], before[2], before[0]])
            {
                self.stamps[place as usize] = stamp;
            }
        }
    }

    /// Becomes like `other`, which has the same start.
    pub fn follow(&mut self, layout: &Layout, other: &Self) {
        let shared = self.cells().zip(other.cells()).take_while(|(own, other)| own == other).count();
        self.rewind(layout, shared as i32 - 1);
        other.cells().skip(shared).for_each(|cell| self.advance(layout, cell));
    }

    /// Whether the snake is on `cell`, or on its double.
    #[inline]
    pub fn covers(&self, errand: &Errand<'_>, cell: u32) -> bool {
        self.stamp(cell) + errand.length > self.now()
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

    /// The first move from `time` on at which exit `way` of `from` makes no hole, if nothing else changes.
    #[inline]
    pub fn unholed(&self, errand: &Errand<'_>, from: u32, way: usize, time: i32) -> i32 {
        let street = errand.layout.at(from);
        let (to, other) = (street.exits[way], street.exits[way ^ 1]);
        let length = errand.length + i32::from(errand.has_food[to as usize]);
        let is_choice = street.is_fork && self.stamp(other) + length <= time;
        if is_choice { time.max(self.stamp(errand.layout.at(to).faces[way ^ 1]) + length) } else { time }
    }

    /// The cell that exit `way` of the head leads to, if the snake may take it.
    #[inline]
    pub fn exit(&self, errand: &Errand<'_>, way: usize, shuns_holes: bool) -> Option<u32> {
        let (to, time) = (errand.layout.at(self.head()).exits[way], self.now() + 1);
        let is_open = to != NOWHERE && self.release(errand, to) <= time;
        (is_open && !(shuns_holes && self.unholed(errand, self.head(), way, time) > time)).then_some(to)
    }
}
