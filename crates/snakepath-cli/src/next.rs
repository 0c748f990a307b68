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
    static PLAYER: RefCell<Option<Player>> = RefCell::default();
}

/// Play classic snake: answer each position with a route to its food
#[derive(Args)]
#[command(after_help = "\
The goals, or the `food`, are the food. Each answer comes at once, depends on its position alone, and says what is promised from there:
the snake `wins`, it `survives`, or `neither`.

Examples:
  snakepath next position.json
  ./my-game | snakepath next")]
pub struct Next {
    #[command(flatten)]
    inputs: Inputs,
    /// Food may appear at any time and in any amount, and not just one after each meal
    #[arg(long)]
    extra_food: bool,
}

impl Next {
    pub fn run(&self) -> Status {
        batch::run(self, Source::all(&self.inputs.files), &self.inputs.reading, None).0
    }
}

impl Job for Next {
    type Extra = ();

    fn case(&self, _: &mut Planner, case: &Case, (): &(), out: &mut Output) -> Option<Limit> {
        let new = || Player::new().with_extra_food(self.extra_food);
        let plan = PLAYER.with_borrow_mut(|player| player.get_or_insert_with(new).next(&case.puzzle));
        out.json(&PlanReport(case, &plan));
        None
    }

    fn invalid(&self, error: &InputError, (): &(), out: &mut Output) {
        out.json(error);
    }
}
