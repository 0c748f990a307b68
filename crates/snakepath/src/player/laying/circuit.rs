//! A cycle through as many cells as can be found, and stand-ins for the others.

use super::map::{Map, NOWHERE};
use crate::cover::{Completion, Cover, Node};
use crate::random::Rng;

/// The work of [`Cover`] that one try at joining may take, for each cell and in all.
const JOINING_PER_CELL: u64 = 400;
const MOST_JOINING: u64 = 4_000_000;
/// The search gives up after this much work.
const MOST_WORK: u64 = 12_000_000;
/// If the cycles will not join, one more cell is left out, this many times.
const SACRIFICES: usize = 3;
/// The places that are tried for each stand-in.
const PLACES: usize = 24;

/// A cell off the cycle that may take the place of its diagonal neighbour, the `double`, between `before` and `after`.
#[derive(Clone, Copy)]
pub struct StandIn {
    pub cell: u32,
    pub before: u32,
    pub double: u32,
    pub after: u32,
}

#[derive(Clone)]
pub struct Circuit {
    pub cycle: Vec<u32>,
    pub stand_ins: Vec<StandIn>,
}

impl Circuit {
    /// Favours 2 x 2 blocks at `offset`. `None` if it finds no cycle.
    pub fn find(map: &Map, offset: (u32, u32), rng: &mut Rng) -> Option<Self> {
        let mut search = Search { map, cover: map.graph.cover(), lost_work: 0 };
        search.leave_out_dead_ends();
        map.graph.prefer_blocks(&mut search.cover, offset);
        let mut best: Option<Self> = None;
        for _ in 0..=SACRIFICES {
            if !search.complete(rng) {
                break;
            }
            search.cover.join(rng, MOST_JOINING.min(JOINING_PER_CELL * u64::from(map.len())));
            let mut cycles = search.cycles();
            let Some(longest) = (0..cycles.len()).max_by_key(|&index| cycles[index].len()) else { break };
            let circuit = Self::round(map, cycles.swap_remove(longest));
            if best.as_ref().is_none_or(|best| circuit.worth() > best.worth()) {
                best = Some(circuit);
            }
            if cycles.is_empty() {
                break;
            }
            for stray in cycles {
                search.leave_out(stray[rng.below(stray.len())]);
            }
        }
        best
    }

    /// The cells on which food can be eaten, and then those that a snake can fill.
    pub fn worth(&self) -> (usize, usize) {
        (self.cycle.len() + self.stand_ins.len(), self.cycle.len())
    }

    pub fn reverse(&mut self) {
        self.cycle.reverse();
        for stand_in in &mut self.stand_ins {
            std::mem::swap(&mut stand_in.before, &mut stand_in.after);
        }
    }

    /// Each cell of the cycle with the next.
    pub fn steps(&self) -> impl Iterator<Item = (u32, u32)> {
        self.cycle.iter().copied().zip(self.cycle.iter().copied().cycle().skip(1))
    }

    fn round(map: &Map, nodes: Vec<Node>) -> Self {
        let mut circuit = Self { cycle: nodes.into_iter().map(|node| node + 1).collect(), stand_ins: Vec::new() };
        let (mut next, mut is_taken) = (vec![NOWHERE; map.sides.len()], vec![false; map.sides.len()]);
        circuit.steps().for_each(|(from, to)| next[from as usize] = to);
        for cell in map.numbers().filter(|&cell| next[cell as usize] == NOWHERE) {
            let mut bends =
                map.squares(cell).flat_map(|[one, double, other]| [[one, double, other], [other, double, one]]);
            let fits = |bend: &[u32; 3]| {
                bend.windows(2).all(|step| next[step[0] as usize] == step[1])
                    && bend.iter().all(|&cell| !is_taken[cell as usize])
            };
            if let Some(bend @ [before, double, after]) = bends.find(fits) {
                bend.into_iter().for_each(|cell| is_taken[cell as usize] = true);
                circuit.stand_ins.push(StandIn { cell, before, double, after });
            }
        }
        circuit
    }
}

