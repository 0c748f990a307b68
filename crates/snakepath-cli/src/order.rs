//! The options of `generate`, which Python takes too.

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, RangeInclusive};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::Value;
use snakepath::Tail;
use snakepath::format::{Case, Format, JudgeLimits};
use snakepath::generate::{Event, Kind, Recipe, RecipeError, Series};

use crate::options;

/// The health of a generated Battlesnake position.
const FULL_HEALTH: u32 = 100;
const LEVEL_LENGTH: u32 = 5;

/// Whole numbers from one to another, both included.
pub type Span = RangeInclusive<u32>;

/// What to generate. Whatever is left out depends on the format.
#[derive(Args, Debug)]
pub struct Order {
    /// The sort of puzzle
    #[arg(long, default_value = "random", ignore_case = true, hide_possible_values = true, value_parser = PossibleValuesParser::new(Kind::ALL.map(Kind::name)).try_map(|name| name.parse::<Kind>()))]
    pub kind: Kind,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Rows and columns alike
    #[arg(long, value_name = "N", value_parser = span)]
    pub size: Option<Span>,
    /// Rows, in place of --size
    #[arg(long, value_name = "N", value_parser = span)]
    pub rows: Option<Span>,
    /// Columns, in place of --size
    #[arg(long, value_name = "N", value_parser = span)]
    pub cols: Option<Span>,
    /// Segments
    #[arg(long, value_name = "N", value_parser = span)]
    pub length: Option<Span>,
    /// The percentage of cells that are walls
    #[arg(long, value_name = "PERCENT", value_parser = span)]
    pub walls: Option<Span>,
    /// The tail rule [default: the format's, or else vacates]
    #[arg(long, ignore_case = true, value_parser = options::tail())]
    pub tail: Option<Tail>,
    /// The edges join
    #[arg(long)]
    pub wrap: bool,
    /// Only a meal that the snake survives counts
    #[arg(long)]
    pub safe: bool,
    /// Changes to try on each puzzle that is searched for
    #[arg(long, value_name = "N", default_value_t = Recipe::default().steps)]
    pub steps: u32,
    /// Foods that must all be eaten before the goal
    #[arg(long, value_name = "N", value_parser = span, help_heading = "Levels")]
    pub food: Option<Span>,
    /// Foods that come later: each meal brings the next
    #[arg(long, value_name = "N", value_parser = span, requires = "food", help_heading = "Levels")]
    pub queue: Option<Span>,
    /// The segments that each food adds [default: 1]
    #[arg(long, value_name = "N", requires = "food", help_heading = "Levels")]
    pub growth: Option<u32>,
    /// End on the last meal, with no goal
    #[arg(long, requires = "food", help_heading = "Levels")]
    pub no_goal: bool,
    /// The length of the shortest route
    #[arg(long, value_name = "A..B", value_parser = span, help_heading = "Levels")]
    pub moves: Option<Span>,
    /// The moves that the body adds to the shortest route, beside a snake of one cell; 4.. is at least 4
    #[arg(long, value_name = "A..B", value_parser = span, help_heading = "Levels")]
    pub body_cost: Option<Span>,
    /// Only one route is that short
    #[arg(long, help_heading = "Levels")]
    pub unique: bool,
    /// JSON to give each puzzle as its `meta`, which `verify` copies to the verdict
    #[arg(long, value_name = "JSON", value_parser = json)]
    pub meta: Option<Value>,
    /// Threads to search on; the puzzles are the same with any number [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
}

fn json(text: &str) -> Result<Value, &'static str> {
    serde_json::from_str(text).map_err(|_| r#"expected JSON, such as {"tier": "easy"}"#)
}

/// Reads `5`, `4..6`, `4-6`, or `4..` for no upper end.
pub fn span(text: &str) -> Result<Span, &'static str> {
    let (low, high) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let span = low
        .parse()
        .and_then(|low| Ok(low..=if text.ends_with("..") && high.is_empty() { u32::MAX } else { high.parse()? }));
    span.ok().filter(|span| !span.is_empty()).ok_or("expected a whole number, or a range such as 4..6")
}

impl Order {
    /// The recipe for puzzles of `format`.
    pub fn recipe(&self, format: Format) -> Recipe {
        let usual = Recipe::for_format(format);
        let side = |side: &Option<Span>, usual| side.clone().or(self.size.clone()).unwrap_or(usual);
        let (rows, cols) = (side(&self.rows, usual.rows), side(&self.cols, usual.cols));
        // On a small board the usual snake would leave no room, and a level with food starts with a short one.
        let most = if self.food.is_some() { LEVEL_LENGTH } else { *usual.length.start() };
        let fitting = (rows.end().saturating_mul(*cols.end()) / 3).clamp(1, most);
        Recipe {
            kind: self.kind,
            rows,
            cols,
            length: self.length.clone().unwrap_or(if format.is_contest() { usual.length } else { fitting..=fitting }),
            walls: self.walls.clone().unwrap_or(usual.walls),
            tail: self.tail.unwrap_or(usual.tail),
            wrap: self.wrap,
            safe: self.safe || usual.safe,
            corner: usual.corner,
            steps: self.steps,
            food: self.food.clone().unwrap_or(usual.food),
            queue: self.queue.clone().unwrap_or(usual.queue),
            growth: self.growth.unwrap_or(usual.growth),
            has_goal: !self.no_goal,
            moves: self.moves.clone(),
            body_cost: self.body_cost.clone(),
            unique: self.unique,
        }
    }

    /// Whether some puzzle may be larger or smaller than the judge of `format` allows.
    pub fn passes_judge_limits(&self, format: Format) -> bool {
        let (Some(limits), recipe) = (JudgeLimits::of(format), self.recipe(format)) else { return false };
        let passes = |asked: &Span, allowed: &Span| !allowed.contains(asked.start()) || !allowed.contains(asked.end());
        passes(&recipe.rows, &limits.side)
            || passes(&recipe.cols, &limits.side)
            || passes(&recipe.length, &limits.length)
    }

    /// Makes `count` cases. `watcher` gets each in turn, or while it is slow to come the tries that it has had.
    pub fn make(
        &self,
        format: Format,
        count: u64,
        mut watcher: impl FnMut(Result<Case, u64>) -> ControlFlow<()>,
    ) -> Result<(), RecipeError> {
        let series =
            Series { recipe: self.recipe(format), seed: self.seed, count, threads: options::threads(self.jobs) };
        let (name, mut number) = (self.series_name(format), 0);
        let meta = self.meta.as_ref().and_then(|meta| Case::default().with_meta(meta).ok()?.meta);
        series.make(|event| match event {
            Event::Waiting(tries) => watcher(Err(tries)),
            Event::Made(puzzle) => {
                number += 1;
                let health = (format == Format::Battlesnake && !puzzle.is_tour()).then_some(FULL_HEALTH);
                let puzzle = puzzle.with_health(health).expect("only a tour refuses a health");
                let mut case = Case::from(puzzle).with_name(&format!("{name}-{number}"));
                case.meta.clone_from(&meta);
                watcher(Ok(case))
            }
        })
    }

    /// The start of each `id`. Orders that give other puzzles have other ones, so that their files can be joined.
    fn series_name(&self, format: Format) -> String {
        // FNV-1a, which is the same on every platform.
        let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        let options = format!("{:?}", self.recipe(format)).bytes().fold(0x811c_9dc5, mix);
        format!("{}-{options:08x}-{}", self.kind.name(), self.seed)
    }
}
