//! The shortest meal that the snake survives.
//!
//! A later meal can be fatal where an earlier one is not, so each length is a question of its own. Whether a meal is
//! fatal mostly hangs on its last few moves, or else on the first few, and a search from one end takes exponential
//! time to learn about the other. So one search grows the route back from the food and one forward from the head.
//! Both leap over the moves that are not chosen yet: a snake that dies even then dies whatever they are.

use super::Run;
use super::dive::{Quest, Verdict};
use super::pad::Terms;
use super::within::Within;
use crate::engine::Search;
use crate::engine::meter::Halt;
use crate::grid::Spot;
use crate::{Puzzle, Route};

/// A meal at exactly this move.
#[derive(Clone, Copy)]
struct Meal {
    food: Spot,
    time: u32,
}

/// So late that all cells are open and nothing of the first position is left.
const SOME_DAY: u32 = Puzzle::MAX_OPENING + 4 * Puzzle::MAX_LENGTH as u32;

/// The last moves before a meal.
#[derive(Default)]
pub struct Approach {
    /// The food, then the cells before it.
    cells: Vec<Spot>,
    /// Cells still to try, each with its index in `cells`.
    untried: Vec<(usize, Spot)>,
    way: Vec<Spot>,
    stack: Vec<Spot>,
}

impl Run<'_> {
    pub fn shortest_meal(&mut self, route: &mut Route) -> Result<Search, Halt> {
        let (root, step) = (self.trail.mark(), self.length_step());
        let health = self.board.puzzle.health().unwrap_or(u32::MAX);
        let (mut effort, mut lives, mut food_is_safe) = (self.first_effort(), false, false);
        loop {
            // Two ways to have no safe meal at any length: the snake dies anyway, or no body survives on the food.
            for (known, some_day) in [(&mut lives, false), (&mut food_is_safe, true)] {
                if !*known && self.meter.upper.is_none() {
                    let verdict =
                        if some_day { self.any_meal(SOME_DAY, effort / 4)? } else { self.survive(false, effort)? };
                    self.trail.rewind(root);
                    *known = verdict == Verdict::Yes;
                    if verdict == Verdict::No {
                        return Ok(Search::Exhausted);
                    }
                }
            }
            let (mut time, mut stride) = (self.meter.lower, step);
            let until = self.meter.spent() + 8 * effort;
            while self.meter.upper.is_none_or(|upper| time < upper) && time <= health && self.meter.spent() < until {
                match self.any_meal(time, effort)? {
                    Verdict::Yes => self.keep(route, self.trail.start() + time as usize),
                    Verdict::No if time == self.meter.lower => self.raise_lower(time + step),
                    Verdict::No => {}
                    Verdict::Open => (time, stride) = (time + stride - step, 2 * stride),
                }
                self.trail.rewind(root);
                time += step;
            }
            if self.meter.upper.is_some_and(|upper| self.meter.lower >= upper) {
                return Ok(Search::Found);
            }
            if self.meter.lower > health {
                return Ok(Search::Starved);
            }
            if let Some(search) = self.explore(8 * effort, route)? {
                return Ok(search);
            }
            effort *= 2;
        }
    }

    fn any_meal(&mut self, time: u32, effort: u64) -> Result<Verdict, Halt> {
        let (board, mut verdict) = (self.board, Verdict::No);
        if time != SOME_DAY {
            self.extend_earliest(time)?;
        }
        for food in board.puzzle.goals().iter().map(|&goal| board.spot(goal)) {
            self.meter.work(4)?;
            let earliest = self.earliest.times.or_max(food);
            if if time == SOME_DAY {
                !board.is_open(food)
            } else {
                earliest > time || board.wait(earliest, time) != time
            } {
                continue;
            }
            let mut this =
                if self.rules.approach { self.search_back(Meal { food, time }, effort)? } else { Verdict::Open };
            if this == Verdict::Open && time != SOME_DAY {
                this = self.search_forward(Meal { food, time }, effort)?;
            }
            match this {
                Verdict::Yes => return Ok(this),
                Verdict::Open => verdict = this,
                Verdict::No => {}
            }
        }
        Ok(verdict)
    }

    /// For a meal `SOME_DAY`, `Yes` means only that some body with its head on the food would survive.
    fn search_back(&mut self, meal: Meal, effort: u64) -> Result<Verdict, Halt> {
        let (board, root, now) = (self.board, self.trail.mark(), self.trail.now());
        let (until, mut verdict) = (self.meter.spent() + effort, Verdict::No);
        self.approach.untried.clear();
        self.approach.untried.push((0, meal.food));
        while let Some((index, front)) = self.approach.untried.pop() {
            if self.meter.spent() >= until {
                return Ok(Verdict::Open);
            }
            self.approach.cells.truncate(index);
            self.approach.cells.push(front);
            let time = meal.time - index as u32;
            let is_whole = if meal.time == SOME_DAY { index + 1 >= board.puzzle.body().len() } else { time == now };
            let is_apart = !is_whole && meal.time != SOME_DAY;
            if is_apart && !(self.flood_to_approach(meal)? && self.leap_through_bottlenecks(time)?) {
                self.trail.rewind(root);
                continue;
            }
            let escape = self.trail.mark() + index + 1;
            let fate =
                self.leap_to_meal(meal, usize::from(time == now), if is_whole { effort } else { effort / 16 })?;
            if is_whole && fate == Verdict::Yes {
                return Ok(fate);
            }
            if is_apart && fate == Verdict::Yes {
                self.padder.reserved.extend(self.trail.since(escape));
            }
            self.trail.rewind(root);
            if is_whole || fate == Verdict::No {
                verdict = if fate == Verdict::Open { fate } else { verdict };
                continue;
            }
            if is_apart && self.join_approach(meal, effort)? {
                return Ok(Verdict::Yes);
            }
            let (around, turn) = (board.around(front), self.rng.below(4));
            let in_time = |&spot: &Spot| {
                meal.time == SOME_DAY || self.earliest.times.or_max(spot) < time && !self.trail.is_goal(spot)
            };
            let before = (0..4).map(|way| around[way ^ turn]).filter(|&spot| board.is_open(spot)).filter(in_time);
            self.approach.untried.extend(before.map(|spot| (index + 1, spot)));
        }
        Ok(verdict)
    }

    /// Plays the approach but for its first `skipped` cells, eats, and tries to survive.
    fn leap_to_meal(&mut self, meal: Meal, skipped: usize, effort: u64) -> Result<Verdict, Halt> {
        self.meter.work(self.approach.cells.len() + self.trail.gap() as usize)?;
        for (back, &spot) in self.approach.cells.iter().enumerate().rev().skip(skipped) {
            if self.trail.release(spot) > meal.time - back as u32 {
                return Ok(Verdict::No);
            }
            self.trail.leap(spot, meal.time - back as u32);
        }
        if self.trail.has_food(meal.food) {
            self.trail.eat();
        }
        self.survive(false, effort)
    }

    /// Finds the cells that can lead to the front of the approach in time, keeping off the approach and the reserved
    /// cells. Returns whether the head's is one.
    fn flood_to_approach(&mut self, meal: Meal) -> Result<bool, Halt> {
        let (board, head, gap) = (self.board, self.trail.head(), self.trail.gap());
        let moves = self.approach.cells.len() - 1;
        // The move at which a cell is next needed; the way may be there only a gap before that.
        self.marks.reset(&board);
        self.padder.reserved.iter().for_each(|&spot| self.marks.set(spot, meal.time));
        (0..).zip(&self.approach.cells).for_each(|(back, &spot)| self.marks.set(spot, meal.time - back));
        let earliest = |spot| match (self.earliest.times.or_max(spot), self.marks.get(spot)) {
            (earliest, Some(needed)) if earliest.saturating_add(gap) > needed && spot != head => u32::MAX,
            (earliest, _) => earliest,
        };
        let front = [self.approach.cells[moves]].into_iter();
        self.live.flood(&board, self.trail, (front, meal.time - moves as u32), earliest, self.meter)?;
        Ok(self.live.to_go.get(head).is_some())
    }

    /// Leaps through the cells that every way from the head to the live cells' target must pass, each at its earliest.
    /// They are in the body at the meal, so the escape cannot go back that way. Returns whether all come before `time`.
    fn leap_through_bottlenecks(&mut self, time: u32) -> Result<bool, Halt> {
        if !self.rules.bottlenecks {
            return Ok(true);
        }
        let (board, head, live) = (self.board, self.trail.head(), &*self.live);
        let Approach { way, stack, .. } = &mut *self.approach;
        way.clear();
        way.extend([head].into_iter().chain(live.descent(&board, head, 0)));
        self.marks.reset(&board);
        (0..).zip(&*way).for_each(|(index, &spot)| self.marks.set(spot, index));
        // A cell of one way is a bottleneck if nothing leads from before it to after it.
        let (mut reach, mut now) = (0, self.trail.now());
        for (index, &spot) in (0..).zip(&way[..way.len() - 1]) {
            if index > 0 && reach <= index {
                let last = self.marks.or_max(self.trail.head());
                now = (now + index - last).max(self.trail.release(spot)).max(self.earliest.times.or_max(spot));
                if now >= time {
                    return Ok(false);
                }
                self.trail.leap(spot, now);
            }
            stack.push(spot);
            while let Some(spot) = stack.pop() {
                for next in board.around(spot) {
                    if let Some(other) = self.marks.get(next) {
                        reach = reach.max(other);
                    } else if live.allows(next, self.trail.release(next)) {
                        self.marks.set(next, 0);
                        stack.push(next);
                    }
                }
            }
        }
        self.meter.work(self.marks.filled().len())?;
        Ok(true)
    }

    /// Tries a way from the head to the front of the approach, and then one that keeps off the reserved cells, which
    /// the escape wants. Frees those again.
    fn join_approach(&mut self, meal: Meal, effort: u64) -> Result<bool, Halt> {
        let (board, root, head) = (self.board, self.trail.mark(), self.trail.head());
        let moves = self.approach.cells.len() - 1;
        for is_second in [false, true] {
            if is_second && (self.padder.reserved.is_empty() || !self.flood_to_approach(meal)?) {
                break;
            }
            self.padder.start_back([head].into_iter());
            self.padder.walk.extend(self.live.descent(&board, head, self.rng.below(4)));
            self.padder.walk.extend(self.approach.cells[..moves].iter().rev());
            let terms = Terms { ends: (meal.time, meal.time), fixed: moves, stirs: self.stirs(effort / 8).min(4) };
            if self.pad(terms)? && self.survive_meal(root, effort / 16)? == Verdict::Yes {
                break;
            }
        }
        self.padder.reserved.clear();
        Ok(self.trail.mark() > root)
    }

    /// The trail ends on food. Unless the snake survives, goes back to `mark`.
    fn survive_meal(&mut self, mark: usize, effort: u64) -> Result<Verdict, Halt> {
        let reserved = std::mem::take(&mut self.padder.reserved);
        let fate = self.survive(false, effort)?;
        self.padder.reserved = reserved;
        if fate != Verdict::Yes {
            self.trail.rewind(mark);
        }
        Ok(fate)
    }

    fn search_forward(&mut self, meal: Meal, effort: u64) -> Result<Verdict, Halt> {
        let earliest = |spot| self.earliest.times.or_max(spot);
        self.live.flood(&self.board, self.trail, ([meal.food].into_iter(), meal.time), earliest, self.meter)?;
        self.live.close_exits();
        self.approach.cells.clear();
        self.approach.cells.push(meal.food);
        // Food that is not released before the limit is eaten exactly then.
        let (root, release) = (self.trail.mark(), self.trail.swap_release(meal.food, meal.time));
        let mut quest = Forward { within: Within::new(self, self.stirs(effort / 4)), meal, effort, is_unsure: false };
        let mut verdict = self.dive(&mut quest, effort)?;
        if verdict == Verdict::Open && self.refute_by_frontier(effort)? {
            (verdict, quest.is_unsure) = (Verdict::No, false);
        }
        self.trail.restore_release(meal.food, release, root);
        Ok(if verdict == Verdict::No && quest.is_unsure { Verdict::Open } else { verdict })
    }
}

