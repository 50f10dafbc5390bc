//! Puts the jobs' output in order. There is no writing thread: the job whose turn it is writes.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use pleach::Error;

use super::progress::Progress;
use super::screen::{Held, Screen};
use super::{Tally, lock};
use crate::Result;
use crate::console::{self, BUFFER_SIZE, TextGuard};

/// How many bytes a job may hold back before it waits for its turn. The finished jobs may hold as
/// many again for each thread.
const HELD_PER_THREAD: usize = 8 << 20;

/// A job's place in the order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Turn {
    pub file: usize,
    record: u64,
}

impl Turn {
    pub fn first_in(file: usize) -> Turn {
        Turn { file, record: 0 }
    }

    pub fn in_same_file(self) -> Turn {
        Turn { record: self.record + 1, ..self }
    }
}

/// What all the jobs write to.
pub struct Outbox {
    state: Mutex<State>,
    turn_passed: Condvar,
    guard: TextGuard,
    most_held: usize,
    has_room: AtomicBool,
    /// Nothing more can be written, so nothing more should be done.
    is_closed: AtomicBool,
}

struct State {
    screen: Screen,
    turn: Turn,
    /// Jobs that finished before their turn, each with the turn that follows it.
    finished: HashMap<Turn, (Held, Turn)>,
    held: usize,
    found: u64,
    failure: Option<io::Error>,
}

impl Outbox {
    pub fn new(threads: usize, progress: Progress, is_quiet: bool) -> Outbox {
        let state = State {
            screen: Screen::new(progress, is_quiet),
            turn: Turn::first_in(0),
            finished: HashMap::new(),
            held: 0,
            found: 0,
            failure: None,
        };
        Outbox {
            state: Mutex::new(state),
            turn_passed: Condvar::new(),
            most_held: threads.saturating_mul(HELD_PER_THREAD),
            guard: TextGuard::new(),
            has_room: AtomicBool::new(true),
            is_closed: AtomicBool::new(false),
        }
    }

    /// The output of the job with this place in the order. Each place must be opened and finished.
    pub fn open(&self, turn: Turn) -> Output<'_> {
        Output {
            outbox: self,
            turn,
            held: Held::default(),
            next_offer: BUFFER_SIZE,
            found: 0,
            last_byte: None,
            wants_gap: false,
        }
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }

    /// Whether jobs that are far from their turn can finish without waiting for it.
    pub fn has_room(&self) -> bool {
        self.has_room.load(Ordering::Relaxed)
    }

    pub fn finish(self) -> Result<Tally> {
        let mut state = self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        match state.failure.map_or_else(|| state.screen.flush(), Err).map_err(Error::from) {
            Err(error) if !console::is_closed_pipe(&error) => Err(error),
            _ => Ok(Tally { found: state.found, has_failures: state.screen.has_shown_error() }),
        }
    }

    /// Waits for this turn, but only as long as `must_wait` holds.
    fn wait(&self, turn: Turn, must_wait: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let waits = |state: &mut State| state.turn != turn && !self.is_closed() && must_wait(state);
        self.turn_passed
            .wait_while(lock(&self.state), waits)
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self, state: &mut State, held: &mut Held) {
        if !self.is_closed()
            && let Err(error) = state.screen.write(held)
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

/// Standard output, for one job.
pub struct Output<'a> {
    outbox: &'a Outbox,
    turn: Turn,
    held: Held,
    /// How many bytes to gather before asking again whether it is this job's turn.
    next_offer: usize,
    found: u64,
    last_byte: Option<u8>,
    wants_gap: bool,
}

impl Output<'_> {
    /// Counts matches or problems toward [`Tally::found`]. Call it before writing them.
    pub fn found(&mut self, count: usize) {
        self.found += count as u64;
    }

    /// Prints a line on standard error, in this job's turn.
    pub fn warn(&mut self, message: String) {
        self.held.warnings.push(message);
    }

    /// Has this line, with its end, start the results. Only the first job to ask is heeded, so call
    /// it before writing.
    pub fn header(&mut self, line: &str) {
        self.held.header = Some(line.to_owned());
    }

    /// Writes a document's own text, which a terminal must not obey.
    pub fn write_text(&mut self, text: &str) -> io::Result<()> {
        self.outbox.guard.around(self).write_all(text.as_bytes())
    }

    /// Writes a newline, unless this is the start of a line.
    pub fn end_line(&mut self) -> io::Result<()> {
        if matches!(self.last_byte, None | Some(b'\n')) { Ok(()) } else { self.write_all(b"\n") }
    }

    /// Puts a blank line between what any job has written and what this one writes next.
    pub fn leave_gap(&mut self) {
        self.wants_gap = true;
    }

    /// Waits until all earlier jobs are done, and their output has left the process.
    pub fn wait_for_turn(&mut self) {
        let mut state = self.outbox.wait(self.turn, |_| true);
        // A failure shows again at the next write.
        let _ = state.screen.flush();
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

    pub(super) fn finish(mut self, result: Result<()>, next_turn: Turn) {
        let outbox = self.outbox;
        let held = Held { error: result.err(), ..std::mem::take(&mut self.held) };
        let state = &mut *outbox.wait(self.turn, |state| state.held > outbox.most_held);
        state.found += self.found;
        state.held += held.size();
        state.finished.insert(self.turn, (held, next_turn));
        while let Some((mut held, next_turn)) = state.finished.remove(&state.turn) {
            state.held -= held.size();
            state.turn = next_turn;
            outbox.write(state, &mut held);
        }
        state.screen.job_finished();
        outbox.has_room.store(state.held <= outbox.most_held / 2, Ordering::Relaxed);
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
        if self.wants_gap && !bytes.is_empty() {
            self.wants_gap = false;
            match self.last_byte {
                Some(_) => self.held.bytes.push(b'\n'),
                None => self.held.follows_gap = true,
            }
        }
        self.held.bytes.extend_from_slice(bytes);
        self.last_byte = bytes.last().copied().or(self.last_byte);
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
