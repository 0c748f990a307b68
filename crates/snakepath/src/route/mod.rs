//! Sequences of moves.

mod spelling;

use std::fmt;

pub use self::spelling::RouteError;
pub(crate) use self::spelling::numbered_item;
use crate::Direction;

/// The moves that bring the head to a goal. It prints as letters. It parses from letters, from the words `up`,
/// `down`, `left` and `right`, or from arrows, with or without blanks and commas; from `L-U` or `L -> U`; and from
/// a JSON list, a numbered list or a list with bullets.
///
/// ```
/// let route: snakepath::Route = "LUUR".parse()?;
/// assert_eq!((route.len(), route.to_string()), (4, "LUUR".into()));
/// assert_eq!("left, up, up, right".parse(), Ok(route));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Route {
    pub(crate) moves: Vec<Direction>,
    // An empty cycle stands for no escape, so that a planner can reuse the memory.
    pub(crate) escape: Escape,
}

/// The proof that a snake can go on for ever: it plays `lead` once and then `cycle` without end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Escape {
    /// The moves to the start of the loop.
    pub lead: Vec<Direction>,
    /// One lap of the loop.
    pub cycle: Vec<Direction>,
}

impl Route {
    /// A route of these moves, with no escape.
    pub fn new(moves: Vec<Direction>) -> Self {
        Self { moves, escape: Escape::default() }
    }

    /// The same moves, followed by `escape`.
    pub fn with_escape(self, escape: Escape) -> Self {
        Self { escape, ..self }
    }

    /// The moves up to the goal.
    pub fn moves(&self) -> &[Direction] {
        &self.moves
    }

    /// The number of moves.
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// Whether the head starts on the goal.
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    /// How the snake lives on after a safe meal.
    pub fn escape(&self) -> Option<&Escape> {
        (!self.escape.cycle.is_empty()).then_some(&self.escape)
    }

    pub(crate) fn clear(&mut self) {
        self.moves.clear();
        self.escape.clear();
    }
}

impl Escape {
    /// The lead and then the loop, without end.
    pub fn moves(&self) -> impl Iterator<Item = Direction> + '_ {
        self.lead.iter().chain(self.cycle.iter().cycle()).copied()
    }

    pub(crate) fn clear(&mut self) {
        self.lead.clear();
        self.cycle.clear();
    }
}

pub(crate) fn letters(moves: &[Direction]) -> String {
    moves.iter().map(|direction| direction.letter()).collect()
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&letters(&self.moves))
    }
}

impl serde::Serialize for Route {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&letters(&self.moves))
    }
}

impl serde::Serialize for Escape {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("lead", letters(&self.lead)), ("loop", letters(&self.cycle))])
    }
}
