//! Brings a snake that is not on the streets on to them, without a meal.
//!
//! A **ramp** is a few free moves, and then moves along the streets until the last stray segment has followed. Ramps are
//! tried by their free moves, and then by layout. After the first move of one, the search for the rest is a part of the
//! same search, and so succeeds. Hence the next ramp has fewer free moves, or an earlier layout, or is one move shorter.
//!
//! Where a loop keeps a snake alive, a ramp keeps one after every move, so that no food can kill on the way.

use std::collections::VecDeque;

use super::errand::{Errand, Holes};
use super::room::Room;
use super::walk::Walk;
use crate::player::laying::Layout;

const MOST_FREE_MOVES: i32 = 3;
/// Each try gives up after this many moves, besides one for each segment.
const PATIENCE: i32 = 256;
/// Or after it has looked at this many cells, and as many more for each cell of the map.
const MOST_WORK: u64 = 100_000;
const WORK_PER_CELL: u64 = 16;
/// In place of the move of a stray segment.
const NO_STRAY: i32 = i32::MIN / 2;

#[derive(Default)]
pub struct Ramps {
    walk: Walk,
    room: Room,
    /// The moves still to try: the move that each is made after, its cell, and the move of the last stray segment.
    untried: Vec<(i32, u32, i32)>,
    /// The flood that last came to each cell.
    seen: Vec<u32>,
    flood: u32,
    queue: VecDeque<u32>,
    /// The cells looked at so far.
    pub work: u64,
}

/// The move, 0 or earlier, of the youngest segment that must go before the body lies along the streets.
pub fn last_stray(layout: &Layout, body: &[u32]) -> Option<i32> {
    let mut with_doubles = Vec::new();
    let mut is_stray = |segment: usize| {
        let (cell, street) = (body[segment], layout.at(body[segment]));
        if street.double != cell {
            if with_doubles.contains(&street.double) {
                return true;
            }
            with_doubles.push(cell);
        }
        if segment == 0 { !layout.contains(cell) } else { !street.exits.contains(&body[segment - 1]) }
    };
    (0..body.len()).find(|&segment| is_stray(segment)).map(|segment| -(segment as i32))
}

impl Ramps {
    /// The cells of a ramp that keeps off `errand.food`, from the head's on.
    pub fn find(&mut self, layouts: &[Layout; 2], errand: &Errand<'_>) -> Option<Vec<u32>> {
        if !self.starts_with_loop(errand) {
            return None;
        }
        let mut walk = std::mem::take(&mut self.walk);
        let strays = layouts.each_ref().map(|layout| last_stray(layout, errand.body).unwrap_or(NO_STRAY));
        let mut tries = (0..=MOST_FREE_MOVES).flat_map(|free_moves| [(free_moves, 0), (free_moves, 1)]);
        let is_found =
            tries.any(|(free_moves, way)| self.search(errand, &mut walk, &layouts[way], free_moves, strays[way]));
        self.walk = walk;
        is_found.then(|| self.walk.cells().to_vec())
    }

    pub fn starts_with_loop(&mut self, errand: &Errand<'_>) -> bool {
        let mut walk = std::mem::take(&mut self.walk);
        walk.load(errand);
        self.work += errand.layout.places as u64 / 16;
        let has_loop = self.keeps_loop(errand, &walk);
        self.walk = walk;
        has_loop
    }

    /// Leaves `walk` at the end of a ramp on to `layout`, if it finds one.
    fn search(&mut self, errand: &Errand<'_>, walk: &mut Walk, layout: &Layout, free_moves: i32, stray: i32) -> bool {
        let until = self.work + MOST_WORK + WORK_PER_CELL * u64::from(layout.map.len());
        let mut stray = stray;
        walk.rewind(errand.layout, 0);
        self.untried.clear();
        for _ in 0..PATIENCE + errand.length {
            let is_on_streets = stray + errand.length <= walk.now();
            if is_on_streets && self.has_room(&Errand { layout, ..*errand }, walk) {
                let Some(last_sound) = self.last_with_loop(errand, walk, until) else { return true };
                self.untried.retain(|&(time, ..)| time <= last_sound);
            } else if !is_on_streets || walk.now() < free_moves {
                self.branch(errand, walk, layout, walk.now() < free_moves, stray);
            }
            let Some((time, cell, next_stray)) = self.untried.pop().filter(|_| self.work < until) else { break };
            walk.rewind(errand.layout, time);
            walk.advance(errand.layout, cell);
            stray = next_stray;
        }
        false
    }

    /// If a move of `walk` loses the loop, or the work runs out, goes back to the move before and returns that.
    fn last_with_loop(&mut self, errand: &Errand<'_>, walk: &mut Walk, until: u64) -> Option<i32> {
        let cells = walk.cells().to_vec();
        walk.rewind(errand.layout, 0);
        for &cell in &cells[1..] {
            walk.advance(errand.layout, cell);
            if self.work >= until || !self.keeps_loop(errand, walk) {
                walk.rewind(errand.layout, walk.now() - 1);
                return Some(walk.now());
            }
        }
        None
    }

    fn branch(&mut self, errand: &Errand<'_>, walk: &Walk, layout: &Layout, is_free: bool, stray: i32) {
        let (head, now) = (walk.head(), walk.now());
        self.work += 4;
        for to in layout.map.around(head) {
            let is_exit = layout.at(head).exits.contains(&to);
            if (is_exit || is_free) && walk.release(errand, to) <= now + 1 && errand.food.binary_search(&to).is_err() {
                let stray = if is_exit { stray } else { now + i32::from(!layout.contains(to)) };
                self.untried.push((now, to, stray));
            }
        }
    }

    fn has_room(&mut self, errand: &Errand<'_>, walk: &Walk) -> bool {
        self.work += if errand.holes == Holes::Harmless { 0 } else { errand.layout.capacity.into() };
        self.room.is_enough(errand, walk)
    }

    /// Whether free cells lead from the head to the tail, or that would be of no use.
    pub fn keeps_loop(&mut self, errand: &Errand<'_>, walk: &Walk) -> bool {
        let (map, head, mut body) = (&errand.layout.map, walk.head(), walk.body(errand));
        let (covered, tail) = (body.len(), body.next().unwrap_or(head));
        if !errand.is_loop_enough() || covered == 1 {
            return !errand.is_loop_enough() || errand.layout.contains(head);
        }
        if self.seen.len() != map.sides.len() || self.flood == u32::MAX {
            (self.seen, self.flood) = (vec![0; map.sides.len()], 0);
        }
        self.flood += 1;
        // Steps toward the tail come first, which mostly leads straight there.
        let to_tail = |cell: u32| {
            let (here, tail) = (map.cell(cell), map.cell(tail));
            here.row.abs_diff(tail.row) + here.col.abs_diff(tail.col)
        };
        self.queue.clear();
        self.queue.push_back(head);
        while let Some(cell) = self.queue.pop_front() {
            self.work += 2;
            for next in map.around(cell) {
                // A snake of two cells cannot turn back.
                if next == tail && (cell != head || covered > 2) {
                    return true;
                }
                if self.seen[next as usize] == self.flood || walk.covers(errand, next) {
                    continue;
                }
                self.seen[next as usize] = self.flood;
                if to_tail(next) < to_tail(cell) { self.queue.push_front(next) } else { self.queue.push_back(next) }
            }
        }
        false
    }
}
