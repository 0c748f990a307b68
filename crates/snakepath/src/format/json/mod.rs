//! A puzzle as a JSON object.

mod fields;
mod frame;
mod map;
mod point;
pub mod values;

use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

pub use self::fields::{FIELDS, Fields, Refused};
pub use self::frame::Framer;
pub use self::map::WallValues;
use self::values::Text;
pub use self::values::reword;
use super::case::{Case, Maps};
use super::error::{Fault, first_unsayable};
use super::id;
use crate::{Axes, Cell, Puzzle};

pub fn as_text(bytes: &[u8]) -> Result<&str, Fault> {
    if bytes.is_empty() {
        return Err(Fault::new(0, "the file ends before the array's closing `]`"));
    }
    str::from_utf8(bytes).map_err(|error| Fault::new(error.valid_up_to(), "this is not UTF-8 or UTF-16 text"))
}

/// Reads one object into `case`.
pub fn parse(text: &str, maps: &dyn Maps, case: &mut Case) -> Result<(), Fault> {
    let fields: Fields<'_, &RawValue> =
        read(text).inspect_err(|_| case.id = find_id(text).and_then(|id| id::tidy(id).ok()))?;
    case.id = fields.id.map(id::tidy).transpose().map_err(|error| place(text, ("id", error)))?;
    case.meta = fields.meta.map(id::on_one_line).transpose().map_err(|error| place(text, ("meta", error)))?;
    case.puzzle = fields.build(maps).map_err(|refused| place(text, refused))?;
    Ok(())
}

/// Puts a fault at its field.
pub fn place(text: &str, (field, cause): (&str, impl fmt::Display)) -> Fault {
    Fault::new(text.find(&format!("\"{field}\"")).unwrap_or(0), cause)
}

#[inline]
pub fn read<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Fault> {
    serde_json::from_str(text).map_err(|error| explain::<T>(text, &error))
}

/// Reads the text again, to learn which value the error is in.
#[cold]
fn explain<'a, T: Deserialize<'a>>(text: &'a str, error: &serde_json::Error) -> Fault {
    let traced = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(text));
    let path = traced.err().filter(|_| error.is_data()).map(|error| error.path().to_string());
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let (at, message) = (line_start + error.column().saturating_sub(1), error.to_string());
    let cause = match message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause) {
        _ if error.is_eof() => "the object is cut off",
        "recursion limit exceeded" => "the JSON is nested more than 127 deep, the limit",
        "expected value" | "expected ident" if !text.starts_with('{') => "expected an object that starts with `{`",
        "expected value" | "key must be a string" => match text.as_bytes().get(at) {
            Some(b'\'') => "JSON takes double quotes, not single ones",
            Some(b'(') => "JSON has lists in square brackets, not round ones",
            Some(b'T' | b'F' | b'N') => "JSON writes true, false and null in small letters",
            Some(b'/' | b'#') => "JSON has no comments",
            _ if message.starts_with("key") => "a field's name needs double quotes",
            _ => "expected a value here",
        },
        "trailing comma" => "JSON allows no comma before a closing bracket",
        cause => cause,
    };
    Fault::new(at, reword(&path.unwrap_or_default(), cause))
}

/// Calls `visit` with each field of an object, as far as it can be read.
fn for_each_field<'a>(text: &'a str, visit: impl FnMut(&str, Option<&'a RawValue>)) {
    struct Each<F>(F);

    impl<'de, F: FnMut(&str, Option<&'de RawValue>)> Visitor<'de> for Each<F> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<(), A::Error> {
            while let Some(Text(name)) = object.next_key()? {
                let value = object.next_value();
                self.0(&name, value.as_ref().ok().copied());
                value?;
            }
            Ok(())
        }
    }
    let _ = serde_json::Deserializer::from_str(text).deserialize_map(Each(visit));
}

/// The value of a field of an object that may be invalid.
pub fn find_field<'a>(text: &'a str, wanted: &str) -> Option<&'a RawValue> {
    let mut found = None;
    for_each_field(text, |name, value| found = found.or(value.filter(|value| name == wanted && value.get() != "null")));
    found
}

fn find_id(text: &str) -> Option<&RawValue> {
    find_field(text, "id")
}

