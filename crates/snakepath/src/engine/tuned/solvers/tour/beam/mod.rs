//! Beam search over moves. It only finds routes.
//!
//! The walks of a layer form a tree. They are kept in depth-first order, each as the cells in which it differs from the
//! one before, so that one trail can visit them all and no body is ever copied.

mod choice;
pub mod course;

use std::ops::Range;

use self::choice::{Merit, choose};
use self::course::Course;
use crate::engine::best::Best;
use crate::engine::meter::{Halt, Held};
use crate::engine::state::Table;
use crate::engine::tuned::bounds::tour::one_tree::SCALE;
use crate::engine::tuned::context::{Branch, Context};
use crate::engine::tuned::search::survival::{Aim, Survival};
use crate::engine::tuned::tuning;
use crate::grid::Spot;

/// Each setback, or each lap without a meal, doubles a narrow beam until it is past the place: up to 2 to this power.
const MOST_DOUBLINGS: u32 = 6;
/// It gives up after this many laps without a meal. A lap has as many moves as the board has cells.
const MOST_LAPS: u32 = 12;
/// A setback takes back this many moves, doubled for each setback in that place. It gives up once that is more than the
/// longest retreat, and so many more for each segment.
const RETREAT: usize = 4;
const LONGEST_RETREAT: usize = 256;
const RETREAT_PER_SEGMENT: usize = 8;
/// A pocket of this many cells is taken to have room, and one of any size to have room for this many meals.
const GLANCE: usize = 48;
const LAST_MEALS: usize = 3;
/// Ties are broken by noise of up to this much, and each move past a lap without a meal adds this much.
const LEAST_NOISE: u32 = SCALE as u32 / 4;
const NOISE_PER_IDLE_MOVE: u32 = SCALE as u32 / 16;
/// On a full board, each free cell beside the body costs this much.
const COST_OF_LOOSENESS: i64 = 24;

/// A walk of the beam.
struct Walk {
    /// The mark up to which it is the walk before.
    shared: usize,
    cells: Range<usize>,
    facts: Facts,
}

#[derive(Clone, Copy, Default)]
struct Facts {
    /// The first stop of the course that is uneaten.
    first: usize,
    rating: Option<i64>,
    /// The free cells that the body had beside it as it was laid, as a running sum, times [`SCALE`].
    looseness: i64,
}

/// A walk with one move more.
struct Step {
    walk: usize,
    spot: Spot,
    facts: Facts,
    is_kept: bool,
}

#[derive(Default)]
struct Layer {
    walks: Vec<Walk>,
    cells: Vec<Spot>,
}

/// How far a search has come.
#[derive(Default)]
struct Progress {
    width: usize,
    seed: u32,
    /// The latest mark at which it has died out, and how often it has there.
    furthest: usize,
    setbacks: u32,
    /// The most meals of any walk, and the moves since that has risen.
    meals: u32,
    idle: u32,
}

#[derive(Default)]
pub struct Beam {
    pub course: Course,
    progress: Progress,
    /// Between turns, the cells that all walks start with.
    trunk: Vec<Spot>,
    layer: Layer,
    next: Layer,
    steps: Vec<Step>,
    merits: Vec<Merit>,
    /// For each mark of the trail, the sum of the hashes of the cells before it.
    sums: Vec<u32>,
    path: Vec<Spot>,
    survival: Survival,
    held: Held,
}

impl Beam {
    /// Starts a search along the course.
    pub fn start(&mut self, cx: &mut Context<'_>, width: usize) {
        self.progress = Progress { width, ..Progress::default() };
        self.trunk.clear();
        self.start_here(cx);
    }

    fn start_here(&mut self, cx: &mut Context<'_>) {
        let facts = Facts { first: self.course.first_uneaten(cx.trail, 0), ..Facts::default() };
        self.layer.walks.clear();
        self.layer.walks.push(Walk { shared: cx.trail.mark(), cells: 0..0, facts });
        (self.progress.meals, self.progress.idle) = (cx.trail.food().meals() as u32, 0);
        self.progress.seed = cx.rng.below(1 << 30) as u32;
    }

