//! The estimate of plain A*: the distance round the walls to the route's end, or the meals that are left.

use std::collections::VecDeque;

use super::state::State;
use crate::engine::meter::{Account, Halt};
use crate::{Cell, Direction, Puzzle};

pub struct Estimate<'a> {
    puzzle: &'a Puzzle,
    /// For each spot, one more than the distance; 0 where the flood has not come. Empty if a route may end anywhere.
    distances: Vec<u32>,
    queue: VecDeque<(Cell, u32)>,
}

impl<'a> Estimate<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let ends = puzzle.ends();
        let spots = if puzzle.is_tour() && ends.is_empty() { 0 } else { puzzle.grid().spots() };
        Self { puzzle, distances: vec![0; spots], queue: ends.iter().map(|&end| (end, 1)).collect() }
    }

    /// Floods until the account's work reaches `until`. Returns whether it is done.
    pub fn flood(&mut self, account: &mut Account, until: u64) -> Result<bool, Halt> {
        let (puzzle, grid) = (self.puzzle, self.puzzle.grid());
        while account.spent() < until {
            let Some((cell, distance)) = self.queue.pop_front() else { return Ok(true) };
            if grid.is_open(cell) && self.distances[grid.spot(cell) as usize] == 0 {
                account.work(2)?;
                self.distances[grid.spot(cell) as usize] = distance;
                let around = Direction::ALL.iter().filter_map(|&way| puzzle.neighbor(cell, way));
                self.queue.extend(around.map(|next| (next, distance + 1)));
            }
        }
        Ok(false)
    }

    /// At least this many moves remain; `None` if walls cut the end off.
    pub fn to_go(&self, state: &State) -> Option<u32> {
        let spot = self.puzzle.grid().spot(state.head()) as usize;
        let distance = self.distances.get(spot).map_or(Some(0), |distance| distance.checked_sub(1))?;
        let meals = if self.puzzle.is_tour() { self.puzzle.food().len() - state.meals() } else { 0 };
        Some(distance.max(meals as u32))
    }

    pub fn bytes(&self) -> usize {
        self.distances.len() * 4
    }
}
