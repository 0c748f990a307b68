//! The move rule that every engine shares.
//!
//! The body is the last `length` cells that the head was on. So a walk of the head is legal when it keeps off the
//! walls, enters no cell before that opens, and leaves at least [`gap`] moves between two visits to one cell.

/// Whether the head may enter the cell that the tail is about to leave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tail {
    /// It may, as in most games, CDOJ 709 and Codeforces 225D.
    #[default]
    Vacates,
    /// It may not, as in POJ 1324.
    Blocks,
}

impl Tail {
    /// `vacates` or `blocks`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Vacates => "vacates",
            Self::Blocks => "blocks",
        }
    }
}

impl std::str::FromStr for Tail {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let tail = [Self::Vacates, Self::Blocks].into_iter().find(|tail| tail.name().eq_ignore_ascii_case(name));
        tail.ok_or_else(|| format!("the tail rule is \"vacates\" or \"blocks\", not {name:?}"))
    }
}

/// The fewest moves between two visits to one cell, for a snake of `length` (owed growth included) that `eats` or not
/// on the second visit.
#[inline]
pub(crate) fn gap(length: u32, tail: Tail, eats: bool) -> u32 {
    length + u32::from(tail == Tail::Blocks || length == 2 || eats)
}
