//! Battlesnake's `/move` request, as a puzzle with safe meals, health and rivals.
//!
//! The game moves every snake, pops its tail, and only then doubles the tail of one that ate. So a request shows a
//! fresh meal, and the stacked start, as a repeated last cell: growth still owed. Planned meals need no rule of their
//! own. The late growth frees the old tail cell for the eating move alone, whose target is the food, and the game does
//! not put food under a snake.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::case::{Case, Format};
use super::error::{Fault, first_unsayable};
use super::json::values::Whole;
use super::json::{self, Refused};
use super::{id, text};
use crate::rules::FULL_HEALTH;
use crate::{Axes, Cell, Grid, Puzzle, PuzzleError, Rival, Shrink, Tail};

/// The official command's default.
const USUAL_DAMAGE: i32 = 14;
/// The maps whose hazards stay as they are, by the start of their names.
const STEADY_MAPS: [&str; 9] = [
    "standard",
    "empty",
    "arcade_maze",
    "hz_inner_wall",
    "hz_rings",
    "hz_columns",
    "hz_castle_wall",
    "hz_rivers_bridges",
    "hz_islands_bridges",
];
/// A game's first and last lines in its log are shorter than this.
const LOG_ENTRY_BYTES: usize = 2048;
/// As in a puzzle's JSON.
const MOST_RIVALS: usize = 1000;
/// The health that is written for a snake that cannot starve.
const ENDLESS_HEALTH: u32 = Puzzle::MAX_OPENING;

const RETIRED_API: &str = "this has the shape of Battlesnake's retired API, in which y counts downward: it has no \
                           `game.ruleset`, and `you` has no `head`; send a request of API version 1";

/// The parts of a `/move` request that decide a route. The game's other fields are ignored.
#[derive(Deserialize)]
#[serde(expecting = "a Battlesnake request: an object with `board` and `you`")]
pub struct Request {
    game: Option<Game>,
    turn: Option<Whole>,
    board: Board,
    you: Snake,
    /// The request's other fields, to see that none is one of a puzzle's.
    #[serde(flatten)]
    others: BTreeMap<String, Option<IgnoredAny>>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(expecting = "an object")]
struct Game {
    ruleset: Option<Ruleset>,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<String>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(expecting = "an object")]
struct Ruleset {
    name: Option<String>,
    settings: Option<Settings>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct Settings {
    hazard_damage_per_turn: Option<Whole>,
    #[serde(skip_serializing_if = "Option::is_none")]
    royale: Option<Royale>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct Royale {
    shrink_every_n_turns: Option<Whole>,
}

impl Settings {
    /// Royale's shrink as it stands on this turn, if the settings say how often it comes.
    fn shrink(&self, turn: Option<Whole>) -> Option<Shrink> {
        let every = u32::try_from(self.royale.as_ref()?.shrink_every_n_turns?.0).ok()?;
        let next = every - u32::try_from(turn?.0).ok()?.checked_rem(every)?;
        Some(Shrink { next, every, damage: self.hazard_damage_per_turn.map_or(USUAL_DAMAGE, |damage| damage.0) })
    }
}

#[derive(Deserialize, Serialize)]
#[serde(expecting = "an object with `height`, `width` and `snakes`")]
struct Board {
    height: Whole,
    width: Whole,
    food: Option<Vec<Point>>,
    hazards: Option<Vec<Point>>,
    snakes: Option<Vec<Snake>>,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(expecting = "a snake: an object with `body`")]
struct Snake {
    id: Option<Value>,
    #[serde(skip_deserializing)]
    name: String,
    health: Option<Whole>,
    body: Vec<Point>,
    head: Option<Point>,
    #[serde(skip_deserializing)]
    length: usize,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(expecting = "a point: an object with `x` and `y`")]
struct Point {
    x: Whole,
    y: Whole,
}

impl Snake {
    /// A snake that is out of the game: it has no health, and only one cell, since it may have crashed into anything.
    fn into_remains(self, grid: &Grid) -> Self {
        let last_on_board = self.body.iter().skip(1).chain(&self.body).find(|point| point.cell(grid).is_some());
        Self { body: last_on_board.copied().into_iter().collect(), health: Some(Whole(0)), ..self }
    }
}

impl Point {
    fn cell(self, grid: &Grid) -> Option<Cell> {
        Some(Axes::XyUp.read([self.x.0 as u32, self.y.0 as u32], grid.rows())).filter(|&cell| grid.contains(cell))
    }
}

/// The points that are on the board.
fn cells<'a>(grid: &'a Grid, points: impl IntoIterator<Item = &'a Point> + 'a) -> impl Iterator<Item = Cell> + 'a {
    points.into_iter().filter_map(|point| point.cell(grid))
}

