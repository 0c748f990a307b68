//! Shows what each part of the tuned engine is worth, by solving sets of puzzles without it:
//!
//!     cargo bench --bench parts -- [MILLISECONDS] [PART...] [FILE.jsonl...]
//!
//! With no part named it tries each, and with no file it uses sets of its own. It prints a Markdown table.

#[path = "hunt/families.rs"]
mod families;
#[allow(dead_code, reason = "each benchmark takes what it needs")]
mod sets;

use std::error::Error;
use std::time::{Duration, Instant};

use families::{Dice, SHAPES, TWISTS};
use sets::{contest, generate, square, tour};
use snakepath::format::{Case, Format};
use snakepath::generate::{Kind, Recipe};
use snakepath::{Cell, Grid, Limits, Outcome, Planner, Puzzle, Rule};

const USUAL_MILLISECONDS: u64 = 20;
/// A smaller loss of time is within the noise.
const LEAST_FACTOR: f64 = 1.3;
const LEAST_LOSS: Duration = Duration::from_millis(3);

struct Set {
    name: String,
    puzzles: Vec<Puzzle>,
    /// Whether each first move is judged, in place of solving.
    asks_moves: bool,
}

impl Set {
    fn new(name: &str, puzzles: Vec<Puzzle>) -> Self {
        Self { name: name.into(), puzzles, asks_moves: false }
    }
}

const LARGE: u32 = 1024;

/// The same snake and walls in a corner of a large open board, with the goal in the opposite one.
fn with_far_goal(puzzle: &Puzzle) -> Option<Puzzle> {
    let is_wall = |cell| puzzle.grid().contains(cell) && !puzzle.grid().is_open(cell);
    let grid = Grid::from_fn(LARGE as usize, LARGE as usize, is_wall).ok()?;
    Puzzle::new(grid, puzzle.snake().to_vec(), (LARGE - 1, LARGE - 1)).ok()
}

/// The goal opens only after some fifty laps.
fn with_late_goal(puzzle: Puzzle) -> Option<Puzzle> {
    let goal = *puzzle.goals().first()?;
    puzzle.with_closed([(goal, 3000)]).ok()
}

/// Long halls that the way winds through, and a goal that is walled in among pillars.
fn large_maps() -> Vec<Puzzle> {
    let goal = Cell::new(LARGE - 4, LARGE - 4);
    let halls = |cell: Cell| cell.row % 64 == 32 && cell.col != cell.row / 64 % 2 * (LARGE - 1);
    let pillars = |cell: Cell| {
        cell.row % 3 == 1 && cell.col % 3 == 1 || cell.row.abs_diff(goal.row) + cell.col.abs_diff(goal.col) == 2
    };
    let on = |is_wall: &dyn Fn(Cell) -> bool| {
        Puzzle::new(Grid::from_fn(LARGE as usize, LARGE as usize, is_wall).ok()?, [(0, 2), (0, 1), (0, 0)], goal).ok()
    };
    on(&halls).into_iter().chain(on(&pillars)).collect()
}

/// The positions with their food on each seventh free cell in turn, where that takes a search of some length.
fn crowded(positions: Vec<Puzzle>) -> Vec<Puzzle> {
    let mut planner = Planner::new().with_limits(Limits::default().with_nodes(400));
    let meals = positions.iter().flat_map(|position| {
        let free = position.grid().cells().filter(|cell| !position.body().contains(cell));
        free.step_by(7).filter_map(|food| position.clone().with_goals([food]).ok())
    });
    meals.filter(|meal| planner.solve(meal).limit().is_some()).take(60).collect()
}

/// Tours on an open board, with some food there at first and more in the queue.
fn with_food(side: u32, first: usize, queued: usize, growth: u32) -> Vec<Puzzle> {
    let mut dice = Dice(rand_pcg::Pcg32::new(2027, 1));
    let tour = |_| {
        let grid = Grid::open(side as usize, side as usize).ok()?;
        let mut cells: Vec<_> = grid.cells().skip(2).collect();
        let mut take = |count| (0..count).map(|_| cells.swap_remove(dice.below(cells.len() as u32) as usize)).collect();
        let (food, queue): (Vec<Cell>, Vec<Cell>) = (take(first), take(queued));
        Puzzle::tour(grid, [(0, 1), (0, 0)], food.clone()).ok()?.with_queue(food, queue).ok()?.with_growth(growth).ok()
    };
    (0..12).filter_map(tour).collect()
}

