//! How good a puzzle is for its kind. Above 0 it is of that kind; below, a greater score is nearer to it.

use super::Kind;
use crate::{Engine, Limits, Outcome, Planner, Puzzle, Reason, Tail};

/// A puzzle that takes more positions counts as no good, which keeps the search moving.
const NODES: u64 = 20_000;
const MOST_STATES: u64 = 100_000;
const NO_GOOD: i64 = -(1 << 40);

#[derive(Debug)]
pub struct Scorer {
    kind: Kind,
    planner: Planner,
}

impl Scorer {
    pub fn new(kind: Kind) -> Self {
        let (engine, nodes) = if kind == Kind::States { (Engine::Bfs, MOST_STATES) } else { (Engine::Auto, NODES) };
        Self { kind, planner: Planner::new().with_engine(engine).with_limits(Limits::default().with_nodes(nodes)) }
    }

    /// Whether no puzzle can score more.
    pub fn is_top(&self, score: i64) -> bool {
        self.kind == Kind::States && score >= MOST_STATES as i64
    }

    pub fn score(&mut self, puzzle: &Puzzle) -> i64 {
        let moves = self.moves(puzzle);
        match (self.kind, moves) {
            (Kind::States, _) => self.planner.nodes() as i64,
            (_, Err(None | Some(Reason::Walls))) => NO_GOOD,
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

    fn body_cost(&mut self, puzzle: &Puzzle, moves: i64) -> i64 {
        moves - self.planner.wall_distance(puzzle).unwrap_or(0) as i64
    }
}

/// The cells that the head would reach if the body were a wall, and whether a goal is among them.
fn pocket(puzzle: &Puzzle) -> (i64, bool) {
    let mut rest = (**puzzle.grid()).clone();
    puzzle.body().iter().for_each(|&cell| rest.set_wall(cell, true));
    let (mut stack, mut cells, mut has_goal) = (vec![puzzle.head()], 0, false);
    while let Some(cell) = stack.pop() {
        (cells, has_goal) = (cells + 1, has_goal || puzzle.is_goal(cell));
        for next in crate::Direction::ALL.into_iter().filter_map(|way| puzzle.neighbor(cell, way)) {
            if rest.is_open(next) {
                rest.set_wall(next, true);
                stack.push(next);
            }
        }
    }
    (cells, has_goal)
}
