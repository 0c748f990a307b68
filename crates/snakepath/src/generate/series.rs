//! Many puzzles of one recipe, made on several threads.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::{Effort, Generator, Given, Recipe, RecipeError};
use crate::random::Rng;
use crate::{Cancel, Puzzle};

/// The searches that each thread may be ahead of a slow one.
const LEAD: u64 = 32;
const REPORT_INTERVAL: Duration = Duration::from_millis(20);

/// Puzzles that are the same on any number of threads, since each search has a seed of its own. Apart from plain random
/// ones, they are not those of a [`Generator`] with the same seed.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use snakepath::generate::{Event, Recipe, Series};
///
/// let recipe = Recipe { rows: 6..=6, cols: 6..=6, length: 4..=4, body_cost: Some(2..=4), ..Recipe::default() };
/// let mut levels = Vec::new();
/// Series { recipe, seed: 1, count: 10, threads: 2 }.make(|event| {
///     if let Event::Made(level) = event {
///         levels.push(level);
///     }
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(levels.len(), 10);
/// # Ok::<(), snakepath::generate::RecipeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Series {
    /// What to make.
    pub recipe: Recipe,
    /// With the recipe, it fixes the puzzles.
    pub seed: u64,
    /// How many to make.
    pub count: u64,
    /// The most threads to search on.
    pub threads: usize,
}

/// What [`Series::make`] has to tell.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "an event is handed on, and never stored")]
pub enum Event {
    /// The next puzzle.
    Made(Puzzle),
    /// The next is slow to come, and has had this many tries. It comes many times a second.
    Waiting(u64),
}

/// What one search has found, and what that took.
type Find = (Result<Puzzle, RecipeError>, Effort);

/// What the threads share.
struct Workshop {
    /// The number and the seed of each search.
    orders: Mutex<Receiver<(u64, u64)>>,
    tries: AtomicU64,
    cancel: Cancel,
}

impl Series {
    /// Calls `watcher` on this thread with each puzzle, in order. `Break` cancels the rest.
    pub fn make(&self, mut watcher: impl FnMut(Event) -> ControlFlow<()>) -> Result<(), RecipeError> {
        let mut tell = |event| if watcher(event).is_break() { Err(RecipeError::Cancelled) } else { Ok(()) };
        let mut generator = Generator::new(self.recipe.clone(), self.seed)?;
        if !self.recipe.needs_search() {
            return (0..self.count).try_for_each(|_| tell(Event::Made(generator.candidate())));
        }
        let ((orders, to_do), (done, finds)) = (mpsc::channel(), mpsc::channel());
        let workshop = &Workshop { orders: to_do.into(), tries: 0.into(), cancel: Cancel::default() };
        let threads = (self.threads as u64).min(self.count).max(1);
        thread::scope(|scope| {
            for _ in 1..threads {
                let (generator, done) = (Generator::new(self.recipe.clone(), 0)?, done.clone());
                // If the system refuses a thread, the others do its part.
                let _ = thread::Builder::new().spawn_scoped(scope, move || workshop.work(generator, &done));
            }
            scope.spawn(move || workshop.work(generator, &done));
            let mut early = BTreeMap::new();
            let wait_for = |number, tell: &mut dyn FnMut(Event) -> Result<(), RecipeError>| loop {
                if let Some(find) = early.remove(&number) {
                    return Ok(find);
                }
                match finds.recv_timeout(REPORT_INTERVAL) {
                    Ok((number, find)) => _ = early.insert(number, find),
                    Err(_) if workshop.cancel.is_cancelled() => return Err(RecipeError::Cancelled),
                    Err(_) => tell(Event::Waiting(workshop.tries.load(Ordering::Relaxed)))?,
                }
            };
            let made = self.collect(threads * LEAD, orders, wait_for, &mut tell);
            workshop.cancel.cancel();
            made
        })
    }

    /// Orders searches, no more than `most_open` ahead, and takes their finds in order.
    fn collect(
        &self,
        most_open: u64,
        orders: Sender<(u64, u64)>,
        mut wait_for: impl FnMut(u64, &mut dyn FnMut(Event) -> Result<(), RecipeError>) -> Result<Find, RecipeError>,
        tell: &mut dyn FnMut(Event) -> Result<(), RecipeError>,
    ) -> Result<(), RecipeError> {
        let (mut seeds, mut given, mut effort) = (Rng::new(self.seed), Given::default(), Effort::default());
        let (mut ordered, mut taken, mut made) = (0, 0, 0);
        while made < self.count {
            while ordered - taken < most_open.min(self.count - made) {
                orders.send((ordered, seeds.seed())).expect("the workshop outlives this call");
                ordered += 1;
            }
            let (found, spent) = wait_for(taken, tell)?;
            taken += 1;
            effort.add(spent);
            match found {
                Ok(puzzle) if given.admit(&self.recipe, &puzzle) => {
                    tell(Event::Made(puzzle))?;
                    (made, effort) = (made + 1, Effort::default());
                }
                // A search that has failed has spent all that one puzzle may take.
                _ => effort.check(&self.recipe, made as usize)?,
            }
        }
        Ok(())
    }
}

impl Workshop {
    fn work(&self, mut generator: Generator, done: &Sender<(u64, Find)>) {
        let _stops_all = CancelOnExit(&self.cancel);
        let next_order = || self.orders.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
        while let Some((number, seed)) = next_order().filter(|_| !self.cancel.is_cancelled()) {
            let mut effort = Effort::default();
            generator.rng = Rng::new(seed);
            let found = generator.search(&mut effort, |tries| {
                self.tries.store(tries, Ordering::Relaxed);
                if self.cancel.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            let _ = done.send((number, (found, effort)));
        }
    }
}

/// A thread ends early only by a panic, and then nothing must wait for its find.
struct CancelOnExit<'a>(&'a Cancel);

impl Drop for CancelOnExit<'_> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
