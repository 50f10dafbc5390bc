//! The stack of open entities.

use std::ops::Range;
use std::sync::Arc;

use super::Sgml;
use super::lookahead::EndTags;
use super::records::{LineEnds, Records};
use crate::scanner::Scanner;
use crate::store::token::Extent;

/// Where an entity's text counts as written.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    #[default]
    Document,
    /// In a file of its own, from this address on.
    File(u32),
    /// At the reference, as internal text has no place of its own.
    Reference(Extent),
}

/// A text that is being read.
#[derive(Default)]
pub(crate) struct Frame {
    /// `None` for the document, whose text is the store's.
    pub text: Option<Arc<String>>,
    pub origin: Origin,
    pub records: Records,
    /// How the document's first line ends. An entity has no use for it.
    first_line_end: LineEnds,
    /// It was opened from RCDATA, so nothing in it ends that.
    pub(super) is_raw: bool,
    pub(super) end_tags: Option<Box<EndTags>>,
}

impl Frame {
    #[inline]
    pub fn is_document(&self) -> bool {
        self.text.is_none()
    }

    #[inline(always)]
    pub fn extent(&self, range: Range<usize>) -> Extent {
        match self.origin {
            Origin::Document => Extent::new(range.start, range.end),
            Origin::File(at) => Extent::new(at as usize + range.start, at as usize + range.end),
            Origin::Reference(extent) => extent,
        }
    }
}

/// The texts that the one in hand interrupted, each with the place to go on from.
#[derive(Default)]
pub(crate) struct Entities(Vec<(Frame, usize)>);

impl Entities {
    pub fn depth(&self) -> usize {
        self.0.len()
    }
}

impl Sgml {
    /// `text` is the start of the document.
    pub fn begin(&mut self, text: &str) {
        self.frame.first_line_end = LineEnds::of(text);
        self.settle_line_ends();
    }

    pub(super) fn settle_line_ends(&mut self) {
        self.frame.records.line_ends = self.line_ends(self.frame.first_line_end);
    }

    /// Only under a DTD is there a reference to agree with. Elsewhere all line ends are alike.
    fn line_ends(&self, first: LineEnds) -> LineEnds {
        if self.is_from_dtd { first } else { LineEnds::Any }
    }
}

impl Scanner<Sgml> {
    pub fn is_reading(&self, text: &Arc<String>) -> bool {
        let outer = self.states.entities.0.iter().map(|(frame, _)| frame);
        outer.chain([&self.states.frame]).flat_map(|it| &it.text).any(|it| Arc::ptr_eq(it, text))
    }

    pub fn enter(&mut self, text: Arc<String>, origin: Origin) {
        let is_file = matches!(origin, Origin::File(_));
        let line_ends =
            if is_file { self.states.line_ends(LineEnds::of(&text)) } else { LineEnds::Lf };
        let frame = Frame {
            text: Some(text),
            origin,
            records: Records { line_ends, is_at_start: is_file, plain_until: 0 },
            is_raw: self.states.section.unwrap_or(self.states.context.mode) == super::Mode::Rcdata,
            first_line_end: line_ends,
            end_tags: None,
        };
        let outer = std::mem::replace(&mut self.states.frame, frame);
        self.states.entities.0.push((outer, std::mem::take(&mut self.at)));
    }

    /// Goes back to the text that referred to the one in hand. The document has none.
    pub fn leave(&mut self) -> bool {
        let Some(outer) = self.states.entities.0.pop() else { return false };
        (self.states.frame, self.at) = outer;
        self.start = self.at;
        true
    }
}
