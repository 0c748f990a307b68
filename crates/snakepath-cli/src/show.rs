//! `snakepath show`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use clap::{Args, ValueHint};
use snakepath::format::Case;
use snakepath::render::{Picture, Screen, Sheet};
use snakepath::{Limit, Planner, Replay};
use terminal_size::{Height, Width, terminal_size_of};

use crate::batch::{self, Job};
use crate::options::{self, Inputs, Search};
use crate::sink::{self, Output};
use crate::status::Status;

const MOST_IN_SVG: usize = 200;

/// Draw each puzzle with its route, or play the route move by move
#[derive(Args)]
#[command(after_help = "\
Marks: ● the head, ━ the body, @ a goal, █ a wall, × a closed cell, → the route, ⇒ the route where the body still lies.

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

/// The size of standard output, and whether it takes colour.
pub fn screen() -> Screen {
    let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let width = terminal_size_of(io::stdout()).map(|(Width(width), _)| width.into());
    Screen { colour, width: width.unwrap_or(Screen::default().width), ..Screen::default() }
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
        if let Some(path) = self.svg.as_ref().and_then(|svg| svg.canonicalize().ok())
            && self.inputs.files.iter().any(|file| file.canonicalize().is_ok_and(|file| file == path))
        {
            return sink::fail("--svg names a puzzle file, which it would overwrite");
        }
        let job = Showing { options: self, screen: screen(), sheet: Mutex::default(), chosen: 0.into() };
        let (mut status, _) = batch::run(&job, &self.inputs.files, &self.inputs.reading, Some(&self.search));
        let (sheet, chosen) = (job.sheet.into_inner().unwrap_or_else(PoisonError::into_inner), job.chosen.into_inner());
        if let Some(case) = self.case.as_ref().filter(|_| chosen == 0) {
            return sink::fail(&format!("no valid case has the number or id {case:?}"));
        }
        if let Some(path) = self.svg.as_ref().filter(|_| chosen > 0) {
            if chosen > MOST_IN_SVG {
                status = sink::fail(&format!(
                    "the picture has only the first {MOST_IN_SVG} of {chosen} puzzles; choose one with --case"
                ));
            }
            if path == "-" {
                sink::print(sheet.finish().as_bytes());
            } else if let Err(error) = std::fs::write(path, sheet.finish()) {
                return sink::fail(&format!("cannot write {}: {error}", path.display()));
            }
        }
        status
    }
}

impl Showing<'_> {
    fn play(&self, picture: &Picture<'_>, out: &Output) {
        let Some(route) = picture.outcome.route() else {
            return sink::print((picture.text(self.screen) + "\n").as_bytes());
        };
        let is_live = io::stdout().is_terminal();
        let lines = terminal_size_of(io::stdout()).map_or(40, |(_, Height(height))| u32::from(height));
        let screen = Screen { height: lines.saturating_sub(5), ..self.screen };
        let fitting = (Duration::from_secs(30) / (route.len() as u32 + 1))
            .clamp(Duration::from_millis(10), Duration::from_millis(150));
        let (mut game, mut moves, mut drawn) = (Replay::new(picture.puzzle), route.moves().iter(), 0);
        while !out.is_interrupted() {
            let frame = picture.frame(&game, screen);
            // In a terminal each frame replaces the one before; lines too long for it are cut, not wrapped.
            let text = match (is_live, drawn) {
                (false, _) => format!("{frame}\n"),
                (true, 0) => format!("\x1b[?7l{frame}\x1b[?7h"),
                (true, _) => format!("\x1b[{drawn}F\x1b[?7l{}\x1b[?7h", frame.replace('\n', "\x1b[K\n")),
            };
            sink::print(text.as_bytes());
            drawn = frame.lines().count();
            std::thread::sleep(self.options.delay.unwrap_or(if is_live { fitting } else { Duration::ZERO }));
            if moves.next().is_none_or(|&direction| game.step(direction).is_err()) {
                break;
            }
        }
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
        let wall_distance = outcome.route().and_then(|_| planner.wall_distance(&case.puzzle));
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
