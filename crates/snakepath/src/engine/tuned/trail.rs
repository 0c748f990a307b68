//! The position as the walk that led to it. A move and its undoing take constant time, whatever the length.

use super::board::Board;
use crate::grid::Spot;
use crate::{Direction, Escape, Tail, rules};

const GOAL: u8 = 1;
const FOOD: u8 = 2;

#[derive(Clone, Copy)]
struct Visit {
    spot: Spot,
    /// The move that made it. Segment i of the start counts as a visit at move -i.
    time: i32,
    /// The cell's `[release, latest visit]` before it.
    before: [u32; 2],
    /// From this visit back to that index, no cell comes twice.
    simple_from: u32,
}

struct Meal {
    visit: usize,
    /// Where its entries in `delayed` start.
    delayed_from: usize,
}

#[derive(Default)]
pub struct Trail {
    /// For each spot: the first move that may enter it, and one more than the index of its latest visit.
    cells: Vec<[u32; 2]>,
    kinds: Vec<u8>,
    /// The spots that are closed or goals.
    marked: Vec<Spot>,
    /// From the tail of the start to the head of now.
    visits: Vec<Visit>,
    meals: Vec<Meal>,
    /// The releases that meals put off, as they were.
    delayed: Vec<(Spot, u32)>,
    start: usize,
    length: u32,
    tail: Tail,
    /// Whether the starting body lies on food or on a closed cell, which can spoil a loop along it.
    hides_marks: bool,
}

impl Trail {
    pub fn load(&mut self, board: &Board<'_>) {
        let puzzle = board.puzzle;
        if self.cells.len() < board.spots() {
            (self.cells, self.kinds) = (vec![[0; 2]; board.spots()], vec![0; board.spots()]);
        }
        for spot in self.visits.drain(..).map(|visit| visit.spot).chain(self.marked.drain(..)) {
            (self.cells[spot as usize], self.kinds[spot as usize]) = ([0; 2], 0);
        }
        self.meals.clear();
        self.delayed.clear();
        (self.length, self.tail, self.hides_marks) = (puzzle.snake().len() as u32, puzzle.tail(), false);
        for &goal in puzzle.goals() {
            self.marked.push(board.spot(goal));
            self.kinds[board.spot(goal) as usize] =
                if puzzle.is_safe() && goal != puzzle.head() { GOAL | FOOD } else { GOAL };
        }
        for &(cell, opens) in puzzle.closed() {
            self.marked.push(board.spot(cell));
            self.cells[board.spot(cell) as usize][0] = opens;
        }
        self.start = puzzle.body().len() - 1;
        let marks_matter = puzzle.is_safe() || !puzzle.closed().is_empty();
        for (index, &cell) in puzzle.body().iter().rev().enumerate() {
            let (spot, time) = (board.spot(cell), index as i32 - self.start as i32);
            let (food, opens) = if marks_matter { (self.has_food(spot), self.release(spot)) } else { (false, 0) };
            self.hides_marks |= food || opens > 0;
            let release = rules::gap(self.length, self.tail, food).saturating_add_signed(time);
            self.cells[spot as usize] = [release.max(opens), index as u32 + 1];
            self.visits.push(Visit { spot, time, before: [opens, 0], simple_from: 0 });
        }
    }

    #[inline]
    fn last(&self) -> &Visit {
        &self.visits[self.visits.len() - 1]
    }

    #[inline]
    pub fn head(&self) -> Spot {
        self.last().spot
    }

    /// The number of moves made.
    #[inline]
    pub fn now(&self) -> u32 {
        self.last().time as u32
    }

    /// The fewest moves between two visits to a cell.
    #[inline]
    pub fn gap(&self) -> u32 {
        rules::gap(self.length, self.tail, false)
    }

    /// The first move that may enter `spot`.
    #[inline]
    pub fn release(&self, spot: Spot) -> u32 {
        self.cells[spot as usize][0]
    }

    /// Sets a release, and returns the old one for the caller to put back.
    pub fn swap_release(&mut self, spot: Spot, release: u32) -> u32 {
        std::mem::replace(&mut self.cells[spot as usize][0], release)
    }

    /// Undoes [`Trail::swap_release`], also if the head has been to `spot` since `mark`.
    pub fn restore_release(&mut self, spot: Spot, release: u32, mark: usize) {
        match self.visits[mark..].iter_mut().find(|visit| visit.spot == spot) {
            Some(visit) => visit.before[0] = release,
            None => self.cells[spot as usize][0] = release,
        }
    }

    /// The [`Trail::mark`] just after the latest visit to `spot`.
    #[inline]
    pub fn visited(&self, spot: Spot) -> Option<usize> {
        Some(self.cells[spot as usize][1] as usize).filter(|&mark| mark > 0)
    }

    #[inline]
    pub fn is_goal(&self, spot: Spot) -> bool {
        self.kinds[spot as usize] != 0
    }

    #[inline]
    pub fn has_food(&self, spot: Spot) -> bool {
        self.kinds[spot as usize] & FOOD != 0
    }

    pub fn hides_marks(&self) -> bool {
        self.hides_marks
    }

    /// Whether the next move may enter `spot`, a neighbour of the head.
    #[inline]
    pub fn may_enter(&self, board: &Board<'_>, spot: Spot) -> bool {
        board.is_open(spot) && self.release(spot) <= self.now() + 1
    }

