//! Held and Karp's bound on a path through some foods.
//!
//! The path is a spanning tree of the foods, with one leg in from the start and one out to the end, so the cheapest such
//! tree and legs are a lower bound. Charging each food a penalty for each leg that touches it, and refunding two, leaves
//! every path's cost as it is. Good penalties make the cheapest tree nearly a path.

use crate::engine::meter::{Halt, Meter};
use crate::engine::tuned::bounds::distances::FAR;

/// Penalties are in these fractions of a move.
pub const SCALE: i64 = 64;

/// The distances round the walls between foods.
#[derive(Default)]
pub struct Matrix {
    pub foods: usize,
    pub between: Vec<u32>,
}

impl Matrix {
    #[inline]
    pub fn row(&self, from: usize) -> &[u32] {
        &self.between[from * self.foods..][..self.foods]
    }
}

#[derive(Default)]
pub struct OneTree {
    pub penalties: Vec<i64>,
    best: Vec<i64>,
    degrees: Vec<i32>,
    /// For Prim's method: each food outside the tree, its cheapest link to the tree, and the food at that link's end.
    outside: Vec<(u32, i64, u32)>,
}

impl OneTree {
    pub fn reset(&mut self, foods: usize) {
        self.penalties.clear();
        self.penalties.resize(foods, 0);
        self.degrees.resize(foods, 0);
    }

    /// The bound without its first leg, which with its penalty is still to add. It is in units of 1 / [`SCALE`].
    pub fn after_first_leg(&mut self, matrix: &Matrix, foods: impl Iterator<Item = u32>, to_end: &[u32]) -> i64 {
        let Self { penalties, degrees, outside, .. } = self;
        outside.clear();
        outside.extend(foods.map(|food| (food, i64::MAX, 0)));
        let last_legs = outside
            .iter()
            .map(|&(food, ..)| (i64::from(to_end[food as usize]) * SCALE + penalties[food as usize], food));
        let (mut cost, last) = last_legs.min().expect("there is some food");
        for &(food, ..) in &*outside {
            cost -= 2 * penalties[food as usize];
            degrees[food as usize] = i32::from(food == last);
        }
        let mut newest = outside.pop().map_or(0, |(food, ..)| food);
        while !outside.is_empty() {
            let (row, penalty, mut nearest) = (matrix.row(newest as usize), penalties[newest as usize], (i64::MAX, 0));
            for (index, (food, link, from)) in outside.iter_mut().enumerate() {
                let new = i64::from(row[*food as usize]) * SCALE + penalty + penalties[*food as usize];
                (*link, *from) = if new < *link { (new, newest) } else { (*link, *from) };
                nearest = if *link < nearest.0 { (*link, index) } else { nearest };
            }
            let (food, link, from) = outside.swap_remove(nearest.1);
            degrees[food as usize] += 1;
            degrees[from as usize] += 1;
            (cost, newest) = (cost + link, food);
        }
        cost
    }

    /// Improves the penalties of `foods` by subgradient steps, and returns the bound in moves.
    pub fn ascend(
        &mut self,
        matrix: &Matrix,
        foods: &[u32],
        [from_start, to_end]: [&[u32]; 2],
        steps: u32,
        meter: &mut Meter,
    ) -> Result<u32, Halt> {
        let (mut bound, mut stride) = (i64::MIN, 0.0);
        for step in 0..=steps {
            meter.work(foods.len() * (foods.len() + 8) / 4)?;
            let first_legs = foods
                .iter()
                .map(|&food| (i64::from(from_start[food as usize]) * SCALE + self.penalties[food as usize], food));
            let (first_leg, first) = first_legs.min().expect("there is some food");
            let cost = first_leg + self.after_first_leg(matrix, foods.iter().copied(), to_end);
            self.degrees[first as usize] += 1;
            if cost > bound {
                bound = cost;
                self.best.clone_from(&self.penalties);
            }
            if foods.iter().all(|&food| self.degrees[food as usize] == 2) {
                break;
            }
            // The stride starts at a third of a mean leg, and shrinks to a fiftieth of that.
            stride = if step == 0 {
                cost as f64 / foods.len() as f64 / 3.0
            } else {
                stride * (1.0 - 4.0 / f64::from(steps + 4))
            };
            for &food in foods {
                self.penalties[food as usize] += (stride * f64::from(self.degrees[food as usize] - 2)) as i64;
            }
        }
        self.penalties.clone_from(&self.best);
        Ok(in_moves(bound))
    }
}

/// Rounds a bound up to whole moves.
#[inline]
pub fn in_moves(scaled: i64) -> u32 {
    ((scaled.max(0) + SCALE - 1) / SCALE).min(FAR.into()) as u32
}
