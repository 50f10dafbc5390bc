//! Finds elements that seem to be written inside code, as in `<?php echo '<img>' ?>`, where no
//! selector reaches them.

use std::ops::Range;

use super::Language;
use crate::base::diagnostic::{Position, Span};
use crate::parser::Parser;
use crate::tree::{Document, Node, NodeType};

/// The positions of the elements that `search` would find if the tags inside code were markup.
///
/// `search` is given the root of another document, and returns its matches. It is not called
/// unless some code holds what looks like a tag.
pub fn written_in_code(
    document: &Document,
    search: impl for<'a> FnOnce(Node<'a>) -> Vec<Node<'a>>,
) -> Vec<Position> {
    let pieces = pieces_with_tags(document);
    let Some(opened) = (!pieces.is_empty()).then(|| opened(document, &pieces)).flatten() else {
        return Vec::new();
    };
    let starts = search(opened.root()).into_iter().filter_map(|node| Some(node.span()?.start()));
    let is_in_code = |&start: &u64| {
        let next = pieces.partition_point(|piece| piece.end as u64 <= start);
        pieces.get(next).is_some_and(|piece| piece.start as u64 <= start)
    };
    starts.filter(is_in_code).filter_map(|at| document.position(Span::new(0, at, at))).collect()
}

/// The pieces of code between tags that are no comments and hold a tag, in the order of writing.
fn pieces_with_tags(document: &Document) -> Vec<Range<usize>> {
    if !document.store.has_marks() || document.store.source().dropped > 0 {
        return Vec::new();
    }
    let comments = &Language::of(document.dtd()).comments;
    let has_tag = |code: &str| {
        !comments.iter().any(|opener| code.starts_with(&**opener))
            && tags(code.as_bytes()).next().is_some()
    };
    let code = document.root().descendants().filter(|node| node.node_type() == NodeType::Code);
    let spans = code.filter(|node| node.source().is_some_and(has_tag)).filter_map(Node::span);
    let mut pieces = Vec::from_iter(spans.map(Span::offsets));
    pieces.sort_by_key(|piece| piece.start);
    pieces
}

/// The document with blanks in place of all but the tags in these pieces, so that offsets stay.
fn opened(document: &Document, pieces: &[Range<usize>]) -> Option<Document> {
    let source = document.store.source().text.as_bytes();
    let mut text = source.to_vec();
    for piece in pieces {
        let (code, blanked) = (source.get(piece.clone())?, &mut text[piece.clone()]);
        blanked.fill(b' ');
        for at in tags(code).flatten() {
            // A tag in a string may have its quotes escaped.
            blanked[at] = if code[at] == b'\\' { b' ' } else { code[at] };
        }
    }
    let parser = Parser::for_variants_of(document).diagnostics(false);
    parser.parse_string(String::from_utf8(text).ok()?).ok()
}

/// What looks like a start tag or an end tag in a piece of code, past its own opener.
fn tags(code: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut at = 1;
    std::iter::from_fn(move || {
        let opens = |&at: &usize| matches!(code[at..], [b'<', b'/', name, ..] | [b'<', name, ..] if name.is_ascii_alphabetic());
        // Neither `->` nor `=>` ends a tag, and nor does the closer of the code.
        let closes = |&at: &usize| code[at] == b'>' && !b"-=?%".contains(&code[at - 1]);
        let start = (at..code.len()).find(opens)?;
        at = (start..code.len()).find(closes)? + 1;
        Some(start..at)
    })
}
