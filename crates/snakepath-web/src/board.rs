//! A valid puzzle, and all that the page does with one at once.

use serde_json::json;
use serde_json::value::RawValue;
use snakepath::format::front_end::{Fields, WallValues};
use snakepath::format::{Case, Format, NoMaps};
use snakepath::generate::Game;
use snakepath::{Axes, Cell, Direction, Grid, Objective, Puzzle, Replay, Route};
use wasm_bindgen::prelude::*;

use crate::error;

/// A valid puzzle.
#[wasm_bindgen]
pub struct Board(pub(crate) Case);

pub fn route(letters: &str) -> Result<Route, JsError> {
    letters.parse().map_err(error)
}

#[wasm_bindgen]
impl Board {
    /// Reads the first case of any format, or throws the cause.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Result<Self, JsError> {
        Case::restore(text).map(Self).map_err(|refusal| error(refusal.cause))
    }

    /// The JSON form in rows and columns, without the `id` and the `meta`.
    pub fn fields(&self) -> Result<String, JsError> {
        Ok(Format::Json.write(&self.0.puzzle.clone().with_axes(Axes::RowCol).into())?)
    }

    /// The `id` as JSON text, since JavaScript would round a long number.
    pub fn id(&self) -> Option<String> {
        self.0.id.as_ref().map(|id| id.get().into())
    }

    /// The `meta`, likewise.
    pub fn meta(&self) -> Option<String> {
        self.0.meta.as_ref().map(|meta| meta.get().into())
    }

    /// How its files write cells.
    pub fn axes(&self) -> String {
        self.0.puzzle.axes().name().into()
    }

    /// Another puzzle, or throws why it is none. `fields` has no map, which may be large: `changes` has the rows that
    /// differ from this one's, each with its number, and all rows if the size does.
    pub fn edited(
        &self,
        fields: &str,
        id: Option<String>,
        meta: Option<String>,
        axes: &str,
        rows: usize,
        changes: &str,
    ) -> Result<Self, JsError> {
        let (old, changes): (_, Vec<(u32, &str)>) = (self.0.puzzle.grid(), serde_json::from_str(changes)?);
        let mut grid = if changes.len() == rows {
            Grid::from_rows(changes.iter().map(|change| change.1).collect::<Vec<_>>())?.into()
        } else {
            old.clone()
        };
        for (row, marks) in changes.iter().filter(|_| changes.len() < rows) {
            let grid = std::sync::Arc::make_mut(&mut grid);
            (0..).zip(marks.bytes()).for_each(|(col, mark)| grid.set_wall(Cell::new(*row, col), mark == b'#'));
        }
        let mut fields: Fields<'_, &RawValue> = serde_json::from_str(fields)?;
        fields.grid = Some((grid, WallValues::default()));
        let puzzle = fields.build(&NoMaps).map_err(|(_, cause)| error(cause))?;
        let mut case = Case::from(puzzle.with_axes(axes.parse().map_err(error)?));
        case.id = id.map(RawValue::from_string).transpose()?;
        case.meta = meta.map(RawValue::from_string).transpose()?;
        Ok(Self(case))
    }

    /// The puzzle as a file, or throws what the format cannot say.
    pub fn write(&self, format: &str) -> Result<String, JsError> {
        let format: Format = format.parse().map_err(error)?;
        Ok(format.write(&self.0)? + format.footer())
    }

    /// The position after these moves, or throws why one of them is illegal.
    pub fn after(&self, letters: &str) -> Result<String, JsError> {
        let (puzzle, route) = (&self.0.puzzle, route(letters)?);
        let mut game = Replay::new(puzzle);
        route.moves().iter().try_for_each(|&direction| game.step(direction))?;
        let is_closed = |cell: &Cell| puzzle.opens(*cell) as usize > game.moves() + 1;
        let food = if puzzle.objective() == Objective::Tour { game.food() } else { Vec::new() };
        let is_left = |goal: &&Cell| puzzle.objective() != Objective::Meal || game.is_uneaten(**goal);
        let rivals = puzzle.rivals().iter().map(|rival| &rival.snake[..rival.snake.len().saturating_sub(game.moves())]);
        let position = Shown {
            snake: game.body().iter().copied().collect(),
            length: game.length(),
            health: game.health(),
            goals: puzzle.goals().iter().filter(is_left).copied().collect(),
            food: food.iter().map(|food| (food.cell.row, food.cell.col, food.rank, game.has_food(food.cell))).collect(),
            queue: game.queue(),
            closed: puzzle.closed().iter().map(|&(cell, _)| cell).filter(is_closed).collect(),
            rivals: rivals.collect(),
            cells: puzzle.cells_along(route.moves()).collect(),
            done: game.is_done(),
            stuck: Direction::ALL.into_iter().all(|direction| game.peek(direction).is_err()),
        };
        Ok(serde_json::to_string(&position)?)
    }

    /// The first links of a body that is given as JSON, in the code of the plain engines.
    pub fn code(&self, body: &str) -> Result<String, JsError> {
        let body: Vec<(u32, u32)> = serde_json::from_str(body)?;
        let links = body.windows(2).filter_map(|pair| self.0.puzzle.direction(pair[0].into(), pair[1].into()));
        Ok(json!(links.map(|link| format!("{:02b}", link as u8)).collect::<Vec<_>>()).to_string())
    }

    /// The position after these moves as a game of classic snake, in which goals and food are alike.
    #[wasm_bindgen(js_name = toGame)]
    pub fn to_game(&self, letters: &str, seed: u32) -> Result<Self, JsError> {
        let now = self.0.puzzle.after(route(letters)?.moves())?;
        let food = now.goals().iter().copied().chain(now.food().iter().map(|food| food.cell));
        let food = food.filter(|food| now.grid().is_open(*food) && !now.body().contains(food)).collect();
        let game = Puzzle::build(now.grid().clone(), now.snake().to_vec(), food, now.wraps())?;
        let game = game.with_tail(now.tail()).with_growth(now.growth())?.with_closed(now.closed().iter().copied())?;
        Ok(Self(Game::new(game, seed.into()).position().clone().into()))
    }

    /// Whether it is proved that the snake can go on for ever.
    #[wasm_bindgen(js_name = livesOn)]
    pub fn lives_on(&self) -> bool {
        self.0.puzzle.lives_on()
    }

    /// The game after these moves, with new food after a meal; or throws why one of them is illegal.
    pub fn play(&self, letters: &str, seed: u32) -> Result<Self, JsError> {
        let mut game = Game::new(self.0.puzzle.clone(), seed.into());
        game.play_moves(route(letters)?.moves())?;
        Ok(Self(game.position().clone().into()))
    }
}

#[derive(serde::Serialize)]
struct Shown<'a> {
    snake: Vec<Cell>,
    length: u64,
    health: Option<u32>,
    goals: Vec<Cell>,
    food: Vec<(u32, u32, u32, bool)>,
    queue: &'a [Cell],
    closed: Vec<Cell>,
    rivals: Vec<&'a [Cell]>,
    cells: Vec<Cell>,
    done: bool,
    stuck: bool,
}
