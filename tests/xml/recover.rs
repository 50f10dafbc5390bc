//! `Parser::recover`

use std::io::{self, Read};

use pleach::stream::Event;
use pleach::{Document, Edge, Format, Limit, Parser, Writer};
use proptest::prelude::*;

use crate::{canonical, codes, conformance, parser, seeded, with_files};

fn recovering() -> Parser {
    parser().recover(true)
}

/// Each input, the well-formed document that it stands for, and the number of repairs.
const REPAIRS: &[(&str, &str, usize)] = &[
    (
        "<a b='/?x&y=1'>R&D & co &#; &</a>",
        "<a b='/?x&amp;y=1'>R&amp;D &amp; co &amp;#; &amp;</a>",
        5,
    ),
    ("<a b='&eacute;'>&nbsp;&what;</a>", "<a b='é'>&#xA0;&amp;what;</a>", 3),
    ("<a>&#0;&#xD800;&#99999999999;</a>", "<a>&#xFFFD;&#xFFFD;&#xFFFD;</a>", 3),
    ("\r\n\n<?xml version='1.0'?><a/>", "<a/>", 1),
    ("<?xml version=1.0><a/>", "<a/>", 1),
    ("<p:a q:b='1'><p:c/></p:a>", "<p:a q:b='1'><p:c/></p:a>", 3),
    ("<a b='1&' c='2' b='3'/>", "<a b='1&amp;' c='2'/>", 2),
    ("<a><b>1<c>2</a>", "<a><b>1<c>2</c></b></a>", 1),
    ("<a>1</b>2</a></a>", "<a>12</a>", 2),
    ("<a><b>1</B>2</a x>", "<a><b>1</b>2</a>", 2),
    ("<a><b>1", "<a><b>1</b></a>", 1),
    ("<a>1<b c='2", "<a>1</a>", 2),
    ("<a>1</", "<a>1</a>", 2),
    ("<a><![CDATA[1<2", "<a>1&lt;2</a>", 2),
    ("<a>1<!-- 2", "<a>1</a>", 2),
    ("<a/>\n\0\0\x1A", "<a/>", 1),
    ("<a>1 < 2 <3 <b@c.d> x <y z</a>", "<a>1 &lt; 2 &lt;3 &lt;b@c.d> x &lt;y z</a>", 4),
    ("<a>]]><!-- - -- --></a>", "<a>]]&gt;</a>", 2),
    ("<a b c=d e='1'f=\"2\" g=/h/>", "<a b='' c='d' e='1' f='2' g='/h'/>", 1),
    ("<a b='<i>1</i>'>2</a>", "<a b='&lt;i>1&lt;/i>'>2</a>", 3),
    ("<a b='1>2<c d='3'/></a>", "<a b='1'>2<c d='3'/></a>", 1),
    ("<a b='1' <c/></a>", "<a b='1'><c/></a>", 1),
    ("<a><?p q/>1</a>", "<a><?p q/?>1</a>", 1),
    ("<!doctype a><a/>", "<a/>", 1),
    ("<!DOCTYPE a [<!ELEMENT>]><a>1</a>", "<a>1</a>", 1),
    ("<!DOCTYPE a 'b><a>1</a>", "<a>1</a>", 1),
    ("<!DOCTYPE a [<!ENTITY e '1&e;'>]><a>&e;</a>", "<a>1&amp;e;</a>", 1),
    ("<!DOCTYPE a [<!ENTITY e '<b>1</a><'>]><a>&e;2</b></a>", "<a><b>12</b></a>", 3),
];

/// The tree's nodes in the form that [`events`] has.
fn edges(document: &Document) -> String {
    let each = document.root().walk().map(|edge| match edge {
        Edge::Enter(node) if node.is_element() => format!("<{}>", node.name().unwrap()),
        Edge::Leave(node) if node.is_element() => "</>".into(),
        Edge::Enter(node) if node.node_type() == pleach::NodeType::Text => node.text(),
        _ => String::new(),
    });
    each.collect()
}

