//! `generate`.

use std::num::NonZeroUsize;

use pyo3::prelude::*;
use pyo3::types::{PyRange, PyRangeMethods, PyString};
use snakepath::format::{Case, Format};
use snakepath::generate::Recipe;
use snakepath_cli::order::{self, Order, Span};

use crate::puzzle::Puzzle;
use crate::search::{amount, detached, look_for_signals};
use crate::value::{self, invalid};

type Given<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

fn whole(number: f64) -> Option<u32> {
    Some(number as u32).filter(|&whole| f64::from(whole) == number)
}

fn span(name: &str, given: Given<'_, '_>) -> PyResult<Option<Span>> {
    let read = |given: &Bound<'_, PyAny>| match (given.cast::<PyString>(), given.cast::<PyRange>()) {
        (Ok(text), _) => order::span(text.to_str().ok()?).ok(),
        (_, Ok(range)) if range.step().ok()? == 1 => {
            Some(range.start().ok()?.try_into().ok()?..=(range.stop().ok()? - 1).try_into().ok()?)
        }
        (_, Ok(_)) => None,
        _ => {
            let [low, high]: [f64; 2] = given.extract().map(|one| [one, one]).or_else(|_| given.extract()).ok()?;
            Some(whole(low)?..=if high == f64::INFINITY { u32::MAX } else { whole(high)? })
        }
    };
    let refusal = || invalid(format!("`{name}` is a whole number, a pair such as (4, 6), or a range"));
    given.map(|given| read(given).filter(|span| !span.is_empty()).ok_or_else(refusal)).transpose()
}

/// Makes the puzzles that `snakepath generate` does with the same options.
///
/// Each size, and `food`, `queue`, `moves` and `body_cost`, is a number, a `range`, or a pair such as `(20, 25)` or
/// `(4, math.inf)` that includes both ends. With any option for levels, no level comes twice, and each has a route
/// unless it is `sealed`. An order that cannot be met raises `ValueError`.
#[pyfunction]
#[pyo3(signature = (count=None, *, seed=0, kind="random", format="json", size=None, rows=None, cols=None, length=None, walls=None, tail=None, wrap=false, safe=false, steps=None, food=None, queue=None, growth=None, no_goal=false, moves=None, body_cost=None, unique=false, meta=None, jobs=None))]
#[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn generate(
    py: Python<'_>,
    count: Option<f64>,
    seed: i128,
    kind: &str,
    format: &str,
    size: Given<'_, '_>,
    rows: Given<'_, '_>,
    cols: Given<'_, '_>,
    length: Given<'_, '_>,
    walls: Given<'_, '_>,
    tail: Option<&str>,
    wrap: bool,
    safe: bool,
    steps: Option<f64>,
    food: Given<'_, '_>,
    queue: Given<'_, '_>,
    growth: Option<f64>,
    no_goal: bool,
    moves: Given<'_, '_>,
    body_cost: Given<'_, '_>,
    unique: bool,
    meta: Given<'_, '_>,
    jobs: Option<f64>,
) -> PyResult<Vec<Puzzle>> {
    let small = |name, value| PyResult::Ok(amount(name, value, 0)?.map(|value| value.try_into().unwrap_or(u32::MAX)));
    if food.is_none() && (growth.is_some() || no_goal) {
        return Err(invalid("`growth` and `no_goal` are for levels with `food`"));
    }
    let order = Order {
        kind: kind.parse().map_err(invalid)?,
        seed: seed.try_into().map_err(|_| invalid("`seed` is a whole number from 0 to 2**64 - 1"))?,
        size: span("size", size)?,
        rows: span("rows", rows)?,
        cols: span("cols", cols)?,
        length: span("length", length)?,
        walls: span("walls", walls)?,
        tail: tail.map(str::parse).transpose().map_err(invalid)?,
        wrap,
        safe,
        steps: small("steps", steps)?.unwrap_or(Recipe::default().steps),
        food: span("food", food)?,
        queue: span("queue", queue)?,
        growth: small("growth", growth)?,
        no_goal,
        moves: span("moves", moves)?,
        body_cost: span("body_cost", body_cost)?,
        unique,
        meta: meta.map(value::read).transpose()?,
        jobs: amount("jobs", jobs, 1)?.and_then(|jobs| NonZeroUsize::new(jobs as usize)),
    };
    let (format, count): (Format, _) = (format.parse().map_err(invalid)?, amount("count", count, 0)?.unwrap_or(1));
    let mut puzzles = Vec::new();
    let watcher = |next: Result<Case, u64>| {
        puzzles.extend(next.map(|case| Puzzle(case.into())));
        look_for_signals()
    };
    detached(py, || order.make(format, count, watcher))?.map_err(invalid)?;
    Ok(puzzles)
}
