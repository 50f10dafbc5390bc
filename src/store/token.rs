//! A token as the parser gets it: a few numbers that point into the [`Store`](super::Store).

use std::ops::Range;

use super::names::{NameId, NamespaceId};

/// Some of the store's text.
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

/// Some of the store's attributes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct AttributeRange {
    pub start: u32,
    pub end: u32,
}

impl AttributeRange {
    pub const EMPTY: AttributeRange = AttributeRange { start: 0, end: 0 };

    #[inline]
    pub fn new(start: usize, end: usize) -> AttributeRange {
        AttributeRange { start: start as u32, end: end as u32 }
    }

    #[inline]
    pub fn places(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub fn len(self) -> usize {
        self.places().len()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// What a token or a node carries: text or attributes, as its [`TokenKind`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Payload {
    start: u32,
    end: u32,
}

impl Payload {
    pub const EMPTY: Payload = Payload { start: 0, end: 0 };

    #[inline]
    pub fn text(self) -> Slice {
        Slice { start: self.start, end: self.end }
    }

    #[inline]
    pub fn attributes(self) -> AttributeRange {
        AttributeRange { start: self.start, end: self.end }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

impl From<Slice> for Payload {
    #[inline]
    fn from(Slice { start, end }: Slice) -> Payload {
        Payload { start, end }
    }
}

impl From<AttributeRange> for Payload {
    #[inline]
    fn from(AttributeRange { start, end }: AttributeRange) -> Payload {
        Payload { start, end }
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
    /// A piece of a template's code, between tags.
    Code,
}

/// What is unusual about a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Oddity {
    None,
    /// A tag ends in `/>`.
    SelfClosing,
    /// A DOCTYPE is too broken to be trusted.
    ForcesQuirks,
    /// HTML's text holds a NUL, which each insertion mode treats in its own way.
    HoldsNul,
    /// XML's text holds a character reference, and so is no mere blank between elements.
    HoldsReference,
}

impl Oddity {
    #[inline]
    pub fn when(self, condition: bool) -> Oddity {
        if condition { self } else { Oddity::None }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RawToken {
    pub kind: TokenKind,
    pub oddity: Oddity,
    pub name: NameId,
    pub data: Payload,
    pub extent: Extent,
}

impl RawToken {
    #[inline]
    pub fn new(kind: TokenKind, data: impl Into<Payload>, extent: Extent) -> RawToken {
        RawToken { kind, oddity: Oddity::None, name: 0, data: data.into(), extent }
    }

    #[inline]
    pub fn is_self_closing(&self) -> bool {
        self.oddity == Oddity::SelfClosing
    }

    #[inline]
    pub fn forces_quirks(&self) -> bool {
        self.oddity == Oddity::ForcesQuirks
    }

    #[inline]
    pub fn holds_nul(&self) -> bool {
        self.oddity == Oddity::HoldsNul
    }

    /// A copy for a call that is not inlined. Were the token itself passed, it would live in
    /// memory on the hot path too, where a wide load waits for the narrow stores before it. The
    /// casts keep the compiler from folding the copy away.
    #[inline(always)]
    pub fn by_field(self) -> RawToken {
        let RawToken { kind, oddity, name, data, extent } = self;
        let data = Slice::new(data.start as usize, data.end as usize).into();
        let extent = Extent::new(extent.start as usize, extent.end as usize);
        RawToken { kind, oddity, name, data, extent }
    }

    /// A start tag that the document does not have.
    #[inline]
    pub fn implied(name: NameId) -> RawToken {
        RawToken { name, ..RawToken::new(TokenKind::StartTag, Payload::EMPTY, Extent::NONE) }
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
