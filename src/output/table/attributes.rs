//! Writes a list of attributes.

use crate::dtd::attribute::{AttributeData, Presence, ValueType};
use crate::dtd::file::writer::{inline, list, text, unless};

pub(super) fn write(all: &[AttributeData]) -> String {
    list(all.iter().map(write_one))
}

fn write_one(attribute: &AttributeData) -> String {
    let AttributeData { name, value_type, values, default, presence, constraint } = attribute;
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
    match constraint {
        Some(keys) => format!("{}, {keys} }}", inline(fields).trim_end_matches(" }")),
        None if fields[1..].iter().all(|(_, value)| value.is_none()) => text(name),
        None => inline(fields),
    }
}
