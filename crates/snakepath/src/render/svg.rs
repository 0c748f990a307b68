//! A self-contained animated picture.

use std::collections::VecDeque;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::svg_board::{Board, Meal};
use super::{Picture, Window};
use crate::format::text::{clip, printable};
use crate::{Cell, Direction, Position, Puzzle, PuzzleError};

const BOARD_PIXELS: u32 = 720;
const PADDING: u32 = 12;
const LINE: u32 = 20;

/// Pictures one under another in one SVG.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    content: String,
    width: u32,
    height: u32,
    pictures: usize,
}

impl Sheet {
    /// The number of pictures.
    pub fn pictures(&self) -> usize {
        self.pictures
    }

    /// Adds a picture at the bottom.
    pub fn add(&mut self, picture: &Picture<'_>) {
        self.add_under(&picture.headline(), picture);
    }

    pub(crate) fn add_under(&mut self, headline: &str, picture: &Picture<'_>) {
        let (puzzle, moves) = (picture.puzzle, picture.moves());
        let meals = meals_along(puzzle, moves);
        self.add_board(headline, picture.window(), (puzzle, moves, &meals), |board| {
            board.route();
            board.food_numbers();
        });
    }

    fn add_board(
        &mut self,
        headline: &str,
        window: Window,
        (puzzle, moves, meals): (&Puzzle, &[Direction], &[Meal]),
        finish: impl FnOnce(&mut Board<'_>),
    ) {
        let pixels =
            (f64::from(BOARD_PIXELS) / f64::from(window.rows.max(window.cols))).clamp(1.0, 44.0).floor() as u32;
        let (width, height) = (window.cols * pixels, window.rows * pixels);
        let mut top = self.height + PADDING;
        for line in headline.split("; ").chain(window.caption(puzzle).as_deref()) {
            top += LINE;
            let _ =
                write!(self.content, r#"<text x="{PADDING}" y="{}" font-size="14">{}</text>"#, top - 7, escape(line));
            self.width = self.width.max(line.chars().count() as u32 * 15 / 2);
        }
        let Window { top: y, left: x, rows, cols } = window;
        let _ = write!(
            self.content,
            r#"<svg x="{PADDING}" y="{top}" width="{width}" height="{height}" viewBox="{x} {y} {cols} {rows}">"#
        );
        let mut board = Board { puzzle, moves, meals, window, pixels, out: &mut self.content };
        board.ground();
        board.snake();
        finish(&mut board);
        self.content.push_str("</svg>\n");
        (self.width, self.height, self.pictures) = (self.width.max(width), top + height, self.pictures + 1);
    }

    /// The SVG document.
    pub fn finish(self) -> String {
        let (width, height, content) = (self.width + 2 * PADDING, self.height + PADDING, self.content);
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" fill="#1f2933">
<style>@media (prefers-reduced-motion: reduce) {{ .snakepath-moving {{ display: none }} }}</style>
<rect width="{width}" height="{height}" rx="8" fill="#fff"/>
{content}</svg>
"##
        )
    }
}

impl Picture<'_> {
    /// An SVG document of this picture alone.
    pub fn svg(&self) -> String {
        let mut sheet = Sheet::default();
        sheet.add(self);
        sheet.finish()
    }
}

impl Position<'_> {
    /// An SVG document of the board as it is now. It fails where [`Position::to_puzzle`] does.
    pub fn svg(&self, title: &str) -> Result<String, PuzzleError> {
        let (puzzle, mut sheet) = (self.to_puzzle()?, Sheet::default());
        sheet.add_board(&printable(&clip(title, 80)), Window::whole(&puzzle), (&puzzle, &[], &[]), |board| {
            board.route();
            board.food_numbers();
        });
        Ok(sheet.finish())
    }
}

/// Each food that `moves` bring to the board or leave on it, with the moves between which it is there.
fn meals_along(puzzle: &Puzzle, moves: &[Direction]) -> Vec<Meal> {
    let mut food = Vec::new();
    puzzle.list_all_food(&mut food);
    // The move of each meal, after a 0 for the start; and the meals on each cell, in order.
    let mut times = vec![0];
    let mut eaten: FxHashMap<Cell, VecDeque<usize>> = FxHashMap::default();
    let mut position = Position::new(puzzle);
    for &direction in moves.iter().filter(|_| !food.is_empty()) {
        if position.play(direction).is_ok() && position.meals() == times.len() {
            times.push(position.moves());
            eaten.entry(position.head()).or_default().push_back(position.moves());
        }
    }
    let meal = |(cell, appears): (Cell, u32)| {
        let appears = *times.get(appears as usize)?;
        Some(Meal { cell, appears, eaten: eaten.get_mut(&cell).and_then(VecDeque::pop_front) })
    };
    food.into_iter().filter_map(meal).collect()
}

/// An SVG document of a whole game: the moves from `start`, and each food with the move after which it appeared.
pub fn game_svg(title: &str, start: &Puzzle, moves: &[Direction], food: &[(Cell, usize)]) -> String {
    let cells: Vec<_> = start.cells_along(moves).collect();
    let meal = |&(cell, appears): &(Cell, usize)| Meal {
        cell,
        appears,
        eaten: (appears + 1..cells.len()).find(|&time| cells[time] == cell),
    };
    let (mut sheet, meals) = (Sheet::default(), food.iter().map(meal).collect::<Vec<_>>());
    sheet.add_board(&printable(&clip(title, 80)), Window::whole(start), (start, moves, &meals), |_| {});
    sheet.finish()
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
