//! `snakepath stress`: looks for a case that a contest program gets wrong.

mod cases;
mod judge;
mod program;
mod reduce;

use std::ffi::OsString;
use std::fmt::Write;
use std::time::{Duration, Instant};

use clap::{Args, ValueHint};
use snakepath::Planner;
use snakepath::format::Format;
use snakepath::render::Picture;

use self::cases::Family;
use self::judge::{Failure, Fault, Judge, Test};
use self::program::{Abort, Program};
use crate::options;
use crate::progress::Progress;
use crate::sink;
use crate::status::Status;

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
    /// How long to look
    #[arg(long, value_name = "N", default_value = "10", value_parser = options::seconds)]
    seconds: Duration,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// A program that takes longer on one case hangs
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = options::seconds)]
    case_time: Duration,
    /// Also write the failing input to this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    save: Option<std::path::PathBuf>,
    /// The program and its arguments; no shell is involved
    #[arg(last = true, required = true, value_name = "COMMAND", value_hint = ValueHint::CommandWithArguments)]
    command: Vec<OsString>,
}

impl Stress {
    pub fn run(self) -> Status {
        let progress = Progress::new(true, None);
        let judge = Program::new(&self.command).map(|program| Judge::new(program, self.format, self.case_time));
        let found = judge.and_then(|mut judge| self.hunt(&mut judge, &progress));
        progress.finish();
        match found {
            Err(Abort::Interrupted) => Status::Interrupted,
            Err(Abort::Io(error)) => sink::fail(&format!("cannot run {}: {error}", self.command[0].display())),
            Ok((tried, None)) => {
                sink::print(format!("no fault found in {tried} cases (seed {})\n", self.seed).as_bytes());
                Status::Settled
            }
            Ok((tried, Some((tests, failure)))) => {
                let input = judge::input(self.format, &tests);
                sink::print(self.report(tried, &tests, &failure, &input).as_bytes());
                match self.save.as_ref().and_then(|path| Some((path, std::fs::write(path, input).err()?))) {
                    Some((path, error)) => sink::fail(&format!("cannot write {}: {error}", path.display())),
                    None => Status::Wrong,
                }
            }
        }
    }

    /// Gives each family of cases its share of the time. Returns the number of cases tried, and a shrunk failure.
    #[allow(clippy::type_complexity, reason = "it is taken apart at once")]
    fn hunt(&self, judge: &mut Judge, progress: &Progress) -> Result<(u64, Option<(Vec<Test>, Failure)>), Abort> {
        let (started, mut families, mut tried) = (Instant::now(), Family::all(self.format, self.seed), 0);
        while tried == 0 || started.elapsed() < self.seconds {
            let family = families.iter_mut().min_by_key(|family| family.turn()).expect("there are families");
            let began = Instant::now();
            let tests = family.batch();
            tried += tests.len() as u64;
            if let Some(failure) = judge.run(&tests, self.case_time)?
                && let Some(reduced) = reduce::reduce(judge, tests, failure)?
            {
                return Ok((tried, Some(reduced)));
            }
            family.took(began.elapsed(), judge.start_up());
            progress.set_done(tried);
        }
        Ok((tried, None))
    }

    fn report(&self, tried: u64, tests: &[Test], failure: &Failure, input: &str) -> String {
        let (kind, detail) = match &failure.fault {
            Fault::Answer => ("wrong answer", String::new()),
            Fault::Format(why) => ("wrong output format", format!("{why}\n")),
            Fault::Crash(how) => ("crash", format!("{how}\n")),
            Fault::Hang => (
                "hang",
                format!(
                    "it was still running after {:?}; if it is only slow, raise --case-time\n",
                    self.case_time * tests.len() as u32
                ),
            ),
        };
        let mut text = format!("{kind}, found within {tried} cases (seed {})\n{detail}", self.seed);
        if tests.len() > 1 {
            text += "It fails only after an earlier case in the same file: something may not be reset between cases.\n";
        }
        let _ = write!(
            text,
            "\nInput:\n{input}\nExpected:\n{}\nGot:\n{}\n",
            judge::expected(self.format, tests),
            failure.output
        );
        let number = failure.index.unwrap_or(tests.len() - 1);
        let Test { puzzle, outcome, .. } = &tests[number];
        let (title, wall_distance) = (format!("case {}", number + 1), Planner::new().wall_distance(puzzle));
        text + &Picture { title: &title, puzzle, outcome, wall_distance }.text(crate::show::screen())
    }
}
