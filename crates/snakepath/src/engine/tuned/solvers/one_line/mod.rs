//! Tours in which every move eats, or nearly: the route is one line through all the food.
//!
//! Take a **full** board, on which every cell that the snake is not on has food, and meals make it grow. A move that eats
//! holds the tail back, so the board stays full. With a tail that blocks, every move must eat. A tail that vacates allows
//! one other move: onto the tail. So a route with k **spare** moves enters the k oldest cells of the trail once more, in
//! their order, and is a line through them and the food.
//!
//! On any other board, a line through the food is a shortest route if there is one.

mod routes;

use self::routes::Routes;
use crate::Tail;
use crate::engine::Proof;
use crate::engine::best::Best;
use crate::engine::meter::{Halt, Held};
use crate::engine::tuned::bounds::line::Wanted;
use crate::engine::tuned::bounds::longest_path::LongestPath;
use crate::engine::tuned::context::{Context, Decision};
use crate::engine::tuned::rule::Rule;
use crate::engine::tuned::schedule::{Share, take_turns};

/// The work that a board which is not full gets, for each food.
const EFFORT_PER_FOOD: u64 = 1 << 13;
/// A cell, its edges and the tables of the search.
const BYTES_PER_CELL: usize = 320;

#[derive(Default)]
pub struct OneLine {
    longest: LongestPath,
    held: Held,
}

struct Run<'a> {
    best: &'a mut Best,
    /// Whether it is known that one line can cover the board, from somewhere.
    has_cover: bool,
    routes: Routes,
}

struct Count<'a> {
    longest: &'a mut LongestPath,
    spare: u32,
    most: u64,
    found: &'a mut u64,
}

impl OneLine {
    /// `None` if the tour is of another kind, or stays open on a board that is not full.
    pub fn solve(&mut self, cx: &mut Context<'_>, best: &mut Best) -> Result<Option<Proof>, Halt> {
        if !self.suits(cx)? {
            return Ok(None);
        }
        let least = cx.trail.now() + cx.trail.food().left() as u32;
        best.set_parity(cx.board.parity(cx.board.puzzle.ends().iter().copied()));
        best.raise(least);
        if is_full(cx) {
            let shares = [
                Share { quarters: 64, step: Run::ask_at_lower_bound },
                Share { quarters: 16, step: Run::cover_board },
                Share { quarters: 32, step: Run::ask_for_more },
            ];
            let proof = take_turns(cx, &mut Run { best, has_cover: false, routes: Routes::default() }, &shares)?;
            cx.switches.fire(Rule::OneLine);
            return Ok(Some(proof));
        }
        let wanted = Wanted::One { effort: EFFORT_PER_FOOD * cx.trail.food().left() as u64 };
        if best.lower() == least && Routes::default().search(cx, 0, wanted, &mut |cx| offer(cx, best))? == Decision::No
        {
            best.raise(least + 1);
        }
        Ok(best.proof())
    }

    /// Counts the routes of `moves` moves up to `most`, and returns true; or false, if they are not all lines.
    pub fn count(&mut self, cx: &mut Context<'_>, moves: u32, most: u64, found: &mut u64) -> Result<bool, Halt> {
        let spare = moves.saturating_sub(cx.trail.food().left() as u32);
        if !self.suits(cx)? || spare > 0 && !is_full(cx) {
            return Ok(false);
        }
        let shares = [Share { quarters: 64, step: Count::list }, Share { quarters: 256, step: Count::sweep }];
        take_turns(cx, &mut Count { longest: &mut self.longest, spare, most, found }, &shares).map(|()| true)
    }

    /// Whether all food is there from the start, and each lies beside another or the snake.
    fn suits(&mut self, cx: &mut Context<'_>) -> Result<bool, Halt> {
        let (board, trail, puzzle) = (cx.board, &*cx.trail, cx.board.puzzle);
        if puzzle.meals() < 2 || puzzle.is_safe() || puzzle.pose().is_some() || trail.food().can_lie_behind() {
            return Ok(false);
        }
        let is_linked = |spot| board.around(spot).into_iter().any(|next| trail.has_food(next) || trail.covers(next));
        let mut food = trail.food().uneaten().map(|(cell, _)| board.spot(cell));
        let suits = trail.food().left() > 1
            && food.all(|spot| board.is_open(spot) && !trail.covers(spot) && is_linked(spot))
            && cx.switches.uses(Rule::OneLine);
        if suits {
            cx.meter.hold(&mut self.held, BYTES_PER_CELL * (trail.food().left() + trail.covered() as usize))?;
        }
        Ok(suits)
    }
}

