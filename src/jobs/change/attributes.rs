//! Sets and removes attributes.

use super::guard;
use crate::base::error::{Error, Result};
use crate::dtd::{Kind, Syntax};
use crate::store::Store;
use crate::store::names::NamespaceId;
use crate::store::token::{AttributeRange, RawAttribute};
use crate::tree::arena::Id;
use crate::tree::{Document, Node, NodeId};

impl Document {
    /// Gives an attribute a value. A new one goes last, spelled as the parser would spell it.
    ///
    /// # Errors
    ///
    /// If the node is not an element, or the document's syntax cannot write the name or the value.
    pub fn set_attribute(&mut self, element: NodeId, name: &str, value: &str) -> Result<(), Error> {
        let node = self.known_element(element)?;
        guard::attribute_change(node, name, Some(value))?;
        let places = self.places_of(element.0, name);
        if !places.is_empty() {
            let value = self.write_checked(value)?;
            let own = self.own_attributes(element.0, name, false);
            places
                .into_iter()
                .for_each(|place| self.store.attributes_mut(own)[place].value = value);
            return Ok(());
        }
        guard::attribute_name(self.dtd().syntax(), name)?;
        let (spelling, namespace) = spell(node, name);
        let (value, spelling) = (self.write_checked(value)?, self.write(&spelling)?);
        let own = self.own_attributes(element.0, name, true);
        self.store.push_attribute(RawAttribute { name: spelling, value, namespace });
        self.arena[element.0].data = AttributeRange { end: own.end + 1, ..own }.into();
        Ok(())
    }

    /// Removes an attribute, and says whether it was there.
    ///
    /// # Errors
    ///
    /// If the node is not an element, or its children would be read back in another namespace.
    pub fn remove_attribute(&mut self, element: NodeId, name: &str) -> Result<bool, Error> {
        let node = self.known_element(element)?;
        guard::attribute_change(node, name, None)?;
        let places = self.places_of(element.0, name);
        for &place in places.iter().rev() {
            let own = self.own_attributes(element.0, name, false);
            self.store.attributes_mut(own)[place..].rotate_left(1);
            self.arena[element.0].data = AttributeRange { end: own.end - 1, ..own }.into();
        }
        Ok(!places.is_empty())
    }

    /// Each branch of a template may write the same attribute.
    fn places_of(&self, element: Id, name: &str) -> Vec<usize> {
        let own = self.arena[element].data.attributes();
        let find = |from: usize| {
            let rest = AttributeRange { start: own.start + from as u32, ..own };
            Some(from + self.store.find_attribute(rest, name)?)
        };
        std::iter::successors(find(0), |place| find(place + 1)).collect()
    }

    /// An element's attributes, where `name` can be changed: the parser's copies of an element
    /// share theirs. To grow, they must also be the store's last.
    fn own_attributes(&mut self, element: Id, name: &str, must_grow: bool) -> AttributeRange {
        self.note_edit();
        let link = match self.at(element).kind() {
            Some(Kind::Form) => "id",
            Some(Kind::Field) => "form",
            _ => "",
        };
        if name.eq_ignore_ascii_case(link) {
            self.owners.take();
        }
        let own = self.arena[element].data.attributes();
        let is_last = own.end as usize == self.store.attribute_count();
        if (own.start as usize) < self.shared_attributes || (must_grow && !is_last) {
            self.arena[element].data = self.store.copy_attributes(own).into();
        }
        self.arena[element].data.attributes()
    }

    pub(super) fn adopt_attributes(
        &mut self,
        from: &Store,
        attributes: AttributeRange,
    ) -> Result<AttributeRange> {
        let start = self.store.attribute_count();
        for raw in from.attributes(attributes) {
            let (name, value) =
                (self.adopt_text(from, raw.name)?, self.adopt_text(from, raw.value)?);
            let namespace = self.adopt_namespace(from, raw.namespace);
            self.store.push_attribute(RawAttribute { name, value, namespace });
        }
        Ok(self.store.attributes_since(start))
    }

    pub(super) fn adopt_namespace(&mut self, from: &Store, namespace: NamespaceId) -> NamespaceId {
        let uri = from.names().namespace_uri(namespace);
        self.store.names_mut().intern_namespace(uri.unwrap_or_default())
    }
}

/// The name and namespace that an attribute would have if it had been parsed on this element.
fn spell(element: Node<'_>, name: &str) -> (String, NamespaceId) {
    let names = element.document.store.names();
    let folded = match names.table().syntax {
        Syntax::Html => names.table().key(name).into_owned(),
        Syntax::Sgml => return (name.to_ascii_uppercase(), 0),
        Syntax::Xml => return (name.to_owned(), 0),
    };
    let namespace = element.data().label.name().map_or(0, |name| names.namespace(name));
    let foreign = names.index().foreign_attribute(namespace, &folded);
    foreign.map(|(spelling, namespace)| (spelling.to_owned(), namespace)).unwrap_or_else(|| {
        let mut declared = element.row_data().into_iter().flat_map(|row| row.declared_attributes());
        let spelling = declared.find(|each| names.table().key(&each.name) == folded);
        let unspelled = if names.table().preserve_case { name.to_owned() } else { folded };
        (spelling.map_or(unspelled, |each| each.spelling().into_owned()), 0)
    })
}
