//! What `title`, `meta` and `link` elements and microdata declare.

use super::super::hints::{Field, Fingerprint, Hint, Hints};
use super::super::page::Page;
use super::linked_data::Genre;
use crate::{Kind, Node};

pub struct Declared<'a> {
    hints: &'a Hints,
    /// Each name with its `content`.
    values: Vec<(&'a str, &'a str)>,
    /// The text of the title element.
    pub title: Option<String>,
    pub canonical: Option<&'a str>,
    /// The texts of the JSON-LD scripts.
    pub scripts: Vec<&'a str>,
    /// The elements with an `itemprop`, and its value.
    properties: Vec<(&'a str, Node<'a>)>,
    pub genre: Option<Genre>,
}

impl<'a> Declared<'a> {
    pub fn read(page: &Page<'a>, hints: &'a Hints) -> Declared<'a> {
        let (values, title, canonical, scripts, properties, genre) = Default::default();
        let mut declared = Declared { hints, values, title, canonical, scripts, properties, genre };
        page.declarations.iter().for_each(|&node| declared.add(node));
        declared
    }

    fn add(&mut self, node: Node<'a>) {
        let content = node.attribute("content").filter(|content| !content.trim().is_empty());
        let is_metadata = node.kind() == Some(Kind::Metadata);
        for attribute in node.attributes() {
            let value = attribute.value().trim();
            match attribute.name() {
                "name" | "property" | "http-equiv" => {
                    self.values.extend(content.map(|content| (value, content)))
                }
                "itemprop" => {
                    self.properties.push((value, node));
                    self.values
                        .extend(content.filter(|_| is_metadata).map(|content| (value, content)));
                    self.genre = self
                        .genre
                        .or_else(|| Genre::of_type(node.parent()?.attribute("itemtype")?));
                }
                "rel" if self.canonical.is_none() && value.eq_ignore_ascii_case("canonical") => {
                    self.canonical = node.attribute("href").filter(|url| !url.trim().is_empty());
                }
                "type" if value.eq_ignore_ascii_case("application/ld+json") => {
                    self.scripts.extend(node.first_child().and_then(Node::value));
                }
                _ => {}
            }
        }
        let name = || Fingerprint::of(node.local_name().unwrap_or_default());
        if self.title.is_none() && is_metadata && self.hints.of_name(name()).has(Hint::Title) {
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
