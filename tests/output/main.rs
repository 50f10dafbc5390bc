//! The writers.

#[path = "../common/cli.rs"]
mod cli;
#[path = "../common/mod.rs"]
mod common;

mod chunks;
mod code;
mod csv;
mod formulas;
mod html;
mod markdown;
mod markdown_style;
mod structure;
mod tables;
mod text;
mod text_browser;
mod text_of_xml;
mod xml;

use pleach::{Document, Dtd, Format, Parser};
use proptest::test_runner::{Config, RngSeed};

fn fragment(html: &str) -> Document {
    Parser::new(&Dtd::html()).fragment(true).parse(html).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}

/// Each fragment is written as the text beside it.
#[track_caller]
fn assert_written(format: Format, cases: &[(&str, &str)]) {
    for (html, expected) in cases {
        assert_eq!(fragment(html).root().render(format).unwrap(), *expected, "{html:?}");
    }
}

/// The real pages, each with its file's name.
fn pages() -> impl Iterator<Item = (String, Document)> {
    let folders = ["pages/utf8", "pages/legacy"].map(common::shared);
    folders.into_iter().flat_map(|folder| common::files(&folder, ".html")).map(|path| {
        let document = Parser::new(&Dtd::html()).parse_bytes(&std::fs::read(&path).unwrap());
        (path.display().to_string(), document.unwrap())
    })
}
