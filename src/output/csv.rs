//! Tables as CSV.

use std::borrow::Cow;
use std::collections::HashMap;

use super::buffer::Buffer;
use super::flow::{self, Sight, Steps};
use crate::base::error::{Error, ErrorKind, Result};
use crate::dtd::Kind;
use crate::tree::Node;
use crate::tree::views::{Grid, Table};

pub(super) fn write(sight: Sight<'_>, guards_formulas: bool, out: &mut Buffer<'_>) -> Result<()> {
    let top = sight.asked;
    let (mut steps, mut has_table, mut has_written) = (Steps::new(top, sight), false, false);
    let mut places = 0;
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
            if std::mem::replace(&mut has_written, true) {
                out.push("\n");
            }
            let text_of = |cell| {
                let text = flow::text_line(cell, sight);
                if guards_formulas && is_formula(&text) {
                    guarded(&text).into_owned()
                } else {
                    text
                }
            };
            write_grid(&grid, text_of, out)?;
        }
    }
    if has_table {
        return Ok(());
    }
    let what = top.name().map_or("the document".into(), |name| format!("`{name}`"));
    let error = Error::new(ErrorKind::Output, format!("CSV needs a table, and {what} has none"));
    Err(top.document.store.locate(error, top.data().extent))
}

fn write_grid<'a>(
    grid: &Grid<'a>,
    text_of: impl Fn(Node<'a>) -> String,
    out: &mut Buffer<'_>,
) -> Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    // A cell is read once, however many places it covers.
    let mut texts = HashMap::new();
    for row in grid.rows() {
        for cell in row {
            let text = texts
                .entry(cell.map(Node::id))
                .or_insert_with(|| cell.map(&text_of).unwrap_or_default());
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

/// The text, with an apostrophe before it if a spreadsheet would run it.
pub(super) fn guarded(text: &str) -> Cow<'_, str> {
    if is_formula(text) { format!("'{text}").into() } else { text.into() }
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

fn is_currency(character: char) -> bool {
    matches!(character, '¢'..='¥' | '\u{20A0}'..='\u{20CF}')
        || "$֏؋৳฿៛﷼＄￠￡￥￦".contains(character)
}
