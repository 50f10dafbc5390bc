//! A list of attributes in a table file.

use super::sections::written;
use super::value::Entry;
use crate::base::error::Result;
use crate::dtd::attribute::{AttributeData, Presence, ValueType};
use crate::dtd::{AttributeType, List};

/// The section whose job reads constraints. A file that has one counts as having this section.
pub(crate) const SECTION: &str = "check";

const KEYS: &[&str] = &["name", "values", "default", "required", "presence"];
const CONSTRAINTS: &[&str] = &["type", "pattern", "min", "max", "refers_to"];

/// A list of names and `{ name = ... }` tables, or a table of such tables by name.
pub(super) fn read(entry: Entry<'_>) -> Result<List<AttributeData>> {
    if entry.value.is_table() {
        return entry.entries()?.map(|each| read_one(each.key, each)).collect();
    }
    let listed = |item: Entry<'_>| match item.field("name") {
        Some(name) => read_one(name.text()?, item),
        None if item.value.is_table() => Err(item.error("this attribute lacks its `name`")),
        None => Ok(AttributeType::new(item.text()?).0),
    };
    entry.items()?.map(listed).collect()
}

fn read_one(name: &str, entry: Entry<'_>) -> Result<AttributeData> {
    let mut attribute = AttributeType::new(name).0;
    for field in entry.fields(&[KEYS, CONSTRAINTS].concat())? {
        match field.key {
            "values" => attribute.values = field.texts()?,
            "default" => attribute.default = Some(field.owned()?),
            "required" if field.flag()? => attribute.presence = Presence::Required,
            "type" if !is_constraint(field) => {
                attribute.value_type = field.keyword(ValueType::KEYWORDS)?;
            }
            "presence" => attribute.presence = field.keyword(Presence::KEYWORDS)?,
            _ => {}
        }
    }
    if attribute.value_type == ValueType::Cdata && !attribute.values.is_empty() {
        attribute.value_type = ValueType::Enumeration;
    }
    let keys: Vec<String> = constraints(entry)
        .map(|field| format!("{} = {}", field.key, written(field.value)))
        .collect();
    attribute.constraint = (!keys.is_empty()).then(|| keys.join(", ").into());
    Ok(attribute)
}

fn is_constraint(field: Entry<'_>) -> bool {
    let is_declared_type = || field.key == "type" && field.keyword(ValueType::KEYWORDS).is_ok();
    CONSTRAINTS.contains(&field.key) && !is_declared_type()
}

/// The keys of an attribute that make up [`AttributeData::constraint`].
pub(crate) fn constraints(attribute: Entry<'_>) -> impl Iterator<Item = Entry<'_>> {
    let fields = attribute.fields(&[KEYS, CONSTRAINTS].concat()).unwrap_or_default();
    fields.into_iter().filter(|&field| is_constraint(field))
}

/// The attributes in a file that have a constraint.
pub(crate) fn constrained(file: Entry<'_>) -> impl Iterator<Item = Entry<'_>> {
    fn parts(entry: Entry<'_>) -> impl Iterator<Item = Entry<'_>> {
        entry.entries().into_iter().flatten().chain(entry.items().into_iter().flatten())
    }
    let rows = file.field("element").into_iter().flat_map(parts).map(|mut row| {
        row.row = Some(row.key);
        row
    });
    let lists = rows.flat_map(|row| [row.field("attributes"), row.field("add_attributes")]);
    let all = lists.chain([file.field("global_attributes")]).flatten().flat_map(parts);
    all.filter(|&each| each.value.is_table() && constraints(each).next().is_some())
}
