//! Nodes in one flat array, linked by 32-bit ids.

use std::ops::Range;

use crate::store::names::NameId;
use crate::store::token::{Extent, Payload};

pub(crate) type Id = u32;

pub(crate) const ROOT: Id = 0;
/// A link to no node.
pub(crate) const NONE: Id = u32::MAX;

/// What a node is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NodeType {
    /// The root, which holds the document or the fragment.
    Document,
    /// A run of text. CDATA sections are part of it.
    Text,
    /// A comment.
    Comment,
    /// A document type declaration.
    Doctype,
    /// A processing instruction.
    Instruction,
    /// An element.
    Element,
    /// A piece of a template's code, with its delimiters.
    Code,
}

/// A node's type and, for an element, its name, in one word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Label(u32);

impl Label {
    pub const DOCUMENT: Label = Label(0);
    pub const TEXT: Label = Label(1);
    pub const COMMENT: Label = Label(2);
    pub const DOCTYPE: Label = Label(3);
    pub const BROKEN_DOCTYPE: Label = Label(4);
    pub const INSTRUCTION: Label = Label(5);
    pub const CODE: Label = Label(6);
    const FIRST_ELEMENT: u32 = 16;

    #[inline]
    pub fn element(name: NameId) -> Label {
        Label(name + Label::FIRST_ELEMENT)
    }

    #[inline]
    pub fn name(self) -> Option<NameId> {
        self.0.checked_sub(Label::FIRST_ELEMENT)
    }

