//! The front door: picks an engine, keeps it to its limits, and words its answer.

mod bodiless;
mod first_moves;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::engine::best::{self, Best, Gauge};
use crate::engine::meter::{Account, Halt};
use crate::engine::reference::{self, Order, Resumable};
use crate::engine::tuned::Tuned;
use crate::engine::{Proof, Question};
use crate::{
    Cell, Escape, Fate, Limit, Limits, Moves, NameError, Objective, Outcome, Progress, Puzzle, Reason, Route, Solution,
    Tally,
};

/// A planner gives its tables back once they may take more than this, or more than an eighth of the memory limit.
const MOST_KEPT: usize = 32 << 20;
/// On a map of more cells, each puzzle may touch another part of the tables.
const LARGE_MAP: u32 = 1 << 19;

/// Solves one puzzle, and stops after ten million positions. A [`Planner`] is faster on many, and takes other limits.
pub fn solve(puzzle: &Puzzle) -> Outcome {
    Planner::new().with_limits(Limits::default().with_nodes(10_000_000)).solve(puzzle).clone()
}

/// A way to search. All give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The tuned engine, for snakes of any length.
    #[default]
    Auto,
    /// Plain breadth-first search over whole bodies, for reference.
    Bfs,
    /// Plain A* over whole bodies, guided by the distance round the walls, for reference.
    Astar,
}

impl Engine {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Auto, Self::Bfs, Self::Astar];

    /// `auto`, `bfs` or `astar`.
    pub const fn name(self) -> &'static str {
        ["auto", "bfs", "astar"][self as usize]
    }
}

impl std::str::FromStr for Engine {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        NameError::find(name, "the engine is \"auto\", \"bfs\" or \"astar\"", &Self::ALL, Self::name)
    }
}

/// Solves puzzle after puzzle in the same memory. It keeps its tables unless a search has made them large, so quick
/// puzzles that are no tours soon stop allocating. An answer never depends on the puzzles before it.
///
/// ```
/// use snakepath::{Direction, Grid, Planner, Puzzle};
///
/// let mut planner = Planner::new();
/// let puzzle = Puzzle::new(Grid::open(2, 3)?, [(1, 1), (0, 1), (0, 2), (1, 2)], (1, 0))?.with_safe(true);
/// // The food is one move away, but eating it at once is fatal.
/// assert_eq!(planner.solve(&puzzle).route().map(|route| route.len()), Some(5));
/// assert_eq!(planner.moves(&puzzle).best(), Some(Direction::Right));
/// # Ok::<(), snakepath::PuzzleError>(())
/// ```
pub struct Planner {
    engine: Engine,
    account: Account,
    pub(crate) tuned: Box<Tuned>,
    /// The memory that the tables may take, from all puzzles since they were made.
    kept: usize,
    best: Best,
    solution: Solution,
    moves: Moves,
    /// The bounds on the route of each first move.
    first_routes: [Best; 4],
    spare_routes: Vec<Route>,
    spare_escapes: Vec<Escape>,
}

impl Planner {
    /// A planner with the tuned engine and the default [`Limits`].
    pub fn new() -> Self {
        let (engine, account, tuned, kept, best, moves, first_routes, spare_routes, spare_escapes) = Default::default();
        let solution = Solution { outcome: Outcome::Unreachable(Reason::NoGoal), nodes: 0, count: None };
        Self { engine, account, tuned, kept, best, solution, moves, first_routes, spare_routes, spare_escapes }
    }

    /// Chooses the engine.
    pub fn with_engine(mut self, engine: Engine) -> Self {
        self.set_engine(engine);
        self
    }

    /// Sets what each puzzle may use.
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Chooses the engine for the next puzzles.
    pub fn set_engine(&mut self, engine: Engine) {
        self.engine = engine;
    }

    /// Sets what each of the next puzzles may use.
    pub fn set_limits(&mut self, limits: Limits) {
        self.account.limits = limits;
    }

    /// Calls `watcher` many times a millisecond while a search runs long. `Break` cancels that search.
    pub fn set_watcher(&mut self, watcher: impl FnMut(Progress) -> ControlFlow<()> + Send + 'static) {
        let gauge = Arc::new(Gauge::default());
        self.best.gauge = Some(Arc::clone(&gauge));
        self.account.watcher = Some((Box::new(watcher), gauge));
    }

    /// Whether to record [`Planner::looked_at`], which slows the search.
    pub fn set_tracing(&mut self, tracing: bool) {
        self.account.trace = tracing.then(Default::default);
    }

