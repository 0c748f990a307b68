//! A game of several snakes that move together, by Battlesnake's rules.

use std::sync::Arc;

use super::Ruleset;
use super::contestant::Contestant;
use super::zone::Zone;
use crate::{Cell, Direction, Puzzle, PuzzleError, Rival};

/// A game of Battlesnake that can be played and taken back, a turn at a time. Snake 0 is the puzzle's own, and its
/// rivals follow. The rules for tails and meals are the game's, whatever the puzzle's tail rule and growth.
///
/// [`Battle::play`] is all that a turn holds for certain. What chance adds after it is [`Battle::deal`], or by hand
/// [`Battle::add_food`] and [`Battle::shrink`].
///
/// ```
/// use snakepath::{Battle, Cell, Direction, Grid, Puzzle, Rival};
///
/// let rival = Rival { snake: [(3, 5), (4, 5), (5, 5), (6, 5)].map(Cell::from).into(), health: Some(90) };
/// let puzzle = Puzzle::new(Grid::open(7, 7)?, [(3, 3), (4, 3), (5, 3)], (3, 4))?.with_safe(true).with_rivals([rival])?;
/// let mut battle = Battle::new(&puzzle);
/// battle.play(&[Direction::Right, Direction::Left]);
/// assert_eq!((battle.is_over(), battle.winner()), (true, Some(1)));
/// battle.undo();
/// assert_eq!(battle.position(0)?, puzzle);
/// # Ok::<(), snakepath::PuzzleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Battle {
    /// For what no turn changes: the walls, the doors and the ruleset.
    start: Arc<Puzzle>,
    cols: u32,
    /// By spot, which is a cell's place row by row. It is empty if the start has no hazards.
    damages: Vec<i32>,
    snakes: Vec<Contestant>,
    /// By spot: the segments on it that stay for the next turn, which are all but each snake's last.
    segments: Vec<u32>,
    /// One bit for each spot that has such segments, and one for each that has food.
    pub(super) blocked: Vec<u64>,
    pub(super) food: Vec<u64>,
    pub(super) zone: Zone,
    /// The spots whose food has come or gone, in order.
    food_changes: Vec<usize>,
    /// For each turn played, the number of food changes and the zone before it.
    turns: Vec<(usize, Zone)>,
}

impl Battle {
    /// The game that starts from this position.
    pub fn new(puzzle: &Puzzle) -> Self {
        let (grid, ruleset) = (puzzle.grid(), puzzle.ruleset());
        let cells = (grid.rows() * grid.cols()) as usize;
        let contestant =
            |body: &[Cell], health| Contestant::new(ruleset.true_body(body, grid), health, puzzle.full_health());
        let rivals = puzzle.rivals().iter().map(|rival| contestant(&rival.snake, rival.health));
        let mut battle = Self {
            start: Arc::new(puzzle.clone()),
            cols: grid.cols(),
            damages: vec![0; if puzzle.hazards().is_empty() { 0 } else { cells }],
            snakes: [contestant(puzzle.snake(), puzzle.health())].into_iter().chain(rivals).collect(),
            segments: vec![0; cells],
            blocked: vec![0; cells.div_ceil(64)],
            food: vec![0; cells.div_ceil(64)],
            zone: Zone::of(puzzle),
            food_changes: Vec::new(),
            turns: Vec::new(),
        };
        for &(cell, damage) in puzzle.hazards() {
            let spot = battle.spot(cell);
            battle.damages[spot] = damage;
        }
        puzzle.food().iter().for_each(|food| _ = battle.add_food(food.cell));
        (0..battle.snakes.len()).for_each(|snake| battle.count_body(snake, 1));
        battle
    }

    /// All snakes, the dead ones too, so that each keeps its number.
    #[inline]
    pub fn snakes(&self) -> &[Contestant] {
        &self.snakes
    }

    /// The turns played.
    #[inline]
    pub fn turns(&self) -> u32 {
        self.turns.len() as u32
    }

