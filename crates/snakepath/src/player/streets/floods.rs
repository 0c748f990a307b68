//! Distances along the streets, for a head that may wait.

use super::errand::Errand;
use super::walk::{ANY_HOLES, Slack, Walk};
use crate::player::laying::NOWHERE;

pub const FAR: i32 = i32::MAX / 2;

/// Earliest arrivals from the head, in order of time.
#[derive(Default)]
pub struct Arrivals {
    times: Vec<i32>,
    now: Vec<u32>,
    next: Vec<u32>,
    /// Cells that must be waited for, as a list for each move: its first entry, and each entry's cell and next.
    firsts: Vec<u32>,
    waiting: Vec<(u32, u32)>,
}

impl Arrivals {
    /// Calls `visit` with each cell and its moves from now, until that returns false.
    #[inline]
    pub fn flood(&mut self, errand: &Errand<'_>, walk: &Walk, slack: Slack, mut visit: impl FnMut(u32, i32) -> bool) {
        let (Self { times, now, next, firsts, waiting }, start) = (self, walk.now());
        let (mut now, mut next) = (now, next);
        times.clear();
        times.resize(errand.layout.streets.len(), FAR);
        (times[walk.head() as usize], times[NOWHERE as usize]) = (0, 0);
        firsts.clear();
        firsts.resize(errand.length as usize + 3, u32::MAX);
        waiting.clear();
        now.clear();
        now.push(walk.head());
        for moves in 0.. {
            let mut entry = firsts.get(moves as usize).copied().unwrap_or(u32::MAX);
            while let Some(&(cell, older)) = waiting.get(entry as usize) {
                now.extend((times[cell as usize] == moves).then_some(cell));
                entry = older;
            }
            if now.is_empty() && moves as usize >= firsts.len() {
                return;
            }
            next.clear();
            for &cell in &*now {
                if !visit(cell, moves) {
                    return;
                }
                for way in 0..2 {
                    let to = errand.layout.at(cell).exits[way];
                    if times[to as usize] <= moves + 1 {
                        continue;
                    }
                    let time = walk.release(errand, to).max(start + moves + 1);
                    let time =
                        if slack == ANY_HOLES { time } else { walk.unholed(errand, cell, way, time, slack) } - start;
                    if time == moves + 1 {
                        next.push(to);
                    } else if time < times[to as usize] {
                        waiting.push((to, std::mem::replace(&mut firsts[time as usize], waiting.len() as u32)));
                    }
                    times[to as usize] = time.min(times[to as usize]);
                }
            }
            (now, next) = (next, now);
        }
    }

    /// The moves to the nearest food.
    pub fn first_meal(&mut self, errand: &Errand<'_>, walk: &Walk, slack: Slack) -> i32 {
        let mut first = FAR;
        self.flood(errand, walk, slack, |cell, moves| {
            first = if errand.has_food[cell as usize] { moves } else { FAR };
            first == FAR
        });
        first
    }
}

/// The moves from each cell to a food.
#[derive(Default)]
pub struct ToGo {
    moves: Vec<i32>,
    queue: Vec<u32>,
}

impl ToGo {
    /// `may_take` is asked of a cell, one of its exits, and the moves that remain after that exit.
    #[inline]
    pub fn flood(&mut self, errand: &Errand<'_>, may_take: impl Fn(u32, usize, i32) -> bool) {
        self.moves.clear();
        self.moves.resize(errand.layout.streets.len(), FAR);
        self.queue.clear();
        self.queue.extend(errand.food);
        errand.food.iter().for_each(|&food| self.moves[food as usize] = 0);
        let mut done = 0;
        while let Some(&cell) = self.queue.get(done) {
            let moves = self.moves[cell as usize];
            for way in 0..2 {
                let from = errand.layout.at(cell).entries[way];
                if self.moves[from as usize] == FAR && from != NOWHERE && may_take(from, way, moves) {
                    self.moves[from as usize] = moves + 1;
                    self.queue.push(from);
                }
            }
            done += 1;
        }
    }

    /// Floods the cells that a route may pass which eats on move `deadline`, each as late as it can.
    pub fn flood_by(&mut self, errand: &Errand<'_>, walk: &Walk, slack: Slack, deadline: i32) {
        self.flood(errand, |from, way, to_go| {
            let time = deadline - to_go;
            time > walk.now()
                && walk.release(errand, errand.layout.at(from).exits[way]) <= time
                && (slack == ANY_HOLES || walk.unholed(errand, from, way, time, slack) == time)
        });
    }

    #[inline]
    pub fn at(&self, cell: u32) -> i32 {
        self.moves[cell as usize]
    }
}
