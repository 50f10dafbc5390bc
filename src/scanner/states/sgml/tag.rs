//! Start and end tags, in all their short forms.

use super::{Lexeme, Sgml, State, skip_separators};
use crate::base::diagnostic::sgml as codes;
use crate::scanner::Scanner;
use crate::store::reading::tags::sgml::{BadValue, ReadAttribute, read_attribute};

/// How a start tag ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Close {
    #[default]
    Plain,
    /// The tag is NET-enabling, as in `<tt/`, so the next `/` ends the element.
    NullEnd,
    /// The tag ends in `/>`, and the element may close itself that way.
    Empty,
    /// The tag ends in `>`, but the element is undeclared and no end tag for it is in sight.
    Endless,
}

/// start tag = "<" name attribute* (">" | "/" | before "<")
///
/// The field is the offset at which the name ends.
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

/// Reads the next attribute into the scanner's details, and says whether there was one.
#[inline]
fn attribute(scanner: &mut Scanner<Sgml>, input: &str, is_strict: bool) -> bool {
    let read = read_attribute(&scanner.states.concrete, input, scanner.at, is_strict);
    let Some(ReadAttribute { specification, end, fault }) = read else { return false };
    let start = specification.value.start;
    match fault {
        None => {}
        Some(BadValue::UnclosedQuote) => {
            scanner.fault_at(codes::BAD_TAG, start - 1..start, "this quote is never closed");
            scanner.states.reach = input.len();
        }
        Some(BadValue::NeedsQuotes) => {
            scanner.fault_at(codes::BAD_TAG, start..end, "this value must be in quotes");
        }
    }
    scanner.at = end;
    scanner.states.details.specifications.push(specification);
    true
}

/// Handles a tag that lacks its `>`, and returns the length of whatever ends it instead.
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
/// The field is the offset at which the name ends.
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
