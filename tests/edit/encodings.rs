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
        ("utf-8", b"\xC3\xA9\xFF\xE2\x82", "é", "é".as_bytes()),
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
    let cases: [(&str, &str, &[u8]); 11] = [
        ("US-ASCII", "é€", b"&#233;&#8364;"),
        ("ISO-8859-1", "é€", b"\xE9&#8364;"),
        ("windows-1252", "é€", b"\xE9\x80"),
        ("ISO-8859-9", "ş€", b"\xFE&#8364;"),
        ("TIS-620", "ก€", b"\xA1&#8364;"),
        ("GB2312", "茶€镕", b"\xB2\xE8&#8364;&#38229;"),
        ("GBK", "茶€镕", b"\xB2\xE8&#8364;\xE9\x46"),
        ("EUC-KR", "차똠", b"\xC2\xF7&#46624;"),
        ("Shift_JIS", "茶①", b"\x92\x83&#9312;"),
        ("EUC-JP", "茶①", b"\xC3\xE3&#9312;"),
        ("Big5", "茶€", b"\xAF\xF9&#8364;"),
    ];
    for (label, title, written) in cases {
        let start = format!("<?xml version='1.0' encoding='{label}'?>");
        let file = |value: &[u8]| [start.as_bytes(), b"<p t='", value, b"'/>"].concat();
        assert_eq!(with_title(Syntax::Xml, &file(b""), title), file(written), "{label}");
    }
}

#[test]
fn a_file_that_is_not_in_the_encoding_of_its_label_gets_only_ascii() {
    for (label, old) in [("latin1", "Thé à café".as_bytes()), ("utf-8", b"Th\xE9")] {
        let page = |new: &str| {
            [format!("<meta charset={label}><p>").as_bytes(), old, new.as_bytes(), b"</p>"].concat()
        };
        let edited = on("p").append("é").apply(&parser(Syntax::Html), &page("")).unwrap();
        assert_eq!(edited.bytes(), page("&#233;"));
    }
}

#[test]
fn raw_text_cannot_hold_a_character_that_the_encoding_lacks() {
    let edit = on("script").set_text("'茶'");
    let error = edit.apply(&parser(Syntax::Html), b"<meta charset=latin1><script></script>");
    assert!(error.unwrap_err().message().contains("windows-1252 lacks `茶`"));
}
