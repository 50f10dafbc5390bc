//! A type of value, as a table file defines it.

use std::sync::OnceLock;

use regex::Regex;

use super::primitive::Primitive;

/// A type's place among those of a table.
pub(crate) type TypeId = usize;

/// A value must meet every key that is given.
#[derive(Default)]
pub(super) struct Definition {
    pub primitive: Option<&'static Primitive>,
    pub base: Option<TypeId>,
    pub any_of: Vec<TypeId>,
    pub values: Vec<String>,
    pub pattern: Option<Pattern>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// What separates the items of a list. The keys above then describe each item.
    pub list: Option<Separator>,
    pub is_unique: bool,
    /// Whether a blank value is valid, whatever the other keys say of it.
    pub takes_empty: Option<bool>,
    pub expects: Option<String>,
    pub json: Option<JsonShape>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Separator {
    Space,
    Comma,
}

/// What a JSON object or array holds.
#[derive(Default)]
pub(super) struct JsonShape {
    /// By name, or by a pattern that starts with `*`. The first that fits counts.
    pub members: Vec<(String, TypeId)>,
    pub keys: Option<TypeId>,
    /// Of each list, an object must have one member.
    pub required: Vec<Vec<String>>,
    /// The type of an array's items. Without it, the value is an object.
    pub items: Option<TypeId>,
}

/// A regular expression for a whole value. It is compiled on first use, as most are never used.
pub(super) struct Pattern {
    pub source: String,
    compiled: OnceLock<Result<Regex, regex::Error>>,
}

impl Pattern {
    pub fn new(source: &str) -> Pattern {
        Pattern { source: source.into(), compiled: OnceLock::new() }
    }

    pub fn regex(&self) -> &Result<Regex, regex::Error> {
        self.compiled.get_or_init(|| Regex::new(&format!("^(?:{})$", self.source)))
    }
}

impl Definition {
    /// The types that judge the same text as this one does.
    pub fn parts(&self) -> impl Iterator<Item = TypeId> {
        self.base.into_iter().chain(self.any_of.iter().copied())
    }
}
