//! The cells that the head reaches without waiting, and how long it can last among them.
//!
//! Until the head passes a door, or comes back to a cell, its walk is a simple path in the pocket. Such a path goes
//! through the blocks (the parts that no single cell separates) in the order of their tree, and in each block it
//! alternates colours. That bounds how late it can be anywhere, and so which doors it can live to see open.

use super::board::{Board, Table};
use super::trail::Trail;
use crate::engine::meter::{Halt, Meter};
use crate::grid::Spot;

pub const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct PocketCell {
    pub spot: Spot,
    /// When the flood came here, and from which cell.
    pub time: u32,
    from: u32,
    /// The neighbours in the pocket, or `NONE`.
    pub links: [u32; 4],
    /// A simple path is here no later.
    pub latest: u32,
    /// Whether a cycle that holds the snake may pass here.
    pub can_loop: bool,
    order: u32,
    low: u32,
    next_link: u8,
}

/// A cell that was not yet released when the flood came to its neighbour `from`.
#[derive(Clone, Copy)]
pub struct Door {
    pub from: u32,
    pub spot: Spot,
}

/// Where a flood may go and where it stops.
pub trait Bounds {
    /// The last move at which the head may be on `spot`, an open cell; 0 for never.
    fn deadline(&self, spot: Spot) -> u32;
    fn is_end(&self, spot: Spot) -> bool;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flooded {
    /// The pocket is complete.
    Closed,
    /// The head can walk to an end.
    End { from: u32, spot: Spot },
    /// The flood gave up.
    Large,
}

#[derive(Default)]
pub struct Pocket {
    pub index: Table,
    /// The head first.
    pub cells: Vec<PocketCell>,
    pub doors: Vec<Door>,
    /// Each block's cell nearest the head, and the end of its other cells in `members`. Leaves come first.
    blocks: Vec<(u32, u32)>,
    members: Vec<u32>,
    path: Vec<u32>,
    open: Vec<u32>,
}

impl Pocket {
    /// Floods up to `most` cells. Cells released by move `free_by` count as free from the start, which only adds room.
    #[inline]
    pub fn flood(
        &mut self,
        board: &Board<'_>,
        trail: &Trail,
        bounds: &impl Bounds,
        (most, free_by): (usize, u32),
        meter: &mut Meter,
    ) -> Result<Flooded, Halt> {
        self.index.reset(board);
        self.cells.clear();
        self.doors.clear();
        self.add(trail.head(), trail.now(), NONE);
        let mut from = 0;
        while let Some(&PocketCell { spot, time, .. }) = self.cells.get(from as usize) {
            meter.work(2)?;
            for (way, next) in board.around(spot).into_iter().enumerate() {
                let mut link = self.index.or_max(next);
                if link == NONE {
                    if !board.is_open(next) {
                        continue;
                    }
                    let (release, deadline) = (trail.release(next), bounds.deadline(next));
                    if release.max(time + 1) > deadline {
                        continue;
                    } else if release > free_by.max(time + 1) {
                        self.doors.push(Door { from, spot: next });
                        continue;
                    } else if bounds.is_end(next) {
                        return Ok(Flooded::End { from, spot: next });
                    }
                    link = self.add(next, time + 1, from);
                }
                self.cells[from as usize].links[way] = link;
                self.cells[link as usize].links[way ^ 1] = from;
            }
            from += 1;
            if self.cells.len() > most {
                return Ok(Flooded::Large);
            }
        }
        meter.hold(self.bytes())?;
        Ok(Flooded::Closed)
    }

    #[inline]
    fn add(&mut self, spot: Spot, time: u32, from: u32) -> u32 {
        let (index, links) = (self.cells.len() as u32, [NONE; 4]);
        self.index.set(spot, index);
        self.cells.push(PocketCell {
            spot,
            time,
            from,
            links,
            latest: NONE - 1,
            can_loop: true,
            order: 0,
            low: 0,
            next_link: 0,
        });
        index
    }

