//! The waiting head's way to the targets. Its time is the first lower bound, and most puzzles end here: the way needs
//! no wait, or side steps fill it.

use crate::engine::best::Best;
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::arrivals::Arrivals;
use crate::engine::tuned::bounds::cones::Cones;
use crate::engine::tuned::bounds::distances::{Distances, FAR};
use crate::engine::tuned::bounds::targets::Targets;
use crate::engine::tuned::context::Context;
use crate::engine::tuned::padding::{Padder, Terms};
use crate::engine::tuned::rule::Rule;
use crate::grid::Spot;

/// Walls may keep the targets in a closet. So after each such turn from the head, a flood from the targets gets a share,
/// and so do the cones.
const TURN: u64 = 1 << 15;
const SHARE: u64 = 16;
/// The cones start one turn later for each this many spots of the map.
const SPOTS_PER_TURN: u64 = 1 << 19;
/// The cones go on while they are cheaper than this; a cell costs the arrivals 3.
const WORK_PER_CELL_COVERED: u64 = 2;
/// They start among the body, where runs are short.
const WORK_PER_SEGMENT: u64 = 16;
/// Enough to fill a roomy wait, and little to lose on a tight one.
const STIRS: u32 = 2;

#[derive(Default)]
pub struct FirstWay {
    pub earliest: Arrivals,
    from_targets: Distances,
    cones: Cones,
    padder: Padder,
    walk: Vec<Spot>,
}

impl FirstWay {
    /// Starts the arrivals at the head.
    pub fn start(&mut self, cx: &Context<'_>, targets: &Targets) {
        self.earliest.reset(&cx.board, None);
        self.earliest.offer(&targets.guide(&cx.board, cx.trail), cx.trail.head(), cx.trail.now());
    }

    /// The target that the waiting head reaches first, which raises the lower bound; `None` if walls cut all off.
    pub fn find(&mut self, cx: &mut Context<'_>, targets: &Targets, best: &mut Best) -> Result<Option<Spot>, Halt> {
        if targets.spots().is_empty() {
            return Ok(None);
        }
        self.start(cx, targets);
        let (board, mut turns, mut cones_work) = (cx.board, 0, None);
        // Without the head start, even the tiny boards of the tests reach the cones.
        let is_forced = !cx.switches.uses(Rule::HeadStart);
        loop {
            let end = cx.turn(if is_forced && turns == 0 { 1 } else { TURN }, |cx| {
                self.earliest.next_end(&board, &targets.guide(&board, cx.trail), &mut cx.meter)
            });
            best.raise(self.earliest.level());
            if let Some(end) = end? {
                return Ok(end);
            }
            if turns == 0 {
                self.from_targets.start(&board, targets.spots().iter().copied());
            }
            if self.is_closet(cx)? {
                return Ok(None);
            }
            // The cones start with a pass over the whole map, so they wait until the flood has cost several of those.
            let is_due = turns == board.spots() as u64 / SPOTS_PER_TURN && cx.switches.uses(Rule::Cones);
            if is_due && !targets.is_widened() && (is_forced || Cones::suit(&board)) {
                self.cones.start(cx, targets)?;
                cones_work = Some(0);
            }
            if let Some(spent) = &mut cones_work
                && let Some(end) = self.by_cones(cx, targets, spent)?
            {
                best.raise(end.map_or(0, |end| self.earliest.time(end)));
                return Ok(end);
            }
            turns += 1;
        }
    }

    /// Gives the cones, which have had `spent` work, their share, and more for each cell that they cover. Once they are
    /// done, their way joins the arrivals, whose other cells [`Arrivals::extend`] makes final.
    fn by_cones(
        &mut self,
        cx: &mut Context<'_>,
        targets: &Targets,
        spent: &mut u64,
    ) -> Result<Option<Option<Spot>>, Halt> {
        let allowance = TURN.min(WORK_PER_SEGMENT * cx.board.puzzle.body().len() as u64);
        let end = loop {
            *spent += TURN / SHARE;
            if let Some(end) = cx.turn(TURN / SHARE, |cx| self.cones.reach(cx, targets))? {
                break end;
            } else if *spent > allowance + WORK_PER_CELL_COVERED * self.cones.covered() as u64 {
                return Ok(None);
            }
        };
        cx.switches.fire(Rule::Cones);
        let (guide, way) =
            (targets.guide(&cx.board, cx.trail), || end.into_iter().flat_map(|end| self.cones.way_back(end)));
        way().for_each(|(spot, time)| self.earliest.offer(&guide, spot, time));
        Ok(Some(way().next().map(|(spot, _)| spot)))
    }

    /// Plays the way to `end` so that it arrives no later than the waiting head, if padding can do that.
    pub fn play(&mut self, cx: &mut Context<'_>, targets: &Targets, end: Spot) -> Result<bool, Halt> {
        self.play_way(cx, targets, end, 0)
    }

    /// Like [`FirstWay::play`]. `turn` picks among the ways that tie.
    pub fn play_way(&mut self, cx: &mut Context<'_>, targets: &Targets, end: Spot, turn: usize) -> Result<bool, Halt> {
        self.earliest.write_way(&cx.board, &targets.guide(&cx.board, cx.trail), end, turn, &mut self.walk);
        let terms =
            Terms { by: Some(self.earliest.time(end)), stirs: STIRS, targets: Some(targets), ..Terms::default() };
        self.padder.play(cx, &mut self.walk, terms)
    }

    /// Whether one more share of the flood from the targets shows that walls keep the head out.
    fn is_closet(&mut self, cx: &mut Context<'_>) -> Result<bool, Halt> {
        if !cx.switches.uses(Rule::Closet) {
            return Ok(false);
        }
        let distance = cx.turn(TURN / SHARE, |cx| self.from_targets.to(&cx.board, cx.trail.head(), &mut cx.meter))?;
        Ok(cx.switches.credit(Rule::Closet, distance == Some(FAR)))
    }
}
