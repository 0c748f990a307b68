//! Is there a simple path in the pocket that is long enough? This settles the tight pockets that counting cannot.

mod filling;
mod frontier;
mod lagrangian;
mod sweep;

use rustc_hash::FxHashMap;

use self::filling::Filling;
use self::frontier::{Frontier, Task};
use self::lagrangian::{Lagrangian, Node};
use self::sweep::Sweep;
use super::biconnected::Components;
use super::pocket::{Door, NONE, Pocket};
use crate::Cell;
use crate::engine::meter::{Halt, Held};
use crate::engine::tuned::context::{Context, Decision};
use crate::engine::tuned::rule::Rule;
use crate::grid::Spot;

/// The work of covering one cell, and of pricing it. With less effort than that, depth-first search spends it better.
const COVERING_PER_CELL: u64 = 64;
const PRICING_PER_CELL: u64 = 256;
/// Covers get this share of the effort: a few tries before the frontier programme, and the rest after it.
const COVERS_SHARE: u64 = 4;
/// A node, its prices and weights, its places in the sweeps, and its share of a cover.
const BYTES_PER_NODE: usize = 320;

/// A cell of the pocket on which a path may end, if it has at least `need` moves.
#[derive(Clone, Copy)]
pub struct End {
    pub cell: u32,
    pub need: u32,
}

#[derive(Default)]
pub struct LongestPath {
    /// The pocket's cells that matter, the head first.
    nodes: Vec<Node>,
    /// For each cell of the pocket, its node or `NONE`.
    numbers: Vec<u32>,
    components: Components,
    bound: Lagrangian,
    sweep: Sweep,
    frontier: Frontier,
    held: Held,
}

impl LongestPath {
    /// The largest pocket that is worth a try with this much effort.
    pub fn most_cells(cx: &Context<'_>, effort: u64) -> usize {
        match (cx.switches.uses(Rule::LongestPath), cx.switches.uses(Rule::HeadStart)) {
            (false, _) => 0,
            (true, false) => usize::MAX,
            (true, true) => (effort / COVERING_PER_CELL) as usize,
        }
    }

    /// Is there a simple path in the measured pocket that comes to a door no sooner than that opens? On `Yes`, `walk`
    /// is that path with the door; it has not been played.
    pub fn reach_door(
        &mut self,
        cx: &mut Context<'_>,
        pocket: &Pocket,
        effort: u64,
        walk: &mut Vec<Spot>,
    ) -> Result<Decision, Halt> {
        let doors: Vec<_> = pocket.open_doors(&cx.board, cx.trail).collect();
        self.reach_one_of(cx, pocket, &doors, &[], effort, walk)
    }

    /// Like [`LongestPath::reach_door`], for some of the open doors and a path that keeps off the `barred` cells.
    pub fn reach_one_of(
        &mut self,
        cx: &mut Context<'_>,
        pocket: &Pocket,
        doors: &[(Door, u32)],
        barred: &[u32],
        effort: u64,
        walk: &mut Vec<Spot>,
    ) -> Result<Decision, Halt> {
        let (trail, doors) = (&*cx.trail, doors.iter().copied());
        let only_unfed_moves_count = trail.meals_delay()
            && pocket.cells()[1..].iter().any(|cell| trail.has_food(cell.spot))
            && doors.clone().all(|(door, _)| trail.opens(door.spot) < trail.release(door.spot));
        let end_of = |(door, time): (Door, u32)| {
            let time = if only_unfed_moves_count { trail.release(door.spot) } else { time };
            End { cell: door.from, need: time - 1 - trail.now() }
        };
        let ends: Vec<_> = doors.clone().map(end_of).collect();
        self.list_nodes(cx, pocket, &ends, barred)?;
        for node in self.nodes.iter_mut().filter(|_| only_unfed_moves_count) {
            node.counts = !cx.trail.has_food(cx.board.spot(node.cell));
        }
        let decision = self.search(cx, effort, walk)?;
        if decision == Decision::Yes {
            let end = walk.last().and_then(|&end| pocket.index_of(end));
            let doors = doors.filter(|(door, _)| Some(door.from) == end);
            walk.extend(doors.min_by_key(|&(_, time)| time).map(|(door, _)| door.spot));
        }
        Ok(decision)
    }

    /// Is there a simple path of `moves` moves or more in the measured pocket? On `Yes`, `walk` is one.
    pub fn of_length(
        &mut self,
        cx: &mut Context<'_>,
        pocket: &Pocket,
        moves: u32,
        effort: u64,
        walk: &mut Vec<Spot>,
    ) -> Result<Decision, Halt> {
        let late_enough = (0..).zip(pocket.cells()).filter(|(_, cell)| cell.latest >= cx.trail.now() + moves);
        let ends: Vec<_> = late_enough.map(|(cell, _)| End { cell, need: moves }).collect();
        self.list_nodes(cx, pocket, &ends, &[])?;
        self.search(cx, effort, walk)
    }

