//! `snakepath verify`.

use std::collections::VecDeque;
use std::io::Read;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use clap::{Args, ValueHint};
use snakepath::format::{Answer, Case, InputError, JudgeLimits, Reader, printable};
use snakepath::{Limit, Planner, Verdict};

use crate::batch::{self, Job};
use crate::input;
use crate::options::{Reading, Search};
use crate::sink::{self, Output};
use crate::status::Status;

/// Check someone else's answers, or that a test file keeps the judge's limits
#[derive(Args)]
#[command(after_help = "\
Results are in the puzzles' order: JSON as `solve` prints it, a judge's lines, or one route of U, D, L and R a line.

Examples:
  snakepath verify puzzles.jsonl results.jsonl
  ./my-solution < contest.in | snakepath verify contest.in -
  snakepath verify --judge-limits contest.in")]
pub struct Verify {
    /// The puzzle file, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    puzzles: PathBuf,
    /// The answers to check, or - for standard input
    #[arg(value_hint = ValueHint::FilePath, required_unless_present = "judge_limits")]
    results: Option<PathBuf>,
    /// Check that each case keeps the limits that its contest states
    #[arg(long)]
    judge_limits: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    search: Search,
}

type Parsed = Result<Answer, Box<InputError>>;

struct Results {
    reader: Reader<Box<dyn Read + Send>>,
    name: String,
    ready: VecDeque<Parsed>,
}

impl Iterator for Results {
    type Item = Parsed;

    fn next(&mut self) -> Option<Parsed> {
        if self.ready.is_empty() {
            match self.reader.next_block(256).transpose()? {
                Ok(block) => self.ready.extend((0..block.len()).map(|index| block.answer(index))),
                Err(error) => self.ready.push_back(Err(error)),
            }
        }
        let named = |error: Box<InputError>| Box::new(InputError { file: Some(self.name.clone()), ..*error });
        self.ready.pop_front().map(|parsed| parsed.map_err(named))
    }
}

struct Checking<'a> {
    judge_limits: bool,
    results: Option<&'a Mutex<Results>>,
    wrong: AtomicU64,
}

impl Verify {
    pub fn run(self) -> Status {
        if self.results.as_ref().is_some_and(|results| results == "-" && self.puzzles == *results) {
            return sink::fail("only one of PUZZLES and RESULTS can be standard input");
        }
        let results = match self.results.as_ref().map(|path| (input::name(path), input::open(path, "results"))) {
            None => None,
            Some((name, Ok(source))) => {
                Some(Mutex::new(Results { reader: Reader::of_results(source), name, ready: VecDeque::new() }))
            }
            Some((name, Err(error))) => return sink::fail(&format!("cannot read {name}: {error}")),
        };
        let job = Checking { judge_limits: self.judge_limits, results: results.as_ref(), wrong: 0.into() };
        let (mut status, cases) = batch::run(&job, &[self.puzzles], &self.reading, Some(&self.search));
        let (wrong, extra) = (job.wrong.load(Ordering::Relaxed), job.next_extra());
        if extra.is_some() && status != Status::BadInput {
            sink::print(b"there are more results than puzzles\n");
            status = status.max(Status::Wrong);
        }
        let cases = if cases == 1 { "1 case".into() } else { format!("{cases} cases") };
        let summary = match status {
            Status::Settled if results.is_none() => format!("{cases}, all within the judge's limits\n"),
            Status::Settled => format!("{cases}, all right\n"),
            Status::Wrong => format!("{cases}, {wrong} wrong\n"),
            _ => format!("{cases}, {wrong} wrong, and some not checked\n"),
        };
        sink::print(summary.as_bytes());
        status
    }
}

impl Job for Checking<'_> {
    type Extra = Option<Parsed>;

    fn next_extra(&self) -> Option<Parsed> {
        self.results?.lock().unwrap_or_else(PoisonError::into_inner).next()
    }

    fn case(&self, planner: &mut Planner, case: &Case, answer: &Option<Parsed>, out: &mut Output) -> Option<Limit> {
        let within_limits = match JudgeLimits::of(case.format) {
            _ if !self.judge_limits => Ok(()),
            Some(limits) => limits.check(case),
            None => {
                out.note(Status::BadInput, format!("the {} format has no judge, and so no limits", case.format.name()));
                return None;
            }
        };
        let verdict = match (within_limits, answer) {
            (Err(broken), _) => Verdict::Wrong(broken),
            (_, None) if self.results.is_none() => Verdict::Right,
            (_, None) => Verdict::Wrong("there is no result for it".into()),
            (_, Some(Err(error))) => {
                out.warn(Status::BadInput, error.with_excerpt());
                return None;
            }
            (_, Some(Ok(answer))) => match (answer.check_belongs(case), &answer.claim) {
                (Err(mismatch), _) => Verdict::Wrong(mismatch),
                (_, None) => Verdict::Wrong("it says invalid, but the puzzle is valid".into()),
                (_, Some(claim)) => planner.verify(&case.puzzle, claim),
            },
        };
        match verdict {
            Verdict::Right => {}
            Verdict::Unsettled(limit) => return Some(limit),
            Verdict::Wrong(why) => {
                self.wrong.fetch_add(1, Ordering::Relaxed);
                let name = case.name().map(|name| format!(" ({name})")).unwrap_or_default();
                out.text.extend(printable(&format!("case {}{name}: {why}", case.number)).as_bytes());
                out.text.push(b'\n');
                out.raise(Status::Wrong);
            }
        }
        None
    }
}
