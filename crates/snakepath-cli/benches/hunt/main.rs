//! Hunts for puzzles on which the default engine is slow beside the reference engines:
//!
//!     cargo bench --bench hunt -- [SECONDS [SEED [FILE]]]
//!
//! It lists the worst, writes them to FILE, and fails if one took more than 3 times the better reference and 1 ms.
//! It also lists small puzzles that no engine settles.

mod families;

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use families::{Dice, SHAPES, TWISTS};
use snakepath::format::{Case, Format};
use snakepath::{Engine, Limits, Planner, Puzzle};

const FACTOR: u32 = 3;
const GRACE: Duration = Duration::from_millis(1);
const TIME_LIMIT: Duration = Duration::from_millis(150);
/// A slow puzzle is timed this often, since other work on the machine only ever adds time.
const RUNS: usize = 3;
/// After a find that is this near the bound, its board is tried with other twists.
const WARM: f64 = 0.6;
const LISTED: usize = 15;
/// A board of at most this many cells is one that people draw, so some engine should settle it.
const SMALL: u32 = 12 * 12;

struct Find {
    puzzle: Puzzle,
    tuned: Duration,
    plain: Duration,
    is_settled: bool,
}

impl Find {
    /// The default engine's time as a share of what it is allowed.
    fn share(&self) -> f64 {
        self.tuned.div_duration_f64(FACTOR * self.plain + GRACE)
    }
}

enum Finding {
    /// A reference engine is quicker.
    Slow(Find),
    /// It is small, and no engine settles it.
    Unsettled(Puzzle),
}

/// The time, and the answer if there is one by `limit`.
fn time(planner: &mut Planner, engine: Engine, limit: Duration, puzzle: &Puzzle) -> (Duration, Option<Option<usize>>) {
    planner.set_engine(engine);
    planner.set_limits(Limits::default().with_time_limit(limit));
    let started = Instant::now();
    let outcome = planner.solve(puzzle);
    (started.elapsed(), outcome.limit().is_none().then(|| outcome.lower_bound()))
}

fn race(planner: &mut Planner, puzzle: Puzzle) -> Option<Finding> {
    let (mut tuned, answer) = time(planner, Engine::Auto, TIME_LIMIT, &puzzle);
    let rivals = [Engine::Astar, Engine::Bfs].into_iter().filter(|_| tuned > GRACE);
    let runs = rivals.map(|engine| time(planner, engine, tuned / 2, &puzzle));
    let Some((plain, expected)) = runs.filter(|run| run.1.is_some()).min() else {
        let is_small = puzzle.grid().rows() * puzzle.grid().cols() <= SMALL;
        return (answer.is_none() && is_small).then_some(Finding::Unsettled(puzzle));
    };
    assert!(
        answer.is_none() || answer == expected,
        "the engines differ on {}",
        Case::from(puzzle).store().unwrap_or_default()
    );
    for _ in 1..RUNS {
        tuned = tuned.min(time(planner, Engine::Auto, TIME_LIMIT, &puzzle).0);
    }
    Some(Finding::Slow(Find { puzzle, tuned, plain, is_settled: answer.is_some() }))
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let number = |index: usize, usual| words.get(index).map_or(Ok(usual), |word| word.parse());
    let (seconds, mut dice) = (number(0, 300)?, Dice(rand_pcg::Pcg32::new(number(1, 1)?, 0)));
    let (started, mut planner, mut tried) = (Instant::now(), Planner::new(), 0);
    let (mut worst, mut over, mut warm) = (BTreeMap::<String, Find>::new(), 0, None);
    let mut unsettled = BTreeMap::<&str, Vec<Puzzle>>::new();
    while started.elapsed().as_secs() < seconds {
        let (shape, twist) =
            (SHAPES[dice.below(SHAPES.len() as u32) as usize], TWISTS[dice.below(TWISTS.len() as u32) as usize]);
        let board = warm
            .take_if(|_| dice.one_in(16))
            .or(warm.clone())
            .or_else(|| Some((shape.0, families::board(&mut dice, shape.1)?)));
        let Some((name, board)) = board else { continue };
        tried += 1;
        let family = format!("{name}, {}", twist.0);
        let find = match twist.1(&mut dice, board.clone()).and_then(|puzzle| race(&mut planner, puzzle)) {
            Some(Finding::Slow(find)) => find,
            Some(Finding::Unsettled(puzzle)) => {
                unsettled.entry(twist.0).or_default().push(puzzle);
                continue;
            }
            None => continue,
        };
        over += usize::from(find.share() > 1.0);
        if worst.get(&family).is_none_or(|known| known.share() < find.share()) {
            warm = warm.or((find.share() > WARM).then_some((name, board)));
            worst.insert(family, find);
        }
    }

    let mut worst: Vec<_> = worst.into_iter().collect();
    worst.sort_by(|one, other| other.1.share().total_cmp(&one.1.share()));
    println!("{tried} puzzles, {over} over the bound. The worst of each family:\n");
    println!("| Family | Board | Length | auto | Reference | Share of the bound |\n|---|---|---|---|---|---|");
    let mut file = String::new();
    for (family, find @ Find { puzzle, tuned, plain, is_settled }) in worst.iter().take(LISTED) {
        let ((rows, cols), length, stopped) =
            (puzzle.grid().size(), puzzle.snake().len(), if *is_settled { "" } else { ", stopped" });
        println!(
            "| {family} | {rows} x {cols} | {length} | {tuned:.2?}{stopped} | {plain:.2?} | {:.2} |",
            find.share()
        );
        file += &Format::Json.write(&Case::from(puzzle.clone()).with_name(family))?;
    }
    println!("\n| Small puzzles that no engine settles | Count |\n|---|---|");
    for (twist, puzzles) in unsettled {
        println!("| {twist} | {} |", puzzles.len());
        for puzzle in puzzles.into_iter().take(LISTED) {
            file += &Format::Json.write(&Case::from(puzzle).with_name(&format!("unsettled, {twist}")))?;
        }
    }
    words.get(2).map_or(Ok(()), |path| std::fs::write(path, file))?;
    Ok(ExitCode::from(u8::from(over > 0)))
}
