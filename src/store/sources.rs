//! The texts that spans point into, and their lines and columns.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use super::Store;
use super::token::Extent;
use crate::base::diagnostic::table::NOT_WELL_FORMED;
use crate::base::diagnostic::{LineCounter, Position, Span};
use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::input::Repairs;

/// The bytes between two entries of a line index, and so the most that one look-up rereads.
const STRIDE: usize = 256;

/// A document, a stream's window on one, or an external entity.
#[derive(Clone, Default)]
pub(crate) struct Source {
    /// The text is shared, so that a scanner can read it while it writes to the store.
    pub text: Arc<String>,
    /// The location of the file, if this is an external entity.
    pub name: Option<Box<str>>,
    /// The address of the text's first byte, as an [`Extent`] counts.
    pub address: u32,
    /// How many bytes have left the window.
    pub dropped: u64,
    /// The offset of each U+FFFD that stands for malformed bytes, in order.
    replacements: VecDeque<u64>,
    lines_dropped: LineCounter,
    line_index: OnceLock<Vec<LineCounter>>,
}

impl Source {
    pub fn new(text: String) -> Source {
        Source { text: Arc::new(text), ..Source::default() }
    }

    /// Drops the first `length` bytes, and gives the rest to be added to.
    fn slide(&mut self, length: usize) -> &mut String {
        let text = Arc::make_mut(&mut self.text);
        self.lines_dropped = self.lines_dropped.after(&text.as_bytes()[..length]);
        self.dropped += length as u64;
        self.replacements.retain(|&offset| offset >= self.dropped);
        self.line_index.take();
        text.drain(..length);
        text
    }

    /// The text between two offsets, or `None` if it has left a stream's window.
    pub fn get(&self, start: u64, end: u64) -> Option<&str> {
        self.text.get(self.place_of(start)?..self.place_of(end)?)
    }

    fn place_of(&self, offset: u64) -> Option<usize> {
        usize::try_from(offset.checked_sub(self.dropped)?).ok()
    }

    pub fn position(&self, offset: u64) -> Option<Position> {
        self.lines_before(offset).map(LineCounter::position)
    }

    pub fn lines_before(&self, offset: u64) -> Option<LineCounter> {
        let (bytes, place) = (self.text.as_bytes(), self.place_of(offset)?);
        let index = self.line_index.get_or_init(|| {
            let after_each = bytes.chunks_exact(STRIDE).scan(self.lines_dropped, |lines, chunk| {
                *lines = lines.after(chunk);
                Some(*lines)
            });
            std::iter::once(self.lines_dropped).chain(after_each).collect()
        });
        Some(index.get(place / STRIDE)?.after(bytes.get(place - place % STRIDE..place)?))
    }
}

/// A document and its external entities.
#[derive(Clone)]
pub(super) struct Sources {
    /// The document, or a stream's window on it.
    document: Source,
    /// Whether the document ends where that text does.
    is_last: bool,
    /// The external entities. Their addresses count down from the top, to leave the document room.
    entities: Vec<Source>,
}

impl Sources {
    pub fn new(document: Source) -> Sources {
        Sources { document, is_last: true, entities: Vec::new() }
    }

    #[inline]
    pub fn document(&self) -> &Source {
        &self.document
    }

    fn lowest_entity_address(&self) -> u32 {
        self.entities.last().map_or(u32::MAX, |entity| entity.address)
    }
}

impl Store {
    /// The document, or a stream's window on it.
    #[inline]
    pub fn source(&self) -> &Source {
        &self.sources.document
    }

    /// The source's text, to scan while the store is written to.
    pub fn input(&self) -> Arc<String> {
        Arc::clone(&self.source().text)
    }

    /// Whether the document ends where the source's text does.
    #[inline]
    pub fn is_last(&self) -> bool {
        self.sources.is_last
    }

    pub fn set_last(&mut self, is_last: bool) {
        self.sources.is_last = is_last;
    }

