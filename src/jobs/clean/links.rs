//! Finds the URLs and mail addresses in a text.

use std::ops::Range;

use linkify::{LinkFinder, LinkKind};

/// A longer run without a blank is left as text, which bounds the searches that are repeated.
const LONGEST_WORD: usize = 4096;

/// Where each link stands, in order, with its URL.
///
/// Once a link is an element, the text on each side of it stands alone, and may then look like a
/// link itself. So those pieces are searched too, and cleaning the output again finds nothing new.
/// `wanted` must therefore decide by the URL alone.
pub(super) fn find(text: &str, wanted: impl Fn(&str) -> bool) -> Vec<(Range<usize>, String)> {
    let mut finder = LinkFinder::new();
    finder.url_must_have_scheme(false);
    let (mut found, mut pieces, mut start) = (Vec::new(), Vec::new(), 0);
    for word in text.split(|character: char| character.is_ascii_whitespace()) {
        if word.len() <= LONGEST_WORD && word.contains(['.', ':']) {
            pieces.push(start..start + word.len());
        }
        start += word.len() + 1;
    }
    while let Some(piece) = pieces.pop() {
        let mut rest = piece.start;
        for link in finder.links(&text[piece.clone()]) {
            let Some(url) = url_of(link.as_str(), link.kind()).filter(|url| wanted(url)) else {
                continue;
            };
            pieces.push(rest..piece.start + link.start());
            rest = piece.start + link.end();
            found.push((piece.start + link.start()..rest, url));
        }
        if rest > piece.start {
            pieces.push(rest..piece.end);
        }
    }
    found.sort_unstable_by_key(|(place, _)| place.start);
    found
}

/// A name such as `notes.md` looks like a host too, so one with no scheme must start with `www.`.
fn url_of(link: &str, kind: &LinkKind) -> Option<String> {
    if *kind == LinkKind::Email {
        Some(format!("mailto:{link}"))
    } else if link.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("www.")) {
        Some(format!("https://{link}"))
    } else {
        let scheme = link.split_once("://")?.0;
        (!scheme.contains(['/', '?', '#'])).then(|| link.to_owned())
    }
}
