//! The position as the walk that led to it. A move, a meal and their undoing take constant time, whatever the length.
//!
//! Each visit has a stamp: 1 for the tail of the start, and one more for each segment or move after it. The body is the
//! cells whose latest stamp is no older than the tail's, so a meal only holds the tail's stamp back.

use super::food::FoodLeft;
use super::{Board, Pages};
use crate::grid::Spot;
use crate::{Direction, Escape, Route, Tail, rules};

#[derive(Clone, Copy)]
struct Visit {
    spot: Spot,
    stamp: u32,
    /// The cell's stamp before this visit; 0 for none.
    before: u32,
    /// No cell comes twice among the visits with later stamps than this one, up to here.
    simple_after: u32,
    /// The stamp of the tail.
    tail: u32,
    /// The length with owed growth, times two, plus one if this visit was a meal.
    length_and_meal: u32,
}

#[derive(Default)]
pub struct Trail {
    /// For each spot: the stamp of its latest visit, and the move at which it opens.
    cells: Vec<[u32; 2]>,
    closed: Vec<Spot>,
    food: FoodLeft,
    /// From the tail of the start to the head of now.
    visits: Vec<Visit>,
    /// The stamp of the head at move 0.
    origin: u32,
    growth: u32,
    tail_rule: Tail,
    pages: Pages,
    /// The visits whose pages are counted.
    paged: usize,
    /// Copies of what the last visit implies, since every look at a cell needs them.
    tail: u32,
    gap: u32,
    loops_may_fail: bool,
}

impl Trail {
    pub fn load(&mut self, board: &Board<'_>) {
        let (puzzle, body) = (board.puzzle, board.puzzle.body());
        if self.cells.len() < board.spots() {
            self.cells = vec![[0; 2]; board.spots()];
        } else {
            let used = self.visits.iter().map(|visit| &visit.spot).chain(&self.closed);
            used.for_each(|&spot| self.cells[spot as usize] = [0; 2]);
        }
        self.visits.clear();
        self.closed.clear();
        self.food.load(board);
        (self.origin, self.growth, self.tail_rule) = (body.len() as u32, puzzle.growth(), puzzle.tail());
        let length_and_meal = 2 * puzzle.snake().len() as u32;
        self.visits.extend(body.iter().rev().zip(1..self.origin + 1).map(|(&cell, stamp)| {
            let spot = board.spot(cell);
            self.cells[spot as usize][0] = stamp;
            Visit { spot, stamp, before: 0, simple_after: 0, tail: 1, length_and_meal }
        }));
        for &(cell, opens) in puzzle.closed() {
            self.closed.push(board.spot(cell));
            self.cells[board.spot(cell) as usize][1] = opens;
        }
        let marks = puzzle.food().iter().map(|food| board.spot(food.cell)).chain(self.closed.iter().copied());
        let grows_late = self.growth > 1 && self.food.left() > 0;
        self.loops_may_fail =
            grows_late || self.food.can_lie_behind() || marks.into_iter().any(|spot| self.stamp(spot) > 0);
        self.pages.reset(board, size_of::<[u32; 2]>());
        self.closed.iter().for_each(|&spot| self.pages.touch(spot as usize * size_of::<[u32; 2]>()));
        self.paged = 0;
        self.refresh();
    }

    #[inline]
    fn last(&self) -> &Visit {
        &self.visits[self.visits.len() - 1]
    }

    #[inline]
    fn refresh(&mut self) {
        (self.tail, self.gap) = (self.last().tail, rules::gap(self.length(), self.tail_rule, false));
    }

    #[inline]
    pub fn head(&self) -> Spot {
        self.last().spot
    }

    /// The cell that the head came from, if the snake covers it.
    #[inline]
    pub fn neck(&self) -> Option<Spot> {
        (self.covered() > 1).then(|| self.visits[self.visits.len() - 2].spot)
    }

    /// The number of moves made.
    #[inline]
    pub fn now(&self) -> u32 {
        self.last().stamp - self.origin
    }

    /// The number of segments, owed growth included.
    #[inline]
    pub fn length(&self) -> u32 {
        self.last().length_and_meal / 2
    }

    /// The number of cells that the snake covers.
    #[inline]
    pub fn covered(&self) -> u32 {
        self.last().stamp + 1 - self.tail
    }

    /// The fewest moves between two visits to a cell.
    #[inline]
    pub fn gap(&self) -> u32 {
        self.gap
    }

