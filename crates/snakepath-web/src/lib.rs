//! What the playground asks of the library. Values cross as JSON text; `web/src/types.ts` gives their shapes.

use std::fmt::Display;
use std::ops::ControlFlow;
use std::time::Duration;

use serde_json::json;
use snakepath::format::{Case, Format, NoMaps, Reader, Report};
use snakepath::grade::Answer;
use snakepath::render::Picture;
use snakepath::{Cell, Direction, Engine, Limits, Outcome, Planner, Replay, Route, Verdict};
use wasm_bindgen::prelude::*;

/// A tab has less memory than a terminal.
const MEMORY: usize = 512 << 20;
/// The page lists no more cases of one file.
const MOST_LISTED: usize = 500;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    /// Only workers search, and theirs goes to the page.
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(bounds: &str);
}

fn clock() -> Duration {
    Duration::from_secs_f64(now() / 1000.0)
}

fn error(message: impl Display) -> JsError {
    JsError::new(&message.to_string())
}

fn limits(seconds: f64) -> Limits {
    Limits::default()
        .with_memory(MEMORY)
        .with_time(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX), clock)
}

/// Reads a file of any format: its first cases in the JSON form, how many there are, and the first errors.
#[wasm_bindgen]
pub fn read(text: &str) -> String {
    let mut reader = Reader::new(text.trim_start_matches('\u{feff}').as_bytes(), None);
    let (mut puzzles, mut errors, mut count) = (Vec::new(), Vec::new(), 0);
    for case in std::iter::from_fn(|| reader.next_cases(&NoMaps)).flatten() {
        count += 1;
        let listed = case.map_err(|error| error.with_excerpt()).and_then(|case| match puzzles.len() {
            MOST_LISTED => Ok(None),
            _ => match Format::Json.write(&case) {
                Ok(json) => Ok(Some(
                    json!({"name": case.name().unwrap_or_else(|| format!("case {}", case.number)), "json": json}),
                )),
                Err(error) => Err(format!("case {}: the page keeps puzzles as JSON, and {error}", case.number)),
            },
        });
        match listed {
            Ok(listed) => puzzles.extend(listed),
            Err(error) if errors.len() < 5 => errors.push(error),
            Err(_) => {}
        }
    }
    json!({"puzzles": puzzles, "errors": errors, "count": count}).to_string()
}

/// What `snakepath solve --output json` prints for a whole file.
#[wasm_bindgen(js_name = solveAll)]
pub fn solve_all(text: &str) -> Result<String, JsError> {
    let mut reader = Reader::new(text.trim_start_matches('\u{feff}').as_bytes(), None);
    let (mut planner, mut results) =
        (Planner::new().with_limits(limits(Limits::DEFAULT_TIME.as_secs_f64())), String::new());
    for case in std::iter::from_fn(|| reader.next_cases(&NoMaps)).flatten() {
        results += &match &case {
            Ok(case) => serde_json::to_string(&Report::new(case, planner.solve(&case.puzzle)))?,
            Err(error) => serde_json::to_string(error)?,
        };
        results.push('\n');
    }
    Ok(results)
}

/// A valid puzzle.
#[wasm_bindgen]
pub struct Board(Case);

