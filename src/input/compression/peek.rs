//! A reader whose first bytes can be seen before they are read.

use std::collections::VecDeque;
use std::io::{self, Read};

pub(super) struct Peekable<R> {
    ahead: VecDeque<u8>,
    /// How the input ended, if a look ahead came that far. A failure waits for its turn.
    end: Option<io::Result<usize>>,
    pub rest: R,
}

impl<R: Read> Peekable<R> {
    pub fn new(rest: R) -> Peekable<R> {
        Peekable { ahead: VecDeque::new(), end: None, rest }
    }

    /// At least `length` of the next bytes, or all that come before the end or a failure.
    pub fn peek(&mut self, length: usize) -> &[u8] {
        let missing = length.saturating_sub(self.ahead.len());
        if missing > 0 && self.end.is_none() {
            let mut bytes = Vec::from(std::mem::take(&mut self.ahead));
            bytes.reserve(missing);
            let read = self.rest.by_ref().take(missing as u64).read_to_end(&mut bytes);
            self.end = (bytes.len() < length).then(|| read.map(|_| 0));
            self.ahead = bytes.into();
        }
        self.ahead.make_contiguous()
    }

    /// Fails if the very first read did.
    pub fn check_start(&mut self) -> io::Result<usize> {
        self.end.take_if(|end| end.is_err() && self.ahead.is_empty()).unwrap_or(Ok(0))
    }
}

impl<R: Read> Read for Peekable<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &self.end {
            _ if !self.ahead.is_empty() => self.ahead.read(buffer),
            None => self.rest.read(buffer),
            Some(Ok(_)) => Ok(0),
            Some(Err(_)) => self.end.take().unwrap_or(Ok(0)),
        }
    }
}
