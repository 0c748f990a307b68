//! A player of classic snake, with a promise.

mod detour;
mod laying;
mod loops;
mod street_map;
mod streets;
#[cfg(test)]
mod tests;
mod towns;

use std::fmt;

use self::loops::Loops;
pub(crate) use self::street_map::streets_of;
use self::streets::{FITTED, Fitted, Streets};
use self::towns::Towns;
use crate::{Cell, Direction, Limits, Objective, Planner, Position, Puzzle, Route};

/// What the program that fits the weights needs. It is no part of the interface, and may change.
#[doc(hidden)]
pub mod fitting {
    pub use super::streets::{FEATURES, FITTED, Fitted, Holes, Weights};
}

/// The positions that one search of the planner may examine. A limit of time would make answers differ from run to run.
const NODES: u64 = 2000;
const HASTY_NODES: u64 = 8;
/// On fewer cells, a snake that a loop does not keep alive takes no risk on the time of the next food.
const ROOMY: u32 = 36;

/// What a [`Player`] guarantees, if the snake follows its routes, in whole or in part, and asks again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Promise {
    /// Nothing: the route is its best try.
    Neither,
    /// The snake never dies, wherever food appears. It may have to leave some food uneaten for ever.
    Survives,
    /// The snake fills the board, wherever food appears.
    Wins,
}

impl Promise {
    /// `neither`, `survives` or `wins`.
    pub const fn name(self) -> &'static str {
        ["neither", "survives", "wins"][self as usize]
    }
}

/// A [`Player`]'s answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Plan {
    /// The moves to make. There are none only if none is legal.
    pub route: Route,
    /// What holds from here on.
    pub promise: Promise,
    /// Whether the route ends in a meal. If not, it bides its time.
    pub eats: bool,
}

/// Plays classic snake: from a position and its food, which is the goal, to a route. The answer depends on the position
/// alone.
///
/// ```
/// use snakepath::{Grid, Player, Promise, Puzzle, generate::Game};
///
/// let (mut game, mut player) = (Game::new(Puzzle::new(Grid::open(5, 5)?, [(2, 2)], (0, 4))?, 1), Player::new());
/// while !game.is_won() {
///     let plan = player.next(game.position());
///     assert_eq!(plan.promise, Promise::Wins);
///     game.play_moves(plan.route.moves())?;
/// }
/// assert_eq!(game.position().snake().len(), 25);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Player {
    towns: Towns,
    streets: Streets,
    loops: Loops,
    planner: Planner,
    style: Style,
}

/// How a player plays, whatever the position.
#[derive(Clone, Default)]
struct Style {
    is_hasty: bool,
    has_extra_food: bool,
    /// Whether the snake can starve.
    is_hungry: bool,
    /// Lets the tests try on small boards what is meant for roomy ones.
    is_always_roomy: bool,
    /// In place of the fitted weights.
    weights: Option<Fitted>,
}

impl Style {
    /// Whether it counts on having all the time it needs, and on no new food before its next meal.
    fn is_bold(&self) -> bool {
        !self.has_extra_food && !self.is_hungry
    }

    fn is_roomy(&self, layout: &laying::Layout) -> bool {
        layout.capacity >= ROOMY || self.is_always_roomy
    }

    fn table(&self, holes: streets::Holes) -> &[Fitted] {
        self.weights.as_ref().filter(|fitted| fitted.holes == holes).map_or(&FITTED[..], std::slice::from_ref)
    }
}

impl Player {
    /// A player. From answer to answer it keeps its memory and the streets of the last few maps, and nothing else.
    pub fn new() -> Self {
        let planner = Planner::new().with_limits(Limits::default().with_nodes(NODES));
        Self {
            towns: Towns::default(),
            streets: Streets::default(),
            loops: Loops::default(),
            planner,
            style: Style::default(),
        }
    }

    /// The same promises for a small part of the time, and with more moves.
    pub(crate) fn hasty() -> Self {
        let planner = Planner::new().with_limits(Limits::default().with_nodes(HASTY_NODES));
        Self { style: Style { is_hasty: true, ..Style::default() }, planner, ..Self::new() }
    }

    /// With `extra_food`, its promises hold in a game where any amount of food may appear at any time, and not just one
    /// after each meal. That costs moves.
    pub fn with_extra_food(mut self, extra_food: bool) -> Self {
        self.style.has_extra_food = extra_food;
        self
    }

    /// Plays with these weights in place of the fitted ones.
    #[doc(hidden)]
    pub fn with_weights(mut self, weights: Fitted) -> Self {
        self.style.weights = Some(weights);
        self
    }

