//! Rates a position of a tour by the move on which the tour might end: the next few legs for a head that may wait and
//! leaves no trail, and the rest for a mover without a body. It is only a guess.

use crate::Puzzle;
use crate::engine::meter::Halt;
use crate::engine::state::{Table, Trail};
use crate::engine::tuned::bounds::arrivals::{Arrivals, Guide};
use crate::engine::tuned::bounds::distances::{Distances, FAR};
use crate::engine::tuned::bounds::tour::one_tree::SCALE;
use crate::engine::tuned::bounds::tour::prices::Prices;
use crate::engine::tuned::context::Context;
use crate::grid::Spot;

/// The most foods whose distances are kept at one time.
const MOST_TABLES: usize = 64;
/// The legs that a rating looks ahead, off streets and on them; and the foods for which it minds the body on them.
const LEGS: [usize; 2] = [2, 1];
const WATCHED_STOPS: usize = 16;
/// What a food that is eaten ahead of its turn is taken to save.
const EARLY_MEAL: i64 = SCALE / 2;
/// Each search leans toward or away from each food by up to half of this, so that searches differ in their orders.
const MOST_BIAS: i64 = 3 * SCALE / 4;

#[derive(Clone, Copy)]
pub struct Stop {
    pub spot: Spot,
    /// The meals after which its food appears.
    pub appears: u32,
    /// The moves from here to the end, by way of the stops that follow.
    pub rest: u32,
    /// Its number in the prices, and what this search adds to its price.
    pub food: usize,
    pub bias: i64,
}

#[derive(Default)]
pub struct Course {
    /// The food in the order of eating. With prices that is left open, and the order is that of appearing.
    stops: Vec<Stop>,
    prices: Option<Prices>,
    /// The distances to the stops that were asked for last, each at its stop's number modulo the length. Then the end's.
    tables: Vec<(Option<Spot>, Distances)>,
    /// The pose, tail first.
    pose: Vec<Spot>,
    meals_before: usize,
    arrivals: Arrivals,
}

/// Steers a head that may wait down a table of distances.
struct Downhill<'a> {
    trail: &'a Trail,
    distances: &'a Distances,
    streets: Option<&'a Table>,
    /// The whole body has gone by the time that the head can be this near.
    clear: u32,
}

impl Guide for Downhill<'_> {
    #[inline]
    fn to_go(&self, spot: Spot) -> Option<u32> {
        Some(self.distances.at_least(spot))
    }

    #[inline]
    fn release(&self, spot: Spot) -> u32 {
        self.trail.release(spot)
    }

    #[inline]
    fn is_end(&self, _: Spot, to_go: u32) -> bool {
        to_go <= self.clear
    }

    #[inline]
    fn exits(&self, spot: Spot) -> u32 {
        self.streets.and_then(|streets| streets.get(spot)).unwrap_or(u32::MAX)
    }
}

impl Course {
    pub fn set(&mut self, cx: &mut Context<'_>, stops: Vec<Stop>, prices: Option<Prices>) {
        let (board, puzzle) = (cx.board, cx.board.puzzle);
        (self.stops, self.prices, self.meals_before) = (stops, prices, cx.trail.food().meals());
        self.pose = puzzle.pose_cells().iter().rev().map(|&cell| board.spot(cell)).collect();
        for stop in self.stops.iter_mut().filter(|_| self.prices.is_some()) {
            stop.bias = cx.rng.below(MOST_BIAS as usize) as i64 - MOST_BIAS / 2;
        }
        let affordable = cx.meter.limits.memory / 16 / (8 * board.spots());
        self.tables.resize_with(affordable.clamp(2, MOST_TABLES).min(self.stops.len()) + 1, Default::default);
        self.tables.iter_mut().for_each(|table| table.0 = None);
        let ends = puzzle.goals().iter().map(|&goal| board.spot(goal)).chain(self.pose.first().copied());
        self.tables.last_mut().expect("the end has a table").1.start(&board, ends);
    }

