//! The nodes of XPath's data model (section 5).

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use indexmap::IndexMap;

use crate::dtd::Syntax;
use crate::input::characters::{XML_NAMESPACE, XMLNS_NAMESPACE};
use crate::store::view::Attribute;
use crate::tree::arena::Id;
use crate::tree::{Document, Node, NodeType};

/// What a path finds: a node of the tree, an attribute, or a namespace in scope on an element.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    document: &'a Document,
    id: Id,
    /// In document order: 0 for the node itself, then its namespaces, then its attributes.
    part: u32,
}

/// An item without its document.
pub(super) type ItemKey = (Id, u32);

const FIRST_NAMESPACE: u32 = 1;
const FIRST_ATTRIBUTE: u32 = 1 << 31;

impl<'a> From<Node<'a>> for Item<'a> {
    #[inline]
    fn from(node: Node<'a>) -> Item<'a> {
        Item { document: node.document, id: node.id, part: 0 }
    }
}

impl<'a> Item<'a> {
    /// The node that it is or, for an attribute or a namespace, the element that carries it.
    #[inline]
    pub fn node(self) -> Node<'a> {
        Node { document: self.document, id: self.id }
    }

    /// The node that it is; `None` for an attribute or a namespace.
    #[inline]
    pub fn as_node(self) -> Option<Node<'a>> {
        (self.part == 0).then(|| self.node())
    }

    /// The attribute that it is.
    #[inline]
    pub fn as_attribute(self) -> Option<Attribute<'a>> {
        let place = self.part.checked_sub(FIRST_ATTRIBUTE)?;
        let store = &self.document.store;
        let raw = store.attributes(self.node().data().data.attributes()).get(place as usize)?;
        Some(Attribute { store, raw })
    }

    /// Its prefix and its URI, if it is a namespace.
    fn as_namespace(self) -> Option<(&'a str, &'a str)> {
        let place =
            self.part.checked_sub(FIRST_NAMESPACE).filter(|_| self.part < FIRST_ATTRIBUTE)?;
        namespaces_in_scope(self.node()).nth(place as usize)
    }

    /// An element's or attribute's name with its prefix, an instruction's target, or a
    /// namespace's prefix.
    pub fn name(self) -> Option<&'a str> {
        match (self.as_node(), self.as_attribute()) {
            (Some(node), _) => node.name().or_else(|| Some(node.as_instruction()?.target())),
            (_, Some(attribute)) => Some(attribute.name()),
            _ => Some(self.as_namespace()?.0),
        }
    }

    pub(super) fn local_name(self) -> Option<&'a str> {
        let of_element = self.as_node().and_then(Node::local_name);
        of_element.or(self.as_attribute().map(Attribute::local_name)).or_else(|| self.name())
    }

    pub(super) fn namespace_uri(self) -> Option<&'a str> {
        self.as_node().map_or_else(|| self.as_attribute()?.namespace(), Node::namespace)
    }

    /// Its string-value: all the text under an element, an attribute's value, and so on.
    #[inline]
    pub fn text(self) -> Cow<'a, str> {
        self.text_while(|| true)
    }

    /// The same, but `may_go_on` is asked before each node under an element.
    #[inline]
    pub(super) fn text_while(self, may_go_on: impl Fn() -> bool) -> Cow<'a, str> {
        if let Some(attribute) = self.as_attribute() {
            return attribute.value().into();
        }
        let Some(node) = self.as_node() else {
            return self.as_namespace().unwrap_or_default().1.into();
        };
        let own = node.value().or_else(|| Some(node.as_instruction()?.data()));
        own.map_or_else(|| text_under(node, may_go_on), Cow::Borrowed)
    }

    #[inline]
    pub(crate) fn parent(self) -> Option<Node<'a>> {
        self.as_node().map_or(Some(self.node()), Node::parent)
    }

    /// Document order. After an edit, it takes no pass over the document to compare a few items.
    #[inline]
    pub(crate) fn compare(&self, other: &Item<'a>) -> Ordering {
        self.node().cmp(&other.node()).then(self.part.cmp(&other.part))
    }

    pub(super) fn key(self) -> ItemKey {
        (self.id, self.part)
    }

    pub(super) fn at(document: &'a Document, (id, part): ItemKey) -> Item<'a> {
        Item { document, id, part }
    }

    #[inline(always)]
    pub(super) fn attribute_count(self) -> usize {
        let node = self.node();
        if node.is_element() { node.data().data.attributes().places().len() } else { 0 }
    }

    /// The attribute at this place among an element's.
    #[inline]
    pub(super) fn attribute_at(self, place: u32) -> Item<'a> {
        Item { part: FIRST_ATTRIBUTE + place, ..self }
    }

    /// The namespaces in scope on an element, each with its prefix.
    pub(super) fn namespaces(self) -> impl Iterator<Item = (Item<'a>, &'a str)> {
        let is_xml = self.document.dtd().syntax() == Syntax::Xml;
        let element = self.as_node().filter(|node| is_xml && node.is_element());
        let all = element.into_iter().flat_map(namespaces_in_scope).zip(FIRST_NAMESPACE..);
        all.map(move |((prefix, _), part)| (Item { part, ..self }, prefix))
    }
}

/// Borrowed when there is just one piece, as there mostly is.
fn text_under(top: Node<'_>, may_go_on: impl Fn() -> bool) -> Cow<'_, str> {
    let texts = top
        .live_descendants()
        .take_while(|_| may_go_on())
        .filter(|node| node.node_type() == NodeType::Text);
    texts.filter_map(Node::value).fold(Cow::Borrowed(""), |text, piece| text + piece)
}

/// Whether it declares a namespace, and so is no attribute to XPath.
#[inline]
pub(super) fn is_declaration(attribute: Attribute<'_>) -> bool {
    attribute.raw.namespace != 0 && attribute.namespace() == Some(XMLNS_NAMESPACE)
}

/// Each prefix with its URI, the innermost first.
pub(super) fn namespaces_in_scope(element: Node<'_>) -> impl Iterator<Item = (&str, &str)> {
    let mut found = IndexMap::from([("xml", XML_NAMESPACE)]);
    for (prefix, uri) in element.declared_prefixes() {
        found.entry(prefix).or_insert(uri);
    }
    found.into_iter().filter(|(_, uri)| !uri.is_empty())
}

impl PartialEq for Item<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.node() == other.node() && self.part == other.part
    }
}

impl Eq for Item<'_> {}

impl Hash for Item<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.id, self.part).hash(state);
    }
}

impl fmt::Debug for Item<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.as_attribute(), self.as_namespace()) {
            (Some(attribute), _) => attribute.fmt(f),
            (_, Some((prefix, uri))) => write!(f, "Namespace({prefix:?}, {uri:?})"),
            _ => self.node().fmt(f),
        }
    }
}

impl Node<'_> {
    /// A key that sorts a document's nodes as [`Ord`] does. The first after a move costs a pass.
    #[inline]
    pub(crate) fn rank(self) -> u32 {
        self.document.order.rank(&self.document.arena, self.id)
    }
}
