//! A bare answer: a number of moves, a route, or a word.

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

use super::wrapping;
use crate::format::text;
use crate::route::RouteError;
use crate::{Claim, Route, Verdict};

#[derive(Clone, Debug)]
pub enum Said {
    Moves(usize),
    Route(Route),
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
            None => words.parse().map(Self::Route),
        }
    }

    pub fn into_claim(self) -> Claim {
        match self {
            Self::Moves(moves) => Claim::Shortest { moves, route: None },
            Self::Route(route) => route.into(),
            Self::Unreachable => Claim::Unreachable,
            Self::Stopped => Claim::Stopped { lower_bound: 0, route: None },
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
        let mut moves = Vec::with_capacity(32);
        while let Some(item) = list.next_element()? {
            match item {
                Self::Route(step) if step.len() == 1 => moves.extend(step.moves()),
                _ => return Err(de::Error::custom(format!("item {} of the list is not one move", moves.len() + 1))),
            }
        }
        Ok(Self::Route(Route::new(moves)))
    }
}
