//! Why an edit was not made, where the job itself says so and not the tree or the source writer.

use crate::base::error::{Cause, ErrorKind};

/// The typed cause of an error, by which a front chooses its advice.
#[doc(hidden)]
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// It holds the name of the built-in extension that seems to fit.
    #[error("this seems to be a template in `{0}`, whose code the edit may break")]
    UnnamedLanguage(&'static str),
    #[error("HTML ignores the `/>` of this `{0}`, and other elements would match if it did not")]
    SlashDecidesMatches(String),
    #[error("{0}")]
    SomeUnwritten(String),
    #[error("the tag has `{new}` already, beside `{old}`")]
    NameTaken { old: String, new: String },
    #[error("the new value of `{0}` would be read with other code than it should hold")]
    ChangesCode(String),
    #[error("the value of `{0}` is a list or an object, which text beside it would make a string")]
    NotText(String),
    #[error("{0}")]
    BadMarkup(String),
    #[error("the expression finds something other than elements, and only those can be edited")]
    NotElements,
    #[error("the pattern `{pattern}` is wrong: {cause}")]
    BadPattern { pattern: String, cause: String },
    #[error(
        "the pattern has no group `{0}`; write `${{1}}x` for a group before a letter, and `$$` for a `$`"
    )]
    NoSuchGroup(String),
    #[error("write `${0}` for a group, and not `\\{0}`")]
    BackslashGroup(char),
}

impl Cause for Refusal {
    fn kind(&self) -> ErrorKind {
        match self {
            Refusal::NotElements => ErrorKind::Selector,
            Refusal::BadPattern { .. } | Refusal::NoSuchGroup(_) | Refusal::BackslashGroup(_) => {
                ErrorKind::Usage
            }
            _ => ErrorKind::Risk,
        }
    }
}
