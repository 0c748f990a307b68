//! The shortest route among hazards. The answer without them is a lower bound, and often its route keeps off them.
//! Otherwise the health becomes part of the search's stages.

use super::goal::Goal;
use super::staged::Staged;
use crate::engine::Proof;
use crate::engine::best::{self, Best};
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::tour::estimate::Estimate;
use crate::engine::tuned::context::Context;
use crate::engine::tuned::rule::Rule;
use crate::engine::tuned::schedule::{Share, take_turns};

#[derive(Default)]
pub struct Hazards {
    /// The bounds if there were no hazards.
    unharmed: Best,
    estimate: Estimate,
    staged: Staged,
    has_started: bool,
}

struct Run<'a> {
    tools: &'a mut Hazards,
    goal: &'a mut Goal,
    best: &'a mut Best,
}

/// The health of the position in hand; `None` where there are no hazards, and it only limits the moves.
pub fn health(cx: &Context<'_>) -> Option<u32> {
    let opening: Vec<_> = cx.trail.moves(&cx.board, cx.trail.start(), cx.trail.mark()).collect();
    cx.board.puzzle.health_along(&opening).filter(|_| !cx.board.puzzle.hazards().is_empty())
}

impl Hazards {
    pub fn solve(&mut self, cx: &mut Context<'_>, goal: &mut Goal, best: &mut Best) -> Result<Proof, Halt> {
        self.unharmed.reset(best::ceiling(cx.board.puzzle));
        self.has_started = false;
        let shares =
            [Share { quarters: 16, step: Run::ignore_hazards }, Share { quarters: 16, step: Run::count_health }];
        take_turns(cx, &mut Run { tools: self, goal, best }, &shares)
    }
}

impl Run<'_> {
    fn ignore_hazards(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Option<Proof>, Halt> {
        let unharmed = &mut self.tools.unharmed;
        if unharmed.proof() == Some(Proof::Shortest) || !cx.switches.uses(Rule::Unharmed) {
            return Ok(None);
        }
        let proof = cx.turn(effort, |cx| self.goal.solve(cx, unharmed))?;
        if proof.is_some_and(|proof| proof != Proof::Shortest) {
            return Ok(proof);
        }
        self.best.set_parity(self.goal.targets.parity);
        self.best.raise(unharmed.lower());
        if let Some(route) = unharmed.route().filter(|route| cx.board.puzzle.health_along(route.moves()).is_some()) {
            self.best.offer(route.len() as u32, |own| own.clone_from(route));
        }
        cx.switches.credit(Rule::Unharmed, self.best.proof().is_some());
        Ok(self.best.proof())
    }

    fn count_health(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Option<Proof>, Halt> {
        let Hazards { estimate, staged, has_started, .. } = &mut *self.tools;
        if !*has_started {
            estimate.prepare(cx, None)?;
            staged.start();
            *has_started = true;
        }
        let proof = staged.advance(cx, estimate, health(cx), effort, None, self.best)?;
        Ok(proof.map(|proof| if proof == Proof::Exhausted { Proof::Starved } else { proof }))
    }
}
