//! Has a document keep what it needs to be written as its source.

use super::Parser;
use crate::base::error::{Error, ErrorKind};
use crate::input::EncodingSource;
use crate::tree::Document;
use crate::tree::edit::record::Input;

impl Parser {
    /// Whether documents keep what [`Format::Source`](crate::Format::Source) needs: a copy of
    /// their nodes and, unless those are UTF-8, of their bytes. Off by default, and then it costs
    /// nothing.
    pub fn keep_source(mut self, wanted: bool) -> Parser {
        self.keeps_source = wanted;
        self
    }

    /// As [`Parser::keep_source`], for one document that this parser has made from `input`. It is
    /// for a program that learns only later whether it will edit.
    ///
    /// ```
    /// let (parser, page) = (pleach::Parser::default(), "<P>Tea");
    /// let mut doc = parser.parse(page)?;
    /// parser.keep_source_of(&mut doc, page.as_bytes())?;
    /// let p = doc.root().descendants().find(|node| node.name() == Some("p")).unwrap().id();
    /// doc.set_text(p, "Milk")?;
    /// assert_eq!(doc.root().render(pleach::Format::Source)?, "<P>Milk");
    /// assert!(parser.keep_source_of(&mut doc, page.as_bytes()).is_err());
    /// # Ok::<(), pleach::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Usage`] if the document has been edited, or was read as UTF-8 from other text.
    pub fn keep_source_of(&self, document: &mut Document, input: &[u8]) -> Result<(), Error> {
        let is_other = is_read_as_it_is(document)
            && input.strip_suffix(document.original_text().as_bytes()).is_none();
        if is_other || document.revision.edits > 0 || document.arena.len() > document.parsed {
            let message = "the document is not as this input was parsed";
            return Err(Error::new(ErrorKind::Usage, message));
        }
        self.start_record(document, input);
        Ok(())
    }

    /// `input` is all that the document was parsed from.
    pub(super) fn with_record(&self, mut document: Document, input: &[u8]) -> Document {
        if self.keeps_source {
            self.start_record(&mut document, input);
        }
        document
    }

    fn start_record(&self, document: &mut Document, input: &[u8]) {
        let encoding = document.encoding;
        let kept = if is_read_as_it_is(document) {
            Input::Text { has_mark: input.len() > document.store.source().text.len() }
        } else {
            Input::Bytes(input.to_vec())
        };
        // A guess must not change with the text. A declaration may, if an edit changes it.
        let label = match encoding {
            None => Some("UTF-8"),
            Some(it) => Some(it.name()).filter(|_| it.source() == EncodingSource::Guess),
        };
        let parser = self.clone().diagnostics(false).keep_source(true);
        let parser = label.into_iter().fold(parser, Parser::encoding);
        document.start_record(kept, Box::new(move |bytes| parser.parse_bytes(bytes)));
    }
}

/// Whether its text is its input, but for a byte order mark.
fn is_read_as_it_is(document: &Document) -> bool {
    document.encoding.is_none_or(|it| it.name() == "UTF-8" && !it.is_malformed())
}
