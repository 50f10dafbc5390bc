//! Tags: `<name attribute=value>`.

use super::Html;
use super::attributes::may_repeat;
use super::decode::Decoding;
use crate::base::diagnostic::html as codes;
use crate::base::search::{
    at_most, ends_name, equal, find, find_far, first_lane, peek, skip, skip_blanks,
};
use crate::dtd::rule::Facts;
use crate::scanner::{Scanner, State, Step};
use crate::store::names::NameId;
use crate::store::token::{Extent, Oddity, RawAttribute, RawToken, Slice, TokenKind};

/// A vector's worth of a name, and the two bytes after it.
const WINDOW: usize = 18;

/// What the states inside a tag tell one another.
#[derive(Default)]
pub(super) struct PendingTag {
    /// The place of the tag's first attribute in the store.
    first: usize,
    /// A bit for a hash of each attribute's name.
    names_seen: u64,
    /// Whether a name may need respelling, or may be a repeat.
    needs_tidying: bool,
}

/// §13.2.5.8, tag name: at the `<` of a start tag, or of an end tag.
pub(super) struct StateTag<const IS_END: bool>;

impl<const IS_END: bool> State<Html> for StateTag<IS_END> {
    #[inline(always)]
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let kind = if IS_END { TokenKind::EndTag } else { TokenKind::StartTag };
        let (bytes, start) = (input.as_bytes(), scanner.at + if IS_END { 2 } else { 1 });
        let common = peek::<WINDOW>(bytes, start).and_then(|window| {
            let length = first_lane(*window.first_chunk()?, |lanes| {
                at_most(lanes, b' ') | equal(lanes, b'>')
            });
            let name = scanner.store.names().short_name(*window.first_chunk()?, length)?;
            Some((name, start + length, window[length]))
        });
        let name = match common {
            Some((name, end, b'>')) => {
                return Step::Emit(RawToken { name, ..scanner.emit(kind, Slice::EMPTY, end + 1) });
            }
            Some((name, end, b' ')) if !IS_END => {
                scanner.at = end + 1;
                name
            }
            _ => match scanner.unusual_name(input, start) {
                Some(name) => name,
                None => return scanner.abandon(input, codes::EOF_IN_TAG).unpacked(),
            },
        };
        if IS_END {
            scanner.rest_of_end_tag(input, name).unpacked()
        } else {
            scanner.rest_of_start_tag(input, name)
        }
    }
}

impl Scanner<Html> {
    #[inline(never)]
    fn unusual_name(&mut self, input: &str, start: usize) -> Option<NameId> {
        let bytes = input.as_bytes();
        self.at = find(bytes, start, |lanes| {
            at_most(lanes, b' ') | equal(lanes, b'/') | equal(lanes, b'>')
        });
        let mut name = Slice::new(start, self.at);
        if !bytes.get(self.at).is_some_and(|&byte| ends_name(byte)) {
            self.at = skip(bytes, self.at, |byte| !ends_name(byte));
            name = self.decode(input, start..self.at, Decoding::Raw);
        }
        // A name that the input cuts short is no name.
        bytes.get(self.at)?;
        if self.store.is_verbatim(name) {
            return Some(self.store.names_mut().intern_at(input, name.range()));
        }
        let name = self.store.text(name).to_owned();
        Some(self.store.names_mut().intern(&name))
    }

    #[inline(always)]
    fn rest_of_start_tag(&mut self, input: &str, name: NameId) -> Step {
        let first = self.store.attribute_count();
        self.states.tag = PendingTag { first, ..PendingTag::default() };
        let mut token = loop {
            match StateAttr.handle(self, input) {
                Step::Continue => {}
                Step::Emit(token) => break token,
                Step::Starved | Step::Failed => {
                    return self.abandon(input, codes::EOF_IN_TAG).unpacked();
                }
            }
        };
        if self.states.tag.needs_tidying
            || self.store.names().traits(name).facts.has(Facts::RESPELLS)
        {
            self.tidy_attributes(name, first);
        }
        (token.name, token.data) = (name, self.store.attributes_since(first).into());
        Step::Emit(token)
    }

