//! The HTTP responses in a WARC file, which is how crawlers store pages.
//!
//! ```
//! let file = b"WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: https://example.com/\r\n\
//!     Content-Length: 69\r\n\r\n\
//!     HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=latin1\r\n\r\n<p>Th\xE9!!!\r\n\r\n";
//!
//! for response in pleach::warc::Reader::new(&file[..])?.media_types(|it| it == "text/html") {
//!     let response = response?;
//!     let mut parser = pleach::Parser::new(&pleach::Dtd::html());
//!     if let Some(label) = response.charset() {
//!         parser = parser.encoding(label);
//!     }
//!     let doc = parser.parse_bytes(&response.body()?)?;
//!     assert_eq!((response.url(), &*doc.root().text()), ("https://example.com/", "Thé!!!"));
//! }
//! # Ok::<(), pleach::Error>(())
//! ```

mod body;
mod fields;
mod input;
mod response;

use std::fmt;
use std::io::{self, BufRead, Read, Take};

use self::fields::Fields;
use self::input::{Buffered, RecordBytes};
pub use self::response::Response;
use self::response::Wanted;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::{Limit, Limits};
use crate::input::compression::inflaters::Inflaters;
use crate::input::compression::{Decompressed, format};

const BUFFER_SIZE: usize = 64 * 1024;

/// An iterator over the `response` records of a WARC file that hold an HTTP response, and over its
/// `resource` records. One of those has the status 200, and the record's `Content-Type`.
///
/// It holds one record at a time. A record that is damaged or too large gives an error, and those
/// after it still follow. After an error in reading or decompressing the file, nothing does.
pub struct Reader<'r> {
    input: Box<dyn RecordBytes + 'r>,
    inflaters: Option<Inflaters>,
    wanted: Wanted<'r>,
    /// How many records have begun.
    records: u64,
    /// Damage has been reported, and the next record is still to be found.
    is_lost: bool,
    has_ended: bool,
}

impl<'r> Reader<'r> {
    /// Reads WARC 1.0 or 1.1, plain or [compressed](Decompressed). `input` needs no buffer.
    ///
    /// # Errors
    ///
    /// As [`Decompressed::new`].
    pub fn new(input: impl Read + Send + 'r) -> Result<Reader<'r>, Error> {
        Decompressed::new(input).map(Reader::from)
    }

    /// Passes over each response whose [`Response::status`] is not wanted, without holding it.
    #[must_use]
    pub fn statuses(mut self, is_wanted: impl Fn(u16) -> bool + Send + 'r) -> Reader<'r> {
        self.wanted.status = Box::new(is_wanted);
        self
    }

    /// Passes over each response whose [`Response::media_type`] is not wanted, without holding it.
    #[must_use]
    pub fn media_types(mut self, is_wanted: impl Fn(&str) -> bool + Send + 'r) -> Reader<'r> {
        self.wanted.media_type = Box::new(is_wanted);
        self
    }

    /// Refuses a body of more bytes than this, as stored or as decompressed. The default is that
    /// of [`Limit::Size`].
    #[must_use]
    pub fn max_size(mut self, bytes: u64) -> Reader<'r> {
        self.wanted.max_size = bytes;
        self
    }

    /// Has so many threads inflate a file that is gzipped record by record. Each holds up to 9 MiB.
    /// The results are the same as with the default, which is to start no thread.
    #[must_use]
    pub fn threads(self, threads: usize) -> Reader<'r> {
        self.inflaters.iter().for_each(|inflaters| inflaters.set(threads));
        self
    }

    /// The outer error ends the file; the inner one is only a record's.
    fn next_response(&mut self) -> io::Result<Option<Result<Response>>> {
        while let Some(line) = fields::line(&mut self.input)? {
            let record = if format::is_warc(line.as_bytes()) {
                self.is_lost = false;
                self.records += 1;
                self.record()?
            } else if line.is_empty() || self.is_lost {
                continue;
            } else if self.records == 0 {
                return Err(damage("this is not a WARC file").into());
            } else {
                Err(self.lose("what follows it is not a record; its Content-Length may be wrong"))
            };
            if let Some(response) = record.transpose() {
                return Ok(Some(response.map_err(|error| self.place(&error))));
            }
        }
        Ok(None)
    }

    /// Reads on from a record's first line to the end of its block.
    fn record(&mut self) -> io::Result<Result<Option<Response>>> {
        let Some(header) = Fields::read(&mut self.input)? else {
            return Ok(Err(self.lose("its header is cut short or too long")));
        };
        let Some(length) = header.get("Content-Length").and_then(|text| text.parse().ok()) else {
            return Ok(Err(self.lose("it has no valid Content-Length")));
        };
        self.input.stop_at_record(true);
        let mut block: Take<&mut dyn BufRead> = Read::take(&mut self.input, length);
        let response = Response::read(header, &mut block, &self.wanted)?;
        io::copy(&mut block, &mut io::sink())?;
        let is_whole = block.limit() == 0;
        self.input.stop_at_record(false);
        Ok(match is_whole {
            true => response,
            false if self.input.fill_buf()?.is_empty() => Err(damage("the file ends inside it")),
            false => Err(damage("it is shorter than its Content-Length says")),
        })
    }

    fn lose(&mut self, message: &str) -> Error {
        self.is_lost = true;
        damage(message)
    }

    fn place(&self, error: &Error) -> Error {
        match self.records {
            0 => Error::new(error.kind(), error.message()),
            number => Error::new(error.kind(), format!("WARC record {number}: {error}")),
        }
    }
}

/// For input that is already open.
impl<'r, R: Read + Send + 'r> From<Decompressed<R>> for Reader<'r> {
    fn from(content: Decompressed<R>) -> Reader<'r> {
        let wanted = Wanted {
            media_type: Box::new(|_| true),
            status: Box::new(|_| true),
            max_size: Limits::default().get(Limit::Size),
        };
        let (inflaters, input) = (content.inflaters(), Box::new(Buffered::new(content)));
        Reader { input, inflaters, wanted, records: 0, is_lost: false, has_ended: false }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Response, Error>;

    fn next(&mut self) -> Option<Result<Response, Error>> {
        if self.has_ended {
            return None;
        }
        self.next_response().unwrap_or_else(|error| {
            self.has_ended = true;
            Some(Err(self.place(&error.into())))
        })
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("records", &self.records).finish_non_exhaustive()
    }
}

fn damage(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Syntax, message)
}
