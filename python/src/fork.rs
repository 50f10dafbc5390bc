//! Keeps the process from forking while another thread holds one of our locks.
//!
//! A forked child has only the thread that forked, so any lock that another held stays locked for
//! ever. A thread that is attached to the interpreter cannot be inside one of our calls during a
//! fork, so only detached jobs need to be waited for.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use pyo3::prelude::*;

static JOBS: AtomicUsize = AtomicUsize::new(0);
static FORKS: AtomicUsize = AtomicUsize::new(0);

/// Counts in [`JOBS`] until it is dropped, even by a panic.
struct Job;

impl Job {
    fn start() -> Job {
        loop {
            JOBS.fetch_add(1, SeqCst);
            let job = Job;
            if FORKS.load(SeqCst) == 0 {
                return job;
            }
            drop(job);
            wait_for_zero(&FORKS);
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        JOBS.fetch_sub(1, SeqCst);
    }
}

/// It polls, because a lock or a condition variable could itself be held across the fork.
fn wait_for_zero(count: &AtomicUsize) {
    while count.load(SeqCst) > 0 {
        std::thread::sleep(Duration::from_micros(200));
    }
}

/// As [`Python::detach`], for a job that takes a lock. It must not wait for input.
pub fn detach<T: Send>(py: Python<'_>, job: impl FnOnce() -> T + Send) -> T {
    py.detach(|| {
        let _job = Job::start();
        job()
    })
}

/// Waits until no detached job is running, and holds back new ones.
#[pyfunction]
pub fn before_fork(py: Python<'_>) {
    FORKS.fetch_add(1, SeqCst);
    py.detach(|| wait_for_zero(&JOBS));
}

#[pyfunction]
pub fn after_fork(is_child: bool) {
    if is_child {
        JOBS.store(0, SeqCst);
        FORKS.store(0, SeqCst);
    } else {
        FORKS.fetch_sub(1, SeqCst);
    }
}
