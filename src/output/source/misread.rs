//! Tells a start tag that may have been misread. Code that the table does not know, or a quote mark
//! too many or too few, leaves quotes and brackets in what the parser took for names.

use std::ops::Range;

use super::original::Original;
use crate::check::written::WrittenTag;
use crate::store::token::Slice;

/// The first part of the tag that betrays it, if any does.
pub(crate) fn sign<'a>(original: &Original<'a>, tag: &WrittenTag) -> Option<&'a str> {
    let text = |range: &Range<usize>| original.text.get(range.clone()).unwrap_or_default();
    let plain = |range: &Range<usize>| outside_code(original, range.clone());
    if is_odd_name(plain(&tag.name)) {
        return Some(text(&tag.name));
    }
    let odd = tag.attributes.iter().find(|each| {
        let unquoted = each.value.as_ref().filter(|_| each.quote.is_none());
        text(&each.name).starts_with('=')
            || is_odd_name(plain(&each.name))
            || unquoted.is_some_and(|value| is_cut_short(plain(value)))
    })?;
    Some(text(&(odd.name.start..odd.end)))
}

/// The bytes of a part of the source, without the code that the table knows.
fn outside_code(original: &Original<'_>, range: Range<usize>) -> impl Iterator<Item = u8> {
    let mut code = original.document.store.code_in(Slice::new(range.start, range.end)).peekable();
    let bytes = original.text.as_bytes().get(range).unwrap_or_default().iter().enumerate();
    bytes.filter_map(move |(at, &byte)| {
        while code.next_if(|piece| piece.end <= at).is_some() {}
        code.peek().is_none_or(|piece| at < piece.start).then_some(byte)
    })
}

/// Frameworks put names in brackets, as in `[(ngModel)]` and `:[key]`, and those are read rightly.
/// A variable in brackets, as in `@if($a)`, is a condition on the attributes after it.
fn is_odd_name(mut bytes: impl Iterator<Item = u8>) -> bool {
    let mut brackets = Brackets::default();
    bytes.any(|byte| {
        matches!(byte, b'"' | b'\'' | b'<')
            || (byte == b'$' && brackets.0.first() == Some(&b')'))
            || !brackets.take(byte)
    }) || !brackets.0.is_empty()
}

/// Whether a value with no quotes ends inside what looks like code, as `{()` of `{() => a}` does.
fn is_cut_short(mut bytes: impl Iterator<Item = u8>) -> bool {
    let mut brackets = Brackets::default();
    bytes.any(|byte| {
        brackets.take(byte);
        byte == b'<'
    }) || !brackets.0.is_empty()
}

/// The closers that are awaited.
#[derive(Default)]
struct Brackets(Vec<u8>);

impl Brackets {
    /// Says whether the byte can come next.
    fn take(&mut self, byte: u8) -> bool {
        match byte {
            b'(' => self.0.push(b')'),
            b'[' => self.0.push(b']'),
            b'{' => self.0.push(b'}'),
            b')' | b']' | b'}' => return self.0.pop() == Some(byte),
            _ => {}
        }
        true
    }
}
