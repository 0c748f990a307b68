//! Turns a walk that would have to wait into one that kills the time.
//!
//! A side step swaps a move for three, through two free cells. It only makes later cells later, so it breaks nothing.
//! When none is left, the walk is stirred to make room for more. This only finds routes: each is played on the trail
//! before it counts, and a failure proves nothing.

use crate::random::Rng;

use super::board::{Board, Table};
use super::trail::Trail;
use crate::engine::meter::{Halt, Meter};
use crate::grid::Spot;

/// What the padded walk must keep to.
#[derive(Clone, Copy)]
pub struct Terms {
    /// The moves between which it ends.
    pub ends: (u32, u32),
    /// How many of its last moves stay as they are.
    pub fixed: usize,
    /// How often to stir without a gain before giving up.
    pub stirs: u32,
}

/// Some moves of the walk come too soon.
struct Shortfall {
    /// They need this many more moves, after index `from`.
    moves: u32,
    from: usize,
    /// The index of the move that is most early.
    last: usize,
}

#[derive(Default)]
pub struct Padder {
    /// The head's cell, then the cells that it enters.
    pub walk: Vec<Spot>,
    /// Cells to leave alone.
    pub reserved: Vec<Spot>,
    /// While the walk is being rebuilt, its rest, last cell first.
    ahead: Vec<Spot>,
    used: Vec<bool>,
    /// The index in the walk of each of its cells, or the cell from which a detour came to a free one.
    places: Table,
    stack: Vec<(Spot, u32)>,
}

/// What all steps of one padding look at.
struct Ground<'a> {
    board: &'a Board<'a>,
    trail: &'a Trail,
    used: &'a mut [bool],
}

impl Ground<'_> {
    /// Whether the walk may take in `spot` at `index`.
    #[inline]
    fn is_free(&self, spot: Spot, index: usize) -> bool {
        self.board.is_open(spot)
            && !self.used[spot as usize]
            && self.trail.release(spot) <= self.trail.now() + index as u32
            && !self.trail.is_goal(spot)
    }

    fn mark<'s>(&mut self, spots: impl IntoIterator<Item = &'s Spot>, used: bool) {
        spots.into_iter().for_each(|&spot| self.used[spot as usize] = used);
    }
}

impl Padder {
    /// Starts a walk from its cells in reverse.
    pub fn start_back(&mut self, cells: impl Iterator<Item = Spot>) {
        self.walk.clear();
        self.walk.extend(cells);
        self.walk.reverse();
    }

    /// Pads the walk and plays it on the trail, or fails and leaves the trail as it was.
    pub fn play(
        &mut self,
        board: &Board<'_>,
        trail: &mut Trail,
        terms: Terms,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        if self.used.len() < board.spots() {
            self.used = vec![false; board.spots()];
        }
        let (mark, now) = (trail.mark(), trail.now());
        let (mut stirs, mut furthest) = (0, 0);
        loop {
            meter.work(4 * self.walk.len())?;
            meter.hold(self.walk.len() * 40)?;
            let short = self.rehearse(trail, terms);
            let in_time =
                now + self.walk.len() as u32 - 1 + short.as_ref().map_or(0, |short| short.moves) <= terms.ends.1;
            if in_time && short.is_none() {
                return Ok(true);
            }
            trail.rewind(mark);
            let Some(short) = short.filter(|_| in_time) else { return Ok(false) };

            let mut used = std::mem::take(&mut self.used);
            let mut ground = Ground { board, trail, used: &mut used };
            ground.mark(self.walk.iter().chain(&self.reserved), true);
            // Each round adds a bounded number of moves, so that limits are kept.
            let full = self.walk.len() + (short.moves as usize).min(self.walk.len() + 4096);
            let kept = (self.walk.len() - short.last).max(terms.fixed + 1);
            let stuck = self.side_step(&mut ground, short.from, (full, kept), rng.below(2));
            if let Some(stuck) = stuck {
                stirs = if stuck > furthest { 1 } else { stirs + 1 };
                furthest = furthest.max(stuck);
                if stirs <= terms.stirs {
                    self.flip_corners(&mut ground, short.from..stuck, rng);
                    self.detour(&mut ground, short.from..stuck, full - self.walk.len(), rng);
                }
            }
            ground.mark(self.walk.iter().chain(&self.reserved), false);
            self.used = used;
            if stirs > terms.stirs {
                return Ok(false);
            }
        }
    }

    /// Cuts corners until the walk has at most `moves` moves, if it can.
    pub fn shorten(&mut self, board: &Board<'_>, moves: usize) {
        self.places.reset(board);
        (0..).zip(&self.walk).for_each(|(index, &spot)| self.places.set(spot, index));
        // The last cell stays, and so does the way into it.
        let mut index = self.walk.len().saturating_sub(2);
        while index > 0 && self.walk.len() > moves + 1 {
            let excess = self.walk.len() - moves - 1;
            let earlier = board.around(self.walk[index]).into_iter().filter_map(|spot| self.places.get(spot));
            let cut =
                earlier.map(|other| other as usize).filter(|&other| other < index && index - other - 1 <= excess).min();
            let other = cut.unwrap_or(index - 1);
            self.walk.drain(other + 1..index);
            index = other;
        }
    }

