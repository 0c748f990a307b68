//! `snakepath stress`: looks for a case that a contest program gets wrong.

mod cases;
mod family;
mod judge;
mod program;
mod reduce;
mod report;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{Args, ValueHint};
use snakepath::format::Format;
use snakepath::format::front_end::count;

use self::cases::Stream;
use self::judge::Judge;
use self::program::{Abort, Program};
use self::report::Finding;
use crate::options;
use crate::output::{Kind, Target};
use crate::progress::Progress;
use crate::sink;
use crate::status::Status;

/// A fault that is found late may be shrunk for this long after the time is up.
const GRACE: Duration = Duration::from_secs(2);
/// A clock cannot count to every duration.
const LONGEST: Duration = Duration::from_secs(1 << 30);

/// Look for a case that a contest program gets wrong, and shrink it
#[derive(Args)]
#[command(after_help = "\
The program gets a test file on standard input, many times over. Exit status 1 means that a fault was found.

Examples:
  snakepath stress --format poj -- ./my-solution
  snakepath stress --format cdoj --seconds 60 --save failing.in -- python3 solution.py")]
pub struct Stress {
    /// The contest that the program is written for
    #[arg(long, ignore_case = true, value_parser = options::format_among(&[Format::Poj, Format::Cdoj, Format::Codeforces]))]
    format: Format,
    /// How long to look; shrinking a fault ends at most 2 seconds after that
    #[arg(long, value_name = "N", default_value = "10", value_parser = options::seconds)]
    seconds: Duration,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// A program that takes longer on one case hangs
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = options::seconds)]
    case_time: Duration,
    /// Leave out cases in which the snake lies on the exit, which the judge seems never to test
    #[arg(long)]
    skip_corners: bool,
    /// Also write the failing input to this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,
    /// The program and its arguments; no shell is involved
    #[arg(last = true, required = true, value_name = "COMMAND", value_hint = ValueHint::CommandWithArguments)]
    command: Vec<OsString>,
}

/// What a hunt has found.
#[derive(Default)]
struct Hunt {
    tried: u64,
    ordinary: Option<Finding>,
    corner: Option<Finding>,
}

impl Stress {
    pub fn run(self) -> Status {
        let program_files: Vec<_> = self.command.iter().map(PathBuf::from).collect();
        let save = self.save.as_ref().map(|path| Target::new("--save", path, Kind::Cases(self.format), &program_files));
        let (save, progress) = match save.transpose() {
            Ok(save) => (save, Progress::new(true, None)),
            Err(message) => return sink::fail(&message),
        };
        let judge = Program::new(&self.command).map(|program| Judge::new(program, self.format, self.case_time));
        let found = judge.and_then(|mut judge| Ok((self.hunt(&mut judge, &progress)?, judge)));
        progress.finish();
        let (Hunt { tried, ordinary, corner }, judge) = match found {
            Ok(found) => found,
            Err(Abort::Interrupted) => return Status::Interrupted,
            Err(Abort::Io(error)) => return sink::fail(&self.cannot_run(&error)),
        };
        let tried = format!("{} (seed {})", count(tried, "case"), self.seed);
        let also = corner.as_ref().filter(|_| ordinary.is_some()).and_then(Finding::corner);
        let Some(finding) = ordinary.or(corner) else {
            sink::print(format!("no fault found in {tried}\n").as_bytes());
            return Status::Settled;
        };
        let saved = save.map(|save| save.write(&judge::input(self.format, &finding.tests))).transpose();
        let saved_to = self.save.as_deref().filter(|_| saved.is_ok());
        sink::print(finding.report(&judge, &tried, also, saved_to).as_bytes());
        saved.map_or_else(|message| sink::fail(&message), |_| Status::Wrong)
    }

    /// Gives each stream of cases its share of the time. A corner case may hide other faults, so after one the hunt
    /// goes on without them.
    fn hunt(&self, judge: &mut Judge, progress: &Progress) -> Result<Hunt, Abort> {
        let (started, mut streams, mut hunt) = (Instant::now(), Stream::all(self.format, self.seed), Hunt::default());
        let deadline = started + self.seconds.min(LONGEST) + GRACE;
        while hunt.ordinary.is_none() && (hunt.tried == 0 || started.elapsed() < self.seconds) {
            let stream = streams.iter_mut().min_by_key(|stream| stream.turn()).expect("there are streams");
            let began = Instant::now();
            let tests = stream.batch(!self.skip_corners && hunt.corner.is_none());
            hunt.tried += tests.len() as u64;
            if let Some(failure) = judge.run(&tests, self.case_time)?
                && let Some(finding) = reduce::reduce(judge, tests, failure, deadline)?
            {
                let kind = if finding.corner().is_some() { &mut hunt.corner } else { &mut hunt.ordinary };
                *kind = Some(finding);
            }
            stream.took(began.elapsed(), judge.start_up());
            progress.set_done(hunt.tried);
        }
        Ok(hunt)
    }

    fn cannot_run(&self, error: &std::io::Error) -> String {
        let program = Path::new(&self.command[0]);
        let hint = match error.kind() {
            ErrorKind::NotFound if program.is_file() && program.components().count() == 1 => {
                format!("; a program in this folder is run as ./{}", program.display())
            }
            ErrorKind::PermissionDenied if program.is_file() => {
                "; compile it first, or put its interpreter before it".into()
            }
            _ => String::new(),
        };
        format!("cannot run {}: {error}{hint}", program.display())
    }
}
