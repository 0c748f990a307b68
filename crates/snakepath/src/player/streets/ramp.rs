//! Brings a snake that is not on the streets on to them, without a meal.
//!
//! A **ramp** is a few free moves, and then moves along the streets until the last stray segment has followed. Ramps are
//! tried by their free moves, and then by layout. After the first move of one, the search for the rest is a part of the
//! same search, and so succeeds. Hence the next ramp has fewer free moves, or an earlier layout, or is one move shorter.
//!
//! Where a loop keeps a snake alive, a ramp keeps one after every move, so that no food can kill on the way.

use super::gap::Gap;

use super::errand::{Errand, Holes};
use super::room::Room;
use super::walk::Walk;
use crate::player::laying::Layout;

const MOST_FREE_MOVES: i32 = 3;
/// Each try gives up after this many moves, besides one for each segment.
const PATIENCE: i32 = 256;
/// Or after it has looked at about this many cells for each move and four times as many for each segment.
const WORK_PER_MOVE: u64 = 24;
/// In place of the move of a stray segment.
const NO_STRAY: i32 = i32::MIN / 2;

#[derive(Default)]
pub struct Ramps {
    walk: Walk,
    room: Room,
    /// The moves still to try: the move that each is made after, its cell, and the move of the last stray segment.
    untried: Vec<(i32, u32, i32)>,
    gap: Gap,
    /// The cells looked at so far.
    pub work: u64,
    limit: u64,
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
    /// The cells of a ramp that keeps off `errand.food`, from the head's on. It stops once `work` reaches `limit`.
    pub fn find(&mut self, layouts: &[Layout; 2], errand: &Errand<'_>, limit: u64) -> Option<Vec<u32>> {
        if !self.starts_with_loop(errand) {
            return None;
        }
        self.limit = limit;
        let mut walk = std::mem::take(&mut self.walk);
        let strays = layouts.each_ref().map(|layout| last_stray(layout, errand.body).unwrap_or(NO_STRAY));
        let mut tries = (0..=MOST_FREE_MOVES).flat_map(|free_moves| [(free_moves, 0), (free_moves, 1)]);
        let is_found =
            tries.any(|(free_moves, way)| self.search(errand, &mut walk, &layouts[way], free_moves, strays[way]));
        self.walk = walk;
        is_found.then(|| self.walk.cells().to_vec())
    }

    pub fn starts_with_loop(&mut self, errand: &Errand<'_>) -> bool {
        self.walk.load(errand);
        self.work += errand.layout.places as u64 / 16;
        self.gap.is_open(errand, &self.walk, &mut self.work)
    }

    /// Leaves `walk` at the end of a ramp on to `layout`, if it finds one.
    fn search(
        &mut self,
        errand: &Errand<'_>,
        walk: &mut Walk,
        layout: &Layout,
        free_moves: i32,
        mut stray: i32,
    ) -> bool {
        let moves = PATIENCE + errand.length;
        let until = self.work + WORK_PER_MOVE * (moves + 4 * errand.length) as u64 + 2 * u64::from(layout.map.len());
        let until = until.min(self.limit);
        // The moves up to this one are known to keep a loop.
        let mut sound = 0;
        walk.rewind(errand.layout, 0);
        self.untried.clear();
        for _ in 0..moves {
            let is_on_streets = stray + errand.length <= walk.now() && errand.fast() <= walk.now();
            if is_on_streets && self.has_room(&Errand { layout, ..*errand }, walk) {
                let end = walk.now();
                sound = self.last_with_loop(errand, walk, sound, until);
                if sound == end {
                    return true;
                }
                self.untried.retain(|&(time, ..)| time <= sound);
            } else if !is_on_streets || walk.now() < free_moves {
                self.branch(errand, walk, layout, walk.now() < free_moves, stray);
            }
            let Some((time, cell, next_stray)) = self.untried.pop().filter(|_| self.work < until) else { break };
            walk.rewind(errand.layout, time);
            walk.advance(errand.layout, cell);
            (stray, sound) = (next_stray, sound.min(time));
        }
        false
    }

    /// Plays `walk` again from move `sound`, as far as it keeps a loop and the work lasts, and returns that move.
    fn last_with_loop(&mut self, errand: &Errand<'_>, walk: &mut Walk, sound: i32, until: u64) -> i32 {
        let cells = walk.cells()[sound as usize + 1..].to_vec();
        walk.rewind(errand.layout, sound);
        for cell in cells {
            walk.advance(errand.layout, cell);
            if self.work >= until || !self.gap.stays_open(errand, walk, &mut self.work) {
                walk.rewind(errand.layout, walk.now() - 1);
                break;
            }
        }
        walk.now()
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

    /// Whether the snake keeps its loop all the way along `cells`, short of the last.
    pub fn keeps_loop(&mut self, errand: &Errand<'_>, cells: &[u32]) -> bool {
        self.starts_with_loop(errand)
            && cells[1..cells.len() - 1].iter().all(|&cell| {
                self.walk.advance(errand.layout, cell);
                self.gap.stays_open(errand, &self.walk, &mut self.work)
            })
    }
}
