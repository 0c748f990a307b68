//! Pictures of a puzzle and its answer, for a terminal and as SVG.
//!
//! ```
//! use snakepath::{Grid, Puzzle, render::{Picture, Screen}};
//!
//! let puzzle = Puzzle::new(Grid::from_rows(["..#", "..."])?, [(1, 1), (1, 0)], (0, 0))?;
//! let outcome = snakepath::solve(&puzzle);
//! let picture = Picture { title: "example", puzzle: &puzzle, outcome: &outcome, wall_distance: None };
//! assert_eq!(picture.text(Screen::default()), "example: 2 moves\n@ ← ██\n╺━● ·\nUL\n");
//! assert!(picture.svg().starts_with("<svg"));
//! # Ok::<(), snakepath::PuzzleError>(())
//! ```

mod canvas;
mod svg;
mod svg_board;
mod text;

pub use svg::{Sheet, game_svg};
pub use text::{Screen, board_text};

use crate::format::text::{clip, printable};
use crate::verdict::count;
use crate::{Cell, Direction, HeadToHead, Outcome, Puzzle};

/// Boards up to this many cells a side are shown whole.
const WHOLE_SIDE: u32 = 32;
const MARGIN: u32 = 2;

/// A puzzle with its answer.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    /// Any text; it is escaped.
    pub title: &'a str,
    /// The puzzle.
    pub puzzle: &'a Puzzle,
    /// Its answer.
    pub outcome: &'a Outcome,
    /// From [`crate::Planner::wall_distance`], to say what the body costs.
    pub wall_distance: Option<usize>,
}

/// A rectangle of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Window {
    top: u32,
    left: u32,
    rows: u32,
    cols: u32,
}

impl Window {
    fn whole(puzzle: &Puzzle) -> Self {
        Self { top: 0, left: 0, rows: puzzle.grid().rows(), cols: puzzle.grid().cols() }
    }

    /// The part round `head` that fits the screen.
    fn scrolled(self, head: Cell, screen: Screen) -> Self {
        let follow = |at: u32, start: u32, size: u32, room: u32| {
            let shown = size.min(room.max(1));
            (at.saturating_sub(shown / 2).clamp(start, start + size - shown), shown)
        };
        let (top, rows) = follow(head.row, self.top, self.rows, screen.height);
        let (left, cols) = follow(head.col, self.left, self.cols, screen.width / 2);
        Self { top, left, rows, cols }
    }

    fn contains(&self, cell: Cell) -> bool {
        cell.row.wrapping_sub(self.top) < self.rows && cell.col.wrapping_sub(self.left) < self.cols
    }

    /// Which part of the board this is, unless it is all of it.
    fn caption(&self, puzzle: &Puzzle) -> Option<String> {
        let (Self { top, left, rows, cols }, grid) = (*self, puzzle.grid());
        let (bottom, right, all_rows, all_cols) = (top + rows - 1, left + cols - 1, grid.rows(), grid.cols());
        (rows < all_rows || cols < all_cols)
            .then(|| format!("rows {top} to {bottom}, columns {left} to {right} of {all_rows} x {all_cols}"))
    }
}

impl Picture<'_> {
    /// The answer in words.
    pub fn summary(&self) -> String {
        let warning = match self.moves().first().and_then(|&first| self.puzzle.head_to_head(first)) {
            Some(HeadToHead::Lose) => "; a longer rival can meet the first move head to head",
            Some(HeadToHead::Tie) => "; a rival as long can meet the first move head to head",
            _ => "",
        };
        self.outcome_in_words() + warning
    }

    fn outcome_in_words(&self) -> String {
        let puzzle = self.puzzle;
        match self.outcome {
            Outcome::Shortest(route) if puzzle.is_tour() => {
                let meals = match puzzle.meals() {
                    0 => None,
                    1 => Some("eat the food".to_owned()),
                    foods => Some(format!("eat all {foods} foods")),
                };
                let end = puzzle.pose().map(|_| "take the pose").or(puzzle.goals().first().map(|_| "reach the goal"));
                let deeds: Vec<_> =
                    meals.as_deref().into_iter().chain(end).chain(puzzle.is_safe().then_some("survive")).collect();
                let to = if deeds.is_empty() { "" } else { " to " };
                format!("{}{to}{}{}", count(route.len(), "move"), deeds.join(" and "), self.body_cost(route.len()))
            }
            Outcome::Shortest(route) => {
                let meal = if self.puzzle.is_safe() { " to a safe meal" } else { "" };
                format!("{}{meal}{}", count(route.len(), "move"), self.body_cost(route.len()))
            }
            Outcome::Unreachable(reason) => {
                let reason =
                    puzzle.note_on(*reason).unwrap_or_else(|| reason.map_cell(|cell| puzzle.written(cell)).to_string());
                format!("unreachable: {reason}")
            }
            Outcome::Stopped { lower_bound, best, limit } => {
                let best = best.as_ref().map(|best| format!(", at most {}", best.len()));
                format!("stopped, {limit}: at least {}{}", count(*lower_bound, "move"), best.unwrap_or_default())
            }
        }
    }

    /// What a route of this length owes to all but the walls, if that is known and anything.
    fn body_cost(&self, moves: usize) -> String {
        let Some(walls) = self.wall_distance.filter(|&walls| walls < moves) else { return String::new() };
        let cause = match (self.puzzle.closed().is_empty(), self.puzzle.is_safe()) {
            _ if !self.puzzle.hazards().is_empty() => "the body and the other rules cost",
            (true, false) => "the body costs",
            (true, true) => "the body and survival cost",
            (false, false) => "the body and closed cells cost",
            (false, true) => "the body, closed cells and survival cost",
        };
        format!("; {cause} {} over the {walls} that walls alone allow", moves - walls)
    }

    fn headline(&self) -> String {
        let title = printable(&clip(self.title, 80)).into_owned();
        if title.is_empty() { self.summary() } else { format!("{title}: {}", self.summary()) }
    }

    fn moves(&self) -> &[Direction] {
        self.outcome.route().map_or(&[], |route| route.moves())
    }

    /// The snake, its route and, if there is none, the nearest goal and the food that is to blame.
    fn window(&self) -> Window {
        let (grid, head) = (self.puzzle.grid(), self.puzzle.head());
        if grid.rows().max(grid.cols()) <= WHOLE_SIDE {
            return Window::whole(self.puzzle);
        }
        let blamed = self.outcome.reason().and_then(|reason| reason.food());
        let goals = self.puzzle.ends().iter().copied().filter(|_| self.outcome.route().is_none());
        let goal = goals.min_by_key(|goal| goal.row.abs_diff(head.row) + goal.col.abs_diff(head.col));
        let cells =
            self.puzzle.body().iter().copied().chain(self.puzzle.cells_along(self.moves())).chain(goal).chain(blamed);
        let (low, high) = cells.fold((head, head), |(low, high), cell| {
            (
                Cell::new(low.row.min(cell.row), low.col.min(cell.col)),
                Cell::new(high.row.max(cell.row), high.col.max(cell.col)),
            )
        });
        let (top, left) = (low.row.saturating_sub(MARGIN), low.col.saturating_sub(MARGIN));
        let (rows, cols) =
            (grid.rows().min(high.row + MARGIN + 1) - top, grid.cols().min(high.col + MARGIN + 1) - left);
        Window { top, left, rows, cols }
    }
}
