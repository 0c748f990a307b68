//! Follows one cycle through all cells. A snake that lies along it eats every food that it has room for.

use crate::cover::{CellGraph, Completion};
use crate::engine::best::Best;
use crate::engine::meter::Halt;
use crate::engine::state::Table;
use crate::engine::tuned::context::Context;
use crate::engine::tuned::search::survival::Survival;

/// Finding a cycle takes about this much work a cell, and joining its pieces may take this many times as much.
const WORK_PER_CELL: u64 = 64;
const JOINING: u64 = 4;

#[derive(Default)]
pub struct Cycle {
    /// For each cell, the next.
    next: Table,
    survival: Survival,
}

impl Cycle {
    /// Offers a route round a cycle, if this much effort is enough to find one.
    pub fn offer_route(&mut self, cx: &mut Context<'_>, effort: u64, best: &mut Best) -> Result<(), Halt> {
        let (puzzle, grid) = (cx.board.puzzle, cx.board.puzzle.grid());
        if u64::from(grid.rows() * grid.cols()) * WORK_PER_CELL > effort {
            return Ok(());
        }
        let graph = CellGraph::new(grid, puzzle.wraps(), grid.cells().filter(|&cell| grid.is_open(cell)));
        let until = cx.meter.spent() + effort;
        if !self.find(cx, &graph, 1)? {
            return Ok(());
        }
        while cx.meter.spent() < until && best.upper().is_none() {
            let mut cx = cx.branch();
            if self.get_on(&mut cx, &graph, until)? {
                self.follow(&mut cx)?;
                self.survival.offer_if_done(&mut cx, effort, best)?;
                break;
            }
        }
        Ok(())
    }

    /// Makes moves until the body lies along a cycle: along one that holds its front part, or else any.
    fn get_on(&mut self, cx: &mut Context<'_>, graph: &CellGraph, until: u64) -> Result<bool, Halt> {
        let board = cx.board;
        while cx.meter.spent() < until && !cx.trail.is_done(&board) {
            let mut held = cx.trail.covered() as usize;
            while held > 0 && !self.find(cx, graph, held)? {
                held /= 2;
            }
            if held == cx.trail.covered() as usize {
                return Ok(true);
            } else if held > 0 && cx.rng.one_in(2) {
                self.follow(cx)?;
            }
            let legal: Vec<_> =
                board.around(cx.trail.head()).into_iter().filter(|&spot| cx.trail.may_enter(&board, spot)).collect();
            match cx.rng.pick(&legal) {
                Some(spot) if !cx.trail.is_done(&board) => cx.trail.advance(spot),
                _ => break,
            }
        }
        Ok(cx.trail.is_done(&board))
    }

    /// Looks for a cycle that holds the first `held` cells of the body.
    fn find(&mut self, cx: &mut Context<'_>, graph: &CellGraph, held: usize) -> Result<bool, Halt> {
        let (board, mut cover) = (cx.board, graph.cover());
        let front: Vec<_> = cx.trail.body().rev().take(held).filter_map(|spot| graph.node(board.cell(spot))).collect();
        for pair in front.windows(2) {
            cover.fix(cover.edge_between(pair[0], pair[1]).expect("segments are neighbours"));
        }
        graph.prefer_blocks(&mut cover, (0, 0));
        cx.meter.work(graph.cells().len() * WORK_PER_CELL as usize / 4)?;
        let joining = JOINING * WORK_PER_CELL * graph.cells().len() as u64;
        let is_found = cover.complete() == Completion::Done && cover.join(&mut cx.rng, joining);
        cx.meter.work(2 * cover.work() as usize)?;
        if is_found {
            let mut line = cover.line_from(front[0]);
            if line.get(1) == front.get(1) {
                line.reverse();
            }
            let spots = line.iter().map(|&node| board.spot(graph.cells()[node as usize]));
            self.next.reset(&board);
            spots.clone().zip(spots.cycle().skip(1)).for_each(|(spot, next)| self.next.set(spot, next));
        }
        Ok(is_found)
    }

    /// Goes on until the tour is done, the way is blocked, or a whole lap has had no meal.
    fn follow(&self, cx: &mut Context<'_>) -> Result<(), Halt> {
        let mut since_meal = 0;
        while !cx.trail.is_done(&cx.board) && since_meal <= self.next.filled().len() {
            let next = self.next.or_max(cx.trail.head());
            if !cx.trail.may_enter(&cx.board, next) || cx.trail.bytes() > cx.meter.limits.memory / 2 {
                break;
            }
            since_meal = if cx.trail.has_food(next) { 0 } else { since_meal + 1 };
            cx.trail.advance(next);
            cx.meter.work(4)?;
        }
        cx.hold_trail()
    }
}
