//! Earliest arrivals and deadlines for routes that have stages.
//!
//! A node is a cell, the way that the head came into it, the food that is left, and the health or the part of the pose
//! that is laid. The head may wait, as in `arrivals.rs`, and it keeps off the starting body and its own neck, but not
//! off the rest of its new trail. So every real route is a path of this graph, and no sooner anywhere.

use rustc_hash::FxHashMap;

use super::estimate::Estimate;
use super::food_order::{FoodSet, members};
use crate::Puzzle;
use crate::engine::meter::{Halt, Held};
use crate::engine::tuned::bounds::distances::FAR;
use crate::engine::tuned::bounds::pocket::NONE;
use crate::engine::tuned::bounds::time_queue::TimeQueue;
use crate::engine::tuned::context::Context;
use crate::engine::tuned::rule::Rule;
use crate::grid::Spot;

/// A node, its links, and its entry in the index with room for that to double.
const BYTES_PER_NODE: usize = size_of::<Node>() + 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    spot: Spot,
    /// The stage's number, times 8, plus the move that would turn back into the neck, or 4 for none.
    stage_and_back: u32,
    /// The health or, in a puzzle with a pose, the number of its cells that the last moves have laid.
    detail: u32,
}

#[derive(Clone, Copy)]
pub struct Node {
    place: Place,
    /// The first move that may enter it, and the earliest that does.
    pub release: u32,
    pub earliest: u32,
    /// At least this many moves remain on a route within the limit of [`Graph::set_deadlines`]; else [`FAR`].
    pub to_go: u32,
    pub meals: u32,
    /// The fewest moves since the last meal, on a route within that limit.
    pub since_meal: u32,
    /// Whether a route may end here.
    pub is_end: bool,
    /// The node that each move leads to, or `NONE`.
    pub next: [u32; 4],
    /// The links into a node are a list. A link is a node's number, times 4, plus the move.
    first_in: u32,
    next_in: [u32; 4],
}

impl Node {
    #[inline]
    pub fn spot(&self) -> Spot {
        self.place.spot
    }

    #[inline]
    pub fn knows_neck(&self) -> bool {
        self.place.stage_and_back % 8 < 4
    }
}

/// How the head first comes to a node.
struct Entry {
    release: u32,
    earliest: u32,
    meals: u32,
}

struct Stage {
    left: FoodSet,
    /// The foods that can come next on a route within the limit, with the moves that remain after each.
    next: Vec<(usize, u32)>,
}

/// Node 0 is the position that the search starts from.
#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
    index: FxHashMap<Place, u32>,
    stages: Vec<Stage>,
    stage_index: FxHashMap<FoodSet, u32>,
    /// For each number of meals, the fewest moves from the last of them to the next.
    legs: Vec<u32>,
    queue: TimeQueue,
    /// It has every node of the routes that are shorter than this.
    horizon: u32,
    held: Held,
}

impl Graph {
    #[inline]
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The nodes from which a move leads to `node`.
    #[inline]
    pub fn before(&self, node: u32) -> impl Iterator<Item = u32> {
        let first = Some(self.nodes[node as usize].first_in);
        let after = |&link: &u32| Some(self.nodes.get(link as usize / 4)?.next_in[link as usize % 4]);
        std::iter::successors(first, after).take_while(|&link| link != NONE).map(|link| link / 4)
    }

    /// The fewest moves from meal number `meals` to the next, within the limit of [`Graph::set_deadlines`].
    #[inline]
    pub fn legs(&self) -> &[u32] {
        &self.legs
    }

    /// Whether it has all routes of up to `limit` moves.
    pub fn covers(&self, limit: u32) -> bool {
        limit < self.horizon || self.horizon >= FAR
    }

    pub fn forget(&mut self) {
        self.horizon = 0;
    }

    /// No route is shorter; `None` if there is none.
    pub fn least_length(&self) -> Option<u32> {
        let ends = self.nodes.iter().filter(|node| node.is_end).map(|node| node.earliest);
        ends.chain(Some(self.horizon).filter(|&horizon| horizon < FAR)).min()
    }

    /// Lists the nodes that a route of at most `limit` moves can pass. `health` is that of the first position, if it counts.
    pub fn build(
        &mut self,
        cx: &mut Context<'_>,
        estimate: &mut Estimate,
        limit: u32,
        health: Option<u32>,
    ) -> Result<(), Halt> {
        cx.count_node()?;
        self.nodes.clear();
        self.index.clear();
        self.stages.clear();
        self.stage_index.clear();
        self.queue.clear();
        self.horizon = 0;
        let mut builder = Builder { estimate, limit, counts_health: health.is_some(), horizon: FAR, graph: self };
        builder.begin(cx, health.unwrap_or(0))?;
        while let Some((time, node)) = builder.graph.queue.pop() {
            builder.expand(cx, node, time)?;
        }
        self.horizon = builder.horizon;
        Ok(())
    }

