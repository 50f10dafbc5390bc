//! What ESIS tells of an SGML document, and a tree has no place for.

use std::sync::Arc;

use crate::scanner::token::Slice;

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
    pub fn marks_in(&self, text: Slice) -> &[(Slice, Original)] {
        let from = &self.marks[self.marks.partition_point(|(own, _)| own.start < text.start)..];
        &from[..from.iter().take_while(|(own, _)| own.start < text.end).count()]
    }
}
