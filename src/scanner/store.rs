//! All that tokens point into. A tree keeps it; a stream empties it as it goes.

use std::fmt;
use std::sync::Arc;

use super::names::{NameId, Names, NamespaceId};
use super::sources::Source;
use super::states::sgml::notes::Notes;
use super::token::{Extent, RawAttribute, Slice};
use crate::diagnostic::{Code, Diagnostic, Position, Span};
use crate::dtd::Dtd;
use crate::dtd::quirks::QuirksMode;
use crate::error::{Error, Result};
use crate::limits::{Limit, Limits};

#[derive(Clone)]
pub(crate) struct Store {
    /// The document, or a stream's window on it.
    pub source: Source,
    /// Whether the document ends where `source` does.
    pub is_last: bool,
    /// Their addresses count down from the top, so that a window can grow up to them.
    pub entities: Vec<Source>,
    /// Text that differs from its source. Its addresses start where the source's end.
    pub decoded: String,
    pub attributes: Vec<RawAttribute>,
    pub names: Names,
    pub quirks_mode: QuirksMode,
    pub dropped_table_parts: bool,
    pub sgml: Notes,
    pub wants_diagnostics: bool,
    pub diagnostics: Vec<Diagnostic>,
    most_diagnostics: u64,
    pub limits: Limits,
}

impl Store {
    /// A store for the whole document `text`.
    pub fn new(text: String, dtd: Dtd, limits: Limits, wants_diagnostics: bool) -> Store {
        Store {
            source: Source::new(Arc::new(text), None, 0),
            is_last: true,
            entities: Vec::new(),
            decoded: String::new(),
            attributes: Vec::new(),
            names: Names::new(dtd),
            quirks_mode: QuirksMode::NoQuirks,
            dropped_table_parts: false,
            sgml: Notes::default(),
            wants_diagnostics,
            diagnostics: Vec::new(),
            most_diagnostics: limits.get(Limit::Diagnostics),
            limits,
        }
    }

    /// The source's text, to scan while the store is written to.
    pub fn input(&self) -> Arc<String> {
        Arc::clone(&self.source.text)
    }

    /// How much of the document has been read, the window included.
    pub fn bytes_read(&self) -> u64 {
        self.source.dropped + self.source.text.len() as u64
    }

    /// The same, with the external entities.
    pub fn bytes_seen(&self) -> u64 {
        let lowest = self.entities.last().map_or(u32::MAX, |entity| entity.address);
        self.bytes_read() + u64::from(u32::MAX - lowest)
    }

    #[inline]
    pub fn text(&self, slice: Slice) -> &str {
        self.optional_text(slice).unwrap_or_default()
    }

    /// `None` for [`Slice::NONE`].
    #[inline]
    pub fn optional_text(&self, slice: Slice) -> Option<&str> {
        text_in(&self.source.text, &self.decoded, slice)
    }

    pub fn intern_name(&mut self, name: Slice) -> NameId {
        self.names.intern(text_in(&self.source.text, &self.decoded, name).unwrap_or_default())
    }

    pub fn intern_namespace(&mut self, uri: Slice) -> NamespaceId {
        let uri = text_in(&self.source.text, &self.decoded, uri);
        self.names.intern_namespace(uri.unwrap_or_default())
    }

    /// Whether the slice is of the source, and so also says where its text was written.
    #[inline]
    pub fn is_verbatim(&self, slice: Slice) -> bool {
        (slice.start as usize) < self.source.text.len()
    }

    #[inline]
    pub fn attributes(&self, slice: Slice) -> &[RawAttribute] {
        self.attributes.get(slice.range()).unwrap_or_default()
    }

    /// The place among `attributes` of the one with this name. Letter case matters only in XML.
    pub fn find_attribute(&self, attributes: Slice, name: &str) -> Option<usize> {
        let folds_case = self.names.table().folds_case();
        self.attributes(attributes).iter().position(|attribute| {
            attribute.name.len() == name.len() && {
                let own = self.text(attribute.name);
                own == name || (folds_case && own.eq_ignore_ascii_case(name))
            }
        })
    }

    pub fn attribute(&self, attributes: Slice, name: &str) -> Option<&str> {
        let place = self.find_attribute(attributes, name)?;
        Some(self.text(self.attributes(attributes)[place].value))
    }

    #[inline(always)]
    pub fn push_attribute(&mut self, attribute: RawAttribute) {
        if self.attributes.len() == self.attributes.capacity() {
            self.attributes.reserve_exact(growth(self.attributes.len()));
        }
        self.attributes.push(attribute);
    }

    /// Makes room to decode `length` more bytes.
    #[inline]
    pub fn reserve_decoded(&mut self, length: usize) {
        if self.decoded.capacity() - self.decoded.len() < length {
            self.decoded.reserve_exact(length + growth(self.decoded.len()));
        }
    }

