//! Grows the approach, the last moves before a meal, back from the food.

use crate::Puzzle;
use crate::engine::meter::{Halt, Held};
use crate::engine::state::Table;
use crate::engine::tuned::bounds::arrivals::Arrivals;
use crate::engine::tuned::bounds::deadlines::Deadlines;
use crate::engine::tuned::bounds::targets::Targets;
use crate::engine::tuned::context::{Context, Decision};
use crate::engine::tuned::padding::{Padder, Terms};
use crate::engine::tuned::search::fatal::Fatal;
use crate::engine::tuned::search::survival::Aim;
use crate::engine::tuned::tuning;
use crate::grid::Spot;

/// By this move every closed cell is open and the starting body has gone, also for an approach as long as the longest
/// snake. A leap to it leaves nothing but the approach in the way, so a meal that is fatal then is fatal at any time.
pub const LONG_AFTER: u32 = Puzzle::MAX_OPENING + 4 * Puzzle::MAX_LENGTH as u32;
/// The fate of an approach that is not yet a whole route gets this share of the effort.
const GLANCE: u64 = 16;
/// Joins are many, so each is stirred only a little.
const MOST_STIRS: u32 = 4;

/// Is there a safe meal on `food` from move `first` to move `last`?
#[derive(Clone, Copy)]
pub struct Meal<'a> {
    pub food: Spot,
    pub first: u32,
    pub last: u32,
    pub targets: &'a Targets,
    pub earliest: &'a Arrivals,
}

#[derive(Default)]
pub struct Backward {
    /// The food, then the cells before it.
    approach: Vec<Spot>,
    /// Cells still to try, each with its index in the approach.
    untried: Vec<(usize, Spot)>,
    /// For the cells of the approach and of its escape, the move at which each is next needed.
    needed: Table,
    escape: Vec<Spot>,
    deadlines: Deadlines,
    pub fatal: Fatal,
    padder: Padder,
    walk: Vec<Spot>,
    held: Held,
}

impl Backward {
    pub fn search(&mut self, cx: &mut Context<'_>, meal: Meal<'_>, effort: u64) -> Result<Decision, Halt> {
        let (now, head, until) = (cx.trail.now(), cx.trail.head(), cx.meter.spent() + effort);
        let mut decision = Decision::No;
        self.begin(meal.food);
        while let Some(front) = self.next_approach() {
            if cx.meter.spent() >= until {
                return Ok(Decision::Open);
            }
            let moves = self.approach.len() as u32 - 1;
            if front == head && now + moves >= meal.first {
                let mut cx = cx.branch();
                match self.eat(&mut cx, moves as usize, now + moves, effort)? {
                    Decision::Yes => return Ok(cx.settle(Decision::Yes)),
                    Decision::Open => decision = Decision::Open,
                    Decision::No => {}
                }
            }
            if meal.last - moves == now || !self.may_be_safe(cx, meal, effort / GLANCE)? {
                continue;
            } else if self.join(cx, meal, effort)? {
                return Ok(Decision::Yes);
            }
            let time = meal.last - moves;
            self.extend(cx, |cx, spot| meal.targets.time_through(&cx.board, meal.earliest, spot) < time);
        }
        Ok(decision)
    }

    /// `No` if no meal from the first move on is safe, however late. `Yes` means only that some body there would survive.
    pub fn search_any_time(&mut self, cx: &mut Context<'_>, meal: Meal<'_>, effort: u64) -> Result<Decision, Halt> {
        let Meal { food, first, targets, .. } = meal;
        let (until, mut decision) = (cx.meter.spent() + effort, Decision::No);
        self.begin(food);
        while let Some(front) = self.next_approach() {
            if cx.meter.spent() >= until {
                return Ok(Decision::Open);
            }
            let cells = self.approach.len();
            // The approach may be the whole body after the meal, or a whole route.
            let is_whole =
                cells > cx.trail.length() as usize || front == cx.trail.head() && cx.trail.now() + cells as u32 > first;
            let fate =
                self.eat(&mut cx.branch(), cells, LONG_AFTER, if is_whole { effort } else { effort / GLANCE })?;
            match fate {
                Decision::No => {}
                Decision::Yes if is_whole => return Ok(Decision::Yes),
                Decision::Open if is_whole => decision = Decision::Open,
                _ => self.extend(cx, |cx, spot| !targets.contains(&cx.board, spot)),
            }
        }
        Ok(decision)
    }

    fn begin(&mut self, food: Spot) {
        self.untried.clear();
        self.untried.push((0, food));
    }

    /// Takes up the next approach to try, and returns its front.
    fn next_approach(&mut self) -> Option<Spot> {
        let (index, front) = self.untried.pop()?;
        self.approach.truncate(index);
        self.approach.push(front);
        Some(front)
    }

