//! Reads table files.

pub(crate) mod attributes;
pub(crate) mod code;
mod declarations;
pub(crate) mod entities;
mod rows;
pub(crate) mod sections;
pub(crate) mod value;
pub(crate) mod writer;

use std::path::Path;

use self::value::Entry;
use crate::base::error::{Error, ErrorKind, Result};
use crate::dtd::quirks::Quirks;
use crate::dtd::section::Section;
use crate::dtd::table::{Namespace, Table};
use crate::dtd::{Dtd, Syntax};

pub(crate) const FORMAT: u64 = 1;

/// In the order in which they apply, whatever their order in the file.
const TOP_KEYS: &[&str] = &[
    "format",
    "description",
    "syntax",
    "preserve_case",
    "case_sensitive",
    "self_closing",
    "cdata_sections",
    "trim_text",
    "complete",
    "root",
    "global_attributes",
    "namespace",
    "quirks",
    "declarations",
    "entity",
    "legacy_entities",
    "undeclared",
    "code",
    "element",
];

impl Dtd {
    /// A whole table from the text of a table file. Its `syntax` key names its rules; without
    /// one, they are `syntax`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Table`], with the line of the mistake.
    pub fn from_toml(text: &str, syntax: Syntax) -> Result<Dtd, Error> {
        read(text, |declared| Table::new(declared.unwrap_or(syntax)))
    }

    /// This table with the text of a table file on top.
    ///
    /// ```
    /// let dtd = pleach::Dtd::html().extend_toml("[element.icon]\ncontent = 'empty'")?;
    /// # Ok::<(), pleach::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Table`], with the line of the mistake and the nearest valid name.
    pub fn extend_toml(&self, text: &str) -> Result<Dtd, Error> {
        read(text, |_| self.table().clone())
    }

    /// This table with a table file on top.
    ///
    /// # Errors
    ///
    /// As [`Dtd::extend_toml`], or [`ErrorKind::Io`]. The error names the file.
    pub fn extend_toml_file(&self, path: impl AsRef<Path>) -> Result<Dtd, Error> {
        from_file(path.as_ref(), |text| self.extend_toml(text))
    }

    /// A whole table from a table file.
    ///
    /// # Errors
    ///
    /// As [`Dtd::from_toml`], or [`ErrorKind::Io`]. The error names the file.
    pub fn from_toml_file(path: impl AsRef<Path>, syntax: Syntax) -> Result<Dtd, Error> {
        from_file(path.as_ref(), |text| Dtd::from_toml(text, syntax))
    }
}

fn from_file(path: &Path, read: impl FnOnce(&str) -> Result<Dtd>) -> Result<Dtd> {
    read(&read_text(path)?).map_err(|error| error.in_file(path.display().to_string()))
}

/// The text of a TOML file, which is UTF-8 unless it has the byte order mark of UTF-16.
///
/// # Errors
///
/// If it cannot be read, or is in another encoding.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let load = || match encoding_rs::UTF_8.decode(&std::fs::read(path)?) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(Error::new(ErrorKind::Table, "the file is not in UTF-8: save it as that")),
    };
    load().map_err(|error: Error| error.in_file(path.display().to_string()))
}

fn read(text: &str, base: impl FnOnce(Option<Syntax>) -> Table) -> Result<Dtd> {
    let text = text.trim_start_matches('\u{FEFF}');
    let document = value::parse(text)?;
    let root = Entry::root(text, &document);
    // Before any other complaint, since a later format may have keys that this one lacks.
    if let Some(format) = root.field("format") {
        check_format(format, FORMAT)?;
    }
    let syntax = root.field("syntax").map(|entry| entry.keyword(Syntax::KEYWORDS));
    let mut table = base(syntax.transpose()?);
    let fields = root.fields(&[TOP_KEYS, crate::sections::NAMES].concat())?;
    let (mut fields, sections): (Vec<_>, Vec<_>) =
        fields.into_iter().partition(|field| TOP_KEYS.contains(&field.key));
    fields.sort_by_key(|field| TOP_KEYS.iter().position(|key| *key == field.key));
    for field in fields {
        apply(&mut table, field, root)?;
    }
    if let Some(field) = root.field("declarations") {
        declarations::link(&mut table, field)?;
    }
    // A section that is no table could not be joined to another file's.
    sections.iter().try_for_each(|section| section.entries().map(drop))?;
    let mut names: Vec<&str> = sections.iter().map(|section| section.key).collect();
    if attributes::constrained(root).next().is_some() && !names.contains(&attributes::SECTION) {
        names.insert(0, attributes::SECTION);
    }
    for &name in &names {
        let (name, text) = (name.to_owned().into(), text.to_owned().into());
        table.sections.to_mut().push(Section { name, text });
    }
    let dtd = Dtd::from_table(table);
    names.iter().try_for_each(|name| crate::sections::verify(name, &dtd))?;
    Ok(dtd)
}

