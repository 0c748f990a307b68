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
mod pairing;
mod results;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

pub use self::answer::Answer;
use self::answer::Asides;
pub use self::pairing::{Key, Pairing, Slip, Stray};
pub use self::results::Results;
use crate::format::{Case, text};
use crate::verdict::{compare, count};
use crate::{Claim, Outcome, Planner, Replay, Route, Verdict};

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
        let mut verdict = match (answer.check_label(case), &answer.claim) {
            (Err(why), _) => Verdict::Wrong(why),
            (_, Err(verdict)) => verdict.clone(),
            _ if replayed.is_false() && moves == Some(0) => Verdict::Unanswered("its result is empty".into()),
            _ if replayed.is_false() => replayed.map_cell(|cell| puzzle.written(cell)),
            (_, Ok(claim)) => compare(claim, replayed, outcome, |cell| puzzle.written(cell)),
        };
        if let Some(claim) = claim.filter(|_| !verdict.is_false()) {
            let known = answer.asides.as_ref().map(|asides| (asides, outcome.clone()));
            let escape = claim.route().filter(|_| !puzzle.is_safe()).and_then(|route| check_spare_escape(case, route));
            let aside = escape
                .or_else(|| known.and_then(|(asides, outcome)| self.check_asides(case, claim, asides, &outcome).err()));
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

    fn check_asides(&mut self, case: &Case, claim: &Claim, asides: &Asides, outcome: &Outcome) -> Result<(), Verdict> {
        let (puzzle, wrong) = (&case.puzzle, |why: String| Err(Verdict::Wrong(why)));
        let unchecked = outcome.limit().map_or(Ok(()), |limit| Err(Verdict::Unchecked(limit)));
        let (lower, upper) =
            (outcome.lower_bound(), outcome.route().into_iter().chain(claim.route()).map(Route::len).min());
        match (asides.lower_bound, asides.upper_bound) {
            (Some(bound), _) if upper.is_some_and(|upper| upper < bound) => {
                return wrong(format!("its lower bound is {bound}, but a route takes {}", upper.unwrap_or(0)));
            }
            (Some(bound), Some(moves)) if moves < bound => {
                return wrong(format!("it has {} under a lower bound of {bound}", count(moves)));
            }
            (_, Some(moves)) if lower.is_none_or(|lower| moves < lower) => {
                return wrong(format!("it says that {} suffice, but they do not", count(moves)));
            }
            (_, Some(moves)) if upper.is_none_or(|upper| moves < upper) => unchecked.clone()?,
            _ => {}
        }
        if let Some(name) = &asides.reason {
            let is_true = match asides.reason(case).filter(|_| *claim == Claim::Unreachable) {
                Some(reason) if outcome.reason() != Some(reason) => {
                    unchecked.clone().and(self.confirms(puzzle, reason).map_err(Verdict::Unchecked))?
                }
                reason => reason.is_some(),
            };
            if !is_true {
                let ours = outcome.reason().map_or("there is a route".into(), |reason| {
                    reason.map_cell(|cell| puzzle.written(cell)).to_string()
                });
                return wrong(format!("it gives the reason {}, but {ours}", text::quote(name.as_bytes())));
            }
        }
        let first = claim.route().and_then(|route| route.moves().first());
        if asides.first.as_ref().is_some_and(|said| claim.route().is_some() && said.moves().first() != first) {
            return wrong("its `move` is not the first of its route".into());
        } else if asides.head_to_head.is_some()
            && asides.head_to_head != first.and_then(|&first| puzzle.head_to_head(first))
        {
            return wrong("its `head_to_head` is not that of its first move".into());
        }
        if let Some(cost) = asides.body_cost
            && let Some(real) = lower
                .zip(self.wall_distance(puzzle))
                .map(|(moves, walls)| moves.saturating_sub(walls))
                .filter(|&real| real != cost)
        {
            return unchecked.and(wrong(format!("it says that the body costs {cost}, but it costs {real}")));
        }
        match asides.count.map(|said| (said, self.count(puzzle, said.max(1)).count)) {
            Some((_, Some(counted))) if counted.limit.is_some() => {
                Err(Verdict::Unchecked(counted.limit.expect("it is checked")))
            }
            Some((said, Some(counted))) if counted.at_least != said => wrong(format!(
                "it counts {said} shortest routes, but the number is {}",
                if said == 0 { "more".into() } else { counted.at_least.to_string() }
            )),
            Some((1.., None)) => unchecked.and(wrong("it counts shortest routes, but there is none".into())),
            _ => Ok(()),
        }
    }
}

/// An escape that no rule asks for must still work.
fn check_spare_escape(case: &Case, route: &Route) -> Option<Verdict> {
    let (escape, mut game) = (route.escape()?, Replay::new(&case.puzzle));
    route.moves().iter().try_for_each(|&direction| game.step(direction)).ok()?;
    game.check_escape(escape).err().map(|fault| fault.map_cell(|cell| case.puzzle.written(cell)).into())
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
