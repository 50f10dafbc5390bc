//! Has a document keep what it needs to be written as its source.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::Parser;
use crate::dtd::rule::Rule;
use crate::tree::Document;
use crate::tree::record::{KeptInput, Parse, Record, Settings};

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
        if self.keeps_source {
            self.start_record(&mut document, input);
        }
        document
    }

    pub(crate) fn start_record(&self, document: &mut Document, input: &[u8]) {
        let input = if document.is_read_as_it_is() {
            KeptInput::Text { has_mark: input.len() > document.original_text().len() }
        } else {
            KeptInput::Bytes(input.to_vec())
        };
        let Parser { dtd, fragment, context, recover, resolver, location, .. } = self.clone();
        let resolver = AssertUnwindSafe(resolver);
        let settings = Settings { dtd, fragment, context, recover, resolver, location };
        let parse = Arc::new(Parse { arena: document.arena.clone(), input, settings });
        let (arrivals, emptied) = Default::default();
        document.record = Some(Record { parse, arrivals, emptied });
    }

    /// A parser that reads text as this document's was read.
    pub(crate) fn like_that_of(document: &Document, settings: &Settings) -> Parser {
        Parser {
            limits: document.store.limits().clone(),
            scripting: document.scripting,
            namespaces: document.has_namespaces,
            fragment: settings.fragment,
            context: settings.context.clone(),
            recover: settings.recover,
            resolver: settings.resolver.clone(),
            location: settings.location.clone(),
            ..Parser::new(&settings.dtd)
        }
    }

    /// A parser that reads other text as this HTML document's was read, and reports as much. The
    /// document need not have kept its source.
    pub(crate) fn for_variants_of(document: &Document) -> Parser {
        Parser {
            limits: document.store.limits().clone(),
            diagnostics: true,
            ignored: document.store.ignored().to_vec(),
            scripting: document.scripting,
            fragment: document.root_element().is_none_or(|root| root.rule() != Some(Rule::Root)),
            context: document.findings.context.clone(),
            ..Parser::new(document.dtd())
        }
    }
}

impl Document {
    /// Whether its text is its input, but for a byte order mark.
    pub(crate) fn is_read_as_it_is(&self) -> bool {
        self.encoding.is_none_or(|it| it.name() == "UTF-8" && !it.is_malformed())
    }
}
