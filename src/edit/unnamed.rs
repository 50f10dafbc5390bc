//! Notices a template that is being edited as plain HTML, since its language was not named.

use memchr::memchr3_iter;

use crate::dtd::model::Declared;
use crate::dtd::{Dtd, Syntax};
use crate::infer::template_language;
use crate::tree::{Document, Node};

/// The ready extension that a document seems to need, and its own table with that one's code.
pub(super) fn language(document: &Document) -> Option<(&'static str, Dtd)> {
    let dtd = document.dtd();
    if dtd.syntax() != Syntax::Html || dtd.has_code() {
        return None;
    }
    let parts = outside_raw_text(document)?;
    if !parts.iter().any(|part| has_opener(part)) {
        return None;
    }
    let (name, delimiters) = template_language(&parts.concat())?;
    Some((name, dtd.with_code(delimiters).ok()?))
}

/// The source as it was read, without its scripts and styles, in which anything may stand.
fn outside_raw_text(document: &Document) -> Option<Vec<&str>> {
    let (source, mut parts, mut from) = (document.root().source()?, Vec::new(), 0);
    let is_raw = |node: &Node<'_>| {
        node.is_element()
            && node.row_data().is_some_and(|row| row.content.declared == Declared::Cdata)
    };
    // The arena has them in the order of the source, also those that the edit has removed.
    let nodes = (0..document.arena.len()).map(|id| Node { document, id: id as _ });
    for span in nodes.filter(is_raw).filter_map(Node::span) {
        let (start, end) = (span.start() as usize, span.end() as usize);
        let start_tag = source.get(start..end).and_then(|element| element.find('>'));
        if let Some(part) = start_tag.and_then(|length| source.get(from..=start + length)) {
            parts.push(part);
            from = end;
        }
    }
    parts.extend(source.get(from..));
    Some(parts)
}

/// A quick test that nearly every plain page fails, so that it pays for no closer look.
fn has_opener(markup: &str) -> bool {
    let bytes = markup.as_bytes();
    memchr3_iter(b'{', b'%', b'?', bytes).any(|at| {
        let pair = (at.checked_sub(1).map(|before| bytes[before]), bytes[at]);
        match pair {
            (Some(b'{'), b'{' | b'%') | (Some(b'<'), b'%') | (Some(b'=' | b'$'), b'{') => true,
            (Some(b'<'), b'?') => !markup[at..].starts_with("?xml"),
            _ => markup[at..].starts_with("{/"),
        }
    })
}
