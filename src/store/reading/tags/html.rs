//! The grammar of an HTML tag, with or without a template's code in it.
//!
//! With `HAS_CODE` false, no search for code is compiled in.

use std::ops::Range;

use crate::base::search::{at_most, ends_name, equal, find, find_far, skip, skip_blanks};
use crate::store::reading::code::{Site, own_tag};
use crate::store::reading::code_search::{CodeSearch, Piece, Role};

/// An attribute, by offsets in the text that holds it.
pub(crate) struct WrittenAttribute {
    pub name: Range<usize>,
    /// Without its quotes. `None` if no `=` follows the name.
    pub value: Option<Range<usize>>,
    pub quote: Option<char>,
    pub end: usize,
    /// Whether `name` is a piece of code such as `{alt}`, which stands for `alt={alt}`.
    pub is_shorthand: bool,
}

impl WrittenAttribute {
    pub fn new(name: Range<usize>) -> WrittenAttribute {
        WrittenAttribute { end: name.end, name, value: None, quote: None, is_shorthand: false }
    }

    /// The name that the tree knows it by, which for a shorthand is the word inside the code.
    pub fn word(&self, text: &str) -> Range<usize> {
        let word = self.is_shorthand.then(|| only_word(text, self.name.clone())).flatten();
        word.unwrap_or_else(|| self.name.clone())
    }
}

/// The word in a piece of code that holds nothing else between its one-byte delimiters.
fn only_word(text: &str, piece: Range<usize>) -> Option<Range<usize>> {
    let bytes = text.as_bytes().get(..piece.end.checked_sub(1)?)?;
    let start = skip_blanks(bytes, piece.start + 1);
    let end = skip(bytes, start, |byte| byte.is_ascii_alphanumeric() || b"_$".contains(&byte));
    (start < end && skip_blanks(bytes, end) == bytes.len()).then_some(start..end)
}

/// What stands in a tag after its name.
pub(crate) enum TagPart {
    /// A flag is true if that part is known to need no respelling, decoding or checking.
    Attribute { written: WrittenAttribute, has_plain_name: bool, has_plain_value: bool },
    /// A `/` that does not end the tag.
    Solidus,
    /// `>` or `/>`, which ends at this offset.
    Close(usize),
}

/// Each method gives `None` if it needs more input. A name or a value that the end of the document
/// cuts short is given as far as it goes, so that its faults can still be reported.
pub(crate) struct TagReader<'a, const HAS_CODE: bool>(pub CodeSearch<'a>);

