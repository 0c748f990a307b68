//! Can the head last in its pocket until a door opens, and still leave the way on from there free?
//!
//! A route is a path in the pocket up to its first door, and then a **way on**, which may come back through the pocket.
//! Where the limit leaves no time to visit a cell twice, only one of the two can have it. So the search takes a cell that
//! both want, and bars it first to the way on and then to the path.

use crate::engine::meter::Halt;
use crate::engine::tuned::bounds::deadlines::Deadlines;
use crate::engine::tuned::bounds::longest_path::LongestPath;
use crate::engine::tuned::bounds::pocket::{Door, Pocket};
use crate::engine::tuned::context::{Context, Decision};
use crate::engine::tuned::rule::Rule;
use crate::grid::Spot;

/// After the first, each path gets this share of the effort.
const SHARE: u64 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Path,
    WayOn,
}

#[derive(Default)]
pub struct WayOn {
    longest: LongestPath,
    /// Cells of the pocket, each with the part that keeps off it.
    bars: Vec<(u32, Part)>,
    /// For the way on.
    deadlines: Deadlines,
}

/// One search.
struct Run<'a> {
    tools: &'a mut WayOn,
    pocket: &'a Pocket,
    /// For the whole route.
    deadlines: &'a Deadlines,
    /// The last path that was found, with its door.
    path: &'a mut Vec<Spot>,
}

/// What a look under some bars has shown.
enum Finding {
    Settled(Decision),
    /// Both parts want this cell of the pocket.
    Contested(u32),
}

impl WayOn {
    /// Searches the measured pocket with about this much work. On `Yes`, `path` goes through a door and leaves a way on
    /// of [`WayOn::moves_from`] that door. It has not been played.
    pub fn search(
        &mut self,
        cx: &mut Context<'_>,
        pocket: &Pocket,
        deadlines: &Deadlines,
        effort: u64,
        path: &mut Vec<Spot>,
    ) -> Result<Decision, Halt> {
        let (until, mut verdict, mut untried) = (cx.meter.spent() + effort, Decision::No, Vec::new());
        self.bars.clear();
        path.clear();
        loop {
            let share = if self.bars.is_empty() { effort } else { effort / SHARE };
            let finding = Run { tools: self, pocket, deadlines, path }.look(cx, share)?;
            let depth = self.bars.len();
            match finding {
                Finding::Settled(Decision::Yes) => return Ok(Decision::Yes),
                Finding::Settled(Decision::Open) => verdict = Decision::Open,
                Finding::Settled(Decision::No) => {}
                Finding::Contested(cell) => untried.extend([(depth, cell, Part::Path), (depth, cell, Part::WayOn)]),
            }
            let Some((kept, cell, part)) = untried.pop() else {
                cx.switches.credit(Rule::WayOn, verdict == Decision::No && depth > 0);
                return Ok(verdict);
            };
            if cx.meter.spent() >= until {
                return Ok(Decision::Open);
            }
            self.bars.truncate(kept);
            self.bars.push((cell, part));
        }
    }

    pub fn moves_from(&self, door: Spot) -> u32 {
        self.deadlines.to_go(door)
    }
}