fn own_sets() -> Vec<Set> {
    let played = |side, length| Recipe { length, safe: true, steps: 0, ..square(Kind::Played, side, 0, 0) };
    let waiting = generate(square(Kind::Waiting, 32, 250, 15), 300);
    let mut sets = vec![
        Set::new("contests", contest(Format::Poj, 20_000)),
        Set::new("waiting", waiting.clone()),
        Set::new("long waits", generate(square(Kind::Waiting, 64, 1500, 0), 60)),
        Set::new("sealed", generate(square(Kind::Sealed, 32, 250, 15), 300)),
        Set::new("far goals", waiting.iter().take(60).filter_map(with_far_goal).collect()),
        Set::new(
            "late doors",
            generate(square(Kind::Random, 20, 60, 10), 20).into_iter().filter_map(with_late_goal).collect(),
        ),
        Set::new("large maps", large_maps()),
        Set::new("crowded", crowded(generate(played(18, 120..=240), 100))),
        Set { asks_moves: true, ..Set::new("moves", generate(played(11, 3..=118), 1000)) },
        Set::new("tours", generate(tour(14, 30, 8), 100)),
        Set::new("queues", with_food(7, 5, 20, 1)),
        Set::new("long queues", with_food(12, 3, 70, 1)),
        Set::new("large meals", with_food(50, 1, 8, 20)),
        Set::new("much food", with_food(24, 100, 0, 1)),
    ];
    let mut dice = Dice(rand_pcg::Pcg32::new(2027, 0));
    for (name, twist) in TWISTS {
        let puzzle = |&(_, shape): &(_, _)| families::board(&mut dice, shape).and_then(|board| twist(&mut dice, board));
        sets.push(Set::new(&format!("hunt: {name}"), SHAPES.iter().cycle().filter_map(puzzle).take(150).collect()));
    }
    sets
}

#[derive(Default)]
struct Run {
    time: Duration,
    unsettled: usize,
    /// The unsettled puzzles that have no route either.
    routeless: usize,
    /// The length of each puzzle's route.
    moves: Vec<Option<usize>>,
}

fn run(set: &Set, limit: Duration, off: &[Rule]) -> Run {
    let mut planner = Planner::new().with_limits(Limits::default().with_time_limit(limit));
    planner.switch_off(off);
    let mut run = Run::default();
    let started = Instant::now();
    for puzzle in &set.puzzles {
        if set.asks_moves {
            run.unsettled += usize::from(planner.moves(puzzle).limit().is_some());
            continue;
        }
        let outcome = planner.solve(puzzle);
        run.unsettled += usize::from(outcome.limit().is_some());
        run.routeless += usize::from(matches!(outcome, Outcome::Stopped { best: None, .. }));
        run.moves.push(outcome.route().map(|route| route.len()));
    }
    Run { time: started.elapsed(), ..run }
}

/// What is worse than in the `whole` engine's run.
fn losses(without: &Run, whole: &Run) -> Vec<String> {
    let factor = without.time.div_duration_f64(whole.time);
    let pairs = without.moves.iter().zip(&whole.moves).filter_map(|(without, whole)| without.zip(*whole));
    let logs: Vec<_> = pairs.map(|(without, whole)| (without.max(1) as f64 / whole.max(1) as f64).ln()).collect();
    let longer = (logs.iter().sum::<f64>() / logs.len() as f64).exp() - 1.0;
    let more =
        |without: usize, whole: usize, what| (without > whole + 1).then(|| format!("{} more {what}", without - whole));
    let losses = [
        (factor >= LEAST_FACTOR && without.time >= whole.time + LEAST_LOSS)
            .then(|| format!("{factor:.1} times the time")),
        more(without.unsettled, whole.unsettled, "unsettled"),
        more(without.routeless, whole.routeless, "with no route"),
        (longer >= 0.01).then(|| format!("routes {:.0}% longer", 100.0 * longer)),
    ];
    losses.into_iter().flatten().collect()
}

fn read(path: &str) -> Result<Set, Box<dyn Error>> {
    let text = std::fs::read_to_string(path)?;
    let puzzles = text.lines().map(|line| Case::restore(line).map(|case| case.puzzle));
    Ok(Set::new(path, puzzles.collect::<Result<_, _>>()?))
}

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let limit = Duration::from_millis(words.iter().find_map(|word| word.parse().ok()).unwrap_or(USUAL_MILLISECONDS));
    let files: Vec<_> = words.iter().filter(|word| word.ends_with(".jsonl")).collect();
    let names: Vec<_> = words.iter().filter(|word| word.parse::<u64>().is_err() && !files.contains(word)).collect();
    let is_named = |rule: &&Rule| names.contains(&&format!("{rule:?}"));
    if Rule::ALL.iter().filter(is_named).count() < names.len() {
        return Err(format!("the parts are {:?}", Rule::ALL).into());
    }
    let sets = match files.is_empty() {
        true => own_sets(),
        false => files.iter().map(|path| read(path)).collect::<Result<_, _>>()?,
    };
    let wholes: Vec<_> = sets.iter().map(|set| run(set, limit, &[])).collect();
    println!("| Set | Puzzles | Time | Unsettled |\n|---|---|---|---|");
    for (Set { name, puzzles, .. }, whole) in sets.iter().zip(&wholes) {
        println!("| {name} | {} | {:.1?} | {} |", puzzles.len(), whole.time, whole.unsettled);
    }
    println!("\n| Part | Without it |\n|---|---|");
    for &rule in Rule::ALL.iter().filter(|rule| names.is_empty() || is_named(rule)) {
        let mut cells = Vec::new();
        for (set, whole) in sets.iter().zip(&wholes) {
            let losses = losses(&run(set, limit, &[rule]), whole);
            cells.extend((!losses.is_empty()).then(|| format!("{}: {}", set.name, losses.join(", "))));
        }
        println!("| `{rule:?}` | {} |", cells.join("; "));
    }
    Ok(())
}
