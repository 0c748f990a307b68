//! The kind of bot that entrants write first, as a yardstick.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};

use snakepath::{Battle, Cell, Direction};

/// It wants room for its length, then no meeting with a head that is as long, then no hazard, then the nearest food.
pub fn choose(battle: &Battle, snake: usize) -> Direction {
    let (board, own) = (battle.start(), &battle.snakes()[snake]);
    let bodies = battle.snakes().iter().flat_map(|snake| snake.body().zip((1..=snake.length()).rev()));
    let mut opens = HashMap::new();
    for (cell, moves) in bodies {
        opens.entry(cell).or_insert(if board.ruleset() == snakepath::Ruleset::Constrictor {
            usize::MAX
        } else {
            moves
        });
    }
    let (food, hazards): (Vec<_>, HashMap<_, _>) = (battle.food().collect(), battle.hazards().collect());
    let is_contested = |cell: Cell| {
        let mut rivals =
            battle.snakes().iter().enumerate().filter(|&(other, rival)| other != snake && rival.is_alive());
        rivals.any(|(_, rival)| rival.length() >= own.length() && board.direction(rival.head(), cell).is_some())
    };
    let appeal = |&way: &Direction| {
        let first = board.neighbor(own.head(), way)?;
        let arrivals = flood(battle, first, &opens);
        let to_food = food.iter().filter_map(|food| arrivals.get(food).copied()).min().unwrap_or(usize::MAX);
        let is_harmless = food.contains(&first) || !hazards.contains_key(&first);
        Some((arrivals.len().min(own.length()), !is_contested(first), is_harmless, Reverse(to_food), arrivals.len()))
    };
    battle.open_moves(snake).max_by_key(appeal).unwrap_or(Direction::Up)
}

/// The move on which a head that enters `first` can be on each cell. `opens` has the same for the cells of bodies.
fn flood(battle: &Battle, first: Cell, opens: &HashMap<Cell, usize>) -> HashMap<Cell, usize> {
    let (mut arrivals, mut queue) = (HashMap::from([(first, 1)]), VecDeque::from([(first, 1)]));
    while let Some((cell, moves)) = queue.pop_front() {
        for next in Direction::ALL.into_iter().filter_map(|way| battle.start().neighbor(cell, way)) {
            if !arrivals.contains_key(&next) && opens.get(&next).is_none_or(|&opens| opens <= moves + 1) {
                arrivals.insert(next, moves + 1);
                queue.push_back((next, moves + 1));
            }
        }
    }
    arrivals
}
