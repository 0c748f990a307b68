//! The shortest ways of one leg of a tour, under the demands that its conflicts with other legs have made.
//!
//! **Sides.** Draw a ray up from each end of a later leg, half a cell to the right, and a ray down from each end of an
//! earlier leg, half a cell to the left. Shift the later leg by half a cell up and to the right: with its rays it is a
//! closed curve, and the earlier leg with its rays is another. Two closed curves in the plane cross an even number of
//! times. So if the legs share no cell, they cross each other's rays an even number of times in all. To demand that a
//! leg crosses some rays an odd or an even number of times, the flood runs on one copy of the map for each case.

use crate::Cell;
use crate::engine::meter::{Halt, Meter};
use crate::engine::state::Board;
use crate::engine::tuned::bounds::distances::FAR;
use crate::engine::tuned::bounds::pocket::NONE;
use crate::grid::Spot;

/// The rays from the two ends of a leg.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rays {
    pub ends: [Spot; 2],
    pub go_up: bool,
}

impl Rays {
    /// Whether they cross the move between `left` and the cell to its right an odd number of times.
    #[inline]
    fn cut(self, board: &Board<'_>, left: Cell) -> bool {
        let [one, other] = self.ends.map(|end| board.cell(end)).map(|end| match self.go_up {
            true => left.col == end.col && left.row < end.row,
            false => left.col + 1 == end.col && left.row > end.row,
        });
        one != other
    }

    /// Whether `walk` crosses them an odd number of times. The board must not wrap.
    pub fn is_odd(self, board: &Board<'_>, walk: &[Spot]) -> bool {
        let sideways = walk.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) == 1);
        sideways.filter(|pair| self.cut(board, board.cell(pair[0].min(pair[1])))).count() % 2 == 1
    }
}

/// A leg, and what is demanded of it. It ends on its first move to its end.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Demands {
    pub ends: [Spot; 2],
    /// The cells that it does not enter, sorted.
    pub avoided: Vec<Spot>,
    /// Rays, and whether it crosses them an odd number of times.
    pub sides: Vec<(Rays, bool)>,
}

/// Lower bounds for a way that passes one cell: on the moves before it, after it, and in all.
#[derive(Clone, Copy)]
pub struct Pass {
    pub before: u16,
    pub after: u16,
    pub whole: u16,
}

/// A cell on a shortest way, with the stations that can come before it.
struct Station {
    spot: Spot,
    step: u32,
    before: [u32; 4],
}

#[derive(Default)]
pub struct Ways {
    /// [`FAR`] if there is no way.
    pub length: u32,
    /// For each spot.
    pub passes: Vec<Pass>,
    /// In the order of their steps.
    stations: Vec<Station>,
}

/// The memory of the floods. A node is a spot, times the number of copies of the map, plus its copy.
#[derive(Default)]
pub struct WayFinder {
    /// For each spot, the rays that the move to its right crosses.
    crossed: Vec<u8>,
    from_start: Vec<u32>,
    from_end: Vec<u32>,
    queue: Vec<u32>,
    stations: Vec<u32>,
    sides: usize,
}

const UNSEEN: u32 = FAR;
const BLOCKED: u32 = FAR + 1;

impl Pass {
    const NEVER: Self = Self { before: u16::MAX, after: u16::MAX, whole: u16::MAX };

    fn shorten(&mut self, before: u32, after: u32) {
        let least = |old: u16, new: u32| new.min(old.into()) as u16;
        *self = Self {
            before: least(self.before, before),
            after: least(self.after, after),
            whole: least(self.whole, before + after),
        };
    }
}

impl WayFinder {
    pub fn find(&mut self, board: &Board<'_>, demands: &Demands, meter: &mut Meter) -> Result<Ways, Halt> {
        let ([start, end], sides) = (demands.ends, demands.sides.len());
        self.lay_out(board, demands);
        let wanted = demands.sides.iter().rfold(0, |copy, &(_, is_odd)| copy << 1 | u32::from(is_odd));
        let (first, last) = (start << sides, end << sides | wanted);
        let mut distances = std::mem::take(&mut self.from_end);
        // The leg is over once it comes to its end, so no way passes that.
        distances[(end << sides) as usize..][..1 << sides].fill(BLOCKED);
        distances[first as usize] = UNSEEN;
        self.flood(board, last, &mut distances, end);
        self.from_end = distances;
        let mut distances = std::mem::take(&mut self.from_start);
        self.flood(board, first, &mut distances, end);
        self.from_start = distances;
        meter.work(self.from_start.len() / 2 + 4 * self.queue.len())?;

        let length = self.from_start[last as usize].min(FAR);
        let mut ways = Ways { length, passes: vec![Pass::NEVER; board.spots()], stations: Vec::new() };
        for &node in self.queue.iter().filter(|_| length < FAR) {
            let (step, after) = (self.from_start[node as usize], self.from_end[node as usize]);
            ways.passes[node as usize >> sides].shorten(step, after);
            if step + after == length {
                let is_before =
                    |other: u32| self.from_start[other as usize] + 1 == step && self.from_end[other as usize] < FAR;
                let before = self
                    .around(board, node)
                    .map(|other| if is_before(other) { self.stations[other as usize] } else { NONE });
                self.stations[node as usize] = ways.stations.len() as u32;
                ways.stations.push(Station { spot: node >> sides, step, before });
            }
        }
        Ok(ways)
    }

