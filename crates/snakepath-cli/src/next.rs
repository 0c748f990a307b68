//! `snakepath next`.

use std::cell::RefCell;

use clap::Args;
use snakepath::format::{Case, InputError, PlanReport};
use snakepath::{Limit, Planner, Player};

use crate::batch::{self, Job};
use crate::input::Source;
use crate::options::Inputs;
use crate::sink::Output;
use crate::status::Status;

thread_local! {
    static PLAYER: RefCell<Player> = RefCell::default();
}

/// Play classic snake: answer each position with a route to its food
#[derive(Args)]
#[command(after_help = "\
The goal is the food. Each answer comes at once, depends on its position alone, and says what is promised from there:
the snake `wins`, it `survives`, or `neither`.

Examples:
  snakepath next position.json
  ./my-game | snakepath next")]
pub struct Next {
    #[command(flatten)]
    inputs: Inputs,
}

impl Next {
    pub fn run(&self) -> Status {
        batch::run(self, Source::all(&self.inputs.files), &self.inputs.reading, None).0
    }
}

impl Job for Next {
    type Extra = ();

    fn case(&self, _: &mut Planner, case: &Case, (): &(), out: &mut Output) -> Option<Limit> {
        out.json(&PlanReport(case, &PLAYER.with_borrow_mut(|player| player.next(&case.puzzle))));
        None
    }

    fn invalid(&self, error: &InputError, (): &(), out: &mut Output) {
        out.json(error);
    }
}
