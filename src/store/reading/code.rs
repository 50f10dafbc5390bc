//! Where a template's code starts and ends, by the table's `[code]`. None of it is read.

use crate::base::search::{ends_name, skip};
use crate::dtd::Str;
use crate::dtd::code::{CodeData, Pair};
use crate::dtd::table::Table;

/// After so many openers of one sort were never closed, the first closer ends each of the rest.
/// Otherwise every one of them could be followed to the end of the input.
const MOST_UNCLOSED: u8 = 16;

/// No name that an opener must stand before is looked at past this length.
const LONGEST_NAME: usize = 64;

/// Where in a document code may stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Site {
    /// The first byte of the input.
    Start,
    Text,
    /// In a tag, outside its values.
    Tag,
    Value,
    /// The text of a `title` or a `textarea`.
    Rcdata,
    RawText,
    Comment,
}

impl Site {
    pub fn takes(self, code: &CodeData) -> bool {
        match self {
            Site::Start => code.in_text,
            _ if code.at_start => false,
            Site::Text => code.in_text,
            Site::Tag => code.in_tags,
            Site::Value => code.in_values,
            Site::Rcdata => code.in_text || code.in_values,
            Site::RawText => code.in_raw_text,
            Site::Comment => code.in_comments,
        }
    }
}

/// What starts at some place.
#[derive(Clone, Copy)]
pub(crate) enum Found {
    Nothing,
    Code(Piece),
    /// An opener that ends here, and is never closed.
    Unclosed(usize),
    /// More input is needed to tell.
    Cut,
}

#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub end: usize,
    /// The raw block that what follows it stands in.
    pub then: Option<RawBlock>,
}

/// A stretch in which nothing is code: the places of its sort and of its words in the table.
#[derive(Clone, Copy)]
pub(crate) struct RawBlock {
    sort: usize,
    words: usize,
}

/// The longest opener at `at`, and of equals the table's last: its sort's place, and its end.
pub(crate) fn opener(table: &Table, text: &str, at: usize, site: Site) -> Option<(usize, usize)> {
    let sorts = table.code.iter().enumerate().filter(|(_, code)| site.takes(code));
    let found = sorts.filter_map(|(sort, code)| Some((sort, opener_end(table, code, text, at)?)));
    found.max_by_key(|&(_, end)| end)
}

/// The sort of a whole piece of code, and the end of its opener.
#[cfg(feature = "toml")]
pub(crate) fn opener_of_piece<'a>(table: &'a Table, piece: &str) -> Option<(&'a CodeData, usize)> {
    let found = table.code.iter().filter_map(|it| Some((it, opener_end(table, it, piece, 0)?)));
    found.max_by_key(|&(_, end)| end)
}

fn opener_end(table: &Table, code: &CodeData, text: &str, at: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let ends = code.open.iter().filter(|open| stands(open, bytes, at)).map(|open| at + open.len());
    let is_letter = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphabetic);
    let precedes = |end: usize, pattern: &str| {
        let near = &bytes[..text.floor_char_boundary(end + LONGEST_NAME)];
        let name = &text[end..skip(near, end, |byte| !ends_name(byte) && !b"<\"'".contains(&byte))];
        is_letter(end) && table.matches(pattern, name)
    };
    // `@if` does not open `@iffy`.
    ends.filter(|&end| !(is_letter(end - 1) && is_letter(end)))
        .filter(|&end| code.before.as_ref().is_none_or(|pattern| precedes(end, pattern)))
        .max()
}

/// Finds the pieces of code in one document, from its start to its end.
#[derive(Default)]
pub(crate) struct CodeFinder {
    /// The raw block that the scanner is in. It takes this from each [`Piece`] that it passes.
    pub raw_block: Option<RawBlock>,
    /// By sort: how many were never closed. At `u8::MAX`, no closer is left.
    unclosed: Vec<u8>,
}

