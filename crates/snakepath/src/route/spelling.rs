//! The ways to write moves down. Each reads all of the text or none of it.

use std::str::FromStr;

use super::Route;
use crate::Direction;

/// What may stand between two moves to say "then". A mark that holds another comes before it.
const JOINS: [&str; 15] = ["-->", "->", "=>", "→", "⟶", "⇒", "➡", "\\rightarrow", "\\to", ">", "-", "–", ";", "|", "/"];
/// What may stand on both sides of a move.
const QUOTES: [&str; 4] = ["\"", "'", "`", "**"];
const BULLETS: [char; 3] = ['-', '*', '•'];

/// Why a text is no route.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RouteError {
    /// Something that is no move stands among the moves.
    #[error("move {number} is {text:?}; a move is U, D, L or R, a word such as \"up\", or an arrow")]
    NoMove {
        /// Its place, from 1.
        number: usize,
        /// Its first characters.
        text: String,
    },
    /// It is not clear which arrows are moves, and which only say "then".
    #[error("a route is written in arrows or in letters and words, not in both")]
    Mixed,
}

impl FromStr for Route {
    type Err = RouteError;

    fn from_str(text: &str) -> Result<Self, RouteError> {
        let text = text.trim();
        let list = text.strip_prefix('[').and_then(|list| list.strip_suffix(']'));
        let items = list.unwrap_or(text);
        let other_ways = || joined(items).or_else(|| numbered(items)).or_else(|| bulleted(items));
        spaced(items, list.is_some()).or_else(|error| other_ways().ok_or(error)).map(Self::new)
    }
}

/// `LUU`, `L U U`, `left, up, up` or `←↑↑`.
fn spaced(text: &str, is_list: bool) -> Result<Vec<Direction>, RouteError> {
    let (mut moves, mut has_arrows) = (Vec::with_capacity(text.len()), None);
    for item in text.split(|c: char| c == ',' || c.is_whitespace()).map(unquote) {
        let before = moves.len();
        let refuse = || RouteError::NoMove { number: before + 1, text: item.chars().take(24).collect() };
        let mut arrows = 0;
        if let Some(direction) = from_word(item) {
            moves.push(direction);
        } else {
            for mark in marks(item) {
                arrows += usize::from(from_arrow(mark).is_some());
                moves.push(Direction::from_letter(mark).or_else(|| from_arrow(mark)).ok_or_else(refuse)?);
            }
        }
        let added = moves.len() - before;
        if added > 0 && (*has_arrows.get_or_insert(arrows > 0) != (arrows > 0) || (1..added).contains(&arrows)) {
            return Err(RouteError::Mixed);
        } else if is_list && added > 1 {
            // A long item of a list may be a route of its own.
            return Err(refuse());
        }
    }
    Ok(moves)
}

/// `L-U-U` or `left -> up`: letters or words, with the same mark between each two.
fn joined(text: &str) -> Option<Vec<Direction>> {
    let join = JOINS.into_iter().find(|join| text.contains(join))?;
    text.split(join).map(|item| from_letter_or_word(unquote(item.trim()))).collect()
}

/// `1. L 2. U`, on one line or on many.
fn numbered(mut text: &str) -> Option<Vec<Direction>> {
    let mut moves = Vec::new();
    while !text.is_empty() {
        let (direction, rest) = numbered_item(text, moves.len() + 1)?;
        moves.push(direction);
        text = rest;
    }
    Some(moves)
}

/// The move of `3. up`, `3) U` or `Step 3: up` at the start of `text`, if it has this number, and the text after it.
pub(crate) fn numbered_item(text: &str, number: usize) -> Option<(Direction, &str)> {
    let has_word =
        text.get(..4).is_some_and(|word| ["step", "move"].iter().any(|step| word.eq_ignore_ascii_case(step)));
    let text = if has_word { text[4..].trim_start() } else { text };
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let text = text[digits..].strip_prefix(['.', ')', ':']).filter(|_| text[..digits].parse() == Ok(number))?;
    let (text, is_gap) = (text.trim_start(), |c: char| c.is_whitespace() || c == ',' || c == ';');
    let (item, rest) = text.split_at(text.find(is_gap).unwrap_or(text.len()));
    Some((one_move(item.strip_suffix('.').unwrap_or(item))?, rest.trim_start_matches(is_gap)))
}

/// A line for each move, which starts with a bullet.
fn bulleted(text: &str) -> Option<Vec<Direction>> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| one_move(line.strip_prefix(BULLETS)?.strip_prefix(' ')?.trim())).collect()
}

fn one_move(item: &str) -> Option<Direction> {
    let item = unquote(item);
    from_letter_or_word(item).or_else(|| from_arrow(only_mark(item)?))
}

fn unquote(item: &str) -> &str {
    QUOTES.into_iter().find_map(|quote| item.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(item)
}

/// The characters, without the selector that asks for an arrow's coloured form.
fn marks(item: &str) -> impl Iterator<Item = char> {
    item.chars().filter(|&mark| mark != '\u{fe0f}')
}

fn only_mark(item: &str) -> Option<char> {
    let mut marks = marks(item);
    marks.next().filter(|_| marks.next().is_none())
}

fn from_word(item: &str) -> Option<Direction> {
    Direction::ALL.into_iter().find(|way| way.name().eq_ignore_ascii_case(item))
}

fn from_letter_or_word(item: &str) -> Option<Direction> {
    from_word(item).or_else(|| Direction::from_letter(only_mark(item)?))
}

fn from_arrow(mark: char) -> Option<Direction> {
    match mark {
        '↑' | '⬆' | '^' => Some(Direction::Up),
        '↓' | '⬇' | 'v' => Some(Direction::Down),
        '←' | '⬅' | '<' => Some(Direction::Left),
        '→' | '➡' | '>' => Some(Direction::Right),
        _ => None,
    }
}
