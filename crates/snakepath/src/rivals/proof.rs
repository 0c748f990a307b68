//! What is certain about a first move of snake 0, if no new food appears. Every reply of every rival is played, and every
//! side of a shrink; no table and no measure is used.

use super::budget::{Budget, Spent};
use super::{Battle, Ruleset};
use crate::{Cell, Direction};

/// With more snakes than this, one turn has too many replies to try.
pub const MOST_SNAKES: usize = 8;

/// Something that our snake can do within a number of turns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Feat {
    /// Stay alive, whatever the others do.
    Survive,
    /// Be the last one alive, whatever the others do.
    Win,
    /// Stay alive or draw, if the others help in any way short of a move that is not open.
    Hope,
}

pub struct Prover<'a> {
    pub battle: &'a mut Battle,
    pub budget: Budget<'a>,
}

impl Prover<'_> {
    /// Whether the feat can be done in `turns` turns, at least 1, if we start with `first`.
    pub fn holds_after(&mut self, first: Direction, feat: Feat, turns: u32) -> Result<bool, Spent> {
        let head = self.battle.snakes()[0].head();
        if feat == Feat::Survive && self.has_clear_path(&mut vec![head], &[first], turns)? {
            return Ok(true);
        }
        self.after_replies(&mut [first; MOST_SNAKES], 1, feat, turns)
    }

    fn holds(&mut self, feat: Feat, turns: u32) -> Result<bool, Spent> {
        if !self.battle.snakes()[0].is_alive() {
            let is_draw = self.battle.snakes().len() > 1 && self.battle.living().count() == 0;
            return Ok(feat == Feat::Hope && is_draw);
        } else if self.battle.is_over() {
            return Ok(true);
        } else if turns == 0 {
            return Ok(feat != Feat::Win);
        }
        // The open moves come first. Another can save us only if a rival dies as we make it.
        let open: Vec<_> = self.battle.open_moves(0).collect();
        for &way in open.iter().chain(Direction::ALL.iter().filter(|way| !open.contains(way))) {
            if self.holds_after(way, feat, turns)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tries the moves of `snake` and of those after it.
    fn after_replies(
        &mut self,
        moves: &mut [Direction; MOST_SNAKES],
        snake: usize,
        feat: Feat,
        turns: u32,
    ) -> Result<bool, Spent> {
        if snake == self.battle.snakes().len() {
            return self.after_turn(&moves[..snake], feat, turns);
        }
        let (is_helpful, mut is_tried) = (feat == Feat::Hope, [true; 4]);
        if !self.battle.snakes()[snake].is_alive() {
            is_tried = [true, false, false, false];
        } else if is_helpful && self.battle.open_moves(snake).next().is_some() {
            is_tried = Direction::ALL.map(|way| self.battle.open_moves(snake).any(|open| open == way));
        }
        for way in Direction::ALL.into_iter().filter(|&way| is_tried[way as usize]) {
            moves[snake] = way;
            if self.after_replies(moves, snake + 1, feat, turns)? == is_helpful {
                return Ok(is_helpful);
            }
        }
        Ok(!is_helpful)
    }

    fn after_turn(&mut self, moves: &[Direction], feat: Feat, turns: u32) -> Result<bool, Spent> {
        for side in Direction::ALL {
            self.budget.turn(self.battle)?;
            self.battle.play(moves);
            let shrinks = self.battle.is_shrink_due();
            if shrinks {
                self.battle.shrink(side);
            }
            let holds = self.holds(feat, turns - 1);
            self.battle.undo();
            let holds = holds?;
            if !shrinks || holds == (feat == Feat::Hope) {
                return Ok(holds);
            }
        }
        Ok(feat != Feat::Hope)
    }

    /// Whether `path` can be led on, by one of `ways` first, to `turns` moves that nothing can disturb: over cells that are
    /// free now and that no rival could reach by then even through walls and bodies, with the health to get there.
    fn has_clear_path(&mut self, path: &mut Vec<Cell>, ways: &[Direction], turns: u32) -> Result<bool, Spent> {
        let (from, moves) = (path[path.len() - 1], path.len() as u32);
        if moves > turns {
            return Ok(true);
        }
        for &way in ways {
            self.budget.spend(3 * self.battle.snakes().len() as u64)?;
            let Some(cell) = self.battle.step(from, way) else { continue };
            if self.is_clear(cell, moves) && !path.contains(&cell) {
                path.push(cell);
                let is_clear = self.has_clear_path(path, &Direction::ALL, turns)?;
                path.pop();
                if is_clear {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn is_clear(&self, cell: Cell, moves: u32) -> bool {
        let battle = &*self.battle;
        let shrinks = match battle.ruleset() {
            Ruleset::Royale(shrink) if moves > shrink.next => 1 + (moves - shrink.next - 1) / shrink.every.max(1),
            _ => 0,
        };
        !battle.is_blocked(cell)
            && battle.damage(cell) <= 0
            && battle.zone.margins(cell).iter().all(|&margin| margin >= shrinks as i32)
            && battle.snakes()[0].health().is_none_or(|health| health > moves)
            && battle.living().skip(1).all(|(_, rival)| battle.distance(rival.head(), cell) > moves)
    }
}
