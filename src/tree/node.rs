//! A handle on one node.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::iter::successors;

use super::arena::{Id, Label, NodeData, NodeType};
use super::{Document, NodeId, Walk};
use crate::base::diagnostic::{Position, Span};
use crate::dtd::element::RowData;
use crate::dtd::index::Traits;
use crate::dtd::rule::Rule;
use crate::dtd::{ElementType, Kind};
use crate::store::token::{AttributeRange, RawToken};
use crate::store::view::{Attributes, Doctype, Instruction, Tag};

/// A node of a [`Document`]: a reference and an id, to be passed by value. Nodes compare in
/// document order.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(crate) document: &'a Document,
    pub(crate) id: Id,
}

/// What the node is.
impl<'a> Node<'a> {
    #[inline]
    pub(crate) fn data(self) -> &'a NodeData {
        &self.document.arena[self.id]
    }

    /// An element's start tag, with the extent of the whole element.
    #[inline]
    pub(crate) fn tag(self) -> Option<Tag<'a>> {
        let &NodeData { label, data, extent, .. } = self.data();
        Some(Tag {
            store: &self.document.store,
            token: RawToken { data, extent, ..RawToken::implied(label.name()?) },
        })
    }

    #[inline]
    pub(crate) fn traits(self) -> Option<Traits> {
        Some(self.document.store.names().traits(self.data().label.name()?))
    }

    #[inline]
    pub(crate) fn row_data(self) -> Option<&'a RowData> {
        self.document.store.names().row(self.data().label.name()?)
    }

    /// Whether its children are a template's content, which a browser keeps out of the document.
    #[inline]
    pub(crate) fn is_template(self) -> bool {
        self.traits().is_some_and(|traits| traits.rule == Rule::Template)
    }

    /// Its id in its document.
    #[inline]
    pub fn id(self) -> NodeId {
        self.document.id_of(self.id)
    }

    /// The document that it belongs to.
    pub fn document(self) -> &'a Document {
        self.document
    }

    /// Whether it is an element, text, a comment and so on.
    #[inline]
    pub fn node_type(self) -> NodeType {
        self.data().label.node_type()
    }

    /// Whether it is an element.
    #[inline]
    pub fn is_element(self) -> bool {
        self.data().label.name().is_some()
    }

    /// An element's name, with its prefix if it has one.
    #[inline]
    pub fn name(self) -> Option<&'a str> {
        self.tag().map(Tag::name)
    }

    /// An element's name without its namespace prefix. Only XML has prefixes.
    #[inline]
    pub fn local_name(self) -> Option<&'a str> {
        self.tag().map(Tag::local_name)
    }

    /// The URI of an element's namespace.
    pub fn namespace(self) -> Option<&'a str> {
        self.tag()?.namespace()
    }

    /// The value of the attribute with this name. Letter case matters only in XML.
    #[inline]
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        let NodeData { label, data, .. } = self.data();
        label.name().and_then(|_| self.document.store.attribute(data.attributes(), name))
    }

    /// An element's attributes, in source order.
    #[inline]
    pub fn attributes(self) -> Attributes<'a> {
        Attributes::new(
            &self.document.store,
            self.tag().map_or(AttributeRange::EMPTY, |tag| tag.token.data.attributes()),
        )
    }

    /// An element's row, if the table has one for it.
    pub fn row(self) -> Option<ElementType<'a>> {
        self.row_data().map(ElementType)
    }

    /// An element's kind. One without a row is a [`Kind::Composite`].
    #[inline]
    pub fn kind(self) -> Option<Kind<'a>> {
        self.tag().map(Tag::kind)
    }

    /// The text of a text node, a comment or a piece of code.
    #[inline]
    pub fn value(self) -> Option<&'a str> {
        let node = self.data();
        matches!(node.label.node_type(), NodeType::Text | NodeType::Comment | NodeType::Code)
            .then(|| self.document.store.text(node.data.text()))
    }

    /// All the text in and under it, joined as it stands, as `textContent` gives it in a browser.
    pub fn text(self) -> String {
        let nodes = std::iter::once(self).chain(self.live_descendants());
        nodes.filter(|node| node.node_type() == NodeType::Text).filter_map(Node::value).collect()
    }

    /// The parts of a DOCTYPE node.
    pub fn as_doctype(self) -> Option<Doctype<'a>> {
        let &NodeData { label, data, extent, .. } = self.data();
        let forces_quirks = label == Label::BROKEN_DOCTYPE;
        (label.node_type() == NodeType::Doctype).then_some(Doctype {
            store: &self.document.store,
            data: data.attributes(),
            extent,
            forces_quirks,
        })
    }

    /// The parts of a processing instruction.
    pub fn as_instruction(self) -> Option<Instruction<'a>> {
        let &NodeData { label, data, extent, .. } = self.data();
        (label == Label::INSTRUCTION)
            .then(|| Instruction::new(&self.document.store, data.attributes(), extent))
    }
}

