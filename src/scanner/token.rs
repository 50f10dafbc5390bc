//! A token as the parser gets it: a few numbers that point into the [`Store`](super::store::Store).

use std::ops::Range;

use super::names::{NameId, NamespaceId};

/// Some of the store's text, or of its attributes.
///
/// Text has one range of addresses: first the source, then what had to be written again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slice {
    pub start: u32,
    pub end: u32,
}

impl Slice {
    pub const EMPTY: Slice = Slice { start: 0, end: 0 };
    /// Text that is missing, as opposed to empty.
    pub const NONE: Slice = Slice { start: u32::MAX, end: u32::MAX };

    /// Addresses past 32 bits wrap; the store refuses such a document before anyone sees it.
    #[inline]
    pub fn new(start: usize, end: usize) -> Slice {
        Slice { start: start as u32, end: end as u32 }
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub fn len(self) -> usize {
        self.end.wrapping_sub(self.start) as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn split_at(self, length: usize) -> (Slice, Slice) {
        let middle = self.start.wrapping_add(length as u32);
        (Slice { end: middle, ..self }, Slice { start: middle, ..self })
    }
}

/// Where something was written: in the source, or at the addresses of an external entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub start: u32,
    pub end: u32,
}

impl Extent {
    /// For what was not written at all.
    pub const NONE: Extent = Extent { start: u32::MAX, end: u32::MAX };

    #[inline]
    pub fn new(start: usize, end: usize) -> Extent {
        Extent { start: start as u32, end: end as u32 }
    }

    #[inline]
    pub fn is_none(self) -> bool {
        self.start == u32::MAX
    }

    /// The empty extent at this one's start.
    #[inline]
    pub fn before(self) -> Extent {
        Extent { end: self.start, ..self }
    }

    /// The empty extent at this one's end.
    #[inline]
    pub fn after(self) -> Extent {
        Extent { start: self.end, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    /// `data` is its attributes.
    StartTag,
    EndTag,
    Text,
    Cdata,
    Comment,
    /// `data` is two attributes: the name with the internal subset, then the public identifier
    /// with the system identifier. What is missing is [`Slice::NONE`].
    Doctype,
    /// `data` is one attribute: the target with the data.
    Instruction,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RawToken {
    pub kind: TokenKind,
    /// A tag ends in `/>`; text holds a NUL; a DOCTYPE is too broken to be trusted.
    pub is_marked: bool,
    pub name: NameId,
    pub data: Slice,
    pub extent: Extent,
}

impl RawToken {
    #[inline]
    pub fn new(kind: TokenKind, data: Slice, extent: Extent) -> RawToken {
        RawToken { kind, is_marked: false, name: 0, data, extent }
    }

    /// A copy for a call that is not inlined. Were the token itself passed, it would live in
    /// memory on the hot path too, where a wide load waits for the narrow stores before it. The
    /// casts keep the compiler from folding the copy away.
    #[inline(always)]
    pub fn by_field(self) -> RawToken {
        let RawToken { kind, is_marked, name, data, extent } = self;
        let data = Slice::new(data.start as usize, data.end as usize);
        let extent = Extent::new(extent.start as usize, extent.end as usize);
        RawToken { kind, is_marked, name, data, extent }
    }

    /// A start tag that the document does not have.
    #[inline]
    pub fn implied(name: NameId) -> RawToken {
        RawToken { name, ..RawToken::new(TokenKind::StartTag, Slice::EMPTY, Extent::NONE) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RawAttribute {
    pub name: Slice,
    pub value: Slice,
    pub namespace: NamespaceId,
}

impl RawAttribute {
    #[inline]
    pub fn new(name: Slice, value: Slice) -> RawAttribute {
        RawAttribute { name, value, namespace: 0 }
    }
}
