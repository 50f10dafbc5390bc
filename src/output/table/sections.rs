//! Writes the sections that belong to jobs, with those of several files joined into one.

use indexmap::IndexMap;
use toml::de::DeValue;

use crate::dtd::file::sections::written;
use crate::dtd::file::value::{self, Entry};
use crate::dtd::file::writer::{heading, section};
use crate::dtd::table::Table;

/// A value of a section, as the files give it together.
enum Joined {
    Table(IndexMap<String, Joined>),
    /// Any other value, written as TOML.
    Leaf(String),
}

impl Joined {
    /// The TOML parser limits nesting to 80 levels, which bounds the recursion in this file.
    fn add(&mut self, value: &DeValue<'_>) {
        match (self, value) {
            (Joined::Table(joined), DeValue::Table(table)) => {
                for (key, value) in table {
                    let empty = || Joined::Table(IndexMap::new());
                    let slot = joined.entry(key.get_ref().to_string()).or_insert_with(empty);
                    slot.add(value.get_ref());
                }
            }
            (leaf, DeValue::Table(_)) => {
                *leaf = Joined::Table(IndexMap::new());
                leaf.add(value);
            }
            (joined, other) => *joined = Joined::Leaf(written(other)),
        }
    }

    fn write<'a>(&'a self, path: &mut Vec<&'a str>, file: &mut String) {
        let Joined::Table(entries) = self else { return };
        let leaves = entries.iter().filter_map(|(key, value)| match value {
            Joined::Leaf(leaf) => Some((key.as_str(), Some(leaf.clone()))),
            Joined::Table(_) => None,
        });
        let is_empty_table = entries.is_empty() && !path.is_empty();
        *file += &if is_empty_table { heading(path) } else { section(path, leaves.collect()) };
        for (key, value) in entries {
            path.push(key);
            value.write(path, file);
            path.pop();
        }
    }
}

/// Every job's section, as the text of a table file.
pub(super) fn write(table: &Table) -> String {
    let mut sections = IndexMap::new();
    for section in table.sections.iter() {
        let Ok(document) = value::parse(&section.text) else { continue };
        if let Some(entry) = Entry::root(&section.text, &document).field(&section.name) {
            let joined = sections.entry(section.name.to_string());
            joined.or_insert_with(|| Joined::Table(IndexMap::new())).add(entry.value);
        }
    }
    let mut file = String::new();
    Joined::Table(sections).write(&mut Vec::new(), &mut file);
    file
}
