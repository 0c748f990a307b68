//! Lines and words of plain text, and users' text made fit for a message.

use std::borrow::Cow;
use std::num::NonZero;
use std::ops::Range;

use wide::u8x16;

/// Spaces and control characters all separate; that takes in the Ctrl-Z that ends a DOS file.
#[inline]
pub fn is_blank(byte: u8) -> bool {
    byte <= b' '
}

/// The first byte from `at` on that is not blank.
#[inline]
pub fn skip_blanks(text: &[u8], at: usize) -> usize {
    at + text[at..].iter().take_while(|&&byte| is_blank(byte)).count()
}

pub fn count_lines(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}

/// The line from `start` to `end` without the blanks round it.
#[inline]
pub fn trim(text: &[u8], start: usize, end: usize) -> Range<usize> {
    let start = skip_blanks(&text[..end], start);
    start..end - text[start..end].iter().rev().take_while(|&&byte| is_blank(byte)).count()
}

/// The lines that hold anything, trimmed.
pub fn lines(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let line = move || {
        let from = Some(skip_blanks(text, start)).filter(|&from| from < text.len())?;
        start = line_end(text, from);
        Some(trim(text, from, start))
    };
    std::iter::from_fn(line)
}

/// The first line break from `at` on, or the end. Most lines are shorter than a call of `memchr` is worth.
#[inline]
fn line_end(text: &[u8], at: usize) -> usize {
    let find = |&start: &[u8; 16]| {
        let start = u8x16::from_array(start);
        NonZero::new((start.simd_eq(u8x16::splat(b'\n')) | start.simd_eq(u8x16::splat(b'\r'))).to_bitmask())
    };
    let near = text[at..].first_chunk().and_then(find).map(|breaks| breaks.trailing_zeros() as usize);
    near.or_else(|| memchr::memchr2(b'\n', b'\r', &text[at..])).map_or(text.len(), |found| at + found)
}

/// The runs of bytes between blanks.
pub fn words(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = skip_blanks(text, end);
        end = start + text[start..].iter().take_while(|&&byte| !is_blank(byte)).count();
        (end > start).then_some(start..end)
    })
}

/// A run of digits as a number; one too great for any limit gives the greatest.
pub fn number(word: &[u8]) -> Option<usize> {
    let digits = (!word.is_empty()).then_some(word)?;
    digits.iter().try_fold(0usize, |number, &digit| {
        digit.is_ascii_digit().then(|| number.saturating_mul(10).saturating_add(usize::from(digit - b'0')))
    })
}

/// The character that starts at `at`.
pub fn char_at(text: &[u8], at: usize) -> char {
    String::from_utf8_lossy(&text[at..text.len().min(at + 4)]).chars().next().unwrap_or(' ')
}

/// Finds whole lines in text that arrives in pieces, and reads no byte twice.
#[derive(Default)]
pub struct LineScan {
    /// Where the next line starts.
    pub start: usize,
    searched: usize,
}

impl LineScan {
    /// The next whole line, trimmed. It may be empty.
    #[inline]
    pub fn next(&mut self, text: &[u8]) -> Option<Range<usize>> {
        let end = line_end(text, self.searched);
        let after = match text[end..] {
            [b'\r', b'\n', ..] => end + 2,
            [b'\n', ..] | [b'\r', _, ..] => end + 1,
            _ => {
                self.searched = end;
                return None;
            }
        };
        self.searched = after;
        Some(trim(text, std::mem::replace(&mut self.start, after), end))
    }
}

/// `text` with each character that could steer a terminal, or reorder a line, written as an escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.chars().any(steers) {
        return text.into();
    }
    text.chars().map(|c| if steers(c) { format!("\\u{:04x}", c as u32) } else { c.to_string() }).collect()
}

fn steers(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

pub fn clip(text: &str, most: usize) -> Cow<'_, str> {
    text.char_indices().nth(most).map_or(text.into(), |(end, _)| format!("{}...", &text[..end]).into())
}

/// A word of the input, short enough to quote.
pub fn quote(word: &[u8]) -> String {
    format!("{:?}", clip(&String::from_utf8_lossy(&word[..word.len().min(100)]), 24))
}

/// The part of a line round byte `at`, and the number of its characters before that byte.
pub fn excerpt(text: &[u8], at: usize) -> Option<(String, usize)> {
    const REACH: usize = 48;
    let start = memchr::memrchr2(b'\n', b'\r', &text[..at]).map_or(0, |found| found + 1);
    let end = line_end(text, at);
    let (from, to) = (start.max(at.saturating_sub(REACH)), end.min(at + REACH));
    let show = |bytes| printable(&String::from_utf8_lossy(bytes).replace('\t', " ")).into_owned();
    let dots = |cut| if cut { "..." } else { "" };
    let before = format!("{}{}", dots(from > start), show(&text[from..at]));
    (end > start).then(|| (format!("{before}{}{}", show(&text[at..to]), dots(to < end)), before.chars().count()))
}

/// "; did you mean `x`?" for the known name nearest to `name`, or else the list of them.
pub fn suggest(name: &str, known: &[&str]) -> String {
    let name = clip(name, 40).to_lowercase();
    let likeness = |other: &str| strsim::jaro_winkler(&name, other);
    // A short name is like any long one that has its letters.
    let is_of_like_length = |other: &&&str| 2 * other.len() >= name.len() || name.starts_with(**other);
    match known
        .iter()
        .filter(is_of_like_length)
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .filter(|best| likeness(best) > 0.78)
    {
        Some(best) => format!("; did you mean `{best}`?"),
        None => format!("; the known ones are {}", known.join(", ")),
    }
}
