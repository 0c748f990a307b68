//! Draws in a terminal, two characters a cell.

use std::io::Write;

use rustc_hash::FxHashSet;

use super::{Picture, Window};
use crate::{Cell, Direction, Replay};

/// A route that crosses itself is drawn in stretches that do not, up to this many.
const MOST_PANELS: usize = 8;
const MOST_LETTERS: usize = 2000;

/// Where text goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    /// In characters.
    pub width: u32,
    /// The most lines for one board.
    pub height: u32,
    /// Whether to use ANSI colours.
    pub colour: bool,
}

impl Default for Screen {
    fn default() -> Self {
        Self { width: 120, height: 120, colour: false }
    }
}

/// What a cell shows. Where marks meet, the greater wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Empty,
    Wall,
    Closed,
    /// With one bit for each direction in which the body goes on.
    Body(u8),
    Route(Direction),
    /// The route, on a cell that the body has yet to leave.
    Follows(Direction),
    Goal,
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
            Self::Closed => ("× ", "35"),
            Self::Body(links) => (BODY[usize::from(links % 16)], "32"),
            Self::Route(way) => (["↑ ", "↓ ", "← ", "→ "][way as usize], "1;34"),
            Self::Follows(way) => (["⇑ ", "⇓ ", "⇐ ", "⇒ "][way as usize], "1;36"),
            Self::Goal => ("@ ", "1;31"),
            Self::Head(joined) => (if joined { "●━" } else { "● " }, "1;32"),
        }
    }
}

/// A window of the board, with `scale` x `scale` cells to a mark.
struct Canvas {
    window: Window,
    scale: u32,
    cols: usize,
    marks: Vec<Mark>,
}

impl Canvas {
    fn at(&mut self, cell: Cell) -> Option<&mut Mark> {
        let Window { top, left, .. } = self.window;
        let index = |cell: Cell| {
            ((cell.row - top) / self.scale) as usize * self.cols + ((cell.col - left) / self.scale) as usize
        };
        self.window.contains(cell).then(|| index(cell)).and_then(|index| self.marks.get_mut(index))
    }

    fn put(&mut self, cell: Cell, mark: Mark) {
        if let Some(old) = self.at(cell) {
            *old = mark.max(*old);
        }
    }

