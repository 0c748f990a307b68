//! What takes long enough to be left to a worker.

use std::cell::RefCell;
use std::ops::ControlFlow;

use serde_json::json;
use snakepath::format::{PlanReport, Report};
use snakepath::grade::Answer;
use snakepath::render::Picture;
use snakepath::{Engine, Outcome, Player, Route, Ruleset, Verdict};
use wasm_bindgen::prelude::*;

use crate::board::{Board, route};
use crate::{error, limits, now, planner};

/// The milliseconds between two posts of a search's bounds, and the least that a study is timed for.
const POST_EVERY: f64 = 80.0;
const LEAST_TIMED: f64 = 4.0;

thread_local! {
    static PLAYER: RefCell<Player> = RefCell::default();
}

#[wasm_bindgen]
extern "C" {
    /// Only workers search, and theirs goes to the page.
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(bounds: &str);
}

#[wasm_bindgen]
impl Board {
    /// Searches, and posts the bounds as they close. Returns the result, with its summary.
    pub fn solve(&self, seconds: f64) -> Result<String, JsError> {
        let (mut searcher, mut posted) = (planner(seconds), now());
        searcher.set_watcher(move |progress| {
            if now() - posted > POST_EVERY {
                let bounds =
                    json!({"lower": progress.lower_bound, "upper": progress.upper_bound, "nodes": progress.nodes});
                post_message(&bounds.to_string());
                posted = now();
            }
            ControlFlow::Continue(())
        });
        let outcome = searcher.solve(&self.0.puzzle).clone();
        // The id need not be a number that JavaScript can hold, and the page has it already.
        let mut result = serde_json::to_value(Report::new(&self.0.puzzle.clone().into(), &outcome))?;
        result["summary"] = self.picture(&outcome, |picture| picture.summary()).into();
        Ok(result.to_string())
    }

    /// Whether the shortest route is the only one, if the time is enough to tell.
    #[wasm_bindgen(js_name = isUnique)]
    pub fn is_unique(&self, seconds: f64) -> Option<bool> {
        Some(planner(seconds).count(&self.0.puzzle, 2).count?.exact()? == 1)
    }

    /// The move that `snakepath moves` picks, with its route; `null` if there is none, or no game of Battlesnake.
    pub fn advice(&self, seconds: f64) -> String {
        let puzzle = &self.0.puzzle;
        if puzzle.rivals().is_empty() && puzzle.ruleset() == Ruleset::Standard {
            return "null".into();
        }
        let mut planner = planner(seconds);
        let moves = planner.moves(puzzle);
        let advice = moves.best().map(|best| {
            let route = moves[best].as_ref().and_then(|first| first.outcome.route());
            let letters = route.map_or_else(|| best.letter().to_string(), Route::to_string);
            let escape = route.and_then(Route::escape);
            json!({"move": best.name(), "route": letters, "escape": escape, "arrives": route.is_some()})
        });
        advice.unwrap_or_default().to_string()
    }

    /// The result for what is left after these moves.
    pub fn hint(&self, letters: &str, seconds: f64) -> Result<String, JsError> {
        let rest = self.0.puzzle.after(route(letters)?.moves())?.into();
        Ok(serde_json::to_string(&Report::new(&rest, planner(seconds).solve(&rest.puzzle)))?)
    }

    /// Whether the snake survives the route's end, if the time is enough to tell.
    pub fn survives(&self, letters: &str, seconds: f64) -> Result<Option<bool>, JsError> {
        let verdict = planner(seconds).verify_route(&self.0.puzzle, &route(letters)?);
        Ok((!matches!(verdict, Verdict::Unchecked(_))).then_some(verdict == Verdict::Right))
    }

    /// The player's answer.
    pub fn next(&self) -> Result<String, JsError> {
        let plan = PLAYER.with_borrow_mut(|player| player.next(&self.0.puzzle));
        Ok(serde_json::to_string(&PlanReport(&self.0, &plan))?)
    }

    /// The player's streets: a byte for each cell, row by row, with a bit for each exit in the order U, D, L, R.
    pub fn streets(&self) -> Vec<u8> {
        let (puzzle, grid) = (&self.0.puzzle, self.0.puzzle.grid());
        let mut exits = vec![0; (grid.rows() * grid.cols()) as usize];
        for (cell, way) in PLAYER.with_borrow_mut(|player| player.streets(puzzle)) {
            exits[(cell.row * grid.cols() + cell.col) as usize] |= 1 << way as u8;
        }
        exits
    }

    /// The animated picture of a result that [`Board::solve`] gave.
    pub fn svg(&self, result: &str) -> Result<String, JsError> {
        let outcome = Answer::read(result).into_outcome(&self.0).ok_or_else(|| error("this is no result"))?;
        Ok(self.picture(&outcome, |picture| picture.svg()))
    }

    /// How one engine fares: its effort, its time, and where it looked.
    pub fn study(&self, engine: &str, seconds: f64) -> Result<String, JsError> {
        let mut planner = planner(seconds).with_engine(engine.parse::<Engine>().map_err(error)?);
        // A browser's clock is coarse, so a quick search is timed many times over.
        let (started, mut runs) = (now(), 0.0);
        while runs == 0.0 || now() - started < LEAST_TIMED {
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
        let study = json!({"engine": engine, "status": status, "moves": moves, "nodes": nodes, "milliseconds": milliseconds, "looked": looked});
        Ok(study.to_string())
    }
}

impl Board {
    fn picture(&self, outcome: &Outcome, draw: impl FnOnce(Picture<'_>) -> String) -> String {
        let (title, puzzle) = (self.0.name().unwrap_or_default(), &self.0.puzzle);
        let wall_distance = outcome.route().and_then(|_| planner(1.0).wall_distance(puzzle));
        draw(Picture { title: &title, puzzle, outcome, wall_distance })
    }
}
