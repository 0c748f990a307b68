//! The shortest route to one of the puzzle's goals, hazards aside.

use super::safe_meal::SafeMeal;
use super::shortest::Shortest;
use crate::engine::Proof;
use crate::engine::best::Best;
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::targets::Targets;
use crate::engine::tuned::context::Context;

#[derive(Default)]
pub struct Goal {
    pub targets: Targets,
    shortest: Shortest,
    safe_meal: SafeMeal,
}

impl Goal {
    pub fn solve(&mut self, cx: &mut Context<'_>, best: &mut Best) -> Result<Proof, Halt> {
        let puzzle = cx.board.puzzle;
        self.targets.set(&cx.board, puzzle.goals().iter().copied());
        if puzzle.is_safe() {
            self.safe_meal.solve(cx, &self.targets, best)
        } else {
            self.shortest.solve(cx, &mut self.targets, best)
        }
    }
}
