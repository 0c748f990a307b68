//! POJ 1324: `rows cols L`, L segments, K, K stones. Cells count from 1, and the goal is the top left corner.

use std::fmt::Write;

use super::error::{Fault, Refusal};
use super::frame::Frame;
use super::numbers::{Numbers, skip_words, word_before};
use super::{contest, text};
use crate::{Cell, Grid, Puzzle, PuzzleError, Tail};

const MAX_STONES: usize = Grid::MAX_SIDE * Grid::MAX_SIDE;
const REST_UNREAD: &str = "the rest of the file cannot be read";

/// Finds the end of a case by its two counts.
#[derive(Default)]
pub struct Framer {
    at: usize,
    /// The words still to pass in this stage.
    words: usize,
    stage: Stage,
}

#[derive(Default)]
enum Stage {
    #[default]
    Start,
    Header,
    Snake,
    Stones,
}

impl Framer {
    #[inline]
    pub fn next(&mut self, text: &[u8], ended: bool) -> Frame {
        loop {
            skip_words(text, &mut self.at, &mut self.words);
            if self.words > 0 {
                return Frame::unfinished(text, ended);
            }
            let count = |most| text::number(word_before(text, self.at - 1)).filter(|&count| count <= most);
            let (stage, words) = match self.stage {
                Stage::Start => (Stage::Header, Some(3)),
                Stage::Header => match count(Puzzle::MAX_LENGTH) {
                    Some(0) if text[..self.at].iter().all(|&byte| byte == b'0' || text::is_blank(byte)) => {
                        return Frame::End;
                    }
                    length => (Stage::Snake, length.map(|length| 2 * length + 1)),
                },
                Stage::Snake => (Stage::Stones, count(MAX_STONES).map(|stones| 2 * stones)),
                Stage::Stones => return Frame::Case(0..std::mem::take(self).at),
            };
            // Without a count there is no telling where the next case starts.
            let Some(words) = words else { return Frame::Last(0..self.at) };
            (self.stage, self.words) = (stage, words);
        }
    }
}

#[inline]
pub fn parse(text: &[u8], puzzle: &mut Puzzle) -> Result<(), Fault> {
    let filled = puzzle.refill(Tail::Blocks, |grid, snake| fill(text, grid, snake));
    filled
        .map_err(|refusal| refusal.place(|segment| text::words(text).nth(3 + 2 * segment).map_or(0, |word| word.start)))
}

#[inline]
fn fill(text: &[u8], grid: &mut Grid, snake: &mut Vec<Cell>) -> Result<Cell, Refusal> {
    let mut numbers = Numbers::new(text);
    let header = "the header `rows cols length` is whole";
    let (rows, cols, length) = (numbers.take(header)?, numbers.take(header)?, numbers.take(header)? as usize);
    if length > Puzzle::MAX_LENGTH {
        return Err(Fault::new(numbers.place(1), format!("{}; {REST_UNREAD}", PuzzleError::TooLong { length })).into());
    }
    grid.clear(rows as usize, cols as usize)?;
    let cell = |numbers: &mut Numbers<'_>, what| -> Result<Cell, Fault> {
        Ok(Cell::new(numbers.take(what)?.wrapping_sub(1), numbers.take(what)?.wrapping_sub(1)))
    };
    for segment in 0..length {
        let cell = cell(&mut numbers, "the last segment of the snake")?;
        // In JSON a repeat is growth still owed; here it is a mistake.
        if snake.last() == Some(&cell) {
            return Err(PuzzleError::Crossing { segment, earlier: segment - 1 }.into());
        }
        if !grid.contains(cell) {
            let cause = format!(
                "segment {} of the snake is off the board of {rows} x {cols}, whose cells count from 1",
                segment + 1
            );
            return Err(Fault::new(numbers.place(2), cause).into());
        }
        snake.push(cell);
    }
    let stones = numbers.take("the number of stones")? as usize;
    if stones > MAX_STONES {
        return Err(Fault::new(numbers.place(1), format!("more stones than any board has cells; {REST_UNREAD}")).into());
    }
    for _ in 0..stones {
        let stone = cell(&mut numbers, "the last stone")?;
        if !grid.contains(stone) {
            let cause = format!("a stone is off the board of {rows} x {cols}, whose cells count from 1");
            return Err(Fault::new(numbers.place(2), cause).into());
        }
        grid.set_wall(stone, true);
    }
    Ok(Cell::new(0, 0))
}

pub fn write(puzzle: &Puzzle) -> Result<String, String> {
    contest::check_rules(puzzle, Tail::Blocks)?;
    if puzzle.goals() != [Cell::new(0, 0)] {
        return Err("a goal anywhere but in the top left corner".into());
    }
    let (grid, mut text) = (puzzle.grid(), String::new());
    let stones: Vec<_> = grid.walls().collect();
    let _ = write!(text, "{} {} ", grid.rows(), grid.cols());
    let mut digits = itoa::Buffer::new();
    for cells in [puzzle.snake(), &stones] {
        let _ = writeln!(text, "{}", cells.len());
        for cell in cells {
            for (number, blank) in [(cell.row, ' '), (cell.col, '\n')] {
                text.push_str(digits.format(number + 1));
                text.push(blank);
            }
        }
    }
    Ok(text + "\n")
}
