//! Notices a template that is being edited as plain HTML, since its language was not named.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memchr;
use memchr::memmem::{self, Finder};

use crate::check::language::builtin_languages;
use crate::dtd::code::Pair;
use crate::dtd::rule::Facts;
use crate::dtd::{Dtd, Syntax};
use crate::jobs::infer::template_language;
use crate::tree::{Document, Node};

/// The `marks` of all the built-in languages, each with what finds its opener.
static MARKS: LazyLock<Vec<(&Pair, Finder<'_>)>> = LazyLock::new(|| {
    let mut marks = Vec::from_iter(builtin_languages().flat_map(|(_, it)| it.marks.iter()));
    marks.sort_unstable_by_key(|pair| (&pair.open, &pair.close));
    marks.dedup();
    marks.into_iter().map(|pair| (pair, Finder::new(pair.open.as_bytes()))).collect()
});

/// The ready extension that a document seems to need, and its own table with that on top.
/// If only some start tags were edited, `tags` has them in order, and code elsewhere is safe.
pub(crate) fn language(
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
    let name = template_language(&markup)?;
    Some((name, dtd.extend_builtin(name).ok()?))
}

/// The source as it was read, without its scripts and styles, in which anything may stand.
fn outside_raw_text(document: &Document, source: &str) -> Vec<Range<usize>> {
    let (mut parts, mut from) = (Vec::new(), 0);
    let is_raw = |node: &Node<'_>| node.traits().is_some_and(|own| own.facts.has(Facts::CDATA));
    // The arena has them in the order of the source.
    let arena = &document.arena;
    for element in document.all_nodes().filter(is_raw) {
        let (start_tag, end) = (arena.around_start_tag(element.id), arena[element.id].extent.end);
        if from <= start_tag.start && source.get(start_tag.end..end as usize).is_some() {
            parts.push(from..start_tag.end);
            from = end as usize;
        }
    }
    parts.push(from..source.len());
    parts
}

/// What may be code in one part. Nearly every plain page has none, and so pays for no closer look.
fn pieces(source: &str, part: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let bytes = &source.as_bytes()[part.clone()];
    // Most openers have a brace, so one search for that can rule them all out.
    let has_brace = memchr(b'{', bytes).is_some();
    let marks = MARKS.iter().filter(move |(pair, _)| has_brace || !pair.open.contains('{'));
    marks.flat_map(move |(Pair { close, .. }, opener)| {
        // The end of the last piece, so that no byte is searched twice for a closer.
        let mut end = 0;
        opener.find_iter(bytes).filter_map(move |at| {
            if at < end || bytes[at..].starts_with(b"<?xml") {
                return None;
            }
            let length = memmem::find(&bytes[at..], close.as_bytes());
            end = length.map_or(bytes.len(), |length| at + length + 1);
            Some(part.start + at..part.start + end)
        })
    })
}
