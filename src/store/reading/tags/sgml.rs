//! The grammar of an attribute in an SGML start tag.

use std::ops::Range;

use crate::base::search::skip;
use crate::declarations::literal::is_blank;
use crate::dtd::concrete::Concrete;

/// One attribute as it is written.
#[derive(Clone, Debug)]
pub(crate) struct Specification {
    /// The attribute's name, which may be omitted before a value from a name token group.
    pub name: Option<Range<usize>>,
    /// The attribute's value, without its quotes.
    pub value: Range<usize>,
}

pub(crate) struct ReadAttribute {
    pub specification: Specification,
    pub end: usize,
    pub fault: Option<BadValue>,
}

pub(crate) enum BadValue {
    UnclosedQuote,
    NeedsQuotes,
}

/// attribute = (name "=")? value
#[inline(always)]
pub(crate) fn read_attribute(
    concrete: &Concrete,
    input: &str,
    start: usize,
    is_strict: bool,
) -> Option<ReadAttribute> {
    let (bytes, first) = (input.as_bytes(), start..start + concrete.token(&input[start..]).len());
    if first.is_empty() {
        return None;
    }
    let next = skip_separators(bytes, first.end);
    let (name, (value, end, fault)) = match bytes.get(next) {
        Some(b'=') => {
            (Some(first), value(concrete, input, skip_separators(bytes, next + 1), is_strict))
        }
        _ => (None, (first, next, None)),
    };
    Some(ReadAttribute { specification: Specification { name, value }, end, fault })
}

/// value = literal | name characters
///
/// It gives the value without its quotes, the offset after it, and its fault.
#[inline(always)]
fn value(
    concrete: &Concrete,
    input: &str,
    start: usize,
    is_strict: bool,
) -> (Range<usize>, usize, Option<BadValue>) {
    let bytes = input.as_bytes();
    let in_tag = |byte| !is_blank(byte, false) && byte != b'>';
    if let Some(&quote @ (b'"' | b'\'')) = bytes.get(start) {
        if let Some(length) = memchr::memchr(quote, &bytes[start + 1..]) {
            return (start + 1..start + 1 + length, start + length + 2, None);
        }
        let end = skip(bytes, start, in_tag);
        return (start + 1..end, end, Some(BadValue::UnclosedQuote));
    }
    let end = start + concrete.token(&input[start..]).len();
    let is_sound = match bytes.get(end) {
        _ if end == start => false,
        Some(b'/') => is_strict,
        Some(&next) => !in_tag(next) || next == b'<',
        None => true,
    };
    let end = if is_sound { end } else { skip(bytes, end, in_tag) };
    let needs_quotes = !is_sound || (is_strict && !concrete.shortens_tags);
    (start..end, end, needs_quotes.then_some(BadValue::NeedsQuotes))
}

#[inline]
pub(crate) fn skip_separators(bytes: &[u8], at: usize) -> usize {
    skip(bytes, at, |it| is_blank(it, false))
}