    fn extend(&mut self, cx: &mut Context<'_>, may_pass: impl Fn(&Context<'_>, Spot) -> bool) {
        let (around, turn) = (cx.board.around(self.approach[self.approach.len() - 1]), cx.rng.below(4));
        let before = (0..4).map(|way| around[way ^ turn]).filter(|&spot| cx.board.is_open(spot) && may_pass(cx, spot));
        self.untried.extend(before.map(|spot| (self.approach.len(), spot)));
    }

    /// Plays the last `cells` cells of the approach so that it eats on move `time`, and tries to survive.
    fn eat(&mut self, cx: &mut Context<'_>, cells: usize, time: u32, effort: u64) -> Result<Decision, Halt> {
        cx.meter.work(2 * cells)?;
        for (back, &spot) in self.approach[..cells].iter().enumerate().rev() {
            if cx.trail.due(spot) > time - back as u32 {
                return Ok(Decision::No);
            }
            cx.trail.leap(spot, time - back as u32);
        }
        self.fatal.survival.search(cx, Aim::Loop, effort)
    }

    /// Whether the head can come to the approach in time, and may survive it. Notes the escape, if it finds one.
    fn may_be_safe(&mut self, cx: &mut Context<'_>, meal: Meal<'_>, effort: u64) -> Result<bool, Halt> {
        self.escape.clear();
        let is_simple = meal.last - cx.trail.now() < cx.trail.gap();
        let mut cx = cx.branch();
        if !self.flood_to_approach(&mut cx, meal)?
            || !self.fatal.pass_bottlenecks(&mut cx, &self.deadlines, meal.earliest)?
        {
            return Ok(false);
        }
        let mut cx = cx.branch();
        let fate = self.eat(&mut cx, self.approach.len(), meal.last, effort)?;
        let before_meal = cx.root();
        if fate == Decision::Yes {
            self.escape.extend(cx.trail.since(before_meal + self.approach.len()));
        }
        cx.trail.rewind(before_meal);
        let may_cut = fate != Decision::No && is_simple && self.approach.len() == 1;
        Ok(fate != Decision::No && !(may_cut && self.fatal.is_cut_off(&mut cx, &self.deadlines, meal.food)?))
    }

    /// Finds the cells that can lead to the front of the approach in time, keeping off the approach and the escape.
    /// Returns whether the head's is one.
    fn flood_to_approach(&mut self, cx: &mut Context<'_>, meal: Meal<'_>) -> Result<bool, Halt> {
        let (board, head, gap, moves) = (cx.board, cx.trail.head(), cx.trail.gap(), self.approach.len() - 1);
        self.needed.reset(&board);
        self.escape.iter().for_each(|&spot| self.needed.set(spot, meal.last));
        (0..).zip(&self.approach).for_each(|(back, &spot)| self.needed.set(spot, meal.last - back));
        cx.meter.hold(&mut self.held, self.needed.bytes())?;
        // The way may be on a cell only a gap before that is needed.
        let earliest = |spot| match (meal.targets.time_through(&board, meal.earliest, spot), self.needed.get(spot)) {
            (earliest, Some(needed)) if earliest.saturating_add(gap) > needed && spot != head => u32::MAX,
            (earliest, _) => earliest,
        };
        self.deadlines
            .flood(cx, [self.approach[moves]].into_iter(), meal.last - moves as u32, |_, spot| earliest(spot))?;
        Ok(self.deadlines.allows(head, cx.trail.now()))
    }

    /// Tries a way from the head to the front of the approach, and then one that keeps off the escape.
    fn join(&mut self, cx: &mut Context<'_>, meal: Meal<'_>, effort: u64) -> Result<bool, Halt> {
        Ok(self.try_way(cx, meal, effort)?
            || !self.escape.is_empty() && self.flood_to_approach(cx, meal)? && self.try_way(cx, meal, effort)?)
    }

    fn try_way(&mut self, cx: &mut Context<'_>, meal: Meal<'_>, effort: u64) -> Result<bool, Halt> {
        let (board, head, fixed, mut cx) = (cx.board, cx.trail.head(), self.approach.len() - 1, cx.branch());
        self.walk.clear();
        self.walk.extend([head].into_iter().chain(self.deadlines.descent(&board, head, cx.rng.below(4))));
        self.walk.extend(self.approach[..fixed].iter().rev());
        let (stirs, targets) = (tuning::stirs(cx.trail, effort / 8).min(MOST_STIRS), Some(meal.targets));
        let terms = Terms { not_before: meal.last, by: Some(meal.last), fixed, stirs, targets, reserved: &self.escape };
        let is_safe = self.padder.play(&mut cx, &mut self.walk, terms)?
            && self.fatal.survival.search(&mut cx, Aim::Loop, effort / GLANCE)? == Decision::Yes;
        Ok(cx.keep_if(is_safe))
    }
}