    /// Clears the tables, and marks the walls, the avoided cells and the rays in them.
    fn lay_out(&mut self, board: &Board<'_>, demands: &Demands) {
        let sides = demands.sides.len();
        self.sides = sides;
        self.from_start.clear();
        let mark = |node: u32| if board.is_open(node >> sides) { UNSEEN } else { BLOCKED };
        self.from_start.extend((0..(board.spots() as u32) << sides).map(mark));
        for &spot in &demands.avoided {
            self.from_start[(spot << sides) as usize..][..1 << sides].fill(BLOCKED);
        }
        self.from_end.clone_from(&self.from_start);
        self.stations.resize(self.from_start.len(), NONE);
        self.crossed.clear();
        self.crossed.resize(board.spots(), 0);
        for (side, &(rays, _)) in demands.sides.iter().enumerate() {
            let columns = rays.ends.map(|end| board.cell(end).col.saturating_sub(u32::from(!rays.go_up)));
            for cell in (0..board.puzzle.grid().rows()).flat_map(|row| columns.map(|col| Cell::new(row, col))) {
                self.crossed[board.spot(cell) as usize] |= u8::from(rays.cut(board, cell)) << side;
            }
        }
    }

    #[inline]
    fn around(&self, board: &Board<'_>, node: u32) -> [u32; 4] {
        let (spot, copy) = (node >> self.sides, node & !(u32::MAX << self.sides));
        let [up, down, left, right] = board.around(spot);
        let across = |left: Spot| copy ^ u32::from(self.crossed[left as usize]);
        [(up, copy), (down, copy), (left, across(left)), (right, across(spot))]
            .map(|(spot, copy)| spot << self.sides | copy)
    }

    fn flood(&mut self, board: &Board<'_>, source: u32, distances: &mut [u32], end: Spot) {
        distances[source as usize] = 0;
        self.queue.clear();
        self.queue.push(source);
        let mut done = 0;
        while let Some(&node) = self.queue.get(done) {
            done += 1;
            if node >> self.sides == end && node != source {
                continue;
            }
            for next in self.around(board, node) {
                if distances[next as usize] == UNSEEN {
                    distances[next as usize] = distances[node as usize] + 1;
                    self.queue.push(next);
                }
            }
        }
    }
}

impl Ways {
    /// A walk that has been made already.
    pub fn only(board: &Board<'_>, walk: &[Spot]) -> Self {
        let length = walk.len() as u32 - 1;
        let mut ways = Self { length, passes: vec![Pass::NEVER; board.spots()], stations: Vec::new() };
        for (step, &spot) in (0..).zip(walk) {
            ways.passes[spot as usize].shorten(step, length - step);
            ways.stations.push(Station { spot, step, before: [step.wrapping_sub(1), NONE, NONE, NONE] });
        }
        ways
    }

    /// Whether all shortest ways are on one cell after this many moves.
    pub fn is_forced(&self, step: u32) -> bool {
        let first = self.stations.partition_point(|station| station.step < step);
        self.stations.get(first + 1).is_none_or(|second| second.step > step)
    }

    /// The shortest way whose cells cost least. `cost` is given a cell and the moves up to it. `side` picks among ties.
    pub fn cheapest(
        &self,
        side: bool,
        mut cost: impl FnMut(Spot, u32) -> u32,
        meter: &mut Meter,
    ) -> Result<Vec<Spot>, Halt> {
        meter.work(6 * self.stations.len())?;
        // For each station, the least cost up to it and the station before.
        let mut cheapest = vec![(0, NONE)];
        for station in &self.stations[1..] {
            let before = station.before.into_iter().filter(|&before| before != NONE);
            let before =
                before.min_by_key(|&before| (cheapest[before as usize].0, if side { !before } else { before }));
            let before = before.expect("a way leads here");
            cheapest.push((cheapest[before as usize].0 + cost(station.spot, station.step), before));
        }
        let back =
            |&station: &usize| Some(cheapest[station].1).filter(|&before| before != NONE).map(|before| before as usize);
        let mut walk: Vec<_> =
            std::iter::successors(Some(cheapest.len() - 1), back).map(|at| self.stations[at].spot).collect();
        walk.reverse();
        Ok(walk)
    }

    pub fn bytes(&self) -> usize {
        self.passes.len() * size_of::<Pass>() + self.stations.len() * size_of::<Station>()
    }
}
