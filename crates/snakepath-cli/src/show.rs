//! `snakepath show`.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use clap::{Args, ValueHint};
use snakepath::format::Case;
use snakepath::render::{Picture, Screen, Sheet};
use snakepath::{Limit, Planner, Replay};

use crate::batch::{self, Job};
use crate::input::Source;
use crate::options::{self, Inputs, Search};
use crate::output::{Kind, Target};
use crate::sink::{self, Output};
use crate::status::Status;
use crate::terminal::{self, Animation};

const MOST_IN_SVG: usize = 200;

/// Draw each puzzle with its route, or play the route move by move
#[derive(Args)]
#[command(after_help = "\
Marks: ● the head, ━ the body, @ a goal, F food, □ the pose, █ a wall, × a closed cell, ○ a rival's head, ░ a hazard,
+ healing, → the route, ⇒ the route where the body still lies.

Examples:
  snakepath show board.txt
  snakepath show --play --case 3 contest.in
  snakepath show board.txt --svg route.svg")]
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
    #[command(flatten)]
    search: Search,
}

struct Showing<'a> {
    options: &'a Show,
    screen: Screen,
    sheet: Mutex<Sheet>,
    /// The number of cases that were asked for.
    chosen: std::sync::atomic::AtomicUsize,
}

impl Show {
    pub fn run(&self) -> Status {
        let svg =
            match self.svg.as_ref().map(|path| Target::new("--svg", path, Kind::Svg, &self.inputs.files)).transpose() {
                Ok(svg) => svg,
                Err(message) => return sink::fail(&message),
            };
        let job = Showing { options: self, screen: terminal::screen(), sheet: Mutex::default(), chosen: 0.into() };
        let (mut status, _) =
            batch::run(&job, Source::all(&self.inputs.files), &self.inputs.reading, Some(&self.search));
        let (sheet, chosen) = (job.sheet.into_inner().unwrap_or_else(PoisonError::into_inner), job.chosen.into_inner());
        if let Some(case) = self.case.as_ref().filter(|_| chosen == 0) {
            return sink::fail(&format!("no valid case has the number or id {case:?}"));
        }
        if let Some(svg) = svg.filter(|_| chosen > 0) {
            if chosen > MOST_IN_SVG {
                status = sink::fail(&format!(
                    "the picture has only the first {MOST_IN_SVG} of {chosen} puzzles; choose one with --case"
                ));
            }
            if let Err(message) = svg.write(&sheet.finish()) {
                return sink::fail(&message);
            }
        }
        status
    }
}

impl Showing<'_> {
    fn play(&self, picture: &Picture<'_>, out: &Output) {
        let Some(route) = picture.outcome.route() else {
            sink::print((picture.text(self.screen) + "\n").as_bytes());
            return;
        };
        let mut animation = Animation::new(self.options.delay, route.len());
        let (mut game, mut moves) = (Replay::new(picture.puzzle), route.moves().iter());
        while animation.show(&picture.frame(&game, animation.screen), || out.is_interrupted())
            && moves.next().is_some_and(|&direction| game.step(direction).is_ok())
        {}
    }
}

impl Job for Showing<'_> {
    type Extra = ();

    fn case(&self, planner: &mut Planner, case: &Case, (): &(), out: &mut Output) -> Option<Limit> {
        let (name, Show { svg, play, case: wanted, .. }) = (case.name(), self.options);
        if wanted.as_ref().is_some_and(|wanted| Some(wanted) != name.as_ref() && wanted.parse() != Ok(case.number)) {
            return None;
        }
        if self.chosen.fetch_add(1, std::sync::atomic::Ordering::Relaxed) >= MOST_IN_SVG && svg.is_some() {
            return None;
        }
        let outcome = planner.solve(&case.puzzle).clone();
        let wall_distance = match batch::wall_distance(planner, &case.puzzle, &outcome, out) {
            Ok(distance) => distance,
            Err(limit) => return Some(limit),
        };
        let title = name.unwrap_or_else(|| format!("case {}", case.number));
        let picture = Picture { title: &title, puzzle: &case.puzzle, outcome: &outcome, wall_distance };
        if svg.is_some() {
            self.sheet.lock().unwrap_or_else(PoisonError::into_inner).add(&picture);
        } else if *play {
            self.play(&picture, out);
        } else {
            picture.write_text(self.screen, &mut out.text);
            out.text.push(b'\n');
        }
        outcome.limit()
    }

    fn is_direct(&self) -> bool {
        self.options.play || self.options.svg.is_some()
    }
}