    /// Drops the first `length` bytes of a stream's window, and gives the rest to be added to.
    pub fn slide(&mut self, length: usize) -> &mut String {
        self.sources.document.slide(length)
    }

    /// Takes over the decoder's repairs of the text that was last added to the source. The scanner
    /// reports a replacement when it gets there.
    pub fn take_repairs(&mut self, repairs: &mut Repairs) {
        if let Some(error) = repairs.declaration.take() {
            self.record(NOT_WELL_FORMED, Extent::new(0, 0), Some(error.message().into()));
        }
        let Source { replacements, dropped, .. } = &mut self.sources.document;
        replacements.extend(repairs.replacements.drain(..).map(|place| *dropped + place as u64));
    }

    /// The place in the source's text of the first replacement that has not been reported.
    #[inline]
    pub fn next_replacement(&self) -> Option<usize> {
        self.source().place_of(*self.source().replacements.front()?)
    }

    pub fn drop_replacement(&mut self) {
        self.sources.document.replacements.pop_front();
    }

    /// Reuses the store for an excerpt that stood at `start` in another document, so that offsets,
    /// lines and columns are that document's. Only the names and the memory are kept.
    pub fn hold_excerpt(&mut self, pieces: [&str; 2], start: u64, lines_before: LineCounter) {
        self.forget_tokens();
        self.truncate_diagnostics(0);
        let source = &mut self.sources.document;
        let text = Arc::make_mut(&mut source.text);
        text.clear();
        text.reserve_exact(pieces[0].len() + pieces[1].len());
        text.extend(pieces);
        (source.dropped, source.lines_dropped) = (start, lines_before);
        source.line_index.take();
    }

    /// How much of the document has been read, the window included.
    pub fn bytes_read(&self) -> u64 {
        self.source().dropped + self.source().text.len() as u64
    }

    /// How much has been read of the document and its external entities together.
    pub fn bytes_seen(&self) -> u64 {
        self.bytes_read() + u64::from(u32::MAX - self.sources.lowest_entity_address())
    }

    /// Makes an external entity a source, and gives the address of its first byte.
    pub fn add_entity(&mut self, name: &str, text: Arc<String>) -> Result<u32> {
        let address = (self.sources.lowest_entity_address() as usize).checked_sub(text.len() + 1);
        let Some(address) = address.filter(|&address| address > self.source().text.len()) else {
            return Err(Error::limit(Limit::Size, self.limits.get(Limit::Size)));
        };
        let (name, address) = (Some(name.into()), address as u32);
        self.sources.entities.push(Source { text, name, address, ..Source::default() });
        Ok(address)
    }

    pub fn source_of(&self, span: Span) -> Option<&Source> {
        let entity = span.source().checked_sub(1);
        entity.map_or(Some(self.source()), |place| self.sources.entities.get(place))
    }

    #[inline]
    pub fn span(&self, extent: Extent) -> Option<Span> {
        let Sources { document, entities, .. } = &self.sources;
        let place = entities.partition_point(|entity| entity.address > extent.start);
        let (number, source) =
            entities.get(place).map_or((0, document), |entity| (place as u32 + 1, entity));
        let offset =
            |address: u32| source.dropped + u64::from(address.wrapping_sub(source.address));
        // What starts in one source and ends in another runs to the end of the first.
        let end = offset(extent.end).min(source.dropped + source.text.len() as u64);
        (!extent.is_none()).then(|| Span::new(number, offset(extent.start), end))
    }

    pub fn position(&self, span: Span) -> Option<Position> {
        self.source_of(span)?.position(span.start())
    }

    /// Gives an error the file, line and column of `extent`.
    #[cold]
    pub fn locate(&self, mut error: Error, extent: Extent) -> Error {
        let Some(span) = self.span(extent) else { return error };
        if let Some(name) = self.source_of(span).and_then(|source| source.name.as_deref()) {
            error = error.in_file(name);
        }
        self.position(span).into_iter().fold(error, Error::at)
    }
}
