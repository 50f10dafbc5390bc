//! `[element.NAME]`: one row of a table file.

use std::collections::HashSet;

use super::attributes;
use super::value::{Entry, suggestion};
use crate::base::error::Result;
use crate::dtd::rule::{Facts, Rule};
use crate::dtd::table::Table;
use crate::dtd::{Row, Syntax};

const ROW_KEYS: &[&str] = &[
    "content",
    "attributes",
    "add_attributes",
    "parents",
    "kind",
    "htext",
    "display",
    "like",
    "self_closing",
    "level",
    "urls",
    "groups",
    "omit_start",
    "omit_end",
    "counts_as",
    "rule",
    "facts",
    "target",
    "breaks_out_with",
];

/// Applies every row under `[element]`.
pub(super) fn apply(
    table: &mut Table,
    elements: Entry<'_>,
    undeclared: Option<Entry<'_>>,
) -> Result<()> {
    let undeclared = undeclared.map(Entry::texts).transpose()?.unwrap_or_default();
    let undeclared: HashSet<&str> = undeclared.iter().map(|name| &**name).collect();
    let entries: Vec<Entry<'_>> = elements.entries()?.collect();
    let mut rows = entries.iter().map(|&entry| row(entry)).collect::<Result<Vec<Row>>>()?;
    rows.iter_mut().for_each(|row| row.keys.is_placeholder = undeclared.contains(&*row.name));
    let is_bare_html = table.syntax == Syntax::Html && table.rows.is_empty();
    table.apply(&rows, |name| undeclared.contains(name)).map_err(|fault| {
        let nearest = fault.unknown.as_ref().map_or_else(String::new, |(name, valid)| {
            suggestion(name, valid.iter().map(String::as_str))
        });
        let hint = match fault.unknown {
            Some(_) if is_bare_html => " (only an extension starts from the built-in rows)",
            Some(_) if fault.key == "content" => {
                " (or, with no model: empty, any, cdata, rcdata, transparent)"
            }
            _ => "",
        };
        let entry = entries[fault.row];
        entry.field(fault.key).unwrap_or(entry).error(fault.describe(&rows) + &nearest + hint)
    })
}

fn row(mut entry: Entry<'_>) -> Result<Row> {
    entry.row = Some(entry.key);
    if let Some(stray) = super::TOP_KEYS
        .iter()
        .filter(|key| !ROW_KEYS.contains(key))
        .find_map(|key| entry.field(key))
    {
        let key = stray.key;
        return Err(stray.error(format!("unknown key `{key}`; it belongs at the top of the file")));
    }
    let mut row = Row::new(entry.key);
    let keys = &mut row.keys;
    for field in entry.fields(ROW_KEYS)? {
        match field.key {
            "content" => keys.content = Some(field.text()?.into()),
            "attributes" => keys.attributes = Some(attributes::read(field)?),
            "add_attributes" => keys.add_attributes = attributes::read(field)?,
            "parents" => keys.parents = Some(field.texts()?),
            "kind" => keys.kind = Some(field.text()?.into()),
            "htext" => keys.htext = Some(field.flag()?),
            "display" => keys.display = Some(field.text()?.into()),
            "like" => keys.like = Some(field.text()?.into()),
            "self_closing" => keys.self_closing = Some(field.flag()?),
            "level" => keys.level = Some(field.number()?.try_into().unwrap_or(u8::MAX)),
            "urls" => keys.urls = Some(field.texts()?),
            "groups" => keys.groups = Some(field.texts()?),
            "omit_start" => keys.omit_start = Some(field.flag()?),
            "omit_end" => keys.omit_end = Some(field.flag()?),
            "counts_as" => keys.counts_as = Some(field.owned()?),
            "rule" => keys.rule = Some(field.keyword(Rule::KEYWORDS)?),
            "facts" => keys.facts = Some(facts(field)?),
            "target" => keys.target = Some(field.owned()?),
            _ => keys.breaks_out_with = Some(field.texts()?),
        }
    }
    Ok(row)
}

fn facts(list: Entry<'_>) -> Result<Facts> {
    list.items()?.try_fold(Facts::NONE, |all, item| Ok(all | item.keyword(Facts::KEYWORDS)?))
}
