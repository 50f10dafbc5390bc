//! The tables and extensions that `build.rs` compiled from `dtd/`.

use crate::dtd::Dtd;

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

fn named<T: Copy>(all: &[(&str, &str, T)], name: &str) -> Option<T> {
    all.iter().find(|(each, ..)| each.eq_ignore_ascii_case(name)).map(|&(.., found)| found)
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
        Dtd::builtin("xml").unwrap_or_else(|| Dtd::new(crate::Syntax::Xml))
    }

    /// The built-in table of this name.
    pub fn builtin(name: &str) -> Option<Dtd> {
        named(TABLES, name).cloned()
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
    /// [`ErrorKind::Table`](crate::ErrorKind::Table) if no extension has the name, or if it needs
    /// rows that this table lacks.
    pub fn extend_builtin(&self, name: &str) -> Result<Dtd, crate::Error> {
        let Some(text) = named(EXTENSIONS, name) else {
            let names: Vec<&str> = Dtd::builtin_extensions().map(|(name, _)| name).collect();
            let message =
                format!("no built-in extension is named `{name}`; there are {}", names.join(", "));
            return Err(crate::Error::new(crate::ErrorKind::Table, message));
        };
        self.extend_toml(text).map_err(|error| error.in_file(name))
    }

    /// The name of each built-in extension, with a line that describes it.
    pub fn builtin_extensions() -> impl Iterator<Item = (&'static str, &'static str)> {
        EXTENSIONS.iter().map(|&(name, description, _)| (name, description))
    }
}
