//! The texts that spans point into, and their lines and columns.

use std::sync::{Arc, OnceLock};

use crate::diagnostic::{LineCounter, Position};

/// Text between two entries of a line index, and so the most that one question rereads.
const STRIDE: usize = 256;

/// A document, a stream's window on one, or an external entity.
#[derive(Clone, Default)]
pub(crate) struct Source {
    /// Shared, so that a scanner can read it while it writes to the store.
    pub text: Arc<String>,
    /// An external entity's file.
    pub name: Option<Box<str>>,
    /// The address of its first byte in an [`Extent`](super::token::Extent).
    pub address: u32,
    /// How many bytes have left the window.
    pub dropped: u64,
    lines_dropped: LineCounter,
    line_index: OnceLock<Vec<LineCounter>>,
}

impl Source {
    pub fn new(text: Arc<String>, name: Option<Box<str>>, address: u32) -> Source {
        Source { text, name, address, ..Source::default() }
    }

    /// Text that stood at `start` in `whole`, and keeps its offsets, lines and columns.
    pub fn excerpt(text: String, start: u64, lines_before: LineCounter) -> Source {
        Source {
            text: Arc::new(text),
            dropped: start,
            lines_dropped: lines_before,
            ..Source::default()
        }
    }

    /// Drops the first `length` bytes, and gives the rest to be added to.
    pub fn slide(&mut self, length: usize) -> &mut String {
        let text = Arc::make_mut(&mut self.text);
        self.lines_dropped = self.lines_dropped.after(&text.as_bytes()[..length]);
        self.dropped += length as u64;
        self.line_index.take();
        text.drain(..length);
        text
    }

    /// `None` for what has left the window.
    pub fn get(&self, start: u64, end: u64) -> Option<&str> {
        self.text.get(self.place_of(start)?..self.place_of(end)?)
    }

    fn place_of(&self, offset: u64) -> Option<usize> {
        usize::try_from(offset.checked_sub(self.dropped)?).ok()
    }

    pub fn position(&self, offset: u64) -> Option<Position> {
        self.lines_before(offset).map(LineCounter::position)
    }

    pub fn lines_before(&self, offset: u64) -> Option<LineCounter> {
        let (bytes, place) = (self.text.as_bytes(), self.place_of(offset)?);
        let index = self.line_index.get_or_init(|| {
            let after_each = bytes.chunks_exact(STRIDE).scan(self.lines_dropped, |lines, chunk| {
                *lines = lines.after(chunk);
                Some(*lines)
            });
            std::iter::once(self.lines_dropped).chain(after_each).collect()
        });
        Some(index.get(place / STRIDE)?.after(bytes.get(place - place % STRIDE..place)?))
    }
}
