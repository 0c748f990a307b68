//! Finds ever better routes: it improves the order of the food, and runs ever wider beams along it. One kind of beam is
//! free. The other keeps to one-way streets, on which a snake that fills much of its board seldom shuts itself in.

use super::beam::Beam;
use super::beam::course::Stop;
use super::itinerary::Itinerary;
use super::legs::Legs;
use crate::engine::Proof;
use crate::engine::best::Best;
use crate::engine::meter::Halt;
use crate::engine::state::Table;
use crate::engine::tuned::bounds::distances::FAR;
use crate::engine::tuned::bounds::tour::dead_ends::DeadEnds;
use crate::engine::tuned::bounds::tour::prices::Prices;
use crate::engine::tuned::context::Context;
use crate::engine::tuned::rule::Rule;
use crate::player::streets_of;

/// The kind that has found the best route gets this many times the effort of the other.
const FAVOUR: u64 = 4;
/// Before the first beam, the order gets this much work for each food.
const FIRST_LOOK: u64 = 1024;
/// A beam that has improved the route is tried again at its width, if that is at least this.
const USEFUL_WIDTH: usize = 4;
/// What one walk of a beam may take, with its share of the tree.
const BYTES_PER_WALK: usize = 2048;
/// Laying streets takes about this much work a cell. They are for a snake that comes to fill this part of the board.
const STREET_WORK: u64 = 256;
const CROWDED_PART: u64 = 4;

/// The beams of one kind.
#[derive(Default)]
struct Series {
    beam: Beam,
    width: usize,
    is_under_way: bool,
}

#[derive(Default)]
pub struct Finder {
    legs: Legs,
    itinerary: Itinerary,
    has_itinerary: bool,
    free: Series,
    on_streets: Series,
    /// For each cell, one bit for each move that keeps to the streets. It is empty if the map has none.
    streets: Table,
    has_laid_streets: bool,
    has_found_route: bool,
    streets_lead: bool,
}

impl Finder {
    pub fn start(&mut self) {
        (self.has_itinerary, self.has_laid_streets) = (false, false);
        (self.has_found_route, self.streets_lead) = (false, false);
        (self.free.width, self.free.is_under_way) = (2, false);
        (self.on_streets.width, self.on_streets.is_under_way) = (1, false);
    }

    /// Goes on for about this much work. With `prices`, they choose the order of the food.
    pub fn advance(
        &mut self,
        cx: &mut Context<'_>,
        dead_ends: Option<&DeadEnds>,
        prices: Option<&Prices>,
        effort: u64,
        best: &mut Best,
    ) -> Result<Option<Proof>, Halt> {
        let before = cx.meter.spent();
        if prices.is_none() && !self.plan(cx, dead_ends, effort / 2, best)? {
            return Ok(Some(Proof::Exhausted));
        }
        let effort = effort.saturating_sub(cx.meter.spent() - before).max(effort / 2);
        let mut on_streets = 0;
        // Prices are for short queues, where the free beam does better.
        if prices.is_none() && cx.switches.uses(Rule::Streets) && self.lay_streets(cx, effort)? {
            on_streets = effort / (FAVOUR + 1) * if self.streets_lead { FAVOUR } else { 1 };
            self.run_beams(cx, Rule::Streets, prices, on_streets, best)?;
        }
        if cx.switches.uses(Rule::Beam) {
            self.run_beams(cx, Rule::Beam, prices, effort - on_streets, best)?;
        }
        Ok(best.proof())
    }

    /// Improves the itinerary, and the lower bound that comes with it. Returns false if walls allow no tour.
    fn plan(
        &mut self,
        cx: &mut Context<'_>,
        dead_ends: Option<&DeadEnds>,
        mut effort: u64,
        best: &mut Best,
    ) -> Result<bool, Halt> {
        if !self.has_itinerary {
            self.legs.measure(cx, |spot| dead_ends.is_some_and(|dead_ends| dead_ends.holds(spot)))?;
            self.has_itinerary = self.itinerary.start(cx, &mut self.legs)?;
            if !self.has_itinerary {
                return Ok(false);
            }
            effort = effort.max(FIRST_LOOK * u64::from(self.legs.foods()));
        } else if !self.legs.has_choice() || best.upper().is_none() && self.free.is_under_way {
            return Ok(true);
        }
        if self.legs.has_choice() && cx.switches.uses(Rule::Itinerary) {
            self.itinerary.improve(cx, &mut self.legs, effort)?;
            // With room to spare, a narrow beam along the new order does better than a wide one along the old.
            if self.has_found_route && !self.has_laid_streets {
                (self.free.width, self.free.is_under_way) = (1, false);
            }
        }
        let bound = self.legs.lower_bound(cx, effort / 4)?;
        if bound < FAR {
            best.raise(cx.trail.now() + bound);
        }
        Ok(bound < FAR)
    }

