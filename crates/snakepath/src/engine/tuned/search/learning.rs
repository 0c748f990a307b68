//! Depth-first search along the graph of stages, which learns why it fails.
//!
//! A failure is kept as a nogood. On the way to a safe meal, one that took long is also tried again after a leap to its
//! node. If it fails even with no trail, that moment is lost.

use super::depth_first::ways_on;
use super::leaps::Leaps;
use super::nogood::{Cause, Nogoods, causes_of};
use super::survival::{Aim, Survival};
use super::tallies::Tallies;
use crate::engine::meter::{Halt, Held};
use crate::engine::tuned::bounds::tour::flood::GraphFlood;
use crate::engine::tuned::bounds::tour::graph::{Graph, Node};
use crate::engine::tuned::context::{Branch, Context, Decision};
use crate::engine::tuned::rule::Rule;
use crate::engine::tuned::tuning;
use crate::{Direction, Objective};

/// A subtree of less work than this is never worth a closer look.
const LEAST_LOOK: u64 = 256;

/// After a leap, a failure gets twice the work that it took, and this much more.
const EFFORT_AFTER_LEAP: u64 = 1 << 13;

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
    leaps: Leaps,
    /// The moves that all trails share.
    opening: u32,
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
        self.leaps = Leaps::default();
    }

    /// On `Yes`, returns the mark at which the route ends; an escape may follow it.
    pub fn search(
        &mut self,
        cx: &mut Context<'_>,
        routes: Routes<'_>,
        refuter: Option<&mut (dyn Refuter + '_)>,
        effort: u64,
    ) -> Result<(Decision, usize), Halt> {
        // A halt may have come after a leap.
        self.leaps.end(0);
        self.opening = cx.trail.now();
        self.frames.clear();
        self.causes.clear();
        (self.found, self.look_cost) = (0, 0);
        let counts_many = routes.wanted > FEW_ROUTES && !cx.board.puzzle.is_safe() && cx.switches.uses(Rule::Tallies);
        self.tallies = counts_many.then(|| Tallies::new(cx, routes.graph, routes.limit));
        self.search_from(cx, routes, 0, refuter, effort)
    }

    fn search_from(
        &mut self,
        cx: &mut Context<'_>,
        routes: Routes<'_>,
        first: u32,
        mut refuter: Option<&mut (dyn Refuter + '_)>,
        effort: u64,
    ) -> Result<(Decision, usize), Halt> {
        let (until, mut cx, mut decision) = (cx.meter.spent().saturating_add(effort), cx.branch(), Decision::No);
        let (mut next, mut counted) = (Some(first), cx.meter.spent());
        loop {
            self.leaps.add_work(cx.meter.spent() - counted);
            counted = cx.meter.spent();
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
                self.try_without_trail(&mut cx, routes, refuter.as_deref_mut())?;
                self.leave(&mut cx, routes)?;
                if self.frames.is_empty() {
                    let is_lost = self.leaps.is_lost(routes.graph, (first, cx.trail.now()));
                    return Ok((if is_lost { Decision::No } else { decision }, 0));
                }
                let parent = cx.trail.mark() - 1;
                cx.trail.rewind(parent);
            }
        }
    }

    /// If the top frame has failed for its trail, and that seems worth it, searches from its node again with a leap in place of the trail.
    fn try_without_trail(
        &mut self,
        cx: &mut Branch<'_, '_>,
        routes: Routes<'_>,
        refuter: Option<&mut (dyn Refuter + '_)>,
    ) -> Result<(), Halt> {
        if routes.wanted > 1 || !is_safe_meal(cx) {
            return Ok(());
        }
        self.leaps.make_table_if_due(cx, routes.graph, routes.limit)?;
        let (root, now, before) = (cx.root(), cx.trail.now(), cx.meter.spent());
        let Frame { node, entered, has_failed, causes, .. } = self.frames[self.frames.len() - 1];
        // A leap keeps the neck and the head, so it must have a third move to leave out.
        let blames_trail = has_failed && self.causes.len() > causes && self.frames.len() > 3;
        if !blames_trail || !self.leaps.choose(cx, routes.graph, node, before - entered) {
            return Ok(());
        }
        let trail: Vec<_> = cx.trail.since(root).collect();
        let outer = (std::mem::take(&mut self.frames), std::mem::take(&mut self.causes));
        cx.trail.rewind(root);
        cx.trail.leap(trail[trail.len() - 2], now - 1);
        cx.trail.advance(trail[trail.len() - 1]);
        self.leaps.begin();
        let (decision, _) = self.search_from(cx, routes, node, refuter, 2 * (before - entered) + EFFORT_AFTER_LEAP)?;
        cx.switches.credit(Rule::Leaps, decision == Decision::No);
        self.found = 0;
        (self.frames, self.causes) = outer;
        cx.trail.rewind(root);
        trail.into_iter().for_each(|spot| cx.trail.advance(spot));
        let work = cx.meter.spent() - before;
        self.leaps.end(work);
        self.frames.iter_mut().for_each(|frame| frame.entered += work);
        Ok(())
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
        let kills_time = is_safe_meal(cx);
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
        if self.leaps.is_lost(routes.graph, (self.frames[self.frames.len() - 1].node, cx.trail.now())) {
            return Ok(Decision::Open);
        }
        let (frame, before) = (self.frames.last_mut().expect("a search has a frame"), cx.meter.spent());
        let worth = if cx.switches.uses(Rule::HeadStart) { (self.look_cost / 2).max(LEAST_LOOK) } else { 0 };
        if frame.untried == 0 || frame.has_looked || !frame.has_failed || before - frame.entered <= worth {
            return Ok(Decision::Open);
        }
        let known = self.causes.len();
        let decision = match refuter {
            Some(refuter) => refuter.judge(cx, &mut self.causes)?,
            None if !cx.switches.uses(Rule::CloserLook) => Decision::Open,
            None => {
                let reaches_end =
                    self.flood.reaches_end(cx, routes.graph, routes.limit, frame.node, &mut self.causes)?;
                cx.switches.credit(Rule::CloserLook, !reaches_end);
                if reaches_end { Decision::Open } else { Decision::No }
            }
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
            if self.leaps.is_lost(routes.graph, (next, cx.trail.now() + 1)) {
                cx.switches.fire(Rule::Lost);
                continue;
            } else if !cx.trail.may_enter(&cx.board, spot) {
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
    fn leave(&mut self, cx: &mut Context<'_>, routes: Routes<'_>) -> Result<(), Halt> {
        let frame = self.frames.pop().expect("a search has a frame");
        if self.leaps.is_lost(routes.graph, (frame.node, cx.trail.now())) {
            self.causes.truncate(frame.causes);
            return Ok(());
        }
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
        // The node itself says where the head is, and mostly the neck.
        let neck = cx.trail.neck().filter(|_| routes.graph.nodes()[frame.node as usize].knows_neck());
        let is_news = |&(spot, _): &Cause| spot != cx.trail.head() && Some(spot) != neck;
        let causes = self.nogoods.keep(cx, frame.node, self.causes.drain(frame.causes..).filter(is_news));
        self.causes.extend(causes);
        // The starting body and the opening are part of every trail.
        let opening = i64::from(self.opening);
        let is_always_so = |&(spot, _): &Cause| cx.trail.visited_at(spot).is_some_and(|time| time <= opening);
        if causes.iter().all(is_always_so) {
            self.leaps.mark_lost(cx, routes.graph, frame.node)?;
        }
        let tables = self.nogoods.bytes() + self.leaps.bytes();
        cx.meter.hold(&mut self.held, tables + self.frames.len() * size_of::<Frame>())
    }
}

#[inline]
fn is_safe_meal(cx: &Context<'_>) -> bool {
    cx.board.puzzle.is_safe() && cx.board.puzzle.objective() == Objective::Meal
}