#[wasm_bindgen]
impl Board {
    /// Reads the JSON form, or throws the cause.
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str) -> Result<Self, JsError> {
        Case::restore(json).map(Self).map_err(|refusal| error(refusal.cause))
    }

    /// The puzzle as a file, or throws what the format cannot say.
    pub fn write(&self, format: &str) -> Result<String, JsError> {
        let format: Format = format.parse().map_err(error)?;
        Ok(format.write(&self.0)? + format.footer())
    }

    /// The position after these moves, or throws why one of them is illegal.
    pub fn after(&self, letters: &str) -> Result<String, JsError> {
        let (puzzle, route) = (&self.0.puzzle, letters.parse::<Route>().map_err(error)?);
        let mut game = Replay::new(puzzle);
        route.moves().iter().try_for_each(|&direction| game.step(direction))?;
        let snake: Vec<Cell> = game.snake().iter().copied().collect();
        let links = snake.windows(2).filter_map(|pair| puzzle.direction(pair[0], pair[1]));
        let code: Vec<_> = links.map(|link| format!("{:02b}", link as u8)).collect();
        let closed: Vec<_> = puzzle
            .closed()
            .iter()
            .filter(|&&(_, opens)| opens as usize > game.moves() + 1)
            .map(|&(cell, _)| cell)
            .collect();
        let is_stuck = Direction::ALL.into_iter().all(|direction| game.peek(direction).is_err());
        let cells: Vec<_> = puzzle.cells_along(route.moves()).collect();
        Ok(json!({"snake": snake, "code": code, "closed": closed, "cells": cells, "onGoal": game.is_on_goal(), "stuck": is_stuck}).to_string())
    }

    /// Whether the snake survives the meal that these moves end in, if a brief search can tell.
    pub fn survives(&self, letters: &str) -> Result<Option<bool>, JsError> {
        let verdict =
            Planner::new().with_limits(limits(0.02)).verify_route(&self.0.puzzle, &letters.parse().map_err(error)?);
        Ok((!matches!(verdict, Verdict::Unchecked(_))).then_some(verdict == Verdict::Right))
    }

    /// Searches, and posts the bounds as they close. Returns the result, with its summary.
    pub fn solve(&self, seconds: f64) -> Result<String, JsError> {
        let (mut planner, mut posted) = (Planner::new().with_limits(limits(seconds)), now());
        planner.set_watcher(move |progress| {
            if now() - posted > 80.0 {
                post_message(
                    &json!({"lower": progress.lower_bound, "upper": progress.upper_bound, "nodes": progress.nodes})
                        .to_string(),
                );
                posted = now();
            }
            ControlFlow::Continue(())
        });
        let (case, outcome) = (&self.0, planner.solve(&self.0.puzzle).clone());
        let mut result = serde_json::to_value(Report::new(case, &outcome))?;
        result["summary"] = self.picture(&outcome, |picture| picture.summary()).into();
        Ok(result.to_string())
    }

    /// The animated picture of a result that [`Board::solve`] gave.
    pub fn svg(&self, result: &str) -> Result<String, JsError> {
        let outcome = Answer::read(result).into_outcome(&self.0).ok_or_else(|| error("this is no result"))?;
        Ok(self.picture(&outcome, |picture| picture.svg()))
    }

    /// How one engine fares: its effort, its time, and where it looked.
    pub fn study(&self, engine: &str, seconds: f64) -> Result<String, JsError> {
        let mut planner =
            Planner::new().with_engine(engine.parse::<Engine>().map_err(error)?).with_limits(limits(seconds));
        // A browser's clock is coarse, so a quick search is timed many times over.
        let (started, mut runs) = (now(), 0.0);
        while runs == 0.0 || now() - started < 4.0 {
            planner.solve(&self.0.puzzle);
            runs += 1.0;
        }
        let (milliseconds, nodes) = ((now() - started) / runs, planner.nodes());
        // Tracing is slower; the node limit lets it see just what the timed search saw.
        planner.set_tracing(true);
        planner.set_limits(limits(8.0 * seconds).with_nodes(nodes));
        let outcome = planner.solve(&self.0.puzzle);
        let (status, moves) = (outcome.status(), outcome.route().map(Route::len));
        let looked: Vec<_> = planner.looked_at().map(|(cell, times)| [cell.row, cell.col, times]).collect();
        Ok(json!({"engine": engine, "status": status, "moves": moves, "nodes": nodes, "milliseconds": milliseconds, "looked": looked}).to_string())
    }
}

impl Board {
    fn picture(&self, outcome: &Outcome, draw: impl FnOnce(Picture<'_>) -> String) -> String {
        let (title, puzzle) = (self.0.name().unwrap_or_default(), &self.0.puzzle);
        draw(Picture { title: &title, puzzle, outcome, wall_distance: Planner::new().wall_distance(puzzle) })
    }
}
