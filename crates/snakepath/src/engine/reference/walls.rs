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
        let spots = Self::bytes_for(puzzle) / size_of::<u32>();
        let mut estimate = Self { puzzle, distances: vec![0; spots], queue: VecDeque::new() };
        ends.iter().for_each(|&end| estimate.reach(end, 1));
        estimate
    }

    pub fn bytes_for(puzzle: &Puzzle) -> usize {
        if puzzle.ends_anywhere() { 0 } else { puzzle.grid().spots() * size_of::<u32>() }
    }

    #[inline]
    fn reach(&mut self, cell: Cell, distance: u32) {
        let (grid, spot) = (self.puzzle.grid(), self.puzzle.grid().spot(cell));
        if grid.is_open_at(spot) && self.distances[spot as usize] == 0 {
            self.distances[spot as usize] = distance;
            self.queue.push_back((cell, distance));
        }
    }

    /// Floods until the account's work reaches `until`. Returns whether it is done.
    pub fn flood(&mut self, account: &mut Account, until: u64) -> Result<bool, Halt> {
        while account.spent() < until {
            let Some((cell, distance)) = self.queue.pop_front() else { return Ok(true) };
            for way in Direction::ALL {
                if let Some(next) = self.puzzle.neighbor(cell, way) {
                    self.reach(next, distance + 1);
                }
            }
            account.work(3)?;
        }
        Ok(false)
    }

    /// At least this many moves remain; `None` if walls cut the end off.
    pub fn to_go(&self, state: &State) -> Option<u32> {
        let spot = self.puzzle.grid().spot(state.head()) as usize;
        let distance = self.distances.get(spot).map_or(Some(0), |distance| distance.checked_sub(1))?;
        let meals = self.puzzle.meals().saturating_sub(state.meals());
        Some(distance.max(meals as u32))
    }

    pub fn bytes(&self) -> usize {
        self.distances.len() * 4
    }
}
