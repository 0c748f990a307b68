//! A good order of the food for a mover without a body, by iterated local search: 2-opt and Or-opt moves, and a swap of
//! two short stretches whenever those are stuck. It proves nothing.

use super::legs::{Legs, Stop};
use crate::engine::meter::Halt;
use crate::engine::tuned::context::Context;

/// Or-opt moves stretches of up to this many foods.
const LONGEST_MOVED: usize = 3;
/// A kick swaps two stretches of up to this many foods each.
const LONGEST_KICKED: usize = 25;
/// A move costs time for each food between its two ends, so it reaches no further than this.
const REACH: usize = 4096;

#[derive(Default)]
pub struct Itinerary {
    /// The head, the foods, and the end.
    order: Vec<Stop>,
    places: Vec<usize>,
    /// The foods that a move may now help.
    restless: Vec<Stop>,
    is_restless: Vec<bool>,
    /// The stretches that have been reversed since the last kick. Every move is made of those.
    journal: Vec<(usize, usize)>,
}

/// One improvement in progress.
struct Improver<'a, 'c> {
    tour: &'a mut Itinerary,
    legs: &'a mut Legs,
    cx: &'a mut Context<'c>,
}

impl Itinerary {
    pub fn foods(&self) -> &[Stop] {
        &self.order[1..self.order.len() - 1]
    }

    /// Goes to the nearest food each time. Returns whether walls let it reach all.
    pub fn start(&mut self, cx: &mut Context<'_>, legs: &mut Legs) -> Result<bool, Halt> {
        let (groups, appears, mut at) = (legs.groups.clone(), legs.appears.clone(), legs.head());
        self.order = vec![at];
        self.places = vec![0; groups.len() + 2];
        for (meals, &group) in (cx.trail.food().meals() as u32..).zip(&groups) {
            let is_there = |food: usize| groups[food] == group && appears[food] <= meals;
            let is_wanted = |food: Stop| self.places[food as usize] == 0 && is_there(food as usize);
            let near = legs.nearest(at).map(|(food, _)| food).find(|&food| is_wanted(food));
            let Some(next) =
                (if near.is_some() { near } else { legs.nearest_wanted(cx, legs.spots[at as usize], is_wanted)? })
            else {
                return Ok(false);
            };
            (self.places[next as usize], at) = (self.order.len(), next);
            self.order.push(next);
        }
        self.places[legs.end() as usize] = self.order.len();
        self.order.push(legs.end());
        self.restless = self.foods().to_vec();
        self.is_restless = vec![true; groups.len()];
        Ok(true)
    }

    /// Improves it for about this much work.
    pub fn improve(&mut self, cx: &mut Context<'_>, legs: &mut Legs, effort: u64) -> Result<(), Halt> {
        let until = cx.meter.spent() + effort;
        let mut improver = Improver { tour: self, legs, cx };
        improver.descend(until)?;
        while improver.cx.meter.spent() < until && improver.tour.foods().len() > 1 {
            improver.tour.journal.clear();
            if improver.kick()? > improver.descend(u64::MAX)? {
                while let Some((from, to)) = improver.tour.journal.pop() {
                    improver.tour.flip(from, to);
                }
            }
        }
        Ok(())
    }

    fn flip(&mut self, from: usize, to: usize) {
        self.order[from..=to].reverse();
        (from..=to).for_each(|place| self.places[self.order[place] as usize] = place);
    }
}

impl Improver<'_, '_> {
    /// Makes moves until none helps. Returns their gain.
    fn descend(&mut self, until: u64) -> Result<i64, Halt> {
        let mut gain = 0;
        while self.cx.meter.spent() < until
            && let Some(food) = self.tour.restless.pop()
        {
            self.tour.is_restless[food as usize] = false;
            self.cx.meter.work(48)?;
            gain += match self.two_opt(food)? {
                0 => self.or_opt(food)?,
                gain => gain,
            };
        }
        Ok(gain)
    }

    /// The length of the leg between two places of the order.
    fn leg(&mut self, from: usize, to: usize) -> Result<i64, Halt> {
        self.legs.length(self.cx, self.tour.order[from], self.tour.order[to]).map(i64::from)
    }

    /// What is left of `gain` after the leg between two places, or 0 if that is nothing.
    fn less_leg(&mut self, gain: i64, from: usize, to: usize) -> Result<i64, Halt> {
        if gain <= 0 {
            return Ok(0);
        }
        let length = self.legs.below(self.cx, self.tour.order[from], self.tour.order[to], gain as u32)?;
        Ok((gain - i64::from(length)).max(0))
    }

