//! A template's tags, in whose names and values, and between whose attributes, code may stand.

use std::ops::Range;

use crate::base::diagnostic::html as codes;
use crate::base::search::{ends_name, skip, skip_blanks};
use crate::scanner::states::html::Html;
use crate::scanner::states::html::decode::Decoding;
use crate::scanner::{Scanner, State, Step};
use crate::store::code::{Quotes, Writing};
use crate::store::names::NameId;
use crate::store::reading::code::{Found, Site};
use crate::store::token::{Oddity, RawAttribute, RawToken, Slice, TokenKind};

/// At the `<` of a start tag or an end tag.
pub(super) struct StateTemplateTag;

impl State<Html> for StateTemplateTag {
    fn handle(self, scanner: &mut Scanner<Html>, input: &str) -> Step {
        let is_end = input[scanner.at..].starts_with("</");
        scanner.at += if is_end { 2 } else { 1 };
        match scanner.template_tag(input) {
            None => scanner.abandon(input, codes::EOF_IN_TAG),
            Some(tag) if is_end => Step::Emit(scanner.as_end_tag(tag)),
            Some(tag) => Step::Emit(tag),
        }
    }
}

/// Each of these gives `None` if the input ends first.
impl Scanner<Html> {
    fn template_tag(&mut self, input: &str) -> Option<RawToken> {
        let (name, first) = (self.template_tag_name(input)?, self.store.attribute_count());
        let bytes = input.as_bytes();
        let mut follows_blank = false;
        let (end, oddity) = loop {
            let at = skip_blanks(bytes, self.at);
            follows_blank |= at > self.at;
            self.at = at;
            match &bytes[at..] {
                [] | [b'/'] => return None,
                [b'>', ..] => break (at + 1, Oddity::None),
                [b'/', b'>', ..] => break (at + 2, Oddity::SelfClosing),
                [b'/', ..] => {
                    self.report(codes::UNEXPECTED_SOLIDUS_IN_TAG, input, at);
                    (self.at, follows_blank) = (at + 1, true);
                }
                _ => self.template_attribute(input, std::mem::take(&mut follows_blank))?,
            }
        };
        self.tidy_attributes(name, first);
        let tag = self.emit(TokenKind::StartTag, self.store.attributes_since(first), end);
        Some(RawToken { name, oddity, ..tag })
    }

    /// Code after a name that has a row starts the attributes. Any other is part of the name.
    fn template_tag_name(&mut self, input: &str) -> Option<NameId> {
        let (start, bytes) = (self.at, input.as_bytes());
        let plain_end = self.plain_name_end(input, start, ends_name)?;
        let table = self.store.names().table();
        self.at = match table.find(&input[start..plain_end]) {
            None if !ends_name(bytes[plain_end]) => {
                self.find_outside_code(input, plain_end, Site::Tag, |at| ends_name(bytes[at]))?
            }
            _ => plain_end,
        };
        bytes.get(self.at)?;
        let name = self.decode_around_code(input, start..self.at, Decoding::Raw);
        if !self.store.holds_code(name) {
            return Some(self.store.intern_name(name));
        }
        let name = self.store.text(name).to_owned();
        Some(self.store.names_mut().intern_with_code(&name))
    }

    /// The first place from `at` on where code starts, or whose byte `ends` picks.
    fn plain_name_end(
        &mut self,
        input: &str,
        mut at: usize,
        ends: fn(u8) -> bool,
    ) -> Option<usize> {
        loop {
            at = match self.code_at(input, at, Site::Tag) {
                Found::Cut => return None,
                Found::Code(_) => return Some(at),
                Found::Unclosed(end) => self.pass_unclosed(at, end),
                Found::Nothing if ends(*input.as_bytes().get(at)?) => return Some(at),
                Found::Nothing => at + 1,
            };
        }
    }

    fn template_attribute(&mut self, input: &str, follows_blank: bool) -> Option<()> {
        let (bytes, written) = (input.as_bytes(), self.template_attribute_name(input)?);
        let equals = skip_blanks(bytes, written.end);
        let name = if self.states.pieces.is_empty() {
            let name = Slice::new(written.start, written.end);
            self.report_each(codes::UNEXPECTED_CHARACTER_IN_ATTRIBUTE_NAME, input, name, b"\"'<");
            name
        } else {
            self.decode_around_code(input, written.clone(), Decoding::Raw)
        };
        self.at = written.end;
        let (value, quotes) = match bytes.get(equals)? {
            b'=' => self.template_value(input, skip_blanks(bytes, equals + 1))?,
            _ => (Slice::EMPTY, Quotes::NoValue),
        };
        self.store.note_writing(name, Writing { follows_blank, quotes });
        self.store.push_attribute(RawAttribute::new(name, value));
        Some(())
    }

    /// A plain name, a piece of code, or a name with code that has a value, as `data-{{ k }}=` does.
    fn template_attribute_name(&mut self, input: &str) -> Option<Range<usize>> {
        let (start, bytes) = (self.at, input.as_bytes());
        let from = start + usize::from(bytes[start] == b'=');
        let plain_end = self.plain_name_end(input, from, |byte| ends_name(byte) || byte == b'=')?;
        let Found::Code(piece) = self.code_at(input, plain_end, Site::Tag) else {
            return Some(start..plain_end);
        };
        // In `{% if a %}title="x"` the code stands apart, and in `data-{{ k }}-id="x"` it does not.
        let end = match bytes.get(piece.end)? {
            b'-' => skip(bytes, piece.end, |byte| byte.is_ascii_alphanumeric() || byte == b'-'),
            _ => piece.end,
        };
        let has_value = *bytes.get(skip_blanks(bytes, end))? == b'=';
        if !has_value && plain_end > start {
            return Some(start..plain_end);
        }
        self.pass_code(plain_end, piece);
        Some(start..if has_value { end } else { piece.end })
    }

    fn template_value(&mut self, input: &str, at: usize) -> Option<(Slice, Quotes)> {
        let bytes = input.as_bytes();
        let (first, start) = (*bytes.get(at)?, at + usize::from(b"\"'".contains(&bytes[at])));
        let quotes = match first {
            b'"' => Quotes::Double,
            b'\'' => Quotes::Single,
            _ => Quotes::Unquoted,
        };
        let mut past_code = None;
        if quotes == Quotes::Unquoted {
            if first == b'>' {
                self.report(codes::MISSING_ATTRIBUTE_VALUE, input, at);
            }
            // In `<Tea cups={n}/>`, the `/` is no part of the value.
            if let Found::Code(piece) = self.code_at(input, at, Site::Value) {
                past_code = Some(piece.end).filter(|&end| bytes[end..].starts_with(b"/>"));
            }
        }
        let end = self.find_outside_code(input, start, Site::Value, |at| match quotes {
            Quotes::Unquoted => {
                bytes[at].is_ascii_whitespace() || bytes[at] == b'>' || past_code == Some(at)
            }
            _ => bytes[at] == first,
        })?;
        bytes.get(end)?;
        self.at = end + (start - at);
        Some((self.decode_around_code(input, start..end, Decoding::Value), quotes))
    }
}
