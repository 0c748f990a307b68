//! `snakepath verify`.

pub mod answers;
mod slips;

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use clap::{Args, ValueHint};
use snakepath::format::front_end::{count, printable};
use snakepath::format::{Case, InputError, JudgeLimits};
use snakepath::grade::{Demand, GradeReport, Origin, own_fields};
use snakepath::{Limit, Planner, Verdict};

use self::answers::{AnswerFile, Answers};
use crate::batch::{self, Job};
use crate::input::Source;
use crate::options::{self, Reading, Search};
use crate::sink::{self, Output};
use crate::status::Status;

/// Grade someone else's answers, or check that a test file keeps the judge's limits
#[derive(Args)]
#[command(after_help = "\
A result is JSON as `solve` prints it, a judge's line, a number of moves, `unreachable`, or a route in letters, words
or arrows, or as the head's cells. Quotes, a code fence, `Answer:` and their like may stand round it. Results with an
`id` or a case number may come in any order.

Examples:
  snakepath verify puzzles.jsonl results.jsonl
  snakepath verify --json --routes levels.jsonl answers.jsonl > grades.jsonl
  snakepath verify --json --routes --several levels.jsonl samples.jsonl > grades.jsonl
  ./my-solution < contest.in | snakepath verify contest.in -
  snakepath verify --judge-limits contest.in")]
pub struct Verify {
    /// The puzzle file, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    puzzles: PathBuf,
    /// The answers to check, or - for standard input
    #[arg(value_hint = ValueHint::FilePath, required_unless_present = "judge_limits")]
    results: Option<PathBuf>,
    /// Print each puzzle's verdict as JSON, and the summary to standard error
    #[arg(long, requires = "results")]
    json: bool,
    /// Demand routes: a bare number of moves is no answer
    #[arg(long, requires = "results")]
    routes: bool,
    /// Grade every answer that has a puzzle's id or case number, and not only the first
    #[arg(long, requires = "results")]
    several: bool,
    /// Check that each case keeps the limits that its contest states
    #[arg(long)]
    judge_limits: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    search: Search,
}

#[derive(serde::Serialize)]
struct InvalidPuzzle<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a serde_json::value::RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    case: Option<u64>,
    verdict: &'static str,
    message: String,
}

struct Grading<'a> {
    options: &'a Verify,
    answers: Option<&'a Answers<'a>>,
    /// The puzzles that were graded.
    puzzles: AtomicU64,
    /// For each verdict, the answers that have it.
    counts: [AtomicU64; Verdict::NAMES.len()],
}

impl Verify {
    pub fn run(self) -> Status {
        self.try_run().unwrap_or_else(|message| sink::fail(&message))
    }

    fn try_run(&self) -> Result<Status, String> {
        let mut puzzles = Source::new(&self.puzzles);
        let Some(path) = &self.results else { return Ok(self.grade(puzzles, None)) };
        let mut file = AnswerFile::read(path, &self.puzzles)?;
        let answers = file.match_up(&mut puzzles, self.reading.format, &mut self.search.planner())?;
        Ok(self.grade(puzzles, Some(&if self.several { answers.with_several() } else { answers })))
    }

    fn grade(&self, puzzles: Source, answers: Option<&Answers<'_>>) -> Status {
        let findings = answers.map_or(&[][..], |answers| &answers.findings);
        findings.iter().for_each(|finding| self.say(finding));
        let job = Grading { options: self, answers, puzzles: 0.into(), counts: Default::default() };
        let (mut status, cases) = batch::run(&job, vec![puzzles], &self.reading, Some(&self.search));
        let (graded, counts) = (job.puzzles.into_inner(), job.counts.map(AtomicU64::into_inner));
        let has_puzzles = graded > 0 || status != Status::BadInput;
        let strays = answers.filter(|_| has_puzzles).map_or(0, |answers| answers.report_strays(|line| self.say(line)));
        if strays > 0 || !findings.is_empty() {
            status = status.max(Status::Wrong);
        }
        let mut parts = vec![count(cases, "case")];
        if self.several {
            parts.push(count(counts.iter().sum::<u64>(), "verdict"));
        }
        match (status, answers) {
            (Status::Settled, _) if cases == 0 => return sink::fail("there is nothing to check"),
            (Status::Settled, None) => parts.push("all within the judge's limits".into()),
            (Status::Settled, Some(_)) => parts.push("all right".into()),
            _ => {
                let counted = counts.into_iter().zip(Verdict::NAMES).chain([(cases - graded, "invalid")]);
                parts
                    .extend(counted.filter(|&(number, _)| number > 0).map(|(number, name)| format!("{number} {name}")));
                parts.extend((strays > 0).then(|| format!("{} left over", count(strays, "result"))));
            }
        }
        self.say(&parts.join(", "));
        status
    }

