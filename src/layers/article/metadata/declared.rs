//! What `meta` elements declare, under the names that the hints give for each field.

use super::super::hints::{Field, Hints};
use crate::data::Data;

pub struct Declared<'a> {
    hints: &'a Hints,
    /// Each name with its `content`.
    values: Vec<(&'a str, &'a str)>,
}

impl<'a> Declared<'a> {
    pub fn new(data: &'a Data<'a>, hints: &'a Hints) -> Declared<'a> {
        let values = data.opengraph().chain(data.meta()).filter(|(_, value)| !value.is_empty());
        Declared { hints, values: values.collect() }
    }

    /// The values of one name, in document order.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &'a str> {
        self.values.iter().filter(move |(own, _)| *own == name).map(|&(_, value)| value)
    }

    /// The first value of each of a field's names, the most trusted first.
    pub fn all(&self, field: Field) -> impl Iterator<Item = &'a str> {
        self.hints.meta_names(field).iter().filter_map(|name| self.named(name).next())
    }

    pub fn first(&self, field: Field) -> Option<&'a str> {
        self.all(field).next()
    }
}
