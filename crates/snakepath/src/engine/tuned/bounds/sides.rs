//! A route cuts its room in two, and the escape gets only one side.
//!
//! Take the pocket after a leap to the food, and let the route come into it from a **gate**, a cell of the trail. If the
//! gate and the food touch one stretch of the pocket's rim, then every route between them parts the other cells into a
//! left side and a right. The rim's doors lie on the same side for all routes. An escape stays on its side until it
//! passes a door, so that side needs a cell for each move until then.
//!
//! The cells on the left are a sum over the route's steps. Let each cell send one unit to the food along the flood's
//! tree: all that the left side sends flows into the route from the left. So a table by cell and move gives the most
//! cells that any route in time leaves on either side. It allows walks that cross themselves, which only adds to that.

use super::deadlines::Deadlines;
use super::pocket::{NONE, Pocket};
use crate::engine::meter::{Halt, Held};
use crate::engine::tuned::context::Context;
use crate::grid::Spot;

/// The links of a cell clockwise from up. A *bearing* counts eighths of a turn in the same way, so link i has 2i.
const CLOCKWISE: [usize; 4] = [0, 3, 1, 2];
/// With more moves than this to spare, walks that cross themselves make the bound useless.
const MOST_SLACK: u32 = 40;

/// Where the route comes into the pocket.
#[derive(Clone, Copy)]
pub struct Gate {
    pub spot: Spot,
    /// The head is there no sooner.
    pub time: u32,
}

/// A cell of the pocket, and the quarter turns from up to one of its neighbours.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Edge {
    cell: u32,
    turns: usize,
}

/// The least and the most that has flowed in from the left.
type Range = (i32, i32);
const NO_WALK: Range = (i32::MAX, i32::MIN);

#[derive(Default)]
pub struct Sides {
    /// The cells that send through each cell, itself included.
    loads: Vec<i32>,
    /// For each edge on the rim: the sides that it is not on, one bit each.
    barred: Vec<[u8; 4]>,
    /// The walks of one length and of the next: for each last cell and each way back, and a list of those edges.
    ranges: [Vec<[Range; 4]>; 2],
    ends: [Vec<Edge>; 2],
    held: Held,
}

impl Sides {
    /// Whether the bound holds on this board, and is worth a try with so many moves left.
    pub fn suit(cx: &Context<'_>, gate: Gate, deadlines: &Deadlines) -> bool {
        let has_choice = deadlines.to_go(gate.spot) > 2;
        !cx.board.puzzle.wraps() && has_choice && !deadlines.allows(gate.spot, gate.time + MOST_SLACK)
    }

