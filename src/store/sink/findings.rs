//! What a parser learns of a whole document, beside its structure.

use std::sync::Arc;

use crate::dtd::quirks::QuirksMode;
use crate::store::token::{Extent, Slice};

#[derive(Clone, Default)]
pub(crate) struct Findings {
    pub quirks_mode: QuirksMode,
    /// Whether tags such as `<tr>` were dropped from HTML that has no table.
    pub dropped_table_parts: bool,
    /// From each form's start tag to the end tag that let go of it, in order. The fields that were
    /// written there belong to it, wherever the tree has them.
    pub form_pointers: Vec<Extent>,
    pub sgml: Notes,
}

/// What ESIS tells of an SGML document, and a tree has no place for.
#[derive(Clone, Default)]
pub(crate) struct Notes {
    /// Whether the parser met a fault, reported or not.
    pub has_faults: bool,
    /// In the order of their addresses.
    pub marks: Vec<(Slice, Original)>,
}

/// What some of the tree's text stands in for.
#[derive(Clone)]
pub(crate) enum Original {
    /// Text with SDATA brackets and record marks, as entities and attribute values hold them.
    Text(Arc<str>),
    /// A reference to the external data entity of this name.
    Entity(Arc<str>),
}

impl Notes {
    /// `next` is a guess at the place of the first, and becomes one for the text that follows.
    #[inline]
    pub fn marks_in(&self, text: Slice, next: &mut usize) -> &[(Slice, Original)] {
        let is_before = |(own, _): &(Slice, Original)| own.start < text.start;
        let (before, after) = self.marks.split_at(*next);
        if !before.last().is_none_or(is_before) || after.first().is_some_and(is_before) {
            *next = self.marks.partition_point(is_before);
        }
        let from = &self.marks[*next..];
        let count = from.iter().take_while(|(own, _)| own.start < text.end).count();
        *next += count;
        &from[..count]
    }
}
