//! What is known of the answer so far.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::Proof;
use crate::{Puzzle, Route};

/// A proved lower bound and the best route found. Both are true at every moment, so a search may stop at any.
#[derive(Default)]
pub struct Best {
    lower: u32,
    upper: Option<u32>,
    route: Route,
    /// The length of every route modulo 2, where that is known.
    parity: Option<u32>,
    /// The snake starves on a longer route.
    ceiling: Option<u32>,
    /// Where a watcher reads the bounds.
    pub gauge: Option<Arc<Gauge>>,
}

#[derive(Default)]
pub struct Gauge {
    lower: AtomicU32,
    /// One more than the upper bound; 0 for none.
    upper: AtomicU32,
}

impl Gauge {
    pub fn read(&self) -> (u32, Option<u32>) {
        (self.lower.load(Ordering::Relaxed), self.upper.load(Ordering::Relaxed).checked_sub(1))
    }
}

/// The most moves that the health allows any route: each move but the last takes 1 at least, unless something heals.
#[inline]
pub fn ceiling(puzzle: &Puzzle) -> Option<u32> {
    puzzle.health().filter(|_| puzzle.hazards().iter().all(|&(_, damage)| damage >= 0)).map(|health| health.max(1))
}

impl Best {
    #[inline]
    pub fn reset(&mut self, ceiling: Option<u32>) {
        (self.lower, self.upper, self.parity, self.ceiling) = (0, None, None, ceiling);
        self.show();
    }

    #[inline]
    pub fn lower(&self) -> u32 {
        self.lower
    }

    #[inline]
    pub fn upper(&self) -> Option<u32> {
        self.upper
    }

    pub fn set_parity(&mut self, parity: Option<u32>) {
        self.parity = parity;
        self.raise(self.lower);
    }

    /// The least difference between the lengths of two routes.
    pub fn step(&self) -> u32 {
        1 + u32::from(self.parity.is_some())
    }

    /// Notes that no route is shorter than `lower`, unless it is the best one. The bound is rounded up to a length that
    /// a route can have, which stepping from it relies on.
    #[inline]
    pub fn raise(&mut self, lower: u32) {
        let lower = self.lower.max(lower);
        self.lower = lower + self.parity.map_or(0, |parity| (lower ^ parity) & 1);
        self.lower = self.lower.min(self.upper.unwrap_or(u32::MAX));
        self.show();
    }

    /// Whether a route of this length would be the best so far.
    #[inline]
    pub fn would_improve(&self, moves: u32) -> bool {
        self.upper.is_none_or(|upper| moves < upper)
    }

    /// Takes the route of `moves` moves that `write` gives, if it is the best so far.
    #[inline]
    pub fn offer(&mut self, moves: u32, write: impl FnOnce(&mut Route)) {
        debug_assert!(moves >= self.lower, "a route of {moves} moves beats the bound {}", self.lower);
        if self.would_improve(moves) {
            self.route.clear();
            write(&mut self.route);
            debug_assert_eq!(self.route.len(), moves as usize);
            self.upper = Some(moves);
            self.show();
        }
    }

    /// Takes what another search for the same routes has found.
    pub fn merge(&mut self, other: &Self) {
        if let Some(route) = other.route() {
            self.offer(route.len() as u32, |own| own.clone_from(route));
        }
        self.raise(other.lower);
    }

    /// Trades all but the gauge with `other`.
    pub fn swap_bounds(&mut self, other: &mut Self) {
        std::mem::swap(self, other);
        std::mem::swap(&mut self.gauge, &mut other.gauge);
        self.show();
    }

    /// What the bounds prove, if they have met.
    #[inline]
    pub fn proof(&self) -> Option<Proof> {
        if self.ceiling.is_some_and(|ceiling| self.lower > ceiling) {
            return Some(Proof::Starved);
        } else if self.lower >= Puzzle::NEVER {
            // The waiting head needs a cell that never opens.
            return Some(Proof::Exhausted);
        }
        (self.upper == Some(self.lower)).then_some(Proof::Shortest)
    }

    /// For a search that has seen every route better than the best.
    #[inline]
    pub fn conclude(&mut self) -> Proof {
        self.lower = self.upper.unwrap_or(self.lower);
        self.proof().unwrap_or(Proof::Exhausted)
    }

    /// The best route, unless the snake starves on it.
    #[inline]
    pub fn route(&self) -> Option<&Route> {
        self.upper.filter(|&upper| upper <= self.ceiling.unwrap_or(u32::MAX)).map(|_| &self.route)
    }

    /// Hands [`Best::route`] over, and takes the memory of `spare` for the next.
    #[inline]
    pub fn take_route(&mut self, spare: impl FnOnce() -> Route) -> Option<Route> {
        self.route()?;
        self.upper = None;
        Some(std::mem::replace(&mut self.route, spare()))
    }

    #[inline]
    fn show(&self) {
        if let Some(gauge) = &self.gauge {
            gauge.lower.store(self.lower, Ordering::Relaxed);
            gauge.upper.store(self.route().map_or(0, |route| route.len() as u32 + 1), Ordering::Relaxed);
        }
    }
}
