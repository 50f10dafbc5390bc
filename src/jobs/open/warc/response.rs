//! One stored HTTP response.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, BufRead, Take};

use super::body::{self, Bounds};
use super::damage;
use super::fields::{self, Fields};
use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::jobs::open::media_type;

/// Which records give a response.
pub(super) struct Wanted<'r> {
    pub media_type: Box<dyn Fn(&str) -> bool + Send + 'r>,
    pub status: Box<dyn Fn(u16) -> bool + Send + 'r>,
    pub max_size: u64,
}

/// An HTTP response as a crawler stored it. It owns its data, so another thread can decode it.
#[derive(Clone)]
pub struct Response {
    record: Fields,
    status: u16,
    headers: Fields,
    media_type: String,
    charset: Option<String>,
    stored: Vec<u8>,
    max_size: u64,
}

impl Response {
    /// Reads as much of a record's block as it takes to have the response, or to know that there
    /// is none to give.
    pub(super) fn read(
        record: Fields,
        block: &mut Take<&mut dyn BufRead>,
        wanted: &Wanted<'_>,
    ) -> io::Result<Result<Option<Response>>> {
        let is = |kind| record.get("WARC-Type").is_some_and(|it| it.eq_ignore_ascii_case(kind));
        let head = match block.limit() {
            1.. if is("response") && holds_http(&record) => head(block)?,
            1.. if is("resource") => Some((200, record.only("Content-Type"))),
            _ => return Ok(Ok(None)),
        };
        let Some((status, headers)) = head else {
            return Ok(Err(damage("it has no sound HTTP header").in_file(url(&record))));
        };
        let (media_type, charset) = media_type::extract(headers.all("Content-Type"));
        if !(wanted.media_type)(&media_type) || !(wanted.status)(status) {
            return Ok(Ok(None));
        }
        let max_size = wanted.max_size;
        if block.limit() > max_size {
            return Ok(Err(Error::limit(Limit::Size, max_size).in_file(url(&record))));
        }
        // The stated length is not trusted with more memory than an ordinary page needs.
        let mut stored = Vec::with_capacity(block.limit().min(4 << 20) as usize);
        // `read_to_end` would first fill it with zeros, on the one thread that reads a crawl.
        loop {
            let bytes = match block.fill_buf() {
                Ok([]) => break,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            if let Err(error) = stored.try_reserve(bytes.len()) {
                // The file is still sound, and the next record may fit.
                return Ok(Err(Error::from(io::Error::from(error)).in_file(url(&record))));
            }
            stored.extend_from_slice(bytes);
            let length = bytes.len();
            block.consume(length);
        }
        Ok(Ok(Some(Response { record, status, headers, media_type, charset, stored, max_size })))
    }

    /// The URL that was fetched.
    pub fn url(&self) -> &str {
        url(&self.record)
    }

    /// The HTTP status, such as 200.
    pub fn status(&self) -> u16 {
        self.status
    }

    /// The value of an HTTP header, in any letter case. Of several, it is the last.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)
    }

    /// The value of a field of the WARC record, such as `WARC-Date`, in any letter case.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.record.get(name)
    }

    /// The `Content-Type` in lower case and without parameters, such as `text/html`. It is empty
    /// if the server sent none.
    pub fn media_type(&self) -> &str {
        &self.media_type
    }

    /// The `charset` in the `Content-Type`, if it names an encoding. Give it to
    /// [`Parser::encoding`](crate::Parser::encoding).
    pub fn charset(&self) -> Option<&str> {
        self.charset.as_deref()
    }

    /// Whether the crawler says that this record holds only the start of the body.
    pub fn is_truncated(&self) -> bool {
        self.field("WARC-Truncated").or(self.field("WARC-Segment-Number")).is_some()
    }

    /// The body, with `chunked`, `gzip`, `deflate`, `br` and `zstd` undone. Of a truncated one, it
    /// is as much as can be decoded.
    ///
    /// # Errors
    ///
    /// If the body is damaged, is in another coding, or grows past
    /// [`Reader::max_size`](super::Reader::max_size).
    pub fn body(&self) -> Result<Cow<'_, [u8]>, Error> {
        let bounds = Bounds { max_size: self.max_size, may_be_cut: self.is_truncated() };
        let lists =
            self.headers.all("Content-Encoding").chain(self.headers.all("Transfer-Encoding"));
        body::decode(&self.stored, lists.flat_map(|list| list.split(',')), bounds)
    }

    #[cfg(feature = "files")]
    pub(crate) fn stored_length(&self) -> u64 {
        self.stored.len() as u64
    }

    /// The body as it is in the file.
    #[cfg(feature = "files")]
    pub(crate) fn into_stored(self) -> Vec<u8> {
        self.stored
    }
}

/// WARC 1.0's grammar put angle brackets around it, and wget follows that.
fn url(record: &Fields) -> &str {
    let uri = record.get("WARC-Target-URI").unwrap_or_default();
    uri.strip_prefix('<').and_then(|uri| uri.strip_suffix('>')).unwrap_or(uri)
}

/// A `response` may also be one of DNS or FTP. A URL with no scheme is taken to be HTTP's.
fn holds_http(record: &Fields) -> bool {
    let starts = |text: &str, start: &str| {
        text.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
    };
    starts(url(record), "http")
        || record.get("Content-Type").is_some_and(|it| starts(it, "application/http"))
        || !url(record).contains(':')
}

/// The status and headers of the final response, which may follow a `100 Continue`.
fn head(block: &mut Take<&mut dyn BufRead>) -> io::Result<Option<(u16, Fields)>> {
    while let Some(line) = fields::line(block)? {
        let mut words = line.split_ascii_whitespace();
        let is_http = words.next().is_some_and(|version| version.starts_with("HTTP/"));
        let Some(status) = words.next().and_then(|word| word.parse().ok()).filter(|_| is_http)
        else {
            break;
        };
        let headers = Fields::read(block)?;
        if status >= 200 || block.limit() == 0 {
            return Ok(headers.map(|headers| (status, headers)));
        }
    }
    Ok(None)
}

impl fmt::Debug for Response {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Response")
            .field("url", &self.url())
            .field("status", &self.status)
            .field("media_type", &self.media_type)
            .finish_non_exhaustive()
    }
}
