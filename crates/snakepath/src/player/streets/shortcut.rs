//! Lets a short snake leave the streets, where it can get back on to them wherever the next food appears.
//!
//! Routes are listed by length, and then in a fixed order. So after the first move of one, the rest of it is listed
//! again, and the next answer is no longer.

use super::floods::FAR;
use super::layout::{Layout, Mirror, NOWHERE, Street};
use super::ramp::Ramps;
use super::walk::{Errand, Walk};
use crate::{Cell, Direction, Puzzle};

/// A snake moves freely while it covers no more than this share of the board, and has no more than this many segments.
/// A longer one loses more on its way back than it gains.
const FREE_SHARE: usize = 4;
const MOST_FREE: usize = 32;
/// For this many meals more it may still have some of its body off the streets.
const MEALS_TO_RETURN: usize = 8;
/// A shortcut is at most this much longer than the way on an empty board.
const MOST_DETOUR: i32 = 12;
/// For each length, the search compares this many routes, and gives up after this many moves.
const MOST_ROUTES: usize = 48;
const PATIENCE: usize = 1024;
/// The cost in moves of each free cell beside the body, and of each move against the streets.
const RIM: f32 = 0.25;
const WRONG_WAY: f32 = 0.1;
const MIRROR: Mirror = Mirror::ALL[0];

fn most_free(layout: &Layout) -> usize {
    (layout.capacity() as usize / FREE_SHARE).min(MOST_FREE)
}

/// Whether a snake in this puzzle should look for a shortcut.
pub fn suits(layout: &Layout, puzzle: &Puzzle, is_on_streets: bool) -> bool {
    let most = most_free(layout) + if is_on_streets { 0 } else { MEALS_TO_RETURN };
    puzzle.goals().len() == 1 && puzzle.snake().len() <= most && puzzle.body().len() == puzzle.snake().len()
}

#[derive(Default)]
pub struct Shortcuts {
    /// The moves between each cell and the one that the last flood started from.
    moves: Vec<i32>,
    queue: Vec<u32>,
    to_go: Vec<i32>,
    /// The moves still to try, each with the move that it is made after.
    untried: Vec<(i32, u32)>,
}

impl Shortcuts {
    /// `walk` is numbered by the first mirror.
    pub fn find(
        &mut self,
        puzzle: &Puzzle,
        errand: &Errand<'_>,
        walk: &mut Walk,
        ramps: &mut Ramps,
    ) -> Option<Vec<Direction>> {
        let (head, food) = (puzzle.head(), puzzle.goals()[0]);
        let least = (head.row.abs_diff(food.row) + head.col.abs_diff(food.col)) as i32;
        (least..=least + MOST_DETOUR).step_by(2).find_map(|length| {
            let mut routes = self.list(errand, walk, length);
            routes.sort_by(|one, other| one.0.total_cmp(&other.0));
            let is_sound = |moves: &Vec<_>| puzzle.after(moves).is_ok_and(|fed| can_return(errand.layout, &fed, ramps));
            routes.into_iter().map(|(_, moves)| moves).find(is_sound)
        })
    }

    /// The first routes of this length, with their costs.
    fn list(&mut self, errand: &Errand<'_>, walk: &mut Walk, length: i32) -> Vec<(f32, Vec<Direction>)> {
        let (layout, mut routes) = (errand.layout, Vec::new());
        walk.rewind(layout, 0);
        let is_in_time = |cell, _, to_go| walk.release(errand, cell) <= length - to_go && to_go < length;
        self.flood(errand, errand.food[0], |street| street.entries, is_in_time);
        std::mem::swap(&mut self.to_go, &mut self.moves);
        self.untried.clear();
        self.branch(errand, walk, length);
        for _ in 0..PATIENCE {
            let Some((time, cell)) = self.untried.pop().filter(|_| routes.len() < MOST_ROUTES) else { break };
            walk.rewind(layout, time);
            walk.advance(layout, cell);
            if walk.has_eaten(errand) {
                routes.push((
                    self.cost(&Errand { length: errand.length + 1, ..*errand }, walk),
                    layout.directions(walk.cells(), MIRROR),
                ));
            } else {
                self.branch(errand, walk, length);
            }
        }
        routes
    }

