//! `snakepath solve` and `snakepath moves`.

use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use snakepath::format::front_end::count;
use snakepath::format::{Case, FatesReport, InputError, MovesReport, Report, Stats};
use snakepath::{Limit, Planner};

use crate::batch::{self, Job};
use crate::input::Source;
use crate::options::{self, Inputs, Search};
use crate::sink::{self, Output};
use crate::status::Status;

/// Print the fewest moves to the goal, or that there is no way
#[derive(Args)]
#[command(after_help = "\
Examples:
  snakepath solve puzzles.jsonl
  snakepath solve --output json < contest.in
  snakepath solve --count 2 level.txt
  snakepath solve --time-limit 0.1 --stats levels/*.json")]
pub struct Solve {
    /// What to print
    #[arg(long, short, value_enum, default_value_t = Style::Auto, ignore_case = true)]
    output: Style,
    /// Also count the shortest routes, up to N; 2 tells whether a route is the only one. Prints JSON
    #[arg(long, value_name = "N")]
    count: Option<NonZeroU64>,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Style {
    /// The judge's output for contest files, and else JSON
    Auto,
    /// One JSON object a puzzle, with its route
    Json,
}

/// Judge each first move: its fate, and the shortest route that starts so
#[derive(Args)]
#[command(after_help = "\
Examples:
  snakepath moves puzzle.json
  snakepath moves --think 0.2 < battlesnake-request.json")]
pub struct Moves {
    /// Only the four fates, without routes or a choice
    #[arg(long, conflicts_with = "stats")]
    fates: bool,
    /// Search a game of Battlesnake for this long, and answer within it [default: a fixed effort of some milliseconds]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds, conflicts_with = "fates")]
    think: Option<Duration>,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
struct Common {
    #[command(flatten)]
    inputs: Inputs,
    /// Add effort and time to JSON results, and print the totals
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    search: Search,
    #[arg(skip)]
    nodes: AtomicU64,
}

impl Common {
    fn run(&self, job: &impl Job) -> Status {
        let started = Instant::now();
        let (status, cases) =
            batch::run(job, Source::all(&self.inputs.files), &self.inputs.reading, Some(&self.search));
        if self.stats {
            let (nodes, seconds) = (self.nodes.load(Ordering::Relaxed), started.elapsed().as_secs_f64());
            sink::warn(&format!("{}, {}, {seconds:.6} s", count(cases, "puzzle"), count(nodes, "position")));
        }
        status
    }

    fn measure(&self, nodes: u64, started: Instant) -> Stats {
        self.nodes.fetch_add(nodes, Ordering::Relaxed);
        Stats { nodes, seconds: started.elapsed().as_secs_f64(), wall_distance: None }
    }
}

impl Solve {
    pub fn run(&self) -> Status {
        self.common.run(self)
    }

    fn write(&self, report: Report<'_>, out: &mut Output) -> Option<Limit> {
        let Report { case, outcome, count, .. } = report;
        if !self.is_json() && case.format.is_contest() {
            case.format.write_answer(case.number, outcome, &mut out.text);
        } else {
            out.json(&report);
        }
        outcome.limit().or(count.and_then(|count| count.limit))
    }

    fn is_json(&self) -> bool {
        self.output == Style::Json || self.count.is_some()
    }
}

impl Job for Solve {
    type Extra = ();

    #[inline]
    fn case(&self, planner: &mut Planner, case: &Case, (): &(), out: &mut Output) -> Option<Limit> {
        let most = self.count.map_or(0, NonZeroU64::get);
        if !self.common.stats {
            let solution = planner.count(&case.puzzle, most);
            return self.write(
                Report { count: solution.count, count_up_to: most, ..Report::new(case, &solution.outcome) },
                out,
            );
        }
        let started = Instant::now();
        let solution = planner.count(&case.puzzle, most).clone();
        let mut stats = self.common.measure(solution.nodes, started);
        stats.wall_distance = match batch::wall_distance(planner, &case.puzzle, &solution.outcome, out) {
            Ok(distance) => distance,
            Err(limit) => return Some(limit),
        };
        self.write(
            Report { case, outcome: &solution.outcome, count: solution.count, count_up_to: most, stats: Some(stats) },
            out,
        )
    }

    fn invalid(&self, error: &InputError, (): &(), out: &mut Output) {
        if self.is_json() || !error.format.is_contest() {
            out.json(error);
        }
    }
}

impl Moves {
    pub fn run(mut self) -> Status {
        self.common.search.think = self.think;
        self.common.run(&self)
    }
}

impl Job for Moves {
    type Extra = ();

    fn case(&self, planner: &mut Planner, case: &Case, (): &(), out: &mut Output) -> Option<Limit> {
        if self.fates {
            let fates = planner.fates(&case.puzzle);
            out.json(&FatesReport { case, fates: &fates });
            return fates.iter().flatten().find_map(|fate| fate.limit());
        }
        let started = Instant::now();
        let moves = planner.moves(&case.puzzle);
        out.json(&MovesReport {
            case,
            moves,
            stats: self.common.stats.then(|| self.common.measure(moves.nodes(), started)),
        });
        moves.limit()
    }

    fn invalid(&self, error: &InputError, (): &(), out: &mut Output) {
        out.json(error);
    }
}
