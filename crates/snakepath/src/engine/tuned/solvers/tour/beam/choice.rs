//! Which steps a beam keeps. The best-rated ones often share one trap, so it spreads them over cells and over meals.

use crate::engine::tuned::bounds::tour::one_tree::SCALE;
use crate::grid::Spot;

/// The moves that a step pays for a whole width of better ones: to its own cell, and with as many meals.
const FOR_ONE_CELL: i64 = 128;
const FOR_AS_MANY_MEALS: i64 = 32;
/// A narrower beam spreads over cells no more than one of this width does.
const NARROW: usize = 16;

/// What a step is chosen by. In this order, steps that compete lie together, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    pub meals: u32,
    pub spot: Spot,
    pub cost: i64,
    /// A hash of the cells that the snake covers.
    pub body: u32,
    pub step: u32,
}

/// Leaves at most `width` merits, in no order.
pub fn choose(merits: &mut Vec<Merit>, width: usize) {
    merits.sort_unstable();
    merits.dedup_by_key(|merit| Merit { step: 0, ..*merit });
    if merits.len() <= width {
        return;
    }
    for on_one_cell in merits.chunk_by_mut(|a, b| (a.meals, a.spot) == (b.meals, b.spot)) {
        charge_by_rank(on_one_cell, FOR_ONE_CELL, width.max(NARROW));
    }
    merits.iter_mut().for_each(|merit| merit.spot = 0);
    merits.sort_unstable();
    let mut least_ahead = i64::MIN;
    for as_many_meals in merits.chunk_by_mut(|a, b| a.meals == b.meals).rev() {
        // A walk with fewer meals has seen less of what is to come, which must not make it look better.
        let least = as_many_meals[0].cost;
        least_ahead = least.max(least_ahead + 1);
        as_many_meals.iter_mut().for_each(|merit| merit.cost += least_ahead - least);
        charge_by_rank(as_many_meals, FOR_AS_MANY_MEALS, width);
    }
    merits.iter_mut().for_each(|merit| merit.meals = 0);
    merits.sort_unstable();
    merits.truncate(width);
}

fn charge_by_rank(merits: &mut [Merit], moves: i64, width: usize) {
    merits.iter_mut().zip(0..).for_each(|(merit, better)| merit.cost += better * moves * SCALE / width as i64);
}
