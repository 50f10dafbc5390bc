//! The flags that name the table, and the files from which a document may read its DTD.

use std::path::PathBuf;

use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use pleach::Syntax;
use pleach::files::{Options, TableSource};

use super::ProjectOptions;
use crate::{Result, advice};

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

    /// Find DTDs and entities through this SGML Open or XML catalog (repeatable); XML also uses those
    /// of XML_CATALOG_FILES [default for SGML: those of SGML_CATALOG_FILES, else the system's]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    catalog: Vec<PathBuf>,

    /// Use the system's catalogs too, after any --catalog; `check` does so for XML unasked
    #[arg(long)]
    system_catalog: bool,

    /// Let documents read DTDs and entities from this directory (repeatable)
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    allow_dir: Vec<PathBuf>,

    #[command(flatten)]
    pub project: ProjectOptions,
}

impl TableOptions {
    pub fn options(&self) -> Result<Options> {
        let mut options = pleach::__private::with_advice(Options::new(), advice::on_unread_file);
        options = self.syntax.into_iter().fold(options, Options::syntax);
        options = self.declaration.iter().fold(options, Options::declaration);
        options = self.catalog.iter().fold(options, Options::catalog);
        options = self.allow_dir.iter().fold(options, Options::allow_dir);
        if let Some(word) = &self.dtd {
            options = options.dtd(TableSource::table(word)?);
        }
        for word in &self.extend {
            options = options.extend(TableSource::extension(word)?);
        }
        Ok(options.system_catalogs(self.system_catalog))
    }

    /// Whether the user chose the syntax.
    pub fn has_syntax(&self) -> bool {
        self.syntax.is_some() || self.dtd.is_some() || self.declaration.is_some()
    }
}

fn syntax() -> impl TypedValueParser<Value = Syntax> {
    PossibleValuesParser::new(SYNTAXES.map(Syntax::name)).try_map(|name| name.parse::<Syntax>())
}
