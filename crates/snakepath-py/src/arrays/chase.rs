//! Settles most first moves without a search, which a batch can do since it needs no escape written out.
//!
//! Suppose that free cells lead from the cell of the move to the tail. With the body they make a cycle, on which the
//! snake lies. If the cycle is as long as the snake can become, and one longer where the tail blocks, the snake can
//! follow it for ever. The way has at least as many free cells as the move's cell is rows and columns from the tail.

use std::sync::Arc;

use snakepath::{Cell, Direction, Grid, Puzzle, Tail};

/// A shorter cycle would be a turn back into the neck.
const LEAST_CYCLE: u64 = 4;

/// What is plain about a first move.
#[derive(Clone, Copy)]
pub enum Glance {
    Illegal,
    Survives,
    NeedsSearch,
}

/// Each table has a word for each row, between two empty ones, and a bit for each column.
#[derive(Default)]
pub struct TailChase {
    /// The grid whose cells `floor` holds.
    grid: Option<Arc<Grid>>,
    floor: Vec<u64>,
    free: Vec<u64>,
    /// The tail, and the free cells that lead to it.
    joined: Vec<u64>,
    /// Rows that a flood has yet to pass on from.
    rows_to_spread: Vec<usize>,
}

impl TailChase {
    /// Looks at the four moves of a puzzle that has no closed cells and no health.
    pub fn glance(&mut self, puzzle: &Puzzle) -> [Glance; 4] {
        if puzzle.grid().cols() > u64::BITS {
            return [Glance::NeedsSearch; 4];
        }
        let body = puzzle.body();
        let tail = body[body.len() - 1];
        self.find_free_cells(puzzle.grid(), body);
        self.flood_from(tail);
        let longest = puzzle.snake().len() as u64 + puzzle.food().len() as u64 * u64::from(puzzle.growth());
        let needed = LEAST_CYCLE.max(longest + u64::from(puzzle.tail() == Tail::Blocks));
        Direction::ALL.map(|first| {
            let Some(cell) = puzzle.neighbor(puzzle.head(), first) else { return Glance::Illegal };
            let cycle = body.len() as u64 + u64::from(cell.row.abs_diff(tail.row) + cell.col.abs_diff(tail.col));
            if cell != tail && !has(&self.free, cell) {
                Glance::Illegal
            } else if has(&self.joined, cell) && cycle >= needed {
                Glance::Survives
            } else {
                Glance::NeedsSearch
            }
        })
    }

    fn find_free_cells(&mut self, grid: &Arc<Grid>, body: &[Cell]) {
        if !self.grid.as_ref().is_some_and(|known| Arc::ptr_eq(known, grid)) {
            self.floor.clear();
            self.floor.push(0);
            self.floor.resize(grid.rows() as usize + 1, u64::MAX >> (u64::BITS - grid.cols()));
            self.floor.push(0);
            grid.walls().for_each(|wall| take_out(&mut self.floor, wall));
            self.grid = Some(Arc::clone(grid));
        }
        self.free.clone_from(&self.floor);
        for &cell in body {
            take_out(&mut self.free, cell);
        }
    }

    /// The flood never crosses an edge that wraps, so that distances stay those of a flat board.
    fn flood_from(&mut self, tail: Cell) {
        let (first_row, tail_bit) = (tail.row as usize + 1, 1 << tail.col);
        self.joined.clear();
        self.joined.resize(self.free.len(), 0);
        self.joined[first_row] = fill_row(tail_bit, self.free[first_row] | tail_bit);
        self.rows_to_spread.push(first_row);
        while let Some(row) = self.rows_to_spread.pop() {
            for next in [row - 1, row + 1] {
                let reached = self.joined[row] & self.free[next] & !self.joined[next];
                if reached != 0 {
                    self.joined[next] |= fill_row(reached, self.free[next]);
                    self.rows_to_spread.push(next);
                }
            }
        }
    }
}

fn has(table: &[u64], cell: Cell) -> bool {
    table[cell.row as usize + 1] >> cell.col & 1 != 0
}

fn take_out(table: &mut [u64], cell: Cell) {
    table[cell.row as usize + 1] &= !(1 << cell.col);
}

/// The runs of bits in `open` that hold a bit of `seeds`.
fn fill_row(seeds: u64, open: u64) -> u64 {
    // The carry of a sum runs up from each seed to the end of its run.
    let upward = |seeds: u64, open: u64| (open.wrapping_add(seeds) ^ open) & open | seeds;
    upward(seeds, open) | upward(seeds.reverse_bits(), open.reverse_bits()).reverse_bits()
}
