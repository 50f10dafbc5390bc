//! Reads the text of a `pleach.toml`.

use std::path::Path;

use indexmap::IndexMap;

use super::root::Root;
use super::section::Section;
use crate::base::diagnostic::{Code, Severity};
use crate::base::error::{Error, Result};
use crate::dtd::file::check_format;
use crate::dtd::file::read_text;
use crate::dtd::file::value::{self, Entry, suggestion};
use crate::dtd::{Dtd, Syntax};
use crate::jobs::open::error::OpenError;
use crate::jobs::open::label;
use crate::jobs::open::tables::{TableSource, is_among};

const FORMAT: u64 = 1;

/// The most bytes in a `pleach.toml`, and in a table file or a DTD that it names.
pub(super) const LARGEST: u64 = 256 << 10;
const LARGEST_TABLE: u64 = 16 << 20;

const KEYS: &[&str] = &[
    "glob",
    "extend",
    "ignore",
    "severity",
    "syntax",
    "dtd",
    "allow_dir",
    "encoding",
    "fragment",
    "context",
    "scripting",
    "recover",
    "namespaces",
];

const SEVERITIES: &[(&str, Severity)] =
    &[("error", Severity::Error), ("warning", Severity::Warning)];

/// The sections, and the tables that they name.
pub(super) fn read(text: &str, root: &Root) -> Result<(Vec<Section>, Vec<TableSource>)> {
    let document = value::parse(text)?;
    let top = Entry::root(text, &document);
    // Before any other complaint, since a later format may have keys that this one lacks.
    top.field("format").map(|entry| check_format(entry, FORMAT)).transpose()?;
    refuse_limits(top)?;
    if let Some(stray) = KEYS.iter().find_map(|key| top.field(key)) {
        return Err(stray.error(format!("`{}` belongs in a `[[files]]` section", stray.key)));
    }
    let (mut reader, mut sections) = (Reader { root, tables: IndexMap::new() }, Vec::new());
    for field in top.fields(&["format", "files"])?.into_iter().filter(|it| it.key == "files") {
        if field.value.is_table() {
            return Err(field.error("write `[[files]]`, with two brackets on each side"));
        }
        sections = field.items()?.map(|item| reader.section(item)).collect::<Result<_>>()?;
    }
    Ok((sections, reader.tables.into_values().collect()))
}

/// The nearest valid key would be no help to one who tries to set a limit.
fn refuse_limits(table: Entry<'_>) -> Result<()> {
    let is_limit = |key: &str| ["max_", "max-", "limit"].iter().any(|it| key.starts_with(it));
    match table.entries()?.find(|entry| is_limit(&entry.key.to_ascii_lowercase())) {
        Some(entry) => Err(entry.error(format!("`{}`: a project cannot set a limit", entry.key))),
        None => Ok(()),
    }
}

/// The items of a list, or the one value that stands for a list of one.
fn each(field: Entry<'_>) -> Result<Vec<Entry<'_>>> {
    if field.value.is_array() { Ok(field.items()?.collect()) } else { Ok(vec![field]) }
}

fn code(name: &str, entry: Entry<'_>) -> Result<Code> {
    let nearest = || suggestion(name, Code::all().map(Code::name));
    Code::from_name(name).ok_or_else(|| entry.error(format!("unknown code `{name}`{}", nearest())))
}

struct Reader<'a> {
    root: &'a Root,
    /// By a built-in name, or by the file's real path.
    tables: IndexMap<String, TableSource>,
}

impl Reader<'_> {
    fn section(&mut self, entry: Entry<'_>) -> Result<Section> {
        refuse_limits(entry)?;
        let mut section = Section::default();
        for field in entry.fields(KEYS)? {
            let is_list = matches!(field.key, "glob" | "extend" | "ignore" | "allow_dir");
            for item in if is_list { each(field)? } else { vec![field] } {
                // An error that has a file is about a table file, and has its own place.
                self.set(&mut section, item).map_err(|error| match error.file() {
                    None if error.position().is_none() => item.error(error.message()),
                    _ => error,
                })?;
            }
        }
        match entry.field("glob") {
            None => Err(entry.error("a `[[files]]` section needs `glob`")),
            Some(glob) if each(glob)?.is_empty() => Err(glob.error("`glob` needs a pattern")),
            Some(_) => Ok(section),
        }
    }

    fn set(&mut self, section: &mut Section, item: Entry<'_>) -> Result<()> {
        match item.key {
            "glob" => section.patterns.add(pattern(item)?)?,
            "extend" => drop(section.extensions.insert(self.table(item.text()?, false)?)),
            "ignore" => drop(section.severities.insert(code(item.text()?, item)?, None)),
            "severity" => {
                for entry in item.entries()? {
                    section
                        .severities
                        .insert(code(entry.key, entry)?, Some(entry.keyword(SEVERITIES)?));
                }
            }
            "syntax" => section.syntax = Some(item.keyword(Syntax::KEYWORDS)?),
            "dtd" => section.dtd = Some(self.table(item.text()?, true)?),
            "allow_dir" => drop(section.allowed_folders.insert(self.root.folder(item.text()?)?)),
            "encoding" => section.encoding = Some(label::standard_name(item.text()?)?.into()),
            "fragment" => section.fragment = Some(item.flag()?),
            "context" => section.context = Some(item.text()?.into()),
            "scripting" => section.scripting = Some(item.flag()?),
            "recover" => section.recover = Some(item.flag()?),
            _ => section.namespaces = Some(item.flag()?),
        }
        Ok(())
    }

    /// The place of the whole table, or of the extension, that a word names.
    fn table(&mut self, word: &str, is_whole: bool) -> Result<usize> {
        let (tables, extensions) =
            (Vec::from_iter(Dtd::builtin_tables()), Vec::from_iter(Dtd::builtin_extensions()));
        let (own, others) = if is_whole { (tables, extensions) } else { (extensions, tables) };
        if is_among(word, own.iter().copied()) {
            let name = word.to_ascii_lowercase();
            return Ok(self.tables.insert_full(name.clone(), TableSource::Builtin(name)).0);
        } else if is_among(word, others.into_iter()) {
            return Err(OpenError::UnderOtherKey(
                word.into(),
                if is_whole { "extend" } else { "dtd" },
            )
            .into());
        }
        let path = self.root.file(word, LARGEST_TABLE).map_err(|error| match error.typed() {
            Some(OpenError::NotInProject(_)) if !word.contains(['.', '/']) => {
                let nearest = suggestion(word, own.iter().map(|&(name, _)| name));
                Error::new(error.kind(), format!("nothing built in is named `{word}`{nearest}"))
            }
            _ => error,
        })?;
        let name = path.display().to_string();
        if let Some(place) = self.tables.get_index_of(&name) {
            return Ok(place);
        }
        let is_toml = Path::new(word).extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let source = match is_whole && !is_toml {
            true => TableSource::Declarations(path),
            false => TableSource::Toml { name: name.clone(), text: read_text(&path)? },
        };
        Ok(self.tables.insert_full(name, source).0)
    }
}

/// A pattern that no path could match would turn its section off in silence.
fn pattern(item: Entry<'_>) -> Result<&str> {
    let text = item.text()?;
    let path = text.strip_prefix('!').unwrap_or(text);
    if path.split('/').any(|part| part == "..") {
        Err(OpenError::OutsideProject(text.into()).into())
    } else if path.contains('\\') {
        Err(item.error("write `/` between the folders of a pattern, on every system"))
    } else if matches!(path.trim_end_matches('/'), "" | ".") {
        Err(item.error("this pattern matches no file; `*` matches all"))
    } else {
        Ok(text)
    }
}
