//! Finds an element's tags in the input, so that they can be shown as text.

use crate::tree::Node;

/// An element's start tag and end tag as they were typed. The second is empty if it was left out.
pub(super) fn written_tags(node: Node<'_>) -> Option<(&str, &str)> {
    let (span, source, name) = (node.span()?, node.source()?, node.name()?);
    let last = node.attributes().last().and_then(|attribute| node.attribute_span(attribute.name()));
    let past_values = last.map_or(0, |last| last.end().saturating_sub(span.start()) as usize);
    let (start, rest) = source.split_at(past_values + source.get(past_values..)?.find('>')? + 1);

    let ends_with_child =
        node.last_child().and_then(Node::span).is_some_and(|it| it.end() == span.end());
    let end = rest.len().checked_sub(name.len() + "</>".len()).and_then(|at| rest.get(at..));
    let is_own = |tag: &&str| {
        let inner = tag.strip_prefix("</").and_then(|tag| tag.strip_suffix('>'));
        !ends_with_child && inner.is_some_and(|inner| inner.eq_ignore_ascii_case(name))
    };
    Some((start, end.filter(is_own).unwrap_or_default()))
}
