//! Which sort of page a link's prefix names.

use super::kind::Kind;
use super::words;

/// A wiki's own names, as [`folded`] gives them, with the kind of link that each makes.
#[derive(Clone, Debug, Default)]
pub struct Namespaces(Vec<(String, Kind)>);

impl Namespaces {
    pub fn add(&mut self, number: i32, name: &str) {
        let kind = match number {
            6 => Kind::File,
            14 => Kind::Category,
            _ => Kind::Link,
        };
        self.0.push((folded(name).collect(), kind));
    }

    /// The kind of a link to `target`, going by its prefix alone.
    pub fn link_kind(&self, target: &str) -> Kind {
        let Some((prefix, title)) = target.split_once(':') else {
            return Kind::Link;
        };
        let prefix = prefix.trim();
        if prefix.is_empty() {
            return Kind::Link;
        }
        let name: String = folded(prefix).collect();
        let local = self.0.iter().find(|(known, _)| *known == name);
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
