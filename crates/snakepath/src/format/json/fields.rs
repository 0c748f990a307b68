//! The fields of a puzzle, read with serde from any source.

use std::fmt;
use std::sync::Arc;

use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::map::{self, Row, WallValues};
use super::point::{DAMAGE, OPENS, Point, RANK};
use super::values::{List, Switch, Text, Whole};
use crate::format::case::Maps;
use crate::format::text;
use crate::{Axes, Cell, Food, Grid, Puzzle, PuzzleError, Rival, Tail};

pub const FIELDS: [&str; 21] = [
    "id",
    "map",
    "map_file",
    "snake",
    "goal",
    "goals",
    "tail",
    "closed",
    "wrap",
    "safe",
    "food",
    "queue",
    "growth",
    "pose",
    "health",
    "full_health",
    "hazards",
    "rivals",
    "ruleset",
    "axes",
    "meta",
];
/// The most goals, closed cells and hazards, each.
pub const MAX_LIST: usize = 1_000_000;
const MAX_RIVALS: usize = 1000;

/// The field at fault, and the cause.
pub type Refused = (&'static str, String);

/// `Id` is what the `id` and the `meta` are read as.
#[derive(Debug)]
pub struct Fields<'a, Id> {
    /// The `id`.
    pub id: Option<Id>,
    /// The `meta`.
    pub meta: Option<Id>,
    /// A grid that the caller has read itself, in place of `map` or `map_file`.
    pub grid: Option<(Arc<Grid>, WallValues)>,
    given: Given<'a>,
}

#[derive(Debug, Default)]
struct Given<'a> {
    map: Option<Vec<Row<'a>>>,
    map_file: Option<Text<'a>>,
    snake: Option<Vec<Point>>,
    goal: Option<Point>,
    goals: Option<Vec<Point>>,
    closed: Option<Vec<Point<OPENS>>>,
    food: Option<Vec<Point<RANK>>>,
    queue: Option<Vec<Point>>,
    growth: Option<Whole>,
    pose: Option<Vec<Point>>,
    health: Option<Whole>,
    full_health: Option<Whole>,
    hazards: Option<Vec<Point<DAMAGE>>>,
    rivals: Option<Vec<RivalFields>>,
    ruleset: crate::Ruleset,
    tail: Tail,
    axes: Axes,
    wrap: bool,
    safe: bool,
}

/// Turns points into cells of one board.
struct Placer<'a>(&'a Grid, Axes);

impl Placer<'_> {
    fn cells<const THIRD: usize>(&self, field: &'static str, points: &[Point<THIRD>]) -> Result<Vec<Cell>, Refused> {
        let what = |index: usize| match field {
            "snake" | "pose" => format!("segment {} of the {field}", index + 1),
            "goal" | "goals" => "the goal".into(),
            "closed" => "the closed cell".into(),
            "hazards" => "the hazard".into(),
            "queue" => "the queued food".into(),
            "rivals" => "a rival's segment".into(),
            _ => format!("the {field}"),
        };
        let mut cells = Vec::with_capacity(points.len());
        for (index, point) in points.iter().enumerate() {
            cells.push(point.cell(self.0, self.1, || what(index)).map_err(|cause| (field, cause))?);
        }
        Ok(cells)
    }

    /// Cells with third numbers that may not be negative.
    fn numbered<const THIRD: usize>(
        &self,
        field: &'static str,
        points: &[Point<THIRD>],
    ) -> Result<Vec<(Cell, u32)>, Refused> {
        let numbers = points.iter().map(|point| not_negative(field, point.third));
        self.cells(field, points)?.into_iter().zip(numbers).map(|(cell, number)| Ok((cell, number?))).collect()
    }

    fn invalid(&self, field: &'static str) -> impl Fn(PuzzleError) -> Refused {
        move |error| (field, error.map_cell(|cell| self.1.write(cell, self.0.rows()).into()).to_string())
    }
}

fn not_negative(field: &'static str, number: i32) -> Result<u32, Refused> {
    number.try_into().map_err(|_| (field, format!("in `{field}`: expected a number from 0 up, but found {number}")))
}

