//! A document as parsel's users expect it, with the two changes that they make to one.

use super::reshape;
use crate::base::error::Result;
use crate::dtd::{Dtd, Syntax};
use crate::input::characters::XMLNS_NAMESPACE;
use crate::parser::Parser;
use crate::query::xpath::Options;
use crate::store::token::RawAttribute;
use crate::tree::arena::{Id, Label};
use crate::tree::{Document, Node, NodeId, NodeType};

pub struct Page {
    document: Document,
    /// The texts that have come to stand before another text, since a node was dropped.
    seams: Vec<NodeId>,
}

impl Page {
    /// It always has a root element. XML is repaired, and no other file is read.
    pub fn parse(text: &str, is_xml: bool) -> Result<Page> {
        let text = text.trim_start_matches('\u{FEFF}').trim();
        let without_nulls = memchr::memchr(0, text.as_bytes()).map(|_| text.replace('\0', ""));
        let text = without_nulls.as_deref().unwrap_or(text);
        let xml = Parser::new(&Dtd::xml()).recover(true);
        let mut document = if is_xml { xml.parse(text)? } else { reshape::parse_html(text)? };
        if document.root_element().is_none() {
            document = xml.parse("<html/>")?;
        }
        Ok(Page { document, seams: Vec::new() })
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// How names match. In XML, only the prefixes that are given count.
    pub fn options<'n>(
        is_xml: bool,
        namespaces: impl Iterator<Item = (&'n str, &'n str)>,
    ) -> Options {
        namespaces.fold(Options::new().strict(is_xml), |all, (name, uri)| all.namespace(name, uri))
    }

    /// Takes a node out. The texts around it become one at the next [`Page::join_texts`], so that
    /// to drop all of a long list does not copy them for each item.
    pub fn drop_node(&mut self, node: NodeId) -> Result<()> {
        let before = self.document.known(node)?.previous_sibling().filter(is_text);
        self.seams.extend(before.map(Node::id));
        self.document.remove(node)
    }

    pub fn has_texts_to_join(&self) -> bool {
        !self.seams.is_empty()
    }

    pub fn join_texts(&mut self) -> Result<()> {
        for seam in std::mem::take(&mut self.seams) {
            let seam = self.document.known(seam)?;
            let first = seam.previous_siblings().take_while(is_text).last().unwrap_or(seam);
            let later = first.next_siblings().take_while(is_text);
            let ids: Vec<NodeId> = later.clone().map(Node::id).collect();
            if !ids.is_empty() {
                let text: String =
                    std::iter::once(first).chain(later).filter_map(Node::value).collect();
                self.document.set_text(first.id(), &text)?;
                ids.into_iter().try_for_each(|id| self.document.remove(id))?;
            }
        }
        Ok(())
    }

    /// Puts an element and all under it in no namespace, with their attributes.
    pub fn remove_namespaces(&mut self, top: NodeId) -> Result<()> {
        let document = &mut self.document;
        if document.dtd().syntax() != Syntax::Xml {
            return Ok(());
        }
        let top = document.known(top)?;
        let elements: Vec<Id> =
            std::iter::once(top).chain(top.descendants()).map(|it| it.id).collect();
        document.revision.edits += 1;
        document.revision.moves += 1;
        document.record_change(elements[0], true);
        for id in elements {
            let element = Node { document, id };
            let Some(name) = element.local_name().map(str::to_owned) else { continue };
            let mut attributes = indexmap::IndexMap::new();
            for own in element.attributes().filter(|own| own.namespace() != Some(XMLNS_NAMESPACE)) {
                let (_, local) = own.raw.name.split_at(own.name().len() - own.local_name().len());
                attributes.insert(own.local_name(), RawAttribute::new(local, own.raw.value));
            }
            let attributes: Vec<_> = attributes.into_values().collect();
            document.arena[id].data = document.store.push_attributes(attributes).into();
            document.arena[id].label = Label::element(document.store.names_mut().intern(&name));
        }
        Ok(())
    }
}

fn is_text(node: &Node<'_>) -> bool {
    node.node_type() == NodeType::Text
}
