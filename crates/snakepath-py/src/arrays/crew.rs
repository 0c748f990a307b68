//! Shares the states of a batch among threads. The calling thread is one of them, so a small batch starts none.

use std::sync::{Mutex, PoisonError, mpsc};

use snakepath::Cancel;

use crate::search::{SIGNAL_INTERVAL, look_for_signals};

/// The place of a bad state, and what is wrong with it.
pub type Fault = (usize, String);

/// The states that a thread takes at once: the place of the first, and the room for their results.
pub type Share<'a, T> = (usize, &'a mut [T]);

#[derive(Clone)]
pub struct Crew {
    /// The most threads; `None` for one a core.
    pub jobs: Option<usize>,
    /// The states that take as long as it does to start a thread, or longer.
    pub share: usize,
    /// Set by a signal.
    pub cancel: Cancel,
}

impl Crew {
    /// So many results, or the first fault. Each thread calls `work` once, with the shares that fall to it. After a
    /// signal there are none.
    pub fn map<T: Clone + Default + Send>(
        &self,
        count: usize,
        work: impl Fn(&mut dyn Iterator<Item = Share<'_, T>>) -> Result<(), Fault> + Sync,
    ) -> Result<Vec<T>, Fault> {
        let mut results = vec![T::default(); count];
        self.share_out(&mut results, work)?;
        Ok(if self.cancel.is_cancelled() { Vec::new() } else { results })
    }

    fn share_out<T: Send>(
        &self,
        results: &mut [T],
        work: impl Fn(&mut dyn Iterator<Item = Share<'_, T>>) -> Result<(), Fault> + Sync,
    ) -> Result<(), Fault> {
        let threads = self.threads(results.len().div_ceil(self.share));
        // Shares go out in order, and each is finished, so the first fault is always among those that are found.
        let shares = Mutex::new(Some((0..).step_by(self.share).zip(results.chunks_mut(self.share))));
        let lock = || shares.lock().unwrap_or_else(PoisonError::into_inner);
        let take_share = || if self.is_interrupted() { None } else { lock().as_mut()?.next() };
        let run = || work(&mut std::iter::from_fn(take_share)).inspect_err(|_| *lock() = None);
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for _ in 1..threads {
                let (sender, run) = (sender.clone(), &run);
                // If the system refuses a thread, the others do its part.
                let _ = std::thread::Builder::new().spawn_scoped(scope, move || sender.send(run()));
            }
            drop(sender);
            let mut faults = Vec::from_iter(run().err());
            loop {
                match receiver.recv_timeout(SIGNAL_INTERVAL) {
                    Ok(done) => faults.extend(done.err()),
                    Err(mpsc::RecvTimeoutError::Timeout) => _ = self.is_interrupted(),
                    Err(mpsc::RecvTimeoutError::Disconnected) => return faults.into_iter().min().map_or(Ok(()), Err),
                }
            }
        })
    }

    fn threads(&self, shares: usize) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        if shares <= 1 { 1 } else { self.jobs.unwrap_or_else(cores).min(shares) }
    }

    /// Only the calling thread hears signals, and it tells the others.
    fn is_interrupted(&self) -> bool {
        if look_for_signals().is_break() {
            self.cancel.cancel();
        }
        self.cancel.is_cancelled()
    }
}

/// Stores what `ask` says for each place of these shares.
pub fn fill<T>(
    shares: &mut dyn Iterator<Item = Share<'_, T>>,
    mut ask: impl FnMut(usize) -> Result<T, Fault>,
) -> Result<(), Fault> {
    for (first, results) in shares {
        for (place, result) in (first..).zip(results) {
            *result = ask(place)?;
        }
    }
    Ok(())
}
