//! What becomes of each first move.

use std::ops::Index;

use crate::{Direction, Escape, Limit, Outcome, Outlook, Tally};

/// What becomes of a snake after a first move, as far as room goes: goals count only as food, and health not at all,
/// unless the move itself starves the snake.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fate {
    /// Every continuation ends.
    Dies,
    /// This continuation, played after the first move, goes on for ever.
    Survives(Escape),
    /// A limit was reached first.
    Unknown(Limit),
}

impl Fate {
    /// `dies`, `survives` or `unknown`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Dies => "dies",
            Self::Survives(_) => "survives",
            Self::Unknown(_) => "unknown",
        }
    }

    /// The limit that left it unknown.
    pub const fn limit(&self) -> Option<Limit> {
        if let Self::Unknown(limit) = self { Some(*limit) } else { None }
    }
}

/// What is known of one legal first move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FirstMove {
    /// Whether the snake can go on for ever.
    pub fate: Fate,
    /// The shortest route that starts with this move, the move included.
    pub outcome: Outcome,
    /// If it dies: the most moves that the snake can still make, this one included. It is 0 if this move starves it.
    pub lasts: Option<Tally>,
    /// In a game of Battlesnake, which is a puzzle with rivals or with a [`crate::Ruleset`]: how it fares there.
    pub outlook: Option<Outlook>,
}

/// All four first moves. Index it by [`Direction`]; an illegal move is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves {
    pub(crate) options: [Option<FirstMove>; 4],
    pub(crate) best: Option<Direction>,
    pub(crate) last_resort: Option<Direction>,
    pub(crate) depth: Option<u32>,
    /// What cut the search of a battle short.
    pub(crate) battle_limit: Option<Limit>,
    pub(crate) nodes: u64,
}

impl Moves {
    /// The legal moves.
    pub fn legal(&self) -> impl Iterator<Item = (Direction, &FirstMove)> {
        Direction::ALL.into_iter().filter_map(|direction| Some((direction, self[direction].as_ref()?)))
    }

    /// The move to play, if any is legal: the one with the best fate, then the shortest route, then the longest life.
    /// In a tour the route comes before the fate. In a game of Battlesnake it is what a search of that game prefers.
    pub fn best(&self) -> Option<Direction> {
        self.best
    }

    /// The move to send to a game that wants one even if none is legal: the best, or else one into a rival, which may die
    /// on the same turn, or else up.
    pub fn best_or_last_resort(&self) -> Direction {
        self.best.or(self.last_resort).unwrap_or(Direction::Up)
    }

    /// In a game of Battlesnake, the turns that the search looked ahead along its best lines.
    pub fn depth(&self) -> Option<u32> {
        self.depth
    }

    /// A limit that left something unsettled, or that cut the search of a game of Battlesnake short.
    pub fn limit(&self) -> Option<Limit> {
        let unsettled = self.legal().find_map(|(_, first)| {
            first.fate.limit().or(first.outcome.limit()).or(first.lasts.and_then(|lasts| lasts.limit))
        });
        unsettled.or(self.battle_limit)
    }

    /// The positions examined, for all four together.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

impl Index<Direction> for Moves {
    type Output = Option<FirstMove>;

    fn index(&self, direction: Direction) -> &Self::Output {
        &self.options[direction as usize]
    }
}
