//! Classic snake along one-way streets. `docs/player.md` has the argument for never dying.

mod beam;
mod comeback;
mod cycle;
mod errand;
mod floods;
mod gap;
mod progress;
mod ramp;
mod room;
mod shortcut;
mod value;
mod walk;
mod weights;

use self::beam::Beam;
use self::comeback::Comeback;
use self::errand::Errand;
pub use self::errand::Holes;
use self::floods::Arrivals;
use self::progress::Progress;
use self::ramp::{Ramps, last_stray};
use self::shortcut::Shortcuts;
use self::value::Value;
pub use self::value::{FEATURES, Weights};
use self::walk::{ANY_HOLES, NO_HOLES, Walk};
pub use self::weights::{FITTED, Fitted};
use super::laying::Layout;
use super::{Plan, Promise, Style};
use crate::{Puzzle, Route, Tail};

/// On a larger one, it takes too long to make sure that holes open in time.
const MOST_FOR_TIMED_HOLES: u32 = 2500;
/// A snake of up to this length is promised the win while it is off the streets, on any board.
const SHORT: i32 = 6;

#[derive(Default)]
pub struct Streets {
    driver: Driver,
    ramps: Ramps,
    shortcuts: Shortcuts,
    has_food: Vec<bool>,
    no_food: Vec<bool>,
}

/// Finds routes for a snake that is on the streets.
#[derive(Default)]
struct Driver {
    walk: Walk,
    progress: Progress,
    beam: Beam,
    value: Value,
}

/// A position in the numbers of a map.
struct Numbered {
    body: Vec<u32>,
    food: Vec<u32>,
}

impl Streets {
    /// A route, if the snake is on `layouts` or finds a way on to them, and some food is. The goals are the food.
    pub fn plan(&mut self, layouts: &[Layout; 2], puzzle: &Puzzle, style: &Style) -> Option<Plan> {
        let (layout, numbered) = (&layouts[0], self.load(&layouts[0], puzzle));
        if !numbered.food.iter().any(|&food| layout.contains(food)) || numbered.body.len() >= layout.capacity as usize {
            return None;
        }
        let (errand, no_food) = (numbered.errand(layout, puzzle, &self.has_food, style), &self.no_food[..]);
        let plan = |cells: &[u32], promise| {
            let eats = errand.has_food[cells[cells.len() - 1] as usize];
            (cells.len() > 1).then(|| Plan { route: Route::new(layout.map.directions(cells)), promise, eats })
        };
        let home = self.driver.find_home(layouts, &errand, style);
        let promise = promise(&errand);
        let mut comeback =
            Comeback { layouts, ramps: &mut self.ramps, no_food, longest: longest_off_streets(&errand, style) };
        if takes_shortcuts(&errand, home.is_some(), style)
            && let Some(cells) = self.shortcuts.find(&errand, &mut comeback)
        {
            return plan(&cells, promise);
        }
        if let Some(layout) = home {
            return plan(self.driver.route(&Errand { layout, ..errand }, style), promise);
        }
        let promise = promise.min(promise_off_streets(&errand, style));
        if let Some(ramp) = comeback.ramps.find(layouts, &errand, u64::MAX) {
            let first = plan(&ramp, promise)?;
            let rest = self.plan(layouts, &puzzle.after(first.route.moves()).ok()?, style)?;
            return Some(Plan {
                route: Route::new([first.route.moves(), rest.route.moves()].concat()),
                promise,
                ..rest
            });
        }
        let is_short = errand.length < comeback.longest && comeback.ramps.starts_with_loop(&errand);
        plan(&is_short.then(|| comeback.meal_at_once(&errand))??, promise)
    }

    /// The one of `layouts` that the snake is on, or else the first.
    pub fn in_use<'a>(&mut self, layouts: &'a [Layout; 2], puzzle: &Puzzle) -> &'a Layout {
        let body = self.load(&layouts[0], puzzle).body;
        layouts.iter().find(|layout| last_stray(layout, &body).is_none()).unwrap_or(&layouts[0])
    }

    fn load(&mut self, layout: &Layout, puzzle: &Puzzle) -> Numbered {
        let [body, food] = [puzzle.body(), puzzle.goals()]
            .map(|cells| cells.iter().map(|&cell| layout.map.number(cell)).collect::<Vec<_>>());
        self.no_food.resize(layout.streets.len(), false);
        self.has_food.clone_from(&self.no_food);
        food.iter().for_each(|&food| self.has_food[food as usize] = true);
        Numbered { body, food }
    }

    /// How much further the food is than a free cell is on average, for a head that may wait.
    pub fn bad_luck(&mut self, layouts: &[Layout; 2], puzzle: &Puzzle, style: &Style) -> Option<f32> {
        let numbered = self.load(&layouts[0], puzzle);
        let errand = numbered.errand(&layouts[0], puzzle, &self.has_food, style);
        let errand = Errand { layout: self.driver.find_home(layouts, &errand, style)?, ..errand };
        let Driver { walk, value, .. } = &mut self.driver;
        let luck = |slack| {
            Arrivals::default().first_meal(&errand, walk, slack) as f32 - value.next_meal(&errand, walk, slack).0
        };
        Some([ANY_HOLES, NO_HOLES].map(luck).into_iter().sum::<f32>() / 2.0)
    }
}

