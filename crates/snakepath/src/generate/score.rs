//! How good a puzzle is for its kind. Above 0 it is of that kind; below, a greater score is nearer to it.

use std::ops::RangeInclusive;

use super::{Kind, Recipe};
use crate::engine::state::{Board, Flood, SpotSet};
use crate::{Engine, Limits, Outcome, Planner, Puzzle, Reason, Tail};

/// A puzzle that takes more positions counts as no good, which keeps the search moving.
const NODES: u64 = 20_000;
/// Where a level needs a proof, most candidates are quick, and a slow one would cost as much as hundreds. So one gets
/// this share of the positions that the level has taken so far, and at least this many.
const PROOF_SHARE: u64 = 32;
const LEAST_NODES: u64 = 256;
const MOST_STATES: u64 = 100_000;
const NO_GOOD: i64 = -(1 << 40);
/// A puzzle that is not as ordered scores below this, by how far off it is.
const NOT_AS_ORDERED: i64 = NO_GOOD / 2;
/// Routes are counted this far, so that a search can tell few from many.
const MOST_COUNTED: u64 = 48;

#[derive(Debug)]
pub struct Scorer {
    kind: Kind,
    moves: Option<RangeInclusive<u32>>,
    body_cost: Option<RangeInclusive<u32>>,
    is_unique: bool,
    needs_proof: bool,
    is_ordered: bool,
    planner: Planner,
    /// The positions examined since this was last taken.
    pub nodes: u64,
}

impl Scorer {
    pub fn new(recipe: &Recipe) -> Self {
        let kind = recipe.kind;
        let (engine, nodes) = if kind == Kind::States { (Engine::Bfs, MOST_STATES) } else { (Engine::Auto, NODES) };
        let planner = Planner::new().with_engine(engine).with_limits(Limits::default().with_nodes(nodes));
        Self {
            kind,
            moves: recipe.moves.clone(),
            body_cost: recipe.body_cost.clone(),
            is_unique: recipe.unique,
            needs_proof: recipe.needs_proof(),
            is_ordered: recipe.is_ordered(),
            planner,
            nodes: 0,
        }
    }

    /// Sets the effort for the next candidates, now that `spent` positions have gone into this level.
    pub fn pace(&mut self, spent: u64) {
        if self.needs_proof && self.kind != Kind::States {
            self.planner.set_limits(Limits::default().with_nodes((spent / PROOF_SHARE).clamp(LEAST_NODES, NODES)));
        }
    }

    /// Whether no puzzle can score more.
    pub fn is_top(&self, score: i64) -> bool {
        match self.kind {
            Kind::Random | Kind::Played => score > 0,
            kind => kind == Kind::States && score >= MOST_STATES as i64,
        }
    }

    /// A score below `to_match` may come out higher than it is, but still below that.
    pub fn score(&mut self, puzzle: &Puzzle, to_match: i64) -> i64 {
        let most_miss = (NOT_AS_ORDERED - to_match.max(NO_GOOD)).max(0);
        match self.is_ordered.then(|| self.miss(puzzle, most_miss)) {
            Some(None) => NO_GOOD,
            Some(Some(miss @ 1..)) => NOT_AS_ORDERED - miss,
            _ if matches!(self.kind, Kind::Random | Kind::Played) => 1,
            _ => self.score_kind(puzzle),
        }
    }