pub fn has_field(text: &str, is_wanted: impl Fn(&str) -> bool) -> bool {
    let mut found = false;
    for_each_field(text, |name, _| found |= is_wanted(name));
    found
}

/// Refuses what no format can write so that it reads back.
pub fn check_limits(puzzle: &Puzzle) -> Result<(), String> {
    let lists = [puzzle.goals().len(), puzzle.closed().len(), puzzle.hazards().len()];
    first_unsayable([
        (lists.into_iter().any(|list| list > fields::MAX_LIST), "more than a million goals, closed cells or hazards"),
        (puzzle.health().is_some() && puzzle.full_health() > i32::MAX as u32, "so great a health"),
    ])
}

/// The move at which a cell opens, as files write it.
#[derive(Clone, Copy, Debug)]
pub struct Opens(pub u32);

impl fmt::Display for Opens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == Puzzle::NEVER { f.write_str("never") } else { self.0.fmt(f) }
    }
}

impl Serialize for Opens {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 == Puzzle::NEVER { serializer.collect_str(self) } else { serializer.serialize_u32(self.0) }
    }
}

type Pair = [u32; 2];

#[derive(Serialize)]
struct Written<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a RawValue>,
    map: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    axes: Option<&'static str>,
    snake: Vec<Pair>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Pair>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goals: Option<Vec<Pair>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    food: Option<Vec<WrittenFood>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    queue: Option<Vec<Pair>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    growth: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pose: Option<Vec<Pair>>,
    tail: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    closed: Vec<(u32, u32, Opens)>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    wrap: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    safe: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    health: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    full_health: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hazards: Vec<(u32, u32, i32)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rivals: Vec<WrittenRival>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ruleset: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    meta: Option<&'a RawValue>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum WrittenFood {
    Plain(Pair),
    Ranked(u32, u32, u32),
}

#[derive(Serialize)]
struct WrittenRival {
    snake: Vec<Pair>,
    #[serde(skip_serializing_if = "Option::is_none")]
    health: Option<u32>,
}

pub fn write(case: &Case) -> Result<String, String> {
    let (puzzle, map) = (&case.puzzle, case.puzzle.grid().draw([]));
    check_limits(puzzle)?;
    let pair = |cell: Cell| puzzle.axes().write(cell, puzzle.grid().rows());
    let pairs = |cells: &[Cell]| cells.iter().map(|&cell| pair(cell)).collect::<Vec<_>>();
    let food = puzzle.food().iter().map(|food| match (pair(food.cell), food.rank) {
        (pair, 0) => WrittenFood::Plain(pair),
        ([first, second], rank) => WrittenFood::Ranked(first, second, rank),
    });
    let (goal, goals) = match puzzle.goals() {
        [] if puzzle.ends_anywhere() || puzzle.pose().is_some() => (None, None),
        &[goal] => (Some(pair(goal)), None),
        goals => (None, Some(pairs(goals))),
    };
    let written = Written {
        id: case.id.as_deref(),
        map: map.lines().collect(),
        axes: (puzzle.axes() != Axes::RowCol).then_some(puzzle.axes().name()),
        snake: pairs(puzzle.snake()),
        goal,
        goals,
        food: puzzle.is_tour().then(|| food.collect()),
        queue: puzzle.states_queue().then(|| pairs(puzzle.queue())),
        growth: puzzle.stated_growth(),
        pose: puzzle.pose().map(pairs),
        tail: puzzle.tail().name(),
        closed: puzzle.doors().iter().map(|&(cell, opens)| (pair(cell)[0], pair(cell)[1], Opens(opens))).collect(),
        wrap: puzzle.wraps(),
        safe: puzzle.is_safe(),
        health: puzzle.health(),
        full_health: puzzle.unusual_full_health(),
        ruleset: puzzle.stated_ruleset(),
        hazards: puzzle.hazards().iter().map(|&(cell, damage)| (pair(cell)[0], pair(cell)[1], damage)).collect(),
        rivals: puzzle
            .rivals()
            .iter()
            .map(|rival| WrittenRival { snake: pairs(&rival.snake), health: rival.health })
            .collect(),
        meta: case.meta.as_deref(),
    };
    serde_json::to_string(&written).map(|line| line + "\n").map_err(|error| error.to_string())
}
