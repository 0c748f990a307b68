//! The cases to try. Faults hide on cramped boards with long routes, and at the judge's largest sizes.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::time::Duration;

use snakepath::format::Format;
use snakepath::generate::{Generator, Kind, Recipe};
use snakepath::{Planner, Reason};

use super::judge::Test;

/// A batch takes about this long, or a few start-ups of the program if that is more.
const BATCH_TIME: Duration = Duration::from_millis(100);
const MOST_CASES: usize = 20_000;

/// One seeded stream of cases. Time decides only how far it is read.
pub struct Stream {
    format: Format,
    generator: Generator,
    /// Whether to take the boards along each climb, and not only its summit.
    takes_candidates: bool,
    share: u32,
    planner: Planner,
    /// Hashes of the boards given so far. A collision only skips a board.
    given: HashSet<u64>,
    batch: usize,
    spent: Duration,
}

impl Stream {
    pub fn all(format: Format, seed: u64) -> Vec<Self> {
        let any = Recipe::for_format(format);
        let (side, shortest, longest) = (*any.rows.end(), *any.length.start(), *any.length.end());
        let recipe = |kind, low: u32, high: u32, walls: u32, steps| Recipe {
            kind,
            rows: low..=high,
            cols: low..=high,
            walls: 0..=walls,
            steps,
            ..any.clone()
        };
        let long_snake = |recipe| Recipe { length: longest - 1..=longest, ..recipe };
        let short_snake = |recipe| Recipe { length: shortest..=shortest + 2, ..recipe };
        let streams = [
            (recipe(Kind::Random, 1, 5, 30, 0), false, 1),
            (recipe(Kind::Random, 1, side, 40, 0), false, 1),
            (long_snake(recipe(Kind::Random, side, side, 10, 0)), false, 1),
            (recipe(Kind::Detour, 3, 6, 50, 200), true, 2),
            (long_snake(recipe(Kind::Long, 4, 6, 40, 200)), true, 2),
            (short_snake(recipe(Kind::Long, 4, 6, 50, 300)), true, 3),
            (recipe(Kind::Tail, 2, 6, 40, 100), true, 1),
            (recipe(Kind::Sealed, 2, 8, 50, 100), true, 1),
            (recipe(Kind::Detour, 7, side, 50, 600), true, 1),
            (recipe(Kind::Long, side, side, 60, 4000), false, 1),
        ];
        let stream = |(index, (recipe, takes_candidates, share))| {
            let generator =
                Generator::new(recipe, seed.wrapping_mul(64).wrapping_add(index)).expect("these recipes are sound");
            let (planner, given) = Default::default();
            Self { format, generator, takes_candidates, share, planner, given, batch: 1, spent: Duration::ZERO }
        };
        (0..).zip(streams).map(stream).collect()
    }

    /// The stream with the least of this goes next.
    pub fn turn(&self) -> Duration {
        self.spent / self.share
    }

    pub fn batch(&mut self, has_corners: bool) -> Vec<Test> {
        let mut tests = Vec::with_capacity(self.batch);
        let mut passed_over = 0;
        while tests.len() < self.batch {
            let summit = (!self.takes_candidates).then(|| self.generator.puzzle().ok()).flatten();
            let puzzle = summit.unwrap_or_else(|| self.generator.candidate());
            // The program may be a thousand times slower than we are, so it gets only boards where the body matters.
            if self.takes_candidates && passed_over < 1000 && !self.is_worth_trying(&puzzle) {
                passed_over += 1;
            } else {
                passed_over = 0;
                let test = Test::new(self.format, puzzle, &mut self.planner);
                tests.extend(test.filter(|test| has_corners || test.corner().is_none()));
            }
        }
        tests
    }

    fn is_worth_trying(&mut self, puzzle: &snakepath::Puzzle) -> bool {
        if self.given.len() > 1 << 21 {
            self.given.clear();
        }
        if !self.given.insert(self.given.hasher().hash_one(puzzle)) {
            return false;
        }
        let outcome = self.planner.solve(puzzle);
        match (outcome.lower_bound(), outcome.reason()) {
            (Some(moves), _) => self.planner.wall_distance(puzzle).is_some_and(|walls| moves > walls),
            (_, reason) => reason != Some(Reason::Walls),
        }
    }

    /// Sizes the next batch by how long this one took.
    pub fn took(&mut self, time: Duration, start_up: Duration) {
        self.spent += time;
        let fitting = BATCH_TIME.max(4 * start_up).div_duration_f64(time) * self.batch as f64;
        let most = if self.format == Format::Codeforces { 1 } else { MOST_CASES.min(4 * self.batch) };
        self.batch = (fitting as usize).clamp(1, most);
    }
}
