//! Notices a template that is being edited as plain HTML, since its language was not named.

use std::sync::LazyLock;

use memchr::memchr_iter;
use memchr::memmem::Finder;

use crate::dtd::rule::Facts;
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
    let is_raw = |node: &Node<'_>| node.traits().is_some_and(|own| own.facts.has(Facts::CDATA));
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
    static ANGLES: LazyLock<[Finder<'static>; 2]> = LazyLock::new(|| ["<%", "<?"].map(Finder::new));
    let bytes = markup.as_bytes();
    let opens = |at: usize| {
        matches!(bytes.get(at + 1), Some(b'{' | b'%' | b'/'))
            || matches!(bytes[..at].last(), Some(b'=' | b'$'))
    };
    let mut angles = ANGLES.iter().flat_map(|finder| finder.find_iter(bytes));
    memchr_iter(b'{', bytes).any(opens) || angles.any(|at| !bytes[at..].starts_with(b"<?xml"))
}
