//! The formats that show the tree itself.

use std::io;

use pleach::__private::methods::*;
use pleach::Format::{Csv, Html, Json, Markdown, Test, Text, Tree, Xml};
use pleach::{Document, ErrorKind, Writer};
use serde_json::{Value, json};

use crate::fragment;

fn read_json(writer: Writer, html: &str) -> Value {
    serde_json::from_str(&writer.render(fragment(html).root()).unwrap()).unwrap()
}

#[test]
fn json_keeps_its_shape() {
    let xhtml = "http://www.w3.org/1999/xhtml";
    let expected = json!({"file": "f", "type": "document", "encoding": null, "children": [
        {"type": "element", "name": "a", "namespace": xhtml, "kind": "link",
         "attributes": {"b\"": "\\"}, "children": [{"type": "text", "text": "\n"}]},
        {"type": "comment", "text": "c"},
        {"type": "instruction", "target": "d", "data": "e"},
    ]});
    for pretty in [false, true] {
        let writer = Writer::new(Json).member("file", "f").pretty(pretty);
        assert_eq!(read_json(writer, "<a b\"=\\>\n</a><!--c--><?d e?>"), expected);
    }

    let value = read_json(Writer::new(Json).spans(true).depth(2), "\n<table><tr></table>");
    let table = &value["children"][1];
    assert_eq!(table["span"], json!({"start": 1, "end": 20, "line": 2, "column": 1}));
    let expected = json!({"type": "element", "name": "tbody", "namespace": xhtml, "kind": "composite",
        "implied": true, "attributes": {}, "span": null, "truncated": true, "children": []});
    assert_eq!(table["children"][0], expected);

    let text = pleach::parse("<!DOCTYPE a SYSTEM 'b'>").unwrap().root().render(Json);
    let expected = json!({"type": "doctype", "name": "a", "public_id": null, "system_id": "b"});
    assert_eq!(serde_json::from_str::<Value>(&text.unwrap()).unwrap()["children"][0], expected);
}

#[test]
fn the_outline_shows_control_characters_as_escapes() {
    let doc = fragment("<table id='\x1B'> <td>a\u{202E}\n</table>");
    let expected = r#"table id="\u{1b}"
└─ tbody (implied)
   └─ tr (implied)
      └─ td
         └─ "a\u{202e}\n"
"#;
    assert_eq!(doc.root().render(Tree).unwrap(), expected);
}

/// In every format, it is too long to be written in one piece.
fn long_table() -> Document {
    fragment(&format!("<table>{}", "<tr><td>a cup of thé".repeat(10_000)))
}

#[test]
fn a_stream_that_fails_gives_its_error() {
    let doc = long_table();
    for format in [Tree, Json, Html, Xml, Text, Markdown, Csv, Test] {
        let error = Writer::new(format).write(doc.root(), &mut [0; 9][..]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Io(io::ErrorKind::WriteZero), "{format:?}");
    }
}

#[test]
fn a_stream_gets_what_a_string_gets() {
    let doc = long_table();
    for format in [Tree, Json, Html, Xml, Text, Markdown, Csv, Test] {
        let mut bytes = Vec::new();
        Writer::new(format).write(doc.root(), &mut bytes).unwrap();
        assert!(bytes == doc.root().render(format).unwrap().as_bytes(), "{format:?}");
    }
}