impl Run<'_> {
    fn look(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Finding, Halt> {
        let cells = self.pocket.cells().len();
        if !self.tools.bars.is_empty() {
            self.bar_bottlenecks(cx)?;
        }
        let doors = self.doors_in_time(cx, vec![false; cells])?;
        let decision = self.find_path(cx, &doors, effort)?;
        if decision != Decision::Yes || !cx.switches.uses(Rule::WayOn) {
            return Ok(Finding::Settled(decision));
        }
        let mut is_taken = vec![false; cells];
        for index in self.path[1..self.path.len() - 1].iter().filter_map(|&spot| self.pocket.index_of(spot)) {
            is_taken[index as usize] = self.is_for_one(cx, index);
        }
        let way_on = self.tools.deadlines.descent(&cx.board, self.path[self.path.len() - 1], cx.rng.below(4));
        let contested = way_on.filter_map(|spot| self.pocket.index_of(spot)).find(|&index| is_taken[index as usize]);
        let Some(cell) = contested else { return Ok(Finding::Settled(Decision::Yes)) };
        let doors_left = self.doors_in_time(cx, is_taken)?;
        Ok(if self.ends_at_one_of(&doors_left) { Finding::Settled(Decision::Yes) } else { Finding::Contested(cell) })
    }

    /// Whether no route has the time to visit this cell of the pocket twice.
    fn is_for_one(&self, cx: &Context<'_>, index: u32) -> bool {
        let cell = &self.pocket.cells()[index as usize];
        !self.deadlines.allows(cell.spot, cell.time + cx.trail.gap())
    }

    /// Bars to the path each cell that every way on needs. A flood for each costs far less than a path.
    fn bar_bottlenecks(&mut self, cx: &mut Context<'_>) -> Result<(), Halt> {
        let none = vec![false; self.pocket.cells().len()];
        let Some(&(door, _)) = self.doors_in_time(cx, none.clone())?.first() else { return Ok(()) };
        let way_on =
            self.tools.deadlines.descent(&cx.board, door.spot, 0).filter_map(|spot| self.pocket.index_of(spot));
        let is_new = |&index: &u32| self.is_for_one(cx, index) && !self.tools.bars.contains(&(index, Part::Path));
        for index in way_on.filter(is_new).collect::<Vec<_>>() {
            let mut is_taken = none.clone();
            is_taken[index as usize] = true;
            if self.doors_in_time(cx, is_taken)?.is_empty() {
                self.tools.bars.push((index, Part::Path));
            }
        }
        Ok(())
    }

    fn barred_to(&self, part: Part) -> Vec<u32> {
        self.tools.bars.iter().filter(|&&(_, barred)| barred == part).map(|&(cell, _)| cell).collect()
    }

    /// The doors from which a way on is in time, each with the earliest move through it. The way keeps off its bars, and
    /// off the cells of the pocket that are taken.
    fn doors_in_time(&mut self, cx: &mut Context<'_>, mut is_taken: Vec<bool>) -> Result<Vec<(Door, u32)>, Halt> {
        self.barred_to(Part::WayOn).into_iter().for_each(|cell| is_taken[cell as usize] = true);
        let mut doors: Vec<_> = self.pocket.open_doors(&cx.board, cx.trail).collect();
        let Some(start) = doors.iter().map(|&(_, time)| time).min() else { return Ok(doors) };
        self.tools.deadlines.flood(cx, self.deadlines.targets(), self.deadlines.limit(), |trail, spot| {
            let is_barred = self.pocket.index_of(spot).is_some_and(|index| is_taken[index as usize]);
            if self.deadlines.allows(spot, start) && !is_barred { trail.release(spot).max(start) } else { u32::MAX }
        })?;
        doors.retain(|&(door, time)| self.tools.deadlines.allows(door.spot, time));
        Ok(doors)
    }

    fn ends_at_one_of(&self, doors: &[(Door, u32)]) -> bool {
        doors.iter().any(|(door, _)| self.path.ends_with(&[self.pocket.cells()[door.from as usize].spot, door.spot]))
    }

    /// Keeps the last path if it still does.
    fn find_path(&mut self, cx: &mut Context<'_>, doors: &[(Door, u32)], effort: u64) -> Result<Decision, Halt> {
        let barred = self.barred_to(Part::Path);
        cx.meter.work(self.path.len() * (1 + barred.len() / 8))?;
        let is_free = barred.iter().all(|&cell| !self.path.contains(&self.pocket.cells()[cell as usize].spot));
        if is_free && self.ends_at_one_of(doors) {
            return Ok(Decision::Yes);
        }
        self.tools.longest.reach_one_of(cx, self.pocket, doors, &barred, effort, self.path)
    }
}
