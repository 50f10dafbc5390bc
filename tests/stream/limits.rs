use std::io::{self, Read};

use pleach::stream::Callbacks;
use pleach::{ErrorKind, Limit, Parser};

use crate::{collect, html, xml};

/// The limit that refuses the input, if one does.
fn refusal(parser: &Parser, input: impl Read) -> Option<Limit> {
    let error = collect(parser.stream(input).unwrap(), |_| String::new()).1?;
    let ErrorKind::Limit(limit) = error.kind() else { panic!("{error}") };
    Some(limit)
}

#[test]
fn a_token_or_a_run_may_reach_the_limit_but_not_pass_it() {
    let parser = html().limit(Limit::Token, 100);
    for (length, expected) in [(100, None), (101, Some(Limit::Token))] {
        assert_eq!(refusal(&parser, format!("<p>{}<p>", "x".repeat(length)).as_bytes()), expected);
        assert_eq!(refusal(&parser, "x</x>".repeat(length).as_bytes()), expected);
    }
}

#[test]
fn an_endless_token_is_refused() {
    for start in ["<a>", "<a b='", "<!--", "<a><![CDATA[", "<"] {
        for parser in [html(), xml()] {
            let endless = start.as_bytes().chain(io::repeat(b'x'));
            assert_eq!(refusal(&parser.limit(Limit::Token, 1 << 20), endless), Some(Limit::Token));
        }
    }
}

#[test]
fn gathered_text_is_held_to_the_limit() {
    let (parser, text) = (xml().limit(Limit::Token, 50), format!("<a>{}</a>", "x<b/>".repeat(51)));
    let mut reader = parser.stream(text.as_bytes()).unwrap();
    reader.next_child().unwrap();
    assert_eq!(reader.read_text().unwrap_err().kind(), ErrorKind::Limit(Limit::Token));
    let mut gathering = Callbacks::new(()).on_text("a", |(), _| ());
    let error = parser.stream(text.as_bytes()).unwrap().drive(&mut gathering).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit(Limit::Token));
}

#[test]
fn depth_names_and_nodes_are_limited() {
    assert_eq!(refusal(&html(), "<div>".repeat(100_000).as_bytes()), Some(Limit::Depth));
    let names: String = (0..200).map(|i| format!("<x{i}></x{i}>")).collect();
    assert_eq!(refusal(&html().limit(Limit::Names, 199), names.as_bytes()), Some(Limit::Names));
    assert_eq!(refusal(&html().limit(Limit::Names, 200), names.as_bytes()), None);

    let reopened = format!("<p><b a='{}'>{}", "x".repeat(100_000), "<p>x".repeat(10_000));
    assert_eq!(refusal(&html(), reopened.as_bytes()), Some(Limit::Nodes));
}

#[test]
fn a_taken_element_is_held_to_the_size_of_a_tree() {
    let text = format!("<a>{}</a>", "<b/>".repeat(100));
    let mut reader = xml().limit(Limit::Size, 200).stream(text.as_bytes()).unwrap();
    reader.next_child().unwrap();
    assert_eq!(reader.take_element().unwrap_err().kind(), ErrorKind::Limit(Limit::Size));
}