    /// Whether at most one snake of several is left, or none of one.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.living().count() < self.snakes.len().min(2)
    }

    /// The one snake that is left of several.
    #[inline]
    pub fn winner(&self) -> Option<usize> {
        self.living().next().filter(|_| self.is_over()).map(|(number, _)| number)
    }

    /// The cells that have food, row by row.
    pub fn food(&self) -> impl Iterator<Item = Cell> + '_ {
        let words = (0..).step_by(64).zip(&self.food).filter(|&(_, &word)| word != 0);
        let spots =
            words.flat_map(|(first, word)| (0..64).filter(move |bit| word >> bit & 1 != 0).map(move |bit| first + bit));
        spots.map(|spot: u32| Cell::new(spot / self.cols, spot % self.cols))
    }

    /// The cells that hurt or heal, row by row, each with its damage.
    pub fn hazards(&self) -> impl Iterator<Item = (Cell, i32)> + '_ {
        let open = self.start.grid().cells().filter(|&cell| self.start.grid().is_open(cell));
        open.map(|cell| (cell, self.damage(cell))).filter(|&(_, damage)| damage != 0)
    }

    /// The moves that take a snake into no wall and no body, and do not starve it. Another head may still meet it.
    #[inline]
    pub fn open_moves(&self, snake: usize) -> impl Iterator<Item = Direction> + use<> {
        let contestant = &self.snakes[snake];
        let is_open = |cell: Cell| !self.is_blocked(cell) && self.health_on(contestant, cell) > 0;
        let open =
            Direction::ALL.map(|way| contestant.is_alive() && self.step(contestant.head(), way).is_some_and(is_open));
        Direction::ALL.into_iter().filter(move |&way| open[way as usize])
    }

    /// Plays one turn. Any move may be given, and a fatal one takes its snake off the board.
    ///
    /// # Panics
    /// Unless there is a move for each snake. That of a dead snake is ignored.
    pub fn play(&mut self, moves: &[Direction]) {
        assert_eq!(moves.len(), self.snakes.len(), "a turn takes one move for each snake");
        // A snake that leaves the board or starves is gone before the others can run into it.
        for (number, &way) in moves.iter().enumerate() {
            self.snakes[number].begin_turn();
            if self.snakes[number].is_alive() {
                self.aim(number, way);
            }
        }
        let mut crashed = Vec::new();
        for (number, snake) in self.living() {
            if self.crashes(number, snake) {
                crashed.push(number);
            }
        }
        self.turns.push((self.food_changes.len(), self.zone));
        for number in 0..self.snakes.len() {
            if self.snakes[number].is_alive() {
                self.advance(number, crashed.contains(&number));
            }
        }
        if self.is_constrictor() && !self.food_changes.is_empty() {
            self.food().collect::<Vec<_>>().into_iter().for_each(|cell| self.toggle_food(cell));
        }
    }

    /// Takes back the last turn, with the food and the hazards that came after it. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some((food_changes, zone)) = self.turns.pop() else { return false };
        self.zone = zone;
        for spot in self.food_changes.drain(food_changes..) {
            self.food[spot / 64] ^= 1 << (spot % 64);
        }
        for number in 0..self.snakes.len() {
            let snake = &mut self.snakes[number];
            let (head, has_moved) = (snake.head(), snake.is_alive());
            let tail = snake.take_back();
            if has_moved {
                self.count(head, -1);
                tail.into_iter().for_each(|tail| self.count(tail, 1));
            } else if self.snakes[number].is_alive() {
                self.count_body(number, 1);
            }
        }
        true
    }

    /// Puts food on a cell. Returns false, and does nothing, for a wall or a cell off the board.
    pub fn add_food(&mut self, cell: Cell) -> bool {
        let is_open = self.start.grid().is_open(cell);
        if is_open && !self.has_food(cell) {
            self.toggle_food(cell);
        }
        is_open
    }

    /// Whether royale shrinks after the turn that was just played.
    #[inline]
    pub fn is_shrink_due(&self) -> bool {
        let before = self.turns().checked_sub(1).map(|turns| self.start.ruleset().after(turns));
        matches!(before, Some(Ruleset::Royale(shrink)) if shrink.next == 1)
    }

    /// In royale, turns the outermost safe row or column on this side into hazards.
    pub fn shrink(&mut self, side: Direction) {
        self.zone.shrink(side);
    }

    /// The game as one snake sees it, to be judged by [`crate::Planner::moves`]. That of a dead snake is an error.
    pub fn position(&self, snake: usize) -> Result<Puzzle, PuzzleError> {
        let (start, ruleset, own) = (&self.start, self.ruleset(), &self.snakes[snake]);
        let body = |snake: &Contestant| ruleset.with_extra_growth(snake.body().collect(), start.grid());
        let rivals = self
            .living()
            .filter(|&(number, _)| number != snake)
            .map(|(_, rival)| Rival { snake: body(rival), health: rival.health().filter(|_| !self.is_constrictor()) });
        let rivals: Vec<_> = rivals.collect();
        let ruleset = if ruleset == Ruleset::Standard && rivals.is_empty() { Ruleset::Solo } else { ruleset };
        let later = |&(cell, opens): &(Cell, u32)| match opens {
            Puzzle::NEVER => (cell, opens),
            _ => (cell, opens.saturating_sub(self.turns())),
        };
        Puzzle::build(Arc::clone(start.grid()), body(own), self.food().collect(), start.wraps())?
            .with_axes(start.axes())
            .with_safe(true)
            .with_ruleset(ruleset)
            .with_health(own.health())?
            .with_full_health(start.full_health())
            .with_hazards(self.hazards().filter(|_| own.health().is_some()))?
            .with_closed(start.doors().iter().map(later))?
            .with_rivals(rivals)
    }

    /// The position that the game started from.
    #[inline]
    pub fn start(&self) -> &Puzzle {
        &self.start
    }

    /// The ruleset, with royale's next shrink counted from now.
    #[inline]
    pub(super) fn ruleset(&self) -> Ruleset {
        self.start.ruleset().after(self.turns())
    }

    #[inline]
    pub(super) fn is_constrictor(&self) -> bool {
        self.start.ruleset() == Ruleset::Constrictor
    }

    #[inline]
    pub(super) fn living(&self) -> impl Iterator<Item = (usize, &Contestant)> + Clone {
        self.snakes.iter().enumerate().filter(|(_, snake)| snake.is_alive())
    }

    /// The cell that a move on this turn leads to, unless that is off the board, a wall or a closed door.
    #[inline]
    pub(super) fn step(&self, from: Cell, way: Direction) -> Option<Cell> {
        let (cell, doors) = (self.start.neighbor(from, way)?, self.start.doors());
        let is_closed =
            || doors.binary_search_by_key(&cell, |door| door.0).is_ok_and(|at| doors[at].1 > self.turns() + 1);
        (self.start.grid().is_open(cell) && (doors.is_empty() || !is_closed())).then_some(cell)
    }

    /// The fewest moves between two cells if nothing were in the way.
    #[inline]
    pub(super) fn distance(&self, from: Cell, to: Cell) -> u32 {
        let along = |apart: u32, side: u32| if self.start.wraps() { apart.min(side - apart) } else { apart };
        along(from.row.abs_diff(to.row), self.start.grid().rows()) + along(from.col.abs_diff(to.col), self.cols)
    }

    #[inline]
    pub(super) fn spot(&self, cell: Cell) -> usize {
        (cell.row * self.cols + cell.col) as usize
    }

    #[inline]
    pub(super) fn is_blocked(&self, cell: Cell) -> bool {
        self.segments[self.spot(cell)] > 0
    }

    #[inline]
    pub(super) fn has_food(&self, cell: Cell) -> bool {
        let spot = self.spot(cell);
        self.food[spot / 64] >> (spot % 64) & 1 != 0
    }

    #[inline]
    pub(super) fn damage(&self, cell: Cell) -> i32 {
        match (self.damages.get(self.spot(cell)), self.start.ruleset()) {
            (None | Some(0), Ruleset::Royale(shrink)) if !self.zone.contains(cell) => shrink.damage,
            (damage, _) => damage.copied().unwrap_or(0),
        }
    }

    /// A snake's health after a move to `cell`. Food spares it the damage.
    #[inline]
    fn health_on(&self, snake: &Contestant, cell: Cell) -> u32 {
        if self.has_food(cell) { snake.fed() } else { snake.hurt(self.damage(cell)) }
    }

    /// Sets where a snake's head goes and what it finds there, or removes a snake that does not get there alive.
    #[inline]
    fn aim(&mut self, number: usize, way: Direction) {
        let snake = &self.snakes[number];
        match self.step(snake.head(), way).map(|cell| (cell, self.health_on(snake, cell))) {
            None | Some((_, 0)) => self.remove(number),
            Some((cell, health)) => {
                let eats = self.has_food(cell);
                self.snakes[number].aim(cell, health, eats);
            }
        }
    }

    /// Whether a head runs into a body, or into the head of a snake that is at least as long.
    #[inline]
    fn crashes(&self, number: usize, snake: &Contestant) -> bool {
        let beats = |(other, rival): (usize, &Contestant)| {
            other != number && rival.head() == snake.head() && rival.length() >= snake.length()
        };
        self.is_blocked(snake.head()) || self.living().any(beats)
    }

    /// Lets the body follow the head. A snake that crashes on food still eats it.
    #[inline]
    fn advance(&mut self, number: usize, has_crashed: bool) {
        let (head, is_constrictor) = (self.snakes[number].head(), self.is_constrictor());
        if self.has_food(head) {
            self.toggle_food(head);
        }
        if has_crashed {
            return self.remove(number);
        }
        self.count(head, 1);
        if let Some(tail) = self.snakes[number].advance(is_constrictor) {
            self.count(tail, -1);
        }
    }

    fn remove(&mut self, number: usize) {
        self.count_body(number, -1);
        self.snakes[number].die();
    }

    fn count_body(&mut self, number: usize, change: i32) {
        for segment in 0..self.snakes[number].staying().len() {
            self.count(self.snakes[number].staying()[segment], change);
        }
    }

    #[inline]
    fn count(&mut self, cell: Cell, change: i32) {
        let spot = self.spot(cell);
        let (segments, word) = (&mut self.segments[spot], &mut self.blocked[spot / 64]);
        *segments = segments.wrapping_add_signed(change);
        *word = *word & !(1 << (spot % 64)) | u64::from(*segments > 0) << (spot % 64);
    }

    #[inline]
    fn toggle_food(&mut self, cell: Cell) {
        let spot = self.spot(cell);
        self.food[spot / 64] ^= 1 << (spot % 64);
        self.food_changes.push(spot);
    }
}
