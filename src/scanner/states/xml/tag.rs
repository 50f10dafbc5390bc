//! Tags: `<name attribute="value">` and `</name>`.

use super::markup::StateMarkup;
use super::names::read_name;
use super::value::{PendingTag, StateValue};
use super::{START_TAG, Xml, skip_blanks};
use crate::base::search::{Lanes, at_most, equal, find, first_repeat};
use crate::input::characters::leading_name;
use crate::scanner::{Scanner, State, Step};
use crate::store::names::NameId;
use crate::store::token::{Oddity, RawAttribute, RawToken, Slice, TokenKind};

const END_TAG: &str = "an end tag";

/// The state at a `<`, which picks the sort of markup.
pub(super) struct StateOpen;

impl State<Xml> for StateOpen {
    #[inline(always)]
    fn handle(self, scanner: &mut Scanner<Xml>, input: &str) -> Step {
        match input.as_bytes().get(scanner.at + 1) {
            Some(b'/') => StateEndTag.handle(scanner, input),
            Some(b'!' | b'?') | None => scanner.markup(input).unpacked(),
            Some(_) => StateTag.handle(scanner, input),
        }
    }
}

/// `ETag ::= '</' Name S? '>'`
struct StateEndTag;

impl State<Xml> for StateEndTag {
    #[inline(always)]
    fn handle(self, scanner: &mut Scanner<Xml>, input: &str) -> Step {
        let name = scanner.states.expected;
        match scanner.store.names().closes(name, input.as_bytes(), scanner.at + 2) {
            Some(end) => scanner.emit_tag(TokenKind::EndTag, name, end),
            None => StateUnusualEndTag.handle(scanner, input).unpacked(),
        }
    }
}

/// An end tag that has a long name, a blank, or the wrong name.
struct StateUnusualEndTag;

impl State<Xml> for StateUnusualEndTag {
    #[inline(never)]
    fn handle(self, scanner: &mut Scanner<Xml>, input: &str) -> Step {
        let start = scanner.at + 2;
        let Some((name, end)) = read_name(scanner.store.names_mut(), input, start) else {
            return scanner.no_name(input, start, END_TAG);
        };
        let end = skip_blanks(input.as_bytes(), end);
        match input.as_bytes().get(end) {
            Some(b'>') => scanner.emit_tag(TokenKind::EndTag, name, end + 1),
            _ => {
                let step = scanner.unexpected(input, end, "`>`", END_TAG);
                scanner.or_salvage(step, input)
            }
        }
    }
}

/// `STag | EmptyElemTag ::= '<' Name (S Attribute)* S? '/'? '>'`
struct StateTag;

impl State<Xml> for StateTag {
    #[inline(always)]
    fn handle(self, scanner: &mut Scanner<Xml>, input: &str) -> Step {
        let start = scanner.at + 1;
        let Some((name, end)) = read_name(scanner.store.names_mut(), input, start) else {
            return scanner.no_name(input, start, START_TAG).unpacked();
        };
        if input.as_bytes().get(end) == Some(&b'>') {
            return scanner.emit_tag(TokenKind::StartTag, name, end + 1);
        }
        scanner.at = end;
        scanner.rest_of_start_tag(input, name).unpacked()
    }
}

impl Scanner<Xml> {
    #[inline]
    fn emit_tag(&mut self, kind: TokenKind, name: NameId, end: usize) -> Step {
        Step::Emit(RawToken { name, ..self.finish(kind, Slice::EMPTY, end) })
    }

    #[cold]
    fn no_name(&mut self, input: &str, start: usize, what: &str) -> Step {
        let at = start + leading_name(&input[start..]).len();
        let step = match what == START_TAG && at < input.len() {
            true => self.fail(self.start, "`<` starts no tag: write it as `&lt;`"),
            false => self.unexpected(input, at, "a name", what),
        };
        self.or_salvage(step, input)
    }

    #[inline(never)]
    fn markup(&mut self, input: &str) -> Step {
        let step = StateMarkup.handle(self, input);
        self.or_salvage(step, input)
    }

    #[inline(never)]
    fn rest_of_start_tag(&mut self, input: &str, name: NameId) -> Step {
        let (first, reported) = (self.store.attribute_count(), self.store.diagnostics().len());
        self.states.first_decoded = self.store.decoded_len();
        (self.states.tag, self.states.has_prefixes) = (PendingTag::default(), false);
        let token = loop {
            match StateAttr.handle(self, input) {
                Step::Continue => {}
                Step::Emit(token) => break token,
                Step::Starved => return Step::Starved,
                Step::Failed => return self.start_tag_again(input, reported),
            }
        };
        let data = self.store.attributes_since(first);
        if self.states.tag.may_repeat {
            let name_of = |attribute: &RawAttribute| self.store.text(attribute.name);
            if let Some(&repeat) = first_repeat(self.store.attributes(data), name_of) {
                let message = format!("the attribute `{}` is repeated", name_of(&repeat));
                let is_placed = self.store.is_verbatim(repeat.name);
                let at = if is_placed { repeat.name.range().start } else { self.start };
                self.fail(at, message);
                return self.start_tag_again(input, reported);
            }
        }
        Step::Emit(RawToken { name, data: data.into(), ..token })
    }

