//! Lets Ctrl-C end a long evaluation.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use std::{io, thread};

use pleach::{Error, ErrorKind};
use pyo3::prelude::*;

use crate::error::Result;
use crate::fork;

/// The longest that a signal goes unheard.
const PATIENCE: Duration = Duration::from_millis(50);

/// In bytes: as much as a main thread usually has.
const STACK: usize = 8 << 20;

/// Does a job with XPath in it so that Ctrl-C ends it.
///
/// Python hears a signal only in its own thread, which may not run a handler while it holds a tree's
/// lock. So `first_try` is given up once it proves long, and `again` runs in a thread of its own.
pub fn interruptibly<T: Send>(
    py: Python<'_>,
    first_try: Result<T, Error>,
    again: impl FnOnce() -> Result<T, Error> + Send,
) -> Result<T> {
    let is_interrupted = |error: &Error| error.kind() == ErrorKind::Io(io::ErrorKind::Interrupted);
    if !first_try.as_ref().is_err_and(is_interrupted) {
        return Ok(first_try?);
    }
    let (is_stopped, is_done) = (Arc::new(AtomicBool::new(false)), AtomicBool::new(false));
    let (should_stop, caller) = (Arc::clone(&is_stopped), thread::current());
    thread::scope(|scope| {
        let work = || {
            let job = || pleach::__private::interruptible(move || should_stop.load(Relaxed), again);
            let result = Python::attach(|py| fork::detach(py, job));
            is_done.store(true, Relaxed);
            caller.unpark();
            result
        };
        let worker = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work);
        let (worker, mut heard) = (worker.map_err(Error::from)?, Ok(()));
        while heard.is_ok() && !is_done.load(Relaxed) && !worker.is_finished() {
            py.detach(|| thread::park_timeout(PATIENCE));
            heard = py.check_signals();
        }
        is_stopped.store(true, Relaxed);
        let result = py.detach(|| worker.join()).unwrap_or_else(|panic| resume_unwind(panic));
        heard?;
        Ok(result?)
    })
}

/// The first try of [`interruptibly`].
pub fn briefly<T>(job: impl FnOnce() -> T) -> T {
    pleach::__private::interruptible(|| true, job)
}
