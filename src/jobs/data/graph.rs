//! The items of all three syntaxes in one list, where they refer to each other by place.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::facts::Vocabulary;
use super::limits::{Budget, MOST_BYTES, VALUE_BYTES};
use crate::base::error::Result;
use crate::jobs::urls::BaseUrl;
use crate::tree::{Document, Node};

/// How many of a definition's types a mention is compared with, so that time stays linear.
pub(super) const COMPARED_TYPES: usize = 8;

#[derive(Clone, Debug)]
pub(super) enum Stored {
    Text(String),
    /// A number, a truth value or null, as JSON writes it.
    Literal(String),
    Thing(usize),
    List(Vec<Stored>),
}

#[derive(Clone, Debug)]
pub(super) struct Thing<'a> {
    pub node: Node<'a>,
    pub types: Vec<String>,
    pub id: Option<String>,
    pub properties: IndexMap<String, Stored>,
    /// The thing that says more about the same `@id`, if this one only refers to it.
    pub definition: Option<usize>,
    /// Whether it is the value of no property.
    pub is_top: bool,
}

/// What the readers add to.
pub(super) struct Graph<'a> {
    pub things: Vec<Thing<'a>>,
    pub vocabulary: &'a Vocabulary,
    pub budget: Budget,
    pub document: &'a Document,
    location: Option<String>,
    /// It takes a search of the document, and most pages have only absolute URLs.
    base: Option<BaseUrl>,
}

impl<'a> Graph<'a> {
    pub fn new(document: &'a Document) -> Graph<'a> {
        let (vocabulary, budget) = (Vocabulary::of(document.dtd()), Budget(MOST_BYTES));
        Graph { things: Vec::new(), vocabulary, budget, document, location: None, base: None }
    }

    pub fn set_location(&mut self, url: Option<String>) {
        (self.location, self.base) = (url, None);
    }

    pub fn add_thing(&mut self, node: Node<'a>, is_top: bool) -> Result<usize> {
        self.budget.spend(VALUE_BYTES)?;
        let (types, id, properties, definition) = Default::default();
        self.things.push(Thing { node, types, id, properties, definition, is_top });
        Ok(self.things.len() - 1)
    }

    pub fn add_type(&mut self, thing: usize, name: &str) -> Result<()> {
        self.budget.spend(VALUE_BYTES + name.len())?;
        self.things[thing].types.push(name.to_owned());
        Ok(())
    }

    /// A property that is given more than once becomes a list.
    pub fn add_value(&mut self, thing: usize, name: &str, value: Stored) -> Result<()> {
        let length = if let Stored::Text(text) = &value { text.len() } else { 0 };
        self.budget.spend(VALUE_BYTES + name.len() + length)?;
        let properties = &mut self.things[thing].properties;
        match properties.get_mut(name) {
            None => _ = properties.insert(name.to_owned(), value),
            Some(Stored::List(values)) => values.push(value),
            Some(first) => *first = Stored::List(vec![first.clone(), value]),
        }
        Ok(())
    }

    /// The absolute form of a URL. It stays as it is if it has a scheme, or if no base is known.
    pub fn resolve(&mut self, url: &str) -> Result<String> {
        let url = url.trim();
        let has_scheme =
            url.find([':', '/', '?', '#']).is_some_and(|at| url[at..].starts_with(':'));
        if has_scheme || url.is_empty() {
            return Ok(url.to_owned());
        }
        let base = match &self.base {
            Some(base) => base,
            None => self.base.insert(self.document.base_url(self.location.as_deref())?),
        };
        let resolved = base.resolve(url).unwrap_or_else(|| url.to_owned());
        self.budget.spend(resolved.len())?;
        Ok(resolved)
    }

    /// A property's text, made absolute if the property takes a URL and the text could be one.
    pub fn text_for(&mut self, property: &str, text: String) -> Result<String> {
        let is_url = self.vocabulary.urls.contains(property)
            && text.contains(['/', '.', '#', '?'])
            && !text.trim().contains(char::is_whitespace);
        if is_url { self.resolve(&text) } else { Ok(text) }
    }

    /// Ties each reference to the thing that says most about its `@id`.
    pub fn link(&mut self) -> Result<()> {
        let mut definitions: HashMap<String, usize> = HashMap::new();
        for (index, thing) in self.things.iter().enumerate() {
            let Some(id) = thing.id.as_ref().filter(|_| !thing.properties.is_empty()) else {
                continue;
            };
            let best = definitions.entry(id.clone()).or_insert(index);
            let rank = |thing: &Thing<'_>| (thing.is_top, thing.properties.len());
            if rank(thing) > rank(&self.things[*best]) {
                *best = index;
            }
        }
        if definitions.is_empty() {
            return Ok(());
        }
        for index in 0..self.things.len() {
            let thing = &self.things[index];
            let found = thing.id.as_ref().and_then(|id| definitions.get(id)).copied();
            self.things[index].definition =
                found.filter(|&it| it != index && refers(thing, &self.things[it]));
            self.link_texts(index, &definitions)?;
        }
        Ok(())
    }

    /// Reads `"author": "#ada"` as `"author": {"@id": "#ada"}`, if something has that `@id`.
    fn link_texts(&mut self, thing: usize, definitions: &HashMap<String, usize>) -> Result<()> {
        let mut properties = std::mem::take(&mut self.things[thing].properties);
        let references = &self.vocabulary.references;
        for (_, value) in properties.iter_mut().filter(|(name, _)| references.contains(*name)) {
            let values = match value {
                Stored::List(values) => &mut values[..],
                one => std::slice::from_mut(one),
            };
            for value in values {
                let Stored::Text(text) = value else { continue };
                if !text.contains(['#', ':', '/']) {
                    continue;
                }
                let Some((id, &found)) = definitions.get_key_value(&self.resolve(text)?) else {
                    continue;
                };
                let added = self.add_thing(self.things[thing].node, false)?;
                self.things[added].id = Some(id.clone());
                self.things[added].definition = Some(found);
                *value = Stored::Thing(added);
            }
        }
        self.things[thing].properties = properties;
        Ok(())
    }
}

/// Whether one thing is a mention of another that has the same `@id`. Sites also give one `@id` to
/// things that differ, such as a page and its article, or each of a product's reviews.
fn refers(thing: &Thing<'_>, other: &Thing<'_>) -> bool {
    let is_alike = thing.types.first().is_none_or(|name| {
        other.types.is_empty() || other.types.iter().take(COMPARED_TYPES).any(|own| own == name)
    });
    !thing.is_top && is_alike && (thing.properties.is_empty() || other.is_top)
}
