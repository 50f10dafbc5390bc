//! Why a job could not be done.

use std::panic::AssertUnwindSafe;
use std::str::FromStr;
use std::sync::Arc;
use std::{fmt, io};

use crate::base::diagnostic::Position;
use crate::base::limits::Limit;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure: its kind, a message that names the cause, and its place where it has one.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    file: Option<String>,
    position: Option<Position>,
    /// The typed value behind the message. It is only ever read, so no panic can leave it half
    /// changed.
    cause: Option<Arc<AssertUnwindSafe<Box<dyn std::error::Error + Send + Sync>>>>,
}

/// One module's reasons for failing, as a `thiserror` enum. `?` turns it into an [`Error`].
///
/// Its message names the cause and gives no advice, because each front has its own flags to offer.
#[doc(hidden)]
pub trait Cause: std::error::Error + Send + Sync + 'static {
    fn kind(&self) -> ErrorKind;
}

impl<C: Cause> From<C> for Error {
    #[cold]
    fn from(cause: C) -> Error {
        let mut error = Error::new(cause.kind(), cause.to_string());
        error.0.cause = Some(Arc::new(AssertUnwindSafe(Box::new(cause))));
        error
    }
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
    /// An edit may break a template, or would change how the rest of its file is read.
    Risk,
}

/// Ends the message with a front's own advice, which brings its own punctuation.
pub fn advise(mut error: Error, advice: &str) -> Error {
    error.0.message += advice;
    error
}

impl Error {
    /// An error of the caller's own, such as a layer's or a resolver's.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        let message = message.into();
        Error(Box::new(Details { kind, message, file: None, position: None, cause: None }))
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

    /// Starts the message with the part of a file that holds the cause, such as `line 7`.
    pub(crate) fn within(mut self, part: &str) -> Error {
        self.0.message = format!("{part}: {}", self.0.message);
        self
    }

    /// The sort of failure.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The typed cause, if it is a `C`.
    #[doc(hidden)]
    pub fn typed<C: std::error::Error + 'static>(&self) -> Option<&C> {
        self.0.cause.as_ref()?.0.downcast_ref()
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

/// The source of an [`ErrorKind::Io`] is its [`io::Error`].
impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.typed::<io::Error>()?)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file(), self.position()) {
            (Some(file), Some(position)) => write!(f, "{file}:{position}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(at)) => write!(f, "line {}, column {}: ", at.line(), at.column())?,
            (None, None) => {}
        }
        f.write_str(self.message())
    }
}

impl From<io::Error> for Error {
    /// One of our errors that travelled through a reader or writer comes back as itself.
    fn from(error: io::Error) -> Error {
        error.downcast().unwrap_or_else(|source| {
            let mut error = Error::new(ErrorKind::Io(source.kind()), source.to_string());
            error.0.cause = Some(Arc::new(AssertUnwindSafe(Box::new(source))));
            error
        })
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

/// The choice of this name, in any letter case. `sort` says what they are.
pub(crate) fn choose<T>(
    sort: &str,
    name: &str,
    choices: impl Iterator<Item = (&'static str, T)> + Clone,
) -> Result<T> {
    let chosen = choices.clone().find(|(each, _)| each.eq_ignore_ascii_case(name.trim()));
    chosen.map(|(_, choice)| choice).ok_or_else(|| {
        let names = choices.map(|(name, _)| name).collect::<Vec<_>>().join(", ");
        Error::new(ErrorKind::Usage, format!("no {sort} is named `{name}`; there are {names}"))
    })
}

/// By its [name](Limit::name), in any letter case.
impl FromStr for Limit {
    type Err = Error;

    fn from_str(name: &str) -> Result<Limit> {
        choose("limit", name, Limit::ALL.iter().map(|&limit| (limit.name(), limit)))
    }
}
