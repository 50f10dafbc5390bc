//! Visits a subtree without recursion, on the way in and on the way out.

use super::Node;

/// A step of a [`Walk`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge<'a> {
    /// The walk reaches the node, before its children.
    Enter(Node<'a>),
    /// The walk leaves the node, after its children.
    Leave(Node<'a>),
}

/// Enters and leaves each node of a subtree, in document order. See [`Node::walk`].
#[derive(Clone, Debug)]
pub struct Walk<'a> {
    top: Node<'a>,
    next: Option<Edge<'a>>,
    entered: Option<Node<'a>>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(top: Node<'a>) -> Walk<'a> {
        Walk { top, next: Some(Edge::Enter(top)), entered: None }
    }

    /// If the last step entered a node, makes the next one leave it.
    pub fn skip_children(&mut self) {
        if let Some(node) = self.entered {
            self.next = Some(Edge::Leave(node));
        }
    }
}

impl<'a> Iterator for Walk<'a> {
    type Item = Edge<'a>;

    #[inline]
    fn next(&mut self) -> Option<Edge<'a>> {
        let edge = self.next?;
        (self.entered, self.next) = match edge {
            Edge::Enter(node) => {
                (Some(node), Some(node.first_child().map_or(Edge::Leave(node), Edge::Enter)))
            }
            Edge::Leave(node) if node.id == self.top.id => (None, None),
            Edge::Leave(node) => (
                None,
                node.next_sibling().map(Edge::Enter).or_else(|| node.parent().map(Edge::Leave)),
            ),
        };
        Some(edge)
    }
}
