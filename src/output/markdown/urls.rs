//! Finds the URLs in text, which GFM makes links of whatever is escaped in them (GFM 6.9).

use std::ops::Range;

const STARTS: [&str; 4] = ["https://", "http://", "ftp://", "www."];

/// The place of the first URL in the text.
pub(super) fn find(text: &str) -> Option<Range<usize>> {
    let mut from = 0;
    loop {
        let start = from + memchr::memchr3(b'h', b'f', b'w', &text.as_bytes()[from..])?;
        from = start + 1;
        let Some(scheme) = STARTS.iter().find(|scheme| text[start..].starts_with(**scheme)) else {
            continue;
        };
        let rest = &text[start + scheme.len()..];
        let is_in_word = text[..start].ends_with(|each: char| each.is_ascii_alphanumeric());
        if !is_in_word && rest.starts_with(char::is_alphanumeric) {
            return Some(start..start + scheme.len() + length(rest));
        }
    }
}

/// How far a URL goes from its host on. The punctuation at its end belongs to the sentence.
fn length(text: &str) -> usize {
    let (mut is_in_path, mut brackets, mut end) = (false, 0_usize, 0);
    let is_ascii_host = text.starts_with(|each: char| each.is_ascii());
    for (at, each) in text.char_indices() {
        is_in_path |= each == '/';
        match each {
            '(' | '[' => brackets += 1,
            ')' | ']' if brackets > 0 => (brackets, end) = (brackets - 1, at + 1),
            ')' | ']' | '<' | '>' | '"' | '`' | '|' | '\\' => break,
            '?' | '!' | '.' | ',' | ':' | ';' | '*' | '\'' => {}
            _ if each.is_ascii_graphic() => end = at + 1,
            // In a script without blanks, the sentence goes on right after the host.
            _ if each.is_alphanumeric() && (is_in_path || !is_ascii_host || each < '\u{250}') => {
                end = at + each.len_utf8();
            }
            _ => break,
        }
    }
    end
}
