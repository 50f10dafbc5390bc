//! Trees on which recursion would overflow the stack. `benches/counts` measures what they cost.

use pleach::{Document, Dtd, Form, Format, Heading, Limit, List, Parser, Place, Table, Writer};

use crate::{find, fragment};

const MANY: usize = 10_000;

fn parse(html: &str) -> Document {
    Parser::new(&Dtd::html()).limit(Limit::Depth, u64::MAX).parse(html).unwrap()
}

fn assert_output_is_linear(html: &str) {
    let doc = parse(html);
    for format in [Format::Tree, Format::Json, Format::Html, Format::Text, Format::Markdown] {
        let text = Writer::new(format).pretty(true).render(doc.root()).unwrap();
        assert_eq!(text.matches('é').count(), MANY, "{format:?} of {}", &html[..20]);
        assert!(text.len() < 1000 * html.len(), "{format:?} of {}", &html[..20]);
    }
}

#[test]
fn deep_trees_are_written() {
    for level in ["<blockquote>é", "<ol><li>é", "<table><td>é", "<em><s>é", "<h1><div>é"] {
        assert_output_is_linear(&level.repeat(MANY));
    }
}

#[test]
fn wide_trees_are_written() {
    let long_link = format!("<a href={}>", "x".repeat(MANY * 4));
    let cases = [("<p>", "<b>é</b>*"), ("<table>", "<td>é"), ("<pre>", "`é"), (&long_link, "<p>é")];
    for (start, each) in cases {
        assert_output_is_linear(&format!("{start}{}", each.repeat(MANY)));
    }
}

#[test]
fn each_view_reads_only_its_own_part() {
    let doc = parse(&"<table><td><ul><li><h1>x</h1>".repeat(MANY));
    assert_eq!(doc.all::<Table>().map(|table| table.grid().unwrap().width()).sum::<usize>(), MANY);
    assert_eq!(doc.all::<List>().flat_map(List::items).count(), MANY);
    assert_eq!(doc.all::<Heading>().flat_map(|heading| heading.paragraphs()).count(), MANY);

    for form in ["<form><tr><td><input></tr></form>", "<td><form id=f><input></form>"] {
        let doc = parse(&format!("<table>{}", form.repeat(MANY)));
        assert_eq!(doc.all::<Form>().flat_map(Form::fields).count(), MANY);
    }
}

#[test]
fn a_deep_tree_is_built_and_taken_apart_by_edits() {
    let mut doc = fragment("<div></div>");
    let top = find(&doc, "div").id();
    let mut chain = vec![top];
    for _ in 0..MANY {
        let (inner, last) = (doc.create_element("i").unwrap(), chain[chain.len() - 1]);
        doc.insert(Place::LastIn(last), inner).unwrap();
        doc.insert_html(Place::FirstIn(inner), "<b>x</b>").unwrap();
        chain.push(inner);
    }
    assert!(doc.insert(Place::LastIn(chain[MANY]), top).is_err());
    chain[1..].iter().for_each(|&element| doc.unwrap(element).unwrap());
    let children: Vec<_> = doc.get(top).unwrap().children().map(|child| child.id()).collect();
    assert_eq!(children.len(), MANY);
    children.into_iter().rev().for_each(|child| doc.remove(child).unwrap());
    assert_eq!(doc.root().html(), "<div></div>");
}
