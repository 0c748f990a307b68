//! Brings a snake that is not on the streets on to them, without a meal.
//!
//! A ramp is a few free moves, and then moves along the streets until the whole body has followed. Ramps are tried in
//! a fixed order, so after the first move of one, the rest of it is found again, or a ramp that comes before that.

use super::cycle::Cycle;
use super::layout::{Layout, Mirror};
use super::walk::{Errand, Walk};
use crate::{Cell, Direction, Position, Puzzle, Tail};

const MOST_FREE_MOVES: usize = 3;
/// Each try gives up after this many moves, besides one for each segment.
const PATIENCE: usize = 256;

#[derive(Default)]
pub struct Ramps {
    body: Vec<u32>,
    walk: Walk,
    cycle: Cycle,
}

impl Ramps {
    /// The first way to lay the streets that the snake is on.
    pub fn mirror_of(&mut self, layout: &Layout, puzzle: &Puzzle) -> Option<Mirror> {
        Mirror::ALL
            .into_iter()
            .find(|&mirror| self.is_home(layout, mirror, puzzle.snake().iter().copied(), puzzle.tail()))
    }

    /// Whether a body lies along the streets, and with a tail that blocks, on a cycle through all of them.
    fn is_home(&mut self, layout: &Layout, mirror: Mirror, body: impl Iterator<Item = Cell>, tail: Tail) -> bool {
        self.body.clear();
        let mut has_double = false;
        for cell in body.map(|cell| layout.number(cell, mirror)) {
            let street = layout.at(cell);
            let is_second = street.double != cell && std::mem::replace(&mut has_double, true);
            if is_second || self.body.last().is_some_and(|ahead| !street.exits.contains(ahead)) {
                return false;
            }
            self.body.push(cell);
        }
        tail == Tail::Vacates || {
            self.walk.load(layout, &self.body);
            let errand = Errand { layout, food: &[], has_food: &[], length: self.body.len() as i32, tail };
            !self.cycle.fit(&errand, &self.walk).has_holes
        }
    }

    /// The moves of a ramp that keeps off `food`, which is sorted.
    pub fn find(&mut self, layout: &Layout, puzzle: &Puzzle, food: &[Cell]) -> Option<Vec<Direction>> {
        let mut position = Position::new(puzzle);
        let mut tries = (0..=MOST_FREE_MOVES).flat_map(|free_moves| Mirror::ALL.map(|mirror| (free_moves, mirror)));
        tries.find_map(|(free_moves, mirror)| {
            while position.undo().is_some() {}
            let (mut moves, mut untried) = (Vec::new(), 0..4);
            for _ in 0..PATIENCE + position.length() {
                let (exits, is_free) =
                    (layout.at(layout.number(position.head(), mirror)).exits, moves.len() < free_moves);
                let may_take = |cell| {
                    food.binary_search(&cell).is_err() && (is_free || exits.contains(&layout.number(cell, mirror)))
                };
                let mut ways =
                    untried.map(|way| Direction::ALL[way]).filter(|_| moves.len() < free_moves + position.length());
                let next = ways.find(|&way| position.peek(way).is_ok_and(may_take));
                let Some(next) = next.filter(|&next| position.play(next).is_ok()) else {
                    untried = moves.pop().and(position.undo())? as usize + 1..4;
                    continue;
                };
                moves.push(next);
                if position.body().len() == position.length()
                    && self.is_home(layout, mirror, position.body(), puzzle.tail())
                {
                    return Some(moves);
                }
                untried = 0..4;
            }
            None
        })
    }
}
