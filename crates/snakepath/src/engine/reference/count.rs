//! The number of shortest routes, move by move over whole positions.

use super::state::{Mover, State};
use super::survival::Cycles;
use super::walls::Estimate;
use crate::engine::Question;
use crate::engine::key_set::KeySet;
use crate::engine::meter::{Account, Halt, Held};
use crate::{Direction, Puzzle};

/// The positions after some number of moves, each with the number of ways to it.
#[derive(Default)]
struct Layer {
    states: KeySet,
    ways: Vec<u64>,
}

/// Counts the routes of `moves` moves, the fewest possible, up to `most`.
pub fn count(puzzle: &Puzzle, moves: u32, most: u64, account: &mut Account) -> Result<u64, Halt> {
    let mut held = Held::default();
    let routes = count_holding(puzzle, moves, most, account, &mut held);
    account.release(&mut held);
    routes
}

fn count_holding(puzzle: &Puzzle, moves: u32, most: u64, account: &mut Account, held: &mut Held) -> Result<u64, Halt> {
    account.afford(Estimate::bytes_for(puzzle))?;
    let (mover, mut estimate) = (Mover::new(puzzle), Estimate::new(puzzle));
    account.hold(held, estimate.bytes())?;
    estimate.flood(account, u64::MAX)?;
    let (mut state, mut next) = (mover.start(Question { puzzle, opening: &[] }, account)?, State::default());
    let (mut layer, mut key) = (Layer::default(), Vec::new());
    state.pack(&mut key);
    layer.add(&key, 1);
    for left in (0..moves).rev() {
        let mut after = Layer::default();
        for (number, &ways) in (0..).zip(&layer.ways) {
            mover.unpack(layer.states.get(number), &mut state);
            state.count(account)?;
            account.hold(held, estimate.bytes() + layer.bytes() + after.bytes())?;
            for direction in Direction::ALL.into_iter().filter(|_| !mover.is_end(&state)) {
                if mover.step(&state, direction, &mut next) && estimate.to_go(&next).is_some_and(|to_go| to_go <= left)
                {
                    next.pack(&mut key);
                    after.add(&key, ways);
                }
            }
        }
        layer = after;
    }
    let (mut routes, mut cycles) = (0u64, Cycles::default());
    for (number, &ways) in (0..).zip(&layer.ways) {
        mover.unpack(layer.states.get(number), &mut state);
        if routes >= most || !mover.is_end(&state) {
            continue;
        }
        cycles.begin(&state);
        let mut survives = (!puzzle.is_safe()).then_some(true);
        while survives.is_none() {
            account.hold(held, estimate.bytes() + layer.bytes() + cycles.bytes())?;
            survives = cycles.step(&mover, account)?;
        }
        routes = routes.saturating_add(if survives == Some(true) { ways } else { 0 });
    }
    Ok(routes.min(most))
}

impl Layer {
    fn add(&mut self, key: &[u32], ways: u64) {
        match self.states.insert(key) {
            (_, true) => self.ways.push(ways),
            (number, false) => self.ways[number as usize] = self.ways[number as usize].saturating_add(ways),
        }
    }

    fn bytes(&self) -> usize {
        self.states.bytes() + self.ways.len() * 8
    }
}
