//! Words a finding so that it fits a screen.

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::Path;

use snakepath::Planner;
use snakepath::render::{Picture, Screen};

use super::judge::{self, Failure, Fault, Judge, MOST_SHOWN, Test};

/// A longer input goes to a file, and only its start is shown.
const MOST_INPUT_LINES: usize = 20;
const MOST_PICTURE_LINES: usize = 26;

/// The fewest and smallest cases that fail.
pub struct Finding {
    pub tests: Vec<Test>,
    pub failure: Failure,
    /// Whether time ran out before they were as small as they can be.
    pub is_cut_short: bool,
}

impl Finding {
    pub fn corner(&self) -> Option<&'static str> {
        self.tests.iter().find_map(Test::corner)
    }

    /// `also` is a corner case that fails too, and `saved_to` the file that has the input.
    pub fn report(&self, judge: &Judge, effort: &str, also: Option<&str>, saved_to: Option<&Path>) -> String {
        let (tests, format) = (&self.tests[..], judge.format);
        let (kind, detail) = match &self.failure.fault {
            Fault::Answer => ("wrong answer", String::new()),
            Fault::Format(why) => ("wrong output format", format!("{why}\n")),
            Fault::Crash(how) => ("crash", format!("{how}\n")),
            Fault::Hang => {
                let time = judge.case_time * tests.len() as u32;
                ("hang", format!("it was still running after {time:?}; if it is only slow, raise --case-time\n"))
            }
        };
        let mut text = format!("{kind}, found within {effort}\n{detail}");
        self.write_hints(judge, also, &mut text);

        let (index, whole) = (self.failure.index.unwrap_or(tests.len() - 1), judge::input(format, tests));
        let expected = judge::expected(format, tests);
        let (heading, input, expected) = match tests.len() {
            ..=MOST_SHOWN => ("Input".into(), whole.as_str(), expected.trim_end()),
            cases => (
                format!("Case {} of {cases}", index + 1),
                tests[index].text.as_str(),
                expected.lines().nth(index).unwrap_or(""),
            ),
        };
        let _ = writeln!(text, "\n{heading}:");
        let is_cut = write_start(input, MOST_INPUT_LINES, &mut text);
        if is_cut || tests.len() > MOST_SHOWN {
            let _ = match saved_to.map_or_else(|| keep_in_file(&whole), |path| Ok(path.display().to_string())) {
                Ok(file) => writeln!(text, "The whole input is in {file}"),
                Err(error) => writeln!(text, "The whole input could not be kept ({error}); use --save"),
            };
        }
        let _ = write!(text, "\nExpected:\n{expected}\n\nGot:\n{}\n", self.failure.output);
        let Test { puzzle, outcome, .. } = &tests[index];
        let (title, wall_distance) = (format!("case {}", index + 1), Planner::new().wall_distance(puzzle));
        let screen = Screen { height: MOST_PICTURE_LINES as u32, ..crate::terminal::screen() };
        write_start(
            &Picture { title: &title, puzzle, outcome, wall_distance }.text(screen),
            MOST_PICTURE_LINES,
            &mut text,
        );
        text
    }

    fn write_hints(&self, judge: &Judge, also: Option<&str>, text: &mut String) {
        if self.is_cut_short {
            *text += "Time ran out while it was being shrunk; raise --seconds for a smaller case.\n";
        }
        if !judge.has_passed {
            *text += "It fails on the very first case. It must read standard input and write standard output: take out any\n\
                      freopen or file name, and check the command and --format.\n";
        } else if let Some(corner) = self.corner() {
            let _ = writeln!(
                text,
                "This is a corner case: {corner}. The judge seems never to test that, and no ordinary case"
            );
            *text += "failed. --skip-corners leaves such cases out.\n";
        }
        if let Some(corner) = also.filter(|_| judge.has_passed) {
            let _ = writeln!(text, "It also fails on a corner case, which the judge seems never to test: {corner}.");
        }
        let _ = match self.tests.len() - 1 {
            0 => Ok(()),
            1..8 => writeln!(
                text,
                "It fails only after an earlier case in the same file: something may not be reset between cases."
            ),
            earlier => writeln!(
                text,
                "It fails only after {earlier} earlier cases in the same file: a counter or a table may overflow."
            ),
        };
    }
}

/// Adds up to `most` lines of `part`, and returns whether it has more.
fn write_start(part: &str, most: usize, text: &mut String) -> bool {
    part.lines().take(most).for_each(|line| _ = writeln!(text, "{line}"));
    let more = part.lines().count().saturating_sub(most);
    if more > 0 {
        let _ = writeln!(text, "... and {more} lines more");
    }
    more > 0
}

fn keep_in_file(input: &str) -> std::io::Result<String> {
    let (mut file, path) = tempfile::Builder::new().prefix("snakepath-").suffix(".in").tempfile()?.keep()?;
    file.write_all(input.as_bytes()).map(|()| path.display().to_string())
}
