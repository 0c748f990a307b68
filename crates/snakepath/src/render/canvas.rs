//! A board as marks, two characters each.

use std::io::Write;

use super::Window;
use crate::{Cell, Direction, Food, Position, Puzzle, Replay};

/// What a cell shows. Where marks meet, the greater wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Empty,
    Wall,
    Hazard,
    Healing,
    Pose,
    /// Food that is still in the queue.
    Queued,
    Closed,
    RivalHead,
    /// With one bit for each direction in which the body goes on.
    Body(u8),
    Route(Direction),
    /// The route, on a cell that the body has yet to leave.
    Follows(Direction),
    /// The route, on a cell whose food is still in the queue.
    QueuedOnRoute(Direction),
    /// These two have the way on, if the route passes.
    Goal(Option<Direction>),
    Food(Option<Direction>),
    /// With whether the body goes on to the right.
    Head(bool),
}

impl Mark {
    /// Its two characters, and its colour.
    #[inline]
    fn glyph(self) -> (&'static str, &'static str) {
        const BODY: [&str; 16] =
            ["▪ ", "╹ ", "╻ ", "┃ ", "╸ ", "┛ ", "┓ ", "▪ ", "╺━", "┗━", "┏━", "▪ ", "━━", "▪ ", "▪ ", "▪ "];
        match self {
            Self::Empty => ("· ", "90"),
            Self::Wall => ("██", "90"),
            Self::Hazard => ("░░", "33"),
            Self::Healing => ("+ ", "36"),
            Self::Pose => ("□ ", "36"),
            Self::Queued => ("f ", "33"),
            Self::QueuedOnRoute(way) => (["f↑", "f↓", "f←", "f→"][way as usize], "33"),
            Self::RivalHead => ("○ ", "35"),
            Self::Closed => ("× ", "35"),
            Self::Body(links) => (BODY[usize::from(links % 16)], "32"),
            Self::Route(way) => (["↑ ", "↓ ", "← ", "→ "][way as usize], "1;34"),
            Self::Follows(way) => (["⇑ ", "⇓ ", "⇐ ", "⇒ "][way as usize], "1;36"),
            Self::Goal(way) => (["@↑", "@↓", "@←", "@→", "@ "][way.map_or(4, |way| way as usize)], "1;31"),
            Self::Food(way) => (["F↑", "F↓", "F←", "F→", "F "][way.map_or(4, |way| way as usize)], "1;33"),
            Self::Head(joined) => (if joined { "●━" } else { "● " }, "1;32"),
        }
    }
}

/// What changes as the snake moves.
pub struct Scene<'a> {
    pub body: Vec<Cell>,
    pub moves: usize,
    food: Vec<Food>,
    queue: &'a [Cell],
}

impl<'a> From<&'a Puzzle> for Scene<'a> {
    fn from(puzzle: &'a Puzzle) -> Self {
        Self { body: puzzle.body().to_vec(), moves: 0, food: puzzle.tour_food().to_vec(), queue: puzzle.queue() }
    }
}

impl<'a> From<&Replay<'a>> for Scene<'a> {
    fn from(game: &Replay<'a>) -> Self {
        Self {
            body: game.body().iter().copied().collect(),
            moves: game.moves(),
            food: game.food(),
            queue: game.queue(),
        }
    }
}

impl<'a> From<&Position<'a>> for Scene<'a> {
    fn from(position: &Position<'a>) -> Self {
        let (body, food) = (position.body().collect(), position.food().collect());
        Self { body, moves: position.moves(), food, queue: position.queue() }
    }
}

/// A window of the board, with `scale` x `scale` cells to a mark.
pub struct Canvas {
    window: Window,
    scale: u32,
    pub cols: usize,
    pub marks: Vec<Mark>,
}

