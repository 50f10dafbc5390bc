//! Which rows of a table name its columns.

use std::collections::HashMap;

use super::paragraphs::text_line;
use super::sight::Sight;
use crate::dtd::Kind;
use crate::dtd::display::Display;
use crate::tree::Node;
use crate::tree::views::Grid;

/// A longer run of rows that look like a header is data.
const MOST_ROWS: usize = 6;

/// The first rows of a grid, which together give each column one name.
pub(crate) struct Header<'a> {
    /// How many rows of the grid it takes, with the blank ones among them.
    pub height: usize,
    /// The rows that have text, in which a blank cell is `None`.
    rows: Vec<Places<'a>>,
}

type Places<'a> = Vec<Option<Node<'a>>>;

impl<'a> Header<'a> {
    /// The first row that has text, and the rows under it that continue it.
    pub fn of(grid: &Grid<'a>, sight: Sight<'a>) -> Header<'a> {
        let mut known = HashMap::new();
        let mut has_text = |cell: &Node<'a>| {
            *known.entry(cell.id()).or_insert_with(|| !text_line(*cell, sight).is_empty())
        };
        let mut header = Header { height: grid.height().min(1), rows: Vec::new() };
        let mut first_height = header.height;
        for (number, row) in grid.rows().enumerate() {
            let row: Places<'a> = row.map(|cell| cell.filter(&mut has_text)).collect();
            if row.iter().all(Option::is_none) {
                continue;
            }
            match header.rows.last() {
                None => first_height = number + 1,
                Some(above) if !continues(above, &row) => return header,
                Some(_) if header.rows.len() == MOST_ROWS => break,
                Some(_) => {}
            }
            header.height = number + 1;
            header.rows.push(row);
        }
        // No data follows, so the rows after the first are the data.
        header.rows.truncate(1);
        Header { height: first_height, ..header }
    }

    /// The cells whose texts make up a column's name, from the top down.
    pub fn cells(&self, column: usize) -> Vec<Node<'a>> {
        let mut cells: Vec<_> = self.rows.iter().filter_map(|row| *row.get(column)?).collect();
        cells.dedup();
        cells
    }
}

/// Whether the cell stands in a group of rows such as `thead`.
pub(crate) fn is_in_header_group(cell: Node<'_>) -> bool {
    let group = cell.parent().and_then(Node::parent).and_then(Node::row_data);
    group.is_some_and(|row| row.display == Display::TableHeader)
}

fn continues(above: &Places<'_>, row: &Places<'_>) -> bool {
    let own = || row.iter().zip(above).filter_map(|(cell, over)| cell.filter(|_| cell != over));
    if above.iter().flatten().any(|&cell| is_in_header_group(cell)) {
        return own().all(is_in_header_group);
    }
    let is_marked = |cell: &Node<'_>| cell.kind() == Some(Kind::HeaderCell);
    if above.iter().flatten().all(is_marked) {
        // One cell alone in its row is the title of the rows that follow.
        return own().all(|cell| is_marked(&cell)) && own().next() != own().next_back();
    }
    // With no markup to say so, a cell must span several, and the row must have no label.
    let is_divided = above.windows(2).enumerate().any(|(column, pair)| {
        let (left, right) = (row[column], row[column + 1]);
        pair[0].is_some() && pair[0] == pair[1] && left != right && right.is_some()
    });
    let is_unlabelled = row[0].is_none() || row[0] == above[0];
    is_divided && is_unlabelled && own().next() != own().next_back()
}
