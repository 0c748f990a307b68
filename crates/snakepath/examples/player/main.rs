//! Plays seeded games of classic snake with safe meals, beside the usual guarded shortest path, and times
//! `Planner::moves` on the positions of those games.
//!
//!     cargo run --release --example player [GAMES]

mod exact;
mod guarded;

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use snakepath::generate::Game;
use snakepath::{Direction, Grid, Limits, Planner, Puzzle, Replay};

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum End {
    /// The snake fills the board.
    Won,
    /// It can go on for ever, but it is proved that it can never eat this food and live.
    CirclesProved,
    /// It goes on without finding a meal.
    Circles,
    /// New food appeared where every way to go on has to eat it, and dies of that: proved.
    DiedByFood,
    /// New food appeared on the escape, and the search for another ran out.
    DiedUnproved,
    /// The snake steered itself into a dead end.
    DiedByChoice,
}

type Player = fn(&mut Game, &mut dyn FnMut(&Puzzle, &[Direction])) -> End;
const PLAYERS: [(&str, Player); 2] = [
    ("safe meals", |game, moved| exact::play(game, moved)),
    ("guarded path", |game, moved| guarded::play(game, moved)),
];

fn new_game(side: u32, seed: u64) -> Game {
    let (grid, middle) = (Grid::open(side as usize, side as usize).expect("a small board"), side / 2);
    let start = Puzzle::new(grid, [(middle, 2), (middle, 1), (middle, 0)], (middle, side - 1));
    Game::new(start.expect("a straight snake"), seed)
}

/// How a game ends, the final length, and the moves up to the last meal.
fn play(player: Player, side: u32, seed: u64) -> (End, usize, usize) {
    let (mut game, mut played, mut until_last_meal) = (new_game(side, seed), 0, 0);
    let end = player(&mut game, &mut |position, run| {
        played += run.len();
        if position.cells_along(run).last() == Some(position.goals()[0]) {
            until_last_meal = played;
        }
    });
    (end, game.position().snake().len(), until_last_meal)
}

fn compare(side: u32, games: u64) {
    for (name, player) in PLAYERS {
        let (mut ends, mut length, mut moves) = (BTreeMap::new(), 0, 0);
        let results: Vec<_> = (0..games).into_par_iter().map(|seed| play(player, side, seed)).collect();
        for (end, final_length, until_last_meal) in results {
            let (count, shortest) = ends.entry(end).or_insert((0, usize::MAX));
            (*count, *shortest) = (*count + 1, final_length.min(*shortest));
            (length, moves) = (length + final_length, moves + until_last_meal);
        }
        let (mean, per_meal) = (length as f64 / games as f64, moves as f64 / (length - 3 * games as usize) as f64);
        println!("{side} x {side}, {name}: final length {mean:.1}, {per_meal:.1} moves a meal");
        for (end, (count, shortest)) in ends {
            println!("    {count:3} {end:?}, at a length of {shortest} or more");
        }
    }
}

fn time_moves(side: u32, games: u64) {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let mut planner =
        Planner::new().with_limits(Limits::default().with_time(Duration::from_millis(100), || START.elapsed()));
    let (mut times, mut stopped) = (Vec::new(), 0);
    for seed in 0..games {
        exact::play(&mut new_game(side, seed), |start, run| {
            let mut replay = Replay::new(start);
            for &direction in run {
                let position = start.clone().with_snake(replay.snake().iter().copied()).expect("a legal position");
                let started = Instant::now();
                stopped += usize::from(planner.moves(&position).limit().is_some());
                times.push(started.elapsed());
                replay.step(direction).expect("a legal move");
            }
        });
    }
    times.sort_unstable();
    let [median, tail] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    println!(
        "moves on {} positions of {side} x {side}: median {median:.1?}, 99th percentile {tail:.1?}, {stopped} stopped at 0.1 s",
        times.len()
    );
}

fn main() {
    let games = std::env::args().nth(1).map_or(100, |games| games.parse().expect("a number of games"));
    time_moves(11, games);
    compare(10, games);
    compare(20, games);
}

#[cfg(test)]
mod tests {
    use snakepath::{Engine, Fate};

    use super::*;

    #[test]
    fn every_ending_is_confirmed_by_plain_search() {
        let (mut plain, mut ends) = (Planner::new().with_engine(Engine::Bfs), Vec::new());
        for seed in 0..60 {
            let mut game = new_game(4 + seed as u32 % 2, seed);
            let end = exact::play(&mut game, |_, _| {});
            let survives = plain.moves(game.position()).legal().any(|(_, verdict)| verdict.fate != Fate::Dies);
            let has_meal = plain.solve(game.position()).route().is_some();
            let expected = if survives { End::CirclesProved } else { End::DiedByFood };
            assert!(game.is_won() || (end, has_meal) == (expected, false), "seed {seed}: {end:?}");
            ends.push(end);
        }
        assert!(ends.contains(&End::CirclesProved) && ends.contains(&End::Won), "{ends:?}");
    }

    #[test]
    fn food_on_the_only_way_on_is_a_proved_death() {
        // The snake could circle the ring of 8 cells for ever, but not once it is 9 long.
        let grid = Grid::from_rows(["...", ".#.", "...", ".##"]).unwrap();
        let snake = [(1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 1)];
        let mut game = Game::new(Puzzle::new(grid, snake, (0, 0)).unwrap(), 0);
        assert_eq!(exact::play(&mut game, |_, _| {}), End::DiedByFood);
    }

    #[test]
    fn safe_meals_fill_most_of_the_board() {
        for seed in 0..5 {
            let mut game = new_game(8, seed);
            exact::play(&mut game, |_, _| {});
            assert!(game.position().snake().len() > 48, "seed {seed}: {}", game.position().snake().len());
        }
    }
}
