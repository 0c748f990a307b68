//! Makes sure that the snake comes to its food, even if it is asked again after every move.
//!
//! A search that starts afresh each time could put the meal off for ever. So each position has a measure that cannot
//! fall for ever, and a route's first move must lower it: the moves that a greedy snake needs from there. Where that
//! snake comes to no safe meal, the move must lead to a position from which it does, or be the **patient** one.
//!
//! The patient snake follows the cycle of `cycle.rs`, which makes no hole. Only if that would force an unsafe meal does
//! it take the other exit, and a hole that this makes has the food in it. So the other holes open, and then that one.

use super::cycle::Cycle;
use super::errand::{Errand, Holes};
use super::floods::{FAR, ToGo};
use super::room::Room;
use super::walk::{ANY_HOLES, NO_HOLES, Walk};

/// A greedy snake that has had this many moves for each cell is taken to be circling.
const GREEDY_LAPS: i32 = 2;
/// Two laps open every hole, and more come to the food. The cycle may change on the way.
const PATIENT_LAPS: i32 = 6;

#[derive(Default)]
pub struct Progress {
    /// On an empty board.
    to_go: ToGo,
    cycle: Cycle,
    pub room: Room,
}

impl Progress {
    /// Must come before the other calls for an errand.
    pub fn prepare(&mut self, errand: &Errand<'_>) {
        self.to_go.flood(errand, |_, _, _| true);
    }

    /// No route to a food is shorter.
    pub fn least_moves(&self, from: u32) -> i32 {
        self.to_go.at(from)
    }

    /// Whether the snake is sure of a safe meal, or has had one.
    pub fn is_sound(&mut self, errand: &Errand<'_>, walk: &mut Walk) -> bool {
        self.has_room(errand, walk) || errand.holes == Holes::Timed && self.greedy_moves(errand, walk) < FAR
    }

    /// Whether each exit of the head lowers the measure. `walk` has no moves.
    pub fn exits(&mut self, errand: &Errand<'_>, walk: &mut Walk) -> [bool; 2] {
        let slack = if errand.holes == Holes::Fatal { NO_HOLES } else { ANY_HOLES };
        let exits = [0, 1].map(|way| walk.exit(errand, way, ANY_HOLES));
        if exits.contains(&None) {
            return exits.map(|exit| exit.is_some());
        }
        let measures = [0, 1].map(|way| {
            let Some(exit) = walk.exit(errand, way, slack) else { return FAR };
            walk.advance(errand.layout, exit);
            let moves = self.greedy_moves(errand, walk);
            walk.rewind(errand.layout, 0);
            moves
        });
        let own = self.greedy_exit(errand, walk).map_or(FAR, |way| measures[way]);
        let patient = (own == FAR).then(|| self.patient_exit(errand, walk, true)).flatten();
        [0, 1].map(|way| measures[way] < FAR && measures[way] <= own || patient == exits[way])
    }

    /// Takes `walk` to a meal by one of `exits`, with no thought for what it leaves behind. It stops short of one only
    /// on streets that leave cells out, when the snake has all but filled them.
    pub fn finish(&mut self, errand: &Errand<'_>, walk: &mut Walk, exits: [bool; 2]) {
        let Some(way) = exits.into_iter().position(|lowers| lowers) else { return };
        walk.advance(errand.layout, errand.layout.at(walk.head()).exits[way]);
        if self.run_greedy(errand, walk) {
            return;
        }
        walk.rewind(errand.layout, 1);
        self.cycle.fit(errand, walk);
        while !walk.has_eaten(errand) && walk.now() < PATIENT_LAPS * errand.layout.capacity as i32 {
            let is_fork = (0..2).all(|way| walk.exit(errand, way, ANY_HOLES).is_some());
            let exit = match is_fork {
                true => self.patient_exit(errand, walk, self.cycle.has_holes),
                false => (0..2).find_map(|way| walk.exit(errand, way, ANY_HOLES)),
            };
            let Some(exit) = exit else { break };
            walk.advance(errand.layout, exit);
        }
    }

    /// After a meal the next food could be anywhere.
    fn has_room(&mut self, errand: &Errand<'_>, walk: &Walk) -> bool {
        match walk.has_eaten(errand) {
            true => self.room.is_enough(&Errand { food: &[], length: errand.length_at_meal(), ..*errand }, walk),
            false => self.room.is_enough(errand, walk),
        }
    }

    /// For a head with two exits open.
    fn patient_exit(&mut self, errand: &Errand<'_>, walk: &mut Walk, refits: bool) -> Option<u32> {
        if refits {
            self.cycle.fit(errand, walk);
        }
        let exit = self.cycle.exit(errand, walk)?;
        if errand.holes != Holes::Timed || !self.cycle.has_holes {
            return Some(exit);
        }
        walk.advance(errand.layout, exit);
        let has_room = self.has_room(errand, walk);
        walk.rewind(errand.layout, walk.now() - 1);
        if has_room { Some(exit) } else { errand.layout.exits_of(walk.head()).find(|&other| other != exit) }
    }

    /// The moves that a greedy snake needs from here to a safe meal.
    fn greedy_moves(&mut self, errand: &Errand<'_>, walk: &mut Walk) -> i32 {
        let start = walk.now();
        let moves = if self.run_greedy(errand, walk) { walk.now() - start } else { FAR };
        walk.rewind(errand.layout, start);
        moves
    }

    fn run_greedy(&mut self, errand: &Errand<'_>, walk: &mut Walk) -> bool {
        let last = walk.now() + GREEDY_LAPS * errand.layout.capacity as i32;
        while !walk.has_eaten(errand) && walk.now() < last {
            let Some(way) = self.greedy_exit(errand, walk) else { break };
            walk.advance(errand.layout, errand.layout.at(walk.head()).exits[way]);
        }
        walk.has_eaten(errand) && (errand.holes != Holes::Timed || self.has_room(errand, walk))
    }

    /// The exit that is nearest to the food on an empty board, of those that make no hole.
    fn greedy_exit(&self, errand: &Errand<'_>, walk: &Walk) -> Option<usize> {
        let to_go = |way| Some((self.to_go.at(walk.exit(errand, way, NO_HOLES)?), way));
        [0, 1].into_iter().filter_map(to_go).min().map(|(_, way)| way)
    }
}
