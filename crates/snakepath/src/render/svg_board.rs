//! One board of an SVG. The snake is a dash that slides along one path, so the size of the picture grows with the body
//! and the route, not with their product.

use std::collections::BTreeSet;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::Window;
use crate::{Cell, Direction, Puzzle};

/// The route runs through this many shades, from its first move to its last.
const SHADES: usize = 24;
const BODY: &str = "#2f9e55";
const HEAD: &str = "#17663a";
const GOAL: &str = "#e03131";
const FOOD: &str = "#f08c00";
const QUEUED: &str = "#f5c27a";
const ROUND: &str = r#"fill="none" stroke-linecap="round" stroke-linejoin="round""#;

/// Food, with the moves between which it can be eaten.
pub struct Meal {
    pub cell: Cell,
    pub appears: usize,
    pub eaten: Option<usize>,
}

/// Draws one board, in units of a cell.
pub struct Board<'a> {
    pub puzzle: &'a Puzzle,
    pub moves: &'a [Direction],
    pub meals: &'a [Meal],
    pub window: Window,
    pub pixels: u32,
    pub out: &'a mut String,
}

impl Board<'_> {
    pub fn ground(&mut self) {
        let (Window { top, left, rows, cols }, puzzle) = (self.window, self.puzzle);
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
        for &(cell, damage) in puzzle.hazards() {
            self.tile(cell, if damage > 0 { "#f5d7a1" } else { "#bfe8e3" }, format_args!("damage {damage}"));
        }
        for &(cell, opens) in puzzle.closed() {
            self.tile(cell, "#d9c2ee", format_args!("opens at move {opens}"));
        }
        for rival in puzzle.rivals() {
            self.dot(rival.snake[0], 0.3, r##"fill="#7048a8"/>"##);
        }
        if let [head, .., tail] | [head @ tail] = *puzzle.pose_cells() {
            let _ = write!(self.out, r##"<g {ROUND} stroke="#9ec5e8" opacity=".6">"##);
            self.path(tail, &self.links(puzzle.pose_cells()), r#"stroke-width=".84"/>"#);
            self.dot(head, 0.46, r##"stroke="#1c5fd6" stroke-width=".06"/></g>"##);
        }
    }

    fn tile(&mut self, cell @ Cell { row, col }: Cell, fill: &str, title: std::fmt::Arguments<'_>) {
        if self.window.contains(cell) {
            let _ = write!(
                self.out,
                r#"<rect x="{col}.06" y="{row}.06" width=".88" height=".88" rx=".15" fill="{fill}"><title>{title}</title></rect>"#
            );
        }
    }

    /// A circle that `rest` finishes. On a large board it keeps a size that can be seen.
    fn dot(&mut self, Cell { row, col }: Cell, radius: f64, rest: &str) {
        let radius = radius.max(4.5 / f64::from(self.pixels));
        let _ = write!(self.out, r#"<circle cx="{col}.5" cy="{row}.5" r="{radius:.2}" {rest}"#);
    }

    /// The moves along `body` from its tail.
    fn links(&self, body: &[Cell]) -> Vec<Direction> {
        body.windows(2).rev().filter_map(|pair| self.puzzle.direction(pair[1], pair[0])).collect()
    }

    /// The start in a pale shade, and over it the snake in motion, with the food that it eats.
    pub fn snake(&mut self) {
        let (puzzle, moves, body) = (self.puzzle, self.moves, self.puzzle.body());
        let (links, tail) = (self.links(body), body[body.len() - 1]);
        let _ =
            write!(self.out, r#"<g {ROUND} stroke="{BODY}" opacity="{}">"#, if moves.is_empty() { 1.0 } else { 0.3 });
        self.path(tail, &links, r#"stroke-width=".62"/>"#);
        self.dot(puzzle.head(), 0.42, &format!(r#"stroke="none" fill="{HEAD}"/></g>"#));
        if moves.is_empty() {
            return;
        }
        let _ = write!(self.out, r#"<g class="snakepath-moving" {ROUND}>"#);
        for &Meal { cell, appears, eaten } in self.meals {
            let times: Vec<_> = [Some(appears), eaten].into_iter().flatten().map(|time| self.key_time(time)).collect();
            let (fill, hidden) = (if puzzle.is_tour() { FOOD } else { GOAL }, u8::from(appears == 0));
            let (values, timing) = (&format!("{hidden};1;0")[..1 + 2 * times.len()], self.timing());
            let animation = format!(
                r#"<animate attributeName="opacity" calcMode="discrete" values="{values}" keyTimes="0;{}" {timing}/>"#,
                times.join(";")
            );
            self.dot(cell, 0.3, &format!(r#"fill="{fill}">{animation}</circle>"#));
        }
        let (whole, head_width) = ([&links, moves].concat(), 2.0 * (4.5 / f64::from(self.pixels)).max(0.42));
        let head = [(0, links.len()), (moves.len(), whole.len())];
        for (tail_at, width, colour) in [(&self.tail_places()[..], 0.62, BODY), (&head[..], head_width, HEAD)] {
            // A pause comes before the first move and after the last.
            let frames = || [&tail_at[0]].into_iter().chain(tail_at).chain(tail_at.last());
            let list = |value: &dyn Fn(&(usize, usize)) -> String| frames().map(value).collect::<Vec<_>>().join(";");
            let times = tail_at.iter().map(|&(time, _)| self.key_time(time)).collect::<Vec<_>>().join(";");
            let dash =
                |&(time, tail): &(usize, usize)| format!("{}.002 {}", links.len() + time - tail, whole.len() + 2);
            let offset = |&(_, tail): &(usize, usize)| format!("{:.3}", 0.001 - tail as f64);
            let animate = |name, values| {
                format!(
                    r#"<animate attributeName="{name}" values="{values}" keyTimes="0;{times};1" {}/>"#,
                    self.timing()
                )
            };
            let rest = format!(
                r#"stroke="{colour}" stroke-width="{width}" stroke-dasharray="{}" stroke-dashoffset="{}">{}{}</path>"#,
                dash(&tail_at[0]),
                offset(&tail_at[0]),
                animate("stroke-dasharray", list(&dash)),
                animate("stroke-dashoffset", list(&offset)),
            );
            self.path(tail, &whole, &rest);
        }
        self.out.push_str("</g>");
    }

    /// How far along the path the tail is, at each move at which it starts or stops moving.
    fn tail_places(&self) -> Vec<(usize, usize)> {
        let mut meals: Vec<_> = self.meals.iter().filter_map(|meal| meal.eaten).collect();
        meals.sort_unstable();
        let (mut owed, mut tail) = (self.puzzle.snake().len() - self.puzzle.body().len(), 0);
        let (mut places, mut was_moving, mut meals) = (Vec::new(), None, meals.into_iter().peekable());
        for time in 1..=self.moves.len() {
            owed += meals.next_if_eq(&time).map_or(0, |_| self.puzzle.growth() as usize);
            if was_moving.replace(owed == 0) != Some(owed == 0) {
                places.push((time - 1, tail));
            }
            (tail, owed) = (tail + usize::from(owed == 0), owed.saturating_sub(1));
        }
        places.push((self.moves.len(), tail));
        places
    }

    /// The seconds of the moves: a comfortable pace for a short route, and a brisk one for a whole game.
    fn seconds(&self) -> f64 {
        (self.moves.len() as f64 * 0.22).clamp(1.0, 24.0).max((self.moves.len() as f64 / 120.0).min(120.0))
    }

    fn key_time(&self, time: usize) -> String {
        format!("{:.6}", (1.0 + self.seconds() * time as f64 / self.moves.len() as f64) / (self.seconds() + 2.0))
    }

    fn timing(&self) -> String {
        format!(r#"dur="{:.2}s" repeatCount="indefinite""#, self.seconds() + 2.0)
    }

    /// A path that `rest` finishes. On a board that wraps it runs on past the edges, with a copy for each lap round.
    fn path(&mut self, start: Cell, moves: &[Direction], rest: &str) {
        let grid = self.puzzle.grid();
        let (rows, cols) = (i64::from(grid.rows()), i64::from(grid.cols()));
        let (mut row, mut col, mut laps) = (i64::from(start.row), i64::from(start.col), BTreeSet::from([(0, 0)]));
        let mut data = format!("M{col}.5 {row}.5h0");
        for run in moves.chunk_by(|a, b| a == b) {
            let (down, right) = run[0].offset();
            let _ = write!(data, "{}{}", if down == 0 { 'h' } else { 'v' }, i64::from(down + right) * run.len() as i64);
            for _ in run.iter().filter(|_| self.puzzle.wraps()) {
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

    /// The goals, the food, and a line that changes shade as it goes. Each further pass through a cell takes a lane of its own.
    pub fn route(&mut self) {
        let (puzzle, moves) = (self.puzzle, self.moves);
        let least = 1.5 / f64::from(self.pixels);
        // Food that the animation shows has only a ring here.
        let mark = |colour, is_ring| {
            if is_ring {
                format!(r#"fill="none" stroke="{colour}" stroke-width=".07"/>"#)
            } else {
                format!(r#"fill="{colour}"/>"#)
            }
        };
        let is_meal = |cell| !moves.is_empty() && puzzle.food_index(cell).is_some();
        let goals = puzzle.goals().iter().map(|&goal| (goal, mark(GOAL, !puzzle.is_tour() && is_meal(goal))));
        let food = puzzle.tour_food().iter().map(|food| (food.cell, mark(FOOD, is_meal(food.cell))));
        let queue = puzzle.queue().iter().map(|&cell| (cell, mark(QUEUED, true)));
        let window = self.window;
        queue
            .chain(goals)
            .chain(food)
            .filter(|(cell, _)| window.contains(*cell))
            .for_each(|(cell, rest)| self.dot(cell, 0.3, &rest));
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

    /// The rank of each food, or its place in the queue. It comes last and on a halo, so that no line runs through it.
    pub fn food_numbers(&mut self) {
        let (food, queue) = (self.puzzle.tour_food(), self.puzzle.queue());
        let is_ranked = food.iter().any(|other| other.rank != food[0].rank);
        let ranks = food.iter().filter(|_| is_ranked).map(|food| (food.cell, food.rank));
        let mut numbers: Vec<(Cell, u32)> = ranks.chain(queue.iter().copied().zip(1..)).collect();
        if numbers.is_empty() || self.pixels < 14 {
            return;
        }
        numbers.sort_unstable();
        let size = (10.0 / f64::from(self.pixels)).max(0.36);
        let _ = write!(
            self.out,
            r##"<g font-size="{size:.2}" font-weight="bold" text-anchor="middle" fill="#8a4b00" stroke="#fff" stroke-width=".2" stroke-linejoin="round" paint-order="stroke">"##
        );
        for on_cell in numbers.chunk_by(|a, b| a.0 == b.0).filter(|on_cell| self.window.contains(on_cell[0].0)) {
            let (Cell { row, col }, number) = on_cell[0];
            let more = if on_cell.len() > 1 { "+" } else { "" };
            let _ = write!(self.out, r#"<text x="{col}.5" y="{row}.5" dy=".36em">{number}{more}</text>"#);
        }
        self.out.push_str("</g>");
    }
}
