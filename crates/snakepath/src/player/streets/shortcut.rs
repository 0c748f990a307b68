//! Lets a short snake leave the streets, where it can get back on to them wherever the next food appears.
//!
//! Routes are listed by length, and then in a fixed order. So after the first move of one, the rest of it is listed
//! again, and the next answer is no longer.

use super::comeback::{self, Comeback};
use super::errand::Errand;
use super::floods::FAR;
use super::walk::Walk;
use crate::player::laying::{Layout, NOWHERE, Street};

/// A snake moves freely while it covers no more than this share of the board, and has no more than this many segments.
/// A longer one loses more on its way back than it gains.
const FREE_SHARE: i32 = 5;
const MOST_FREE: i32 = 32;
/// Until it has this many segments more, it may still have some of its body off the streets.
const SEGMENTS_TO_RETURN: i32 = 8;
/// A shortcut is at most this much longer than the way on an empty board.
const MOST_DETOUR: i32 = 24;
/// Of those lengths, it is one of the first few that the body leaves possible.
const MOST_LENGTHS: usize = 3;
/// For each length, the search compares this many routes, and gives up after this many moves.
const MOST_ROUTES: usize = 48;
const PATIENCE: usize = 1024;
/// It compares fewer if their comebacks could together look at more cells than this, some milliseconds.
const MOST_WORK: u64 = 280_000;
/// The cost in moves of each free cell beside the body, and of each move against the streets.
const RIM: f32 = 0.25;
const WRONG_WAY: f32 = 0.1;

fn most_free(layout: &Layout) -> i32 {
    (layout.capacity as i32 / FREE_SHARE).min(MOST_FREE)
}

/// The longest snake that looks for a shortcut.
pub fn longest(layout: &Layout, is_on_streets: bool) -> i32 {
    most_free(layout) + if is_on_streets { 0 } else { SEGMENTS_TO_RETURN }
}

#[derive(Default)]
pub struct Shortcuts {
    /// The moves between each cell and the one that the last flood started from.
    moves: Vec<i32>,
    queue: Vec<u32>,
    to_go: Vec<i32>,
    /// The moves still to try, each with the move that it is made after.
    untried: Vec<(i32, u32)>,
    walk: Walk,
    /// Whether the search may leave the streets.
    is_free: bool,
}

impl Shortcuts {
    /// The cells of a route to the one food, from the head's on.
    pub fn find(&mut self, errand: &Errand<'_>, comeback: &mut Comeback<'_>) -> Option<Vec<u32>> {
        self.is_free = true;
        self.flood(errand, errand.food[0], |street| street.entries, |_, _, _| true);
        let least = Some(self.moves[errand.body[0] as usize]).filter(|&least| least < FAR)?;
        self.is_free = errand.length <= most_free(errand.layout);
        let mut walk = std::mem::take(&mut self.walk);
        walk.load(errand);
        // Only a way round an odd side can differ by an odd number of moves.
        let step = if errand.layout.map.has_two_colours { 2 } else { 1 };
        let (mut route, mut lengths) = (None, 0);
        for length in (least..=least + MOST_DETOUR).step_by(step) {
            if route.is_some() || lengths == MOST_LENGTHS {
                break;
            }
            let Some(mut routes) = self.list(errand, &mut walk, length) else { continue };
            routes.sort_by(|one, other| one.0.total_cmp(&other.0));
            let mut routes = routes.into_iter().map(|(_, cells)| cells);
            route = routes.find(|cells| comeback.ramps.keeps_loop(errand, cells) && comeback.follows(errand, cells));
            lengths += 1;
        }
        self.walk = walk;
        route
    }

