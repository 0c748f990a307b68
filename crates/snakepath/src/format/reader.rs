//! Cuts a stream into blocks of whole cases. Cutting is cheap and in order; blocks can be parsed on any thread.

use std::io::{ErrorKind, Read};
use std::ops::Range;
use std::str::FromStr;

use serde_json::value::RawValue;

use super::case::{Case, Format, Maps, NoMaps};
use super::error::{Fault, InputError};
use super::frame::{Frame, MAX_CASE_BYTES};
use super::{battlesnake, cdoj, drawing, id, json, poj, text};
use crate::Puzzle;

const READ_BYTES: usize = 128 << 10;
const NO_FORMAT: &str = "this is none of the formats that snakepath reads: JSON, a drawn board, a Battlesnake request, \
                         or a file of POJ 1324, CDOJ 709 or Codeforces 225D";

enum Framer {
    /// The format is not known yet.
    Undecided(text::LineScan),
    Poj(poj::Framer),
    Cdoj(cdoj::Framer),
    Drawing(drawing::Framer),
    Json(json::Framer),
    Done,
}

/// Reads the cases of a UTF-8 stream. It waits for more input only when it holds no whole case.
pub struct Reader<R> {
    source: R,
    /// The format asked for, and the one in use.
    given: Option<Format>,
    format: Format,
    framer: Framer,
    buffer: Vec<u8>,
    /// The part of the buffer that is read but not handed out.
    pending: Range<usize>,
    ended: bool,
    line: u64,
    cases: u64,
}

/// The text of some cases in a row.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Block {
    /// It is left out of the serialized form, since it need not be text.
    #[serde(skip)]
    pub text: Vec<u8>,
    cases: Vec<Range<usize>>,
    given: Option<Format>,
    format: Format,
    first_line: u64,
    first_number: u64,
}

impl<R: Read> Reader<R> {
    /// With no `format`, the text tells which it is.
    pub fn new(source: R, format: Option<Format>) -> Self {
        let framer = Framer::Undecided(Default::default());
        let (given, format) = (format, format.unwrap_or_default());
        Self { source, given, format, framer, buffer: Vec::new(), pending: 0..0, ended: false, line: 1, cases: 0 }
    }

    /// Up to `most` cases, or `None` at the end. After an error, nothing more is read.
    #[doc(hidden)]
    pub fn next_block(&mut self, most: usize) -> Result<Option<Block>, Box<InputError>> {
        let (mut cases, mut taken) = (Vec::new(), 0);
        while cases.len() < most.max(1) {
            let (text, ended) = (&self.buffer[self.pending.start + taken..self.pending.end], self.ended);
            let frame = match &mut self.framer {
                Framer::Poj(framer) => framer.next(text, ended),
                Framer::Cdoj(framer) => framer.next(text, ended),
                Framer::Drawing(framer) => framer.next(text, ended),
                Framer::Json(framer) => framer.next(text, ended),
                Framer::Done => break,
                Framer::Undecided(lines) => match detect(text, lines, self.given) {
                    Ok(Some(format)) => {
                        self.start(format);
                        continue;
                    }
                    Ok(None) => Frame::unfinished(text, ended),
                    Err(cause) => return Err(self.fail(cause)),
                },
            };
            if matches!(frame, Frame::Last(_) | Frame::End) {
                self.framer = Framer::Done;
            }
            match frame {
                Frame::Case(case) if self.format.is_json() && battlesnake::is_log_entry(&text[case.clone()]) => {
                    taken += case.end
                }
                Frame::Case(case) | Frame::Last(case) => {
                    cases.push(taken + text::skip_blanks(&text[..case.end], case.start)..taken + case.end);
                    taken += case.end;
                }
                Frame::More if cases.is_empty() => {
                    self.cut(Vec::new(), std::mem::take(&mut taken));
                    self.read_more()?;
                }
                Frame::More | Frame::End => break,
            }
        }
        Ok((!cases.is_empty()).then(|| self.cut(cases, taken)))
    }

    /// The next few cases, good or bad, or `None` at the end.
    pub fn next_cases(&mut self, maps: &dyn Maps) -> Option<Vec<Result<Case, Box<InputError>>>> {
        let parse = |block: &Block, index| {
            let mut case = Case::default();
            block.parse(index, maps, &mut case).map(|()| case)
        };
        Some(match self.next_block(256).transpose()? {
            Ok(block) => (0..block.len()).map(|index| parse(&block, index)).collect(),
            Err(error) => vec![Err(error)],
        })
    }