    /// Whether a meal puts off the release of every cell of the body. For a snake of two it need not: that already
    /// keeps a gap of three.
    #[inline]
    pub fn meals_delay(&self) -> bool {
        self.growth > 0 && self.length() > 2
    }

    /// The stamp of the latest visit to `spot`; 0 for none.
    #[inline]
    pub fn stamp(&self, spot: Spot) -> u32 {
        self.cells[spot as usize][0]
    }

    #[inline]
    pub fn covers(&self, spot: Spot) -> bool {
        self.stamp(spot) >= self.tail
    }

    /// The move that last entered `spot`; below 1 for the starting body.
    #[inline]
    pub fn visited_at(&self, spot: Spot) -> Option<i64> {
        (self.stamp(spot) > 0).then(|| i64::from(self.stamp(spot)) - i64::from(self.origin))
    }

    #[inline]
    pub fn opens(&self, spot: Spot) -> u32 {
        self.cells[spot as usize][1]
    }

    /// No move before this one may enter `spot`. Meals on the way, and one on `spot` itself, can make it later.
    #[inline]
    pub fn release(&self, spot: Spot) -> u32 {
        let [stamp, opens] = self.cells[spot as usize];
        opens.max(if stamp >= self.tail { (stamp + self.gap).wrapping_sub(self.origin) } else { 0 })
    }

    /// The first move that may enter `spot`, if there is no meal on the way.
    #[inline]
    pub fn due(&self, spot: Spot) -> u32 {
        let stamp = self.stamp(spot);
        if stamp >= self.tail && self.growth > 0 && self.food.is_on(spot) {
            return self.opens(spot).max(stamp + rules::gap(self.length(), self.tail_rule, true) - self.origin);
        }
        self.release(spot)
    }

    /// The body keeps the head off `spot` until move `release`. This is the oldest stamp there that would still keep it
    /// off at move `time`, or the present one if that does not.
    #[inline]
    pub fn least_blocking_stamp(&self, spot: Spot, release: u32, time: u32) -> u32 {
        self.stamp(spot).saturating_sub(release.saturating_sub(time + 1)).max(self.tail).min(self.stamp(spot))
    }

    #[inline]
    pub fn food(&self) -> &FoodLeft {
        &self.food
    }

    /// Whether a move to `spot` would eat.
    #[inline]
    pub fn has_food(&self, spot: Spot) -> bool {
        self.food.is_on(spot)
    }

    /// Whether a return to the trail may close a loop that the snake cannot live on: the trail may lie on uneaten food or
    /// on a closed cell, or a meal may leave growth owed.
    #[inline]
    pub fn loops_may_fail(&self) -> bool {
        self.loops_may_fail
    }

    /// Whether the next move may enter `spot`, a neighbour of the head.
    #[inline]
    pub fn may_enter(&self, board: &Board<'_>, spot: Spot) -> bool {
        board.is_open(spot) && self.due(spot) <= self.now() + 1
    }

    /// Whether a route of the puzzle ends here.
    #[inline]
    pub fn is_done(&self, board: &Board<'_>) -> bool {
        let (puzzle, pose) = (board.puzzle, board.puzzle.pose_cells());
        match () {
            () if self.food.meals() < puzzle.meals() || !puzzle.pose_fits() => false,
            () if !pose.is_empty() => self.body().rev().eq(pose.iter().map(|&cell| board.spot(cell))),
            () => puzzle.ends_anywhere() || puzzle.is_goal(board.cell(self.head())),
        }
    }

    /// Moves the head, and eats what it finds.
    #[inline]
    pub fn advance(&mut self, spot: Spot) {
        self.leap(spot, self.now() + 1);
    }

    /// Puts the head on any cell at a later time, and eats what it finds. The moves left out block nothing, so what is
    /// impossible after a leap is impossible after any real walk to there.
    #[inline]
    pub fn leap(&mut self, spot: Spot, time: u32) {
        debug_assert!(time > self.now());
        let (last, before, stamp) = (*self.last(), self.stamp(spot), time + self.origin);
        let (mut length, eats) = (last.length_and_meal / 2, self.food.is_on(spot));
        // The tail catches up over the moves left out, before a meal holds it back.
        let mut tail = last.tail.max(stamp.saturating_sub(length));
        if eats {
            self.food.eat(spot);
            length = rules::grown(length, self.growth);
            self.gap = rules::gap(length, self.tail_rule, false);
        }
        tail = tail.max((stamp + 1).saturating_sub(length));
        let (simple_after, length_and_meal) = (last.simple_after.max(before), 2 * length + u32::from(eats));
        self.visits.push(Visit { spot, stamp, before, simple_after, tail, length_and_meal });
        (self.cells[spot as usize][0], self.tail) = (stamp, tail);
    }

