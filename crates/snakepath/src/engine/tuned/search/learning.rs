//! Depth-first search along the graph of stages, which learns why it fails.

use super::depth_first::ways_on;
use super::nogood::{Cause, Nogoods, causes_of};
use super::survival::{Aim, Survival};
use super::tallies::Tallies;
use crate::engine::meter::{Halt, Held};
use crate::engine::tuned::bounds::tour::flood::GraphFlood;
use crate::engine::tuned::bounds::tour::graph::{Graph, Node};
use crate::engine::tuned::context::{Context, Decision};
use crate::engine::tuned::rule::Rule;
use crate::engine::tuned::tuning;
use crate::{Direction, Objective};

/// A subtree of less work than this is never worth a closer look.
const LEAST_LOOK: u64 = 256;

/// Listing this many routes is as quick as any other way to count them.
const FEW_ROUTES: u64 = 2;

/// Knows more than the graph does, at a greater cost.
pub trait Refuter {
    /// Called on the first position, for each new limit.
    fn prepare(&mut self, cx: &mut Context<'_>, limit: u32) -> Result<(), Halt>;
    /// Whether there is a route of just that length from the position in hand. With `No`, it adds the causes.
    fn judge(&mut self, cx: &mut Context<'_>, causes: &mut Vec<Cause>) -> Result<Decision, Halt>;
}

/// What to search for: routes along `graph` of `limit` moves. None is shorter.
#[derive(Clone, Copy)]
pub struct Routes<'a> {
    pub graph: &'a Graph,
    pub limit: u32,
    /// A route to try first.
    pub hint: &'a [Direction],
    /// The search says `Yes` at the route that makes this many.
    pub wanted: u64,
}

struct Frame {
    node: u32,
    /// The moves still to try, three bits each and one more than their codes, the next lowest.
    untried: u32,
    /// Where its causes start.
    causes: usize,
    /// The work at which it was entered.
    entered: u64,
    /// The routes that had been found by then.
    found: u64,
    /// Whether all that has been tried from here has failed for certain.
    has_failed: bool,
    has_looked: bool,
}

#[derive(Default)]
pub struct LearningSearch {
    frames: Vec<Frame>,
    /// The causes of the failures below the frames, in the frames' order.
    causes: Vec<Cause>,
    nogoods: Nogoods,
    flood: GraphFlood,
    /// The work of the last closer look.
    look_cost: u64,
    survival: Survival,
    /// The routes that the last search found.
    pub found: u64,
    /// Only while many routes are counted.
    tallies: Option<Tallies>,
    held: Held,
}

impl LearningSearch {
    /// Nogoods hold for one graph and one limit.
    pub fn forget(&mut self) {
        self.nogoods.forget();
    }

