//! Whether a short snake that has eaten off the streets gets back on to them, wherever the next food appears.

use super::errand::Errand;
use super::ramp::Ramps;
use crate::player::laying::Layout;

/// One proof tries about one ramp for each segment, and gives up after it has looked at this many cells for each move of
/// each, besides a fixed number.
const WORK_PER_MOVE: u64 = 24;
const FIXED_WORK: u64 = 4000;

/// The cells that one proof may look at. It never shrinks as the snake grows, so a part of a proof can be found again.
pub fn most_work(errand: &Errand<'_>) -> u64 {
    let (length, cells) = ((errand.length + errand.growth) as u64, u64::from(errand.layout.map.len()));
    let per_ramp = WORK_PER_MOVE * length + if errand.is_loop_enough() { cells / 8 } else { 2 * cells };
    FIXED_WORK + length * per_ramp
}

pub struct Comeback<'a> {
    pub layouts: &'a [Layout; 2],
    pub ramps: &'a mut Ramps,
    /// A table with no food in it.
    pub no_food: &'a [bool],
    /// No longer snake may be off the streets after a meal.
    pub longest: i32,
}

impl Comeback<'_> {
    /// `cells` is a route that starts on the head and ends in a meal.
    pub fn follows(&mut self, errand: &Errand<'_>, cells: &[u32]) -> bool {
        let until = self.ramps.work + most_work(errand);
        self.follows_within(errand, cells, until) && self.ramps.work < until
    }

    /// A food beside the head, with a comeback after it.
    pub fn meal_at_once(&mut self, errand: &Errand<'_>) -> Option<Vec<u32>> {
        meals_at_once(errand).find(|cells| self.follows(errand, cells)).map(Vec::from)
    }

    /// Every placing of the next food must leave a ramp, or else a meal at once after which this holds again.
    fn follows_within(&mut self, errand: &Errand<'_>, cells: &[u32], until: u64) -> bool {
        let body = errand.body_after_meal(cells);
        let left: Vec<_> = errand.food.iter().copied().filter(|&food| food != body[0]).collect();
        let length = errand.length + errand.growth;
        let fed = Errand { body: &body, length, food: &left, has_food: self.no_food, ..*errand };
        let Some(ramp) = self.ramps.find(self.layouts, &fed, until) else { return false };
        // Food anywhere else leaves this ramp to be found.
        let mut in_the_way = ramp.iter().filter(|cell| !body.contains(cell));
        (ramp.len() == 1 || length <= self.longest) && in_the_way.all(|&new| self.copes_with(&fed, new, until))
    }

    fn copes_with(&mut self, fed: &Errand<'_>, new: u32, until: u64) -> bool {
        let mut food = fed.food.to_vec();
        food.insert(food.partition_point(|&old| old < new), new);
        let errand = Errand { food: &food, ..*fed };
        self.ramps.work < until
            && (self.ramps.find(self.layouts, &errand, until).is_some()
                || meals_at_once(&errand).any(|cells| self.follows_within(&errand, &cells, until)))
    }
}

fn meals_at_once(errand: &Errand<'_>) -> impl Iterator<Item = [u32; 2]> {
    let (layout, head) = (errand.layout, errand.body[0]);
    let is_free = move |cell: u32| !errand.body.contains(&cell) && !errand.body.contains(&layout.at(cell).double);
    let is_meal = move |&cell: &u32| errand.food.binary_search(&cell).is_ok() && is_free(cell);
    layout.map.around(head).filter(is_meal).map(move |food| [head, food])
}
