//! Guesses `kind` and `htext` from how an element stands among text and other elements.

use std::collections::BTreeSet;

use super::evidence::Element;
use crate::dtd::Kind;
use crate::jobs::infer::draft::{Guess, guess};
use crate::jobs::infer::tally::{ByName, share};
use crate::jobs::infer::values::{Urls, is_named_as};

pub(super) fn children(element: &Element) -> BTreeSet<&str> {
    element.pairs.keys().filter_map(|(_, child)| child.as_deref()).collect()
}

/// Guesses which elements are tables, rows and cells. Each is recognised through the others.
pub(super) fn table_parts(all: &ByName<Element>) -> ByName<Guess<Kind<'static>>> {
    let mut kinds = ByName::new();
    let mut put = |name: &str, kind, evidence: String| {
        kinds.entry(name.to_owned()).or_insert(Guess { value: kind, evidence });
    };
    for (name, row) in all.iter().filter(|(_, row)| is_row(row, all)) {
        let widths = share(row.as_wide, row.after_own_kind);
        put(name, Kind::Row, format!("as many cells as the one before it in {widths}"));
        for cell in children(row) {
            put(cell, Kind::Cell, format!("repeats in <{name}>, and stands nowhere else"));
        }
        for holder in row.parents.keys().filter(|&holder| all[holder].with_text == 0) {
            // If rows stand in several sorts of group, the table is the parent of those groups.
            let around = Vec::from_iter(all[holder].parents.keys());
            let table = match around[..] {
                [table] if row.parents.len() > 1 && !holds_other_holders(holder, row, all) => table,
                _ => holder,
            };
            put(table, Kind::Table, format!("holds the rows <{name}>"));
        }
    }
    kinds
}

fn holds_other_holders(holder: &str, row: &Element, all: &ByName<Element>) -> bool {
    row.parents.keys().any(|other| all[other].parents.contains_key(holder))
}

/// Whether an element repeats with a steady number of children, of one or two repeating names.
fn is_row(row: &Element, all: &ByName<Element>) -> bool {
    let cells = children(row);
    let is_cell = |name: &&str| all[*name].parents.len() == 1 && all[*name].after_own_kind > 0;
    row.with_text == 0
        && row.as_wide > 0
        && row.as_wide * 5 >= row.after_own_kind * 4
        && cells.len() <= 2
        && cells.iter().all(is_cell)
        && (row.as_wide >= 5 || cells.iter().any(|&cell| all[cell].with_text > 0))
}

pub(super) fn urls(element: &Element) -> Urls<'_> {
    Urls::among(element.attributes.iter().map(|(name, values)| (&**name, values)))
}

/// Guesses the kinds that an element's own attributes show: preformatted, image and link.
pub(super) fn own_kind(element: &Element) -> Option<Guess<Kind<'static>>> {
    let (times, is_most) = (element.seen.times, |part: u64| part * 5 >= element.seen.times * 4);
    if is_most(element.preserving) {
        let evidence = format!("xml:space=\"preserve\" in {}", share(element.preserving, times));
        return guess(Kind::Preformatted, evidence);
    }
    let (name, values) = urls(element).main()?;
    let is_in_a_line = element.beside_text > 0;
    if element.with_content == 0 && is_most(values.images) {
        guess(Kind::Image, format!("`{name}` names an image in {}", share(values.images, times)))
    } else if is_most(values.seen.times)
        && (is_in_a_line || is_named_as(Kind::Link, name) && children(element).is_empty())
    {
        guess(Kind::Link, format!("has the URL `{name}` in {}", share(values.seen.times, times)))
    } else {
        None
    }
}

/// Guesses `htext`. A list may stand in a paragraph's text and yet be a block, which shows in its
/// often standing where there is never text, and seldom inside a sentence.
pub(super) fn htext(element: &Element, all: &ByName<Element>) -> Option<Guess<bool>> {
    let Element { beside_text, in_sentence, parents, seen, .. } = element;
    let blocks = parents.iter().filter(|&(parent, _)| all[parent].with_text == 0);
    let apart: u64 = blocks.map(|(_, count)| count).sum();
    match *beside_text {
        0 => guess(false, "never beside text"),
        beside if apart >= 5 && apart * 4 >= beside && in_sentence * 2 < beside => guess(
            false,
            format!("in an element that never has text in {}", share(apart, seen.times)),
        ),
        beside => guess(true, format!("beside text in {}", share(beside, seen.times))),
    }
}
