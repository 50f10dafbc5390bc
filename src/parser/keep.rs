//! Has a document keep what it needs to be written as its source.

use super::Parser;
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

    /// `input` is all that the document was parsed from.
    pub(super) fn with_record(&self, mut document: Document, input: &[u8]) -> Document {
        if !self.keeps_source {
            return document;
        }
        let encoding = document.encoding;
        let kept = if encoding.is_none_or(|it| it.name() == "UTF-8" && !it.is_malformed()) {
            Input::Text { has_mark: input.len() > document.store.source().text.len() }
        } else {
            Input::Bytes(input.to_vec())
        };
        // A guess must not change with the text. A declaration may, if an edit changes it.
        let label = match encoding {
            None => Some("UTF-8"),
            Some(it) => Some(it.name()).filter(|_| it.source() == EncodingSource::Guess),
        };
        let parser = label.into_iter().fold(self.clone().diagnostics(false), Parser::encoding);
        document.start_record(kept, Box::new(move |bytes| parser.parse_bytes(bytes)));
        document
    }
}
