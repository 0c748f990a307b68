//! A file of results, cut into its answers.

use std::ops::Range;

use super::answer::Answer;
use super::blocks::{end_of_block, opens_objects};
use super::pairing::Key;
use super::wrapping::FENCE;
use crate::format::frame::Frame;
use crate::format::json;
use crate::format::text::{self, LineScan};

/// The answers of a file: JSON objects, alone or in an array and laid out in any way, and lines. A code fence,
/// `<answer>` tags and a numbered list are each one answer, however many lines they take.
#[derive(Debug)]
pub struct Results {
    text: String,
    entries: Vec<Entry>,
    /// The blank lines after the last answer.
    last_blanks: usize,
}

#[derive(Debug)]
struct Entry {
    text: Range<usize>,
    blanks_before: usize,
}

impl Results {
    /// Nothing is refused here: what cannot be read is an unreadable answer.
    pub fn new(mut text: String) -> Self {
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        let (bytes, mut entries) = (text.as_bytes(), Vec::new());
        let (mut at, mut blanks_before, mut framer) = (0, 0, json::Framer::default());
        let mut in_fence = false;
        loop {
            let (rest, mut lines) = (&bytes[at..], LineScan::default());
            let after_bracket =
                rest.iter().position(|&byte| byte != b' ' && byte != b'\t').filter(|&first| rest[first] == b'[');
            let first = after_bracket.map(|bracket| text::skip_blanks(rest, bracket + 1));
            let starts_object = |first: usize| rest.get(first) == Some(&b'{');
            let line = (!framer.is_in_array() && !first.is_some_and(starts_object)).then(|| lines.next(rest));
            let (found, end) = match line {
                Some(None) => break,
                Some(Some(line)) if line.is_empty() => (line, lines.start),
                // A fence round objects may hold many answers. Its own two lines are none.
                Some(Some(line))
                    if rest[line.clone()].starts_with(FENCE.as_bytes())
                        && (in_fence || opens_objects(&text[at..], line.clone(), lines.start)) =>
                {
                    in_fence = !in_fence;
                    at += lines.start;
                    continue;
                }
                Some(Some(line)) if !starts_object(line.start) => {
                    match end_of_block(&text[at..], line.clone(), lines.start) {
                        Some(end) => (text::trim(rest, line.start, end), end),
                        None => (line, lines.start),
                    }
                }
                _ => match framer.next(rest, true) {
                    Frame::Case(object) => (object.clone(), end_of_line_if_blank(rest, object.end)),
                    Frame::Last(object) => (object, rest.len()),
                    Frame::More | Frame::End => break,
                },
            };
            if found.is_empty() {
                blanks_before += 1;
            } else {
                entries.push(Entry {
                    text: at + found.start..at + found.end,
                    blanks_before: std::mem::take(&mut blanks_before),
                });
            }
            if end == rest.len() {
                break;
            }
            at += end;
        }
        Self { text, entries, last_blanks: blanks_before }
    }

    /// The number of answers, not counting blank lines.
    #[allow(clippy::len_without_is_empty, reason = "a file may hold only blank answers")]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Answer `index`, as it was written.
    pub fn text(&self, index: usize) -> &str {
        &self.text[self.entries[index].text.clone()]
    }

    /// Reads answer `index`.
    pub fn answer(&self, index: usize) -> Answer {
        Answer::read(self.text(index))
    }

    /// What answer `index` says about the puzzle that it is for.
    pub fn key(&self, index: usize) -> Key<'_> {
        Key::of_line(self.text(index))
    }

    /// The byte at which answer `index` starts.
    pub fn start(&self, index: usize) -> usize {
        self.entries[index].text.start
    }

    /// The line breaks between two bytes.
    pub fn lines_between(&self, from: usize, to: usize) -> u64 {
        text::count_lines(&self.text.as_bytes()[from..to])
    }

    /// Takes blank lines for answers, if that gives each of `puzzles` puzzles one. Those at the end may be too many.
    pub fn count_blanks(&mut self, puzzles: usize) {
        let inner: usize = self.entries.iter().map(|entry| entry.blanks_before).sum();
        if puzzles <= self.len() || !(inner..=inner + self.last_blanks).contains(&(puzzles - self.len())) {
            return;
        }
        let blank = |at: usize| Entry { text: at..at, blanks_before: 0 };
        let mut entries = Vec::with_capacity(puzzles);
        for entry in self.entries.drain(..) {
            entries.extend((0..entry.blanks_before).map(|_| blank(entry.text.start)));
            entries.push(entry);
        }
        entries.resize_with(puzzles, || blank(self.text.len()));
        self.entries = entries;
    }
}

/// Goes on past the line break, if nothing but a comma is left of the line.
fn end_of_line_if_blank(text: &[u8], at: usize) -> usize {
    let end = at + text[at..].iter().take_while(|byte| b" \t\r,".contains(byte)).count();
    if text.get(end) == Some(&b'\n') { end + 1 } else { end }
}
