//! Sets of puzzles from the project's own generator, which the benchmarks share.

use snakepath::format::Format;
use snakepath::generate::{Generator, Kind, Recipe};
use snakepath::{Grid, Puzzle};

pub fn generate(recipe: Recipe, count: usize) -> Vec<Puzzle> {
    let mut generator = Generator::new(recipe, 2027).expect("a sound recipe");
    (0..count).map(|_| generator.puzzle().expect("a kind that can be found")).collect()
}

pub fn square(kind: Kind, side: u32, length: u32, walls: u32) -> Recipe {
    let (rows, cols) = (side..=side, side..=side);
    Recipe { kind, rows, cols, length: length..=length, walls: walls..=walls, steps: 60, ..Recipe::default() }
}

pub fn tour(side: u32, length: u32, food: u32) -> Recipe {
    Recipe { food: food..=food, ..square(Kind::Random, side, length, 10) }
}

pub fn contest(format: Format, count: usize) -> Vec<Puzzle> {
    let any = Recipe::for_format(format);
    let (side, length) = (*any.rows.end(), *any.length.end());
    generate(Recipe { rows: side..=side, cols: side..=side, length: length..=length, ..any }, count)
}

/// A snake folded into a block in the middle of the largest board. The goal is on the far side from its head, `away`
/// rows from the block.
pub fn folded(length: u32, away: u32) -> Puzzle {
    let width = length.isqrt();
    let cell = |index: u32| {
        let (row, step) = (index / width, index % width);
        (2000 + row, 2000 + if row.is_multiple_of(2) { step } else { width - 1 - step })
    };
    let grid = Grid::open(4096, 4096).expect("the largest board");
    Puzzle::new(grid, (0..length).rev().map(cell), (2000 - away, 2000 + width / 2)).expect("a fold")
}
