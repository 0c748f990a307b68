//! Fits the player's weights for one kind of game and size of board, and writes them into its table:
//!
//!     cargo run --release --example fit_player -- HOLES SIDE ROUNDS GAMES [TABLE]
//!
//! HOLES is `harmless` for a tail that vacates, `timed` for one that blocks, or `fatal` for that with extra food.
//!
//! It is an evolution strategy. Each game nudges every weight at random; a nudge is judged by the moves of the part of
//! the game that its weight governs, and of a stretch after it. The seeds start at 2^63, which no benchmark uses.

use std::error::Error;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use rayon::prelude::*;
use snakepath::fitting::{FEATURES, FITTED, Fitted, Holes, Weights};
use snakepath::generate::Game;
use snakepath::{Grid, Player, Puzzle, Tail};

const FIRST_SEED: u64 = 1 << 63;
const FILLS: usize = 6;
/// How far each feature's weight is nudged.
const NUDGES: Weights = [0.25, 0.15, 0.2, 0.08, 0.2, 0.2, 0.25, 0.2, 0.1, 0.1, 0.3, 0.3, 0.3, 0.15];
/// A round moves a weight by this share of its nudge for each standard error that speaks for it.
const RATE: f32 = 0.3;
/// A meal's route still shapes the game for about this share of it.
const AFTERMATH: f32 = 0.08;

fn start(Fitted { holes, side, .. }: &Fitted) -> Puzzle {
    let grid = Grid::open(*side as usize, *side as usize).expect("a board");
    let tail = if *holes == Holes::Harmless { Tail::Vacates } else { Tail::Blocks };
    Puzzle::new(grid, [(0, 0)], (side / 2, side / 2)).expect("a puzzle").with_tail(tail)
}

/// The moves of each meal, less the luck of where its food fell.
fn play(weights: Fitted, seed: u64) -> Vec<f32> {
    let (mut game, mut meals) = (Game::new(start(&weights), seed), Vec::new());
    let mut player = Player::new().with_extra_food(weights.holes == Holes::Fatal).with_weights(weights);
    while !game.is_won() {
        let route = player.next(game.position()).route;
        meals.push(route.len() as f32 - player.bad_luck(game.position()));
        game.play_moves(route.moves()).expect("the player's moves are legal");
    }
    meals
}

/// The moves of a game, as far as the weights at `fill` answer for them.
fn blame(meals: &[f32], fill: usize) -> f32 {
    let share = |meal: usize| {
        let after = meal as f32 / meals.len() as f32 - fill as f32 / (FILLS - 1) as f32;
        let distance = if after < 0.0 { -after } else { (after - AFTERMATH).max(0.0) };
        (1.0 - distance * (FILLS - 1) as f32).max(0.0)
    };
    meals.iter().enumerate().map(|(meal, moves)| share(meal) * moves).sum()
}

/// Plays `games` games, moves the weights, and returns the mean moves.
fn round(fitted: &mut Fitted, (first_seed, games): (u64, u64), rate: f32) -> f32 {
    let trial = |seed: u64| {
        // Games come in pairs with opposite nudges.
        let (mut rng, sign) = (Pcg32::new(seed / 2, 1), if seed.is_multiple_of(2) { 1.0 } else { -1.0 });
        let nudges =
            [(); FILLS].map(|()| NUDGES.map(|size| if rng.next_u32() % 2 == 0 { sign * size } else { -sign * size }));
        let by_fill = fitted
            .by_fill
            .iter()
            .zip(&nudges)
            .map(|(own, nudge)| std::array::from_fn(|feature| own[feature] + nudge[feature]));
        (nudges, play(Fitted { by_fill: by_fill.collect(), ..*fitted }, seed))
    };
    let trials: Vec<_> = (first_seed..first_seed + games).into_par_iter().map(trial).collect();
    for (fill, weights) in fitted.by_fill.iter_mut().enumerate() {
        let blames: Vec<_> = trials.iter().map(|(_, meals)| blame(meals, fill)).collect();
        let mean = blames.iter().sum::<f32>() / games as f32;
        let noise = blames.iter().map(|blame| (blame - mean).powi(2)).sum::<f32>().sqrt();
        for (feature, weight) in weights.iter_mut().enumerate() {
            let slope: f32 =
                trials.iter().zip(&blames).map(|((nudges, _), blame)| nudges[fill][feature] * (blame - mean)).sum();
            *weight = ((*weight - rate * slope / noise) * 1000.0).round() / 1000.0;
        }
    }
    trials.iter().flat_map(|(_, meals)| meals).sum::<f32>() / games as f32
}

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<_> = std::env::args().skip(1).collect();
    let [holes, side, rounds, games, rest @ ..] = &words[..] else {
        return Err("usage: fit_player HOLES SIDE ROUNDS GAMES [TABLE]".into());
    };
    let (side, rounds, games): (u32, u64, u64) = (side.parse()?, rounds.parse()?, games.parse()?);
    let path =
        rest.first().map_or(concat!(env!("CARGO_MANIFEST_DIR"), "/src/player/streets/weights.json"), String::as_str);
    let mut table: Vec<Fitted> =
        std::fs::read_to_string(path).map_or_else(|_| Ok(FITTED.clone()), |text| serde_json::from_str(&text))?;
    let holes = serde_json::from_value(holes.as_str().into())?;
    let mut fitted = Fitted { holes, side, by_fill: Vec::new() };
    let known = |fill: usize| {
        Fitted::weights(&table, holes, side * side, (side * side) as i32 * fill as i32 / (FILLS - 1) as i32)
    };
    fitted.by_fill = (0..FILLS).map(known).collect();
    for number in 0..rounds {
        // The steps shrink toward the end, so that the noise settles.
        let rate = RATE * (2.0 - 2.0 * number as f32 / rounds as f32).min(1.0);
        println!("round {number}: {:.0} moves", round(&mut fitted, (FIRST_SEED + number * games, games), rate));
    }
    let key = |fitted: &Fitted| (fitted.holes, fitted.side);
    table.retain(|other| key(other) != key(&fitted));
    table.insert(table.partition_point(|other| key(other) < key(&fitted)), fitted);
    println!("the columns are {FEATURES:?}");
    Ok(std::fs::write(
        path,
        serde_json::to_string(&table)?.replace("[[", "[\n[").replace("],[", "],\n[").replace("},{", "},\n{") + "\n",
    )?)
}
