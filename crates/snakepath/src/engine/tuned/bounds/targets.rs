//! The cells that a route is to reach, and a distance to them that needs no look at the map.

use super::arrivals::{Arrivals, Guide};
use crate::Cell;
use crate::engine::state::{Board, SpotSet, Trail};
use crate::grid::Spot;

#[derive(Default)]
pub struct Targets {
    /// The open cells on which a route ends.
    ends: SpotSet,
    /// For each row, the moves to the nearest row that has a target; and the same for columns.
    rows: Vec<u32>,
    cols: Vec<u32>,
    /// All cells this near count as targets too.
    radius: u32,
    /// The length of every route modulo 2, if the targets have one colour.
    pub parity: Option<u32>,
}

impl Targets {
    pub fn set(&mut self, board: &Board<'_>, cells: impl Iterator<Item = Cell> + Clone) {
        let cells = cells.filter(|&cell| board.puzzle.grid().is_open(cell));
        self.ends.reset(board);
        for cell in cells.clone() {
            self.ends.insert(board.spot(cell));
        }
        let (grid, wrap) = (board.puzzle.grid(), board.puzzle.wraps());
        measure(&mut self.rows, grid.rows(), cells.clone().map(|cell| cell.row), wrap);
        measure(&mut self.cols, grid.cols(), cells.clone().map(|cell| cell.col), wrap);
        (self.radius, self.parity) = (0, board.parity(cells));
    }

    /// Takes in all cells within `radius` of the one target.
    pub fn widen(&mut self, radius: u32) {
        debug_assert_eq!(self.spots().len(), 1);
        self.parity = self.parity.map(|parity| (parity ^ radius ^ self.radius) & 1);
        self.radius = radius;
    }

    pub fn is_widened(&self) -> bool {
        self.radius > 0
    }

    /// The cells that were set.
    #[inline]
    pub fn spots(&self) -> &[Spot] {
        self.ends.members()
    }

    /// Whether a route ends on `spot`, an open cell.
    #[inline]
    pub fn contains(&self, board: &Board<'_>, spot: Spot) -> bool {
        self.ends.contains(spot) || self.radius > 0 && self.to_go(board, spot) == 0
    }

    /// At least this many moves remain from `spot`.
    #[inline]
    pub fn to_go(&self, board: &Board<'_>, spot: Spot) -> u32 {
        let cell = board.cell(spot);
        (self.rows[cell.row as usize] + self.cols[cell.col as usize]).saturating_sub(self.radius)
    }

    /// The earliest arrival on `spot`, or `u32::MAX` if no route passes through it.
    #[inline]
    pub fn time_through(&self, board: &Board<'_>, earliest: &Arrivals, spot: Spot) -> u32 {
        match earliest.time(spot) {
            time if time != u32::MAX && !self.contains(board, spot) => time,
            _ => u32::MAX,
        }
    }

    /// Steers a head that waits for the releases of `trail`.
    #[inline]
    pub fn guide<'a>(&'a self, board: &Board<'a>, trail: &'a Trail) -> impl Guide + 'a {
        Toward { targets: self, board: *board, release: |spot| trail.release(spot) }
    }

    /// Steers a head that only walls stop.
    #[inline]
    pub fn wall_guide<'a>(&'a self, board: &Board<'a>) -> impl Guide + 'a {
        Toward { targets: self, board: *board, release: |_| 0 }
    }
}

fn measure(distances: &mut Vec<u32>, side: u32, targets: impl Iterator<Item = u32>, wrap: bool) {
    distances.clear();
    let mut targets = targets.peekable();
    let first = targets.next().unwrap_or(0);
    if targets.peek().is_none() && !wrap {
        return distances.extend((0..side).map(|line| line.abs_diff(first)));
    }
    distances.resize(side as usize, side);
    targets.chain([first]).for_each(|target| distances[target as usize] = 0);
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

struct Toward<'a, R> {
    targets: &'a Targets,
    board: Board<'a>,
    release: R,
}

impl<R: Fn(Spot) -> u32> Guide for Toward<'_, R> {
    #[inline]
    fn to_go(&self, spot: Spot) -> Option<u32> {
        Some(self.targets.to_go(&self.board, spot))
    }

    #[inline]
    fn release(&self, spot: Spot) -> u32 {
        (self.release)(spot)
    }

    #[inline]
    fn is_end(&self, spot: Spot, to_go: u32) -> bool {
        to_go == 0 && (self.targets.radius > 0 || self.targets.ends.contains(spot))
    }
}
