//! Keeps the events of the elements that are being taken, and builds a document of each.

use super::Event;
use crate::diagnostic::{Diagnostic, LineCounter, Span};
use crate::dtd::quirks::QuirksMode;
use crate::error::{Error, Result};
use crate::limits::Limit;
use crate::sink::findings::Findings;
use crate::sink::{Place, Sink};
use crate::store::Store;
use crate::store::names::{NameId, Names, NamespaceId};
use crate::store::sources::Source;
use crate::store::token::{
    AttributeRange, Extent, Payload, RawAttribute, RawToken, Slice, TokenKind,
};
use crate::store::view::Tag;
use crate::tree::Document;
use crate::tree::builder::TreeBuilder;

/// Elements that are taken inside one another share one recording.
#[derive(Default)]
pub(super) struct Recording {
    /// The elements being taken, the innermost last.
    takes: Vec<Take>,
    depth: usize,
    /// Their names are the stream's; their data is in `texts` and `attributes`.
    tokens: Vec<(RawToken, Option<Span>)>,
    texts: String,
    attributes: Vec<RawAttribute>,
    diagnostics: Vec<Diagnostic>,
    /// What has left the window since the recording began, and the offset of its first byte.
    source: String,
    source_start: u64,
}

#[derive(Default)]
struct Take {
    /// The recording's depth outside the element.
    depth: usize,
    first_token: usize,
    first_diagnostic: usize,
    start: u64,
    lines_before: LineCounter,
}

impl Recording {
    #[inline(always)]
    pub fn is_on(&self) -> bool {
        !self.takes.is_empty()
    }

    /// Whether the innermost element being taken is whole.
    #[inline(always)]
    pub fn has_ended(&self) -> bool {
        self.takes.last().is_some_and(|take| take.depth == self.depth)
    }

    /// Starts on the element whose start tag has just been delivered.
    pub fn start(&mut self, store: &Store, tag: Tag<'_>) -> Result<()> {
        let written = tag.span().filter(|span| span.source() == 0);
        let start = written.map_or(store.source().dropped, Span::start);
        if !self.is_on() {
            self.source_start = start;
            self.add(store, Event::Start(tag))?;
        }
        let start = start.max(self.source_start);
        self.takes.push(Take {
            depth: self.depth - 1,
            first_token: self.tokens.len() - 1,
            first_diagnostic: self.diagnostics.len(),
            start,
            lines_before: store.source().lines_before(start).unwrap_or_default(),
        });
        Ok(())
    }

    /// The first `length` bytes are about to leave the window.
    pub fn keep(&mut self, window: &Source, length: usize) {
        if self.is_on() {
            let leaving = window.get(self.source_end(), window.dropped + length as u64);
            self.source.push_str(leaving.unwrap_or_default());
        }
    }

    fn source_end(&self) -> u64 {
        self.source_start + self.source.len() as u64
    }

    #[inline(never)]
    pub fn add(&mut self, store: &Store, event: Event<'_>) -> Result<()> {
        let (kind, name, data): (_, _, Payload) = match event {
            Event::Start(tag) => {
                self.depth += 1;
                let all =
                    tag.attributes().map(|each| (each.name(), each.value(), each.raw.namespace));
                (TokenKind::StartTag, tag.token.name, self.write_attributes(all).into())
            }
            Event::End(_) => {
                self.depth = self.depth.saturating_sub(1);
                (TokenKind::EndTag, 0, Payload::EMPTY)
            }
            Event::Text(text) | Event::Cdata(text) => {
                (TokenKind::Text, 0, self.write(text.as_str()).into())
            }
            Event::Comment(text) => (TokenKind::Comment, 0, self.write(text.as_str()).into()),
            Event::Instruction(instruction) => {
                let pair = (instruction.target(), instruction.data(), 0);
                (TokenKind::Instruction, 0, self.write_attributes([pair]).into())
            }
            Event::Diagnostic(diagnostic, _) => return self.add_diagnostic(store, diagnostic),
            Event::Directive(_) | Event::EndOfInput => return Ok(()),
        };
        let token = RawToken { name, ..RawToken::new(kind, data, Extent::NONE) };
        let span = event.span().filter(|span| span.source() == 0);
        self.tokens.push((token, span));
        let written = span.map_or(0, |span| span.end().saturating_sub(self.source_start));
        let most = store.limits().get(Limit::Size);
        if written.max(self.texts.len() as u64) > most {
            return Err(Error::limit(Limit::Size, most));
        }
        Ok(())
    }

    fn add_diagnostic(&mut self, store: &Store, diagnostic: &Diagnostic) -> Result<()> {
        let most = store.limits().get(Limit::Diagnostics);
        if self.diagnostics.len() as u64 >= most {
            return Err(Error::limit(Limit::Diagnostics, most));
        }
        self.diagnostics.push(diagnostic.clone());
        Ok(())
    }