    #[inline]
    pub fn node_type(self) -> NodeType {
        match self {
            Label::DOCUMENT => NodeType::Document,
            Label::TEXT => NodeType::Text,
            Label::COMMENT => NodeType::Comment,
            Label::DOCTYPE | Label::BROKEN_DOCTYPE => NodeType::Doctype,
            Label::INSTRUCTION => NodeType::Instruction,
            Label::CODE => NodeType::Code,
            _ => NodeType::Element,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct NodeData {
    pub parent: Id,
    pub first_child: Id,
    pub next: Id,
    /// The previous sibling. In a first child it is the last child, which spares every node a link.
    previous: Id,
    pub label: Label,
    /// The node's text or attributes, as in the token that it came from.
    pub data: Payload,
    pub extent: Extent,
}

#[derive(Clone)]
pub(crate) struct Arena {
    nodes: Vec<NodeData>,
}

impl Arena {
    pub fn new(capacity: usize, extent: Extent) -> Arena {
        let mut arena = Arena { nodes: Vec::with_capacity(capacity) };
        arena.create(Label::DOCUMENT, Payload::EMPTY, extent);
        arena
    }

    /// Leaves only a new root, and keeps the memory.
    pub fn restart(&mut self, extent: Extent) {
        self.nodes.clear();
        self.create(Label::DOCUMENT, Payload::EMPTY, extent);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn capacity(&self) -> usize {
        self.nodes.capacity()
    }

    pub fn reserve(&mut self, more: usize) -> std::io::Result<()> {
        Ok(self.nodes.try_reserve_exact(more)?)
    }

    /// The node with this id, or `None` for [`NONE`].
    #[inline]
    pub fn get(&self, id: Id) -> Option<&NodeData> {
        self.nodes.get(id as usize)
    }

    #[inline]
    pub fn last_child(&self, parent: Id) -> Id {
        self.get(self[parent].first_child).map_or(NONE, |first| first.previous)
    }

    #[inline]
    pub fn previous_sibling(&self, id: Id) -> Id {
        let previous = self[id].previous;
        if self.get(previous).is_some_and(|node| node.next == id) { previous } else { NONE }
    }

    /// A range of the source from an element's start tag to its first child, or else to its end.
    pub fn around_start_tag(&self, id: Id) -> Range<usize> {
        let NodeData { first_child, extent, .. } = self[id];
        let inside = self.get(first_child).map(|first| first.extent.start);
        let end = inside.filter(|&at| at > extent.start).unwrap_or(u32::MAX).min(extent.end);
        extent.start as usize..end as usize
    }

    /// Creates a node that has no parent yet.
    pub fn create(&mut self, label: Label, data: Payload, extent: Extent) -> Id {
        let node = NodeData {
            parent: NONE,
            first_child: NONE,
            next: NONE,
            previous: NONE,
            label,
            data,
            extent,
        };
        self.nodes.push(node);
        self.nodes.len() as Id - 1
    }

    /// [`Arena::create`] and [`Arena::append`] in one, which writes the node once.
    #[inline(always)]
    pub fn push_child(&mut self, parent: Id, label: Label, data: Payload, extent: Extent) -> Id {
        let id = self.nodes.len() as Id;
        let previous = self.link_last(parent, id);
        self.nodes.push(NodeData {
            parent,
            first_child: NONE,
            next: NONE,
            previous,
            label,
            data,
            extent,
        });
        id
    }

    /// Points the other nodes at a new last child, and gives what its `previous` must be.
    #[inline(always)]
    fn link_last(&mut self, parent: Id, id: Id) -> Id {
        let first = self[parent].first_child;
        let Some(first) = self.nodes.get_mut(first as usize) else {
            self[parent].first_child = id;
            return id;
        };
        let last = std::mem::replace(&mut first.previous, id);
        self[last].next = id;
        last
    }

    /// Moves a node to the end of `parent`, which must not be inside it.
    pub fn append(&mut self, parent: Id, id: Id) {
        self.detach(id);
        self[id].previous = self.link_last(parent, id);
        self[id].parent = parent;
    }

    /// Moves a node before `sibling`, which must not be inside it. If `sibling` has no parent, the
    /// node is only detached.
    pub fn insert_before(&mut self, sibling: Id, id: Id) {
        self.detach(id);
        let NodeData { parent, previous, .. } = self[sibling];
        if parent == NONE {
            return;
        }
        if self[parent].first_child == sibling {
            self[parent].first_child = id;
        } else {
            self[previous].next = id;
        }
        self[sibling].previous = id;
        let node = &mut self[id];
        (node.parent, node.previous, node.next) = (parent, previous, sibling);
    }

    /// Takes a node, with all inside it, out of its parent.
    pub fn detach(&mut self, id: Id) {
        let NodeData { parent, previous, next, .. } = self[id];
        if parent == NONE {
            return;
        }
        let first = self[parent].first_child;
        if first == id {
            self[parent].first_child = next;
        } else {
            self[previous].next = next;
        }
        self[if next == NONE { first } else { next }].previous = previous;
        let node = &mut self[id];
        (node.parent, node.previous, node.next) = (NONE, NONE, NONE);
    }

    /// Replaces a node by its children, and returns how many they are.
    pub fn dissolve(&mut self, id: Id) -> usize {
        let (NodeData { parent, first_child: first, .. }, last) = (self[id], self.last_child(id));
        let (mut child, mut count) = (first, 0);
        while let Some(node) = self.nodes.get_mut(child as usize) {
            (node.parent, child, count) = (parent, node.next, count + 1);
        }
        if count > 0 {
            let next = std::mem::replace(&mut self[id].next, first);
            (self[id].first_child, self[first].previous, self[last].next) = (NONE, id, next);
            let after = if next == NONE { self[parent].first_child } else { next };
            self[after].previous = last;
        }
        self.detach(id);
        count
    }

    pub fn detach_children(&mut self, parent: Id) {
        while self[parent].first_child != NONE {
            self.detach(self[parent].first_child);
        }
    }

    /// The node after `id` in document order, without leaving `top`.
    #[inline]
    pub fn following(&self, id: Id, top: Id) -> Id {
        match self[id].first_child {
            NONE => self.past(id, top),
            child => child,
        }
    }

    /// The node after `id` and all inside it, without leaving `top`.
    #[inline]
    pub fn past(&self, mut id: Id, top: Id) -> Id {
        while id != top
            && let Some(node) = self.get(id)
        {
            if node.next != NONE {
                return node.next;
            }
            id = node.parent;
        }
        NONE
    }
}

impl std::ops::Index<Id> for Arena {
    type Output = NodeData;

    #[inline]
    fn index(&self, id: Id) -> &NodeData {
        &self.nodes[id as usize]
    }
}

impl std::ops::IndexMut<Id> for Arena {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut NodeData {
        &mut self.nodes[id as usize]
    }
}
