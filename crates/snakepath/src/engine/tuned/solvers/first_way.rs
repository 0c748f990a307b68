//! The waiting head's way to the targets. Its time is the first lower bound, and most puzzles end here: the way needs
//! no wait, or side steps fill it.

use crate::engine::best::Best;
use crate::engine::meter::{Halt, Held};
use crate::engine::state::SpotSet;
use crate::engine::tuned::bounds::arrivals::Arrivals;
use crate::engine::tuned::bounds::targets::Targets;
use crate::engine::tuned::context::Context;
use crate::engine::tuned::padding::{Padder, Terms};
use crate::grid::Spot;

/// Walls may keep the targets in a closet. So after each such turn from the head, a flood from the targets gets a share.
const TURN: u64 = 1 << 15;
const CLOSET_SHARE: u64 = 16;
/// Enough to fill a roomy wait, and little to lose on a tight one.
const STIRS: u32 = 2;

#[derive(Default)]
pub struct FirstWay {
    pub earliest: Arrivals,
    closet: SpotSet,
    padder: Padder,
    walk: Vec<Spot>,
    held: Held,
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
        let (board, mut flooded) = (cx.board, 0);
        loop {
            let end =
                cx.turn(TURN, |cx| self.earliest.next_end(&board, &targets.guide(&board, cx.trail), &mut cx.meter));
            best.raise(self.earliest.level());
            if let Some(end) = end? {
                return Ok(end);
            } else if cx.turn(TURN / CLOSET_SHARE, |cx| self.is_closet(cx, targets, &mut flooded))? == Some(true) {
                return Ok(None);
            }
        }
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

    /// Whether walls keep the targets in, and the head out. It goes on after the cells that are `done`.
    fn is_closet(&mut self, cx: &mut Context<'_>, targets: &Targets, done: &mut usize) -> Result<bool, Halt> {
        if *done == 0 {
            self.closet.reset(&cx.board);
            targets.spots().iter().for_each(|&target| _ = self.closet.insert(target));
        }
        while let Some(&spot) = self.closet.members().get(*done) {
            cx.meter.work(2)?;
            cx.meter.hold(&mut self.held, self.closet.bytes())?;
            let open = cx.board.around(spot).into_iter().filter(|&next| cx.board.is_open(next));
            open.for_each(|next| _ = self.closet.insert(next));
            *done += 1;
        }
        Ok(!self.closet.contains(cx.trail.head()))
    }
}
