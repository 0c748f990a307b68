//! What `examples/fit_battle.rs` needs of the search. It is no stable interface.

use super::Battle;
use super::budget::Budget;
use super::measure::{UNIT, measure};
use super::network::FITTED;
pub use super::network::{HIDDEN, INPUTS, Network};
use super::search::{First, Search};
use crate::Direction;
use crate::engine::meter::Account;

/// What the network is told of a living snake's position.
pub fn features(battle: &Battle, snake: usize) -> [f32; INPUTS] {
    measure(battle, snake, &FITTED).features(battle)
}

/// A living snake's move, and the logarithm of its odds of a win.
pub fn choose(battle: &mut Battle, snake: usize, network: &Network, effort: u64) -> (Direction, f32) {
    let (mut account, mut firsts) = (Account::default(), Direction::ALL.map(|way| First::new(way, 0)));
    let budget = Budget::new(&mut account, effort, None);
    let mut measure = measure(battle, snake, network);
    let choice = Search::new(battle, snake, &mut *measure, budget).choose(&mut firsts);
    (choice.best, choice.worth as f32 / UNIT as f32)
}
