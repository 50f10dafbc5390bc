//! Why a policy does not load.

use crate::base::error::{Cause, Error, ErrorKind};
use crate::dtd::file::value::Entry;

#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("no built-in policy is named `{name}`; there are {names}")]
    UnknownPolicy { name: String, names: String },
    #[error("no policy may allow `{0}`, because it can run scripts or take over the page")]
    UnsafeElement(String),
    #[error("no policy may allow `{0}`, because parsers do not agree on what it holds")]
    UnsettledElement(String),
    #[error("`{name}` is not an element of HTML itself; its row is named \"{key}\"")]
    LacksNamespace { name: String, key: String },
    #[error("no policy may allow the attribute `{0}`, because it can be an event handler")]
    Handler(String),
    #[error("no policy may allow the attribute `{0}`, because it can run scripts or hide a URL")]
    UnsafeAttribute(String),
    #[error("no policy may allow `{0}:` URLs, because they run scripts")]
    ScriptScheme(String),
    #[error("a `data:` URL can hold a script; `data_images` allows those that are images")]
    DataScheme,
    #[error("`{0}` is not the name of a scheme, such as `https`")]
    BadScheme(String),
    #[error("`{0}` must be made of ASCII letters, digits, `-`, `_`, `.` and `:`")]
    BadName(String),
    #[error("`id_prefix` must be made of ASCII letters, digits, `-` and `_`")]
    BadPrefix,
}

impl Cause for Refusal {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Table
    }
}

impl Refusal {
    /// The error, on the line of `entry`.
    pub fn at(self, entry: Entry<'_>) -> Error {
        entry.error("").position().into_iter().fold(self.into(), Error::at)
    }
}
