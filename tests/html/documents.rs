//! What a parsed document says of itself.

use pleach::{Document, Dtd, EncodingSource, ErrorKind, Node, Parser, QuirksMode};

fn html() -> Parser {
    Parser::new(&Dtd::html())
}

fn first<'a>(document: &'a Document, name: &str) -> Node<'a> {
    document.root().descendants().find(|node| node.name() == Some(name)).unwrap()
}

#[test]
fn a_document_can_be_shared_between_threads() {
    fn shareable<T: Send + Sync + 'static>(value: T) -> T {
        value
    }
    assert_eq!(shareable(pleach::parse("x").unwrap()).root().text(), "x");
}

#[test]
fn nodes_know_their_source_and_lines() {
    let document = pleach::parse("<ul>\r\n<li>thé <b>noir</b>\r<li>vert</ul>").unwrap();
    let bold = first(&document, "b");
    assert_eq!((bold.source(), bold.span().unwrap().range()), (Some("<b>noir</b>"), 15..26));
    assert_eq!(bold.position().unwrap().to_string(), "2:9");
    let last = first(&document, "ul").last_child().unwrap();
    assert_eq!(last.source(), Some("<li>vert"));
    assert_eq!(last.position().unwrap().to_string(), "3:1");
    let body = first(&document, "body");
    assert_eq!((body.is_implied(), body.span()), (true, None));
}

#[test]
fn attributes_keep_their_order_and_the_first_of_a_repeat() {
    let document = pleach::parse("<p Z=1 a='&lt;' z=2 m>").unwrap();
    let attributes = first(&document, "p").attributes().map(|each| (each.name(), each.value()));
    assert_eq!(attributes.collect::<Vec<_>>(), [("z", "1"), ("a", "<"), ("m", "")]);
}

#[test]
fn the_doctype_decides_the_mode() {
    let transitional = "<!DOCTYPE html PUBLIC '-//W3C//DTD HTML 4.01 Transitional//EN'";
    for (text, mode) in [
        ("<!DOCTYPE html>", QuirksMode::NoQuirks),
        ("<p>", QuirksMode::Quirks),
        (&format!("{transitional} 'loose.dtd'>"), QuirksMode::LimitedQuirks),
        (&format!("{transitional} ''>"), QuirksMode::Quirks),
    ] {
        assert_eq!(pleach::parse(text).unwrap().quirks_mode(), mode, "{text}");
    }
}

#[test]
fn a_template_in_the_head_does_not_keep_a_frameset_out() {
    let document = pleach::parse("<template>x</template><p><frameset>").unwrap();
    assert_eq!(document.root_element().unwrap().last_child().unwrap().name(), Some("frameset"));
}

#[test]
fn any_fragment_keeps_table_parts_and_a_context_decides_for_itself() {
    let inner = |parser: Parser, text| parser.parse(text).unwrap().root().inner_html();
    assert_eq!(inner(html().fragment(true), "<td>a</td><p>b<tr>"), "<td>a</td><p>b</p>");
    assert_eq!(inner(html().context("table"), "<td>a"), "<tbody><tr><td>a</td></tr></tbody>");
    assert_eq!(inner(html().context("div"), "<td>a"), "a");
    assert!(pleach::parse("<td>a").unwrap().dropped_table_parts());
    assert_eq!(html().context("<td>").parse("").unwrap_err().kind(), ErrorKind::Usage);
}

#[test]
fn a_mark_beats_a_label_which_beats_a_declaration_which_beats_a_guess() {
    let decide = |parser: Parser, parts: &[&[u8]]| {
        let encoding = parser.parse_bytes(&parts.concat()).unwrap().encoding().unwrap();
        (encoding.name(), encoding.source())
    };
    let (meta, text) = (&b"<meta charset=koi8-r>"[..], "thé".as_bytes());
    let labelled = || html().encoding("Latin2");
    assert_eq!(
        decide(labelled(), &[b"\xEF\xBB\xBF", meta]),
        ("UTF-8", EncodingSource::ByteOrderMark)
    );
    assert_eq!(decide(labelled(), &[meta]), ("ISO-8859-2", EncodingSource::Label));
    assert_eq!(decide(html(), &[&[b' '; 60_000], meta]), ("KOI8-R", EncodingSource::Declaration));
    assert_eq!(decide(html(), &[text]), ("UTF-8", EncodingSource::Guess));

    let written = b"<script>write('<meta charset=big5>')</script>";
    assert_eq!(decide(html(), &[written]).0, "Big5");
    assert_eq!(decide(html(), &[written, meta]).0, "KOI8-R");
    assert_eq!(decide(html(), &[&[b' '; 1024], written, text]).0, "UTF-8");
    assert_eq!(html().encoding("tea").parse_bytes(b"").unwrap_err().kind(), ErrorKind::Encoding);
}

#[test]
fn bytes_that_contradict_their_declaration_are_pointed_out() {
    let encoding = |bytes: &[u8]| html().parse_bytes(bytes).unwrap().encoding().unwrap();
    assert!(encoding(b"<meta charset=utf-8>th\xE9").is_malformed());
    assert!(encoding("<meta charset=latin1>thé".as_bytes()).looks_like_utf8());
    let sound = encoding(b"<meta charset=latin1>th\xE9");
    assert!(!sound.is_malformed() && !sound.looks_like_utf8());
}

#[test]
fn a_file_saved_another_way_gives_the_same_tree() {
    let clean = "<!DOCTYPE html>\n<title>Thé</title>\n<pre>\na\nb</pre>\n<p class=x>c\n";
    let utf16 = format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let variants: [Vec<u8>; 5] = [
        format!("\u{FEFF}{clean}").into(),
        format!("\n\n{clean}").into(),
        clean.replace('\n', "\r\n").into(),
        clean.replace("pre", "PRE").replace("class", "CLASS").into(),
        utf16,
    ];
    for bytes in variants {
        let document = html().parse_reader(&bytes[..]).unwrap();
        assert_eq!(document.root().html(), pleach::parse(clean).unwrap().root().html());
    }
}

#[test]
fn the_size_of_a_select_is_read_as_an_integer() {
    for (size, shown) in [("01", "a"), ("++2", "a"), ("-2", "a"), (" +2x", "")] {
        let text =
            format!("<select size='{size}'><button><selectedcontent></button><option>a</select>");
        let document = pleach::parse(&text).unwrap();
        let copy = document.select("selectedcontent").unwrap().next().unwrap();
        assert_eq!(copy.inner_html(), shown, "{size}");
    }
}
