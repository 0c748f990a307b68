//! `Battle`.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use snakepath::format::{Case, Format};
use snakepath::{Direction, Opening};
use snakepath_cli::input::MapCache;

use crate::puzzle::{Puzzle, case_of, pairs};
use crate::value::invalid;

/// A game of Battlesnake that can be played and taken back, a turn at a time.
///
/// It starts from a `Puzzle`, a dict in the JSON form, or a request. Snake 0 is the position's own, and the others follow
/// in their order there. Cells are written as in a `Puzzle`.
#[pyclass(module = "snakepath")]
#[derive(Clone)]
pub struct Battle {
    game: snakepath::Battle,
    /// It names the moves.
    format: Format,
}

fn direction(name: &str) -> PyResult<Direction> {
    let is_named = |way: &Direction| {
        name.eq_ignore_ascii_case(way.name()) || name.eq_ignore_ascii_case(Format::Json.name_of(*way))
    };
    let found = Direction::ALL.into_iter().find(is_named);
    found.ok_or_else(|| {
        invalid(format!("a move is \"up\", \"down\", \"left\", \"right\" or its first letter, not {name:?}"))
    })
}

impl Battle {
    fn checked(&self, snake: isize) -> PyResult<usize> {
        let snakes = self.game.snakes().len();
        let number = usize::try_from(snake).ok().filter(|&number| number < snakes);
        number.ok_or_else(|| PyIndexError::new_err(format!("the snakes are numbered 0 to {}, not {snake}", snakes - 1)))
    }
}

#[pymethods]
impl Battle {
    #[new]
    fn new(position: &Bound<'_, PyAny>) -> PyResult<Self> {
        let case = case_of(position, &MapCache::default())?;
        Ok(Self { game: snakepath::Battle::new(&case.puzzle), format: case.format })
    }

    /// A new game of 1 to 8 snakes on a board of 7 to 25 cells a side. `ruleset` is `"standard"`, `"royale"` or
    /// `"constrictor"`.
    #[staticmethod]
    #[pyo3(signature = (*, snakes=2, size=11, ruleset="standard", wrap=false, seed=0))]
    fn start(snakes: usize, size: u32, ruleset: &str, wrap: bool, seed: u64) -> PyResult<Self> {
        let opening = Opening { snakes, size, ruleset: ruleset.parse().map_err(invalid)?, wrap };
        Ok(Self { game: opening.battle(seed).map_err(invalid)?, format: Format::Battlesnake })
    }

    /// Plays one turn, with a move for each snake, the dead ones too. `None` is up. A fatal move takes its snake off the
    /// board.
    fn play(&mut self, moves: Vec<Option<String>>) -> PyResult<()> {
        let snakes = self.game.snakes().len();
        if moves.len() != snakes {
            return Err(invalid(format!("a turn takes one move for each snake: {snakes}, not {}", moves.len())));
        }
        let moves = moves.iter().map(|name| name.as_deref().map_or(Ok(Direction::Up), direction));
        self.game.play(&moves.collect::<PyResult<Vec<_>>>()?);
        Ok(())
    }

    /// Takes back the last turn, with the food and the hazards that came after it. Returns whether there was one.
    fn undo(&mut self) -> bool {
        self.game.undo()
    }

    /// Adds what chance brings after a turn: perhaps a food, and in royale a shrink when it is due.
    #[pyo3(signature = (seed=0))]
    fn deal(&mut self, seed: u64) {
        self.game.deal(seed);
    }

    /// Puts food on a cell that is no wall.
    fn add_food(&mut self, cell: [u32; 2]) -> PyResult<()> {
        let start = self.game.start();
        let is_added = self.game.add_food(start.axes().read(cell, start.grid().rows()));
        is_added
            .then_some(())
            .ok_or_else(|| invalid(format!("{cell:?} is a wall or off the board, so it takes no food")))
    }

    /// In royale, turns the outermost safe row or column on this side into hazards. A side is named like a move.
    fn shrink(&mut self, side: &str) -> PyResult<()> {
        self.game.shrink(direction(side)?);
        Ok(())
    }

    /// The moves that take a snake into no wall and no body, and do not starve it. Another head may still meet it.
    fn open_moves(&self, snake: isize) -> PyResult<Vec<&'static str>> {
        Ok(self.game.open_moves(self.checked(snake)?).map(|way| self.format.name_of(way)).collect())
    }

    /// The game as a living snake sees it, for `snakepath.moves`.
    fn position(&self, snake: isize) -> PyResult<Puzzle> {
        let snake = self.checked(snake)?;
        if !self.game.snakes()[snake].is_alive() {
            return Err(invalid(format!("snake {snake} is dead, so it has no position")));
        }
        let mut case = Case::from(self.game.position(snake).map_err(invalid)?);
        case.format = if self.format == Format::Battlesnake { self.format } else { Format::Json };
        Ok(Puzzle(case.into()))
    }

    /// Each snake's segments, head first, with the last cell repeated for growth still owed. A dead snake has none.
    #[getter]
    fn snakes(&self) -> Vec<Vec<(u32, u32)>> {
        self.game.snakes().iter().map(|snake| pairs(self.game.start(), snake.body())).collect()
    }

    /// Each snake's health: 0 if it is dead, and `None` if it cannot starve.
    #[getter]
    fn healths(&self) -> Vec<Option<u32>> {
        self.game.snakes().iter().map(|snake| snake.health()).collect()
    }

    /// The cells that have food.
    #[getter]
    fn food(&self) -> Vec<(u32, u32)> {
        pairs(self.game.start(), self.game.food())
    }

    /// The cells that hurt or heal, each with its damage. A request's hazards that always kill are walls instead.
    #[getter]
    fn hazards(&self) -> Vec<(u32, u32, i32)> {
        let (cells, damages): (Vec<_>, Vec<_>) = self.game.hazards().unzip();
        let cells = pairs(self.game.start(), cells).into_iter();
        cells.zip(damages).map(|((first, second), damage)| (first, second, damage)).collect()
    }

    /// The turns played.
    #[getter]
    fn turns(&self) -> u32 {
        self.game.turns()
    }

    /// Whether at most one snake of several is left, or none of one.
    #[getter]
    fn over(&self) -> bool {
        self.game.is_over()
    }

    /// The one snake that is left of several, or `None`.
    #[getter]
    fn winner(&self) -> Option<usize> {
        self.game.winner()
    }

    /// Whether royale shrinks after the turn that was just played.
    #[getter]
    fn shrink_due(&self) -> bool {
        self.game.is_shrink_due()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __repr__(&self) -> String {
        let (snakes, turns) = (self.game.snakes(), self.game.turns());
        let alive = snakes.iter().filter(|snake| snake.is_alive()).count();
        format!("<snakepath.Battle on turn {turns}, {alive} of {} alive>", snakes.len())
    }
}
