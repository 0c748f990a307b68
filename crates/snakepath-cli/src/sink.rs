//! Prints results in input order, however the threads finish.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use signal_hook::{consts::SIGINT, flag};
use snakepath::Cancel;

use crate::progress::Progress;
use crate::status::Status;

/// While more output than this waits for a slow puzzle, no more input is read.
const BACKLOG_BYTES: usize = 16 << 20;

/// Writes to standard output, and returns whether anything still reads it. A closed pipe is no error; after any other
/// failure there is no point in going on.
pub fn print(bytes: &[u8]) -> bool {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Ok(()) => true,
        Err(error) if error.kind() == ErrorKind::BrokenPipe => false,
        Err(error) => std::process::exit(fail(&format!("cannot write the results: {error}")).code().into()),
    }
}

pub fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "snakepath: {message}");
}

pub fn fail(message: &str) -> Status {
    warn(&snakepath::format::front_end::printable(message));
    Status::BadInput
}

/// What some cases in a row have to say.
#[derive(Default)]
pub struct Output {
    pub text: Vec<u8>,
    warnings: Vec<String>,
    /// Warnings about the case in hand, which do not yet say where that is.
    notes: Vec<String>,
    status: Status,
    pub cases: u64,
    /// Whether the time limit is only a brief first one, after which the case is asked again.
    pub is_hurried: bool,
    cancel: Option<Cancel>,
}

impl Output {
    pub fn new(cancel: &Cancel, is_hurried: bool) -> Self {
        Self { cancel: Some(cancel.clone()), is_hurried, ..Self::default() }
    }

    /// Whether Ctrl-C was pressed.
    pub fn is_interrupted(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    pub fn warn(&mut self, status: Status, message: String) {
        self.warnings.push(message);
        self.raise(status);
    }

    /// Warns about the case in hand.
    pub fn note(&mut self, status: Status, message: String) {
        self.notes.push(message);
        self.raise(status);
    }

    #[inline]
    pub fn place_notes(&mut self, place: impl Fn() -> String) {
        if !self.notes.is_empty() {
            self.warnings.extend(self.notes.drain(..).map(|note| format!("{}: {note}", place())));
        }
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    pub fn json(&mut self, value: &impl serde::Serialize) {
        serde_json::to_writer(&mut self.text, value).expect("results have string keys, and memory takes any write");
        self.text.push(b'\n');
    }

    fn bytes(&self) -> usize {
        128 + self.text.len() + self.warnings.iter().map(String::len).sum::<usize>()
    }
}

#[derive(Default)]
struct Queue {
    /// The cases handed to workers, and those printed.
    issued: u64,
    printed: u64,
    waiting: BTreeMap<u64, Output>,
    waiting_bytes: usize,
    status: Status,
}

pub struct Sink {
    queue: Mutex<Queue>,
    drained: Condvar,
    pub progress: Arc<Progress>,
    /// Set by Ctrl-C.
    pub cancel: Cancel,
    /// While nothing is in hand, Ctrl-C ends the process at once.
    idle: Arc<AtomicBool>,
    /// Whether to go on when nothing reads the output. If not, the run ends with the status that it has so far.
    must_finish: bool,
}

impl Sink {
    pub fn new(progress: Progress, must_finish: bool) -> Self {
        let (interrupted, idle) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicBool::new(true)));
        // So does a second Ctrl-C. Should a handler be refused, the first does.
        if !crate::signals::is_ignored(SIGINT) {
            let _ = flag::register_conditional_default(SIGINT, Arc::clone(&interrupted))
                .and_then(|_| flag::register_conditional_default(SIGINT, Arc::clone(&idle)))
                .and_then(|_| flag::register(SIGINT, Arc::clone(&interrupted)));
        }
        Self {
            queue: Mutex::default(),
            drained: Condvar::new(),
            progress: progress.into(),
            cancel: interrupted.into(),
            idle,
            must_finish,
        }
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives the next `cases` cases their place in the output.
    pub fn issue(&self, cases: u64) -> u64 {
        let full = |queue: &mut Queue| queue.waiting_bytes > BACKLOG_BYTES;
        let mut queue = self.drained.wait_while(self.lock(), full).unwrap_or_else(PoisonError::into_inner);
        self.idle.store(false, Ordering::Relaxed);
        queue.issued += cases;
        queue.issued - cases
    }

    /// Takes the output of the cases from `place` on, and prints all that is now in order.
    pub fn commit(&self, place: u64, output: Output) {
        if output.cases == 0 {
            return;
        }
        let mut guard = self.lock();
        let queue = &mut *guard;
        let was_full = queue.waiting_bytes > BACKLOG_BYTES;
        queue.waiting_bytes += output.bytes();
        queue.waiting.insert(place, output);
        while let Some(output) = queue.waiting.remove(&queue.printed) {
            let mut is_read = true;
            self.progress.around_print(!output.warnings.is_empty(), || {
                is_read = print(&output.text);
                output.warnings.iter().for_each(|warning| warn(warning));
            });
            queue.waiting_bytes -= output.bytes();
            queue.printed += output.cases;
            queue.status = queue.status.max(output.status);
            if !is_read && !self.must_finish {
                self.progress.finish();
                std::process::exit(queue.status.code().into());
            }
        }
        self.progress.set_done(queue.printed);
        if was_full {
            self.drained.notify_all();
        }
        if queue.printed == queue.issued {
            self.idle.store(true, Ordering::Relaxed);
            // Another thread may be stuck waiting for input.
            if self.cancel.is_cancelled() {
                self.progress.finish();
                std::process::exit(Status::Interrupted.code().into());
            }
        }
    }

    /// The status, and the number of cases.
    pub fn finish(&self) -> (Status, u64) {
        self.progress.finish();
        let queue = self.lock();
        (queue.status, queue.printed)
    }
}
