//! The usual player, for comparison: a shortest path that treats the body as a wall, taken if the head can then
//! still reach the tail. Otherwise it takes the move after which the tail is furthest away but still reachable.

use std::collections::VecDeque;

use snakepath::generate::Game;
use snakepath::{Cell, Direction, Puzzle, Replay};

use crate::End;

/// Plays until the game ends. `moved` sees the position before each run of moves, and those moves.
pub fn play(game: &mut Game, mut moved: impl FnMut(&Puzzle, &[Direction])) -> End {
    let mut hungry = 0;
    while !game.is_won() {
        let position = game.position().clone();
        let to_tail_after = |moves: &[Direction]| {
            let mut replay = Replay::new(&position);
            moves.iter().try_for_each(|&direction| replay.step(direction)).ok()?;
            path(&position, replay.snake(), *replay.snake().back()?).map(|path| path.len())
        };
        let meal = path(&position, &position.snake().iter().copied().collect(), position.goals()[0]);
        let moves = meal.filter(|meal| to_tail_after(meal).is_some()).or_else(|| {
            let legal = Direction::ALL.into_iter().filter(|&first| Replay::new(&position).peek(first).is_ok());
            legal.max_by_key(|&first| to_tail_after(&[first])).map(|first| vec![first])
        });
        let Some(moves) = moves else { return End::DiedByChoice };
        moved(&position, &moves);
        game.play_moves(&moves).expect("the moves were replayed");
        hungry = if game.position().snake().len() > position.snake().len() { 0 } else { hungry + 1 };
        if hungry > 10 * position.grid().rows() * position.grid().cols() {
            return End::Circles;
        }
    }
    End::Won
}

/// A shortest path from the head to `target`, round the body.
fn path(puzzle: &Puzzle, snake: &VecDeque<Cell>, target: Cell) -> Option<Vec<Direction>> {
    let mut free = (**puzzle.grid()).clone();
    snake.iter().for_each(|&cell| free.set_wall(cell, cell != target));
    let mut reached = vec![(snake[0], None::<(usize, Direction)>)];
    let mut at = 0;
    while reached.get(at)?.0 != target {
        for direction in Direction::ALL {
            if let Some(next) = puzzle.neighbor(reached[at].0, direction).filter(|&next| free.is_open(next)) {
                free.set_wall(next, true);
                reached.push((next, Some((at, direction))));
            }
        }
        at += 1;
    }
    let mut moves: Vec<_> =
        std::iter::successors(reached[at].1, |&(from, _)| reached[from].1).map(|(_, way)| way).collect();
    moves.reverse();
    Some(moves)
}
