//! `snakepath show`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use clap::{Args, ValueHint};
use snakepath::format::front_end::printable;
use snakepath::format::{Case, InputError};
use snakepath::grade::{Answer, Attempt, Demand};
use snakepath::render::{Picture, Screen, Sheet};
use snakepath::{Direction, Limit, Planner, Puzzle, Replay};

use crate::batch::{self, Job};
use crate::input::Source;
use crate::options::{self, Inputs, Search};
use crate::output::{Kind, Target};
use crate::sink::{self, Output};
use crate::status::Status;
use crate::terminal::{self, Animation};
use crate::verify::answers::{AnswerFile, Answers, Graded};

const MOST_IN_SVG: usize = 200;

/// Draw each puzzle with its route, or play the route move by move
#[derive(Args)]
#[command(after_help = "\
Marks: ● the head, ━ the body, @ a goal, F food, □ the pose, █ a wall, × a closed cell, ○ a rival's head, ░ a hazard,
+ healing, → the route, ⇒ the route where the body still lies.

Examples:
  snakepath show board.txt
  snakepath show --play --case 3 contest.in
  snakepath show board.txt --svg route.svg
  snakepath show board.txt --answer 'left, up, up'
  snakepath show levels.jsonl --answers answers.jsonl --case 7")]
pub struct Show {
    #[command(flatten)]
    inputs: Inputs,
    /// Play each route move by move
    #[arg(long, conflicts_with = "svg")]
    play: bool,
    /// The time of one move when playing [default: 0.15, less on long routes]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds, requires = "play")]
    delay: Option<Duration>,
    /// Write an animated picture to this file, or with - to standard output
    #[arg(long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    svg: Option<PathBuf>,
    /// Only the case with this number, from 1, or this id
    #[arg(long, value_name = "CASE")]
    case: Option<String>,
    /// Draw this answer, right or wrong, up to where it fails. It may be in any form that `verify` reads
    #[arg(long, value_name = "ANSWER", allow_hyphen_values = true)]
    answer: Option<String>,
    /// The same for the answers in this file, which are matched to the puzzles as by `verify --several`
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "answer")]
    answers: Option<PathBuf>,
    #[command(flatten)]
    search: Search,
}

struct Showing<'a> {
    options: &'a Show,
    answers: Option<&'a Answers<'a>>,
    screen: Screen,
    sheet: Mutex<Sheet>,
    /// The number of pictures that were asked for.
    chosen: AtomicUsize,
}

impl Show {
    pub fn run(&self) -> Status {
        self.try_run().unwrap_or_else(|message| sink::fail(&message))
    }

    fn try_run(&self) -> Result<Status, String> {
        let inputs: Vec<_> = self.inputs.files.iter().chain(&self.answers).cloned().collect();
        let svg = self.svg.as_ref().map(|path| Target::new("--svg", path, Kind::Svg, &inputs)).transpose()?;
        let mut sources = Source::all(&self.inputs.files);
        let mut file = self.read_answers()?;
        let (format, planner) = (self.inputs.reading.format, &mut self.search.planner());
        let answers = file.as_mut().map(|file| file.match_up(&mut sources[0], format, planner)).transpose()?;
        let answers = answers.map(Answers::with_several);

        let (screen, answers) = (terminal::screen(), answers.as_ref());
        let job = Showing { options: self, answers, screen, sheet: Mutex::default(), chosen: 0.into() };
        let (mut status, _) = batch::run(&job, sources, &self.inputs.reading, Some(&self.search));
        let (sheet, chosen) = (job.sheet.into_inner().unwrap_or_else(PoisonError::into_inner), job.chosen.into_inner());
        if let Some(answers) = answers {
            let warn = |line: &str| sink::warn(&printable(line));
            answers.findings.iter().for_each(|finding| warn(finding));
            if answers.report_strays(warn) > 0 || !answers.findings.is_empty() {
                status = status.max(Status::Wrong);
            }
        }
        if let Some(case) = self.case.as_ref().filter(|_| chosen == 0) {
            return Err(format!("no valid case has the number or id {case:?}"));
        }
        if let Some(svg) = svg.filter(|_| chosen > 0) {
            if chosen > MOST_IN_SVG {
                status = sink::fail(&format!(
                    "the picture has only the first {MOST_IN_SVG} of {chosen} puzzles; choose one with --case"
                ));
            }
            svg.write(&sheet.finish())?;
        }
        Ok(status)
    }