impl<const HAS_CODE: bool> TagReader<'_, HAS_CODE> {
    /// §13.2.5.8: the end of the tag's name. Code after a name that has a row starts the
    /// attributes, as in `<option{% if a %} selected{% endif %}>`. Any other is part of the name.
    #[inline(always)]
    pub fn name_end(&mut self, start: usize) -> Option<usize> {
        let CodeSearch { table, text, .. } = self.0;
        if !HAS_CODE {
            return Some(skip(text.as_bytes(), start, |byte| !ends_name(byte)));
        }
        let end = self.0.before_code(start, Site::Tag, ends_name)?;
        self.0.finder.own_tag = own_tag(table, &text[start..end]);
        match table.find(&text[start..end]) {
            Some(_) => Some(end),
            None => self.0.outside_code(end, Site::Tag, |at| ends_name(text.as_bytes()[at])),
        }
    }

    /// §13.2.5.32 to §13.2.5.40: the part that starts at `start`, which is not blank.
    #[inline(always)]
    pub fn part(&mut self, start: usize) -> Option<TagPart> {
        let bytes = self.0.text.as_bytes();
        let (mut written, has_plain_name) = match bytes[start..] {
            [] | [b'/'] => return None,
            [b'>', ..] => return Some(TagPart::Close(start + 1)),
            [b'/', b'>', ..] => return Some(TagPart::Close(start + 2)),
            [b'/', ..] => return Some(TagPart::Solidus),
            _ if HAS_CODE => (self.name_with_code(start)?, false),
            _ => self.plain_name(start),
        };
        let (equals, mut has_plain_value) = (skip_blanks(bytes, written.end), false);
        if bytes.get(equals) == Some(&b'=') {
            let at = skip_blanks(bytes, equals + 1);
            let value = if let Some(&quote @ (b'"' | b'\'')) = bytes.get(at) {
                let end;
                (end, has_plain_value) = self.closing_quote(at + 1, quote)?;
                (written.quote, written.end) = (Some(char::from(quote)), bytes.len().min(end + 1));
                at + 1..end
            } else {
                written.end = self.unquoted_end(at)?;
                at..written.end
            };
            written.value = Some(value);
        }
        Some(TagPart::Attribute { written, has_plain_name, has_plain_value })
    }

    /// It also says whether the name has only lower-case letters and hyphens.
    #[inline(always)]
    fn plain_name(&self, start: usize) -> (WrittenAttribute, bool) {
        let bytes = self.0.text.as_bytes();
        let plain_end = find(bytes, start, |lanes| at_most(lanes, b'`') & !equal(lanes, b'-'));
        // A name may start with `=`, but a later one ends it.
        let end = skip(bytes, plain_end.max(start + 1), |byte| !ends_attribute_name(byte));
        (WrittenAttribute::new(start..end), end == plain_end)
    }

    /// A plain name, a piece of code, or a name with code that has a value, as `data-{{ k }}=` does.
    fn name_with_code(&mut self, start: usize) -> Option<WrittenAttribute> {
        let (text, bytes) = (self.0.text, self.0.text.as_bytes());
        let from = start + usize::from(bytes[start] == b'=');
        let plain_end = self.0.before_code(from, Site::Tag, ends_attribute_name)?;
        let Some(piece) = self.0.code_at(plain_end, Site::Tag)? else {
            return Some(WrittenAttribute::new(start..plain_end));
        };
        // In `{% if a %}title="x"` the code stands apart, and in `data-{{ k }}-id="x"` it does not.
        let end = match bytes.get(piece.range.end)? {
            b'-' => skip(bytes, piece.range.end, |it| it.is_ascii_alphanumeric() || it == b'-'),
            _ => piece.range.end,
        };
        if *bytes.get(skip_blanks(bytes, end))? == b'=' {
            self.0.pass(piece);
            return Some(WrittenAttribute::new(start..end));
        } else if plain_end > start {
            return Some(WrittenAttribute::new(start..plain_end));
        }
        let is_shorthand = matches!(piece.role, Role::Code { sort, .. } if self.0.table.code[sort].shorthand)
            && only_word(text, piece.range.clone()).is_some();
        Some(WrittenAttribute { is_shorthand, ..WrittenAttribute::new(start..self.0.pass(piece)) })
    }

    /// It also says whether the value is known to need no decoding.
    #[inline(always)]
    fn closing_quote(&mut self, start: usize, quote: u8) -> Option<(usize, bool)> {
        let bytes = self.0.text.as_bytes();
        if HAS_CODE {
            return Some((
                self.0.outside_code(start, Site::QuotedValue, |at| bytes[at] == quote)?,
                false,
            ));
        }
        Some(closing_quote(bytes, start, quote))
    }

    #[inline(always)]
    fn unquoted_end(&mut self, start: usize) -> Option<usize> {
        let bytes = self.0.text.as_bytes();
        let ends = |byte: u8| byte.is_ascii_whitespace() || byte == b'>';
        if !HAS_CODE {
            return Some(skip(bytes, start, |byte| !ends(byte)));
        }
        // In `<Tea cups={n}/>`, the `/` is no part of the value.
        let is_before_close = |piece: &Piece| bytes[piece.range.end..].starts_with(b"/>");
        match self.0.code_at(start, Site::Value)?.filter(is_before_close) {
            Some(piece) => Some(self.0.pass(piece)),
            None => self.0.outside_code(start, Site::Value, |at| ends(bytes[at])),
        }
    }
}

fn ends_attribute_name(byte: u8) -> bool {
    ends_name(byte) || byte == b'='
}

/// The offset of the quote that ends a value with no code, and whether it needs no decoding.
#[inline(always)]
pub(crate) fn closing_quote(bytes: &[u8], start: usize, quote: u8) -> (usize, bool) {
    let stop = find_far(bytes, start, |lanes| {
        equal(lanes, quote) | equal(lanes, b'&') | at_most(lanes, b'\r')
    });
    if bytes.get(stop) == Some(&quote) {
        return (stop, true);
    }
    (find(bytes, stop, |lanes| equal(lanes, quote)), false)
}
