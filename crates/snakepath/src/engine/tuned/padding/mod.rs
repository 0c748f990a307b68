//! Turns a walk that would have to wait into one that kills the time.
//!
//! A side step swaps a move for three, through two free cells. It only makes later cells later, so it breaks nothing.
//! When none is left, the walk is stirred to make room for more. This only finds routes: each is played on the trail
//! before it counts, and a failure proves nothing.

mod reshape;

use self::reshape::{Ground, Reshaper};
use super::bounds::targets::Targets;
use super::context::Context;
use super::rule::Rule;
use crate::engine::meter::{Halt, Held};
use crate::engine::state::Board;
use crate::grid::Spot;

/// A round adds at most this many moves more than the walk has, so that the meter is heard between rounds.
const MOST_GAIN: usize = 4096;
/// Each stir past these counts as a position, so that a limit on positions also ends a long run of stirs.
const FREE_STIRS: u32 = 2;
const WORK_PER_STIRRED_CELL: usize = 16;
/// The moves that are played between two calls of the meter.
const STRETCH: usize = 1024;

/// What the padded walk must keep to.
#[derive(Clone, Copy, Default)]
pub struct Terms<'a> {
    /// The move before which it may not end, and the one by which it must.
    pub not_before: u32,
    pub by: Option<u32>,
    /// How many of its last moves stay as they are.
    pub fixed: usize,
    /// How often to stir without a gain before giving up.
    pub stirs: u32,
    /// Cells to keep off, besides food.
    pub targets: Option<&'a Targets>,
    pub reserved: &'a [Spot],
}

/// Some moves of the walk come too soon.
struct Shortfall {
    /// They need this many more moves, after index `from`.
    moves: u32,
    from: usize,
    /// The index of the move that is most early.
    last: usize,
}

#[derive(Default)]
pub struct Padder {
    reshaper: Reshaper,
    /// All 0 between rounds.
    used: Vec<u64>,
    held: Held,
}

impl Padder {
    /// Pads `walk`, which starts on the head's cell, and plays it on the trail; or fails and leaves the trail as it was.
    pub fn play(&mut self, cx: &mut Context<'_>, walk: &mut Vec<Spot>, terms: Terms<'_>) -> Result<bool, Halt> {
        debug_assert_eq!(walk.first(), Some(&cx.trail.head()));
        let (now, given) = (cx.trail.now(), walk.len());
        let (mut stirs, mut furthest) = (0, 0);
        loop {
            let mut trial = cx.branch();
            let short = rehearse(&mut trial, walk, terms.not_before)?;
            let end = now + walk.len() as u32 - 1 + short.as_ref().map_or(0, |short| short.moves);
            let in_time = terms.by.is_none_or(|by| end <= by);
            if trial.keep_if(in_time && short.is_none()) {
                if walk.len() > given {
                    cx.switches.fire(Rule::Padding);
                }
                return Ok(true);
            }
            let Some(short) = short.filter(|_| in_time && cx.switches.uses(Rule::Padding)) else { return Ok(false) };

            cx.meter.work(2 * walk.len())?;
            if self.used.len() < cx.board.spots() / 64 {
                self.used = vec![0; cx.board.spots() / 64];
            }
            let mut ground = Ground { board: &cx.board, trail: cx.trail, targets: terms.targets, used: &mut self.used };
            ground.mark(walk.iter().chain(terms.reserved), true);
            let full = walk.len() + (short.moves as usize).min(walk.len() + MOST_GAIN);
            let kept = (walk.len() - short.last).max(terms.fixed + 1);
            let (mut scratch, mut stirred) = (0, 0);
            if let Some(stuck) = self.reshaper.side_step(walk, &mut ground, short.from, full, kept, cx.rng.below(2)) {
                stirs = if stuck > furthest { 1 } else { stirs + 1 };
                furthest = furthest.max(stuck);
                if stirs <= terms.stirs && short.from < stuck && cx.switches.uses(Rule::Detours) {
                    self.reshaper.detour(walk, &mut ground, short.from..stuck, full - walk.len(), &mut cx.rng);
                    (scratch, stirred) = (self.reshaper.bytes(), self.reshaper.cells_looked_at());
                }
            }
            ground.mark(walk.iter().chain(terms.reserved), false);
            cx.meter.hold(&mut self.held, walk.len() * 12 + scratch)?;
            cx.meter.work(WORK_PER_STIRRED_CELL * stirred)?;
            if stirs > terms.stirs {
                return Ok(false);
            } else if stirs > FREE_STIRS {
                cx.meter.node()?;
            }
        }
    }

    /// Cuts corners until `walk` has at most `moves` moves, if it can.
    pub fn shorten(&mut self, board: &Board<'_>, walk: &mut Vec<Spot>, moves: usize) {
        self.reshaper.shorten(walk, board, moves);
    }
}

/// Plays the whole walk, legal or not, and notes what comes too soon.
fn rehearse(cx: &mut Context<'_>, walk: &[Spot], not_before: u32) -> Result<Option<Shortfall>, Halt> {
    let (began, mut short) = (i64::from(cx.trail.now()), None::<Shortfall>);
    for first in (1..walk.len()).step_by(STRETCH) {
        let stretch = &walk[first..walk.len().min(first + STRETCH)];
        cx.meter.work(2 * stretch.len())?;
        cx.hold_trail()?;
        for (index, &spot) in (first..).zip(stretch) {
            let due = cx.trail.due(spot).max(if index + 1 == walk.len() { not_before } else { 0 });
            if due > cx.trail.now() + 1 {
                // Only moves between two visits to a cell put them further apart.
                let from = cx.trail.visited_at(spot).map_or(0, |time| (time - began).max(0) as usize);
                let moves = due - cx.trail.now() - 1;
                match &mut short {
                    None => short = Some(Shortfall { moves, from, last: index }),
                    Some(short) if from <= short.from && moves > short.moves => {
                        (short.moves, short.last) = (moves, index)
                    }
                    Some(_) => {}
                }
            }
            cx.trail.advance(spot);
        }
    }
    Ok(short)
}
