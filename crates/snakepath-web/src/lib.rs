//! What the playground asks of the library. Values cross as JSON text; `web/src/types.ts` gives their shapes.

mod board;
mod files;
mod search;

use std::fmt::Display;
use std::time::Duration;

use snakepath::{Limits, Planner};
use wasm_bindgen::prelude::*;

/// A tab has less memory than a terminal.
const MEMORY: usize = 512 << 20;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

fn error(message: impl Display) -> JsError {
    JsError::new(&message.to_string())
}

fn limits(seconds: f64) -> Limits {
    let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    Limits::default().with_memory(MEMORY).with_time(time, || Duration::from_secs_f64(now() / 1000.0))
}

fn planner(seconds: f64) -> Planner {
    Planner::new().with_limits(limits(seconds))
}
