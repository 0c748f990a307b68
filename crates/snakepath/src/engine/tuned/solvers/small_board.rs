//! The first try on a small board: a bit-parallel flood for the distances round the walls, then a short
//! iterative-deepening search along them. It settles nearly every puzzle whose snake need not wait.

use crate::engine::Proof;
use crate::engine::best::Best;
use crate::engine::meter::{Account, Halt};
use crate::{Cell, Direction, Puzzle, rules};

/// Over the gap, the positions to try before the general method takes over: a long snake's search seldom ends soon.
const PATIENCE: usize = 8192;

#[derive(Default)]
pub struct SmallBoard {
    /// Layer k holds the cells within k moves of a goal.
    layers: Vec<u64>,
    steps: Vec<Step>,
    moves: Vec<Direction>,
}

#[derive(Clone, Copy)]
struct Step {
    index: u16,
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
    #[inline]
    fn index(self, cell: Cell) -> usize {
        cell.row as usize % N * 64 + (cell.row / N as u32 * self.pitch + cell.col) as usize % 64
    }

    fn cell(self, index: usize) -> Cell {
        let (word, bit) = (index as u32 / 64, index as u32 % 64);
        Cell::new(bit / self.pitch * N as u32 + word, bit % self.pitch)
    }

    /// In the order of [`Direction::ALL`]. A step off the board lands on a spare bit; the last of a word always is one.
    #[inline]
    fn around(self, index: usize) -> [usize; 4] {
        let (last, pitch) = ((N - 1) * 64, self.pitch as usize);
        let up = if index < 64 { last + index.wrapping_sub(pitch).min(63) } else { index - 64 };
        let down = if index >= last { (index - last + pitch).min(63) } else { index + 64 };
        [up, down, index.wrapping_sub(1), index + 1].map(|index| index % (N * 64))
    }

    /// Makes layer `depth` from the one before, and returns it unless it has no new cell.
    #[inline]
    fn grow<'a>(self, layers: &'a mut Vec<u64>, depth: usize, open: &[u64; N]) -> Option<&'a [u64; N]> {
        if layers.len() < (depth + 1) * N {
            layers.resize(2 * (depth + 1) * N, 0);
        }
        let [cells, grown] = layers.as_chunks_mut::<N>().0[depth - 1..].first_chunk_mut()?;
        let mut new = 0;
        for word in 0..N {
            let above = if word == 0 { cells[N - 1] << self.pitch } else { cells[word - 1] };
            let below = if word == N - 1 { cells[0] >> self.pitch } else { cells[word + 1] };
            grown[word] = (cells[word] | cells[word] << 1 | cells[word] >> 1 | above | below) & open[word];
            new |= grown[word] ^ cells[word];
        }
        (new != 0).then_some(grown)
    }
}

#[inline]
fn holds<const N: usize>(cells: &[u64; N], index: usize) -> bool {
    cells[index / 64] >> (index % 64) & 1 != 0
}

impl SmallBoard {
    /// `None` if the board is too large for it or the puzzle too hard.
    #[inline]
    pub fn solve(&mut self, puzzle: &Puzzle, account: &mut Account, best: &mut Best) -> Result<Option<Proof>, Halt> {
        let (rows, pitch) = (puzzle.grid().rows(), puzzle.grid().cols() + 1);
        let fits = |words| pitch < 64 && rows.div_ceil(words) * pitch <= 64;
        match () {
            () if puzzle.wraps() => Ok(None),
            () if fits(4) => self.solve_in(Layout::<4> { pitch }, puzzle, account, best),
            () if fits(8) => self.solve_in(Layout::<8> { pitch }, puzzle, account, best),
            () if fits(32) => self.solve_in(Layout::<32> { pitch }, puzzle, account, best),
            () => Ok(None),
        }
    }

    fn solve_in<const N: usize>(
        &mut self,
        layout: Layout<N>,
        puzzle: &Puzzle,
        account: &mut Account,
        best: &mut Best,
    ) -> Result<Option<Proof>, Halt> {
        let (grid, head) = (puzzle.grid(), layout.index(puzzle.head()));
        let (mut open, mut reached) = ([0; N], [0; N]);
        for (row, bits) in grid.bits()[1..=grid.rows() as usize].iter().enumerate() {
            open[row % N] |= bits << (row / N * layout.pitch as usize);
        }
        for index in puzzle.goals().iter().map(|&goal| layout.index(goal)) {
            reached[index / 64] |= open[index / 64] & 1 << (index % 64);
        }
        self.layers.resize(self.layers.len().max(N), 0);
        self.layers[..N].copy_from_slice(&reached);
        let (mut limit, mut has_head) = (0, holds(&reached, head));
        while !has_head {
            limit += 1;
            let Some(layer) = layout.grow(&mut self.layers, limit, &open) else { return Ok(Some(Proof::Walled)) };
            has_head = holds(layer, head);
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

        let mut patience = limit + PATIENCE / gap.max(8) as usize;
        loop {
            best.raise(limit as u32);
            let layers = self.layers.as_chunks::<N>().0;
            let (mut index, mut release_before, mut limit_mattered) = (head, releases[head], false);
            self.steps.clear();
            self.moves.clear();
            // Shorter routes are ruled out, so no goal is met before move `limit`, and that move ends on one.
            'search: while self.steps.len() < limit {
                account.node()?;
                account.look_at(|| layout.cell(index));
                if patience == 0 {
                    return Ok(None);
                }
                patience -= 1;
                let (time, mut around) = (self.steps.len() + 1, layout.around(index));
                let free_among = |cells: &[u64; N]| {
                    let is_free = |next: usize| holds(cells, next) & (usize::from(releases[next]) <= time);
                    around.iter().rfold(0, |ways, &next| ways << 1 | u8::from(is_free(next)))
                };
                let mut from = Step { index: index as u16, untried: free_among(&layers[limit - time]), release_before };
                limit_mattered = limit_mattered || free_among(&open) != from.untried;
                while from.untried == 0 {
                    releases[usize::from(from.index)] = from.release_before;
                    self.moves.pop();
                    let Some(earlier) = self.steps.pop() else { break 'search };
                    (from, around) = (earlier, layout.around(earlier.index.into()));
                }
                let way = from.untried.trailing_zeros() as usize % 4;
                self.steps.push(Step { untried: from.untried & (from.untried - 1), ..from });
                self.moves.push(Direction::ALL[way]);
                index = around[way];
                release_before = std::mem::replace(&mut releases[index], clamp(self.steps.len() as u32 + gap));
            }
            if self.steps.len() == limit {
                best.offer(limit as u32, |route| std::mem::swap(&mut route.moves, &mut self.moves));
                return Ok(best.proof());
            }
            if !limit_mattered {
                return Ok(Some(Proof::Exhausted));
            }
            // All routes to one goal have the same parity.
            for _ in 0..if puzzle.goals().len() == 1 { 2 } else { 1 } {
                limit += 1;
                layout.grow(&mut self.layers, limit, &open);
            }
        }
    }
}
