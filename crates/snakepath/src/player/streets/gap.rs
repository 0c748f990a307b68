//! Whether free cells lead from the head to the tail, on the streets or off them: a **loop**.

use std::collections::VecDeque;

use super::errand::Errand;
use super::walk::Walk;
use crate::Direction;
use crate::player::laying::{Map, NOWHERE};

#[derive(Default)]
pub struct Gap {
    /// The flood that last came to each cell.
    seen: Vec<u32>,
    flood: u32,
    queue: VecDeque<u32>,
}

impl Gap {
    /// Whether the snake has a loop, or that would be of no use. Adds the cells that it looks at to `work`.
    pub fn is_open(&mut self, errand: &Errand<'_>, walk: &Walk, work: &mut u64) -> bool {
        let (map, head, mut body) = (&errand.layout.map, walk.head(), walk.body(errand));
        let (covered, tail) = (body.len(), body.next().unwrap_or(head));
        if !errand.is_loop_enough() || covered == 1 {
            return !errand.is_loop_enough() || errand.layout.contains(head);
        }
        if self.seen.len() != map.sides.len() || self.flood == u32::MAX {
            (self.seen, self.flood) = (vec![0; map.sides.len()], 0);
        }
        self.flood += 1;
        let end = map.cell(tail);
        let to_tail = |cell: u32| map.cell(cell).row.abs_diff(end.row) + map.cell(cell).col.abs_diff(end.col);
        self.queue.clear();
        self.queue.push_back(head);
        while let Some(cell) = self.queue.pop_front() {
            *work += 4;
            for next in map.around(cell) {
                // A snake of two cells cannot turn back.
                if next == tail && (cell != head || covered > 2) {
                    return true;
                }
                if self.seen[next as usize] == self.flood || walk.is_on(errand, next) {
                    continue;
                }
                self.seen[next as usize] = self.flood;
                // Steps toward the tail come first, which mostly leads straight there.
                if to_tail(next) < to_tail(cell) { self.queue.push_front(next) } else { self.queue.push_back(next) }
            }
        }
        false
    }

    /// The same, for a snake that had a loop before its last move.
    pub fn stays_open(&mut self, errand: &Errand<'_>, walk: &Walk, work: &mut u64) -> bool {
        *work += 3;
        !errand.is_loop_enough() || cuts_nothing(errand, walk) || self.is_open(errand, walk, work)
    }
}

/// Whether the free cells beside the head and the neck hang together right round those two, and touch the head. A loop
/// then goes round them, whichever way it went before.
fn cuts_nothing(errand: &Errand<'_>, walk: &Walk) -> bool {
    let (map, &[.., neck, head]) = (&errand.layout.map, walk.cells()) else { return false };
    if errand.length <= 2 || errand.owed() > 0 {
        return false;
    }
    let is_free = ring(map, neck, head).map(|cell| cell != NOWHERE && !walk.is_on(errand, cell));
    // A corner that is free on its own joins nothing, and needs joining to nothing.
    let is_corner = |place: usize| matches!(place % 5, 1 | 4);
    let starts_arc = |&place: &usize| {
        is_free[place] && !is_free[(place + 9) % 10] && (!is_corner(place) || is_free[(place + 1) % 10])
    };
    (0..10).filter(starts_arc).count() <= 1 && (is_free[0] || is_free[2] || is_free[8])
}

/// The ten cells round two neighbours, from the one ahead of them on.
fn ring(map: &Map, neck: u32, head: u32) -> [u32; 10] {
    let ahead = map.direction(neck, head);
    let one_side = if matches!(ahead, Direction::Up | Direction::Down) { Direction::Left } else { Direction::Up };
    let half = |first: u32, second: u32, ahead: Direction, side: Direction| {
        let [corner, other_corner] = [map.diagonal(first, ahead, side), map.diagonal(second, ahead.opposite(), side)];
        [map.side(first, ahead), corner, map.side(first, side), map.side(second, side), other_corner]
    };
    let halves = [half(head, neck, ahead, one_side), half(neck, head, ahead.opposite(), one_side.opposite())];
    std::array::from_fn(|place| halves[place / 5][place % 5])
}
