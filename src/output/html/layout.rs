//! Pretty HTML.

use super::is_in_head;
use crate::dtd::Kind;
use crate::output::buffer::Buffer;
use crate::tree::markup::Holds;
use crate::tree::{Node, NodeType};

/// Breaks lines beside the elements that are not hText, where a browser shows no blanks.
pub(super) struct Layout {
    /// For each open block: whether a line has been started in it.
    open: Vec<bool>,
    /// How many of the open elements keep their blanks.
    verbatim: usize,
    is_after_block: bool,
    has_written: bool,
}

impl Layout {
    pub fn around(top: Node<'_>) -> Layout {
        let verbatim = usize::from(top.parent().is_some_and(keeps_blanks));
        Layout { open: Vec::new(), verbatim, is_after_block: false, has_written: false }
    }

    /// Starts a line if the node needs one, and gives what is left of its text.
    pub fn enter<'v>(
        &mut self,
        node: Node<'_>,
        mut value: &'v str,
        out: &mut Buffer<'_>,
    ) -> &'v str {
        if self.verbatim == 0 && node.node_type() != NodeType::Document {
            if node.node_type() == NodeType::Text {
                let is_edge = |sibling: Option<_>| sibling.or(node.parent()).is_some_and(is_block);
                if is_edge(node.previous_sibling()) {
                    value = value.trim_ascii_start();
                }
                if is_edge(node.next_sibling()) {
                    value = value.trim_ascii_end();
                }
                if value.is_empty() {
                    return value;
                }
            }
            if self.has_written && (self.is_after_block || is_block(node)) {
                out.new_line(self.open.len());
                self.open.last_mut().into_iter().for_each(|has_lines| *has_lines = true);
            }
            (self.has_written, self.is_after_block) = (true, node.as_doctype().is_some());
            if node.is_element() && is_block(node) {
                self.open.push(false);
            }
        }
        self.verbatim += usize::from(keeps_blanks(node));
        value
    }

    pub fn leave(&mut self, element: Node<'_>, out: &mut Buffer<'_>) {
        self.verbatim -= usize::from(keeps_blanks(element));
        self.is_after_block = self.verbatim == 0 && is_block(element);
        if self.is_after_block && self.open.pop() == Some(true) {
            out.new_line(self.open.len());
        }
    }
}

fn is_block(node: Node<'_>) -> bool {
    match node.node_type() {
        NodeType::Text => false,
        NodeType::Doctype => true,
        _ => !node.is_htext() || is_in_head(node),
    }
}

fn keeps_blanks(node: Node<'_>) -> bool {
    matches!(node.holds(), Holds::RawText | Holds::Text)
        || matches!(node.kind(), Some(Kind::Preformatted | Kind::Script))
}