struct Forward {
    within: Within,
    meal: Meal,
    effort: u64,
    /// Whether some meal's fate stayed open.
    is_unsure: bool,
}

impl Quest for Forward {
    fn judge(&mut self, run: &mut Run<'_>, _: &mut Vec<u32>) -> Result<Verdict, Halt> {
        let mark = run.trail.mark();
        if run.trail.head() == self.meal.food {
            let fate = run.survive(false, self.effort)?;
            self.is_unsure |= fate == Verdict::Open;
            return Ok(if fate == Verdict::Yes { fate } else { Verdict::No });
        }
        if run.is_doomed(false, run.trail.gap() as usize + 16)? || self.within.bound(run)? == Verdict::No {
            return Ok(Verdict::No);
        }
        if self.within.pad(run)? && run.survive_meal(mark, self.effort / 16)? == Verdict::Yes {
            return Ok(Verdict::Yes);
        }
        let fate = if run.leap_through_bottlenecks(self.meal.time)? {
            run.leap_to_meal(self.meal, 0, 0)?
        } else {
            Verdict::No
        };
        run.trail.rewind(mark);
        Ok(if fate == Verdict::No { fate } else { Verdict::Open })
    }

    fn rank(&self, run: &Run<'_>, spot: Spot) -> Option<u32> {
        self.within.rank(run, spot)
    }
}