    #[inline(never)]
    fn rest_of_end_tag(&mut self, input: &str, name: NameId) -> Step {
        let step = self.rest_of_start_tag(input, name);
        if let Step::Emit(tag) = step { Step::Emit(self.as_end_tag(tag)) } else { step }
    }

    /// Drops what an end tag cannot have.
    pub(super) fn as_end_tag(&mut self, tag: RawToken) -> RawToken {
        if !tag.data.is_empty() {
            self.store.report(codes::END_TAG_WITH_ATTRIBUTES, tag.extent);
            self.store.truncate_attributes(tag.data.attributes().start as usize);
        }
        if tag.is_self_closing() {
            self.store.report(codes::END_TAG_WITH_TRAILING_SOLIDUS, tag.extent);
        }
        RawToken { name: tag.name, ..RawToken::new(TokenKind::EndTag, Slice::EMPTY, tag.extent) }
    }

    #[inline]
    fn finish_attribute(&mut self, name: Slice, value: Slice, end: usize) -> Step {
        self.store.push_attribute(RawAttribute::new(name, value));
        self.at = end;
        Step::Continue
    }

    /// Reports each of `bytes` in `slice`.
    #[inline]
    pub(super) fn report_each(
        &mut self,
        code: crate::base::diagnostic::Code,
        input: &str,
        slice: Slice,
        bytes: &[u8],
    ) {
        if self.store.wants_diagnostics() {
            for at in slice.range().filter(|&at| bytes.contains(&input.as_bytes()[at])) {
                self.report(code, input, at);
            }
        }
    }
}

/// §13.2.5.32 and §13.2.5.33: before an attribute, or the end of the tag.
struct StateAttr;

impl State<Html> for StateAttr {
    #[inline(always)]
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let (bytes, start) = (input.as_bytes(), scanner.at);
        let Some(window) = peek::<WINDOW>(bytes, start) else {
            return StateUnusualAttr.handle(scanner, input).unpacked();
        };
        if window[0] == b'>' {
            return Step::Emit(scanner.emit(TokenKind::StartTag, Slice::EMPTY, start + 1));
        }
        let length = window.first_chunk().map_or(0, |&chunk| {
            first_lane(chunk, |lanes| at_most(lanes, b'`') & !equal(lanes, b'-'))
        });
        if length == 0 || window[length..length + 2] != *b"=\"" {
            return StateUnusualAttr.handle(scanner, input).unpacked();
        }
        let name = Slice::new(start, start + length);
        scanner.note_name(input, name, &window[..length]);
        scanner.at = start + length + 2;
        StateValue::<b'"'>(name).handle(scanner, input)
    }
}

impl Scanner<Html> {
    /// Notes that the tag has an attribute of this name, which is not empty.
    #[inline(always)]
    fn note_name(&mut self, input: &str, name: Slice, bytes: &[u8]) {
        let tag = &mut self.states.tag;
        let (first, last) = (usize::from(bytes[0]), usize::from(bytes[bytes.len() - 1]));
        let bit = 1 << ((first + 5 * bytes.len() + 3 * last) % 64);
        if tag.names_seen & bit != 0 && !tag.needs_tidying {
            tag.needs_tidying = may_repeat(&self.store, tag.first, &input[name.range()]);
        }
        tag.names_seen |= bit;
    }

    /// The end of a name that goes on at `at`.
    fn rest_of_attribute_name(&mut self, input: &str, at: usize) -> usize {
        let bytes = input.as_bytes();
        let at = find(bytes, at, |lanes| at_most(lanes, b'`') & !equal(lanes, b'-'));
        if bytes.get(at) == Some(&b'=') {
            return at;
        }
        let end = skip(bytes, at, |byte| !ends_name(byte) && byte != b'=');
        self.states.tag.needs_tidying |=
            bytes[at..end].iter().any(|&byte| byte.is_ascii_uppercase() || byte == 0);
        self.report_each(
            codes::UNEXPECTED_CHARACTER_IN_ATTRIBUTE_NAME,
            input,
            Slice::new(at, end),
            b"\"'<",
        );
        self.report_each(codes::UNEXPECTED_NULL_CHARACTER, input, Slice::new(at, end), b"\0");
        end
    }
}

/// The same, at anything but `>` or a short plain name with `="`; and §13.2.5.40, self-closing start tag.
struct StateUnusualAttr;

