//! Where a document came from.

use std::fmt;

/// What messages call input that has no path.
pub const UNNAMED_FILE: &str = "<stdin>";

/// The file of a document and, if that holds several, which of them it is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub(super) file: String,
    pub(super) part: Option<String>,
    pub(super) url: Option<String>,
    pub(super) status: Option<u16>,
    pub(super) date: Option<String>,
    pub(super) media_type: String,
    pub(super) charset: Option<String>,
    pub(super) is_truncated: bool,
}

impl Origin {
    /// The path of its file, or `<stdin>` for input that has none.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Its place in that file: `part 2` of a mail, `entry 2` of a browser's log, `line 2` of JSON
    /// Lines, or the path of a book's chapter.
    pub fn part(&self) -> Option<&str> {
        self.part.as_deref()
    }

    /// The URL that it was fetched from.
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref()
    }

    /// The HTTP status of the response.
    pub fn status(&self) -> Option<u16> {
        self.status
    }

    /// When it was fetched, as its file gives that.
    pub fn date(&self) -> Option<&str> {
        self.date.as_deref()
    }

    /// The media type in lower case and without parameters. It is empty where none is given.
    pub fn media_type(&self) -> &str {
        &self.media_type
    }

    /// The label of the encoding that its server or its file names.
    pub fn charset(&self) -> Option<&str> {
        self.charset.as_deref()
    }

    /// Whether a crawler says that it stored only the start.
    pub fn is_truncated(&self) -> bool {
        self.is_truncated
    }
}

/// Enough to find the document again: its file, and its URL or else its part.
impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.url().or(self.part()) {
            Some(within) => write!(f, "{}: {within}", self.file),
            None => f.write_str(&self.file),
        }
    }
}
