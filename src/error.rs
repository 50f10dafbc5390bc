//! Why a job could not be done.

use std::{fmt, io};

use crate::diagnostic::Position;
use crate::limits::Limit;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure: its kind, a message that names the cause, and its place where it has one.
#[derive(Clone, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, thiserror::Error)]
struct Details {
    kind: ErrorKind,
    message: String,
    file: Option<String>,
    position: Option<Position>,
}

/// The sort of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Reading or writing failed.
    Io(io::ErrorKind),
    /// The input is past this limit.
    Limit(Limit),
    /// An encoding label is unknown, or XML's bytes are not in their encoding.
    Encoding,
    /// The input breaks a rule that has no repair, as XML that is not well formed does.
    Syntax,
    /// A table or a row is wrong.
    Table,
    /// The input needs a feature that pleach does not have.
    Unsupported,
    /// A selector is wrong or unsupported.
    Selector,
    /// An edit cannot be made.
    Edit,
    /// A tree cannot be written in the format asked for.
    Output,
    /// An argument or a call makes no sense, or none with the others.
    Usage,
    /// The markup is sound, but is not the data that a layer reads.
    Data,
}

impl Error {
    /// An error of the caller's own, such as a layer's or a resolver's.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        let message = message.into();
        Error(Box::new(Details { kind, message, file: None, position: None }))
    }

    #[cold]
    pub(crate) fn limit(limit: Limit, most: u64) -> Error {
        let message = format!("past the limit of {most} {}", limit.unit());
        Error::new(ErrorKind::Limit(limit), message)
    }

    /// Says where the cause is, unless the error already does.
    #[must_use]
    pub fn at(mut self, position: Position) -> Error {
        self.0.position.get_or_insert(position);
        self
    }

    /// Says which file holds the cause, unless the error already does.
    #[must_use]
    pub fn in_file(mut self, file: impl Into<String>) -> Error {
        self.0.file.get_or_insert_with(|| file.into());
        self
    }

    /// The sort of failure.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause alone, without file or position. Its wording may change.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file that holds the cause, where it is known.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line and column of the cause, where it has them.
    pub fn position(&self) -> Option<Position> {
        self.0.position
    }
}

/// Readable, since it is what a `main` that returns the error prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {:?}", self.kind(), self.to_string())
    }
}

impl fmt::Display for Details {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.position) {
            (Some(file), Some(position)) => write!(f, "{file}:{position}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(at)) => write!(f, "line {}, column {}: ", at.line(), at.column())?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}

impl From<io::Error> for Error {
    /// One of our errors that travelled through a reader or writer comes back as itself.
    fn from(error: io::Error) -> Error {
        error
            .downcast()
            .unwrap_or_else(|error| Error::new(ErrorKind::Io(error.kind()), error.to_string()))
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> io::Error {
        let kind = match error.kind() {
            ErrorKind::Io(kind) => kind,
            _ => io::ErrorKind::InvalidData,
        };
        io::Error::new(kind, error)
    }
}
