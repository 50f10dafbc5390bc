//! Writes text so that a parser reads the same text, and no markup.

use crate::base::search::{Lanes, equal, find};

/// The bytes that can start a character to escape. The standard's serialization (§13.3) has the first
/// five. A parser would turn a CR into LF, and drop a NUL. An ESC could switch a page that declares
/// no encoding to ISO-2022-JP, in which quotes vanish.
const SUSPECTS: [u8; 8] = *b"&<>\"\xC2\r\0\x1B";

const IS_SUSPECT: [bool; 256] = {
    let (mut table, mut place) = ([false; 256], 0);
    while place < SUSPECTS.len() {
        table[SUSPECTS[place] as usize] = true;
        place += 1;
    }
    table
};

#[inline]
fn first_suspect(bytes: &[u8]) -> usize {
    if bytes.len() < size_of::<Lanes>() {
        return bytes.iter().position(|&byte| IS_SUSPECT[usize::from(byte)]).unwrap_or(bytes.len());
    }
    find(bytes, 0, |lanes| SUSPECTS.iter().fold(Lanes::ZERO, |any, &it| any | equal(lanes, it)))
}

/// `quote` is what to write for `"`.
#[inline]
fn push_escaped(out: &mut String, mut text: &str, quote: &str) {
    loop {
        let (plain, rest) = text.split_at(first_suspect(text.as_bytes()));
        out.push_str(plain);
        let mut rest = rest.chars();
        match rest.next() {
            None => return,
            Some('&') => out.push_str("&amp;"),
            Some('<') => out.push_str("&lt;"),
            Some('>') => out.push_str("&gt;"),
            Some('"') => out.push_str(quote),
            Some('\u{A0}') => out.push_str("&nbsp;"),
            Some('\r') => out.push_str("&#13;"),
            Some('\u{1B}') => out.push_str("&#27;"),
            Some('\0') => out.push(char::REPLACEMENT_CHARACTER),
            Some(other) => out.push(other),
        }
        text = rest.as_str();
    }
}

pub(super) fn push_text(out: &mut String, text: &str) {
    push_escaped(out, text, "\"");
}

pub(super) fn push_attribute(out: &mut String, name: &str, value: &str) {
    out.push(' ');
    out.push_str(name);
    out.push_str("=\"");
    push_escaped(out, value, "&quot;");
    out.push('"');
}
