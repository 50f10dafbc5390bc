//! The tables and extensions that `build.rs` compiled from `dtd/`.

use crate::base::error::{Error, ErrorKind, Result};
use crate::dtd::Dtd;

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

/// `sort` says what `all` holds.
fn named<T: Copy>(all: &[(&str, &str, T)], sort: &str, name: &str) -> Result<T> {
    let found = all.iter().find(|(each, ..)| each.eq_ignore_ascii_case(name));
    found.map(|&(.., found)| found).ok_or_else(|| {
        let names = all.iter().map(|&(name, ..)| name).collect::<Vec<_>>().join(", ");
        Error::new(
            ErrorKind::Table,
            format!("no built-in {sort} is named `{name}`; there are {names}"),
        )
    })
}

impl Dtd {
    /// The table of today's HTML, which gives the browser's tree.
    pub fn html() -> Dtd {
        HTML.clone()
    }

    /// The table for XML of any vocabulary. It has no rows until a DTD or an extension adds some.
    ///
    /// ```
    /// let doc = pleach::Parser::new(&pleach::Dtd::xml()).parse("<t:pot xmlns:t='urn:tea'/>")?;
    /// let pot = doc.root_element().unwrap();
    /// assert_eq!((pot.namespace(), pot.local_name()), (Some("urn:tea"), Some("pot")));
    /// # Ok::<(), pleach::Error>(())
    /// ```
    pub fn xml() -> Dtd {
        Dtd::builtin("xml").unwrap_or_else(|_| Dtd::new(crate::Syntax::Xml))
    }

    /// The built-in table of this name, such as `ofx` or `html-1993`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Table`] if there is none.
    pub fn builtin(name: &str) -> Result<Dtd, Error> {
        named(TABLES, "table", name).cloned()
    }

    /// The name of each built-in table, with a line that describes it.
    pub fn builtin_tables() -> impl Iterator<Item = (&'static str, &'static str)> {
        TABLES.iter().map(|&(name, description, _)| (name, description))
    }
}

#[cfg(feature = "toml")]
impl Dtd {
    /// This table with the built-in extension of this name on top.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Table`] if no extension has the name, or if it needs
    /// rows that this table lacks.
    pub fn extend_builtin(&self, name: &str) -> Result<Dtd, Error> {
        let text = named(EXTENSIONS, "extension", name)?;
        self.extend_toml(text).map_err(|error| error.in_file(name))
    }

    /// The name of each built-in extension, with a line that describes it.
    pub fn builtin_extensions() -> impl Iterator<Item = (&'static str, &'static str)> {
        EXTENSIONS.iter().map(|&(name, description, _)| (name, description))
    }

    /// The name of each built-in extension, with the text of its file.
    pub(crate) fn extension_files() -> impl Iterator<Item = (&'static str, &'static str)> {
        EXTENSIONS.iter().map(|&(name, _, text)| (name, text))
    }
}
