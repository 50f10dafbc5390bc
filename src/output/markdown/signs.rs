//! Joins to its figure a `$`, `%` or `)` that a financial table keeps in a cell of its own.

use super::cells::Cell;
use crate::output::currency::is_currency;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Before,
    After,
}

/// The sign that is all of a cell's Markdown, without emphasis.
fn sign(markdown: &str) -> Option<(Side, &str)> {
    let sign = markdown.trim_matches(['*', '\\', ' ', '\u{A0}']);
    if sign.strip_prefix(is_currency).is_some_and(|rest| matches!(rest, "" | "(")) || sign == "(" {
        return Some((Side::Before, sign));
    }
    matches!(sign, ")" | "%" | ")%" | "%)").then_some((Side::After, sign))
}

/// Joins the signs to their figures, and gives for each column the first one that it is now part of.
pub(super) fn join(rows: &mut [Vec<Cell<'_>>], width: usize) -> Vec<usize> {
    let mut owners: Vec<usize> = (0..width).collect();
    let mut sides = vec![None; width];
    for cell in rows.iter().flatten() {
        if let Some((side, _)) = sign(&cell.phrase.markdown) {
            sides[cell.columns.start] = Some(side);
        }
    }
    if sides.iter().all(Option::is_none) {
        return owners;
    }
    // A column with anything else of its own, such as a name, is one of data.
    for cell in rows.iter().flatten().filter(|cell| cell.columns.len() == 1) {
        let side = sign(&cell.phrase.markdown).map(|(side, _)| side);
        sides[cell.columns.start].take_if(|wanted| Some(*wanted) != side);
    }
    // Whether each column belongs with the one before it.
    let mut is_linked = vec![false; width];
    for row in rows.iter_mut() {
        let mut joined: Vec<Cell<'_>> = Vec::with_capacity(row.len());
        for mut cell in row.drain(..) {
            let side_of = |cell: &Cell<'_>| {
                sides[cell.columns.start].filter(|_| sign(&cell.phrase.markdown).is_some())
            };
            let before = joined.pop_if(|before| {
                before.columns.end == cell.columns.start
                    && (side_of(before) == Some(Side::Before)) != side_of(&cell).is_some()
                    && side_of(&cell) != Some(Side::Before)
            });
            if let Some(mut before) = before {
                is_linked[before.columns.start + 1..=cell.columns.start].fill(true);
                // Two runs of emphasis that touch would be misread, so the sign loses its own.
                let dollars = [&before, &cell].map(|it| it.phrase.markdown.contains('$'));
                let dollar = if dollars == [true, true] { "\\$" } else { "$" };
                for part in [&mut before, &mut cell] {
                    let bare =
                        sign(&part.phrase.markdown).map(|(_, sign)| sign.replace('$', dollar));
                    bare.into_iter().for_each(|bare| part.phrase.markdown = bare);
                }
                before.phrase.append(&cell.phrase, false);
                cell = Cell { columns: before.columns.start..cell.columns.end, ..before };
            }
            joined.push(cell);
        }
        *row = joined;
    }
    // Columns in which one row has two cells must stay apart.
    let mut latest_rival = vec![None; width];
    for pair in rows.iter().flat_map(|row| row.windows(2)) {
        let rival = &mut latest_rival[pair[1].columns.start];
        *rival = (*rival).max(Some(pair[0].columns.start));
    }
    for column in (1..width).filter(|&column| is_linked[column]) {
        if latest_rival[column] < Some(owners[column - 1]) {
            owners[column] = owners[column - 1];
        }
    }
    owners
}
