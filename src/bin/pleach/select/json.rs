//! Records and their values as JSON.

use pleach::records::{Record, Value};
use serde_json::{Map, Value as Json};

pub fn object(record: &Record) -> Map<String, Json> {
    record.iter().map(|(name, value)| (name.into(), json(value))).collect()
}

/// A whole number has no decimal point. JSON has no NaN and no infinity, so those are `null`.
pub fn json(value: &Value) -> Json {
    match *value {
        Value::Text(ref text) => text.as_str().into(),
        Value::Number(number) if number.fract() == 0.0 && number.abs() < 1e18 => {
            (number as i64).into()
        }
        Value::Number(number) => number.into(),
        Value::Boolean(boolean) => boolean.into(),
        Value::List(ref items) => items.iter().map(json).collect(),
        _ => Json::Null,
    }
}
