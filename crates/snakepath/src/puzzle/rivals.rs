//! A puzzle as a game of Battlesnake: its ruleset, and the cells that other snakes' bodies close.

use std::cmp::Reverse;

use super::{Puzzle, Rival};
use crate::rules::FULL_HEALTH;
use crate::{Cell, Direction, Ruleset};

impl Puzzle {
    /// The kind of Battlesnake game that it is a position of.
    #[inline]
    pub fn ruleset(&self) -> Ruleset {
        self.start.ruleset
    }

    /// The ruleset as text, if a file must state it.
    pub(crate) fn stated_ruleset(&self) -> Option<String> {
        (self.ruleset() != Ruleset::Standard).then(|| self.ruleset().to_string())
    }

    /// Sets the kind of Battlesnake game.
    pub fn with_ruleset(mut self, ruleset: Ruleset) -> Self {
        self.start.ruleset = ruleset;
        self
    }

    /// The doors and the rivals' bodies together, sorted. A body opens as its tail passes, and all at once if the rival
    /// starves: the game takes such a snake off the board before it looks for collisions.
    pub(super) fn close_rivals(&mut self) {
        let body = |rival: &'_ Rival| {
            let gone = self.starves_by(rival).unwrap_or(u32::MAX);
            let segments = rival.snake.iter().copied().rev().zip(1..);
            segments.map(|(cell, opens)| (cell, gone.min(opens))).collect::<Vec<_>>()
        };
        let mut closed: Vec<_> = self.rivals().iter().flat_map(body).collect();
        if !closed.is_empty() {
            closed.extend(&self.start.doors);
            keep_latest(&mut closed);
        }
        self.start.closed_with_rivals = closed;
    }

    /// The move on which `rival` has starved wherever it goes, if that comes before its body has moved on. Its head is
    /// let through all bodies, so it can only starve sooner. A full health's worth of moves is looked at.
    pub(crate) fn starves_by(&self, rival: &Rival) -> Option<u32> {
        let (health, last) = (rival.health?, FULL_HEALTH.min(rival.snake.len() as u32));
        if self.hazards().is_empty() && health > last {
            return None;
        }
        // The cells that the head can be on, each with the most health that it can have there.
        let mut heads = vec![(rival.snake[0], health)];
        for time in 1..=last {
            let steps =
                heads.iter().flat_map(|&(cell, health)| Direction::ALL.map(|way| (self.neighbor(cell, way), health)));
            let on_floor =
                steps.filter_map(|(cell, health)| Some((cell.filter(|&cell| self.grid().is_open(cell))?, health)));
            heads =
                on_floor.filter_map(|(cell, health)| Some((cell, self.rival_health_after(health, cell)?))).collect();
            keep_latest(&mut heads);
            if heads.is_empty() {
                return Some(time);
            }
        }
        None
    }

    fn rival_health_after(&self, health: u32, cell: Cell) -> Option<u32> {
        let full = health.max(self.full_health());
        if self.is_goal(cell) || self.food_index(cell).is_some() {
            return Some(full);
        }
        let left = (i64::from(health) - 1 - i64::from(self.damage(cell))).min(full.into());
        (left > 0).then_some(left as u32)
    }
}

/// Sorts by cell, and keeps the greatest number of each.
pub(super) fn keep_latest(entries: &mut Vec<(Cell, u32)>) {
    entries.sort_unstable_by_key(|&(cell, number)| (cell, Reverse(number)));
    entries.dedup_by_key(|&mut (cell, _)| cell);
}
