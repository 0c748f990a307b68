//! Times what a game loop calls, on one thread: `cargo bench --bench games`. It prints a Markdown table.

use std::time::{Duration, Instant};

use snakepath::generate::{Game, Generator, Kind, Recipe};
use snakepath::{Grid, Limits, Planner, Player, Position, Puzzle};

/// The rollouts make this many moves between two readings of the clock.
const ROLLOUT: u32 = 10_000;

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    std::hint::black_box(work());
    started.elapsed()
}

fn print_row(name: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    let [median, high, slowest] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    println!("| {name} | {} | {mean:.1?} | {median:.1?} | {high:.1?} | {slowest:.1?} |", times.len());
}

fn played_positions() -> Vec<Puzzle> {
    let recipe = Recipe { kind: Kind::Played, length: 3..=118, walls: 0..=0, safe: true, ..Recipe::default() };
    let mut generator = Generator::new(recipe, 2027).expect("a sound recipe");
    (0..5000).map(|_| generator.puzzle().expect("a game that lasts")).collect()
}

/// The time of a move and its undoing.
fn rollout(puzzle: &Puzzle) -> Option<Duration> {
    let mut position = Position::new(puzzle);
    let way = position.legal_moves().next()?;
    Some(timed(|| (0..ROLLOUT).filter(|_| position.play(way).is_ok() && position.undo().is_some()).count()) / ROLLOUT)
}

/// The time of each answer in whole games.
fn answers(side: usize, games: u64) -> Vec<Duration> {
    let (mut player, mut times) = (Player::new(), Vec::new());
    for seed in 0..games {
        let start = Puzzle::new(Grid::open(side, side).expect("a board"), [(0, 0)], (1, 1)).expect("a puzzle");
        let mut game = Game::new(start, seed);
        while !game.is_won() {
            times.push(timed(|| game.take_turn(&mut player).expect("the player wins")));
        }
    }
    times
}

fn main() {
    let limits = Limits::default().with_time_limit(Duration::from_millis(100));
    let (positions, mut planner) = (played_positions(), Planner::new().with_limits(limits));
    println!("| Call | Calls | Mean | Median | 99th percentile | Slowest |\n|---|---|---|---|---|---|");
    print_row("`Position::play` and `undo`", positions.iter().filter_map(rollout).collect());
    print_row("`Planner::fates`", positions.iter().map(|puzzle| timed(|| planner.fates(puzzle))).collect());
    print_row("`Planner::solve`", positions.iter().map(|puzzle| timed(|| planner.solve(puzzle).limit())).collect());
    print_row("`Planner::moves`", positions.iter().map(|puzzle| timed(|| planner.moves(puzzle).best())).collect());
    for (side, games) in [(10, 50), (30, 5)] {
        print_row(&format!("`Player::next`, {side} x {side}"), answers(side, games));
    }
}
