//! What a JSON result says besides its claim, and the check of each part.

use crate::format::{Case, text};
use crate::verdict::count;
use crate::{Claim, Direction, HeadToHead, Limit, Outcome, Planner, Reason, Replay, Route, Verdict};

/// Each part must be true too.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Asides {
    pub lower_bound: Option<i64>,
    /// The length of some route.
    pub upper_bound: Option<i64>,
    /// The number of shortest routes, counted no further than `count_up_to`.
    pub count: Option<u64>,
    pub count_up_to: Option<u64>,
    pub count_at_least: Option<u64>,
    pub reason: Option<String>,
    pub food: Option<[u32; 2]>,
    pub first: Option<Direction>,
    pub head_to_head: Option<HeadToHead>,
    pub body_cost: Option<i64>,
    pub limit: Option<String>,
}

/// `Err` is `Unchecked`, or shows the answer to be false.
type Checked = Result<(), Verdict>;

/// One answer whose claim is not known to be false, beside what our own search found.
pub struct Audit<'a> {
    pub planner: &'a mut Planner,
    pub case: &'a Case,
    pub claim: &'a Claim,
    pub outcome: &'a Outcome,
}

fn wrong(why: impl Into<String>) -> Checked {
    Err(Verdict::Wrong(why.into()))
}

impl Asides {
    /// The reason that it names, if there is such a one.
    pub fn reason(&self, case: &Case) -> Option<Reason> {
        let food = self.food.map(|food| case.puzzle.axes().read(food, case.puzzle.grid().rows()));
        Reason::named(self.reason.as_deref()?, food.unwrap_or_default()).filter(|reason| reason.food() == food)
    }

    /// The limit that it names, if there is such a one.
    pub fn limit(&self) -> Option<Limit> {
        Limit::ALL
            .into_iter()
            .find(|limit| self.limit.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(limit.name())))
    }
}

