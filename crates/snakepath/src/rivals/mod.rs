//! Battlesnake: the game of several snakes, the search that chooses a move in it, and what can be proved of that game.

mod battle;
#[doc(hidden)]
pub mod battle_fitting;
mod bits;
mod budget;
mod chance;
mod contestant;
mod measure;
mod network;
mod outlook;
mod proof;
mod ruleset;
mod search;
mod territory;
mod zone;

pub use battle::Battle;
use budget::{Budget, Spent};
pub use chance::{Opening, OpeningError};
pub use contestant::Contestant;
use measure::{MOST_WORTH, UNIT, measure};
use network::FITTED;
pub use outlook::{HeadToHead, Outlook};
use proof::{Feat, MOST_SNAKES, Prover};
pub use ruleset::{Ruleset, Shrink};
use search::{Choice, First, Search};

use crate::engine::meter::Account;
use crate::{Direction, Limit, Puzzle};

/// The most work of a search that is given no time, some milliseconds. Royale, which is harder to rate, gets more.
const EFFORT: u64 = 700_000;
const ROYALE_EFFORT: u64 = 1_200_000;
/// The proofs get this part of the search's work on top, or of the usual effort if that is more.
const PROOF_PART: u64 = 10;
/// They get this many times as much once the search has seen a win or a loss.
const DECIDED_PROOF_FACTOR: u64 = 4;
/// The percentages of the time limit by which the search and the proofs end: when they are to use the time, and when the
/// routes need it more.
const THINKING_SHARES: [u32; 2] = [86, 94];
const USUAL_SHARES: [u32; 2] = [40, 50];
/// A loss is looked for up to this turn.
const LATEST_LOSS: u32 = 16;
/// What is taken off a move whose fate is to die. Among rivals it may still win, if they die first.
const DOOMED_AMONG_RIVALS: i32 = 3 * UNIT;
const DOOMED_ALONE: i32 = 2 * MOST_WORTH;

/// What the search of a battle says of the first moves.
pub(crate) struct Advice {
    /// It is legal if any move is.
    pub best: Direction,
    pub depth: u32,
    pub limit: Option<Limit>,
    pub outlooks: [Option<Outlook>; 4],
}

/// Searches the puzzle as a battle, if it is one. `is_doomed` says of each legal move whether its fate is to die.
pub(crate) fn advise(puzzle: &Puzzle, is_doomed: [Option<bool>; 4], account: &mut Account) -> Option<Advice> {
    if puzzle.rivals().is_empty() && puzzle.ruleset() == Ruleset::Standard {
        return None;
    }
    let limits = &account.limits;
    let time = limits.time.map(|(time, _)| time);
    let (effort, shares) = match time.and(limits.thinking) {
        Some(_) => (u64::MAX, THINKING_SHARES),
        None if matches!(puzzle.ruleset(), Ruleset::Royale(_)) => (ROYALE_EFFORT, USUAL_SHARES),
        None => (EFFORT, USUAL_SHARES),
    };
    let [search_end, proof_end] = shares.map(|share| time.map(|time| time / 100 * share));
    let (mut battle, mut firsts) = (Battle::new(puzzle), first_moves(puzzle, is_doomed));
    let mut measure = measure(&battle, 0, &FITTED);
    let mut outlooks = Direction::ALL.map(|first| {
        let (head_to_head, room) = (puzzle.head_to_head(first), measure.room(&battle, first));
        is_doomed[first as usize].map(|_| Outlook { head_to_head, room, ..Outlook::default() })
    });
    let mut search = Search::new(&mut battle, 0, &mut *measure, Budget::new(account, effort, search_end));
    let (choice, spent) = (search.choose(&mut firsts), search.spent());
    let mut limit = choice.limit;
    if battle.snakes().len() <= MOST_SNAKES {
        let effort = spent.max(EFFORT) / PROOF_PART * if choice.is_decided() { DECIDED_PROOF_FACTOR } else { 1 };
        let mut prover = Prover { battle: &mut battle, budget: Budget::new(account, effort, proof_end) };
        limit = limit.or(prove(&mut prover, choice, &mut outlooks).err().and_then(Spent::limit));
    }
    Some(Advice { best: choice.best, depth: choice.depth, limit, outlooks })
}

/// The moves to choose from, each with its handicap. Of equals the first is chosen, so with no legal move, those into a
/// rival come first: it may die on the same turn.
fn first_moves(puzzle: &Puzzle, is_doomed: [Option<bool>; 4]) -> Vec<First> {
    let handicap = if puzzle.rivals().is_empty() { DOOMED_ALONE } else { DOOMED_AMONG_RIVALS };
    let legal =
        |is_wanted: bool| Direction::ALL.into_iter().filter(move |&way| is_doomed[way as usize] == Some(is_wanted));
    let mut firsts: Vec<_> =
        legal(false).map(|way| First::new(way, 0)).chain(legal(true).map(|way| First::new(way, handicap))).collect();
    if firsts.is_empty() {
        let hits_rival = |way: Direction| {
            let cell = puzzle.neighbor(puzzle.head(), way);
            cell.is_some_and(|cell| puzzle.rivals().iter().any(|rival| rival.snake.contains(&cell)))
        };
        firsts.extend(
            Direction::ALL
                .into_iter()
                .filter(|&way| hits_rival(way))
                .chain([Direction::Up])
                .map(|way| First::new(way, 0)),
        );
    }
    firsts
}

/// Fills in the proofs, for all moves a turn at a time, until the budget ends.
fn prove(prover: &mut Prover<'_>, choice: Choice, outlooks: &mut [Option<Outlook>; 4]) -> Result<(), Spent> {
    for turns in 1..=LATEST_LOSS {
        for first in Direction::ALL {
            let Some(outlook) = &mut outlooks[first as usize] else { continue };
            if outlook.at_risk_in.is_none() && outlook.wins_in.is_none() && turns <= Outlook::MAX_HORIZON {
                match prover.holds_after(first, Feat::Survive, turns)? {
                    true => outlook.horizon = turns,
                    false => outlook.at_risk_in = Some(turns),
                }
            }
            let may_lose = outlook.at_risk_in.is_some() || turns > Outlook::MAX_HORIZON;
            if may_lose && outlook.loses_in.is_none() && !prover.holds_after(first, Feat::Hope, turns)? {
                outlook.loses_in = Some(turns);
            }
            if first == choice.best && choice.wins_in() == Some(turns) && prover.holds_after(first, Feat::Win, turns)? {
                (outlook.wins_in, outlook.horizon) = (Some(turns), Outlook::MAX_HORIZON);
            }
        }
    }
    Ok(())
}
