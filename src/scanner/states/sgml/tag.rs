//! Start and end tags, in all their short forms.

use std::ops::Range;

use super::{Lexeme, Sgml, State, skip_separators};
use crate::base::diagnostic::sgml as codes;
use crate::base::search::skip;
use crate::declarations::literal::is_blank;
use crate::scanner::Scanner;

/// How a start tag ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Close {
    #[default]
    Plain,
    /// `<tt/`, so that the next `/` ends the element.
    NullEnd,
    /// `<br/>`, where that ends the element.
    Empty,
    /// It is plain, but the element is undeclared and no end tag is in sight.
    Endless,
}

/// One attribute as it is written.
#[derive(Clone, Debug)]
pub(crate) struct Specification {
    /// A value from a group may stand alone.
    pub name: Option<Range<usize>>,
    /// Without its quotes.
    pub value: Range<usize>,
}

/// start tag = "<" name attribute* (">" | "/" | before "<")
///
/// It has the end of the name.
pub(super) struct StateStartTag(pub usize);

impl State for StateStartTag {
    #[inline(always)]
    fn handle(self, scanner: &mut Scanner<Sgml>, input: &str) -> Lexeme {
        let bytes = input.as_bytes();
        if self.0 == bytes.len() && !scanner.is_whole() {
            return scanner.finish(Lexeme::End, self.0);
        }
        let name = scanner.store.names_mut().intern_written(input, scanner.at + 1..self.0);
        let is_strict = scanner.states.is_strict.get(name as usize) == Some(&true);
        scanner.states.details.specifications.clear();
        scanner.at = skip_separators(bytes, self.0);
        while bytes.get(scanner.at) != Some(&b'>') && attribute(scanner, input, is_strict) {
            scanner.at = skip_separators(bytes, scanner.at);
        }
        let row = || scanner.store.names().row(name).filter(|row| !row.is_placeholder);
        let is_declared = is_strict || row().is_some();
        let (close, length) = match &bytes[scanner.at..] {
            [b'>', ..] => (Close::Plain, 1),
            [b'/', b'>', ..] if row().is_none_or(|row| row.self_closing) => (Close::Empty, 2),
            [b'/', ..] if is_declared && scanner.states.concrete.shortens_tags => {
                (Close::NullEnd, 1)
            }
            _ => (Close::Plain, unclosed(scanner, bytes)),
        };
        let is_endless = !is_declared && close == Close::Plain && !scanner.has_end_tag(input);
        scanner.states.details.close = if is_endless { Close::Endless } else { close };
        scanner.finish_tag(Lexeme::StartTag, Some(name), scanner.at + length)
    }
}

/// attribute = (name "=")? value
///
/// Says whether there was one.
#[inline]
fn attribute(scanner: &mut Scanner<Sgml>, input: &str, is_strict: bool) -> bool {
    let (bytes, start) = (input.as_bytes(), scanner.at);
    let first = start..start + scanner.states.concrete.token(&input[start..]).len();
    if first.is_empty() {
        return false;
    }
    let next = skip_separators(bytes, first.end);
    let specification = if bytes.get(next) == Some(&b'=') {
        scanner.at = skip_separators(bytes, next + 1);
        Specification { name: Some(first), value: value(scanner, input, is_strict) }
    } else {
        scanner.at = next;
        Specification { name: None, value: first }
    };
    scanner.states.details.specifications.push(specification);
    true
}

/// value = literal | name characters
fn value(scanner: &mut Scanner<Sgml>, input: &str, is_strict: bool) -> Range<usize> {
    let (bytes, start) = (input.as_bytes(), scanner.at);
    let in_tag = |byte| !is_blank(byte, false) && byte != b'>';
    if let Some(&quote @ (b'"' | b'\'')) = bytes.get(start) {
        if let Some(length) = memchr::memchr(quote, &bytes[start + 1..]) {
            scanner.at = start + length + 2;
            return start + 1..start + 1 + length;
        }
        scanner.fault_at(codes::BAD_TAG, start..start + 1, "this quote is never closed");
        (scanner.at, scanner.states.reach) = (skip(bytes, start, in_tag), bytes.len());
        return start + 1..scanner.at;
    }
    let concrete = &scanner.states.concrete;
    let end = start + concrete.token(&input[start..]).len();
    let is_sound = match bytes.get(end) {
        _ if end == start => false,
        Some(b'/') => is_strict,
        Some(&next) => !in_tag(next) || next == b'<',
        None => true,
    };
    scanner.at = if is_sound { end } else { skip(bytes, end, in_tag) };
    if !is_sound || (is_strict && !concrete.shortens_tags) {
        scanner.fault_at(codes::BAD_TAG, start..scanner.at, "this value must be in quotes");
    }
    start..scanner.at
}

/// The tag has no `>`. Gives the length of what ends it instead; what follows is content.
#[cold]
fn unclosed(scanner: &mut Scanner<Sgml>, bytes: &[u8]) -> usize {
    let at = scanner.at;
    let (message, length) = match &bytes[at..] {
        [b'<', ..] if scanner.states.concrete.shortens_tags => return 0,
        [b'/', b'>', ..] => ("this tag cannot end in `/>`", 2),
        [] => ("the input ends inside a tag", 0),
        _ => ("expected `>`, so the tag ends here", 0),
    };
    scanner.fault_at(codes::BAD_TAG, at..at + length, message);
    length
}

/// end tag = "</" name (">" | before "<")
///
/// It has the end of the name.
pub(super) struct StateEndTag(pub usize);

impl State for StateEndTag {
    #[inline(always)]
    fn handle(self, scanner: &mut Scanner<Sgml>, input: &str) -> Lexeme {
        let bytes = input.as_bytes();
        if self.0 == bytes.len() && !scanner.is_whole() {
            return scanner.finish(Lexeme::End, self.0);
        }
        let name = scanner.store.names_mut().intern_written(input, scanner.at + 2..self.0);
        scanner.at = skip_separators(bytes, self.0);
        let length =
            if bytes.get(scanner.at) == Some(&b'>') { 1 } else { unclosed(scanner, bytes) };
        scanner.finish_tag(Lexeme::EndTag, Some(name), scanner.at + length)
    }
}