    /// Lays streets if the snake needs them and this much effort is enough. Returns whether there are any.
    fn lay_streets(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<bool, Halt> {
        let (board, puzzle, grid) = (cx.board, cx.board.puzzle, cx.board.puzzle.grid());
        let cells = u64::from(grid.rows() * grid.cols());
        let length = u64::from(cx.trail.length()) + cx.trail.food().left() as u64 * u64::from(puzzle.growth());
        if self.has_laid_streets {
            return Ok(!self.streets.filled().is_empty());
        } else if CROWDED_PART * length < cells || effort < STREET_WORK * cells {
            return Ok(false);
        }
        self.has_laid_streets = true;
        self.streets.reset(&board);
        cx.meter.work((STREET_WORK * cells) as usize)?;
        let Some(map) = streets_of(grid, puzzle.wraps()) else { return Ok(false) };
        let is_on_street = |cell| map.exits(cell).next().is_some();
        // Food that no street passes gets a way in from each side.
        let is_stray = |spot| cx.trail.food().is_uneaten(spot) && !is_on_street(board.cell(spot));
        for cell in grid.cells().filter(|&cell| is_on_street(cell)) {
            let around = board.around(board.spot(cell));
            let ways = map.exits(cell).map(|way| way as usize).chain((0..4).filter(|&way| is_stray(around[way])));
            self.streets.set(board.spot(cell), ways.fold(0, |exits, way| exits | 1 << way));
        }
        self.streets_lead = !self.has_found_route && grid.cells().all(|cell| !is_stray(board.spot(cell)));
        Ok(true)
    }

    /// Runs beams of one kind for about this much work, each twice as wide as the last.
    fn run_beams(
        &mut self,
        cx: &mut Context<'_>,
        kind: Rule,
        prices: Option<&Prices>,
        effort: u64,
        best: &mut Best,
    ) -> Result<(), Halt> {
        let Self { legs, itinerary, free, on_streets, streets, has_found_route, streets_lead, .. } = self;
        let (series, streets) = if kind == Rule::Streets { (on_streets, Some(&*streets)) } else { (free, None) };
        let until = cx.meter.spent() + effort;
        while cx.meter.spent() < until && best.proof().is_none() {
            if !series.is_under_way {
                let stops =
                    if prices.is_some() { stops_as_they_appear(cx) } else { stops_in_order(cx, itinerary, legs)? };
                series.beam.course.set(cx, stops, prices.cloned());
                series.beam.start(cx, series.width);
            }
            let upper = best.upper();
            series.is_under_way = !series.beam.advance(cx, streets, until, best)?;
            let has_improved = cx.switches.credit(kind, best.upper() != upper);
            if has_improved {
                (*has_found_route, *streets_lead) = (true, kind == Rule::Streets);
            }
            if !series.is_under_way && (!has_improved || series.width < USEFUL_WIDTH) {
                series.width = (2 * series.width).min(1 + cx.meter.limits.memory / 16 / BYTES_PER_WALK);
            }
        }
        Ok(())
    }
}

fn stops_in_order(cx: &mut Context<'_>, itinerary: &Itinerary, legs: &mut Legs) -> Result<Vec<Stop>, Halt> {
    let (mut stops, mut rest, mut after) = (Vec::new(), 0, legs.end());
    for &food in itinerary.foods().iter().rev() {
        rest = (rest + legs.length(cx, food, after)?).min(FAR);
        stops.push(Stop {
            spot: legs.spots[food as usize],
            appears: legs.appears[food as usize],
            rest,
            food: 0,
            bias: 0,
        });
        after = food;
    }
    stops.reverse();
    Ok(stops)
}

fn stops_as_they_appear(cx: &Context<'_>) -> Vec<Stop> {
    let mut stops = Vec::new();
    for (food, (cell, appears)) in cx.trail.food().uneaten().enumerate() {
        let place = stops.partition_point(|other: &Stop| other.appears <= appears);
        stops.insert(place, Stop { spot: cx.board.spot(cell), appears, rest: 0, food, bias: 0 });
    }
    stops
}
