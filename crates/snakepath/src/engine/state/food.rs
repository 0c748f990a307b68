//! The food that is left. A meal and its undoing take constant time.
//!
//! Each food appears after some number of meals, which says both ranks and a queue. Of several foods on one cell, the
//! one that appeared first is eaten first.

use super::Board;
use crate::Cell;
use crate::grid::Spot;

/// In place of a number of meals: no food is left to appear.
const NEVER: u32 = u32::MAX;

/// The foods of one cell.
#[derive(Clone, Copy)]
struct Pile {
    spot: Spot,
    /// The places in the list of those that are uneaten.
    first: u32,
    end: u32,
    /// The meals after which the first of them appears.
    appears: u32,
}

#[derive(Default)]
pub struct FoodLeft {
    /// Every food, sorted, with the meals after which it appears.
    list: Vec<(Cell, u32)>,
    piles: Vec<Pile>,
    /// For each word of the map: the spots that have a pile, and the place of the first among the piles.
    words: Vec<(u64, u32)>,
    meals: usize,
}

impl FoodLeft {
    #[inline]
    pub fn load(&mut self, board: &Board<'_>) {
        self.piles.drain(..).for_each(|pile| self.words[pile.spot as usize / 64] = (0, 0));
        self.meals = 0;
        board.puzzle.list_all_food(&mut self.list);
        if !self.list.is_empty() && self.words.len() < board.spots() / 64 {
            self.words = vec![(0, 0); board.spots() / 64];
        }
        let mut first = 0;
        for foods in self.list.chunk_by(|a, b| a.0 == b.0) {
            let (spot, end) = (board.spot(foods[0].0), first + foods.len() as u32);
            let (bits, first_pile) = &mut self.words[spot as usize / 64];
            if *bits == 0 {
                *first_pile = self.piles.len() as u32;
            }
            *bits |= 1 << (spot % 64);
            self.piles.push(Pile { spot, first, end, appears: foods[0].1 });
            first = end;
        }
    }

    #[inline]
    fn pile(&self, spot: Spot) -> Option<usize> {
        let (bits, first) = *self.words.get(spot as usize / 64)?;
        let bit = 1 << (spot % 64);
        (bits & bit != 0).then(|| (first + (bits & (bit - 1)).count_ones()) as usize)
    }

    /// The meals after which the next food on `spot` appears; more than any if there is none.
    #[inline]
    pub fn appears(&self, spot: Spot) -> u32 {
        self.pile(spot).map_or(NEVER, |pile| self.piles[pile].appears)
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.list.len() * (size_of::<(Cell, u32)>() + size_of::<Pile>())
    }

    /// The meals that are still to come.
    #[inline]
    pub fn left(&self) -> usize {
        self.list.len() - self.meals
    }

    #[inline]
    pub fn meals(&self) -> usize {
        self.meals
    }

    /// Whether a cell that the head has been on can still get a food, or keep one.
    pub fn can_lie_behind(&self) -> bool {
        self.piles.len() < self.list.len() || self.list.iter().any(|&(_, appears)| appears > 0)
    }

    /// Whether a move to `spot` would eat.
    #[inline]
    pub fn is_on(&self, spot: Spot) -> bool {
        self.left() > 0 && self.appears(spot) <= self.meals as u32
    }

    /// Whether food lies on `spot`, or will.
    #[inline]
    pub fn is_uneaten(&self, spot: Spot) -> bool {
        self.left() > 0 && self.appears(spot) != NEVER
    }

    /// The uneaten food, sorted, each with the meals after which it appears.
    pub fn uneaten(&self) -> impl Iterator<Item = (Cell, u32)> + Clone {
        self.piles.iter().flat_map(|pile| self.foods_of(pile)).copied()
    }

    #[inline]
    fn foods_of(&self, pile: &Pile) -> &[(Cell, u32)] {
        &self.list[pile.first as usize..pile.end as usize]
    }

    #[inline]
    pub fn eat(&mut self, spot: Spot) {
        let index = self.pile(spot).expect("there is food");
        self.piles[index].first += 1;
        self.piles[index].appears = self.foods_of(&self.piles[index]).first().map_or(NEVER, |food| food.1);
        self.meals += 1;
    }

    /// Undoes the last meal.
    #[inline]
    pub fn put_back(&mut self, spot: Spot) {
        let index = self.pile(spot).expect("there was food");
        let pile = &mut self.piles[index];
        pile.first -= 1;
        pile.appears = self.list[pile.first as usize].1;
        self.meals -= 1;
    }

    /// The meals of a snake that circles for ever over these cells.
    pub fn meals_on_loop(&self, cells: impl Iterator<Item = Spot>) -> usize {
        let foods = cells.filter_map(|spot| self.pile(spot)).flat_map(|pile| self.foods_of(&self.piles[pile]));
        let mut appearances: Vec<_> = foods.map(|&(_, appears)| appears as usize).collect();
        appearances.sort_unstable();
        appearances.into_iter().zip(self.meals..).take_while(|(appears, meals)| appears <= meals).count()
    }
}
