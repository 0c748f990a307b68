//! The first try on a small board: a bit-parallel flood for the distances round the walls, then a short
//! iterative-deepening search along them. It settles nearly every puzzle whose snake need not wait.

use crate::engine::Search;
use crate::engine::meter::{Halt, Meter};
use crate::{Cell, Direction, Puzzle, Route, rules};

/// The positions to try before the general method takes over, beside those on the way down.
const PATIENCE: usize = 160;

#[derive(Default)]
pub struct Flood {
    /// Layer k holds the cells within k moves of a goal.
    layers: Vec<u64>,
    steps: Vec<Step>,
}

#[derive(Clone, Copy)]
struct Step {
    cell: Cell,
    /// One bit for each move from here that is still to try.
    untried: u8,
    release_before: u16,
}

/// A set of cells in `N` words. Row r is in word r % N, at bit r / N * (cols + 1), so the rows above and below are
/// whole words away, and a spare bit parts the rows of a word.
#[derive(Clone, Copy)]
struct Layout<const N: usize> {
    pitch: u32,
}

impl<const N: usize> Layout<N> {
    /// Also right for the cells just off the board: those land on spare bits.
    #[inline]
    fn index(self, cell: Cell) -> usize {
        let bit = (cell.row / N as u32).wrapping_mul(self.pitch).wrapping_add(cell.col) % 64;
        cell.row as usize % N * 64 + bit as usize
    }

    #[inline]
    fn grow(self, cells: &[u64; N], open: &[u64; N]) -> [u64; N] {
        std::array::from_fn(|word| {
            let above = if word == 0 { cells[N - 1] << self.pitch } else { cells[word - 1] };
            let below = if word == N - 1 { cells[0] >> self.pitch } else { cells[word + 1] };
            (cells[word] | cells[word] << 1 | cells[word] >> 1 | above | below) & open[word]
        })
    }
}

#[inline]
fn holds<const N: usize>(cells: &[u64; N], index: usize) -> bool {
    cells[index / 64] >> (index % 64) & 1 != 0
}

impl Flood {
    /// `None` if the board is too large for it or the puzzle too hard.
    #[inline]
    pub fn solve(&mut self, puzzle: &Puzzle, meter: &mut Meter, route: &mut Route) -> Result<Option<Search>, Halt> {
        let (rows, pitch) = (puzzle.grid().rows(), puzzle.grid().cols() + 1);
        let fits = |words| pitch < 64 && rows.div_ceil(words) * pitch <= 64;
        match () {
            () if puzzle.wraps() || puzzle.is_safe() => Ok(None),
            () if fits(4) => self.solve_in(Layout::<4> { pitch }, puzzle, meter, route),
            () if fits(8) => self.solve_in(Layout::<8> { pitch }, puzzle, meter, route),
            () if fits(32) => self.solve_in(Layout::<32> { pitch }, puzzle, meter, route),
            () => Ok(None),
        }
    }

    fn solve_in<const N: usize>(
        &mut self,
        layout: Layout<N>,
        puzzle: &Puzzle,
        meter: &mut Meter,
        route: &mut Route,
    ) -> Result<Option<Search>, Halt> {
        let (grid, head) = (puzzle.grid(), layout.index(puzzle.head()));
        let (mut open, mut reached) = ([0; N], [0; N]);
        for (row, bits) in grid.bits()[1..=grid.rows() as usize].iter().enumerate() {
            open[row % N] |= bits << (row / N * layout.pitch as usize);
        }
        for index in puzzle.goals().iter().map(|&goal| layout.index(goal)) {
            reached[index / 64] |= open[index / 64] & 1 << (index % 64);
        }
        self.layers.clear();
        self.layers.extend(reached);
        while !holds(self.layers.last_chunk::<N>().unwrap_or(&reached), head) {
            let grown = layout.grow(&reached, &open);
            if (0..N).fold(0, |new, word| new | grown[word] ^ reached[word]) == 0 {
                return Ok(Some(Search::Walled));
            }
            reached = grown;
            self.layers.extend(reached);
        }

        // No route here is long enough to tell a greater release from the greatest.
        let clamp = |time: u32| time.min(u16::MAX.into()) as u16;
        let gap = rules::gap(puzzle.snake().len() as u32, puzzle.tail(), false);
        let mut releases = [[0; 64]; N];
        let releases = releases.as_flattened_mut();
        for (segment, &cell) in (0..).zip(puzzle.body()) {
            releases[layout.index(cell)] = clamp(gap - segment);
        }
        for &(cell, opens) in puzzle.closed() {
            releases[layout.index(cell)] = releases[layout.index(cell)].max(clamp(opens));
        }

        let mut limit = self.layers.len() / N - 1;
        let mut patience = limit + PATIENCE;
        loop {
            meter.lower = limit as u32;
            let layers = self.layers.as_chunks::<N>().0;
            let (mut cell, mut limit_mattered) = (puzzle.head(), false);
            let mut release_before = releases[head];
            self.steps.clear();
            route.moves.clear();
            // Shorter routes are ruled out, so no goal is met before move `limit`, and that move ends on one.
            'search: while self.steps.len() < limit {
                meter.node()?;
                meter.look_at(|| cell);
                if patience == 0 {
                    return Ok(None);
                }
                patience -= 1;
                let time = self.steps.len() + 1;
                let (mut legal, mut in_time) = (0, 0);
                for way in Direction::ALL {
                    let next = step(cell, way);
                    let index = layout.index(next);
                    let free = (next.row < grid.rows()) & holds(&open, index) & (usize::from(releases[index]) <= time);
                    legal |= u8::from(free) << way as u8;
                    in_time |= u8::from(holds(&layers[limit - time], index)) << way as u8;
                }
                limit_mattered |= legal & !in_time != 0;
                let mut from = Step { cell, untried: legal & in_time, release_before };
                while from.untried == 0 {
                    releases[layout.index(from.cell)] = from.release_before;
                    route.moves.pop();
                    let Some(earlier) = self.steps.pop() else { break 'search };
                    from = earlier;
                }
                let way = Direction::ALL[from.untried.trailing_zeros() as usize % 4];
                self.steps.push(Step { untried: from.untried & (from.untried - 1), ..from });
                route.moves.push(way);
                cell = step(from.cell, way);
                release_before =
                    std::mem::replace(&mut releases[layout.index(cell)], clamp(self.steps.len() as u32 + gap));
            }
            if self.steps.len() == limit {
                return Ok(Some(Search::Found));
            }
            if !limit_mattered {
                return Ok(Some(Search::Exhausted));
            }
            // All routes to one goal have the same parity.
            for _ in 0..if puzzle.goals().len() == 1 { 2 } else { 1 } {
                reached = layout.grow(&reached, &open);
                self.layers.extend(reached);
                limit += 1;
            }
        }
    }
}

#[inline]
fn step(cell: Cell, way: Direction) -> Cell {
    let (down, right) = way.offset();
    Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(right))
}