impl Numbered {
    fn errand<'a>(&'a self, layout: &'a Layout, puzzle: &Puzzle, has_food: &'a [bool], style: &Style) -> Errand<'a> {
        let (length, growth, tail) = (puzzle.snake().len(), puzzle.growth(), puzzle.tail());
        let is_plain = length == self.body.len() && !self.body.iter().any(|&cell| has_food[cell as usize]);
        let can_time = self.food.len() == 1
            && style.is_bold()
            && style.is_roomy(layout)
            && layout.capacity <= MOST_FOR_TIMED_HOLES;
        let holes = match (tail, growth) {
            (Tail::Vacates, 0 | 1) if is_plain => Holes::Harmless,
            (Tail::Blocks, 1) if is_plain && can_time => Holes::Timed,
            _ => Holes::Fatal,
        };
        let (body, food) = (&self.body[..], &self.food[..]);
        Errand { layout, body, length: length as i32, food, has_food, growth: growth as i32, tail, holes }
    }
}

impl Driver {
    /// The first layout that the snake is safely on. It is then ready for [`Driver::route`].
    fn find_home<'a>(&mut self, layouts: &'a [Layout; 2], errand: &Errand<'_>, style: &Style) -> Option<&'a Layout> {
        layouts.iter().filter(|layout| last_stray(layout, errand.body).is_none()).find(|layout| {
            let errand = Errand { layout, ..*errand };
            self.walk.load(&errand);
            self.progress.prepare(&errand);
            let first_meal = if style.has_extra_food { 1 } else { self.progress.least_moves(errand.body[0]) };
            first_meal > errand.fast() && self.progress.is_sound(&errand, &mut self.walk)
        })
    }

    /// The cells of a route, from the head's on.
    fn route(&mut self, errand: &Errand<'_>, style: &Style) -> &[u32] {
        let Self { walk, progress, beam, value } = self;
        let exits = progress.exits(errand, walk);
        value.prepare(
            errand,
            Fitted::weights(style.table(errand.holes), errand.holes, errand.layout.capacity, errand.length),
        );
        beam.search(errand, walk, exits, value, &mut progress.room, style.is_hasty);
        // A game may ask again anywhere on the way.
        let is_sound = |&cell: &u32| {
            walk.advance(errand.layout, cell);
            progress.is_sound(errand, walk)
        };
        if !beam.best.is_empty() && (errand.holes != Holes::Timed || beam.best[1..].iter().all(is_sound)) {
            return &beam.best;
        }
        walk.rewind(errand.layout, 0);
        progress.finish(errand, walk, exits);
        walk.cells()
    }
}

fn takes_shortcuts(errand: &Errand<'_>, is_on_streets: bool, style: &Style) -> bool {
    let suits = match errand.is_loop_enough() {
        true => errand.holes == Holes::Harmless,
        false => style.is_roomy(errand.layout) && (errand.growth > 1 || errand.owed() == 0),
    };
    suits
        && style.is_bold()
        && errand.food.len() == 1
        && errand.length <= shortcut::longest(errand.layout, is_on_streets)
}

/// The longest snake that is sure to get back on to the streets after a meal.
fn longest_off_streets(errand: &Errand<'_>, style: &Style) -> i32 {
    let is_roomy = errand.is_loop_enough() || style.is_roomy(errand.layout);
    if is_roomy { shortcut::longest(errand.layout, false) } else { SHORT }
}

/// What holds for a snake that keeps to the streets.
fn promise(errand: &Errand<'_>) -> Promise {
    let (layout, left_out) = (errand.layout, errand.layout.map.len() - errand.layout.capacity);
    let fits = errand.length + i32::from(errand.tail == Tail::Blocks) <= layout.capacity as i32;
    match errand.growth {
        0 if fits => Promise::Survives,
        0 => Promise::Neither,
        _ if left_out == 0 => Promise::Wins,
        _ if !errand.is_loop_enough() || !fits => Promise::Neither,
        _ if left_out == 1 && layout.stand_ins == 1 => Promise::Wins,
        _ => Promise::Survives,
    }
}

/// The most that can be promised on a ramp, where food that comes before the next meal could be in the way.
fn promise_off_streets(errand: &Errand<'_>, style: &Style) -> Promise {
    match (errand.holes, style.is_bold()) {
        (Holes::Harmless, true) => Promise::Wins,
        (Holes::Harmless, false) if !style.is_hungry => Promise::Survives,
        (_, true) if errand.length <= longest_off_streets(errand, style) => Promise::Wins,
        _ => Promise::Neither,
    }
}
