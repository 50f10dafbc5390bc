//! The bytes of a WARC file, in which a compressed member can end a record.

use std::io::{self, BufRead, BufReader, Read};

use super::BUFFER_SIZE;
use crate::input::compression::Decompressed;

pub(super) trait RecordBytes: BufRead + Send {
    /// While this is on, the input seems to end where a member starts with another record. In a file
    /// that is compressed by record, a wrong `Content-Length` then cannot swallow the next one.
    fn stop_at_record(&mut self, is_on: bool);
}

pub(super) struct Buffered<R> {
    content: BufReader<Decompressed<R>>,
    /// The member that was last consumed from.
    member: u64,
    stops_at_record: bool,
}

impl<R: Read> Buffered<R> {
    pub fn new(content: Decompressed<R>) -> Buffered<R> {
        let content = BufReader::with_capacity(BUFFER_SIZE, content);
        Buffered { content, member: 0, stops_at_record: false }
    }
}

impl<R: Read + Send> RecordBytes for Buffered<R> {
    fn stop_at_record(&mut self, is_on: bool) {
        self.stops_at_record = is_on;
    }
}

impl<R: Read> BufRead for Buffered<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.content.fill_buf()?;
        let bytes = self.content.buffer();
        let is_at_record = self.stops_at_record
            && self.content.get_ref().members_passed() != self.member
            && bytes.iter().zip(b"WARC/1.").all(|(byte, wanted)| byte == wanted);
        Ok(if is_at_record { &[] } else { bytes })
    }

    fn consume(&mut self, length: usize) {
        if length > 0 {
            self.member = self.content.get_ref().members_passed();
        }
        self.content.consume(length);
    }
}

impl<R: Read> Read for Buffered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}
