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
use crate::engine::meter::Halt;
use crate::engine::{Search, reference};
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
}

impl Run<'_> {
    pub fn shortest_meal(&mut self, route: &mut Route) -> Result<Search, Halt> {
        let (root, step) = (self.trail.mark(), self.length_step());
        let health = self.board.puzzle.health().unwrap_or(u32::MAX);
        let (mut effort, mut lives, mut food_is_safe) = (self.first_effort(), false, false);
        loop {
            let (mut time, mut stride) = (self.meter.lower, step);
            let until = self.meter.spent() + 8 * effort;
            while self.meter.upper.is_none_or(|upper| time < upper) && time <= health && self.meter.spent() < until {
                match self.any_meal(time, effort)? {
                    Verdict::Yes => self.keep(route, root + (time - self.trail_time(root)) as usize),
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
            if self.meter.upper.is_none() {
                for (known, some_day) in [(&mut lives, false), (&mut food_is_safe, true)] {
                    if !*known {
                        let verdict =
                            if some_day { self.any_meal(SOME_DAY, effort)? } else { self.survive(false, effort)? };
                        self.trail.rewind(root);
                        *known = verdict == Verdict::Yes;
                        if verdict == Verdict::No {
                            return Ok(Search::Exhausted);
                        }
                    }
                }
            }
            if let Some(search) = self.try_every_position(root, effort, route)? {
                return Ok(search);
            }
            effort *= 2;
        }
    }

    fn trail_time(&self, mark: usize) -> u32 {
        (mark - self.trail.start()) as u32
    }

    /// On a crowded board few positions can be reached at all, and only a list of them shows that none is a safe meal.
    fn try_every_position(&mut self, root: usize, effort: u64, route: &mut Route) -> Result<Option<Search>, Halt> {
        let first = self.trail.moves(&self.board, self.trail.start(), root).next();
        let (mut found, until) = (Route::default(), self.meter.spent() + 8 * effort);
        let search = reference::search(self.board.puzzle, first, (true, until), self.meter, &mut found)?;
        if search == Some(Search::Found) {
            *route = found;
        }
        Ok(search)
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
                verdict = Verdict::Open;
                break;
            }
            self.padder.reserved.clear();
            self.approach.cells.truncate(index);
            self.approach.cells.push(front);
            let time = meal.time - index as u32;
            let is_whole = if meal.time == SOME_DAY { index + 1 >= board.puzzle.body().len() } else { time == now };
            let fate =
                self.leap_to_meal(meal, usize::from(time == now), if is_whole { effort } else { effort / 16 })?;
            if is_whole && fate == Verdict::Yes {
                return Ok(fate);
            }
            // The cells of the escape, for the padding to leave free.
            if fate == Verdict::Yes {
                self.padder.reserved.extend(self.trail.since(root + index + 1));
            }
            self.trail.rewind(root);
            if is_whole || fate == Verdict::No {
                verdict = if fate == Verdict::Open { fate } else { verdict };
                continue;
            }
            if meal.time != SOME_DAY {
                match self.join_approach(meal, effort)? {
                    Verdict::Yes => return Ok(Verdict::Yes),
                    Verdict::No => continue,
                    Verdict::Open => {}
                }
            }
            let (around, turn) = (board.around(front), self.rng.below(4));
            let in_time = |&spot: &Spot| {
                meal.time == SOME_DAY || self.earliest.times.or_max(spot) < time && !self.trail.is_goal(spot)
            };
            let before = (0..4).map(|way| around[way ^ turn]).filter(|&spot| board.is_open(spot)).filter(in_time);
            self.approach.untried.extend(before.map(|spot| (index + 1, spot)));
        }
        self.padder.reserved.clear();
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

    /// Tries a way from the head to the front of the approach: first one that keeps off the escape, then any.
    fn join_approach(&mut self, meal: Meal, effort: u64) -> Result<Verdict, Halt> {
        let (board, head, gap) = (self.board, self.trail.head(), self.trail.gap());
        let moves = self.approach.cells.len() - 1;
        let (front, time) = (self.approach.cells[moves], meal.time - moves as u32);
        loop {
            // The move at which a cell is next needed; the way may be there only a gap before that.
            let keeps_off = !self.padder.reserved.is_empty();
            self.marks.reset(&board);
            self.padder.reserved.iter().for_each(|&spot| self.marks.set(spot, meal.time));
            (0..).zip(&self.approach.cells).for_each(|(back, &spot)| self.marks.set(spot, meal.time - back));
            let earliest = |spot| match (self.earliest.times.or_max(spot), self.marks.get(spot)) {
                (earliest, Some(needed)) if earliest.saturating_add(gap) > needed && spot != head => u32::MAX,
                (earliest, _) => earliest,
            };
            self.live.flood(&board, self.trail, ([front].into_iter(), time), earliest, self.meter)?;
            let is_joined = self.live.to_go.get(head).is_some();
            if is_joined {
                self.padder.start_back([head].into_iter());
                self.padder.walk.extend(self.live.descent(&board, head, self.rng.below(4)));
                self.padder.walk.extend(self.approach.cells[..moves].iter().rev());
                let terms = Terms { ends: (meal.time, meal.time), fixed: moves, stirs: self.stirs(effort / 8) };
                let root = self.trail.mark();
                let is_padded = self.pad(terms)?;
                if is_padded && self.survive_meal(root, effort / 16)? == Verdict::Yes {
                    return Ok(Verdict::Yes);
                }
            }
            if !keeps_off {
                return Ok(if is_joined { Verdict::Open } else { Verdict::No });
            }
            self.padder.reserved.clear();
        }
    }

    /// The trail ends on food. Unless the snake survives, goes back to `mark`.
    fn survive_meal(&mut self, mark: usize, effort: u64) -> Result<Verdict, Halt> {
        self.padder.reserved.clear();
        let fate = self.survive(false, effort)?;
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
        if self.within.bound(run, None)? == Verdict::No {
            return Ok(Verdict::No);
        }
        if self.within.pad(run)? && run.survive_meal(mark, self.effort / 16)? == Verdict::Yes {
            return Ok(Verdict::Yes);
        }
        let fate = run.leap_to_meal(self.meal, 0, 0)?;
        run.trail.rewind(mark);
        Ok(if fate == Verdict::No { fate } else { Verdict::Open })
    }

    fn rank(&self, run: &Run<'_>, spot: Spot) -> Option<u32> {
        self.within.rank(run, spot)
    }
}
