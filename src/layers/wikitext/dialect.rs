//! What differs from one wiki to the next.

use super::{Kind, Wikitext, builder, pairs, words};

/// The names that one wiki gives to its file and category namespaces.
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
    /// Names as [`folded`] gives them, with the kind of link that each makes.
    namespaces: Vec<(String, Kind)>,
}

impl Dialect {
    /// A wiki with only the English names.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a name or an alias of the namespace with this number: 6 for files, 14 for categories.
    #[must_use]
    pub fn namespace(mut self, number: i32, name: &str) -> Self {
        let kind = match number {
            6 => Kind::File,
            14 => Kind::Category,
            _ => Kind::Link,
        };
        self.namespaces.push((folded(name).collect(), kind));
        self
    }

    /// Parses a page of this wiki.
    pub fn parse<'a>(&self, source: &'a str) -> Wikitext<'a> {
        let pairs = pairs::find(source.as_bytes());
        Wikitext::new(source, builder::build(source, &pairs, self))
    }

    /// The kind of a link to `target`, going by its prefix alone.
    pub(super) fn link_kind(&self, target: &str) -> Kind {
        let Some((prefix, title)) = target.split_once(':') else {
            return Kind::Link;
        };
        let prefix = prefix.trim();
        if prefix.is_empty() {
            return Kind::Link;
        }
        let name: String = folded(prefix).collect();
        let local = self.namespaces.iter().find(|(known, _)| *known == name);
        match (name.as_str(), local) {
            ("file" | "image", _) => Kind::File,
            ("category", _) => Kind::Category,
            ("media", _) => Kind::Link,
            (_, Some(&(_, kind))) => kind,
            _ if title.contains(':') && words::has_media_extension(title) => Kind::Link,
            _ if words::is_language_code(prefix) => Kind::LanguageLink,
            // A dump does not list aliases, such as the German `Bild` for `Datei`.
            _ if words::has_media_extension(title.trim_end()) => Kind::File,
            _ => Kind::Link,
        }
    }
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.chars().map(|c| if c == '_' { ' ' } else { c }).flat_map(char::to_lowercase)
}
