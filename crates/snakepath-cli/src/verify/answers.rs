//! A file of answers, matched to its puzzles. `verify` and `show` share it.

use std::io::Read;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use snakepath::format::front_end::{count, printable};
use snakepath::format::{Case, Format, InputError};
use snakepath::grade::{Answer, Demand, Grade, Key, Pairing, Results, Slip};
use snakepath::{Claim, Limit, Outcome, Planner, Verdict};

use super::slips;
use crate::input::Source;
use crate::sink::{self, Output};
use crate::status::Status;

/// Results are held in memory, since they may come in any order.
const MOST_RESULT_BYTES: u64 = 1 << 30;

pub struct AnswerFile {
    name: String,
    results: Results,
}

pub struct Answers<'a> {
    name: &'a str,
    pub results: &'a Results,
    pub pairing: Pairing<'a>,
    /// What is wrong with the answers as a whole.
    pub findings: Vec<String>,
    places: AtomicUsize,
}

/// One answer with its grade.
pub struct Graded {
    /// Its place in the file, if it has one.
    pub index: Option<usize>,
    pub answer: Answer,
    pub grade: Grade,
}

impl AnswerFile {
    pub fn read(path: &Path, puzzles: &Path) -> Result<Self, String> {
        if path == Path::new("-") && puzzles == path {
            return Err("only one of the puzzles and the answers can be standard input".into());
        }
        let (source, mut bytes) = (Source::new(path), Vec::new());
        let name = source.name();
        let read = source.open("results").and_then(|text| text.take(MOST_RESULT_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(|error| format!("cannot read {name}: {error}"))? as u64 > MOST_RESULT_BYTES {
            return Err(format!("{name} has more than {} MB of results, the limit", MOST_RESULT_BYTES >> 20));
        } else if bytes.iter().take(256).any(|&byte| byte == 0) {
            return Err(format!(
                "{name}: this is not text; if it is UTF-16, save it with a byte-order mark, or as UTF-8"
            ));
        }
        let text =
            String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        Ok(Self { name, results: Results::new(text) })
    }

    /// Reads the puzzles as often as it takes to know which answer is whose.
    pub fn match_up(
        &mut self,
        puzzles: &mut Source,
        format: Option<Format>,
        planner: &mut Planner,
    ) -> Result<Answers<'_>, String> {
        // Answers that name no puzzle are placed by counting.
        let mut cases = 0;
        if self.results.len() == 0 || self.results.key(0) == Key::None {
            puzzles.keep()?;
            cases = slips::count(puzzles, format);
            self.results.count_blanks(cases);
        }
        let Self { name, results } = &*self;
        let keys: Vec<_> = (0..results.len()).map(|index| results.key(index)).collect();
        let is_out_of_step = cases > 0 && cases != results.len() && keys.iter().all(|key| *key == Key::None);
        let (mut pairing, mut findings) = (Pairing::new(keys), Vec::new());
        if pairing.has_ids() {
            puzzles.keep()?;
            if let Some(warning) = pairing.note_puzzles(slips::ids(puzzles, format)) {
                sink::warn(&printable(&warning));
            }
        }
        if is_out_of_step {
            let verb = if results.len() == 1 { "is" } else { "are" };
            findings.push(format!("there {verb} {} for {}", count(results.len(), "result"), count(cases, "puzzle")));
        }
        if is_out_of_step && results.len() > 0 {
            if results.len().abs_diff(cases) <= Pairing::MOST_SLIPS {
                findings
                    .extend(slips::find(puzzles, format, results, cases, &mut pairing, planner).iter().map(describe));
            } else {
                findings.push(
                    "they are too far out of step to place, and are graded in order; ids would match them".into(),
                );
            }
        }
        Ok(Answers { name, results, pairing, findings, places: 0.into() })
    }
}

fn describe(slip: &Slip) -> String {
    let what = if slip.is_missing { "its result is missing" } else { "a result too many comes before its own" };
    format!("the results slip at case {}: {what}, and those after it are graded back in step", slip.puzzle + 1)
}

impl Answers<'_> {
    /// Lets each puzzle take every answer that names it.
    pub fn with_several(self) -> Self {
        Self { pairing: self.pairing.with_several(), ..self }
    }

    /// The place of the next case, from 0.
    pub fn next_place(&self) -> usize {
        self.places.fetch_add(1, Ordering::Relaxed)
    }

    /// Grades the answers to `case`; a missing one counts as one. `Err` asks for the case to come again, with more time.
    pub fn grade(
        &self,
        planner: &mut Planner,
        case: &Case,
        place: usize,
        demand: Demand,
        out: &Output,
    ) -> Result<Vec<Graded>, Limit> {
        let (outcome, taken) = (planner.solve(&case.puzzle).clone(), self.pairing.take_all(place, case));
        let indices = taken.iter().copied().map(Some).chain(taken.is_empty().then_some(None));
        let grade_one = |index: Option<usize>| {
            let answer = index.map_or_else(Answer::missing, |index| self.results.answer(index));
            let mut graded = Graded::new(planner, case, &outcome, answer, demand, out)?;
            self.pairing.temper(case, &mut graded.grade);
            Ok(Graded { index, ..graded })
        };
        indices.map(grade_one).collect()
    }

    /// The answers to a puzzle that cannot be read are not left over.
    pub fn pass_over(&self, error: &InputError, place: usize) {
        let mut case = Case::default();
        (case.id, case.number) = (error.id.clone(), error.case.unwrap_or(0));
        self.pairing.take_all(place, &case);
    }

    /// Calls `say` with a line for each answer that no puzzle took, and returns how many there are.
    pub fn report_strays(&self, say: impl Fn(&str)) -> u64 {
        let (mut line, mut at, mut strays, mut has_repeats) = (1, 0, 0, false);
        for stray in self.pairing.strays() {
            let start = self.results.start(stray.index);
            line += self.results.lines_between(at, start);
            at = start;
            say(&format!("{} ({}:{line})", stray.why, self.name));
            strays += 1;
            has_repeats |= stray.is_repeat;
        }
        if has_repeats {
            say("to grade every answer that a puzzle has, use `verify --several`");
        }
        strays
    }
}

impl Graded {
    /// `outcome` is that of our own search. `Err` asks for the case to come again, with more time.
    pub fn new(
        planner: &mut Planner,
        case: &Case,
        outcome: &Outcome,
        answer: Answer,
        demand: Demand,
        out: &Output,
    ) -> Result<Self, Limit> {
        let grade = planner.grade_against(case, outcome, Some(&answer), demand);
        let is_open = grade.optimum.is_none() || matches!(grade.verdict, Verdict::Unchecked(_));
        if is_open && out.is_hurried { Err(Limit::Time) } else { Ok(Self { index: None, answer, grade }) }
    }

    pub fn status(&self) -> Status {
        match self.grade.verdict {
            Verdict::Right => Status::Settled,
            Verdict::Unreadable(_) => Status::BadInput,
            Verdict::Unchecked(_) => Status::Stopped,
            Verdict::Unanswered(_) if matches!(self.answer.claim(), Some(Claim::Stopped { .. })) => Status::Stopped,
            _ => Status::Wrong,
        }
    }
}
