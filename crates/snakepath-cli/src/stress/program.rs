//! Runs the user's program with its time and output capped, and leaves none of its processes behind.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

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
    interrupted: Arc<AtomicBool>,
}

impl Program {
    pub fn new(words: &[OsString]) -> Result<Self, Abort> {
        let (mut command, interrupted) = (Command::new(&words[0]), Arc::new(AtomicBool::new(false)));
        command.args(&words[1..]);
        family::adopt(&mut command);
        for &signal in signal_hook::consts::TERM_SIGNALS.iter().chain(family::MORE_SIGNALS) {
            signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
        }
        Ok(Self { command, interrupted })
    }

    /// Files stand in for pipes, so that nothing blocks, whatever the program and its children do.
    pub fn run(&mut self, input: &[u8], time: Duration, most_output: u64) -> Result<Run, Abort> {
        let (mut stdin, stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input)?;
        stdin.rewind()?;
        let started = Instant::now();
        let mut running =
            Running(self.command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?).spawn()?);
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

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        family::kill_group(&self.0);
        let _ = self.0.kill().and_then(|()| self.0.wait());
        family::kill_orphans();
    }
}

#[cfg(unix)]
mod family {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, WaitOptions, kill_process, kill_process_group, waitpid};

    pub const MORE_SIGNALS: &[i32] = &[signal_hook::consts::SIGHUP];

    /// Gives the program a process group. On Linux, its processes that leave the group become our children.
    pub fn adopt(command: &mut Command) {
        command.process_group(0);
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    }

    pub fn kill_group(child: &Child) {
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }

    pub fn kill_orphans() {
        // Waiting fails only once there is no child left.
        while rustix::process::wait(WaitOptions::NOHANG).is_ok() {
            let ours = std::process::id().to_string();
            let mut killed = 0;
            for entry in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
                let stat = std::fs::read_to_string(entry.path().join("stat")).unwrap_or_default();
                let parent = stat.rsplit_once(") ").and_then(|(_, fields)| fields.split(' ').nth(1));
                let pid = entry.file_name().to_str().and_then(|name| name.parse().ok()).and_then(Pid::from_raw);
                if let Some(pid) = pid.filter(|_| parent == Some(&ours)) {
                    killed += usize::from(
                        kill_process(pid, Signal::KILL).and_then(|()| waitpid(Some(pid), WaitOptions::empty())).is_ok(),
                    );
                }
            }
            if killed == 0 {
                return;
            }
        }
    }
}

#[cfg(not(unix))]
mod family {
    pub const MORE_SIGNALS: &[i32] = &[];
    pub fn adopt(_: &mut std::process::Command) {}
    pub fn kill_group(_: &std::process::Child) {}
    pub fn kill_orphans() {}
}
