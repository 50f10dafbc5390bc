//! Results as JSON, in the one shape that the command and the JavaScript package give them.

use serde_json::{Map, Value as Json, json};

use crate::jobs::clean::Removal;
use crate::jobs::records::{Record, Value};
use crate::output::chunks::Chunk;

pub fn record_json(record: &Record) -> Map<String, Json> {
    record.iter().map(|(name, value)| (name.into(), value_json(value))).collect()
}

/// A whole number has no decimal point. JSON has no NaN and no infinity, so those are `null`.
pub fn value_json(value: &Value) -> Json {
    match *value {
        Value::Missing => Json::Null,
        Value::Text(ref text) => text.as_str().into(),
        Value::Number(number) if number.fract() == 0.0 && number.abs() < 1e18 => {
            (number as i64).into()
        }
        Value::Number(number) => number.into(),
        Value::Boolean(boolean) => boolean.into(),
        Value::List(ref items) => items.iter().map(value_json).collect(),
        Value::Record(ref record) => record_json(record).into(),
    }
}

pub fn removal_json(removal: &Removal) -> Json {
    let (line, column) = removal.position().map(|at| (at.line(), at.column())).unzip();
    json!({
        "what": removal.what().name(),
        "element": removal.element(),
        "attribute": removal.attribute(),
        "line": line,
        "column": column,
    })
}

/// The chunk's own members follow those of `origin`, which name its document.
pub fn chunk_json(mut origin: Map<String, Json>, chunk: &Chunk) -> Json {
    let own = [
        ("title", Json::from(chunk.title())),
        ("headings", chunk.headings().into()),
        ("anchor", chunk.anchor().into()),
        ("line", chunk.line().into()),
        ("text", chunk.text().into()),
    ];
    for (name, value) in own {
        origin.insert(name.into(), value);
    }
    origin.into()
}
