//! The shortest route along the graph of stages: it proves one length after another impossible, until one is not.

use crate::engine::Proof;
use crate::engine::best::Best;
use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::tour::estimate::Estimate;
use crate::engine::tuned::bounds::tour::graph::Graph;
use crate::engine::tuned::context::{Context, Decision};
use crate::engine::tuned::padding::{Padder, Terms};
use crate::engine::tuned::search::learning::{LearningSearch, Refuter, Routes};
use crate::engine::tuned::search::survival::Survival;
use crate::engine::tuned::tuning;
use crate::grid::Spot;
use crate::{Objective, Route};

/// The graph is built for a limit that grows by one more than this share of the way that it has come.
const GALLOP_SHARE: u32 = 4;
/// The ways down the graph that padding tries for each limit.
const PADDED_TRIES: u64 = 2;

#[derive(Default)]
pub struct Staged {
    graph: Graph,
    search: LearningSearch,
    /// The first lower bound, and the limit that the deadlines and the nogoods are for.
    first_bound: Option<u32>,
    asked: Option<u32>,
    padder: Padder,
    walk: Vec<Spot>,
    survival: Survival,
}

impl Staged {
    /// Starts afresh, as it must whenever the estimate has changed.
    pub fn start(&mut self) {
        self.graph.forget();
        (self.first_bound, self.asked) = (None, None);
    }

    /// Goes on for about this much work. `health` is that of the position in hand, if there are hazards.
    pub fn advance(
        &mut self,
        cx: &mut Context<'_>,
        estimate: &mut Estimate,
        health: Option<u32>,
        effort: u64,
        mut refuter: Option<&mut (dyn Refuter + '_)>,
        best: &mut Best,
    ) -> Result<Option<Proof>, Halt> {
        let until = cx.meter.spent() + effort;
        while best.proof().is_none() && cx.meter.spent() < until {
            let limit = best.lower();
            if !self.graph.covers(limit) {
                let ahead = limit + self.first_bound.map_or(0, |first| (limit - first) / GALLOP_SHARE);
                self.asked = None;
                let ahead = ahead.min(best.upper().unwrap_or(ahead));
                let built = cx.turn(effort, |cx| self.graph.build(cx, estimate, ahead, health))?;
                if built.is_none() {
                    break;
                }
                let Some(least) = self.graph.least_length() else { return Ok(Some(best.conclude())) };
                best.raise(least);
                self.first_bound = self.first_bound.or(Some(best.lower()).filter(|_| !self.graph.nodes().is_empty()));
                continue;
            }
            match self.ask(cx, estimate, limit, until - cx.meter.spent(), refuter.as_deref_mut(), best)? {
                Decision::No => best.raise(limit + 1),
                Decision::Open => break,
                Decision::Yes => {}
            }
        }
        Ok(best.proof())
    }

    /// Counts the routes that are as short as `route`, up to `most`. After a halt, [`Staged::found`] is a lower bound.
    pub fn count(
        &mut self,
        cx: &mut Context<'_>,
        estimate: &mut Estimate,
        health: Option<u32>,
        most: u64,
        route: &Route,
    ) -> Result<(), Halt> {
        let limit = route.len() as u32;
        self.search.found = 0;
        self.search.forget();
        self.graph.build(cx, estimate, limit, health)?;
        self.graph.set_deadlines(cx, &estimate.pose, limit)?;
        let routes = Routes { graph: &self.graph, limit, hint: route.moves(), wanted: most };
        // With no end to its effort, the search leaves no fate open.
        self.search.search(&mut cx.branch(), routes, None, u64::MAX / 4).map(drop)
    }

    pub fn found(&self) -> u64 {
        self.search.found
    }

    /// Asks for a route of at most `limit` moves, and offers it.
    fn ask(
        &mut self,
        cx: &mut Context<'_>,
        estimate: &Estimate,
        limit: u32,
        effort: u64,
        mut refuter: Option<&mut (dyn Refuter + '_)>,
        best: &mut Best,
    ) -> Result<Decision, Halt> {
        if self.asked != Some(limit) {
            self.search.forget();
            if !self.graph.set_deadlines(cx, &estimate.pose, limit)? {
                return Ok(Decision::No);
            }
            if let Some(refuter) = &mut refuter {
                refuter.prepare(cx, limit)?;
            }
            self.asked = Some(limit);
        }
        if cx.trail.now() + self.graph.nodes()[0].to_go < limit {
            for _ in 0..PADDED_TRIES {
                if self.try_padded(cx, limit, effort / (8 * PADDED_TRIES), best)? {
                    return Ok(Decision::Yes);
                }
            }
        }
        let mut cx = cx.branch();
        let (decision, end) =
            self.search.search(&mut cx, Routes { graph: &self.graph, limit, hint: &[], wanted: 1 }, refuter, effort)?;
        if decision == Decision::Yes {
            cx.offer(best, end);
        }
        Ok(decision)
    }

    /// Takes one way down the graph, and fills its waits with side steps. Those cost health, so hazards get none.
    fn try_padded(&mut self, cx: &mut Context<'_>, limit: u32, effort: u64, best: &mut Best) -> Result<bool, Halt> {
        let (nodes, turn, puzzle) = (self.graph.nodes(), cx.rng.below(4), cx.board.puzzle);
        if puzzle.objective() != Objective::Tour {
            return Ok(false);
        }
        let down = |&node: &usize| {
            let next = (0..4).map(|way| nodes[node].next[way ^ turn] as usize).filter(|&next| next < nodes.len());
            next.min_by_key(|&next| nodes[next].to_go).filter(|&next| nodes[next].to_go < nodes[node].to_go)
        };
        self.walk.clear();
        self.walk.extend(std::iter::successors(Some(0), down).map(|node| nodes[node].spot()));
        let (fixed, stirs) = (puzzle.pose_cells().len().saturating_sub(1), tuning::stirs(cx.trail, effort));
        let mut cx = cx.branch();
        if !self.padder.play(&mut cx, &mut self.walk, Terms { by: Some(limit), fixed, stirs, ..Terms::default() })? {
            return Ok(false);
        }
        // No route is shorter than the limit, so the walk cannot have passed an end.
        self.survival.offer_if_done(&mut cx, effort, best)
    }
}