impl Request {
    /// Whether a top-level field of this name marks an object as a request rather than a puzzle.
    pub fn is_own_field(name: &str) -> bool {
        matches!(name, "game" | "turn" | "you")
    }

    /// The case, without its `id`; or else the field at fault and the cause.
    pub fn build(self) -> Result<Case, Refused> {
        let is_ours =
            |field: &&&str| !matches!(**field, "id" | "meta") && self.others.get(**field).is_some_and(Option::is_some);
        if let Some(field) = json::FIELDS.iter().find(is_ours) {
            return Err((
                field,
                format!(
                    "`{field}` is no field of a Battlesnake request; convert the request to JSON, and add it there"
                ),
            ));
        }
        let (Game { ruleset, map }, board, you) = (self.game.unwrap_or_default(), self.board, self.you);
        if ruleset.is_none() && you.head.is_none() {
            return Err(("you", RETIRED_API.into()));
        }
        let (Ruleset { name, settings }, mut unmodelled) = (ruleset.unwrap_or_default(), Vec::new());
        let name = name.filter(|name| !name.is_empty()).unwrap_or_else(|| "standard".into()).to_ascii_lowercase();
        // The game's servers and its command join the words of a name in different ways.
        let words: Vec<_> = name.split(['_', '-', ' ']).collect();
        let (wrap, grows_for_ever) = (words.contains(&"wrapped"), words.contains(&"constrictor"));
        let mut note =
            |applies: bool, note: &dyn std::fmt::Display| unmodelled.extend(applies.then(|| note.to_string()));
        let is_known = words.iter().all(|word| ["standard", "solo", "royale", "wrapped", "constrictor"].contains(word));
        let taken_as = ["standard", "wrapped", "constrictor", "wrapped constrictor"]
            [usize::from(wrap) + 2 * usize::from(grows_for_ever)];
        note(!is_known, &format_args!("the ruleset {} is taken as {taken_as}", text::quote(name.as_bytes())));
        let (settings, is_royale) =
            (settings.unwrap_or_default(), words.contains(&"royale") || map.as_deref() == Some("royale"));
        let is_steady =
            map.is_none_or(|map| map.is_empty() || STEADY_MAPS.iter().any(|steady| map.starts_with(steady)));
        note(is_royale || !is_steady, &"hazards are taken to stay as they are");

        let size = |side: Whole| side.0.max(0) as usize;
        let mut grid =
            Grid::open(size(board.height), size(board.width)).map_err(|error| ("height", error.to_string()))?;
        let is_us = |other: &Snake| other.body == you.body || other.id.is_some() && other.id == you.id;
        let others: Vec<_> = board.snakes.iter().flatten().filter(|other| !is_us(other)).collect();
        if others.len() > MOST_RIVALS {
            return Err(("snakes", format!("{} rivals are over the limit of {MOST_RIVALS}", others.len())));
        }
        // The log of a game goes on after `you` has left the list of living snakes.
        let is_out = board.snakes.as_ref().is_some_and(|snakes| snakes.len() == others.len());
        note(is_out, &"`you` is not among `board.snakes`, so it is out of the game");
        let you = if is_out { you.into_remains(&grid) } else { you };
        if let Some(Point { x, y }) = you.body.iter().find(|point| point.cell(&grid).is_none()) {
            let (rows, cols) = grid.size();
            return Err((
                "you",
                format!("`you` has x {}, y {}, off the board, which is {cols} wide and {rows} high", x.0, y.0),
            ));
        }
        let ruleset = match settings.shrink(self.turn).filter(|_| is_royale) {
            _ if grows_for_ever => crate::Ruleset::Constrictor,
            Some(shrink) => crate::Ruleset::Royale(shrink),
            None => crate::Ruleset::Standard,
        };
        let body_of = |snake: &Snake| ruleset.with_extra_growth(cells(&grid, &snake.body).collect(), &grid);
        let health_of = |snake: &Snake| snake.health.map_or(FULL_HEALTH, |health| health.0.max(0) as u32);
        // Constrictor fills every snake's health on every turn.
        let can_starve = |&health: &u32| health != ENDLESS_HEALTH && !grows_for_ever;
        let rivals: Vec<_> = others
            .into_iter()
            .map(|other| Rival { snake: body_of(other), health: Some(health_of(other)).filter(can_starve) })
            .filter(|rival| !rival.snake.is_empty())
            .collect();
        let snake = body_of(&you);
        let food: Vec<_> =
            cells(&grid, board.food.iter().flatten()).filter(|food| snake.first() != Some(food) && !is_out).collect();
        note(snake.len() == 2, &"a snake of 2 segments is taken not to turn back");
        note(
            snake.last().is_some_and(|tail| food.contains(tail)),
            &"food under the tail is taken to be out of reach until the tail has gone",
        );

        let damage = settings.hazard_damage_per_turn.map(|damage| damage.0);
        // Nothing heals a snake that is out.
        let hazards: Vec<_> = cells(&grid, board.hazards.iter().flatten())
            .filter(|_| !is_out)
            .map(|cell| (cell, damage.unwrap_or(USUAL_DAMAGE)))
            .collect();
        note(
            damage.is_none() && !hazards.is_empty(),
            &format_args!("the request gives no damage for hazards, so it is taken as {USUAL_DAMAGE}"),
        );
        let (hazards, closed) = wall_off(&mut grid, hazards, health_of(&you), [&snake, &food]);
        let is_baited = |&(cell, damage): &(Cell, i32)| damage >= FULL_HEALTH as i32 - 1 && food.contains(&cell);
        note(hazards.iter().any(is_baited), &"an escape may come back to a deadly hazard whose food it has eaten");

        let invalid = |field| move |error: PuzzleError| (field, error.to_string());
        let puzzle = Puzzle::build(grid.into(), snake, food, wrap).map_err(invalid("you"))?;
        let health = Some(health_of(&you)).filter(|&health| health != ENDLESS_HEALTH || !hazards.is_empty());
        let is_solo =
            ruleset == crate::Ruleset::Standard && rivals.is_empty() && (health.is_some() || words.contains(&"solo"));
        let puzzle = puzzle
            .with_ruleset(if is_solo { crate::Ruleset::Solo } else { ruleset })
            .with_safe(true)
            .with_health(health)
            .and_then(|puzzle| puzzle.with_hazards(hazards))
            .map_err(invalid("hazards"))?;
        let puzzle =
            puzzle.with_closed(closed).and_then(|puzzle| puzzle.with_rivals(rivals)).map_err(invalid("snakes"))?;
        Ok(Case { format: Format::Battlesnake, unmodelled, ..Case::from(puzzle) })
    }
}

