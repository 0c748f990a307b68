//! Depth-first search along the graph of stages, which learns why it fails.
//!
//! The graph knows all but the new trail, so a move that it allows can fail only by running into that. When every move
//! from a node has failed, the cells that were in the way are kept as a nogood: any trail that comes to this node at
//! this time, and has been on those cells no earlier, fails in the same way. Routes that tie mostly differ in cells that
//! were never in the way, so one nogood stands for very many bodies.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::survival::{Aim, Survival};
use crate::Direction;
use crate::engine::meter::{Halt, Held};
use crate::engine::tuned::bounds::pocket::NONE;
use crate::engine::tuned::bounds::tour::graph::{Graph, TimeQueue, release_after};
use crate::engine::tuned::context::{Context, Decision};
use crate::engine::tuned::tuning::{self, Rule};
use crate::grid::Spot;

/// Only the latest nogoods of a node are looked at; older ones seldom fit.
const MOST_TRIED: usize = 48;
/// Past this size, or a quarter of the memory limit, the nogoods are forgotten.
const MOST_BYTES: usize = 128 << 20;

/// The latest stamp of a cell is at least this.
type Cause = (Spot, u32);

/// What to search for: routes along `graph` within `limit`.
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
    /// Whether all that has been tried from here has failed for certain.
    has_failed: bool,
    is_flooded: bool,
}

struct Nogood {
    causes: Range<u32>,
    older: u32,
}

#[derive(Default)]
pub struct NogoodSearch {
    frames: Vec<Frame>,
    /// The causes of the failures below the frames, in the frames' order.
    causes: Vec<Cause>,
    /// The latest nogood for a node, a time and the number of cells that the snake covers.
    latest: FxHashMap<(u32, u32, u32), u32>,
    nogoods: Vec<Nogood>,
    kept: Vec<Cause>,
    flood: Flood,
    survival: Survival,
    /// The routes that the last search found.
    pub found: u64,
    held: Held,
}

impl NogoodSearch {
    /// Nogoods hold for one graph and one limit.
    pub fn forget(&mut self) {
        self.latest.clear();
        self.nogoods.clear();
        self.kept.clear();
    }

    /// On `Yes`, returns the mark at which the route ends; an escape may follow it.
    pub fn search(&mut self, cx: &mut Context<'_>, routes: Routes<'_>, effort: u64) -> Result<(Decision, usize), Halt> {
        let (until, mut cx, mut decision) = (cx.meter.spent().saturating_add(effort), cx.branch(), Decision::No);
        self.frames.clear();
        self.causes.clear();
        (self.found, self.flood.cost) = (0, 0);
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
        let (causes, entered) = (self.causes.len(), cx.meter.spent());
        let mut frame = Frame { node, untried: 0, causes, entered, has_failed: true, is_flooded: false };
        let (pose, mut decision) = (cx.board.puzzle.pose_cells().len() as u32, Decision::No);
        if routes.graph.nodes()[node as usize].is_end && (pose == 0 || cx.trail.covered() == pose) {
            let mut cx = cx.branch();
            let fate = self.fate(&mut cx, effort)?;
            self.found += u64::from(fate == Decision::Yes);
            frame.has_failed = fate == Decision::No;
            decision = if fate == Decision::Yes && self.found < routes.wanted { Decision::No } else { cx.settle(fate) };
        } else {
            frame.untried = self.order_moves(cx, routes, node);
        }
        self.frames.push(frame);
        Ok(decision)
    }

    /// Whether the end of a route counts. If the snake dies there, the fence of its pocket is the cause, or all its body.
    fn fate(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Decision, Halt> {
        if !cx.board.puzzle.is_safe() {
            return Ok(Decision::Yes);
        }
        if self.survival.is_doomed(cx, Aim::Loop, tuning::quick_look(cx.trail))? && !cx.trail.loops_may_fail() {
            let fence = self.survival.pocket().doors().iter().map(|door| (door.spot, cx.trail.stamp(door.spot)));
            self.causes.extend(fence.filter(|&(_, stamp)| stamp > 0));
            return Ok(Decision::No);
        }
        let fate = self.survival.search(cx, Aim::Loop, effort)?;
        if fate == Decision::No {
            self.causes.extend(cx.trail.body().map(|spot| (spot, cx.trail.stamp(spot))));
        }
        Ok(fate)
    }

    /// The moves that keep the deadlines, nearest the end first.
    fn order_moves(&self, cx: &mut Context<'_>, routes: Routes<'_>, node: u32) -> u32 {
        let (nodes, time, turn) = (routes.graph.nodes(), cx.trail.now() + 1, cx.rng.below(4) as u32);
        let hinted = routes.hint.get(cx.trail.now() as usize).filter(|_| self.found == 0).map(|&way| way as u32);
        let mut moves = [0, 1, 2, 3].map(|way| {
            let next = nodes.get(nodes[node as usize].next[way as usize] as usize);
            let next = next.filter(|next| next.release <= time && time + next.to_go <= routes.limit);
            next.map(|next| (hinted != Some(way), next.to_go, way ^ turn))
        });
        moves.sort_unstable();
        moves.into_iter().flatten().rev().fold(0, |untried, (.., way)| untried << 3 | ((way ^ turn) + 1))
    }

    /// Makes the next move of the top frame that is not known to fail, and returns its node.
    fn next_move(&mut self, cx: &mut Context<'_>, routes: Routes<'_>) -> Result<Option<u32>, Halt> {
        let frame = self.frames.last_mut().expect("a search has a frame");
        // Where the search below has cost more than a flood does, a flood may show that no other move helps.
        if frame.untried != 0
            && !frame.is_flooded
            && frame.has_failed
            && cx.meter.spent() - frame.entered > self.flood.cost(cx)
        {
            frame.is_flooded = true;
            if !self.flood.reaches_end(cx, routes, frame.node)? {
                self.causes.truncate(frame.causes);
                self.causes.extend(&self.flood.causes);
                frame.untried = 0;
            }
        }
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
            if !self.is_known_to_fail(cx, next)? {
                self.frames.last_mut().expect("a search has a frame").untried = untried;
                return Ok(Some(next));
            }
            cx.trail.rewind(mark);
        }
        Ok(None)
    }

