//! Hands documents to the threads, the earliest first.
//!
//! An archive can be read by one thread at a time. A thread that finds each open one taken opens
//! the next file, so that decompression too is spread over the cores. With no next file, a few pages
//! are read ahead, so that such a thread need not wait. The earliest file, for which all output
//! waits, also gets threads of its own to inflate it.

use std::collections::{BTreeMap, VecDeque};
use std::iter::Enumerate;
use std::path::PathBuf;
use std::sync::{Condvar, Mutex, PoisonError};
use std::vec;

use pleach::__private::methods::*;
use pleach::files::Opener;

use super::lock;
use super::output::{Outbox, Turn};
use super::progress::Meter;
use super::source::{Drawn, Source};
use crate::Result;

/// Reading ahead stops at so many pages for each other thread, or at so many bytes in all.
const PAGES_AHEAD: usize = 4;
const BYTES_AHEAD: u64 = 2 << 20;

pub struct Queue {
    state: Mutex<State>,
    source_returned: Condvar,
    threads: usize,
}

struct State {
    paths: Enumerate<vec::IntoIter<Result<PathBuf>>>,
    /// By the file's number. `None` while a thread is reading it.
    open: BTreeMap<usize, Option<(Turn, Source)>>,
    /// Pages of the last open file, in order.
    ahead: VecDeque<Job>,
    most_ahead: usize,
    meter: Meter,
}

#[allow(clippy::large_enum_variant, reason = "each thread holds one")]
enum Work {
    Do(Job),
    Read(Turn, Source),
}

pub struct Job {
    pub turn: Turn,
    pub next_turn: Turn,
    pub document: Result<Drawn>,
}

impl Queue {
    pub fn new(paths: Vec<Result<PathBuf>>, threads: usize, meter: Meter) -> Queue {
        let state = State {
            paths: paths.into_iter().enumerate(),
            open: BTreeMap::new(),
            ahead: VecDeque::new(),
            most_ahead: PAGES_AHEAD * (threads - 1),
            meter,
        };
        Queue { state: Mutex::new(state), source_returned: Condvar::new(), threads }
    }

    pub fn is_empty(&self) -> bool {
        let state = lock(&self.state);
        state.open.is_empty() && state.paths.len() == 0
    }

    pub(super) fn next(&self, outbox: &Outbox, opener: &Opener<'_>) -> Option<Job> {
        loop {
            let job = match self.find_work(outbox)? {
                Work::Do(job) => Some(job),
                Work::Read(turn, source) => self.read(turn, source, opener),
            };
            if job.is_some() {
                return job;
            }
        }
    }

    /// `None` if the job has joined those that are ahead.
    fn read(&self, turn: Turn, source: Source, opener: &Opener<'_>) -> Option<Job> {
        let mut loan = Loan { queue: self, file: turn.file, rest: None };
        let (document, rest) = source.next(opener);
        let next_turn =
            if rest.is_some() { turn.in_same_file() } else { Turn::first_in(turn.file + 1) };
        loan.rest = rest.map(|source| (next_turn, source));
        let (job, mut state) = (Job { turn, next_turn, document }, lock(&self.state));
        if turn == Turn::first_in(turn.file) || state.open.len() + state.paths.len() > 1 {
            return Some(job);
        }
        state.ahead.push_back(job);
        None
    }

    fn find_work(&self, outbox: &Outbox) -> Option<Work> {
        let mut state = lock(&self.state);
        while !outbox.is_closed() {
            if !state.should_read_ahead()
                && let Some(job) = state.ahead.pop_front()
            {
                return Some(Work::Do(job));
            }
            // Work on a later file has to be held. Without room, help with the earliest instead.
            let may_run_ahead = outbox.has_room() || state.open.is_empty();
            let reach = if may_run_ahead { usize::MAX } else { 1 };
            let idle = state.open.values_mut().take(reach).find_map(Option::take);
            let found = idle.or_else(|| may_run_ahead.then(|| state.open_next())?);
            if let Some((turn, Source::Container(contents))) = &found
                && state.open.keys().next() == Some(&turn.file)
            {
                contents.inflate_on(self.threads);
            }
            if found.is_some() || state.open.is_empty() {
                return found.map(|(turn, source)| Work::Read(turn, source));
            }
            state = self.source_returned.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }
}

impl State {
    fn should_read_ahead(&self) -> bool {
        let sizes = self.ahead.iter().flat_map(|job| &job.document).map(|drawn| match drawn {
            Drawn::Document(unread) => unread.bytes_held(),
            _ => 0,
        });
        self.ahead.len() < self.most_ahead
            && sizes.fold(0, u64::saturating_add) < BYTES_AHEAD
            && self.open.values().any(Option::is_some)
    }

    fn open_next(&mut self) -> Option<(Turn, Source)> {
        let (file, path) = self.paths.next()?;
        self.open.insert(file, None);
        let share = self.meter.share();
        let source = path.map_or_else(Source::Failed, |path| Source::Unopened { path, share });
        Some((Turn::first_in(file), source))
    }
}

/// Gives back what is left of a source, even in a panic, since other threads wait for that.
struct Loan<'a> {
    queue: &'a Queue,
    file: usize,
    rest: Option<(Turn, Source)>,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        let open = &mut lock(&self.queue.state).open;
        match self.rest.take() {
            rest @ Some(_) => open.insert(self.file, rest),
            None => open.remove(&self.file),
        };
        self.queue.source_returned.notify_all();
    }
}
