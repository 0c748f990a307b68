//! The best order of the food for a mover without a body: Held and Karp's recursion over sets.
//!
//! Of its 2^n sets a search needs few, since it asks only whether the rest fits into the moves that are left. So it is
//! worked out on demand, and the 1-tree bound cuts it short.

use rustc_hash::FxHashMap;

use super::one_tree::{Matrix, OneTree, SCALE, in_moves};
use super::prices::Prices;
use crate::engine::meter::{Halt, Held, Meter};
use crate::engine::tuned::bounds::distances::FAR;

/// One bit for each food.
pub type FoodSet = u64;

/// With fewer foods than this, the sets are too few for penalties to pay.
const LEAST_FOR_PENALTIES: usize = 8;
const ASCENT_STEPS_PER_FOOD: u32 = 3;
/// An entry of either table, with room for the table to double.
const BYTES_PER_ENTRY: usize = 96;

#[derive(Default)]
pub struct FoodOrder {
    pub matrix: Matrix,
    /// For each food: the moves that remain if it is the last, and the foods that must be gone before it.
    pub to_end: Vec<u32>,
    pub earlier: Vec<FoodSet>,
    /// For each number of foods that are left, those that have not yet appeared.
    pub hidden: Vec<FoodSet>,
    /// With a queue, they take the place of the 1-tree, which knows nothing of when food appears.
    pub prices: Option<Prices>,
    one_tree: OneTree,
    trees: FxHashMap<FoodSet, i64>,
    /// A lower bound for a set and a food to start from, and whether it is exact.
    known: FxHashMap<(FoodSet, u8), (u32, bool)>,
    held: Held,
}

/// The foods of a set.
#[inline]
pub fn members(mut set: FoodSet) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let food = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        food
    })
}

impl FoodOrder {
    /// Call it once the public fields are filled.
    pub fn start(&mut self, from_head: &[u32], meter: &mut Meter) -> Result<(), Halt> {
        let foods: Vec<_> = (0..self.matrix.foods as u32).collect();
        self.trees.clear();
        self.known.clear();
        self.one_tree.reset(foods.len());
        if foods.len() >= LEAST_FOR_PENALTIES && self.prices.is_none() {
            let steps = ASCENT_STEPS_PER_FOOD * foods.len() as u32;
            self.one_tree.ascend(&self.matrix, &foods, [from_head, &self.to_end], steps, meter)?;
        }
        Ok(())
    }

    /// The foods of `left` that are on the board.
    #[inline]
    pub fn appeared(&self, left: FoodSet) -> FoodSet {
        left & !self.hidden.get(left.count_ones() as usize).unwrap_or(&0)
    }

    /// The foods of `left` that may come next.
    #[inline]
    pub fn next_of(&self, left: FoodSet) -> FoodSet {
        members(self.appeared(left))
            .filter(|&food| self.earlier[food] & left == 0)
            .fold(0, |next, food| next | 1 << food)
    }

    /// The fewest moves from `food` through all of `left` to the end, if that is at most `cap`; else a lower bound that
    /// is more than `cap`.
    pub fn rest(&mut self, food: usize, left: FoodSet, cap: u32, meter: &mut Meter) -> Result<u32, Halt> {
        if left == 0 {
            return Ok(self.to_end[food]);
        }
        meter.work(8)?;
        let (known, is_exact) = self.known.get(&(left, food as u8)).copied().unwrap_or((0, false));
        if is_exact || known > cap {
            return Ok(known);
        }
        // The part of the bound that is the same whichever food comes next.
        let shared = match &self.prices {
            Some(prices) => members(left).map(|food| prices.of_food[food]).sum(),
            None => self.tree(left, meter)?,
        };
        let mut least = FAR;
        for next in members(self.next_of(left)) {
            let (leg, cap) = (self.matrix.row(food)[next], cap.min(least.saturating_sub(1)));
            let after = match &self.prices {
                Some(prices) => prices.after(self.matrix.foods - left.count_ones() as usize, next),
                None => self.one_tree.penalties[next],
            };
            let mut length = leg.max(in_moves(i64::from(leg) * SCALE + after + shared));
            if length <= cap {
                length = length.max(leg + self.rest(next, left ^ 1 << next, cap - leg, meter)?);
            }
            least = least.min(length);
        }
        self.known.insert((left, food as u8), (least, least <= cap || least == FAR));
        meter.hold(&mut self.held, (self.known.len() + self.trees.len()) * BYTES_PER_ENTRY)?;
        Ok(least)
    }

    fn tree(&mut self, left: FoodSet, meter: &mut Meter) -> Result<i64, Halt> {
        if let Some(&tree) = self.trees.get(&left) {
            return Ok(tree);
        }
        meter.work(16 + (left.count_ones() as usize).pow(2) / 4)?;
        let tree = self.one_tree.after_first_leg(&self.matrix, members(left).map(|food| food as u32), &self.to_end);
        self.trees.insert(left, tree);
        Ok(tree)
    }
}
