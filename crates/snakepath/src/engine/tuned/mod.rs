//! The tuned engine. Each of these folders imports only from those before it: `bounds`, `padding`, `search`, `solvers`.

mod bounds;
mod context;
mod padding;
mod reversal;
mod rule;
mod schedule;
mod search;
mod solvers;
#[cfg(test)]
mod tests;
mod tuning;

use self::bounds::arrivals::Arrivals;
use self::bounds::tour::estimate::Estimate;
use self::context::{Context, Shared};
pub use self::rule::Rule;
use self::search::lasting::Lasting;
use self::search::survival::Survival;
use self::solvers::explain::Explain;
use self::solvers::goal::Goal;
use self::solvers::hazards::{self, Hazards};
use self::solvers::small_board::SmallBoard;
use self::solvers::staged::Staged;
use self::solvers::tour::Tour;
use super::best::Best;
use super::meter::{Account, Halt, Meter};
use super::reference::{self, Order};
use super::safety_net::SafetyNet;
use super::state::{Board, Pages};
use super::{Proof, Question};
use crate::{Escape, Objective, Puzzle, Reason, Route};

/// The work of running a pose backward: about a millisecond.
const REVERSAL_EFFORT: u64 = 1 << 18;

/// The memory that the engine reuses.
#[derive(Default)]
pub struct Tuned {
    shared: Shared,
    small_board: SmallBoard,
    goal: Goal,
    hazards: Hazards,
    tour: Tour,
    estimate: Estimate,
    staged: Staged,
    survival: Survival,
    lasting: Lasting,
    explain: Explain,
    walls: Arrivals,
}

impl Tuned {
    /// Finds a shortest route. After a halt, `best` holds the bounds. The search may take `effort` work.
    #[inline]
    pub fn shortest(
        &mut self,
        question: Question<'_>,
        account: &mut Account,
        effort: u64,
        best: &mut Best,
    ) -> Result<Proof, Halt> {
        let puzzle = question.puzzle;
        if puzzle.objective() == Objective::Goal
            && puzzle.hazards().is_empty()
            && question.opening.is_empty()
            && self.shared.switches.uses(Rule::SmallBoard)
            && let Some(proof) = self.small_board.solve(puzzle, account, best)?
        {
            self.shared.switches.fire(Rule::SmallBoard);
            return Ok(proof);
        }
        if puzzle.pose().is_some() && self.is_pose_out_of_reach(puzzle, account, best)? {
            return Ok(Proof::Exhausted);
        }
        self.shortest_with_net(question, account, effort, best)
    }

    /// Runs the pose backward for a while. If that does not refute it, it still gives a lower bound.
    #[cold]
    fn is_pose_out_of_reach(&mut self, puzzle: &Puzzle, account: &mut Account, best: &mut Best) -> Result<bool, Halt> {
        let backward = reversal::reversed(puzzle).filter(|_| self.shared.switches.uses(Rule::Reversal));
        let (Some(puzzle_back), mut back) = (backward, Best::default()) else { return Ok(false) };
        let question = Question { puzzle: &puzzle_back, opening: &[] };
        match self.shortest_with_net(question, account, REVERSAL_EFFORT, &mut back) {
            Ok(Proof::Shortest) | Err(Halt::TurnOver) => {
                best.raise(back.lower() + puzzle.pose_cells().len() as u32 - 1)
            }
            Ok(_) => return Ok(self.shared.switches.credit(Rule::Reversal, true)),
            Err(halt) => return Err(halt),
        }
        Ok(false)
    }

    fn shortest_with_net(
        &mut self,
        question: Question<'_>,
        account: &mut Account,
        effort: u64,
        best: &mut Best,
    ) -> Result<Proof, Halt> {
        admit(question.puzzle, account)?;
        let plain = reference::Shortest::new(question, Order::AStar);
        let (proof, plain) = beside_net(&mut self.shared, question, account, effort, plain, |cx| {
            best.raise(cx.trail.now());
            match question.puzzle.objective() {
                Objective::Tour => self.tour.solve(cx, best),
                _ if question.puzzle.hazards().is_empty() => self.goal.solve(cx, best),
                _ => self.hazards.solve(cx, &mut self.goal, best),
            }
        });
        let Some(plain) = plain.filter(|_| proof.is_err()) else { return proof };
        best.merge(&plain.best);
        self.shared.switches.credit(Rule::SafetyNet, plain.proof.is_some());
        plain.proof.map_or(proof, Ok)
    }

    /// Whether the snake can go on for ever after the opening.
    pub fn survives(
        &mut self,
        question: Question<'_>,
        account: &mut Account,
        effort: u64,
        escape: &mut Escape,
    ) -> Result<bool, Halt> {
        admit(question.puzzle, account)?;
        let plain = reference::Survival::new(question);
        let (survives, plain) =
            beside_net(&mut self.shared, question, account, effort, plain, |cx| self.survival.find_escape(cx, escape));
        match plain.and_then(|plain| plain.answer) {
            Some(Ok(found)) => {
                *escape = found;
                Ok(true)
            }
            Some(Err(_lasts)) => Ok(false),
            None => survives,
        }
    }

