//! What `title`, `meta` and `link` elements and microdata declare.

use super::super::hints::{Field, Fingerprint, Genre, Hint, Hints};
use super::super::page::Page;
use crate::Node;

/// A page says what it is in its first few properties, if at all.
const MOST_ITEMS: usize = 64;

pub struct Declared<'a> {
    hints: &'a Hints,
    /// Each name with its `content`.
    values: Vec<(&'a str, &'a str)>,
    /// The text of the title element.
    pub title: Option<String>,
    pub canonical: Option<&'a str>,
    /// The texts of the JSON-LD scripts.
    pub scripts: Vec<&'a str>,
    properties: &'a [(&'a str, Node<'a>)],
    /// What the microdata says that the page is.
    pub genre: Option<Genre>,
}

impl<'a> Declared<'a> {
    pub fn read(page: &'a Page<'a>, hints: &'a Hints) -> Declared<'a> {
        let (values, title, canonical, scripts) = Default::default();
        let properties = &page.properties;
        let items = properties.iter().take(MOST_ITEMS).filter_map(|(_, node)| node.parent());
        let genre = items.filter_map(|item| Genre::of_type(item.attribute("itemtype")?)).next();
        let mut declared = Declared { hints, values, title, canonical, scripts, properties, genre };
        page.declarations.iter().for_each(|&node| declared.add(node));
        declared
    }

    fn add(&mut self, node: Node<'a>) {
        let filled = |name| node.attribute(name).map(str::trim).filter(|value| !value.is_empty());
        let is =
            |name, wanted| filled(name).is_some_and(|value| value.eq_ignore_ascii_case(wanted));
        let name = Fingerprint::of(node.local_name().unwrap_or_default());
        if let Some(content) = filled("content") {
            let names = ["name", "property", "itemprop", "http-equiv"].into_iter();
            self.values.extend(names.filter_map(filled).map(|name| (name, content)));
        } else if is("rel", "canonical") {
            self.canonical = self.canonical.or(filled("href"));
        } else if is("type", "application/ld+json") {
            self.scripts.extend(node.first_child().and_then(Node::value));
        } else if self.title.is_none() && self.hints.of_name(name).has(Hint::Title) {
            self.title = Some(node.text());
        }
    }

    /// The values of one name, in document order.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &'a str> {
        let values = self.values.iter().filter(move |(own, _)| own.eq_ignore_ascii_case(name));
        values.map(|&(_, value)| value)
    }

    /// The first value of each of a field's names, the most trusted first.
    pub fn all(&self, field: Field) -> impl Iterator<Item = &'a str> {
        self.hints.meta_names(field).iter().filter_map(|name| self.named(name).next())
    }

    pub fn first(&self, field: Field) -> Option<&'a str> {
        self.all(field).next()
    }

    /// The first element with this `itemprop`.
    pub fn property(&self, name: &str) -> Option<Node<'a>> {
        let has_name =
            |names: &str| names.split_ascii_whitespace().any(|own| own.eq_ignore_ascii_case(name));
        self.properties.iter().find(|(names, _)| has_name(names)).map(|&(_, node)| node)
    }
}
