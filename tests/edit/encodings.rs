//! New text takes the file's encoding, and old bytes are never encoded again.

use pleach::Syntax;

use crate::actions::on;
use crate::{parser, source_of};

fn with_title(syntax: Syntax, bytes: &[u8], title: &str) -> Vec<u8> {
    assert_eq!(source_of(&parser(syntax).parse_bytes(bytes).unwrap()).unwrap(), bytes);
    on("p").set("t", title).apply(&parser(syntax), bytes).unwrap().bytes().to_vec()
}

#[test]
fn a_character_that_the_encoding_lacks_is_a_reference() {
    let cases: [(&str, &[u8], &str, &[u8]); 5] = [
        ("windows-1252", b"\xE9\x81", "é€茶", b"\xE9\x80&#33590;"),
        // The second character has two spellings, and the last is cut short.
        ("shift_jis", b"\x92\x83\x87\x90\x92", "茶¥", b"\x92\x83&#165;"),
        ("iso-2022-jp", b"\x1B$BCc\x1B(B", "茶", b"\x1B$BCc\x1B(B"),
        ("gb18030", b"\x81\x30", "茶", b"\xB2\xE8"),
        ("utf-8", b"\xFF\xE2\x82", "é", "é".as_bytes()),
    ];
    for (label, old, title, written) in cases {
        let start = format!("<meta charset={label}>");
        let page = |value: &[u8]| {
            [start.as_bytes(), &old.repeat(40), b"<p t='", value, b"'>", old].concat()
        };
        assert_eq!(with_title(Syntax::Html, &page(old), title), page(written), "{label}");
    }
}

#[test]
fn a_byte_order_mark_stays() {
    let orders: [fn(u16) -> [u8; 2]; 2] = [u16::to_le_bytes, u16::to_be_bytes];
    let (old, new) = ("\u{FEFF}<r>🍵<p/></r>", "\u{FEFF}<r>🍵<p t=\"🍵\"/></r>");
    for order in orders {
        let encode = |text: &str| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
        assert_eq!(with_title(Syntax::Xml, &encode(old), "🍵"), encode(new));
    }
    assert_eq!(with_title(Syntax::Xml, old.as_bytes(), "🍵"), new.as_bytes());
}

#[test]
fn xml_gets_only_the_characters_of_the_encoding_that_it_names() {
    let cases: [(&str, &[u8]); 3] = [
        ("US-ASCII", b"&#233;&#8364;"),
        ("ISO-8859-1", b"\xE9&#8364;"),
        ("windows-1252", b"\xE9\x80"),
    ];
    for (label, written) in cases {
        let start = format!("<?xml version='1.0' encoding='{label}'?>");
        let file = |value: &[u8]| [start.as_bytes(), b"<p t='", value, b"'/>"].concat();
        assert_eq!(with_title(Syntax::Xml, &file(b""), "é€"), file(written));
    }
}

#[test]
fn raw_text_cannot_hold_a_character_that_the_encoding_lacks() {
    let edit = on("script").set_text("'茶'");
    let error = edit.apply(&parser(Syntax::Html), b"<meta charset=latin1><script></script>");
    assert!(error.unwrap_err().message().contains("windows-1252 lacks `茶`"));
}