    /// Raises `moves` until it is the most that a doomed snake can make, the opening included.
    pub fn lasts(
        &mut self,
        question: Question<'_>,
        account: &mut Account,
        effort: u64,
        moves: &mut u32,
    ) -> Result<(), Halt> {
        admit(question.puzzle, account)?;
        let plain = reference::Survival::new(question);
        let (measured, plain) =
            beside_net(&mut self.shared, question, account, effort, plain, |cx| self.lasting.measure(cx, moves));
        let Some(Err(more)) = plain.and_then(|plain| plain.answer) else { return measured };
        *moves = question.opening.len() as u32 + more;
        Ok(())
    }

    /// Counts the routes that are as short as `route`, up to `most`. After a halt, `found` is a lower bound.
    pub fn count(
        &mut self,
        puzzle: &Puzzle,
        account: &mut Account,
        route: &Route,
        most: u64,
        found: &mut u64,
    ) -> Result<(), Halt> {
        let cx = &mut Context::new(Question { puzzle, opening: &[] }, &mut self.shared, Meter::new(account, None));
        if self.tour.one_line.count(cx, route.len() as u32, most, found)? {
            return Ok(());
        } else if puzzle.meals() > Estimate::MOST_FOOD {
            return reference::count(puzzle, route.len() as u32, most, account).map(|routes| *found = routes);
        }
        let Self { estimate, staged, .. } = self;
        estimate.prepare(cx, None)?;
        let counted = staged.count(cx, estimate, hazards::health(cx), most, route);
        *found = staged.found().max(*found);
        counted
    }

    /// Why there is no route, where the proof does not say.
    pub fn explain(&mut self, question: Question<'_>, account: &mut Account) -> Reason {
        if admit(question.puzzle, account).is_err() {
            return Reason::Unknown;
        }
        let mut cx = Context::new(question, &mut self.shared, Meter::new(account, None));
        match question.puzzle.objective() {
            Objective::Goal | Objective::Meal => self.explain.route(&cx),
            Objective::Tour => self.explain.tour(&mut cx).unwrap_or(Reason::Unknown),
        }
    }

    /// Whether a reason is true of a tour with no route.
    pub fn confirms(&mut self, puzzle: &Puzzle, account: &mut Account, reason: Reason) -> Result<bool, Halt> {
        let mut cx = Context::new(Question { puzzle, opening: &[] }, &mut self.shared, Meter::new(account, None));
        self.explain.confirms(&mut cx, reason)
    }

    pub fn switch_off(&mut self, rules: &[Rule]) {
        self.shared.switches.off = rules.iter().fold(0, |off, &rule| off | 1 << rule as u32);
    }

    #[cold]
    pub fn free_tables(&mut self) {
        let switches = self.shared.switches;
        *self = Self::default();
        self.shared.switches = switches;
    }

    /// The fewest moves to a goal if only walls counted.
    pub fn wall_distance(&mut self, puzzle: &Puzzle, account: &mut Account) -> Result<Option<u32>, Halt> {
        let (board, targets) = (Board::new(puzzle).for_search(account.puzzle()), &mut self.goal.targets);
        targets.set(&board, puzzle.goals().iter().copied());
        let guide = targets.wall_guide(&board);
        self.walls.reset(&board, None);
        self.walls.offer(&guide, board.spot(puzzle.head()), 0);
        Ok(self.walls.next_end(&board, &guide, &mut Meter::new(account, None))?.map(|goal| self.walls.time(goal)))
    }
}

/// Runs `search` for at most `effort`, with `plain` search as its safety net. Hands that back, unless it has given up.
#[inline]
fn beside_net<S: reference::Resumable, T>(
    shared: &mut Shared,
    question: Question<'_>,
    account: &mut Account,
    effort: u64,
    plain: S,
    search: impl FnOnce(&mut Context<'_>) -> T,
) -> (T, Option<S>) {
    let plain = shared.switches.uses(Rule::SafetyNet).then_some(plain);
    let mut net = SafetyNet::new(plain, question.puzzle, shared.switches.uses(Rule::HeadStart));
    let meter = Meter::new(account, Some(&mut net)).for_turn(effort);
    let result = search(&mut Context::new(question, shared, meter));
    (result, net.end(account))
}

/// Closed cells go into the trail's table all at once, and so do goals into that of a flood from them.
fn admit(puzzle: &Puzzle, account: &Account) -> Result<(), Halt> {
    let (board, is_flooded) =
        (Board::new(puzzle), puzzle.objective() == Objective::Tour || !puzzle.hazards().is_empty());
    let goals = if is_flooded { puzzle.goals().len() } else { 0 };
    account.afford(Pages::at_most(&board, puzzle.closed().len(), 8) + Pages::at_most(&board, goals, 4))
}
