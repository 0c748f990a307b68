//! A board drawn by hand: `H` is the head, arrows point along the body toward it, and `@` is a goal.
//! Lines of `name: value` say what the picture cannot.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::error::{Fault, Refusal};
use super::reader::Frame;
use super::text::{self, LineScan};
use super::{Case, json};
use crate::{Cell, Direction, Grid, Puzzle, PuzzleError, Tail};

const ARROWS: [u8; 4] = *b"^v<>";
const SETTINGS: [&str; 7] = ["id", "tail", "wrap", "safe", "grow", "goal", "closed"];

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

fn is_setting(line: &[u8]) -> bool {
    memchr::memchr(b':', line).is_some()
}

/// A blank line parts two boards only if it is the one blank stretch between two heads. So a stray blank line
/// inside a board never cuts off rows unnoticed.
#[derive(Default)]
pub struct Framer {
    lines: LineScan,
    has_head: bool,
    after_blank: bool,
    /// The blank stretches since the last head, and the end of the latest.
    gaps: (usize, usize),
}

impl Framer {
    pub fn next(&mut self, text: &[u8], ended: bool) -> Frame {
        while let Some(line) = self.lines.next(text) {
            if std::mem::replace(&mut self.after_blank, line.is_empty()) && !line.is_empty() {
                self.gaps = (self.gaps.0 + 1, line.start);
            }
            let line = &text[line];
            if memchr::memchr2(b'H', b'h', line).is_some() && !is_setting(line) {
                if self.has_head && self.gaps.0 == 1 {
                    return Frame::Case(0..std::mem::take(self).gaps.1);
                }
                (self.has_head, self.gaps) = (true, (0, 0));
            }
        }
        Frame::unfinished(text, ended)
    }
}

/// What the setting lines say.
#[derive(Default)]
struct Settings {
    tail: Tail,
    wrap: bool,
    safe: bool,
    grow: usize,
    goals: Vec<Cell>,
    closed: Vec<(Cell, u32)>,
}

impl Settings {
    fn read(&mut self, line: &str, case: &mut Case) -> Result<(), String> {
        let (name, value) = line.split_once(':').map_or((line, ""), |(name, value)| (name.trim(), value.trim()));
        let switch = || match value.to_ascii_lowercase().as_str() {
            "yes" | "true" => Ok(true),
            "no" | "false" => Ok(false),
            _ => Err(format!("`{name}` is yes or no")),
        };
        let words = value.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let numbers: Option<Vec<u32>> = words.take(4).map(|word| word.parse().ok()).collect();
        match (name.to_ascii_lowercase().as_str(), numbers.as_deref()) {
            ("id", _) => case.id = json::id_from_text(value),
            ("tail", _) => self.tail = value.parse()?,
            ("wrap", _) => self.wrap = switch()?,
            ("safe", _) => self.safe = switch()?,
            ("grow", Some(&[moves])) => self.grow = moves as usize,
            ("goal", Some(&[row, col])) => self.goals.push(Cell::new(row, col)),
            ("closed", Some(&[row, col, opens])) => self.closed.push((Cell::new(row, col), opens)),
            ("grow", _) => return Err("`grow` takes a number of moves".into()),
            ("goal", _) => return Err("`goal` takes a row and a column".into()),
            ("closed", _) => return Err("`closed` takes a row, a column and the move at which the cell opens".into()),
            _ => return Err(format!("unknown setting `{}`{}", text::clip(name, 40), text::suggest(name, &SETTINGS))),
        }
        Ok(())
    }
}

pub fn parse(text: &[u8], case: &mut Case) -> Result<(), Fault> {
    let (mut settings, mut rows) = (Settings::default(), Vec::new());
    for line in text::lines(text) {
        if is_setting(&text[line.clone()]) {
            settings
                .read(&String::from_utf8_lossy(&text[line.clone()]), case)
                .map_err(|cause| Fault::new(line.start, cause))?;
        } else if rows.len() == Grid::MAX_SIDE {
            return Err(Fault::new(line.start, format!("the board has more than {} rows, the limit", Grid::MAX_SIDE)));
        } else {
            rows.push(line);
        }
    }
    case.puzzle = read_board(text, &rows, settings).map_err(|refusal| refusal.place(|_| 0))?;
    Ok(())
}

