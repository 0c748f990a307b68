//! How many moves can a doomed snake still make?
//!
//! It never comes back to its trail, since that would close a loop to live on. So its walk is a simple path among the
//! other cells, and the question is the longest one. Where a loop may fail, the trail counts as any other cells that
//! open later.

use super::depth_first::{DepthFirst, Quest, ways_on};
use crate::engine::meter::Halt;
use crate::engine::state::Trail;
use crate::engine::tuned::bounds::longest_path::LongestPath;
use crate::engine::tuned::bounds::pocket::{ANY_TIME, Extent, Flooded, Pocket, Scope};
use crate::engine::tuned::context::{Context, Decision};
use crate::engine::tuned::padding::{Padder, Terms};
use crate::engine::tuned::rule::Rule;
use crate::engine::tuned::schedule::{Share, take_turns};
use crate::engine::tuned::tuning;
use crate::grid::Spot;

#[derive(Default)]
pub struct Lasting {
    depth_first: DepthFirst,
    pocket: Pocket,
    longest: LongestPath,
    padder: Padder,
    walk: Vec<Spot>,
    /// The last move of the longest walk that is known.
    record: u32,
}

struct OffTrail;

impl Scope for OffTrail {
    #[inline]
    fn deadline(&self, trail: &Trail, spot: Spot) -> u32 {
        if trail.would_close_loop(spot) && !trail.loops_may_fail() { 0 } else { ANY_TIME }
    }
}

/// Seeks any walk that is longer than the record, and raises the record as it goes.
struct BeatRecord<'a> {
    pocket: &'a mut Pocket,
    record: &'a mut u32,
    most_cells: usize,
}

impl Lasting {
    /// Raises `record` until it is the last move that the snake can make.
    pub fn measure(&mut self, cx: &mut Context<'_>, record: &mut u32) -> Result<(), Halt> {
        self.record = *record;
        let shares = [Share { quarters: 4, step: Self::search }, Share { quarters: 4, step: Self::by_longest_path }];
        let measured = take_turns(cx, self, &shares);
        *record = self.record;
        measured
    }

    fn search(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Option<()>, Halt> {
        let most_cells = tuning::longer_look(cx.trail, effort);
        let mut quest = BeatRecord { pocket: &mut self.pocket, record: &mut self.record, most_cells };
        Ok((self.depth_first.search(cx, &mut quest, effort)? == Decision::No).then_some(()))
    }

    /// Asks the longest-path bound for one move more, as long as it finds one.
    fn by_longest_path(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Option<()>, Halt> {
        let most = LongestPath::most_cells(cx, effort);
        while most > 0 && last_move(&mut self.pocket, cx, most)?.is_some() {
            let moves = self.record + 1 - cx.trail.now();
            let decision = self.longest.of_length(cx, &self.pocket, moves, effort, &mut self.walk)?;
            let mut cx = cx.branch();
            if decision != Decision::Yes || !self.padder.play(&mut cx, &mut self.walk, Terms::default())? {
                return Ok((decision == Decision::No).then_some(()));
            }
            self.record = cx.trail.now();
        }
        Ok(None)
    }
}

/// Measures a pocket that is wide enough to have no door in reach. No walk lasts past the move that it returns.
fn last_move(pocket: &mut Pocket, cx: &mut Context<'_>, most_cells: usize) -> Result<Option<u32>, Halt> {
    let mut extent = Extent::at_most(most_cells);
    while pocket.flood(cx, &OffTrail, extent)? == Flooded::Closed {
        pocket.measure(cx, &OffTrail)?;
        match pocket.open_doors(&cx.board, cx.trail).map(|(_, time)| time).max() {
            _ if cx.trail.loops_may_fail() && pocket.can_loop() => break,
            Some(time) => extent.released_by = time,
            None => return Ok(pocket.cells().iter().map(|cell| cell.latest).max()),
        }
    }
    Ok(None)
}

impl Quest for BeatRecord<'_> {
    fn judge(&mut self, cx: &mut Context<'_>) -> Result<Decision, Halt> {
        *self.record = cx.trail.now().max(*self.record);
        // While the walk is the record itself, no bound can stop it.
        if cx.trail.now() == *self.record || !cx.switches.uses(Rule::Room) {
            return Ok(Decision::Open);
        }
        let Some(last) = last_move(self.pocket, cx, self.most_cells)? else { return Ok(Decision::Open) };
        Ok(if last > *self.record { Decision::Open } else { Decision::No })
    }

    fn rank(&self, cx: &Context<'_>, spot: Spot) -> Option<u32> {
        // A dead end is a poor first choice while there is any other.
        Some(ways_on(cx, spot, |_| true).wrapping_sub(1))
    }
}