impl<Id> Fields<'_, Id> {
    /// The walls alone.
    pub fn into_grid(mut self, maps: &dyn Maps) -> Result<Arc<Grid>, Refused> {
        self.take_grid(maps).map(|(grid, _)| grid)
    }

    fn take_grid(&mut self, maps: &dyn Maps) -> Result<(Arc<Grid>, WallValues), Refused> {
        let (grid, values) = match (self.grid.take(), &self.given.map, &self.given.map_file) {
            (Some(given), None, None) => given,
            (None, Some(rows), None) => {
                let written = |cell| self.given.axes.write(cell, rows.len() as u32).into();
                let grid = Grid::from_rows(rows).map_err(|error| ("map", error.map_cell(written).to_string()))?;
                map::wall_values(rows).check_binary().map_err(|cause| ("map", cause))?;
                (grid.into(), WallValues::default())
            }
            (None, None, Some(path)) => (
                maps.load(&path.0).map_err(|cause| ("map_file", format!("`map_file`: {cause}")))?,
                WallValues::default(),
            ),
            (None, None, None) => return Err(("", "there is no `map` or `map_file`".into())),
            _ => return Err(("map_file", "give `map` or `map_file`, not both".into())),
        };
        values.check(None).map_err(|cause| ("map", cause))?;
        Ok((grid, values))
    }

    /// The puzzle, or else the field at fault and the cause.
    pub fn build(mut self, maps: &dyn Maps) -> Result<Puzzle, Refused> {
        let ((grid, values), given) = (self.take_grid(maps)?, self.given);
        let (place, is_tour) = (Placer(&grid, given.axes), given.food.is_some() || given.pose.is_some());
        let refuse = |field, cause: &str| Err((field, cause.to_owned()));
        let Some(snake) = &given.snake else { return refuse("", "there is no `snake`") };
        let goals = match (&given.goal, &given.goals) {
            (Some(goal), None) => place.cells("goal", std::slice::from_ref(goal))?,
            (None, Some(goals)) => place.cells("goals", goals)?,
            (None, None) if is_tour || given.has_queue() => Vec::new(),
            (None, None) => return refuse("", "there is no `goal`, `goals`, `food` or `pose`"),
            _ => return refuse("goals", "give `goal` or `goals`, not both"),
        };
        let puzzle = Puzzle::build(Arc::clone(&grid), place.cells("snake", snake)?, goals, given.wrap);
        let puzzle = puzzle.map_err(place.invalid("snake"))?.with_tail(given.tail).with_safe(given.safe);
        let puzzle = given.add_options(puzzle.with_axes(given.axes).with_ruleset(given.ruleset), &place)?;
        puzzle.check().map_err(place.invalid(if puzzle.pose_fits() { "hazards" } else { "pose" }))?;
        values.check(Some(&puzzle)).map_err(|cause| ("map", cause))?;
        Ok(puzzle)
    }
}

impl Given<'_> {
    fn has_queue(&self) -> bool {
        self.queue.as_ref().is_some_and(|queue| !queue.is_empty())
    }

    fn add_options(&self, mut puzzle: Puzzle, place: &Placer<'_>) -> Result<Puzzle, Refused> {
        if let Some(closed) = &self.closed {
            puzzle = puzzle.with_closed(place.numbered("closed", closed)?).map_err(place.invalid("closed"))?;
        }
        if self.food.is_some() || self.has_queue() {
            let food = place.numbered("food", self.food.as_deref().unwrap_or_default())?;
            let food = food.into_iter().map(|(cell, rank)| Food { cell, rank }).collect();
            let queue = self.queue.as_ref().map(|queue| place.cells("queue", queue)).transpose()?;
            let field = if self.has_queue() { "queue" } else { "food" };
            puzzle = puzzle.with_food_and(food, queue).map_err(place.invalid(field))?;
        }
        if let Some(Whole(growth)) = self.growth {
            puzzle = puzzle.with_growth(not_negative("growth", growth)?).map_err(place.invalid("growth"))?;
        }
        if let Some(pose) = &self.pose {
            puzzle = puzzle.with_pose(place.cells("pose", pose)?).map_err(place.invalid("pose"))?;
        }
        if let Some(Whole(health)) = self.health {
            puzzle = puzzle.with_health(Some(not_negative("health", health)?)).map_err(place.invalid("health"))?;
        }
        if let Some(Whole(health)) = self.full_health {
            puzzle = puzzle.with_full_health(not_negative("full_health", health)?);
        }
        if let Some(hazards) = &self.hazards {
            let damages = place.cells("hazards", hazards)?.into_iter().zip(hazards.iter().map(|hazard| hazard.third));
            puzzle = puzzle.with_hazards(damages).map_err(place.invalid("hazards"))?;
        }
        if let Some(rivals) = &self.rivals {
            let rival = |RivalFields { snake, health }: &RivalFields| {
                let health = health.map(|health| not_negative("rivals", health.0)).transpose()?;
                Ok(Rival { snake: place.cells("rivals", snake)?, health })
            };
            let rivals = rivals.iter().map(rival).collect::<Result<Vec<_>, Refused>>()?;
            puzzle = puzzle.with_rivals(rivals).map_err(place.invalid("rivals"))?;
        }
        Ok(puzzle)
    }
}

