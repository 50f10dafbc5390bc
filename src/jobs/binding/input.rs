//! What a document was parsed from, which is enough to parse it again.

use std::borrow::Cow;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::Limit;
use crate::parser::Parser;
use crate::tree::Document;

const MARK: &str = "\u{FEFF}";

/// What a document is made from.
pub enum Markup<'a> {
    Text(String),
    Bytes(Cow<'a, [u8]>),
}

/// What a document needs beside its own text, to know its input.
pub enum Kept {
    /// Its text is its input, after a byte order mark or not.
    Text {
        has_mark: bool,
    },
    Bytes(Vec<u8>),
    /// It has no input of its own, as a match of a stream has none.
    Nothing,
}

impl Markup<'_> {
    pub fn parse(self, parser: &Parser) -> Result<(Document, Kept)> {
        match self {
            Markup::Text(text) => {
                let kept = Kept::Text { has_mark: text.starts_with(MARK) };
                Ok((parser.parse_string(text)?, kept))
            }
            Markup::Bytes(bytes) => {
                let document = parser.parse_bytes(&bytes)?;
                let kept = Kept::of(&document, bytes);
                Ok((document, kept))
            }
        }
    }

    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Markup::Text(text) => text.as_bytes(),
            Markup::Bytes(bytes) => bytes,
        }
    }
}

impl Kept {
    pub fn of(document: &Document, input: Cow<'_, [u8]>) -> Kept {
        match document.encoding().is_none_or(|it| it.name() == "UTF-8" && !it.is_malformed()) {
            true => Kept::Text { has_mark: input.starts_with(MARK.as_bytes()) },
            false => Kept::Bytes(input.into()),
        }
    }

    /// What `document` was parsed from.
    pub fn markup(&self, document: &Document) -> Option<Markup<'_>> {
        Some(match *self {
            Kept::Text { has_mark } => {
                let text = [if has_mark { MARK } else { "" }, document.original_text()].concat();
                match document.encoding() {
                    Some(_) => Markup::Bytes(text.into_bytes().into()),
                    None => Markup::Text(text),
                }
            }
            Kept::Bytes(ref bytes) => Markup::Bytes(bytes.into()),
            Kept::Nothing => return None,
        })
    }

    /// Has `document` keep what it needs to be written as its source. It must not be edited yet.
    pub fn keep_source(&self, parser: &Parser, document: &mut Document) -> Result<()> {
        let input = self.markup(document);
        input.map_or(Ok(()), |input| parser.keep_source_of(document, input.as_bytes()))
    }

    /// A twin of `document` to check. An ordinary parse spends nothing on diagnostics, so this
    /// parses the input again with them. The twin of an edited document has the edited tree.
    pub fn with_diagnostics(
        &self,
        parser: Parser,
        document: &Document,
        is_edited: bool,
    ) -> Result<Document> {
        let lack = || Error::new(ErrorKind::Usage, "only a whole document can be checked");
        let (parsed, _) =
            self.markup(document).ok_or_else(lack)?.parse(&parser.diagnostics(true))?;
        if !is_edited {
            return Ok(parsed);
        }
        let mut twin = document.clone();
        twin.store.take_log(parsed.store);
        twin.findings = parsed.findings;
        // A document that was saved and loaded has forgotten that it was edited.
        twin.revision.edits += 1;
        Ok(twin)
    }
}

/// Refuses an input of at least so many bytes if it is too large, before anything has copied it.
pub fn check_length(parser: &Parser, length: u64) -> Result<()> {
    let most = parser.limits.get(Limit::Size);
    if length > most { Err(Error::limit(Limit::Size, most)) } else { Ok(()) }
}
