//! Depth-first search over moves, on a stack of its own.

use super::Run;
use crate::engine::key_set::KeySet;
use crate::engine::meter::Halt;
use crate::grid::Spot;

/// Past this size the table of failed positions starts afresh.
const TABLE_BYTES: usize = 48 << 20;

/// The answer to "is there a walk that does this?"
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The trail now ends with one.
    Yes,
    No,
    /// The effort ran out, or a bound cannot tell.
    Open,
}

/// What a search is after.
pub trait Quest {
    /// Judges the position. If it stays open, it may write a `key`: positions with equal keys have equal verdicts.
    fn judge(&mut self, run: &mut Run<'_>, key: &mut Vec<u32>) -> Result<Verdict, Halt>;
    /// Where a legal move to `spot` comes in the order of trying; `None` if it cannot help.
    fn rank(&self, run: &Run<'_>, spot: Spot) -> Option<u32>;
}

#[derive(Default)]
pub struct Dive {
    /// The moves still to try, best last, each with the mark of the position that it is made from.
    untried: Vec<(usize, Spot)>,
    seen: KeySet,
    key: Vec<u32>,
}

impl Dive {
    /// Searches until the meter's work reaches `until`. Unless it succeeds, it leaves the trail as it was.
    pub fn search(&mut self, run: &mut Run<'_>, quest: &mut impl Quest, until: u64) -> Result<Verdict, Halt> {
        let root = run.trail.mark();
        self.untried.clear();
        self.seen.clear();
        loop {
            run.count_node()?;
            self.key.clear();
            match quest.judge(run, &mut self.key)? {
                Verdict::Yes => return Ok(Verdict::Yes),
                Verdict::Open if self.is_new(run)? => self.branch(run, quest),
                _ => {}
            }
            match self.untried.pop() {
                Some((mark, spot)) if run.meter.spent() < until => {
                    run.trail.rewind(mark);
                    run.trail.advance(spot);
                }
                left => {
                    run.trail.rewind(root);
                    return Ok(if left.is_some() { Verdict::Open } else { Verdict::No });
                }
            }
        }
    }

    /// A position that was met before has failed: no key comes twice on one path.
    fn is_new(&mut self, run: &mut Run<'_>) -> Result<bool, Halt> {
        if self.seen.bytes() > TABLE_BYTES.min(run.meter.limits.memory / 4) {
            self.seen.clear();
        }
        run.meter.hold(self.seen.bytes() + self.untried.len() * 16 + run.trail.bytes())?;
        Ok(self.key.is_empty() || !run.rules.table || self.seen.insert(&self.key).1)
    }

    fn branch(&mut self, run: &mut Run<'_>, quest: &impl Quest) {
        let mut moves = run.board.around(run.trail.head()).map(|spot| {
            let rank = run.trail.may_enter(&run.board, spot).then(|| quest.rank(run, spot)).flatten();
            (rank.map(|rank| (rank, run.rng.below(256))), spot)
        });
        moves.sort_unstable();
        self.untried
            .extend(moves.iter().rev().filter(|(rank, _)| rank.is_some()).map(|&(_, spot)| (run.trail.mark(), spot)));
    }
}
