//! The exact search for one goal, aimed at each food. It sees the long waits that a tight pocket forces.

use crate::engine::Proof;
use crate::engine::best::Best;
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::targets::Targets;
use crate::engine::tuned::bounds::tour::estimate::Estimate;
use crate::engine::tuned::context::{Context, Decision};
use crate::engine::tuned::solvers::shortest::Shortest;
use crate::grid::Spot;

#[derive(Default)]
pub struct FirstMeals {
    shortest: Shortest,
    targets: Targets,
    is_settled: Vec<bool>,
}

pub enum Bounded {
    OutOfReach,
    Raised,
    Same,
}

impl FirstMeals {
    pub fn start(&mut self, estimate: &Estimate) {
        self.is_settled.clear();
        self.is_settled.resize(estimate.food.len(), false);
    }

    pub fn bound(&mut self, cx: &mut Context<'_>, estimate: &mut Estimate, effort: u64) -> Result<Bounded, Halt> {
        let (mut bounded, share) = (Bounded::Same, effort / estimate.food.len().max(1) as u64);
        for food in 0..estimate.food.len() {
            if self.is_settled[food] {
                continue;
            }
            let (proof, best) = self.reach(cx, estimate.food[food], share)?;
            let lower = best.lower();
            self.is_settled[food] = proof.is_some();
            if matches!(proof, Some(Proof::Walled | Proof::Exhausted)) {
                return Ok(Bounded::OutOfReach);
            } else if lower > estimate.not_before[food] {
                (estimate.not_before[food], bounded) = (lower, Bounded::Raised);
            }
        }
        Ok(bounded)
    }

    pub fn can_reach(&mut self, cx: &mut Context<'_>, spot: Spot, effort: u64) -> Result<Decision, Halt> {
        Ok(match self.reach(cx, spot, effort)? {
            (_, best) if best.upper().is_some() => Decision::Yes,
            (Some(_), _) => Decision::No,
            (None, _) => Decision::Open,
        })
    }

    /// What this much work proves of the way to `spot`.
    fn reach(&mut self, cx: &mut Context<'_>, spot: Spot, effort: u64) -> Result<(Option<Proof>, Best), Halt> {
        let mut best = Best::default();
        self.targets.set(&cx.board, [cx.board.cell(spot)].into_iter());
        let proof = cx.turn(effort, |cx| self.shortest.solve(cx, &mut self.targets, &mut best))?;
        Ok((proof, best))
    }
}
