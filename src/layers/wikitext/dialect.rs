//! What differs from one wiki to the next.

use super::namespaces::Namespaces;
use super::stored::Stored;
use super::templates::Templates;
use super::tree::Wikitext;
use super::{builder, pairs};
use crate::Dtd;

/// The names that one wiki gives to its file and category namespaces, and what its templates show.
///
/// The English names work on every wiki, so they are always known.
///
/// ```
/// use pleach::layers::wikitext::{Dialect, Kind};
///
/// let german = Dialect::new().namespace(6, "Datei").namespace(14, "Kategorie");
/// let page = german.parse("[[Kategorie:Tee]]");
/// assert_eq!(page.wikilinks().next().unwrap().kind(), Kind::Category);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    namespaces: Namespaces,
    templates: Templates,
}

impl Dialect {
    /// A wiki with only the English names.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a name or an alias of the namespace with this number: 6 for files, 14 for categories.
    #[must_use]
    pub fn namespace(mut self, number: i32, name: &str) -> Self {
        self.namespaces.add(number, name);
        self
    }

    /// Takes what templates show in prose from this table's `[wiki_template]` section, and not from the
    /// built-in `wikitext` table's. Extend that one to keep its templates. Rows are not read.
    #[must_use]
    pub fn templates(mut self, table: &Dtd) -> Self {
        self.templates.set_table(table);
        self
    }

    /// Adds the templates of the wikis in this language, such as `fr`, where the table has them.
    #[must_use]
    pub fn language(mut self, code: &str) -> Self {
        self.templates.set_language(code);
        self
    }

    /// Parses a page of this wiki.
    pub fn parse<'a>(&self, source: &'a str) -> Wikitext<'a> {
        let pairs = pairs::find(source.as_bytes());
        let records = builder::build(source, &pairs, &self.namespaces);
        Wikitext(Stored { source, records, templates: self.templates.clone() })
    }
}
