//! The progress bar. It appears only on a terminal, and only once the work has taken a while.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);

pub struct Progress {
    /// `None` if no bar is wanted.
    started: Option<Instant>,
    /// The size of all input, if known.
    total_bytes: Option<u64>,
    done_bytes: AtomicU64,
    done_cases: AtomicU64,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    pub fn new(is_wanted: bool, total_bytes: Option<u64>) -> Self {
        let started = (is_wanted && io::stderr().is_terminal()).then(Instant::now);
        Self { started, total_bytes, done_bytes: 0.into(), done_cases: 0.into(), bar: OnceLock::new() }
    }

    pub fn is_wanted(&self) -> bool {
        self.started.is_some()
    }

    pub fn add_bytes(&self, bytes: usize) {
        self.done_bytes.fetch_add(bytes as u64, Ordering::Relaxed);
    }

    /// Counts one of as many things as the total.
    pub fn add_one(&self) {
        self.set_done(self.done_bytes.fetch_add(1, Ordering::Relaxed) + 1);
    }

    pub fn set_done(&self, cases: u64) {
        self.done_cases.store(cases, Ordering::Relaxed);
        self.set_detail(String::new);
    }

    /// Redraws the bar, with the bounds of a search that is running long.
    pub fn show(&self, search: snakepath::Progress) {
        self.set_detail(|| match search.upper_bound {
            Some(upper) => format!("; searching, {} to {upper} moves", search.lower_bound),
            None => format!("; searching, at least {} moves", search.lower_bound),
        });
    }

    /// Redraws the bar, with some words after the count.
    pub fn set_detail(&self, detail: impl FnOnce() -> String) {
        if self.started.is_none_or(|started| started.elapsed() < DELAY) {
            return;
        }
        let bar = self.bar.get_or_init(|| {
            let template = if self.total_bytes.is_some() { "{bar:30} {percent:>3}% {msg}" } else { "{spinner} {msg}" };
            let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
            ProgressBar::new(self.total_bytes.unwrap_or(u64::MAX)).with_style(style)
        });
        bar.set_message(format!("{} done{}", self.done_cases.load(Ordering::Relaxed), detail()));
        bar.set_position(self.done_bytes.load(Ordering::Relaxed));
    }

    /// Takes the bar off the screen while `print` writes there.
    pub fn around_print(&self, uses_stderr: bool, print: impl FnOnce()) {
        match self.bar.get() {
            Some(bar) if uses_stderr || io::stdout().is_terminal() => bar.suspend(print),
            _ => print(),
        }
    }

    pub fn finish(&self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}
