//! The cells that the head reaches without waiting, and how long it can last among them.
//!
//! Until the head passes a door, or comes back to a cell, its walk is a simple path in the pocket. Such a path goes
//! through the biconnected components in the order of their tree, and never back. That bounds how late it can be
//! anywhere, and so which doors it can live to see open.
//!
//! **The colour count.** In a component, say that `same` cells have the colour of the one by which the path enters,
//! that one included, and `other` do not. Colours alternate, so a path of 2k moves takes k + 1 of the first and k of
//! the second, and one of 2k - 1 moves takes k of each, as does a cycle of 2k.
//!
//! **Food.** The tail stays put on a move that eats. So a door that is part of the body comes nearer to opening only on
//! the other moves, and a path has no more of those than its components have cells without food.

use super::biconnected::Components;
use crate::engine::meter::{Halt, Held};
use crate::engine::state::{Board, Table, Trail};
use crate::engine::tuned::context::Context;
use crate::grid::Spot;

/// No link.
pub const NONE: u32 = u32::MAX;
/// A move later than any that matters, which can still be added to.
pub const ANY_TIME: u32 = u32::MAX / 2;
/// A cell, its doors, and its share of the search for components.
const BYTES_PER_CELL: usize = size_of::<PocketCell>() + 40;

#[derive(Clone, Copy)]
pub struct PocketCell {
    pub spot: Spot,
    /// When the flood came here, and from which cell.
    pub time: u32,
    pub from: u32,
    /// The neighbours in the pocket, or `NONE`.
    pub links: [u32; 4],
    /// A simple path is here no later; and the same if moves that eat are not counted.
    pub latest: u32,
    latest_unfed: u32,
    /// Whether a cycle that holds the snake may pass here.
    pub can_loop: bool,
}

/// A cell that was not yet released when the flood came to its neighbour `from`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Door {
    pub from: u32,
    pub spot: Spot,
}

/// Where a flood may go and where it stops.
pub trait Scope {
    /// The last move at which the head may be on `spot`, an open cell; 0 for never.
    #[inline]
    fn deadline(&self, _trail: &Trail, _spot: Spot) -> u32 {
        ANY_TIME
    }

    #[inline]
    fn is_end(&self, _board: &Board<'_>, _trail: &Trail, _spot: Spot) -> bool {
        false
    }
}

/// No deadline and no end.
pub struct Anywhere;

impl Scope for Anywhere {}

/// How far a flood goes. By default it takes the whole pocket as it is.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    /// It gives up past this many cells.
    pub most_cells: Option<usize>,
    /// Cells that are released by this move count as free from the start. Every real walk is still a walk of that
    /// wider pocket until it passes one of the doors that are left, so bounds on it hold. And the doors that are left
    /// open later, so they may be out of reach where the nearest are not.
    pub released_by: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flooded {
    /// The pocket is complete.
    Closed,
    /// The head can walk to an end.
    End(Door),
    /// The flood gave up.
    Large,
}

#[derive(Default)]
pub struct Pocket {
    index: Table,
    cells: Vec<PocketCell>,
    doors: Vec<Door>,
    components: Components,
    longest_cycle: u32,
    held: Held,
}

impl Extent {
    pub fn at_most(cells: usize) -> Self {
        Self { most_cells: Some(cells), ..Self::default() }
    }
}

