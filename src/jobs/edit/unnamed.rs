//! Notices a template that is being edited as plain HTML, since its language was not named.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memchr_iter;
use memchr::memmem::{self, Finder};

use crate::dtd::rule::Facts;
use crate::dtd::{Dtd, Syntax};
use crate::jobs::infer::template_language;
use crate::tree::{Document, Node};

/// The openers that the ready languages have, each with the closer that usually follows it.
const MARKS: [(&str, &str); 7] =
    [("{{", "}}"), ("{%", "%}"), ("<%", "%>"), ("<?", "?>"), ("={", "}"), ("${", "}"), ("{/", "}")];

/// The ready extension that a document seems to need, and its own table with that one's code.
/// If only some start tags were edited, `tags` has them in order, and code elsewhere is safe.
pub(super) fn language(
    document: &Document,
    tags: Option<&[Range<usize>]>,
) -> Option<(&'static str, Dtd)> {
    let (dtd, source) = (document.dtd(), document.root().source()?);
    if dtd.syntax() != Syntax::Html || dtd.has_code() {
        return None;
    }
    let parts = outside_raw_text(document, source);
    let is_touched = |piece: Range<usize>| {
        tags.is_none_or(|tags| {
            let next = tags.partition_point(|tag| tag.end <= piece.start);
            tags.get(next).is_some_and(|tag| tag.start < piece.end)
        })
    };
    if !parts.iter().any(|part| pieces(source, part.clone()).any(is_touched)) {
        return None;
    }
    let markup: String = parts.into_iter().map(|part| &source[part]).collect();
    let (name, delimiters) = template_language(&markup)?;
    Some((name, dtd.with_code(delimiters).ok()?))
}

/// The source as it was read, without its scripts and styles, in which anything may stand.
fn outside_raw_text(document: &Document, source: &str) -> Vec<Range<usize>> {
    let (mut parts, mut from) = (Vec::new(), 0);
    let is_raw = |node: &Node<'_>| node.traits().is_some_and(|own| own.facts.has(Facts::CDATA));
    // The arena has them in the order of the source, also those that the edit has removed.
    let nodes = (0..document.arena.len()).map(|id| Node { document, id: id as _ });
    for span in nodes.filter(is_raw).filter_map(Node::span) {
        let (start, end) = (span.start() as usize, span.end() as usize);
        let start_tag = source.get(start..end).and_then(|element| element.find('>'));
        if let Some(length) = start_tag.filter(|_| from <= start) {
            parts.push(from..start + length + 1);
            from = end;
        }
    }
    parts.push(from..source.len());
    parts
}

/// What may be code in one part. Nearly every plain page has none, and so pays for no closer look.
fn pieces(source: &str, part: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    static ANGLES: LazyLock<[Finder<'static>; 2]> = LazyLock::new(|| ["<%", "<?"].map(Finder::new));
    let bytes = &source.as_bytes()[part.clone()];
    let braces = memchr_iter(b'{', bytes).flat_map(|at| [at.saturating_sub(1), at]);
    let starts = braces.chain(ANGLES.iter().flat_map(|finder| finder.find_iter(bytes)));
    // By sort: where the last piece ends, so that no byte is searched twice.
    let mut ends = [0; MARKS.len()];
    starts.filter_map(move |at| {
        let sort = MARKS.iter().position(|(open, _)| bytes[at..].starts_with(open.as_bytes()))?;
        if at < ends[sort] || bytes[at..].starts_with(b"<?xml") {
            return None;
        }
        let length = memmem::find(&bytes[at..], MARKS[sort].1.as_bytes());
        ends[sort] = length.map_or(bytes.len(), |length| at + length + 1);
        Some(part.start + at..part.start + ends[sort])
    })
}
