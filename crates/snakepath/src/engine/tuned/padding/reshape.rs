//! The changes that padding makes to a walk. Each keeps both of its ends, and takes in only free cells.

use std::ops::Range;

use crate::engine::state::{Board, Table, Trail};
use crate::engine::tuned::bounds::targets::Targets;
use crate::grid::Spot;
use crate::random::Rng;

/// A detour's score is its gain in moves plus up to this much by chance, so that some that lose a little are taken.
const DETOUR_LUCK: usize = 8;

/// Which cells a walk may take in.
pub struct Ground<'a> {
    pub board: &'a Board<'a>,
    pub trail: &'a Trail,
    pub targets: Option<&'a Targets>,
    /// One bit for each spot.
    pub used: &'a mut [u64],
}

impl Ground<'_> {
    /// Whether the walk may take in `spot` at `index`.
    #[inline(always)]
    fn is_free(&self, spot: Spot, index: usize) -> bool {
        // No processor can predict these three, so they make one branch.
        self.board.is_open(spot) & !self.is_used(spot) & (self.trail.release(spot) <= self.trail.now() + index as u32)
            && !self.trail.food().is_uneaten(spot)
            && !self.targets.is_some_and(|targets| targets.contains(self.board, spot))
    }

    #[inline]
    pub fn mark<'s>(&mut self, spots: impl IntoIterator<Item = &'s Spot>, used: bool) {
        spots.into_iter().for_each(|&spot| {
            let word = &mut self.used[spot as usize / 64];
            *word = *word & !(1 << (spot % 64)) | u64::from(used) << (spot % 64);
        });
    }

    #[inline]
    fn is_used(&self, spot: Spot) -> bool {
        self.used[spot as usize / 64] >> (spot % 64) & 1 != 0
    }
}

#[derive(Default)]
pub struct Reshaper {
    /// While the walk is being rebuilt, its rest, last cell first.
    ahead: Vec<Spot>,
    /// The index in the walk of each of its cells, or the cell from which a detour came to a free one.
    places: Table,
    stack: Vec<(Spot, u32)>,
}

impl Reshaper {
    pub fn bytes(&self) -> usize {
        self.places.bytes()
    }

    /// By the last detour.
    pub fn cells_looked_at(&self) -> usize {
        self.places.filled().len()
    }

    /// Cuts corners until the walk has at most `moves` moves, if it can.
    pub fn shorten(&mut self, walk: &mut Vec<Spot>, board: &Board<'_>, moves: usize) {
        self.places.reset(board);
        (0..).zip(&*walk).for_each(|(index, &spot)| self.places.set(spot, index));
        // The last cell stays, and so does the way into it.
        let mut index = walk.len().saturating_sub(2);
        while index > 0 && walk.len() > moves + 1 {
            let excess = walk.len() - moves - 1;
            let earlier = board.around(walk[index]).into_iter().filter_map(|spot| self.places.get(spot));
            let cut =
                earlier.map(|other| other as usize).filter(|&other| other < index && index - other - 1 <= excess).min();
            let other = cut.unwrap_or(index - 1);
            walk.drain(other + 1..index);
            index = other;
        }
    }

    /// Brings the walk to `full` cells, as early after `from` as it can, and leaves the last `kept` cells as they are.
    /// Returns the index at which it got stuck.
    pub fn side_step(
        &mut self,
        walk: &mut Vec<Spot>,
        ground: &mut Ground<'_>,
        from: usize,
        full: usize,
        kept: usize,
        turn: usize,
    ) -> Option<usize> {
        let board = ground.board;
        self.ahead.clear();
        self.ahead.extend(walk.drain(from + 1..).rev());
        let mut stuck = None;
        'walk: while walk.len() + self.ahead.len() < full {
            let index = walk.len();
            let Some(&next) = self.ahead.last().filter(|_| self.ahead.len() >= kept) else {
                stuck = Some(index - 1);
                break;
            };
            let here = walk[index - 1];
            let across = (board.direction(here, next) as usize ^ 2) & 2;
            let (beside_here, beside_next) = (board.around(here), board.around(next));
            for side in [across + turn, across + 1 - turn] {
                let pair = [beside_next[side % 4], beside_here[side % 4]];
                if ground.is_free(pair[1], index) && ground.is_free(pair[0], index + 1) {
                    ground.mark(&pair, true);
                    self.ahead.extend(pair);
                    continue 'walk;
                }
            }
            if ground.trail.release(next) > ground.trail.now() + index as u32 {
                stuck = Some(index);
                break;
            }
            walk.extend(self.ahead.pop());
        }
        walk.extend(self.ahead.iter().rev());
        stuck
    }

    /// Swaps a stretch of the walk for another way through free cells: the best that a random search finds, even if it
    /// is somewhat shorter, since side steps may then fill the cells that it frees.
    pub fn detour(
        &mut self,
        walk: &mut Vec<Spot>,
        ground: &mut Ground<'_>,
        range: Range<usize>,
        wanted: usize,
        rng: &mut Rng,
    ) {
        if range.is_empty() {
            return;
        }
        let board = ground.board;
        self.places.reset(board);
        (range.start..=range.end).for_each(|index| self.places.set(walk[index], index as u32));
        // The search looks at a few times the cells that it could use.
        let (offset, budget) = (rng.below(range.len()), 3 * range.len() + 2 * wanted.min(1 << 16) + 32);
        // The gain, the index at which it leaves the walk, the one at which it comes back, and its last free cell.
        let mut best = None::<(i64, usize, usize, Spot)>;
        for leaves in (0..range.len()).map(|step| range.start + (offset + step) % range.len()) {
            self.stack.clear();
            self.stack.push((walk[leaves], 0));
            while let Some(&(spot, depth)) = self.stack.last().filter(|_| self.places.filled().len() < budget) {
                let (around, turn) = (board.around(spot), rng.below(4));
                let is_new =
                    |&next: &Spot| self.places.get(next).is_none() && ground.is_free(next, leaves + depth as usize + 1);
                let Some(next) = (0..4).map(|way| around[way ^ turn]).find(is_new) else {
                    self.stack.pop();
                    continue;
                };
                self.places.set(next, spot);
                self.stack.push((next, depth + 1));
                for other in board.around(next).into_iter().filter(|&other| ground.is_used(other)) {
                    let Some(returns) =
                        self.places.get(other).map(|index| index as usize).filter(|&index| index != leaves)
                    else {
                        continue;
                    };
                    let gain = i64::from(depth) + 2 - returns.abs_diff(leaves) as i64;
                    let score = gain + rng.below(DETOUR_LUCK) as i64;
                    if gain <= wanted as i64 && score >= 0 && best.is_none_or(|best| score > best.0) {
                        best = Some((score, leaves, returns, next));
                    }
                }
            }
        }
        let Some((_, leaves, returns, last)) = best else { return };
        self.ahead.clear();
        let back = |&spot: &Spot| self.places.get(spot).filter(|&from| from != walk[leaves]);
        self.ahead.extend(std::iter::successors(Some(last), back));
        if leaves < returns {
            self.ahead.reverse();
        }
        let replaced = leaves.min(returns) + 1..leaves.max(returns);
        ground.mark(&walk[replaced.clone()], false);
        ground.mark(&self.ahead, true);
        walk.splice(replaced, self.ahead.iter().copied());
    }
}
