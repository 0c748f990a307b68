//! Improves the end of the best route: it keeps the moves up to one of the last meals, and searches exactly from there.
//! Once an ending is the best that there is, it takes one with more meals.

use crate::engine::best::Best;
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::tour::estimate::Estimate;
use crate::engine::tuned::context::Context;
use crate::engine::tuned::rule::Rule;
use crate::engine::tuned::solvers::staged::Staged;

/// Each ending has this many meals more than the last.
const MORE_MEALS: usize = 2;

#[derive(Default)]
pub struct Endings {
    /// The meals of the ending in hand, and the bounds for the routes that start as the best one does.
    meals: usize,
    bounds: Best,
    is_prepared: bool,
    estimate: Estimate,
    staged: Staged,
}

impl Endings {
    pub fn start(&mut self) {
        self.bounds.reset(None);
    }

    /// Goes on for about this much work.
    pub fn advance(&mut self, cx: &mut Context<'_>, effort: u64, best: &mut Best) -> Result<(), Halt> {
        let until = cx.meter.spent() + effort;
        if self.bounds.upper() != best.upper() {
            self.meals = 0;
            self.take_more(best);
        }
        let most_meals = cx.trail.food().left().min(Estimate::MOST_FOOD);
        while best.upper().is_some() && best.proof().is_none() && self.meals < most_meals && cx.meter.spent() < until {
            let effort = until - cx.meter.spent();
            let is_settled = self.search(cx, effort)?;
            if let Some(route) = self.bounds.route().filter(|route| best.would_improve(route.len() as u32)) {
                cx.switches.fire(Rule::Endings);
                best.offer(route.len() as u32, |own| own.clone_from(route));
            }
            if !is_settled {
                break;
            }
            self.take_more(best);
        }
        Ok(())
    }

    fn take_more(&mut self, best: &Best) {
        (self.meals, self.is_prepared) = (self.meals + MORE_MEALS, false);
        self.bounds.reset(None);
        if let Some(route) = best.route() {
            self.bounds.offer(route.len() as u32, |own| own.clone_from(route));
        }
    }

    /// Returns whether the ending in hand is now the best.
    fn search(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<bool, Halt> {
        let (board, cx) = (cx.board, &mut cx.branch());
        let route = self.bounds.route().expect("there is a route to improve");
        cx.meter.work(4 * route.len())?;
        while cx.trail.food().left() > self.meals {
            let way = route.moves()[cx.trail.now() as usize];
            let next = board.around(cx.trail.head())[way as usize];
            cx.trail.advance(next);
        }
        if !self.is_prepared {
            if !Estimate::fits(cx, Some(route.len() as u32 - cx.trail.now()), cx.meter.limits.memory / 8) {
                return Ok(false);
            }
            let Some(()) = cx.turn(effort, |cx| self.estimate.prepare(cx, None))? else { return Ok(false) };
            self.is_prepared = true;
            self.staged.start();
            self.bounds.set_parity(super::parity(cx));
            self.bounds.raise(cx.trail.now());
        }
        Ok(self.staged.advance(cx, &mut self.estimate, None, effort, None, &mut self.bounds)?.is_some())
    }
}