    /// Salvages a faulty start tag, after dropping the diagnostics that the salvage would repeat.
    #[cold]
    fn start_tag_again(&mut self, input: &str, reported: usize) -> Step {
        self.store.truncate_diagnostics(reported);
        self.or_salvage(Step::Failed, input)
    }

    /// The end of an attribute's name that has a prefix, or is not ASCII, or is not followed by `=`.
    #[inline(never)]
    fn unusual_attribute_name(&mut self, input: &str, start: usize) -> usize {
        self.states.has_prefixes = true;
        start + leading_name(&input[start..]).len()
    }
}

/// The state after a tag's name or a value, where an attribute or the end of the tag comes next.
struct StateAttr;

impl State<Xml> for StateAttr {
    #[inline(always)]
    fn handle(self, scanner: &mut Scanner<Xml>, input: &str) -> Step {
        let bytes = input.as_bytes();
        let start = skip_blanks(bytes, scanner.at);
        let first = match bytes.get(start..).unwrap_or_default() {
            [b'>', ..] => return scanner.emit_tag(TokenKind::StartTag, 0, start + 1),
            [b'/', b'>', ..] => {
                let tag = scanner.finish(TokenKind::StartTag, Slice::EMPTY, start + 2);
                return Step::Emit(RawToken { oddity: Oddity::SelfClosing, ..tag });
            }
            [b'/', ..] => return scanner.unexpected(input, start + 1, "`>`", START_TAG),
            &[first, ..] if start > scanner.at => first,
            _ => return scanner.unexpected(input, start, "a space or `>`", START_TAG),
        };
        let mut end = find(bytes, start, |lanes| !plain_name_bytes(lanes));
        if bytes.get(end) == Some(&b':') {
            scanner.states.has_prefixes = true;
            end = find(bytes, end + 1, |lanes| !plain_name_bytes(lanes));
        }
        if bytes.get(end) != Some(&b'=') || !first.is_ascii_alphabetic() {
            end = scanner.unusual_attribute_name(input, start);
            if end == start {
                return scanner.unexpected(input, start, "an attribute or `>`", START_TAG);
            }
        }
        scanner.states.has_prefixes |= first == b'x' && end - start == "xmlns".len();
        let hash = usize::from(first) + 5 * (end - start) + 3 * usize::from(bytes[end - 1]);
        let name = scanner.slice(input, start..end);
        let tag = &mut scanner.states.tag;
        tag.may_repeat |= tag.names_seen & (1 << (hash % 64)) != 0;
        tag.names_seen |= 1 << (hash % 64);
        (tag.name, scanner.at) = (name, end);
        StateEquals.handle(scanner, input)
    }
}

/// The lanes that hold an ASCII letter, a digit, `-` or `_`.
#[inline]
fn plain_name_bytes(lanes: Lanes) -> Lanes {
    let letters = at_most((lanes | Lanes::splat(0x20)) - Lanes::splat(b'a'), 25);
    let digits = at_most(lanes - Lanes::splat(b'0'), 9);
    letters | digits | equal(lanes, b'-') | equal(lanes, b'_')
}

/// `Eq ::= S? '=' S?`
struct StateEquals;

impl State<Xml> for StateEquals {
    #[inline(always)]
    fn handle(self, scanner: &mut Scanner<Xml>, input: &str) -> Step {
        let bytes = input.as_bytes();
        if let Some([b'=', b'"']) = bytes.get(scanner.at..scanner.at + 2) {
            scanner.at += 2;
            return StateValue::<b'"'>.handle(scanner, input);
        }
        let equals = skip_blanks(bytes, scanner.at);
        if bytes.get(equals) != Some(&b'=') {
            return scanner.unexpected(input, equals, "`=` after the attribute's name", START_TAG);
        }
        let quote = skip_blanks(bytes, equals + 1);
        scanner.at = quote + 1;
        match bytes.get(quote) {
            Some(b'"') => StateValue::<b'"'>.handle(scanner, input),
            Some(b'\'') => StateValue::<b'\''>.handle(scanner, input),
            _ => scanner.unexpected(input, quote, "a value in quotes", START_TAG),
        }
    }
}
