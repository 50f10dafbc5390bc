//! Signs that a document was not read as its user meant.

use std::fmt;

use indexmap::IndexMap;

use super::choice::Choice;
use super::file_type::FileType;
use crate::base::diagnostic::{Diagnostic, Position};
use crate::input::{Encoding, EncodingSource};
use crate::tree::{Document, Node};

/// A sign that a document's tree is not what its user wants. Its text names the sign, and leaves
/// the advice to the program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// The bytes seem to be UTF-16 with no byte order mark. It holds the likely label.
    UnmarkedUtf16(&'static str),
    /// The document declares the encoding of this name, but its bytes are plainly UTF-8.
    ContradictedEncoding(&'static str),
    /// Some bytes are not valid in the encoding of this name.
    MalformedBytes(&'static str),
    /// Nothing names an encoding, and this one is a guess.
    GuessedEncoding(&'static str),
    /// It was parsed as HTML, but starts as a file of this type does.
    OtherType(FileType),
    /// A tag such as `<title/>` does not end in HTML, and has taken markup for its text.
    SwallowedMarkup {
        /// The element's name.
        element: String,
        /// The line of its tag.
        line: u64,
    },
    /// Tags such as `<tr>` were dropped, because no table holds them.
    DroppedTableParts,
    /// The file's ending names this template language, whose code cannot be told from markup.
    UnreadableLanguage(&'static str),
    /// The crawler stored only the start of the page.
    Truncated,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Doubt::UnmarkedUtf16(_) => write!(f, "it looks like UTF-16 with no byte order mark"),
            Doubt::ContradictedEncoding(name) => {
                write!(f, "read as {name}, as it declares, but it looks like UTF-8")
            }
            Doubt::MalformedBytes(name) => {
                write!(f, "some bytes are not valid {name} and became U+FFFD")
            }
            Doubt::GuessedEncoding(name) => {
                write!(f, "it declares no encoding, and {name} is a guess")
            }
            Doubt::OtherType(FileType::Ofx) => {
                write!(f, "this looks like OFX, but was parsed as HTML")
            }
            Doubt::OtherType(_) => write!(f, "this looks like XML, but was parsed as HTML"),
            Doubt::SwallowedMarkup { element, line } => write!(
                f,
                "`<{element}/>` on line {line} does not end in HTML, and took the markup after it \
                 for its text"
            ),
            Doubt::DroppedTableParts => {
                write!(f, "tags such as <tr> were dropped, since no table holds them")
            }
            Doubt::UnreadableLanguage(name) => {
                write!(f, "{name} is read as plain HTML, so its code may be taken for markup")
            }
            Doubt::Truncated => write!(f, "the crawler stored only its start"),
        }
    }
}

impl Doubt {
    /// The doubt that an encoding raises, if any. It is the only one that a stream can have.
    pub fn of_encoding(encoding: Encoding) -> Option<Doubt> {
        let name = encoding.name();
        if encoding.looks_like_utf8() {
            Some(Doubt::ContradictedEncoding(name))
        } else if encoding.is_malformed() {
            Some(Doubt::MalformedBytes(name))
        } else {
            let is_guess = encoding.source() == EncodingSource::Guess && name != "UTF-8";
            is_guess.then_some(Doubt::GuessedEncoding(name))
        }
    }

    pub(super) fn of_bytes(document: &Document) -> Option<Doubt> {
        let encoding = document.encoding()?;
        match document.original_text().as_bytes() {
            [0, _, 0, _, ..] => Some(Doubt::UnmarkedUtf16("utf-16be")),
            [_, 0, _, 0, ..] => Some(Doubt::UnmarkedUtf16("utf-16le")),
            _ => Doubt::of_encoding(encoding),
        }
    }

    /// An ending or a server has said HTML, but the content says otherwise.
    pub(super) fn of_type(document: &Document) -> Option<Doubt> {
        document.root_element().filter(|root| root.is_implied())?;
        Some(Doubt::OtherType(Choice::by_content(document.original_text().as_bytes())?.file_type()))
    }

    /// XHTML writes `<title/>` and `<script/>`, after which HTML takes markup for their text. Such
    /// an element stands in the head, or else has taken all that follows it.
    pub(super) fn of_raw_text(document: &Document) -> Option<Doubt> {
        let root = document.root_element()?;
        let in_head = root.children().take(1).flat_map(Node::children);
        let last_ones = std::iter::successors(Some(root), |node| node.last_child());
        let found = in_head.chain(last_ones).find(|&node| has_taken_markup(node) == Some(true))?;
        Some(Doubt::SwallowedMarkup {
            element: found.name()?.into(),
            line: found.position()?.line(),
        })
    }
}

fn has_taken_markup(element: Node<'_>) -> Option<bool> {
    let text = element.first_child().filter(|child| !child.is_element())?;
    let tag_length = text.span()?.start().checked_sub(element.span()?.start())?;
    Some(
        element.source()?.get(..tag_length as usize)?.ends_with("/>")
            && matches!(&*element.row()?.content(), "cdata" | "rcdata")
            && text.value()?.contains('<'),
    )
}

/// The first diagnostic of each code, with its position and the number of those that follow it.
///
/// A parser that was not asked for diagnostics still reports its repairs of XML, and what it left
/// out, such as an entity that it may not read. A front warns of each such code once.
pub fn omissions(document: &Document) -> Vec<(&Diagnostic, Option<Position>, u64)> {
    let mut by_code = IndexMap::new();
    for each in document.diagnostics() {
        by_code.entry(each.code()).and_modify(|(_, more)| *more += 1).or_insert((each, 0));
    }
    let firsts = by_code.into_values();
    firsts.map(|(first, more)| (first, document.position(first.span()), more)).collect()
}