    fn write_row(&self, row: usize, colour: bool, out: &mut Vec<u8>) {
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

/// Writes canvases of one size side by side, as many to a line as fit. Several get their labels.
fn write_panels(panels: &[(String, Canvas)], screen: Screen, out: &mut Vec<u8>) {
    let (cols, cells) = (panels[0].1.cols, panels[0].1.marks.len());
    let width = panels.iter().map(|(label, _)| label.len()).fold(2 * cols, usize::max) + 4;
    let end_line = |out: &mut Vec<u8>| {
        while out.pop_if(|&mut last| last == b' ').is_some() {}
        out.push(b'\n');
    };
    for line in panels.chunks(((screen.width as usize + 4) / width).max(1)) {
        if panels.len() > 1 {
            line.iter().for_each(|(label, _)| _ = write!(out, "{label:width$}"));
            end_line(out);
        }
        for row in 0..cells / cols {
            for (_, canvas) in line {
                canvas.write_row(row, screen.colour, out);
                out.extend(std::iter::repeat_n(b' ', width - 2 * cols));
            }
            end_line(out);
        }
    }
}

impl Picture<'_> {
    /// The answer in words, the board with the route on it, and the route's letters.
    pub fn text(&self, screen: Screen) -> String {
        let mut out = Vec::new();
        self.write_text(screen, &mut out);
        String::from_utf8_lossy(&out).into_owned()
    }

    /// Adds [`Picture::text`] to `out`.
    pub fn write_text(&self, screen: Screen, out: &mut Vec<u8>) {
        let (window, moves) = (self.window(), self.moves());
        let scale = window.rows.div_ceil(screen.height.max(1)).max(window.cols.div_ceil((screen.width / 2).max(1)));
        let _ = writeln!(out, "{}", self.headline());
        if let Some(part) = window.caption(self.puzzle) {
            let _ = writeln!(out, "{part}");
        }
        if scale > 1 {
            let _ = writeln!(
                out,
                "each mark stands for {scale} x {scale} cells; the SVG and the played route show every one"
            );
        }
        let (mut body, mut done) = (self.puzzle.snake().to_vec(), 0);
        let (mut game, mut panels) = (None, Vec::new());
        loop {
            let stretch = if scale > 1 { moves } else { self.stretch(body[0], &moves[done..]) };
            let canvas = self.draw((window, scale), &body, (done, stretch));
            // Arrows over the body hide its shape.
            if done == 0 && canvas.marks.iter().any(|mark| matches!(mark, Mark::Follows(_))) {
                panels.push(("start".to_owned(), self.draw((window, scale), &body, (0, &[]))));
            }
            let is_alone = panels.is_empty() && stretch.len() == moves.len();
            panels.push((
                if is_alone { String::new() } else { format!("moves {} to {}", done + 1, done + stretch.len()) },
                canvas,
            ));
            done += stretch.len();
            if done == moves.len() || panels.len() == MOST_PANELS {
                break;
            }
            let game = game.get_or_insert_with(|| Replay::new(self.puzzle));
            stretch.iter().for_each(|&direction| _ = game.step(direction));
            body = game.snake().iter().copied().collect();
        }
        write_panels(&panels, screen, out);
        if done < moves.len() {
            let _ = writeln!(out, "and {} moves more; play the route to see them", moves.len() - done);
        }
        write_letters("", moves, out);
        if let Some(escape) = self.outcome.route().and_then(|route| route.escape()) {
            write_letters("then ", &escape.lead, out);
            write_letters("then for ever ", &escape.cycle, out);
        }
    }

    /// The position of `game`, which is on the route, with the way ahead. A large board scrolls with the head.
    pub fn frame(&self, game: &Replay<'_>, screen: Screen) -> String {
        let (whole, moves, head) = (self.window(), self.moves(), game.head());
        let follow = |at: u32, start: u32, size: u32, room: u32| {
            let shown = size.min(room.max(1));
            (at.saturating_sub(shown / 2).clamp(start, start + size - shown), shown)
        };
        let (top, rows) = follow(head.row, whole.top, whole.rows, screen.height);
        let (left, cols) = follow(head.col, whole.left, whole.cols, screen.width / 2);
        let mut out = format!("{}\nmove {} of {}\n", self.headline(), game.moves(), moves.len()).into_bytes();
        let body: Vec<_> = game.snake().iter().copied().collect();
        // Arrows over the body would hide how it moves.
        let ahead = self.stretch(head, moves.get(game.moves()..).unwrap_or_default());
        let mut canvas = self.draw((Window { top, left, rows, cols }, 1), &body, (game.moves(), ahead));
        canvas.marks.iter_mut().filter(|mark| matches!(mark, Mark::Follows(_))).for_each(|mark| *mark = Mark::Empty);
        self.draw_body(&mut canvas, &body);
        write_panels(&[(String::new(), canvas)], screen, &mut out);
        String::from_utf8_lossy(&out).into_owned()
    }

    /// The first of `moves`, up to where they would come back to a cell.
    fn stretch<'m>(&self, from: Cell, moves: &'m [Direction]) -> &'m [Direction] {
        let mut seen = FxHashSet::with_capacity_and_hasher(moves.len().min(4096), Default::default());
        seen.insert(from);
        let mut cell = from;
        let is_new = |&&direction: &&Direction| {
            cell = self.puzzle.neighbor(cell, direction).unwrap_or(cell);
            seen.insert(cell)
        };
        &moves[..moves.iter().take_while(is_new).count().max(1).min(moves.len())]
    }

    fn draw(&self, (window, scale): (Window, u32), body: &[Cell], (done, moves): (usize, &[Direction])) -> Canvas {
        let (puzzle, grid) = (self.puzzle, self.puzzle.grid());
        let (rows, cols) = (
            (window.top..window.top + window.rows).step_by(scale as usize),
            (window.left..window.left + window.cols).step_by(scale as usize),
        );
        let mut canvas = Canvas { window, scale, cols: cols.len(), marks: Vec::with_capacity(rows.len() * cols.len()) };
        for first in rows.map(|row| grid.spot(Cell::new(row, window.left))) {
            let is_open = |col: usize| grid.is_open_at(first + col as u32 * scale);
            canvas.marks.extend((0..canvas.cols).map(|col| [Mark::Wall, Mark::Empty][usize::from(is_open(col))]));
        }
        let closed = puzzle.closed().iter().filter(|&&(cell, opens)| opens as usize > done + 1 && grid.is_open(cell));
        closed.for_each(|&(cell, _)| canvas.put(cell, Mark::Closed));
        self.draw_body(&mut canvas, body);
        // Each cell shows the way on from it.
        let mut cell = body[0];
        for (&direction, &onward) in moves.iter().zip(self.moves().iter().skip(done + 1)) {
            cell = puzzle.neighbor(cell, direction).unwrap_or(cell);
            let is_covered = scale == 1 && matches!(canvas.at(cell), Some(Mark::Body(_)));
            canvas.put(cell, if is_covered { Mark::Follows(onward) } else { Mark::Route(onward) });
        }
        puzzle.goals().iter().for_each(|&goal| canvas.put(goal, Mark::Goal));
        canvas
    }

    fn draw_body(&self, canvas: &mut Canvas, body: &[Cell]) {
        let is_small = canvas.scale == 1;
        for (index, &cell) in body.iter().enumerate() {
            let beside =
                [index.wrapping_sub(1), index + 1].into_iter().filter_map(|other| body.get(other).filter(|_| is_small));
            let links = beside
                .filter_map(|&other| self.puzzle.direction(cell, other))
                .fold(0, |links, way| links | 1 << way as u8);
            canvas.put(
                cell,
                if index == 0 { Mark::Head(links & 1 << Direction::Right as u8 != 0) } else { Mark::Body(links) },
            );
        }
    }
}

fn write_letters(label: &str, moves: &[Direction], out: &mut Vec<u8>) {
    if !moves.is_empty() {
        out.extend(label.as_bytes());
        out.extend(moves.iter().take(MOST_LETTERS).map(|direction| direction.letter() as u8));
        out.extend(if moves.len() > MOST_LETTERS { "...\n" } else { "\n" }.as_bytes());
    }
}
