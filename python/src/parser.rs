//! A parser, made from a `pleach._options.Recipe`.

use std::path::PathBuf;

use pleach::files::FileType;
use pleach::{Dtd, Error, ErrorKind, FileResolver, Syntax};
use pyo3::prelude::*;

use crate::error::Result;

pub const FILE_TYPES: [(&str, FileType); 5] = [
    ("html", FileType::Html),
    ("xhtml", FileType::Xhtml),
    ("xml", FileType::Xml),
    ("sgml", FileType::Sgml),
    ("ofx", FileType::Ofx),
];

/// The names of the built-in tables, and those of the built-in extensions.
#[pyfunction]
pub fn builtin_names() -> (Vec<&'static str>, Vec<&'static str>) {
    let name = |(name, _)| name;
    (Dtd::builtin_tables().map(name).collect(), Dtd::builtin_extensions().map(name).collect())
}

#[derive(FromPyObject)]
struct Recipe {
    file_type: String,
    syntax: Option<String>,
    dtd: Option<Rows>,
    extend: Vec<Rows>,
    encoding: Option<String>,
    fragment: bool,
    context: Option<String>,
    scripting: bool,
    recover: bool,
    namespaces: bool,
    limits: Vec<(String, u64)>,
    catalogs: Vec<PathBuf>,
    allow_dirs: Vec<PathBuf>,
}

/// A table or an extension: a built-in one, TOML text, or a file of declarations.
#[derive(FromPyObject)]
struct Rows {
    name: String,
    toml: Option<String>,
    is_dtd_file: bool,
}

/// The library's parser, with the recipe by which another process can make it again.
#[pyclass(frozen, module = "pleach._native")]
pub struct Parser {
    pub inner: pleach::Parser,
    recipe: Py<PyAny>,
}

#[pymethods]
impl Parser {
    #[new]
    fn new(recipe: Bound<'_, PyAny>) -> Result<Parser> {
        let parts: Recipe = recipe.extract()?;
        Ok(Parser { inner: recipe.py().detach(|| parts.parser())?, recipe: recipe.unbind() })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (&Py<PyAny>,))> {
        Ok((py.import("pleach._options")?.getattr("build")?, (&self.recipe,)))
    }
}

impl Recipe {
    fn parser(&self) -> Result<pleach::Parser, Error> {
        let dtd = self.extend.iter().try_fold(self.table()?, |dtd, rows| match &rows.toml {
            Some(text) => dtd.extend_toml(text).map_err(|error| error.in_file(&rows.name)),
            None => dtd.extend_builtin(&rows.name),
        })?;
        let mut parser = self
            .with_files(&dtd)?
            .fragment(self.fragment)
            .scripting(self.scripting)
            .recover(self.recover)
            .namespaces(self.namespaces);
        parser = self.context.iter().fold(parser, pleach::Parser::context);
        parser = self.encoding.iter().fold(parser, pleach::Parser::encoding);
        self.limits.iter().try_fold(parser, |parser, (name, most)| {
            Ok(parser.limit(name.replace('_', "-").parse()?, *most))
        })
    }

    fn table(&self) -> Result<Dtd, Error> {
        let named = FILE_TYPES.iter().find(|(name, _)| *name == self.file_type);
        let file_type = named.map_or(FileType::Html, |&(_, file_type)| file_type);
        let dtd = match &self.dtd {
            None => file_type.dtd(),
            Some(Rows { name, toml: Some(text), .. }) => {
                Dtd::from_toml(text, file_type.syntax()).map_err(|error| error.in_file(name))?
            }
            // A DTD is SGML's, unless the document is XML.
            Some(Rows { name, is_dtd_file: true, .. }) => match file_type {
                FileType::Xml => self.with_files(&Dtd::xml())?.read_dtd(name)?,
                _ => self.with_files(&Dtd::new(Syntax::Sgml))?.read_dtd(name)?,
            },
            Some(Rows { name, .. }) => Dtd::builtin(name)?,
        };
        match (&self.syntax, dtd.syntax().name()) {
            (Some(asked), own) if asked != own => {
                let message = format!("the table is for {own}, but the syntax is {asked}");
                Err(Error::new(ErrorKind::Table, message))
            }
            _ => Ok(dtd),
        }
    }

    /// A parser that may read the DTDs and entities that the command would.
    fn with_files(&self, dtd: &Dtd) -> Result<pleach::Parser, Error> {
        let parser = pleach::Parser::new(dtd);
        let files = self.catalogs.iter().try_fold(FileResolver::new(), FileResolver::catalog)?;
        let files = self.allow_dirs.iter().try_fold(files, FileResolver::allow_dir)?;
        Ok(match dtd.syntax() {
            Syntax::Html => parser,
            Syntax::Xml => parser.resolver(files.listed_xml_catalogs()),
            _ if self.catalogs.is_empty() => parser.resolver(files.system_catalogs()?),
            _ => parser.resolver(files),
        })
    }
}
