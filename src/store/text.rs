//! Reads and writes text by address. The source comes first, and decoded text follows it.

use super::names::{NameId, Names, NamespaceId};
use super::token::Slice;
use super::{Store, growth};
use crate::dtd::rule::Facts;

impl Store {
    #[inline]
    pub fn text(&self, slice: Slice) -> &str {
        self.optional_text(slice).unwrap_or_default()
    }

    /// As [`Store::text`], for a comparison, which need not check that characters are whole.
    #[inline]
    pub fn bytes(&self, slice: Slice) -> &[u8] {
        let source = self.source().text.as_bytes();
        let decoded = || {
            let start = slice.range().start.checked_sub(source.len())?;
            self.decoded.as_bytes().get(start..start + slice.len())
        };
        source.get(slice.range()).or_else(decoded).unwrap_or_default()
    }

    /// The text of a slice, or `None` for [`Slice::NONE`].
    #[inline]
    pub fn optional_text(&self, slice: Slice) -> Option<&str> {
        text_in(&self.source().text, &self.decoded, slice)
    }

    /// Whether the slice is of the source, and so also says where its text was written.
    #[inline]
    pub fn is_verbatim(&self, slice: Slice) -> bool {
        (slice.start as usize) < self.source().text.len()
    }

    /// The address that the next text to be written will have.
    #[inline]
    pub fn next_address(&self) -> usize {
        self.source().text.len() + self.decoded.len()
    }

    pub fn write(&mut self, text: &str) -> Slice {
        let start = self.decoded.len();
        self.decoded.push_str(text);
        self.decoded_since(start)
    }

    /// How many bytes have been written. Text that is built in pieces starts at this mark.
    #[inline]
    pub fn decoded_len(&self) -> usize {
        self.decoded.len()
    }

    /// Makes room to write `length` more bytes.
    #[inline]
    pub fn reserve_decoded(&mut self, length: usize) {
        if self.decoded.capacity() - self.decoded.len() < length {
            self.decoded.reserve_exact(length + growth(self.decoded.len()));
        }
    }

    #[inline]
    pub fn push_decoded(&mut self, piece: &str) {
        self.decoded.push_str(piece);
    }

    #[inline]
    pub fn push_decoded_char(&mut self, piece: char) {
        self.decoded.push(piece);
    }

    /// Borrows both at once, to append text that comes from the table, such as an entity's.
    #[inline]
    pub fn names_and_decoded(&mut self) -> (&Names, &mut String) {
        (&self.names, &mut self.decoded)
    }

    /// What has been written since [`Store::decoded_len`] was `mark`.
    #[inline]
    pub fn decoded_since(&self, mark: usize) -> Slice {
        Slice::new(self.source().text.len() + mark, self.next_address())
    }

    pub fn intern_name(&mut self, name: Slice) -> NameId {
        let source = &self.sources.document().text;
        if self.is_verbatim(name) && !name.is_empty() {
            return self.names.intern_written(source, name.range());
        }
        self.names.intern(text_in(source, &self.decoded, name).unwrap_or_default())
    }

    pub fn intern_namespace(&mut self, uri: Slice) -> NamespaceId {
        let uri = text_in(&self.sources.document().text, &self.decoded, uri);
        self.names.intern_namespace(uri.unwrap_or_default())
    }

    /// Interns a name of another store, whose `Names` are `from`. Both must have the same table.
    pub fn copy_name(&mut self, name: NameId, from: &Names) -> NameId {
        let plain = match from.traits(name).facts.has(Facts::NAMED_BY_CODE) {
            true => self.names.intern_with_code(from.spelling(name)),
            false => self.names.intern(from.spelling(name)),
        };
        let namespace = self.copy_namespace(from.namespace(name), from);
        self.names.qualify(plain, namespace)
    }

    #[inline]
    pub fn copy_namespace(&mut self, namespace: NamespaceId, from: &Names) -> NamespaceId {
        from.namespace_uri(namespace).map_or(0, |uri| self.names.intern_namespace(uri))
    }
}

#[inline]
fn text_in<'a>(source: &'a str, decoded: &'a str, slice: Slice) -> Option<&'a str> {
    match slice.range().start.checked_sub(source.len()) {
        None => source.get(slice.range()),
        Some(start) => decoded.get(start..start + slice.len()),
    }
}
