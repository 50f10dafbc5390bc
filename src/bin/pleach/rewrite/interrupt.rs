//! Makes Ctrl-C wait until no temporary file exists.

use std::sync::{Once, PoisonError, RwLock, RwLockReadGuard};

/// Each thread that has a temporary file shares this lock, and a signal takes it before it ends
/// the process.
static WRITING: RwLock<()> = RwLock::new(());

/// No signal that can be caught ends the process until the result is dropped.
pub fn defer() -> RwLockReadGuard<'static, ()> {
    static WATCHER: Once = Once::new();
    WATCHER.call_once(watch);
    WRITING.read().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn watch() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;

    // A signal that is ignored, as SIGHUP is under `nohup`, must stay so. Only Linux tells which are.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = ignored.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    let is_fatal =
        move |signal: &i32| ignored.map_or(*signal != SIGHUP, |mask| mask >> (signal - 1) & 1 == 0);
    let (ready, wait) = std::sync::mpsc::channel::<()>();
    // The thread takes the signals over itself, so they stay as they were if it cannot start.
    let _ = std::thread::Builder::new().spawn(move || {
        let signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(is_fatal));
        drop(ready);
        if let Some(signal) = signals.ok().and_then(|mut signals| signals.forever().next()) {
            let _alone = WRITING.write();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    let _ = wait.recv();
}

#[cfg(not(unix))]
fn watch() {}
