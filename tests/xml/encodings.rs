//! Bytes to text.

use pleach::ErrorKind;

use crate::parser;

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn marks_and_declarations_name_the_encoding() {
    let documents = [
        b"<a>\xC3\xA9</a>".to_vec(),
        b"\xEF\xBB\xBF<?xml version='1.0' encoding='utf-8'?><a>\xC3\xA9</a>".to_vec(),
        b"<?xml version='1.0' encoding='ISO-8859-1'?><a>\xE9</a>".to_vec(),
        utf16("\u{FEFF}<a>é</a>", u16::to_le_bytes),
        utf16("\u{FEFF}<?xml version='1.0' encoding='UTF-16'?><a>é</a>", u16::to_be_bytes),
        utf16("<?xml version='1.0' encoding='UTF-16BE'?><a>é</a>", u16::to_be_bytes),
    ];
    for bytes in documents {
        assert_eq!(parser().parse_bytes(&bytes).unwrap().root().text(), "é");
    }
}

#[test]
fn bytes_outside_the_encoding_are_an_error() {
    let error = parser().parse_bytes(b"<a>\ncaf\xE9</a>").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Encoding);
    assert_eq!(error.position().unwrap().to_string(), "2:4");
}

#[test]
fn a_mark_that_the_declaration_contradicts_is_an_error_until_a_label_settles_it() {
    let documents = [
        (b"\xEF\xBB\xBF<?xml version='1.0' encoding='latin1'?><a>\xC3\xA9</a>".to_vec(), "utf-8"),
        (
            utf16("\u{FEFF}<?xml version='1.0' encoding='UTF-8'?><a>é</a>", u16::to_le_bytes),
            "utf-16",
        ),
    ];
    for (bytes, label) in documents {
        let error = parser().parse_bytes(&bytes).unwrap_err();
        assert!(error.message().contains("byte order mark"), "{error}");
        assert_eq!(parser().encoding(label).parse_bytes(&bytes).unwrap().root().text(), "é");
    }
}
