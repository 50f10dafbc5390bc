//! Which table a file is parsed by.

use std::path::{Path, PathBuf};

use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use pleach::{Dtd, Syntax};

use crate::{Result, wrong_usage};

const SYNTAXES: [Syntax; 3] = [Syntax::Html, Syntax::Xml, Syntax::Sgml];

/// What a file's ending says that it holds.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum FileType {
    #[default]
    Html,
    Xml,
    Sgml,
    Ofx,
}

impl FileType {
    /// By the ending before any `.gz`, in any letter case.
    pub fn of(path: &Path) -> Option<FileType> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        match name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1 {
            "html" | "htm" | "xhtml" | "shtml" | "warc" => Some(FileType::Html),
            "xml" => Some(FileType::Xml),
            "sgml" | "sgm" => Some(FileType::Sgml),
            "ofx" | "qfx" => Some(FileType::Ofx),
            _ => None,
        }
    }

    fn syntax(self) -> Syntax {
        match self {
            FileType::Html => Syntax::Html,
            FileType::Xml => Syntax::Xml,
            FileType::Sgml | FileType::Ofx => Syntax::Sgml,
        }
    }
}

#[derive(clap::Args)]
pub struct TableOptions {
    /// The rules to parse by [default: those of --dtd, else by the file's ending, else html]
    #[arg(long, ignore_case = true, value_parser = syntax())]
    syntax: Option<Syntax>,

    /// The table: a built-in one, or a file
    #[arg(long, value_name = "NAME|FILE", value_hint = ValueHint::FilePath)]
    dtd: Option<PathBuf>,

    /// Add rows to the table: a built-in extension, or a TOML file (repeatable)
    #[arg(long, value_name = "NAME|FILE", value_hint = ValueHint::FilePath)]
    extend: Vec<PathBuf>,
}

impl TableOptions {
    /// The table for files of this type, with the extensions on top.
    pub fn load(&self, file_type: FileType) -> Result<Dtd> {
        let syntax = self.syntax.unwrap_or(file_type.syntax());
        let base = match (&self.dtd, syntax) {
            (Some(name), _) => self.named_table(name, syntax)?,
            (None, Syntax::Html) => Dtd::html(),
            (None, Syntax::Xml) => Dtd::xml(),
            (None, Syntax::Sgml) if file_type == FileType::Ofx => builtin_table("ofx")?,
            (None, _) => Dtd::new(syntax),
        };
        self.extend.iter().try_fold(base, |dtd, name| {
            match builtin_name(name, Dtd::builtin_extensions()) {
                Some(name) => dtd.extend_builtin(name),
                None => dtd.extend_file(name),
            }
        })
    }

    fn named_table(&self, name: &Path, default: Syntax) -> Result<Dtd> {
        let dtd = match builtin_name(name, Dtd::builtin_tables()) {
            Some(name) => builtin_table(name)?,
            None => Dtd::from_toml_file(name, default)?,
        };
        match self.syntax {
            Some(syntax) if syntax != dtd.syntax() => Err(wrong_usage(format!(
                "--dtd {} is a table for {}, but --syntax says {}",
                name.display(),
                dtd.syntax().name(),
                syntax.name()
            ))),
            _ => Ok(dtd),
        }
    }
}

fn syntax() -> impl TypedValueParser<Value = Syntax> {
    PossibleValuesParser::new(SYNTAXES.map(Syntax::name)).try_map(|name| {
        SYNTAXES.into_iter().find(|each| each.name().eq_ignore_ascii_case(&name)).ok_or("unknown")
    })
}

/// The argument as a name, if it is a built-in one, or else a bare word that names no file.
fn builtin_name<'a>(
    argument: &Path,
    mut builtin: impl Iterator<Item = (&'a str, &'a str)>,
) -> Option<&str> {
    let word = argument.to_str().filter(|word| !word.contains(['.', '/', '\\']))?;
    (builtin.any(|(name, _)| name.eq_ignore_ascii_case(word)) || !argument.exists()).then_some(word)
}

fn builtin_table(name: &str) -> Result<Dtd> {
    Dtd::builtin(name).ok_or_else(|| {
        let names: Vec<&str> = Dtd::builtin_tables().map(|(name, _)| name).collect();
        wrong_usage(format!("no built-in table is named `{name}`; there are {}", names.join(", ")))
    })
}
