//! What every container gives, and what it is told to look for.

use crate::base::error::{Cause, Error, ErrorKind, Result};
use crate::base::limits::Limit;
use crate::dtd::Syntax;
use crate::jobs::open::origin::Origin;
use crate::jobs::open::warc::Response;

/// A container's documents, in order.
pub(in crate::jobs::open) type Parts = Box<dyn Iterator<Item = Result<Part>> + Send>;

/// One document of a container.
pub(in crate::jobs::open) struct Part {
    pub origin: Origin,
    pub body: Body,
}

pub(in crate::jobs::open) enum Body {
    /// A crawl's response, whose codings are still to be undone.
    Response(Response),
    Bytes(Vec<u8>),
    /// A JSON string, which is UTF-8 whatever the page declares.
    Text(Vec<u8>),
}

/// Which parts are documents, and how large they may be.
#[derive(Clone)]
pub(in crate::jobs::open) struct Wanted {
    pub syntax: Syntax,
    /// Empty if every status is wanted.
    pub statuses: Vec<u16>,
    pub page_size: u64,
    /// The limit on a container that must be held in memory.
    pub file_size: u64,
    pub html_key: String,
    pub url_key: String,
}

impl Wanted {
    pub fn has_status(&self, status: u16) -> bool {
        self.statuses.is_empty() || self.statuses.contains(&status)
    }

    /// Of a response with no type, only the body can tell.
    pub fn has_type(&self, media_type: &str) -> bool {
        match self.syntax {
            _ if media_type.is_empty() => true,
            Syntax::Xml => media_type.ends_with("/xml") || media_type.ends_with("+xml"),
            Syntax::Sgml => media_type == "text/html" || media_type.ends_with("/sgml"),
            _ => matches!(media_type, "text/html" | "application/xhtml+xml"),
        }
    }

    /// The part, unless its body could not be read or is too large. The error then names it.
    pub fn part(&self, origin: Origin, body: Result<Body>) -> Result<Part> {
        let body = body.and_then(|body| match &body {
            Body::Bytes(bytes) | Body::Text(bytes) if bytes.len() as u64 > self.page_size => {
                Err(Error::limit(Limit::Size, self.page_size))
            }
            _ => Ok(body),
        });
        match body {
            Ok(body) => Ok(Part { origin, body }),
            Err(error) => Err(error.within(origin.part().unwrap_or_default())),
        }
    }
}

/// Why a container, or one of its parts, cannot be read.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum PartError {
    #[error("this is not a MIME message")]
    NotMime,
    #[error("the message has more than {0} lines")]
    TooManyLines(usize),
    #[error("its {0} is damaged")]
    DamagedEncoding(&'static str),
    #[error("the message ends inside it")]
    CutShort,
    #[error("this is not a HAR file: {0}")]
    NotHar(String),
    #[error("the log does not hold the body of {0}")]
    NoBody(String),
    #[error("it is not the JSON that was expected: {0}")]
    BadJson(String),
    #[error("the file is in UTF-16, and JSON Lines must be UTF-8")]
    Utf16,
    #[error("it has no key `{key}`, only {}", others.join(", "))]
    NoKey { key: String, others: Vec<String> },
    #[error("`{0}` is not a string")]
    NotString(String),
    #[error("none of the first {0} lines holds a page, so the rest are not read")]
    NoPages(u64),
    #[error("this is not an EPUB: {0}")]
    NotEpub(String),
    #[error("it cannot be unpacked: {0}")]
    Packed(String),
    #[error("the book's manifest does not list it")]
    Unlisted,
    #[error("it is encrypted")]
    Encrypted,
}

impl Cause for PartError {
    fn kind(&self) -> ErrorKind {
        match self {
            PartError::TooManyLines(_) | PartError::Encrypted | PartError::Utf16 => {
                ErrorKind::Unsupported
            }
            _ => ErrorKind::Syntax,
        }
    }
}
