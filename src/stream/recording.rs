//! Keeps the events of the elements that are being taken.
//!
//! Their source is kept whole, so text that stands in it as it is read is not copied again.

use std::ops::Range;

use super::queue::{Owned, Queued};
use crate::base::diagnostic::{Diagnostic, LineCounter, Span};
use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::store::Store;
use crate::store::code::Writing;
use crate::store::names::{NameId, NamespaceId};
use crate::store::sources::Source;
use crate::store::token::{Extent, RawToken, Slice, TokenKind};

/// Elements that are taken inside one another share one recording. It lasts until the next begins.
#[derive(Default)]
pub(super) struct Recording {
    /// The elements being taken, the innermost last.
    open: Vec<Take>,
    depth: usize,
    pub tokens: Vec<Recorded>,
    pub attributes: Vec<(Piece, Piece, NamespaceId)>,
    /// Text that is not in the source as it stands.
    pub copies: String,
    /// The copies that are a template's code, and how those that name attributes were written.
    pub code: Vec<Slice>,
    pub writings: Vec<(Slice, Writing)>,
    pub diagnostics: Vec<Diagnostic>,
    /// The offset in the stream from which extents and pieces count.
    pub origin: u64,
    /// What has left the window since then.
    source: String,
    /// Where the last take began, and how far the tokens reach.
    written: Slice,
    most_bytes: u64,
    /// An offset in the window with the lines before it, so that each byte is counted once.
    counted: Option<(u64, LineCounter)>,
}

/// Some of the recording's source, or of its copies.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub slice: Slice,
    pub is_copy: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Recorded {
    pub kind: TokenKind,
    /// The stream's.
    pub name: NameId,
    /// Its text or, for a kind that has attributes, their places.
    pub data: Piece,
    pub extent: Extent,
}

/// How much of everything had been recorded at one moment.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub tokens: usize,
    pub copies: usize,
    pub diagnostics: usize,
    pub source: u32,
}

/// One element's part of the recording.
#[derive(Clone, Copy, Default)]
pub(crate) struct Take {
    /// The recording's depth outside the element.
    pub(super) depth: usize,
    pub(super) start: Mark,
    pub(super) end: Mark,
    pub(super) lines_before: LineCounter,
}

pub(super) fn has_attributes(kind: TokenKind) -> bool {
    matches!(kind, TokenKind::StartTag | TokenKind::Instruction)
}

impl Recording {
    #[inline(always)]
    pub fn is_on(&self) -> bool {
        !self.open.is_empty()
    }

    /// Whether the innermost element being taken is whole.
    #[inline(always)]
    pub fn has_ended(&self) -> bool {
        self.open.last().is_some_and(|take| take.depth == self.depth)
    }

    /// Starts on the element whose start tag has just been delivered. Its source is kept from
    /// `place` in the window.
    pub fn start(&mut self, store: &Store, tag: RawToken, place: u32) -> Result<()> {
        let offset = store.source().dropped + u64::from(place);
        let mut start = Mark::default();
        if self.is_on() {
            let source = (offset.saturating_sub(self.origin) as u32).max(self.written.start);
            // The tag is recorded already, and its copies are the last.
            let own = self.tokens.last().map_or(Slice::EMPTY, |tag| tag.data.slice);
            let pieces = self
                .attributes
                .get(own.range())
                .unwrap_or_default()
                .iter()
                .flat_map(|own| [own.0, own.1]);
            let copied: usize = pieces.filter(|own| own.is_copy).map(|own| own.slice.len()).sum();
            let (tokens, copies) = (self.tokens.len() - 1, self.copies.len() - copied);
            start = Mark { tokens, copies, source, ..self.mark() };
            self.written = Slice { start: source, end: self.written.end.max(source) };
        } else {
            self.clear();
            (self.origin, self.most_bytes) = (offset, store.limits().get(Limit::Size));
            self.add(store, &Queued::Token(tag))?;
        }
        let lines_before = self.count_lines(store.source(), self.origin + u64::from(start.source));
        self.open.push(Take {
            depth: self.depth.saturating_sub(1),
            start,
            end: start,
            lines_before,
        });
        Ok(())
    }

    /// Stops taking the innermost element, whether or not it has ended.
    pub fn stop(&mut self) -> Take {
        Take { end: self.mark(), ..self.open.pop().unwrap_or_default() }
    }

    fn clear(&mut self) {
        (self.depth, self.written) = (0, Slice::EMPTY);
        self.tokens.clear();
        self.attributes.clear();
        self.copies.clear();
        self.code.clear();
        self.writings.clear();
        self.diagnostics.clear();
        self.source.clear();
    }

    fn mark(&self) -> Mark {
        Mark {
            tokens: self.tokens.len(),
            copies: self.copies.len(),
            diagnostics: self.diagnostics.len(),
            source: self.written.end,
        }
    }

    fn count_lines(&mut self, window: &Source, offset: u64) -> LineCounter {
        let onward = |(from, lines): (u64, LineCounter)| {
            Some(lines.after(window.get(from, offset)?.as_bytes()))
        };
        let lines = self.counted.and_then(onward).or_else(|| window.lines_before(offset));
        self.counted = lines.map(|lines| (offset, lines));
        lines.unwrap_or_default()
    }