impl State<Html> for StateUnusualAttr {
    #[inline(never)]
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let (bytes, start) = (input.as_bytes(), scanner.at);
        scanner.at = skip_blanks(bytes, start);
        match &bytes[start..] {
            _ if scanner.at > start => Step::Continue,
            [] | [b'/'] => Step::Starved,
            [b'>', ..] => Step::Emit(scanner.emit(TokenKind::StartTag, Slice::EMPTY, start + 1)),
            [b'/', b'>', ..] => {
                let tag = scanner.emit(TokenKind::StartTag, Slice::EMPTY, start + 2);
                Step::Emit(RawToken { oddity: Oddity::SelfClosing, ..tag })
            }
            [b'/', ..] => {
                scanner.report(codes::UNEXPECTED_SOLIDUS_IN_TAG, input, start);
                scanner.at += 1;
                Step::Continue
            }
            rest => {
                if rest.starts_with(b"=") {
                    scanner.report(
                        codes::UNEXPECTED_EQUALS_SIGN_BEFORE_ATTRIBUTE_NAME,
                        input,
                        start,
                    );
                    scanner.at += 1;
                }
                scanner.at = scanner.rest_of_attribute_name(input, scanner.at);
                let name = Slice::new(start, scanner.at);
                scanner.note_name(input, name, &bytes[start..scanner.at]);
                StateEquals(name).handle(scanner, input)
            }
        }
    }
}

/// §13.2.5.34 and §13.2.5.35: after this name of an attribute.
struct StateEquals(Slice);

impl State<Html> for StateEquals {
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let StateEquals(name) = self;
        let bytes = input.as_bytes();
        let equals = skip_blanks(bytes, scanner.at);
        if bytes.get(equals) != Some(&b'=') {
            return scanner.finish_attribute(name, Slice::EMPTY, equals);
        }
        let start = skip_blanks(bytes, equals + 1);
        scanner.at = start + 1;
        match bytes.get(start) {
            Some(b'"') => StateValue::<b'"'>(name).handle(scanner, input),
            Some(b'\'') => StateValue::<b'\''>(name).handle(scanner, input),
            Some(b'>') => {
                scanner.report(codes::MISSING_ATTRIBUTE_VALUE, input, equals);
                scanner.finish_attribute(name, Slice::EMPTY, start)
            }
            _ => {
                scanner.at = start;
                StateUnquotedValue(name).handle(scanner, input)
            }
        }
    }
}

/// §13.2.5.36, §13.2.5.37 and §13.2.5.39: after a value's opening quote.
struct StateValue<const QUOTE: u8>(Slice);

impl<const QUOTE: u8> State<Html> for StateValue<QUOTE> {
    #[inline(always)]
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let (bytes, start) = (input.as_bytes(), scanner.at);
        let mut end = find_far(bytes, start, |lanes| {
            equal(lanes, QUOTE) | equal(lanes, b'&') | at_most(lanes, b'\r')
        });
        let mut value = Slice::new(start, end);
        if bytes.get(end) != Some(&QUOTE) {
            end = find(bytes, end, |lanes| equal(lanes, QUOTE));
            value = scanner.decode(input, start..end, Decoding::Value);
        }
        let after = end + 1;
        let Some(&next) = bytes.get(after) else { return Step::Starved };
        if scanner.store.wants_diagnostics() && !ends_name(next) {
            let code = codes::MISSING_WHITESPACE_BETWEEN_ATTRIBUTES;
            scanner.store.record(
                code,
                Extent::new(after, input.ceil_char_boundary(after + 1)),
                None,
            );
        }
        scanner.finish_attribute(self.0, value, after + usize::from(next == b' '))
    }
}

/// §13.2.5.38
struct StateUnquotedValue(Slice);

impl State<Html> for StateUnquotedValue {
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let start = scanner.at;
        let end = skip(input.as_bytes(), start, |byte| !byte.is_ascii_whitespace() && byte != b'>');
        let code = codes::UNEXPECTED_CHARACTER_IN_UNQUOTED_ATTRIBUTE_VALUE;
        scanner.report_each(code, input, Slice::new(start, end), b"\"'<=`");
        let value = scanner.decode(input, start..end, Decoding::Value);
        scanner.finish_attribute(self.0, value, end)
    }
}