    fn start(&mut self, format: Format) {
        self.format = format;
        self.framer = match format {
            Format::Poj => Framer::Poj(Default::default()),
            Format::Cdoj | Format::Codeforces => Framer::Cdoj(Default::default()),
            Format::Drawing => Framer::Drawing(Default::default()),
            Format::Json | Format::Battlesnake => Framer::Json(Default::default()),
        };
    }

    fn cut(&mut self, cases: Vec<Range<usize>>, taken: usize) -> Block {
        let end = self.pending.start + taken;
        let text = if self.pending.start == 0 && taken > 4 * READ_BYTES {
            // A large case is handed over, not copied.
            let rest = self.buffer[end..self.pending.end].to_vec();
            self.pending = 0..rest.len();
            let mut text = std::mem::replace(&mut self.buffer, rest);
            text.truncate(end);
            text
        } else {
            self.buffer[std::mem::replace(&mut self.pending.start, end)..end].to_vec()
        };
        let (first_line, first_number) = (self.line, self.cases + 1);
        self.line += text::count_lines(&text);
        self.cases += cases.len() as u64;
        Block { text, cases, given: self.given, format: self.format, first_line, first_number }
    }

    fn read_more(&mut self) -> Result<(), Box<InputError>> {
        if self.pending.len() > MAX_CASE_BYTES {
            return Err(self.fail(format!("one case takes more than {} MB of text, the limit", MAX_CASE_BYTES >> 20)));
        }
        if self.pending.start > 0 {
            self.buffer.copy_within(self.pending.clone(), 0);
            self.pending = 0..self.pending.len();
        }
        let end = self.pending.end;
        // Short input does not pay for clearing a large buffer.
        let room = (4 * self.buffer.len()).clamp(4096, READ_BYTES);
        if self.buffer.len() < end + room {
            self.buffer.resize(end + room, 0);
        }
        match self.source.read(&mut self.buffer[end..]) {
            // A last line needs no newline of its own.
            Ok(0) => (self.buffer[end], self.pending.end, self.ended) = (b'\n', end + 1, true),
            Ok(read) => self.pending.end += read,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(self.fail(format!("cannot read: {error}"))),
        }
        Ok(())
    }

    fn fail(&mut self, cause: impl std::fmt::Display) -> Box<InputError> {
        self.framer = Framer::Done;
        let text = &self.buffer[self.pending.clone()];
        let mut error = InputError::at(text, self.line, Fault::new(text::skip_blanks(text, 0), cause));
        (error.case, error.format) = (Some(self.cases + 1), self.format);
        error
    }
}

/// The format, once the first line that holds anything has come.
fn detect(text: &[u8], lines: &mut text::LineScan, given: Option<Format>) -> Result<Option<Format>, &'static str> {
    let start = &text[..text.len().min(256)];
    if start.contains(&0) {
        return Err("this is not text; if it is UTF-16, save it with a byte-order mark, or as UTF-8");
    }
    // A line of JSON may be long, and its first character is enough.
    let opens_json = |text: &[u8]| matches!(text.get(text::skip_blanks(text, 0)), Some(b'{' | b'['));
    if opens_json(start) {
        return Ok(given.or(Some(Format::Json)));
    }
    let Some(line) = std::iter::from_fn(|| lines.next(text)).find(|line| !line.is_empty()) else { return Ok(None) };
    let line = &text[line];
    if line.get(..11).is_some_and(|start| start.eq_ignore_ascii_case(b"type octile")) {
        return Err("this is a Moving AI map, which has no snake; name it in the `map_file` of a JSON puzzle");
    }
    Ok(given.or(Some(match line[0] {
        b'{' | b'[' => Format::Json,
        _ if text::words(line)
            .next()
            .is_some_and(|word| !line[word].iter().all(|&byte| byte.is_ascii_digit() || byte == b'-')) =>
        {
            Format::Drawing
        }
        b'0'..=b'9' | b'-' if text::words(line).take(3).count() == 2 => Format::Cdoj,
        b'0'..=b'9' | b'-' => Format::Poj,
        _ => Format::Drawing,
    })))
}

impl Block {
    /// The number of cases.
    #[allow(clippy::len_without_is_empty, reason = "a block is never empty")]
    pub fn len(&self) -> usize {
        self.cases.len()
    }

