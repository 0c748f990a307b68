//! `snakepath verify`.

mod slips;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use clap::{Args, ValueHint};
use snakepath::format::front_end::printable;
use snakepath::format::{Case, InputError, JudgeLimits};
use snakepath::grade::{Demand, GradeReport, Key, Pairing, Results};
use snakepath::{Limit, Planner, Verdict};

use crate::batch::{self, Job};
use crate::input::Source;
use crate::options::{self, Reading, Search};
use crate::sink::{self, Output};
use crate::status::Status;

/// Results are held in memory, since they may come in any order.
const MOST_RESULT_BYTES: u64 = 1 << 30;

/// Grade someone else's answers, or check that a test file keeps the judge's limits
#[derive(Args)]
#[command(after_help = "\
A result is JSON as `solve` prints it, a judge's line, a number of moves, `unreachable`, or a route in letters, words
or arrows. Results with an `id` or a case number may come in any order.

Examples:
  snakepath verify puzzles.jsonl results.jsonl
  snakepath verify --json --routes levels.jsonl answers.jsonl > grades.jsonl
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

struct Answers<'a> {
    name: String,
    results: &'a Results,
    pairing: Pairing<'a>,
}

struct Grading<'a> {
    options: &'a Verify,
    answers: Option<&'a Answers<'a>>,
    places: AtomicUsize,
    /// For each verdict, the puzzles that have it.
    counts: [AtomicU64; Verdict::NAMES.len()],
}

impl Verify {
    pub fn run(self) -> Status {
        self.try_run().unwrap_or_else(|message| sink::fail(&message))
    }

    fn try_run(&self) -> Result<Status, String> {
        let (mut puzzles, Some(path)) = (Source::new(&self.puzzles), &self.results) else {
            return Ok(self.grade(Source::new(&self.puzzles), None, &[]));
        };
        if path == Path::new("-") && self.puzzles == *path {
            return Err("only one of PUZZLES and RESULTS can be standard input".into());
        }
        let (name, mut results) = (Source::new(path).name(), read_results(&Source::new(path))?);
        // Answers that name no puzzle are placed by counting, so the puzzles are read twice.
        let needs_count = results.len() == 0 || matches!(results.key(0), Key::None);
        let cases =
            needs_count.then(|| puzzles.keep().map(|()| slips::count(&puzzles, self.reading.format))).transpose()?;
        results.count_blanks(cases.unwrap_or(0));
        let keys: Vec<_> = (0..results.len()).map(|index| results.key(index)).collect();
        let cases =
            cases.filter(|&cases| cases != results.len() && cases > 0 && keys.iter().all(|key| *key == Key::None));
        let (mut answers, mut findings) =
            (Answers { name, results: &results, pairing: Pairing::new(keys) }, Vec::new());
        if answers.pairing.has_ids() {
            puzzles.keep()?;
            if let Some(warning) = answers.pairing.note_puzzles(slips::ids(&puzzles, self.reading.format)) {
                sink::warn(&printable(&warning));
            }
        }
        if let Some(cases) = cases {
            findings.push(format!("there are {} results for {cases} puzzles", results.len()));
            if results.len().abs_diff(cases) <= Pairing::MOST_SLIPS && results.len() > 0 {
                let found = slips::find(
                    &puzzles,
                    self.reading.format,
                    (&results, cases),
                    &mut answers.pairing,
                    &mut self.search.planner(),
                );
                findings.extend(found.iter().map(|slip| {
                    let (case, what) = (
                        slip.puzzle + 1,
                        if slip.is_missing {
                            "its result is missing"
                        } else {
                            "a result too many comes before its own"
                        },
                    );
                    format!("the results slip at case {case}: {what}, and those after it are graded back in step")
                }));
            } else if results.len() > 0 {
                findings.push(
                    "they are too far out of step to place, and are graded in order; ids would match them".into(),
                );
            }
        }
        Ok(self.grade(puzzles, Some(&answers), &findings))
    }

