//! How to parse a file of which nothing is known but its name and its start.

use std::path::Path;

use super::{FileType, content};
use crate::parser::Parser;

/// The type that a file is taken to have, and whether its faults are to be repaired.
///
/// ```no_run
/// # #[cfg(feature = "compression")] {
/// use std::path::Path;
///
/// use pleach::files::{Choice, Decompressed};
///
/// let path = Path::new("news.rss.gz");
/// let mut content = Decompressed::open(path)?;
/// let doc = Choice::new(Some(path), content.peek()).parser().parse_reader(content)?;
/// # }
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Choice {
    file_type: FileType,
    recovers: bool,
    /// The built-in extension for the template language that the ending names.
    language: Option<&'static str>,
}

impl Choice {
    /// By the file's ending, else by the start of its content, else HTML.
    pub fn new(path: Option<&Path>, start: &[u8]) -> Choice {
        path.and_then(Choice::by_ending).or_else(|| Choice::by_content(start)).unwrap_or_default()
    }

    /// By the ending before any `.gz`, `.bz2` or `.zst`, in any letter case.
    pub fn by_ending(path: impl AsRef<Path>) -> Option<Choice> {
        Some(match unpacked_name(path.as_ref()).rsplit_once('.')?.1 {
            "html" | "htm" | "shtml" | "warc" => FileType::Html.into(),
            "xhtml" | "xht" => FileType::Xhtml.into(),
            "xml" => FileType::Xml.into(),
            "sgml" | "sgm" => FileType::Sgml.into(),
            "ofx" | "qfx" => FileType::Ofx.into(),
            "qbo" => Choice::recovering(FileType::Ofx),
            other => content::is_xml_format(other).then(|| Choice::recovering(FileType::Xml))?,
        })
    }

    /// XML if the bytes start with an XML declaration and a root other than `html`, or with the root
    /// of another vocabulary, and OFX if they start with its header. The first 64 KB are enough.
    pub(crate) fn by_content(start: &[u8]) -> Option<Choice> {
        content::file_type(start).map(Choice::recovering)
    }

    /// By a server's `Content-Type`, without its parameters.
    #[cfg(feature = "toml")]
    pub(crate) fn by_media_type(media_type: &str) -> Option<Choice> {
        match &*media_type.to_ascii_lowercase() {
            "text/html" => Some(FileType::Html.into()),
            "application/xhtml+xml" => Some(FileType::Xhtml.into()),
            other if other.ends_with("/xml") || other.ends_with("+xml") => {
                Some(Choice::recovering(FileType::Xml))
            }
            _ => None,
        }
    }

    fn recovering(file_type: FileType) -> Choice {
        Choice { file_type, recovers: true, language: None }
    }

    #[cfg(feature = "toml")]
    pub(super) fn in_language(self, language: Option<&'static str>) -> Choice {
        Choice { language, ..self }
    }

    #[cfg(feature = "toml")]
    pub(super) fn language(self) -> Option<&'static str> {
        self.language
    }

    /// What the file is taken to hold.
    pub fn file_type(self) -> FileType {
        self.file_type
    }

    /// Whether to [recover](Parser::recover). That is so where the type is inferred, and not where
    /// an ending names it outright, as `.xml` does.
    pub fn recovers(self) -> bool {
        self.recovers
    }

    /// A parser with the type's table. For another table, or rows on top, start from
    /// [`FileType::dtd`] and [`Choice::recovers`].
    pub fn parser(self) -> Parser {
        Parser::new(&self.file_type.dtd()).recover(self.recovers)
    }
}

/// A type that is known, and so is read strictly.
impl From<FileType> for Choice {
    fn from(file_type: FileType) -> Choice {
        Choice { file_type, recovers: false, language: None }
    }
}

/// A file's name in lower case, without the endings of compression.
pub(super) fn unpacked_name(path: &Path) -> String {
    let mut name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    while let Some((stem, "gz" | "bz2" | "zst")) = name.rsplit_once('.') {
        name.truncate(stem.len());
    }
    name
}
