//! A meal for a snake that has a loop: a new loop that passes the food.
//!
//! That takes two ways from the food that share no cell, one to the head and one to the tail. The cheapest such pair is a
//! flow of two, which two searches find (Suurballe). A move along it leaves the same loop to be found again, or a cheaper
//! one, and each step has a price of its own so that loops do not tie. So a snake that asks after every move arrives.
//!
//! While there is no such pair, the snake rides its cheapest loop, and so tries each place on it. Food in a bend
//! needs some slack, so a second ride keeps a wider gap between the head and the tail.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::laying::{Map, NOWHERE};
use crate::{Direction, Puzzle};

/// The searches of one answer may settle this many places, and as many more for each cell of the map.
const EFFORT: u64 = 30_000;
const EFFORT_PER_CELL: u64 = 6;
/// The second ride widens its gap to this many cells.
const WIDE_GAP: usize = 4;
const UNSEEN: i64 = i64::MAX / 2;

/// A cell has two places, so that only one way can pass from the first to the second.
type Place = u32;

fn way_in(cell: u32) -> Place {
    2 * cell
}

fn way_out(cell: u32) -> Place {
    2 * cell + 1
}

fn price(one: u32, other: u32) -> i64 {
    let noise = (one.min(other).wrapping_mul(0x9e37_79b9) ^ one.max(other)).wrapping_mul(0x85eb_ca6b) >> 16;
    (1 << 20) + i64::from(noise)
}

/// The costs from one start.
#[derive(Default)]
struct Costs {
    costs: Vec<i64>,
    parents: Vec<Place>,
    reached: Vec<Place>,
}

impl Costs {
    fn clear(&mut self, places: usize) {
        self.costs.resize(places, UNSEEN);
        self.parents.resize(places, 0);
        for place in self.reached.drain(..) {
            self.costs[place as usize] = UNSEEN;
        }
    }

    fn lower(&mut self, place: Place, cost: i64, parent: Place) -> bool {
        let is_lower = cost < self.costs[place as usize];
        if is_lower {
            (self.costs[place as usize], self.parents[place as usize]) = (cost, parent);
            self.reached.push(place);
        }
        is_lower
    }
}

struct Search<'a> {
    map: &'a Map,
    /// Head first.
    body: VecDeque<u32>,
    is_taken: Vec<bool>,
    /// For each cell on a way, the one before it.
    before: Vec<u32>,
    on_ways: Vec<u32>,
    /// Those of the first search keep the second from meeting a step of less than no cost.
    costs: [Costs; 2],
    first_cost: i64,
    effort: u64,
}

/// The loop that the snake rides.
#[derive(Clone, Copy)]
pub enum Ride {
    Cheapest,
    Wide,
}

/// The moves to a food, for a snake of at least two cells that owes no growth. They may pass other food first.
pub fn find(map: &Map, puzzle: &Puzzle, ride: Ride) -> Option<Vec<Direction>> {
    let body: VecDeque<_> = puzzle.body().iter().map(|&cell| map.number(cell)).collect();
    let mut is_taken = vec![false; map.sides.len()];
    for cell in puzzle.body().iter().chain(puzzle.closed().iter().map(|(cell, _)| cell)) {
        is_taken[map.number(*cell) as usize] = true;
    }
    let (before, effort) = (vec![NOWHERE; is_taken.len()], EFFORT + EFFORT_PER_CELL * u64::from(map.len()));
    let mut cells = vec![body[0]];
    let mut search =
        Search { map, body, is_taken, before, on_ways: Vec::new(), costs: Default::default(), first_cost: 0, effort };
    let mut gap = search.cheapest_gap()?;
    for _ in 0..2 * puzzle.body().len() {
        let mut food = puzzle.goals().iter().map(|&food| map.number(food));
        if let Some(way) = food.find_map(|food| search.way_to(food)) {
            return Some(map.directions(&[cells, way].concat()));
        }
        match ride {
            Ride::Cheapest => gap = search.cheapest_gap()?,
            Ride::Wide => search.widen(&mut gap),
        }
        cells.push(search.advance(&mut gap));
    }
    None
}