impl<'de, Id: Deserialize<'de>> Deserialize<'de> for Fields<'de, Id> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_map(Self { id: None, meta: None, grid: None, given: Given::default() })
    }
}

impl<'de, Id: Deserialize<'de>> Visitor<'de> for Fields<'de, Id> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a puzzle: an object with `map`, `snake` and `goal`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        fn named<T: std::str::FromStr<Err = crate::NameError> + Default, E: de::Error>(
            name: Option<Text<'_>>,
        ) -> Result<T, E> {
            name.map_or(Ok(T::default()), |name| name.0.parse().map_err(E::custom))
        }
        let is_on = |switch: Option<Switch>| switch.is_some_and(|switch| switch.0);
        let (mut seen, given) = ([false; FIELDS.len()], &mut self.given);
        while let Some(Text(name)) = object.next_key()? {
            let Some(index) = FIELDS.iter().position(|&field| field == name) else {
                let (shown, hint) = (text::clip(&name, 40), text::suggest(&name, &FIELDS));
                return Err(de::Error::custom(format!("unknown field `{shown}`{hint}")));
            };
            if std::mem::replace(&mut seen[index], true) {
                return Err(de::Error::duplicate_field(FIELDS[index]));
            }
            match FIELDS[index] {
                "id" => self.id = object.next_value()?,
                "map" => given.map = object.next_value_seed(List::new("rows", Grid::MAX_SIDE))?,
                "map_file" => given.map_file = object.next_value()?,
                "snake" => given.snake = object.next_value_seed(segments())?,
                "goal" => given.goal = object.next_value()?,
                "goals" => given.goals = object.next_value_seed(List::new("goals", MAX_LIST))?,
                "closed" => given.closed = object.next_value_seed(List::new("closed cells", MAX_LIST))?,
                "food" => given.food = object.next_value_seed(List::new("foods", Puzzle::MAX_FOOD))?,
                "queue" => given.queue = object.next_value_seed(List::new("foods", Puzzle::MAX_FOOD))?,
                "growth" => given.growth = object.next_value()?,
                "pose" => given.pose = object.next_value_seed(segments())?,
                "health" => given.health = object.next_value()?,
                "full_health" => given.full_health = object.next_value()?,
                "hazards" => given.hazards = object.next_value_seed(List::new("hazards", MAX_LIST))?,
                "rivals" => given.rivals = object.next_value_seed(List::new("rivals", MAX_RIVALS))?,
                "ruleset" => given.ruleset = named(object.next_value()?)?,
                "tail" => given.tail = named(object.next_value()?)?,
                "axes" => given.axes = named(object.next_value()?)?,
                "wrap" => given.wrap = is_on(object.next_value()?),
                "safe" => given.safe = is_on(object.next_value()?),
                _ => self.meta = object.next_value()?,
            }
        }
        Ok(self)
    }
}

fn segments() -> List<Point> {
    List::new("segments", Puzzle::MAX_LENGTH)
}

/// A list of cells, or an object with `snake` and perhaps `health`.
#[derive(Debug, Default)]
struct RivalFields {
    snake: Vec<Point>,
    health: Option<Whole>,
}

impl<'de> Deserialize<'de> for RivalFields {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for RivalFields {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a rival: a list of cells, or an object with `snake` and `health`")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self, A::Error> {
        Ok(Self { snake: segments().visit_seq(list)?.unwrap_or_default(), health: None })
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some(Text(name)) = object.next_key()? {
            match &*name {
                "snake" => self.snake = object.next_value_seed(segments())?.unwrap_or_default(),
                "health" => self.health = object.next_value()?,
                _ => return Err(de::Error::custom("a rival has only `snake` and `health`")),
            }
        }
        Ok(self)
    }
}
