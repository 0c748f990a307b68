//! Draws someone's answer, right or wrong, up to where it fails.

use super::{Answer, Grade, play_legal_moves};
use crate::format::text::{clip, printable};
use crate::render::{Picture, Screen, Sheet, board_text};
use crate::verdict::count;
use crate::{Direction, Outcome, Puzzle, Replay, Route, Verdict};

/// An answer on its puzzle, under its verdict.
///
/// ```
/// use snakepath::format::Case;
/// use snakepath::grade::{Answer, Attempt, Demand};
///
/// let (case, answer) = (Case::restore(">H.#@").unwrap(), Answer::read("RRR"));
/// let grade = snakepath::Planner::new().grade(&case, Some(&answer), Demand::Route);
/// let text = Attempt::new("", &case.puzzle, &answer, &grade).text(Default::default());
/// assert!(text.starts_with("illegal: move 2 (R) hits the wall at [0, 3]\n╺━● → ██@\n"));
/// ```
#[derive(Clone, Debug)]
pub struct Attempt<'a> {
    puzzle: &'a Puzzle,
    headline: String,
    /// The moves that can be played, in the form that a picture takes.
    legal: Outcome,
    /// The move after those, if it runs into something.
    fatal: Option<Direction>,
    has_failed: bool,
}

impl<'a> Attempt<'a> {
    /// `grade` is that of `answer`. `title` may be any text.
    pub fn new(title: &str, puzzle: &'a Puzzle, answer: &Answer, grade: &Grade) -> Self {
        let route = answer.on(puzzle).route().cloned().unwrap_or_default();
        let game = play_legal_moves(puzzle, route.moves());
        let (legal, rest) = route.moves().split_at(game.moves());
        let fatal = rest.first().copied().filter(|_| !game.is_done());
        let has_failed = matches!(grade.verdict, Verdict::Illegal(_) | Verdict::Unfinished(_));
        let legal = Outcome::Shortest(if grade.verdict == Verdict::Right { route } else { Route::new(legal.into()) });
        Self { puzzle, headline: headline(title, grade), legal, fatal, has_failed }
    }

    /// The moves that can be played.
    pub fn moves(&self) -> &[Direction] {
        self.legal.route().map_or(&[], Route::moves)
    }

    /// The verdict, the board with the route on it and, if the route fails, the position in which it does.
    pub fn text(&self, screen: Screen) -> String {
        // Each cell shows the way on, so the fatal move is an arrow on the last cell.
        let with_fatal = self.fatal.map(|fatal| Outcome::Shortest(Route::new([self.moves(), &[fatal]].concat())));
        let mut out = Vec::new();
        self.picture(with_fatal.as_ref().unwrap_or(&self.legal)).write_text_under(&self.headline, screen, &mut out);
        let mut text = String::from_utf8_lossy(&out).into_owned();
        if self.has_failed && !self.moves().is_empty() {
            let game = play_legal_moves(self.puzzle, self.moves());
            text += &format!("after move {}\n{}", game.moves(), board_text(self.puzzle, &game, screen));
        }
        text
    }

    /// Like [`Picture::frame`].
    pub fn frame(&self, game: &Replay<'_>, screen: Screen) -> String {
        self.picture(&self.legal).frame_under(&self.headline, game, screen)
    }

    /// Adds an animated picture of the legal moves.
    pub fn add_to(&self, sheet: &mut Sheet) {
        sheet.add_under(&self.headline, &self.picture(&self.legal));
    }

    /// An SVG document of this picture alone.
    pub fn svg(&self) -> String {
        let mut sheet = Sheet::default();
        self.add_to(&mut sheet);
        sheet.finish()
    }

    fn picture<'p>(&'p self, outcome: &'p Outcome) -> Picture<'p> {
        Picture { title: "", puzzle: self.puzzle, outcome, wall_distance: None }
    }
}

fn headline(title: &str, grade: &Grade) -> String {
    let detail = match (&grade.verdict, grade.moves) {
        (Verdict::Right, Some(moves)) => count(moves, "move"),
        (Verdict::Right, None) => "unreachable".into(),
        (verdict, _) => verdict.to_string(),
    };
    let parts = [&clip(title, 80), grade.verdict.name(), &clip(&detail, 300)];
    printable(&parts[usize::from(title.is_empty())..].join(": ")).into_owned()
}
