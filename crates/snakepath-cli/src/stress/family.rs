//! The processes that the user's program starts, and no others.

pub use imp::Family;

#[cfg(unix)]
mod imp {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{
        Pid, Signal, WaitId, WaitIdOptions, WaitOptions, kill_process, kill_process_group, waitid, waitpid,
    };

    /// Marks the program's environment, which its descendants inherit.
    const MARK: &str = "SNAKEPATH_STRESS";

    pub struct Family {
        /// The children that this process had before, as after `> >(tee log)` in a shell.
        strangers: Vec<Pid>,
    }

    impl Family {
        pub const MORE_SIGNALS: &[i32] = &[signal_hook::consts::SIGHUP];

        /// Gives the program a process group. On Linux, its processes that leave the group become our children.
        pub fn adopt(command: &mut Command) -> Self {
            command.process_group(0).env(MARK, std::process::id().to_string());
            #[cfg(target_os = "linux")]
            let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
            Self { strangers: children().map(|(pid, _)| pid).collect() }
        }

        /// Kills the program and all that it has started.
        pub fn end(&self, program: &mut Child) {
            let group = Pid::from_child(program);
            let _ = kill_process_group(group, Signal::KILL);
            let _ = program.kill().and_then(|()| program.wait());
            // Each orphan that is killed may hand us its own.
            while self.end_orphans(group) > 0 {}
        }

        fn end_orphans(&self, group: Pid) -> usize {
            let ours = children().filter(|(pid, state)| {
                !self.strangers.contains(pid) && (state.is_zombie || state.group == group || is_marked(*pid))
            });
            ours.filter(|&(pid, _)| {
                kill_process(pid, Signal::KILL).and_then(|()| waitpid(Some(pid), WaitOptions::empty())).is_ok()
            })
            .count()
        }
    }

    struct State {
        is_zombie: bool,
        group: Pid,
    }

    fn children() -> impl Iterator<Item = (Pid, State)> {
        // This fails only if there is no child, which saves reading all of /proc.
        let has_any =
            waitid(WaitId::All, WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT).is_ok();
        let pid = |text: &str| Pid::from_raw(text.parse().ok()?);
        has_any.then(|| std::fs::read_dir("/proc").ok()).flatten().into_iter().flatten().flatten().filter_map(
            move |entry| {
                let own = pid(entry.file_name().to_str()?)?;
                let stat = std::fs::read_to_string(entry.path().join("stat")).ok()?;
                let mut fields = stat.rsplit_once(") ")?.1.split(' ');
                let (is_zombie, parent, group) = (fields.next()? == "Z", pid(fields.next()?)?, pid(fields.next()?)?);
                (parent == rustix::process::getpid()).then_some((own, State { is_zombie, group }))
            },
        )
    }

    /// A process that is just starting or ending shows no environment, and counts as marked.
    fn is_marked(pid: Pid) -> bool {
        let mark = format!("{MARK}={}", std::process::id());
        let environment = std::fs::read(format!("/proc/{}/environ", pid.as_raw_nonzero()));
        environment
            .is_ok_and(|all| all.is_empty() || all.split(|&byte| byte == 0).any(|entry| entry == mark.as_bytes()))
    }
}

#[cfg(not(unix))]
mod imp {
    use std::process::{Child, Command};

    pub struct Family;

    impl Family {
        pub const MORE_SIGNALS: &[i32] = &[];

        pub fn adopt(_: &mut Command) -> Self {
            Self
        }

        pub fn end(&self, program: &mut Child) {
            let _ = program.kill().and_then(|()| program.wait());
        }
    }
}
