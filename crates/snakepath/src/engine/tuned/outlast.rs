//! Can the head last in its pocket until some door opens? That is a longest path, which the frontier search decides.

use super::Run;
use super::dive::Verdict;
use super::frontier::Frontier;
use super::order::Order;
use super::pad::Terms;
use super::pocket::{Flooded, NONE};
use super::prices::{Node, Prices};
use super::survive::ToTrail;
use super::within::Within;
use crate::engine::meter::Halt;

/// The work of pricing one cell, in the meter's units; less effort than that is better spent on diving.
const SETUP_PER_CELL: u64 = 256;

#[derive(Default)]
pub struct Outlast {
    /// The pocket's cells that matter, the head first, and for each its index in the pocket.
    nodes: Vec<Node>,
    sources: Vec<u32>,
    marks: Vec<bool>,
    numbers: Vec<u32>,
    prices: Prices,
    order: Order,
    frontier: Frontier,
}

impl Run<'_> {
    /// Follows up a dive of [`Run::survive`] that stayed open.
    pub fn outlast_for_ever(&mut self, or_goal: bool, effort: u64) -> Result<Verdict, Halt> {
        let (board, root, bounds) = (self.board, self.trail.mark(), ToTrail { trail: self.trail, or_goal });
        let most = self.most_cells(effort);
        if most == 0 || self.pocket.flood(&board, self.trail, &bounds, (most, 0), self.meter)? != Flooded::Closed {
            return Ok(Verdict::Open);
        }
        self.pocket.measure(&board, self.trail.gap(), &bounds, self.meter)?;
        let can_loop = self.pocket.cells.iter().any(|cell| cell.can_loop);
        let verdict = self.path_to_door(effort)?;
        if verdict == Verdict::Yes && self.pad(Terms { ends: (0, u32::MAX), fixed: 0, stirs: 0 })? {
            if self.trail.closed_loop().is_some() || or_goal && self.trail.is_goal(self.trail.head()) {
                return Ok(Verdict::Yes);
            }
            self.trail.rewind(root);
        }
        Ok(if verdict == Verdict::No && !can_loop { verdict } else { Verdict::Open })
    }

    /// Follows up a dive for a route within the limit that stayed open.
    pub fn outlast_within(&mut self, effort: u64) -> Result<Verdict, Halt> {
        let (root, now) = (self.trail.mark(), self.trail.now());
        for free_by in self.pockets_to_try(effort)?.into_iter().flatten() {
            match self.outlast_pocket(free_by, effort)? {
                Verdict::No => return Ok(Verdict::No),
                Verdict::Open => continue,
                Verdict::Yes => {}
            }
            let door = self.padder.walk[self.padder.walk.len() - 1];
            let deadline = self.live.limit - self.live.to_go.or_max(door);
            self.padder.shorten(&self.board, (deadline - now) as usize);
            if self.pad(Terms { ends: (0, deadline), fixed: 0, stirs: 0 })? {
                let mut quest = Within::new(self, self.stirs(effort / 2));
                if self.dive(&mut quest, effort / 2)? == Verdict::Yes {
                    return Ok(Verdict::Yes);
                }
                self.trail.rewind(root);
            }
        }
        Ok(Verdict::Open)
    }

    /// Whether the frontier search shows that no route is within the limit.
    pub fn refute_by_frontier(&mut self, effort: u64) -> Result<bool, Halt> {
        for free_by in self.pockets_to_try(effort)?.into_iter().flatten() {
            if self.outlast_pocket(free_by, effort)? == Verdict::No {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn most_cells(&self, effort: u64) -> usize {
        match (self.rules.frontier, self.rules.head_start) {
            (false, _) => 0,
            (true, false) => usize::MAX,
            (true, true) => (effort / SETUP_PER_CELL) as usize,
        }
    }

    /// The pocket as it is, and the widest one that still has no exit: its doors are the longest wait on every route.
    fn pockets_to_try(&mut self, effort: u64) -> Result<[Option<u32>; 2], Halt> {
        let (board, most) = (self.board, self.most_cells(effort));
        if most == 0 || self.pocket.flood(&board, self.trail, self.live, (most, 0), self.meter)? != Flooded::Closed {
            return Ok([None; 2]);
        }
        let (cells, mut closed, mut open) = (self.pocket.cells.len(), (0, 0), self.live.limit);
        while closed.0 + 1 < open {
            let free_by = closed.0.midpoint(open);
            match self.pocket.flood(&board, self.trail, self.live, (most, free_by), self.meter)? {
                Flooded::Closed => closed = (free_by, self.pocket.cells.len()),
                _ => open = free_by,
            }
        }
        Ok([Some(0), (closed.1 > cells).then_some(closed.0)])
    }

    fn outlast_pocket(&mut self, free_by: u32, effort: u64) -> Result<Verdict, Halt> {
        let (board, gap) = (self.board, self.trail.gap());
        self.pocket.flood(&board, self.trail, self.live, (usize::MAX, free_by), self.meter)?;
        self.pocket.measure(&board, gap, self.live, self.meter)?;
        let can_loop =
            self.pocket.cells.iter().any(|cell| cell.can_loop && self.live.allows(cell.spot, cell.time + gap));
        Ok(match self.path_to_door(effort)? {
            Verdict::No if can_loop => Verdict::Open,
            verdict => verdict,
        })
    }

    /// Is there a simple path in the measured pocket that ends at a door no sooner than that opens? On `Yes` the
    /// padder holds it, with the door.
    fn path_to_door(&mut self, effort: u64) -> Result<Verdict, Halt> {
        let (board, pocket, now) = (self.board, &*self.pocket, self.trail.now());
        let Outlast { nodes, sources, marks, numbers, prices, order, frontier } = &mut *self.outlast;
        marks.clear();
        marks.resize(pocket.cells.len(), false);
        pocket.open_doors(&board, self.trail).for_each(|(door, _)| marks[door.from as usize] = true);
        pocket.mark_ways(marks);
        if !marks[0] {
            return Ok(Verdict::No);
        }
        sources.clear();
        sources.extend((0..).zip(&*marks).filter(|&(_, &marked)| marked).map(|(source, _)| source));
        numbers.clear();
        numbers.resize(marks.len(), NONE);
        (0..).zip(&*sources).for_each(|(number, &source)| numbers[source as usize] = number);
        nodes.clear();
        nodes.extend(sources.iter().map(|&source| {
            let cell = &pocket.cells[source as usize];
            let links = cell.links.map(|link| numbers.get(link as usize).copied().unwrap_or(NONE));
            Node { cell: board.cell(cell.spot), links, need: NONE }
        }));
        for (door, time) in pocket.open_doors(&board, self.trail) {
            let need = &mut nodes[numbers[door.from as usize] as usize].need;
            *need = (time - 1 - now).min(*need);
        }
        if nodes[0].need != NONE || !order.choose(nodes, self.meter)? {
            return Ok(Verdict::Open);
        }
        let Some(slack) = prices.settle(nodes, self.meter)? else { return Ok(Verdict::No) };
        let beam = (effort as usize / nodes.len() / 4).max(1);
        let verdict = frontier.search(nodes, &order.best, prices, (slack, beam), self.meter)?;
        if verdict == Verdict::Yes {
            let spot = |node: u32| pocket.cells[sources[node as usize] as usize].spot;
            self.padder.walk.clear();
            self.padder.walk.extend(frontier.path(nodes).map(spot));
            let end = frontier.path(nodes).last().map(|node| sources[node as usize]);
            let doors = pocket.open_doors(&board, self.trail).filter(|(door, _)| Some(door.from) == end);
            self.padder.walk.extend(doors.min_by_key(|&(_, time)| time).map(|(door, _)| door.spot));
        }
        Ok(verdict)
    }
}