    /// The mean moves to a free cell after the meal, and what the shape of the new body adds.
    fn cost(&mut self, fed: &Errand<'_>, walk: &Walk) -> f32 {
        self.flood(
            fed,
            walk.head(),
            |street| street.exits,
            |_, next, moves| walk.release(fed, next) <= walk.now() + moves + 1,
        );
        let free = (0..)
            .zip(&self.moves)
            .filter(|&(cell, _)| fed.layout.at(cell).double != NOWHERE && !walk.covers(fed, cell));
        // A cell that the body cuts off takes about as long as the body needs to pass.
        let (cells, moves) = free.fold((0, 0), |(cells, sum), (_, &moves)| {
            (cells + 1, sum + if moves < FAR { moves } else { fed.length + 4 })
        });
        let shape = walk.cells().zip(walk.cells().skip(1)).map(|(from, to)| {
            let stay = (walk.stamp(to) + fed.length - walk.now()).max(0) as f32 / fed.length as f32;
            stay * (RIM * free_sides(fed, walk, to) as f32
                + WRONG_WAY * f32::from(!fed.layout.at(from).exits.contains(&to)))
        });
        moves as f32 / cells as f32 + shape.sum::<f32>()
    }

    /// `may_step` is asked of a cell, its neighbour, and the moves to the first of them.
    fn flood(
        &mut self,
        errand: &Errand<'_>,
        start: u32,
        along: impl Fn(&Street) -> [u32; 2],
        may_step: impl Fn(u32, u32, i32) -> bool,
    ) {
        self.moves.clear();
        self.moves.resize(errand.layout.streets.len(), FAR);
        self.queue.clear();
        self.queue.push(start);
        self.moves[start as usize] = 0;
        let mut done = 0;
        while let Some(&cell) = self.queue.get(done) {
            let moves = self.moves[cell as usize];
            for next in ways(errand, cell, along(errand.layout.at(cell))) {
                if self.moves[next as usize] == FAR && may_step(cell, next, moves) {
                    self.moves[next as usize] = moves + 1;
                    self.queue.push(next);
                }
            }
            done += 1;
        }
    }

    /// Moves along the streets, and then those that keep close to the body and the rim, are tried first.
    fn branch(&mut self, errand: &Errand<'_>, walk: &Walk, length: i32) {
        let (exits, time, first) = (errand.layout.at(walk.head()).exits, walk.now() + 1, self.untried.len());
        let fits = |&to: &u32| {
            let to_go = self.to_go[to as usize];
            walk.release(errand, to) <= time && time + to_go <= length && (to_go > 0 || time == length)
        };
        self.untried.extend(ways(errand, walk.head(), exits).filter(fits).map(|to| (walk.now(), to)));
        self.untried[first..].sort_by_key(|&(_, to)| 2 * i32::from(exits.contains(&to)) - free_sides(errand, walk, to));
    }
}

fn around(layout: &Layout, cell: u32) -> [u32; 4] {
    [cell - 1, cell + 1, cell - layout.pitch(), cell + layout.pitch()]
}

/// All neighbours of `cell` for a snake that moves freely, and else those along the streets.
fn ways<'a>(errand: &'a Errand<'_>, cell: u32, [one, other]: [u32; 2]) -> impl Iterator<Item = u32> + 'a {
    let is_free = errand.length as usize <= most_free(errand.layout);
    let ways = if is_free { around(errand.layout, cell) } else { [one, other, NOWHERE, NOWHERE] };
    ways.into_iter().filter(|&next| errand.layout.at(next).double != NOWHERE)
}

fn free_sides(errand: &Errand<'_>, walk: &Walk, cell: u32) -> i32 {
    let is_free = |&side: &u32| errand.layout.at(side).double != NOWHERE && !walk.covers(errand, side);
    around(errand.layout, cell).into_iter().filter(is_free).count() as i32
}

/// Whether every place for the next food leaves a ramp, or else a meal at once after which this holds again.
fn can_return(layout: &Layout, fed: &Puzzle, ramps: &mut Ramps) -> bool {
    if ramps.mirror_of(layout, fed).is_some() {
        return true;
    }
    let has_time = fed.snake().len() <= most_free(layout) + MEALS_TO_RETURN;
    let Some(ramp) = ramps.find(layout, fed, &[]) else { return false };
    let exits = layout.at(layout.number(fed.head(), MIRROR)).exits;
    let eats_at_once = |food: Cell, ramps: &mut Ramps| {
        let cell = layout.number(food, MIRROR);
        let first = fed
            .direction(fed.head(), food)
            .filter(|_| has_time && exits.contains(&cell) && layout.at(cell).double == cell);
        let after = first.and_then(|first| fed.clone().with_goals([food]).ok()?.after(&[first]).ok());
        after.is_some_and(|after| can_return(layout, &after, ramps))
    };
    // Food anywhere else leaves this ramp to be found.
    fed.cells_along(&ramp)
        .filter(|cell| !fed.body().contains(cell))
        .all(|food| ramps.find(layout, fed, &[food]).is_some() || eats_at_once(food, ramps))
}