    pub fn push_attributes(&mut self, attributes: impl IntoIterator<Item = RawAttribute>) -> Slice {
        let start = self.attributes.len();
        self.attributes.extend(attributes);
        Slice::new(start, self.attributes.len())
    }

    pub fn write(&mut self, text: &str) -> Slice {
        let start = self.decoded.len();
        self.decoded.push_str(text);
        self.decoded_since(start)
    }

    /// What has been added to `decoded` since its length was `start`.
    #[inline]
    pub fn decoded_since(&self, start: usize) -> Slice {
        let base = self.source.text.len();
        Slice::new(base + start, base + self.decoded.len())
    }

    /// Makes an external entity a source, and gives the address of its first byte.
    pub fn add_entity(&mut self, name: &str, text: Arc<String>) -> Result<u32> {
        let floor = self.entities.last().map_or(u32::MAX, |entity| entity.address);
        let address = (floor as usize).checked_sub(text.len() + 1);
        let Some(address) = address.filter(|&address| address > self.source.text.len()) else {
            return Err(Error::limit(Limit::Size, self.limits.get(Limit::Size)));
        };
        self.entities.push(Source::new(text, Some(name.into()), address as u32));
        Ok(address as u32)
    }

    pub fn source_of(&self, span: Span) -> Option<&Source> {
        span.source().checked_sub(1).map_or(Some(&self.source), |place| self.entities.get(place))
    }

    #[inline]
    pub fn span(&self, extent: Extent) -> Option<Span> {
        let place = self.entities.partition_point(|entity| entity.address > extent.start);
        let (number, source) =
            self.entities.get(place).map_or((0, &self.source), |entity| (place as u32 + 1, entity));
        let offset =
            |address: u32| source.dropped + u64::from(address.wrapping_sub(source.address));
        // What starts in one source and ends in another runs to the end of the first.
        let end = offset(extent.end).min(source.dropped + source.text.len() as u64);
        (!extent.is_none()).then(|| Span::new(number, offset(extent.start), end))
    }

    pub fn position(&self, span: Span) -> Option<Position> {
        self.source_of(span)?.position(span.start())
    }

    /// Gives an error the place of `extent`.
    #[cold]
    pub fn locate(&self, mut error: Error, extent: Extent) -> Error {
        let Some(span) = self.span(extent) else { return error };
        if let Some(name) = self.source_of(span).and_then(|source| source.name.as_deref()) {
            error = error.in_file(name);
        }
        self.position(span).into_iter().fold(error, Error::at)
    }

    /// Records a problem that its code's summary describes.
    #[inline]
    pub fn report(&mut self, code: Code, extent: Extent) {
        if self.wants_diagnostics {
            self.record(code, extent, None);
        }
    }

    /// Records a problem. `message` runs only if diagnostics are wanted.
    #[inline]
    pub fn report_with<M: fmt::Display>(
        &mut self,
        code: Code,
        extent: Extent,
        message: impl FnOnce(&Store) -> M,
    ) {
        if self.wants_diagnostics && !self.has_too_many_diagnostics() {
            self.record(code, extent, Some(message(self).to_string()));
        }
    }

    /// Records a problem whether or not diagnostics are wanted.
    #[cold]
    #[inline(never)]
    pub fn record(&mut self, code: Code, extent: Extent, message: Option<String>) {
        if !self.has_too_many_diagnostics() {
            let span = self.span(extent).unwrap_or(Span::new(0, self.source.dropped, 0));
            self.diagnostics.push(Diagnostic::new(code, span, message));
        }
    }

    fn has_too_many_diagnostics(&self) -> bool {
        self.diagnostics.len() as u64 > self.most_diagnostics
    }

    /// Fails if the store has outgrown its addresses or its diagnostics, and so lost something.
    pub fn check_limits(&self) -> Result<()> {
        if self.has_too_many_diagnostics() {
            return Err(Error::limit(Limit::Diagnostics, self.most_diagnostics));
        }
        let most = Limits::default().get(Limit::Size);
        let text = self.source.text.len() as u64 + self.decoded.len() as u64;
        if text.max(self.attributes.len() as u64) > most {
            return Err(Error::limit(Limit::Size, most));
        }
        Ok(())
    }
}

/// Left to themselves, buffers would double, and a document would keep the waste.
fn growth(length: usize) -> usize {
    length / 4 + 16
}

#[inline]
fn text_in<'a>(source: &'a str, decoded: &'a str, slice: Slice) -> Option<&'a str> {
    match slice.range().start.checked_sub(source.len()) {
        None => source.get(slice.range()),
        Some(start) => decoded.get(start..start + slice.len()),
    }
}
