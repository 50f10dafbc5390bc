//! A stream tells what a tree holds, wherever its window ends.

use std::io::Read;

use pleach::stream::Event;
use pleach::{Dtd, Edge, NodeType, Parser};

use crate::soup::Random;
use crate::{parser, random};

/// The window starts out this long.
const WINDOW: usize = 64 << 10;

/// Gives a few bytes at a time.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = buffer.len().min(4093);
        self.0.read(&mut buffer[..most])
    }
}

#[track_caller]
fn assert_alike(parser: &Parser, text: &str) {
    let parser = parser.clone().encoding("utf-8").diagnostics(true);
    let document = parser.parse(text).unwrap();
    let of_edge = |edge| match edge {
        Edge::Enter(node) if node.is_element() => Some(format!("{node:?}")),
        Edge::Enter(node) if node.node_type() == NodeType::Text => node.value().map(str::to_owned),
        Edge::Leave(node) => node.name().map(|name| format!("</{name}>")),
        Edge::Enter(_) => None,
    };
    let expected: Vec<String> = document.root().walk().filter_map(of_edge).collect();

    let mut reader = parser.stream(Trickle(text.as_bytes())).unwrap();
    let (mut found, mut faults) = (Vec::new(), 0);
    loop {
        match reader.next_event().unwrap() {
            Event::Start(tag) => found.push(format!("{tag:?}")),
            Event::End(tag) => found.push(format!("</{}>", tag.name())),
            Event::Text(text) => found.push(text.as_str().to_owned()),
            Event::Diagnostic(..) => faults += 1,
            Event::EndOfInput => break,
            _ => {}
        }
    }
    let tail = &text[text.ceil_char_boundary(text.len().saturating_sub(1200))..];
    assert!(found == expected, "{tail}\n{:?}", found.iter().zip(&expected).find(|(a, b)| a != b));
    assert_eq!(faults, document.diagnostics().len(), "{tail}");
}

#[test]
fn random_documents_are_cut_at_random_places() {
    for seed in 0..400 {
        let mut random = Random(seed);
        let text = random::document(&mut random);
        let line_end = if text.contains('\r') { "\r\n" } else { "\n" };
        let cut = text.len() - random.below(text.len().min(if seed % 8 == 0 { 900 } else { 120 }));
        let padding = "x".repeat(WINDOW - cut - "<!---->".len() - line_end.len());
        assert_alike(&parser(), &format!("{line_end}<!--{padding}-->{text}"));
    }
}

#[test]
fn a_long_statement_with_unknown_tags_streams() {
    let transaction =
        "<STMTTRN><TRNAMT>-1.50\r\n<X.A>1<X.B><X.C>2<NAME>n</X.B><MEMO>A&B</STMTTRN>\r\n";
    let text = format!("OFXHEADER:100\r\n<OFX><BANKTRANLIST>{}</OFX>", transaction.repeat(12_000));
    assert_alike(&Parser::new(&Dtd::builtin("ofx").unwrap()), &text);
}
