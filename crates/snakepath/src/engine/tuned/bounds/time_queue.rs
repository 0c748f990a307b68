//! The queue of Dijkstra's algorithm, where most steps take one move.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// Takes entries in order of time. Most come one move after the latest, and need no heap.
#[derive(Default)]
pub struct TimeQueue {
    near: VecDeque<(u32, u32)>,
    far: BinaryHeap<Reverse<(u32, u32)>>,
    now: u32,
}

impl TimeQueue {
    pub fn clear(&mut self) {
        self.near.clear();
        self.far.clear();
        self.now = 0;
    }

    #[inline]
    pub fn push(&mut self, time: u32, node: u32) {
        if time == self.now + 1 { self.near.push_back((time, node)) } else { self.far.push(Reverse((time, node))) }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u32, u32)> {
        let is_far = self.far.peek().is_some_and(|far| self.near.front().is_none_or(|near| far.0.0 < near.0));
        let entry = if is_far { self.far.pop().map(|far| far.0) } else { self.near.pop_front() };
        entry.inspect(|&(time, _)| self.now = time)
    }
}
