//! One beam search for routes of many lengths.
//!
//! All walks advance together. Each belongs to the lane of the first deadline that it can still keep, and only the
//! cheapest few of each lane go on, so that long routes, which can tidy up, do not crowd out short ones.

use super::errand::{Errand, Holes};
use super::floods::{Arrivals, FAR, ToGo};
use super::room::Room;
use super::value::Value;
use super::walk::{NO_HOLES, Slack, Walk};

/// A position after the meal is dear to rate, and is taken to cost at least this share of the least so far.
const HOPE: f32 = 0.75;

/// With this few moves to go, all walks of a lane may be on one cell, since they have little choice left.
const LAST_MOVES: i32 = 3;

/// How hard the search tries.
#[derive(Clone, Copy)]
struct Breadth {
    lanes: usize,
    /// The moves between the deadlines of two lanes.
    spacing: i32,
    /// The walks of a lane, and of those the most on one cell.
    walks: usize,
    per_cell: usize,
    /// Only this many of a lane's first walks are rated when they eat.
    rated: usize,
}

impl Breadth {
    /// The larger the board, the less time there is for each of its cells.
    fn of(side: u32, is_hasty: bool) -> Self {
        let spacing = side as i32 / 5;
        match side {
            ..=14 if !is_hasty => Self { lanes: 12, spacing, walks: 12, per_cell: 3, rated: 12 },
            ..=64 if !is_hasty => Self { lanes: 16, spacing, walks: 4, per_cell: 1, rated: 4 },
            ..=128 if !is_hasty => Self { lanes: 12, spacing: side as i32 / 4, walks: 4, per_cell: 1, rated: 1 },
            _ => Self { lanes: 3, spacing, walks: 1, per_cell: 1, rated: 1 },
        }
    }
}

#[derive(Clone, Copy)]
struct Runner {
    /// Its place among the walks.
    walk: usize,
    lane: usize,
    cost: f32,
}

#[derive(Clone, Copy)]
struct Step {
    from: Runner,
    to: u32,
    rank: f32,
}

#[derive(Default)]
pub struct Beam {
    arrivals: Arrivals,
    deadlines: Vec<i32>,
    to_go: Vec<ToGo>,
    walks: Vec<Walk>,
    /// For each lane, the walks that have dropped out of it. They are the most like those that are still there.
    idle: Vec<Vec<usize>>,
    runners: Vec<Runner>,
    /// For each lane, its best steps in order.
    steps: Vec<Vec<Step>>,
    /// For each walk, the steps that go on from it.
    heirs: Vec<u8>,
    /// The cheapest route so far, with the head's cell first.
    pub best: Vec<u32>,
    cost: f32,
    /// The least cost of a position after the meal so far.
    least_after: f32,
}

impl Beam {
    /// Looks for a route by one of `exits`.
    pub fn search(
        &mut self,
        errand: &Errand<'_>,
        start: &Walk,
        exits: [bool; 2],
        value: &mut Value,
        room: &mut Room,
        is_hasty: bool,
    ) {
        let breadth = Breadth::of(errand.layout.side(), is_hasty);
        self.best.clear();
        (self.cost, self.least_after) = (f32::MAX, f32::MAX / 2.0);
        self.walks.resize_with(breadth.lanes * breadth.walks + 1, Walk::default);
        self.walks.iter_mut().for_each(|walk| walk.copy(start));
        // The soonest meals often leave a hole, and routes without one may be far longer, so each kind has its lanes.
        let kinds = if errand.holes == Holes::Fatal { 1 } else { 2 };
        for slack in [NO_HOLES, value.slack(errand)].into_iter().take(kinds) {
            let first = self.arrivals.first_meal(errand, start, slack);
            if first < FAR {
                self.set_deadlines(errand, start, slack, first, breadth);
                self.run(errand, exits, slack, value, room, breadth);
            }
        }
    }

    fn set_deadlines(&mut self, errand: &Errand<'_>, start: &Walk, slack: Slack, first: i32, breadth: Breadth) {
        let period = errand.layout.period;
        let later = |lane: i32| period * lane.max(lane * breadth.spacing / period);
        self.deadlines = (0..breadth.lanes as i32).map(|lane| first + later(lane)).collect();
        self.to_go.resize_with(breadth.lanes, ToGo::default);
        for (to_go, &deadline) in self.to_go.iter_mut().zip(&self.deadlines) {
            to_go.flood_by(errand, start, slack, deadline);
        }
    }

