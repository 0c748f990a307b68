//! Runs a job on every case of some files: streaming, on several threads, in bounded memory.

use std::io::Read;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use snakepath::format::front_end::{Block, printable};
use snakepath::format::{Case, Format, InputError, Reader};
use snakepath::{Limit, Limits, Objective, Outcome, Planner, Puzzle, Route};

use crate::input::{MapCache, MapsIn, Source};
use crate::options::{self, Reading, Search};
use crate::progress::Progress;
use crate::sink::{self, Output, Sink};
use crate::status::Status;

/// Quick cases go in blocks that take about this long, so that handing them out costs little.
const BLOCK_TIME: Duration = Duration::from_micros(400);
const MOST_CASES: usize = 2048;
/// A search that takes longer does not hold up the rest of its block: it starts again on its own.
const HURRY: Duration = Duration::from_millis(4);

/// What a subcommand does with each case.
pub trait Job: Sync {
    /// What it needs for each case besides the puzzle.
    type Extra: Default + Send + Sync;

    /// Called once for each case, in order.
    fn next_extra(&self) -> Self::Extra {
        Self::Extra::default()
    }

    /// Writes to `out`, and returns the limit that stopped its search, if one did. It may then be asked again.
    fn case(&self, planner: &mut Planner, case: &Case, extra: &Self::Extra, out: &mut Output) -> Option<Limit>;

    /// Writes what stands for a case that cannot be read. The message itself is seen to.
    fn invalid(&self, _error: &InputError, _extra: &Self::Extra, _out: &mut Output) {}

    /// Whether its exit status is about all cases, so that it goes on when nothing reads its output any more.
    fn must_finish(&self) -> bool {
        false
    }

    /// Whether it acts at once, on one case after another, so that it must never be asked twice.
    fn is_direct(&self) -> bool {
        false
    }
}

/// The distance round the walls, if a route has been found to compare with it. `Err` asks for the case to come again.
pub fn wall_distance(
    planner: &mut Planner,
    puzzle: &Puzzle,
    outcome: &Outcome,
    out: &Output,
) -> Result<Option<usize>, Limit> {
    let Some(route) = comparable_route(puzzle, outcome) else { return Ok(None) };
    let distance = planner.body_cost(puzzle, route.len()).ok().map(|cost| route.len() - cost);
    if distance.is_none() && out.is_hurried { Err(Limit::Time) } else { Ok(distance) }
}

/// Like [`wall_distance`], but a tour gets only a brief search, since a picture can do without.
pub fn brief_wall_distance(
    planner: &mut Planner,
    puzzle: &Puzzle,
    outcome: &Outcome,
    out: &Output,
) -> Result<Option<usize>, Limit> {
    if comparable_route(puzzle, outcome).is_none() {
        return Ok(None);
    }
    let distance = planner.wall_distance(puzzle);
    if distance.is_none() && out.is_hurried { Err(Limit::Time) } else { Ok(distance) }
}

/// A tour that has used up its limits would most likely do so again without its body.
fn comparable_route<'a>(puzzle: &Puzzle, outcome: &'a Outcome) -> Option<&'a Route> {
    outcome.route().filter(|_| outcome.limit().is_none() || puzzle.objective() != Objective::Tour)
}

struct Batch<'a, J> {
    job: &'a J,
    search: Option<&'a Search>,
    sink: Sink,
    maps: MapCache,
    workers: Mutex<Vec<Worker>>,
    block_cases: AtomicUsize,
}

struct Worker {
    planner: Box<Planner>,
    case: Case,
}

/// A block, with its file and its place in the output.
struct Work<'a, J: Job> {
    extras: Vec<J::Extra>,
    block: Block,
    file: &'a Source,
    place: u64,
}

/// Returns the status and the number of cases.
pub fn run<J: Job>(job: &J, files: Vec<Source>, reading: &Reading, search: Option<&Search>) -> (Status, u64) {
    let is_typed = files.iter().any(Source::is_typed);
    let sink = Sink::new(
        Progress::new(!is_typed && !job.is_direct(), files.iter().map(Source::bytes).sum()),
        job.must_finish(),
    );
    let batch =
        Batch { job, search, sink, maps: MapCache::default(), workers: Mutex::default(), block_cases: 1.into() };

    let mut blocks = files.iter().flat_map(|file| batch.blocks(file, reading.format));
    let threads = options::threads(reading.jobs);
    let pool = (threads > 1 && !job.is_direct()).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
    match pool {
        None => blocks.for_each(|work| batch.work(&work, false)),
        Some(Ok(pool)) => pool.install(|| blocks.by_ref().par_bridge().for_each(|work| batch.work(&work, true))),
        Some(Err(error)) => return (sink::fail(&format!("cannot start {threads} threads: {error}; lower --jobs")), 0),
    }
    let (status, cases) = batch.sink.finish();
    if cases == 0 {
        sink::warn("there are no puzzles in the input");
    }
    (status, cases)
}

