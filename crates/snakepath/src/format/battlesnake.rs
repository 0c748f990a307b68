//! Battlesnake's `/move` request, as a puzzle with safe meals.
//!
//! The game moves every snake, pops its tail, and only then doubles the tail of one that ate. So a request shows a
//! fresh meal, and the stacked start, as a repeated last cell: growth still owed. Planned meals need no rule of their
//! own. The late growth frees the old tail cell for the eating move alone, whose target is the food, and the game never
//! puts food under a snake.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::json_values::Whole;
use super::{Case, Format, text};
use crate::{Cell, Direction, Grid, Moves, Outcome, Puzzle, Tail};

const FULL_HEALTH: u32 = 100;

/// The parts of a `/move` request that decide a route. All else in it is ignored.
#[derive(Deserialize)]
pub struct Request {
    #[serde(default)]
    game: Game,
    board: Board,
    you: Snake,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Game {
    ruleset: Ruleset,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Ruleset {
    name: Option<String>,
    settings: Settings,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    hazard_damage_per_turn: Option<i32>,
}

#[derive(Deserialize)]
struct Board {
    height: Whole,
    width: Whole,
    food: Option<Vec<Point>>,
    hazards: Option<Vec<Point>>,
    snakes: Option<Vec<Snake>>,
}

#[derive(Deserialize)]
struct Snake {
    id: Option<String>,
    health: Option<Whole>,
    body: Vec<Point>,
}

#[derive(Deserialize)]
struct Point {
    x: Whole,
    y: Whole,
}

/// How a meeting of heads would end for our snake: the longer one lives, and equals both die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum HeadToHead {
    /// Every rival that can take the cell is shorter.
    Win,
    /// The longest is as long as ours.
    Tie,
    /// One is longer.
    Lose,
}

/// The bodies of the other snakes, head first. Their cells are also the puzzle's closed cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rivals(Vec<Vec<Cell>>);

impl Rivals {
    /// How it would end if a rival's head took the same cell as our move `first`; `None` if none can.
    pub fn head_to_head(&self, puzzle: &Puzzle, first: Direction) -> Option<HeadToHead> {
        let cell = puzzle.neighbor(puzzle.head(), first)?;
        let longest = self.0.iter().filter(|body| puzzle.direction(body[0], cell).is_some()).map(Vec::len).max()?;
        Some(match longest.cmp(&puzzle.snake().len()) {
            std::cmp::Ordering::Less => HeadToHead::Win,
            std::cmp::Ordering::Equal => HeadToHead::Tie,
            std::cmp::Ordering::Greater => HeadToHead::Lose,
        })
    }

    /// Like [`Moves::best`], but among moves of one fate it first avoids meetings that we would not win.
    pub fn best(&self, puzzle: &Puzzle, moves: &Moves) -> Option<Direction> {
        let risk = |first| self.head_to_head(puzzle, first).unwrap_or(HeadToHead::Win);
        let best = moves.legal().min_by_key(|(first, verdict)| (verdict.rank().0, risk(*first), verdict.rank().1));
        best.map(|(first, _)| first)
    }
}

impl Request {
    /// Whether a top-level field of this name marks an object as a request rather than a puzzle.
    pub fn is_own_field(name: &str) -> bool {
        matches!(name, "game" | "turn" | "you")
    }

