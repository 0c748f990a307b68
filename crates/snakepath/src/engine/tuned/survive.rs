//! Can the snake go on for ever?
//!
//! A walk without end comes back to some cell, and the first time that it does, it closes a cycle that holds the
//! snake. So the search is for one return to the trail, and the pocket's room says when none can come.

use std::cmp::Reverse;

use super::Run;
use super::dive::{Quest, Verdict};
use super::pad::Terms;
use super::pocket::{Bounds, Door, Flooded};
use super::trail::Trail;
use crate::Escape;
use crate::engine::meter::Halt;
use crate::grid::Spot;

pub struct Survive {
    root: usize,
    /// Whether reaching a goal is as good as living for ever.
    or_goal: bool,
    /// A pocket of more cells is taken to be roomy enough, so that a large map is not flooded.
    most_cells: usize,
    stirs: u32,
}

/// A flood with no deadline, which ends on the trail.
pub struct ToTrail<'a> {
    pub trail: &'a Trail,
    pub or_goal: bool,
}

impl Bounds for ToTrail<'_> {
    #[inline]
    fn deadline(&self, _: Spot) -> u32 {
        u32::MAX - 1
    }

    #[inline]
    fn is_end(&self, spot: Spot) -> bool {
        self.trail.would_close_loop(spot) || self.or_goal && self.trail.is_goal(spot)
    }
}

impl Survive {
    fn is_done(&self, trail: &Trail) -> bool {
        trail.mark() > self.root && trail.closed_loop().is_some() || self.or_goal && trail.is_goal(trail.head())
    }

    /// Pads and plays the flood's way through `from` to `spot`.
    fn try_door(&self, run: &mut Run<'_>, from: u32, spot: Spot) -> Result<bool, Halt> {
        let mark = run.trail.mark();
        run.padder.start_back([spot].into_iter().chain(run.pocket.way_back(from)));
        let stirs = if mark == self.root { self.stirs } else { 0 };
        let done = run.pad(Terms { ends: (0, u32::MAX), fixed: 0, stirs })? && self.is_done(run.trail);
        if !done {
            run.trail.rewind(mark);
        }
        Ok(done)
    }
}

impl Quest for Survive {
    fn judge(&mut self, run: &mut Run<'_>, key: &mut Vec<u32>) -> Result<Verdict, Halt> {
        if self.is_done(run.trail) {
            return Ok(Verdict::Yes);
        }
        let Some(flooded) = run.look_for_room(self.or_goal, self.most_cells)? else { return Ok(Verdict::No) };
        if let Flooded::End { from, spot } = flooded {
            return Ok(if self.try_door(run, from, spot)? { Verdict::Yes } else { Verdict::Open });
        }
        let (board, pocket, trail) = (run.board, &*run.pocket, &*run.trail);
        let bounds = ToTrail { trail, or_goal: self.or_goal };
        // If every door closes a sound loop, nothing beyond the doors matters.
        let is_on_trail = |(door, _): (Door, u32)| trail.would_close_loop(door.spot);
        if flooded == Flooded::Closed && !trail.hides_marks() && pocket.open_doors(&board, trail).all(is_on_trail) {
            key.push(trail.gap());
            pocket.write_key(trail, key);
            key.extend(pocket.open_doors(&board, trail).flat_map(|(door, time)| [door.spot, time - trail.now()]));
        }
        // The door with the most room to spare or, in a roomy pocket, the one with the shortest wait.
        let ends = pocket.open_doors(&board, trail).filter(|(door, _)| bounds.is_end(door.spot));
        let best = ends.min_by_key(|&(door, time)| {
            let from = &pocket.cells[door.from as usize];
            let spare = (from.latest + 1 - time).min(time - from.time);
            (spare < time - from.time, Reverse(spare.min(8) * u32::from(spare < time - from.time)), time - from.time)
        });
        Ok(match best {
            Some((door, _)) if self.try_door(run, door.from, door.spot)? => Verdict::Yes,
            _ => Verdict::Open,
        })
    }

    fn rank(&self, run: &Run<'_>, spot: Spot) -> Option<u32> {
        Some(run.ways_on(spot, |_| true))
    }
}

impl Run<'_> {
    /// Searches with about this much work. On `Yes` the trail ends in a loop or, with `or_goal`, on a goal.
    pub fn survive(&mut self, or_goal: bool, effort: u64) -> Result<Verdict, Halt> {
        let most_cells = 4 * self.trail.gap() as usize + 64 + effort as usize / 8;
        let stirs = self.stirs(effort);
        let mut quest = Survive { root: self.trail.mark(), or_goal, most_cells, stirs };
        let mut dive = std::mem::take(self.survival_dive);
        let verdict = dive.search(self, &mut quest, self.meter.spent() + effort);
        *self.survival_dive = dive;
        match verdict? {
            Verdict::Open => self.outlast_for_ever(or_goal, effort),
            verdict => Ok(verdict),
        }
    }

    /// Searches until it knows.
    pub fn survive_surely(&mut self) -> Result<bool, Halt> {
        let mut effort = self.first_effort();
        loop {
            match self.survive(false, effort)? {
                Verdict::Open => effort *= 2,
                verdict => return Ok(verdict == Verdict::Yes),
            }
        }
    }

    /// Like [`Run::survive_surely`], but writes the proof down and leaves the trail as it was.
    pub fn escape(&mut self, escape: &mut Escape) -> Result<bool, Halt> {
        let (root, survives) = (self.trail.mark(), self.survive_surely()?);
        if survives {
            self.trail.write_escape(&self.board, root, escape);
            self.trail.rewind(root);
        }
        Ok(survives)
    }

    /// A quick look: whether a pocket of at most `most_cells` shows that the snake dies, with `or_goal` short of a goal.
    pub fn is_doomed(&mut self, or_goal: bool, most_cells: usize) -> Result<bool, Halt> {
        Ok(self.look_for_room(or_goal, most_cells)?.is_none())
    }

    /// Floods the pocket and measures it. `None` if the head can neither outlast a door nor loop.
    fn look_for_room(&mut self, or_goal: bool, most_cells: usize) -> Result<Option<Flooded>, Halt> {
        let (board, bounds) = (self.board, ToTrail { trail: self.trail, or_goal });
        let flooded = self.pocket.flood(&board, self.trail, &bounds, (most_cells, 0), self.meter)?;
        if flooded != Flooded::Closed || !self.rules.room {
            return Ok(Some(flooded));
        }
        self.pocket.measure(&board, self.trail.gap(), &bounds, self.meter)?;
        let has_room = self.pocket.open_doors(&board, self.trail).next().is_some()
            || self.pocket.cells.iter().any(|cell| cell.can_loop);
        Ok(has_room.then_some(flooded))
    }
}
