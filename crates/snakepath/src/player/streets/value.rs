//! What a route leaves behind, in moves that later meals will cost.

use super::errand::{Errand, Holes};
use super::floods::Arrivals;
use super::walk::{ANY_HOLES, NO_HOLES, Slack, Walk};
use crate::player::laying::NOWHERE;

/// One weight for each feature.
pub type Weights = [f32; FEATURES.len()];

/// The features of one move, and then those of the position after the meal.
pub const FEATURES: [&str; 14] = [
    "move",
    "beside body",
    "beside old body",
    "diagonal",
    "beside wall",
    "far face",
    "hole",
    "outward",
    "exit",
    "to go",
    "next meal",
    "next meal without holes",
    "long wait",
    "slack",
];
const MOVE: usize = 0;
const BODY: usize = 1;
const OLD_BODY: usize = 2;
const DIAGONAL: usize = 3;
const WALL: usize = 4;
const FAR_FACE: usize = 5;
const HOLE: usize = 6;
const OUTWARD: usize = 7;
const EXIT: usize = 8;
const TO_GO: usize = 9;
const NEXT_MEAL: usize = 10;
const NEXT_MEAL_UNHOLED: usize = 11;
const LONG_WAIT: usize = 12;
/// No feature, but how long a hole may last where holes are timed, in moves for each free cell.
const SLACK: usize = 13;

#[derive(Default)]
pub struct Value {
    weights: Weights,
    /// For each cell, the part of a move's cost that does not depend on the body.
    fixed: Vec<f32>,
    per_segment: f32,
    arrivals: Arrivals,
}

impl Value {
    pub fn prepare(&mut self, errand: &Errand<'_>, weights: Weights) {
        let map = &errand.layout.map;
        (self.weights, self.per_segment) = (weights, 1.0 / errand.length as f32);
        let fixed = |(sides, outward): (&[u32; 4], &f32)| {
            let walls = sides.iter().filter(|&&side| side == NOWHERE).count();
            1.0 + weights[MOVE] + weights[WALL] * walls as f32 + weights[OUTWARD] * outward
        };
        self.fixed.clear();
        self.fixed.extend(map.sides.iter().zip(&map.outward).map(fixed));
    }

    /// The longest that a hole is likely to be harmless for.
    pub fn slack(&self, errand: &Errand<'_>) -> Slack {
        let free = errand.layout.capacity as i32 - errand.length;
        if errand.holes == Holes::Timed { (self.weights[SLACK].max(0.0) * free as f32) as Slack } else { ANY_HOLES }
    }

    /// The cost of a move by exit `way` of the head.
    #[inline]
    pub fn of_move(&self, errand: &Errand<'_>, walk: &Walk, way: usize) -> f32 {
        let (layout, time, weights) = (errand.layout, walk.now() + 1, &self.weights);
        let street = layout.at(walk.head());
        let to = street.exits[way];
        // The share of this segment's stay for which a place is taken too.
        let stay = |place: u32| (walk.stamp(place) + errand.length - time).max(0) as f32 * self.per_segment;
        let far = stay(layout.at(to).faces[way ^ 1]);
        let is_choice = street.is_fork && walk.stamp(street.exits[way ^ 1]) + errand.length <= time;
        let beside = |stay: f32| stay * (weights[BODY] + weights[OLD_BODY] * (1.0 - stay));
        // The neck is always there, and counts for nothing.
        let mut cost = self.fixed[to as usize] - beside(stay(walk.head()));
        for (&side, &diagonal) in layout.map.sides[to as usize].iter().zip(&layout.map.diagonals[to as usize]) {
            cost += beside(stay(side)) + weights[DIAGONAL] * stay(diagonal);
        }
        cost + far * if is_choice { weights[HOLE] } else { weights[FAR_FACE] } + weights[EXIT] * way as f32
    }

    /// What each move that a route must still make is taken to cost, beyond one that it is free to choose.
    #[inline]
    pub fn per_move_to_go(&self) -> f32 {
        self.weights[TO_GO]
    }

    /// The cost of the position after a meal. `errand` is the next one, with no food yet.
    pub fn after_meal(&mut self, errand: &Errand<'_>, walk: &Walk) -> f32 {
        let weights = self.weights;
        let [(mean, long), (unholed, _)] =
            [self.slack(errand), NO_HOLES].map(|slack| self.next_meal(errand, walk, slack));
        weights[NEXT_MEAL] * mean + weights[NEXT_MEAL_UNHOLED] * unholed + weights[LONG_WAIT] * long
    }

    /// The mean moves to a free cell, and the mean of those past twice the board's side.
    pub fn next_meal(&mut self, errand: &Errand<'_>, walk: &Walk, slack: Slack) -> (f32, f32) {
        let (free, span) = (errand.layout.capacity as i32 - errand.length, 2 * errand.layout.side() as i32);
        let (mut cells, mut sum, mut long) = (0, 0i64, 0i64);
        self.arrivals.flood(errand, walk, slack, |cell, moves| {
            let is_free = i32::from(!walk.covers(errand, cell));
            (cells, sum, long) =
                (cells + is_free, sum + i64::from(is_free * moves), long + i64::from(is_free * (moves - span).max(0)));
            cells < free
        });
        (sum as f32 / cells.max(1) as f32, long as f32 / cells.max(1) as f32)
    }
}
