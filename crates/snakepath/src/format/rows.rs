//! Rows of marks, as drawn boards and CDOJ files have them.

use std::borrow::Cow;

use super::text;

pub const BLANK: &str = "a blank is no cell; write '.' for floor";

/// The marks of a row, without any blanks between them. A row of the `expected` width has none.
#[inline]
pub fn marks(line: &[u8], expected: usize) -> Cow<'_, [u8]> {
    if line.len() == expected {
        line.into()
    } else {
        line.iter().copied().filter(|&mark| !text::is_blank(mark)).collect()
    }
}

/// The byte of a mark in the row that starts at `start`.
#[cold]
pub fn place(text: &[u8], start: usize, col: usize) -> usize {
    (start..text.len()).filter(|&at| !text::is_blank(text[at])).nth(col).unwrap_or(start)
}
