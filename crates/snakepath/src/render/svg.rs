//! A self-contained animated picture. The snake is a dash that slides along one path, so the size of the picture
//! grows with the body and the route, not with their product.

use std::collections::BTreeSet;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::{Picture, Window};
use crate::{Cell, Direction};

const BOARD_PIXELS: u32 = 720;
const PADDING: u32 = 12;
const LINE: u32 = 20;
/// The route runs through this many shades, from its first move to its last.
const SHADES: usize = 24;
const BODY: &str = "#2f9e55";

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
        let window = picture.window();
        let pixels =
            (f64::from(BOARD_PIXELS) / f64::from(window.rows.max(window.cols))).clamp(1.0, 44.0).floor() as u32;
        let (width, height) = (window.cols * pixels, window.rows * pixels);
        let mut top = self.height + PADDING;
        let headline = picture.headline();
        for line in headline.split("; ").chain(window.caption(picture.puzzle).as_deref()) {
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
        let mut board = Board { picture, window, pixels, out: &mut self.content };
        board.ground();
        board.snake();
        board.route();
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

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Draws one board, in units of a cell.
struct Board<'a> {
    picture: &'a Picture<'a>,
    window: Window,
    pixels: u32,
    out: &'a mut String,
}

impl Board<'_> {
    fn ground(&mut self) {
        let (Window { top, left, rows, cols }, puzzle) = (self.window, self.picture.puzzle);
        let _ = write!(self.out, r##"<rect x="{left}" y="{top}" width="{cols}" height="{rows}" fill="#f3f1ea"/>"##);
        if self.pixels >= 8 {
            self.out.push_str(r##"<path stroke="#dedacd" stroke-width=".04" d=""##);
            (top + 1..top + rows).for_each(|row| _ = write!(self.out, "M{left} {row}h{cols}"));
            (left + 1..left + cols).for_each(|col| _ = write!(self.out, "M{col} {top}v{rows}"));
            self.out.push_str(r#""/>"#);
        }
        self.out.push_str(r##"<path stroke="#49535e" shape-rendering="crispEdges" d=""##);
        for row in top..top + rows {
            let is_wall = |col: u32| col < left + cols && !puzzle.grid().is_open(Cell::new(row, col));
            for col in (left..left + cols).filter(|&col| is_wall(col) && (col == left || !is_wall(col - 1))) {
                let _ = write!(self.out, "M{col} {row}.5h{}", (col..).take_while(|&col| is_wall(col)).count());
            }
        }
        self.out.push_str(r#""/>"#);
        for &(Cell { row, col }, opens) in puzzle.closed().iter().filter(|(cell, _)| self.window.contains(*cell)) {
            let _ = write!(
                self.out,
                r##"<rect x="{col}.06" y="{row}.06" width=".88" height=".88" rx=".15" fill="#d9c2ee"><title>opens at move {opens}</title></rect>"##
            );
        }
    }

    /// The start in a pale shade, and over it the snake in motion.
    fn snake(&mut self) {
        let (puzzle, moves) = (self.picture.puzzle, self.picture.moves());
        let body = puzzle.body();
        let links: Vec<_> = body.windows(2).rev().filter_map(|pair| puzzle.direction(pair[1], pair[0])).collect();
        let stroke = r#"fill="none" stroke-linecap="round" stroke-linejoin="round""#;
        let (tail, head, whole) = (body[body.len() - 1], puzzle.head(), [&links, moves].concat());
        let radius = (4.5 / f64::from(self.pixels)).max(0.42);
        let opacity = if moves.is_empty() { 1.0 } else { 0.3 };
        let _ = write!(self.out, r#"<g {stroke} stroke="{BODY}" opacity="{opacity}">"#);
        self.path(tail, &links, r#"stroke-width=".62"/>"#);
        let _ = write!(
            self.out,
            r##"<circle cx="{}.5" cy="{}.5" r="{radius:.2}" stroke="none" fill="#17663a"/></g>"##,
            head.col, head.row
        );
        if moves.is_empty() {
            return;
        }
        let seconds = (moves.len() as f64 * 0.22).clamp(1.0, 24.0);
        let (total, pause) = (seconds + 2.0, 1.0 / (seconds + 2.0));
        let _ = write!(self.out, r#"<g class="snakepath-moving" {stroke}>"#);
        // Owed growth starts before the path does, and so comes out as the dash moves on.
        for (length, width, colour) in [(puzzle.snake().len() - 1, 0.62, BODY), (0, 2.0 * radius, "#17663a")] {
            let from = length as i64 - links.len() as i64;
            let (to, gap) = (from - moves.len() as i64, whole.len() + length + 2);
            let rest = format!(
                r#"stroke="{colour}" stroke-width="{width}" stroke-dasharray="{length}.002 {gap}" stroke-dashoffset="{from}"><animate attributeName="stroke-dashoffset" values="{from};{from};{to:.3};{to:.3}" keyTimes="0;{pause:.4};{:.4};1" dur="{total:.2}s" repeatCount="indefinite"/></path>"#,
                1.0 - pause,
                to = to as f64 + 0.002,
            );
            self.path(tail, &whole, &rest);
        }
        self.out.push_str("</g>");
    }

    /// A path that `rest` finishes. On a board that wraps it runs on past the edges, with a copy for each lap round.
    fn path(&mut self, start: Cell, moves: &[Direction], rest: &str) {
        let grid = self.picture.puzzle.grid();
        let (rows, cols) = (i64::from(grid.rows()), i64::from(grid.cols()));
        let (mut row, mut col, mut laps) = (i64::from(start.row), i64::from(start.col), BTreeSet::from([(0, 0)]));
        let mut data = format!("M{col}.5 {row}.5");
        for run in moves.chunk_by(|a, b| a == b) {
            let (down, right) = run[0].offset();
            let _ = write!(data, "{}{}", if down == 0 { 'h' } else { 'v' }, i64::from(down + right) * run.len() as i64);
            for _ in run.iter().filter(|_| self.picture.puzzle.wraps()) {
                (row, col) = (row + i64::from(down), col + i64::from(right));
                laps.insert((row.div_euclid(rows), col.div_euclid(cols)));
            }
        }
        if laps.len() == 1 {
            let _ = write!(self.out, r#"<path d="{data}" {rest}"#);
            return;
        }
        let id = std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, (&data, rest, self.out.len()));
        let _ = write!(self.out, r#"<path id="p{id:x}" d="{data}" {rest}"#);
        for (down, right) in laps.into_iter().filter(|&lap| lap != (0, 0)) {
            let _ = write!(self.out, r##"<use href="#p{id:x}" x="{}" y="{}"/>"##, -right * cols, -down * rows);
        }
    }

    /// The goals, and a line that changes shade as it goes. Each further pass through a cell takes a lane of its own.
    fn route(&mut self) {
        let (puzzle, moves) = (self.picture.puzzle, self.picture.moves());
        let least = 1.5 / f64::from(self.pixels);
        for &Cell { row, col } in puzzle.goals().iter().filter(|&&goal| self.window.contains(goal)) {
            let _ = write!(
                self.out,
                r##"<circle cx="{col}.5" cy="{row}.5" r="{:.2}" fill="#e03131"/>"##,
                (3.0 * least).max(0.3)
            );
        }
        let mut passes = FxHashMap::default();
        let points: Vec<_> = puzzle
            .cells_along(moves)
            .map(|cell| {
                let pass = *passes.entry(cell).and_modify(|pass| *pass += 1).or_insert(0);
                let lane = [0.5, 0.7, 0.3][pass % 3];
                (f64::from(cell.col) + lane, f64::from(cell.row) + lane, pass)
            })
            .collect();
        let _ = write!(
            self.out,
            r#"<g fill="none" stroke-width="{:.2}" stroke-linecap="round" stroke-linejoin="round">"#,
            least.max(0.1)
        );
        let stretch = moves.len().div_ceil(SHADES).max(1);
        for first in (0..moves.len()).step_by(stretch) {
            let (x, y, _) = points[first];
            let _ = write!(
                self.out,
                r#"<path stroke="hsl({},80%,48%)" d="M{x:.1} {y:.1}"#,
                205 + 135 * first / moves.len()
            );
            for (pair, direction) in points[first..].windows(2).zip(&moves[first..]).take(stretch) {
                let ((x, y, _), (down, right)) = (pair[1], direction.offset());
                if (x - pair[0].0).abs().max((y - pair[0].1).abs()) > 1.5 {
                    let _ = write!(self.out, "l{right} {down}M{:.1} {:.1}", x - f64::from(right), y - f64::from(down));
                }
                let _ = write!(self.out, "L{x:.1} {y:.1}");
            }
            self.out.push_str(r#""/>"#);
        }
        self.out.push_str("</g>");
        if self.pixels >= 30 {
            self.out.push_str(r#"<g font-size=".26">"#);
            for (number, &(x, y, pass)) in points.iter().enumerate().skip(1).filter(|(_, point)| point.2 < 2) {
                let _ = write!(
                    self.out,
                    r#"<text x="{:.2}" y="{:.2}">{number}</text>"#,
                    x.floor() + 0.05,
                    y.floor() + [0.27, 0.95][pass]
                );
            }
            self.out.push_str("</g>");
        }
    }
}
