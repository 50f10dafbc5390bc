//! What the table's `[code]` makes of the text at one offset: an opener, an escape or a spelling.

use super::code_end::{end_of_any, is_in_word, stands};
use crate::base::search::{ends_name, skip};
use crate::dtd::code::{CodeData, Pair};
use crate::dtd::table::Table;

/// No name that an opener must stand before is looked at past this length.
pub(super) const LONGEST_NAME: usize = 64;

/// Where in a document code may stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Site {
    /// The first byte of the input that is not blank.
    Start,
    Text,
    /// In a tag, outside its values.
    Tag,
    /// In a value, where it is not known or does not matter whether that is in quotes.
    Value,
    QuotedValue,
    /// The text of a `title` or a `textarea`.
    Rcdata,
    RawText,
    Comment,
}

impl Site {
    pub(super) fn is_value(self) -> bool {
        matches!(self, Site::Value | Site::QuotedValue)
    }

    pub fn takes(self, code: &CodeData) -> bool {
        match self {
            Site::Start => code.in_text,
            _ if code.at_start => false,
            Site::Text => code.in_text,
            Site::Tag => code.in_tags,
            Site::Value => code.in_values,
            Site::QuotedValue => code.in_values && code.in_quotes,
            Site::Rcdata => code.in_text || (code.in_values && code.in_quotes),
            Site::RawText => code.in_raw_text,
            Site::Comment => code.in_comments,
        }
    }
}

/// The longest opener at `at`, and of equals the table's last: its sort's index, and its end.
pub(crate) fn opener(table: &Table, text: &str, at: usize, site: Site) -> Option<(usize, usize)> {
    let sorts = table.code.iter().enumerate().filter(|(_, code)| site.takes(code));
    let found = sorts.filter_map(|(sort, code)| Some((sort, opener_end(table, code, text, at)?)));
    found.max_by_key(|&(_, end)| end)
}

pub(crate) fn opener_end(table: &Table, code: &CodeData, text: &str, at: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let ends = code.open.iter().filter(|open| stands(open, bytes, at)).map(|open| at + open.len());
    let is_letter = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphabetic);
    let precedes = |end: usize, pattern: &str| {
        let near = &bytes[..text.floor_char_boundary(end + LONGEST_NAME)];
        let name = &text[end..skip(near, end, |byte| !ends_name(byte) && !b"<\"'".contains(&byte))];
        is_letter(end) && table.matches(pattern, name)
    };
    // `@if` opens nothing in `@iffy`, and a directive does not start inside `me@example.org`.
    ends.filter(|&end| !(is_letter(end - 1) && is_letter(end)))
        .filter(|_| !(code.directive && bytes[..at].last().is_some_and(|&it| is_in_word(it))))
        .filter(|&end| code.before.as_ref().is_none_or(|pattern| precedes(end, pattern)))
        .max()
}

/// How values are spelled in a tag that the engine reads itself, if this is the name of one.
pub(crate) fn own_tag(table: &Table, name: &str) -> Option<usize> {
    table.code.iter().position(|code| {
        !code.value_spellings.is_empty()
            && code.before.as_ref().is_some_and(|pattern| table.matches(pattern, name))
    })
}

/// The pairs of a text and its written form that apply at a site, or in a value of an [`own_tag`].
pub(super) fn spellings(
    table: &Table,
    site: Site,
    own_tag: Option<usize>,
) -> impl Iterator<Item = &Pair> {
    let own = own_tag.filter(|_| site.is_value()).map(|sort| &table.code[sort].value_spellings);
    let sorts = table.code.iter().filter(move |code| site.takes(code));
    own.into_iter().chain(sorts.map(|code| &code.spellings)).flat_map(|all| all.iter())
}

/// The spelling for the start of `text`. In a value, it is one that does not hold the `quote`.
pub(crate) fn spelling_of<'a>(
    table: &'a Table,
    text: &str,
    site: Site,
    own_tag: Option<usize>,
    quote: Option<char>,
) -> Option<&'a Pair> {
    spellings(table, site, own_tag).find(|pair| {
        text.starts_with(&*pair.open) && quote.is_none_or(|quote| !pair.close.contains(quote))
    })
}

/// The end of the escape that stands at `at`.
pub(crate) fn escape_end(table: &Table, text: &str, at: usize, site: Site) -> Option<usize> {
    let sorts = table.code.iter().filter(|code| site.takes(code));
    sorts.filter_map(|code| end_of_any(&code.escapes, text.as_bytes(), at)).max()
}

/// Whether a tag has an attribute that the table gives as `name` or as `name=value`.
pub(crate) fn is_among_attributes<'a>(
    wanted: &str,
    value_of: impl FnOnce(&str) -> Option<&'a str>,
) -> bool {
    match wanted.split_once('=') {
        Some((name, value)) => value_of(name) == Some(value),
        None => value_of(wanted).is_some(),
    }
}