    /// How far the puzzle is from the order; `None` if it has no known answer. Moves too many or too few, and the same
    /// of the body's cost, count for more than any number of routes too many. It stops once that is over `most_miss`.
    fn miss(&mut self, puzzle: &Puzzle, most_miss: i64) -> Option<i64> {
        let outcome = self.planner.solve(puzzle);
        let route = outcome.route().filter(|_| outcome.limit().is_none() || !self.needs_proof).cloned();
        self.nodes += self.planner.nodes();
        let Some(route) = route else { return (self.kind == Kind::Sealed).then_some(0) };
        let as_miss = |off: i64| if off > 0 { off + MOST_COUNTED as i64 } else { 0 };
        let mut off = distance(route.len(), &self.moves);
        if self.body_cost.is_some() && as_miss(off) <= most_miss {
            let cost = self.planner.body_cost(puzzle, route.len());
            self.nodes += self.planner.nodes();
            off += distance(cost.ok()?, &self.body_cost);
        }
        if off > 0 || !self.is_unique {
            return Some(as_miss(off));
        }
        let (before, most_routes) = (self.planner.nodes(), (most_miss as u64 + 2).min(MOST_COUNTED));
        let routes = self.planner.count_routes(puzzle, &route, most_routes).exact();
        self.nodes += self.planner.nodes() - before;
        Some(routes? as i64 - 1)
    }

    fn score_kind(&mut self, puzzle: &Puzzle) -> i64 {
        let moves = self.moves(puzzle);
        match (self.kind, moves) {
            (Kind::States, _) => self.planner.nodes() as i64,
            (_, Err(None | Some(Reason::Walls | Reason::FoodCutOff(_)))) => NO_GOOD,
            (Kind::Tail, _) => {
                let other = if puzzle.tail() == Tail::Blocks { Tail::Vacates } else { Tail::Blocks };
                match (moves, self.moves(&puzzle.clone().with_tail(other))) {
                    (Ok(one), Ok(other)) if one == other => self.body_cost(puzzle, one) - (1 << 30),
                    (Ok(one), Ok(other)) => (one - other).abs(),
                    (Ok(_), Err(Some(_))) | (Err(_), Ok(_)) => 4,
                    _ => NO_GOOD,
                }
            }
            // The more room the head has, the less plain it is that it is doomed.
            (Kind::Sealed, Err(_)) => pocket(puzzle).0,
            (Kind::Sealed, Ok(_)) => -pocket(puzzle).0,
            (_, Err(_)) => NO_GOOD,
            (Kind::Detour, Ok(moves)) => self.body_cost(puzzle, moves),
            (Kind::Waiting, Ok(moves)) => self.body_cost(puzzle, moves) - (i64::from(pocket(puzzle).1) << 30),
            (_, Ok(moves)) => moves,
        }
    }

    /// The fewest moves, or else the reason, or neither.
    fn moves(&mut self, puzzle: &Puzzle) -> Result<i64, Option<Reason>> {
        match self.planner.solve(puzzle) {
            Outcome::Shortest(route) => Ok(route.len() as i64),
            outcome => Err(outcome.reason()),
        }
    }

    /// 0 if it is not known.
    fn body_cost(&mut self, puzzle: &Puzzle, moves: i64) -> i64 {
        self.planner.body_cost(puzzle, moves as usize).unwrap_or(0) as i64
    }
}

/// How far `value` lies outside the range that is wanted.
fn distance(value: usize, wanted: &Option<RangeInclusive<u32>>) -> i64 {
    let outside = |range: &RangeInclusive<u32>| {
        (i64::from(*range.start()) - value as i64).max(value as i64 - i64::from(*range.end()))
    };
    wanted.as_ref().map_or(0, outside).max(0)
}

/// The cells that the head would reach if the body were a wall, and whether a goal or food is among them.
fn pocket(puzzle: &Puzzle) -> (i64, bool) {
    let (board, mut flood, mut body) = (Board::new(puzzle), Flood::default(), SpotSet::default());
    body.reset(&board);
    for &cell in puzzle.body() {
        body.insert(board.spot(cell));
    }
    flood.start(&board, [board.spot(puzzle.head())]);
    while flood.spread(&board, |next, _| board.is_open(next) && !body.contains(next)).is_some() {}
    let mut cells = flood.distances().filled().iter().map(|&spot| board.cell(spot));
    (cells.len() as i64, cells.any(|cell| puzzle.is_goal(cell) || puzzle.food_index(cell).is_some()))
}