    /// Prints a line about the run as a whole.
    fn say(&self, line: &str) {
        if self.json {
            sink::warn(&printable(line));
        } else {
            sink::print(format!("{}\n", printable(line)).as_bytes());
        }
    }
}

impl Grading<'_> {
    /// Counts a verdict, and without `--json` says what is wrong. `answer` is its place among those to the case.
    fn report(&self, case: &Case, answer: Option<usize>, verdict: &Verdict, out: &mut Output) {
        self.counts[verdict.index()].fetch_add(1, Ordering::Relaxed);
        if self.options.json || *verdict == Verdict::Right {
            return;
        }
        let name = case.name().map(|name| format!(" ({name})")).unwrap_or_default();
        let answer = answer.map(|answer| format!(", answer {answer}")).unwrap_or_default();
        let why = match verdict {
            Verdict::Unchecked(limit) => format!("not checked: {}", options::advice(*limit)),
            _ => verdict.to_string(),
        };
        out.text.extend(printable(&format!("case {}{name}{answer}: {why}", case.number)).as_bytes());
        out.text.push(b'\n');
    }
}

impl Job for Grading<'_> {
    /// The case's place, from 0.
    type Extra = usize;

    fn next_extra(&self) -> usize {
        self.answers.map_or(0, Answers::next_place)
    }

    fn case(&self, planner: &mut Planner, case: &Case, &place: &usize, out: &mut Output) -> Option<Limit> {
        let past_limits = match JudgeLimits::of(case.format) {
            _ if !self.options.judge_limits => None,
            Some(limits) => limits.check(case).err().map(|why| Verdict::Wrong(why.to_string())),
            None => {
                out.note(Status::BadInput, format!("the {} format has no judge, and so no limits", case.format.name()));
                return None;
            }
        };
        let Some(answers) = self.answers else {
            self.puzzles.fetch_add(1, Ordering::Relaxed);
            out.raise(if past_limits.is_some() { Status::Wrong } else { Status::Settled });
            self.report(case, None, &past_limits.unwrap_or(Verdict::Right), out);
            return None;
        };
        let demand = if self.options.routes { Demand::Route } else { Demand::Number };
        let all = match answers.grade(planner, case, place, demand, out) {
            Ok(all) => all,
            Err(limit) => return Some(limit),
        };
        self.puzzles.fetch_add(1, Ordering::Relaxed);
        for (number, mut graded) in (1..).zip(all) {
            graded.grade.verdict = past_limits.clone().unwrap_or(graded.grade.verdict);
            let answer = (self.options.several && graded.index.is_some()).then_some(number);
            out.raise(graded.status());
            self.report(case, answer, &graded.grade.verdict, out);
            if self.options.json {
                let extra = graded.index.and_then(|index| own_fields(answers.results.text(index)));
                out.json(&GradeReport(case, &graded.grade).with_origin(Origin { answer, extra: extra.as_deref() }));
            }
        }
        None
    }

    fn invalid(&self, error: &InputError, &place: &usize, out: &mut Output) {
        if let Some(answers) = self.answers {
            answers.pass_over(error, place);
        }
        if self.options.json {
            let (id, message) = (error.id.as_deref(), format!("the puzzle is invalid: {error}"));
            out.json(&InvalidPuzzle { id, case: error.case.filter(|_| id.is_none()), verdict: "unchecked", message });
        }
    }

    fn must_finish(&self) -> bool {
        true
    }
}
