//! Conflict-based search for a tour in a fixed order. It suits long legs, whose many tied ways swamp a search over moves.
//!
//! Each leg takes a shortest way of its own. Where two come to one cell too soon after each other, every real route does
//! one of three things, and each makes a branch: the one leg keeps off the cell, or the other does, or both enter it and
//! the tour takes longer. Where they must cross, a step aside only moves the conflict. Then one leg goes round an end of
//! the other, or the other way about, or they do share some cell.
//!
//! The least bound of all branches is a lower bound. Closed cells and a leg's conflicts with itself are left out, so a
//! branch may have no conflict and yet no route of its length; its bound then stays.

mod walks;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use self::walks::{Conflict, Router};
use crate::engine::best::Best;
use crate::engine::meter::{Halt, Held};
use crate::engine::tuned::bounds::distances::FAR;
use crate::engine::tuned::bounds::tour::timetable::{Meeting, Timetable};
use crate::engine::tuned::bounds::tour::ways::{Demands, Rays, WayFinder, Ways};
use crate::engine::tuned::context::Context;
use crate::engine::tuned::padding::{Padder, Terms};
use crate::engine::tuned::rule::Rule;
use crate::engine::tuned::search::survival::Survival;
use crate::grid::Spot;

/// Each branch floods the whole map, for each leg that it changes.
const MOST_SPOTS: usize = 1 << 17;
const MOST_LEGS: usize = 64;
/// Each demand of a side doubles the cost of a leg's floods.
const MOST_SIDES: usize = 4;
/// The ways are forgotten past this size, or an eighth of the memory limit; and it gives up if the branches get as large.
const MOST_BYTES: usize = 96 << 20;
const STIRS: u32 = 4;

#[derive(Clone, Copy)]
enum Demand {
    Avoid(usize, Spot),
    Side(usize, Rays, bool),
    Meet(Meeting),
}

/// The demands of its parent, and one more.
struct Branch {
    parent: Option<(usize, Demand)>,
    /// The walk of each leg, once it has been expanded.
    walks: Vec<Vec<Spot>>,
}

/// All demands of a branch.
#[derive(Clone)]
struct Plan {
    demands: Vec<Demands>,
    meetings: Vec<Meeting>,
    /// For each leg, the place of its ways among those that are known.
    ways: Vec<usize>,
}

#[derive(Default)]
pub struct Conflicts {
    /// The last cell of each leg. Leg 0 is the body.
    ends: Vec<Spot>,
    branches: Vec<Branch>,
    /// The bound of each open branch, the conflicts of its parent, and its number.
    open: BinaryHeap<(Reverse<(u32, usize)>, usize)>,
    /// The least bound of the branches that it could take no further.
    stuck: u32,
    known: Vec<Ways>,
    places: FxHashMap<Demands, usize>,
    ways_bytes: usize,
    branch_bytes: usize,
    finder: WayFinder,
    timetable: Timetable,
    router: Router,
    padder: Padder,
    survival: Survival,
    held: Held,
}

impl Conflicts {
    /// Starts afresh. It takes a tour whose food comes one at a time, with at most one goal.
    pub fn start(&mut self, cx: &Context<'_>) {
        let (board, puzzle, food) = (cx.board, cx.board.puzzle, cx.trail.food());
        self.open.clear();
        let is_small = food.left() < MOST_LEGS && board.spots() <= MOST_SPOTS;
        if !is_small || puzzle.pose().is_some() || puzzle.goals().len() > 1 || !cx.switches.uses(Rule::Conflicts) {
            return;
        }
        self.ends = vec![cx.trail.head()];
        for meals in food.meals()..food.meals() + food.left() {
            let Some((cell, _)) = food.uneaten().find(|&(_, appears)| appears as usize == meals) else { return };
            self.ends.push(board.spot(cell));
        }
        let last = self.ends[self.ends.len() - 1];
        self.ends.extend(puzzle.goals().iter().map(|&goal| board.spot(goal)).filter(|&goal| goal != last));
        if self.ends.windows(2).all(|leg| leg[0] != leg[1]) {
            self.branches = vec![Branch { parent: None, walks: Vec::new() }];
            self.open.push((Reverse((0, 0)), 0));
            (self.stuck, self.branch_bytes) = (FAR, 0);
            self.known.clear();
        }
    }

    /// The least bound of its open branches.
    pub fn bound(&self) -> Option<u32> {
        self.open.peek().map(|&(Reverse((bound, _)), _)| bound)
    }