/// Where the node was written.
impl<'a> Node<'a> {
    /// The span from an element's start tag through its end tag, or up to what closed it. A node
    /// that was implied, or added by an edit, has none.
    pub fn span(self) -> Option<Span> {
        self.document.store.span(self.data().extent)
    }

    /// The line and column at which it starts.
    pub fn position(self) -> Option<Position> {
        self.document.position(self.span()?)
    }

    /// The text of its span, as it was written.
    pub fn source(self) -> Option<&'a str> {
        self.document.source(self.span()?)
    }

    /// Whether the parser supplied it, as it does a `tbody` that was left out.
    pub fn is_implied(self) -> bool {
        self.data().extent.is_none() && (self.id as usize) < self.document.parsed
    }
}

/// Where the node stands in the tree.
impl<'a> Node<'a> {
    /// The node that holds it.
    #[inline]
    pub fn parent(self) -> Option<Node<'a>> {
        self.document.node(self.data().parent)
    }

    /// The first node that it holds.
    #[inline]
    pub fn first_child(self) -> Option<Node<'a>> {
        self.document.node(self.data().first_child)
    }

    /// The last node that it holds.
    #[inline]
    pub fn last_child(self) -> Option<Node<'a>> {
        self.document.node(self.document.arena.last_child(self.id))
    }

    /// The node after it in its parent.
    #[inline]
    pub fn next_sibling(self) -> Option<Node<'a>> {
        self.document.node(self.data().next)
    }

    /// The node before it in its parent.
    #[inline]
    pub fn previous_sibling(self) -> Option<Node<'a>> {
        self.document.node(self.document.arena.previous_sibling(self.id))
    }

    /// Its parent, that node's parent, and so on up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Node<'a>> + Clone {
        successors(self.parent(), |node| node.parent())
    }

    /// The nodes that it holds. A template holds its content.
    #[inline]
    pub fn children(self) -> impl Iterator<Item = Node<'a>> + Clone {
        successors(self.first_child(), |node| node.next_sibling())
    }

    /// The nodes after it in its parent, the nearest first.
    pub fn next_siblings(self) -> impl Iterator<Item = Node<'a>> + Clone {
        successors(self.next_sibling(), |node| node.next_sibling())
    }

    /// The nodes before it in its parent, the nearest first.
    pub fn previous_siblings(self) -> impl Iterator<Item = Node<'a>> + Clone {
        successors(self.previous_sibling(), |node| node.previous_sibling())
    }

    /// All the nodes under it, in document order.
    #[inline]
    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> + Clone {
        let document = self.document;
        successors(self.first_child(), move |node| {
            document.node(document.arena.following(node.id, self.id))
        })
    }

    /// As [`Node::descendants`], but without the content of the templates under it.
    #[inline]
    pub(crate) fn live_descendants(self) -> impl Iterator<Item = Node<'a>> + Clone {
        let (document, arena) = (self.document, &self.document.arena);
        successors(self.first_child(), move |node| {
            document.node(if node.is_template() {
                arena.past(node.id, self.id)
            } else {
                arena.following(node.id, self.id)
            })
        })
    }

    /// Enters and leaves it and each node under it, in document order.
    pub fn walk(self) -> Walk<'a> {
        Walk::new(self)
    }
}

impl PartialEq for Node<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && std::ptr::eq(self.document, other.document)
    }
}

impl Eq for Node<'_> {}

/// Document order, in which an element comes before all that it holds. Detached nodes come after
/// the document's. The order of two documents means nothing.
impl Ord for Node<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        let Document { order, arena, .. } = self.document;
        let documents = std::ptr::from_ref(self.document).cmp(&std::ptr::from_ref(other.document));
        documents.then_with(|| order.compare(arena, self.id, other.id))
    }
}

impl PartialOrd for Node<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

/// Shows the node alone, without what it holds.
impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.tag(), self.value()) {
            (Some(tag), _) => tag.fmt(f),
            (_, Some(value)) => write!(f, "{:?}({value:?})", self.node_type()),
            _ => self.node_type().fmt(f),
        }
    }
}
