//! Templates: code as table data, the ready extensions, and `check` on them.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/soup.rs"]
mod soup;
#[path = "../common/suite.rs"]
mod suite;

mod checking;
mod components;
mod properties;
mod real;
mod rules;
mod tables;

use pleach::{Document, Dtd, Parser};

fn table(extension: &str) -> Dtd {
    Dtd::html().extend_builtin(extension).unwrap()
}

fn fragment(extension: &str, text: &str) -> Document {
    Parser::new(&table(extension)).fragment(true).diagnostics(true).parse(text).unwrap()
}

#[track_caller]
fn assert_comes_back(extension: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(fragment(extension, text).root().html(), *text, "{extension}");
    }
}

/// The pieces of code that stand between tags.
fn leaves(document: &Document) -> Vec<&str> {
    let nodes = document.root().descendants();
    let code = nodes.filter(|node| node.node_type() == pleach::NodeType::Code);
    code.filter_map(|node| node.value()).collect()
}
