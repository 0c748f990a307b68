//! Whether a snake on the streets has the room to go on.
//!
//! As many free edges leave each junction as enter it, but for the head's and the tail's. So the free cells make one
//! **trail** from the head to the tail, and closed ones: the holes. With no hole, the trail and the body are a cycle
//! through all cells, and no food can kill.
//!
//! A snake whose tail blocks may also have holes, if it grows by one and there is one food at a time. A cell of the trail
//! can be **skipped** if it lies between two visits to one junction.
//!
//! - Food on such a cell, or in a hole, can be left alone for ever. Meanwhile the tail opens every other hole, and in the
//!   end that of the food.
//! - So only the other cells force a meal. Each cell that could be skipped is passed without one, and moves the tail on.
//!   If that opens each hole before those cells are used up, the snake is safe. An open hole adds its own cells to them.

use super::errand::{Errand, Holes};
use super::walk::Walk;
use crate::player::laying::NOWHERE;

#[derive(Default)]
pub struct Room {
    /// The survey that last passed each cell.
    seen: Vec<u32>,
    survey: u32,
    stack: Vec<u32>,
    /// The last trail, from its end to its start.
    trail: Vec<u32>,
    /// For each junction on the trail, its place that is nearest to the head.
    first_visits: Vec<u32>,
}

impl Room {
    /// Whether the snake can be sure to go on. Its body lies along `errand.layout`, and is on none of `errand.food`
    /// unless holes are fatal.
    pub fn is_enough(&mut self, errand: &Errand<'_>, walk: &Walk) -> bool {
        if errand.holes == Holes::Harmless {
            return true;
        }
        let (layout, body) = (errand.layout, walk.body(errand));
        self.start_survey(layout.streets.len());
        let mut in_holes = layout.capacity as usize - body.len() - self.trace(errand, walk, layout.edge(walk.head()));
        if in_holes == 0 || errand.holes == Holes::Fatal {
            return in_holes == 0;
        }
        let Some(mut credit) = self.moves_without_meal(errand) else { return true };
        for (moves, segment) in body.enumerate() {
            if moves > credit {
                break;
            }
            let opened = self.trace(errand, walk, layout.behind[layout.edge(segment) as usize]);
            in_holes -= opened;
            // Its cells can be skipped only once the tail has moved on.
            credit += if moves < credit { opened } else { 0 };
            if in_holes == 0 {
                return true;
            }
        }
        false
    }

    fn start_survey(&mut self, cells: usize) {
        if self.seen.len() != cells || self.survey == u32::MAX {
            *self = Self { seen: vec![0; cells], first_visits: vec![0; cells], ..Self::default() };
        }
        self.survey += 1;
    }

    /// Finds a trail through all new free cells that `start` leads to, as Hierholzer did, and returns their number.
    #[inline]
    fn trace(&mut self, errand: &Errand<'_>, walk: &Walk, start: u32) -> usize {
        self.trail.clear();
        let mut cell = start;
        loop {
            let is_new = |&next: &u32| self.seen[next as usize] != self.survey && !walk.covers(errand, next);
            if let Some(next) = errand.layout.at(cell).turns.into_iter().find(is_new) {
                self.seen[next as usize] = self.survey;
                self.stack.push(std::mem::replace(&mut cell, next));
            } else {
                self.trail.push(cell);
                let Some(before) = self.stack.pop() else { return self.trail.len() - 1 };
                cell = before;
            }
        }
    }

    /// The moves along the head's trail that are sure to eat nothing; `None` if the food can be left alone for ever.
    fn moves_without_meal(&mut self, errand: &Errand<'_>) -> Option<usize> {
        let (layout, cells) = (errand.layout, self.trail.len() - 1);
        let junction = |cell: u32| layout.at(cell).turns[0].min(layout.at(cell).turns[1]) as usize;
        for (place, &cell) in (0..).zip(&self.trail) {
            self.first_visits[junction(cell)] = place;
        }
        let food = errand.food.first().map_or(NOWHERE, |&food| layout.edge(food));
        // To skip to the very end takes a cell before, or the head would run into the tail. Meals could use all those up.
        let last_skip = std::mem::take(&mut self.first_visits[junction(self.trail[0])]) as usize;
        if last_skip < cells && self.trail[..last_skip].contains(&food) {
            return None;
        }
        let (mut skips_until, mut skippable) = (0, 0);
        for (place, &cell) in self.trail[..cells].iter().enumerate() {
            skips_until = skips_until.max(self.first_visits[junction(cell)] as usize);
            if place < skips_until {
                skippable += 1;
            } else if cell == food {
                return Some(skippable + cells - 1 - place);
            }
        }
        (food == NOWHERE || cells == 0).then_some(skippable)
    }
}