    /// `findings` are about the results as a whole.
    fn grade(&self, puzzles: Source, answers: Option<&Answers<'_>>, findings: &[String]) -> Status {
        let say = |line: &str| {
            if self.json {
                sink::warn(&printable(line))
            } else {
                _ = sink::print(format!("{}\n", printable(line)).as_bytes())
            }
        };
        findings.iter().for_each(|finding| say(finding));
        let job = Grading { options: self, answers, places: 0.into(), counts: Default::default() };
        let (mut status, cases) = batch::run(&job, vec![puzzles], &self.reading, Some(&self.search));
        let counts = job.counts.map(AtomicU64::into_inner);
        let (graded, mut strays) = (counts.iter().sum::<u64>(), 0);
        if let Some(Answers { name, results, pairing }) = answers.filter(|_| graded > 0 || status != Status::BadInput) {
            let (mut line, mut at) = (1, 0);
            for stray in pairing.strays() {
                line += results
                    .lines_between(std::mem::replace(&mut at, results.start(stray.index)), results.start(stray.index));
                say(&format!("{} ({name}:{line})", stray.why));
                strays += 1;
            }
        }
        if strays > 0 || !findings.is_empty() {
            status = status.max(Status::Wrong);
        }
        let mut parts = vec![if cases == 1 { "1 case".into() } else { format!("{cases} cases") }];
        match (status, answers) {
            (Status::Settled, _) if cases == 0 => return sink::fail("there is nothing to check"),
            (Status::Settled, None) => parts.push("all within the judge's limits".into()),
            (Status::Settled, Some(_)) => parts.push("all right".into()),
            _ => {
                let counted = counts
                    .into_iter()
                    .zip(Verdict::NAMES)
                    .chain([(cases - graded, "invalid"), (strays, "results left over")]);
                parts.extend(counted.filter(|&(count, _)| count > 0).map(|(count, name)| format!("{count} {name}")));
            }
        }
        say(&parts.join(", "));
        status
    }
}

fn read_results(source: &Source) -> Result<Results, String> {
    let mut bytes = Vec::new();
    let read = source.open("results").and_then(|text| text.take(MOST_RESULT_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| format!("cannot read {}: {error}", source.name()))? as u64 > MOST_RESULT_BYTES {
        return Err(format!("{} has more than {} MB of results, the limit", source.name(), MOST_RESULT_BYTES >> 20));
    } else if bytes.iter().take(256).any(|&byte| byte == 0) {
        return Err(format!(
            "{}: this is not text; if it is UTF-16, save it with a byte-order mark, or as UTF-8",
            source.name()
        ));
    }
    Ok(Results::new(
        String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()),
    ))
}

impl Grading<'_> {
    fn report(&self, case: &Case, verdict: &Verdict, says_stopped: bool, out: &mut Output) {
        self.counts[verdict.index()].fetch_add(1, Ordering::Relaxed);
        out.raise(match verdict {
            Verdict::Right => return,
            Verdict::Unreadable(_) => Status::BadInput,
            Verdict::Unchecked(_) => Status::Stopped,
            Verdict::Unanswered(_) if says_stopped => Status::Stopped,
            _ => Status::Wrong,
        });
        if !self.options.json {
            let name = case.name().map(|name| format!(" ({name})")).unwrap_or_default();
            let why = if let Verdict::Unchecked(limit) = verdict {
                format!("not checked: {}", options::advice(*limit))
            } else {
                verdict.to_string()
            };
            out.text.extend(printable(&format!("case {}{name}: {why}", case.number)).as_bytes());
            out.text.push(b'\n');
        }
    }
}

impl Job for Grading<'_> {
    /// The case's place, from 0.
    type Extra = usize;

    fn next_extra(&self) -> usize {
        self.places.fetch_add(1, Ordering::Relaxed)
    }

    fn case(&self, planner: &mut Planner, case: &Case, &place: &usize, out: &mut Output) -> Option<Limit> {
        let within_limits = match JudgeLimits::of(case.format) {
            _ if !self.options.judge_limits => Ok(()),
            Some(limits) => limits.check(case),
            None => {
                out.note(Status::BadInput, format!("the {} format has no judge, and so no limits", case.format.name()));
                return None;
            }
        };
        let Some(Answers { results, pairing, .. }) = self.answers else {
            self.report(case, &within_limits.map_or_else(Verdict::Wrong, |()| Verdict::Right), true, out);
            return None;
        };
        let answer = pairing.take(place, case).map(|index| results.answer(index));
        let mut grade =
            planner.grade(case, answer.as_ref(), if self.options.routes { Demand::Route } else { Demand::Number });
        if out.is_hurried && (grade.optimum.is_none() || matches!(grade.verdict, Verdict::Unchecked(_))) {
            return Some(Limit::Time);
        }
        pairing.temper(case, &mut grade);
        grade.verdict = within_limits.map_or_else(Verdict::Wrong, |()| grade.verdict);
        let says_stopped =
            matches!(answer.as_ref().and_then(|answer| answer.claim()), Some(snakepath::Claim::Stopped { .. }));
        self.report(case, &grade.verdict, says_stopped, out);
        if self.options.json {
            out.json(&GradeReport(case, &grade));
        }
        None
    }

    fn invalid(&self, error: &InputError, &place: &usize, out: &mut Output) {
        let mut case = Case::default();
        (case.id, case.number) = (error.id.clone(), error.case.unwrap_or(0));
        self.answers.inspect(|answers| _ = answers.pairing.take(place, &case));
        if self.options.json {
            let (id, message) = (error.id.as_deref(), format!("the puzzle is invalid: {error}"));
            out.json(&InvalidPuzzle { id, case: error.case.filter(|_| id.is_none()), verdict: "unchecked", message });
        }
    }

    fn must_finish(&self) -> bool {
        true
    }
}
