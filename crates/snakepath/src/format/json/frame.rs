//! Finds where one JSON object ends and the next starts, from its braces and quotes alone.

use crate::format::frame::Frame;
use crate::format::text;

/// No valid object is deeper. Without this, a run of cut-off lines would be scanned to its end once for each.
const MOST_DEPTH: usize = 127;

#[derive(Default)]
pub struct Framer {
    in_array: bool,
    object: Object,
}

/// The scan of one object, which may arrive in pieces.
#[derive(Default)]
struct Object {
    start: Option<usize>,
    at: usize,
    depth: usize,
    in_string: bool,
    /// The first `{` at the start of a later line. If this object proves to be cut off, the next one starts there.
    next_line: Option<usize>,
}

impl Framer {
    pub fn is_in_array(&self) -> bool {
        self.in_array
    }

    pub fn next(&mut self, text: &[u8], ended: bool) -> Frame {
        while self.object.start.is_none() {
            let at = text::skip_blanks(text, self.object.at);
            match text.get(at) {
                None if ended && self.in_array => return Frame::Last(at..at),
                None if ended => return Frame::End,
                None => {
                    self.object.at = at;
                    return Frame::More;
                }
                Some(b'[') if !self.in_array => self.in_array = true,
                Some(b']') if self.in_array => self.in_array = false,
                Some(b',') => {}
                Some(&first) => {
                    self.object = Object { start: Some(at), depth: (first == b'{').into(), ..Object::default() }
                }
            }
            self.object.at = at + 1;
        }
        let object = &mut self.object;
        let start = object.start.unwrap_or(0);
        let end =
            if text[start] == b'{' { object.end(text, self.in_array) } else { object.junk_end(text, self.in_array) };
        match end.or(object.next_line.filter(|_| ended)) {
            Some(end) => {
                self.object = Object::default();
                Frame::Case(start..end)
            }
            None if ended => Frame::Last(start..text.len()),
            None => Frame::More,
        }
    }
}

impl Object {
    /// What is no object runs to the end of its line or, in an array, to the next object.
    fn junk_end(&mut self, text: &[u8], in_array: bool) -> Option<usize> {
        let from = std::mem::replace(&mut self.at, text.len());
        memchr::memchr(if in_array { b'{' } else { b'\n' }, &text[from..]).map(|found| from + found)
    }

    fn end(&mut self, text: &[u8], in_array: bool) -> Option<usize> {
        loop {
            let rest = &text[self.at..];
            let found = if self.in_string {
                memchr::memchr3(b'"', b'\\', b'\n', rest)
            } else {
                memchr::memchr3(b'"', b'{', b'}', rest)
            };
            let Some(at) = found.map(|found| self.at + found) else {
                self.at = text.len();
                return None;
            };
            self.at = at + 1;
            match text[at] {
                b'"' => self.in_string = !self.in_string,
                b'\\' if self.at == text.len() => {
                    self.at = at;
                    return None;
                }
                b'\\' => self.at += usize::from(text[self.at] != b'\n'),
                // No string spans lines. On the object's first line, that is a broken line of JSON Lines.
                b'\n' if memchr::memrchr(b'\n', &text[..at]) < self.start => return Some(at),
                b'\n' => self.in_string = false,
                b'{' => {
                    if text[at - 1] == b'\n' && !in_array {
                        let next_line = *self.next_line.get_or_insert(at);
                        let may_be_value = matches!(text[..at].trim_ascii_end().last(), Some(b':' | b',' | b'['));
                        if !may_be_value || self.depth > MOST_DEPTH {
                            return Some(next_line);
                        }
                    }
                    self.depth += 1;
                }
                _ if self.depth == 1 => return Some(self.at),
                _ => self.depth -= 1,
            }
        }
    }
}
