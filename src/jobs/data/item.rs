//! A view of one item, which follows references as it is read.

use std::fmt;

use super::facts::short_name;
use super::graph::{COMPARED_TYPES, Stored, Thing};
use crate::tree::Node;

/// A thing that a page describes, such as a product or a person, in whichever syntax.
///
/// Items can refer to each other in a circle, so bound any search that goes from one to the next.
#[derive(Clone, Copy)]
pub struct Item<'d> {
    pub(super) things: &'d [Thing<'d>],
    pub(super) index: usize,
}

impl<'d> Item<'d> {
    pub(super) fn thing(self) -> &'d Thing<'d> {
        &self.things[self.index]
    }

    pub(super) fn definition(self) -> Option<&'d Thing<'d>> {
        self.thing().definition.map(|index| &self.things[index])
    }

    /// Its types. Those of schema.org have short names, such as `Product`.
    pub fn types(self) -> impl Iterator<Item = &'d str> {
        // A mention may give the item a type that its definition lacks.
        let defined = self.definition().map_or(&[][..], |it| &it.types);
        let is_new = |name: &&String| !defined.iter().take(COMPARED_TYPES).any(|own| own == *name);
        defined.iter().chain(self.thing().types.iter().filter(is_new)).map(String::as_str)
    }

    /// Whether it has this type, given by its short name or its URL, in any letter case.
    pub fn is(self, type_name: &str) -> bool {
        let wanted = short_name(type_name);
        self.types().any(|own| own.eq_ignore_ascii_case(wanted))
    }

    /// Its `@id`, `itemid` or `resource`.
    pub fn id(self) -> Option<&'d str> {
        self.thing().id.as_deref()
    }

    /// The element that declares it, which for JSON-LD is the script.
    pub fn node(self) -> Node<'d> {
        self.thing().node
    }

    /// The values of a property, whether the page gives one or a list.
    pub fn values(self, property: &str) -> impl Iterator<Item = Property<'d>> + use<'d> {
        let own = self.thing().properties.get(property);
        let values = match own.or_else(|| self.definition()?.properties.get(property)) {
            Some(Stored::List(values)) => &values[..],
            one => one.map_or(&[][..], std::slice::from_ref),
        };
        values.iter().filter_map(move |value| match value {
            Stored::Literal(text) if text == "null" => None,
            Stored::Text(text) | Stored::Literal(text) => Some(Property::Text(text)),
            Stored::Thing(index) => {
                let item = Item { index: *index, ..self };
                Some(match item.thing().properties.get("@value") {
                    Some(Stored::Text(text)) => Property::Text(text),
                    _ => Property::Item(item),
                })
            }
            Stored::List(_) => None,
        })
    }

    /// The first value of a property that is text and is not blank.
    pub fn text(self, property: &str) -> Option<&'d str> {
        self.values(property).filter_map(Property::text).find(|text| !text.trim().is_empty())
    }

    /// The first value of a property that is an item.
    pub fn item(self, property: &str) -> Option<Item<'d>> {
        self.values(property).find_map(Property::item)
    }
}

impl fmt::Debug for Item<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let types = Vec::from_iter(self.types());
        f.debug_struct("Item").field("types", &types).field("id", &self.id()).finish()
    }
}

/// One value of an item's property.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Property<'d> {
    /// Text. A number or a truth value is given as JSON writes it.
    Text(&'d str),
    /// Another item.
    Item(Item<'d>),
}

impl<'d> Property<'d> {
    /// The text, if it is no item.
    pub fn text(self) -> Option<&'d str> {
        if let Property::Text(text) = self { Some(text) } else { None }
    }

    /// The item, if it is one.
    pub fn item(self) -> Option<Item<'d>> {
        if let Property::Item(item) = self { Some(item) } else { None }
    }
}
