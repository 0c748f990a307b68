//! Runs the program on some cases, and names what went wrong.

use std::time::Duration;

use snakepath::format::front_end::printable;
use snakepath::format::{Case, Format, JudgeLimits};
use snakepath::grade::Answer;
use snakepath::{Claim, Outcome, Planner, Puzzle};

use super::program::{Abort, End, Program};

/// A report shows all cases of a file with no more than this, and no more lines of the program's.
pub const MOST_SHOWN: usize = 2;
const MOST_LINES: usize = 5;

/// A case with its text and its answer.
#[derive(Clone)]
pub struct Test {
    pub puzzle: Puzzle,
    pub outcome: Outcome,
    pub text: String,
}

impl Test {
    /// `None` if the judge would never give this puzzle.
    pub fn new(format: Format, puzzle: Puzzle, planner: &mut Planner) -> Option<Self> {
        let mut case = Case::from(puzzle);
        case.format = format;
        JudgeLimits::of(format)?.check(&case).ok()?;
        let (text, outcome) = (format.write(&case).ok()?, planner.solve(&case.puzzle).clone());
        outcome.limit().is_none().then_some(Self { puzzle: case.puzzle, outcome, text })
    }

    /// What makes it a corner case: one that the statement allows, but that the judge seems never to test.
    pub fn corner(&self) -> Option<&'static str> {
        let segment = self.puzzle.snake().iter().position(|&cell| self.puzzle.is_goal(cell))?;
        Some(if segment == 0 { "the head starts on the exit" } else { "the body lies on the exit" })
    }
}

#[derive(Clone, PartialEq, Eq)]
pub enum Fault {
    Answer,
    Format(String),
    Crash(String),
    Hang,
}

pub struct Failure {
    pub fault: Fault,
    /// The case at fault, if the output shows it.
    pub index: Option<usize>,
    /// What the program printed for that case, or else the start of all that it printed; safe to show.
    pub output: String,
}

pub fn input(format: Format, tests: &[Test]) -> String {
    tests.iter().map(|test| test.text.as_str()).chain([format.footer()]).collect()
}

pub fn expected(format: Format, tests: &[Test]) -> String {
    let mut text = Vec::new();
    (1..).zip(tests).for_each(|(number, test)| format.write_answer(number, &test.outcome, &mut text));
    String::from_utf8_lossy(&text).into_owned()
}

pub struct Judge {
    program: Program,
    pub format: Format,
    pub case_time: Duration,
    quickest: Duration,
    /// Whether the program has passed any run.
    pub has_passed: bool,
}

impl Judge {
    pub fn new(program: Program, format: Format, case_time: Duration) -> Self {
        Self { program, format, case_time, quickest: case_time, has_passed: false }
    }

    /// The least time that a run has taken.
    pub fn start_up(&self) -> Duration {
        self.quickest
    }

    pub fn run(&mut self, tests: &[Test], time: Duration) -> Result<Option<Failure>, Abort> {
        let expected = expected(self.format, tests);
        let run =
            self.program.run(input(self.format, tests).as_bytes(), time, 4 * expected.len() as u64 + (1 << 20))?;
        self.quickest = self.quickest.min(run.time);
        let (fault, index) = match run.end {
            End::OutOfTime => (Fault::Hang, None),
            End::TooMuchOutput => (Fault::Format("it printed far more than the answers, and was stopped".into()), None),
            End::Exited(status) if !status.success() => (
                Fault::Crash(
                    format!("it ended with {status}\n{}", excerpt(run.errors.lines().take(MOST_LINES)))
                        .trim_end()
                        .into(),
                ),
                None,
            ),
            End::Exited(_) => match self.compare(tests, &expected, &run.output) {
                Some(difference) => difference,
                None => {
                    self.has_passed = true;
                    return Ok(None);
                }
            },
        };
        let skipped = index.filter(|_| tests.len() > MOST_SHOWN).unwrap_or(0);
        let lines = run.output.lines().skip(skipped).take(if skipped > 0 { 1 } else { MOST_LINES });
        Ok(Some(Failure { fault, index, output: excerpt(lines) }))
    }

    /// Like a judge, it overlooks blanks at the end of a line and of the output.
    fn compare(&self, tests: &[Test], expected: &str, output: &str) -> Option<(Fault, Option<usize>)> {
        let mut lines = output.trim_end().lines().map(str::trim_end);
        for (index, wanted) in expected.lines().enumerate() {
            let line = match lines.next() {
                Some(line) if line == wanted => continue,
                Some(line) => line,
                None => return Some((Fault::Format(format!("there is no line for case {}", index + 1)), Some(index))),
            };
            let mut case = Case::default();
            (case.number, case.format) = (index as u64 + 1, self.format);
            // Any other negative number is a wrong answer too.
            let unsigned = line.replacen('-', "", 1);
            let answer = Some(Answer::read(line))
                .filter(|answer| answer.claim().is_some())
                .unwrap_or_else(|| Answer::read(&unsigned));
            let is_number = line.ends_with(|mark: char| mark.is_ascii_digit());
            let fault = match answer.check_label(&case).map(|()| answer.claim().filter(|_| is_number)) {
                Err(why) => Fault::Format(why),
                Ok(Some(Claim::Unreachable)) => Fault::Answer,
                Ok(Some(Claim::Shortest { moves, route: None }))
                    if Some(*moves) != tests[index].outcome.lower_bound() || unsigned != line =>
                {
                    Fault::Answer
                }
                Ok(_) => Fault::Format(format!("the judge expects exactly {wanted:?}")),
            };
            return Some((fault, Some(index)));
        }
        lines.next().map(|_| (Fault::Format("it printed more lines than there are cases".into()), None))
    }
}

fn excerpt<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.map(|line| printable(&line.chars().take(200).collect::<String>()).into_owned() + "\n").collect()
}
