//! Splits pieces of code into statements, and keeps those that have a part in a block.

use std::ops::Range;

use memchr::memmem;

use super::grammar::{Grammar, Meaning, Remark};
use crate::base::search::skip_blanks;
use crate::dtd::Str;
use crate::dtd::table::Table;
use crate::store::reading::code::opener_end;

pub(super) struct Statement<'a> {
    /// The index of the piece of code that holds it.
    pub piece: usize,
    pub range: Range<usize>,
    pub meaning: &'a Meaning,
    /// The word that its pattern's `<name>` stands for, if it has one.
    pub name: Vec<u8>,
    /// Whether it ends with a `{` that a `}` will close.
    pub opens_brace: bool,
    pub remark: Option<Remark>,
}

/// The statements in these pieces of `text` that the table says something of, in order.
pub(super) fn find<'a>(
    table: &Table,
    grammar: &'a Grammar,
    text: &str,
    pieces: &[Range<usize>],
) -> Vec<Statement<'a>> {
    let mut statements = Vec::new();
    for (piece, range) in pieces.iter().enumerate() {
        let Some(inside) = inside(table, grammar, &text[range.clone()]) else { continue };
        let start = range.start + inside.start;
        let code = masked(grammar, &text.as_bytes()[start..range.start + inside.end]);
        for part in split(grammar, &code) {
            let own = code[part.clone()].trim_ascii();
            let remark = grammar.remark_on(own);
            let plain = || remark.map(|_| (&Meaning::Plain, Vec::new()));
            let Some((meaning, name)) = grammar.meaning_of(own).or_else(plain) else { continue };
            let start = start + skip_blanks(&code, part.start);
            let opens_brace = grammar.has_braces && own.ends_with(b"{");
            let range = start..start + own.len();
            statements.push(Statement { piece, range, meaning, name, opens_brace, remark });
        }
    }
    statements
}

/// The part of a piece that holds statements, unless it is of a sort that has none.
fn inside(table: &Table, grammar: &Grammar, piece: &str) -> Option<Range<usize>> {
    let openers = table.code.iter().filter_map(|it| Some((it, opener_end(table, it, piece, 0)?)));
    let (code, start) = openers.max_by_key(|&(_, end)| end)?;
    let is_among = |names: &[Str]| names.iter().any(|name| name.eq_ignore_ascii_case(&code.name));
    if is_among(&grammar.with_delimiters) {
        return Some(0..piece.len());
    } else if !grammar.code.is_empty() && !is_among(&grammar.code) {
        return None;
    }
    let longest = |marks: &[Str], fits: &dyn Fn(&str) -> bool| {
        marks.iter().filter(|mark| fits(mark)).map(|mark| mark.len()).max().unwrap_or(0)
    };
    let starts = |mark: &str| {
        piece.get(start..start + mark.len()).is_some_and(|own| own.eq_ignore_ascii_case(mark))
    };
    let start = start + longest(&grammar.trim, &starts);
    let end = piece.len() - longest(&code.close, &|mark| piece[start..].ends_with(mark));
    Some(start..end - longest(&grammar.trim, &|mark| piece[start..end].ends_with(mark)))
}

/// The code with blanks in place of its comments, and of what its strings hold.
fn masked(grammar: &Grammar, code: &[u8]) -> Vec<u8> {
    let (mut masked, mut at) = (code.to_vec(), 0);
    // After one quote that is never closed, no other is followed to the end of the code.
    let mut has_strings = true;
    while at < code.len() {
        let starts = |mark: &str| code[at..].starts_with(mark.as_bytes());
        if let Some(comment) = grammar.comments.iter().find(|pair| starts(&pair.open)) {
            let from = at + comment.open.len();
            // The line end that closes a comment may also separate two statements.
            let closer = if comment.close == "\n" { 0 } else { comment.close.len() };
            let length = memmem::find(&code[from..], comment.close.as_bytes());
            let end = length.map_or(code.len(), |length| from + length + closer);
            masked[at..end].fill(b' ');
            at = end;
        } else if let Some(quote) = grammar.strings.iter().find(|it| has_strings && starts(it)) {
            at += quote.len();
            let mut end = at;
            while code.get(end..).is_some_and(|rest| !rest.starts_with(quote.as_bytes())) {
                end += if code.get(end) == Some(&b'\\') { 2 } else { 1 };
            }
            has_strings = end < code.len();
            if has_strings {
                masked[at..end].fill(b' ');
                at = end + quote.len();
            }
        } else {
            at += 1;
        }
    }
    masked
}

/// The statements, each with the separator that ends it. None ends inside parentheses.
fn split(grammar: &Grammar, code: &[u8]) -> Vec<Range<usize>> {
    let mut parentheses = parentheses(code).into_iter().peekable();
    let (mut ends, mut at) = (Vec::new(), 0);
    while at < code.len() {
        let separator = grammar.separators.iter().find(|it| code[at..].starts_with(it.as_bytes()));
        if let Some(pair) = parentheses.next_if(|pair| pair.start <= at) {
            at = at.max(pair.end);
        } else if grammar.has_braces && b"{}".contains(&code[at]) {
            ends.extend((code[at] == b'}').then_some(at));
            at += 1;
            ends.push(at);
        } else if let Some(separator) = separator {
            let end = at + separator.len();
            at = skip_blanks(code, end);
            // A brace on a line of its own belongs to the statement above it.
            ends.extend((separator != "\n" || code.get(at) != Some(&b'{')).then_some(end));
        } else {
            at += 1;
        }
    }
    ends.push(code.len());
    ends.iter().scan(0, |start, &end| Some(std::mem::replace(start, end)..end)).collect()
}

/// The outermost pairs of parentheses that both open and close in this code.
fn parentheses(code: &[u8]) -> Vec<Range<usize>> {
    let (mut open, mut pairs) = (Vec::new(), Vec::<Range<usize>>::new());
    for at in memchr::memchr2_iter(b'(', b')', code) {
        if code[at] == b'(' {
            open.push(at);
        } else if let Some(start) = open.pop() {
            while pairs.pop_if(|inner| inner.start > start).is_some() {}
            pairs.push(start..at + 1);
        }
    }
    pairs
}