    /// The way to the next meal.
    pub fn next(&mut self, position: &Puzzle) -> Plan {
        let puzzle = as_meal(position);
        last_meal(&puzzle).or_else(|| self.along_streets(&puzzle)).unwrap_or_else(|| {
            let map = self.towns.map_of(&puzzle).map(|map| &**map);
            self.loops.plan(&puzzle.with_safe(true), map, &mut self.planner, &self.style)
        })
    }

    /// The one-way streets of the position's map, as the exits of each cell; none if it finds no cycle there. They run
    /// the way that the snake does, if it is on them.
    pub fn streets(&mut self, position: &Puzzle) -> Vec<(Cell, Direction)> {
        let Some(town) = self.towns.of(position, self.style.is_hasty) else { return Vec::new() };
        let is_ring = position.health().is_some() && town.feeds_within(position.full_health());
        self.streets.in_use(if is_ring { town.rings() } else { &town.layouts }, position).arrows()
    }

    fn along_streets(&mut self, puzzle: &Puzzle) -> Option<Plan> {
        if puzzle.objective() != Objective::Meal || puzzle.goals().is_empty() || !puzzle.closed().is_empty() {
            return None;
        }
        let town = self.towns.of(puzzle, self.style.is_hasty)?;
        self.style.is_hungry = puzzle.health().is_some();
        if !self.style.is_hungry {
            return self.streets.plan(&town.layouts, puzzle, &self.style);
        }
        // Only one fixed cycle is sure to bring each meal in time.
        let is_in_time = |plan: &Plan| plan.eats && puzzle.health_along(plan.route.moves()).is_some();
        let keeps_up = puzzle.hazards().is_empty() && town.feeds_within(puzzle.full_health());
        let sure = keeps_up.then(|| self.streets.plan(town.rings(), puzzle, &self.style)).flatten();
        sure.filter(is_in_time).or_else(|| {
            let quick = self.streets.plan(&town.layouts, puzzle, &self.style).filter(is_in_time)?;
            Some(Plan { promise: Promise::Neither, ..quick })
        })
    }

    /// How much further the food is than on average, which a fit takes off the moves to lessen their noise.
    #[doc(hidden)]
    pub fn bad_luck(&mut self, position: &Puzzle) -> f32 {
        let town = self.towns.of(position, self.style.is_hasty);
        town.and_then(|town| self.streets.bad_luck(&town.layouts, position, &self.style)).unwrap_or(0.0)
    }
}

/// The position with all its food as goals, and only such goals as could be eaten. A tour with an order or a pose stays.
pub(crate) fn as_meal(position: &Puzzle) -> Puzzle {
    let (food, mut puzzle) = (position.tour_food(), position.clone());
    if position.pose().is_some() || food.iter().any(|one| one.rank != food[0].rank) {
        return puzzle;
    }
    if position.objective() == Objective::Tour {
        let bare = Puzzle::build(position.grid().clone(), position.snake().to_vec(), Vec::new(), position.wraps());
        let bare = bare.and_then(|bare| bare.with_closed(position.closed().iter().copied()));
        puzzle = bare.expect("it has the tour's snake").with_tail(position.tail()).with_axes(position.axes());
    }
    if puzzle.objective() == Objective::Goal {
        puzzle = puzzle.with_growth(position.growth()).expect("it has the same growth");
    }
    let food = position.goals().iter().copied().chain(food.iter().map(|food| food.cell));
    let food = food.filter(|&food| food != position.head() && position.grid().is_open(food));
    puzzle.with_goals(food).expect("the food is on the board")
}

/// The meal that fills the board leaves no way on, and needs none. Until the head comes to it, it can only follow the tail.
fn last_meal(puzzle: &Puzzle) -> Option<Plan> {
    let (grid, length) = (puzzle.grid(), puzzle.snake().len());
    let &[food] = puzzle.goals() else { return None };
    let is_last = grid.open_cells() == length + 1 && length == puzzle.body().len() && puzzle.growth() > 0;
    let is_last = is_last && puzzle.objective() == Objective::Meal && !puzzle.body().contains(&food);
    let (mut position, mut moves) = (is_last.then(|| Position::new(puzzle))?, Vec::new());
    while position.meals() == 0 {
        let way = position
            .legal_moves()
            .max_by_key(|&way| position.peek(way) == Ok(food))
            .filter(|_| moves.len() <= length)?;
        position.play(way).ok()?;
        moves.push(way);
    }
    Some(Plan { route: Route::new(moves), promise: Promise::Wins, eats: true })
}

impl Default for Player {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").finish_non_exhaustive()
    }
}
