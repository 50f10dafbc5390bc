//! GFM tables, and which tables can be written as one.

use std::collections::HashSet;

use crate::dtd::Kind;
use crate::tree::views::{Grid, Table};
use crate::tree::{Edge, Node, NodeType};

/// A cell with more paragraphs, items and breaks than this is a column of the page.
const MOST_LINES_IN_CELL: usize = 12;

/// The lines of a table. A cell that covers several places is written in the first. Rows and
/// columns with nothing in them, which pages use as spacers, are left out.
pub(super) fn lines<'a>(
    grid: &Grid<'a>,
    text_of: &mut dyn FnMut(Node<'a>) -> String,
) -> impl Iterator<Item = String> + use<> {
    let (mut seen, mut is_used) = (HashSet::new(), vec![false; grid.width()]);
    let mut rows: Vec<Vec<(usize, String)>> = Vec::new();
    for row in grid.rows() {
        let cells = row.enumerate().filter_map(|(column, cell)| Some((column, cell?)));
        let cells = cells.filter(|(_, cell)| seen.insert(cell.id()));
        let texts = cells.map(|(column, cell)| (column, text_of(cell)));
        let texts: Vec<_> = texts.filter(|(_, text)| !text.is_empty()).collect();
        texts.iter().for_each(|&(column, _)| is_used[column] = true);
        rows.extend((!texts.is_empty()).then_some(texts));
    }
    let columns: Vec<usize> = (0..grid.width()).filter(|&column| is_used[column]).collect();
    rows.into_iter().enumerate().map(move |(place, row)| {
        let mut texts = row.into_iter().peekable();
        let line = columns.iter().fold(String::from("|"), |line, column| {
            let text = texts.next_if(|(own, _)| own == column).unwrap_or_default().1;
            line + " " + &text + " |"
        });
        if place == 0 { line + "\n|" + &" --- |".repeat(columns.len()) } else { line }
    })
}

/// Whether each cell fits on a line. Any other table lays out a page, and is written as its blocks.
pub(super) fn holds_data(table: Table<'_>) -> bool {
    let (mut rows, mut cells, mut lines) = (0, 0, 0);
    for edge in table.shown().skip(1) {
        let (Edge::Enter(node) | Edge::Leave(node)) = edge;
        let step = if edge == Edge::Enter(node) { 1 } else { -1 };
        let is_text = || {
            node.node_type() == NodeType::Text
                && node.value().is_some_and(|text| !text.trim_start().is_empty())
        };
        match node.kind() {
            Some(Kind::Table) => return node == *table,
            Some(Kind::Row) => rows += step,
            Some(Kind::Cell | Kind::HeaderCell) => (cells, lines) = (cells + step, 0),
            _ if rows == 0 || step < 0 => {}
            Some(Kind::Heading | Kind::Preformatted | Kind::Quote) => return false,
            Some(Kind::Paragraph | Kind::Item | Kind::Break) => lines += 1,
            None if cells == 0 && is_text() => return false,
            _ => {}
        }
        if lines > MOST_LINES_IN_CELL || rows > 1 {
            return false;
        }
    }
    true
}