    /// The line on which case `index` starts.
    pub fn line(&self, index: usize) -> u64 {
        self.first_line + text::count_lines(&self.text[..self.cases[index].start])
    }

    /// The `id` of case `index`, if it has one that can be read.
    pub fn id(&self, index: usize) -> Option<Box<RawValue>> {
        let (text, mut case) = (&self.text[self.cases[index].clone()], Case::default());
        if self.format.is_json() {
            return id::tidy(json::find_field(json::as_text(text).ok()?, "id")?).ok();
        } else if self.format == Format::Drawing {
            let _ = drawing::parse(text, &mut case);
        }
        case.id
    }

    /// Reads case `index` into `case`, whose memory it reuses.
    #[inline]
    pub fn parse(&self, index: usize, maps: &dyn Maps, case: &mut Case) -> Result<(), Box<InputError>> {
        let span = self.cases[index].clone();
        let text = &self.text[span.clone()];
        (case.number, case.format, case.id) = (self.first_number + index as u64, self.format, None);
        case.meta = None;
        case.unmodelled.clear();
        let parsed = match self.format {
            Format::Poj => poj::parse(text, &mut case.puzzle),
            Format::Cdoj | Format::Codeforces => cdoj::parse(text, &mut case.puzzle),
            Format::Drawing if self.given.is_none() && !drawing::is_like_one(text) => Err(Fault::new(0, NO_FORMAT)),
            Format::Drawing => drawing::parse(text, case),
            Format::Json | Format::Battlesnake => self.parse_json(text, maps, case),
        };
        parsed.map_err(|fault| {
            let mut error = self.error(index, fault);
            (error.id, error.format) = (case.id.take(), case.format);
            error
        })
    }

    /// With no format given, an object may be a puzzle or a Battlesnake request.
    fn parse_json(&self, bytes: &[u8], maps: &dyn Maps, case: &mut Case) -> Result<(), Fault> {
        let text = json::as_text(bytes)?;
        if self.given.map_or_else(|| battlesnake::starts_like_one(text), |given| given == Format::Battlesnake) {
            return battlesnake::parse(text, case);
        }
        json::parse(text, maps, case).or_else(|fault| {
            let is_request = self.given.is_none() && json::has_field(text, battlesnake::Request::is_own_field);
            if is_request { battlesnake::parse(text, case) } else { Err(fault) }
        })
    }

    #[cold]
    fn error(&self, index: usize, fault: Fault) -> Box<InputError> {
        let span = self.cases[index].clone();
        let mut error =
            InputError::at(&self.text[..span.end], self.first_line, Fault { at: span.start + fault.at, ..fault });
        error.case = Some(self.first_number + index as u64);
        error
    }
}

/// Every case of `text`, good or bad. With no `format`, the text tells which it is.
pub fn read_all(text: &str, format: Option<Format>, maps: &dyn Maps) -> Vec<Result<Case, Box<InputError>>> {
    let mut reader = Reader::new(text.trim_start_matches('\u{feff}').as_bytes(), format);
    std::iter::from_fn(|| reader.next_cases(maps)).flatten().collect()
}

impl Case {
    /// Reads the first case of `text`.
    pub fn restore(text: &str) -> Result<Self, Box<InputError>> {
        read_all(text, None, &NoMaps).into_iter().next().unwrap_or_else(|| Err(no_puzzle()))
    }
}

fn no_puzzle() -> Box<InputError> {
    Box::new(InputError { line: 1, cause: "there is no puzzle".into(), ..InputError::default() })
}

/// Reads text of any format that holds just one case. For more, or for a `map_file`, there is [`read_all`].
impl FromStr for Case {
    type Err = Box<InputError>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut reader = Reader::new(text.trim_start_matches('\u{feff}').as_bytes(), None);
        let mut case = Self::default();
        reader.next_block(1)?.ok_or_else(no_puzzle)?.parse(0, &NoMaps, &mut case)?;
        match reader.next_block(1)? {
            Some(second) => Err(second.error(0, Fault::new(0, "a second puzzle, where only one is wanted"))),
            None => Ok(case),
        }
    }
}

/// Reads text of any format that holds just one puzzle.
///
/// ```
/// let puzzle: snakepath::Puzzle = ">H.\n#.@".parse()?;
/// assert_eq!(snakepath::solve(&puzzle).lower_bound(), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl FromStr for Puzzle {
    type Err = Box<InputError>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(|case: Case| case.puzzle)
    }
}
