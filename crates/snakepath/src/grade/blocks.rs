//! Answers that take several lines of a file: a code fence, `<answer>` tags, a numbered list, or a label on a line of
//! its own with one of those or a line below it.

use std::ops::Range;

use super::wrapping::{CLOSING_TAG, FENCE, OPENING_TAG, after_label, strip_start};
use crate::format::text::LineScan;
use crate::route::numbered_item;

/// The lines of a text that hold anything, without the blanks round them.
#[derive(Clone)]
struct Lines<'t> {
    text: &'t str,
    /// Where the next line starts.
    at: usize,
}

impl<'t> Iterator for Lines<'t> {
    type Item = &'t str;

    fn next(&mut self) -> Option<&'t str> {
        loop {
            let (rest, mut scan) = (&self.text[self.at..], LineScan::default());
            let line = scan.next(rest.as_bytes())?;
            self.at += scan.start;
            if !line.is_empty() {
                return Some(&rest[line]);
            }
        }
    }
}

/// The end of the answer whose first line is `first`, if it goes on below. The next line starts at `next`.
pub fn end_of_block(text: &str, first: Range<usize>, next: usize) -> Option<usize> {
    let (first, mut lines) = (&text[first], Lines { text, at: next });
    let Some(after) = after_label(first).map(str::trim) else { return end_of_wrapper(first, lines) };
    if !after.is_empty() {
        return end_of_wrapper(after, lines);
    }
    // Another label or an object is the next puzzle's answer, and this one is blank.
    let below = lines.next().filter(|line| after_label(line).is_none() && !line.starts_with('{'))?;
    Some(end_of_wrapper(below, lines.clone()).unwrap_or(lines.at))
}

/// Whether the line `first`, which starts with a fence, opens one that holds JSON objects.
pub fn opens_objects(text: &str, first: Range<usize>, next: usize) -> bool {
    let inside = text[next..].trim_start();
    let is_bare = text[first][FENCE.len()..].trim().bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_bare && inside.strip_prefix('[').unwrap_or(inside).trim_start().starts_with('{')
}

fn end_of_wrapper(first: &str, mut lines: Lines<'_>) -> Option<usize> {
    if first.strip_prefix(FENCE).is_some_and(|rest| !rest.contains(FENCE)) {
        lines.find(|line| line.contains(FENCE))?;
    } else if strip_start(first, OPENING_TAG).is_some_and(|rest| !has(rest, CLOSING_TAG)) {
        lines.find(|line| has(line, CLOSING_TAG) || has(line, OPENING_TAG)).filter(|line| !has(line, OPENING_TAG))?;
    } else if is_item(first, 1) {
        for number in 2.. {
            let mut ahead = lines.clone();
            if !ahead.next().is_some_and(|line| is_item(line, number)) {
                break;
            }
            lines = ahead;
        }
    } else {
        return None;
    }
    Some(lines.at)
}

fn is_item(line: &str, number: usize) -> bool {
    numbered_item(line, number).is_some_and(|(_, rest)| rest.is_empty())
}

fn has(line: &str, tag: &str) -> bool {
    line.match_indices('<').any(|(at, _)| strip_start(&line[at..], tag).is_some())
}
