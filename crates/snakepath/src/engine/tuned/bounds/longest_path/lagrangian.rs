//! A Lagrangian bound on the longest path to a door, as a sum over cells.
//!
//! Let each cell choose alone: stay out, or join the path by two links, or end it at a door by one. Each link has a
//! price, which one of its cells earns and the other pays, and ending earns a price that is then taken off once. On a
//! real path the prices cancel, so for any prices, the sum of each cell's best choice bounds every path. Good prices
//! make that tight, and what a cell gives up against its best choice then tells the frontier programme what to keep.
//!
//! Floating point only guesses the prices. The bound is worked out in integers, so it holds however bad they are.

use crate::Cell;
use crate::engine::meter::{Halt, Meter};
use crate::engine::tuned::bounds::pocket::NONE;

/// The worth of one move.
const UNIT: i64 = 1 << 10;
/// The worth of a choice that a cell does not have.
pub const NEVER: i64 = i64::MIN / 4;
/// A choice is one bit for each link taken, and this bit for ending at a door.
pub const ENDS: usize = 16;
/// Each stage of the guess squares the weights. After seven, one move outweighs all else by 2^128, which is as much
/// as floating point holds; twenty sweeps carry a change across most pockets.
const STAGES: usize = 7;
const SWEEPS: usize = 20;
/// Passes in integers, which win back what rounding lost.
const LEVELLINGS: usize = 8;

/// A cell of the pocket. The head is node 0.
#[derive(Clone, Copy)]
pub struct Node {
    pub cell: Cell,
    pub links: [u32; 4],
    /// The least length of a path that may end here, or `NONE`.
    pub need: u32,
    /// Whether a move to it counts toward that length.
    pub counts: bool,
}

impl Node {
    #[inline]
    fn gain(&self) -> i64 {
        UNIT * i64::from(self.counts)
    }
}

#[derive(Default)]
pub struct Lagrangian {
    /// While guessing: prices as powers of the temperature's base, and the weights of ending on each node and of
    /// staying out of the path.
    weights: Vec<[f64; 4]>,
    endings: Vec<f64>,
    outs: Vec<f64>,
    links: Vec<[i64; 4]>,
    end: i64,
    least_need: u32,
}

impl Lagrangian {
    /// Finds prices, and returns how much a long enough path may give up; `None` if there is no such path.
    pub fn settle(&mut self, nodes: &[Node], meter: &mut Meter) -> Result<Option<u32>, Halt> {
        self.least_need = nodes.iter().map(|node| node.need).min().unwrap_or(0);
        self.anneal(nodes, meter)?;
        for _ in 0..LEVELLINGS {
            meter.work(8 * nodes.len())?;
            self.level(nodes);
        }
        let bound: i64 = (0..nodes.len()).map(|node| self.best(nodes, node)).sum();
        let slack = bound - self.end - i64::from(self.least_need) * UNIT;
        Ok((slack >= 0).then_some(slack.min(i32::MAX.into()) as u32))
    }

    /// With no prices, a path gives up nothing just if it takes in every node.
    pub fn clear(&mut self, nodes: &[Node]) {
        self.links.clear();
        self.links.resize(nodes.len(), [0; 4]);
        (self.end, self.least_need) = (0, 0);
    }

    /// What `choice` is worth to `node`.
    pub fn worth(&self, nodes: &[Node], node: usize, choice: usize) -> i64 {
        let Node { links, need, .. } = nodes[node];
        let base = match (node, (choice % ENDS).count_ones(), choice >= ENDS) {
            (0, 1, false) | (1.., 0, false) => 0,
            (1.., 2, false) => nodes[node].gain(),
            (1.., 1, true) if need != NONE => nodes[node].gain() + self.end - i64::from(need - self.least_need) * UNIT,
            _ => return NEVER,
        };
        let mut taken = (0..4).filter(|way| choice >> way & 1 != 0);
        taken.try_fold(base, |sum, way| (links[way] != NONE).then(|| sum + self.links[node][way])).unwrap_or(NEVER)
    }

    pub fn best(&self, nodes: &[Node], node: usize) -> i64 {
        let [without, with] = self.best_by_link(nodes, node, 0);
        without.max(with)
    }

