//! Grades answers as people and programs write them.
//!
//! ```
//! use snakepath::format::Case;
//! use snakepath::grade::{Answer, Demand};
//!
//! let case = Case::restore(">H.@").unwrap();
//! let grade = snakepath::Planner::new().grade(&case, Some(&Answer::read("right, right")), Demand::Route);
//! assert_eq!((grade.verdict.name(), grade.moves, grade.optimum), ("right", Some(2), Some(Some(2))));
//! ```

mod answer;
mod asides;
mod attempt;
mod blocks;
mod cells;
mod fields;
mod pairing;
mod report;
mod results;
mod said;
mod wrapping;

use std::borrow::Cow;

pub use self::answer::Answer;
use self::asides::Audit;
pub use self::attempt::Attempt;
pub use self::pairing::{Key, Pairing, Slip, Stray};
pub use self::report::{GradeReport, Origin, own_fields};
pub use self::results::Results;
use crate::format::Case;
use crate::verdict::compare;
use crate::{Claim, Direction, Outcome, Planner, Puzzle, Replay, Route, Verdict};

/// What an answer must have to be right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Demand {
    /// The number of moves is enough.
    #[default]
    Number,
    /// A route, unless there is none.
    Route,
}

/// The verdict on one answer, with what a score needs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// Its cells are in the puzzle's own axes.
    pub verdict: Verdict,
    /// The moves of the answer, if it gives any.
    pub moves: Option<usize>,
    /// The fewest moves, or `Some(None)` if there is no route; `None` if our own search reached a limit.
    pub optimum: Option<Option<usize>>,
    /// The moves of its route before the first that is illegal or comes after the end; 0 without a route.
    pub legal_moves: usize,
    /// The food that those moves eat.
    pub eaten: usize,
}

impl Planner {
    /// Checks every part of an answer, or notes that there is none.
    pub fn grade(&mut self, case: &Case, answer: Option<&Answer>, demand: Demand) -> Grade {
        let outcome = self.solve(&case.puzzle).clone();
        self.grade_against(case, &outcome, answer, demand)
    }

    /// Like [`Planner::grade`], with what [`Planner::solve`] found, so that one search serves many answers.
    pub fn grade_against(&mut self, case: &Case, outcome: &Outcome, answer: Option<&Answer>, demand: Demand) -> Grade {
        let answer = answer.map_or_else(|| Cow::Owned(Answer::missing()), |answer| answer.on(&case.puzzle));
        let moves = answer.claim().and_then(|claim| match claim {
            Claim::Shortest { moves, route: None } => Some(*moves),
            _ => claim.route().map(Route::len),
        });
        let game = answer.route().map(|route| play_legal_moves(&case.puzzle, route.moves()));
        let (legal_moves, eaten) = game.map_or((0, 0), |game| (game.moves(), game.meals()));
        let mut verdict = self.judge(case, outcome, &answer);
        let is_bare_number = matches!(answer.claim(), Some(Claim::Shortest { route: None, .. }));
        if demand == Demand::Route && is_bare_number && matches!(verdict, Verdict::Right | Verdict::Unchecked(_)) {
            verdict = Verdict::Unanswered("it gives a number, but no route".into());
        }
        let optimum = outcome.limit().is_none().then_some(outcome.lower_bound());
        Grade { verdict, moves, optimum, legal_moves, eaten }
    }

    fn judge(&mut self, case: &Case, outcome: &Outcome, answer: &Answer) -> Verdict {
        let claim = match (answer.check_label(case), &answer.claim) {
            (Err(why), _) => return Verdict::Wrong(why),
            (_, Err(verdict)) => return verdict.clone(),
            (_, Ok(claim)) => claim,
        };
        let written = |cell| case.puzzle.written(cell);
        let replayed = claim.route().map_or(Verdict::Right, |route| self.verify_route(&case.puzzle, route));
        if replayed.is_false() {
            let is_empty = claim.route().is_some_and(Route::is_empty);
            return if is_empty {
                Verdict::Unanswered("its result is empty".into())
            } else {
                replayed.map_cell(written)
            };
        }
        let verdict = compare(claim, replayed, outcome, written);
        let has_escape = claim.route().is_some_and(|route| route.escape().is_some());
        if verdict.is_false() || answer.asides.is_none() && !has_escape {
            return verdict;
        }
        let aside = Audit { planner: self, case, claim, outcome }.check(&answer.asides.clone().unwrap_or_default());
        aside.err().filter(|aside| aside.is_false() || verdict == Verdict::Right).unwrap_or(verdict)
    }
}

/// The game after `moves`, or before the first that is illegal or comes after the end.
fn play_legal_moves<'a>(puzzle: &'a Puzzle, moves: &[Direction]) -> Replay<'a> {
    let mut game = Replay::new(puzzle);
    for &direction in moves {
        if game.is_done() || game.step(direction).is_err() {
            break;
        }
    }
    game
}
