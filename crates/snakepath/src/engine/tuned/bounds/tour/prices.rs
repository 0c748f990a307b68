//! A bound for food that comes from a queue.
//!
//! Let each meal be any food that has appeared by then, even one that was eaten before, as long as it is neither of the
//! last two. The cheapest such tour is a table by meal and food. Paying a price for each meal on a food, and charging it
//! once, leaves every real tour's cost as it is. Good prices make the cheapest tour eat each food about once.

use super::one_tree::{Matrix, SCALE};
use crate::engine::meter::{Halt, Meter};
use crate::engine::tuned::bounds::distances::FAR;

const STEPS_PER_FOOD: usize = 3;
/// The first step changes a price by half a move, and the last by this share of that.
const LAST_STRIDE: f64 = 0.03;

/// A way on from a meal: its cost, and the food of the next meal.
#[derive(Clone, Copy)]
struct Way {
    cost: i64,
    next: usize,
}

const NO_WAY: Way = Way { cost: FAR as i64 * SCALE, next: usize::MAX };

/// All costs are in units of 1 / [`SCALE`].
#[derive(Clone, Default)]
pub struct Prices {
    pub of_food: Vec<i64>,
    /// By the meals before it and its food, the two cheapest ways on from a meal.
    ways: Vec<[Way; 2]>,
}

/// The tour to find prices for.
#[derive(Clone, Copy)]
pub struct Menu<'a> {
    pub matrix: &'a Matrix,
    pub from_start: &'a [u32],
    pub to_end: &'a [u32],
    /// For each food, the meals after which it appears.
    pub appears: &'a [u32],
}

impl Prices {
    /// A lower bound on the moves after a meal on `food` that follows `meals` others, once the prices of all foods that
    /// were left before it are added.
    #[inline]
    pub fn after(&self, meals: usize, food: usize) -> i64 {
        self.ways[meals * self.of_food.len() + food][0].cost - self.of_food[food]
    }

    /// Fits the prices by subgradient steps.
    pub fn fit(&mut self, menu: Menu<'_>, meter: &mut Meter) -> Result<(), Halt> {
        let foods = menu.matrix.foods;
        let steps = STEPS_PER_FOOD * foods;
        let (mut best, mut best_bound) = (vec![0; foods], i64::MIN);
        self.of_food.clone_from(&best);
        for step in 0..steps {
            let first = self.fill(menu, meter)?;
            let bound = first.cost + self.of_food.iter().sum::<i64>();
            if bound > best_bound {
                best_bound = bound;
                best.clone_from(&self.of_food);
            }
            let left = 1.0 - step as f64 / steps as f64;
            let stride = SCALE as f64 / 2.0 * (LAST_STRIDE + left * left);
            let meals = self.meals_on_each(first.next);
            for (price, meals) in self.of_food.iter_mut().zip(meals) {
                *price += stride as i64 * (1 - meals).max(-2);
            }
        }
        self.of_food = best;
        self.fill(menu, meter).map(drop)
    }

    /// Fills the table from the last meal back. Returns the cheapest way from the start.
    fn fill(&mut self, menu: Menu<'_>, meter: &mut Meter) -> Result<Way, Halt> {
        let foods = menu.matrix.foods;
        self.ways.clear();
        self.ways.resize(foods * foods, [NO_WAY; 2]);
        for (food, ways) in self.ways[(foods - 1) * foods..].iter_mut().enumerate() {
            ways[0].cost = i64::from(menu.to_end[food]) * SCALE;
        }
        let there_after = |meals: usize| (0..foods).filter(move |&food| menu.appears[food] as usize <= meals);
        for meals in (1..foods).rev() {
            let there: Vec<_> = there_after(meals).collect();
            meter.work(there.len() * there.len() / 2)?;
            for food in there_after(meals - 1) {
                let (mut cheapest, legs) = ([NO_WAY; 2], menu.matrix.row(food));
                for &next in there.iter().filter(|&&next| next != food) {
                    let cost = i64::from(legs[next]) * SCALE - self.of_food[next] + self.way_on(meals, next, food).cost;
                    if cost < cheapest[0].cost {
                        cheapest = [Way { cost, next }, cheapest[0]];
                    } else if cost < cheapest[1].cost {
                        cheapest[1] = Way { cost, next };
                    }
                }
                self.ways[(meals - 1) * foods + food] = cheapest;
            }
        }
        let to_first = |next| Way { cost: i64::from(menu.from_start[next]) * SCALE + self.after(0, next), next };
        Ok(there_after(0).map(to_first).min_by_key(|way| way.cost).unwrap_or(NO_WAY))
    }

    /// The cheapest way on from a meal on `food` that does not go straight back to the food `before`.
    #[inline]
    fn way_on(&self, meals: usize, food: usize, before: usize) -> Way {
        let [cheapest, second] = self.ways[meals * self.of_food.len() + food];
        if cheapest.next == before { second } else { cheapest }
    }

    /// How often the cheapest tour that starts with `first` eats each food.
    fn meals_on_each(&self, first: usize) -> Vec<i64> {
        let foods = self.of_food.len();
        let (mut counts, mut food, mut before, mut meals) = (vec![0; foods], first, foods, 0);
        while food < foods {
            counts[food] += 1;
            (food, before) = (self.way_on(meals, food, before).next, food);
            meals += 1;
        }
        counts
    }
}
