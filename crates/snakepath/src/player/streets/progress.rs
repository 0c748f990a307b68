//! Makes sure that the snake comes to its food, even if it is asked again after every move.
//!
//! A search that starts afresh each time could put the meal off for ever. So each position has a measure that cannot
//! fall for ever, and a route's first move must lower it: the moves that a greedy snake needs from there. Where that
//! snake does not arrive, the move must lead to a position from which it does, or follow the cycle of `cycle.rs`.

use super::cycle::Cycle;
use super::floods::{FAR, ToGo};
use super::walk::{Errand, Walk};

/// A greedy snake that has had this many moves for each cell is taken to be circling.
const GREEDY_LAPS: i32 = 2;

#[derive(Default)]
pub struct Progress {
    to_go: ToGo,
    cycle: Cycle,
}

impl Progress {
    /// Whether each exit of the head lowers the measure. `walk` has no moves.
    pub fn exits(&mut self, errand: &Errand<'_>, walk: &mut Walk) -> [bool; 2] {
        let exits = [0, 1].map(|way| walk.exit(errand, way, errand.shuns_holes()));
        if exits.contains(&None) {
            return exits.map(|exit| exit.is_some());
        }
        let exits = exits.map(Option::unwrap_or_default);
        self.to_go.flood(errand, |_, _, _| true);
        let measures = exits.map(|exit| self.try_greedy(errand, walk, exit));
        let own = self.greedy_exit(errand, walk).map_or(FAR, |way| measures[way]);
        let on_cycle = (own == FAR).then(|| self.cycle.fit(errand, walk).exit(errand, walk)).flatten();
        [0, 1].map(|way| measures[way] < FAR && measures[way] <= own || on_cycle == Some(exits[way]))
    }

    /// Takes `walk` to a meal by one of `exits`, with no thought for what it leaves behind. It fails only on the last
    /// free cell of a board with two odd sides.
    pub fn finish(&mut self, errand: &Errand<'_>, walk: &mut Walk, exits: [bool; 2]) -> bool {
        let Some(way) = exits.into_iter().position(|lowers| lowers) else { return false };
        walk.advance(errand.layout, errand.layout.at(walk.head()).exits[way]);
        self.to_go.flood(errand, |_, _, _| true);
        if !self.run_greedy(errand, walk) {
            walk.rewind(errand.layout, 1);
            self.cycle.follow(errand, walk);
        }
        walk.has_eaten(errand)
    }

    /// The moves that a greedy snake needs after one to `first`.
    fn try_greedy(&self, errand: &Errand<'_>, walk: &mut Walk, first: u32) -> i32 {
        walk.advance(errand.layout, first);
        let moves = if self.run_greedy(errand, walk) { walk.now() - 1 } else { FAR };
        walk.rewind(errand.layout, 0);
        moves
    }

    fn run_greedy(&self, errand: &Errand<'_>, walk: &mut Walk) -> bool {
        while !walk.has_eaten(errand) && walk.now() <= GREEDY_LAPS * errand.layout.capacity() as i32 {
            let Some(way) = self.greedy_exit(errand, walk) else { break };
            walk.advance(errand.layout, errand.layout.at(walk.head()).exits[way]);
        }
        walk.has_eaten(errand)
    }

    /// The exit that is nearest to the food on an empty board, of those that make no hole.
    fn greedy_exit(&self, errand: &Errand<'_>, walk: &Walk) -> Option<usize> {
        let exits = [0, 1].into_iter().filter_map(|way| Some((self.to_go.at(walk.exit(errand, way, true)?), way)));
        exits.min().map(|(_, way)| way)
    }
}
