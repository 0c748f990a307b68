//! `snakepath generate`.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use snakepath::Tail;
use snakepath::format::{Case, Format};
use snakepath::generate::{Generator, Kind, Recipe};

use crate::options;
use crate::progress::Progress;
use crate::sink;
use crate::status::Status;

type Span = RangeInclusive<u32>;

/// Make seeded puzzles: random, from played games, or searched to be hard
#[derive(Args)]
#[command(after_help = "\
A size is a number, or a range such as 4..6. For a contest format the defaults are the judge's limits; otherwise they are
11 x 11 with 20 segments.

Kinds:
  random    scattered walls, and a snake laid by a random walk
  played    a position of a game of safe meals
  long      a long route
  detour    a route that the body makes much longer
  waiting   the snake must kill time in a pocket
  sealed    unreachable only because of the body
  tail      the tail rule decides
  states    many positions for breadth-first search

Examples:
  snakepath generate --format poj --count 1000 --seed 7
  snakepath generate --kind waiting --size 16 --length 80 | snakepath show")]
pub struct Generate {
    /// The format to write
    #[arg(long, default_value = "json", value_parser = options::format_among(&Format::ALL), ignore_case = true)]
    format: Format,
    /// The sort of puzzle
    #[arg(long, default_value = "random", ignore_case = true, hide_possible_values = true, value_parser = kind())]
    kind: Kind,
    /// How many puzzles
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Rows and columns alike
    #[arg(long, value_name = "N", value_parser = span)]
    size: Option<Span>,
    /// Rows, in place of --size
    #[arg(long, value_name = "N", value_parser = span)]
    rows: Option<Span>,
    /// Columns, in place of --size
    #[arg(long, value_name = "N", value_parser = span)]
    cols: Option<Span>,
    /// Segments
    #[arg(long, value_name = "N", value_parser = span)]
    length: Option<Span>,
    /// The percentage of cells that are walls
    #[arg(long, value_name = "PERCENT", value_parser = span)]
    walls: Option<Span>,
    /// The tail rule [default: the format's, or else vacates]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(["vacates", "blocks"]).try_map(|name| name.parse::<Tail>()))]
    tail: Option<Tail>,
    /// The edges join
    #[arg(long)]
    wrap: bool,
    /// Only a meal that the snake survives counts
    #[arg(long)]
    safe: bool,
    /// Changes to try on each puzzle that is searched for
    #[arg(long, value_name = "N", default_value_t = Recipe::default().steps)]
    steps: u32,
}

fn kind() -> impl TypedValueParser<Value = Kind> {
    let named =
        |name: String| Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(&name)).unwrap_or_default();
    PossibleValuesParser::new(Kind::ALL.map(Kind::name)).map(named)
}

fn span(text: &str) -> Result<Span, &'static str> {
    let (low, high) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let span = low.parse().and_then(|low| Ok(low..=high.parse()?));
    span.ok().filter(|span| !span.is_empty()).ok_or("expected a whole number, or a range such as 4..6")
}

impl Generate {
    pub fn run(self) -> Status {
        if self.format == Format::Codeforces && self.count > 1 {
            return sink::fail("a codeforces file holds one case; cdoj holds many");
        }
        let progress = Progress::new(true, Some(self.count));
        let mut text = String::new();
        let written = self.write(&mut text, &progress);
        progress.finish();
        sink::print(text.as_bytes());
        written.map_or_else(|error| sink::fail(&error.to_string()), |()| Status::Settled)
    }

    /// Prints as it goes, and leaves the rest in `text`.
    fn write(&self, text: &mut String, progress: &Progress) -> Result<(), Box<dyn std::error::Error>> {
        let (mut generator, mut printed) = (Generator::new(self.recipe(), self.seed)?, Instant::now());
        for number in 1..=self.count {
            let case =
                Case::from(generator.puzzle()?).with_name(&format!("{}-{}-{number}", self.kind.name(), self.seed));
            *text += &self.format.write(&case)?;
            progress.add_bytes(1);
            if text.len() > 1 << 16 || printed.elapsed() > Duration::from_millis(100) {
                let mut is_read = true;
                progress.around_print(false, || is_read = sink::print(std::mem::take(text).as_bytes()));
                if !is_read {
                    return Ok(());
                }
                progress.set_done(number);
                printed = Instant::now();
            }
        }
        *text += self.format.footer();
        Ok(())
    }

    fn recipe(&self) -> Recipe {
        let usual = Recipe::for_format(self.format);
        let side = |side: &Option<Span>, usual| side.clone().or(self.size.clone()).unwrap_or(usual);
        let (rows, cols) = (side(&self.rows, usual.rows), side(&self.cols, usual.cols));
        // On a small board the usual snake would leave no room.
        let fitting = (rows.end().saturating_mul(*cols.end()) / 3).clamp(1, *usual.length.start());
        let length =
            self.length.clone().unwrap_or(if self.format.is_contest() { usual.length } else { fitting..=fitting });
        let (walls, tail) = (self.walls.clone().unwrap_or(usual.walls), self.tail.unwrap_or(usual.tail));
        let (kind, wrap, safe, corner, steps) =
            (self.kind, self.wrap, self.safe || usual.safe, usual.corner, self.steps);
        Recipe { kind, rows, cols, length, walls, tail, wrap, safe, corner, steps }
    }
}
