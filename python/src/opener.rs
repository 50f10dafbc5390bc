//! The library's opener, made from a `pleach._options.Recipe`.

use std::path::PathBuf;

use pleach::Error;
use pleach::files::{Options, TableSource};
use pyo3::prelude::*;

use crate::advice;
use crate::error::Result;

#[derive(FromPyObject)]
struct Recipe {
    syntax: Option<String>,
    dtd: Option<Rows>,
    extend: Vec<Rows>,
    encoding: Option<String>,
    fragment: bool,
    context: Option<String>,
    scripting: bool,
    recover: Option<bool>,
    namespaces: bool,
    limits: Vec<(String, u64)>,
    catalogs: Vec<PathBuf>,
    allow_dirs: Vec<PathBuf>,
    statuses: Vec<u16>,
    html_key: Option<String>,
    url_key: Option<String>,
}

/// A [`TableSource`], as `pleach._options.Rows` holds it.
#[derive(FromPyObject)]
struct Rows {
    name: String,
    toml: Option<String>,
    is_dtd_file: bool,
}

impl From<Rows> for TableSource {
    fn from(Rows { name, toml, is_dtd_file }: Rows) -> TableSource {
        match toml {
            Some(text) => TableSource::Toml { name, text },
            None if is_dtd_file => TableSource::Declarations(name.into()),
            None => TableSource::Builtin(name),
        }
    }
}

/// The first fields of the `Rows` that a user means by a word, as a table or as an extension.
#[pyfunction]
pub fn find_rows(word: PathBuf, is_extension: bool) -> Result<(String, Option<String>, bool)> {
    let find = if is_extension { TableSource::extension } else { TableSource::table };
    Ok(match find(&word)? {
        TableSource::Builtin(name) => (name, None, false),
        TableSource::Toml { name, text } => (name, Some(text), false),
        _ => (std::path::absolute(word).map_err(Error::from)?.display().to_string(), None, true),
    })
}

/// The text of a TOML file.
#[pyfunction]
pub fn read_toml(path: PathBuf) -> Result<String> {
    Ok(pleach::__private::read_text(&path)?)
}

/// The library's opener, with the recipe by which another process can make it again.
#[pyclass(frozen, module = "pleach._native")]
pub struct Opener {
    pub inner: pleach::files::Opener<'static>,
    recipe: Py<PyAny>,
}

#[pymethods]
impl Opener {
    #[new]
    fn new(recipe: Bound<'_, PyAny>) -> Result<Opener> {
        let options = recipe.extract::<Recipe>()?.options()?;
        Ok(Opener { inner: pleach::files::Opener::new(options), recipe: recipe.unbind() })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (&Py<PyAny>,))> {
        Ok((py.import("pleach._options")?.getattr("build")?, (&self.recipe,)))
    }
}

impl Recipe {
    fn options(self) -> Result<Options, Error> {
        let mut options = pleach::__private::with_advice(Options::new(), advice::on_unread_file)
            .fragment(self.fragment)
            .scripting(self.scripting)
            .namespaces(self.namespaces);
        let syntax = self.syntax.map(|name| name.parse()).transpose()?;
        options = syntax.into_iter().fold(options, Options::syntax);
        options = self.dtd.into_iter().map(Into::into).fold(options, Options::dtd);
        options = self.extend.into_iter().map(Into::into).fold(options, Options::extend);
        options = self.encoding.into_iter().fold(options, Options::encoding);
        options = self.context.into_iter().fold(options, Options::context);
        options = self.recover.into_iter().fold(options, Options::recover);
        options = self.catalogs.into_iter().fold(options, Options::catalog);
        options = self.allow_dirs.into_iter().fold(options, Options::allow_dir);
        options = self.statuses.into_iter().fold(options, Options::status);
        options = self.html_key.into_iter().fold(options, Options::html_key);
        options = self.url_key.into_iter().fold(options, Options::url_key);
        self.limits.into_iter().try_fold(options, |options, (name, most)| {
            Ok(options.limit(name.replace('_', "-").parse()?, most))
        })
    }
}
