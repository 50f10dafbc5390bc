//! What a parser learns of a whole document, beside its structure.

use std::sync::Arc;

use crate::dtd::quirks::QuirksMode;
use crate::store::token::{Extent, Slice};

#[derive(Clone, Default)]
pub(crate) struct Findings {
    pub quirks_mode: QuirksMode,
    /// Whether tags such as `<tr>` were dropped from HTML that has no table.
    pub dropped_table_parts: bool,
    /// The stretches of source during which the form element pointer was set, in order. A field
    /// written in one belongs to that form, wherever the tree has it.
    pub form_pointers: Vec<Extent>,
    /// How many elements were open when the input ended inside one that needs its end tag.
    pub open_at_end: usize,
    /// The element as whose content a fragment of HTML was parsed, if one was named.
    pub context: Option<String>,
    pub sgml: Notes,
}

/// The facts about an SGML document that ESIS output needs, and that a tree has no place for.
#[derive(Clone, Default)]
pub(crate) struct Notes {
    /// Whether the parser met a fault, reported or not.
    pub has_faults: bool,
    /// The stretches of text that stand for something else, sorted by address.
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
    /// The marks inside `text`. `next` caches where the last call ended, to spare a binary search.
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
