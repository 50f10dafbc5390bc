//! Edits as data. Made again on a new parse of the same input, they give the same tree, even one
//! that no markup could spell.

use indexmap::IndexSet;
use pleach::{Document, Error, ErrorKind, Node, NodeId, Place, Syntax};
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

/// A change at one node. Any other node that it needs is named by its [number](History::number).
#[derive(Clone, Serialize, Deserialize)]
pub enum Edit {
    CreateElement(String),
    CreateText(String),
    Insert(Side, usize),
    InsertMarkup(Side, String),
    Replace(usize),
    Remove,
    Unwrap,
    Rename(String),
    SetText(String),
    SetInnerHtml(String),
    SetAttribute(String, String),
    RemoveAttribute(String),
    ResolveUrls(Option<String>),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Side {
    Before,
    After,
    FirstIn,
    LastIn,
}

/// Each edit, with the number of its node.
pub type Log = Vec<(usize, Edit)>;

pub struct History {
    /// The parser's nodes in document order, and then those that edits made.
    nodes: IndexSet<NodeId, FxBuildHasher>,
    pub log: Log,
}

impl History {
    /// `document` must not have been edited yet.
    pub fn new(document: &Document) -> History {
        History { nodes: subtree(document.root()).collect(), log: Vec::new() }
    }

    /// A node's number, which is the same wherever this history is replayed.
    pub fn number(&self, node: NodeId) -> Result<usize, Error> {
        self.nodes.get_index_of(&node).ok_or_else(stranger)
    }

    pub fn node(&self, number: usize) -> Result<NodeId, Error> {
        self.nodes.get_index(number).copied().ok_or_else(stranger)
    }

    pub fn replay(&mut self, document: &mut Document, log: Log) -> Result<(), Error> {
        log.into_iter()
            .try_for_each(|(node, edit)| self.apply(document, self.node(node)?, edit).map(drop))
    }

    /// Makes an edit, and gives the new nodes at the top of what it made.
    pub fn apply(
        &mut self,
        document: &mut Document,
        node: NodeId,
        edit: Edit,
    ) -> Result<Vec<NodeId>, Error> {
        let (number, made) = (self.number(node)?, self.make(document, node, &edit)?);
        self.nodes.extend(made.iter().filter_map(|&top| document.get(top)).flat_map(subtree));
        self.log.push((number, edit));
        Ok(made)
    }

    fn make(&self, document: &mut Document, at: NodeId, edit: &Edit) -> Result<Vec<NodeId>, Error> {
        let nothing = |()| Vec::new();
        match edit {
            Edit::CreateElement(name) => Ok(vec![document.create_element(name)?]),
            Edit::CreateText(text) => Ok(vec![document.create_text(text)?]),
            Edit::Insert(side, new) => document.insert(side.of(at), self.node(*new)?).map(nothing),
            Edit::InsertMarkup(side, markup) => match document.dtd().syntax() {
                Syntax::Html => document.insert_html(side.of(at), markup),
                _ => document.insert_xml(side.of(at), markup),
            },
            Edit::Replace(new) => document.replace(at, self.node(*new)?).map(nothing),
            Edit::Remove => document.remove(at).map(nothing),
            Edit::Unwrap => document.unwrap(at).map(nothing),
            Edit::Rename(name) => document.rename(at, name).map(nothing),
            Edit::SetText(text) => document.set_text(at, text).map(|()| children(document, at)),
            Edit::SetInnerHtml(html) => {
                document.set_inner_html(at, html).map(|()| children(document, at))
            }
            Edit::SetAttribute(name, value) => document.set_attribute(at, name, value).map(nothing),
            Edit::RemoveAttribute(name) => document.remove_attribute(at, name).map(|_| Vec::new()),
            Edit::ResolveUrls(base) => document.resolve_urls(base.as_deref()).map(nothing),
        }
    }
}

impl Side {
    fn of(self, node: NodeId) -> Place {
        match self {
            Side::Before => Place::Before(node),
            Side::After => Place::After(node),
            Side::FirstIn => Place::FirstIn(node),
            Side::LastIn => Place::LastIn(node),
        }
    }
}

fn subtree(top: Node<'_>) -> impl Iterator<Item = NodeId> {
    std::iter::once(top).chain(top.descendants()).map(Node::id)
}

fn children(document: &Document, parent: NodeId) -> Vec<NodeId> {
    document.get(parent).into_iter().flat_map(Node::children).map(Node::id).collect()
}

fn stranger() -> Error {
    let message = "the node belongs to another document; to copy it, give pleach.Markup(node.html)";
    Error::new(ErrorKind::Edit, message)
}
