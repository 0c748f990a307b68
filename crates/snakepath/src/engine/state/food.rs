//! The food that is left. A meal and its undoing take constant time.

use super::Board;
use crate::grid::Spot;

/// Ranks are renumbered from 1 without gaps, as levels.
#[derive(Default)]
pub struct FoodLeft {
    /// For each spot, the level of its uneaten food, or 0.
    levels: Vec<u32>,
    spots: Vec<Spot>,
    /// The level of the first meal, of the second, and so on.
    order: Vec<u32>,
    meals: usize,
    /// The distinct ranks, in order.
    ranks: Vec<u32>,
}

impl FoodLeft {
    #[inline]
    pub fn load(&mut self, board: &Board<'_>) {
        self.spots.drain(..).for_each(|spot| self.levels[spot as usize] = 0);
        self.order.clear();
        self.ranks.clear();
        self.meals = 0;
        let food = board.puzzle.food();
        if food.is_empty() {
            return;
        } else if self.levels.len() < board.spots() {
            self.levels = vec![0; board.spots()];
        }
        self.ranks.extend(food.iter().map(|food| food.rank));
        self.ranks.sort_unstable();
        self.ranks.dedup();
        for food in food {
            let (spot, level) = (board.spot(food.cell), self.ranks.partition_point(|&rank| rank <= food.rank) as u32);
            self.levels[spot as usize] = level;
            self.spots.push(spot);
            self.order.push(level);
        }
        self.order.sort_unstable();
    }

    #[inline]
    pub fn left(&self) -> usize {
        self.order.len() - self.meals
    }

    #[inline]
    pub fn meals(&self) -> usize {
        self.meals
    }

    /// Whether some food is not there at the start.
    pub fn is_ranked(&self) -> bool {
        self.ranks.len() > 1
    }

    /// Whether a move to `spot` would eat.
    #[inline]
    pub fn is_on(&self, spot: Spot) -> bool {
        self.order.get(self.meals).is_some_and(|&level| self.levels[spot as usize] == level)
    }

    /// Whether food of any rank lies on `spot`.
    #[inline]
    pub fn is_uneaten(&self, spot: Spot) -> bool {
        self.left() > 0 && self.levels[spot as usize] != 0
    }

    #[inline]
    pub fn eat(&mut self, spot: Spot) {
        debug_assert!(self.is_on(spot));
        self.levels[spot as usize] = 0;
        self.meals += 1;
    }

    /// Undoes the last meal.
    #[inline]
    pub fn put_back(&mut self, spot: Spot) {
        self.meals -= 1;
        self.levels[spot as usize] = self.order[self.meals];
    }

    /// The meals of a snake that circles for ever over these cells. Food of a level is eaten only if all before it is.
    pub fn meals_on_loop(&self, cells: impl Iterator<Item = Spot>) -> usize {
        let mut levels: Vec<_> =
            cells.filter(|&spot| self.is_uneaten(spot)).map(|spot| self.levels[spot as usize]).collect();
        levels.sort_unstable();
        levels.iter().zip(&self.order[self.meals..]).take_while(|(level, due)| level == due).count()
    }
}