    /// Whether the foods from one place to another may be put in any order.
    fn is_free(&self, from: usize, to: usize) -> bool {
        let group = |place: usize| self.legs.groups.get(self.tour.order[place] as usize);
        let is_there = |&food: &Stop| (self.legs.appears[food as usize] as usize) < self.cx.trail.food().meals() + from;
        let is_one_group = from <= to && to - from < REACH && group(from).is_some() && group(from) == group(to);
        is_one_group && (self.cx.board.puzzle.queue().is_empty() || self.tour.order[from..=to].iter().all(is_there))
    }

    /// Joins `food` to a near one by reversing what lies between.
    fn two_opt(&mut self, food: Stop) -> Result<i64, Halt> {
        let here = self.tour.places[food as usize];
        for by in [1, -1] {
            let beside = here.wrapping_add_signed(by);
            let old = self.leg(here, beside)?;
            for (other, new) in self.legs.nearest(food).take_while(|&(_, new)| i64::from(new) < old) {
                let there = self.tour.places[other as usize];
                let (low, high, other_side) = (here.min(there), here.max(there), there.wrapping_add_signed(by));
                let (from, to) = if by == 1 { (low + 1, high) } else { (low, high - 1) };
                let saved = old - i64::from(new) + self.leg(there, other_side)?;
                let gain = if self.is_free(from, to) { self.less_leg(saved, beside, other_side)? } else { 0 };
                if gain > 0 {
                    return self.reverse(&[(from, to)]).map(|()| gain);
                }
            }
        }
        Ok(0)
    }

    /// Moves a short stretch that ends in `food` next to a near one.
    fn or_opt(&mut self, food: Stop) -> Result<i64, Halt> {
        let (here, last) = (self.tour.places[food as usize], self.tour.order.len() - 2);
        let stretches =
            (0..LONGEST_MOVED).flat_map(|more| [(here, here + more), (here.saturating_sub(more), here)]).skip(1);
        for (from, to) in stretches.filter(|&(from, to)| from > 0 && to <= last) {
            let saved = self.leg(from - 1, from)? + self.leg(to, to + 1)?;
            let (saved, far_end) = (self.less_leg(saved, from - 1, to + 1)?, from + to - here);
            for (other, new) in self.legs.nearest(food).take_while(|&(_, new)| i64::from(new) < saved) {
                let there = self.tour.places[other as usize];
                for (gap, beside) in [(there, there + 1), (there - 1, there - 1)] {
                    // The stretch goes in after place `gap`.
                    let (low, high) = if gap > to { (from, gap) } else { (gap + 1, to) };
                    if (from - 1..=to).contains(&gap) || !self.is_free(low, high) {
                        continue;
                    }
                    let saved = saved - i64::from(new) + self.leg(there, beside)?;
                    let gain = self.less_leg(saved, far_end, beside)?;
                    if gain > 0 {
                        let (between, lands) =
                            if gap > to { ((to + 1, gap), gap + from - to) } else { ((gap + 1, from - 1), gap + 1) };
                        self.reverse(&[between, (low, high)])?;
                        // That has reversed the stretch; `food` must face `other`.
                        let faces = self.tour.places[food as usize].abs_diff(self.tour.places[other as usize]) == 1;
                        return self.reverse((!faces).then_some((lands, lands + to - from)).as_slice()).map(|()| gain);
                    }
                }
            }
        }
        Ok(0)
    }

    /// Swaps two stretches that lie side by side. Returns what that loses.
    fn kick(&mut self) -> Result<i64, Halt> {
        let (foods, rng) = (self.tour.foods().len(), &mut self.cx.rng);
        let from = 1 + rng.below(foods - 1);
        let middle = from + 1 + rng.below(LONGEST_KICKED.min(foods - from));
        let to = middle + rng.below(LONGEST_KICKED.min(foods + 1 - middle));
        self.cx.meter.work(16)?;
        if !self.is_free(from, to) {
            return Ok(0);
        }
        let old = self.leg(from - 1, from)? + self.leg(middle - 1, middle)? + self.leg(to, to + 1)?;
        let new = self.leg(from - 1, middle)? + self.leg(to, from)? + self.leg(middle - 1, to + 1)?;
        self.reverse(&[(from, middle - 1), (middle, to), (from, to)]).map(|()| new - old)
    }

    fn reverse(&mut self, stretches: &[(usize, usize)]) -> Result<(), Halt> {
        let mut work = 0;
        for &(from, to) in stretches {
            self.tour.flip(from, to);
            self.tour.journal.push((from, to));
            work += (to - from) / 2;
            for stop in [from - 1, from, to, to + 1].map(|place| self.tour.order[place]) {
                if let Some(is_restless @ false) = self.tour.is_restless.get_mut(stop as usize) {
                    *is_restless = true;
                    self.tour.restless.push(stop);
                }
            }
        }
        self.cx.meter.work(work)
    }
}
