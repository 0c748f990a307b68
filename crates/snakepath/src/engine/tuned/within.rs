//! Is there a route of at most so many moves?

use super::Run;
use super::dive::{Quest, Verdict};
use super::live::Live;
use super::pad::Terms;
use super::pocket::{Bounds, Flooded};
use crate::engine::meter::Halt;
use crate::grid::Spot;

/// The quest for a route within the limit of `run.live`.
pub struct Within {
    root: usize,
    /// Whether to try the cells far from the goal first, when two moves have as many ways on.
    far_first: bool,
    stirs: u32,
    /// No route within the limit is shorter.
    pub least: u32,
}

impl Bounds for Live {
    #[inline]
    fn deadline(&self, spot: Spot) -> u32 {
        self.limit.saturating_sub(self.to_go.or_max(spot))
    }

    #[inline]
    fn is_end(&self, spot: Spot) -> bool {
        self.is_exit(spot)
    }
}

impl Within {
    /// `stirs` is the padding's patience at the first position.
    pub fn new(run: &mut Run<'_>, stirs: u32) -> Self {
        Self { root: run.trail.mark(), far_first: run.rng.one_in(2), stirs, least: 0 }
    }

    /// Bounds the routes from this position. Unless there is none, the padder then holds a walk to try, or no cells.
    pub fn bound(&mut self, run: &mut Run<'_>) -> Result<Verdict, Halt> {
        let (board, head, turn) = (run.board, run.trail.head(), run.rng.below(4));
        if !run.live.allows(head, run.trail.now()) {
            return Ok(Verdict::No);
        }
        let exit = if run.live.is_exit(head) {
            run.padder.start_back([head].into_iter());
            head
        } else if let Flooded::End { from, spot } =
            run.pocket.flood(&board, run.trail, run.live, (usize::MAX, 0), run.meter)?
        {
            run.padder.start_back([spot].into_iter().chain(run.pocket.way_back(from)));
            spot
        } else {
            let Some(exit) = run.pass_doors()? else { return Ok(Verdict::No) };
            if run.trail.mark() == self.root {
                self.least = run.later.level();
            }
            if !run.trace_back(exit, turn) {
                return Ok(Verdict::Open);
            }
            exit
        };
        run.padder.walk.extend(run.live.descent(&board, exit, turn));
        Ok(Verdict::Open)
    }

    /// Tries the walk that `bound` left.
    pub fn pad(&self, run: &mut Run<'_>) -> Result<bool, Halt> {
        let stirs = if run.trail.mark() == self.root { self.stirs } else { 0 };
        Ok(!run.padder.walk.is_empty() && run.pad(Terms { ends: (0, run.live.limit), fixed: 0, stirs })?)
    }
}

impl Quest for Within {
    fn judge(&mut self, run: &mut Run<'_>, _: &mut Vec<u32>) -> Result<Verdict, Halt> {
        let verdict = self.bound(run)?;
        Ok(if verdict == Verdict::Open && self.pad(run)? { Verdict::Yes } else { verdict })
    }

    fn rank(&self, run: &Run<'_>, spot: Spot) -> Option<u32> {
        let (time, live) = (run.trail.now() + 1, &run.live);
        // Hugging the walls leaves the rest of the room in one piece.
        let ways = run.ways_on(spot, |next| live.allows(next, time + 1));
        let nearer = self.far_first && live.to_go.or_max(spot) < live.to_go.or_max(run.trail.head());
        live.allows(spot, time).then_some(2 * ways + u32::from(nearer))
    }
}

impl Run<'_> {
    /// Lets the head wait, but only once it is through a door that it can live to see open, or round a loop that fits.
    /// Returns the exit that finishes first.
    fn pass_doors(&mut self) -> Result<Option<Spot>, Halt> {
        let (board, limit, gap) = (self.board, self.live.limit, self.trail.gap());
        if self.rules.room {
            self.pocket.measure(&board, gap, self.live, self.meter)?;
        }
        let guide = self.live.guide(self.trail);
        self.later.reset(&board, limit);
        for (door, time) in self.pocket.open_doors(&board, self.trail) {
            self.later.offer(&guide, door.spot, time);
        }
        if self.trail.now() + gap <= limit {
            for cell in self.pocket.cells.iter().filter(|cell| cell.can_loop) {
                self.later.offer(&guide, cell.spot, board.wait(cell.time, cell.time + gap));
            }
        }
        self.later.next_end(&board, &guide, (limit, usize::MAX), self.meter)
    }

    /// Gives the padder the waiting head's way to `exit`, unless that starts with a loop.
    fn trace_back(&mut self, exit: Spot, turn: usize) -> bool {
        let (board, guide) = (self.board, self.live.guide(self.trail));
        self.padder.walk.clear();
        let mut next = Some(exit);
        while let Some(spot) = next {
            self.padder.walk.push(spot);
            let (time, release) = (self.later.times.or_max(spot), self.trail.release(spot));
            let beside = board.around(spot).into_iter().filter_map(|from| self.pocket.index.get(from));
            let cell = |from: &u32| self.pocket.cells[*from as usize];
            let in_time = |from: &u32| cell(from).time < time && release <= cell(from).latest + 1;
            next = self.later.before(&board, &guide, spot, turn);
            if let Some(from) = beside.filter(in_time).max_by_key(|from| (cell(from).latest, from ^ turn as u32))
                && (next.is_none() || turn < 2)
            {
                self.padder.walk.extend(self.pocket.way_back(from));
                self.padder.walk.reverse();
                return true;
            }
        }
        self.padder.walk.clear();
        false
    }
}
