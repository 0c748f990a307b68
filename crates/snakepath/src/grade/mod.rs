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
mod blocks;
mod cells;
mod fields;
mod pairing;
mod results;
mod said;
mod wrapping;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

pub use self::answer::Answer;
use self::asides::Audit;
pub use self::pairing::{Key, Pairing, Slip, Stray};
pub use self::results::Results;
use crate::format::{Case, text};
use crate::verdict::compare;
use crate::{Claim, Planner, Route, Verdict};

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
}

/// A grade with its case. It serializes as a line of `verify --json`.
#[derive(Clone, Copy, Debug)]
pub struct GradeReport<'a>(pub &'a Case, pub &'a Grade);

impl Planner {
    /// Checks every part of an answer, or notes that there is none.
    pub fn grade(&mut self, case: &Case, answer: Option<&Answer>, demand: Demand) -> Grade {
        let answer = answer.map(|answer| answer.on(&case.puzzle));
        let answer = answer.as_deref();
        let (puzzle, claim) = (&case.puzzle, answer.and_then(Answer::claim));
        let replayed = claim.and_then(Claim::route).map_or(Verdict::Right, |route| self.verify_route(puzzle, route));
        let outcome = self.solve(puzzle);
        let optimum = outcome.limit().is_none().then_some(outcome.lower_bound());
        let moves = claim.and_then(|claim| match claim {
            Claim::Shortest { moves, route: None } => Some(*moves),
            _ => claim.route().map(Route::len),
        });
        let Some(answer) = answer else {
            return Grade { verdict: Verdict::Unanswered("there is no result for it".into()), moves, optimum };
        };
        let is_legal = !replayed.is_false();
        let mut verdict = match (answer.check_label(case), &answer.claim) {
            (Err(why), _) => Verdict::Wrong(why),
            (_, Err(verdict)) => verdict.clone(),
            _ if replayed.is_false() && moves == Some(0) => Verdict::Unanswered("its result is empty".into()),
            _ if replayed.is_false() => replayed.map_cell(|cell| puzzle.written(cell)),
            (_, Ok(claim)) => compare(claim, replayed, outcome, |cell| puzzle.written(cell)),
        };
        let has_escape = claim.and_then(Claim::route).is_some_and(|route| route.escape().is_some());
        if let Some(claim) =
            claim.filter(|_| is_legal && !verdict.is_false() && (has_escape || answer.asides.is_some()))
        {
            let outcome = &outcome.clone();
            let aside =
                Audit { planner: self, case, claim, outcome }.check(&answer.asides.clone().unwrap_or_default()).err();
            verdict = aside.filter(|aside| aside.is_false() || verdict == Verdict::Right).unwrap_or(verdict);
        }
        if demand == Demand::Route
            && matches!(
                (&verdict, claim),
                (Verdict::Right | Verdict::Unchecked(_), Some(Claim::Shortest { route: None, .. }))
            )
        {
            verdict = Verdict::Unanswered("it gives a number, but no route".into());
        }
        Grade { verdict, moves, optimum }
    }
}

impl Serialize for GradeReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self(case, Grade { verdict, moves, optimum }), mut object) = (self, serializer.serialize_map(None)?);
        match &case.id {
            Some(id) => object.serialize_entry("id", id)?,
            None => object.serialize_entry("case", &case.number)?,
        }
        object.serialize_entry("verdict", verdict.name())?;
        object.serialize_entry("moves", moves)?;
        if let Some(optimum) = optimum {
            object.serialize_entry("optimum", optimum)?;
        }
        if *verdict != Verdict::Right {
            object.serialize_entry("message", &text::printable(&verdict.to_string()))?;
        }
        object.end()
    }
}