    /// Sets `latest` and `can_loop` in a closed pocket. Without this, they allow everything.
    pub fn measure(
        &mut self,
        board: &Board<'_>,
        gap: u32,
        bounds: &impl Bounds,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        self.split_blocks(meter)?;
        (self.cells[0].latest, self.cells[0].can_loop) = (self.cells[0].time, false);
        for block in (0..self.blocks.len()).rev() {
            let (top, members) = (self.cells[self.blocks[block].0 as usize], self.block_range(block));
            let members = &self.members[members];
            let flips = |cell: &PocketCell| (cell.time ^ top.time) & 1;
            let other: u32 = members.iter().map(|&member| flips(&self.cells[member as usize])).sum();
            let size = members.len() as u32 + 1;
            let same = size - other;
            // The longest path to a cell of the top's colour, the longest to the other colour, and the longest cycle.
            let (longest, cycle) = match board.two_colours {
                true => ([2 * other.min(same - 1), 2 * other.min(same) - 1], 2 * other.min(same)),
                false => ([size - 1; 2], size),
            };
            self.cells[self.blocks[block].0 as usize].can_loop |= cycle >= gap;
            for &member in members {
                let cell = &mut self.cells[member as usize];
                cell.latest = bounds.deadline(cell.spot).min(top.latest + longest[flips(cell) as usize]);
                cell.can_loop = cycle >= gap;
            }
        }
        Ok(())
    }

    fn block_range(&self, block: usize) -> std::ops::Range<usize> {
        block.checked_sub(1).map_or(0, |before| self.blocks[before].1 as usize)..self.blocks[block].1 as usize
    }

    /// Hopcroft and Tarjan's search for blocks, on a stack of its own.
    fn split_blocks(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        self.blocks.clear();
        self.members.clear();
        self.open.clear();
        self.path.clear();
        let (mut at, mut count) = (0, 1);
        (self.cells[0].order, self.cells[0].low) = (1, 1);
        'search: loop {
            let PocketCell { links, next_link, mut low, .. } = self.cells[at as usize];
            for way in next_link..4 {
                let link = links[usize::from(way)];
                let Some(next) = self.cells.get_mut(link as usize) else { continue };
                if next.order != 0 {
                    low = low.min(next.order);
                    continue;
                }
                meter.work(2)?;
                count += 1;
                (next.order, next.low) = (count, count);
                (self.cells[at as usize].next_link, self.cells[at as usize].low) = (way + 1, low);
                self.path.push(std::mem::replace(&mut at, link));
                self.open.push(link);
                continue 'search;
            }
            let Some(parent) = self.path.pop() else { return Ok(()) };
            let above = &mut self.cells[parent as usize];
            above.low = above.low.min(low);
            if low >= above.order {
                let first = self.open.iter().rposition(|&cell| cell == at).unwrap_or(0);
                self.members.extend(self.open.drain(first..));
                self.blocks.push((parent, self.members.len() as u32));
            }
            at = parent;
        }
    }

    /// Adds to the marked cells all that a simple path from the head to one of them can use. Needs `measure`.
    pub fn mark_ways(&self, marks: &mut [bool]) {
        for block in 0..self.blocks.len() {
            let members = &self.members[self.block_range(block)];
            if members.iter().any(|&member| marks[member as usize]) {
                members.iter().chain([&self.blocks[block].0]).for_each(|&member| marks[member as usize] = true);
            }
        }
    }

    /// The doors that the head may live to see open, each with the earliest move through it.
    #[inline]
    pub fn open_doors(&self, board: &Board<'_>, trail: &Trail) -> impl Iterator<Item = (Door, u32)> {
        self.doors.iter().filter_map(|&door| {
            let from = &self.cells[door.from as usize];
            let time = board.wait(from.time + 1, trail.release(door.spot));
            (time <= from.latest + 1).then_some((door, time))
        })
    }

    /// The flood's way from cell `index` back to the head.
    pub fn way_back(&self, index: u32) -> impl Iterator<Item = Spot> {
        std::iter::successors(self.cells.get(index as usize), |cell| self.cells.get(cell.from as usize))
            .map(|cell| cell.spot)
    }

    /// Writes words that fix the pocket's cells and their releases: the flood's order depends on nothing else.
    pub fn write_key(&self, trail: &Trail, key: &mut Vec<u32>) {
        key.extend([trail.head(), self.cells.len() as u32]);
        let links = |cell: &PocketCell| cell.links.iter().fold(0, |bits, &link| bits << 1 | u32::from(link != NONE));
        key.extend(self.cells.chunks(8).map(|cells| cells.iter().fold(0, |word, cell| word << 4 | links(cell))));
        for cell in self.cells[1..].iter().filter(|cell| trail.release(cell.spot) > trail.now() + 1) {
            key.extend([cell.spot, trail.release(cell.spot) - trail.now()]);
        }
        key.push(0);
    }

    pub fn bytes(&self) -> usize {
        self.cells.len() * (size_of::<PocketCell>() + 20)
    }
}