/// A stream's tags and text, and the number of its diagnostics.
fn events(parser: &Parser, input: impl Read) -> (String, usize) {
    let (mut reader, mut all, mut repairs) = (parser.stream(input).unwrap(), String::new(), 0);
    loop {
        match reader.next_event().unwrap() {
            Event::Start(tag) => all += &format!("<{}>", tag.name()),
            Event::End(_) => all += "</>",
            Event::Text(text) | Event::Cdata(text) => all += text.as_str(),
            Event::Diagnostic(..) => repairs += 1,
            Event::EndOfInput => return (all, repairs),
            _ => {}
        }
    }
}

struct OneByOne<'a>(&'a [u8]);

impl Read for OneByOne<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// The first 64 KB are read in one go, so a comment takes those up.
#[track_caller]
fn assert_stream_is_tree(input: &[u8]) {
    let comment = [&b"<!--"[..], &[b'_'; 64 * 1024 - 7], b"-->"].concat();
    let tree = recovering().parse_bytes(&[&comment, input].concat()).unwrap();
    let expected = (edges(&tree), tree.diagnostics().len());
    let shown = String::from_utf8_lossy(input);
    assert_eq!(events(&recovering(), comment.chain(OneByOne(input))), expected, "{shown:?}");
}

#[test]
fn each_fault_is_an_error_unless_it_is_repaired_and_reported() {
    for &(input, meant, repairs) in REPAIRS {
        assert!(parser().parse(input).is_err(), "{input:?}");
        let document = recovering().parse(input).unwrap();
        let meant = parser().namespaces(false).parse(meant).unwrap();
        assert_eq!(canonical::form(&document), canonical::form(&meant), "{input:?}");
        assert_eq!(codes(document.diagnostics()), vec!["not-well-formed"; repairs], "{input:?}");
        assert_stream_is_tree(input.as_bytes());
    }
}

#[test]
fn control_characters_and_what_stands_outside_the_root_are_kept() {
    for (input, expected, repairs) in [
        ("<a>1\x0B2&#x1F;<![CDATA[\x08]]></a>", "<a>1\x0B2\x1F\x08</>", 3),
        ("Notice: x<a>1</a>2 &amp; 3<b>4</b>", "Notice: x<a>1</>2 & 3<b>4</>", 3),
        ("", "", 1),
    ] {
        let document = recovering().parse(input).unwrap();
        assert_eq!((&*edges(&document), document.diagnostics().len()), (expected, repairs));
        assert_stream_is_tree(input.as_bytes());
    }
}

#[test]
fn bytes_that_are_not_in_the_encoding_are_replaced_with_no_second_guess() {
    let document = recovering().parse_bytes(b"<a b='\xFF'>caf\xE9 \xEF\xBF\xBD</a>").unwrap();
    assert_eq!(document.root().text(), "caf\u{FFFD} \u{FFFD}");
    let columns =
        document.diagnostics().iter().map(|it| document.position(it.span()).unwrap().column());
    assert_eq!(columns.collect::<Vec<_>>(), [7, 13]);
    let in_names = b"<!DOCTYPE a\xFF><?b\xFF?><a\xFF c\xFF=''/>";
    assert_eq!(recovering().parse_bytes(in_names).unwrap().diagnostics().len(), 4);
    assert_stream_is_tree(in_names);
    assert_stream_is_tree(b"<a b='\xFF'>caf\xE9 \xEF\xBF\xBD<!--\xC3--></a>\xE2\x82");
    let late = recovering().parse_bytes(b"\n<?xml version='1.0' encoding='latin1'?><a>\xE9</a>");
    assert_eq!(late.unwrap().root().text(), "é");
    for label in ["klingon", "UTF-16"] {
        let text = format!("<?xml version='1.0' encoding='{label}'?><a>é</a>");
        let document = recovering().parse_bytes(text.as_bytes()).unwrap();
        assert_eq!((&*document.root().text(), document.diagnostics().len()), ("é", 1));
    }
}