    /// The first `length` bytes are about to leave the window.
    pub fn keep(&mut self, window: &Source, length: usize) {
        let end = window.dropped + length as u64;
        if self.is_on() {
            self.source.push_str(window.get(self.source_end(), end).unwrap_or_default());
        }
        if self.counted.is_some_and(|(offset, _)| offset < end) {
            self.count_lines(window, end);
        }
    }

    fn source_end(&self) -> u64 {
        self.origin + self.source.len() as u64
    }

    /// The source of an element: what has left the window, and what is still in it.
    pub fn source_of<'a>(&'a self, take: &Take, window: &'a Source) -> [&'a str; 2] {
        let [start, end] = [take.start.source, take.end.source];
        let kept = |place: u32| (place as usize).min(self.source.len());
        let offset = |place: u32| self.origin + u64::from(place);
        let rest = window.get(offset(start).max(self.source_end()), offset(end));
        [self.source.get(kept(start)..kept(end)), rest].map(Option::unwrap_or_default)
    }

    #[inline]
    pub fn add(&mut self, store: &Store, event: &Queued) -> Result<()> {
        match event {
            Queued::Token(token) => self.add_token(store, token),
            Queued::Owned(owned) => self.add_owned(owned),
            Queued::Diagnostic(placed) => self.add_diagnostic(store, &placed.0),
            Queued::EndOfInput => Ok(()),
        }
    }

    #[inline]
    fn add_token(&mut self, store: &Store, token: &RawToken) -> Result<()> {
        let (window, own) = (store.source(), token.extent);
        let mut extent = Extent::NONE;
        if own.start <= own.end && own.end as usize <= window.text.len() {
            let offset = |place: u32| window.dropped + u64::from(place);
            extent = self.reach(offset(own.start), offset(own.end))?;
        }
        let is_plain = !extent.is_none() && !store.has_marks();
        let piece = |recording: &mut Recording, slice: Slice| {
            if is_plain && own.start <= slice.start && slice.end <= own.end {
                let place = |place: u32| place - own.start + extent.start;
                let slice = Slice { start: place(slice.start), end: place(slice.end) };
                return Ok(Piece { slice, is_copy: false });
            }
            recording.copy(store.text(slice), store.code_in(slice))
        };
        let (kind, first) = (token.kind, self.attributes.len());
        let data = match kind {
            TokenKind::Doctype => return Ok(()),
            TokenKind::EndTag => {
                self.depth = self.depth.saturating_sub(1);
                self.attributes_since(first)
            }
            _ if has_attributes(kind) => {
                self.depth += usize::from(kind == TokenKind::StartTag);
                for each in store.attributes(token.data.attributes()) {
                    let (name, value) = (piece(self, each.name)?, piece(self, each.value)?);
                    self.attributes.push((name, value, each.namespace));
                    if store.has_marks() {
                        self.writings.push((name.slice, store.writing_of(each.name)));
                    }
                }
                self.attributes_since(first)
            }
            _ => piece(self, token.data.text())?,
        };
        self.tokens.push(Recorded { kind, name: token.name, data, extent });
        Ok(())
    }

    #[inline(never)]
    fn add_owned(&mut self, owned: &Owned) -> Result<()> {
        let extent = owned.span.map_or(Ok(Extent::NONE), |span| self.reach_span(span))?;
        let mut data = self.copy(&owned.text, owned.code.iter().cloned())?;
        if has_attributes(owned.kind) {
            let target = self.copy(&owned.target, std::iter::empty())?;
            self.attributes.push((target, data, 0));
            data = self.attributes_since(self.attributes.len() - 1);
        }
        self.tokens.push(Recorded { kind: owned.kind, name: 0, data, extent });
        Ok(())
    }

    #[cold]
    fn add_diagnostic(&mut self, store: &Store, diagnostic: &Diagnostic) -> Result<()> {
        let most = store.limits().get(Limit::Diagnostics);
        if self.diagnostics.len() as u64 >= most {
            return Err(Error::limit(Limit::Diagnostics, most));
        }
        self.diagnostics.push(diagnostic.clone());
        self.reach_span(diagnostic.span()).map(drop)
    }

    fn reach_span(&mut self, span: Span) -> Result<Extent> {
        if span.source() == 0 { self.reach(span.start(), span.end()) } else { Ok(Extent::NONE) }
    }

    /// The extent of these offsets in the stream. What was written before the take began has none.
    #[inline(always)]
    fn reach(&mut self, start: u64, end: u64) -> Result<Extent> {
        if start < self.origin + u64::from(self.written.start) {
            return Ok(Extent::NONE);
        }
        if end - self.origin > self.most_bytes {
            return Err(Error::limit(Limit::Size, self.most_bytes));
        }
        let extent =
            Extent { start: (start - self.origin) as u32, end: (end - self.origin) as u32 };
        self.written.end = self.written.end.max(extent.end);
        Ok(extent)
    }

    #[inline(never)]
    fn copy(&mut self, text: &str, code: impl Iterator<Item = Range<usize>>) -> Result<Piece> {
        let start = self.copies.len();
        if (start + text.len()) as u64 > self.most_bytes {
            return Err(Error::limit(Limit::Size, self.most_bytes));
        }
        self.copies.push_str(text);
        self.code.extend(code.map(|piece| Slice::new(start + piece.start, start + piece.end)));
        Ok(Piece { slice: Slice::new(start, self.copies.len()), is_copy: true })
    }

    #[inline(always)]
    fn attributes_since(&self, first: usize) -> Piece {
        Piece { slice: Slice::new(first, self.attributes.len()), is_copy: false }
    }
}
