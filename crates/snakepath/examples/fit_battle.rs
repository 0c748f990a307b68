//! Fits the network that measures Battlesnake positions, by self-play, and writes its weights:
//!
//!     cargo run --release --example fit_battle -- ROUNDS EFFORT [WEIGHTS]
//!
//! It goes on from the weights in the file, or from random ones if that is empty. Each round plays some games with a
//! search of this effort, and then learns from recent positions. A position's target is a blend of what the searches
//! after it found and of how the game ended: temporal-difference learning.

use std::error::Error;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use snakepath::battle_fitting::{HIDDEN, INPUTS, Network, choose, features};
use snakepath::{Direction, Opening, Ruleset, Shrink};

/// The positions that a round adds, and the most that are kept.
const ROUND: usize = 20_000;
const KEPT: usize = 1_000_000;
const BATCH: usize = 256;
/// How often a position is learnt from, on average.
const REPEATS: usize = 6;
const RATE: f32 = 0.003;
/// The part of a target that comes from the next turn's target, and not from this turn's search.
const TRACE: f32 = 0.85;
const LONGEST_GAME: u32 = 1000;

type Weights = [[f32; HIDDEN]; INPUTS + 2];

#[derive(Clone, Copy)]
struct Sample {
    features: [f32; INPUTS],
    /// The chance of a win.
    target: f32,
}

fn below(rng: &mut Pcg32, bound: usize) -> usize {
    rng.next_u32() as usize % bound
}

fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds.clamp(-12.0, 12.0)).exp())
}

/// Mostly the games that are played in leagues.
fn any_opening(rng: &mut Pcg32) -> Opening {
    let ruleset = match below(rng, 20) {
        0..8 => Ruleset::Standard,
        8..19 => Ruleset::Royale(Shrink::USUAL),
        _ => Ruleset::Constrictor,
    };
    let size = match below(rng, 40) {
        0 => 19,
        1..4 => 7,
        _ => 11,
    };
    Opening { size, snakes: if below(rng, 10) < 3 { 4 } else { 2 }, ruleset, wrap: below(rng, 16) == 0 }
}

/// Plays one game, and returns the positions of all its snakes.
fn play(network: &Network, effort: u64, rng: &mut Pcg32) -> Result<Vec<Sample>, Box<dyn Error>> {
    let (seed, slip_every) = (rng.next_u64(), [10, 40, 200][below(rng, 3)]);
    let mut battle = any_opening(rng).battle(seed)?;
    let snakes = battle.snakes().len();
    // For each turn, the living snakes with their positions, and whether one of them then moved at random.
    let mut turns = Vec::new();
    while !battle.is_over() && battle.turns() < LONGEST_GAME {
        let (mut moves, mut seen, mut has_slip) = (vec![Direction::Up; snakes], Vec::new(), false);
        for (snake, way) in moves.iter_mut().enumerate() {
            if !battle.snakes()[snake].is_alive() {
                continue;
            }
            let (best, log_odds) = choose(&mut battle, snake, network, effort);
            let open: Vec<_> = battle.open_moves(snake).collect();
            let slips = !open.is_empty() && below(rng, slip_every) == 0;
            *way = if slips { open[below(rng, open.len())] } else { best };
            has_slip |= *way != best;
            seen.push((snake, Sample { features: features(&battle, snake), target: chance(log_odds) }));
        }
        // Each search expects the worst, so their chances add up to less than 1.
        let sum: f32 = seen.iter().map(|(_, sample)| sample.target).sum();
        seen.iter_mut().for_each(|(_, sample)| sample.target /= sum);
        turns.push((seen, has_slip));
        battle.play(&moves);
        battle.deal(seed);
    }
    let share = |snake| battle.winner().map_or(1.0 / snakes as f32, |winner| f32::from(winner == snake));
    let mut later: Vec<_> =
        (0..snakes).map(|snake| if battle.snakes()[snake].is_alive() { share(snake) } else { 0.0 }).collect();
    let mut samples = Vec::new();
    for (seen, has_slip) in turns.into_iter().rev() {
        let trace = if has_slip { 0.0 } else { TRACE };
        for (snake, sample) in seen {
            later[snake] = trace * later[snake] + (1.0 - trace) * sample.target;
            samples.push(Sample { target: later[snake], ..sample });
        }
    }
    Ok(samples)
}