impl Search<'_> {
    fn ends(&self) -> [u32; 2] {
        [self.body[0], self.body[self.body.len() - 1]]
    }

    /// The cells after the head on a loop through `food`, up to that.
    fn way_to(&mut self, food: u32) -> Option<Vec<u32>> {
        let ends @ [head, _] = self.ends();
        if self.is_taken[food as usize] || !self.is_beside_both(food, ends) {
            return None;
        }
        self.forget_ways();
        self.add_way(0, food, ends)?;
        self.add_way(1, food, ends)?;
        let toward_food = |&cell: &u32| (cell != food).then(|| self.before[cell as usize]);
        Some(std::iter::successors(Some(head), toward_food).skip(1).collect())
    }

    /// Whether free cells lead from `food` to each end. A flood tells that for a small part of what the ways cost.
    fn is_beside_both(&mut self, food: u32, ends: [u32; 2]) -> bool {
        if !ends.iter().all(|&end| self.map.around(end).any(|side| !self.is_taken[side as usize])) || self.effort == 0 {
            return false;
        }
        let (mut flooded, mut done, mut is_beside) = (vec![food], 0, [false; 2]);
        self.is_taken[food as usize] = true;
        while let Some(&cell) = flooded.get(done).filter(|_| is_beside != [true; 2]) {
            for next in self.map.around(cell) {
                is_beside = [is_beside[0] || next == ends[0], is_beside[1] || next == ends[1]];
                flooded.extend((!std::mem::replace(&mut self.is_taken[next as usize], true)).then_some(next));
            }
            done += 1;
        }
        flooded.into_iter().for_each(|cell| self.is_taken[cell as usize] = false);
        self.effort = self.effort.saturating_sub(1 + done as u64 / 6);
        is_beside == [true; 2]
    }

    /// The cells of the cheapest loop after the head, up to the tail and with it.
    fn cheapest_gap(&mut self) -> Option<VecDeque<u32>> {
        let [head, tail] = self.ends();
        self.forget_ways();
        self.add_way(0, tail, [head; 2])?;
        let toward_tail = |&cell: &u32| (cell != tail).then(|| self.before[cell as usize]);
        Some(std::iter::successors(Some(head), toward_tail).skip(1).collect())
    }

    /// Puts a side step of two cells at the start of a narrow gap, if there is room.
    fn widen(&self, gap: &mut VecDeque<u32>) {
        let is_free = |cell: u32| !self.is_taken[cell as usize] && !gap.contains(&cell);
        let turns = self.map.squares(self.body[0]).flat_map(|[one, far, other]| [[one, far, other], [other, far, one]]);
        let mut side_steps = turns.filter(|&[near, far, next]| next == gap[0] && is_free(near) && is_free(far));
        if let Some([near, far, _]) = side_steps.next().filter(|_| gap.len() <= WIDE_GAP) {
            gap.push_front(far);
            gap.push_front(near);
        }
    }

    /// Makes one move along `gap`, and returns the head's new cell.
    fn advance(&mut self, gap: &mut VecDeque<u32>) -> u32 {
        let (next, [_, tail]) = (gap[0], self.ends());
        self.body.pop_back();
        self.body.push_front(next);
        self.is_taken[tail as usize] = false;
        self.is_taken[next as usize] = true;
        gap.pop_front();
        gap.push_back(self.ends()[1]);
        next
    }

    fn forget_ways(&mut self) {
        for cell in self.on_ways.drain(..) {
            self.before[cell as usize] = NOWHERE;
        }
    }

    /// Adds the cheapest way from `start` to one of `ends` that has none yet. The second may reroute the first.
    fn add_way(&mut self, number: usize, start: u32, ends: [u32; 2]) -> Option<()> {
        self.costs[number].clear(2 * self.before.len());
        self.costs[number].lower(way_out(start), 0, way_out(start));
        let mut open = BinaryHeap::from([Reverse((0, way_out(start)))]);
        loop {
            let Reverse((cost, place)) = open.pop()?;
            self.effort = self.effort.checked_sub(1)?;
            if cost > self.costs[number].costs[place as usize] {
                continue;
            }
            if ends.contains(&(place / 2)) && place == way_in(place / 2) && self.before[place as usize / 2] == NOWHERE {
                self.first_cost = cost;
                self.record_way(number, way_out(start), place);
                return Some(());
            }
            for (next, step) in self.steps(place, ends).into_iter().flatten() {
                let level = |place: Place| self.costs[0].costs[place as usize].min(self.first_cost);
                let cost = cost + step + if number == 0 { 0 } else { level(place) - level(next) };
                if self.costs[number].lower(next, cost, place) {
                    open.push(Reverse((cost, next)));
                }
            }
        }
    }

    /// The places that a new way can go on to, with their prices. Going back along the first way refunds its price.
    fn steps(&self, place: Place, ends: [u32; 2]) -> [Option<(Place, i64)>; 5] {
        let (cell, mut steps) = (place / 2, [None; 5]);
        let before = self.before[cell as usize];
        if place == way_in(cell) {
            steps[0] =
                Some(if before == NOWHERE { (way_out(cell), 0) } else { (way_out(before), -price(before, cell)) });
            return steps;
        }
        for (step, next) in steps.iter_mut().zip(self.map.around(cell)) {
            // A snake of two cells cannot turn back.
            let turns_back = self.body.len() == 2 && self.ends() == [next, cell];
            let is_open = !self.is_taken[next as usize] || ends.contains(&next) && !turns_back;
            *step = (is_open && self.before[next as usize] != cell).then(|| (way_in(next), price(cell, next)));
        }
        steps[4] = (before != NOWHERE).then_some((way_in(cell), 0));
        steps
    }

    fn record_way(&mut self, number: usize, start: Place, mut place: Place) {
        while place != start {
            let parent = self.costs[number].parents[place as usize];
            if place == way_in(place / 2) && parent / 2 != place / 2 {
                self.before[place as usize / 2] = parent / 2;
                self.on_ways.push(place / 2);
            }
            place = parent;
        }
    }
}
