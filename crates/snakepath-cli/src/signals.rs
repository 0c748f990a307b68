//! Signals that the caller wants ignored stay so: `nohup` and a shell's `&` rely on that.

/// Whether this process was started with `signal` ignored.
#[cfg(unix)]
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only writes the present one to it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
pub fn is_ignored(_signal: i32) -> bool {
    false
}