/// Adds a sample's slope of the cross-entropy, and returns its squared error.
fn add_slope(network: &Network, sample: &Sample, slope: &mut Weights) -> f32 {
    let (hidden, outputs) = (network.hidden(&sample.features), &network.0[INPUTS + 1]);
    let error = chance(hidden.iter().zip(outputs).map(|(unit, weight)| unit * weight).sum()) - sample.target;
    let blames: [f32; HIDDEN] =
        std::array::from_fn(|unit| if hidden[unit] > 0.0 { error * outputs[unit] } else { 0.0 });
    for (row, input) in slope.iter_mut().zip(sample.features.iter().chain(&[1.0])) {
        row.iter_mut().zip(blames).for_each(|(slope, blame)| *slope += blame * input);
    }
    slope[INPUTS + 1].iter_mut().zip(hidden).for_each(|(slope, unit)| *slope += error * unit);
    error * error
}

/// The running means of each weight's slope and of its square, for the method called Adam.
struct Momentum(Weights, Weights);

impl Momentum {
    fn step(&mut self, network: &mut Network, slope: &Weights, rate: f32) {
        let means = self.0.as_flattened_mut().iter_mut().zip(self.1.as_flattened_mut());
        for ((weight, slope), (mean, square)) in
            network.0.as_flattened_mut().iter_mut().zip(slope.as_flattened()).zip(means)
        {
            *mean += 0.1 * (slope - *mean);
            *square += 0.005 * (slope * slope + 1e-6 - *square);
            *weight -= rate * *mean / square.sqrt();
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<_> = std::env::args().skip(1).collect();
    let [rounds, effort, rest @ ..] = &words[..] else {
        return Err("usage: fit_battle ROUNDS EFFORT [WEIGHTS]".into());
    };
    let (rounds, effort): (u32, u64) = (rounds.parse()?, effort.parse()?);
    let path = rest.first().map_or(concat!(env!("CARGO_MANIFEST_DIR"), "/src/rivals/weights.txt"), String::as_str);
    let text = std::fs::read_to_string(path)?;
    // Other weights give other games.
    let mut rng = Pcg32::new(text.bytes().map(u64::from).sum(), effort);
    let mut network = Network::read(&text);
    if text.is_empty() {
        network.0.as_flattened_mut().fill_with(|| (below(&mut rng, 401) as f32 - 200.0) / 1000.0);
    }
    let mut momentum = Momentum([[0.0; HIDDEN]; INPUTS + 2], [[10.0; HIDDEN]; INPUTS + 2]);
    let mut samples = std::collections::VecDeque::new();
    for round in 0..rounds {
        let (known, mut games) = (samples.len(), 0);
        while samples.len() < known + ROUND {
            samples.extend(play(&network, effort, &mut rng)?);
            games += 1;
        }
        // Early targets are poor, so the older half is forgotten.
        samples.drain(..samples.len().saturating_sub(KEPT.min(ROUND * (round as usize / 2 + 2))));
        // The steps shrink toward the end, so that the noise settles.
        let (rate, mut error) = (RATE * (1.0 - round as f32 / rounds as f32), 0.0);
        for _ in 0..ROUND * REPEATS / BATCH {
            let mut slope = [[0.0; HIDDEN]; INPUTS + 2];
            for _ in 0..BATCH {
                error += add_slope(&network, &samples[below(&mut rng, samples.len())], &mut slope);
            }
            momentum.step(&mut network, &slope, rate);
        }
        println!("round {round}: {games} games, error {:.4}", (error / (ROUND * REPEATS) as f32).sqrt());
        std::fs::write(path, network.write())?;
    }
    Ok(())
}
