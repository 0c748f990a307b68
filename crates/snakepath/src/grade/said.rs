//! A bare answer: a number of moves, a route, or a word.

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

use super::cells::{self, Pair, Step};
use super::wrapping;
use crate::format::text;
use crate::{Route, RouteError, Verdict};

#[derive(Clone, Debug)]
pub enum Said {
    Moves(usize),
    Route(Route),
    /// The head's cells, which only the puzzle can turn into moves.
    Cells(Vec<Pair>),
    Unreachable,
    Stopped,
}

impl Said {
    /// Reads all of `words`, or all that their wrappers hold.
    pub fn read(words: &str) -> Result<Self, RouteError> {
        Self::read_bare(words.trim()).or_else(|_| Self::read_bare(wrapping::unwrap(words)))
    }

    fn read_bare(words: &str) -> Result<Self, RouteError> {
        match text::number(words.as_bytes()) {
            Some(moves) => Ok(Self::Moves(moves)),
            None if words == "-1" || words.eq_ignore_ascii_case("unreachable") => Ok(Self::Unreachable),
            None if words.eq_ignore_ascii_case("stopped") => Ok(Self::Stopped),
            None => words.parse().map(Self::Route).or_else(|error| cells::read(words).map(Self::Cells).ok_or(error)),
        }
    }

    pub fn into_move(self) -> Result<crate::Direction, Verdict> {
        match self {
            Self::Route(route) if route.len() == 1 => Ok(route.moves[0]),
            _ => Err(Verdict::Unreadable("`move` is one move, such as L".into())),
        }
    }

    pub fn into_route(self) -> Result<Route, Verdict> {
        if let Self::Route(route) = self {
            Ok(route)
        } else {
            Err(Verdict::Unreadable("expected moves, such as LUUR".into()))
        }
    }
}

impl<'de> Deserialize<'de> for Said {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(Self::Unreachable)
    }
}

impl<'de> Visitor<'de> for Said {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a route, a number of moves, or -1")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Self, E> {
        Ok(Self::Unreachable)
    }

    fn visit_u64<E: de::Error>(self, moves: u64) -> Result<Self, E> {
        Ok(Self::Moves(moves.try_into().unwrap_or(usize::MAX)))
    }

    fn visit_i64<E: de::Error>(self, moves: i64) -> Result<Self, E> {
        match moves {
            0.. => self.visit_u64(moves as u64),
            -1 => Ok(Self::Unreachable),
            _ => Err(E::invalid_value(de::Unexpected::Signed(moves), &self)),
        }
    }

    fn visit_f64<E: de::Error>(self, moves: f64) -> Result<Self, E> {
        if moves.fract() == 0.0 {
            self.visit_i64(moves as i64)
        } else {
            Err(E::invalid_value(de::Unexpected::Float(moves), &self))
        }
    }

    fn visit_str<E: de::Error>(self, words: &str) -> Result<Self, E> {
        Self::read(words).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self, A::Error> {
        let (mut moves, mut cells) = (Vec::new(), Vec::new());
        while let Some(step) = list.next_element()? {
            match step {
                Step::Move(direction) if cells.is_empty() => moves.push(direction),
                Step::Cell(cell) if moves.is_empty() => cells.push(cell),
                _ => {
                    let (number, wanted) =
                        (moves.len() + cells.len() + 1, if cells.is_empty() { "move" } else { "cell" });
                    return Err(de::Error::custom(format!("item {number} of the list is not one {wanted}")));
                }
            }
        }
        Ok(if cells.is_empty() { Self::Route(Route::new(moves)) } else { Self::Cells(cells) })
    }
}
