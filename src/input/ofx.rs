//! The block of `KEY:VALUE` fields that stands before the markup of an OFX 1 file.

use encoding_rs::{Encoding, UTF_8};

use super::Charset;

pub(crate) fn is_at_start(text: &[u8]) -> bool {
    const FIRST_KEY: &[u8] = b"OFXHEADER";
    let start = text.trim_ascii_start().get(..FIRST_KEY.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(FIRST_KEY))
}

/// `ENCODING` says whether it is Unicode; if not, `CHARSET` names a code page, or `NONE`.
pub(super) fn charset(head: &[u8]) -> Option<Charset> {
    let header = head.split(|&byte| byte == b'<').next()?;
    let header = String::from_utf8_lossy(header).to_ascii_uppercase();
    let field = |key| {
        let value = header.split_once(key)?.1.trim_start().strip_prefix(':')?;
        value.split_ascii_whitespace().next()
    };
    if matches!(field("ENCODING"), Some("UTF-8" | "UTF8" | "UNICODE")) {
        return Some(UTF_8);
    }
    let name = field("CHARSET")?;
    let labelled = |prefix| Encoding::for_label_no_replacement([prefix, name].concat().as_bytes());
    ["", "windows-", "iso-", "cp"].into_iter().find_map(labelled)
}
