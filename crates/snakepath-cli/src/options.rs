//! Options that several subcommands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use snakepath::format::Format;
use snakepath::{Engine, Limit, Limits, Planner, Tail};

#[derive(Args)]
pub struct Inputs {
    /// Puzzle files; with none, or with -, standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct Reading {
    /// The format of the puzzles
    #[arg(long, default_value = "auto", value_parser = format_or_auto(), ignore_case = true)]
    pub format: std::option::Option<Format>,
    /// Threads to use [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
}

/// The threads that `--jobs` asks for.
pub fn threads(jobs: Option<NonZeroUsize>) -> usize {
    const MOST_THREADS: usize = 1024;
    jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, |jobs| jobs.get().min(MOST_THREADS))
}

fn format_or_auto() -> impl TypedValueParser<Value = Option<Format>> {
    PossibleValuesParser::new(["auto"].into_iter().chain(Format::ALL.map(Format::name))).map(|name| name.parse().ok())
}

pub fn tail() -> impl TypedValueParser<Value = Tail> {
    PossibleValuesParser::new(["vacates", "blocks"]).try_map(|name| name.parse::<Tail>())
}

pub fn format_among(formats: &[Format]) -> impl TypedValueParser<Value = Format> + use<> {
    PossibleValuesParser::new(formats.iter().map(|format| format.name())).try_map(|name| name.parse::<Format>())
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct Search {
    /// The way to search; bfs and astar are plain references
    #[arg(long, default_value = "auto", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Engine::ALL.map(Engine::name)).try_map(|name| name.parse::<Engine>()))]
    engine: Engine,
    /// Time for each puzzle; inf for no limit [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Positions for each puzzle; unlike time, it stops every run at the same point
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
    /// Memory for each puzzle's search, all tables together
    #[arg(long, value_name = "MB", default_value_t = Limits::DEFAULT_MEMORY >> 20)]
    memory_limit: usize,
    /// Set by the subcommand that has the option.
    #[arg(skip)]
    pub think: Option<Duration>,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse::<f64>()
        .ok()
        .filter(|seconds| *seconds >= 0.0)
        .ok_or("expected a number of seconds, such as 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

impl Search {
    pub fn time(&self) -> Duration {
        self.time_limit.unwrap_or(Limits::DEFAULT_TIME)
    }

    pub fn planner(&self) -> Planner {
        Planner::new().with_engine(self.engine).with_limits(self.limits())
    }

    pub fn limits(&self) -> Limits {
        let limits =
            Limits::default().with_time_limit(self.time()).with_memory(self.memory_limit.saturating_mul(1 << 20));
        let limits = limits.with_nodes(self.node_limit.unwrap_or(u64::MAX));
        match self.think {
            Some(time) => limits.with_thinking(time),
            None => limits,
        }
    }
}

/// Says that `limit` stopped a search, and which option raises it.
pub fn advice(limit: Limit) -> String {
    match limit {
        Limit::Time => format!("{limit}; raise --time-limit"),
        Limit::Nodes => format!("{limit}; raise --node-limit"),
        Limit::Memory => format!("{limit}; raise --memory-limit"),
        _ => limit.to_string(),
    }
}
