//! Where text that is about to be written would be read as a template's code.

use std::ops::Range;

use crate::dtd::table::Table;
use crate::reading::code::{CodeFinder, Found, Site, opener};

/// The pieces of code in a whole text.
pub(crate) fn code_in(table: &Table, text: &str, site: Site) -> impl Iterator<Item = Range<usize>> {
    let (mut finder, mut at) =
        (CodeFinder::default(), if table.code.is_empty() { text.len() } else { 0 });
    std::iter::from_fn(move || {
        while at < text.len() {
            let start = at;
            at = end_of_code(&mut finder, table, text, at, site).unwrap_or(at);
            if at > start {
                return Some(start..at);
            }
            at += 1;
        }
        None
    })
}

/// Passes the piece of code that starts at `at`, if one does.
pub(crate) fn end_of_code(
    finder: &mut CodeFinder,
    table: &Table,
    text: &str,
    at: usize,
    site: Site,
) -> Option<usize> {
    let Found::Code(piece) = finder.find(table, text, at, site, true) else { return None };
    finder.raw_block = piece.then;
    Some(piece.end)
}

/// Whether an opener starts at `at`, or could with whatever is written next.
pub(crate) fn may_open_code(table: &Table, text: &str, at: usize, site: Site) -> bool {
    let rest = &text[at..];
    let first_site = if at == 0 && site == Site::Text { Site::Start } else { site };
    let sorts = table.code.iter().filter(|code| site.takes(code));
    table.index().may_open_code(rest.as_bytes()[0])
        && (opener(table, text, at, first_site).is_some()
            || sorts.flat_map(|code| code.open.iter()).any(|open| open.starts_with(rest)))
}
