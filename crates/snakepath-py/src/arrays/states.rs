//! Turns each state of a batch into a puzzle.

use std::sync::Arc;

use snakepath::{Cell, Grid, Puzzle, PuzzleError, Tail};

use super::crew::Fault;
use super::table::{Mark, Tables};

/// The arrays of a batch, whose shapes agree, and its rules.
pub struct States<'a> {
    pub bodies: &'a dyn Tables,
    pub food: Food<'a>,
    /// One table for all states, or one for each.
    pub walls: &'a dyn Tables,
    pub tail: Tail,
    pub wrap: bool,
    pub growth: u32,
}

impl States<'_> {
    pub fn len(&self) -> usize {
        self.bodies.shape()[0]
    }
}

pub enum Food<'a> {
    /// Tables of one row, with a cell's row and column.
    Cells(&'a dyn Tables),
    Masks(&'a dyn Tables),
}

/// Reads state after state in the same memory.
pub struct StateReader<'a> {
    states: &'a States<'a>,
    room: Vec<Mark>,
    snake: Vec<Option<Cell>>,
    food: Vec<Cell>,
    /// The last puzzle, which is changed into the next while the walls stay the same.
    puzzle: Option<Puzzle>,
    walls: Vec<Mark>,
}

impl<'a> StateReader<'a> {
    pub fn new(states: &'a States<'a>) -> Self {
        Self { states, room: Vec::new(), snake: Vec::new(), food: Vec::new(), puzzle: None, walls: Vec::new() }
    }

    /// The puzzle of state `index`, or what is wrong with it.
    pub fn read(&mut self, index: usize) -> Result<&Puzzle, Fault> {
        self.build(index).map_err(|cause| (index, cause))
    }

    fn build(&mut self, index: usize) -> Result<&Puzzle, String> {
        let states = self.states;
        let head_value = self.read_snake(index)?;
        self.read_food(index)?;
        let new_grid = self.read_walls(index)?;
        let snake = self.snake.iter().map(|cell| cell.unwrap_or_default());
        let puzzle = match (new_grid, self.puzzle.take()) {
            (None, Some(last)) => last.with_snake(snake),
            (grid, _) => {
                Puzzle::build(grid.expect("the first state has new walls"), snake.collect(), vec![], states.wrap)
                    .and_then(|puzzle| puzzle.with_tail(states.tail).with_growth(states.growth))
            }
        };
        let puzzle = puzzle.and_then(|puzzle| puzzle.with_goals(self.food.iter().copied()));
        Ok(self.puzzle.insert(puzzle.map_err(|error| reword(&error, &self.snake, head_value))?))
    }

    /// Returns the value of the head, which is the snake's length with the growth that it is owed.
    fn read_snake(&mut self, index: usize) -> Result<usize, String> {
        let marks = self.states.bodies.marks(index, &mut self.room);
        let (mut tail, mut head) = (i64::MAX, i64::MIN);
        for &(value, _) in marks {
            tail = tail.min(value);
            head = head.max(value);
        }
        let place = |wanted: i64| marks.iter().find(|mark| mark.0 == wanted).map(|mark| mark.1).unwrap_or_default();
        if marks.is_empty() {
            return Err("there is no snake: `bodies` is 0 everywhere".into());
        } else if tail < 0 {
            return Err(format!("`bodies` is {tail} at {}, but no value may be below 0", place(tail)));
        } else if head > Puzzle::MAX_LENGTH as i64 {
            return Err(format!("`bodies` is over {} at {}, the limit of a length", Puzzle::MAX_LENGTH, place(head)));
        }
        self.snake.clear();
        self.snake.resize((head - tail) as usize + 1, None);
        for &(value, cell) in marks {
            if let Some(other) = self.snake[(head - value) as usize].replace(cell) {
                return Err(format!("`bodies` is {value} at both {other} and {cell}; it rises by 1 from tail to head"));
            }
        }
        if let Some(gap) = self.snake.iter().position(Option::is_none) {
            return Err(format!("`bodies` goes from {tail} to {head}, but has no {}", head - gap as i64));
        }
        self.snake.resize(head as usize, self.snake[self.snake.len() - 1]);
        Ok(head as usize)
    }

    fn read_food(&mut self, index: usize) -> Result<(), String> {
        self.food.clear();
        match self.states.food {
            Food::Masks(masks) => {
                let marks = check_mask("food", masks.marks(index, &mut self.room))?;
                self.food.extend(marks.iter().map(|&(_, cell)| cell));
            }
            Food::Cells(cells) => {
                let mut pair = [0; 2];
                for &(number, place) in cells.marks(index, &mut self.room) {
                    pair[place.col as usize] = number;
                }
                let ([row, col], [_, rows, cols]) = (pair, self.states.bodies.shape());
                if !(0..rows as i64).contains(&row) || !(0..cols as i64).contains(&col) {
                    return Err(format!(
                        "the food [{row}, {col}] is off the board of {rows} x {cols}; a mask can say that there is none"
                    ));
                }
                self.food.push(Cell::new(row as u32, col as u32));
            }
        }
        Ok(())
    }

    /// The grid, unless it is that of the last puzzle.
    fn read_walls(&mut self, index: usize) -> Result<Option<Arc<Grid>>, String> {
        let [maps, rows, cols] = self.states.walls.shape();
        if maps == 1 && self.puzzle.is_some() {
            return Ok(None);
        }
        let marks = check_mask("walls", self.states.walls.marks(if maps == 1 { 0 } else { index }, &mut self.room))?;
        if self.puzzle.is_some() && marks == self.walls {
            return Ok(None);
        }
        marks.clone_into(&mut self.walls);
        let mut grid = Grid::open(rows, cols).map_err(|error| error.to_string())?;
        marks.iter().for_each(|&(_, cell)| grid.set_wall(cell, true));
        Ok(Some(grid.into()))
    }
}

fn check_mask<'m>(name: &str, marks: &'m [Mark]) -> Result<&'m [Mark], String> {
    match marks.iter().find(|&&(number, _)| number != 1) {
        Some((number, cell)) => Err(format!("`{name}` is {number} at {cell}, but a mask holds only 0 and 1")),
        None => Ok(marks),
    }
}

/// The library counts segments from the head, and an array from the tail.
fn reword(error: &PuzzleError, snake: &[Option<Cell>], head_value: usize) -> String {
    let named = |segment: usize| format!("{} at {}", head_value - segment, snake[segment].unwrap_or_default());
    match *error {
        PuzzleError::Broken { segment } => {
            format!("in `bodies`, {} is not next to {}", named(segment), named(segment - 1))
        }
        PuzzleError::SnakeOnWall { segment, .. } => format!("in `bodies`, {} lies on a wall", named(segment)),
        _ => error.to_string(),
    }
}
