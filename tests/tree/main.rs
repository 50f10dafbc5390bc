//! Reading and changing a tree.

mod edit;
mod order;
mod paragraphs;
mod scale;
mod table;
mod views;

use pleach::{Document, Dtd, Node, Parser};

fn fragment(html: &str) -> Document {
    Parser::new(&Dtd::html()).fragment(true).parse(html).unwrap()
}

/// The first element of this name.
#[track_caller]
fn find<'a>(document: &'a Document, name: &str) -> Node<'a> {
    document.root().descendants().find(|node| node.name() == Some(name)).unwrap()
}
