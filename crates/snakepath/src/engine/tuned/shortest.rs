//! Closes the gap between the two bounds.

use super::Run;
use super::dive::Verdict;
use super::pad::Terms;
use super::within::Within;
use crate::Route;
use crate::engine::Search;
use crate::engine::meter::Halt;
use crate::grid::Spot;

/// Once the search from the head has reached this many cells, it checks that the goals are not in a closet.
const CLOSET_CHECK: usize = 1 << 18;

impl Run<'_> {
    pub fn shortest(&mut self, route: &mut Route) -> Result<Search, Halt> {
        let (root, is_safe) = (self.trail.mark(), self.board.puzzle.is_safe());
        self.count_node()?;
        self.raise_lower(self.trail.now());
        if self.trail.is_goal(self.trail.head()) {
            if is_safe && !self.escape(&mut route.escape)? {
                return Ok(Search::Exhausted);
            }
            self.keep(route, root);
            return Ok(Search::Found);
        }
        let Some(goal) = self.first_goal()? else { return Ok(Search::Walled) };

        // Most puzzles end here: the waiting head's way needs no wait, or side steps fill it.
        let (board, lower, guide) = (self.board, self.meter.lower, self.compass.guide(&self.board, self.trail, true));
        self.padder
            .start_back(std::iter::successors(Some(goal), |&spot| self.earliest.before(&board, &guide, spot, 0)));
        if self.pad(Terms { ends: (0, lower), fixed: 0, stirs: 2 })? {
            let meal = self.trail.mark();
            if !is_safe || self.survive(false, self.first_effort() / 4)? == Verdict::Yes {
                self.keep(route, meal);
                return Ok(Search::Found);
            }
            self.trail.rewind(root);
        }
        self.explorer.start(self.trail.now());
        if is_safe { self.shortest_meal(route) } else { self.shortest_route(route) }
    }

    /// The goal that a waiting head reaches first. Its time is the first lower bound.
    fn first_goal(&mut self) -> Result<Option<Spot>, Halt> {
        let board = self.board;
        if !board.puzzle.goals().iter().any(|&goal| board.puzzle.grid().is_open(goal)) {
            return Ok(None);
        }
        self.compass.aim(board.puzzle);
        self.earliest.reset(&board, u32::MAX);
        self.earliest.offer(&self.compass.guide(&board, self.trail, true), self.trail.head(), self.trail.now());
        let mut cells = CLOSET_CHECK;
        let goal = loop {
            let guide = self.compass.guide(&board, self.trail, true);
            let goal = self.earliest.next_end(&board, &guide, (u32::MAX, cells), self.meter);
            self.raise_lower(self.earliest.level());
            match goal? {
                None if !self.earliest.is_exhausted() && !self.goals_are_in_closet(cells / 16)? => cells *= 4,
                goal => break goal,
            }
        };
        if self.meter.trace.is_some() {
            self.earliest.times.filled().iter().for_each(|&spot| self.meter.look_at(|| board.cell(spot)));
        }
        Ok(goal)
    }

    /// Whether walls keep the goals in with at most `most` cells, and the head out.
    fn goals_are_in_closet(&mut self, most: usize) -> Result<bool, Halt> {
        let board = self.board;
        self.marks.reset(&board);
        let goals = board.puzzle.goals().iter().map(|&goal| board.spot(goal));
        goals.filter(|&goal| board.is_open(goal)).for_each(|goal| self.marks.set(goal, 0));
        for done in 0..most {
            let Some(&spot) = self.marks.filled().get(done) else {
                return Ok(self.marks.get(self.trail.head()).is_none());
            };
            self.meter.work(1)?;
            board.around(spot).into_iter().filter(|&next| board.is_open(next)).for_each(|next| self.marks.set(next, 0));
        }
        Ok(false)
    }

    /// Asks for routes within limits that gallop up from the lower bound, or halve the gap to the upper one. A
    /// question that stays open is asked again with twice the effort, and with other choices.
    fn shortest_route(&mut self, route: &mut Route) -> Result<Search, Halt> {
        let (root, step) = (self.trail.mark(), self.length_step());
        let (mut effort, mut is_reachable) = (self.first_effort(), false);
        // A question about a limit floods all that lies between the head and the goal; this looks at the pocket alone.
        if self.is_doomed(true, 2 * self.trail.gap() as usize + 64)? {
            return Ok(Search::Exhausted);
        }
        loop {
            // The shorter the snake, the fewer its shapes, and the more a list of its positions pays.
            let share = effort * 1024 / u64::from(self.trail.gap().max(8)).pow(2);
            let can_rate_one = share > self.earliest.times.filled().len() as u64;
            if self.rules.explore
                && can_rate_one
                && let Some(search) = self.explore(share, route)?
            {
                return Ok(search);
            }
            let (mut from, mut stride, mut misses) = (self.meter.lower, 0, 0);
            while misses < 3 {
                from = from.max(self.meter.lower);
                let limit = match self.meter.upper {
                    Some(upper) if self.meter.lower >= upper => return Ok(Search::Found),
                    Some(upper) if from >= upper => break,
                    Some(upper) => from + stride.min((upper - 1 - from) / (2 * step) * step),
                    None => from + stride,
                };
                let lower = self.meter.lower;
                let verdict = self.decide(limit, effort)?;
                match verdict {
                    Verdict::Yes => self.keep(route, self.trail.mark()),
                    Verdict::No => self.raise_lower(limit + step),
                    // The bounds moved, so the easiest question is now at the new lower bound.
                    Verdict::Open if self.meter.lower > lower && self.meter.lower < limit => (from, stride) = (0, 0),
                    Verdict::Open => (from, misses) = (limit + step, misses + 1),
                }
                self.trail.rewind(root);
                stride = if from == 0 { 0 } else { (4 * stride + step).min(1 << 24) };
                if verdict != Verdict::Yes
                    && !is_reachable
                    && self.meter.upper.is_none()
                    && (verdict == Verdict::No || misses == 1)
                {
                    match self.survive(true, effort)? {
                        Verdict::No => return Ok(Search::Exhausted),
                        Verdict::Open if verdict == Verdict::No => misses += 1,
                        Verdict::Open => {}
                        Verdict::Yes => {
                            is_reachable = true;
                            self.leave_loop(root, route)?;
                        }
                    }
                    self.trail.rewind(root);
                }
            }
            effort *= 2;
        }
    }

    /// Is there a route of at most `limit` moves?
    fn decide(&mut self, limit: u32, effort: u64) -> Result<Verdict, Halt> {
        let board = self.board;
        self.extend_earliest(limit)?;
        let earliest = |spot| self.earliest.times.or_max(spot);
        let goals = board.puzzle.goals().iter().map(|&goal| board.spot(goal)).filter(|&goal| earliest(goal) <= limit);
        self.live.flood(&board, self.trail, (goals, limit), earliest, self.meter)?;
        let mut quest = Within::new(self, self.stirs(effort));
        let verdict = self.dive(&mut quest, effort);
        self.raise_lower(quest.least);
        match verdict? {
            Verdict::Open => self.outlast_within(effort),
            verdict => Ok(verdict),
        }
    }

    /// Makes the earliest arrivals final on every cell that a route within `limit` can touch.
    pub fn extend_earliest(&mut self, limit: u32) -> Result<(), Halt> {
        let guide = self.compass.guide(&self.board, self.trail, true);
        while self.earliest.next_end(&self.board, &guide, (limit, usize::MAX), self.meter)?.is_some() {}
        Ok(())
    }

    /// The trail ends on a goal or in a loop. From a loop the snake reaches all that walls allow: it circles to the
    /// cell nearest a goal, until all closed cells on the way are open, and the way from there never meets the loop.
    fn leave_loop(&mut self, root: usize, route: &mut Route) -> Result<(), Halt> {
        let (board, mut spare_lap) = (self.board, None);
        if !self.trail.is_goal(self.trail.head()) {
            let (lap, end) = (self.trail.closed_loop().expect("the trail ends in a loop"), self.trail.mark());
            let guide = self.compass.guide(&board, self.trail, false);
            self.later.reset(&board, u32::MAX);
            self.trail.since(lap).for_each(|spot| self.later.offer(&guide, spot, 0));
            let goal = self.later.next_end(&board, &guide, (u32::MAX, usize::MAX), self.meter)?;
            self.padder.start_back(std::iter::successors(goal, |&spot| self.later.before(&board, &guide, spot, 0)));
            let Some((&turn_off, way)) = self.padder.walk.split_first() else { return Ok(()) };
            let waits = (1..).zip(way).map(|(moves, &spot)| self.trail.release(spot).saturating_sub(moves));
            let (departure, mut way) = (waits.max().unwrap_or(0), way.iter());
            // A closed cell that the best route avoids may open far too late to wait for.
            if departure > 2 * self.meter.lower + 4 * self.trail.gap() + 4096 {
                return Ok(());
            }
            let mut circling = true;
            while !self.trail.is_goal(self.trail.head()) {
                self.meter.work(1)?;
                self.meter.hold(self.trail.bytes())?;
                circling &= self.trail.head() != turn_off || self.trail.now() < departure;
                let next = if circling {
                    self.trail.since(self.trail.mark() - (end - lap)).next()
                } else {
                    way.next().copied()
                };
                self.trail.advance(next.expect("the way ends on a goal"));
                if circling && self.trail.mark() == 2 * end - lap {
                    spare_lap = Some(end + 1 - root..2 * end + 1 - lap - root);
                }
            }
        }
        self.keep(route, self.trail.mark());
        // Whole laps overshoot a wait. With one lap less, side steps can fill it exactly.
        if let Some(lap) = spare_lap {
            self.padder.walk.clear();
            self.padder.walk.extend(self.trail.since(root - 1));
            self.padder.walk.drain(lap);
            self.trail.rewind(root);
            if self.pad(Terms { ends: (0, route.len() as u32 - 1), fixed: 0, stirs: 0 })? {
                self.keep(route, self.trail.mark());
            }
        }
        Ok(())
    }

    /// The least difference between the lengths of two routes.
    pub fn length_step(&self) -> u32 {
        1 + u32::from(self.board.parity.is_some())
    }

    /// Also rounds the bound up to a length that a route can have, which stepping from it relies on.
    pub fn raise_lower(&mut self, lower: u32) {
        let lower = self.meter.lower.max(lower);
        self.meter.lower = lower + self.board.parity.map_or(0, |parity| (lower ^ parity) & 1);
    }

    /// Keeps the trail up to `end` as the best route, and the rest as its escape.
    pub fn keep(&mut self, route: &mut Route, end: usize) {
        route.moves.clear();
        route.moves.extend(self.trail.moves(&self.board, self.trail.start(), end));
        if end < self.trail.mark() {
            self.trail.write_escape(&self.board, end, &mut route.escape);
        }
        self.meter.upper = Some(route.len() as u32);
    }

    pub fn wall_distance(&mut self) -> Option<u32> {
        self.compass.aim(self.board.puzzle);
        let guide = self.compass.guide(&self.board, self.trail, false);
        self.later.reset(&self.board, u32::MAX);
        self.later.offer(&guide, self.trail.head(), 0);
        let goal = self.later.next_end(&self.board, &guide, (u32::MAX, usize::MAX), self.meter).ok()??;
        self.later.times.get(goal)
    }
}
