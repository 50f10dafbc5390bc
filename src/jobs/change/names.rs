//! Makes and renames elements.

use super::refusal::Refusal;
use super::{fallback, guard};
use crate::base::error::{Error, Result};
use crate::dtd::Syntax;
use crate::input::characters::XML_NAMESPACE;
use crate::store::token::Slice;
use crate::tree::arena::Label;
use crate::tree::{Document, Node, NodeId};

impl Document {
    /// A new element with no place yet. In HTML, `svg path` names a foreign one. In XML it is
    /// written in the namespace that its prefix has where it is put.
    ///
    /// # Errors
    ///
    /// If the document's syntax allows no such name.
    pub fn create_element(&mut self, name: &str) -> Result<NodeId, Error> {
        let table = self.dtd().table();
        let (namespace, name) = match name.split_once(' ') {
            Some((space, name)) if table.namespace_id(space) != 0 => {
                (table.namespace_id(space), name)
            }
            _ => (guard::namespace_opened_by(table, name), name),
        };
        guard::element_name(table.syntax, name)?;
        let name = self.store.names_mut().intern(name);
        let name = self.store.names_mut().qualify(name, namespace);
        self.create(Label::element(name), Slice::EMPTY).map(|id| self.id_of(id))
    }

    /// Gives an element another name. It keeps its id, its attributes and all that it holds, and
    /// takes the namespace that the name would be read in.
    ///
    /// # Errors
    ///
    /// If the syntax allows no such name, its prefix is not declared, or such an element cannot
    /// hold what this one does.
    pub fn rename(&mut self, element: NodeId, name: &str) -> Result<(), Error> {
        let (node, table) = (self.known_element(element)?, self.dtd().table());
        guard::element_name(table.syntax, name)?;
        let namespace = match table.syntax {
            Syntax::Xml if self.has_namespaces => {
                let uri = namespace_of_prefix(node, name)?.to_owned();
                self.store.names_mut().intern_namespace(&uri)
            }
            Syntax::Html => guard::namespace_in_place_of(node, name),
            _ => 0,
        };
        let name = self.store.names_mut().intern(name);
        let label = Label::element(self.store.names_mut().qualify(name, namespace));
        self.note_edit();
        let old = std::mem::replace(&mut self.arena[element.0].label, label);
        self.revision.moves += 1;
        self.record_change(element.0, true);
        self.owners.take();
        let node = self.at(element.0);
        let checked = guard::renamed(node).and_then(|()| fallback::renamed(node));
        let checked = checked.inspect_err(|_| self.arena[element.0].label = old)?;
        self.editing().checked_fallbacks().extend(checked);
        Ok(())
    }
}

/// The URI, empty for none, that the prefix of `name` stands for at `element`.
fn namespace_of_prefix<'a>(element: Node<'a>, name: &str) -> Result<&'a str> {
    let prefix_of = |name: &str| name.split_once(':').map(|(prefix, _)| prefix.to_owned());
    let prefix = prefix_of(name);
    if prefix == element.name().and_then(prefix_of) {
        return Ok(element.namespace().unwrap_or_default());
    }
    let declaration = prefix.as_ref().map_or("xmlns".into(), |prefix| format!("xmlns:{prefix}"));
    let mut around = std::iter::once(element).chain(element.ancestors());
    match (around.find_map(|node| node.attribute(&declaration)), prefix.as_deref()) {
        (Some(uri), _) => Ok(uri),
        (None, None) => Ok(""),
        (None, Some("xml")) => Ok(XML_NAMESPACE),
        (None, Some(_)) => Err(Refusal::UndeclaredPrefix(declaration).into()),
    }
}
