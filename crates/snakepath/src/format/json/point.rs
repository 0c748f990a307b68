//! A cell as JSON has it: a pair or an object, in the user's axes, perhaps with a third number.

use std::fmt;

use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::values::{Text, Whole};
use crate::{Axes, Cell, Grid, Puzzle};

/// What the third number of a point is.
pub const PLAIN: usize = 0;
pub const OPENS: usize = 1;
pub const RANK: usize = 2;
pub const DAMAGE: usize = 3;
/// For each of those, its name in an object, and how the list is written.
const THIRDS: [(&str, &str); 4] = [
    ("", "a cell as [row, col]"),
    ("opens", "a closed cell as [row, col, move]"),
    ("rank", "food as [row, col] or [row, col, rank]"),
    ("damage", "a hazard as [row, col, damage]"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Pair,
    RowCol,
    Xy,
}

#[derive(Clone, Copy, Debug)]
pub struct Point<const THIRD: usize = PLAIN> {
    pair: [i32; 2],
    pub third: i32,
    form: Form,
}

impl<const THIRD: usize> Point<THIRD> {
    /// The cell, or what is wrong with it; `what` names it.
    #[inline]
    pub fn cell(self, grid: &Grid, axes: Axes, what: impl FnOnce() -> String) -> Result<Cell, String> {
        let cell = if self.form == Form::RowCol { Axes::RowCol } else { axes }
            .read(self.pair.map(|at| at as u32), grid.rows());
        if grid.contains(cell) && (self.form != Form::Xy || axes != Axes::RowCol) {
            Ok(cell)
        } else {
            Err(self.fault(grid, axes, &what()))
        }
    }

    #[cold]
    fn fault(self, grid: &Grid, axes: Axes, what: &str) -> String {
        let (pair, (rows, cols)) = (self.pair, grid.size());
        match (self.form, axes) {
            (Form::Xy, Axes::RowCol) => {
                "a cell with `x` and `y` needs `axes`: \"x-y\" if y counts downward, or \"x-y-up\" if it counts upward"
                    .into()
            }
            (Form::RowCol, _) | (_, Axes::RowCol) => {
                let fits_swapped =
                    grid.contains(Axes::Xy.read(pair.map(|at| at as u32), rows)) && self.form == Form::Pair;
                let hint = if fits_swapped { "; cells are [row, col] unless `axes` is \"x-y\"" } else { "" };
                format!(
                    "{what} {pair:?} is off the board of {rows} x {cols}: rows go from 0 to {}, columns to {}{hint}",
                    rows - 1,
                    cols - 1
                )
            }
            _ => format!(
                "{what} {pair:?} is off the board, which is {cols} wide and {rows} high: x goes from 0 to {}, y to {}",
                cols - 1,
                rows - 1
            ),
        }
    }
}

impl<'de, const THIRD: usize> Deserialize<'de> for Point<THIRD> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(Self { pair: [0; 2], third: 0, form: Form::Pair })
    }
}

impl<'de, const THIRD: usize> Visitor<'de> for Point<THIRD> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(THIRDS[THIRD].1)
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        let miscount = |found: &str| de::Error::custom(format!("expected {}, but found {found}", THIRDS[THIRD].1));
        self.pair[0] = list.next_element::<Whole>()?.ok_or_else(|| miscount("an empty list"))?.0;
        self.pair[1] = list.next_element::<Whole>()?.ok_or_else(|| miscount("one number"))?.0;
        if THIRD != PLAIN {
            match list.next_element::<Third<THIRD>>()? {
                Some(third) => self.third = third.0,
                None if THIRD == RANK => return Ok(self),
                None => return Err(miscount("two numbers")),
            }
        }
        list.next_element::<IgnoredAny>()?.map_or(Ok(self), |_| Err(miscount("a longer list")))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self, A::Error> {
        let (third, mut values) = (THIRDS[THIRD].0, [None; 5]);
        let wrong_fields = || {
            let more = if THIRD == PLAIN { String::new() } else { format!(", and `{third}`") };
            de::Error::custom(format!("a cell as an object has `row` and `col`, or `x` and `y`{more}"))
        };
        while let Some(Text(name)) = object.next_key()? {
            let index = ["row", "col", "x", "y", third]
                .iter()
                .position(|known| !known.is_empty() && known.eq_ignore_ascii_case(&name));
            let value =
                index.map(|index| &mut values[index]).filter(|value| value.is_none()).ok_or_else(wrong_fields)?;
            *value = Some(if index == Some(4) {
                object.next_value::<Third<THIRD>>()?.0
            } else {
                object.next_value::<Whole>()?.0
            });
        }
        let third = values[4].or(matches!(THIRD, PLAIN | RANK).then_some(0)).ok_or_else(wrong_fields)?;
        match values {
            [Some(row), Some(col), None, None, _] => Ok(Self { pair: [row, col], third, form: Form::RowCol }),
            [None, None, Some(x), Some(y), _] => Ok(Self { pair: [x, y], third, form: Form::Xy }),
            _ => Err(wrong_fields()),
        }
    }
}

/// A whole number or, for a closed cell, `"never"`.
struct Third<const THIRD: usize>(i32);

impl<'de, const THIRD: usize> Deserialize<'de> for Third<THIRD> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(Self(0))
    }
}

impl<const THIRD: usize> Visitor<'_> for Third<THIRD> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if THIRD == OPENS { "a whole number or \"never\"" } else { "a whole number" })
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self, E> {
        self.visit_f64(number as f64)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self, E> {
        // No number stands for "never": one that is too great stays so.
        let most = if THIRD == OPENS { Puzzle::MAX_OPENING as i32 + 1 } else { i32::MAX };
        Whole(0).visit_f64(number).map(|whole| Self(whole.0.min(most)))
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Self, E> {
        let is_never = THIRD == OPENS && word.eq_ignore_ascii_case("never");
        if is_never { Ok(Self(Puzzle::NEVER as i32)) } else { Err(E::invalid_type(de::Unexpected::Str(word), &self)) }
    }
}
