//! Templates: code as table data, the ready extensions, and `check` on them.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/soup.rs"]
mod soup;
#[path = "../common/suite.rs"]
mod suite;

mod branches;
mod checking;
mod components;
mod engines;
mod properties;
mod real;
mod rules;
mod tables;
mod xml;

use pleach::edit::Edit;
use pleach::{Document, Dtd, Format, Parser, Selector, Writer};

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

/// What `-f source` gives for a document that was parsed with `keep_source`.
fn source(document: &Document) -> String {
    let mut bytes = Vec::new();
    Writer::new(Format::Source).write(document.root(), &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[track_caller]
fn edited(dtd: &Dtd, text: &str, edit: Edit) -> String {
    let edited = edit.apply(&Parser::new(dtd), text.as_bytes()).unwrap();
    String::from_utf8(edited.bytes().to_vec()).unwrap()
}

fn count(document: &Document, selector: &str) -> usize {
    Selector::new(selector).unwrap().select(document.root()).count()
}

fn edit(selector: &str) -> Edit {
    Edit::new(Selector::new(selector).unwrap())
}