    /// Whether no route from `gate` that keeps the deadlines leaves room to escape. The head has leapt to the food,
    /// `pocket` is its closed and measured pocket, and the route is too short to come to any cell twice.
    pub fn refute(
        &mut self,
        cx: &mut Context<'_>,
        pocket: &Pocket,
        gate: Gate,
        deadlines: &Deadlines,
    ) -> Result<bool, Halt> {
        self.weigh(pocket);
        cx.meter.hold(&mut self.held, pocket.cells().len() * 128)?;
        for (turns, &way) in CLOCKWISE.iter().enumerate() {
            let first = cx.board.around(gate.spot)[way];
            let Some(cell) = pocket.index_of(first).filter(|_| deadlines.allows(first, gate.time + 1)) else {
                continue;
            };
            if self.leaves_room(cx, pocket, Edge { cell, turns: (turns + 2) % 4 }, gate.time + 1, deadlines)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn weigh(&mut self, pocket: &Pocket) {
        self.loads.clear();
        self.loads.resize(pocket.cells().len(), 1);
        for (index, cell) in pocket.cells().iter().enumerate().skip(1).rev() {
            self.loads[cell.from as usize] += self.loads[index];
        }
    }

    /// Whether a route that comes in by `entry`, on move `time` at the earliest, may leave room on one side.
    fn leaves_room(
        &mut self,
        cx: &mut Context<'_>,
        pocket: &Pocket,
        entry: Edge,
        time: u32,
        deadlines: &Deadlines,
    ) -> Result<bool, Halt> {
        let cells = pocket.cells();
        cx.meter.work(cells.len())?;
        let Some(exit) = self.follow_rim(pocket, entry).filter(|_| entry.cell != 0) else { return Ok(true) };
        let [left_needs, right_needs] = self.needs(cx, pocket, time);
        for (ranges, ends) in self.ranges.iter_mut().zip(&mut self.ends) {
            ranges.clear();
            ranges.resize(cells.len(), [NO_WALK; 4]);
            ends.clear();
        }
        self.ranges[0][entry.cell as usize][entry.turns] = (0, 0);
        self.ends[0].push(entry);
        for (steps, time) in (1..).zip(time..=deadlines.limit()) {
            cx.meter.work(3 * self.ends[0].len())?;
            while let Some(back) = self.ends[0].pop() {
                let (least, most) = std::mem::replace(&mut self.ranges[0][back.cell as usize][back.turns], NO_WALK);
                if back.cell == 0 {
                    let inflow = self.left_inflow(pocket, back, exit);
                    if most + inflow >= left_needs || cells.len() as i32 - steps - (least + inflow) >= right_needs {
                        return Ok(true);
                    }
                    continue;
                }
                // Each sharper turn to the right puts one more neighbour on the left.
                let mut inflow = 0;
                for turns in [1, 2, 3].map(|more| (back.turns + more) % 4) {
                    let Some(cell) = link(pocket, Edge { turns, ..back }) else { continue };
                    if deadlines.allows(cells[cell as usize].spot, time + 1) {
                        self.extend(Edge { cell, turns: (turns + 2) % 4 }, (least + inflow, most + inflow));
                    }
                    inflow += self.flow(pocket, cell, back.cell);
                }
            }
            self.ranges.swap(0, 1);
            self.ends.swap(0, 1);
        }
        Ok(false)
    }

    #[inline]
    fn extend(&mut self, back: Edge, (least, most): Range) {
        let range = &mut self.ranges[1][back.cell as usize][back.turns];
        if *range == NO_WALK {
            self.ends[1].push(back);
        }
        *range = (range.0.min(least), range.1.max(most));
    }

    /// What flows from one cell to its neighbour, less what flows back.
    #[inline]
    fn flow(&self, pocket: &Pocket, from: u32, to: u32) -> i32 {
        let along =
            |child: u32, parent| self.loads[child as usize] * i32::from(pocket.cells()[child as usize].from == parent);
        along(from, to) - along(to, from)
    }

    /// What flows into a cell from the left of a walk that comes by `back` and leaves at the bearing `exit`.
    fn left_inflow(&self, pocket: &Pocket, back: Edge, exit: usize) -> i32 {
        let on_left = (1..4).take_while(|more| 2 * more < (exit + 8 - 2 * back.turns) % 8);
        let neighbors = on_left.filter_map(|more| link(pocket, Edge { turns: (back.turns + more) % 4, ..back }));
        neighbors.map(|cell| self.flow(pocket, cell, back.cell)).sum()
    }

    /// Walks once round the rim with it on the left, and notes the side of each edge. Returns the bearing at which the
    /// food touches it, if it does.
    fn follow_rim(&mut self, pocket: &Pocket, entry: Edge) -> Option<usize> {
        self.barred.clear();
        self.barred.resize(pocket.cells().len(), [0; 4]);
        let (mut edge, mut exit) = (entry, None);
        loop {
            let ahead = Edge { turns: (edge.turns + 1) % 4, ..edge };
            edge = match link(pocket, ahead) {
                None => ahead,
                Some(next) => match link(pocket, Edge { cell: next, ..edge }) {
                    None => Edge { cell: next, ..edge },
                    Some(round_corner) => {
                        exit = exit.or((next == 0).then_some((2 * edge.turns + 7) % 8));
                        Edge { cell: round_corner, turns: (edge.turns + 3) % 4 }
                    }
                },
            };
            if edge == entry {
                return exit;
            }
            exit = exit.or((edge.cell == 0).then_some(2 * edge.turns));
            self.barred[edge.cell as usize][CLOCKWISE[edge.turns]] = if exit.is_none() { 0b10 } else { 0b01 };
        }
    }

    /// The fewest cells that an escape takes on the left and on the right, after a route that starts at move `time`.
    fn needs(&self, cx: &Context<'_>, pocket: &Pocket, time: u32) -> [i32; 2] {
        // Either side may come back to the route, or to itself.
        let mut ways_out = [time + cx.trail.gap(); 2];
        for (door, opens) in pocket.open_doors(&cx.board, cx.trail) {
            let way = cx.board.direction(pocket.cells()[door.from as usize].spot, door.spot);
            for side in (0..2).filter(|side| self.barred[door.from as usize][way as usize] >> side & 1 == 0) {
                ways_out[side] = ways_out[side].min(opens);
            }
        }
        ways_out.map(|time| time.saturating_sub(cx.trail.now() + 1) as i32)
    }
}

#[inline]
fn link(pocket: &Pocket, edge: Edge) -> Option<u32> {
    Some(pocket.cells()[edge.cell as usize].links[CLOCKWISE[edge.turns]]).filter(|&cell| cell != NONE)
}
