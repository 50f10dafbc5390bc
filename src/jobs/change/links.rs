//! Makes and moves nodes, and tells all that remembers where they were. Nothing is checked here.

use std::collections::HashSet;
use std::iter::successors;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::base::memo::Memo;
use crate::dtd::{Kind, Syntax};
use crate::store::names::NamespaceId;
use crate::store::token::{Extent, Payload};
use crate::tree::arena::{Id, Label, NONE};
use crate::tree::record::Anchor;
use crate::tree::{Document, Node, NodeId};

/// Where an edit puts a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// Just before this node.
    Before(NodeId),
    /// Just after this node.
    After(NodeId),
    /// As this node's first child.
    FirstIn(NodeId),
    /// As this node's last child.
    LastIn(NodeId),
}

/// A place among a node's children.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub parent: Id,
    /// The child after the place, or [`NONE`].
    pub next: Id,
    pub anchor: Anchor,
}

/// What one edit has found out, so that a loop of edits stays linear.
#[derive(Default)]
pub(crate) struct Editing {
    /// The namespace that the top of a fragment is read in.
    pub top_namespace: OnceLock<NamespaceId>,
    /// The `noscript` elements that are known to hold nothing that would end them.
    checked_fallbacks: Mutex<HashSet<Id>>,
}

impl Editing {
    pub fn checked_fallbacks(&self) -> MutexGuard<'_, HashSet<Id>> {
        self.checked_fallbacks.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// So many nodes are searched for a part of a form. More are taken to hold one.
const MOST_SEARCHED: usize = 64;

impl Document {
    pub(crate) fn at(&self, id: Id) -> Node<'_> {
        Node { document: self, id }
    }

    /// Every node, also those in a `template` and those that were removed, in the order in which
    /// they were made. That is quicker to go through than the tree.
    pub(crate) fn all_nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.arena.len() as Id).map(|id| self.at(id))
    }

    pub(crate) fn create(&mut self, label: Label, data: impl Into<Payload>) -> Result<Id> {
        const MOST: usize = NONE as usize - 1;
        if self.arena.len() >= MOST {
            return Err(Error::limit(Limit::Nodes, MOST as u64));
        }
        let id = self.arena.create(label, data.into(), Extent::NONE);
        self.lineage.made(id);
        Ok(id)
    }

    pub(crate) fn put(&mut self, slot: Slot, nodes: &[Id]) {
        let Some(&first) = nodes.first() else { return };
        for &id in nodes {
            self.note_move(id, slot.parent);
            match slot.next {
                NONE => self.arena.append(slot.parent, id),
                next => self.arena.insert_before(next, id),
            }
        }
        self.order.arrived(&self.arena, first, nodes.len());
        self.record
            .iter_mut()
            .for_each(|record| record.arrived(nodes.iter().copied(), slot.anchor));
    }

    pub(crate) fn take_out(&mut self, id: Id) {
        self.note_move(id, NONE);
        self.arena.detach(id);
        self.order.left();
    }

    /// Leaves an element's children in its place.
    pub(crate) fn dissolve(&mut self, element: Id) {
        self.note_move(element, NONE);
        let first = self.arena[element].first_child;
        if let Some(record) = &mut self.record
            && let Some(&anchor) = record.arrivals.get(&element)
        {
            let next = |id| Some(id).filter(|&id| id != NONE);
            record.arrived(successors(next(first), |&id| next(self.arena[id].next)), anchor);
        }
        match self.arena.dissolve(element) {
            0 => self.order.left(),
            count => self.order.arrived(&self.arena, first, count),
        }
    }

    /// Must come before each change to the tree.
    pub(crate) fn note_edit(&mut self) {
        self.revision.edits += 1;
        self.memo = Memo::new();
        if self.dtd().syntax() == Syntax::Xml {
            self.names_among_text();
        }
    }

    pub(super) fn editing(&self) -> &Editing {
        self.lasting_memo()
    }

    fn note_move(&mut self, id: Id, to: Id) {
        self.revision.moves += 1;
        self.note_edit();
        self.record_change(id, true);
        if self.owners.get().is_some() && may_change_owners(self.at(id), self.node(to)) {
            self.owners.take();
        }
    }
}

/// Whether a form may have other fields once this node has moved.
fn may_change_owners(node: Node<'_>, to: Option<Node<'_>>) -> bool {
    let is_form = |node: &Node<'_>| node.kind() == Some(Kind::Form);
    let empties_form = node.parent().filter(is_form).is_some() && node.is_only_child();
    let fills_form = to.filter(is_form).is_some_and(|form| form.first_child().is_none());
    let mut moved = std::iter::once(node).chain(node.descendants()).enumerate();
    empties_form
        || fills_form
        || moved.any(|(count, node)| {
            count == MOST_SEARCHED || matches!(node.kind(), Some(Kind::Form | Kind::Field))
        })
}
