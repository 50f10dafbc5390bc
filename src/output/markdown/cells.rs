//! The cells of a table that have text.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::phrase::Phrase;
use crate::tree::views::Grid;
use crate::tree::{Node, NodeId};

/// A cell that has text, in the first row that it covers.
pub(super) struct Cell<'a> {
    pub id: NodeId,
    pub columns: Range<usize>,
    pub phrase: Phrase<'a>,
}

/// The cells that start in each row of the grid.
pub(super) fn cells<'a>(
    grid: &Grid<'a>,
    phrase_of: &mut dyn FnMut(Node<'a>) -> Option<Phrase<'a>>,
) -> Vec<Vec<Cell<'a>>> {
    let mut seen = FxHashSet::default();
    let mut rows = Vec::new();
    for places in grid.rows() {
        let mut row: Vec<Cell<'a>> = Vec::new();
        for (column, node) in places.enumerate() {
            let Some(node) = node else { continue };
            let id = node.id();
            match row.last_mut() {
                Some(last) if last.id == id && last.columns.end == column => last.columns.end += 1,
                _ if seen.insert(id) => {
                    let columns = column..column + 1;
                    row.extend(phrase_of(node).map(|phrase| Cell { id, columns, phrase }));
                }
                _ => {}
            }
        }
        rows.push(row);
    }
    rows
}