impl Canvas {
    pub fn new(puzzle: &Puzzle, window: Window, scale: u32, scene: &Scene<'_>) -> Self {
        let (grid, step) = (puzzle.grid(), scale as usize);
        let (rows, cols) = ((window.top..window.top + window.rows).step_by(step), window.cols.div_ceil(scale) as usize);
        let mut canvas = Self { window, scale, cols, marks: Vec::with_capacity(rows.len() * cols) };
        for first in rows.map(|row| grid.spot(Cell::new(row, window.left))) {
            let is_open = |col: usize| grid.is_open_at(first + col as u32 * scale);
            canvas.marks.extend((0..cols).map(|col| [Mark::Wall, Mark::Empty][usize::from(is_open(col))]));
        }
        let is_closed = |cell| puzzle.opens(cell) as usize > scene.moves + 1;
        let hazards = puzzle
            .hazards()
            .iter()
            .map(|&(cell, damage)| (cell, if damage > 0 { Mark::Hazard } else { Mark::Healing }));
        let closed = puzzle.closed().iter().map(|&(cell, _)| (cell, Mark::Closed));
        let rivals = closed
            .chain(puzzle.rivals().iter().map(|rival| (rival.snake[0], Mark::RivalHead)))
            .filter(|&(cell, _)| is_closed(cell));
        for (cell, mark) in hazards.chain(puzzle.pose_cells().iter().map(|&cell| (cell, Mark::Pose))).chain(rivals) {
            if grid.is_open(cell) {
                canvas.put(cell, mark);
            }
        }
        canvas.draw_body(puzzle, &scene.body);
        puzzle.goals().iter().for_each(|&goal| canvas.put(goal, Mark::Goal(None)));
        // Outside a tour, the food is the goals.
        scene.food.iter().filter(|_| puzzle.is_tour()).for_each(|food| canvas.put(food.cell, Mark::Food(None)));
        scene.queue.iter().for_each(|&cell| canvas.put(cell, Mark::Queued));
        canvas
    }

    pub fn draw_body(&mut self, puzzle: &Puzzle, body: &[Cell]) {
        let is_small = self.scale == 1;
        for (index, &cell) in body.iter().enumerate() {
            let beside =
                [index.wrapping_sub(1), index + 1].into_iter().filter_map(|other| body.get(other).filter(|_| is_small));
            let links =
                beside.filter_map(|&other| puzzle.direction(cell, other)).fold(0, |links, way| links | 1 << way as u8);
            self.put(
                cell,
                if index == 0 { Mark::Head(links & 1 << Direction::Right as u8 != 0) } else { Mark::Body(links) },
            );
        }
    }

    pub fn at(&mut self, cell: Cell) -> Option<&mut Mark> {
        let Window { top, left, .. } = self.window;
        let index = |cell: Cell| {
            ((cell.row - top) / self.scale) as usize * self.cols + ((cell.col - left) / self.scale) as usize
        };
        self.window.contains(cell).then(|| index(cell)).and_then(|index| self.marks.get_mut(index))
    }

    pub fn put(&mut self, cell: Cell, mark: Mark) {
        if let Some(old) = self.at(cell) {
            *old = mark.max(*old);
        }
    }

    pub fn write_row(&self, row: usize, colour: bool, out: &mut Vec<u8>) {
        let (marks, start) = (&self.marks[row * self.cols..][..self.cols], out.len());
        if colour {
            for run in marks.chunk_by(|one, other| one.glyph().1 == other.glyph().1) {
                let _ = write!(out, "\x1b[0;{}m", run[0].glyph().1);
                run.iter().for_each(|mark| out.extend(mark.glyph().0.as_bytes()));
            }
            return out.extend(b"\x1b[0m");
        }
        // Nearly all marks are these two, in no order that a branch could learn. Each is copied as eight bytes.
        const PLAIN: [(&[u8], usize); 2] = [("· \0\0\0\0\0".as_bytes(), 3), ("██\0\0".as_bytes(), 6)];
        out.resize(start + 8 * marks.len(), 0);
        let end = marks.iter().fold(start, |at, &mark| {
            if mark > Mark::Wall {
                let glyph = mark.glyph().0.as_bytes();
                out[at..][..glyph.len()].copy_from_slice(glyph);
                return at + glyph.len();
            }
            let (bytes, length) = PLAIN[usize::from(mark == Mark::Wall)];
            out[at..][..8].copy_from_slice(&bytes[..8]);
            at + length
        });
        out.truncate(end);
    }
}
