//! `snakepath solve` and `snakepath moves`.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use clap::{Args, ValueEnum};
use snakepath::format::{Case, InputError, MovesReport, Report, Stats};
use snakepath::{Limit, Planner};

use crate::batch::{self, Job};
use crate::options::{Inputs, Search};
use crate::sink::{self, Output};
use crate::status::Status;

/// Print the fewest moves to the goal, or that there is no way
#[derive(Args)]
#[command(after_help = "\
Examples:
  snakepath solve puzzles.jsonl
  snakepath solve --output json < contest.in
  snakepath solve --time-limit 0.1 --stats levels/*.json")]
pub struct Solve {
    /// What to print
    #[arg(long, short, value_enum, default_value_t = Style::Auto, ignore_case = true)]
    output: Style,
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
  snakepath moves --time-limit 0.1 < battlesnake-request.json")]
pub struct Moves {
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
        let (status, cases) = batch::run(job, &self.inputs.files, &self.inputs.reading, Some(&self.search));
        if self.stats {
            let (nodes, seconds) = (self.nodes.load(Ordering::Relaxed), started.elapsed().as_secs_f64());
            sink::warn(&format!("{cases} puzzles, {nodes} positions, {seconds:.6} s"));
        }
        status
    }

    fn measure(&self, planner: &Planner, started: Instant) -> Stats {
        self.nodes.fetch_add(planner.nodes(), Ordering::Relaxed);
        Stats { nodes: planner.nodes(), seconds: started.elapsed().as_secs_f64(), wall_distance: None }
    }
}

impl Solve {
    pub fn run(&self) -> Status {
        self.common.run(self)
    }

    fn write(&self, report: Report<'_>, out: &mut Output) -> Option<Limit> {
        let Report { case, outcome, .. } = report;
        if self.output == Style::Auto && case.format.is_contest() {
            case.format.write_answer(case.number, outcome, &mut out.text);
        } else {
            out.json(&report);
        }
        outcome.limit()
    }
}

impl Job for Solve {
    type Extra = ();

    #[inline]
    fn case(&self, planner: &mut Planner, case: &Case, (): &(), out: &mut Output) -> Option<Limit> {
        if !self.common.stats {
            return self.write(Report { case, outcome: planner.solve(&case.puzzle), stats: None }, out);
        }
        let started = Instant::now();
        let outcome = planner.solve(&case.puzzle).clone();
        let mut stats = self.common.measure(planner, started);
        stats.wall_distance = outcome.route().and_then(|_| planner.wall_distance(&case.puzzle));
        self.write(Report { case, outcome: &outcome, stats: Some(stats) }, out)
    }

    fn invalid(&self, error: &InputError, out: &mut Output) {
        if self.output == Style::Json || !error.format.is_contest() {
            out.json(error);
        }
    }
}

impl Moves {
    pub fn run(&self) -> Status {
        self.common.run(self)
    }
}

impl Job for Moves {
    type Extra = ();

    fn case(&self, planner: &mut Planner, case: &Case, (): &(), out: &mut Output) -> Option<Limit> {
        let started = Instant::now();
        let moves = planner.moves(&case.puzzle).clone();
        out.json(&MovesReport {
            case,
            moves: &moves,
            stats: self.common.stats.then(|| self.common.measure(planner, started)),
        });
        moves.limit()
    }

    fn invalid(&self, error: &InputError, out: &mut Output) {
        out.json(error);
    }
}
