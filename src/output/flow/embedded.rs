//! HTML that stands as text in another vocabulary, as the entries of a feed do.

use std::collections::HashMap;
use std::sync::OnceLock;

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
        let holders = document.root().descendants().filter(|&node| holds_html(node));
        holders.map(|node| (node.id, OnceLock::new())).collect::<HashMap<_, _>>()
    });
    Some(parsed.get(&element.id)?.get_or_init(|| parse(element).map(Box::new)).as_ref()?.root())
}

fn holds_html(element: Node<'_>) -> bool {
    match element.row_data().map(|row| row.display) {
        Some(Display::Html) => true,
        Some(Display::TypedHtml) => element.attribute("type").is_some_and(|given| {
            matches!(given, "html" | "xhtml" | "text/html" | "application/xhtml+xml")
        }),
        _ => false,
    }
}

fn parse(element: Node<'_>) -> Option<Document> {
    let has_elements = element.children().any(Node::is_element);
    let html = if has_elements { element.inner_html() } else { element.text() };
    if !html.contains(['<', '&']) {
        return None;
    }
    // The usual limit has a floor, which many small fragments would multiply.
    let parser = Parser::new(&Dtd::html()).fragment(true);
    parser.limit(Limit::Nodes, html.len() as u64 + SPARE_NODES).parse(&html).ok()
}
