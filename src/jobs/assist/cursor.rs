//! What a writer is in the midst of typing.

use std::ops::Range;

use super::tags::touches;
use crate::check::written::{WrittenAttribute, WrittenTag};
use crate::input::characters::continues_name;
use crate::store::token::Slice;
use crate::tree::Document;

const QUOTES: [char; 2] = ['"', '\''];

pub(super) fn is_in_code(document: &Document, at: usize) -> bool {
    let whole = Slice::new(0, document.original_text().len());
    document.store.code_in(whole).any(|piece| piece.start < at && at < piece.end)
}

/// A tag of which no more than the name is typed. Only a parse can tell whether it stands where `<`
/// starts a tag.
pub(super) struct Opening {
    /// The offset of the `<`.
    pub start: usize,
    pub is_end_tag: bool,
    pub name: Range<usize>,
}

impl Opening {
    pub fn at(text: &str, at: usize) -> Option<Opening> {
        let before = text[..at].trim_end_matches(continues_name);
        let (mark, is_end_tag) = before.strip_suffix('/').map_or((before, false), |it| (it, true));
        let start = mark.strip_suffix('<')?.len();
        Some(Opening { start, is_end_tag, name: word(text, before.len(), at) })
    }
}

/// The word that is typed from `start` to the cursor, and its rest. What follows a cursor at
/// `start` is another word.
fn word(text: &str, start: usize, at: usize) -> Range<usize> {
    let rest = text[at..].trim_start_matches(continues_name);
    start..if at > start { text.len() - rest.len() } else { at }
}

/// A place in a start tag, after its name.
pub(super) enum InTag {
    /// `has_value` tells whether an `=` already follows it.
    Name { range: Range<usize>, has_value: bool },
    /// `typed` is the value up to the cursor, without its quote.
    Value { name: Range<usize>, typed: Range<usize>, quote: Option<char> },
}

impl InTag {
    /// `None` where nothing can be written, as straight after a closing quote.
    pub fn at(tag: &WrittenTag, text: &str, at: usize) -> Option<InTag> {
        let holds = |it: &&WrittenAttribute| it.name.start < at && at <= it.end;
        let fresh = InTag::Name { range: at..at, has_value: false };
        let Some(attribute) = tag.attributes.iter().find(holds) else {
            return text[..at].ends_with(|c: char| c.is_ascii_whitespace()).then_some(fresh);
        };
        let name = attribute.name.clone();
        if touches(&name, at) {
            let range = word(text, name.start, at);
            return Some(InTag::Name { has_value: text[range.end..].starts_with('='), range });
        } else if !text[name.end..at].contains('=') {
            return Some(fresh);
        }
        let value = attribute.value.clone()?;
        let (start, quote) = match attribute.quote {
            Some(_) if !touches(&value, at) => return None,
            None if at <= value.start => (at, None),
            // XML counts a quote that is never closed as part of the value.
            None if text[value.start..].starts_with(QUOTES) => {
                (value.start + 1, text[value.start..].chars().next())
            }
            quote => (value.start, quote),
        };
        Some(InTag::Value { name, typed: start..at, quote })
    }
}

/// The part of a value that a completion replaces: one item of a list, or else all that is typed.
pub(super) fn item(text: &str, typed: Range<usize>, is_list: bool) -> Range<usize> {
    let parts = |c: char| is_list && (c.is_ascii_whitespace() || c == ',');
    let start = text[typed.clone()].rfind(parts).map_or(typed.start, |it| typed.start + it + 1);
    word(text, start, typed.end)
}
