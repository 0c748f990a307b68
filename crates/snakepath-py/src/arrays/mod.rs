//! What `snakepath.arrays` calls, once it has checked the shapes.

mod chase;
mod crew;
mod states;
mod table;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Mutex, PoisonError};

use numpy::PyArray1;
use pyo3::prelude::*;
use snakepath::{Cancel, Direction, Fate, Grid, Planner, Player, Puzzle};

use self::chase::{Glance, TailChase};
use self::crew::{Crew, Fault, fill};
use self::states::{Food, StateReader, States};
use crate::many::MOST_THREADS;
use crate::search::{Settings, amount, detached};
use crate::value::invalid;

const UNKNOWN: i8 = -1;
const ILLEGAL: i8 = 0;
const DIES: i8 = 1;
const SURVIVES: i8 = 2;

/// The states that a thread takes at once.
const FATES_SHARE: usize = 128;
const PLAYER_SHARE: usize = 2;

/// Players between calls, since one that knows its map is quicker than a new one.
static IDLE_PLAYERS: Mutex<Vec<Player>> = Mutex::new(Vec::new());

/// The bodies, the food and the walls.
type Arrays<'py> = [Bound<'py, PyAny>; 3];
/// The tail, wrap and growth.
type Rules = (String, bool, f64);

/// The fates of all states, four after four.
#[pyfunction]
pub fn array_fates<'py>(
    py: Python<'py>,
    arrays: Arrays<'py>,
    rules: Rules,
    jobs: Option<f64>,
    time_limit: Option<f64>,
    node_limit: Option<f64>,
) -> PyResult<Bound<'py, PyArray1<i8>>> {
    let crew = crew(jobs, FATES_SHARE)?;
    let mut settings = Settings::new("auto", time_limit, node_limit, None)?;
    settings.limits = settings.limits.with_cancel(crew.cancel.clone());
    let fates: Vec<[i8; 4]> = with_states(&arrays, &rules, |states| {
        crew.map(states.len(), |shares| {
            let (mut reader, mut chase) = (StateReader::new(states), TailChase::default());
            settings.with_planner(|planner| fill(shares, |index| Ok(fates(reader.read(index)?, &mut chase, planner))))
        })
    })?;
    Ok(PyArray1::from_vec(py, fates.into_flattened()))
}

fn fates(puzzle: &Puzzle, chase: &mut TailChase, planner: &mut Planner) -> [i8; 4] {
    let glances = chase.glance(puzzle);
    Direction::ALL.map(|first| match glances[first as usize] {
        Glance::Illegal => ILLEGAL,
        Glance::Survives => SURVIVES,
        Glance::NeedsSearch => match planner.fate(puzzle, first) {
            None => ILLEGAL,
            Some(Fate::Dies) => DIES,
            Some(Fate::Survives(_)) => SURVIVES,
            Some(Fate::Unknown(_)) => UNKNOWN,
        },
    })
}

/// The player's first move in each state.
#[pyfunction]
pub fn array_next_moves<'py>(
    py: Python<'py>,
    arrays: Arrays<'py>,
    rules: Rules,
    jobs: Option<f64>,
) -> PyResult<Bound<'py, PyArray1<i8>>> {
    let crew = crew(jobs, PLAYER_SHARE)?;
    let idle = || IDLE_PLAYERS.lock().unwrap_or_else(PoisonError::into_inner);
    let moves = with_states(&arrays, &rules, |states| {
        let order = order_by_map(states, &crew)?;
        let in_that_order = crew.map(order.len(), |shares| {
            let spare = idle().pop();
            let (mut reader, mut player) = (StateReader::new(states), spare.unwrap_or_default());
            let done = fill(shares, |turn| {
                let route = player.next(reader.read(order[turn])?).route;
                Ok(route.moves().first().map_or(-1, |&first| first as i8))
            });
            idle().push(player);
            done
        })?;
        let mut moves = vec![0; order.len()];
        order.into_iter().zip(in_that_order).for_each(|(index, first)| moves[index] = first);
        Ok(moves)
    })?;
    Ok(PyArray1::from_vec(py, moves))
}

/// The states with those of one map together, since a player takes long over a new map and remembers only a few. It
/// also finds a bad state before any is played.
fn order_by_map(states: &States<'_>, crew: &Crew) -> Result<Vec<usize>, Fault> {
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    let maps = Crew { share: FATES_SHARE, ..crew.clone() }.map(states.len(), |shares| {
        let mut reader = StateReader::new(states);
        fill(shares, |index| Ok(hasher.hash_one(reader.read(index)?.grid())))
    })?;
    let mut order: Vec<_> = (0..maps.len()).collect();
    order.sort_by_key(|&index| maps[index]);
    Ok(order)
}

fn crew(jobs: Option<f64>, share: usize) -> PyResult<Crew> {
    let jobs = amount("jobs", jobs, 1)?.map(|jobs| jobs.min(MOST_THREADS) as usize);
    Ok(Crew { jobs, share, cancel: Cancel::default() })
}

/// Runs `work` on the batch, without the GIL.
fn with_states<T: Send>(
    [bodies, food, walls]: &Arrays<'_>,
    (tail, wrap, growth): &Rules,
    work: impl FnOnce(&States<'_>) -> Result<T, Fault> + Send,
) -> PyResult<T> {
    let py = bodies.py();
    let (bodies, food, walls) = (table::borrow(bodies)?, table::borrow(food)?, table::borrow(walls)?);
    let has_cells = food.dimensions() == 2;
    let (bodies, food, walls) = (bodies.tables(0)?, food.tables(1)?, walls.tables(0)?);
    let states = States {
        bodies: &*bodies,
        food: if has_cells { Food::Cells(&*food) } else { Food::Masks(&*food) },
        walls: &*walls,
        tail: tail.parse().map_err(invalid)?,
        wrap: *wrap,
        growth: amount("growth", Some(*growth), 0)?.and_then(|growth| growth.try_into().ok()).unwrap_or(u32::MAX),
    };
    // What is wrong with the board or the rules is the fault of no one state.
    let [_, rows, cols] = bodies.shape();
    let board = Grid::open(rows, cols).and_then(|grid| Puzzle::build(grid.into(), vec![(0, 0).into()], vec![], *wrap));
    board.and_then(|board| board.with_growth(states.growth)).map_err(invalid)?;

    detached(py, || work(&states))?.map_err(|(index, cause)| invalid(format!("state {index}: {cause}")))
}