impl Audit<'_> {
    /// A part that is false outranks one that could not be checked.
    pub fn check(mut self, asides: &Asides) -> Checked {
        // With no `..` here, a field that is added and not checked fails to compile.
        let Asides {
            lower_bound,
            upper_bound,
            count,
            count_up_to,
            count_at_least,
            reason,
            food,
            first,
            head_to_head,
            body_cost,
            limit,
        } = asides;
        let checks = [
            self.spare_escape(),
            self.bounds(*lower_bound, *upper_bound),
            self.reason(reason.as_deref(), asides.reason(self.case), food.is_some()),
            self.first_move(*first, *head_to_head),
            body_cost.map_or(Ok(()), |cost| self.body_cost(cost)),
            count.map_or(Ok(()), |count| self.count(count, *count_up_to)),
            count_at_least.map_or(Ok(()), |count| self.count(count, Some(count))),
            limit.as_ref().map_or(Ok(()), |_| self.limit(asides.limit(), count_at_least.is_some())),
        ];
        checks.into_iter().filter_map(Result::err).min_by_key(|verdict| !verdict.is_false()).map_or(Ok(()), Err)
    }

    fn require_proof(&self) -> Checked {
        self.outcome.limit().map_or(Ok(()), |limit| Err(Verdict::Unchecked(limit)))
    }

    /// An escape that no rule asks for must still work.
    fn spare_escape(&self) -> Checked {
        let puzzle = &self.case.puzzle;
        let Some(route) = self.claim.route().filter(|_| !puzzle.is_safe()) else { return Ok(()) };
        let (Some(escape), mut game) = (route.escape(), Replay::new(puzzle)) else { return Ok(()) };
        for &direction in route.moves() {
            game.step(direction).expect("the route has been replayed");
        }
        game.check_escape(escape).map_err(|fault| fault.map_cell(|cell| puzzle.written(cell)).into())
    }

    fn bounds(&self, at_least: Option<i64>, at_most: Option<i64>) -> Checked {
        let lower = self.outcome.lower_bound().map_or(i64::MAX, |moves| moves as i64);
        let routes = self.outcome.route().into_iter().chain(self.claim.route());
        let upper = routes.map(Route::len).min().map_or(i64::MAX, |moves| moves as i64);
        match (at_least, at_most) {
            (Some(bound), _) if upper < bound => {
                wrong(format!("its lower bound is {bound}, but a route takes {upper}"))
            }
            (Some(bound), Some(moves)) if moves < bound => {
                wrong(format!("it has {} under a lower bound of {bound}", count(moves, "move")))
            }
            (_, Some(moves)) if moves < lower => {
                wrong(format!("it says that {} suffice, but they do not", count(moves, "move")))
            }
            _ if at_least > Some(lower) || at_most.is_some_and(|moves| moves < upper) => self.require_proof(),
            _ => Ok(()),
        }
    }

    /// `said` is the reason that has this name and blames the food that is given.
    fn reason(&mut self, name: Option<&str>, said: Option<Reason>, has_food: bool) -> Checked {
        let puzzle = &self.case.puzzle;
        let Some(name) = name else {
            return if has_food { wrong("it blames a `food`, but gives no `reason`") } else { Ok(()) };
        };
        if let Some(said) = said.filter(|_| *self.claim == Claim::Unreachable) {
            self.require_proof()?;
            if self.outcome.reason() == Some(said) || self.planner.confirms(puzzle, said).map_err(Verdict::Unchecked)? {
                return Ok(());
            }
        }
        let ours = self.outcome.reason().map(|reason| reason.map_cell(|cell| puzzle.written(cell)).to_string());
        let ours = ours.unwrap_or("it does not say unreachable".into());
        wrong(format!("it gives the reason {}, but {ours}", text::quote(name.as_bytes())))
    }

    fn first_move(&mut self, said: Option<Direction>, meeting: Option<HeadToHead>) -> Checked {
        let (puzzle, route) = (&self.case.puzzle, self.claim.route());
        let first = route.map_or(said, |route| route.moves().first().copied());
        if said.is_some() && said != first {
            return wrong("its `move` is not the first of its route");
        } else if meeting.is_some() && meeting != first.and_then(|first| puzzle.head_to_head(first)) {
            return wrong("its `head_to_head` is not that of its first move");
        }
        let Some(first) = said.filter(|_| route.is_none()) else { return Ok(()) };
        let &Claim::Shortest { moves, .. } = self.claim else {
            return wrong("it gives a `move`, but no route to start");
        };
        let Some(judged) = &self.planner.moves(puzzle)[first] else { return wrong("its `move` is illegal") };
        match (judged.outcome.lower_bound().is_some_and(|lower| lower <= moves), judged.outcome.limit()) {
            (false, _) => wrong("no shortest route starts with its `move`"),
            (true, limit) => limit.map_or(Ok(()), |limit| Err(Verdict::Unchecked(limit))),
        }
    }

    fn body_cost(&mut self, said: i64) -> Checked {
        self.require_proof()?;
        let Some(moves) = self.outcome.lower_bound() else {
            return wrong("it gives a `body_cost`, but there is no route");
        };
        match self.planner.body_cost(&self.case.puzzle, moves).map_err(Verdict::Unchecked)? as i64 {
            cost if cost == said => Ok(()),
            cost => wrong(format!("it says that the body costs {said}, but it costs {cost}")),
        }
    }

    fn count(&mut self, said: u64, up_to: Option<u64>) -> Checked {
        self.require_proof()?;
        let most = said.saturating_add(1).min(up_to.unwrap_or(u64::MAX)).max(1);
        let solution = self.planner.count(&self.case.puzzle, most);
        // This search may reach a time limit although the first did not.
        let (routes, limit) =
            solution.count.map_or((0, solution.outcome.limit()), |count| (count.at_least, count.limit));
        match limit {
            _ if routes > said && up_to != Some(said) => {
                wrong(format!("it counts {}, but there are more", count(said, "shortest route")))
            }
            Some(limit) if routes < most => Err(Verdict::Unchecked(limit)),
            _ if routes < said => {
                wrong(format!("it counts {}, but the number is {routes}", count(said, "shortest route")))
            }
            _ => Ok(()),
        }
    }

    fn limit(&self, said: Option<Limit>, stopped_counting: bool) -> Checked {
        match said {
            None => wrong("its `limit` is none of time, nodes, memory and cancelled"),
            Some(_) if stopped_counting || matches!(self.claim, Claim::Stopped { .. }) => Ok(()),
            Some(_) => wrong("it names a `limit`, but says that nothing stopped"),
        }
    }
}