fn read_board(text: &[u8], rows: &[Range<usize>], mut settings: Settings) -> Result<Puzzle, Refusal> {
    let fault =
        |cell: Cell, cause: &str| Fault::new(place(text, rows[cell.row as usize].start, cell.col as usize), cause);
    let cols = rows.first().map_or(0, |row| text[row.clone()].iter().filter(|&&mark| !text::is_blank(mark)).count());
    let mut grid = Grid::open(rows.len(), cols)?;
    let (mut head, mut arrows) = (None, FxHashMap::default());
    for (row, line) in (0..).zip(rows) {
        let (marks, mut others) = (marks(&text[line.clone()], cols), Vec::new());
        grid.draw_row(row, &marks[..cols.min(marks.len())], |col| others.push(Cell::new(row, col as u32)));
        for cell in others {
            match marks[cell.col as usize].to_ascii_lowercase() {
                b'@' => settings.goals.push(cell),
                b'h' if head.replace(cell).is_none() => {}
                b'h' => Err(fault(cell, "a second head; put one blank line between two boards, and none inside them"))?,
                mark if let Some(way) = ARROWS.iter().position(|&arrow| arrow == mark) => {
                    arrows.insert(cell, Direction::ALL[way]);
                }
                _ => {
                    let mark = text::char_at(text, place(text, line.start, cell.col as usize));
                    Err(fault(
                        cell,
                        &format!("{mark:?} is no cell of a drawn board, which has . # @ H and the arrows ^ v < >"),
                    ))?;
                }
            }
        }
        if marks.len() != cols {
            let cause = format!("the rows are ragged: this one has {} cells, the first has {cols}", marks.len());
            return Err(Fault::new(line.start, cause).into());
        }
        if arrows.len() + settings.grow >= Puzzle::MAX_LENGTH {
            return Err(PuzzleError::TooLong { length: arrows.len() + settings.grow + 1 }.into());
        }
    }

    let mut snake = vec![head.ok_or_else(|| Fault::new(0, "there is no head 'H'"))?];
    let board = Puzzle::without_goals(grid.into(), snake.clone(), settings.wrap)?;
    loop {
        let end = snake[snake.len() - 1];
        let mut behind = Direction::ALL
            .into_iter()
            .filter_map(|way| board.neighbor(end, way).filter(|cell| arrows.get(cell) == Some(&way.opposite())));
        match (behind.next(), behind.next()) {
            (None, _) => break,
            (Some(cell), None) => snake.extend(arrows.remove_entry(&cell).map(|(cell, _)| cell)),
            (_, Some(cell)) => Err(fault(cell, "the snake forks: two arrows point at one segment"))?,
        }
    }
    if let Some(&cell) = arrows.keys().min() {
        return Err(
            fault(cell, "the snake is broken: arrows point toward the head, and this one does not lead there").into()
        );
    }
    snake.extend(std::iter::repeat_n(snake[snake.len() - 1], settings.grow));
    let puzzle = board.with_snake(snake)?.with_goals(settings.goals)?.with_closed(settings.closed)?;
    Ok(puzzle.with_tail(settings.tail).with_safe(settings.safe))
}

pub fn write(case: &Case) -> Result<String, String> {
    let (puzzle, mut text) = (&case.puzzle, String::new());
    json::check_goals(puzzle)?;
    let (grid, body) = (puzzle.grid(), puzzle.body());
    let owed = puzzle.snake().len() - body.len();
    let settings = [
        ("id", case.id.as_deref().map(json::id_to_text)),
        ("tail", (puzzle.tail() == Tail::Blocks).then(|| "blocks".into())),
        ("wrap", puzzle.wraps().then(|| "yes".into())),
        ("safe", puzzle.is_safe().then(|| "yes".into())),
        ("grow", (owed > 0).then(|| owed.to_string())),
    ];
    for (name, value) in settings {
        let _ = value.map(|value| writeln!(text, "{name}: {value}"));
    }
    let covered = body.iter().filter(|&&cell| puzzle.is_goal(cell));
    for goal in covered.chain(puzzle.goals().iter().filter(|&&goal| !grid.is_open(goal))) {
        let _ = writeln!(text, "goal: {} {}", goal.row, goal.col);
    }
    for (cell, opens) in puzzle.closed() {
        let _ = writeln!(text, "closed: {} {} {opens}", cell.row, cell.col);
    }
    let goals = puzzle.goals().iter().filter(|&&goal| grid.is_open(goal)).map(|&goal| (goal, b'@'));
    let arrows =
        body.windows(2).filter_map(|pair| Some((pair[1], ARROWS[puzzle.direction(pair[1], pair[0])? as usize])));
    Ok(text + &grid.draw(goals.chain(arrows).chain([(puzzle.head(), b'H')])) + "\n")
}
