//! Distances round the walls between the stops of a tour, for any number of foods.
//!
//! Each food knows its nearest few. Other distances are searched for when they are first asked for, unless the map is
//! small enough to flood from every food.

use rustc_hash::FxHashMap;

use crate::engine::meter::{Halt, Held, Meter};
use crate::engine::state::Board;
use crate::engine::tuned::bounds::arrivals::{Arrivals, Guide};
use crate::engine::tuned::bounds::distances::{Distances, FAR};
use crate::engine::tuned::bounds::tour::one_tree::{Matrix, OneTree};
use crate::engine::tuned::context::Context;
use crate::grid::Spot;

/// Good tours hardly use a leg to any other food than these nearest.
const NEAREST: usize = 8;
/// A matrix is made if its floods have at most this many cells in all, some 30 ms, and it has at most this many rows.
const MOST_FLOODED: usize = 1 << 23;
const MOST_ROWS: usize = 1024;
/// An entry of the table of known legs, with room for that to double.
const BYTES_PER_LEG: usize = 48;

const BYTES_PER_STOP: usize = size_of::<[(Stop, u32); NEAREST]>() + 96;

/// A food, or the head, or the end.
pub type Stop = u32;

/// Steers a head that only walls stop to one cell.
struct Toward<'a>(Board<'a>, Spot);

impl Guide for Toward<'_> {
    #[inline]
    fn to_go(&self, spot: Spot) -> Option<u32> {
        Some(self.0.manhattan(self.0.cell(spot), self.0.cell(self.1)))
    }

    #[inline]
    fn release(&self, _: Spot) -> u32 {
        0
    }

    #[inline]
    fn is_end(&self, _: Spot, to_go: u32) -> bool {
        to_go == 0
    }
}

#[derive(Default)]
pub struct Legs {
    /// The foods in the order that they appear, and then the head.
    pub spots: Vec<Spot>,
    /// For each food, the meals after which it appears.
    pub appears: Vec<u32>,
    /// All foods of one group come before all of the next.
    pub groups: Vec<u32>,
    /// For each food, the nearest of its group with their distances, nearest first.
    nearest: Vec<[(Stop, u32); NEAREST]>,
    to_end: Vec<u32>,
    /// The foods, sorted by spot.
    by_spot: Vec<(Spot, Stop)>,
    /// Empty unless the map is small.
    matrix: Matrix,
    /// A leg's length, or a lower bound and `false`.
    known: FxHashMap<(Stop, Stop), (u32, bool)>,
    flood: Distances,
    arrivals: Arrivals,
    one_tree: OneTree,
    held: Held,
}

impl Legs {
    pub fn foods(&self) -> Stop {
        self.groups.len() as Stop
    }

    /// Whether the food can be eaten in more than one order.
    pub fn has_choice(&self) -> bool {
        self.groups.windows(2).any(|pair| pair[0] == pair[1])
    }

    pub fn head(&self) -> Stop {
        self.foods()
    }

    pub fn end(&self) -> Stop {
        self.foods() + 1
    }

    /// The foods on `spot`.
    #[inline]
    fn foods_on(&self, cx: &Context<'_>, spot: Spot) -> impl Iterator<Item = Stop> {
        let foods = if cx.trail.food().is_uneaten(spot) { &self.by_spot[..] } else { &[] };
        let first = foods.partition_point(|food| food.0 < spot);
        foods[first..].iter().take_while(move |food| food.0 == spot).map(|food| food.1)
    }