    fn run(
        &mut self,
        errand: &Errand<'_>,
        mut exits: [bool; 2],
        slack: Slack,
        value: &mut Value,
        room: &mut Room,
        breadth: Breadth,
    ) {
        self.walks[0].rewind(errand.layout, 0);
        self.idle.resize_with(breadth.lanes, Vec::new);
        self.idle.iter_mut().for_each(Vec::clear);
        self.idle[0].extend(1..self.walks.len());
        self.runners = vec![Runner { walk: 0, lane: 0, cost: 0.0 }];
        self.steps.resize_with(breadth.lanes, Vec::new);
        self.heirs.resize(self.walks.len(), 0);
        while !self.runners.is_empty() {
            for index in 0..self.runners.len() {
                for way in (0..2).filter(|&way| exits[way]) {
                    self.try_step(errand, self.runners[index], way, slack, value, breadth);
                }
            }
            exits = [true; 2];
            self.take_steps(errand, value, room, breadth);
        }
    }

    #[inline]
    fn try_step(
        &mut self,
        errand: &Errand<'_>,
        mut from: Runner,
        way: usize,
        slack: Slack,
        value: &Value,
        breadth: Breadth,
    ) {
        let walk = &self.walks[from.walk];
        let Some(to) = walk.exit(errand, way, slack) else { return };
        let keeps = |&lane: &usize| walk.now() + 1 + self.to_go[lane].at(to) <= self.deadlines[lane];
        let Some(lane) = (from.lane..breadth.lanes).find(keeps) else { return };
        (from.lane, from.cost) = (lane, from.cost + value.of_move(errand, walk, way));
        let (rank, steps) =
            (from.cost + value.per_move_to_go() * self.to_go[lane].at(to) as f32, &mut self.steps[lane]);
        if steps.len() == breadth.walks && steps[steps.len() - 1].rank <= rank {
            return;
        }
        steps.insert(steps.partition_point(|step| step.rank <= rank), Step { from, to, rank });
        let most = if self.to_go[lane].at(to) < LAST_MOVES { breadth.walks } else { breadth.per_cell };
        let crowded = steps.iter().enumerate().filter(|(_, step)| step.to == to).nth(most).map(|(index, _)| index);
        if let Some(index) = crowded.or((steps.len() > breadth.walks).then_some(breadth.walks)) {
            steps.remove(index);
        }
    }

    /// A walk with one step takes it in place; for a second, an idle walk is brought up to it.
    fn take_steps(&mut self, errand: &Errand<'_>, value: &mut Value, room: &mut Room, breadth: Breadth) {
        let (layout, fed) = (errand.layout, &Errand { food: &[], length: errand.length_at_meal(), ..*errand });
        for (place, step) in self.steps.iter().flat_map(|steps| steps.iter().enumerate()) {
            let walk = &mut self.walks[step.from.walk];
            if !errand.has_food[step.to as usize] {
                self.heirs[step.from.walk] += 1;
                continue;
            }
            if place >= breadth.rated || step.from.cost + HOPE * self.least_after > self.cost {
                continue;
            }
            walk.advance(layout, step.to);
            let after = value.after_meal(fed, walk);
            let cost = step.from.cost + after;
            self.least_after = self.least_after.min(after);
            if cost < self.cost && (errand.holes != Holes::Timed || room.is_enough(fed, walk)) {
                (self.cost, self.best) = (cost, walk.cells().to_vec());
            }
            walk.rewind(layout, walk.now() - 1);
        }
        for runner in self.runners.drain(..).filter(|runner| self.heirs[runner.walk] == 0) {
            self.idle[runner.lane].push(runner.walk);
        }
        for Step { mut from, to, .. } in
            self.steps.iter_mut().flat_map(|steps| steps.drain(..)).filter(|step| !errand.has_food[step.to as usize])
        {
            self.heirs[from.walk] -= 1;
            if self.heirs[from.walk] > 0 {
                let idle = self.idle[from.lane].pop().or_else(|| self.idle.iter_mut().find_map(Vec::pop));
                let idle = idle.expect("there is a walk for each step");
                let [copy, original] = self.walks.get_disjoint_mut([idle, from.walk]).expect("an idle walk is another");
                copy.follow(layout, original);
                from.walk = idle;
            }
            self.walks[from.walk].advance(layout, to);
            self.runners.push(from);
        }
    }
}
