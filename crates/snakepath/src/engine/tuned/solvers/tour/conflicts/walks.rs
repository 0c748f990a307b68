//! One shortest way for each leg, chosen to have few conflicts.

use crate::engine::meter::Halt;
use crate::engine::state::Table;
use crate::engine::tuned::bounds::tour::timetable::Timetable;
use crate::engine::tuned::bounds::tour::ways::Ways;
use crate::engine::tuned::context::Context;
use crate::grid::Spot;

/// A way pays this for each conflict, besides the moves by which it comes too soon.
const CONFLICT_COST: u32 = 8;
const MOST_COST: u32 = 1 << 10;

/// Two legs, the earlier first, are on one cell too soon after each other.
#[derive(Clone, Copy)]
pub struct Conflict {
    pub legs: [usize; 2],
    /// The moves of each up to there.
    pub steps: [u32; 2],
    pub spot: Spot,
    pub missing_moves: u32,
}

#[derive(Default)]
pub struct Router {
    /// For each cell: the latest visit of an earlier leg, and the last time at which a visit leaves room for later legs.
    latest: Table,
    deadlines: Table,
}

impl Router {
    /// Gives `leg` that one of its `ways` which conflicts least with the other walks.
    pub fn reroute(
        &mut self,
        cx: &mut Context<'_>,
        timetable: &Timetable,
        ways: &Ways,
        walks: &mut [Vec<Spot>],
        leg: usize,
    ) -> Result<(), Halt> {
        let Self { latest, deadlines } = self;
        latest.reset(&cx.board);
        deadlines.reset(&cx.board);
        for (other, step, spot) in visits(walks) {
            let time = timetable.starts[other] + step;
            if other < leg {
                latest.set(spot, time);
            } else if other > leg && deadlines.get(spot).is_none() {
                deadlines.set(spot, time.saturating_sub(timetable.least_loop(other, spot, step)));
            }
        }
        cx.meter.work(3 * (latest.filled().len() + deadlines.filled().len()))?;
        let cost_of =
            |missing_moves: u32| if missing_moves == 0 { 0 } else { MOST_COST.min(CONFLICT_COST + missing_moves) };
        let cost = |spot, step| {
            let time = timetable.starts[leg] + step;
            let too_soon =
                latest.get(spot).map_or(0, |visit| timetable.least_loop(leg, spot, step).saturating_sub(time - visit));
            cost_of(too_soon) + cost_of(time.saturating_sub(deadlines.or_max(spot)))
        };
        walks[leg] = ways.cheapest(cx.rng.one_in(2), cost, &mut cx.meter)?;
        Ok(())
    }

    pub fn conflicts(
        &mut self,
        cx: &mut Context<'_>,
        timetable: &Timetable,
        walks: &[Vec<Spot>],
    ) -> Result<Vec<Conflict>, Halt> {
        let (starts, mut conflicts) = (&timetable.starts, Vec::new());
        self.latest.reset(&cx.board);
        for (leg, step, spot) in visits(walks) {
            let time = starts[leg] + step;
            if let Some(visit) = self.latest.get(spot).filter(|&visit| visit <= starts[leg]) {
                let missing_moves = timetable.least_loop(leg, spot, step).saturating_sub(time - visit);
                let earlier = starts[1..].partition_point(|&end| end < visit);
                if missing_moves > 0 {
                    conflicts.push(Conflict {
                        legs: [earlier, leg],
                        steps: [visit - starts[earlier], step],
                        spot,
                        missing_moves,
                    });
                }
            }
            self.latest.set(spot, time);
        }
        cx.meter.work(2 * self.latest.filled().len())?;
        Ok(conflicts)
    }
}

/// Each move of the walks: its leg, its step in that, and its cell. The tail counts as a move of the body.
fn visits(walks: &[Vec<Spot>]) -> impl Iterator<Item = (usize, u32, Spot)> {
    walks
        .iter()
        .enumerate()
        .flat_map(|(leg, walk)| (0..).zip(walk).skip(usize::from(leg > 0)).map(move |(step, &spot)| (leg, step, spot)))
}