    fn read_answers(&self) -> Result<Option<AnswerFile>, String> {
        let Some(path) = &self.answers else { return Ok(None) };
        match &self.inputs.files[..] {
            [] => AnswerFile::read(path, "-".as_ref()).map(Some),
            [puzzles] => AnswerFile::read(path, puzzles).map(Some),
            _ => Err("--answers goes with one file of puzzles".into()),
        }
    }
}

impl Showing<'_> {
    /// Counts a picture, and says whether there is room for it.
    fn admit(&self) -> bool {
        self.chosen.fetch_add(1, Ordering::Relaxed) < MOST_IN_SVG || self.options.svg.is_none()
    }

    fn sheet(&self) -> MutexGuard<'_, Sheet> {
        self.sheet.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn play(&self, puzzle: &Puzzle, moves: &[Direction], frame: impl Fn(&Replay<'_>, Screen) -> String, out: &Output) {
        let mut animation = Animation::new(self.options.delay, moves.len());
        let (mut game, mut moves) = (Replay::new(puzzle), moves.iter());
        while animation.show(&frame(&game, animation.screen), || out.is_interrupted()) {
            let Some(&direction) = moves.next() else { break };
            game.step(direction).expect("only legal moves are played");
        }
    }

    fn show_shortest(&self, planner: &mut Planner, puzzle: &Puzzle, title: &str, out: &mut Output) -> Option<Limit> {
        if !self.admit() {
            return None;
        }
        let outcome = planner.solve(puzzle).clone();
        let wall_distance = match batch::brief_wall_distance(planner, puzzle, &outcome, out) {
            Ok(distance) => distance,
            Err(limit) => return Some(limit),
        };
        let picture = Picture { title, puzzle, outcome: &outcome, wall_distance };
        match outcome.route() {
            _ if self.options.svg.is_some() => self.sheet().add(&picture),
            Some(route) if self.options.play => {
                self.play(puzzle, route.moves(), |game, screen| picture.frame(game, screen), out)
            }
            None if self.options.play => _ = sink::print((picture.text(self.screen) + "\n").as_bytes()),
            _ => {
                picture.write_text(self.screen, &mut out.text);
                out.text.push(b'\n');
            }
        }
        outcome.limit()
    }

    fn show_answers(&self, all: &[Graded], puzzle: &Puzzle, title: &str, out: &mut Output) {
        for (number, graded) in (1..).zip(all).filter(|_| self.admit()) {
            let title = if all.len() > 1 { format!("{title}, answer {number}") } else { title.to_owned() };
            let attempt = Attempt::new(&title, puzzle, &graded.answer, &graded.grade);
            if self.options.svg.is_some() {
                attempt.add_to(&mut self.sheet());
            } else if self.options.play {
                self.play(puzzle, attempt.moves(), |game, screen| attempt.frame(game, screen), out);
            } else {
                out.text.extend((attempt.text(self.screen) + "\n").as_bytes());
            }
            out.raise(graded.status());
        }
    }
}

impl Job for Showing<'_> {
    /// The case's place, from 0.
    type Extra = usize;

    fn next_extra(&self) -> usize {
        self.answers.map_or(0, Answers::next_place)
    }

    fn case(&self, planner: &mut Planner, case: &Case, &place: &usize, out: &mut Output) -> Option<Limit> {
        let (name, wanted) = (case.name(), self.options.case.as_ref());
        if wanted.is_some_and(|wanted| Some(wanted) != name.as_ref() && wanted.parse() != Ok(case.number)) {
            if let Some(answers) = self.answers {
                answers.pairing.take_all(place, case);
            }
            return None;
        }
        let title = name.unwrap_or_else(|| format!("case {}", case.number));
        let graded = match (self.answers, &self.options.answer) {
            (Some(answers), _) => answers.grade(planner, case, place, Demand::Number, out),
            (None, Some(text)) => {
                let outcome = planner.solve(&case.puzzle).clone();
                Graded::new(planner, case, &outcome, Answer::read(text), Demand::Number, out).map(|graded| vec![graded])
            }
            (None, None) => return self.show_shortest(planner, &case.puzzle, &title, out),
        };
        graded.map(|all| self.show_answers(&all, &case.puzzle, &title, out)).err()
    }

    fn invalid(&self, error: &InputError, &place: &usize, _: &mut Output) {
        if let Some(answers) = self.answers {
            answers.pass_over(error, place);
        }
    }

    fn is_direct(&self) -> bool {
        self.options.play || self.options.svg.is_some()
    }
}
