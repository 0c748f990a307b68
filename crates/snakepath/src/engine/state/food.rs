//! The food that is left. A meal and its undoing take constant time.

use super::Board;
use crate::grid::Spot;

/// Ranks are renumbered from 1 without gaps, as levels.
#[derive(Default)]
pub struct FoodLeft {
    /// For each word of the map: the spots that have food at the start, and the place in `spots` of the first.
    words: Vec<(u64, u32)>,
    /// For each of `spots`, the level of its uneaten food, or 0.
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
        self.spots.drain(..).for_each(|spot| self.words[spot as usize / 64] = (0, 0));
        self.levels.clear();
        self.order.clear();
        self.ranks.clear();
        self.meals = 0;
        let food = board.puzzle.food();
        if food.is_empty() {
            return;
        } else if self.words.len() < board.spots() / 64 {
            self.words = vec![(0, 0); board.spots() / 64];
        }
        self.ranks.extend(food.iter().map(|food| food.rank));
        self.ranks.sort_unstable();
        self.ranks.dedup();
        for food in food {
            let (spot, level) = (board.spot(food.cell), self.ranks.partition_point(|&rank| rank <= food.rank) as u32);
            let (bits, first) = &mut self.words[spot as usize / 64];
            if *bits == 0 {
                *first = self.spots.len() as u32;
            }
            *bits |= 1 << (spot % 64);
            self.levels.push(level);
            self.spots.push(spot);
            self.order.push(level);
        }
        self.order.sort_unstable();
    }

    /// The place of `spot` among the puzzle's food, which is sorted.
    #[inline]
    pub fn index(&self, spot: Spot) -> Option<usize> {
        let (bits, first) = *self.words.get(spot as usize / 64)?;
        let bit = 1 << (spot % 64);
        (bits & bit != 0).then(|| (first + (bits & (bit - 1)).count_ones()) as usize)
    }

    #[inline]
    fn level(&self, spot: Spot) -> u32 {
        self.index(spot).map_or(0, |index| self.levels[index])
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.spots.len() * 32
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
        self.order.get(self.meals).is_some_and(|&level| self.level(spot) == level)
    }

    /// Whether food of any rank lies on `spot`.
    #[inline]
    pub fn is_uneaten(&self, spot: Spot) -> bool {
        self.left() > 0 && self.level(spot) != 0
    }

    #[inline]
    pub fn eat(&mut self, spot: Spot) {
        let index = self.index(spot).expect("there is food");
        self.levels[index] = 0;
        self.meals += 1;
    }

    /// Undoes the last meal.
    #[inline]
    pub fn put_back(&mut self, spot: Spot) {
        self.meals -= 1;
        let index = self.index(spot).expect("there was food");
        self.levels[index] = self.order[self.meals];
    }

    /// The meals of a snake that circles for ever over these cells. Food of a level is eaten only if all before it is.
    pub fn meals_on_loop(&self, cells: impl Iterator<Item = Spot>) -> usize {
        let mut levels: Vec<_> = cells.filter(|&spot| self.is_uneaten(spot)).map(|spot| self.level(spot)).collect();
        levels.sort_unstable();
        levels.iter().zip(&self.order[self.meals..]).take_while(|(level, due)| level == due).count()
    }
}
