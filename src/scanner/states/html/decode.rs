//! Text that differs from its source: references, line ends and NULs.

use std::ops::Range;

use super::Html;
use crate::base::diagnostic::{Code, html as codes};
use crate::base::search::{equal, find_before, skip};
use crate::scanner::Scanner;
use crate::store::names::Names;
use crate::store::token::{Extent, Slice};

/// Every decoding turns CR and CRLF into LF.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Decoding {
    /// Decodes references and drops `</>`. NULs are left to the parser.
    Text,
    /// Decodes references, but not what looks like a query string; replaces NULs.
    Value,
    /// Decodes references and replaces NULs.
    Rcdata,
    /// Replaces NULs.
    Raw,
    /// NULs are left to the parser.
    Cdata,
}

/// What some bytes of the source stand for.
struct Reading<'t> {
    length: usize,
    meaning: Meaning<'t>,
    errors: [Option<Code>; 2],
}

enum Meaning<'t> {
    Themselves,
    Character(char),
    Text(&'t str),
}

impl<'t> Reading<'t> {
    fn new(length: usize, meaning: Meaning<'t>, error: Option<Code>) -> Reading<'t> {
        Reading { length, meaning, errors: [error, None] }
    }
}

impl Scanner<Html> {
    /// The text of `input[range]`, which is copied only if it differs from the source.
    #[inline(never)]
    pub(super) fn decode(&mut self, input: &str, range: Range<usize>, decoding: Decoding) -> Slice {
        let (run, store) = (&input[..range.end], &mut self.store);
        // The search always stops at NUL, so NUL replaces a byte that must not stop it.
        let ampersand = if matches!(decoding, Decoding::Raw | Decoding::Cdata) { 0 } else { b'&' };
        let angle = if decoding == Decoding::Text { b'<' } else { 0 };
        store.reserve_decoded(range.len());
        let start = store.decoded_len();
        let (mut at, mut copied) = (range.start, range.start);
        loop {
            at = find_before(input.as_bytes(), at, run.len(), |lanes| {
                equal(lanes, ampersand)
                    | equal(lanes, angle)
                    | equal(lanes, b'\r')
                    | equal(lanes, 0)
            });
            if at == run.len() {
                break;
            }
            // This is most of the work on a page that was saved on Windows.
            if run.as_bytes()[at..].starts_with(b"\r\n") {
                store.push_decoded(&run[copied..at]);
                (copied, at) = (at + 1, at + 2);
                continue;
            }
            let (names, decoded) = store.names_and_decoded();
            let Reading { length, meaning, errors } =
                read(&run[at..], input.len() - at, decoding, names);
            if !matches!(meaning, Meaning::Themselves) {
                decoded.push_str(&run[copied..at]);
                copied = at + length;
            }
            match meaning {
                Meaning::Themselves => {}
                Meaning::Character(character) => decoded.push(character),
                Meaning::Text(text) => decoded.push_str(text),
            }
            for code in errors.into_iter().flatten() {
                store.report(code, Extent::new(at, at + length));
            }
            at += length;
        }
        if copied == range.start {
            return Slice::new(range.start, range.end);
        }
        store.push_decoded(&run[copied..]);
        store.decoded_since(start)
    }
}

/// Reads the special byte that `text` starts with. The input has `left` bytes from there on.
#[inline(always)]
fn read<'t>(text: &str, left: usize, decoding: Decoding, names: &'t Names) -> Reading<'t> {
    let null = Some(codes::UNEXPECTED_NULL_CHARACTER);
    match text.as_bytes() {
        [b'\r', ..] => Reading::new(1, Meaning::Character('\n'), None),
        [b'&', b'#', ..] => numeric_reference(text.as_bytes()),
        [b'&', ..] => named_reference(text, decoding, names),
        [b'<', b'/', b'>', ..] => {
            Reading::new(3, Meaning::Text(""), Some(codes::MISSING_END_TAG_NAME))
        }
        [b'<'] if left == 1 => {
            Reading::new(1, Meaning::Themselves, Some(codes::EOF_BEFORE_TAG_NAME))
        }
        [b'<', b'/'] => Reading::new(2, Meaning::Themselves, Some(codes::EOF_BEFORE_TAG_NAME)),
        [b'<', ..] => {
            Reading::new(1, Meaning::Themselves, Some(codes::INVALID_FIRST_CHARACTER_OF_TAG_NAME))
        }
        _ if decoding == Decoding::Cdata => Reading::new(1, Meaning::Themselves, None),
        _ if decoding == Decoding::Text => Reading::new(1, Meaning::Themselves, null),
        _ => Reading::new(1, Meaning::Character(char::REPLACEMENT_CHARACTER), null),
    }
}

