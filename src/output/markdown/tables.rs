//! GFM tables, and which tables can be written as one.

use std::collections::HashMap;

use super::cells::{Cell, cells};
use super::phrase::Phrase;
use super::signs;
use crate::base::error::Result;
use crate::dtd::Kind;
use crate::output::flow::{Header, is_in_header_group};
use crate::tree::views::{Grid, Table};
use crate::tree::{Edge, Node, NodeId, NodeType};

/// A cell with more paragraphs, items and breaks than this is a column of the page.
const MOST_LINES_IN_CELL: usize = 12;
/// The same, in a table that has a header.
const MOST_LINES_UNDER_HEADER: usize = 100;

/// The cells of a row that have text, each with its column.
pub(crate) type Row<'a> = Vec<(usize, Phrase<'a>)>;

/// A table as it is written. Its first row is the header.
pub(crate) struct Sheet<'a> {
    pub width: usize,
    pub rows: Vec<Row<'a>>,
}

impl<'a> Sheet<'a> {
    /// A cell that covers several places is written in the first, but in a header of several rows
    /// it names each of its columns, and `repeat` is told its size. Rows and columns with nothing in
    /// them, which pages use as spacers, are left out.
    pub(super) fn new(
        grid: &Grid<'a>,
        header: &Header<'a>,
        phrase_of: &mut dyn FnMut(Node<'a>) -> Option<Phrase<'a>>,
        repeat: &mut dyn FnMut(usize) -> Result<()>,
    ) -> Result<Sheet<'a>> {
        let mut rows = cells(grid, phrase_of);
        let owners = signs::join(&mut rows, grid.width());
        let mut is_used = vec![false; grid.width()];
        rows.iter().flatten().for_each(|cell| is_used[owners[cell.columns.start]] = true);
        let used: Vec<usize> = (0..grid.width()).filter(|&column| is_used[column]).collect();
        let number = |column: usize| used.partition_point(|&other| other < owners[column]);

        let mut sheet = Sheet { width: used.len(), rows: Vec::new() };
        if rows[..header.height].iter().filter(|row| !row.is_empty()).count() > 1 {
            let mut phrases: HashMap<NodeId, (Phrase<'a>, bool)> = (rows.drain(..header.height))
                .flatten()
                .map(|cell| (cell.id, (cell.phrase, false)))
                .collect();
            let mut names = vec![Vec::new(); used.len()];
            for column in (0..grid.width()).filter(|&column| is_used[owners[column]]) {
                let (name, cells) = (&mut names[number(column)], header.cells(column));
                let new: Vec<_> = cells.into_iter().filter(|cell| !name.contains(cell)).collect();
                name.extend(new);
            }
            let mut first = Row::new();
            for (column, mut cells) in names.into_iter().enumerate() {
                cells.sort_unstable();
                let mut name = Phrase::default();
                for cell in cells {
                    let Some((phrase, is_written)) = phrases.get_mut(&cell.id()) else { continue };
                    if std::mem::replace(is_written, true) {
                        repeat(phrase.markdown.len())?;
                    }
                    name.append(phrase, true);
                }
                first.extend((!name.markdown.is_empty()).then_some((column, name)));
            }
            sheet.rows.push(first);
        }
        let numbered = |cell: Cell<'a>| (number(cell.columns.start), cell.phrase);
        let rest = rows.into_iter().filter(|row| !row.is_empty());
        sheet.rows.extend(rest.map(|row| row.into_iter().map(numbered).collect()));
        Ok(sheet)
    }

    /// One row, from the texts of some of its columns in order.
    pub fn line<'t>(&self, cells: impl IntoIterator<Item = (usize, &'t str)>) -> String {
        let (mut line, mut cells) = (String::from("|"), cells.into_iter().peekable());
        for column in 0..self.width {
            let text = cells.next_if(|(own, _)| *own == column).unwrap_or_default().1;
            line.extend([" ", text, " |"]);
        }
        line
    }

    /// The line under the header.
    pub fn rule(&self) -> String {
        format!("|{}", " --- |".repeat(self.width))
    }

    pub fn markdown(&self) -> String {
        let line = |row: &Row<'_>| self.line(row.iter().map(|(at, it)| (*at, &*it.markdown)));
        let mut lines: Vec<String> = self.rows.iter().map(line).collect();
        lines.insert(lines.len().min(1), self.rule());
        lines.join("\n")
    }
}

/// Whether it is a table of data: it has a header, or each cell is a few plain lines. Any other
/// table lays out a page, and is written as its blocks.
pub(super) fn holds_data(table: Table<'_>) -> bool {
    let (mut open_rows, mut open_cells, mut lines) = (0, 0, 0);
    let (mut rows, mut header_cells, mut needs_header) = (0, 0, false);
    let (mut inner_tables, mut has_header_row) = (0, false);
    for edge in table.shown().skip(1) {
        let (Edge::Enter(node) | Edge::Leave(node)) = edge;
        let step = if edge == Edge::Enter(node) { 1 } else { -1 };
        let is_text = || {
            node.node_type() == NodeType::Text
                && node.value().is_some_and(|text| !text.trim_start().is_empty())
        };
        match node.kind() {
            Some(Kind::Table) if node == *table => {}
            Some(Kind::Table) if !has_header_row || rows < 2 => return false,
            Some(Kind::Table) => (inner_tables, lines) = (inner_tables + step, lines + 1),
            Some(Kind::Row) if inner_tables > 0 => lines += usize::from(step > 0),
            Some(Kind::Cell | Kind::HeaderCell) if inner_tables > 0 => {}
            Some(Kind::Row) => (open_rows, rows) = (open_rows + step, rows + step.max(0)),
            Some(kind @ (Kind::Cell | Kind::HeaderCell)) => {
                (open_cells, lines) = (open_cells + step, 0);
                // The header starts in the first row, and may be a column.
                let counts = step > 0 && (rows == 1 || header_cells == 1);
                header_cells +=
                    usize::from(counts && (kind == Kind::HeaderCell || is_in_header_group(node)));
                has_header_row |= rows == 1 && header_cells > 1;
            }
            _ if open_rows == 0 || step < 0 => {}
            Some(Kind::Heading | Kind::Preformatted | Kind::Quote) => needs_header = true,
            Some(Kind::Paragraph | Kind::Item | Kind::Break) => lines += 1,
            None if open_cells == 0 && is_text() => return false,
            _ => {}
        }
        needs_header |= lines > MOST_LINES_IN_CELL;
        if lines > MOST_LINES_UNDER_HEADER || open_rows > 1 || (needs_header && header_cells == 0) {
            return false;
        }
    }
    !needs_header || (header_cells > 1 && rows > 1)
}
