//! Where an element's tags stand in the text.

use std::ops::Range;

use crate::check::written::WrittenTag;
use crate::tree::{Document, Node};

/// A node's span, if it is written in the document itself.
pub(super) fn range_of(node: Node<'_>) -> Option<Range<usize>> {
    Some(node.span().filter(|span| span.source() == 0)?.offsets())
}

/// Whether a cursor at `at` is in the range or at one of its ends.
pub(super) fn touches(range: &Range<usize>, at: usize) -> bool {
    (range.start..=range.end).contains(&at)
}

pub(super) fn start_tag(element: Node<'_>) -> Option<WrittenTag> {
    let (document, _) = (element.document, range_of(element)?);
    let within = document.arena.around_start_tag(element.id);
    WrittenTag::read(element, Some(element.data()), document.original_text(), within)
}

/// The element whose start tag holds the cursor.
pub(super) fn start_tag_at(document: &Document, at: usize) -> Option<(Node<'_>, WrittenTag)> {
    let elements = document.root().descendants().filter(|node| node.is_element());
    let started = elements.filter_map(|it| Some((range_of(it)?.start, it))).filter(|it| it.0 < at);
    let (_, element) = started.max_by_key(|&(start, _)| start)?;
    Some((element, start_tag(element).filter(|tag| at <= tag.close.start)?))
}

/// The name in the element's own end tag, if it has one.
pub(super) fn end_name(element: Node<'_>) -> Option<Range<usize>> {
    let (start, name) = (range_of(element)?.start, element.written_end_name()?);
    Some(start + name.start..start + name.end)
}

/// An element's name, in each tag that it has.
pub(super) struct TagNames<'a> {
    pub element: Node<'a>,
    pub start: WrittenTag,
    pub end: Option<Range<usize>>,
}

impl<'a> TagNames<'a> {
    /// Those of the element whose name the cursor touches.
    pub fn at(document: &'a Document, at: usize) -> Option<TagNames<'a>> {
        let in_start = start_tag_at(document, at).filter(|(_, tag)| touches(&tag.name, at));
        let (element, start) = in_start.or_else(|| {
            let mut all = document.root().descendants();
            let element = all.find(|&it| end_name(it).is_some_and(|name| touches(&name, at)))?;
            Some((element, start_tag(element)?))
        })?;
        Some(TagNames { element, start, end: end_name(element) })
    }

    pub fn ranges(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        [self.start.name.clone()].into_iter().chain(self.end.clone())
    }
}
