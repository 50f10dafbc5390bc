//! Explains a `</p>` that closes nothing because a block has ended its paragraph already.

use super::report::{own_span, place_of, tag_of};
use crate::base::diagnostic::html::IMPLIED_START_TAG;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::dtd::rule::Rule;
use crate::tree::{Document, Node};

/// A paragraph, and the element whose start tag ended it.
struct Ended<'a> {
    paragraph: Node<'a>,
    block: Node<'a>,
    /// From the block's start to the end of their parent.
    reach: std::ops::Range<u64>,
}

fn ended(paragraph: Node<'_>) -> Option<Ended<'_>> {
    let block = paragraph.next_sibling().filter(|_| paragraph.rule() == Some(Rule::Paragraph))?;
    let (start, source) = (block.span()?.start(), paragraph.source()?);
    let last_tag =
        source.rsplit_once("</").map_or("", |(_, rest)| rest.trim_end_matches('>').trim_end());
    let is_closed = last_tag.eq_ignore_ascii_case(paragraph.name()?);
    let end = paragraph.parent()?.span().map_or(u64::MAX, Span::end);
    (block.is_element() && !is_closed).then_some(Ended { paragraph, block, reach: start..end })
}

/// `repairs` are in the order of the source.
pub(super) fn explain(document: &Document, repairs: &mut [Diagnostic]) {
    let is_end_tag = |span| document.source(span).is_some_and(|text| text.starts_with("</"));
    let strays =
        repairs.iter_mut().filter(|it| it.code() == IMPLIED_START_TAG && is_end_tag(it.span()));
    let mut strays = strays.peekable();
    if strays.peek().is_none() {
        return;
    }
    let mut later: Vec<Ended<'_>> = document.root().descendants().filter_map(ended).collect();
    later.sort_by_key(|each| std::cmp::Reverse(each.reach.start));
    let mut open: Vec<Ended<'_>> = Vec::new();
    for stray in strays {
        let at = stray.span().start();
        open.extend(std::iter::from_fn(|| later.pop_if(|each| each.reach.start <= at)));
        while open.pop_if(|each| !each.reach.contains(&at)).is_some() {}
        let written = document.source(stray.span()).unwrap_or_default();
        let name = written.trim_matches(|each: char| !each.is_alphanumeric());
        let is_its_end = |each: &mut Ended<'_>| {
            each.paragraph.name().is_some_and(|it| it.eq_ignore_ascii_case(name))
        };
        let Some(Ended { paragraph, block, .. }) = open.pop_if(is_its_end) else { continue };
        let (block_tag, tag) = (tag_of(block), tag_of(paragraph));
        let message = format!(
            "{} ended the paragraph, as {tag} cannot hold it, so this end tag adds an empty one",
            place_of(block)
        );
        *stray = Diagnostic::new(stray.code(), stray.span(), Some(message));
        if let Some(span) = own_span(block) {
            stray.relate(span, format!("{block_tag} ends the paragraph here"));
        }
    }
}