    /// The first routes of this length, with their costs; `None` if even a head that may wait needs longer.
    fn list(&mut self, errand: &Errand<'_>, walk: &mut Walk, length: i32) -> Option<Vec<(f32, Vec<u32>)>> {
        let (layout, mut routes) = (errand.layout, Vec::new());
        walk.rewind(layout, 0);
        let is_in_time = |cell, _, to_go| walk.release(errand, cell) <= length - to_go && to_go < length;
        self.flood(errand, errand.food[0], |street| street.entries, is_in_time);
        std::mem::swap(&mut self.to_go, &mut self.moves);
        let is_first_move = |to: u32| walk.release(errand, to) <= 1 && self.to_go[to as usize] < length;
        ways(errand, self.is_free, walk.head(), layout.at(walk.head()).exits).find(|&to| is_first_move(to))?;
        let most_routes = ((MOST_WORK / comeback::most_work(errand)) as usize).clamp(2, MOST_ROUTES);
        self.untried.clear();
        self.branch(errand, walk, length);
        for _ in 0..PATIENCE + length as usize {
            let Some((time, cell)) = self.untried.pop().filter(|_| routes.len() < most_routes) else {
                break;
            };
            walk.rewind(layout, time);
            walk.advance(layout, cell);
            if walk.has_eaten(errand) {
                let fed = Errand { length: errand.length_at_meal(), ..*errand };
                routes.push((self.cost(&fed, walk), walk.cells().to_vec()));
            } else {
                self.branch(errand, walk, length);
            }
        }
        Some(routes)
    }

    /// The mean moves to a free cell after the meal, and what the shape of the new body adds.
    fn cost(&mut self, fed: &Errand<'_>, walk: &Walk) -> f32 {
        let is_in_time = |_, next, moves| walk.release(fed, next) <= walk.now() + moves + 1;
        self.flood(fed, walk.head(), |street| street.exits, is_in_time);
        let (mut cells, mut sum) = (0, 0i64);
        for moves in
            fed.layout.map.numbers().filter(|&cell| !walk.covers(fed, cell)).map(|cell| self.moves[cell as usize])
        {
            // A cell that the body cuts off takes about as long as the body needs to pass.
            (cells, sum) = (cells + 1, sum + i64::from(if moves < FAR { moves } else { fed.length + 4 }));
        }
        let shape = walk.cells().windows(2).map(|step| {
            let stay = (walk.stamp(step[1]) + fed.length - walk.now()).max(0) as f32 / fed.length as f32;
            let is_wrong_way = !fed.layout.at(step[0]).exits.contains(&step[1]);
            stay * (RIM * free_sides(fed, walk, step[1]) as f32 + WRONG_WAY * f32::from(is_wrong_way))
        });
        sum as f32 / cells.max(1) as f32 + shape.sum::<f32>()
    }

    /// `may_step` is asked of a cell, its neighbour, and the moves to the first of them.
    fn flood(
        &mut self,
        errand: &Errand<'_>,
        start: u32,
        along: impl Fn(&Street) -> [u32; 2],
        may_step: impl Fn(u32, u32, i32) -> bool,
    ) {
        self.moves.clear();
        self.moves.resize(errand.layout.streets.len(), FAR);
        self.queue.clear();
        self.queue.push(start);
        self.moves[start as usize] = 0;
        let mut done = 0;
        while let Some(&cell) = self.queue.get(done) {
            let moves = self.moves[cell as usize];
            for next in ways(errand, self.is_free, cell, along(errand.layout.at(cell))) {
                if self.moves[next as usize] == FAR && may_step(cell, next, moves) {
                    self.moves[next as usize] = moves + 1;
                    self.queue.push(next);
                }
            }
            done += 1;
        }
    }

    /// Moves along the streets, and then those that keep close to the body and the walls, are tried first.
    fn branch(&mut self, errand: &Errand<'_>, walk: &Walk, length: i32) {
        let (exits, time, first) = (errand.layout.at(walk.head()).exits, walk.now() + 1, self.untried.len());
        let fits = |&to: &u32| {
            let to_go = self.to_go[to as usize];
            walk.release(errand, to) <= time && time + to_go <= length && (to_go > 0 || time == length)
        };
        self.untried.extend(ways(errand, self.is_free, walk.head(), exits).filter(fits).map(|to| (walk.now(), to)));
        self.untried[first..].sort_by_key(|&(_, to)| 2 * i32::from(exits.contains(&to)) - free_sides(errand, walk, to));
    }
}

/// All neighbours of `cell` for a snake that moves freely, and else those along the streets.
fn ways(errand: &Errand<'_>, is_free: bool, cell: u32, [one, other]: [u32; 2]) -> impl Iterator<Item = u32> + use<> {
    let ways = if is_free { errand.layout.map.sides[cell as usize] } else { [one, other, NOWHERE, NOWHERE] };
    ways.into_iter().filter(|&next| next != NOWHERE)
}

fn free_sides(errand: &Errand<'_>, walk: &Walk, cell: u32) -> i32 {
    errand.layout.map.around(cell).filter(|&side| !walk.covers(errand, side)).count() as i32
}