impl Run<'_> {
    /// The spare moves of a route that meets the lower bound.
    fn least_spare(&self, cx: &Context<'_>) -> u32 {
        self.best.lower() - cx.trail.now() - cx.trail.food().left() as u32
    }

    fn ask(&mut self, cx: &mut Context<'_>, spare: u32, effort: u64) -> Result<Decision, Halt> {
        let take = &mut |cx: &Context<'_>| offer(cx, self.best);
        let decision = cx.turn(2 * effort, |cx| self.routes.search(cx, spare, Wanted::One { effort }, take))?;
        Ok(decision.unwrap_or(Decision::Open))
    }

    fn ask_at_lower_bound(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Option<Proof>, Halt> {
        let until = cx.meter.spent() + effort;
        while self.best.proof().is_none() && cx.meter.spent() < until {
            if self.least_spare(cx) > 0 && !can_circle(cx) {
                return Ok(Some(self.best.conclude()));
            } else if self.ask(cx, self.least_spare(cx), effort)? != Decision::No {
                break;
            }
            self.best.raise(self.best.lower() + 1);
        }
        Ok(self.best.proof())
    }

    fn cover_board(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Option<Proof>, Halt> {
        if self.has_cover || self.least_spare(cx) == 0 {
            return Ok(None);
        }
        let decision = routes::can_cover_board(cx, effort)?;
        self.has_cover = decision == Decision::Yes;
        Ok((decision == Decision::No).then_some(Proof::Exhausted))
    }

    /// While the lower bound stays open, a route with a few more spare moves is better than none.
    fn ask_for_more(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Option<Proof>, Halt> {
        let more = 1 + cx.rng.below(4) as u32;
        if self.has_cover && self.best.would_improve(self.best.lower() + more) {
            self.ask(cx, self.least_spare(cx) + more, effort / 2)?;
        }
        Ok(self.best.proof())
    }
}

impl Count<'_> {
    fn list(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Option<()>, Halt> {
        let mut listed = 0;
        let mut take = |_: &Context<'_>| {
            listed += 1;
            *self.found = listed.max(*self.found);
            listed == self.most
        };
        let decision = cx.turn(effort, |cx| Routes::default().search(cx, self.spare, Wanted::All, &mut take))?;
        Ok(decision.map(drop))
    }

    /// On a narrow board the frontier programme counts all lines at once.
    fn sweep(&mut self, cx: &mut Context<'_>, effort: u64) -> Result<Option<()>, Halt> {
        let (head, puzzle) = (cx.board.cell(cx.trail.head()), cx.board.puzzle);
        if self.spare > 0 || !puzzle.closed().is_empty() {
            return Ok(None);
        }
        let cells: Vec<_> = [head].into_iter().chain(cx.trail.food().uneaten().map(|(cell, _)| cell)).collect();
        let lines =
            self.longest.count_lines(cx, &cells, |cell| puzzle.ends_anywhere() || puzzle.is_goal(cell), effort)?;
        Ok(lines.map(|lines| *self.found = lines.min(self.most)))
    }
}

fn offer(cx: &Context<'_>, best: &mut Best) -> bool {
    cx.offer(best, cx.trail.mark());
    true
}

fn is_full(cx: &Context<'_>) -> bool {
    let (board, trail) = (cx.board, &*cx.trail);
    let cells = trail.food().uneaten().map(|(cell, _)| board.spot(cell)).chain(trail.body());
    let mut sides = cells.flat_map(|spot| board.around(spot));
    board.puzzle.growth() > 0 && sides.all(|side| !board.is_open(side) || trail.has_food(side) || trail.covers(side))
}

/// Whether the head may ever enter the tail's cell. Growth that is owed is never paid on a full board.
fn can_circle(cx: &Context<'_>) -> bool {
    let (trail, puzzle) = (&*cx.trail, cx.board.puzzle);
    let beside_tail = cx.board.around(trail.body().next().expect("a snake has a tail"));
    let is_ring = beside_tail.contains(&trail.head());
    let can_come_round = puzzle.growth() == 1 && beside_tail.iter().any(|&spot| trail.has_food(spot));
    puzzle.tail() == Tail::Vacates && trail.covered() == trail.length() && (can_come_round || is_ring)
}
