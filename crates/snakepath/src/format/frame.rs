//! Where one case ends and the next starts.

use std::ops::Range;

use super::text;

/// The most text that one case may take.
pub const MAX_CASE_BYTES: usize = 64 << 20;

/// What a format finds at the start of some text.
pub enum Frame {
    /// A case; the search goes on from its end.
    Case(Range<usize>),
    /// A case after which nothing can be read.
    Last(Range<usize>),
    /// No whole case yet. The next call has the same text and more.
    More,
    End,
}

impl Frame {
    /// For text that holds no whole case.
    pub fn unfinished(text: &[u8], ended: bool) -> Self {
        match ended {
            false => Self::More,
            true if text::skip_blanks(text, 0) == text.len() => Self::End,
            true => Self::Last(0..text.len()),
        }
    }
}
