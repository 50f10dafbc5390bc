//! XML's classes of characters, and the names and references that are made of them.

use crate::dtd::concrete::{XML_NAME_OTHERS, XML_NAME_STARTS};

/// What the prefixes `xml` and `xmlns` always stand for.
pub(crate) const XML_NAMESPACE: &str = "http://www.w3.org/XML/1998/namespace";
pub(crate) const XMLNS_NAMESPACE: &str = "http://www.w3.org/2000/xmlns/";

/// `S`
#[inline]
pub(crate) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}

/// `Char`
#[inline]
pub(crate) fn is_allowed(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r' | ' '..='\u{FFFD}' | '\u{10000}'..)
}

/// `NameStartChar`
#[inline]
pub(crate) fn starts_name(character: char) -> bool {
    character.is_ascii_alphabetic() || XML_NAME_STARTS.iter().any(|it| it.contains(&character))
}

/// `NameChar`
#[inline]
pub(crate) fn continues_name(character: char) -> bool {
    character.is_ascii_alphanumeric()
        || XML_NAME_OTHERS.iter().any(|it| it.contains(&character))
        || starts_name(character)
}

/// `PubidChar`
pub(crate) fn is_public_id_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || " \r\n-'()+,./:=?;!*#@$_%".contains(character)
}

/// The `Name` that `text` starts with, which is empty if there is none.
pub(crate) fn leading_name(text: &str) -> &str {
    if !text.starts_with(starts_name) {
        return "";
    }
    // Most names are letters and digits, which need no decoding.
    let plain = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let rest = &text[plain..];
    &text[..plain + rest.find(|character| !continues_name(character)).unwrap_or(rest.len())]
}

/// The prefix and the local part of a `Name`, or `None` if it is no `QName`.
pub(crate) fn split_qualified(name: &str) -> Option<(Option<&str>, &str)> {
    let Some(colon) = name.bytes().position(|byte| byte == b':') else { return Some((None, name)) };
    let (prefix, local) = (&name[..colon], &name[colon + 1..]);
    let is_sound = colon > 0 && local.starts_with(starts_name) && !local.contains(':');
    is_sound.then_some((Some(prefix), local))
}

/// What an `&` starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reference<'a> {
    Character(char),
    Entity(&'a str),
}

/// Why an `&` starts no reference. Each variant holds the text that its message quotes.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BadReference<'a> {
    #[error("`&` starts no reference: write it as `&amp;`")]
    Bare,
    #[error("the reference `&{0}` has no `;`: write a plain `&` as `&amp;`")]
    Unended(&'a str),
    #[error("a character reference is written as `&#233;` or `&#xE9;`")]
    BadNumber,
    #[error("`{0}` refers to a character that XML does not allow")]
    Forbidden(&'a str),
}

/// `CharRef | EntityRef` at the start of `text`, and its length.
pub(crate) fn reference(text: &str) -> Result<(Reference<'_>, usize), BadReference<'_>> {
    let rest = &text[1..];
    if !rest.starts_with('#') {
        let name = leading_name(rest);
        return match rest.as_bytes().get(name.len()) {
            _ if name.is_empty() => Err(BadReference::Bare),
            Some(b';') => Ok((Reference::Entity(name), name.len() + 2)),
            _ => Err(BadReference::Unended(name)),
        };
    }
    match numbered(text) {
        None => Err(BadReference::BadNumber),
        Some((Some(character), length)) if is_allowed(character) => {
            Ok((Reference::Character(character), length))
        }
        Some((_, length)) => Err(BadReference::Forbidden(&text[..length])),
    }
}

/// `CharRef` at the start of `text`: its character, unless the number is of none, and its length.
pub(crate) fn numbered(text: &str) -> Option<(Option<char>, usize)> {
    let number = text.strip_prefix("&#")?;
    let (digits, radix) = number.strip_prefix('x').map_or((number, 10), |digits| (digits, 16));
    let count = digits.bytes().take_while(|&byte| char::from(byte).is_digit(radix)).count();
    let code = u32::from_str_radix(&digits[..count], radix).ok().filter(|&code| code != 0);
    (count > 0 && digits.as_bytes().get(count) == Some(&b';'))
        .then(|| (code.and_then(char::from_u32), text.len() - digits.len() + count + 1))
}

/// The character and the length of the reference to a predefined entity that `bytes` start with.
#[inline(always)]
pub(crate) fn predefined(bytes: &[u8]) -> Option<(char, usize)> {
    match bytes {
        [b'&', b'l', b't', b';', ..] => Some(('<', 4)),
        [b'&', b'g', b't', b';', ..] => Some(('>', 4)),
        [b'&', b'a', b'm', b'p', b';', ..] => Some(('&', 5)),
        [b'&', b'q', b'u', b'o', b't', b';', ..] => Some(('"', 6)),
        [b'&', b'a', b'p', b'o', b's', b';', ..] => Some(('\'', 6)),
        _ => None,
    }
}

/// Why a character that is not [`is_allowed`] is refused.
pub(crate) fn forbidden(character: char) -> String {
    format!("XML does not allow the character U+{:04X}", u32::from(character))
}