    /// Turns these parts of the tuned engine off, and all others on, so that a benchmark can show their worth.
    #[doc(hidden)]
    pub fn switch_off(&mut self, rules: &[crate::Rule]) {
        self.tuned.switch_off(rules);
    }

    /// The head's cells in the positions that the last search examined, each with how often, in no order.
    /// Empty unless tracing.
    pub fn looked_at(&self) -> impl Iterator<Item = (Cell, u32)> {
        self.account.trace.iter().flatten().map(|(&cell, &times)| (cell, times))
    }

    /// The number of positions that the last search examined.
    pub fn nodes(&self) -> u64 {
        self.account.nodes()
    }

    /// Finds a shortest route, or proves that there is none.
    #[inline]
    pub fn solve(&mut self, puzzle: &Puzzle) -> &Outcome {
        &self.search(puzzle).outcome
    }

    /// Like [`Planner::solve`], with the effort that it took.
    #[inline]
    pub fn search(&mut self, puzzle: &Puzzle) -> &Solution {
        self.count(puzzle, 0)
    }

    /// Like [`Planner::search`], and then counts the shortest routes up to `most`, within the same limits.
    ///
    /// ```
    /// use snakepath::{Grid, Planner, Puzzle};
    ///
    /// let puzzle = Puzzle::new(Grid::open(3, 3)?, [(0, 0)], (2, 2))?;
    /// assert_eq!(Planner::new().count(&puzzle, 100).count.and_then(|count| count.exact()), Some(6));
    /// # Ok::<(), snakepath::PuzzleError>(())
    /// ```
    #[inline]
    pub fn count(&mut self, puzzle: &Puzzle, most: u64) -> &Solution {
        let old = std::mem::replace(&mut self.solution.outcome, Outcome::Unreachable(Reason::NoGoal));
        self.recycle(old);
        self.account.start();
        self.best.reset(best::ceiling(puzzle));
        let question = Question { puzzle, opening: &[] };
        let proof = self.find_route(question, u64::MAX);
        let outcome = self.word(question, proof);
        let count = match &outcome {
            Outcome::Shortest(route) if most > 0 => Some(self.count_routes(puzzle, route, most)),
            _ => None,
        };
        self.solution = Solution { outcome, nodes: self.account.nodes(), count };
        self.tidy(puzzle);
        &self.solution
    }

    /// Whether the snake can go on for ever after the opening, which is legal.
    pub(crate) fn fate_after(&mut self, question: Question<'_>) -> Fate {
        self.account.start();
        let fate = self.find_fate(question, u64::MAX).unwrap_or_else(|halt| Fate::Unknown(limit_of(halt)));
        self.tidy(question.puzzle);
        fate
    }

    /// Whether a reason that someone gives for a puzzle with no route is true; `Err` if a limit is reached first.
    pub(crate) fn confirms(&mut self, puzzle: &Puzzle, reason: Reason) -> Result<bool, Limit> {
        match (reason, puzzle.objective()) {
            (Reason::Starves, _) => Ok(puzzle.health().is_some()),
            (Reason::Unknown, _) => Ok(true),
            (Reason::NoSafeMeal, Objective::Meal) => Ok(puzzle.is_safe()),
            (_, Objective::Tour) => {
                self.account.start();
                self.tuned.confirms(puzzle, &mut self.account, reason).map_err(limit_of)
            }
            (_, Objective::Goal | Objective::Meal) => {
                let outcome = self.solve(&puzzle.clone().without_health());
                outcome.limit().map_or(Ok(outcome.reason() == Some(reason)), Err)
            }
        }
    }

    /// Moves the bounds of `self.best` for about `effort` work.
    #[inline]
    fn find_route(&mut self, question: Question<'_>, effort: u64) -> Result<Proof, Halt> {
        let order = match self.engine {
            _ if !question.puzzle.pose_fits() => return Ok(Proof::Exhausted),
            Engine::Auto => return self.tuned.shortest(question, &mut self.account, effort, &mut self.best),
            Engine::Bfs => Order::BreadthFirst,
            Engine::Astar => Order::AStar,
        };
        let mut search = reference::Shortest::new(question, order);
        search.best.gauge.clone_from(&self.best.gauge);
        let ran = search.run(&mut self.account, effort);
        self.best.merge(&search.best);
        ran.map(|()| search.proof.expect("a search that runs to its end has a proof"))
    }

