//! `snakepath play`.

mod record;
mod start;

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};
use rayon::prelude::*;
use snakepath::generate::{Game, Generator, Recipe};
use snakepath::render::{board_text, game_svg};
use snakepath::{Player, Puzzle, Replay, Tail};

use self::record::{Record, Table};
use self::start::Start;
use crate::input::Source;
use crate::options;
use crate::output::{Kind, Target};
use crate::progress::Progress;
use crate::sink;
use crate::status::Status;
use crate::terminal::Animation;

/// A picture of a longer game would take some megabytes, and hours to watch.
const MOST_MOVES_IN_SVG: usize = 100_000;

/// Let the player play whole games of classic snake
#[derive(Args)]
#[command(after_help = "\
A game is won when the snake fills the board. Where no cycle passes all cells it may stall: the snake lives, but has
no safe way to the food.

Examples:
  snakepath play --size 12
  snakepath play --size 8 --svg game.svg
  snakepath play --size 30 --games 20
  snakepath play level.map --tail blocks --growth 4
  snakepath play position.json")]
pub struct Play {
    /// A position to take over, or a map: a Moving AI file, or rows of . and #; - for standard input
    #[arg(value_hint = ValueHint::FilePath, conflicts_with_all = ["size", "rows", "cols", "walls"])]
    file: Option<PathBuf>,
    /// Rows and columns alike
    #[arg(long, value_name = "N", default_value_t = 10)]
    size: u32,
    /// Rows, in place of --size
    #[arg(long, value_name = "N")]
    rows: Option<u32>,
    /// Columns, in place of --size
    #[arg(long, value_name = "N")]
    cols: Option<u32>,
    /// The percentage of cells that are walls
    #[arg(long, value_name = "PERCENT", default_value_t = 0)]
    walls: u32,
    /// The tail rule [default: vacates]
    #[arg(long, ignore_case = true, value_parser = options::tail())]
    tail: Option<Tail>,
    /// The segments that each meal adds [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=Puzzle::MAX_LENGTH as i64))]
    growth: Option<u32>,
    /// The edges join
    #[arg(long)]
    wrap: bool,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Play this many games unseen, and print a table of wins and moves
    #[arg(long, value_name = "N", conflicts_with_all = ["svg", "delay"])]
    games: Option<NonZeroU64>,
    /// Threads for --games [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Write the game as an animated picture to this file, or with - to standard output
    #[arg(long, value_name = "OUT", value_hint = ValueHint::FilePath, conflicts_with = "delay")]
    svg: Option<PathBuf>,
    /// The time of one move [default: less on a larger board]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds)]
    delay: Option<Duration>,
}

impl Play {
    pub fn run(&self) -> Status {
        match self.try_run() {
            Ok(true) => Status::Settled,
            Ok(false) => {
                sink::warn("the player has broken its promise; please report the command that shows it");
                Status::Wrong
            }
            Err(message) => sink::fail(&message),
        }
    }

    /// Returns whether the player kept its promises.
    fn try_run(&self) -> Result<bool, String> {
        let svg =
            self.svg.as_ref().map(|path| Target::new("--svg", path, Kind::Svg, self.file.as_slice())).transpose()?;
        let given = self.file.as_ref().map(|path| self.read(&Source::new(path))).transpose()?;
        let start = |number: u64| {
            let seed = self.seed.wrapping_add(number);
            Ok(match &given {
                Some(Start::Position(position)) => Game::new(position.clone(), !seed),
                Some(Start::Map(rules)) => Game::from_one_cell(rules, !seed),
                None => Game::new(self.with_rules(self.new_board(seed)?)?, !seed),
            })
        };
        let first = start(0)?;
        match (self.games, svg) {
            (Some(games), _) => self.tabulate(games.get(), start),
            (None, Some(svg)) => draw(first, &svg),
            (None, None) => Ok(self.watch(first)),
        }
    }

    fn read(&self, source: &Source) -> Result<Start, String> {
        match Start::read(source)? {
            Start::Position(_) if self.tail.is_some() || self.wrap => {
                Err(format!("{} is a position, with rules of its own; --tail and --wrap go with a map", source.name()))
            }
            Start::Position(position) => self.with_rules(position).map(Start::Position),
            Start::Map(rules) if self.wrap => {
                let wrapped = Puzzle::wrapped(rules.grid().clone(), [rules.head()], rules.head());
                self.with_rules(wrapped.map_err(|error| error.to_string())?).map(Start::Map)
            }
            Start::Map(rules) => self.with_rules(rules).map(Start::Map),
        }
    }