    /// Goes on for about this much work.
    pub fn advance(&mut self, cx: &mut Context<'_>, effort: u64, best: &mut Best) -> Result<(), Halt> {
        let (until, most_bytes) = (cx.meter.spent() + effort, MOST_BYTES.min(cx.meter.limits.memory / 8));
        while let Some(&(Reverse((bound, _)), number)) = self.open.peek() {
            let is_needed = best.would_improve(bound) && self.branch_bytes < most_bytes;
            best.raise(bound.min(self.stuck));
            if !is_needed || best.proof().is_some() {
                self.open.clear();
                break;
            } else if cx.meter.spent() >= until {
                break;
            }
            if self.known.is_empty() || self.ways_bytes > most_bytes {
                self.known = vec![Ways::only(&cx.board, &cx.trail.body().collect::<Vec<_>>())];
                self.places.clear();
                self.ways_bytes = 0;
            }
            self.open.pop();
            self.expand(cx, number, bound, best)?;
            cx.meter.hold(&mut self.held, self.ways_bytes + self.branch_bytes)?;
            if self.open.is_empty() && self.stuck.min(best.upper().unwrap_or(FAR)) < FAR {
                best.raise(self.stuck);
            }
        }
        Ok(())
    }

    /// The ways of each leg of a plan.
    fn ways<'a>(known: &'a [Ways], plan: &Plan) -> Vec<&'a Ways> {
        plan.ways.iter().map(|&place| &known[place]).collect()
    }

    /// Finds the ways of a plan, and fills the timetable. Returns its bound, as the number of a move.
    fn measure(&mut self, cx: &mut Context<'_>, plan: &mut Plan) -> Result<u32, Halt> {
        for leg in 1..self.ends.len() {
            if !self.places.contains_key(&plan.demands[leg]) {
                let ways = self.finder.find(&cx.board, &plan.demands[leg], &mut cx.meter)?;
                self.ways_bytes += ways.bytes();
                self.places.insert(plan.demands[leg].clone(), self.known.len());
                self.known.push(ways);
            }
            plan.ways[leg] = self.places[&plan.demands[leg]];
        }
        let anywhere = plan.meetings.iter().filter(|meeting| meeting.spot.is_none()).count();
        cx.meter.work(self.ends.len() * (48 + plan.meetings.len()) + anywhere * cx.board.spots() / 2)?;
        let time = self.timetable.fill(cx, &self.ends, &Self::ways(&self.known, plan), &plan.meetings);
        Ok(if time < FAR { cx.trail.now() + time - self.timetable.starts[1] } else { FAR })
    }

    fn plan_of(&self, number: usize) -> Plan {
        let legs = self.ends.windows(2).map(|leg| Demands { ends: [leg[0], leg[1]], ..Demands::default() });
        let demands = [Demands::default()].into_iter().chain(legs).collect();
        let mut plan = Plan { demands, meetings: Vec::new(), ways: vec![0; self.ends.len()] };
        let ancestry = std::iter::successors(self.branches[number].parent, |&(parent, _)| self.branches[parent].parent);
        ancestry.collect::<Vec<_>>().into_iter().rev().for_each(|(_, demand)| plan.add(demand));
        plan
    }

    fn expand(&mut self, cx: &mut Context<'_>, number: usize, least: u32, best: &mut Best) -> Result<(), Halt> {
        cx.count_node()?;
        let mut plan = self.plan_of(number);
        let bound = self.measure(cx, &mut plan)?.max(least);
        if bound >= FAR {
            return Ok(());
        }
        let (walks, conflicts) = self.untangle(cx, number, &plan)?;
        let missing_moves = conflicts.iter().map(|conflict| conflict.missing_moves).max().unwrap_or(0);
        let mut walk: Vec<_> =
            [cx.trail.head()].into_iter().chain(walks[1..].iter().flat_map(|walk| &walk[1..]).copied()).collect();
        if best.would_improve(cx.trail.now() + walk.len() as u32 - 1 + missing_moves) {
            self.pad(cx, &mut walk, best)?;
        }
        let demands = self.split(cx, &plan, &walks, &conflicts);
        if demands.is_empty() {
            self.stuck = self.stuck.min(bound);
        }
        for demand in demands {
            let mut child = plan.clone();
            child.add(demand);
            let bound = self.measure(cx, &mut child)?.max(bound);
            if bound < FAR && best.would_improve(bound) {
                self.open.push((Reverse((bound, conflicts.len())), self.branches.len()));
                self.branches.push(Branch { parent: Some((number, demand)), walks: Vec::new() });
            }
        }
        self.branch_bytes += 4 * size_of::<Branch>() + walks.iter().map(|walk| 32 + 4 * walk.len()).sum::<usize>();
        self.branches[number].walks = walks;
        Ok(())
    }

    /// Chooses a shortest way for each leg, with few conflicts. It starts from the parent's.
    fn untangle(
        &mut self,
        cx: &mut Context<'_>,
        number: usize,
        plan: &Plan,
    ) -> Result<(Vec<Vec<Spot>>, Vec<Conflict>), Halt> {
        let (mut walks, changed) = match self.branches[number].parent {
            None => (vec![Vec::new(); self.ends.len()], 0..self.ends.len()),
            Some((parent, Demand::Avoid(leg, _) | Demand::Side(leg, ..))) => {
                (self.branches[parent].walks.clone(), leg..leg + 1)
            }
            Some((parent, Demand::Meet(_))) => (self.branches[parent].walks.clone(), 0..0),
        };
        let Self { router, timetable, known, .. } = self;
        for leg in changed {
            router.reroute(cx, timetable, &known[plan.ways[leg]], &mut walks, leg)?;
        }
        let conflicts = router.conflicts(cx, timetable, &walks)?;
        for leg in (1..walks.len()).filter(|leg| conflicts.iter().any(|conflict| conflict.legs.contains(leg))) {
            router.reroute(cx, timetable, &known[plan.ways[leg]], &mut walks, leg)?;
        }
        let conflicts = router.conflicts(cx, timetable, &walks)?;
        Ok((walks, conflicts))
    }

    /// The demands that split a branch; none if its bound has room for each conflict already. It prefers a crossing, and then
    /// a cell that the shortest ways of both legs need, since all branches of those have higher bounds.
    fn split(&self, cx: &mut Context<'_>, plan: &Plan, walks: &[Vec<Spot>], conflicts: &[Conflict]) -> Vec<Demand> {
        let ways = Self::ways(&self.known, plan);
        let takes_longer = |meeting| self.timetable.with(cx, &ways, meeting) > self.timetable.to_go();
        let costly =
            conflicts.iter().filter(|&&Conflict { legs, spot, .. }| takes_longer(Meeting { legs, spot: Some(spot) }));
        let mut pairs: Vec<_> = costly.clone().map(|conflict| conflict.legs).collect();
        pairs.dedup();
        for legs in pairs {
            let meeting = Meeting { legs, spot: None };
            if let Some(mut demands) = self.other_sides(cx, plan, walks, legs).filter(|_| takes_longer(meeting)) {
                cx.switches.fire(Rule::Crossings);
                demands.push(Demand::Meet(meeting));
                return demands;
            }
        }
        let free_legs = |conflict: &&Conflict| {
            (0..2).filter(|&side| !ways[conflict.legs[side]].is_forced(conflict.steps[side])).count()
        };
        let Some(&Conflict { legs, spot, .. }) = costly.min_by_key(free_legs) else { return Vec::new() };
        let avoid = legs.into_iter().filter(|&leg| leg > 0).map(|leg| Demand::Avoid(leg, spot));
        avoid.chain([Demand::Meet(Meeting { legs, spot: Some(spot) })]).collect()
    }

    /// If the walks of two legs must cross: for each, the demand that it passes the other's ends on another side.
    fn other_sides(
        &self,
        cx: &Context<'_>,
        plan: &Plan,
        walks: &[Vec<Spot>],
        [first, last]: [usize; 2],
    ) -> Option<Vec<Demand>> {
        let has_room = plan.demands[first].sides.len().max(plan.demands[last].sides.len()) < MOST_SIDES;
        if last == first + 1 || !has_room || cx.board.puzzle.wraps() || !cx.switches.uses(Rule::Crossings) {
            return None;
        }
        let side = |leg: usize, other: usize| {
            let rays = Rays { ends: [walks[other][0], self.ends[other]], go_up: leg < other };
            (leg, rays, rays.is_odd(&cx.board, &walks[leg]))
        };
        let sides = [side(first, last), side(last, first)];
        let can_change =
            |&(leg, rays, is_odd): &(usize, Rays, bool)| leg > 0 && !plan.demands[leg].sides.contains(&(rays, is_odd));
        let changed = sides.into_iter().filter(can_change).map(|(leg, rays, is_odd)| Demand::Side(leg, rays, !is_odd));
        (sides[0].2 != sides[1].2).then(|| changed.collect())
    }

    /// Fills the waits of a walk with side steps, and offers it.
    fn pad(&mut self, cx: &mut Context<'_>, walk: &mut Vec<Spot>, best: &mut Best) -> Result<(), Halt> {
        let (by, mut cx) = (best.upper().map(|upper| upper - 1), cx.branch());
        if self.padder.play(&mut cx, walk, Terms { by, stirs: STIRS, ..Terms::default() })? {
            let effort = cx.first_effort();
            self.survival.offer_if_done(&mut cx, effort, best)?;
        }
        Ok(())
    }
}

impl Plan {
    fn add(&mut self, demand: Demand) {
        match demand {
            Demand::Avoid(leg, spot) => {
                let avoided = &mut self.demands[leg].avoided;
                avoided.insert(avoided.partition_point(|&other| other < spot), spot);
            }
            Demand::Side(leg, rays, is_odd) => self.demands[leg].sides.push((rays, is_odd)),
            Demand::Meet(meeting) => self.meetings.push(meeting),
        }
    }
}
