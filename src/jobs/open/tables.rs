//! The tables and extensions that a user names.

use std::path::{Path, PathBuf};

use super::error::OpenError;
use crate::base::error::{Error, Result};
use crate::dtd::file::read_text;
use crate::dtd::{Dtd, Syntax};

/// Where a table or an extension comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableSource {
    /// The name of a built-in table or extension.
    Builtin(String),
    /// The text of a table file.
    Toml {
        /// What errors call it.
        name: String,
        /// The TOML.
        text: String,
    },
    /// A file with a DTD or a DOCTYPE. It is SGML's, unless the documents are XML.
    Declarations(PathBuf),
}

impl TableSource {
    /// The table that a user means by this word: a built-in one, a `.toml` file, or a file of
    /// declarations.
    ///
    /// # Errors
    ///
    /// If it names an extension, or a TOML file that cannot be read.
    pub fn table(word: impl AsRef<Path>) -> Result<TableSource, Error> {
        let word = word.as_ref();
        match as_name(word, Dtd::builtin_tables()) {
            Some(name) if is_among(name, Dtd::builtin_extensions()) => {
                Err(OpenError::ExtensionAsTable(name.into()).into())
            }
            Some(name) => Ok(TableSource::Builtin(name.into())),
            None if word.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) => {
                TableSource::read(word)
            }
            None => Ok(TableSource::Declarations(word.into())),
        }
    }

    /// The extension that a user means by this word: a built-in one, or a TOML file.
    ///
    /// # Errors
    ///
    /// If it names a whole table, or a file that cannot be read.
    pub fn extension(word: impl AsRef<Path>) -> Result<TableSource, Error> {
        match as_name(word.as_ref(), Dtd::builtin_extensions()) {
            Some(name) if is_among(name, Dtd::builtin_tables()) => {
                Err(OpenError::TableAsExtension(name.into()).into())
            }
            Some(name) => Ok(TableSource::Builtin(name.into())),
            None => TableSource::read(word.as_ref()),
        }
    }

    fn read(path: &Path) -> Result<TableSource> {
        Ok(TableSource::Toml { name: path.display().to_string(), text: read_text(path)? })
    }

    /// The whole table that it holds. `syntax` is for a file that names none, and `read_dtd` reads
    /// a file of declarations.
    pub(super) fn load(
        &self,
        syntax: Syntax,
        read_dtd: impl FnOnce(&Path) -> Result<Dtd>,
    ) -> Result<Dtd> {
        match self {
            TableSource::Builtin(name) => Dtd::builtin(name),
            TableSource::Toml { name, text } => {
                Dtd::from_toml(text, syntax).map_err(|error| error.in_file(name))
            }
            TableSource::Declarations(path) => read_dtd(path),
        }
    }

    /// `base`, with this extension on top.
    pub(super) fn extend(&self, base: &Dtd) -> Result<Dtd> {
        match self {
            TableSource::Builtin(name) => base.extend_builtin(name),
            TableSource::Toml { name, text } => {
                base.extend_toml(text).map_err(|error| error.in_file(name))
            }
            TableSource::Declarations(path) => base.extend_toml_file(path),
        }
    }

    /// Whether it can be the table for this syntax.
    pub(super) fn suits(&self, syntax: Syntax) -> bool {
        match self {
            TableSource::Declarations(_) => syntax != Syntax::Html,
            // A table with a mistake counts, so that the mistake is reported.
            _ => self
                .load(syntax, |_| Ok(Dtd::new(syntax)))
                .ok()
                .is_none_or(|it| it.syntax() == syntax),
        }
    }

    pub(super) fn is_declarations(&self) -> bool {
        matches!(self, TableSource::Declarations(_))
    }

    pub(super) fn name(&self) -> String {
        match self {
            TableSource::Builtin(name) | TableSource::Toml { name, .. } => name.clone(),
            TableSource::Declarations(path) => path.display().to_string(),
        }
    }
}

/// The word as a name, if it is a built-in one, or else a bare word that names no file.
fn as_name<'a>(word: &Path, builtin: impl Iterator<Item = (&'a str, &'a str)>) -> Option<&str> {
    let name = word.to_str().filter(|name| !name.contains(['.', '/', '\\']))?;
    (is_among(name, builtin) || !word.exists()).then_some(name)
}

pub(super) fn is_among<'a>(
    name: &str,
    mut builtin: impl Iterator<Item = (&'a str, &'a str)>,
) -> bool {
    builtin.any(|(each, _)| each.eq_ignore_ascii_case(name))
}