    /// Goes on until the work reaches `until`. Returns whether the search is over: it has offered a route, or will find
    /// none that is better than the best. `streets` has, for each cell, one bit for each move that keeps to them.
    pub fn advance(
        &mut self,
        cx: &mut Context<'_>,
        streets: Option<&Table>,
        until: u64,
        best: &mut Best,
    ) -> Result<bool, Halt> {
        let (all_open, cx) = (cx.board.puzzle.all_open(), &mut cx.branch());
        self.trunk.iter().for_each(|&spot| cx.trail.advance(spot));
        self.sums = vec![0];
        cx.trail.since(0).for_each(|spot| self.add_hash(spot));
        cx.meter.work(2 * self.sums.len())?;
        loop {
            self.steps.clear();
            self.merits.clear();
            for walk in 0..self.layer.walks.len() {
                self.visit(cx, walk)?;
                if self.expand(cx, walk, streets, best)? {
                    return Ok(true);
                }
            }
            let Some(least) = self.steps.iter().filter_map(|step| step.facts.rating).min() else {
                if self.retreat(cx) {
                    continue;
                }
                return Ok(true);
            };
            let laps = self.count_idle_laps(cx, cx.trail.now() < all_open);
            let is_too_long = !best.would_improve((least / SCALE) as u32);
            if is_too_long || laps > MOST_LAPS || cx.trail.bytes() > cx.meter.limits.memory / 4 {
                return Ok(true);
            }
            let widened = self.progress.width << laps.max(self.setbacks_here(cx)).min(MOST_DOUBLINGS);
            choose(&mut self.merits, widened.min(1 << MOST_DOUBLINGS).max(self.progress.width));
            self.grow();
            let bytes = self.steps.len() * (size_of::<Step>() + size_of::<Merit>() + size_of::<Walk>());
            cx.meter.hold(&mut self.held, bytes + 8 * (self.layer.cells.len() + self.sums.len()))?;
            if cx.meter.spent() >= until {
                self.trunk = cx.trail.since(cx.root()).take(self.layer.walks[0].shared - cx.root()).collect();
                return Ok(false);
            }
        }
    }

    /// Counts one more layer, and returns the laps since the last meal. Waiting for a closed cell is not idling.
    fn count_idle_laps(&mut self, cx: &Context<'_>, may_be_waiting: bool) -> u32 {
        let (meals, progress) = (self.merits.iter().map(|merit| merit.meals).max().unwrap_or(0), &mut self.progress);
        progress.idle = if meals > progress.meals || may_be_waiting { 0 } else { progress.idle + 1 };
        progress.meals = progress.meals.max(meals);
        progress.idle / lap(cx)
    }

    /// After the beam has died out, starts again from further back on its last walk, unless it gives up.
    fn retreat(&mut self, cx: &mut Branch<'_, '_>) -> bool {
        let (Progress { furthest, setbacks, .. }, reached) = (&mut self.progress, cx.trail.mark());
        *setbacks = if reached > *furthest + (RETREAT << *setbacks) { 1 } else { *setbacks + 1 };
        *furthest = reached.max(*furthest);
        let (moves, longest) =
            (RETREAT << *setbacks, LONGEST_RETREAT + RETREAT_PER_SEGMENT * cx.trail.covered() as usize);
        let from = reached.saturating_sub(moves).max(cx.root());
        cx.trail.rewind(from);
        self.start_here(cx);
        moves <= longest
    }

    fn setbacks_here(&self, cx: &Context<'_>) -> u32 {
        if cx.trail.mark() <= self.progress.furthest { self.progress.setbacks } else { 0 }
    }

    #[inline]
    fn add_hash(&mut self, spot: Spot) {
        self.sums.push(self.sums[self.sums.len() - 1].wrapping_add(mix(spot)));
    }

    /// Takes the trail from the walk before to this one.
    fn visit(&mut self, cx: &mut Context<'_>, walk: usize) -> Result<(), Halt> {
        let Walk { shared, ref cells, .. } = self.layer.walks[walk];
        cx.meter.work(4 * cells.len())?;
        cx.trail.rewind(shared);
        self.sums.truncate(shared + 1);
        for cell in cells.clone() {
            cx.trail.advance(self.layer.cells[cell]);
            self.add_hash(self.layer.cells[cell]);
        }
        cx.count_node()
    }