pub(crate) fn check_format(entry: Entry<'_>, newest: u64) -> Result<()> {
    match entry.number()? {
        0 => Err(entry.error("there is no format 0")),
        known if known <= newest => Ok(()),
        newer => Err(entry.error(format!(
            "format {newer} is newer than this release of pleach, which reads format {newest}"
        ))),
    }
}

fn apply(table: &mut Table, field: Entry<'_>, root: Entry<'_>) -> Result<()> {
    match field.key {
        "description" => drop(field.text()?),
        "syntax" if field.keyword(Syntax::KEYWORDS)? != table.syntax => {
            let (own, base) = (field.text()?, table.syntax.name());
            return Err(field.error(format!("a table for {own} cannot extend one for {base}")));
        }
        "preserve_case" => table.preserve_case = field.flag()?,
        key @ ("case_sensitive" | "self_closing" | "code") if table.syntax != Syntax::Html => {
            return Err(field.error(table.refusal_of(&format!("`{key}`")).unwrap_or_default()));
        }
        "case_sensitive" => table.set_case_sensitive(field.flag()?),
        "self_closing" => table.self_closing = field.flag()?,
        "code" => field.entries()?.try_for_each(|entry| code::apply(table, entry))?,
        "cdata_sections" => table.cdata_sections = field.flag()?,
        "root" => table.root = Some(field.owned()?),
        "trim_text" => table.trims_text = field.flag()?,
        "complete" => table.is_complete = field.flag()?,
        "global_attributes" => {
            let added = attributes::read(field)?;
            let all = table.global_attributes.to_mut();
            all.retain(|old| added.iter().all(|new| new.name != old.name));
            all.extend(added.into_owned());
        }
        "namespace" => field.entries()?.try_for_each(|entry| namespace(table, entry))?,
        "quirks" => quirks(&mut table.quirks, field)?,
        "entity" => field.entries()?.try_for_each(|entry| entities::add(table, entry))?,
        "legacy_entities" => {
            field.items()?.try_for_each(|item| entities::make_legacy(table, item))?
        }
        "declarations" => declarations::apply(table, field)?,
        "undeclared" => drop(field.texts()?),
        "element" => rows::apply(table, field, root.field("undeclared"))?,
        _ => {}
    }
    Ok(())
}

fn namespace(table: &mut Table, entry: Entry<'_>) -> Result<()> {
    if table.namespace_id(entry.key) == 0 {
        let name = entry.key.to_owned().into();
        table.namespaces.to_mut().push(Namespace { name, ..Namespace::default() });
    }
    let place = table.namespace_id(entry.key) as usize - 1;
    let namespace = &mut table.namespaces.to_mut()[place];
    for field in entry.fields(&["uri", "spellings", "attributes"])? {
        match field.key {
            "uri" => namespace.uri = field.owned()?,
            "spellings" => namespace.spellings = field.texts()?,
            _ => namespace.attributes = field.texts()?,
        }
    }
    Ok(())
}

fn quirks(quirks: &mut Quirks, entry: Entry<'_>) -> Result<()> {
    let keys = [
        "public_ids",
        "public_prefixes",
        "system_ids",
        "transitional_prefixes",
        "limited_prefixes",
    ];
    for field in entry.fields(&keys)? {
        *match field.key {
            "public_ids" => &mut quirks.public_ids,
            "public_prefixes" => &mut quirks.public_prefixes,
            "system_ids" => &mut quirks.system_ids,
            "transitional_prefixes" => &mut quirks.transitional_prefixes,
            _ => &mut quirks.limited_prefixes,
        } = field.texts()?;
    }
    Ok(())
}
