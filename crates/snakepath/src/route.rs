//! Sequences of moves.

use std::{fmt, str::FromStr};

use crate::Direction;

/// The moves that bring the head to a goal. It prints as letters. It parses from letters, from the words `up`,
/// `down`, `left` and `right`, or from arrows, with or without blanks and commas, and also as a JSON list of those.
///
/// ```
/// let route: snakepath::Route = "LUUR".parse()?;
/// assert_eq!((route.len(), route.to_string()), (4, "LUUR".into()));
/// assert_eq!("left, up, up, right".parse(), Ok(route));
/// # Ok::<(), String>(())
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

impl FromStr for Route {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let list = text.strip_prefix('[').and_then(|list| list.strip_suffix(']'));
        let (mut moves, mut has_arrows) = (Vec::with_capacity(text.len()), None);
        for item in list.unwrap_or(text).split(|c: char| c == ',' || c.is_whitespace()) {
            let unquoted = ['"', '\''].into_iter().find_map(|quote| item.strip_prefix(quote)?.strip_suffix(quote));
            let (item, before) = (unquoted.unwrap_or(item), moves.len());
            let refuse = |done: usize| {
                let item: String = item.chars().take(24).collect();
                format!("move {} is {item:?}; a move is U, D, L or R, a word such as \"up\", or an arrow", done + 1)
            };
            let word = Direction::ALL.into_iter().find(|way| way.name().eq_ignore_ascii_case(item));
            moves.extend(word);
            // The selector asks for an arrow's coloured form.
            for mark in item.chars().filter(|&mark| word.is_none() && mark != '\u{fe0f}') {
                moves.push(Direction::from_letter(mark).or_else(|| from_arrow(mark)).ok_or_else(|| refuse(before))?);
            }
            // Between words an arrow may mean "then", and a long item of a list may be a route of its own.
            let arrows = item.chars().filter(|_| word.is_none()).filter_map(from_arrow).count();
            if moves.len() > before
                && (*has_arrows.get_or_insert(arrows > 0) != (arrows > 0)
                    || (1..moves.len() - before).contains(&arrows))
            {
                return Err("a route is written in arrows or in letters and words, not in both".into());
            } else if list.is_some() && moves.len() > before + 1 {
                return Err(refuse(before));
            }
        }
        Ok(Self::new(moves))
    }
}

fn from_arrow(mark: char) -> Option<Direction> {
    match mark {
        '↑' | '⬆' | '^' => Some(Direction::Up),
        '↓' | '⬇' | 'v' => Some(Direction::Down),
        '←' | '⬅' | '<' => Some(Direction::Left),
        '→' | '➡' | '>' => Some(Direction::Right),
        _ => None,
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
