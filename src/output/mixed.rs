//! Finds the elements that stand among text. With no table, only that tells a phrase from a block.

use std::iter::successors;
use std::sync::OnceLock;

use crate::base::byte_set::without_indent;
use crate::store::names::NameId;
use crate::tree::arena::{Id, NodeType};
use crate::tree::{Document, Node};

impl<'a> Node<'a> {
    /// Whether the node is text that is not blank.
    #[inline]
    pub(crate) fn is_words(self) -> bool {
        self.node_type() == NodeType::Text
            && self.value().is_some_and(|text| !without_indent(text).is_empty())
    }

    /// Whether the node is an element, or text that is not blank.
    #[inline]
    pub(crate) fn is_content(self) -> bool {
        self.is_element() || self.is_words()
    }

    /// The node's children that are [content](Node::is_content).
    pub(crate) fn content(self) -> impl Iterator<Item = Node<'a>> + Clone {
        self.children().filter(|child| child.is_content())
    }

    /// The node's one child that is content, if it has exactly one.
    pub(crate) fn only_content(self) -> Option<Node<'a>> {
        let mut all = self.content();
        all.next().filter(|_| all.next().is_none())
    }

    /// Whether the node is beside text, or an element of its name was anywhere under `top` as that
    /// was parsed. Nothing outside `top` counts.
    pub(crate) fn stands_among_text(self, top: Node<'a>) -> bool {
        let is_known = |name| self.document.names_among_text().has(name, top.id);
        let mut neighbours = self.previous_sibling().into_iter().chain(self.next_sibling());
        self != top
            && (neighbours.any(Node::is_words) || self.data().label.name().is_some_and(is_known))
    }
}

/// Where each name stands among text. The XML parser numbers nodes in document order, so all that
/// an element holds is one range of ids.
pub(crate) struct AmongText {
    /// Each name with an element in whose text it stands, sorted.
    holders: Vec<(NameId, Id)>,
    /// For each node, the last node under it, or itself. It is empty if there are no holders.
    last: Vec<Id>,
}

impl AmongText {
    fn of(document: &Document) -> AmongText {
        let has_words = |node: &Node<'_>| node.children().any(Node::is_words);
        let (mut holders, mut last) = (Vec::new(), Vec::new());
        for holder in document.root().descendants().filter(has_words) {
            // In `a<b><i>c</i></b>`, both stand among the text.
            let wrappers = |child| successors(Some(child), |node: &Node<'_>| node.only_content());
            let names = holder.children().flat_map(wrappers).flat_map(|it| it.data().label.name());
            holders.extend(names.map(|name| (name, holder.id)));
        }
        holders.sort_unstable();
        holders.dedup();
        if !holders.is_empty() {
            last.extend(0..document.arena.len() as Id);
            for id in (0..last.len()).rev() {
                let child = document.arena.last_child(id as Id);
                last[id] = last.get(child as usize).copied().unwrap_or(last[id]);
            }
        }
        AmongText { holders, last }
    }

    fn has(&self, name: NameId, top: Id) -> bool {
        let next = self.holders.get(self.holders.partition_point(|&each| each < (name, top)));
        next.zip(self.last.get(top as usize)).is_some_and(|(&next, &last)| next <= (name, last))
    }
}

impl Document {
    /// The index is computed once, by the first edit at the latest: once per edit would be
    /// quadratic.
    pub(crate) fn names_among_text(&self) -> &AmongText {
        self.lasting_memo::<OnceLock<AmongText>>().get_or_init(|| AmongText::of(self))
    }
}
