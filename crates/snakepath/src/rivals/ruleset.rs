//! The kinds of Battlesnake game.

use std::fmt;

use crate::{Cell, Grid, NameError, Puzzle};

/// What a game of Battlesnake adds to a puzzle's rules. It bears on a [`crate::Battle`] and on the choice of a move,
/// never on a fate or a route. As text it is its name, and for royale perhaps its shrink:
///
/// ```
/// use snakepath::{Ruleset, Shrink};
///
/// assert_eq!("royale next 7 every 20 damage 14".parse(), Ok(Ruleset::Royale(Shrink { next: 7, every: 20, damage: 14 })));
/// assert_eq!("royale".parse(), Ok(Ruleset::Royale(Shrink::USUAL)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ruleset {
    /// Nothing. Without rivals, the best move is the one toward the goal.
    #[default]
    Standard,
    /// The snake is to live long, so it eats only when it must.
    Solo,
    /// Every snake grows and is fed on every turn.
    Constrictor,
    /// Hazards close in from the sides.
    Royale(Shrink),
}

/// When royale turns the outermost row or column on one side of the safe cells into hazards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shrink {
    /// The turns that are still played before the next shrink.
    pub next: u32,
    /// The turns from one shrink to the next.
    pub every: u32,
    /// The damage of a new hazard.
    pub damage: i32,
}

impl Shrink {
    /// The official command's defaults, at the start of a game.
    pub const USUAL: Self = Self { next: 25, every: 25, damage: 14 };
}

impl Ruleset {
    /// `standard`, `solo`, `constrictor` or `royale`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Solo => "solo",
            Self::Constrictor => "constrictor",
            Self::Royale(_) => "royale",
        }
    }

    /// The same game, `turns` turns later.
    #[inline]
    pub(crate) fn after(self, turns: u32) -> Self {
        let Self::Royale(shrink) = self else { return self };
        let (next, every) = (shrink.next.max(1), shrink.every.max(1));
        let next = if turns < next { next - turns } else { every - (turns - next) % every };
        Self::Royale(Shrink { next, ..shrink })
    }

    /// The growth that each snake of a puzzle owes beyond its true length. A snake that grows on every move never moves
    /// its tail, as if it owed as much growth as the board has room.
    fn extra_growth(self, grid: &Grid) -> usize {
        let cells = (grid.rows() * grid.cols()) as usize;
        if self == Self::Constrictor { cells.min(Puzzle::MAX_LENGTH / 2) } else { 0 }
    }

    /// A body as a puzzle's snake, with that growth.
    pub(crate) fn with_extra_growth(self, mut body: Vec<Cell>, grid: &Grid) -> Vec<Cell> {
        if let Some(&tail) = body.last() {
            body.resize(body.len() + self.extra_growth(grid), tail);
        }
        body
    }

    /// A puzzle's snake without that growth, if it has it.
    pub(crate) fn true_body<'a>(self, snake: &'a [Cell], grid: &Grid) -> &'a [Cell] {
        let repeats = snake.iter().rev().skip(1).take_while(|&cell| Some(cell) == snake.last()).count();
        let extra = self.extra_growth(grid);
        if repeats < extra { snake } else { &snake[..snake.len() - extra] }
    }
}

impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Royale(Shrink { next, every, damage }) => {
                write!(f, "royale next {next} every {every} damage {damage}")
            }
            _ => f.write_str(self.name()),
        }
    }
}

impl std::str::FromStr for Ruleset {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        const CHOICES: &str = "the ruleset is \"standard\", \"solo\", \"constrictor\", \"royale\", or a royale with \
                               turns from 1 up, such as \"royale next 7 every 25 damage 14\"";
        let all = [Self::Standard, Self::Solo, Self::Constrictor, Self::Royale(Shrink::USUAL)];
        read_shrink(text)
            .map_or_else(|| NameError::find(text, CHOICES, &all, Self::name), |shrink| Ok(Self::Royale(shrink)))
    }
}

fn read_shrink(text: &str) -> Option<Shrink> {
    let text = text.to_ascii_lowercase();
    let words: Vec<_> = text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect();
    let ["royale", "next", next, "every", every, "damage", damage] = words[..] else { return None };
    let turns = |word: &str| word.parse().ok().filter(|&turns| turns > 0);
    Some(Shrink { next: turns(next)?, every: turns(every)?, damage: damage.parse().ok()? })
}