    /// The worth of the best choice without link `way`, and with it.
    fn best_by_link(&self, nodes: &[Node], node: usize, way: usize) -> [i64; 2] {
        let price = |way: usize| if nodes[node].links[way] == NONE { NEVER } else { self.links[node][way] };
        let [a, b, c] = [1, 2, 3].map(|turn| price(way ^ turn));
        let (first, second) = (a.max(b).max(c), a.min(b).max(a.max(b).min(c)));
        if node == 0 {
            return [first, price(way)];
        }
        let (need, gain) = (nodes[node].need, nodes[node].gain());
        let end = if need == NONE { NEVER } else { self.end - i64::from(need - self.least_need) * UNIT };
        [(gain + first + second.max(end)).max(0), gain + price(way) + first.max(end)]
    }

    /// Moves each price to where its two cells want the link equally, which never raises the bound.
    fn level(&mut self, nodes: &[Node]) {
        for (node, way, other) in each_link(nodes) {
            let wish = |node, way| {
                let [without, with] = self.best_by_link(nodes, node, way);
                (with - without).clamp(-8 * UNIT, 8 * UNIT)
            };
            let change = (wish(other, way ^ 1) - wish(node, way)) / 2;
            self.links[node][way] += change;
            self.links[other][way ^ 1] -= change;
        }
    }

    /// Levelling alone gets stuck on ties. So first let each cell choose at random, by weights that favour worth more
    /// and more, and balance the odds on each link as Sinkhorn's method does.
    fn anneal(&mut self, nodes: &[Node], meter: &mut Meter) -> Result<(), Halt> {
        self.weights.clear();
        self.weights.extend(nodes.iter().map(|node| node.links.map(|link| f64::from(link != NONE))));
        self.endings.clear();
        self.endings.extend(nodes.iter().map(|node| 0.5f64.powi((node.need - self.least_need).min(2000) as i32)));
        let (mut base, mut end) = (2.0f64, 1.0f64);
        for _ in 0..STAGES {
            (base, end) = (base * base, end * end);
            self.weights.as_flattened_mut().iter_mut().chain(&mut self.endings).for_each(|weight| *weight *= *weight);
            self.outs.clear();
            self.outs.extend(nodes.iter().map(|node| if node.counts { 1.0 / base } else { 1.0 }));
            let clamp = |weight: f64| weight.clamp(1.0 / (base * base), base * base);
            for _ in 0..SWEEPS {
                meter.work(4 * nodes.len())?;
                for (node, way, other) in each_link(nodes) {
                    let ratio = self.odds(other, way ^ 1, end) / self.odds(node, way, end);
                    let weight = clamp(self.weights[node][way] * ratio.sqrt());
                    (self.weights[node][way], self.weights[other][way ^ 1]) = (weight, 1.0 / weight);
                }
                // Exactly one cell ends the path.
                let ends = self
                    .weights
                    .iter()
                    .zip(&self.endings)
                    .zip(&self.outs)
                    .filter(|&((_, &ending), _)| ending > 0.0)
                    .map(|((&[a, b, c, d], ending), out)| {
                        let ending = end * ending * (a + b + c + d);
                        ending / (ending + out + a * (b + c + d) + b * (c + d) + c * d)
                    });
                end = clamp(end / ends.sum::<f64>());
            }
        }
        let price =
            |weight: f64| if weight > 0.0 { (weight.log2() / base.log2() * UNIT as f64).round() as i64 } else { 0 };
        self.end = price(end);
        self.links.clear();
        self.links.resize(nodes.len(), [0; 4]);
        for (node, way, other) in each_link(nodes) {
            let price = price(self.weights[node][way]);
            (self.links[node][way], self.links[other][way ^ 1]) = (price, -price);
        }
        Ok(())
    }

    /// The odds that `node` takes link `way`.
    #[inline]
    fn odds(&self, node: usize, way: usize, end: f64) -> f64 {
        let [own, a, b, c] = [0, 1, 2, 3].map(|turn| self.weights[node][way ^ turn]);
        let (others, ending) = (a + b + c, end * self.endings[node]);
        let odds = match node {
            0 => own / others,
            _ => own * (others + ending) / (self.outs[node] + a * (b + c) + b * c + ending * others),
        };
        odds.clamp(1e-150, 1e150)
    }
}

/// Each link once: a node, its way down or right, and the node there.
fn each_link(nodes: &[Node]) -> impl Iterator<Item = (usize, usize, usize)> {
    let ways = nodes.iter().enumerate().flat_map(|(node, at)| [1, 3].map(|way| (node, way, at.links[way] as usize)));
    ways.filter(|&(_, _, other)| other != NONE as usize)
}
