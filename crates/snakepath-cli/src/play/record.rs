//! What came of one game, and of many.

use std::fmt;
use std::time::{Duration, Instant};

use snakepath::format::front_end::count;
use snakepath::generate::{Ending, Game};
use snakepath::{Plan, Player, Promise, Puzzle};

const ENDINGS: [(Ending, &str); 3] = [(Ending::Won, "won"), (Ending::Stalled, "stalled"), (Ending::Died, "died")];

pub struct Record {
    /// `None` if the game was broken off.
    pub ending: Option<Ending>,
    moves: usize,
    length: usize,
    /// The most that any answer promised.
    promise: Promise,
    time: Duration,
    slowest: Duration,
}

impl Record {
    /// Plays a game. `watch` gets each position with its plan and the moves before it, and says whether to go on.
    pub fn of(mut game: Game, player: &mut Player, mut watch: impl FnMut(&Puzzle, &Plan, usize) -> bool) -> Self {
        let (time, slowest) = Default::default();
        let mut record = Self { ending: None, moves: 0, length: 0, promise: Promise::Neither, time, slowest };
        loop {
            let (position, started) = (game.position().clone(), Instant::now());
            let turn = game.take_turn(player);
            (record.time, record.slowest) = (record.time + started.elapsed(), record.slowest.max(started.elapsed()));
            (record.length, record.ending) = (game.position().snake().len(), turn.as_ref().err().copied());
            let Ok(plan) = turn else { return record };
            let goes_on = watch(&position, &plan, record.moves);
            (record.moves, record.promise) = (record.moves + plan.route.len(), record.promise.max(plan.promise));
            if !goes_on {
                return record;
            }
        }
    }

    pub fn keeps_promises(&self) -> bool {
        !matches!(
            (self.promise, self.ending),
            (Promise::Wins, Some(Ending::Stalled)) | (Promise::Wins | Promise::Survives, Some(Ending::Died))
        )
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ending =
            ENDINGS.iter().find(|(ending, _)| Some(*ending) == self.ending).map_or("broken off", |(_, name)| name);
        write!(f, "{ending} after {}, at length {}", count(self.moves, "move"), self.length)
    }
}

/// The games with one ending.
#[derive(Clone, Copy, Default)]
struct Row {
    games: usize,
    moves: usize,
    /// The fewest and the most moves.
    range: Option<(usize, usize)>,
    length: usize,
}

pub struct Table {
    rows: [Row; ENDINGS.len()],
    time: Duration,
    slowest: Duration,
    pub keeps_promises: bool,
}

impl Default for Table {
    fn default() -> Self {
        Self { rows: Default::default(), time: Duration::ZERO, slowest: Duration::ZERO, keeps_promises: true }
    }
}

impl Table {
    pub fn of(record: Record) -> Self {
        let Record { moves, length, time, slowest, .. } = record;
        let row = Row { games: 1, moves, range: Some((moves, moves)), length };
        let rows = ENDINGS.map(|(ending, _)| if Some(ending) == record.ending { row } else { Row::default() });
        Self { rows, time, slowest, keeps_promises: record.keeps_promises() }
    }

    pub fn join(mut self, other: Self) -> Self {
        for (row, other) in self.rows.iter_mut().zip(other.rows) {
            let range =
                row.range.into_iter().chain(other.range).reduce(|one, other| (one.0.min(other.0), one.1.max(other.1)));
            *row = Row {
                games: row.games + other.games,
                moves: row.moves + other.moves,
                range,
                length: row.length + other.length,
            };
        }
        let keeps_promises = self.keeps_promises && other.keeps_promises;
        Self { rows: self.rows, time: self.time + other.time, slowest: self.slowest.max(other.slowest), keeps_promises }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "         games  mean moves     fewest       most  mean length")?;
        for (row, (_, name)) in self.rows.iter().zip(ENDINGS) {
            let Some((fewest, most)) = row.range else {
                writeln!(f, "{name:7} {:6}", 0)?;
                continue;
            };
            let [moves, length] = [row.moves, row.length].map(|sum| sum as f64 / row.games as f64);
            writeln!(f, "{name:7} {:6} {moves:11.1} {fewest:10} {most:10} {length:12.1}", row.games)?;
        }
        let games: usize = self.rows.iter().map(|row| row.games).sum();
        let (seconds, slowest) = (self.time.as_secs_f64() / games as f64, self.slowest.as_secs_f64() * 1000.0);
        writeln!(f, "{seconds:.3} s a game on one core; the slowest answer took {slowest:.1} ms")
    }
}
