//! HTML that stands as text in another vocabulary, as the entries of a feed do.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::conventions::PLAIN_TEXT_NAMESPACES;
use crate::base::limits::Limit;
use crate::dtd::Dtd;
use crate::dtd::display::Display;
use crate::parser::Parser;
use crate::tree::arena::Id;
use crate::tree::{Document, Node};

/// What a parser may add to a fragment, beyond a node for each byte.
const SPARE_NODES: u64 = 64;

/// The HTML of each element that holds some. Each is parsed when it is first shown.
type Parsed = OnceLock<HashMap<Id, OnceLock<Option<Box<Document>>>>>;

/// The root of the HTML that an element holds. `None` if its content is to be shown as it stands.
pub(super) fn root(element: Node<'_>) -> Option<Node<'_>> {
    let document = element.document;
    let parsed = document.memo::<Parsed>().get_or_init(|| {
        let holders = document
            .root()
            .descendants()
            .filter(|&node| holds_html(node) || holds_references(node));
        holders.map(|node| (node.id, OnceLock::new())).collect::<HashMap<_, _>>()
    });
    Some(parsed.get(&element.id)?.get_or_init(|| parse(element).map(Box::new)).as_ref()?.root())
}

pub(crate) fn holds_html(element: Node<'_>) -> bool {
    match element.row_data().map(|row| row.display) {
        Some(Display::Html) => true,
        Some(Display::TypedHtml) => element.attribute("type").is_some_and(|given| {
            matches!(given, "html" | "xhtml" | "text/html" | "application/xhtml+xml")
        }),
        _ => false,
    }
}

/// RSS does not say whether a title is HTML. Feeds escape characters in it twice, but a `<` is meant.
fn holds_references(element: Node<'_>) -> bool {
    element.row_data().is_some_and(|row| row.display == Display::TypedHtml)
        && element.attribute("type").is_none()
        && !element.namespace().is_some_and(|uri| PLAIN_TEXT_NAMESPACES.has(uri))
        && !element.children().any(Node::is_element)
}

/// HTML in which only the text's whole references are markup: `&copy=2` in a URL is none.
fn with_references(text: &str) -> String {
    let mut parts = text.split('&');
    let first = parts.next().unwrap_or_default().to_owned();
    let html = parts.fold(first, |html, part| {
        let end = part.trim_start_matches(|each: char| each.is_ascii_alphanumeric() || each == '#');
        html + if end.starts_with(';') { "&" } else { "&amp;" } + part
    });
    html.replace('<', "&lt;")
}

/// The HTML that an element holds, unless it has no markup.
pub(crate) fn parse(element: Node<'_>) -> Option<Document> {
    let has_elements = element.children().any(Node::is_element);
    let html = if has_elements { element.inner_html() } else { element.text() };
    if !html.contains(['<', '&']) {
        return None;
    }
    let html = if holds_html(element) { html } else { with_references(&html) };
    // The usual limit has a floor, which many small fragments would multiply.
    let parser = Parser::new(&Dtd::html()).fragment(true);
    parser.limit(Limit::Nodes, html.len() as u64 + SPARE_NODES).parse(&html).ok()
}
