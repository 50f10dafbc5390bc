//! Tables as CSV.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io;

use super::buffer::Buffer;
use super::currency::is_currency;
use super::failure::Unwritable;
use super::flow::{self, Repeats, Sight, Steps};
use crate::base::error::Result;
use crate::dtd::Kind;
use crate::tree::views::{Grid, Table};
use crate::tree::{Node, NodeId};

/// A spreadsheet may be set to split at one of these. It then takes no notice of our quotes, which
/// stand in the middle of what it reads as a field.
const SEPARATORS: [char; 4] = [';', '\t', '\n', '\r'];

pub(super) fn write(sight: Sight<'_>, guards_formulas: bool, out: &mut Buffer<'_>) -> Result<()> {
    let top = sight.asked;
    let (mut steps, mut has_table, mut has_written) = (Steps::new(top, sight), false, false);
    let (mut places, mut repeats) = (0, Repeats::default());
    while let Some(look) = steps.next_element() {
        if look.kind == Kind::Table
            && let Some(table) = look.node.view::<Table>()
        {
            steps.skip_children();
            let grid = flow::grid(table, sight, &mut places)?;
            has_table = true;
            if grid.width() == 0 {
                continue;
            }
            // A cell is read once, and a table that is past the limit is not started.
            let mut texts: HashMap<NodeId, String> = HashMap::new();
            for cell in grid.rows().flatten().flatten() {
                if let Some(text) = texts.get(&cell.id()) {
                    repeats.add(text.len(), table)?;
                    continue;
                }
                let text = flow::text_lines(cell, sight);
                let text = match guards_formulas.then(|| guarded(&text)) {
                    Some(Cow::Owned(changed)) => changed,
                    _ => text,
                };
                texts.insert(cell.id(), text);
            }
            if std::mem::replace(&mut has_written, true) {
                out.push("\n");
            }
            write_grid(&grid, |cell| &texts[&cell.id()], out)?;
        }
    }
    if has_table {
        return Ok(());
    }
    let cause = top.name().map_or(Unwritable::NoTable, |name| Unwritable::NoTableIn(name.into()));
    Err(top.document.store.locate(cause.into(), top.data().extent))
}

fn write_grid<'a, 't>(
    grid: &Grid<'a>,
    text_of: impl Fn(Node<'a>) -> &'t str,
    out: &mut Buffer<'_>,
) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(Row { bytes: Vec::new(), out });
    for row in grid.rows() {
        csv.write_record(row.map(|cell| cell.map_or("", &text_of))).map_err(io_error)?;
        csv.flush()?;
    }
    Ok(())
}

/// Gathers the bytes of a row, which may come cut inside a character, until they are flushed.
struct Row<'o, 'b> {
    bytes: Vec<u8>,
    out: &'o mut Buffer<'b>,
}

impl io::Write for Row<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.push(&String::from_utf8_lossy(&self.bytes));
        self.bytes.clear();
        Ok(self.out.spill()?)
    }
}

/// Keeps the kind of a failed write, by which a closed pipe is known.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// The text, with an apostrophe before each part that a spreadsheet would run.
pub(super) fn guarded(text: &str) -> Cow<'_, str> {
    if !text.contains(SEPARATORS) {
        return if is_formula(text) { format!("'{text}").into() } else { text.into() };
    }
    let (mut safe, mut has_started) = (String::with_capacity(text.len()), false);
    for part in text.split_inclusive(SEPARATORS) {
        let rest = part.trim_start_matches(|each: char| each == '"' || each.is_whitespace());
        // To a spreadsheet that splits at commas, `-1;A1` is one formula.
        let is_first = !rest.is_empty() && !std::mem::replace(&mut has_started, true);
        let runs = is_formula(rest.trim_end_matches(SEPARATORS)) || (is_first && is_formula(text));
        safe.extend([&part[..part.len() - rest.len()], if runs { "'" } else { "" }, rest]);
    }
    safe.into()
}

/// Some spreadsheets skip leading blanks, and some take the full-width signs for the plain ones.
fn is_formula(text: &str) -> bool {
    let text = text.trim_start();
    match text.strip_prefix(['+', '-', '＋', '－']) {
        Some(rest) => !rest.is_empty() && !is_amount(rest),
        None => text.starts_with(['=', '@', '＝', '＠']),
    }
}

/// A number, perhaps with a currency or a percent sign. Letters before a `$` would name a cell.
fn is_amount(text: &str) -> bool {
    let is_code =
        |code: &str| code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_uppercase());
    let number = (text.strip_prefix(is_currency))
        .or_else(|| text.strip_suffix(|each| is_currency(each) || each == '%'))
        .or_else(|| Some(text.rsplit_once(is_space).filter(|(_, code)| is_code(code))?.0));
    let number = number.unwrap_or(text);
    match number.split_once(['e', 'E']) {
        Some((digits, exponent)) => is_digits(digits) && exponent.parse::<i16>().is_ok(),
        None => is_digits(number),
    }
}

/// Digits, with what groups them and sets off the decimals in any country.
fn is_digits(text: &str) -> bool {
    text.contains(|each: char| each.is_ascii_digit())
        && text.chars().all(|each| each.is_ascii_digit() || ".,'’".contains(each) || is_space(each))
}

fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\u{A0}' | '\u{2009}' | '\u{202F}')
}
