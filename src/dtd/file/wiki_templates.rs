//! `[wiki_template]`: what MediaWiki's templates show in prose, read and written.

use super::value::Entry;
use super::writer::{list, section, text};
use crate::dtd::table::{Table, wiki_key};
use crate::error::Result;

/// One form, or a list of them.
pub(super) fn add(table: &mut Table, entry: Entry<'_>) -> Result<()> {
    let forms = if entry.value.is_array() { entry.texts()? } else { vec![entry.owned()?].into() };
    let is_unclosed = |form: &str| form.split('{').skip(1).any(|slot| !slot.contains('}'));
    if forms.iter().any(|form| is_unclosed(form)) {
        let name = entry.key;
        return Err(entry.error(format!("`{name}`: a parameter is written as in `{{1}}`")));
    }
    table.wiki_templates.insert(&wiki_key(entry.key), forms);
    Ok(())
}

pub(super) fn write(table: &Table) -> String {
    let all = table.wiki_templates.iter();
    let mut fields: Vec<_> =
        all.map(|(name, forms)| (name, Some(list(forms.iter().map(text))))).collect();
    fields.sort();
    section(&["wiki_template"], fields)
}
