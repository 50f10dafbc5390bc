//! The errors of the table model: cells that overlap, and rows and columns in which none begins
//! (HTML 4.9.12.1).

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::facts::Subject;
use crate::base::diagnostic::{conformance as codes, table as breaches};
use crate::check::report::{Report, place_of, tag_of};
use crate::dtd::rule::Rule;
use crate::tree::Node;
use crate::tree::views::{column_span, row_span};

/// How many cells from above a table may step past, for each of its own cells.
const STEPS_PER_CELL: usize = 256;

/// A cell that reaches into later rows.
struct TallCell<'a> {
    cell: Node<'a>,
    end_column: u64,
    /// `None` if it reaches to the end of its group.
    end_row: Option<u64>,
}

#[derive(Default)]
struct Layout<'a> {
    /// The columns that each element was the first to need.
    columns: Vec<(Range<u64>, Node<'a>)>,
    /// How many columns `colgroup` and `col` declare.
    declared: u64,
    /// The columns in which some cell begins.
    begun: BTreeSet<u64>,
    first_width: Option<u64>,
    /// By their first columns.
    tall: BTreeMap<u64, TallCell<'a>>,
    /// The number of the row within its group.
    row: u64,
    steps_left: usize,
}

pub(super) fn check<'a>(subject: &Subject<'a>, table: Node<'a>, report: &mut Report<'_>) {
    if !is_written_out(subject, table) {
        return;
    }
    let mut layout = Layout::default();
    for child in table.children() {
        match child.rule() {
            Some(Rule::ColumnGroup) => layout.declare_columns(child),
            Some(Rule::Section) => {
                for row in parts(child, Rule::Row) {
                    if layout.add_row(row, report).is_none() {
                        let message =
                            "this table has too many tall cells for its grid to be checked";
                        return report.node(breaches::MODEL_TOO_COMPLEX, table, message.into());
                    }
                }
                layout.end_group(report);
            }
            _ => {}
        }
    }
    layout.finish(report);
}

fn parts<'a>(parent: Node<'a>, rule: Rule) -> impl Iterator<Item = Node<'a>> {
    parent.children().filter(move |child| child.rule() == Some(rule))
}

/// Whether the table's rows, cells and spans are all in the file, and none is left to code.
fn is_written_out<'a>(subject: &Subject<'a>, table: Node<'a>) -> bool {
    let groups = table.children();
    let rows = groups.clone().flat_map(Node::children);
    let cells = rows.clone().flat_map(Node::children);
    groups.chain(rows).chain(cells).all(|node| {
        let is_span = |name: &str| name.ends_with("span");
        !subject.is_opaque(node)
            && node.rule() != Some(Rule::Added)
            && !subject.is_dynamic(node)
            && node.attributes().all(|it| subject.value(it).is_some() || !is_span(it.name()))
    })
}

impl<'a> Layout<'a> {
    fn width(&self) -> u64 {
        self.columns.last().map_or(0, |(range, _)| range.end)
    }

    fn reach(&mut self, end: u64, element: Node<'a>) {
        if end > self.width() {
            self.columns.push((self.width()..end, element));
        }
    }

    fn declare_columns(&mut self, group: Node<'a>) {
        let is_alone = parts(group, Rule::Column).next().is_none();
        for each in parts(group, Rule::Column).chain(is_alone.then_some(group)) {
            self.declared += column_span(each, "span") as u64;
            self.reach(self.declared, each);
        }
    }

    /// Gives `None` once the table has cost too much.
    fn add_row(&mut self, row: Node<'a>, report: &mut Report<'_>) -> Option<()> {
        self.steps_left += STEPS_PER_CELL * (1 + parts(row, Rule::Cell).count());
        self.steps_left = self.steps_left.checked_sub(self.tall.len())?;
        self.tall.retain(|_, tall| tall.end_row.is_none_or(|end| end > self.row));
        let mut column = 0;
        for cell in parts(row, Rule::Cell) {
            while let Some((_, above)) =
                self.tall.range(..=column).next_back().filter(|(_, it)| it.end_column > column)
            {
                column = above.end_column;
            }
            let end_column = column + column_span(cell, "colspan") as u64;
            if let Some((_, above)) = self.tall.range(column..end_column).next() {
                let message = format!("this cell overlaps {}", place_of(above.cell));
                report.pair(
                    codes::OVERLAPPING_CELLS,
                    cell,
                    message,
                    above.cell,
                    "this one reaches down into it",
                );
            }
            let height = row_span(cell);
            if height != Some(1) {
                let end_row = height.map(|height| self.row + height as u64);
                self.tall.insert(column, TallCell { cell, end_column, end_row });
            }
            self.begun.insert(column);
            self.reach(end_column, cell);
            column = end_column;
        }
        self.row += 1;
        match column {
            0 => report.node(codes::EMPTY_ROW_OR_COLUMN, row, "no cell begins in this row".into()),
            _ => {
                let above = self.tall.values().next_back().map_or(0, |tall| tall.end_column);
                self.check_width(row, column.max(above), report);
            }
        }
        Some(())
    }

    fn check_width(&mut self, row: Node<'_>, width: u64, report: &mut Report<'_>) {
        let first = *self.first_width.get_or_insert(width);
        let (code, wanted, source) = match self.declared {
            0 => (codes::UNEVEN_ROWS, first, "the first row has"),
            declared => (codes::OUTSIDE_GRID, declared, "the table declares"),
        };
        if width != wanted {
            report.node(
                code,
                row,
                format!("this row is {width} wide, but {source} {wanted} columns"),
            );
        }
    }

    fn end_group(&mut self, report: &mut Report<'_>) {
        for tall in std::mem::take(&mut self.tall).into_values() {
            if tall.end_row.is_some_and(|end| end > self.row) {
                let message =
                    format!("{} reaches below the last row of its group", tag_of(tall.cell));
                report.named(codes::OUTSIDE_GRID, tall.cell, Some("rowspan"), message);
            }
        }
        self.row = 0;
    }

    fn finish(self, report: &mut Report<'_>) {
        for (range, element) in self.columns {
            if let Some(column) = range.into_iter().find(|column| !self.begun.contains(column)) {
                let message = format!(
                    "no cell begins in column {}, which {} adds",
                    column + 1,
                    tag_of(element)
                );
                report.node(codes::EMPTY_ROW_OR_COLUMN, element, message);
            }
        }
    }
}