#[test]
fn an_undeclared_prefix_stands_for_a_namespace_of_its_own() {
    let document = recovering().parse("<dc:creator/>").unwrap();
    let root = document.root_element().unwrap();
    assert_eq!(
        (root.namespace(), root.local_name()),
        (Some("urn:x-undeclared:dc"), Some("creator"))
    );
}

#[test]
fn an_external_entity_that_cannot_be_parsed_stays_as_written() {
    let parser = with_files(&[("e", "<?xml?>text")]).recover(true);
    let document = parser.parse("<!DOCTYPE a [<!ENTITY e SYSTEM 'e'>]><a>&e;&e;</a>").unwrap();
    assert_eq!(document.root().text(), "&e;&e;");
}

#[test]
fn many_repairs_are_no_reason_to_refuse_a_document() {
    let (parser, input) =
        (recovering().limit(Limit::Diagnostics, 10), format!("<a>{}</a>", "& ".repeat(50)));
    assert_eq!(parser.parse(&input).unwrap().root().text().len(), 100);
    assert!(parser.diagnostics(true).parse(&input).is_err());
}

#[test]
fn under_a_dtd_that_is_not_at_hand_the_standard_characters_are_known() {
    for doctype in
        ["html PUBLIC '-//W3C//DTD XHTML 1.1//EN' 'xhtml11.dtd'", "article SYSTEM 'JATS.dtd'"]
    {
        let text = format!("<!DOCTYPE {doctype}><p a='&mdash;'>Caf&eacute;&nbsp;time &own;</p>");
        let document = parser().parse(&text).unwrap();
        assert_eq!(canonical::form(&document), "<p a=\"—\">Café\u{A0}time &amp;own;</p>");
        assert_eq!(codes(document.diagnostics()), ["unread-dtd", "unread-entity"]);
    }
}

const PIECES: &[&str] = &[
    "<a>",
    "</a>",
    "<b",
    "</b>",
    "<p:c/>",
    ">",
    "/>",
    "<",
    "</",
    " ",
    "\r\n",
    "x",
    "é",
    "=",
    "'",
    "\"",
    " d='",
    " d=",
    "&",
    "&amp;",
    "&#1;",
    "&e;",
    "&nbsp;",
    "\x01",
    "<!--",
    "-->",
    "--",
    "<![CDATA[",
    "]]>",
    "<?",
    "<?p",
    "<?xml",
    "?>",
    "<!",
    "<!DOCTYPE a",
    "[",
    "]",
    "<!DOCTYPE a [<!ENTITY e '<b>x</a>&e;<'>]>",
];

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn anything_gives_a_tree_that_a_stream_agrees_with_and_that_can_be_written(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..14),
    ) {
        let input = pieces.concat();
        assert_stream_is_tree(input.as_bytes());
        let document = recovering().diagnostics(true).parse(&input).unwrap();
        document.check().unwrap();
        let is_repaired = codes(document.diagnostics()).contains(&"not-well-formed");
        prop_assert_eq!(is_repaired, parser().parse(&input).is_err());
        Writer::new(Format::Xml).write(document.root(), io::sink()).unwrap();
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_suites_documents_all_give_a_tree_and_the_well_formed_ones_the_same() {
    for case in conformance::cases() {
        let bytes = std::fs::read(&case.path).unwrap();
        let recovered = case.parser.clone().recover(true).parse_bytes(&bytes);
        let recovered = recovered.unwrap_or_else(|error| panic!("{}: {error}", case.id));
        match case.parse() {
            Ok(strict) => {
                assert_eq!(canonical::form(&recovered), canonical::form(&strict), "{}", case.id);
                assert_eq!(recovered.diagnostics(), strict.diagnostics(), "{}", case.id);
            }
            Err(error) => assert!(!recovered.diagnostics().is_empty(), "{}: {error}", case.id),
        }
    }
}

#[test]
fn an_end_tag_that_lacks_the_prefix_closes_its_element() {
    let parser = pleach::Parser::new(&pleach::Dtd::xml()).recover(true);
    let document = parser.parse("<r xmlns:p='u'><p:a>1</a><b>2</b></r>").unwrap();
    assert_eq!(document.root_element().unwrap().children().count(), 2);
}
