//! A puzzle as a JSON object.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::sync::Arc;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::error::Fault;
use super::json_values::{List, Row, Skip, Text};
use super::{Case, Format, Maps, Request, text};
use crate::{Cell, Grid, Puzzle, PuzzleError, Tail};

const FIELDS: [&str; 11] =
    ["id", "map", "map_file", "snake", "goal", "goals", "tail", "closed", "wrap", "safe", "meta"];
/// The most goals, and the most closed cells.
const MAX_LIST: usize = 1_000_000;
const MAX_ID_BYTES: usize = 1 << 16;

/// The fields of a puzzle, read with serde from any source. `Id` is what its `id` is read as.
#[derive(Debug)]
pub struct Fields<'a, Id> {
    /// The `id`.
    pub id: Option<Id>,
    /// A grid that the caller has read itself, in place of `map` or `map_file`.
    pub grid: Option<Arc<Grid>>,
    map: Option<Vec<Text<'a>>>,
    map_file: Option<Text<'a>>,
    snake: Option<Vec<Row<2>>>,
    goal: Option<Row<2>>,
    goals: Option<Vec<Row<2>>>,
    closed: Option<Vec<Row<3>>>,
    tail: Option<Tail>,
    wrap: Option<bool>,
    safe: Option<bool>,
}

impl<Id> Fields<'_, Id> {
    /// The puzzle, or else the field at fault and the cause.
    pub fn build(self, maps: &dyn Maps) -> Result<Puzzle, (&'static str, String)> {
        let invalid = |field| move |error: PuzzleError| (field, error.to_string());
        let refuse = |field, cause: &str| Err((field, cause.to_owned()));
        let grid = match (self.grid, self.map, self.map_file) {
            (Some(grid), None, None) => grid,
            (None, Some(rows), None) => Grid::from_rows(rows).map_err(invalid("map"))?.into(),
            (None, None, Some(path)) => {
                maps.load(&path.0).map_err(|cause| ("map_file", format!("`map_file`: {cause}")))?
            }
            (None, None, None) => return refuse("", "there is no `map` or `map_file`"),
            _ => return refuse("map_file", "give `map` or `map_file`, not both"),
        };
        let Some(snake) = self.snake else { return refuse("", "there is no `snake`") };
        let (field, goals) = match (self.goal, self.goals) {
            (Some(goal), None) => ("goal", vec![goal]),
            (None, Some(goals)) => ("goals", goals),
            (None, None) => return refuse("", "there is no `goal` or `goals`"),
            _ => return refuse("goals", "give `goal` or `goals`, not both"),
        };
        let snake = snake.into_iter().map(|cell| cell.0.into()).collect();
        let closed = self.closed.into_iter().flatten().map(|Row([row, col, opens])| ((row, col), opens));
        let puzzle = Puzzle::without_goals(grid, snake, self.wrap.unwrap_or(false)).map_err(invalid("snake"))?;
        let puzzle = puzzle.with_goals(goals.into_iter().map(|cell| cell.0)).map_err(invalid(field))?;
        let puzzle = puzzle.with_closed(closed).map_err(invalid("closed"))?;
        Ok(puzzle.with_tail(self.tail.unwrap_or_default()).with_safe(self.safe.unwrap_or(false)))
    }
}

impl<'de, Id: Deserialize<'de>> Deserialize<'de> for Fields<'de, Id> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let (id, grid, map, map_file, snake, goal, goals, closed, tail, wrap, safe) = Default::default();
        source.deserialize_map(Self { id, grid, map, map_file, snake, goal, goals, closed, tail, wrap, safe })
    }
}

impl<'de, Id: Deserialize<'de>> Visitor<'de> for Fields<'de, Id> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a puzzle: an object with `map`, `snake` and `goal`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        let mut seen = [false; FIELDS.len()];
        while let Some(Text(name)) = object.next_key()? {
            let Some(index) = FIELDS.iter().position(|&field| field == name) else {
                let (shown, hint) = (text::clip(&name, 40), text::suggest(&name, &FIELDS));
                return Err(de::Error::custom(format!("unknown field `{shown}`{hint}")));
            };
            if std::mem::replace(&mut seen[index], true) {
                return Err(de::Error::duplicate_field(FIELDS[index]));
            }
            match FIELDS[index] {
                "id" => self.id = object.next_value()?,
                "map" => self.map = object.next_value_seed(List::new("rows", Grid::MAX_SIDE))?,
                "map_file" => self.map_file = object.next_value()?,
                "snake" => self.snake = object.next_value_seed(List::new("segments", Puzzle::MAX_LENGTH))?,
                "goal" => self.goal = object.next_value()?,
                "goals" => self.goals = object.next_value_seed(List::new("goals", MAX_LIST))?,
                "closed" => self.closed = object.next_value_seed(List::new("closed cells", MAX_LIST))?,
                "tail" => {
                    let name: Option<Text<'_>> = object.next_value()?;
                    self.tail = name.map(|name| name.0.parse()).transpose().map_err(de::Error::custom)?;
                }
                "wrap" => self.wrap = object.next_value()?,
                "safe" => self.safe = object.next_value()?,
                _ => _ = object.next_value::<Skip>()?,
            }
        }
        Ok(self)
    }
}

