//! A list of attributes in a table file.

use super::value::Entry;
use super::writer::{inline, list, text, unless};
use crate::base::error::Result;
use crate::dtd::attribute::{AttributeData, Presence, ValueType};
use crate::dtd::{AttributeType, List};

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
    for field in entry.fields(&["name", "values", "default", "required", "type", "presence"])? {
        match field.key {
            "values" => attribute.values = field.texts()?,
            "default" => attribute.default = Some(field.owned()?),
            "required" if field.flag()? => attribute.presence = Presence::Required,
            "type" => attribute.value_type = field.keyword(ValueType::KEYWORDS)?,
            "presence" => attribute.presence = field.keyword(Presence::KEYWORDS)?,
            _ => {}
        }
    }
    if attribute.value_type == ValueType::Cdata && !attribute.values.is_empty() {
        attribute.value_type = ValueType::Enumeration;
    }
    Ok(attribute)
}

pub(super) fn write(all: &[AttributeData]) -> String {
    list(all.iter().map(write_one))
}

fn write_one(attribute: &AttributeData) -> String {
    let AttributeData { name, value_type, values, default, presence } = attribute;
    let implied_type = if values.is_empty() { ValueType::Cdata } else { ValueType::Enumeration };
    let is_usual = matches!(presence, Presence::Optional | Presence::Required);
    let values = values.iter().map(text).collect::<Vec<_>>().join(", ");
    let fields = vec![
        ("name", Some(text(name))),
        ("type", (*value_type != implied_type).then(|| text(value_type.name()))),
        ("values", (!values.is_empty()).then(|| format!("[{values}]"))),
        ("default", default.as_ref().map(text)),
        ("required", unless(*presence == Presence::Required, false)),
        ("presence", (!is_usual).then(|| text(presence.name()))),
    ];
    if fields[1..].iter().all(|(_, value)| value.is_none()) { text(name) } else { inline(fields) }
}
