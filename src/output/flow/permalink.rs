//! The links by which a heading points at itself.

use std::sync::OnceLock;

use super::conventions::{PERMALINK_CLASSES, PERMALINK_SIGNS, PERMALINK_WORDS, classes};
use crate::dtd::Kind;
use crate::dtd::display::Display;
use crate::tree::Node;

/// How many nodes of a link, and how many elements around it, are looked at.
const NEARBY_NODES: usize = 4;
/// No sign has more bytes than this, with the blanks around it.
const LONGEST_SIGN: usize = 32;

/// What stands before the `#` of a link within the page, once its URLs have been made absolute.
#[derive(Default)]
pub(crate) struct OwnUrl(pub OnceLock<String>);

/// Whether a link is only a sign such as `¶`, or words such as "Permalink" beside a heading's own.
#[inline]
pub(super) fn is_sign(link: Node<'_>) -> bool {
    let text = link.first_child().and_then(Node::value);
    let is_words = text.is_some_and(|text| text.starts_with(|c: char| c.is_ascii_alphanumeric()));
    let is_in_heading = link.parent().and_then(Node::kind) == Some(Kind::Heading);
    (!is_words || is_in_heading) && is_permalink(link, is_in_heading)
}

fn is_permalink(link: Node<'_>, is_in_heading: bool) -> bool {
    let is_named = || classes(link).any(|class| PERMALINK_CLASSES.has(class));
    let is_title = |node: Node<'_>| {
        node.row_data().is_some_and(|row| {
            matches!(row.kind, Kind::Heading | Kind::Caption) || row.display == Display::Term
        })
    };
    let mut texts = link.descendants().take(NEARBY_NODES).filter(|node| node.is_words());
    let Some(text) = texts.next().and_then(Node::value) else { return false };
    let is_blank =
        |each: char| each.is_whitespace() || matches!(each, '\u{200B}' | '\u{FE0E}' | '\u{FE0F}');
    let sign = (text.len() <= LONGEST_SIGN).then(|| text.trim_matches(is_blank));
    let is_meant = if sign.is_some_and(|sign| sign.is_empty() || PERMALINK_SIGNS.has(sign)) {
        texts.next().is_none() && (link.ancestors().take(NEARBY_NODES).any(is_title) || is_named())
    } else {
        // A heading's own words may stand in such a link, after a number.
        let has_letters = |node: Node<'_>| {
            node.is_words() && node.value().is_some_and(|it| it.contains(char::is_alphabetic))
        };
        is_in_heading
            && is_named()
            && link.next_siblings().all(|node| !node.is_content())
            && link.previous_sibling().is_some_and(has_letters)
            && PERMALINK_WORDS.is_in(text)
    };
    is_meant && link.url().is_some_and(|url| url.contains('#'))
}

/// Whether a link in a heading leads to that heading, or to the section that it starts.
pub(crate) fn leads_to_itself(link: Node<'_>) -> bool {
    let Some((page, fragment)) = link.url().and_then(|url| url.split_once('#')) else {
        return false;
    };
    let own = || link.document.lasting_memo::<OwnUrl>().0.get();
    let mut around = std::iter::once(link).chain(link.ancestors().take(NEARBY_NODES));
    around.any(|node| node.attribute("id") == Some(fragment))
        && (page.trim_ascii().is_empty() || own().is_some_and(|own| own == page))
}