/// Reads one object into `case`. With no `format` given, it may be a Battlesnake request.
pub(super) fn parse(bytes: &[u8], format: Option<Format>, maps: &dyn Maps, case: &mut Case) -> Result<(), Fault> {
    if bytes.is_empty() {
        return Err(Fault::new(0, "the file ends before the array's closing `]`"));
    }
    let text =
        str::from_utf8(bytes).map_err(|error| Fault::new(error.valid_up_to(), "this is not UTF-8 or UTF-16 text"))?;
    let place = |field: &str| text.find(&format!("\"{field}\"")).unwrap_or(0);
    if format != Some(Format::Battlesnake) {
        match serde_json::from_str::<Fields<'_, &RawValue>>(text) {
            Ok(fields) => {
                case.id = fields.id.map(tidy_id).transpose().map_err(|cause| Fault::new(place("id"), cause))?;
                case.puzzle = fields.build(maps).map_err(|(field, cause)| Fault::new(place(field), cause))?;
                return Ok(());
            }
            Err(error) => {
                let mut glance = Glance::default();
                let _ = serde_json::Deserializer::from_str(text).deserialize_map(&mut glance);
                case.id = glance.id.and_then(|id| tidy_id(id).ok());
                if format.is_some() || !glance.is_request {
                    return Err(syntax_fault(text, &error));
                }
            }
        }
    }
    case.format = Format::Battlesnake;
    let request: Request = serde_json::from_str(text).map_err(|error| syntax_fault(text, &error))?;
    (case.puzzle, case.rivals) = request.build().map_err(|(field, cause)| Fault::new(place(field), cause))?;
    Ok(())
}

/// What can be told of an object that is no valid puzzle.
#[derive(Default)]
struct Glance<'a> {
    id: Option<&'a RawValue>,
    is_request: bool,
}

impl<'de> Visitor<'de> for &mut Glance<'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        while let Some(Text(name)) = object.next_key()? {
            self.is_request |= Request::is_own_field(&name);
            if self.is_request {
                break;
            }
            let value = object.next_value()?;
            if name == "id" {
                self.id = Some(value);
            }
        }
        Ok(())
    }
}

pub(super) fn syntax_fault(text: &str, error: &serde_json::Error) -> Fault {
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let message = error.to_string();
    let cause = match message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause) {
        _ if error.is_eof() => "the object is cut off",
        "recursion limit exceeded" => "the JSON is nested more than 127 deep, the limit",
        "expected value" | "expected ident" if !text.starts_with('{') => "expected an object that starts with `{`",
        cause => cause,
    };
    Fault::new(line_start + error.column().saturating_sub(1), cause)
}

/// An id as it goes into results: on one line, and safe to print.
pub(super) fn tidy_id(id: &RawValue) -> Result<Box<RawValue>, String> {
    let mut json = Cow::from(id.get());
    if json.len() > MAX_ID_BYTES {
        return Err(format!("the `id` is longer than {MAX_ID_BYTES} bytes, the limit"));
    }
    if json.starts_with(['[', '{']) {
        serde_json::from_str::<Skip>(&json).map_err(|error| syntax_fault(&json, &error).cause)?;
        json = json.replace(['\n', '\r', '\t'], "").into();
    }
    match text::printable(&json) {
        Cow::Borrowed(same) if same.len() == id.get().len() => Ok(id.to_owned()),
        tidy => RawValue::from_string(tidy.into_owned()).map_err(|error| error.to_string()),
    }
}

/// An id in a drawing is JSON if it parses as that, and else a string.
pub(super) fn id_from_text(text: &str) -> Option<Box<RawValue>> {
    let parsed = serde_json::from_str(text).ok().and_then(|id| tidy_id(id).ok());
    parsed.or_else(|| tidy_id(&serde_json::value::to_raw_value(text).ok()?).ok())
}

pub(super) fn id_to_text(id: &RawValue) -> String {
    let bare = id.get().trim_matches('"').trim();
    if id_from_text(bare).is_some_and(|same| same.get() == id.get()) { bare } else { id.get() }.to_owned()
}

pub(super) fn check_goals(puzzle: &Puzzle) -> Result<(), String> {
    match puzzle.goals().len() {
        0 => Err("a board with no food".into()),
        goals if goals.max(puzzle.closed().len()) > MAX_LIST => {
            Err(format!("more than {MAX_LIST} goals or closed cells"))
        }
        _ => Ok(()),
    }
}

pub(super) fn write(case: &Case) -> Result<String, String> {
    let (puzzle, mut line) = (&case.puzzle, String::from("{"));
    check_goals(puzzle)?;
    let _ = case.id.as_ref().map(|id| write!(line, "\"id\":{id},"));
    line += "\"map\":[";
    for row in puzzle.grid().draw([]).lines() {
        line.extend(["\"", row, "\","]);
    }
    line.pop();
    line.push(']');
    let mut field =
        |name, value: serde_json::Result<String>| line.extend([",\"", name, "\":", &value.unwrap_or_default()]);
    field("snake", serde_json::to_string(puzzle.snake()));
    match puzzle.goals() {
        [goal] => field("goal", serde_json::to_string(goal)),
        goals => field("goals", serde_json::to_string(goals)),
    }
    field("tail", serde_json::to_string(puzzle.tail().name()));
    if !puzzle.closed().is_empty() {
        let closed: Vec<_> = puzzle.closed().iter().map(|&(Cell { row, col }, opens)| [row, col, opens]).collect();
        field("closed", serde_json::to_string(&closed));
    }
    for (name, on) in [("wrap", puzzle.wraps()), ("safe", puzzle.is_safe())] {
        if on {
            field(name, Ok("true".into()));
        }
    }
    Ok(line + "}\n")
}
