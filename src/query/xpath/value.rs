//! The four types of value, and the conversions between them (section 4).

use std::borrow::Cow;
use std::fmt;

use super::item::Item;
use crate::tree::Node;

/// What an expression gives, or a variable holds. It displays as XPath's `string()` gives it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// A node-set. An expression gives it in document order, with no node twice.
    Nodes(Vec<Item<'a>>),
    /// A string.
    String(String),
    /// A number.
    Number(f64),
    /// A boolean.
    Boolean(bool),
}

/// The type of a value, as an error names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Nodes,
    String,
    Number,
    Boolean,
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Type::Nodes => "nodes",
            Type::String => "a string",
            Type::Number => "a number",
            Type::Boolean => "a boolean",
        })
    }
}

impl<'a> Value<'a> {
    /// What it holds, if it is a node-set.
    pub fn as_nodes(&self) -> Option<&[Item<'a>]> {
        match self {
            Value::Nodes(items) => Some(items),
            _ => None,
        }
    }

    /// As XPath's `number()` converts it. Text that is no number gives NaN.
    pub fn to_number(&self) -> f64 {
        match *self {
            Value::Number(number) => number,
            Value::Boolean(boolean) => f64::from(boolean),
            _ => parse_number(&self.text()),
        }
    }

    /// As XPath's `boolean()` converts it.
    pub fn to_boolean(&self) -> bool {
        match self {
            Value::Nodes(items) => !items.is_empty(),
            Value::String(text) => !text.is_empty(),
            Value::Number(number) => *number != 0.0 && !number.is_nan(),
            Value::Boolean(boolean) => *boolean,
        }
    }

    pub(super) fn text(&self) -> Cow<'_, str> {
        match self {
            Value::Nodes(items) => items.first().map(|item| item.text()).unwrap_or_default(),
            Value::String(text) => text.into(),
            Value::Number(number) => format_number(*number),
            Value::Boolean(boolean) => boolean.to_string().into(),
        }
    }

    pub(super) fn type_of(&self) -> Type {
        match self {
            Value::Nodes(_) => Type::Nodes,
            Value::String(_) => Type::String,
            Value::Number(_) => Type::Number,
            Value::Boolean(_) => Type::Boolean,
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text())
    }
}

macro_rules! conversions {
    ($($from:ty => $convert:expr,)*) => {$(
        impl<'a> From<$from> for Value<'a> {
            fn from(value: $from) -> Value<'a> {
                $convert(value)
            }
        }
    )*};
}

conversions! {
    bool => Value::Boolean,
    f64 => Value::Number,
    i32 => |number| Value::Number(f64::from(number)),
    String => Value::String,
    &str => |text| Value::String(String::from(text)),
    Vec<Item<'a>> => Value::Nodes,
    Item<'a> => |item| Value::Nodes(vec![item]),
    Node<'a> => |node| Value::Nodes(vec![Item::from(node)]),
}

pub(super) fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n' | '\r')
}

/// Section 4.4. There is no plus sign and no exponent.
pub(super) fn parse_number(text: &str) -> f64 {
    let text = text.trim_matches(is_space);
    let mut unsigned = text.strip_prefix('-').unwrap_or(text).bytes();
    let is_plain = unsigned.all(|byte| byte.is_ascii_digit() || byte == b'.');
    if is_plain { text.parse().unwrap_or(f64::NAN) } else { f64::NAN }
}

/// Section 4.2. Rust too writes the fewest digits that tell a number apart, and no exponent.
pub(super) fn format_number(number: f64) -> Cow<'static, str> {
    match number {
        0.0 => "0".into(),
        f64::INFINITY => "Infinity".into(),
        f64::NEG_INFINITY => "-Infinity".into(),
        _ => number.to_string().into(),
    }
}

/// Section 4.4. A half goes toward positive infinity, and the sign of a zero is kept.
pub(super) fn round(number: f64) -> f64 {
    let below = number.floor();
    if number - below >= 0.5 { (below + 1.0).copysign(number) } else { below }
}