    /// Floods back from the ends, as `deadlines.rs` does. Returns whether a route within `limit` is left.
    pub fn set_deadlines(&mut self, cx: &mut Context<'_>, pose: &[Spot], limit: u32) -> Result<bool, Halt> {
        debug_assert!(self.covers(limit));
        cx.meter.work(self.nodes.len())?;
        self.queue.clear();
        for (number, node) in (0..).zip(&mut self.nodes) {
            node.to_go = if node.is_end && node.earliest <= limit { 0 } else { FAR };
            if node.to_go == 0 {
                self.queue.push(0, number);
            }
        }
        let places: FxHashMap<Spot, u32> = pose.iter().rev().copied().zip(0..).collect();
        while let Some((to_go, node)) = self.queue.pop() {
            cx.meter.work(8)?;
            let mut link = self.nodes[node as usize].first_in;
            while let Some(from) = self.nodes.get_mut(link as usize / 4) {
                // Unless it lays the pose, a visit to one of the pose's cells is a gap before the visit that does.
                let place = places.get(&from.spot()).filter(|&&place| place != to_go + 1);
                let to_go = place.map_or(0, |place| place + cx.trail.gap()).max(to_go + 1);
                if from.to_go == FAR && from.earliest + to_go <= limit {
                    from.to_go = to_go;
                    self.queue.push(to_go, link / 4);
                }
                link = from.next_in[link as usize % 4];
            }
        }
        self.measure_legs(cx)?;
        Ok(self.nodes.first().is_some_and(|first| first.to_go < FAR))
    }

    /// Floods each stage from the meals that start it.
    fn measure_legs(&mut self, cx: &mut Context<'_>) -> Result<(), Halt> {
        let Self { nodes, queue, legs, .. } = self;
        legs.clear();
        legs.resize(nodes.iter().map(|node| node.meals as usize).max().unwrap_or(0), FAR);
        if legs.is_empty() {
            return Ok(());
        }
        cx.meter.work(4 * nodes.len())?;
        nodes.iter_mut().for_each(|node| node.since_meal = FAR);
        nodes[0].since_meal = 0;
        queue.clear();
        queue.push(0, 0);
        let is_live = |node: &Node| node.to_go < FAR;
        for from in 0..nodes.len() {
            let Node { meals, next, .. } = nodes[from];
            for next in next.into_iter().filter(|&next| next != NONE) {
                let node = &nodes[next as usize];
                if is_live(&nodes[from]) && is_live(node) && node.meals > meals && node.since_meal > 0 {
                    nodes[next as usize].since_meal = 0;
                    queue.push(0, next);
                }
            }
        }
        while let Some((since_meal, from)) = queue.pop() {
            let Node { meals, next, .. } = nodes[from as usize];
            for next in next {
                let Some(node) = nodes.get_mut(next as usize).filter(|node| is_live(node)) else { continue };
                if node.meals > meals {
                    legs[meals as usize] = legs[meals as usize].min(since_meal + 1);
                } else if node.since_meal == FAR {
                    node.since_meal = since_meal + 1;
                    queue.push(since_meal + 1, next);
                }
            }
        }
        Ok(())
    }
}

struct Builder<'a> {
    graph: &'a mut Graph,
    estimate: &'a mut Estimate,
    limit: u32,
    counts_health: bool,
    /// The least length among the routes that the limit has cut off.
    horizon: u32,
}

