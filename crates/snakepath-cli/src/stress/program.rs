//! Runs the user's program with its time and output capped, and leaves none of its processes behind.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::family::Family;

/// What a program may write to standard error in one run: debug prints are no fault, but must not fill the disk.
const MOST_ERROR_BYTES: u64 = 256 << 20;

/// Why testing cannot go on.
pub enum Abort {
    Interrupted,
    Io(io::Error),
}

impl From<io::Error> for Abort {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

pub enum End {
    Exited(ExitStatus),
    OutOfTime,
    TooMuchOutput,
}

pub struct Run {
    pub end: End,
    pub output: String,
    pub errors: String,
    pub time: Duration,
}

pub struct Program {
    command: Command,
    family: Family,
    interrupted: Arc<AtomicBool>,
}

impl Program {
    pub fn new(words: &[OsString]) -> Result<Self, Abort> {
        let (mut command, interrupted) = (Command::new(&words[0]), Arc::new(AtomicBool::new(false)));
        command.args(&words[1..]);
        let family = Family::adopt(&mut command);
        for &signal in signal_hook::consts::TERM_SIGNALS.iter().chain(Family::MORE_SIGNALS) {
            if !crate::signals::is_ignored(signal) {
                signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
            }
        }
        Ok(Self { command, family, interrupted })
    }

    /// Files stand in for pipes, so that nothing blocks, whatever the program and its children do.
    pub fn run(&mut self, input: &[u8], time: Duration, most_output: u64) -> Result<Run, Abort> {
        let (mut stdin, stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input)?;
        stdin.rewind()?;
        let started = Instant::now();
        let mut running = Running(
            self.command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?).spawn()?,
            &self.family,
        );
        let end = loop {
            let status = running.0.try_wait()?;
            if self.interrupted.load(Ordering::Relaxed) {
                return Err(Abort::Interrupted);
            } else if stdout.metadata()?.len() > most_output || stderr.metadata()?.len() > MOST_ERROR_BYTES {
                break End::TooMuchOutput;
            } else if let Some(status) = status {
                break End::Exited(status);
            } else if started.elapsed() > time {
                break End::OutOfTime;
            }
            std::thread::sleep((started.elapsed() / 16).min(Duration::from_millis(2)));
        };
        let time = started.elapsed();
        drop(running);
        Ok(Run { end, output: read(stdout, most_output)?, errors: read(stderr, 4096)?, time })
    }
}

fn read(mut file: File, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

struct Running<'a>(Child, &'a Family);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.1.end(&mut self.0);
    }
}
