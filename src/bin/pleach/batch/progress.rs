//! How far a long run has come, shown on a terminal.

use std::io::{self, IsTerminal, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::{HumanBytes, ProgressBar, ProgressFinish, ProgressStyle};

/// A shorter run shows nothing.
const DELAY: Duration = Duration::from_secs(1);
const INTERVAL: Duration = Duration::from_millis(100);

/// Each file counts the same, since to learn the sizes of millions would be a long run itself.
const STEPS_PER_FILE: u64 = 1000;

pub struct Progress {
    meter: Meter,
    files: u64,
    start: Instant,
    /// `None` if it is never to be shown.
    next_draw: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(files: usize, is_wanted: bool) -> Progress {
        let start = Instant::now();
        let next_draw = (is_wanted && io::stderr().is_terminal()).then(|| start + DELAY);
        Progress { meter: Meter::default(), files: files as u64, start, next_draw, bar: None }
    }

    pub fn meter(&self) -> Meter {
        self.meter.clone()
    }

    pub fn show(&mut self) {
        if self.next_draw.is_none_or(|time| Instant::now() < time) {
            return;
        }
        self.next_draw = Some(Instant::now() + INTERVAL);
        let bar = self.bar.get_or_insert_with(|| {
            let style =
                ProgressStyle::with_template("{elapsed_precise} {wide_bar} {percent}% {msg}");
            ProgressBar::new(self.files * STEPS_PER_FILE)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
                .with_elapsed(self.start.elapsed())
                .with_finish(ProgressFinish::AndClear)
        });
        let Counts { steps, bytes } = &*self.meter.0;
        bar.update(|state| state.set_pos(steps.load(Ordering::Relaxed)));
        bar.set_message(format!("{} read", HumanBytes(bytes.load(Ordering::Relaxed))));
    }

    pub fn hide(&mut self) {
        self.bar = None;
    }
}

/// Adds up what all the threads have read.
#[derive(Clone, Default)]
pub struct Meter(Arc<Counts>);

#[derive(Default)]
struct Counts {
    steps: AtomicU64,
    bytes: AtomicU64,
}

impl Meter {
    pub fn share(&self) -> Share {
        Share { meter: self.clone(), steps: 0 }
    }
}

/// One file's part of the whole. Dropping it counts the file as done.
pub struct Share {
    meter: Meter,
    steps: u64,
}

impl Share {
    /// The size is zero where it is not known.
    pub fn track<R: Read>(self, reader: R, size: u64) -> Tracked<R> {
        Tracked { reader, size, bytes_read: 0, share: self }
    }

    fn advance_to(&mut self, steps: u64) {
        let steps = steps.min(STEPS_PER_FILE);
        self.meter.0.steps.fetch_add(steps - self.steps, Ordering::Relaxed);
        self.steps = steps;
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.advance_to(STEPS_PER_FILE);
    }
}

pub struct Tracked<R> {
    reader: R,
    size: u64,
    bytes_read: u64,
    share: Share,
}

impl<R: Read> Read for Tracked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        self.bytes_read += length as u64;
        self.share.meter.0.bytes.fetch_add(length as u64, Ordering::Relaxed);
        let steps = self.bytes_read.saturating_mul(STEPS_PER_FILE).checked_div(self.size);
        self.share.advance_to(steps.unwrap_or(0));
        Ok(length)
    }
}
