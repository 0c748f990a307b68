//! Draws in a terminal, two characters a cell.

use std::fmt;
use std::io::Write;

use rustc_hash::FxHashSet;

use super::canvas::{Canvas, Mark, Scene};
use super::{Picture, Window};
use crate::verdict::count;
use crate::{Cell, Direction, Position, Puzzle, Replay};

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
        self.write_text_under(&self.headline(), screen, out);
    }

    pub(crate) fn write_text_under(&self, headline: &str, screen: Screen, out: &mut Vec<u8>) {
        let (window, moves) = (self.window(), self.moves());
        let scale = window.rows.div_ceil(screen.height.max(1)).max(window.cols.div_ceil((screen.width / 2).max(1)));
        let _ = writeln!(out, "{headline}");
        if let Some(part) = window.caption(self.puzzle) {
            let _ = writeln!(out, "{part}");
        }
        if scale > 1 {
            let _ = writeln!(
                out,
                "each mark stands for {scale} x {scale} cells; the SVG and the played route show every one"
            );
        }
        let (mut scene, mut done) = (Scene::from(self.puzzle), 0);
        let (mut game, mut panels) = (None, Vec::new());
        loop {
            let stretch = if scale > 1 { moves } else { self.stretch(scene.body[0], &moves[done..]) };
            let canvas = self.draw(window, scale, &scene, stretch);
            // Arrows over the body hide its shape.
            if done == 0 && canvas.marks.iter().any(|mark| matches!(mark, Mark::Follows(_))) {
                panels.push(("start".to_owned(), self.draw(window, scale, &scene, &[])));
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
            scene = Scene::from(&*game);
        }
        write_panels(&panels, screen, out);
        if done < moves.len() {
            let _ = writeln!(out, "and {} more; play the route to see all", count(moves.len() - done, "move"));
        }
        write_letters("", moves, out);
        if let Some(escape) = self.outcome.route().and_then(|route| route.escape()) {
            write_letters("then ", &escape.lead, out);
            write_letters("then for ever ", &escape.cycle, out);
        }
    }

    /// The position of `game`, which is on the route, with the way ahead. A large board scrolls with the head.
    pub fn frame(&self, game: &Replay<'_>, screen: Screen) -> String {
        self.frame_under(&self.headline(), game, screen)
    }

    pub(crate) fn frame_under(&self, headline: &str, game: &Replay<'_>, screen: Screen) -> String {
        let (whole, moves, head) = (self.window(), self.moves(), game.head());
        let mut out = format!("{headline}\nmove {} of {}\n", game.moves(), moves.len()).into_bytes();
        let scene = Scene::from(game);
        // Arrows over the body would hide how it moves.
        let ahead = self.stretch(head, moves.get(game.moves()..).unwrap_or_default());
        let mut canvas = self.draw(whole.scrolled(head, screen), 1, &scene, ahead);
        canvas.marks.iter_mut().filter(|mark| matches!(mark, Mark::Follows(_))).for_each(|mark| *mark = Mark::Empty);
        canvas.draw_body(self.puzzle, &scene.body);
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

    /// A scene on the route, with the next `moves` of that.
    fn draw(&self, window: Window, scale: u32, scene: &Scene<'_>, moves: &[Direction]) -> Canvas {
        let mut canvas = Canvas::new(self.puzzle, window, scale, scene);
        // Each cell shows the way on from it.
        let mut cell = scene.body[0];
        for (&direction, &onward) in moves.iter().zip(self.moves().iter().skip(scene.moves + 1)) {
            cell = self.puzzle.neighbor(cell, direction).unwrap_or(cell);
            let mark = match canvas.at(cell).filter(|_| scale == 1) {
                Some(Mark::Body(_)) => Mark::Follows(onward),
                Some(Mark::Queued) => Mark::QueuedOnRoute(onward),
                Some(Mark::Food(None)) => Mark::Food(Some(onward)),
                Some(Mark::Goal(None)) => Mark::Goal(Some(onward)),
                _ => Mark::Route(onward),
            };
            canvas.put(cell, mark);
        }
        canvas
    }
}

/// The position of a game in play, with no route. A large board scrolls with the head.
pub fn board_text(puzzle: &Puzzle, game: &Replay<'_>, screen: Screen) -> String {
    scene_text(puzzle, &game.into(), screen)
}

impl Position<'_> {
    /// The board as it is now. A large one scrolls with the head. `Display` gives this for the default screen.
    pub fn text(&self, screen: Screen) -> String {
        scene_text(self.puzzle(), &self.into(), screen)
    }
}

impl fmt::Display for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Screen::default()))
    }
}

fn scene_text(puzzle: &Puzzle, scene: &Scene<'_>, screen: Screen) -> String {
    let canvas = Canvas::new(puzzle, Window::whole(puzzle).scrolled(scene.body[0], screen), 1, scene);
    let mut out = Vec::new();
    write_panels(&[(String::new(), canvas)], screen, &mut out);
    String::from_utf8_lossy(&out).into_owned()
}

fn write_letters(label: &str, moves: &[Direction], out: &mut Vec<u8>) {
    if !moves.is_empty() {
        out.extend(label.as_bytes());
        out.extend(moves.iter().take(MOST_LETTERS).map(|direction| direction.letter() as u8));
        out.extend(if moves.len() > MOST_LETTERS { "...\n" } else { "\n" }.as_bytes());
    }
}