    /// A point that [`Trail::rewind`] can go back to.
    #[inline]
    pub fn mark(&self) -> usize {
        self.visits.len()
    }

    /// The mark of the puzzle's own position.
    #[inline]
    pub fn start(&self) -> usize {
        self.origin as usize
    }

    #[inline]
    pub fn rewind(&mut self, mark: usize) {
        debug_assert!(mark >= self.start());
        if mark < self.visits.len() {
            for visit in self.visits.drain(mark..).rev() {
                self.cells[visit.spot as usize][0] = visit.before;
                if visit.length_and_meal % 2 == 1 {
                    self.food.put_back(visit.spot);
                }
            }
            self.paged = self.paged.min(mark);
            self.refresh();
        }
    }

    /// The cells entered since `mark`.
    #[inline]
    pub fn since(&self, mark: usize) -> impl DoubleEndedIterator<Item = Spot> + ExactSizeIterator + Clone {
        self.visits[mark..].iter().map(|visit| visit.spot)
    }

    /// The cells that the snake covers, tail first. The trail must have no leaps.
    #[inline]
    pub fn body(&self) -> impl DoubleEndedIterator<Item = Spot> + ExactSizeIterator + Clone {
        self.since(self.visits.len() - self.covered() as usize)
    }

    /// The moves made between two marks.
    pub fn moves(&self, board: &Board<'_>, from: usize, to: usize) -> impl Iterator<Item = Direction> {
        self.visits[from - 1..to].windows(2).map(|pair| board.direction(pair[0].spot, pair[1].spot))
    }

    /// Writes the trail up to `end` as a route, and the rest as its escape.
    pub fn write_route(&self, board: &Board<'_>, end: usize, route: &mut Route) {
        route.moves.extend(self.moves(board, self.start(), end));
        if end < self.mark() {
            self.write_escape(board, end, &mut route.escape);
        }
    }

    /// Whether a return to `spot` by fresh cells makes a simple cycle: the trail has not crossed itself since.
    #[inline]
    pub fn would_close_loop(&self, spot: Spot) -> bool {
        self.stamp(spot) > self.last().simple_after
    }

    /// If the last move closed a loop that the snake can follow for ever, the mark at which that loop began.
    ///
    /// The body lies along the end of a simple cycle, so laps are legal if the cycle holds the snake after it has eaten
    /// all that it will there, and each closed cell opens before the first lap comes to it.
    #[inline]
    pub fn closed_loop(&self) -> Option<usize> {
        let (last, earlier) = (self.last(), &self.visits[..self.visits.len() - 1]);
        if last.before <= earlier.last()?.simple_after {
            return None;
        }
        let (mark, period) = (earlier.partition_point(|visit| visit.stamp <= last.before), last.stamp - last.before);
        let mut length = self.length();
        if self.loops_may_fail {
            let meals = self.food.meals_on_loop(self.since(mark));
            length = (0..meals).fold(length, |length, _| rules::grown(length, self.growth));
            if self.visits[mark..].iter().any(|visit| self.opens(visit.spot) + self.origin > visit.stamp + period) {
                return None;
            }
        }
        (period >= rules::gap(length, self.tail_rule, false)).then_some(mark)
    }

    /// Writes the way from `mark` to the loop that the last move closed, and the loop.
    pub fn write_escape(&self, board: &Board<'_>, mark: usize, escape: &mut Escape) {
        let loop_mark = self.closed_loop().expect("the trail ends in a loop");
        escape.clear();
        escape.lead.extend(self.moves(board, mark, loop_mark.max(mark)));
        escape.cycle.extend(self.moves(board, loop_mark, self.mark()));
        escape.cycle.rotate_left(mark.saturating_sub(loop_mark));
    }

    #[inline]
    pub fn bytes(&mut self) -> usize {
        let unpaged = std::mem::replace(&mut self.paged, self.visits.len());
        for visit in self.visits[unpaged..].iter().take(if self.pages.is_whole() { 0 } else { usize::MAX }) {
            self.pages.touch(visit.spot as usize * size_of::<[u32; 2]>());
        }
        self.visits.len() * size_of::<Visit>() + self.pages.bytes() + self.food.bytes()
    }
}
