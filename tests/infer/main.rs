//! Tables from sample documents.

#![cfg(feature = "cli")]

#[path = "../common/cli.rs"]
mod cli;
#[path = "../common/mod.rs"]
mod common;
#[path = "../common/soup.rs"]
mod soup;

mod command;
mod html;
mod promises;
mod real;
mod xml;

use pleach::infer::Samples;
use pleach::{Dtd, Parser};

fn samples(dtd: &Dtd, texts: &[impl AsRef<str>]) -> Samples {
    let mut samples = Samples::new();
    for text in texts {
        samples.add(&Parser::new(dtd), text.as_ref().as_bytes()).unwrap();
    }
    samples
}

/// The table that a user would then parse with.
fn infer(base: &Dtd, texts: &[impl AsRef<str>]) -> Dtd {
    let table = samples(base, texts).to_toml().unwrap();
    match base.syntax() {
        pleach::Syntax::Html => base.extend_toml(&table),
        syntax => Dtd::from_toml(&table, syntax),
    }
    .unwrap_or_else(|error| panic!("{error} in\n{table}"))
}

/// The codes of what `check` reports.
fn problems(dtd: &Dtd, text: &str) -> Vec<&'static str> {
    let document = Parser::new(dtd).diagnostics(true).parse(text).unwrap();
    document.check().unwrap().iter().map(|problem| problem.code().name()).collect()
}