/// Makes walls of the hazards that always kill, so that an escape keeps off them too. One under the snake is closed for
/// ever instead, and one under food stays open, since food spares the snake its damage. Returns the hazards that are
/// left, and the closed cells.
#[allow(clippy::type_complexity, reason = "it is taken apart at once")]
fn wall_off(
    grid: &mut Grid,
    mut hazards: Vec<(Cell, i32)>,
    health: u32,
    [snake, food]: [&[Cell]; 2],
) -> (Vec<(Cell, i32)>, Vec<(Cell, u32)>) {
    let (mut left, mut closed) = (Vec::new(), Vec::new());
    hazards.sort_unstable();
    for stack in hazards.chunk_by(|a, b| a.0 == b.0) {
        let (cell, damage) = (stack[0].0, stack[0].1.saturating_mul(stack.len() as i32));
        let is_deadly = i64::from(damage) + 1 >= health.max(FULL_HEALTH).into() && !food.contains(&cell);
        if is_deadly && !snake.contains(&cell) {
            grid.set_wall(cell, true);
            continue;
        }
        closed.extend(is_deadly.then_some((cell, Puzzle::NEVER)));
        left.push((cell, damage));
    }
    (left, closed)
}

/// Whether the first field of an object is one that requests start with.
pub fn starts_like_one(text: &str) -> bool {
    text.split('"').nth(1).is_some_and(Request::is_own_field)
}

/// Whether an object is the first or the last line of the official command's log of a game, which hold no position.
#[inline]
pub fn is_log_entry(object: &[u8]) -> bool {
    let mentions = |field: &[u8]| memchr::memmem::find(object, field).is_some();
    object.len() < LOG_ENTRY_BYTES
        && !mentions(b"\"snake")
        && str::from_utf8(object).is_ok_and(|text| {
            let has = |field| json::find_field(text, field).is_some();
            (has("winnerId") && has("isDraw") || has("ruleset") && has("timeout"))
                && serde_json::from_str::<BTreeMap<String, IgnoredAny>>(text).is_ok()
        })
}

pub fn parse(text: &str, case: &mut Case) -> Result<(), Fault> {
    case.format = Format::Battlesnake;
    let request = json::read::<Request>(text);
    if request.as_ref().is_ok_and(|request| !request.others.contains_key("id")) {
        case.id = None;
    } else {
        case.id =
            json::find_field(text, "id").map(id::tidy).transpose().map_err(|cause| json::place(text, ("id", cause)))?;
    }
    let built = request?.build().map_err(|refused| json::place(text, refused))?;
    (case.puzzle, case.unmodelled) = (built.puzzle, built.unmodelled);
    Ok(())
}

#[derive(Serialize)]
struct Written<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a serde_json::value::RawValue>,
    game: Game,
    turn: u32,
    board: Board,
    you: Snake,
}

