//! Hands a job its section of each table file.

use toml::de::DeValue;

use super::value::{self, Entry};
use super::writer::{inline, list, text};
use crate::base::error::Result;
use crate::dtd::Dtd;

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

pub(crate) fn written(value: &DeValue<'_>) -> String {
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
