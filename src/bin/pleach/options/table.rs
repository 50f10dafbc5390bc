//! Which table a file is parsed by.

use std::path::{Path, PathBuf};

use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use pleach::files::{Choice, FileType};
use pleach::{Dtd, Parser, Syntax};

use super::files::FileOptions;
use crate::{Result, wrong_usage};

const SYNTAXES: [Syntax; 3] = [Syntax::Html, Syntax::Xml, Syntax::Sgml];

#[derive(Clone, clap::Args)]
pub struct TableOptions {
    /// The rules to parse by [default: those of --dtd, else by the file's ending or its start,
    /// else html]
    #[arg(long, ignore_case = true, value_parser = syntax())]
    pub(super) syntax: Option<Syntax>,

    /// The table: a built-in one, a TOML file, or a file with a DTD or a DOCTYPE
    #[arg(long, value_name = "NAME|FILE", value_hint = ValueHint::FilePath)]
    dtd: Option<PathBuf>,

    /// Add rows to the table: a built-in extension, or a TOML file (repeatable)
    #[arg(long, value_name = "NAME|FILE", value_hint = ValueHint::FilePath)]
    extend: Vec<PathBuf>,

    /// An SGML declaration, in place of the document's or the catalog's
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    declaration: Option<PathBuf>,

    #[command(flatten)]
    pub(super) files: FileOptions,
}

impl TableOptions {
    /// The table for files of this type, with the extensions on top.
    pub fn load(&self, file_type: FileType) -> Result<Dtd> {
        let syntax = self.syntax.unwrap_or(match file_type.syntax() {
            Syntax::Html if self.declaration.is_some() => Syntax::Sgml,
            syntax => syntax,
        });
        let base = match (&self.dtd, syntax) {
            (Some(path), _) if is_dtd_file(path) => self.dtd_file(path, syntax)?,
            (Some(name), _) => self.declared(self.named_table(name, syntax)?)?,
            (None, _) if syntax == file_type.syntax() => self.declared(file_type.dtd())?,
            (None, Syntax::Html) => self.declared(Dtd::html())?,
            (None, Syntax::Xml) => self.declared(Dtd::xml())?,
            (None, _) => self.declared(Dtd::new(syntax))?,
        };
        self.extend.iter().try_fold(base, |dtd, name| {
            match builtin_name(name, Dtd::builtin_extensions()) {
                Some(name) if is_among(name, Dtd::builtin_tables()) => {
                    Err(wrong_usage(format!("`{name}` is a whole table; use --dtd {name}")))
                }
                Some(name) => dtd.extend_builtin(name),
                None => dtd.extend_toml_file(name),
            }
        })
    }

    /// What is left of the choice that a file's ending suggests. The flags come first.
    pub fn overrule(&self, choice: Choice) -> Choice {
        let has_own_table = self.dtd.as_deref().is_some_and(|name| !is_dtd_file(name));
        match choice.file_type() {
            FileType::Xhtml if self.has_syntax() => Choice::default(),
            file_type if self.syntax.is_some() => file_type.into(),
            _ if choice.recovers() && (has_own_table || self.declaration.is_some()) => {
                Choice::default()
            }
            _ => choice,
        }
    }

    /// Whether the user chose the syntax.
    pub fn has_syntax(&self) -> bool {
        self.syntax.is_some() || self.dtd.is_some() || self.declaration.is_some()
    }

    /// A parser for the table, which reads the files that the options admit.
    pub fn parser(&self, dtd: &Dtd) -> Result<Parser> {
        self.files.apply(Parser::new(dtd), dtd.syntax())
    }

    fn declared(&self, dtd: Dtd) -> Result<Dtd> {
        match &self.declaration {
            Some(path) => Parser::new(&dtd).read_declaration(path),
            None => Ok(dtd),
        }
    }

    /// A DTD is SGML's, unless the documents are XML.
    fn dtd_file(&self, path: &Path, syntax: Syntax) -> Result<Dtd> {
        let base = match syntax {
            Syntax::Html if self.syntax.is_some() => Dtd::html(),
            Syntax::Xml => Dtd::xml(),
            _ => Dtd::new(Syntax::Sgml),
        };
        self.parser(&self.declared(base)?)?.read_dtd(path)
    }

    fn named_table(&self, name: &Path, default: Syntax) -> Result<Dtd> {
        let dtd = match builtin_name(name, Dtd::builtin_tables()) {
            Some(name) if is_among(name, Dtd::builtin_extensions()) => {
                return Err(wrong_usage(format!("`{name}` is an extension; use --extend {name}")));
            }
            Some(name) => Dtd::builtin(name)?,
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

/// Whether it names a file of declarations, which is any but a `.toml` file.
fn is_dtd_file(argument: &Path) -> bool {
    builtin_name(argument, Dtd::builtin_tables()).is_none()
        && !argument.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

/// The argument as a name, if it is a built-in one, or else a bare word that names no file.
fn builtin_name<'a>(
    argument: &Path,
    builtin: impl Iterator<Item = (&'a str, &'a str)>,
) -> Option<&str> {
    let word = argument.to_str().filter(|word| !word.contains(['.', '/', '\\']))?;
    (is_among(word, builtin) || !argument.exists()).then_some(word)
}

fn is_among<'a>(name: &str, mut builtin: impl Iterator<Item = (&'a str, &'a str)>) -> bool {
    builtin.any(|(each, _)| each.eq_ignore_ascii_case(name))
}
