//! A whole position, and the few words that the reference engines store it in.

use crate::engine::Question;
use crate::engine::meter::{Account, Halt};
use crate::{Cell, Direction, Objective, Puzzle, rules};

/// The words of a key before the body's links.
const HEADER: usize = 5;

/// Everything that decides what the snake can do next.
#[derive(Clone, Debug, Default)]
pub struct State {
    /// The cells that the snake covers, head first.
    body: Vec<Cell>,
    /// From each of those cells to the next.
    links: Vec<Direction>,
    /// The length with owed growth.
    length: u32,
    /// Moves made, counted until the last closed cell has opened.
    clock: u32,
    /// Kept only among hazards; elsewhere the health is a limit on the moves.
    pub health: Option<u32>,
    /// The food that is gone, as sorted indices.
    eaten: Vec<u32>,
}

/// Moves states under one puzzle's rules.
pub struct Mover<'a> {
    pub puzzle: &'a Puzzle,
    all_open: u32,
    /// All food, sorted, with the meals after which each appears.
    food: Vec<(Cell, u32)>,
}

impl State {
    pub fn head(&self) -> Cell {
        self.body[0]
    }

    pub fn meals(&self) -> usize {
        self.eaten.len()
    }

    /// Writes the head cell, then two bits for each further segment.
    pub fn pack(&self, key: &mut Vec<u32>) {
        let head = self.head().row << 16 | self.head().col;
        let links_and_has_health = 2 * self.links.len() as u32 + u32::from(self.health.is_some());
        key.clear();
        key.extend([head, links_and_has_health, self.length, self.clock, self.health.unwrap_or(0)]);
        key.extend(self.links.chunks(16).map(|links| links.iter().rfold(0, |word, &link| word << 2 | link as u32)));
        key.extend(&self.eaten);
    }

    /// Counts it as examined.
    pub fn count(&self, account: &mut Account) -> Result<(), Halt> {
        account.look_at(|| self.head());
        account.node()?;
        account.work(self.work())
    }

    /// What it takes to unpack it or to move it.
    pub fn work(&self) -> usize {
        8 + self.body.len() + self.eaten.len() / 8
    }
}

impl<'a> Mover<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let mut food = Vec::new();
        puzzle.list_all_food(&mut food);
        Self { puzzle, all_open: puzzle.all_open(), food }
    }

    /// The food that a move to `cell` eats.
    fn meal(&self, state: &State, cell: Cell) -> Option<usize> {
        let first = self.food.partition_point(|food| food.0 < cell);
        let mut on_cell = (first..self.food.len()).take_while(|&food| self.food[food].0 == cell);
        let uneaten = on_cell.find(|&food| state.eaten.binary_search(&(food as u32)).is_err());
        uneaten.filter(|&food| self.food[food].1 as usize <= state.meals())
    }

    /// The state after the question's opening.
    pub fn start(&self, question: Question<'_>, account: &mut Account) -> Result<State, Halt> {
        let puzzle = self.puzzle;
        let body = puzzle.body().to_vec();
        let links = body.windows(2).filter_map(|pair| puzzle.direction(pair[0], pair[1])).collect();
        let (length, health) = (puzzle.snake().len() as u32, puzzle.health().filter(|_| !puzzle.hazards().is_empty()));
        let (mut state, mut next) = (State { body, links, length, health, ..State::default() }, State::default());
        for &direction in question.opening {
            account.work(state.body.len() / 8)?;
            let is_legal = self.step(&state, direction, &mut next);
            debug_assert!(is_legal, "an opening is legal");
            std::mem::swap(&mut state, &mut next);
        }
        Ok(state)
    }

    /// The reverse of [`State::pack`].
    pub fn unpack(&self, key: &[u32], state: &mut State) {
        let (links, has_health, code) = (key[1] as usize / 2, key[1] % 2 == 1, &key[HEADER..]);
        (state.length, state.clock, state.health) = (key[2], key[3], has_health.then_some(key[4]));
        state.links.clear();
        state.links.extend((0..links).map(|i| Direction::ALL[(code[i / 16] >> (i % 16 * 2) & 3) as usize]));
        let mut cell = Cell::new(key[0] >> 16, key[0] & 0xffff);
        state.body.clear();
        state.body.push(cell);
        for &link in &state.links {
            cell = self.puzzle.neighbor(cell, link).expect("a stored body is on the board");
            state.body.push(cell);
        }
        state.eaten.clear();
        state.eaten.extend(&code[links.div_ceil(16)..]);
    }

    /// Sets `to` to the state one move after `from`, if that move is legal.
    pub fn step(&self, from: &State, direction: Direction, to: &mut State) -> bool {
        let puzzle = self.puzzle;
        let Some(head) = puzzle.neighbor(from.head(), direction) else { return false };
        let meal = self.meal(from, head);
        let growth = if meal.is_some() { puzzle.growth() } else { 0 };
        // The head was on segment i's cell i + 1 moves before this one.
        let gap = rules::gap(from.length, puzzle.tail(), growth > 0) as usize;
        let too_soon = from.body.iter().take(gap - 1).any(|&cell| cell == head);
        if too_soon || !puzzle.grid().is_open(head) || puzzle.opens(head) > from.clock + 1 {
            return false;
        }
        to.health = from.health.and_then(|health| puzzle.health_after(health, head));
        if to.health.is_none() && from.health.is_some() {
            return false;
        }
        to.length = rules::grown(from.length, growth);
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
        to.eaten.extend(meal.map(|food| food as u32));
        to.eaten.sort_unstable();
        true
    }

    /// Whether a route ends here.
    pub fn is_end(&self, state: &State) -> bool {
        let puzzle = self.puzzle;
        match (puzzle.objective(), puzzle.pose()) {
            (Objective::Goal | Objective::Meal, _) => puzzle.is_goal(state.head()),
            (Objective::Tour, _) if state.meals() < puzzle.meals() => false,
            (Objective::Tour, Some(_)) => state.body == puzzle.pose_cells(),
            (Objective::Tour, None) => puzzle.goals().is_empty() || puzzle.is_goal(state.head()),
        }
    }
}