    /// The puzzle and the rivals, or else the field at fault and the cause.
    pub fn build(self) -> Result<(Puzzle, Rivals), (&'static str, String)> {
        let Self { game: Game { ruleset }, board, you } = self;
        let wrap = match ruleset.name.as_deref().unwrap_or("standard") {
            "standard" | "solo" => false,
            "wrapped" => true,
            other => {
                let cause = format!(
                    "the ruleset {} is not supported; standard, solo and wrapped are",
                    text::quote(other.as_bytes())
                );
                return Err(("ruleset", cause));
            }
        };
        let (height, width) = (board.height.0, board.width.0);
        let mut grid = Grid::open(height as usize, width as usize).map_err(|error| ("height", error.to_string()))?;
        let cells = |field, points: &[Point]| -> Result<Vec<Cell>, (&'static str, String)> {
            let cell = |&Point { x: Whole(x), y: Whole(y) }| {
                let cell = (x < width && y < height).then(|| Cell::new(height - 1 - y, x));
                cell.ok_or_else(|| (field, format!("`{field}` has x {x}, y {y}, which is off the board")))
            };
            points.iter().map(cell).collect()
        };
        let (snake, food) = (cells("you", &you.body)?, cells("food", &board.food.unwrap_or_default())?);

        let mut damage = FxHashMap::default();
        for hazard in cells("hazards", &board.hazards.unwrap_or_default())? {
            *damage.entry(hazard).or_insert(0) += i64::from(ruleset.settings.hazard_damage_per_turn.unwrap_or(1));
        }
        damage.retain(|_, damage| *damage != 0);
        // A move costs one health besides.
        if damage.values().any(|&damage| damage + 1 < FULL_HEALTH.into())
            || snake.iter().chain(&food).any(|cell| damage.contains_key(cell))
        {
            return Err((
                "hazards",
                "hazards are not supported, but for those that always kill and so act as walls".into(),
            ));
        }
        damage.into_keys().for_each(|hazard| grid.set_wall(hazard, true));

        let mut rivals = Vec::new();
        for other in board.snakes.iter().flatten() {
            let body = cells("snakes", &other.body)?;
            let is_us = if other.id.is_some() && you.id.is_some() { other.id == you.id } else { body == snake };
            if !is_us && !body.is_empty() {
                rivals.push(body);
            }
        }
        if snake.len() == 2 {
            return Err(("you", "a snake of 2 segments is not supported; in the game, snakes start with 3".into()));
        }
        let health = you.health.map_or(FULL_HEALTH, |health| health.0);
        let invalid = |field| move |error: crate::PuzzleError| (field, error.to_string());
        let mut puzzle = Puzzle::without_goals(grid.into(), snake, wrap).map_err(invalid("you"))?;
        if !food.is_empty() {
            puzzle = puzzle.with_goals(food).map_err(invalid("food"))?;
        }
        if puzzle.body().iter().any(|&cell| puzzle.is_goal(cell)) {
            return Err(("food", "food lies under your snake, which never happens in the game".into()));
        }
        let closed = rivals.iter().flat_map(|body| body.iter().copied().rev().zip(1..));
        let puzzle = puzzle.with_closed(closed).map_err(invalid("snakes"))?;
        Ok((puzzle.with_safe(true).with_health(Some(health)), Rivals(rivals)))
    }
}

/// Only Battlesnake has health, so a change of format must not hinge on it.
pub(super) fn check_health(puzzle: &Puzzle, target: Format) -> Result<(), String> {
    let health = match (puzzle.health(), target == Format::Battlesnake) {
        (Some(health), false) => health,
        (None, true) => FULL_HEALTH,
        _ => return Ok(()),
    };
    match crate::solve(&puzzle.clone().with_health(None)) {
        Outcome::Unreachable(_) => Ok(()),
        outcome if outcome.route().is_some_and(|route| route.len() <= health as usize) => Ok(()),
        _ => Err(format!("this puzzle, whose answer may depend on a health of {health}")),
    }
}

pub(super) fn write(case: &Case) -> Result<String, String> {
    let (puzzle, grid) = (&case.puzzle, case.puzzle.grid());
    let unsayable = [
        (!puzzle.is_safe(), "a goal that is not a safe meal"),
        (puzzle.tail() == Tail::Blocks, "a tail that blocks"),
        (puzzle.snake().len() < 3, "a snake of fewer than 3 segments"),
        (!puzzle.closed().is_empty() && case.rivals.0.is_empty(), "closed cells that are no rival's body"),
        (puzzle.body().iter().any(|&cell| puzzle.is_goal(cell)), "food under the snake"),
        (puzzle.goals().iter().any(|&goal| !grid.is_open(goal)), "food under a wall"),
    ];
    if let Some((_, what)) = unsayable.into_iter().find(|&(applies, _)| applies) {
        return Err(what.into());
    }
    let point = |cell: Cell| format!(r#"{{"x":{},"y":{}}}"#, cell.col, grid.rows() - 1 - cell.row);
    let points = |cells: &mut dyn Iterator<Item = Cell>| {
        let list = cells.fold(String::new(), |list, cell| list + "," + &point(cell));
        format!("[{}]", list.trim_start_matches(','))
    };
    let snake = |id: &str, health: u32, body: &[Cell]| {
        let (head, length, body) = (point(body[0]), body.len(), points(&mut body.iter().copied()));
        format!(r#"{{"id":"{id}","name":"{id}","health":{health},"body":{body},"head":{head},"length":{length}}}"#)
    };
    let you = snake("you", puzzle.health().unwrap_or(FULL_HEALTH), puzzle.snake());
    let rival =
        |(number, body): (u32, &Vec<Cell>)| format!(",{}", snake(&format!("rival-{number}"), FULL_HEALTH, body));
    let rivals: String = (1..).zip(&case.rivals.0).map(rival).collect();
    let (name, height, width) = (if puzzle.wraps() { "wrapped" } else { "standard" }, grid.rows(), grid.cols());
    let (food, hazards) = (points(&mut puzzle.goals().iter().copied()), points(&mut grid.walls()));
    let game = format!(r#"{{"ruleset":{{"name":"{name}","settings":{{"hazardDamagePerTurn":{FULL_HEALTH}}}}}}}"#);
    let board =
        format!(r#"{{"height":{height},"width":{width},"food":{food},"hazards":{hazards},"snakes":[{you}{rivals}]}}"#);
    Ok(format!("{{\"game\":{game},\"turn\":0,\"board\":{board},\"you\":{you}}}\n"))
}
