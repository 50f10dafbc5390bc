//! Why a field is refused or cannot be read, and why one gave less than it might have.

use std::fmt;

use crate::base::error::{Cause, Error, ErrorKind};

#[derive(Debug, thiserror::Error)]
pub(super) enum RecordFault {
    #[error("a field needs a name")]
    Nameless,
    #[error("two fields are named `{0}`")]
    NameTaken(String),
    #[error("expected the name of one attribute after `@`, and nothing more")]
    AttributeName,
    #[error(
        "a field ends in `@NAME`, `::text`, `::own-text`, `::raw`, `::html`, `::markdown`, `::url`, \
         `::re(PATTERN)` or `::number`, not `{0}`"
    )]
    UnknownEnding(String),
    #[error("`{0}` cannot follow the ending before it")]
    MisplacedEnding(String),
    #[error("no `)` closes `::re(`")]
    UnclosedPattern,
    #[cfg(not(all(feature = "xpath", feature = "url")))]
    #[error("`::{ending}` needs the feature `{feature}`")]
    NeedsFeature { ending: &'static str, feature: &'static str },
    #[error("field `{name}`: `{piece}` looks outside the match, which is all that a stream holds")]
    LooksOutside { name: String, piece: String },
    #[cfg(feature = "xpath")]
    #[error("the match is a computed value, and has no fields")]
    ComputedMatch,
    #[error("only a table has rows")]
    NoTable,
    #[error("the button is not one that submits this form")]
    NoSubmitter,
}

impl Cause for RecordFault {
    fn kind(&self) -> ErrorKind {
        use RecordFault::*;

        match self {
            AttributeName | UnknownEnding(_) | MisplacedEnding(_) | UnclosedPattern => {
                ErrorKind::Selector
            }
            LooksOutside { .. } => ErrorKind::Selector,
            _ => ErrorKind::Usage,
        }
    }
}

/// An error in reading one field. The fronts look inside it in order to give their advice.
#[doc(hidden)]
#[derive(Debug, thiserror::Error)]
#[error("field `{name}`: {}", error.message())]
pub struct InField {
    pub(super) name: String,
    pub error: Error,
}

impl Cause for InField {
    fn kind(&self) -> ErrorKind {
        self.error.kind()
    }
}

/// Why a field that matched has no value, or an unfinished one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldDoubt {
    pub(super) field: Box<str>,
    pub(super) text: Box<str>,
    pub(super) cause: Unfinished,
}

/// The cause of a [`FieldDoubt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unfinished {
    /// `::number` found no digits.
    #[error("holds no number")]
    NoNumber,
    /// `::number` found numbers that differ, as in `4 of 5`.
    #[error("holds more than one number; put `::re(PATTERN)` before `::number` to choose one")]
    SeveralNumbers,
    /// `::number` found `1,299`, and the page's language does not settle it.
    #[error("may have thousands or decimals, and the page's language does not settle which")]
    UnclearSeparator,
    /// `::number` found `- $5` or `($5)`.
    #[error("may or may not be negative")]
    UnclearSign,
    /// `::number` found `1.2k` or `3 million`.
    #[error("is counted in thousands, millions or the like")]
    Scaled,
    /// `::number` found digits that are grouped as no number is, as in `1.2.2024`.
    #[error("is not written as a number is")]
    Malformed,
    /// `::number` found more digits than a number can hold exactly.
    #[error("has too many digits to be held exactly")]
    TooLong,
    /// `::url` gave the URL as it was written.
    #[error("stays relative, since the document's own URL is not known")]
    NoBase,
}

impl FieldDoubt {
    /// The field's name.
    pub fn field(&self) -> &str {
        &self.field
    }

    /// What kept the value from being finished.
    pub fn cause(&self) -> Unfinished {
        self.cause
    }
}

impl fmt::Display for FieldDoubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "field `{}`: `{}` {}", self.field, self.text, self.cause)
    }
}
