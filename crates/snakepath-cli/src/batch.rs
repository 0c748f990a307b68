//! Runs a job on every case of some files: streaming, on several threads, in bounded memory.

use std::io::{self, IsTerminal, Read};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use snakepath::format::{Block, Case, Format, InputError, Reader, printable};
use snakepath::{Limit, Limits, Planner};

use crate::input::{self, MapCache, MapsIn};
use crate::options::{self, Reading, Search, clock};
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
    fn invalid(&self, _error: &InputError, _out: &mut Output) {}

    /// Whether it acts at once, on one case after another, so that it must never be asked twice.
    fn is_direct(&self) -> bool {
        false
    }
}

pub struct Batch<'a, J> {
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
    file: &'a Path,
    place: u64,
}

/// Returns the status and the number of cases.
pub fn run<J: Job>(job: &J, files: &[PathBuf], reading: &Reading, search: Option<&Search>) -> (Status, u64) {
    let stdin = [PathBuf::from("-")];
    let files = if files.is_empty() { &stdin } else { files };
    let sizes = files.iter().map(|file| file.metadata().ok().filter(|file| file.is_file()).map(|file| file.len()));
    let is_typed = files.contains(&stdin[0]) && io::stdin().is_terminal();
    let sink = Sink::new(Progress::new(!is_typed && !job.is_direct(), sizes.sum()));
    let batch =
        Batch { job, search, sink, maps: MapCache::default(), workers: Mutex::default(), block_cases: 1.into() };

    let mut blocks = files.iter().flat_map(|file| batch.blocks(file, reading.format));
    let threads = reading.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let pool = (threads > 1 && !job.is_direct())
        .then(|| rayon::ThreadPoolBuilder::new().num_threads(threads.min(1024)).build());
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
    fn blocks<'a>(&'a self, file: &'a Path, format: Option<Format>) -> impl Iterator<Item = Work<'a, J>> + Send {
        let alone = |say: &dyn Fn(&mut Output)| {
            let mut out = Output::default();
            say(&mut out);
            out.cases = 1;
            self.sink.commit(self.sink.issue(1), out);
        };
        let source = input::open(file, "puzzles").inspect_err(|error| {
            let message = printable(&format!("cannot read {}: {error}", file.display())).into_owned();
            alone(&|out| out.warn(Status::BadInput, message.clone()));
        });
        let mut reader: Option<Reader<Box<dyn Read + Send>>> = source.ok().map(|source| Reader::new(source, format));
        std::iter::from_fn(move || {
            let reader = reader.as_mut().filter(|_| !self.sink.cancel.is_cancelled())?;
            let block = reader.next_block(self.block_cases.load(Ordering::Relaxed));
            let block = block.inspect_err(|error| alone(&|out| self.invalid(error.clone(), file, out))).ok()??;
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
        self.sink.progress.add_bytes(work.block.bytes());
    }

    /// Returns the index at which it stopped: if `hurried`, that of the first slow case.
    fn work_on(&self, work: &Work<'_, J>, cases: std::ops::Range<usize>, hurried: bool) -> usize {
        let idle = self.workers.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut worker = idle.unwrap_or_else(|| self.new_worker());
        let Worker { planner, case } = &mut worker;
        let hurried = hurried && self.search.is_some_and(|search| search.time() > HURRY);
        let limits = self.search.map_or_else(Limits::default, Search::limits).with_cancel(self.sink.cancel.clone());
        planner.set_limits(if hurried { limits.with_time(HURRY, clock) } else { limits });

        let (mut out, maps) =
            (Output::new(&self.sink.cancel), MapsIn(work.file.parent().unwrap_or(Path::new("")), &self.maps));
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
                Err(error) => self.invalid(error, work.file, &mut out),
            }
            out.place_notes(|| {
                format!("{}:{}: case {}", printable(&input::name(work.file)), work.block.line(index), case.number)
            });
            out.cases += 1;
        }
        let done = cases.start + out.cases as usize;
        self.workers.lock().unwrap_or_else(PoisonError::into_inner).push(worker);
        self.sink.commit(work.place + cases.start as u64, out);
        done
    }

    fn new_worker(&self) -> Worker {
        let mut planner = Planner::new().with_engine(self.search.map(|search| search.engine).unwrap_or_default());
        if self.sink.progress.is_wanted() {
            let (progress, mut shown) = (Arc::clone(&self.sink.progress), Instant::now());
            planner.set_watcher(move |search| {
                if shown.elapsed() > Duration::from_millis(100) {
                    progress.show(Some(search));
                    shown = Instant::now();
                }
                ControlFlow::Continue(())
            });
        }
        Worker { planner: Box::new(planner), case: Case::default() }
    }

    fn invalid(&self, mut error: Box<InputError>, file: &Path, out: &mut Output) {
        error.file = Some(input::name(file));
        self.job.invalid(&error, out);
        out.warn(Status::BadInput, error.with_excerpt());
    }
}
