//! The stack of open entities.

use std::ops::Range;
use std::sync::Arc;

use super::Sgml;
use super::lookahead::EndTags;
use super::records::{LineEnds, Records};
use crate::scanner::Scanner;
use crate::store::token::Extent;

/// Where spans and diagnostics place an entity's text.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    #[default]
    Document,
    /// The text is an external file, whose addresses in the store start here.
    File(u32),
    /// The text is internal and has no position of its own, so all of it lies at the reference.
    Reference(Extent),
}

/// The document or an open entity.
#[derive(Default)]
pub(crate) struct Frame {
    /// The entity's text. It is `None` for the document, whose text is in the store.
    pub text: Option<Arc<String>>,
    pub origin: Origin,
    pub records: Records,
    /// The style of the text's first line end. Only the document's is ever consulted.
    first_line_end: LineEnds,
    /// Whether the entity was opened in RCDATA, which no delimiter inside the entity can end.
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

/// The frames that the current entity interrupted, each with the offset at which it resumes.
#[derive(Default)]
pub(crate) struct Entities(Vec<(Frame, usize)>);

impl Entities {
    pub fn depth(&self) -> usize {
        self.0.len()
    }
}

impl Sgml {
    /// Learns the style of line ends from `text`, which is the start of the document.
    pub fn begin(&mut self, text: &str) {
        self.frame.first_line_end = LineEnds::of(text);
        self.settle_line_ends();
    }

    pub(super) fn settle_line_ends(&mut self) {
        self.frame.records.line_ends = self.line_ends(self.frame.first_line_end);
    }

    /// Under a DTD, the first line end sets the style, as in OpenSP. Otherwise any style will do.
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

    /// Returns from the current entity to the text that referred to it. The document gives `false`.
    pub fn leave(&mut self) -> bool {
        let Some(outer) = self.states.entities.0.pop() else { return false };
        (self.states.frame, self.at) = outer;
        self.start = self.at;
        true
    }
}