    fn with_rules(&self, puzzle: Puzzle) -> Result<Puzzle, String> {
        let (tail, growth) = (self.tail.unwrap_or(puzzle.tail()), self.growth.unwrap_or(puzzle.growth()));
        if growth == 0 {
            return Err("a snake that does not grow never ends its game; give --growth".into());
        }
        puzzle.with_tail(tail).with_growth(growth).map_err(|error| error.to_string())
    }

    fn new_board(&self, seed: u64) -> Result<Puzzle, String> {
        let [rows, cols] = [self.rows, self.cols].map(|side| side.unwrap_or(self.size));
        let (walls, tail, wrap) = (self.walls..=self.walls, self.tail.unwrap_or_default(), self.wrap);
        let recipe =
            Recipe { rows: rows..=rows, cols: cols..=cols, length: 1..=1, walls, tail, wrap, ..Recipe::default() };
        if rows as usize * cols as usize > Puzzle::MAX_LENGTH {
            return Err(format!("no snake can fill {rows} x {cols}: the limit is {} segments", Puzzle::MAX_LENGTH));
        }
        Generator::new(recipe, seed).and_then(|mut generator| generator.puzzle()).map_err(|error| error.to_string())
    }

    fn tabulate(&self, games: u64, start: impl Fn(u64) -> Result<Game, String> + Sync) -> Result<bool, String> {
        let (threads, progress) = (options::threads(self.jobs), Progress::new(true, Some(games)));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| format!("cannot start {threads} threads: {error}; lower --jobs"))?;
        let play = |player: &mut Player, number| {
            let record = Record::of(start(number)?, player, |_, _, _| true);
            progress.add_one();
            Ok(Table::of(record))
        };
        let tables = (0..games).into_par_iter().map_init(Player::new, play);
        let table: Result<_, String> =
            pool.install(|| tables.try_reduce(Table::default, |one, other| Ok(one.join(other))));
        progress.finish();
        table.map(|table| {
            sink::print(table.to_string().as_bytes());
            table.keeps_promises
        })
    }

    /// Where the output is no terminal and no delay is given, only the last position is shown.
    fn watch(&self, game: Game) -> bool {
        let cells = (game.position().grid().rows() * game.position().grid().cols()) as usize;
        let mut animation = Animation::new(self.delay, cells * cells.isqrt());
        let (is_live, mut last) = (self.delay.is_some() || animation.is_live(), String::new());
        let record = Record::of(game, &mut Player::new(), |position, plan, moves| {
            let mut replay = Replay::new(position);
            plan.route.moves().iter().all(|&direction| {
                let _ = replay.step(direction);
                if is_live || replay.moves() == plan.route.len() {
                    let (moves, length, promise) = (moves + replay.moves(), replay.length(), plan.promise.name());
                    last = format!(
                        "move {moves}, length {length}, promise: {promise}\n{}",
                        board_text(position, &replay, animation.screen)
                    );
                }
                !is_live || animation.show(&last, || false)
            })
        });
        sink::print(format!("{}{record}\n", if is_live { "" } else { &last }).as_bytes());
        record.keeps_promises()
    }
}

fn draw(game: Game, svg: &Target<'_>) -> Result<bool, String> {
    let (start, mut moves, mut food) = (game.position().clone(), Vec::new(), Vec::new());
    let mut lying = Vec::new();
    let record = Record::of(game, &mut Player::new(), |position, plan, time| {
        food.extend(position.goals().iter().filter(|cell| !lying.contains(*cell)).map(|&cell| (cell, time)));
        lying = position.goals().to_vec();
        moves.extend(plan.route.moves());
        moves.len() <= MOST_MOVES_IN_SVG
    });
    if record.ending.is_none() {
        return Err(format!("a picture holds a game of at most {MOST_MOVES_IN_SVG} moves; choose a smaller board"));
    }
    svg.write(&game_svg(&record.to_string(), &start, &moves, &food)).map(|()| record.keeps_promises())
}