    /// Moves the head, and eats what it finds.
    #[inline]
    pub fn advance(&mut self, spot: Spot) {
        self.leap(spot, self.now() + 1);
        if self.has_food(spot) {
            self.eat();
        }
    }

    /// Puts the head on any cell at a later time, without eating. The moves left out block nothing, so what is
    /// impossible after a leap is impossible after any real walk to there.
    #[inline]
    pub fn leap(&mut self, spot: Spot, time: u32) {
        let before = self.cells[spot as usize];
        let simple_from = self.last().simple_from.max(before[1]);
        self.visits.push(Visit { spot, time: time as i32, before, simple_from });
        self.cells[spot as usize] = [time + self.gap(), self.visits.len() as u32];
    }

    /// Eats the food under the head: every cell of the body is released later.
    pub fn eat(&mut self) {
        let (head, now) = (self.head(), self.last().time);
        self.kinds[head as usize] = GOAL;
        self.meals.push(Meal { visit: self.visits.len() - 1, delayed_from: self.delayed.len() });
        self.length += 1;
        for visit in self.visits.iter().rev().take_while(|visit| now - visit.time < self.length as i32) {
            let gap = rules::gap(self.length, self.tail, self.kinds[visit.spot as usize] & FOOD != 0);
            let release = &mut self.cells[visit.spot as usize][0];
            self.delayed.push((visit.spot, *release));
            *release = (*release).max(gap.saturating_add_signed(visit.time));
        }
    }

    /// A point that [`Trail::rewind`] can go back to.
    #[inline]
    pub fn mark(&self) -> usize {
        self.visits.len()
    }

    /// The mark of the puzzle's own position.
    pub fn start(&self) -> usize {
        self.start + 1
    }

    #[inline]
    pub fn rewind(&mut self, mark: usize) {
        while self.visits.len() > mark {
            let Visit { spot, before, .. } = *self.last();
            self.visits.pop();
            if let Some(meal) = self.meals.pop_if(|meal| meal.visit == self.visits.len()) {
                for (spot, release) in self.delayed.drain(meal.delayed_from..).rev() {
                    self.cells[spot as usize][0] = release;
                }
                self.length -= 1;
                self.kinds[spot as usize] = GOAL | FOOD;
            }
            self.cells[spot as usize] = before;
        }
    }

    /// The cells entered since `mark`.
    pub fn since(&self, mark: usize) -> impl Iterator<Item = Spot> {
        self.visits[mark..].iter().map(|visit| visit.spot)
    }

    /// The moves made between two marks.
    pub fn moves(&self, board: &Board<'_>, from: usize, to: usize) -> impl Iterator<Item = Direction> {
        self.visits[from - 1..to].windows(2).map(|pair| board.direction(pair[0].spot, pair[1].spot))
    }

    /// Writes the head's spot, the length, and two bits for each further cell that the snake covers.
    pub fn write_body(&self, board: &Board<'_>, key: &mut Vec<u32>) {
        let body = &self.visits[self.visits.len().saturating_sub(self.length as usize)..];
        key.extend([self.head(), self.length, body.len() as u32]);
        for first in (0..body.len() - 1).step_by(16) {
            let links = body[first..body.len().min(first + 17)].windows(2);
            key.push(links.fold(0, |word, pair| word << 2 | board.direction(pair[0].spot, pair[1].spot) as u32));
        }
    }

    /// Whether a return to `spot` by fresh cells makes a simple cycle: the trail has not crossed itself since.
    #[inline]
    pub fn would_close_loop(&self, spot: Spot) -> bool {
        self.cells[spot as usize][1] > self.last().simple_from
    }

    /// If the last move closed a loop that the snake can follow for ever, the mark at which that loop began.
    ///
    /// The body lies along the end of a simple cycle, so laps are legal if the cycle holds the snake after it has eaten
    /// all food there, and each closed cell opens before the first lap comes to it.
    pub fn closed_loop(&self) -> Option<usize> {
        let (last, mark) = (self.last(), self.last().before[1] as usize);
        let lap = &self.visits[mark.checked_sub(1)?..self.visits.len() - 1];
        let period = (last.time - lap[0].time) as u32;
        let mut food = 0;
        if self.hides_marks {
            for visit in self.visits.get(mark..=self.start).unwrap_or_default() {
                food += u32::from(self.has_food(visit.spot));
                if i64::from(visit.before[0]) > i64::from(visit.time) + i64::from(period) {
                    return None;
                }
            }
        }
        let is_simple = (lap[lap.len() - 1].simple_from as usize) < mark;
        (is_simple && period >= rules::gap(self.length + food, self.tail, false)).then_some(mark)
    }

    /// Writes the way from `mark` to the loop that the last move closed, and the loop.
    pub fn write_escape(&self, board: &Board<'_>, mark: usize, escape: &mut Escape) {
        let loop_mark = self.closed_loop().expect("the trail ends in a loop");
        escape.clear();
        escape.lead.extend(self.moves(board, mark, loop_mark.max(mark)));
        escape.cycle.extend(self.moves(board, loop_mark, self.mark()));
        escape.cycle.rotate_left(mark.saturating_sub(loop_mark));
    }

    pub fn bytes(&self) -> usize {
        self.visits.len() * 28 + self.delayed.len() * 8
    }
}