    fn write(&mut self, text: &str) -> Slice {
        self.texts.push_str(text);
        Slice::new(self.texts.len() - text.len(), self.texts.len())
    }

    fn write_attributes<'a>(
        &mut self,
        attributes: impl IntoIterator<Item = (&'a str, &'a str, NamespaceId)>,
    ) -> AttributeRange {
        let start = self.attributes.len();
        for (name, value, namespace) in attributes {
            let (name, value) = (self.write(name), self.write(value));
            self.attributes.push(RawAttribute { name, value, namespace });
        }
        AttributeRange::new(start, self.attributes.len())
    }

    /// The element that has just ended, as a document.
    pub fn finish(&mut self, stream: &Store, quirks_mode: QuirksMode) -> Result<Document> {
        let take = self.takes.pop().unwrap_or_default();
        let document = self.build(stream, &take, Findings { quirks_mode, ..Findings::default() });
        if !self.is_on() {
            self.tokens.clear();
            self.texts.clear();
            self.attributes.clear();
            self.diagnostics.clear();
            self.source.clear();
        }
        document
    }

    fn excerpt(&self, window: &Source, take: &Take) -> Source {
        let spans = self.tokens[take.first_token..].iter().filter_map(|(_, span)| *span);
        let faults = self.diagnostics[take.first_diagnostic..].iter().map(Diagnostic::span);
        let spans = spans.chain(faults.filter(|span| span.source() == 0));
        let end = spans.map(Span::end).fold(take.start, u64::max);
        let place = |offset: u64| (offset.min(self.source_end()) - self.source_start) as usize;
        let kept = self.source.get(place(take.start)..place(end));
        let rest = window.get(take.start.max(self.source_end()), end);
        let text = [kept.unwrap_or_default(), rest.unwrap_or_default()].concat();
        Source::excerpt(text, take.start, take.lines_before)
    }

    fn build(&self, stream: &Store, take: &Take, findings: Findings) -> Result<Document> {
        let (dtd, limits) = (stream.names().dtd().clone(), stream.limits().clone());
        let mut store = Store::new(self.excerpt(stream.source(), take), dtd, limits, false);
        store.adopt_diagnostics(&self.diagnostics[take.first_diagnostic..]);
        let mut builder = TreeBuilder::new(&mut store);
        let (mut outer, mut parent) = (Vec::new(), builder.root());
        let mut last = Extent::new(0, 0);
        for &(token, span) in &self.tokens[take.first_token..] {
            let offset = |offset: u64| (offset - take.start) as usize;
            let span = span.filter(|span| span.start() >= take.start);
            let extent = span.map(|span| Extent::new(offset(span.start()), offset(span.end())));
            last = extent.unwrap_or(last);
            let token = self.copy(token, extent.unwrap_or(Extent::NONE), stream, &mut store);
            match token.kind {
                TokenKind::StartTag => {
                    outer.push(parent);
                    parent = builder.open(&mut store, Place::In(parent), &token);
                }
                TokenKind::EndTag => {
                    builder.close(&mut store, parent, last);
                    parent = outer.pop().unwrap_or(parent);
                }
                TokenKind::Text => builder.text(&mut store, Place::In(parent), &token),
                _ => builder.leaf(&mut store, Place::In(parent), &token),
            }
        }
        builder.finish(store, findings)
    }

    /// A recorded token as one of `store`'s.
    fn copy(&self, token: RawToken, extent: Extent, stream: &Store, store: &mut Store) -> RawToken {
        let text = |slice: Slice| self.texts.get(slice.range()).unwrap_or_default();
        let mut copy = RawToken { extent, ..token };
        if matches!(token.kind, TokenKind::Text | TokenKind::Comment) {
            copy.data = store.write(text(token.data.text())).into();
            return copy;
        }
        let start = store.attribute_count();
        for attribute in &self.attributes[token.data.attributes().places()] {
            let (name, value) =
                (store.write(text(attribute.name)), store.write(text(attribute.value)));
            let namespace = copy_namespace(attribute.namespace, stream.names(), store.names_mut());
            store.push_attribute(RawAttribute { name, value, namespace });
        }
        copy.data = store.attributes_since(start).into();
        if token.kind == TokenKind::StartTag {
            copy.name = copy_name(token.name, stream.names(), store.names_mut());
        }
        copy
    }
}

/// A small document gets only the names that it uses, however many the stream has met.
fn copy_name(name: NameId, from: &Names, to: &mut Names) -> NameId {
    let (plain, namespace) = (to.intern(from.spelling(name)), from.namespace(name));
    let namespace = copy_namespace(namespace, from, to);
    to.qualify(plain, namespace)
}

fn copy_namespace(namespace: NamespaceId, from: &Names, to: &mut Names) -> NamespaceId {
    to.intern_namespace(from.namespace_uri(namespace).unwrap_or_default())
}
