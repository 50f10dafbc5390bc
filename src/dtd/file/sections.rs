//! Hands a job its section of each table file, and exports those sections as one.

use indexmap::IndexMap;
use toml::de::DeValue;

use super::value::{self, Entry};
use super::writer::{heading, inline, list, section, text};
use crate::base::error::Result;
use crate::dtd::Dtd;
use crate::dtd::table::Table;

impl Dtd {
    /// Calls `read` with the section `name` of each file that this table was made from, in the
    /// order in which the files were added.
    ///
    /// An export joins the files, so `read` must treat them as that does: tables are joined key by
    /// key, and any other value replaces the earlier one.
    #[doc(hidden)]
    pub fn read_section(
        &self,
        name: &str,
        mut read: impl FnMut(Entry<'_>) -> Result<()>,
    ) -> Result<()> {
        for section in self.table().sections.iter().filter(|section| section.name == name) {
            let document = value::parse(&section.text)?;
            Entry::root(&section.text, &document).field(name).map(&mut read).transpose()?;
        }
        Ok(())
    }
}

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

pub(super) fn written(value: &DeValue<'_>) -> String {
    match value {
        DeValue::String(string) => text(string),
        DeValue::Integer(integer) => integer.to_string(),
        DeValue::Float(float) => float.to_string(),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Datetime(time) => time.to_string(),
        DeValue::Array(items) => list(items.iter().map(|item| written(item.get_ref()))),
        DeValue::Table(table) => inline(
            table.iter().map(|(key, it)| (&**key.get_ref(), Some(written(it.get_ref())))).collect(),
        ),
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
