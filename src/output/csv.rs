//! Tables as CSV.

use std::collections::HashMap;

use super::buffer::Buffer;
use crate::error::{Error, ErrorKind, Result};
use crate::tree::views::{Grid, Table};
use crate::tree::{Edge, Node};

pub(super) fn write(top: Node<'_>, out: &mut Buffer<'_>) -> Result<()> {
    let (mut walk, mut has_table, mut has_written) = (top.shown(), false, false);
    let mut places = 0;
    while let Some(edge) = walk.next() {
        if let Edge::Enter(node) = edge
            && let Some(table) = node.view::<Table>()
        {
            walk.skip_children();
            let grid = table.grid_after(&mut places)?;
            has_table = true;
            if grid.width() == 0 {
                continue;
            }
            if std::mem::replace(&mut has_written, true) {
                out.push("\n");
            }
            write_grid(&grid, out)?;
        }
    }
    if has_table {
        return Ok(());
    }
    let what = top.name().map_or("the document".into(), |name| format!("`{name}`"));
    let error = Error::new(ErrorKind::Output, format!("CSV needs a table, and {what} has none"));
    Err(top.document.store.locate(error, top.data().extent))
}

fn write_grid(grid: &Grid<'_>, out: &mut Buffer<'_>) -> Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    // A cell is read once, however many places it covers.
    let mut texts = HashMap::new();
    for row in grid.rows() {
        for cell in row {
            let text = texts
                .entry(cell.map(Node::id))
                .or_insert_with(|| cell.map(field).unwrap_or_default());
            csv.write_field(text).map_err(io_error)?;
        }
        csv.write_record(None::<&[u8]>).map_err(io_error)?;
        csv.flush()?;
    }
    Ok(())
}

fn io_error(error: csv::Error) -> Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error.into(),
        other => Error::new(ErrorKind::Output, format!("{other:?}")),
    }
}

fn field(cell: Node<'_>) -> String {
    let text = cell.text_line();
    if is_formula(&text) { format!("'{text}") } else { text }
}

/// Some spreadsheets take the full-width signs for the plain ones.
fn is_formula(text: &str) -> bool {
    match text.strip_prefix(['+', '-', '＋', '－']) {
        Some(rest) => !rest.is_empty() && !is_number(rest),
        None => text.starts_with(['=', '@', '＝', '＠']),
    }
}

/// Digits with points and commas, then perhaps an exponent or a percent sign.
fn is_number(text: &str) -> bool {
    let is_digits = |text: &str| {
        text.contains(|each: char| each.is_ascii_digit())
            && text.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte))
    };
    match text.split_once(['e', 'E']) {
        Some((digits, exponent)) => is_digits(digits) && exponent.parse::<i16>().is_ok(),
        None => is_digits(text.strip_suffix('%').unwrap_or(text)),
    }
}