pub fn write(case: &Case) -> Result<String, String> {
    let (puzzle, grid) = (&case.puzzle, case.puzzle.grid());
    let health = puzzle.health().unwrap_or(ENDLESS_HEALTH);
    let shrink = if let crate::Ruleset::Royale(shrink) = puzzle.ruleset() { Some(shrink) } else { None };
    // Every hazard has one damage, and stacks up to its cell's. Walls are stacks that kill.
    let deadly = i64::from(health.max(FULL_HEALTH));
    let unit = puzzle
        .hazards()
        .iter()
        .map(|&(_, damage)| i64::from(damage))
        .min_by_key(|damage| damage.abs())
        .or(shrink.map(|shrink| shrink.damage.into()).filter(|&damage| damage > 0))
        .unwrap_or(deadly);
    let stacks = puzzle.hazards().iter().map(|&(cell, damage)| (cell, i64::from(damage) / unit));
    let stacks: Vec<_> = stacks.chain(grid.walls().map(|wall| (wall, (deadly + unit.abs() - 1) / unit))).collect();
    first_unsayable([
        (puzzle.is_tour(), "food that must all be eaten, or a pose"),
        (!puzzle.is_safe(), "a goal that is not a safe meal"),
        (puzzle.growth() != 1, "a growth other than 1"),
        (puzzle.tail() == Tail::Blocks, "a tail that blocks"),
        (puzzle.unusual_full_health().is_some(), "a full health above 100 and above the health"),
        (puzzle.is_goal(puzzle.head()), "food under the head"),
        (puzzle.goals().iter().any(|&goal| !grid.is_open(goal)), "food under a wall"),
        (
            stacks.iter().any(|&(_, stack)| !(1..=FULL_HEALTH.into()).contains(&stack)),
            "hazards whose damages differ so",
        ),
    ])?;
    let point = |cell: Cell| {
        let [x, y] = Axes::XyUp.write(cell, grid.rows()).map(|at| Whole(at as i32));
        Point { x, y }
    };
    let snake = |name: String, body: &[Cell], health: u32| {
        let body: Vec<_> = puzzle.ruleset().true_body(body, grid).iter().copied().map(point).collect();
        let (id, health) = (Some(name.clone().into()), Some(Whole(health as i32)));
        Snake { id, name, health, head: Some(body[0]), length: body.len(), body }
    };
    let you = snake("you".into(), puzzle.snake(), health);
    let rivals = (1..)
        .zip(puzzle.rivals())
        .map(|(number, rival)| snake(format!("rival-{number}"), &rival.snake, rival.health.unwrap_or(ENDLESS_HEALTH)));
    let royale = shrink.map(|shrink| Royale { shrink_every_n_turns: Some(Whole(shrink.every as i32)) });
    let settings = Some(Settings { hazard_damage_per_turn: Some(Whole(unit as i32)), royale });
    let name = match (puzzle.wraps(), puzzle.ruleset()) {
        (true, crate::Ruleset::Constrictor) => "wrapped_constrictor",
        (true, _) => "wrapped",
        (false, ruleset) => ruleset.name(),
    };
    let game =
        Game { ruleset: Some(Ruleset { name: Some(name.into()), settings }), map: shrink.map(|_| "royale".into()) };
    let turn = shrink.map_or(0, |shrink| shrink.every.saturating_sub(shrink.next));
    let board = Board {
        height: Whole(grid.rows() as i32),
        width: Whole(grid.cols() as i32),
        food: Some(puzzle.goals().iter().copied().map(point).collect()),
        hazards: Some(
            stacks.into_iter().flat_map(|(cell, stack)| std::iter::repeat_n(point(cell), stack as usize)).collect(),
        ),
        snakes: Some([you.clone()].into_iter().chain(rivals).collect()),
    };
    let written = Written { id: case.id.as_deref(), game, turn, board, you };
    let text = serde_json::to_string(&written).map_err(|error| error.to_string())? + "\n";
    let Written { game, board, you, .. } = written;
    let request = Request { game: Some(game), turn: Some(Whole(turn as i32)), board, you, others: BTreeMap::new() };
    let read_back = request.build().map_err(|(_, cause)| cause)?.puzzle;
    // A snake that is alone in a request plays solo, which is what a plain puzzle is converted for.
    let may_turn_solo = puzzle.ruleset() == crate::Ruleset::Standard && case.format != Format::Battlesnake;
    first_unsayable([
        (read_back.closed() != puzzle.closed(), "closed cells that are no rival's body"),
        (read_back.grid() != grid || read_back.hazards() != puzzle.hazards(), "these hazards"),
        (read_back.ruleset() != puzzle.ruleset() && !may_turn_solo, "this ruleset"),
    ])?;
    Ok(text)
}