    /// On `Yes`, returns the mark at which the route ends; an escape may follow it.
    pub fn search(
        &mut self,
        cx: &mut Context<'_>,
        routes: Routes<'_>,
        mut refuter: Option<&mut (dyn Refuter + '_)>,
        effort: u64,
    ) -> Result<(Decision, usize), Halt> {
        let (until, mut cx, mut decision) = (cx.meter.spent().saturating_add(effort), cx.branch(), Decision::No);
        self.frames.clear();
        self.causes.clear();
        (self.found, self.look_cost) = (0, 0);
        let counts_many = routes.wanted > FEW_ROUTES && !cx.board.puzzle.is_safe() && cx.switches.uses(Rule::Tallies);
        self.tallies = counts_many.then(|| Tallies::new(&cx, routes.graph, routes.limit));
        let mut next = Some(0);
        loop {
            if let Some(node) = next {
                let end = cx.trail.mark();
                match self.enter(&mut cx, routes, node, effort)? {
                    Decision::Yes => return Ok((cx.settle(Decision::Yes), end)),
                    Decision::Open => decision = Decision::Open,
                    Decision::No => {}
                }
            }
            if cx.meter.spent() >= until {
                return Ok((Decision::Open, 0));
            }
            if self.look_closer(&mut cx, routes, refuter.as_deref_mut())? == Decision::Yes {
                let end = cx.trail.start() + routes.limit as usize;
                return Ok((cx.settle(Decision::Yes), end));
            }
            next = self.next_move(&mut cx, routes)?;
            if next.is_none() {
                self.leave(&mut cx)?;
                if self.frames.is_empty() {
                    return Ok((decision, 0));
                }
                let parent = cx.trail.mark() - 1;
                cx.trail.rewind(parent);
            }
        }
    }

    /// Puts up the frame of the position that the trail has come to. `Open` means an end whose fate is unknown.
    fn enter(&mut self, cx: &mut Context<'_>, routes: Routes<'_>, node: u32, effort: u64) -> Result<Decision, Halt> {
        cx.count_node()?;
        cx.meter.work(24)?;
        let (causes, entered) = (self.causes.len(), cx.meter.spent());
        let mut frame =
            Frame { node, untried: 0, causes, entered, found: self.found, has_failed: true, has_looked: false };
        let (pose, mut decision) = (cx.board.puzzle.pose_cells().len() as u32, Decision::No);
        if routes.graph.nodes()[node as usize].is_end && (pose == 0 || cx.trail.covered() == pose) {
            let mut cx = cx.branch();
            let fate = self.fate(&mut cx, Some(effort))?;
            self.found += u64::from(fate == Decision::Yes);
            frame.has_failed = fate == Decision::No;
            decision = if fate == Decision::Yes && self.found < routes.wanted { Decision::No } else { cx.settle(fate) };
        } else if let Some(tallies) = &mut self.tallies
            && let Some(more) = tallies.get(cx, node)?
        {
            cx.switches.fire(Rule::Tallies);
            self.found = self.found.saturating_add(more).min(routes.wanted);
            frame.has_failed = false;
            decision = if self.found == routes.wanted { Decision::Yes } else { Decision::No };
        } else {
            frame.untried = self.order_moves(cx, routes, node);
            let has_choice = frame.untried >> 3 != 0;
            if has_choice && self.fate(cx, None)? == Decision::No {
                frame.untried = 0;
            }
        }
        self.frames.push(frame);
        Ok(decision)
    }

    /// Whether a snake that must survive does so; with no `effort`, it only looks at its room. If it dies, what fenced
    /// it in is the cause.
    fn fate(&mut self, cx: &mut Context<'_>, effort: Option<u64>) -> Result<Decision, Halt> {
        if !cx.board.puzzle.is_safe() {
            return Ok(Decision::Yes);
        }
        self.survival.start_fence(cx);
        let fate = match effort {
            Some(effort) => self.survival.search(cx, Aim::Loop, effort)?,
            None if self.survival.is_doomed(cx, Aim::Loop, tuning::quick_look(cx.trail))? => Decision::No,
            None => Decision::Open,
        };
        if fate == Decision::No && cx.trail.loops_may_fail() {
            self.causes.extend(cx.trail.body().map(|spot| (spot, cx.trail.stamp(spot))));
        } else if fate == Decision::No {
            self.causes.extend(causes_of(cx.trail, self.survival.fence()));
        }
        Ok(fate)
    }

    /// The moves that keep the deadlines, nearest the end first. The way to a safe meal hugs the walls, to leave room.
    fn order_moves(&self, cx: &mut Context<'_>, routes: Routes<'_>, node: u32) -> u32 {
        let (nodes, time, turn) = (routes.graph.nodes(), cx.trail.now() + 1, cx.rng.below(4) as u32);
        let hinted = routes.hint.get(cx.trail.now() as usize).filter(|_| self.found == 0).map(|&way| way as u32);
        // No route is shorter than the limit, so an end before it is fatal. The end of a pose may need growth first.
        let may_end = time == routes.limit || cx.board.puzzle.pose().is_some();
        let kills_time = cx.board.puzzle.is_safe() && cx.board.puzzle.objective() == Objective::Meal;
        let mut moves = [0, 1, 2, 3].map(|way| {
            let next = nodes.get(nodes[node as usize].next[way as usize] as usize);
            let next = next
                .filter(|next| next.release <= time && time + next.to_go <= routes.limit && (may_end || !next.is_end));
            let rank = |next: &Node| if kills_time { ways_on(cx, next.spot(), |_| true) } else { next.to_go };
            next.map(|next| (hinted != Some(way), rank(next), way ^ turn))
        });
        moves.sort_unstable();
        moves.into_iter().flatten().rev().fold(0, |untried, (.., way)| untried << 3 | ((way ^ turn) + 1))
    }

    /// Once the search below the top frame has cost half of what a closer look does, that may settle the frame.
    fn look_closer(
        &mut self,
        cx: &mut Context<'_>,
        routes: Routes<'_>,
        refuter: Option<&mut (dyn Refuter + '_)>,
    ) -> Result<Decision, Halt> {
        let (frame, before) = (self.frames.last_mut().expect("a search has a frame"), cx.meter.spent());
        let worth = if cx.switches.uses(Rule::HeadStart) { (self.look_cost / 2).max(LEAST_LOOK) } else { 0 };
        if frame.untried == 0 || frame.has_looked || !frame.has_failed || before - frame.entered <= worth {
            return Ok(Decision::Open);
        }
        let known = self.causes.len();
        let decision = match refuter {
            Some(refuter) => refuter.judge(cx, &mut self.causes)?,
            None if !cx.switches.uses(Rule::CloserLook) => Decision::Open,
            None if self.flood.reaches_end(cx, routes.graph, routes.limit, frame.node, &mut self.causes)? => {
                Decision::Open
            }
            None => Decision::No,
        };
        (frame.has_looked, self.look_cost) = (true, cx.meter.spent() - before);
        if decision == Decision::No {
            self.causes.drain(frame.causes..known);
            frame.untried = 0;
        } else {
            self.causes.truncate(known);
        }
        Ok(decision)
    }

    /// Makes the next move of the top frame that is not known to fail, and returns its node.
    fn next_move(&mut self, cx: &mut Context<'_>, routes: Routes<'_>) -> Result<Option<u32>, Halt> {
        let frame = self.frames.last_mut().expect("a search has a frame");
        let (node, mut untried) = (&routes.graph.nodes()[frame.node as usize], std::mem::take(&mut frame.untried));
        while untried != 0 {
            let next = node.next[(untried % 8 - 1) as usize];
            let (spot, mark) = (routes.graph.nodes()[next as usize].spot(), cx.trail.mark());
            untried >>= 3;
            if !cx.trail.may_enter(&cx.board, spot) {
                self.causes.push((spot, cx.trail.least_blocking_stamp(spot, cx.trail.due(spot), cx.trail.now() + 1)));
                continue;
            }
            cx.trail.advance(spot);
            let Some(causes) = self.nogoods.fitting(cx, next)? else {
                self.frames.last_mut().expect("a search has a frame").untried = untried;
                return Ok(Some(next));
            };
            self.causes.extend(causes);
            cx.switches.fire(Rule::Nogoods);
            cx.trail.rewind(mark);
        }
        Ok(None)
    }

    /// Takes down the top frame, and keeps its nogood.
    fn leave(&mut self, cx: &mut Context<'_>) -> Result<(), Halt> {
        let frame = self.frames.pop().expect("a search has a frame");
        if let Some(tallies) = self.tallies.as_mut().filter(|_| self.found > frame.found) {
            tallies.set(cx, frame.node, self.found - frame.found)?;
        }
        if !frame.has_failed || !cx.switches.uses(Rule::Nogoods) {
            self.causes.truncate(frame.causes);
            if let Some(parent) = self.frames.last_mut() {
                parent.has_failed = false;
            }
            return Ok(());
        }
        cx.meter.work(16 + 2 * (self.causes.len() - frame.causes))?;
        let causes = self.nogoods.keep(cx, frame.node, self.causes.drain(frame.causes..));
        self.causes.extend(causes);
        cx.meter.hold(&mut self.held, self.nogoods.bytes() + self.frames.len() * size_of::<Frame>())
    }
}
