//! SGML sees a line as a record, between a record start and a record end.

use crate::dtd::concrete::{RECORD_END, RECORD_START};

/// How far to look for the first line end. The bound makes a stream and a tree agree.
const SAMPLE: usize = 32 << 10;

/// How a text's lines end. As in OpenSP, its first line end settles that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum LineEnds {
    /// Lines end in LF, and a CR is a record end by itself.
    Lf,
    /// Lines end in CR LF, and a lone LF is only a record start.
    CrLf,
    #[default]
    Any,
}

impl LineEnds {
    pub fn of(text: &str) -> LineEnds {
        let bytes = text.as_bytes();
        let first = memchr::memchr2(b'\r', b'\n', &bytes[..bytes.len().min(SAMPLE)]);
        match first.map(|at| &bytes[at..]) {
            Some([b'\n', ..]) => LineEnds::Lf,
            Some([b'\r', b'\n', ..]) => LineEnds::CrLf,
            _ => LineEnds::Any,
        }
    }

    /// The length of the record end that `bytes` start with, and whether a record starts after it.
    #[inline(always)]
    pub fn record_end(self, bytes: &[u8]) -> Option<(usize, bool)> {
        match bytes {
            [b'\n', ..] if self != LineEnds::CrLf => Some((1, true)),
            [b'\r', b'\n', ..] if self != LineEnds::Lf => Some((2, true)),
            [b'\r', ..] => Some((1, self == LineEnds::Any)),
            [byte, ..] if char::from(*byte) == RECORD_END => Some((1, false)),
            _ => None,
        }
    }

    /// Whether this byte is a record start with no record end before it.
    #[inline]
    pub fn is_record_start(self, byte: u8) -> bool {
        char::from(byte) == RECORD_START || (byte == b'\n' && self == LineEnds::CrLf)
    }
}

/// Where the scanner stands among a text's records.
#[derive(Clone, Copy, Default)]
pub(crate) struct Records {
    pub(super) line_ends: LineEnds,
    /// Whether a record start, which takes no bytes, comes next.
    pub is_at_start: bool,
    /// The end of the last unmapped delimiter. No short reference can start before this offset.
    pub plain_until: usize,
}
