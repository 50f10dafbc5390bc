//! The rows of a table, as records whose fields its header names.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexSet;

use super::cleanup::Cleaned;
use super::fault::RecordFault;
use super::{Record, Value};
use crate::base::error::{Error, Result};
use crate::dtd::Kind;
use crate::output::flow::{self, Header, Repeats};
use crate::output::{Format, Writer};
use crate::tree::Node;
use crate::tree::views::{Grid, Table};

impl Table<'_> {
    /// A record for each row under the header, with the text of each cell. A header of several rows
    /// is joined, a column with no name is named by its number, and a name that is taken gets one.
    ///
    /// ```
    /// let doc = pleach::parse("<table><tr><th>Tea<th>Price<tr><td>Assam<td>4.50</table>")?;
    /// let rows = doc.all::<pleach::Table>().next().unwrap().records()?;
    /// assert_eq!(rows[0].get("Price").unwrap().as_str(), Some("4.50"));
    /// # Ok::<(), pleach::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Past [`Limit::Cells`](crate::Limit::Cells), or if the names and the cells that it repeats
    /// are past [`Limit::Expansion`](crate::Limit::Expansion).
    pub fn records(self) -> Result<Vec<Record>, Error> {
        let document = Cleaned::from(self.document());
        document.check_whole_of(&Node::into(*self))?;
        TableRows::new(Writer::new(Format::Text)).of(*self)
    }
}

/// Reads the rows of one document's tables, which share its limits.
#[doc(hidden)]
pub struct TableRows {
    writer: Writer,
    places: u64,
    repeats: Repeats,
}

impl TableRows {
    pub fn new(writer: Writer) -> TableRows {
        TableRows { writer, places: 0, repeats: Repeats::default() }
    }

    pub fn of(&mut self, node: Node<'_>) -> Result<Vec<Record>> {
        let table = node.view::<Table>().ok_or(RecordFault::NoTable)?;
        let TableRows { writer, places, repeats } = self;
        let sight = writer.sight(node);
        let grid = flow::grid(table, sight, places)?;
        let header = Some(Header::of(&grid, sight)).filter(|_| !has_labels_at_side(&grid));
        // A cell is read once, however many places it covers.
        let mut texts: HashMap<_, String> = HashMap::new();
        let mut text = |cell: Node<'_>| -> Result<String> {
            match texts.get(&cell.id) {
                Some(text) => repeats.add(text.len(), table).map(|()| text.clone()),
                None => Ok(texts.entry(cell.id).or_insert(writer.line(cell)).clone()),
            }
        };
        let mut names = Names::default();
        for column in 0..grid.width() {
            let cells = header.iter().flat_map(|header| header.cells(column));
            names.add(cells.map(&mut text).collect::<Result<Vec<_>>>()?.join(" "));
        }
        let names: Arc<Vec<Box<str>>> = Arc::new(names.taken.into_iter().collect());
        let mut records = Vec::new();
        for row in grid.rows().skip(header.map_or(0, |header| header.height)) {
            let cell =
                |cell: Option<_>| cell.map_or(Ok(Value::Missing), |it| text(it).map(Value::Text));
            let values = row.map(cell).collect::<Result<Vec<_>>>()?;
            if values.iter().filter_map(Value::as_str).any(|text| !text.is_empty()) {
                records.push(Record { names: Arc::clone(&names), values, doubts: Vec::new() });
            }
        }
        // Each row is written with every name. A name of a usual length is free.
        let excess: usize = names.iter().map(|name| name.len().saturating_sub(100)).sum();
        repeats.add(excess.saturating_mul(records.len()), table)?;
        Ok(records)
    }
}

/// Whether its first rows each have a label and then data, as a list of properties does. Such a
/// table has no header, and its first row must not be lost to one.
fn has_labels_at_side(grid: &Grid<'_>) -> bool {
    let is_of = |row, column, kind| grid.get(row, column).is_some_and(|it| it.kind() == Some(kind));
    let is_labelled = |row| {
        is_of(row, 0, Kind::HeaderCell)
            && is_of(row, 1, Kind::Cell)
            && grid.get(row, 0).is_some_and(|cell| !flow::is_in_header_group(cell))
    };
    (0..grid.height().min(2)).all(is_labelled)
}

#[derive(Default)]
struct Names {
    taken: IndexSet<Box<str>>,
    /// For a name that several columns have: the last number that it was given.
    numbers: HashMap<String, usize>,
}

impl Names {
    fn add(&mut self, name: String) {
        let name = if name.is_empty() { (self.taken.len() + 1).to_string() } else { name };
        let mut unique = name.clone();
        while !self.taken.insert(unique.into()) {
            let number = self.numbers.entry(name.clone()).or_insert(1);
            *number += 1;
            unique = format!("{name} {number}");
        }
    }
}
