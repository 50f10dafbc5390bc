//! Finds an element's tags in the input, so that they can be shown as text.

use crate::tree::Node;

/// An element's start tag and end tag as they were typed. One that was left out is empty.
pub(super) fn written_tags(node: Node<'_>) -> Option<(&str, &str)> {
    let source = node.source()?;
    let start = node.written_tag().map_or(0, |tag| tag.close.end);
    let end = node.written_end_name().map_or(source.len(), |name| name.start - "</".len());
    Some((source.get(..start)?, source.get(end..)?))
}
