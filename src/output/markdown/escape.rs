//! Keeps text from being read as Markdown, in each place where it can stand.

use crate::base::byte_set::ByteSet;
use crate::base::search::{Lanes, at_most, equal};
use crate::output::flow::printable;
use crate::output::scheme::starts_as;

const IN_TEXT: ByteSet = ByteSet::of(b"\\`*[]<~|$_&#;").and_controls();
/// What is syntax only near the start of a line, as the dot of `1.` is.
const NEAR_START: ByteSet = ByteSet::of(b">-+=:.)");
/// A list item's number has at most nine digits.
const LONGEST_NUMBER: usize = 9;
// 0xE1 and 0xE3 start blanks too.
const IN_URL: ByteSet = ByteSet::of(b"\\()<>`|& \xE1\xE3").and_controls();

/// The sort of block that a run of text fills.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Setting {
    #[default]
    Paragraph,
    Heading,
    Cell,
}

/// Adds words to a block's text, whose last line starts at `line`. `is_whole` says that a blank
/// follows; otherwise anything may.
pub(super) fn push_words(
    text: &mut String,
    line: usize,
    words: &str,
    is_whole: bool,
    setting: Setting,
) {
    let (mut rest, mut previous, start) = (words, None, text.len());
    let next_suspect = |text: &str, rest: &str| {
        let near = (line + LONGEST_NUMBER + 1).saturating_sub(text.len());
        let opener = NEAR_START.find(&rest[..rest.floor_char_boundary(near)]);
        IN_TEXT.find(&rest[..opener.unwrap_or(rest.len())]).or(opener)
    };
    while let Some(at) = next_suspect(text, rest) {
        text.push_str(&rest[..at]);
        previous = rest[..at].chars().next_back().or(previous);
        let mut after = rest[at..].chars();
        let each = after.next().unwrap_or_default();
        rest = after.as_str();
        let next = after.next().or(is_whole.then_some(' '));
        let before = &text.as_bytes()[line..];
        let starts_block = setting == Setting::Paragraph;
        let is_syntax = match each {
            '\\' | '`' | '*' | '[' | ']' | '<' | '~' | '|' | '$' => true,
            '_' => ![previous, next].iter().all(|side| side.is_some_and(is_letter)),
            '&' => {
                rest.trim_start_matches(is_in_reference).starts_with(';') && !rest.starts_with(';')
            }
            // The `&` came with earlier words, when nothing was known of these.
            ';' => reference_start(before).is_some_and(|at| line + at < start),
            '#' if setting == Setting::Heading => before.last().is_none_or(|&byte| byte == b' '),
            '#' | '>' | '-' | '+' | '=' | ':' => starts_block && before.is_empty(),
            '.' | ')' => {
                starts_block
                    && (1..=LONGEST_NUMBER).contains(&before.len())
                    && before.iter().all(u8::is_ascii_digit)
                    && next.is_none_or(|next| next == ' ')
            }
            _ => false,
        };
        if is_syntax {
            text.push('\\');
        }
        text.push(printable(each));
        previous = Some(each);
    }
    text.push_str(rest);
}

fn is_in_reference(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '#'
}

/// The place of the `&`, if a `;` after this text would end a character reference.
fn reference_start(text: &[u8]) -> Option<usize> {
    let at = text.iter().rposition(|&byte| !is_in_reference(byte.into()))?;
    (text[at] == b'&' && at + 1 < text.len()).then_some(at)
}

/// Whether CommonMark is sure to take it for neither punctuation nor a blank. The enclosed
/// letters are symbols to it.
pub(super) fn is_letter(character: char) -> bool {
    // Accents, the Devanagari nukta and virama, and Thai tone marks end many words.
    let is_accent =
        matches!(character, '\u{300}'..='\u{36F}' | '\u{93C}' | '\u{94D}' | '\u{E47}'..='\u{E4E}');
    let is_enclosed = matches!(character, 'Ⓐ'..='ⓩ' | '\u{1F130}'..='\u{1F189}');
    (character.is_alphanumeric() && !is_enclosed) || is_accent
}

/// Adds `(url)`.
pub(super) fn push_destination(text: &mut String, url: &str) {
    text.push('(');
    let mut rest = url.trim_matches(|each| each <= ' ');
    while let Some(at) = IN_URL.find(rest) {
        text.push_str(&rest[..at]);
        let mut after = rest[at..].chars();
        let each = after.next().unwrap_or_default();
        rest = after.as_str();
        match each {
            // A URL parser skips these.
            '\t' | '\n' | '\r' => {}
            '\\' | '(' | ')' | '<' | '>' | '`' | '|' => text.extend(['\\', each]),
            '&' if could_be_reference(rest) => text.push_str("&amp;"),
            _ if each.is_control() || each.is_whitespace() => {
                let bytes = each.encode_utf8(&mut [0; 4]).as_bytes().to_owned();
                text.extend(bytes.iter().map(|byte| format!("%{byte:02X}")));
            }
            _ => text.push(each),
        }
    }
    text.extend([rest, ")"]);
}

pub(super) fn could_be_reference(after_ampersand: &str) -> bool {
    let is_in_name = |each: char| each.is_ascii_alphanumeric() || "#\t\n\r".contains(each);
    after_ampersand.trim_start_matches(is_in_name).starts_with(';')
}

/// Whether following the URL would run what the page wrote.
pub(super) fn runs_code(url: &str) -> bool {
    !url.starts_with(['h', '/', '#'])
        && ["javascript:", "vbscript:", "data:"].into_iter().any(|scheme| starts_as(url, scheme))
}

/// A run of backticks, at least `shortest` long, that is longer than any in `code`.
pub(super) fn fence_for(code: &str, shortest: usize) -> String {
    let longest = code.split(|each| each != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(shortest.max(longest + 1))
}

/// How far the text goes on as words with single spaces between them, which need no collapsing.
pub(super) fn phrase_length(text: &str) -> usize {
    if text.starts_with(' ') {
        return 0;
    }
    let bytes = text.as_bytes();
    let ends_phrase = |at: usize| match bytes[at] {
        b' ' => !bytes.get(at + 1).is_some_and(u8::is_ascii_graphic),
        byte => byte.is_ascii_whitespace() || text[at..].starts_with(is_blank),
    };
    let mut at = 0;
    while at < bytes.len() {
        if let Some(window) = bytes[at..].first_chunk() {
            let plain = plain_length(window);
            at += plain;
            if plain == window.len() - 1 {
                continue;
            }
        }
        if matches!(bytes[at], 0..=b' ' | 0xC2 | 0xE1..=0xE3) && ends_phrase(at) {
            break;
        }
        at += 1;
    }
    at
}

/// How many of the first 16 bytes start no blank, but for single spaces before ASCII.
#[inline]
fn plain_length(window: &[u8; 17]) -> usize {
    let lanes = |from: usize| Lanes::from_array(std::array::from_fn(|at| window[from + at]));
    let (own, next) = (lanes(0), lanes(1));
    let is_graphic = at_most(next, b'~') & !at_most(next, b' ');
    let ascii = at_most(own, b' ') & !(equal(own, b' ') & is_graphic);
    let others = equal(own, 0xC2) | (at_most(own, 0xE3) & !at_most(own, 0xE0));
    ((ascii | others).to_bitmask() as u16).trailing_zeros() as usize
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() && !character.is_control()
}
