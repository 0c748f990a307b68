//! The tuned engine. `docs/search.md` tells how its parts fit; each file argues its own rule.

mod arrivals;
mod board;
mod compass;
mod dive;
mod explore;
mod flood;
mod frontier;
mod live;
mod meal;
mod order;
mod outlast;
mod pad;
mod pocket;
mod prices;
mod reason;
mod shortest;
mod survive;
#[cfg(test)]
mod tests;
mod trail;
mod within;

use crate::random::Rng;

use self::arrivals::Arrivals;
use self::board::{Board, Table};
use self::compass::Compass;
use self::dive::{Dive, Verdict};
use self::explore::Explorer;
use self::flood::Flood;
use self::live::Live;
use self::outlast::Outlast;
use self::pad::{Padder, Terms};
use self::pocket::Pocket;
use self::trail::Trail;
use super::Search;
use super::meter::{Halt, Meter};
use crate::grid::Spot;
use crate::{Direction, Escape, Puzzle, Reason, Route};

/// Switches for the parts that only save time. Tests turn them off, one by one and all at once.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub flood: bool,
    pub padding: bool,
    pub room: bool,
    pub table: bool,
    pub frontier: bool,
    pub approach: bool,
    pub bottlenecks: bool,
    /// Only for plain routes; safe meals need it to end.
    pub explore: bool,
    /// Off, every search first runs out of effort at once, so that even tiny boards reach the heavier parts.
    pub head_start: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            flood: true,
            padding: true,
            room: true,
            table: true,
            frontier: true,
            approach: true,
            bottlenecks: true,
            explore: true,
            head_start: true,
        }
    }
}

/// The memory that the engine reuses.
#[derive(Default)]
pub struct Tuned {
    pub rules: Rules,
    flood: Flood,
    trail: Trail,
    compass: Compass,
    earliest: Arrivals,
    later: Arrivals,
    live: Live,
    pocket: Pocket,
    padder: Padder,
    outlast: Outlast,
    route_dive: Dive,
    survival_dive: Dive,
    approach: meal::Approach,
    explorer: Explorer,
    marks: Table,
}

/// One search in progress.
pub struct Run<'a> {
    board: Board<'a>,
    meter: &'a mut Meter,
    rules: Rules,
    /// Always seeded alike, so that an answer repeats exactly.
    rng: Rng,
    trail: &'a mut Trail,
    compass: &'a mut Compass,
    /// Arrivals from the first position, and those past the doors of the position in hand.
    earliest: &'a mut Arrivals,
    later: &'a mut Arrivals,
    live: &'a mut Live,
    pocket: &'a mut Pocket,
    padder: &'a mut Padder,
    outlast: &'a mut Outlast,
    route_dive: &'a mut Dive,
    survival_dive: &'a mut Dive,
    approach: &'a mut meal::Approach,
    explorer: &'a mut Explorer,
    marks: &'a mut Table,
}

impl Tuned {
    /// Finds a shortest route that starts with the legal move `first`, if one is given. After a halt, `route` is the
    /// best one found if the meter has an upper bound.
    #[inline]
    pub fn search(
        &mut self,
        puzzle: &Puzzle,
        first: Option<Direction>,
        meter: &mut Meter,
        route: &mut Route,
    ) -> Result<Search, Halt> {
        if self.rules.flood
            && first.is_none()
            && let Some(search) = self.flood.solve(puzzle, meter, route)?
        {
            return Ok(search);
        }
        self.start(puzzle, first, meter).shortest(route)
    }

    /// Whether each first move is legal.
    pub fn legal_moves(&mut self, puzzle: &Puzzle, meter: &mut Meter) -> [bool; 4] {
        let run = self.start(puzzle, None, meter);
        run.board.around(run.trail.head()).map(|spot| run.trail.may_enter(&run.board, spot))
    }

    /// Whether the snake can go on for ever after the legal move `first`.
    pub fn survive(
        &mut self,
        puzzle: &Puzzle,
        first: Direction,
        meter: &mut Meter,
        escape: &mut Escape,
    ) -> Result<bool, Halt> {
        self.start(puzzle, Some(first), meter).escape(escape)
    }

    /// Why a snake that walls alone would not stop has no route.
    pub fn explain(&mut self, puzzle: &Puzzle, first: Option<Direction>, meter: &mut Meter) -> Reason {
        self.start(puzzle, first, meter).explain()
    }

    pub fn wall_distance(&mut self, puzzle: &Puzzle) -> Option<u32> {
        let mut meter = Meter::default();
        meter.limits.memory = usize::MAX;
        meter.start();
        self.start(puzzle, None, &mut meter).wall_distance()
    }

    fn start<'a>(&'a mut self, puzzle: &'a Puzzle, first: Option<Direction>, meter: &'a mut Meter) -> Run<'a> {
        let board = Board::new(puzzle);
        self.trail.load(&board);
        if let Some(first) = first {
            self.trail.advance(board.around(self.trail.head())[first as usize]);
        }
        let Self { rules, trail, compass, earliest, later, live, pocket, padder, outlast, .. } = self;
        let (route_dive, survival_dive) = (&mut self.route_dive, &mut self.survival_dive);
        let (rules, rng, approach, marks) = (*rules, Rng::new(1), &mut self.approach, &mut self.marks);
        padder.reserved.clear();
        Run {
            board,
            meter,
            rules,
            rng,
            trail,
            compass,
            earliest,
            later,
            live,
            pocket,
            padder,
            outlast,
            route_dive,
            survival_dive,
            approach,
            explorer: &mut self.explorer,
            marks,
        }
    }
}

impl Run<'_> {
    fn count_node(&mut self) -> Result<(), Halt> {
        self.meter.look_at(|| self.board.cell(self.trail.head()));
        self.meter.node()
    }

    /// The work of a first try; each restart doubles it.
    fn first_effort(&self) -> u64 {
        if self.rules.head_start { 2048 + 64 * u64::from(self.trail.gap()) } else { 1 }
    }

    /// How patient the padding can be within `effort`.
    fn stirs(&self, effort: u64) -> u32 {
        (effort / (16 * u64::from(self.trail.gap()) + 64)).min(1 << 12) as u32
    }

    /// Plays the padder's walk, padded if need be.
    fn pad(&mut self, terms: Terms) -> Result<bool, Halt> {
        let as_it_is = self.trail.now() + self.padder.walk.len() as u32 - 1;
        let ends = if self.rules.padding { terms.ends } else { (terms.ends.0, terms.ends.1.min(as_it_is)) };
        self.padder.play(&self.board, self.trail, Terms { ends, ..terms }, &mut self.rng, self.meter)
    }

    /// How many moves would be legal after one to `spot`, among those that `helps`.
    fn ways_on(&self, spot: Spot, helps: impl Fn(Spot) -> bool) -> u32 {
        let is_way =
            |&next: &Spot| self.board.is_open(next) && self.trail.release(next) <= self.trail.now() + 2 && helps(next);
        self.board.around(spot).into_iter().filter(is_way).count() as u32
    }

    /// Runs a quest for a route with about this much work.
    fn dive(&mut self, quest: &mut impl dive::Quest, effort: u64) -> Result<Verdict, Halt> {
        let mut dive = std::mem::take(self.route_dive);
        let verdict = dive.search(self, quest, self.meter.spent() + effort);
        *self.route_dive = dive;
        verdict
    }
}