impl Builder<'_> {
    fn begin(&mut self, cx: &mut Context<'_>, health: u32) -> Result<(), Halt> {
        let (head, now) = (cx.trail.head(), cx.trail.now());
        let back = cx.trail.neck().map_or(4, |neck| cx.board.direction(head, neck) as u32);
        let laid = cx.trail.body().fold(0, |laid, spot| self.laid_after(laid, spot));
        let stage = self.enter_stage(cx, self.estimate.all_food(), head, now)?;
        let place = Place { spot: head, stage_and_back: stage * 8 + back, detail: health.max(laid) };
        self.add(cx, place, Entry { release: 0, earliest: now, meals: 0 }).map(drop)
    }

    fn expand(&mut self, cx: &mut Context<'_>, number: u32, time: u32) -> Result<(), Halt> {
        let (Node { place, meals, is_end, .. }, puzzle) = (self.graph.nodes[number as usize], cx.board.puzzle);
        // A snake that owes growth lies along the whole pose before it fills it.
        if is_end && self.estimate.pose.is_empty() {
            return Ok(());
        }
        // Health adds a look-up of hazards to each move.
        cx.meter.work(if self.counts_health { 160 } else { 64 })?;
        cx.meter.hold(&mut self.graph.held, self.graph.nodes.len() * BYTES_PER_NODE)?;
        for (way, spot) in (0..).zip(cx.board.around(place.spot)) {
            if way == place.stage_and_back % 8 || !cx.board.is_open(spot) || cx.trail.opens(spot) == Puzzle::NEVER {
                continue;
            }
            let detail = match self.counts_health {
                true => puzzle.health_after(place.detail, cx.board.cell(spot)),
                false => Some(self.laid_after(place.detail, spot)),
            };
            let Some(detail) = detail else { continue };
            let (mut stage, meal) = (place.stage_and_back / 8, self.meal(cx, place.stage_and_back / 8, spot));
            let release = release_after(cx, spot, meals).max(meal.map_or(0, |food| self.estimate.not_before[food]));
            let meals = meals + u32::from(meal.is_some());
            let arrival = cx.board.wait(time + 1, release);
            if let Some(food) = meal {
                stage = self.enter_stage(cx, self.graph.stages[stage as usize].left ^ 1 << food, spot, arrival)?;
            }
            let has_neck = cx.trail.length() > 1 || meals > 0 && puzzle.growth() > 0;
            let next = Place { spot, stage_and_back: stage * 8 + if has_neck { way ^ 1 } else { 4 }, detail };
            let next = match self.graph.index.get(&next) {
                Some(&known) => Some(known),
                None => self.add(cx, next, Entry { release, earliest: arrival, meals })?,
            };
            if let Some(next) = next {
                let before = std::mem::replace(&mut self.graph.nodes[next as usize].first_in, number * 4 + way);
                let node = &mut self.graph.nodes[number as usize];
                (node.next[way as usize], node.next_in[way as usize]) = (next, before);
            }
        }
        Ok(())
    }

    /// Adds a node, unless no route through it is within the limit.
    fn add(&mut self, cx: &mut Context<'_>, place: Place, entry: Entry) -> Result<Option<u32>, Halt> {
        let Entry { release, earliest, meals } = entry;
        let stage = &self.graph.stages[place.stage_and_back as usize / 8];
        let mut to_go = FAR;
        if stage.left == 0 {
            to_go = self.estimate.moves_to_end(
                cx,
                place.spot,
                if self.estimate.pose.is_empty() { 0 } else { place.detail },
            )?;
        }
        for &(food, rest) in &stage.next {
            to_go = to_go.min(self.estimate.moves_to_food(cx, food, place.spot)? + rest);
        }
        if to_go >= FAR || earliest + to_go > self.limit {
            self.cut(earliest, to_go);
            return Ok(None);
        }
        let (number, is_end) = (self.graph.nodes.len() as u32, to_go == 0);
        let (next, first_in, next_in) = ([NONE; 4], NONE, [NONE; 4]);
        self.graph.nodes.push(Node {
            place,
            release,
            earliest,
            to_go,
            meals,
            since_meal: 0,
            is_end,
            next,
            first_in,
            next_in,
        });
        self.graph.index.insert(place, number);
        self.graph.queue.push(earliest, number);
        Ok(Some(number))
    }

    fn cut(&mut self, time: u32, to_go: u32) {
        if to_go < FAR {
            self.horizon = self.horizon.min((time + to_go).min(FAR - 1));
        }
    }

    /// The stage in which `left` is left, with the foods that can come next from `spot` at `time`.
    fn enter_stage(&mut self, cx: &mut Context<'_>, left: FoodSet, spot: Spot, time: u32) -> Result<u32, Halt> {
        let Graph { stages, stage_index, .. } = &mut *self.graph;
        let number = *stage_index.entry(left).or_insert_with(|| {
            stages.push(Stage { left, next: Vec::new() });
            stages.len() as u32 - 1
        });
        let listed = stages[number as usize].next.iter().fold(0, |listed: FoodSet, &(food, _)| listed | 1 << food);
        for food in members(self.estimate.order.next_of(left) & !listed) {
            let leg = self.estimate.moves_to_food(cx, food, spot)?;
            let rest = match self.limit.checked_sub(time + leg) {
                Some(cap) if cx.switches.uses(Rule::FoodOrder) => {
                    self.estimate.order.rest(food, left ^ 1 << food, cap, &mut cx.meter)?
                }
                _ => 0,
            };
            if time + leg + rest <= self.limit {
                self.graph.stages[number as usize].next.push((food, rest));
            } else {
                cx.switches.fire(Rule::FoodOrder);
                self.cut(time, leg + rest);
            }
        }
        Ok(number)
    }

    /// The food that a move to `spot` eats.
    #[inline]
    fn meal(&self, cx: &Context<'_>, stage: u32, spot: Spot) -> Option<usize> {
        let left = self.graph.stages[stage as usize].left;
        if cx.trail.food().is_uneaten(spot) { self.estimate.meal(spot, left) } else { None }
    }

    /// The cells of the pose that are laid after a move to `spot`.
    #[inline]
    fn laid_after(&self, laid: u32, spot: Spot) -> u32 {
        let pose = &self.estimate.pose;
        if pose.get(laid as usize) == Some(&spot) { laid + 1 } else { u32::from(pose.first() == Some(&spot)) }
    }
}

/// No move before this one may enter `spot`, if the meals before it hold the tail back for `held` moves. Each holds it
/// for one at least.
#[inline]
pub fn release_after(cx: &Context<'_>, spot: Spot, held: u32) -> u32 {
    let (release, opens) = (cx.trail.release(spot), cx.trail.opens(spot));
    if release > opens && cx.trail.meals_delay() { release + held } else { release }
}