impl CodeFinder {
    /// `is_last` says that the document ends where `text` does.
    pub fn find(
        &mut self,
        table: &Table,
        text: &str,
        at: usize,
        site: Site,
        is_last: bool,
    ) -> Found {
        let (index, bytes) = (table.index(), text.as_bytes());
        if !bytes.get(at).is_some_and(|&byte| index.may_open_code(byte)) {
            return Found::Nothing;
        }
        let is_near_cut =
            |at: usize| !is_last && at + index.longest_mark + LONGEST_NAME > text.len();
        if is_near_cut(at) {
            return Found::Cut;
        }
        let Some((sort, start)) = opener(table, text, at, site) else { return Found::Nothing };
        let (code, word) = (&table.code[sort], first_word(text, start));
        if !is_last && word.1 == text.len() {
            return Found::Cut;
        }
        let ends_raw =
            |raw: RawBlock| raw.sort == sort && code.raw_blocks[raw.words].close == word.0;
        if self.raw_block.is_some_and(|raw| !ends_raw(raw)) {
            return Found::Nothing;
        }
        self.unclosed.resize(table.code.len(), 0);
        let unclosed = &mut self.unclosed[sort];
        let end = match *unclosed {
            0..MOST_UNCLOSED => piece_end(code, bytes, start),
            u8::MAX => None,
            _ => first_closer(code, bytes, start),
        };
        let block = code.blocks.iter().find(|words| words.open == word.0);
        let whole = match (end, block) {
            (Some(end), Some(words)) if *unclosed < MOST_UNCLOSED => {
                block_end(table, code, text, end, &words.close)
            }
            _ => end,
        };
        if whole.is_none_or(is_near_cut) && !is_last {
            return Found::Cut;
        }
        if whole.is_none() {
            *unclosed = if *unclosed < MOST_UNCLOSED { *unclosed + 1 } else { u8::MAX };
        }
        let words = code.raw_blocks.iter().position(|words| words.open == word.0);
        match whole.or(end).or(code.open_ended.then_some(text.len())) {
            Some(end) => {
                Found::Code(Piece { end, then: words.map(|words| RawBlock { sort, words }) })
            }
            None => Found::Unclosed(start),
        }
    }
}

fn stands(mark: &str, bytes: &[u8], at: usize) -> bool {
    bytes[at..].starts_with(mark.as_bytes())
}

/// The end of the longest of these marks at `at`.
fn end_of_any(marks: &[Str], bytes: &[u8], at: usize) -> Option<usize> {
    marks.iter().filter(|mark| stands(mark, bytes, at)).map(|mark| at + mark.len()).max()
}

/// The word after an opener, past any blanks and marks that trim them, and its end.
fn first_word(text: &str, at: usize) -> (&str, usize) {
    let bytes = text.as_bytes();
    // A run of marks could be one of openers too, and is not followed far.
    let marks = skip(&bytes[..bytes.len().min(at + 2)], at, |byte| b"-+~".contains(&byte));
    let start = skip(bytes, marks, |byte| byte.is_ascii_whitespace());
    let near = &bytes[..bytes.len().min(start + LONGEST_NAME)];
    let end = skip(near, start, |byte| byte.is_ascii_alphanumeric() || byte == b'_');
    (&text[start..end], end)
}

fn first_closer(code: &CodeData, bytes: &[u8], from: usize) -> Option<usize> {
    (from..=bytes.len()).find_map(|at| end_of_any(&code.close, bytes, at))
}

/// Past the first closer that stands in no string, bracket or comment.
fn piece_end(code: &CodeData, bytes: &[u8], mut at: usize) -> Option<usize> {
    let mut depth = 0_usize;
    let starts = |pair: &&Pair, at| stands(&pair.open, bytes, at);
    while at <= bytes.len() {
        let closer = |at| end_of_any(&code.close, bytes, at).filter(|_| depth == 0);
        let ends = |pair: &&Pair| depth > 0 && stands(&pair.close, bytes, at);
        if let Some(end) = closer(at) {
            return Some(end);
        } else if let Some(comment) = code.comments.iter().find(|pair| starts(pair, at)) {
            at += comment.open.len();
            while !bytes.get(at..)?.starts_with(comment.close.as_bytes()) {
                // A comment that runs to the end of its line also ends with the code, as in PHP.
                if let Some(end) = closer(at).filter(|_| comment.close == "\n") {
                    return Some(end);
                }
                at += 1;
            }
            at += comment.close.len();
        } else if let Some(start) = end_of_any(&code.strings, bytes, at) {
            let quote = &bytes[at..start];
            at = start;
            while !bytes.get(at..)?.starts_with(quote) {
                at += if bytes.get(at) == Some(&b'\\') { 2 } else { 1 };
            }
            at += quote.len();
        } else if let Some(bracket) = code.brackets.iter().find(ends) {
            (depth, at) = (depth - 1, at + bracket.close.len());
        } else if let Some(bracket) = code.brackets.iter().find(|pair| starts(pair, at)) {
            (depth, at) = (depth + 1, at + bracket.open.len());
        } else {
            at += 1;
        }
    }
    None
}

/// Past the next piece whose first word is `word`.
fn block_end(table: &Table, code: &CodeData, text: &str, from: usize, word: &str) -> Option<usize> {
    let mut starts = (from..text.len()).filter_map(|at| opener_end(table, code, text, at));
    first_closer(code, text.as_bytes(), starts.find(|&start| first_word(text, start).0 == word)?)
}
