use std::io;

use pleach::{Dtd, ErrorKind, Limit, Parser};

fn html() -> Parser {
    Parser::new(&Dtd::html())
}

fn refusal(parser: &Parser, text: &str) -> Option<Limit> {
    match parser.parse(text).err()?.kind() {
        ErrorKind::Limit(limit) => Some(limit),
        other => panic!("{other:?}"),
    }
}

#[test]
fn each_limit_may_be_reached_but_not_passed() {
    // With html, head and body, that is 5 deep and 7 nodes, in 10 bytes.
    let text = "<b><i><u>x";
    for (limit, needed) in
        [(Limit::Depth, 5), (Limit::Nodes, 7), (Limit::Size, 10), (Limit::Diagnostics, 4)]
    {
        let parser = html().diagnostics(true);
        assert_eq!(refusal(&parser.clone().limit(limit, needed), text), None, "{limit:?}");
        assert_eq!(refusal(&parser.limit(limit, needed - 1), text), Some(limit));
    }
}

#[test]
fn the_deepest_tree_needs_no_stack() {
    let on_a_small_stack = std::thread::Builder::new().stack_size(256 * 1024).spawn(|| {
        let document = pleach::parse(&"<div>".repeat(99_998)).unwrap();
        let deepest = document.root().descendants().last().unwrap();
        assert_eq!(deepest.ancestors().count(), 100_000);
        assert!(format!("{:?} {:?}", document.clone(), document.root()).len() < 200);
    });
    on_a_small_stack.unwrap().join().unwrap();
    assert_eq!(refusal(&html(), &"<div>".repeat(99_999)), Some(Limit::Depth));
}

#[test]
fn a_small_input_with_a_huge_tree_is_refused() {
    let bolds: String = (0..2000).map(|i| format!("<b a={i}>")).collect();
    let text = format!("<p>{bolds}{}", "<p>x".repeat(2000));
    assert_eq!(refusal(&html(), &text), Some(Limit::Nodes));
}

#[test]
fn an_endless_input_is_refused_before_it_is_all_read() {
    let error = html().limit(Limit::Size, 1000).parse_reader(io::repeat(b'x')).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit(Limit::Size));
}