struct Search<'a> {
    map: &'a Map,
    cover: Cover,
    /// The work on copies of the cover that were thrown away.
    lost_work: u64,
}

impl Search<'_> {
    fn leave_out_dead_ends(&mut self) {
        let mut doubtful: Vec<_> = self.cover.nodes().collect();
        while let Some(node) = doubtful.pop() {
            if self.cover.wanted(node) > 0 && self.cover.live_neighbors(node).count() < 2 {
                self.leave_out(node);
                doubtful.extend(self.cover.live_neighbors(node));
            }
        }
    }

    fn leave_out(&mut self, node: Node) {
        for (_, edge) in self.cover.links(node).to_vec() {
            self.cover.release(edge);
        }
        self.cover.want(node, 0);
    }

    /// Leaves out cells until the rest has a cover. Returns false if that takes too long.
    fn complete(&mut self, rng: &mut Rng) -> bool {
        let mut lacking: Vec<_> = Vec::new();
        loop {
            if lacking.is_empty() {
                lacking.extend(self.cover.nodes().rev().filter(|&node| self.cover.lack(node) > 0));
            }
            let Some(node) = lacking.pop() else { return true };
            while self.cover.lack(node) > 0 {
                if self.cover.work() + self.lost_work > MOST_WORK {
                    return false;
                }
                let failure = self.cover.mend(node);
                if failure == Completion::Unsure && self.cover.complete() == Completion::Done {
                    return true;
                }
                if failure != Completion::Done && self.cover.lack(node) > 0 && !self.add_stand_in(rng) {
                    self.leave_out(node);
                }
            }
        }
    }

    /// After a failed search, leaves out one of the cells that it reached, with the cycle bent round it.
    fn add_stand_in(&mut self, rng: &mut Rng) -> bool {
        // A stand-in in a corner takes the fewest streets away.
        let by_sides =
            |&node: &Node| (self.cover.live_neighbors(node).count() as u32 * 1024 + rng.below(1024) as u32, node);
        let mut nodes: Vec<_> = self.cover.reached().iter().map(by_sides).collect();
        nodes.sort_unstable();
        let squares = nodes.into_iter().flat_map(|(_, node)| {
            self.map.squares(node + 1).map(move |[before, double, after]| [node, before - 1, double - 1, after - 1])
        });
        let is_untouched = |&node: &Node| {
            self.cover.wanted(node) > 0 && self.cover.links(node).iter().all(|&(_, edge)| !self.cover.is_held(edge))
        };
        let squares: Vec<_> = squares.filter(|square| square.iter().all(is_untouched)).take(PLACES).collect();
        let lack = |cover: &Cover| cover.nodes().map(|node| u32::from(cover.lack(node))).sum::<u32>();
        for square in squares {
            let bent = self.bent_round(square);
            self.lost_work += bent.nodes().len() as u64 / 2;
            if lack(&bent) < lack(&self.cover) {
                self.cover = bent;
                return true;
            }
            self.lost_work += bent.work() - self.cover.work();
        }
        false
    }

    fn bent_round(&self, square: [Node; 4]) -> Cover {
        let ([node, before, double, after], mut cover) = (square, self.cover.clone());
        cover.want(node, 0);
        for end in [before, after] {
            cover.fix(self.cover.edge_between(end, double).expect("the side of a square"));
        }
        for &(next, _) in square.iter().flat_map(|&corner| self.cover.links(corner)) {
            while cover.lack(next) > 0 && cover.mend(next) == Completion::Done {}
        }
        cover
    }

    fn cycles(&self) -> Vec<Vec<Node>> {
        let (mut cycles, mut is_seen) = (Vec::new(), vec![false; self.cover.nodes().len()]);
        for first in self.cover.nodes().filter(|&node| self.cover.wanted(node) > 0) {
            if !is_seen[first as usize] {
                let cycle = self.cover.line_from(first);
                cycle.iter().for_each(|&node| is_seen[node as usize] = true);
                cycles.push(cycle);
            }
        }
        cycles
    }
}