impl Pocket {
    #[inline]
    pub fn flood(&mut self, cx: &mut Context<'_>, scope: &impl Scope, extent: Extent) -> Result<Flooded, Halt> {
        let (board, trail, most) = (cx.board, &*cx.trail, extent.most_cells.unwrap_or(usize::MAX));
        self.index.reset(&board);
        self.cells.clear();
        self.doors.clear();
        self.add(trail.head(), trail.now(), NONE);
        let mut from = 0;
        let flooded = 'flood: loop {
            let Some(&PocketCell { spot, time, .. }) = self.cells.get(from as usize) else { break Flooded::Closed };
            cx.meter.work(4)?;
            for (way, next) in board.around(spot).into_iter().enumerate() {
                let mut link = self.index.or_max(next);
                if link == NONE {
                    if !board.is_open(next) {
                        continue;
                    }
                    let (release, deadline) = (trail.release(next), scope.deadline(trail, next));
                    if release.max(time + 1) > deadline {
                        continue;
                    } else if release > extent.released_by.max(time + 1) {
                        self.doors.push(Door { from, spot: next });
                        continue;
                    } else if scope.is_end(&board, trail, next) {
                        break 'flood Flooded::End(Door { from, spot: next });
                    }
                    link = self.add(next, time + 1, from);
                }
                self.cells[from as usize].links[way] = link;
                self.cells[link as usize].links[way ^ 1] = from;
            }
            from += 1;
            if self.cells.len() > most {
                break Flooded::Large;
            } else if from % (1 << 16) == 0 {
                cx.meter.hold(&mut self.held, self.index.bytes() + self.cells.len() * BYTES_PER_CELL)?;
            }
        };
        cx.meter.hold(&mut self.held, self.index.bytes() + self.cells.len() * BYTES_PER_CELL)?;
        Ok(flooded)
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
            latest: ANY_TIME,
            latest_unfed: ANY_TIME,
            can_loop: true,
        });
        index
    }

    /// Sets `latest` and `can_loop` in a closed pocket. Without this, they allow everything.
    pub fn measure(&mut self, cx: &mut Context<'_>, scope: &impl Scope) -> Result<(), Halt> {
        let (board, trail, cells) = (cx.board, &*cx.trail, &mut self.cells);
        self.components.split(cells.len(), |cell| cells[cell as usize].links, &mut cx.meter)?;
        let food_delays = trail.meals_delay() && trail.food().left() > 0;
        (cells[0].latest, cells[0].latest_unfed, cells[0].can_loop) = (trail.now(), trail.now(), false);
        self.longest_cycle = 0;
        for (entry, members) in self.components.iter().rev() {
            let top = cells[entry as usize];
            let flips = |cell: &PocketCell| (cell.time ^ top.time) & 1;
            let other: u32 = members.iter().map(|&member| flips(&cells[member as usize])).sum();
            let size = members.len() as u32 + 1;
            let same = size - other;
            // The longest path to a cell of the top's colour, the longest to the other colour, and the longest cycle.
            let (longest, cycle) = match board.two_colours {
                true => ([2 * other.min(same - 1), 2 * other.min(same) - 1], 2 * other.min(same)),
                false => ([size - 1; 2], size),
            };
            self.longest_cycle = self.longest_cycle.max(cycle);
            let has_food = |&&member: &&u32| trail.has_food(cells[member as usize].spot);
            let food = if food_delays { members.iter().filter(has_food).count() as u32 } else { 0 };
            let can_loop = cycle >= trail.gap() && size - food >= trail.length();
            cells[entry as usize].can_loop |= can_loop;
            for &member in members {
                let cell = &mut cells[member as usize];
                let longest = longest[flips(cell) as usize];
                cell.latest = scope.deadline(trail, cell.spot).min(top.latest + longest);
                cell.latest_unfed = top.latest_unfed + longest.min(size - 1 - food);
                cell.can_loop = can_loop;
            }
        }
        Ok(())
    }

    /// The head first, then in the flood's order.
    #[inline]
    pub fn cells(&self) -> &[PocketCell] {
        &self.cells
    }

    #[inline]
    pub fn index_of(&self, spot: Spot) -> Option<u32> {
        self.index.get(spot)
    }

    /// Needs `measure`.
    pub fn components(&self) -> &Components {
        &self.components
    }

    /// No cycle in the pocket has more cells. Needs `measure`.
    pub fn longest_cycle(&self) -> u32 {
        self.longest_cycle
    }

    pub fn can_loop(&self) -> bool {
        self.cells.iter().any(|cell| cell.can_loop)
    }

    /// All doors, in reach or not.
    pub fn doors(&self) -> &[Door] {
        &self.doors
    }

    /// The doors that the head may live to see open, each with the earliest move through it.
    #[inline]
    pub fn open_doors<'a>(
        &'a self,
        board: &'a Board<'_>,
        trail: &'a Trail,
    ) -> impl Iterator<Item = (Door, u32)> + Clone {
        self.doors.iter().filter_map(|&door| {
            let (from, release) = (&self.cells[door.from as usize], trail.release(door.spot));
            let time = board.wait(from.time + 1, release);
            let is_in_reach =
                time <= from.latest + 1 && (release <= from.latest_unfed + 1 || trail.opens(door.spot) == release);
            is_in_reach.then_some((door, time))
        })
    }

    /// The flood's way from cell `index` back to the head.
    pub fn way_back(&self, index: u32) -> impl Iterator<Item = Spot> {
        let back = |cell: &&PocketCell| self.cells.get(cell.from as usize);
        std::iter::successors(self.cells.get(index as usize), back).map(|cell| cell.spot)
    }

    /// Writes the flood's way from the head through `door`.
    pub fn write_way(&self, door: Door, walk: &mut Vec<Spot>) {
        walk.clear();
        walk.extend([door.spot].into_iter().chain(self.way_back(door.from)));
        walk.reverse();
    }
}