    /// `is_last` tells food that must come after all else.
    pub fn measure(&mut self, cx: &mut Context<'_>, is_last: impl Fn(Spot) -> bool) -> Result<(), Halt> {
        let (board, puzzle) = (cx.board, cx.board.puzzle);
        cx.meter.afford(puzzle.meals() * BYTES_PER_STOP)?;
        let meals = cx.trail.food().meals() as u32;
        let food = cx.trail.food().uneaten().map(|(cell, appears)| (board.spot(cell), appears));
        let mut food: Vec<_> = food.map(|(spot, appears)| (is_last(spot), appears, spot)).collect();
        food.sort_unstable();
        self.spots = food.iter().map(|food| food.2).chain([cx.trail.head()]).collect();
        self.appears = food.iter().map(|food| food.1).collect();
        self.groups.clear();
        let mut group = 0;
        for (index, &(is_last, appears, _)) in food.iter().enumerate() {
            // A food that appears only after as many meals as there are foods before it comes after them all.
            group += u32::from(index > 0 && (appears >= meals + index as u32 || is_last != food[index - 1].0));
            self.groups.push(group);
        }
        self.by_spot = food.iter().map(|food| food.2).zip(0..).collect();
        self.by_spot.sort_unstable();
        self.known.clear();

        let (pose, stops) = (puzzle.pose_cells(), self.spots.len());
        self.flood.start(&board, puzzle.goals().iter().chain(pose.last()).map(|&end| board.spot(end)));
        self.to_end.clear();
        for &spot in &self.spots {
            let is_free = puzzle.goals().is_empty() && pose.is_empty();
            self.to_end.push(if is_free { 0 } else { self.flood.to(&board, spot, &mut cx.meter)? });
        }
        let is_small =
            stops <= MOST_ROWS && stops * (puzzle.grid().rows() * puzzle.grid().cols()) as usize <= MOST_FLOODED;
        self.matrix.foods = if is_small { stops } else { 0 };
        self.matrix.between.clear();
        self.nearest.clear();
        for stop in 0..stops {
            self.flood.start(&board, [self.spots[stop]]);
            if stop < stops - 1 {
                self.find_nearest(cx, stop as Stop)?;
            }
            for other in 0..self.matrix.foods {
                self.matrix.between.push(self.flood.to(&board, self.spots[other], &mut cx.meter)?);
            }
        }
        self.hold(&mut cx.meter)
    }

    fn find_nearest(&mut self, cx: &mut Context<'_>, food: Stop) -> Result<(), Halt> {
        let group = self.groups[food as usize];
        let others = self.groups.partition_point(|&other| other <= group)
            - self.groups.partition_point(|&other| other < group)
            - 1;
        let (mut nearest, mut found, mut place) = ([(food, FAR); NEAREST], 0, 0);
        while found < others.min(NEAREST)
            && let Some((spot, distance)) = self.flood.nth(&cx.board, place, &mut cx.meter)?
        {
            let is_wanted = |&other: &Stop| other != food && self.groups[other as usize] == group;
            for other in self.foods_on(cx, spot).filter(is_wanted).take(NEAREST - found) {
                nearest[found] = (other, distance);
                found += 1;
            }
            place += 1;
        }
        self.nearest.push(nearest);
        Ok(())
    }

    /// The nearest foods of the same group, with their distances.
    #[inline]
    pub fn nearest(&self, food: Stop) -> impl Iterator<Item = (Stop, u32)> + use<> {
        let nearest = self.nearest.get(food as usize).copied();
        nearest.into_iter().flatten().take_while(|&(_, distance)| distance < FAR)
    }

    /// The nearest food to `spot` that `is_wanted`.
    pub fn nearest_wanted(
        &mut self,
        cx: &mut Context<'_>,
        spot: Spot,
        is_wanted: impl Fn(Stop) -> bool,
    ) -> Result<Option<Stop>, Halt> {
        self.flood.start(&cx.board, [spot]);
        for place in 0.. {
            let Some((spot, _)) = self.flood.nth(&cx.board, place, &mut cx.meter)? else { break };
            if let Some(food) = self.foods_on(cx, spot).find(|&food| is_wanted(food)) {
                return Ok(Some(food));
            }
        }
        Ok(None)
    }

    /// The length of a leg if it is less than `cap`; else at least `cap`.
    #[inline]
    pub fn below(&mut self, cx: &mut Context<'_>, from: Stop, to: Stop, cap: u32) -> Result<u32, Halt> {
        let (from, to) = (from.min(to), from.max(to));
        match () {
            () if to == self.end() => Ok(self.to_end[from as usize]),
            () if self.matrix.foods > 0 => Ok(self.matrix.row(from as usize)[to as usize]),
            () => self.search(cx, from, to, cap),
        }
    }

