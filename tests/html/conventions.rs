//! What Rust users expect of the types, and small promises of the HTML parser.

use std::error::Error as _;
use std::io;

use pleach::{Code, Dtd, ErrorKind, Form, Limit, Parser, Place, Row, Syntax, Tokenizer};

#[test]
fn keywords_parse_in_any_case() {
    assert_eq!("XML".parse::<Syntax>().unwrap(), Syntax::Xml);
    assert_eq!("entity-depth".parse::<Limit>().unwrap(), Limit::EntityDepth);
    let error = "json".parse::<Syntax>().unwrap_err();
    assert_eq!(error.message(), "no syntax is named `json`; there are html, xml, sgml");
}

#[test]
fn the_default_parser_reads_html() {
    assert_eq!(Parser::default().parse("a").unwrap().root_element().unwrap().name(), Some("html"));
}

#[test]
fn a_failed_read_is_the_source_of_its_error() {
    let error = Dtd::html().extend_toml_file("no-such-file.toml").unwrap_err();
    let source = error.source().unwrap().downcast_ref::<io::Error>().unwrap();
    assert_eq!(source.kind(), io::ErrorKind::NotFound);
    assert!("x".parse::<Limit>().unwrap_err().source().is_none());
}

#[test]
fn the_tokenizer_refuses_other_syntaxes() {
    for dtd in [Dtd::xml(), Dtd::new(Syntax::Sgml)] {
        assert_eq!(Tokenizer::new(&dtd, "<a/>").unwrap_err().kind(), ErrorKind::Unsupported);
    }
}

#[test]
fn ignored_diagnostics_do_not_count_and_uncover_no_others() {
    let ignored = ["dropped-end-tag", "unknown-attribute", "moved-out-of-table"];
    let parser = Parser::default().fragment(true).diagnostics(true).limit(Limit::Diagnostics, 2);
    let page = format!("{}<ul><table>a</table></ul>", "</b><p x></p>".repeat(5));
    assert!(parser.parse(&page).is_err());
    let parser = parser.ignore(ignored.map(|name| Code::from_name(name).unwrap()));
    let problems = parser.parse(&page).unwrap().check().unwrap();
    assert_eq!(problems.len(), 1, "{problems:?}");
    assert!(problems[0].message().starts_with("`<table>` cannot stand here"));
}

fn fields(document: &pleach::Document) -> Vec<String> {
    let names = |form: Form<'_>| form.fields().filter_map(|field| field.field_name()).collect();
    document.all::<Form>().map(names).collect()
}

#[test]
fn a_form_has_the_fields_that_its_pointer_reached() {
    for (page, expected) in [
        ("<table><form><tr><td><input name=a></form><td><input name=b></table>", &["a"][..]),
        ("<table><form><tr><td><input name=a></table><input name=b></form><input name=c>", &["ab"]),
        ("<table><form><input name=a><tr></form><form><td><input name=b>", &["a", "b"]),
        ("<div><form><input name=a></div><input name=b><form><input name=c>", &["abc"]),
        ("<form><div></form><table><form><td><input name=a></form><input name=b>", &["b", "a"]),
        ("<table><form><td><input name=a form=none><template><input name=b>", &[""]),
    ] {
        assert_eq!(fields(&pleach::parse(page).unwrap()), expected, "{page}");
    }
}

#[test]
fn a_field_that_is_moved_belongs_to_its_new_form() {
    let mut document = pleach::parse("<form></form><table><form><td><input name=a>").unwrap();
    let id = |name| document.select(name).unwrap().next().unwrap().id();
    let (form, input) = (id("form"), id("input"));
    document.insert(Place::LastIn(form), input).unwrap();
    assert_eq!(fields(&document), ["a", ""]);
}

#[test]
fn among_thousands_of_patterns_the_longest_and_then_the_last_wins() {
    let many = (0..3000).map(|number| Row::new(format!("x{number}-*")));
    let few = ["*-b", "x7-*-b", "*7-a*b", "svg x7-*", "X8*"].map(Row::new);
    let dtd = Dtd::html().extend(many.chain(few)).unwrap();
    let found = |name| dtd.element(name).map(|row| row.name());
    assert_eq!(found("X2999-a"), Some("x2999-*"));
    assert_eq!(found("y-b"), Some("*-b"));
    assert_eq!(found("x7-c-b"), Some("x7-*-b"));
    assert_eq!(found("x7-a-b"), Some("*7-a*b"));
    assert_eq!(found("svg x7-é"), Some("svg x7-*"));
    assert_eq!(found("x8é"), Some("X8*"));
    assert_eq!(found("x3000-a"), None);
}
