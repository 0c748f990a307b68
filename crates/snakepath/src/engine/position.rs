//! A whole position, and the few words that the reference engines store it in.

use crate::{Cell, Direction, Puzzle, rules};

/// Everything that decides what the snake can do next.
#[derive(Clone, Debug, Default)]
pub struct Position {
    /// The cells that the snake covers, head first.
    body: Vec<Cell>,
    /// From each of those cells to the next.
    links: Vec<Direction>,
    /// The length with owed growth.
    length: u32,
    /// Moves made, counted until the last closed cell has opened.
    clock: u32,
    /// The goals that are no longer food, as sorted indices.
    eaten: Vec<u32>,
}

/// Moves positions under one puzzle's rules.
pub struct Mover<'a> {
    puzzle: &'a Puzzle,
    all_open: u32,
}

impl Position {
    pub fn head(&self) -> Cell {
        self.body[0]
    }

    pub fn body(&self) -> &[Cell] {
        &self.body
    }

    /// Writes the head cell, then two bits for each further segment.
    pub fn pack(&self, key: &mut Vec<u32>) {
        key.clear();
        key.extend([self.head().row << 16 | self.head().col, self.links.len() as u32, self.length, self.clock]);
        key.extend(self.links.chunks(16).map(|links| links.iter().rfold(0, |word, &link| word << 2 | link as u32)));
        key.extend(&self.eaten);
    }
}

impl<'a> Mover<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, all_open: puzzle.closed().iter().map(|&(_, opens)| opens).max().unwrap_or(0) }
    }

    pub fn start(&self) -> Position {
        let puzzle = self.puzzle;
        let body = puzzle.body().to_vec();
        let links = body.windows(2).filter_map(|pair| puzzle.direction(pair[0], pair[1])).collect();
        let eaten = self.food_index(puzzle.head()).into_iter().collect();
        Position { body, links, length: puzzle.snake().len() as u32, clock: 0, eaten }
    }

    /// The reverse of [`Position::pack`].
    pub fn unpack(&self, key: &[u32], position: &mut Position) {
        let (links, code) = (key[1] as usize, &key[4..]);
        (position.length, position.clock) = (key[2], key[3]);
        position.links.clear();
        position.links.extend((0..links).map(|i| Direction::ALL[(code[i / 16] >> (i % 16 * 2) & 3) as usize]));
        let mut cell = Cell::new(key[0] >> 16, key[0] & 0xffff);
        position.body.clear();
        position.body.push(cell);
        for &link in &position.links {
            cell = self.puzzle.neighbor(cell, link).expect("a stored body is on the board");
            position.body.push(cell);
        }
        position.eaten.clear();
        position.eaten.extend(&code[links.div_ceil(16)..]);
    }

    /// Sets `to` to the position one move after `from`, if that move is legal.
    pub fn step(&self, from: &Position, direction: Direction, to: &mut Position) -> bool {
        let puzzle = self.puzzle;
        let Some(head) = puzzle.neighbor(from.head(), direction) else { return false };
        let meal = self.food_index(head).filter(|food| from.eaten.binary_search(food).is_err());
        // The head was on segment i's cell i + 1 moves before this one.
        let gap = rules::gap(from.length, puzzle.tail(), meal.is_some()) as usize;
        let too_soon = from.body.iter().take(gap - 1).any(|&cell| cell == head);
        if too_soon || !puzzle.grid().is_open(head) || puzzle.opens(head) > from.clock + 1 {
            return false;
        }
        to.length = from.length + u32::from(meal.is_some());
        to.clock = self.all_open.min(from.clock + 1);
        let behind = from.body.len().min(to.length as usize - 1);
        to.body.clear();
        to.body.push(head);
        to.body.extend(&from.body[..behind]);
        to.links.clear();
        to.links.push(direction.opposite());
        to.links.extend(&from.links);
        to.links.truncate(behind);
        to.eaten.clone_from(&from.eaten);
        to.eaten.extend(meal);
        to.eaten.sort_unstable();
        true
    }

    fn food_index(&self, cell: Cell) -> Option<u32> {
        let index = self.puzzle.is_safe().then(|| self.puzzle.goals().binary_search(&cell).ok());
        index.flatten().map(|index| index as u32)
    }
}
