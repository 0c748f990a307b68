//! The front door: picks an engine, keeps it to its limits, and words its answer.

use std::ops::ControlFlow;
use std::{fmt, mem};

use crate::engine::meter::{Halt, Meter, Watcher};
use crate::engine::tuned::Tuned;
use crate::engine::{Search, reference};
use crate::{Cell, Direction, Escape, Fate, FirstMove, Limit, Limits, Moves, Outcome, Progress, Puzzle, Reason, Route};

/// The work that each question of [`Planner::moves`] gets at first: a few milliseconds.
const FIRST_TURN: u64 = 1 << 20;

/// Solves one puzzle, and stops after ten million positions. A [`Planner`] is faster on many, and takes other limits.
pub fn solve(puzzle: &Puzzle) -> Outcome {
    Planner::new().with_limits(Limits::default().with_nodes(10_000_000)).solve(puzzle).clone()
}

/// A way to search. All give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let engine = Self::ALL.into_iter().find(|engine| engine.name().eq_ignore_ascii_case(name));
        engine.ok_or_else(|| format!("the engine is \"auto\", \"bfs\" or \"astar\", not {name:?}"))
    }
}

/// Solves puzzle after puzzle in the same memory. Its tables grow to fit the largest grid that it has met; from then
/// on it does not allocate. An answer never depends on the puzzles before it.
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
    meter: Meter,
    pub(crate) tuned: Tuned,
    outcome: Outcome,
    moves: Moves,
    spare_routes: Vec<Route>,
    spare_escapes: Vec<Escape>,
}

impl Planner {
    /// A planner with the tuned engine and the default [`Limits`].
    pub fn new() -> Self {
        Self {
            engine: Engine::Auto,
            meter: Meter::default(),
            tuned: Tuned::default(),
            outcome: Outcome::Unreachable(Reason::Walls),
            moves: Moves::default(),
            spare_routes: Vec::new(),
            spare_escapes: Vec::new(),
        }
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
        self.meter.limits = limits;
    }

    /// Calls `watcher` many times a millisecond while a search runs long. `Break` cancels that search.
    pub fn set_watcher(&mut self, watcher: impl FnMut(Progress) -> ControlFlow<()> + Send + 'static) {
        self.meter.watcher = Some(Box::new(watcher) as Watcher);
    }

    /// Whether to record [`Planner::looked_at`], which slows the search.
    pub fn set_tracing(&mut self, tracing: bool) {
        self.meter.trace = tracing.then(Default::default);
    }

    /// The cells that the last search looked at, each with how often, in no order. Empty unless tracing.
    pub fn looked_at(&self) -> impl Iterator<Item = (Cell, u32)> {
        self.meter.trace.iter().flatten().map(|(&cell, &times)| (cell, times))
    }

    /// The number of positions that the last search examined.
    pub fn nodes(&self) -> u64 {
        self.meter.nodes()
    }

    /// Finds a shortest route, or proves that there is none.
    pub fn solve(&mut self, puzzle: &Puzzle) -> &Outcome {
        let old = mem::replace(&mut self.outcome, Outcome::Unreachable(Reason::Walls));
        self.recycle(old);
        self.meter.start();
        self.outcome = self.route(puzzle, None);
        &self.outcome
    }

    /// Judges each first move. The limits are for all of them together.
    pub fn moves(&mut self, puzzle: &Puzzle) -> &Moves {
        for old in mem::take(&mut self.moves).0.into_iter().flatten() {
            self.recycle(old.outcome);
            if let Fate::Survives(escape) = old.fate {
                self.spare_escapes.push(escape);
            }
        }
        self.meter.start();
        let legal = self.tuned.legal_moves(puzzle, &mut self.meter);
        for first in (0..4).filter(|&first| legal[first]) {
            let outcome = Outcome::Stopped { lower_bound: 1, best: None, limit: Limit::Nodes };
            self.moves.0[first] = Some(FirstMove { fate: Fate::Unknown(Limit::Nodes), outcome });
        }
        // Fates come first, since a bot needs them most. Questions take ever longer turns, so that a hard one does not
        // use up the limits before an easy one is asked.
        let (mut open, mut turn) = ([legal; 2], FIRST_TURN);
        while open != [[false; 4]; 2] {
            for (is_route, first) in
                [false, true].into_iter().flat_map(|is_route| Direction::ALL.map(|first| (is_route, first)))
            {
                if open[usize::from(is_route)][first as usize] {
                    let is_last = open.as_flattened().iter().filter(|&&is_open| is_open).count() == 1;
                    self.meter.start_turn(if is_last { u64::MAX } else { turn });
                    self.ask(puzzle, first, is_route);
                    open[usize::from(is_route)][first as usize] = self.meter.is_turn_over();
                }
            }
            turn = turn.saturating_mul(16);
        }
        &self.moves
    }