impl<J: Job> Batch<'_, J> {
    fn blocks<'a>(&'a self, file: &'a Source, format: Option<Format>) -> impl Iterator<Item = Work<'a, J>> + Send {
        let alone = |say: &dyn Fn(&mut Output)| {
            let mut out = Output::default();
            say(&mut out);
            out.cases = 1;
            self.sink.commit(self.sink.issue(1), out);
        };
        let source = file.open("puzzles").inspect_err(|error| {
            let message = printable(&format!("cannot read {}: {error}", file.name())).into_owned();
            alone(&|out| out.warn(Status::BadInput, message.clone()));
        });
        let mut reader: Option<Reader<Box<dyn Read + Send>>> = source.ok().map(|source| Reader::new(source, format));
        std::iter::from_fn(move || {
            let reader = reader.as_mut().filter(|_| !self.sink.cancel.is_cancelled())?;
            let block = reader.next_block(self.block_cases.load(Ordering::Relaxed));
            let block = block
                .inspect_err(|error| alone(&|out| self.invalid(error.clone(), &self.job.next_extra(), file, out)))
                .ok()??;
            let extras = (0..block.len()).map(|_| self.job.next_extra()).collect();
            Some(Work { extras, place: self.sink.issue(block.len() as u64), block, file })
        })
    }

    fn work(&self, work: &Work<'_, J>, is_parallel: bool) {
        let (started, cases) = (Instant::now(), work.block.len());
        let done = self.work_on(work, 0..cases, cases > 1);
        let alone = |index| _ = self.work_on(work, index..index + 1, false);
        if done < cases {
            self.block_cases.store(1, Ordering::Relaxed);
            if is_parallel {
                (done..cases).into_par_iter().with_max_len(1).for_each(alone)
            } else {
                (done..cases).for_each(alone)
            }
        } else if !self.job.is_direct() {
            let fitting = BLOCK_TIME.div_duration_f64(started.elapsed()) * cases as f64;
            let most = (2 * self.block_cases.load(Ordering::Relaxed)).min(MOST_CASES);
            self.block_cases.store((fitting as usize).clamp(1, most), Ordering::Relaxed);
        }
        self.sink.progress.add_bytes(work.block.text.len());
    }

    /// Returns the index at which it stopped: if `hurried`, that of the first slow case.
    fn work_on(&self, work: &Work<'_, J>, cases: std::ops::Range<usize>, hurried: bool) -> usize {
        let idle = self.workers.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut worker = idle.unwrap_or_else(|| self.new_worker());
        let Worker { planner, case } = &mut worker;
        let hurried = hurried && self.search.is_some_and(|search| search.time() > HURRY);
        let limits = self.search.map_or_else(Limits::default, Search::limits).with_cancel(self.sink.cancel.clone());
        planner.set_limits(if hurried { limits.with_time_limit(HURRY) } else { limits });

        let (mut out, maps) = (Output::new(&self.sink.cancel, hurried), MapsIn(work.file.folder(), &self.maps));
        for index in cases.clone() {
            let before = out.text.len();
            match work
                .block
                .parse(index, &maps, case)
                .map(|()| self.job.case(planner, case, &work.extras[index], &mut out))
            {
                Ok(None) => {}
                Ok(Some(Limit::Time)) if hurried => {
                    out.text.truncate(before);
                    break;
                }
                Ok(Some(limit)) => out.note(Status::Stopped, format!("stopped: {}", options::advice(limit))),
                Err(error) => self.invalid(error, &work.extras[index], work.file, &mut out),
            }
            out.place_notes(|| {
                format!("{}:{}: case {}", printable(&work.file.name()), work.block.line(index), case.number)
            });
            out.cases += 1;
        }
        let done = cases.start + out.cases as usize;
        self.workers.lock().unwrap_or_else(PoisonError::into_inner).push(worker);
        self.sink.commit(work.place + cases.start as u64, out);
        done
    }

    fn new_worker(&self) -> Worker {
        let mut planner = self.search.map_or_else(Planner::new, Search::planner);
        if self.sink.progress.is_wanted() {
            let (progress, mut shown) = (Arc::clone(&self.sink.progress), Instant::now());
            planner.set_watcher(move |search| {
                if shown.elapsed() > Duration::from_millis(100) {
                    progress.show(search);
                    shown = Instant::now();
                }
                ControlFlow::Continue(())
            });
        }
        Worker { planner: Box::new(planner), case: Case::default() }
    }

    fn invalid(&self, mut error: Box<InputError>, extra: &J::Extra, file: &Source, out: &mut Output) {
        error.file = Some(file.name());
        self.job.invalid(&error, extra, out);
        out.warn(Status::BadInput, error.with_excerpt());
    }
}
