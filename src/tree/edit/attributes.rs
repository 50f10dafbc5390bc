//! Sets and removes attributes.

use super::guard;
use crate::dtd::Syntax;
use crate::error::{Error, Result};
use crate::scanner::names::NamespaceId;
use crate::scanner::store::Store;
use crate::scanner::token::{RawAttribute, Slice};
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
        if let Some(place) = self.store.find_attribute(node.data().data, name) {
            let value = self.write_checked(value)?;
            let own = self.own_attributes(element.0, false);
            self.store.attributes[own.range()][place].value = value;
            return Ok(());
        }
        guard::attribute_name(self.dtd().syntax(), name)?;
        let (name, namespace) = spell(node, name);
        let (value, name) = (self.write_checked(value)?, self.write(&name)?);
        self.own_attributes(element.0, true);
        self.store.attributes.push(RawAttribute { name, value, namespace });
        self.arena[element.0].data.end += 1;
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
        let attributes = node.data().data;
        let Some(place) = self.store.find_attribute(attributes, name) else { return Ok(false) };
        let own = self.own_attributes(element.0, false);
        self.store.attributes[own.range()][place..].rotate_left(1);
        self.arena[element.0].data.end -= 1;
        Ok(true)
    }

    /// An element's attributes, where they can be changed: the parser's copies of an element share
    /// theirs. To grow, they must also be the store's last.
    fn own_attributes(&mut self, element: Id, must_grow: bool) -> Slice {
        self.owners.take();
        let (data, all) = (&mut self.arena[element].data, &mut self.store.attributes);
        let end = all.len();
        if (data.start as usize) < self.shared_attributes || (must_grow && data.end as usize != end)
        {
            all.extend_from_within(data.range());
            *data = Slice::new(end, all.len());
        }
        *data
    }

    pub(super) fn adopt_attributes(&mut self, from: &Store, attributes: Slice) -> Result<Slice> {
        let start = self.store.attributes.len();
        for raw in from.attributes(attributes) {
            let (name, value) =
                (self.write(from.text(raw.name))?, self.write(from.text(raw.value))?);
            self.store.attributes.push(RawAttribute { name, value, ..*raw });
        }
        Ok(Slice::new(start, self.store.attributes.len()))
    }
}

/// The name and namespace that an attribute would have if it had been parsed on this element.
fn spell(element: Node<'_>, name: &str) -> (String, NamespaceId) {
    let names = &element.document.store.names;
    let folded = match names.table().syntax {
        Syntax::Html => name.to_ascii_lowercase(),
        Syntax::Sgml => return (name.to_ascii_uppercase(), 0),
        Syntax::Xml => return (name.to_owned(), 0),
    };
    let namespace = element.data().label.name().map_or(0, |name| names.namespace(name));
    let foreign = names.index().foreign_attribute(namespace, &folded);
    foreign.map(|(spelling, namespace)| (spelling.to_owned(), namespace)).unwrap_or_else(|| {
        let mut declared = element.row_data().into_iter().flat_map(|row| row.declared_attributes());
        let spelling = declared.find(|each| each.name.eq_ignore_ascii_case(name));
        let unspelled = if names.table().preserve_case { name.to_owned() } else { folded };
        (spelling.map_or(unspelled, |each| each.name.to_string()), 0)
    })
}
