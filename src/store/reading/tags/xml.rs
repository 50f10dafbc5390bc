//! The loose grammar of an XML start tag, by which one that is not well formed is repaired. It reads
//! a well-formed tag as the scanner's strict states do.

use std::ops::Range;

use crate::base::search::{equal, find, skip};
use crate::input::characters::{is_blank, leading_name};
use crate::store::token::Oddity;

/// How far past a `<` in an attribute's value its closing quote is looked for.
const QUOTE_REACH: usize = 64 * 1024;

/// A start tag, with the ranges of its attributes' names and values.
pub(crate) struct LooseTag {
    pub attributes: Vec<(Range<usize>, Range<usize>)>,
    pub oddity: Oddity,
    pub end: usize,
}

/// Why some text gives no tag.
pub(crate) enum NoTag {
    IsText,
    RunsOut,
}

/// Reads attributes that may lack values or quotes. After the first value the text is surely a tag,
/// so stray characters are skipped, and a `<` also ends it.
pub(crate) fn loose_attributes(
    input: &str,
    mut at: usize,
    is_whole: bool,
) -> Result<LooseTag, NoTag> {
    let (bytes, mut attributes, mut has_value) = (input.as_bytes(), Vec::new(), false);
    let (is_empty, end) = loop {
        at = skip_blanks(bytes, at);
        let name = at..at + leading_name(&input[at..]).len();
        let equals = skip_blanks(bytes, name.end);
        at = match &bytes[at..] {
            [] | [b'/'] => return Err(NoTag::RunsOut),
            [b'>', ..] => break (false, at + 1),
            [b'/', b'>', ..] => break (true, at + 2),
            [b'/', ..] if bytes.get(skip_blanks(bytes, at + 1)) == Some(&b'>') => {
                break (true, skip_blanks(bytes, at + 1) + 1);
            }
            [b'/', ..] if skip_blanks(bytes, at + 1) == bytes.len() => return Err(NoTag::RunsOut),
            _ if name.is_empty() && !has_value => return Err(NoTag::IsText),
            [b'<', ..] => break (false, at),
            _ if name.is_empty() => input.ceil_char_boundary(at + 1),
            _ if bytes.get(equals) != Some(&b'=') => {
                attributes.push((name, at..at));
                equals
            }
            _ => {
                let (value, end) = loose_value(input, skip_blanks(bytes, equals + 1), is_whole)?;
                attributes.push((name, value));
                has_value = true;
                end
            }
        };
    };
    Ok(LooseTag { attributes, oddity: Oddity::SelfClosing.when(is_empty), end })
}

/// The value that starts at `at`, and the place after it.
fn loose_value(input: &str, at: usize, is_whole: bool) -> Result<(Range<usize>, usize), NoTag> {
    let bytes = input.as_bytes();
    let (start, end) = match bytes.get(at) {
        Some(&quote @ (b'"' | b'\'')) => match closing_quote(bytes, at + 1, quote, is_whole)? {
            Some(end) => return Ok((at + 1..end, end + 1)),
            None => (at + 1, next_angle(input, at + 1)),
        },
        _ => (at, skip(bytes, at, |byte| !is_blank(byte) && byte != b'<' && byte != b'>')),
    };
    let end = end - usize::from(end > start && bytes[end - 1..].starts_with(b"/>"));
    Ok((start..end, end))
}

/// Finds a value's closing quote, if it has one. A quote after a `<` may well open another value.
fn closing_quote(
    bytes: &[u8],
    from: usize,
    quote: u8,
    is_whole: bool,
) -> Result<Option<usize>, NoTag> {
    let stop = find(bytes, from, |lanes| equal(lanes, quote) | equal(lanes, b'<'));
    let reach = &bytes[stop..bytes.len().min(stop + QUOTE_REACH)];
    match memchr::memchr(quote, reach).map(|length| stop + length) {
        Some(end) if end == stop => Ok(Some(end)),
        Some(end) if end + 1 < bytes.len() => {
            let ends_value = is_blank(bytes[end + 1]) || b"/>".contains(&bytes[end + 1]);
            Ok((ends_value && bytes[end - 1] != b'=').then_some(end))
        }
        None if reach.len() == QUOTE_REACH => Ok(None),
        _ if is_whole => Ok(None),
        _ => Err(NoTag::RunsOut),
    }
}

/// The place of the next `<` or `>`, or else the end.
pub(crate) fn next_angle(input: &str, from: usize) -> usize {
    find(input.as_bytes(), from, |lanes| equal(lanes, b'<') | equal(lanes, b'>'))
}

/// The first place from `at` on that holds none of XML's blanks. A form feed is not one of them.
#[inline]
pub(crate) fn skip_blanks(bytes: &[u8], at: usize) -> usize {
    skip(bytes, at, is_blank)
}