    /// Rates the steps from a walk. Returns whether one of them has ended the tour.
    fn expand(
        &mut self,
        cx: &mut Context<'_>,
        walk: usize,
        streets: Option<&Table>,
        best: &mut Best,
    ) -> Result<bool, Halt> {
        let (board, around, before) = (cx.board, cx.board.around(cx.trail.head()), self.layer.walks[walk].facts);
        let legal = (0..4).filter(|&way| cx.trail.may_enter(&board, around[way])).fold(0, |ways, way| ways | 1 << way);
        // A pose need not lie along the streets, and a snake that is not along them may have to leave them.
        let streets = streets.filter(|_| cx.trail.food().left() > 0);
        let on_streets = streets.and_then(|streets| streets.get(cx.trail.head())).unwrap_or(0) & legal;
        let ways: u32 = if on_streets == 0 { legal } else { on_streets };
        if streets.is_none() && legal.count_ones() < 3 && self.is_doomed(cx)? {
            return Ok(false);
        }
        for spot in (0..4).filter(|way| ways >> way & 1 != 0).map(|way| around[way]) {
            let mut cx = cx.branch();
            cx.trail.advance(spot);
            cx.meter.work(32)?;
            if cx.trail.is_done(&board) {
                let effort = cx.first_effort() + self.progress.width as u64;
                if self.survival.offer_if_done(&mut cx, effort, best)? {
                    return Ok(true);
                }
                continue;
            }
            let first = self.course.first_uneaten(cx.trail, before.first);
            // A forced move seldom changes the rating.
            let rating = match before.rating {
                Some(rating) if ways.count_ones() == 1 && first == before.first => Some(rating),
                _ => self.course.rate(&mut cx, first, streets)?,
            };
            if rating.is_some() {
                self.add_step(&cx, walk, Facts { first, rating, looseness: before.looseness });
            }
        }
        Ok(false)
    }

    /// Adds the step that the trail has just made.
    fn add_step(&mut self, cx: &Context<'_>, walk: usize, mut facts: Facts) {
        let (trail, spot) = (&*cx.trail, cx.trail.head());
        // A body that is packed tight is less in the way later. Prices leave no room for so rough a guess.
        if !self.course.has_prices() {
            let free = cx.board.around(spot).into_iter().filter(|&next| cx.board.is_open(next) && !trail.covers(next));
            facts.looseness += free.count() as i64 * SCALE - facts.looseness / i64::from(trail.length());
        }
        let packing =
            facts.looseness * i64::from(trail.length().min(lap(cx))) / i64::from(lap(cx)) * COST_OF_LOOSENESS / SCALE;
        let behind_head = self.sums[trail.mark() - 1];
        let body = behind_head.wrapping_sub(self.sums[trail.mark() - trail.covered() as usize]);
        let most_noise = LEAST_NOISE
            + self.setbacks_here(cx) * SCALE as u32
            + self.progress.idle.saturating_sub(lap(cx)) * NOISE_PER_IDLE_MOVE;
        let cost = facts.rating.unwrap_or(0) + packing + i64::from(mix(body ^ spot ^ self.progress.seed) % most_noise);
        self.merits.push(Merit { meals: trail.food().meals() as u32, spot, cost, body, step: self.steps.len() as u32 });
        self.steps.push(Step { walk, spot, facts, is_kept: false });
    }

    /// Whether the snake is shut in, with more food left than it is likely to eat before it dies.
    fn is_doomed(&mut self, cx: &mut Context<'_>) -> Result<bool, Halt> {
        let most_cells = tuning::quick_look(cx.trail).min(GLANCE);
        Ok(cx.trail.food().left() > LAST_MEALS && self.survival.is_doomed(cx, Aim::Loop, most_cells)?)
    }

    /// Makes the steps that have been chosen the next layer.
    fn grow(&mut self) {
        let Self { layer, next, path, steps, merits, .. } = self;
        merits.iter().for_each(|merit| steps[merit.step as usize].is_kept = true);
        let mut steps = steps.iter().filter(|step| step.is_kept).peekable();
        let start = layer.walks[0].shared;
        // All walks agree up to here, so the trail need never go back further.
        let trunk = layer.walks[1..].iter().map(|walk| walk.shared).min();
        let mut shared = trunk.unwrap_or(start + layer.walks[0].cells.len());
        next.walks.clear();
        next.cells.clear();
        for (number, walk) in layer.walks.iter().enumerate() {
            path.truncate(walk.shared - start);
            path.extend(&layer.cells[walk.cells.clone()]);
            if number > 0 {
                shared = shared.min(walk.shared);
            }
            while let Some(step) = steps.next_if(|step| step.walk == number) {
                let from = next.cells.len();
                next.cells.extend(&path[shared - start..]);
                next.cells.push(step.spot);
                next.walks.push(Walk { shared, cells: from..next.cells.len(), facts: step.facts });
                shared = start + path.len();
            }
        }
        std::mem::swap(layer, next);
    }
}

#[inline]
fn lap(cx: &Context<'_>) -> u32 {
    cx.board.puzzle.grid().rows() * cx.board.puzzle.grid().cols()
}

#[inline]
fn mix(number: u32) -> u32 {
    let product = u64::from(number ^ number >> 15).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product >> 32) as u32 ^ (product as u32).rotate_left(13)
}
