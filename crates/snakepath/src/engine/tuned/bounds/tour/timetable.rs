//! How long a tour in a fixed order takes at least, given the length of each leg and the legs that share a cell.
//!
//! Leg 0 is the body, from its tail to its head. Two visits to one cell are the ends of a loop that holds the snake, so
//! the legs from one visit to the other take at least the way to that cell, the loop, and the way on from it.

use super::ways::Ways;
use crate::engine::tuned::bounds::distances::FAR;
use crate::engine::tuned::context::Context;
use crate::grid::Spot;
use crate::rules;

/// Two legs, the earlier first, enter one cell: `spot`, or with `None` any.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub legs: [usize; 2],
    pub spot: Option<Spot>,
}

#[derive(Clone, Copy)]
struct Leg {
    /// The fewest moves between two visits to a cell in this leg, and with the second on its food.
    gap: u32,
    gap_on_food: u32,
    food: Option<Spot>,
    /// The least loop that ends as the leg starts.
    first_loop: u32,
}

/// Times count from the visit of the tail.
#[derive(Default)]
pub struct Timetable {
    legs: Vec<Leg>,
    /// For each leg and for the end: when it starts if no move is added to any leg.
    pub starts: Vec<u32>,
    /// With the meetings: the earliest start, and the fewest moves from there on.
    earliest: Vec<u32>,
    to_go: Vec<u32>,
}

impl Timetable {
    /// `ends` has the last cell of each leg. Returns the least time for all.
    pub fn fill(&mut self, cx: &Context<'_>, ends: &[Spot], ways: &[&Ways], meetings: &[Meeting]) -> u32 {
        self.set_legs(cx, ends, ways);
        let spans: Vec<_> = meetings.iter().map(|&meeting| (meeting.legs, self.span(cx, ways, meeting))).collect();
        let spans_and_legs =
            || spans.iter().copied().chain(ways.iter().enumerate().map(|(leg, ways)| ([leg; 2], ways.length)));
        self.earliest = vec![0; ends.len() + 1];
        self.to_go = vec![0; ends.len() + 1];
        for leg in 0..ends.len() {
            let ending_here = spans_and_legs().filter(|([_, last], _)| *last == leg);
            let times = ending_here.map(|([first, _], moves)| self.earliest[first] + moves);
            self.earliest[leg + 1] = times.max().unwrap_or(0).min(FAR);
        }
        for leg in (0..ends.len()).rev() {
            let starting_here = spans_and_legs().filter(|([first, _], _)| *first == leg);
            let times = starting_here.map(|([_, last], moves)| moves + self.to_go[last + 1]);
            self.to_go[leg] = times.max().unwrap_or(0).min(FAR);
        }
        self.to_go[0]
    }

    /// What [`Timetable::fill`] returned.
    pub fn to_go(&self) -> u32 {
        self.to_go[0]
    }

    /// The least time for all with one meeting more.
    pub fn with(&self, cx: &Context<'_>, ways: &[&Ways], meeting: Meeting) -> u32 {
        let [first, last] = meeting.legs;
        self.to_go[0].max(self.earliest[first] + self.span(cx, ways, meeting) + self.to_go[last + 1]).min(FAR)
    }

    fn set_legs(&mut self, cx: &Context<'_>, ends: &[Spot], ways: &[&Ways]) {
        let (tail, growth) = (cx.board.puzzle.tail(), cx.board.puzzle.growth());
        let (mut length, mut first_loop) = (cx.trail.length(), FAR);
        self.legs.clear();
        self.starts = vec![0];
        for (number, (&end, ways)) in ends.iter().zip(ways).enumerate() {
            let food = Some(end).filter(|_| (1..=cx.trail.food().left()).contains(&number));
            let (gap, gap_on_food) = (rules::gap(length, tail, false), rules::gap(length, tail, growth > 0));
            self.legs.push(Leg { gap, gap_on_food, food, first_loop });
            self.starts.push((self.starts[number] + ways.length).min(FAR));
            if food.is_some() {
                first_loop = (first_loop + ways.length).min(length + 1);
                length = rules::grown(length, growth);
            }
        }
    }

    /// The least loop that ends on `spot`, at least `step` moves into `leg`. A cell that the tail has left before a meal
    /// stays free, so after one the least loop grows by no more than 1 a move.
    #[inline]
    pub fn least_loop(&self, leg: usize, spot: Spot, step: u32) -> u32 {
        let Leg { gap, gap_on_food, food, first_loop } = self.legs[leg];
        (first_loop + step).min(if food == Some(spot) { gap_on_food } else { gap })
    }

    /// The fewest moves of the two legs of a meeting, and of all between them.
    fn span(&self, cx: &Context<'_>, ways: &[&Ways], Meeting { legs: [first, last], spot }: Meeting) -> u32 {
        let between = self.starts[last] - self.starts[first + 1];
        let by_way_of = |spot: Spot| {
            let (one, other) = (ways[first].passes[spot as usize], ways[last].passes[spot as usize]);
            let with_loop =
                u32::from(one.before) + self.least_loop(last, spot, other.before.into()) + u32::from(other.after);
            with_loop.max(u32::from(one.whole) + between + u32::from(other.whole))
        };
        let least = spot.map_or_else(|| (0..cx.board.spots() as Spot).map(by_way_of).min().unwrap_or(FAR), by_way_of);
        cx.board.wait(self.starts[last + 1] - self.starts[first], least).min(FAR)
    }
}
