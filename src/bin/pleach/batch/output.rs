//! Puts the jobs' output in order. There is no writing thread: the job whose turn it is writes.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use pleach::Error;

use super::{Tally, lock};
use crate::Result;
use crate::console::{self, BUFFER_SIZE, Stdout};

/// How many bytes a job may hold back before it waits for its turn. The finished jobs may hold as
/// many again for each thread.
const HELD_PER_THREAD: usize = 8 << 20;

/// What all the jobs write to.
pub struct Outbox {
    state: Mutex<State>,
    turn_passed: Condvar,
    most_held: usize,
    /// Nothing more can be written, so nothing more should be done.
    is_closed: AtomicBool,
}

struct State {
    stdout: BufWriter<Stdout>,
    turn: usize,
    /// Jobs that finished before their turn.
    finished: HashMap<usize, Held>,
    held: usize,
    tally: Tally,
    failure: Option<io::Error>,
}

/// What a job has produced that is not yet written.
#[derive(Default)]
struct Held {
    warnings: Vec<String>,
    bytes: Vec<u8>,
    error: Option<Error>,
}

impl Held {
    fn size(&self) -> usize {
        // So that jobs with no output cannot pile up without end.
        const OVERHEAD: usize = 1024;
        self.bytes.capacity() + OVERHEAD
    }
}

impl Outbox {
    pub fn new(threads: usize) -> Outbox {
        let state = State {
            stdout: console::stdout(),
            turn: 0,
            finished: HashMap::new(),
            held: 0,
            tally: Tally::default(),
            failure: None,
        };
        Outbox {
            state: Mutex::new(state),
            turn_passed: Condvar::new(),
            most_held: threads.saturating_mul(HELD_PER_THREAD),
            is_closed: AtomicBool::new(false),
        }
    }

    /// The output of the job with this place in the order. Each place must be opened and finished.
    pub fn open(&self, turn: usize) -> Output<'_> {
        Output {
            outbox: self,
            turn,
            held: Held::default(),
            next_offer: BUFFER_SIZE,
            found: 0,
            last_byte: b'\n',
        }
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }

    pub fn finish(self) -> Result<Tally> {
        let mut state = self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        match state.failure.map_or_else(|| state.stdout.flush(), Err).map_err(Error::from) {
            Err(error) if !console::is_closed_pipe(&error) => Err(error),
            _ => Ok(state.tally),
        }
    }

    /// Waits for this turn, but only as long as `must_wait` holds.
    fn wait(&self, turn: usize, must_wait: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let waits = |state: &mut State| state.turn != turn && !self.is_closed() && must_wait(state);
        self.turn_passed
            .wait_while(lock(&self.state), waits)
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self, state: &mut State, held: &mut Held) {
        if !self.is_closed()
            && let Err(error) = state.write(held)
        {
            state.failure = Some(error);
            self.close();
        }
    }

    /// The caller holds the lock, so that no thread misses the news.
    fn close(&self) {
        self.is_closed.store(true, Ordering::Relaxed);
        self.turn_passed.notify_all();
    }
}

impl State {
    /// Standard output is flushed before each message, so that the two keep their order.
    fn write(&mut self, held: &mut Held) -> io::Result<()> {
        for warning in held.warnings.drain(..) {
            self.stdout.flush()?;
            console::warning(warning);
        }
        self.stdout.write_all(&held.bytes)?;
        held.bytes.clear();
        if let Some(error) = held.error.take() {
            self.tally.has_failures = true;
            self.stdout.flush()?;
            console::error(&error);
        }
        Ok(())
    }
}

/// Standard output, for one job.
pub struct Output<'a> {
    outbox: &'a Outbox,
    turn: usize,
    held: Held,
    /// How many bytes to gather before asking again whether it is this job's turn.
    next_offer: usize,
    found: u64,
    last_byte: u8,
}

impl Output<'_> {
    /// Counts matches or problems toward [`Tally::found`]. Call it before writing them.
    #[allow(dead_code)]
    pub fn found(&mut self, count: usize) {
        self.found += count as u64;
    }

    /// Prints a line on standard error, in this job's turn.
    pub fn warn(&mut self, message: String) {
        self.held.warnings.push(message);
    }

    /// Writes a newline, unless this is the start of a line.
    pub fn end_line(&mut self) -> io::Result<()> {
        if self.last_byte == b'\n' { Ok(()) } else { self.write_all(b"\n") }
    }

    /// Writes what is held, if it is this job's turn or too much to hold.
    fn offer(&mut self) -> io::Result<()> {
        let mut state = self.outbox.wait(self.turn, |_| self.held.bytes.len() > HELD_PER_THREAD);
        if state.turn == self.turn {
            self.outbox.write(&mut state, &mut self.held);
        }
        self.next_offer = self.held.bytes.len() + BUFFER_SIZE;
        if self.outbox.is_closed() { Err(io::ErrorKind::BrokenPipe.into()) } else { Ok(()) }
    }

    pub(super) fn finish(mut self, result: Result<()>) {
        let outbox = self.outbox;
        let held = Held { error: result.err(), ..std::mem::take(&mut self.held) };
        let state = &mut *outbox.wait(self.turn, |state| state.held > outbox.most_held);
        state.tally.found += self.found;
        state.held += held.size();
        state.finished.insert(self.turn, held);
        while let Some(mut held) = state.finished.remove(&state.turn) {
            state.held -= held.size();
            state.turn += 1;
            outbox.write(state, &mut held);
        }
        outbox.turn_passed.notify_all();
    }
}

impl Write for Output<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.held.bytes.extend_from_slice(bytes);
        self.last_byte = bytes.last().copied().unwrap_or(self.last_byte);
        if self.held.bytes.len() < self.next_offer { Ok(()) } else { self.offer() }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Output<'_> {
    /// A job that panics never passes its turn on, and the others must not wait for it.
    fn drop(&mut self) {
        if std::thread::panicking() {
            let _state = lock(&self.outbox.state);
            self.outbox.close();
        }
    }
}
