//! A distance to the goals that needs no look at the map.

use super::arrivals::Guide;
use super::board::Board;
use super::trail::Trail;
use crate::Puzzle;
use crate::grid::Spot;

/// The moves to the nearest row that has a goal, plus those to the nearest such column.
#[derive(Default)]
pub struct Compass {
    rows: Vec<u32>,
    cols: Vec<u32>,
}

impl Compass {
    pub fn aim(&mut self, puzzle: &Puzzle) {
        let (grid, goals) = (puzzle.grid(), puzzle.goals());
        measure(&mut self.rows, grid.rows(), goals.iter().map(|goal| goal.row), puzzle.wraps());
        measure(&mut self.cols, grid.cols(), goals.iter().map(|goal| goal.col), puzzle.wraps());
    }

    /// With no `timed`, only walls count.
    pub fn guide<'a>(&'a self, board: &Board<'a>, trail: &'a Trail, timed: bool) -> Bearing<'a> {
        Bearing { compass: self, board: *board, trail, timed }
    }
}

fn measure(distances: &mut Vec<u32>, side: u32, goals: impl Iterator<Item = u32>, wrap: bool) {
    distances.clear();
    distances.resize(side as usize, side);
    goals.for_each(|goal| distances[goal as usize] = 0);
    let (mut forward, mut backward) = (side, side);
    let carry = |from: u32, distance: &mut u32| {
        *distance = (from + 1).min(*distance);
        *distance
    };
    for _ in 0..=u8::from(wrap) {
        forward = distances.iter_mut().fold(forward, carry);
        backward = distances.iter_mut().rev().fold(backward, carry);
    }
}

pub struct Bearing<'a> {
    compass: &'a Compass,
    board: Board<'a>,
    trail: &'a Trail,
    timed: bool,
}

impl Guide for Bearing<'_> {
    #[inline]
    fn to_go(&self, spot: Spot) -> Option<u32> {
        let cell = self.board.cell(spot);
        Some(self.compass.rows[cell.row as usize] + self.compass.cols[cell.col as usize])
    }

    #[inline]
    fn release(&self, spot: Spot) -> u32 {
        if self.timed { self.trail.release(spot) } else { 0 }
    }

    #[inline]
    fn is_end(&self, spot: Spot, to_go: u32) -> bool {
        to_go == 0 && self.trail.is_goal(spot)
    }
}
