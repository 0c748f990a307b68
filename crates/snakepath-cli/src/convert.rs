//! `snakepath convert`.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use clap::Args;
use snakepath::format::{Case, Format};
use snakepath::{Limit, Planner};

use crate::batch::{self, Job};
use crate::input::Source;
use crate::options::{self, Inputs};
use crate::sink::{self, Output};
use crate::status::Status;

/// Write puzzles in another format; one that the format cannot say is refused
#[derive(Args)]
#[command(after_help = "\
Examples:
  snakepath convert contest.in --to json
  snakepath convert puzzle.json --to drawing")]
pub struct Convert {
    #[command(flatten)]
    inputs: Inputs,
    /// The format to write
    #[arg(long, value_name = "FORMAT", value_parser = options::format_among(&Format::ALL), ignore_case = true)]
    to: Format,
    #[arg(skip)]
    cases: AtomicU64,
    #[arg(skip)]
    has_written: AtomicBool,
}

impl Convert {
    pub fn run(&self) -> Status {
        let (status, _) = batch::run(self, Source::all(&self.inputs.files), &self.inputs.reading, None);
        if self.has_written.load(Ordering::Relaxed) {
            sink::print(self.to.footer().as_bytes());
        }
        status
    }
}

impl Job for Convert {
    /// The number of cases before this one, in all files.
    type Extra = u64;

    fn next_extra(&self) -> u64 {
        self.cases.fetch_add(1, Ordering::Relaxed)
    }

    fn case(&self, _: &mut Planner, case: &Case, &before: &u64, out: &mut Output) -> Option<Limit> {
        match self.to.write(case) {
            _ if self.to == Format::Codeforces && before > 0 => {
                out.note(Status::BadInput, "a codeforces file holds one case; cdoj holds many".into())
            }
            Ok(text) => {
                self.has_written.store(true, Ordering::Relaxed);
                out.text.extend(text.as_bytes());
            }
            Err(error) => out.note(Status::BadInput, error.to_string()),
        }
        None
    }
}