    /// The number of paths from the first of `cells` through all the others to an end; `None` if the effort is too little.
    pub fn count_lines(
        &mut self,
        cx: &mut Context<'_>,
        cells: &[Cell],
        is_end: impl Fn(Cell) -> bool,
        effort: u64,
    ) -> Result<Option<u64>, Halt> {
        let Self { nodes, bound, sweep, frontier, held, .. } = self;
        let numbers: FxHashMap<Spot, u32> = cells.iter().map(|&cell| cx.board.spot(cell)).zip(0..).collect();
        nodes.clear();
        nodes.extend(cells.iter().map(|&cell| {
            let links = cx.board.around(cx.board.spot(cell)).map(|next| numbers.get(&next).copied().unwrap_or(NONE));
            Node { cell, links, need: if is_end(cell) { 0 } else { NONE }, counts: true }
        }));
        cx.meter.hold(held, nodes.len() * BYTES_PER_NODE)?;
        if !sweep.choose(nodes, &mut cx.meter)? {
            return Ok(None);
        }
        bound.clear(nodes);
        frontier.count(Task { nodes, order: &sweep.best, bound, slack: 0, beam: beam(nodes, effort) }, &mut cx.meter)
    }

    /// Keeps the cells that a simple path from the head to an end can use: the components on the way there.
    fn list_nodes(&mut self, cx: &mut Context<'_>, pocket: &Pocket, ends: &[End], barred: &[u32]) -> Result<(), Halt> {
        let Self { nodes, numbers, components, .. } = self;
        let links = |cell: u32| {
            pocket.cells()[cell as usize].links.map(|link| if barred.contains(&link) { NONE } else { link })
        };
        components.split(pocket.cells().len(), links, &mut cx.meter)?;
        let mut leads_to_end = vec![false; pocket.cells().len()];
        ends.iter().for_each(|end| leads_to_end[end.cell as usize] = true);
        numbers.clear();
        numbers.resize(pocket.cells().len(), NONE);
        for (top, members) in components.iter() {
            if members.iter().any(|&member| leads_to_end[member as usize]) {
                leads_to_end[top as usize] = true;
                members.iter().for_each(|&member| numbers[member as usize] = 0);
            }
        }
        if leads_to_end[0] {
            numbers[0] = 0;
        }
        for (place, number) in (0..).zip(numbers.iter_mut().filter(|number| **number != NONE)) {
            *number = place;
        }
        nodes.clear();
        nodes.extend(pocket.cells().iter().zip(&*numbers).filter(|&(_, &number)| number != NONE).map(|(cell, _)| {
            let links = cell.links.map(|link| numbers.get(link as usize).copied().unwrap_or(NONE));
            Node { cell: cx.board.cell(cell.spot), links, need: NONE, counts: true }
        }));
        for end in ends {
            if let Some(node) = nodes.get_mut(numbers[end.cell as usize] as usize) {
                node.need = end.need.min(node.need);
            }
        }
        Ok(())
    }

    fn search(&mut self, cx: &mut Context<'_>, effort: u64, walk: &mut Vec<Spot>) -> Result<Decision, Halt> {
        let cells = self.nodes.len();
        cx.meter.hold(&mut self.held, cells * BYTES_PER_NODE)?;
        let Some(head) = self.nodes.first() else { return Ok(Decision::No) };
        if head.need != NONE {
            return Ok(Decision::Open);
        }
        let pricing = PRICING_PER_CELL * cells as u64;
        let mut decision = self.by_covers(cx, pricing.min(effort / COVERS_SHARE), walk)?;
        if decision == Decision::Open && (effort >= pricing || !cx.switches.uses(Rule::HeadStart)) {
            decision = self.by_frontier(cx, effort, walk)?;
        }
        if decision == Decision::Open && effort / COVERS_SHARE > pricing {
            decision = self.by_covers(cx, effort / COVERS_SHARE, walk)?;
        }
        Ok(decision)
    }

    fn by_covers(&self, cx: &mut Context<'_>, effort: u64, walk: &mut Vec<Spot>) -> Result<Decision, Halt> {
        if self.nodes.len() > Filling::MOST_CELLS || !cx.switches.uses(Rule::Filling) {
            return Ok(Decision::Open);
        }
        let decision = Filling::new(cx, &self.nodes).search(cx, effort, walk)?;
        cx.switches.credit(Rule::Filling, decision != Decision::Open);
        Ok(decision)
    }

    fn by_frontier(&mut self, cx: &mut Context<'_>, effort: u64, walk: &mut Vec<Spot>) -> Result<Decision, Halt> {
        let Self { nodes, bound, sweep, frontier, .. } = self;
        let decision = match bound.settle(nodes, &mut cx.meter)? {
            None => Decision::No,
            Some(_) if !sweep.choose(nodes, &mut cx.meter)? => Decision::Open,
            Some(slack) => frontier
                .find(Task { nodes, order: &sweep.best, bound, slack, beam: beam(nodes, effort) }, &mut cx.meter)?,
        };
        if decision == Decision::Yes {
            walk.clear();
            walk.extend(frontier.path(nodes).map(|node| cx.board.spot(nodes[node as usize].cell)));
        }
        cx.switches.credit(Rule::LongestPath, decision != Decision::Open);
        Ok(decision)
    }
}

/// The states that the frontier programme can keep within `effort`.
fn beam(nodes: &[Node], effort: u64) -> usize {
    (effort as usize / nodes.len() / 4).max(1)
}
