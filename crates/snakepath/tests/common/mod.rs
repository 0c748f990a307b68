#![allow(dead_code, reason = "each test file uses some of these")]

use proptest::test_runner::{Config, RngSeed};
use snakepath::Puzzle;
use snakepath::format::Case;
use snakepath::generate::{Generator, Recipe};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A drawn board, with `/` between its lines.
pub fn drawn(text: &str) -> Puzzle {
    Case::restore(&text.replace('/', "\n")).unwrap().puzzle
}

pub fn generated(recipe: Recipe, seed: u64) -> Puzzle {
    Generator::new(recipe, seed).unwrap().puzzle().unwrap()
}
