//! `[code.NAME]` in a table file.

use super::value::Entry;
use crate::base::error::Result;
use crate::dtd::List;
use crate::dtd::code::{CodeData, Pair};
use crate::dtd::table::Table;

const KEYS: &[&str] = &[
    "open",
    "close",
    "before",
    "strings",
    "comments",
    "brackets",
    "blocks",
    "raw_blocks",
    "escapes",
    "off_with",
    "raw_with",
    "component",
    "spellings",
    "value_spellings",
    "heredoc",
    "directive",
    "javascript",
    "single_line",
    "shorthand",
    "in_text",
    "in_tags",
    "in_values",
    "in_quotes",
    "in_raw_text",
    "in_comments",
    "at_start",
    "open_ended",
];

/// For a name that the table already has, it changes only the keys that it gives.
pub(super) fn apply(table: &mut Table, entry: Entry<'_>) -> Result<()> {
    let own = table.code.iter().find(|own| own.name.eq_ignore_ascii_case(entry.key)).cloned();
    let mut code = own.unwrap_or_else(|| CodeData::new(entry.key.to_owned().into()));
    for field in entry.fields(KEYS)? {
        match field.key {
            "open" => code.open = field.one_or_more()?,
            "close" => code.close = field.one_or_more()?,
            "before" => code.before = Some(field.owned()?),
            "strings" => code.strings = field.one_or_more()?,
            "comments" => code.comments = pairs(field)?,
            "brackets" => code.brackets = pairs(field)?,
            "blocks" => code.blocks = pairs(field)?,
            "raw_blocks" => code.raw_blocks = pairs(field)?,
            "escapes" => code.escapes = field.one_or_more()?,
            "off_with" => code.off_with = field.one_or_more()?,
            "raw_with" => code.raw_with = field.one_or_more()?,
            "component" => code.component = field.one_or_more()?,
            "spellings" => code.spellings = pairs(field)?,
            "value_spellings" => code.value_spellings = pairs(field)?,
            "heredoc" => code.heredoc = Some(field.owned()?),
            "directive" => code.directive = field.flag()?,
            "javascript" => code.javascript = field.flag()?,
            "single_line" => code.single_line = field.flag()?,
            "shorthand" => code.shorthand = field.flag()?,
            "in_text" => code.in_text = field.flag()?,
            "in_tags" => code.in_tags = field.flag()?,
            "in_values" => code.in_values = field.flag()?,
            "in_quotes" => code.in_quotes = field.flag()?,
            "in_raw_text" => code.in_raw_text = field.flag()?,
            "in_comments" => code.in_comments = field.flag()?,
            "at_start" => code.at_start = field.flag()?,
            _ => code.open_ended = field.flag()?,
        }
    }
    if let Some((key, cause)) = code.fault() {
        let message = format!("code `{}`: `{key}` {cause}", entry.key);
        return Err(entry.field(key).unwrap_or(entry).error(message));
    }
    table.put_code(code);
    Ok(())
}

/// One pair, or a list of them.
pub(crate) fn pairs(entry: Entry<'_>) -> Result<List<Pair>> {
    let pair = |entry: Entry<'_>| match &*entry.texts()? {
        [open, close] => Ok(Pair { open: open.clone(), close: close.clone() }),
        _ => Err(entry.error(format!("`{}` takes pairs, as in [[\"(\", \")\"]]", entry.key))),
    };
    match entry.items()?.next() {
        Some(first) if first.value.is_str() => Ok(vec![pair(entry)?].into()),
        _ => entry.items()?.map(pair).collect(),
    }
}
