//! Places in a document's text.

use std::fmt;
use std::ops::Range;

/// A stretch of decoded text, in one of a document's sources.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    source: u32,
    start: u64,
    end: u64,
}

impl Span {
    #[inline]
    pub(crate) fn new(source: u32, start: u64, end: u64) -> Span {
        let end = end.max(start);
        Span { source, start, end }
    }

    /// From this span's start to the end of a later one, if that is in the same source.
    pub(crate) fn through(self, later: Span) -> Span {
        if later.source == self.source {
            Span { end: self.end.max(later.end), ..self }
        } else {
            self
        }
    }

    /// Which source the offsets count in: 0 for the document itself, then each external entity
    /// in the order of reading.
    pub fn source(self) -> usize {
        self.source as usize
    }

    /// The offset of the first byte.
    pub fn start(self) -> u64 {
        self.start
    }

    /// The offset just past the last byte.
    pub fn end(self) -> u64 {
        self.end
    }

    /// Both offsets.
    pub fn range(self) -> Range<u64> {
        self.start..self.end
    }

    /// Both offsets, as they index a text that is in memory.
    pub(crate) fn offsets(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A line and a column, both counted from 1. Columns count characters; LF, CR and CRLF end a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    line: u64,
    column: u64,
}

impl Position {
    /// The position at `line` and `column`.
    pub fn new(line: u64, column: u64) -> Position {
        Position { line, column }
    }

    /// The line.
    pub fn line(self) -> u64 {
        self.line
    }

    /// The column.
    pub fn column(self) -> u64 {
        self.column
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// Counts lines and columns over text that comes in pieces, cut anywhere.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LineCounter {
    lines: u64,
    characters: u64,
    after_return: bool,
}

impl LineCounter {
    pub fn after(mut self, text: &[u8]) -> LineCounter {
        let Some(&last) = text.last() else {
            return self;
        };
        let feeds = memchr::memchr_iter(b'\n', text).count();
        let lone_returns = memchr::memchr(b'\r', text).map_or(0, |first| {
            count(&text[first..], &text[first + 1..], |own, next| own == b'\r' && next != b'\n')
                + usize::from(last == b'\r')
        });
        let counted_already = self.after_return && text[0] == b'\n';
        self.lines += (feeds + lone_returns - usize::from(counted_already)) as u64;

        let line_start = memchr::memrchr2(b'\n', b'\r', text).map(|at| at + 1);
        if line_start.is_some() {
            self.characters = 0;
        }
        let last_line = &text[line_start.unwrap_or(0)..];
        self.characters += count(last_line, last_line, |byte, _| byte & 0xC0 != 0x80) as u64;
        self.after_return = last == b'\r';
        self
    }

    pub fn position(self) -> Position {
        Position::new(self.lines + 1, self.characters + 1)
    }
}

/// How many pairs of bytes `picks` picks. Sums that fit a byte let the compiler use vectors.
fn count(left: &[u8], right: &[u8], picks: impl Fn(u8, u8) -> bool) -> usize {
    let in_chunk = |(left, right): (&[u8], &[u8])| {
        left.iter().zip(right).fold(0_u8, |sum, (&a, &b)| sum.wrapping_add(picks(a, b).into()))
    };
    left.chunks(224).zip(right.chunks(224)).map(in_chunk).map(usize::from).sum()
}
