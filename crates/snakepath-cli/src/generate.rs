//! `snakepath generate`.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use clap::Args;
use snakepath::format::Format;
use snakepath::generate::RecipeError;

use crate::options;
use crate::order::Order;
use crate::progress::Progress;
use crate::sink;
use crate::status::Status;

/// Make seeded puzzles: random, from played games, searched to be hard, or levels to order
#[derive(Args)]
#[command(after_help = "\
A size is a number, or a range such as 4..6. For a contest format the defaults are the judge's limits, and a
size past them gets a warning; otherwise they are
11 x 11 with 20 segments, or with 5 if there is food. With any option for levels, no level comes twice, and
each has a route unless its kind is `sealed`.

Kinds:
  random    scattered walls, and a snake laid by a random walk
  played    a position of a game, as `play` plays it
  long      a long route
  detour    a route that the body makes much longer
  waiting   the snake must kill time in a pocket
  sealed    unreachable only because of the body
  tail      the tail rule decides
  states    many positions for breadth-first search

Examples:
  snakepath generate --format poj --count 1000 --seed 7
  snakepath generate --size 8 --length 4 --food 3 --body-cost 4.. --unique --count 100
  snakepath generate --kind waiting --size 16 --length 80 | snakepath show")]
pub struct Generate {
    /// The format to write
    #[arg(long, default_value = "json", value_parser = options::format_among(&Format::ALL), ignore_case = true)]
    format: Format,
    /// How many puzzles
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    count: u64,
    #[command(flatten)]
    order: Order,
}

impl Generate {
    pub fn run(self) -> Status {
        if self.format == Format::Codeforces && self.count > 1 {
            return sink::fail("a codeforces file holds one case; cdoj holds many");
        }
        if self.order.meta.is_some() && self.format != Format::Json {
            return sink::fail("only the json format has a `meta`");
        }
        if self.order.passes_judge_limits(self.format) {
            sink::warn(&format!("these sizes go past the limits of the {} judge", self.format.name()));
        }
        let progress = Progress::new(true, Some(self.count));
        let mut text = String::new();
        let written = self.write(&mut text, &progress);
        progress.finish();
        sink::print(text.as_bytes());
        written.map_or_else(|error| sink::fail(&error.to_string()), |()| Status::Settled)
    }

    /// Prints as it goes, and leaves the rest in `text`.
    fn write(&self, text: &mut String, progress: &Progress) -> Result<(), Box<dyn std::error::Error>> {
        let (mut printed, mut number, mut unwritable) = (Instant::now(), 0, None);
        let made = self.order.make(self.format, self.count, |next| {
            match next.map(|case| self.format.write(&case)) {
                Ok(Ok(case)) => {
                    *text += &case;
                    number += 1;
                    progress.add_bytes(1);
                }
                Ok(Err(error)) => {
                    unwritable = Some(error);
                    return ControlFlow::Break(());
                }
                Err(tries) => progress.set_detail(|| format!("; {tries} tries at the next")),
            }
            let mut is_read = true;
            if text.len() > 1 << 16 || !text.is_empty() && printed.elapsed() > Duration::from_millis(100) {
                progress.around_print(false, || is_read = sink::print(std::mem::take(text).as_bytes()));
                progress.set_done(number);
                printed = Instant::now();
            }
            if is_read { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        match (unwritable, made) {
            (Some(error), _) => return Err(error.into()),
            // Nothing reads the output any more.
            (None, Err(RecipeError::Cancelled)) => return Ok(()),
            (None, made) => made?,
        }
        *text += self.format.footer();
        Ok(())
    }
}
