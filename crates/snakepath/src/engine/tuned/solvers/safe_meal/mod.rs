//! The shortest meal that the snake survives.
//!
//! Whether a meal is fatal mostly hangs on its last few moves, or else on the first few, and a search from one end takes
//! exponential time to learn about the other. So one search grows the route back from the food, and one forward from
//! the head, learning why its tries fail. Both leap over the moves that are not chosen yet. A third only looks for good
//! routes.

mod backward;
mod candidates;
mod refuter;
mod turn_offs;

use self::candidates::Candidates;
use self::refuter::MealRefuter;
use self::turn_offs::TurnOffs;
use super::first_way::FirstWay;
use super::staged::Staged;
use crate::engine::Proof;
use crate::engine::best::Best;
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::loop_room::LoopRoom;
use crate::engine::tuned::bounds::targets::Targets;
use crate::engine::tuned::bounds::tour::estimate::Estimate;
use crate::engine::tuned::context::{Context, Decision};
use crate::engine::tuned::rule::Rule;
use crate::engine::tuned::schedule::{Share, take_turns};
use crate::engine::tuned::search::survival::{Aim, Survival};

#[derive(Default)]
pub struct SafeMeal {
    first_way: FirstWay,
    survival: Survival,
    candidates: Candidates,
    turn_offs: TurnOffs,
    loop_room: LoopRoom,
    estimate: Estimate,
    staged: Staged,
    refuter: refuter::Tools,
}

struct Run<'a> {
    tools: &'a mut SafeMeal,
    targets: &'a Targets,
    best: &'a mut Best,
    /// Whether the snake is known to have a loop.
    lives: bool,
    has_stages: bool,
}

impl SafeMeal {
    pub fn solve(&mut self, cx: &mut Context<'_>, targets: &Targets, best: &mut Best) -> Result<Proof, Halt> {
        cx.count_node()?;
        best.set_parity(targets.parity);
        if targets.contains(&cx.board, cx.trail.head()) {
            return self.survival.end_here(cx, best);
        }
        let Some(food) = self.first_way.find(cx, targets, best)? else { return Ok(Proof::Walled) };
        if best.proof().is_none() {
            let mut cx = cx.branch();
            if self.first_way.play(&mut cx, targets, food)? {
                let effort = cx.first_effort() / 4;
                self.survival.offer_if_done(&mut cx, effort, best)?;
            }
        }
        if let Some(proof) = best.proof() {
            return Ok(proof);
        }
        self.candidates.clear();
        let shares = [
            Share { quarters: 1, step: Run::look_for_loop },
            Share { quarters: 5, step: Run::search_backward },
            Share { quarters: 2, step: Run::turn_off },
            Share { quarters: 18, step: Run::search_forward },
        ];
        take_turns(cx, &mut Run { tools: self, targets, best, lives: false, has_stages: false }, &shares)
    }
}

impl Run<'_> {
    /// With no loop there is no safe meal, and with one there is a walk to turn off from.
    fn look_for_loop(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Option<Proof>, Halt> {
        if self.lives || self.best.upper().is_some() {
            return Ok(None);
        }
        let mut cx = cx.branch();
        let decision = self.tools.survival.search(&mut cx, Aim::Loop, effort)?;
        if decision == Decision::Yes {
            self.lives = true;
            self.tools.turn_offs.start(&cx, cx.root());
        }
        Ok((decision == Decision::No).then_some(Proof::Exhausted))
    }

    fn search_backward(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Option<Proof>, Halt> {
        let SafeMeal { candidates, first_way, .. } = &mut *self.tools;
        candidates.ask_round(cx, self.targets, &mut first_way.earliest, effort, self.best)
    }

    fn turn_off(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Option<Proof>, Halt> {
        if (self.lives || self.best.upper().is_some()) && cx.switches.uses(Rule::TurnOffs) {
            self.tools.turn_offs.search(cx, self.targets, effort, self.best)?;
        }
        Ok(self.best.proof())
    }

    fn search_forward(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Option<Proof>, Halt> {
        let SafeMeal { estimate, staged, refuter, first_way, loop_room, .. } = &mut *self.tools;
        if !cx.switches.uses(Rule::Learning) {
            return Ok(None);
        } else if !self.has_stages {
            if self.best.upper().is_none() && loop_room.is_outgrown(cx, 1)? {
                return Ok(Some(Proof::Exhausted));
            }
            estimate.prepare(cx, None)?;
            staged.start();
            self.has_stages = true;
        }
        let mut refuter = MealRefuter { tools: refuter, targets: self.targets, earliest: &mut first_way.earliest };
        let refuter = cx.switches.uses(Rule::Refuter).then_some(&mut refuter as _);
        let proof = staged.advance(cx, estimate, None, effort, refuter, self.best)?;
        cx.switches.credit(Rule::Learning, proof.is_some());
        Ok(proof.map(|_| self.best.conclude()))
    }
}
