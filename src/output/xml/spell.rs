//! Spells names and text so that XML can hold them.

use std::borrow::Cow;

use crate::input::characters::{continues_name, is_allowed, starts_name};
use crate::output::buffer::{Buffer, ByteSet};

// 0xEF starts U+FFFE and U+FFFF.
pub(super) const IN_LITERAL: ByteSet = ByteSet::of(b"\xEF").and_controls();
pub(super) const IN_TEXT: ByteSet = ByteSet::of(b"&<>\xEF").and_controls();
const IN_VALUE: ByteSet = ByteSet::of(b"&<>\"\xEF").and_controls();

/// Spells each character that a name cannot have as `U` and six hexadecimal digits.
pub(super) fn coerce(name: &str, keeps_colons: bool, is_reserved: bool) -> Cow<'_, str> {
    let fits = |(at, character): (usize, char)| match at {
        _ if character == ':' => keeps_colons,
        0 => starts_name(character) && !is_reserved,
        _ => continues_name(character),
    };
    let spell = |(at, character): (usize, char)| match fits((at, character)) {
        true => character.to_string(),
        false => format!("U{:06X}", u32::from(character)),
    };
    match name {
        "" => Cow::Borrowed("_"),
        _ if name.char_indices().all(fits) => Cow::Borrowed(name),
        _ => name.char_indices().map(spell).collect(),
    }
}

pub(super) fn write_attribute(name: &str, value: &str, out: &mut Buffer<'_>) {
    out.push_all([" ", name, "=\""]);
    out.push_escaped(value, &IN_VALUE, |character, out| match character {
        '"' => out.push("&quot;"),
        '\t' => out.push("&#9;"),
        '\n' => out.push("&#10;"),
        _ => escape_text(character, out),
    });
    out.push("\"");
}

pub(super) fn escape_text(character: char, out: &mut Buffer<'_>) {
    match character {
        '&' => out.push("&amp;"),
        '<' => out.push("&lt;"),
        '>' => out.push("&gt;"),
        '\r' => out.push("&#13;"),
        _ => replace_forbidden(character, out),
    }
}

pub(super) fn replace_forbidden(character: char, out: &mut Buffer<'_>) {
    out.push_char(match character {
        '\u{C}' => ' ',
        _ if is_allowed(character) => character,
        _ => char::REPLACEMENT_CHARACTER,
    });
}
