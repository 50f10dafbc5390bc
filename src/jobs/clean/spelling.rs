//! Writes text so that a parser reads the same text, and no markup.

use crate::base::byte_set::ByteSet;

/// The bytes that can start a character to escape. The standard's serialization (§13.3) has all but
/// the last three. A parser would turn a CR into LF, and drop a NUL. An ESC could switch a page that declares
/// no encoding to ISO-2022-JP, in which quotes vanish.
const IN_TEXT: ByteSet = ByteSet::of(b"&<>\xC2\r\0\x1B");
const IN_VALUE: ByteSet = ByteSet::of(b"&<>\xC2\"\r\0\x1B");

#[inline(always)]
fn push_escaped(out: &mut String, mut text: &str, suspects: &ByteSet) {
    while let Some((plain, character, rest)) = suspects.split(text) {
        out.push_str(plain);
        match character {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            '\u{A0}' => out.push_str("&nbsp;"),
            '\r' => out.push_str("&#13;"),
            '\u{1B}' => out.push_str("&#27;"),
            '\0' => out.push(char::REPLACEMENT_CHARACTER),
            other => out.push(other),
        }
        text = rest;
    }
    out.push_str(text);
}

pub(super) fn push_text(out: &mut String, text: &str) {
    push_escaped(out, text, &IN_TEXT);
}

pub(super) fn push_attribute(out: &mut String, name: &str, value: &str) {
    out.push(' ');
    out.push_str(name);
    out.push_str("=\"");
    push_escaped(out, value, &IN_VALUE);
    out.push('"');
}
