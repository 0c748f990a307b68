//! The rows of a map: strings, or lists of letters, numbers or booleans.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::{Grid, Puzzle};

/// A message names no more values.
const MOST_NAMED: usize = 6;

/// The values other than 0 that an array of numbers has. With two of them it is an observation, with a snake or food drawn
/// in, and to take all of those for walls would answer another question.
#[derive(Clone, Debug, Default)]
pub struct WallValues(Vec<f64>);

impl WallValues {
    /// Notes a cell's value, and returns whether it is a wall.
    #[inline]
    pub fn is_wall(&mut self, value: f64) -> bool {
        if value != 0.0 && self.0.len() <= MOST_NAMED && !self.0.iter().any(|known| known.total_cmp(&value).is_eq()) {
            self.0.push(value);
        }
        value != 0.0
    }

    /// Refuses a map with more than one such value. One other than 1 may also be a mark for the goals.
    pub fn check(&self, puzzle: Option<&Puzzle>) -> Result<(), String> {
        let marks_goal = |puzzle: &Puzzle| {
            let mut targets =
                puzzle.goals().iter().chain(puzzle.queue()).copied().chain(puzzle.food().iter().map(|food| food.cell));
            targets.any(|cell| !puzzle.grid().is_open(cell))
        };
        match self.0[..] {
            [] | [1.0] => return Ok(()),
            [only] if !only.is_nan() && !puzzle.is_some_and(marks_goal) => return Ok(()),
            _ => {}
        }
        Err(self.refusal())
    }

    /// Refuses any value but 0 and 1, as the rows of a `map` must.
    pub fn check_binary(&self) -> Result<(), String> {
        if matches!(self.0[..], [] | [1.0]) { Ok(()) } else { Err(self.refusal()) }
    }

    fn refusal(&self) -> String {
        let mut values = [&[0.0], &self.0[..self.0.len().min(MOST_NAMED)]].concat();
        values.sort_by(f64::total_cmp);
        let (named, more) =
            (values.iter().map(f64::to_string).collect::<Vec<_>>().join(", "), self.0.len() > MOST_NAMED);
        format!(
            "the map has the values {named}{}, but a map is only floor (0) and walls (1); give the snake and the food in \
             their own fields",
            if more { " and more" } else { "" }
        )
    }
}

/// One row, as `.` and `#` or whatever letters it has.
#[derive(Debug, Default)]
pub struct Row<'a> {
    marks: Cow<'a, str>,
    values: WallValues,
}

impl AsRef<str> for Row<'_> {
    fn as_ref(&self) -> &str {
        &self.marks
    }
}

pub fn wall_values(rows: &[Row<'_>]) -> WallValues {
    let mut all = WallValues::default();
    rows.iter().flat_map(|row| &row.values.0).for_each(|&value| _ = all.is_wall(value));
    all
}

impl<'de> Deserialize<'de> for Row<'de> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Row<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a row: text such as \"..#\", or a list of 0 and 1")
    }

    #[inline]
    fn visit_borrowed_str<E: de::Error>(self, marks: &'de str) -> Result<Self, E> {
        Ok(Self { marks: marks.into(), ..self })
    }

    fn visit_str<E: de::Error>(self, marks: &str) -> Result<Self, E> {
        Ok(Self { marks: marks.to_owned().into(), ..self })
    }

    fn visit_bytes<E: de::Error>(self, marks: &[u8]) -> Result<Self, E> {
        self.visit_str(&String::from_utf8_lossy(marks))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        let mut marks = String::with_capacity(32);
        while let Some(mark) = list.next_element_seed(Mark(&mut self.values))? {
            if marks.len() > 4 * Grid::MAX_SIDE {
                return Err(de::Error::custom(format!("more than {} columns, the limit", Grid::MAX_SIDE)));
            }
            marks.push(mark);
        }
        Ok(Self { marks: marks.into(), ..self })
    }
}

/// Reads one cell of a list.
struct Mark<'a>(&'a mut WallValues);

impl<'de> de::DeserializeSeed<'de> for Mark<'_> {
    type Value = char;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<char, D::Error> {
        source.deserialize_any(self)
    }
}

impl Visitor<'_> for Mark<'_> {
    type Value = char;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one cell: 0 or 1, false or true, or \".\" or \"#\"")
    }

    #[inline]
    fn visit_f64<E: de::Error>(self, value: f64) -> Result<char, E> {
        Ok(if self.0.is_wall(value) { '#' } else { '.' })
    }

    #[inline]
    fn visit_u64<E: de::Error>(self, value: u64) -> Result<char, E> {
        self.visit_f64(value as f64)
    }

    #[inline]
    fn visit_i64<E: de::Error>(self, value: i64) -> Result<char, E> {
        self.visit_f64(value as f64)
    }

    fn visit_bool<E: de::Error>(self, is_wall: bool) -> Result<char, E> {
        self.visit_u64(is_wall.into())
    }

    fn visit_str<E: de::Error>(self, mark: &str) -> Result<char, E> {
        mark.parse().map_err(|_| E::invalid_value(de::Unexpected::Str(mark), &self))
    }

    fn visit_bytes<E: de::Error>(self, mark: &[u8]) -> Result<char, E> {
        self.visit_str(&String::from_utf8_lossy(mark))
    }
}
