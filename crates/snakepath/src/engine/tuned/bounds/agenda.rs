//! The queue of the waiting head's A*. It hands out cells by **level**: the move on which a route through them can end.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::Spot;

/// A step without a wait raises the level by at most 2, so this many stacks hold those cells.
const NEAR: u32 = 4;
/// This many levels have a list each for the cells that must be waited for. Others share a heap, which is slower.
const LISTED: u32 = 1 << 12;

/// A cell and its arrival.
pub type Entry = (Spot, u32);

#[derive(Default)]
pub struct Agenda {
    level: u32,
    near: [Vec<Entry>; NEAR as usize],
    /// For each level from `first_listed` on, one more than the index of its latest entry; 0 for none.
    latest: Vec<u32>,
    first_listed: u32,
    /// Each entry, with the one before it on its list in the same form.
    listed: Vec<(Entry, u32)>,
    far: BinaryHeap<Reverse<(u32, Entry)>>,
}

impl Agenda {
    pub fn clear(&mut self) {
        self.level = 0;
        self.near.iter_mut().for_each(Vec::clear);
        self.latest.clear();
        self.listed.clear();
        self.far.clear();
    }

    /// No entry is below this.
    #[inline]
    pub fn level(&self) -> u32 {
        self.level
    }

    #[inline(always)]
    pub fn push(&mut self, level: u32, entry: Entry) {
        if level - self.level < NEAR {
            self.near[(level % NEAR) as usize].push(entry);
        } else {
            self.push_later(level, entry);
        }
    }

    fn push_later(&mut self, level: u32, entry: Entry) {
        if self.latest.is_empty() {
            self.first_listed = level;
        }
        let place = level.wrapping_sub(self.first_listed);
        if place >= LISTED {
            return self.far.push(Reverse((level, entry)));
        } else if place as usize >= self.latest.len() {
            self.latest.resize(place as usize + 1, 0);
        }
        self.listed.push((entry, self.latest[place as usize]));
        self.latest[place as usize] = self.listed.len() as u32;
    }

    /// The latest entry of the level in hand.
    #[inline]
    pub fn pop(&mut self) -> Option<Entry> {
        self.near[(self.level % NEAR) as usize].pop()
    }

    /// Goes on to the next level that has entries, if there is one.
    #[inline]
    pub fn rise(&mut self) -> bool {
        let near = (self.level + 1..self.level + NEAR).find(|&level| !self.near[(level % NEAR) as usize].is_empty());
        let unlisted = near.unwrap_or(u32::MAX).min(self.far.peek().map_or(u32::MAX, |far| far.0.0));
        let mut listed =
            (self.level + 1).max(self.first_listed)..unlisted.min(self.first_listed + self.latest.len() as u32);
        let level = listed.find(|&level| self.latest[(level - self.first_listed) as usize] > 0).unwrap_or(unlisted);
        if level == u32::MAX {
            return false;
        }
        self.level = level;
        let stack = &mut self.near[(level % NEAR) as usize];
        let mut number = self.latest.get(level.wrapping_sub(self.first_listed) as usize).copied().unwrap_or(0);
        while number > 0 {
            let (entry, before) = self.listed[number as usize - 1];
            stack.push(entry);
            number = before;
        }
        while let Some(&Reverse((_, entry))) = self.far.peek().filter(|far| far.0.0 == level) {
            stack.push(entry);
            self.far.pop();
        }
        true
    }

    pub fn bytes(&self) -> usize {
        (self.listed.len() + self.far.len()) * size_of::<(u32, Entry)>()
    }
}
