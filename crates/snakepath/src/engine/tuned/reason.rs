//! Names what keeps a snake from a goal that walls alone would let it reach.

use super::Run;
use crate::Reason;

impl Run<'_> {
    /// There is no route, so cells that are not yet released fence the head off from every goal. Looks at that fence.
    pub fn explain(&mut self) -> Reason {
        let (board, trail) = (self.board, &*self.trail);
        if board.puzzle.is_safe() {
            return Reason::NoSafeMeal;
        }
        self.marks.reset(&board);
        self.marks.set(trail.head(), 0);
        let (mut reason, mut done) = (Reason::CannotTurn, 0);
        while let Some(&spot) = self.marks.filled().get(done) {
            done += 1;
            for next in board.around(spot) {
                if !board.is_open(next) || self.marks.get(next).is_some() {
                    continue;
                } else if trail.may_enter(&board, next) {
                    self.marks.set(next, 0);
                } else if board.puzzle.opens(board.cell(next)) > trail.now() + 1 {
                    return Reason::ClosedIn;
                } else if spot != trail.head() || trail.visited(next) != Some(trail.mark() - 1) {
                    reason = Reason::SealedIn;
                }
            }
        }
        reason
    }
}
