//! What a record holds.

use std::fmt;
use std::sync::Arc;

use super::fault::FieldDoubt;

/// The value of a field. It displays as a cell of CSV has it, with a list's items on lines.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// The field's selector matched nothing.
    Missing,
    /// Text or markup.
    Text(String),
    /// What `::number` has read, or an XPath expression has computed.
    Number(f64),
    /// The answer of an XPath expression.
    Boolean(bool),
    /// All that a field with `[]` matched.
    List(Vec<Value>),
    /// The record of a field that [holds](super::Fields::holding) other fields.
    Record(Box<Record>),
}

impl Value {
    /// Its text, if it is text.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The records that it is or lists.
    pub(super) fn records(&self) -> impl Iterator<Item = &Record> {
        let items = if let Value::List(items) = self { items } else { std::slice::from_ref(self) };
        items
            .iter()
            .filter_map(|item| if let Value::Record(it) = item { Some(&**it) } else { None })
    }

    /// Whether nothing matched. That goes for an empty list too.
    pub fn is_missing(&self) -> bool {
        match self {
            Value::List(items) => items.is_empty(),
            other => matches!(other, Value::Missing),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Missing => Ok(()),
            Value::Text(text) => f.write_str(text),
            #[cfg(feature = "xpath")]
            Value::Number(number) => crate::query::xpath::Value::Number(*number).fmt(f),
            #[cfg(not(feature = "xpath"))]
            Value::Number(number) => number.fmt(f),
            Value::Boolean(boolean) => boolean.fmt(f),
            Value::List(items) => items.iter().enumerate().try_for_each(|(place, item)| {
                write!(f, "{}{item}", if place == 0 { "" } else { "\n" })
            }),
            Value::Record(record) => {
                record.iter().enumerate().try_for_each(|(place, (name, item))| {
                    write!(f, "{}{name}: {item}", if place == 0 { "" } else { ", " })
                })
            }
        }
    }
}

/// A value for each field, in the order in which the fields were added.
#[derive(Clone, PartialEq)]
pub struct Record {
    pub(super) names: Arc<Vec<Box<str>>>,
    pub(super) values: Vec<Value>,
    pub(super) doubts: Vec<FieldDoubt>,
}

impl Record {
    /// The value of the field with this name, which is written without `[]`.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.iter().find(|&(own, _)| own == name).map(|(_, value)| value)
    }

    /// Each field's name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.names.iter().map(|name| &**name).zip(&self.values)
    }

    /// The values alone.
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// Why `::number` gave nothing, or `::url` a relative URL, in each field where one did.
    pub fn doubts(&self) -> &[FieldDoubt] {
        &self.doubts
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