    pub fn has_prices(&self) -> bool {
        self.prices.is_some()
    }

    /// The first stop from `first` on whose food is uneaten.
    #[inline]
    pub fn first_uneaten(&self, trail: &Trail, first: usize) -> usize {
        first + self.stops[first..].iter().take_while(|stop| is_eaten(trail, stop)).count()
    }

    /// The rating, in units of 1 / [`SCALE`] of a move; `None` if the tour seems lost. All stops before `first` are eaten.
    pub fn rate(
        &mut self,
        cx: &mut Context<'_>,
        mut first: usize,
        streets: Option<&Table>,
    ) -> Result<Option<i64>, Halt> {
        let (head, mut cx) = (cx.trail.head(), cx.branch());
        let (mut by_one_leg, mut by_all) = (None, 0);
        let by_covered_food = self.by_covered_food(&mut cx, first)?;
        for _ in 0..LEGS[usize::from(streets.is_some())] {
            first = self.first_uneaten(cx.trail, first);
            let (time, rest) = match first < self.stops.len() {
                true => self.leap_to_food(&mut cx, first, streets)?,
                false => (self.end_time(&mut cx)?, 0),
            };
            if time >= Puzzle::NEVER {
                return Ok(None);
            }
            by_all = i64::from(time) * SCALE + rest;
            by_one_leg = by_one_leg.or(Some(by_all));
            if first == self.stops.len() || !cx.trail.covers(head) {
                break;
            }
        }
        // A long wait further on must not hide what is lost on the first leg.
        Ok(by_one_leg.map(|by_one_leg| by_one_leg.midpoint(by_all.max(by_covered_food))))
    }

    /// The end, as far as it is put off by food that lies under the body, or will.
    fn by_covered_food(&self, cx: &mut Context<'_>, first: usize) -> Result<i64, Halt> {
        let (trail, growth) = (&*cx.trail, i64::from(cx.board.puzzle.growth()));
        let watched = if self.has_prices() { self.stops.len() } else { first + WATCHED_STOPS };
        let stops = &self.stops[first..watched.min(self.stops.len())];
        cx.meter.work(stops.len() / 2)?;
        let covered = stops.iter().zip(0..).filter(|(stop, _)| trail.covers(stop.spot) && !is_eaten(trail, stop));
        let ends = covered.map(|(stop, meals_before)| {
            let rest = match self.prices {
                Some(_) => growth.min(1) * (trail.food().left() as i64 - 1),
                None => growth * meals_before + i64::from(stop.rest),
            };
            i64::from(trail.release(stop.spot)) + rest
        });
        Ok(ends.max().unwrap_or(0) * SCALE)
    }

    /// Leaps to the next food. Returns the time, and the cost of all that follows.
    fn leap_to_food(
        &mut self,
        cx: &mut Context<'_>,
        first: usize,
        streets: Option<&Table>,
    ) -> Result<(u32, i64), Halt> {
        let (stop, rest) = match self.prices {
            Some(_) => self.cheapest_stop(cx, first)?,
            None => {
                let ahead = (cx.trail.food().meals() - self.meals_before - first) as i64;
                (first, i64::from(self.stops[first].rest) * SCALE - ahead * EARLY_MEAL)
            }
        };
        let mut time = self.soonest(cx, stop)?;
        if time < Puzzle::NEVER {
            time = time.max(self.arrival(cx, self.table_of(stop), streets)?);
        }
        if time < Puzzle::NEVER {
            cx.trail.leap(self.stops[stop].spot, time);
        }
        Ok((time, rest))
    }

