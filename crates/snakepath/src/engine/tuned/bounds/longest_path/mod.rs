//! Is there a simple path in the pocket that is long enough? This settles the tight pockets that counting cannot.

mod frontier;
mod lagrangian;
mod sweep;

use rustc_hash::FxHashMap;

use self::frontier::{Frontier, Task};
use self::lagrangian::{Lagrangian, Node};
use self::sweep::Sweep;
use super::pocket::{NONE, Pocket};
use crate::Cell;
use crate::engine::meter::{Halt, Held};
use crate::engine::tuned::context::{Context, Decision};
use crate::engine::tuned::rule::Rule;
use crate::grid::Spot;

/// The work of pricing one cell. With less effort than that, depth-first search spends it better.
const SETUP_PER_CELL: u64 = 256;
/// A node, its prices and weights, and its places in the sweeps.
const BYTES_PER_NODE: usize = 192;

/// A cell of the pocket on which a path may end, if it has at least `need` moves.
#[derive(Clone, Copy)]
pub struct End {
    pub cell: u32,
    pub need: u32,
}

#[derive(Default)]
pub struct LongestPath {
    /// The pocket's cells that matter, the head first, and for each its index in the pocket.
    nodes: Vec<Node>,
    sources: Vec<u32>,
    /// For each cell of the pocket, its node or `NONE`.
    numbers: Vec<u32>,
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
            (true, true) => (effort / SETUP_PER_CELL) as usize,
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
        let (board, trail) = (cx.board, &*cx.trail);
        let doors = pocket.open_doors(&board, trail);
        let only_unfed_moves_count = trail.meals_delay()
            && pocket.cells()[1..].iter().any(|cell| trail.has_food(cell.spot))
            && doors.clone().all(|(door, _)| trail.opens(door.spot) < trail.release(door.spot));
        let ends = doors.map(|(door, time)| {
            let time = if only_unfed_moves_count { trail.release(door.spot) } else { time };
            End { cell: door.from, need: time - 1 - trail.now() }
        });
        self.list_nodes(cx, pocket, ends, |spot| !(only_unfed_moves_count && trail.has_food(spot)));
        let decision = self.search(cx, pocket, effort, walk)?;
        if decision == Decision::Yes {
            let end = walk.last().and_then(|&end| pocket.index_of(end));
            let doors = pocket.open_doors(&board, cx.trail).filter(|(door, _)| Some(door.from) == end);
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
        self.list_nodes(cx, pocket, late_enough.map(|(cell, _)| End { cell, need: moves }), |_| true);
        self.search(cx, pocket, effort, walk)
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
    fn list_nodes(
        &mut self,
        cx: &Context<'_>,
        pocket: &Pocket,
        ends: impl Iterator<Item = End> + Clone,
        counts: impl Fn(Spot) -> bool,
    ) {
        let Self { nodes, sources, numbers, .. } = self;
        numbers.clear();
        numbers.resize(pocket.cells().len(), NONE);
        ends.clone().for_each(|end| numbers[end.cell as usize] = 0);
        for (top, members) in pocket.components().iter() {
            if members.iter().any(|&member| numbers[member as usize] != NONE) {
                members.iter().chain([&top]).for_each(|&member| numbers[member as usize] = 0);
            }
        }
        sources.clear();
        sources.extend((0..).zip(&*numbers).filter(|&(_, &number)| number != NONE).map(|(source, _)| source));
        (0..).zip(&*sources).for_each(|(number, &source)| numbers[source as usize] = number);
        nodes.clear();
        nodes.extend(sources.iter().map(|&source| {
            let cell = &pocket.cells()[source as usize];
            let links = cell.links.map(|link| numbers.get(link as usize).copied().unwrap_or(NONE));
            Node { cell: cx.board.cell(cell.spot), links, need: NONE, counts: counts(cell.spot) }
        }));
        for end in ends {
            let need = &mut nodes[numbers[end.cell as usize] as usize].need;
            *need = end.need.min(*need);
        }
    }

    fn search(
        &mut self,
        cx: &mut Context<'_>,
        pocket: &Pocket,
        effort: u64,
        walk: &mut Vec<Spot>,
    ) -> Result<Decision, Halt> {
        let Self { nodes, sources, bound, sweep, frontier, .. } = self;
        cx.meter.hold(&mut self.held, nodes.len() * BYTES_PER_NODE)?;
        let Some(head) = nodes.first() else { return Ok(Decision::No) };
        if head.need != NONE {
            return Ok(Decision::Open);
        }
        let decision = match bound.settle(nodes, &mut cx.meter)? {
            None => Decision::No,
            Some(_) if !sweep.choose(nodes, &mut cx.meter)? => Decision::Open,
            Some(slack) => frontier
                .find(Task { nodes, order: &sweep.best, bound, slack, beam: beam(nodes, effort) }, &mut cx.meter)?,
        };
        if decision == Decision::Yes {
            walk.clear();
            walk.extend(frontier.path(nodes).map(|node| pocket.cells()[sources[node as usize] as usize].spot));
        }
        cx.switches.credit(Rule::LongestPath, decision != Decision::Open);
        Ok(decision)
    }
}

/// The states that the frontier programme can keep within `effort`.
fn beam(nodes: &[Node], effort: u64) -> usize {
    (effort as usize / nodes.len() / 4).max(1)
}