    /// Plays the whole walk, legal or not, and notes what comes too soon.
    fn rehearse(&self, trail: &mut Trail, terms: Terms) -> Option<Shortfall> {
        let (mark, mut short) = (trail.mark(), None::<Shortfall>);
        for (index, &spot) in self.walk.iter().enumerate().skip(1) {
            let due = trail.release(spot).max(if index + 1 == self.walk.len() { terms.ends.0 } else { 0 });
            if due > trail.now() + 1 {
                // Only moves between two visits to a cell put them further apart.
                let from = trail.visited(spot).map_or(0, |visit| visit.saturating_sub(mark));
                let moves = due - trail.now() - 1;
                match &mut short {
                    None => short = Some(Shortfall { moves, from, last: index }),
                    Some(short) if from <= short.from && moves > short.moves => {
                        (short.moves, short.last) = (moves, index)
                    }
                    Some(_) => {}
                }
            }
            trail.advance(spot);
        }
        short
    }

    /// Brings the walk to `full` cells, as early after `from` as it can, and leaves the last `kept` cells as they are.
    /// Returns the index at which it got stuck.
    fn side_step(
        &mut self,
        ground: &mut Ground<'_>,
        from: usize,
        (full, kept): (usize, usize),
        turn: usize,
    ) -> Option<usize> {
        let board = ground.board;
        self.ahead.clear();
        self.ahead.extend(self.walk.drain(from + 1..).rev());
        let mut stuck = None;
        'walk: while self.walk.len() + self.ahead.len() < full {
            let index = self.walk.len();
            let Some(&next) = self.ahead.last().filter(|_| self.ahead.len() >= kept) else {
                stuck = Some(index - 1);
                break;
            };
            let here = self.walk[index - 1];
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
            self.walk.extend(self.ahead.pop());
        }
        self.walk.extend(self.ahead.iter().rev());
        stuck
    }

    /// Turns corners inside out at random, which moves free cells about until two meet.
    fn flip_corners(&mut self, ground: &mut Ground<'_>, range: std::ops::Range<usize>, rng: &mut Rng) {
        let (board, backward) = (ground.board, rng.one_in(2));
        for offset in 1..range.len() {
            let index = if backward { range.end - offset } else { range.start + offset };
            let [before, corner, after] = [-1, 0, 1].map(|by| self.walk[index.wrapping_add_signed(by)]);
            let opposite = board.around(before)[board.direction(corner, after) as usize];
            if ground.is_free(opposite, index) && !rng.one_in(3) {
                ground.mark(&[corner], false);
                ground.mark(&[opposite], true);
                self.walk[index] = opposite;
            }
        }
    }

    /// Swaps a stretch of the walk for another way through free cells: the best that a random search finds, even if it
    /// is somewhat shorter, since side steps may then fill the cells that it frees.
    fn detour(&mut self, ground: &mut Ground<'_>, range: std::ops::Range<usize>, wanted: usize, rng: &mut Rng) {
        if range.is_empty() {
            return;
        }
        let board = ground.board;
        self.places.reset(board);
        (range.start..=range.end).for_each(|index| self.places.set(self.walk[index], index as u32));
        let (offset, budget) = (rng.below(range.len()), 3 * range.len() + 2 * wanted.min(1 << 16) + 32);
        // The gain, the index at which it leaves the walk, the one at which it comes back, and its last free cell.
        let mut best = None::<(i64, usize, usize, Spot)>;
        for leaves in (0..range.len()).map(|step| range.start + (offset + step) % range.len()) {
            self.stack.clear();
            self.stack.push((self.walk[leaves], 0));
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
                for other in board.around(next).into_iter().filter(|&other| ground.used[other as usize]) {
                    let Some(returns) =
                        self.places.get(other).map(|index| index as usize).filter(|&index| index != leaves)
                    else {
                        continue;
                    };
                    let gain = i64::from(depth) + 2 - returns.abs_diff(leaves) as i64;
                    // A flipped corner is no news.
                    let score = if depth == 0 && gain == 0 { i64::MIN } else { gain + rng.below(8) as i64 };
                    if gain <= wanted as i64 && score >= 0 && best.is_none_or(|best| score > best.0) {
                        best = Some((score, leaves, returns, next));
                    }
                }
            }
        }
        let Some((_, leaves, returns, last)) = best else { return };
        self.ahead.clear();
        let back = |&spot: &Spot| self.places.get(spot).filter(|&from| from != self.walk[leaves]);
        self.ahead.extend(std::iter::successors(Some(last), back));
        if leaves < returns {
            self.ahead.reverse();
        }
        let replaced = leaves.min(returns) + 1..leaves.max(returns);
        ground.mark(&self.walk[replaced.clone()], false);
        ground.mark(&self.ahead, true);
        self.walk.splice(replaced, self.ahead.iter().copied());
    }
}
