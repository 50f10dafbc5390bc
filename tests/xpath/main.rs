//! XPath, through the library.

#![cfg(feature = "xpath")]

#[path = "../common/browser.rs"]
mod browser;
#[path = "../common/mod.rs"]
mod common;
#[path = "../common/soup.rs"]
mod soup;

mod edits;
mod expressions;
mod jaxen;
mod names;
mod oracles;
mod random;
mod refusals;
mod scale;
mod scrapy;

use pleach::xpath::{Item, Value};
use pleach::{Document, Dtd, Parser};

fn xml(text: &str) -> Document {
    Parser::new(&Dtd::xml()).parse(text).unwrap()
}

/// A node-set as its nodes' `id`s, or failing that their names or text.
fn show(value: &Value<'_>) -> String {
    let label = |item: &Item<'_>| match (item.as_node(), item.name()) {
        (Some(node), Some(name)) => node.attribute("id").unwrap_or(name).to_owned(),
        (None, Some(name)) => format!("{name}={}", item.text()),
        _ if item.node().parent().is_none() => "/".to_owned(),
        _ => format!("'{}'", item.text()),
    };
    match value.as_nodes() {
        Some(items) => items.iter().map(label).collect::<Vec<_>>().join(" "),
        None => value.to_string(),
    }
}

#[track_caller]
fn check(document: &Document, cases: &[(&str, &str)]) {
    for (expression, expected) in cases {
        assert_eq!(show(&document.xpath(expression).unwrap()), *expected, "{expression}");
    }
}
