//! Spells names and text so that XML can hold them.

use std::borrow::Cow;

use crate::base::byte_set::ByteSet;
use crate::input::characters::{continues_name, is_allowed, starts_name};
use crate::output::buffer::Buffer;

// 0xEF starts U+FFFE and U+FFFF.
pub(super) const IN_LITERAL: ByteSet = ByteSet::of(b"\xEF").and_ascii_controls().without(b"\t\n");
const IN_TEXT: ByteSet = ByteSet::of(b"&<>\xEF").and_ascii_controls().without(b"\t\n");
const IN_VALUE: ByteSet = ByteSet::of(b"&<>\"\xEF").and_ascii_controls();

/// Whether a name is of lowercase letters, digits and hyphens, as nearly all of HTML's are. XML can
/// hold such a name as it is, and it has no prefix.
#[inline]
pub(super) fn is_plain(name: &str) -> bool {
    const UNUSUAL: ByteSet = ByteSet::of(b"abcdefghijklmnopqrstuvwxyz0123456789-").others();
    name.as_bytes().first().is_some_and(u8::is_ascii_lowercase) && UNUSUAL.find(name).is_none()
}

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

pub(super) fn write_text(text: &str, out: &mut Buffer<'_>) {
    out.push_escaped(text, &IN_TEXT, escape_text);
}

#[inline]
fn escape_text(character: char, out: &mut Buffer<'_>) {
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