    #[inline]
    pub fn length(&mut self, cx: &mut Context<'_>, from: Stop, to: Stop) -> Result<u32, Halt> {
        self.below(cx, from, to, FAR)
    }

    fn search(&mut self, cx: &mut Context<'_>, from: Stop, to: Stop, cap: u32) -> Result<u32, Halt> {
        let (guide, start) = (Toward(cx.board, self.spots[to as usize]), self.spots[from as usize]);
        let least = guide.to_go(start).unwrap_or(0);
        if least >= cap {
            return Ok(least);
        } else if let Some((_, length)) = self.nearest(from).find(|&(other, _)| other == to) {
            return Ok(length);
        } else if let Some(&(length, _)) = self.known.get(&(from, to)).filter(|known| known.1 || known.0 >= cap) {
            return Ok(length);
        }
        self.arrivals.reset(&cx.board, Some(cap - 1));
        self.arrivals.offer(&guide, start, 0);
        let end = self.arrivals.next_end(&cx.board, &guide, &mut cx.meter)?;
        let length = end.map_or(cap, |end| self.arrivals.time(end));
        self.known.insert((from, to), (length, end.is_some()));
        self.hold(&mut cx.meter).map(|()| length)
    }

    /// No tour is shorter than this, even without a body. With a matrix, it takes about this much work.
    pub fn lower_bound(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<u32, Halt> {
        let foods: Vec<Stop> = (0..self.foods()).collect();
        let groups: Vec<_> = foods.chunk_by(|&a, &b| self.groups[a as usize] == self.groups[b as usize]).collect();
        let (mut before, mut bound, no_end) = (&[self.head()][..], 0u32, vec![0; self.spots.len()]);
        // A pose may be under way at the last meal.
        let to_end = if cx.board.puzzle.pose().is_some() { &no_end } else { &self.to_end.clone() };
        self.one_tree.reset(self.spots.len());
        for (index, &group) in groups.iter().enumerate() {
            let to_end = if index + 1 == groups.len() { to_end } else { &no_end };
            bound = bound.saturating_add(if self.matrix.foods > 0 {
                let leg_in = |food| before.iter().map(|&from| self.matrix.row(from as usize)[food]).min().unwrap_or(0);
                let (from_start, steps): (Vec<_>, _) =
                    ((0..self.spots.len()).map(leg_in).collect(), effort / (foods.len() * group.len() / 4 + 8) as u64);
                self.one_tree.ascend(
                    &self.matrix,
                    group,
                    [&from_start, to_end],
                    steps.min(4096) as u32,
                    &mut cx.meter,
                )?
            } else {
                let leg_in = if let ([from], [to]) = (before, group) { self.length(cx, *from, *to)? } else { 1 };
                leg_in + self.by_nearest(group) + group.iter().map(|&food| to_end[food as usize]).min().unwrap_or(0)
            });
            before = group;
        }
        Ok(bound.min(FAR))
    }

    /// Within a group, each food but the first and the last has two legs, no shorter than those to its two nearest.
    fn by_nearest(&self, group: &[Stop]) -> u32 {
        let leg = |food: Stop, nth: usize| self.nearest(food).nth(nth).map_or(0, |(_, length)| u64::from(length));
        let longest = group.iter().map(|&food| leg(food, 1)).max().unwrap_or(0);
        let twice: u64 = group.iter().map(|&food| leg(food, 0) + leg(food, 1)).sum();
        (twice.saturating_sub(2 * longest).div_ceil(2).min(FAR.into()) as u32).max(group.len() as u32 - 1)
    }

    fn hold(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let bytes =
            self.spots.len() * BYTES_PER_STOP + self.matrix.between.len() * 4 + self.known.len() * BYTES_PER_LEG;
        meter.hold(&mut self.held, bytes)
    }
}
