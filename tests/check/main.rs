//! `Document::check` and `pleach check`.

#[path = "../common/mod.rs"]
mod common;

#[cfg(feature = "cli")]
#[path = "../common/cli.rs"]
mod cli;

#[cfg(feature = "cli")]
mod command;
#[cfg(feature = "toml")]
mod extended;
mod html;
mod sgml;
mod xml;

use pleach::Parser;

/// Each problem as its code and the text that it points at.
fn problems(parser: &Parser, text: &str) -> Vec<String> {
    let document = parser.clone().diagnostics(true).parse(text).unwrap();
    let problems = document.check().unwrap();
    let sources = problems.iter().map(|it| (it.code(), document.source(it.span()).unwrap()));
    sources.map(|(code, source)| format!("{code} {source}")).collect()
}

#[track_caller]
fn assert_cases(parser: &Parser, cases: &[(&str, &[&str])]) {
    for (text, expected) in cases {
        assert_eq!(problems(parser, text), *expected, "{text}");
    }
}
