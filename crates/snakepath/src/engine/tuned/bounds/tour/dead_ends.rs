//! Food in a place that the snake cannot leave.
//!
//! Take a part of the map that one cell cuts off from the head. To leave it the snake must pass that cell a second time,
//! so it must first come back to some cell, round a cycle that holds it. If the part has no such cycle, it is a dead
//! end: the tour ends there, and what is eaten there is eaten last.

use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::pocket::{ANY_TIME, Anywhere, Extent, NONE, Pocket};
use crate::engine::tuned::context::Context;
use crate::engine::tuned::rule::Rule;
use crate::grid::Spot;
use crate::{Cell, Reason};

#[derive(Default)]
pub struct DeadEnds {
    pocket: Pocket,
    /// For each cell of the pocket, whether a cycle that holds the snake lies beyond it.
    has_loop: Vec<bool>,
    /// For each cell, a number for the dead end that it lies in, or `NONE`.
    dead_end: Vec<u32>,
}

impl DeadEnds {
    /// Maps the dead ends. Returns why the tour is impossible, if they or the walls show that.
    pub fn survey(&mut self, cx: &mut Context<'_>) -> Result<Option<Reason>, Halt> {
        self.pocket.flood(cx, &Anywhere, Extent { released_by: ANY_TIME, ..Extent::default() })?;
        self.map(cx)?;
        let (board, puzzle) = (cx.board, cx.board.puzzle);
        let food = cx.trail.food().uneaten();
        if let Some((cell, _)) = food.clone().find(|&(cell, _)| !self.reaches(board.spot(cell))) {
            return Ok(Some(Reason::FoodCutOff(cell)));
        } else if self.is_end_cut_off(cx) {
            return Ok(Some(Reason::Walls));
        }
        let place = |cell: Cell| self.number(board.spot(cell));
        let (inside, mut outside): (Vec<_>, Vec<_>) = food.partition(|&(cell, _)| place(cell).is_some());
        let Some(&(trapped, _)) = inside.iter().min_by_key(|&&(_, appears)| appears) else { return Ok(None) };
        let lies_elsewhere = |cell: Cell| place(cell) != place(trapped);
        outside.sort_unstable_by_key(|&(_, appears)| appears);
        let mut outside_in_order = outside.iter().zip(cx.trail.food().meals() as u32..);
        let must_leave = puzzle.is_safe()
            || !puzzle.ends().is_empty() && puzzle.ends().iter().all(|&end| lies_elsewhere(end))
            || inside.iter().any(|&(cell, _)| lies_elsewhere(cell))
            || outside_in_order.any(|(&(_, appears), meals)| appears > meals);
        if must_leave {
            cx.switches.fire(Rule::DeadEnds);
        }
        Ok(must_leave.then_some(Reason::DeadEnd(trapped)))
    }

    /// Whether walls let the head come to `spot`.
    pub fn reaches(&self, spot: Spot) -> bool {
        self.pocket.index_of(spot).is_some()
    }

    pub fn is_end_cut_off(&self, cx: &Context<'_>) -> bool {
        let ends = cx.board.puzzle.ends();
        !ends.is_empty() && !ends.iter().any(|&end| self.reaches(cx.board.spot(end)))
    }

    /// Whether `spot` lies in a dead end.
    pub fn holds(&self, spot: Spot) -> bool {
        self.number(spot).is_some()
    }

    fn number(&self, spot: Spot) -> Option<u32> {
        self.pocket.index_of(spot).map(|index| self.dead_end[index as usize]).filter(|&number| number != NONE)
    }

    fn map(&mut self, cx: &mut Context<'_>) -> Result<(), Halt> {
        let cells = self.pocket.cells().len();
        self.dead_end.clear();
        self.dead_end.resize(cells, NONE);
        if !cx.switches.uses(Rule::DeadEnds) || cx.trail.gap() < 3 {
            return Ok(());
        }
        self.pocket.measure(cx, &Anywhere)?;
        self.has_loop.clear();
        self.has_loop.extend(self.pocket.cells().iter().map(|cell| cell.can_loop));
        let holds_loop = |has_loop: &[bool], members: &[u32]| members.iter().any(|&member| has_loop[member as usize]);
        for (top, members) in self.pocket.components().iter() {
            self.has_loop[top as usize] |= holds_loop(&self.has_loop, members);
        }
        for (top, members) in self.pocket.components().iter().rev() {
            if !holds_loop(&self.has_loop, members) {
                let number = Some(self.dead_end[top as usize]).filter(|&outer| outer != NONE).unwrap_or(members[0]);
                members.iter().for_each(|&member| self.dead_end[member as usize] = number);
            }
        }
        Ok(())
    }
}