    /// The fewest moves to a goal if only walls counted; `None` if they cut every goal off. No limit applies.
    pub fn wall_distance(&mut self, puzzle: &Puzzle) -> Option<usize> {
        self.tuned.wall_distance(puzzle).map(|moves| moves as usize)
    }

    /// Whether the snake can go on for ever after one move; `None` if that move is illegal.
    pub fn fate(&mut self, puzzle: &Puzzle, first: Direction) -> Option<Fate> {
        self.meter.start();
        self.tuned.legal_moves(puzzle, &mut self.meter)[first as usize].then(|| self.fate_of_legal(puzzle, first))
    }

    /// Searches for the fate or the route of one legal move, and keeps what is new.
    fn ask(&mut self, puzzle: &Puzzle, first: Direction, is_route: bool) {
        let Some(FirstMove { mut fate, mut outcome }) = self.moves.0[first as usize].take() else { return };
        if !is_route {
            fate = self.fate_of_legal(puzzle, first);
        } else {
            // A move that dies leads to no safe meal.
            let is_hopeless = puzzle.is_safe() && fate == Fate::Dies;
            let mut new =
                if is_hopeless { Outcome::Unreachable(Reason::NoSafeMeal) } else { self.route(puzzle, Some(first)) };
            // A limit may have cut this turn shorter than the last.
            if let (
                Outcome::Stopped { lower_bound, best, .. },
                Outcome::Stopped { lower_bound: old_bound, best: old, .. },
            ) = (&mut new, &mut outcome)
            {
                *lower_bound = (*lower_bound).max(*old_bound);
                if old.as_ref().is_some_and(|old| best.as_ref().is_none_or(|best| old.len() < best.len())) {
                    mem::swap(best, old);
                }
            }
            self.recycle(mem::replace(&mut outcome, new));
        }
        self.moves.0[first as usize] = Some(FirstMove { fate, outcome });
    }

    fn fate_of_legal(&mut self, puzzle: &Puzzle, first: Direction) -> Fate {
        let eats = puzzle.neighbor(puzzle.head(), first).is_some_and(|cell| puzzle.is_goal(cell));
        if puzzle.health().is_some_and(|health| health <= u32::from(!eats)) {
            return Fate::Dies;
        }
        let mut escape = self.spare_escapes.pop().unwrap_or_default();
        escape.clear();
        let survives = match self.engine {
            Engine::Auto => self.tuned.survive(puzzle, first, &mut self.meter, &mut escape),
            Engine::Bfs | Engine::Astar => reference::survive(puzzle, first, &mut self.meter, &mut escape),
        };
        if let Ok(true) = survives {
            return Fate::Survives(escape);
        }
        self.spare_escapes.push(escape);
        survives.map_or_else(|Halt(limit)| Fate::Unknown(limit), |_| Fate::Dies)
    }

    #[inline]
    fn route(&mut self, puzzle: &Puzzle, first: Option<Direction>) -> Outcome {
        let mut route = self.spare_routes.pop().unwrap_or_default();
        route.clear();
        let search = match self.engine {
            Engine::Auto => self.tuned.search(puzzle, first, &mut self.meter, &mut route),
            engine => reference::search(puzzle, first, engine == Engine::Astar, &mut self.meter, &mut route),
        };
        let (lower_bound, health) =
            (self.meter.lower as usize, puzzle.health().map_or(usize::MAX, |health| health as usize));
        let has_best = self.meter.upper.is_some() && route.len() <= health;
        let outcome = match search {
            Ok(Search::Found) if route.len() <= health => return Outcome::Shortest(route),
            Err(_) if has_best && route.len() <= lower_bound => return Outcome::Shortest(route),
            Err(Halt(limit)) if has_best => return Outcome::Stopped { lower_bound, best: Some(route), limit },
            Err(Halt(limit)) if lower_bound <= health => Outcome::Stopped { lower_bound, best: None, limit },
            Ok(Search::Found | Search::Starved) | Err(_) => Outcome::Unreachable(Reason::Starves),
            Ok(Search::Walled) if !puzzle.goals().is_empty() => Outcome::Unreachable(Reason::Walls),
            Ok(Search::Walled | Search::Exhausted) => {
                Outcome::Unreachable(self.tuned.explain(puzzle, first, &mut self.meter))
            }
        };
        self.spare_routes.push(route);
        outcome
    }

    fn recycle(&mut self, outcome: Outcome) {
        if let Outcome::Shortest(route) | Outcome::Stopped { best: Some(route), .. } = outcome {
            self.spare_routes.push(route);
        }
    }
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
            .field("limits", &self.meter.limits)
            .finish_non_exhaustive()
    }
}
