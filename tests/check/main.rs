//! `Document::check` and `pleach check`.

#[path = "../common/mod.rs"]
mod common;

#[cfg(feature = "cli")]
#[path = "../common/cli.rs"]
mod cli;

#[cfg(feature = "cli")]
#[path = "../common/folder.rs"]
mod folder;

#[cfg(feature = "conformance")]
mod aria;
#[cfg(feature = "conformance")]
mod branches;
#[cfg(feature = "cli")]
mod ci;
#[cfg(feature = "cli")]
mod command;
#[cfg(feature = "conformance")]
mod comments;
#[cfg(feature = "conformance")]
mod conditions;
#[cfg(feature = "cli")]
mod explanations;
#[cfg(feature = "toml")]
mod extended;
#[cfg(feature = "cli")]
mod fixes;
#[cfg(feature = "conformance")]
mod html;
#[cfg(feature = "conformance")]
mod own_rules;
#[cfg(feature = "conformance")]
mod paths;
mod sgml;
#[cfg(feature = "cli")]
mod suite;
#[cfg(feature = "conformance")]
mod values;
mod xml;

use pleach::Parser;

/// A parser for fragments of HTML.
#[cfg(feature = "conformance")]
fn fragments() -> Parser {
    Parser::new(&pleach::Dtd::html()).fragment(true)
}

/// A parser for fragments in a template language.
#[cfg(feature = "conformance")]
fn partials(language: &str) -> Parser {
    Parser::new(&pleach::Dtd::html().extend_builtin(language).unwrap()).fragment(true)
}

/// As `assert_cases`, with each text as the body of a sound page.
#[cfg(feature = "conformance")]
#[track_caller]
fn assert_pages(dtd: &pleach::Dtd, cases: &[(&str, &[&str])]) {
    for (body, expected) in cases {
        let page = format!("<!doctype html><title>Tea</title>{body}");
        assert_eq!(problems(&Parser::new(dtd), &page), *expected, "{body}");
    }
}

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