    /// The food on the board that the prices favour, with the cost of all that follows it.
    fn cheapest_stop(&mut self, cx: &mut Context<'_>, first: usize) -> Result<(usize, i64), Halt> {
        let meals = cx.trail.food().meals();
        let (mut all_prices, mut cheapest) = (0, (i64::MAX, first, 0));
        cx.meter.work((self.stops.len() - first) / 2)?;
        for stop in first..self.stops.len() {
            let Stop { appears, food, bias, .. } = self.stops[stop];
            let prices = self.prices.as_ref().expect("it has prices");
            if is_eaten(cx.trail, &self.stops[stop]) {
                continue;
            }
            all_prices += prices.of_food[food] + bias;
            if appears as usize <= meals {
                let rest = prices.after(meals - self.meals_before, food) - bias;
                cheapest = cheapest.min((i64::from(self.soonest(cx, stop)?) * SCALE + rest, stop, rest));
            }
        }
        Ok((cheapest.1, cheapest.2 + all_prices))
    }

    #[inline]
    fn table_of(&self, stop: usize) -> usize {
        stop % (self.tables.len() - 1)
    }

    /// The first move that could eat at `stop`, if the body were only on that cell.
    #[inline]
    fn soonest(&mut self, cx: &mut Context<'_>, stop: usize) -> Result<u32, Halt> {
        let (spot, table) = (self.stops[stop].spot, self.table_of(stop));
        let (source, distances) = &mut self.tables[table];
        if source.replace(spot) != Some(spot) {
            distances.start(&cx.board, [spot]);
        }
        cx.meter.work(8)?;
        Ok(match distances.to(&cx.board, cx.trail.head(), &mut cx.meter)? {
            FAR => Puzzle::NEVER,
            distance => cx.board.wait(cx.trail.now() + distance, cx.trail.due(spot).max(cx.trail.now() + 1)),
        })
    }

    /// When a head that may wait comes to the source of a table, which has been flooded as far as the head.
    fn arrival(&mut self, cx: &mut Context<'_>, table: usize, streets: Option<&Table>) -> Result<u32, Halt> {
        let (distances, head) = (&self.tables[table].1, cx.trail.head());
        let guide = Downhill {
            trail: cx.trail,
            distances,
            streets,
            clear: distances.at_least(head).saturating_sub(cx.trail.gap()),
        };
        self.arrivals.reset(&cx.board, Some(Puzzle::NEVER));
        self.arrivals.offer(&guide, head, cx.trail.now());
        let end = self.arrivals.next_end(&cx.board, &guide, &mut cx.meter)?;
        cx.meter.work(16 + 2 * self.arrivals.reached().len())?;
        Ok(end.map_or(Puzzle::NEVER, |_| self.arrivals.level()))
    }

    /// The move on which the tour might end, once all food is gone.
    fn end_time(&mut self, cx: &mut Context<'_>) -> Result<u32, Halt> {
        let (head, now, table) = (cx.trail.head(), cx.trail.now(), self.tables.len() - 1);
        if cx.board.puzzle.ends_anywhere() {
            return Ok(now);
        }
        cx.meter.work(8 + self.pose.len())?;
        let laid = self.pose.iter().position(|&spot| spot == head).map_or(0, |index| index + 1);
        let is_laying = cx.trail.since(0).rev().take(laid).eq(self.pose[..laid].iter().rev().copied());
        let is_open = self.pose[laid..].iter().zip(now + 1..).all(|(&spot, time)| cx.trail.release(spot) <= time);
        if laid > 0 && is_laying && is_open {
            return Ok(now + (self.pose.len() - laid) as u32);
        }
        self.tables[table].1.to(&cx.board, head, &mut cx.meter)?;
        let time = self.arrival(cx, table, None)?;
        // The head starts on the pose so late that it finds each cell of it free.
        let start = self.pose.iter().zip(0..).map(|(&spot, later)| cx.trail.release(spot).saturating_sub(later)).max();
        Ok(cx.board.wait(time, start.unwrap_or(0)) + self.pose.len().saturating_sub(1) as u32)
    }
}

#[inline]
fn is_eaten(trail: &Trail, stop: &Stop) -> bool {
    trail.food().appears(stop.spot) > stop.appears
}