/// §13.2.5.78 and §13.2.5.79: "&" name ";" | "&" legacy-name
fn named_reference<'t>(text: &str, decoding: Decoding, names: &'t Names) -> Reading<'t> {
    let (bytes, entities) = (text.as_bytes(), &names.table().entities);
    let end = skip(bytes, 1, |byte| byte.is_ascii_alphanumeric());
    let is_terminated = end > 1 && bytes.get(end) == Some(&b';');
    if is_terminated && let Some(character) = names.index().common_entity(&bytes[1..end]) {
        return Reading::new(end + 1, Meaning::Character(character), None);
    }
    if is_terminated && let Some(entity) = entities.get(&text[1..end]) {
        return Reading::new(end + 1, Meaning::Text(&entity.text), None);
    }
    // In a value, `&copy=1` and `&copyright` are taken for parts of a URL.
    let is_value = decoding == Decoding::Value;
    if is_value && bytes.get(end) == Some(&b'=') {
        return Reading::new(end, Meaning::Themselves, None);
    }
    let longest = end.min(1 + names.index().longest_legacy_entity);
    let legacy = (2..=longest).rev().find_map(|length| {
        Some((length, entities.get(&text[1..length]).filter(|entity| entity.is_legacy)?))
    });
    match legacy {
        Some((length, _)) if is_value && length < end => {
            Reading::new(end, Meaning::Themselves, None)
        }
        Some((length, entity)) => {
            let error = codes::MISSING_SEMICOLON_AFTER_CHARACTER_REFERENCE;
            Reading::new(length, Meaning::Text(&entity.text), Some(error))
        }
        None => {
            let error = is_terminated.then_some(codes::UNKNOWN_NAMED_CHARACTER_REFERENCE);
            Reading::new(end + usize::from(is_terminated), Meaning::Themselves, error)
        }
    }
}

/// §13.2.5.80 and on: "&#" digits ";"? | "&#x" hex-digits ";"?
fn numeric_reference(bytes: &[u8]) -> Reading<'static> {
    let (start, radix) = if matches!(bytes.get(2), Some(b'x' | b'X')) { (3, 16) } else { (2, 10) };
    let digits = bytes[start..].iter().map_while(|&byte| char::from(byte).to_digit(radix));
    let (end, number) = digits.fold((start, 0_u32), |(end, number), digit| {
        (end + 1, number.saturating_mul(radix).saturating_add(digit))
    });
    if end == start {
        let error = codes::ABSENCE_OF_DIGITS_IN_NUMERIC_CHARACTER_REFERENCE;
        return Reading::new(start, Meaning::Themselves, Some(error));
    }
    let is_terminated = bytes.get(end) == Some(&b';');
    let (character, error) = referenced_character(number);
    Reading {
        length: end + usize::from(is_terminated),
        meaning: Meaning::Character(character),
        errors: [
            (!is_terminated).then_some(codes::MISSING_SEMICOLON_AFTER_CHARACTER_REFERENCE),
            error,
        ],
    }
}

fn referenced_character(number: u32) -> (char, Option<Code>) {
    let replaced = |code| (char::REPLACEMENT_CHARACTER, Some(code));
    match char::from_u32(number) {
        Some('\0') => replaced(codes::NULL_CHARACTER_REFERENCE),
        None if number > u32::from(char::MAX) => {
            replaced(codes::CHARACTER_REFERENCE_OUTSIDE_UNICODE_RANGE)
        }
        None => replaced(codes::SURROGATE_CHARACTER_REFERENCE),
        Some(character @ ('\t' | '\n' | '\x0C')) => (character, None),
        Some(control) if control.is_control() => {
            // Authors who write these mean the characters that Windows has there.
            let byte = [number as u8];
            let (text, _) = encoding_rs::WINDOWS_1252.decode_without_bom_handling(&byte);
            (text.chars().next().unwrap_or(control), Some(codes::CONTROL_CHARACTER_REFERENCE))
        }
        Some(character) => (
            character,
            is_noncharacter(character).then_some(codes::NONCHARACTER_CHARACTER_REFERENCE),
        ),
    }
}

pub(super) fn is_noncharacter(character: char) -> bool {
    matches!(character, '\u{FDD0}'..='\u{FDEF}') || u32::from(character) & 0xFFFE == 0xFFFE
}