    /// If a nogood fits the position, takes over its causes.
    fn is_known_to_fail(&mut self, cx: &mut Context<'_>, node: u32) -> Result<bool, Halt> {
        let mut number = self.latest.get(&(node, cx.trail.now(), cx.trail.covered())).copied().unwrap_or(NONE);
        for _ in 0..MOST_TRIED {
            let Some(Nogood { causes, older }) = self.nogoods.get(number as usize) else { break };
            let causes = &self.kept[causes.start as usize..causes.end as usize];
            cx.meter.work(2)?;
            if causes.iter().all(|&(spot, stamp)| cx.trail.stamp(spot) >= stamp) {
                self.causes.extend(causes);
                cx.switches.fire(Rule::Nogoods);
                return Ok(true);
            }
            number = *older;
        }
        Ok(false)
    }

    /// Takes down the top frame, and keeps its nogood.
    fn leave(&mut self, cx: &mut Context<'_>) -> Result<(), Halt> {
        let frame = self.frames.pop().expect("a search has a frame");
        if !frame.has_failed || !cx.switches.uses(Rule::Nogoods) {
            self.causes.truncate(frame.causes);
            self.frames.last_mut().into_iter().for_each(|parent| parent.has_failed = false);
            return Ok(());
        }
        cx.meter.work(16 + 2 * (self.causes.len() - frame.causes))?;
        if self.bytes() > MOST_BYTES.min(cx.meter.limits.memory / 4) {
            self.forget();
        }
        // Each cell once, with its latest stamp. The node itself says where the head is.
        self.causes[frame.causes..].sort_unstable_by(|a, b| b.cmp(a));
        let (start, mut last) = (self.kept.len(), cx.trail.head());
        for cause in self.causes.drain(frame.causes..).filter(|cause| cause.0 != cx.trail.head()) {
            if std::mem::replace(&mut last, cause.0) != cause.0 {
                self.kept.push(cause);
            }
        }
        self.causes.extend(&self.kept[start..]);
        let older = self.latest.insert((frame.node, cx.trail.now(), cx.trail.covered()), self.nogoods.len() as u32);
        self.nogoods.push(Nogood { causes: start as u32..self.kept.len() as u32, older: older.unwrap_or(NONE) });
        let bytes = self.bytes() + self.frames.len() * size_of::<Frame>();
        cx.meter.hold(&mut self.held, bytes)
    }

    fn bytes(&self) -> usize {
        self.latest.len() * 64 + self.nogoods.len() * size_of::<Nogood>() + self.kept.len() * size_of::<Cause>()
    }
}

/// Lets the head wait from the position in hand, for the trail as it is now.
#[derive(Default)]
struct Flood {
    /// For each node, the number of the last flood that came there.
    marks: Vec<u32>,
    floods: u32,
    queue: TimeQueue,
    causes: Vec<Cause>,
    /// The work of the last one.
    cost: u64,
}

impl Flood {
    fn cost(&self, cx: &Context<'_>) -> u64 {
        if cx.switches.uses(Rule::HeadStart) { self.cost.max(256) } else { 0 }
    }

    fn reaches_end(&mut self, cx: &mut Context<'_>, routes: Routes<'_>, from: u32) -> Result<bool, Halt> {
        let (nodes, before) = (routes.graph.nodes(), cx.meter.spent());
        if self.marks.len() < nodes.len() || self.floods == u32::MAX {
            (self.marks, self.floods) = (vec![0; nodes.len()], 0);
        }
        self.floods += 1;
        self.causes.clear();
        self.queue.clear();
        self.queue.push(cx.trail.now(), from);
        let mut reaches_end = false;
        while let Some((time, node)) = self.queue.pop().filter(|_| !reaches_end) {
            cx.meter.work(5)?;
            for next in nodes[node as usize].next.into_iter().filter(|&next| next != NONE) {
                let (target, mark) = (&nodes[next as usize], &mut self.marks[next as usize]);
                let unhindered = cx.board.wait(time + 1, target.release);
                if *mark == self.floods || unhindered + target.to_go > routes.limit {
                    continue;
                }
                *mark = self.floods;
                let release = release_after(cx, target.spot(), nodes[node as usize].meals - nodes[from as usize].meals);
                let (arrival, deadline) = (cx.board.wait(unhindered, release), routes.limit - target.to_go);
                if arrival > unhindered {
                    let stamp = cx.trail.least_blocking_stamp(target.spot(), release, deadline);
                    self.causes.push((target.spot(), stamp));
                }
                if arrival <= deadline {
                    reaches_end |= target.is_end;
                    self.queue.push(arrival, next);
                }
            }
        }
        self.cost = cx.meter.spent() - before;
        Ok(reaches_end)
    }
}
