//! Classic snake on an open board, along one-way streets. `docs/player.md` has the argument for never dying.

mod beam;
mod cycle;
mod floods;
mod layout;
mod progress;
mod ramp;
mod shortcut;
mod value;
mod walk;
mod weights;

use self::beam::Beam;
use self::floods::Arrivals;
use self::layout::{Layout, Mirror};
use self::progress::Progress;
use self::ramp::Ramps;
use self::shortcut::Shortcuts;
use self::value::Value;
pub use self::value::{FEATURES, Weights};
use self::walk::{Errand, Walk};
pub use self::weights::{FITTED, Fitted};
use crate::{Cell, Direction, Puzzle};

#[derive(Default)]
pub struct Streets {
    layout: Layout,
    walk: Walk,
    has_food: Vec<bool>,
    no_food: Vec<bool>,
    ramps: Ramps,
    shortcuts: Shortcuts,
    progress: Progress,
    beam: Beam,
    value: Value,
}

/// Whether the streets cover the board, and nothing but the snake is in the way.
pub fn suit(puzzle: &Puzzle) -> bool {
    let (rows, cols) = puzzle.grid().size();
    rows.min(cols) > 1
        && (rows * cols) as usize <= Puzzle::MAX_LENGTH
        && puzzle.closed().is_empty()
        && puzzle.grid().walls().next().is_none()
}

impl Streets {
    /// A route to a meal, if the snake is on the streets or finds a way on to them. The goals are the food.
    pub fn route(&mut self, puzzle: &Puzzle, weights: Weights, is_hasty: bool) -> Option<Vec<Direction>> {
        if self.layout.size != puzzle.grid().size() {
            self.layout = Layout::new(puzzle.grid().rows(), puzzle.grid().cols());
            self.no_food = vec![false; self.layout.streets.len()];
        }
        let mirror = self.ramps.mirror_of(&self.layout, puzzle);
        if shortcut::suits(&self.layout, puzzle, mirror.is_some()) {
            let food = self.load(puzzle, Mirror::ALL[0]);
            let errand = Errand::new(&self.layout, puzzle, &food, &self.has_food);
            if let Some(moves) = self.shortcuts.find(puzzle, &errand, &mut self.walk, &mut self.ramps) {
                return Some(moves);
            }
        }
        if let Some(mirror) = mirror {
            return self.route_along(puzzle, mirror, weights, is_hasty);
        }
        let ramp = self.ramps.find(&self.layout, puzzle, puzzle.goals())?;
        let rest = self.route(&puzzle.after(&ramp).ok()?, weights, is_hasty)?;
        Some([ramp, rest].concat())
    }

    fn load(&mut self, puzzle: &Puzzle, mirror: Mirror) -> Vec<u32> {
        let numbers = |cells: &[Cell]| cells.iter().map(|&cell| self.layout.number(cell, mirror)).collect::<Vec<_>>();
        self.walk.load(&self.layout, &numbers(puzzle.body()));
        let food = numbers(puzzle.goals());
        self.has_food.clone_from(&self.no_food);
        food.iter().for_each(|&food| self.has_food[food as usize] = true);
        food
    }

    fn route_along(
        &mut self,
        puzzle: &Puzzle,
        mirror: Mirror,
        weights: Weights,
        is_hasty: bool,
    ) -> Option<Vec<Direction>> {
        let food = self.load(puzzle, mirror);
        let errand = Errand::new(&self.layout, puzzle, &food, &self.has_food);
        let fed = Errand { food: &[], has_food: &self.no_food, length: errand.length + 1, ..errand };
        let exits = self.progress.exits(&errand, &mut self.walk);
        self.value.prepare(&errand, weights);
        self.beam.search([&errand, &fed], &self.walk, exits, &mut self.value, is_hasty);
        if self.beam.best.is_empty() {
            self.progress.finish(&errand, &mut self.walk, exits).then_some(())?;
            self.beam.best.extend(self.walk.cells());
        }
        Some(self.layout.directions(self.beam.best.iter().copied(), mirror))
    }

    /// How much further the food is than a free cell is on average, for a head that may wait.
    pub fn bad_luck(&mut self, puzzle: &Puzzle) -> Option<f32> {
        let mirror =
            (self.layout.size == puzzle.grid().size()).then(|| self.ramps.mirror_of(&self.layout, puzzle))??;
        let food = self.load(puzzle, mirror);
        let errand = Errand::new(&self.layout, puzzle, &food, &self.has_food);
        let luck = |shuns_holes| {
            Arrivals::default().first_meal(&errand, &self.walk, shuns_holes) as f32
                - self.value.next_meal(&errand, &self.walk, shuns_holes).0
        };
        Some([false, true].map(luck).into_iter().sum::<f32>() / 2.0)
    }
}
