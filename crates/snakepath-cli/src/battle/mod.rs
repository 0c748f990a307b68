//! `snakepath battle`.

mod flood_fill;

use std::error::Error;
use std::num::{NonZeroU64, NonZeroUsize};
use std::time::{Duration, Instant};

use clap::Args;
use rayon::prelude::*;
use snakepath::{Direction, Limits, Opening, Planner, Ruleset};

use crate::options;
use crate::progress::Progress;
use crate::sink;
use crate::status::Status;

/// A game that lasts this long is broken off.
const MOST_TURNS: u32 = 10_000;
/// Only the move is needed, so the search for routes may stop early.
const ROUTE_NODES: u64 = 10_000;

type Failure = Box<dyn Error + Send + Sync>;

/// Play games of Battlesnake with the move of `moves`, against flood-fill bots
#[derive(Args)]
#[command(after_help = "\
A game ends when our snake is dead or the last of several, or after 10,000 turns.

Examples:
  snakepath battle
  snakepath battle --snakes 4 --ruleset royale --games 50
  snakepath battle --snakes 1 --games 3")]
pub struct Battle {
    /// The snakes, ours included: 1 to 8
    #[arg(long, value_name = "N", default_value_t = 2)]
    snakes: usize,
    /// standard, royale or constrictor
    #[arg(long, default_value = "standard")]
    ruleset: Ruleset,
    /// Rows and columns alike: 7 to 25
    #[arg(long, value_name = "N", default_value_t = 11)]
    size: u32,
    /// The edges join
    #[arg(long)]
    wrap: bool,
    /// The games to play
    #[arg(long, value_name = "N", default_value = "20")]
    games: NonZeroU64,
    /// The same seed gives the same games, unless --think is given
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Search each move for this long [default: a fixed effort of some milliseconds]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds)]
    think: Option<Duration>,
    /// Threads to use [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

struct Record {
    ending: &'static str,
    turns: u32,
    /// What our moves took.
    time: Duration,
}

impl Battle {
    pub fn run(&self) -> Status {
        match self.play_all() {
            Ok(records) => {
                sink::print(table(&records).as_bytes());
                Status::Settled
            }
            Err(error) => sink::fail(&error.to_string()),
        }
    }

    fn play_all(&self) -> Result<Vec<Record>, Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(options::threads(self.jobs)).build()?;
        let progress = Progress::new(true, Some(self.games.get()));
        let play = |number: u64| self.play(self.seed.wrapping_add(number)).inspect(|_| progress.add_one());
        let records = pool.install(|| (0..self.games.get()).into_par_iter().map(play).collect());
        progress.finish();
        records
    }

    fn play(&self, seed: u64) -> Result<Record, Failure> {
        let mut limits = Limits::default().with_nodes(ROUTE_NODES);
        if let Some(think) = self.think {
            limits = limits.with_time_limit(Limits::DEFAULT_TIME).with_thinking(think);
        }
        let opening = Opening { size: self.size, snakes: self.snakes, ruleset: self.ruleset, wrap: self.wrap };
        let (mut battle, mut planner, mut time) =
            (opening.battle(seed)?, Planner::new().with_limits(limits), Duration::ZERO);
        while battle.snakes()[0].is_alive() && !battle.is_over() && battle.turns() < MOST_TURNS {
            let (position, started) = (battle.position(0)?, Instant::now());
            let mut moves: Vec<Direction> = vec![planner.moves(&position).best_or_last_resort()];
            time += started.elapsed();
            moves.extend((1..self.snakes).map(|rival| flood_fill::choose(&battle, rival)));
            battle.play(&moves);
            battle.deal(seed);
        }
        let ending = match (battle.snakes()[0].is_alive(), battle.is_over()) {
            (false, _) => "died",
            (true, true) => "won",
            (true, false) => "lived",
        };
        Ok(Record { ending, turns: battle.turns(), time })
    }
}

fn table(records: &[Record]) -> String {
    let mut text = format!("{:<6} {:>7} {:>11} {:>10}\n", "ending", "games", "mean turns", "ms a move");
    for ending in ["won", "lived", "died"] {
        let rows: Vec<_> = records.iter().filter(|record| record.ending == ending).collect();
        let turns: f64 = rows.iter().map(|record| f64::from(record.turns)).sum();
        let milliseconds: f64 = rows.iter().map(|record| 1000.0 * record.time.as_secs_f64()).sum();
        if !rows.is_empty() {
            let (games, mean) = (rows.len(), turns / rows.len() as f64);
            text += &format!("{ending:<6} {games:>7} {mean:>11.0} {:>10.2}\n", milliseconds / turns);
        }
    }
    text
}
