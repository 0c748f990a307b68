//! Who reaches which cells first: one flood from our head and one from all the rivals' heads, taking steps together.

use super::Battle;
use super::bits::{Bits, Window};
use super::zone::Zone;
use crate::Cell;

/// No flood goes on for more moves.
pub const MOST_MOVES: usize = 64;
pub const OURS: usize = 0;
pub const THEIRS: usize = 1;

/// The last flood, and what stays the same from one to the next.
pub struct Territory<const N: usize> {
    pub window: Window<N>,
    pub floor: Bits<N>,
    /// The cells that hurt, as they were last asked for.
    hazards: Option<(Zone, Hazards<N>)>,
    /// The cells of each side after 1, 2 and more moves.
    layers: [[Bits<N>; 2]; MOST_MOVES],
    pub moves: usize,
    pub bodies: Bits<N>,
    /// Whether a side has had to wait for more moves than it has cells.
    pub is_trapped: [bool; 2],
}

#[derive(Clone, Copy)]
pub struct Hazards<const N: usize> {
    pub cells: Bits<N>,
    /// The outermost cells of the zone, which royale may take next.
    pub rim: Bits<N>,
    /// The cells that are no hazard, or next to one that is none. Food there costs no health.
    pub shallows: Bits<N>,
    pub count: u32,
    pub worst_damage: i32,
}

/// Where a flood starts.
pub struct Fronts<const N: usize> {
    /// The cells that each side may enter on its first move.
    pub first: [Bits<N>; 2],
    /// The longer side gets a cell that both reach at once, and equals share it.
    pub lengths: [usize; 2],
    /// Cells that neither enters.
    pub shunned: Bits<N>,
}

impl<const N: usize> Territory<N> {
    pub fn new(battle: &Battle, centre: Cell) -> Self {
        let (start, window) = (battle.start(), Window::new(battle.start(), centre));
        let closed = start.doors().iter().filter(|door| door.1 > battle.turns() + 1);
        let floor =
            closed.fold(window.select(|cell| start.grid().is_open(cell)), |floor, door| floor & !window.only(door.0));
        let layers = [[Bits::NONE; 2]; MOST_MOVES];
        Self { window, floor, hazards: None, layers, moves: 0, bodies: Bits::NONE, is_trapped: [false; 2] }
    }

    #[inline]
    pub fn hazards(&mut self, battle: &Battle) -> Hazards<N> {
        match self.hazards {
            Some((zone, hazards)) if zone == battle.zone => hazards,
            _ => self.find_hazards(battle),
        }
    }

    #[cold]
    fn find_hazards(&mut self, battle: &Battle) -> Hazards<N> {
        let worst_damage = std::cell::Cell::new(0);
        let cells = self.window.select(|cell| {
            let damage = battle.damage(cell);
            worst_damage.set(worst_damage.get().max(damage));
            damage > 0
        });
        let zone = self.window.select(|cell| battle.zone.contains(cell));
        let inner = self.window.select(|cell| battle.zone.margins(cell).iter().all(|&margin| margin > 0));
        let shallows = !cells | self.window.around(self.floor & !cells);
        let hazards =
            Hazards { cells, rim: zone & !inner, shallows, count: cells.count(), worst_damage: worst_damage.get() };
        self.hazards = Some((battle.zone, hazards));
        hazards
    }

    /// Floods until neither side finds new floor, and each has reached a body that has moved on or is trapped. A side may
    /// wait for a cell, as long as it has the room to pass the time. No snake is taken to eat.
    pub fn flood(&mut self, battle: &Battle, Fronts { first, lengths, shunned }: Fronts<N>) {
        let (window, tails_move) = (&self.window, !battle.is_constrictor());
        let bodies = window.crop(&battle.blocked);
        let yields = [lengths[OURS] < lengths[THEIRS], lengths[THEIRS] < lengths[OURS]];
        let yields = yields.map(|yields| if yields { !Bits::NONE } else { Bits::NONE });
        let (mut free, mut reach, mut cells) = (self.floor & !(bodies | shunned), first, [Bits::NONE; 2]);
        let (mut is_trapped, mut moves) = ([false, first[THEIRS].is_empty()], 0);
        loop {
            let reached = [reach[OURS] & free, reach[THEIRS] & free];
            let new = [
                reached[OURS] & !(reached[THEIRS] & yields[OURS]),
                reached[THEIRS] & !(reached[OURS] & yields[THEIRS]),
            ];
            let all_new = new[OURS] | new[THEIRS];
            (free, cells) = (free & !all_new, [cells[OURS] | new[OURS], cells[THEIRS] | new[THEIRS]]);
            self.layers[moves] = cells;
            moves += 1;
            for side in [OURS, THEIRS] {
                if new[side].is_empty() && !is_trapped[side] {
                    is_trapped[side] = !tails_move || moves < lengths[side] && (cells[side].count() as usize) < moves;
                }
                reach[side] = if is_trapped[side] { Bits::NONE } else { window.around(cells[side]) };
            }
            let is_settled = |side: usize| is_trapped[side] || cells[side].meets(bodies) || moves >= lengths[side];
            if moves == MOST_MOVES || !all_new.meets(!bodies) && is_settled(OURS) && is_settled(THEIRS) {
                break;
            }
            for (_, snake) in battle.living().filter(|_| tails_move) {
                // A cell is free once the last segment on it has gone.
                match snake.staying().get(moves - 1..) {
                    Some([cell, next, ..]) if cell == next => {}
                    Some(&[cell, ..]) => free = free | window.only(cell),
                    _ => {}
                }
            }
        }
        (self.moves, self.bodies, self.is_trapped) = (moves, bodies, is_trapped);
    }

    /// The cells that a side reaches first within this many moves, at least 1.
    #[inline]
    pub fn within(&self, side: usize, moves: usize) -> Bits<N> {
        self.layers[moves.min(self.moves) - 1][side]
    }

    #[inline]
    pub fn cells(&self, side: usize) -> Bits<N> {
        self.within(side, MOST_MOVES)
    }

    /// The moves in which a side reaches one of `targets` first.
    #[inline]
    pub fn moves_to(&self, side: usize, targets: Bits<N>) -> Option<u32> {
        let before = self.layers[..self.moves].partition_point(|layer| !layer[side].meets(targets));
        (before < self.moves).then_some(before as u32 + 1)
    }
}