    fn find_fate(&mut self, question: Question<'_>, effort: u64) -> Result<Fate, Halt> {
        if self.engine != Engine::Auto {
            return Ok(self.plain_fate(question, effort)?.map_or(Fate::Dies, Fate::Survives));
        }
        let mut escape = self.spare_escapes.pop().unwrap_or_default();
        let survives = self.tuned.survives(question, &mut self.account, effort, &mut escape);
        if survives == Ok(true) {
            return Ok(Fate::Survives(escape));
        }
        self.spare_escapes.push(escape);
        survives.map(|_| Fate::Dies)
    }

    /// Raises `moves` to the most that a doomed snake can make, the opening included.
    fn find_lasts(&mut self, question: Question<'_>, effort: u64, moves: &mut u32) -> Result<(), Halt> {
        if self.engine == Engine::Auto {
            return self.tuned.lasts(question, &mut self.account, effort, moves);
        }
        *moves = question.opening.len() as u32 + self.plain_fate(question, effort)?.err().unwrap_or(0);
        Ok(())
    }

    fn plain_fate(&mut self, question: Question<'_>, effort: u64) -> Result<Result<Escape, u32>, Halt> {
        let mut search = reference::Survival::new(question);
        search.run(&mut self.account, effort)?;
        Ok(search.answer.expect("a search that runs to its end has an answer"))
    }

    #[inline(never)]
    /// Goes on under the limits of the search that found `route`.
    pub(crate) fn count_routes(&mut self, puzzle: &Puzzle, route: &Route, most: u64) -> Tally {
        let mut at_least = 1;
        let counted = match self.engine {
            _ if most == 1 || route.is_empty() => Ok(()),
            Engine::Auto => self.tuned.count(puzzle, &mut self.account, route, most, &mut at_least),
            _ => reference::count(puzzle, route.len() as u32, most, &mut self.account).map(|routes| at_least = routes),
        };
        Tally { at_least, limit: counted.err().map(limit_of) }
    }

    /// What the search for `self.best` has proved.
    #[inline]
    fn word(&mut self, question: Question<'_>, proof: Result<Proof, Halt>) -> Outcome {
        let (puzzle, lower_bound, proof) =
            (question.puzzle, self.best.lower() as usize, proof.or_else(|halt| self.best.proof().ok_or(halt)));
        let route = self.best.take_route(|| self.spare_routes.pop().unwrap_or_default());
        // The tuned engine plays each route on its trail, which knows every rule but health.
        if let Some(route) = route.as_ref().filter(|_| puzzle.health().is_some()) {
            assert!(puzzle.health_along(route.moves()).is_some(), "the snake starves on the route");
        }
        let proof = match proof {
            Err(halt) => return Outcome::Stopped { lower_bound, best: route, limit: limit_of(halt) },
            Ok(Proof::Shortest) => return Outcome::Shortest(route.expect("a proof has its route")),
            Ok(proof) => proof,
        };
        Outcome::Unreachable(match (puzzle.objective(), proof) {
            (Objective::Tour, _) => self.tuned.explain(question, &mut self.account),
            _ if puzzle.goals().is_empty() && puzzle.is_safe() => Reason::NoSafeMeal,
            _ if puzzle.goals().is_empty() => Reason::NoGoal,
            (_, Proof::Walled) => Reason::Walls,
            (_, Proof::Starved) => Reason::Starves,
            _ => self.tuned.explain(question, &mut self.account),
        })
    }

    #[inline]
    fn recycle(&mut self, outcome: Outcome) {
        if let Outcome::Shortest(route) | Outcome::Stopped { best: Some(route), .. } = outcome {
            self.spare_routes.push(route);
        }
    }

    /// Frees the tables if they have grown large, so that the memory in use stays near what one puzzle may take.
    #[inline]
    fn tidy(&mut self, puzzle: &Puzzle) {
        let (bytes, is_large) = (self.account.bytes(), puzzle.grid().rows() * puzzle.grid().cols() > LARGE_MAP);
        self.kept = if is_large { self.kept + bytes } else { self.kept.max(bytes) };
        if self.kept > MOST_KEPT.min(self.account.limits.memory / 8) {
            self.tuned.free_tables();
            (self.kept, self.spare_routes, self.spare_escapes) = Default::default();
        }
    }
}

/// A turn that ends with no more turns to come has spent the node limit's share.
fn limit_of(halt: Halt) -> Limit {
    if let Halt::Limit(limit) = halt { limit } else { Limit::Nodes }
}

impl Default for Planner {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner")
            .field("engine", &self.engine)
            .field("limits", &self.account.limits)
            .finish_non_exhaustive()
    }
}
