//! CDOJ 709 and Codeforces 225D: `rows cols`, then rows of `.`, `#`, `@` and the digits 1 (the head) to 9.

use super::error::{Fault, Refusal};
use super::frame::Frame;
use super::text::{self, LineScan};
use super::{contest, rows};
use crate::{Cell, Grid, Puzzle, Tail};

/// The two numbers of a line that holds nothing else.
#[inline]
pub fn header(line: &[u8]) -> Option<(usize, usize)> {
    line.first().zip(line.last()).filter(|(first, last)| first.is_ascii_digit() & last.is_ascii_digit())?;
    let mut numbers = text::words(line).map(|word| text::number(&line[word]));
    let size = (numbers.next()??, numbers.next()??);
    numbers.next().is_none().then_some(size)
}

/// Ends a case after its rows, or early at the next header, so that one bad case does not spoil the rest.
#[derive(Default)]
pub struct Framer {
    lines: LineScan,
    /// Once a case has begun: its first byte, and its rows still to come.
    case: Option<(usize, usize)>,
    /// After a bad header, which is a case by itself, lines are passed over up to the next header.
    is_lost: bool,
}

impl Framer {
    #[inline]
    pub fn next(&mut self, text: &[u8], ended: bool) -> Frame {
        while let Some(line) = self.lines.next(text) {
            let (start, rows_left) = match (self.case, header(&text[line.clone()])) {
                _ if line.is_empty() => continue,
                (None, Some((rows @ 1..=Grid::MAX_SIDE, _))) => (line.start, rows),
                (None, None) if self.is_lost => continue,
                (None, _) => {
                    *self = Self { is_lost: true, ..Self::default() };
                    return Frame::Case(line);
                }
                (Some((start, rows_left)), None) => (start, rows_left - 1),
                (Some((start, _)), Some(_)) => {
                    *self = Self::default();
                    return Frame::Case(start..line.start);
                }
            };
            self.case = Some((start, rows_left));
            if rows_left == 0 {
                return Frame::Case(start..std::mem::take(self).lines.start);
            }
        }
        match self.case {
            _ if !ended => Frame::More,
            Some((start, _)) => Frame::Last(start..text.len()),
            None => Frame::End,
        }
    }
}

#[inline]
pub fn parse(text: &[u8], puzzle: &mut Puzzle) -> Result<(), Fault> {
    let mut digits = [None; 9];
    let filled = puzzle.refill(Tail::Vacates, |grid, snake| fill(text, grid, snake, &mut digits));
    filled.map_err(|refusal| refusal.place(|segment| digits[segment].map_or(0, |(_, at)| at)))
}

/// `digits` receives the cell and the byte of each digit.
#[inline]
fn fill(
    text: &[u8],
    grid: &mut Grid,
    snake: &mut Vec<Cell>,
    digits: &mut [Option<(Cell, usize)>; 9],
) -> Result<Cell, Refusal> {
    let mut lines = text::lines(text);
    let first = lines.next().unwrap_or(0..0);
    let (rows, cols) = header(&text[first.clone()]).ok_or_else(|| {
        Fault::new(0, format!("expected the header `rows cols`, but found {}", text::quote(&text[first])))
    })?;
    grid.clear(rows, cols)?;
    let mut goal = None;
    for row in 0..rows {
        let line = lines
            .next()
            .ok_or_else(|| Fault::new(text.len(), format!("the board ends after {row} of its {rows} rows")))?;
        let marks = rows::marks(&text[line.clone()], cols);
        let place = |col| rows::place(text, line.start, col);
        let odd_mark = |at| {
            let cause =
                format!("{:?} is no cell; a cell is '.', '#', '@' or a digit from 1 to 9", text::char_at(text, at));
            Fault::new(at, cause)
        };
        if marks.len() != cols {
            let ragged = || {
                Fault::new(line.start, format!("the rows are ragged: this one has {} cells, not {cols}", marks.len()))
            };
            return Err(marks
                .iter()
                .position(|mark| !mark.is_ascii())
                .map_or_else(ragged, |col| odd_mark(place(col)))
                .into());
        }
        let mut fault = None;
        grid.draw_row(row as u32, &marks, |col| {
            let cell = Cell::new(row as u32, col as u32);
            let repeated = match marks[col] {
                b'@' => goal.replace(cell).is_some(),
                digit @ b'1'..=b'9' => {
                    let at = if marks.len() == line.len() { line.start + col } else { place(col) };
                    digits[usize::from(digit - b'1')].replace((cell, at)).is_some()
                }
                blank if text::is_blank(blank) => {
                    return fault = fault.take().or_else(|| Some(Fault::new(line.start + col, rows::BLANK)));
                }
                _ => return fault = fault.take().or_else(|| Some(odd_mark(place(col)))),
            };
            if repeated && fault.is_none() {
                fault = Some(Fault::new(place(col), format!("a second {:?}", marks[col] as char)));
            }
        });
        fault.map_or(Ok(()), Err)?;
    }
    snake.extend(digits.iter().map_while(|digit| digit.map(|(cell, _)| cell)));
    let stray = digits[snake.len()..].iter().flatten().next();
    if stray.is_some() || snake.is_empty() {
        return Err(
            Fault::new(stray.map_or(0, |&(_, at)| at), format!("the snake has no digit {}", snake.len() + 1)).into()
        );
    }
    Ok(goal.ok_or_else(|| Fault::new(0, "there is no goal '@'"))?)
}

pub fn write(puzzle: &Puzzle) -> Result<String, String> {
    contest::check_rules(puzzle, Tail::Vacates)?;
    let (grid, snake, goal) = (puzzle.grid(), puzzle.snake(), puzzle.goals()[0]);
    if snake.len() > 9 {
        return Err("a snake of more than 9 segments".into());
    }
    if snake.contains(&goal) || !grid.is_open(goal) {
        return Err("a goal under the snake or under a wall".into());
    }
    let marks = snake.iter().copied().zip(b'1'..=b'9').chain([(goal, b'@')]);
    Ok(format!("{} {}\n{}", grid.rows(), grid.cols(), grid.draw(marks)))
}
