//! The project's benchmark, on puzzles from its own generator: `cargo bench`. It prints Markdown tables.

mod sets;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use sets::{contest, folded, generate, square, tour};
use snakepath::format::{Case, Format};
use snakepath::generate::{Kind, Recipe};
use snakepath::{Engine, Limits, Planner, Puzzle};

const TIME_LIMIT: Duration = Duration::from_millis(100);
/// The reference engines mostly run into the limit, so they get only the first puzzles of a set.
const REFERENCE_SAMPLE: usize = 40;

fn least_of(runs: usize, mut work: impl FnMut()) -> Duration {
    let time = |_| {
        let started = Instant::now();
        work();
        started.elapsed()
    };
    (0..runs).map(time).min().expect("at least one run")
}

fn engine_cell(engine: Engine, puzzles: &[Puzzle]) -> String {
    let limits = Limits::default().with_time_limit(TIME_LIMIT);
    let (mut planner, mut settled) = (Planner::new().with_engine(engine).with_limits(limits), 0);
    let (puzzles, runs) =
        if engine == Engine::Auto { (puzzles, 3) } else { (&puzzles[..puzzles.len().min(REFERENCE_SAMPLE)], 1) };
    let time =
        least_of(runs, || settled = puzzles.iter().filter(|puzzle| planner.solve(puzzle).limit().is_none()).count());
    format!("{:.1?}, {settled} of {}", time / puzzles.len() as u32, puzzles.len())
}

fn engines() {
    println!("| Puzzles | auto | astar | bfs |\n|---|---|---|---|");
    for (name, puzzles) in [
        ("POJ, 20 x 20, 8 segments", contest(Format::Poj, 20_000)),
        ("CDOJ, 15 x 15, 9 segments", contest(Format::Cdoj, 20_000)),
        ("played, 20 x 20, 200 segments", generate(square(Kind::Played, 20, 200, 0), 100)),
        ("the same with safe meals", generate(Recipe { safe: true, ..square(Kind::Played, 20, 200, 0) }, 100)),
        ("waiting, 32 x 32, 250 segments, 15% walls", generate(square(Kind::Waiting, 32, 250, 15), 500)),
        ("sealed, 32 x 32, 250 segments, 15% walls", generate(square(Kind::Sealed, 32, 250, 15), 500)),
        ("waiting, 64 x 64, 1,500 segments", generate(square(Kind::Waiting, 64, 1500, 0), 100)),
        (
            "detour, 512 x 512, 2,000 segments, 10% walls",
            generate(Recipe { steps: 10, ..square(Kind::Detour, 512, 2000, 10) }, 40),
        ),
        ("tour, 10 x 10, 5 segments, 5 foods", generate(tour(10, 5, 5), 500)),
        ("tour, 20 x 20, 60 segments, 12 foods", generate(tour(20, 60, 12), 100)),
        ("folded, 4,096 x 4,096, 1,000 segments", vec![folded(1000, 10)]),
        ("folded, 4,096 x 4,096, 10,000 segments", vec![folded(10_000, 10)]),
        ("folded, 4,096 x 4,096, 100,000 segments", vec![folded(100_000, 10)]),
    ] {
        println!(
            "| {name} | {} |",
            [Engine::Auto, Engine::Astar, Engine::Bfs].map(|engine| engine_cell(engine, &puzzles)).join(" | ")
        );
    }
}

/// Writes the puzzles `times` over, and the command's results beside them.
fn write(folder: &Path, name: &str, format: Format, puzzles: Vec<Puzzle>, times: usize) -> [PathBuf; 2] {
    let text: String =
        puzzles.into_iter().map(|puzzle| format.write(&Case::from(puzzle)).expect("its own format")).collect();
    let [input, results] = ["in", "out"].map(|ending| folder.join(name).with_extension(ending));
    std::fs::write(&input, text.repeat(times)).expect("room for the input");
    std::fs::write(&results, command(&["solve"]).arg(&input).output().expect("the command").stdout)
        .expect("room for the results");
    [input, results]
}

fn command(words: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_snakepath"));
    command.args(words);
    command
}

fn commands(folder: &Path) {
    let files = [
        ("a million POJ cases", write(folder, "poj", Format::Poj, contest(Format::Poj, 100_000), 10)),
        ("a million CDOJ cases", write(folder, "cdoj", Format::Cdoj, contest(Format::Cdoj, 100_000), 10)),
        (
            "20,000 waiting, 32 x 32, 250 segments",
            write(folder, "waiting", Format::Json, generate(square(Kind::Waiting, 32, 250, 5), 1000), 20),
        ),
        (
            "folded, 4,096 x 4,096, 100,000 segments",
            write(folder, "folded", Format::Json, vec![folded(100_000, 10)], 1),
        ),
    ];
    let jobs: [&[&str]; 5] =
        [&["solve", "-j1"], &["solve", "-j2"], &["verify", "-j1"], &["convert", "-j1", "--to=json"], &["show", "-j1"]];
    println!(
        "\n| Input | {} |\n|---|---|---|---|---|---|",
        jobs.map(|words| format!("`{}`", words.join(" "))).join(" | ")
    );
    for (name, paths) in files {
        let time = |words: &[&str]| {
            let mut command = command(words);
            command.args(&paths[..if words[0] == "verify" { 2 } else { 1 }]).stdout(Stdio::null());
            format!("{:.2?}", least_of(3, || assert!(command.status().expect("the command").success())))
        };
        println!("| {name} | {} |", jobs.map(time).join(" | "));
    }
}

fn main() {
    engines();
    commands(tempfile::tempdir().expect("a temporary folder").path());
}
