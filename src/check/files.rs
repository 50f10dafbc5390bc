//! Gathers what the built-in files and a table's own say under `[check]`.

use indexmap::IndexMap;

use crate::base::error::Result;
use crate::dtd::file::value::Entry;

/// The types that every table has.
pub(super) const TYPES: &str = include_str!("../../dtd/check/types.toml");
/// The rules that a table of HTML has.
pub(super) const HTML: [&str; 3] = [
    include_str!("../../dtd/check/html.toml"),
    include_str!("../../dtd/check/aria.toml"),
    include_str!("../../dtd/check/foreign.toml"),
];

/// An entry, and whether it is from one of the files above.
#[derive(Clone, Copy)]
pub(crate) struct Sourced<'a> {
    pub entry: Entry<'a>,
    pub is_built_in: bool,
}

impl<'a> Sourced<'a> {
    /// Another entry of the same file.
    pub fn with(self, entry: Entry<'a>) -> Sourced<'a> {
        Sourced { entry, ..self }
    }
}

/// By name, what each file says of a thing. A later part changes only the keys that it gives.
pub(crate) type Parts<'a> = IndexMap<&'a str, Vec<Sourced<'a>>>;

#[derive(Default)]
pub(super) struct CheckSection<'a> {
    pub types: Parts<'a>,
    pub selectors: Parts<'a>,
    pub rules: Parts<'a>,
    pub roles: Parts<'a>,
    pub semantics: Parts<'a>,
    pub prefixes: Parts<'a>,
}

impl<'a> CheckSection<'a> {
    /// Adds a whole file.
    pub fn add(&mut self, file: Sourced<'a>) -> Result<()> {
        let Some(section) = file.entry.field("check") else { return Ok(()) };
        for field in section.fields(&["type", "selector", "rule", "role", "semantics", "prefix"])? {
            let all = match field.key {
                "type" => &mut self.types,
                "selector" => &mut self.selectors,
                "rule" => &mut self.rules,
                "role" => &mut self.roles,
                "prefix" => &mut self.prefixes,
                _ => &mut self.semantics,
            };
            for entry in field.entries()? {
                let parts = all.entry(entry.key).or_default();
                // Only a table is joined to a table. Anything else replaces what was there.
                parts.retain(|part| part.entry.value.is_table() && entry.value.is_table());
                parts.push(file.with(entry));
            }
        }
        Ok(())
    }
}
