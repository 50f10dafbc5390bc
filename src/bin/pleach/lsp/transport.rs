//! Cuts the input into messages. The reader of `lsp-server` stops at the first bad one, and asks
//! for as much memory as a header names, so it cannot serve here.

use std::io::{BufRead, Read};

const LENGTH: &[u8] = b"content-length:";

/// The most bytes that are read at once outside a body, and that are kept of each end of a
/// message that is passed over.
const PIECE: usize = 4096;

pub enum Frame {
    Body(Vec<u8>),
    /// A header has named more bytes than the limit. They are passed over.
    TooLarge(u64),
    /// The two ends of what was passed over, by which its document may be known.
    Lost {
        ends: Vec<u8>,
        was_too_large: bool,
    },
}

/// JSON has no line end inside a string, so no message can hold a `Content-Length` header. After a
/// fault the next such header is thus where the next message starts.
pub struct Frames<R> {
    input: R,
    largest: u64,
    /// What the header that was read last says of its message's length.
    length: Option<u64>,
    is_passing_large: bool,
}

impl<R: BufRead> Frames<R> {
    pub fn new(input: R, largest: u64) -> Frames<R> {
        Frames { input, largest, length: None, is_passing_large: false }
    }

    /// Adds at most `most` bytes, up to a line end. Gives `None` at the end of the input.
    fn read_line(&mut self, most: u64, into: &mut Vec<u8>) -> Option<usize> {
        self.input.by_ref().take(most).read_until(b'\n', into).ok().filter(|&count| count > 0)
    }

    /// Takes a `Content-Length` header off the end of the bytes, if one is there.
    fn take_header(&mut self, bytes: &mut Vec<u8>) -> bool {
        let read = || {
            let line = bytes.strip_suffix(b"\n")?;
            let from = line.len().saturating_sub(4 * LENGTH.len());
            let start = from
                + line[from..]
                    .windows(LENGTH.len())
                    .rposition(|it| it.eq_ignore_ascii_case(LENGTH))?;
            let digits = str::from_utf8(&line[start + LENGTH.len()..]).ok()?.trim_ascii();
            let is_number = !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit());
            is_number.then(|| (start, digits.parse().unwrap_or(u64::MAX)))
        };
        let Some((start, length)) = read() else { return false };
        bytes.truncate(start);
        self.length = Some(length);
        true
    }

    /// Reads through the next `Content-Length` header, and gives the ends of what came before it.
    fn seek_header(&mut self) -> Option<Vec<u8>> {
        let mut passed = Vec::new();
        while !self.take_header(&mut passed) {
            if passed.len() > 2 * PIECE {
                passed.drain(PIECE..passed.len() - PIECE);
            }
            self.read_line(PIECE as u64, &mut passed)?;
        }
        Some(passed)
    }

    /// The other headers and the body. A body that is shorter than its header says ends where the
    /// next message starts.
    fn body(&mut self, length: u64) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        while !matches!(&bytes[..], b"\r\n" | b"\n") {
            bytes.clear();
            self.read_line(PIECE as u64, &mut bytes)?;
            if self.take_header(&mut bytes) {
                return Some(Vec::new());
            }
        }
        bytes.clear();
        while (bytes.len() as u64) < length && !self.take_header(&mut bytes) {
            self.read_line(length - bytes.len() as u64, &mut bytes)?;
        }
        Some(bytes)
    }
}

impl<R: BufRead> Iterator for Frames<R> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if self.length.is_none() {
            let ends = self.seek_header()?;
            let was_too_large = std::mem::take(&mut self.is_passing_large);
            // `Content-Type` may come first.
            let is_header = |line: &[u8]| line.to_ascii_lowercase().starts_with(b"content-type:");
            let mut lines = ends.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
            if !lines.all(|line| line.is_empty() || is_header(line)) {
                return Some(Frame::Lost { ends, was_too_large });
            }
        }
        let length = self.length.take()?;
        self.is_passing_large = length > self.largest;
        if self.is_passing_large {
            Some(Frame::TooLarge(length))
        } else {
            self.body(length).map(Frame::Body)
        }
    }
}
