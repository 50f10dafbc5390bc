//! Tags: `<name attribute=value>`.
//!
//! [`TagReader`] has the grammar. The states here make tokens and diagnostics of what it reads,
//! and take a quicker path through the commonest forms: a short name, and `name="value"`.

use super::Html;
use super::attributes::may_repeat;
use super::decode::Decoding;
use crate::base::diagnostic::html as codes;
use crate::base::search::{at_most, ends_name, equal, find, first_lane, peek, skip_blanks};
use crate::dtd::rule::Facts;
use crate::scanner::{Scanner, State, Step};
use crate::store::names::NameId;
use crate::store::reading::tags::html::{TagPart, TagReader, closing_quote};
use crate::store::token::{Oddity, RawAttribute, RawToken, Slice, TokenKind};

/// How many bytes the quick paths look at: 16 of a name, and the two after it.
const WINDOW: usize = 18;

/// What the states inside a tag tell one another.
#[derive(Default)]
pub(super) struct PendingTag {
    /// The index in the store of the tag's first attribute.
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
            scanner.rest_of_start_tag::<false>(input, name)
        }
    }
}

/// The same in a template, where code may stand in names and values, and between attributes.
pub(super) struct StateTemplateTag;

impl State<Html> for StateTemplateTag {
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let is_end = input[scanner.at..].starts_with("</");
        let start = scanner.at + if is_end { 2 } else { 1 };
        let end = TagReader::<true>(scanner.search(input)).name_end(start);
        let Some(end) = end.filter(|&end| end < input.len()) else {
            return scanner.abandon(input, codes::EOF_IN_TAG);
        };
        let name = scanner.decode_around_code(input, start..end, Decoding::Raw);
        let name = if scanner.store.holds_code(name) {
            let name = scanner.store.text(name).to_owned();
            scanner.store.names_mut().intern_with_code(&name)
        } else {
            scanner.store.intern_name(name)
        };
        scanner.at = end;
        match scanner.rest_of_start_tag::<true>(input, name) {
            Step::Emit(tag) if is_end => Step::Emit(scanner.as_end_tag(tag)),
            step => step,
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
            let at = self.at;
            self.at = TagReader::<false>(self.search(input)).name_end(at)?;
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
    fn rest_of_start_tag<const HAS_CODE: bool>(&mut self, input: &str, name: NameId) -> Step {
        let first = self.store.attribute_count();
        self.states.tag = PendingTag { first, needs_tidying: HAS_CODE, names_seen: 0 };
        let mut token = loop {
            let step = match HAS_CODE {
                true => StateAnyAttr::<true>.handle(self, input),
                false => StateAttr.handle(self, input),
            };
            match step {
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
        let step = self.rest_of_start_tag::<false>(input, name);
        if let Step::Emit(tag) = step { Step::Emit(self.as_end_tag(tag)) } else { step }
    }

    /// Drops what an end tag cannot have.
    fn as_end_tag(&mut self, tag: RawToken) -> RawToken {
        if !tag.data.is_empty() {
            self.store.report(codes::END_TAG_WITH_ATTRIBUTES, tag.extent);
            self.store.truncate_attributes(tag.data.attributes().start as usize);
        }
        if tag.is_self_closing() {
            self.store.report(codes::END_TAG_WITH_TRAILING_SOLIDUS, tag.extent);
        }
        RawToken { name: tag.name, ..RawToken::new(TokenKind::EndTag, Slice::EMPTY, tag.extent) }
    }
}

/// §13.2.5.32 and §13.2.5.33: before an attribute, or the end of the tag.
struct StateAttr;

impl State<Html> for StateAttr {
    #[inline(always)]
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let (bytes, start) = (input.as_bytes(), scanner.at);
        let Some(window) = peek::<WINDOW>(bytes, start) else {
            return StateAnyAttr::<false>.handle(scanner, input).unpacked();
        };
        if window[0] == b'>' {
            return Step::Emit(scanner.emit(TokenKind::StartTag, Slice::EMPTY, start + 1));
        }
        let length = window.first_chunk().map_or(0, |&chunk| {
            first_lane(chunk, |lanes| at_most(lanes, b'`') & !equal(lanes, b'-'))
        });
        if length == 0 || window[length..length + 2] != *b"=\"" {
            return StateAnyAttr::<false>.handle(scanner, input).unpacked();
        }
        let name = Slice::new(start, start + length);
        scanner.note_name(input, name, &window[..length]);
        scanner.at = start + length + 2;
        StateValue(name).handle(scanner, input)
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
}

/// §13.2.5.36 and §13.2.5.39: after this name of an attribute and `="`.
struct StateValue(Slice);

impl State<Html> for StateValue {
    #[inline(always)]
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let (bytes, start) = (input.as_bytes(), scanner.at);
        let (end, value) = match closing_quote(bytes, start, b'"') {
            (end, true) => (end, Slice::new(start, end)),
            (end, false) => (end, scanner.decode(input, start..end, Decoding::Value)),
        };
        let after = end + 1;
        let Some(&next) = bytes.get(after) else { return Step::Starved };
        if scanner.store.wants_diagnostics() && !ends_name(next) {
            scanner.report(codes::MISSING_WHITESPACE_BETWEEN_ATTRIBUTES, input, after);
        }
        scanner.store.push_attribute(RawAttribute::new(self.0, value));
        scanner.at = after + usize::from(next == b' ');
        Step::Continue
    }
}

/// §13.2.5.32 to §13.2.5.40: before an attribute of any form, or the end of the tag.
struct StateAnyAttr<const HAS_CODE: bool>;

impl<const HAS_CODE: bool> State<Html> for StateAnyAttr<HAS_CODE> {
    #[inline(never)]
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let (bytes, start) = (input.as_bytes(), scanner.at);
        scanner.at = skip_blanks(bytes, start);
        if scanner.at > start {
            return Step::Continue;
        }
        match TagReader::<HAS_CODE>(scanner.search(input)).part(start) {
            None => return Step::Starved,
            Some(TagPart::Close(end)) => {
                let tag = scanner.emit(TokenKind::StartTag, Slice::EMPTY, end);
                let oddity = Oddity::SelfClosing.when(end - start == "/>".len());
                return Step::Emit(RawToken { oddity, ..tag });
            }
            Some(TagPart::Solidus) => {
                scanner.report(codes::UNEXPECTED_SOLIDUS_IN_TAG, input, start);
                scanner.at += 1;
            }
            Some(TagPart::Attribute { written, has_plain_name, has_plain_value }) => {
                if scanner.store.wants_diagnostics() {
                    scanner.report_attribute(input, &written);
                }
                scanner.at = written.end + usize::from(bytes.get(written.end) == Some(&b' '));
                if HAS_CODE {
                    scanner.push_template_attribute(input, &written);
                    return Step::Continue;
                }
                let name = Slice::new(written.name.start, written.name.end);
                let spelling = &bytes[written.name];
                scanner.states.tag.needs_tidying |= !has_plain_name
                    && spelling.iter().any(|&byte| byte.is_ascii_uppercase() || byte == 0);
                scanner.note_name(input, name, spelling);
                let value = match written.value {
                    None => Slice::EMPTY,
                    Some(value) if has_plain_value => Slice::new(value.start, value.end),
                    Some(value) => scanner.decode(input, value, Decoding::Value),
                };
                scanner.store.push_attribute(RawAttribute::new(name, value));
            }
        }
        Step::Continue
    }
}
