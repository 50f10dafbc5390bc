//! Which names stand among text. In XML with no table, nothing else tells a phrase from a block.

use super::arena::NodeType;
use super::{Document, Node};

impl<'a> Node<'a> {
    /// Whether it is text that is not blank.
    pub(crate) fn is_words(self) -> bool {
        self.node_type() == NodeType::Text
            && self.value().is_some_and(|text| !text.trim_ascii_start().is_empty())
    }

    /// Whether it is an element, or text that is not blank.
    pub(crate) fn is_content(self) -> bool {
        self.is_element() || self.is_words()
    }

    /// Its children that are [content](Node::is_content).
    pub(crate) fn content(self) -> impl Iterator<Item = Node<'a>> + Clone {
        self.children().filter(|child| child.is_content())
    }

    /// What it holds, if that is one thing.
    pub(crate) fn only_content(self) -> Option<Node<'a>> {
        let mut all = self.content();
        all.next().filter(|_| all.next().is_none())
    }

    /// Whether it stands beside text, or an element of its name did anywhere in the parsed document.
    pub(crate) fn stands_among_text(self) -> bool {
        let by_name = self.document.names_among_text();
        let is_known = self.data().label.name().and_then(|name| by_name.get(name as usize));
        is_known.is_some_and(|&is_among| is_among)
            || self.previous_sibling().into_iter().chain(self.next_sibling()).any(Node::is_words)
    }
}

impl Document {
    /// By name. The first edit settles it, since a pass after each would be quadratic.
    pub(super) fn names_among_text(&self) -> &[bool] {
        self.names_among_text.get_or_init(|| {
            let mut by_name = vec![false; self.store.names().len()];
            let has_words = |node: &Node<'_>| node.children().any(Node::is_words);
            for child in self.root().descendants().filter(has_words).flat_map(Node::children) {
                // In `a<b><i>c</i></b>`, both stand among the text.
                for wrapper in std::iter::successors(Some(child), |node| node.only_content()) {
                    wrapper.data().label.name().inspect(|&name| by_name[name as usize] = true);
                }
            }
            by_name.into()
        })
    }
}
