//! Depth-first search over moves, on a stack of its own.

use crate::engine::meter::{Halt, Held};
use crate::engine::tuned::context::{Context, Decision};
use crate::grid::Spot;

/// What a search is after.
pub trait Quest {
    /// Judges the position.
    fn judge(&mut self, cx: &mut Context<'_>) -> Result<Decision, Halt>;
    /// Where a legal move to `spot` comes in the order of trying; `None` if it cannot help.
    fn rank(&self, cx: &Context<'_>, spot: Spot) -> Option<u32>;
}

#[derive(Default)]
pub struct DepthFirst {
    /// The moves still to try, best last, each with the mark of the position that it is made from.
    untried: Vec<(usize, Spot)>,
    held: Held,
}

impl DepthFirst {
    /// Searches for about this much work. Unless it succeeds, it leaves the trail as it was.
    pub fn search(&mut self, cx: &mut Context<'_>, quest: &mut impl Quest, effort: u64) -> Result<Decision, Halt> {
        let (mut until, mut cx) = (cx.meter.spent() + effort, cx.branch());
        self.untried.clear();
        loop {
            cx.count_node()?;
            match quest.judge(&mut cx)? {
                Decision::Yes => return Ok(cx.settle(Decision::Yes)),
                Decision::Open => self.branch(&mut cx, quest)?,
                Decision::No => {}
            }
            let Some((mark, spot)) = self.untried.pop() else { return Ok(Decision::No) };
            if cx.trail.mark() == cx.root() {
                // The root may try much harder than other positions, which must still get their turn.
                until = until.max(cx.meter.spent() + effort / 2);
            } else if cx.meter.spent() >= until {
                return Ok(Decision::Open);
            }
            cx.trail.rewind(mark);
            cx.trail.advance(spot);
        }
    }

    fn branch(&mut self, cx: &mut Context<'_>, quest: &impl Quest) -> Result<(), Halt> {
        let mut moves = cx.board.around(cx.trail.head()).map(|spot| {
            let rank = cx.trail.may_enter(&cx.board, spot).then(|| quest.rank(cx, spot)).flatten();
            (rank.map(|rank| (rank, cx.rng.below(256))), spot)
        });
        moves.sort_unstable();
        let ranked = moves.iter().rev().filter(|(rank, _)| rank.is_some());
        self.untried.extend(ranked.map(|&(_, spot)| (cx.trail.mark(), spot)));
        cx.meter.hold(&mut self.held, self.untried.len() * 16)?;
        cx.meter.work(16)
    }
}

/// How many moves would be legal after one to `spot`, among those that `helps`. Taking the move with the fewest first,
/// as Warnsdorff's rule does, hugs the walls and leaves the rest of the room in one piece.
#[inline]
pub fn ways_on(cx: &Context<'_>, spot: Spot, helps: impl Fn(Spot) -> bool) -> u32 {
    let is_way = |&next: &Spot| cx.board.is_open(next) && cx.trail.release(next) <= cx.trail.now() + 2 && helps(next);
    cx.board.around(spot).into_iter().filter(is_way).count() as u32
}
