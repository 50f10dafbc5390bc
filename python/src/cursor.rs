//! A loop over nodes, which gives those that were there when it began.
//!
//! It finds nodes only as they are asked for, so that taking the first is quick. Before an edit
//! could move them, the tree has it find all the rest.

use std::collections::VecDeque;

use pleach::__private::binding::is_named;
use pleach::{Document, Node, NodeId};

/// The most nodes that are found at once. Each batch is twice the last, up to this.
const LARGEST_BATCH: usize = 1024;

/// Where a loop goes from its first node.
#[derive(Clone, Copy)]
pub enum Direction {
    Up,
    Forward,
    Backward,
    /// Through all that the first node holds, in document order.
    Down,
}

/// Which nodes a loop gives.
pub enum Wanted {
    Nodes,
    /// Elements with one of these names, or all if there are none.
    Elements(Vec<String>),
}

pub struct Cursor {
    start: NodeId,
    direction: Direction,
    wanted: Wanted,
    /// The node that was reached last, or `None` at the end.
    last: Option<NodeId>,
    batch: usize,
    pub found: VecDeque<NodeId>,
}

impl Cursor {
    pub fn new(start: NodeId, direction: Direction, wanted: Wanted) -> Cursor {
        Cursor { start, direction, wanted, last: Some(start), batch: 1, found: VecDeque::new() }
    }

    /// Finds the next few nodes, if there are any.
    pub fn find_more(&mut self, document: &Document) {
        self.find(document, self.batch);
        self.batch = (2 * self.batch).min(LARGEST_BATCH);
    }

    pub fn find_all(&mut self, document: &Document) {
        self.find(document, usize::MAX);
    }

    fn find(&mut self, document: &Document, count: usize) {
        let mut node = self.last.and_then(|id| document.get(id));
        while self.found.len() < count
            && let Some(last) = node
        {
            node = self.after(last);
            self.found.extend(node.filter(|&node| self.is_wanted(node)).map(Node::id));
        }
        self.last = node.map(Node::id);
    }

    fn after<'a>(&self, node: Node<'a>) -> Option<Node<'a>> {
        match self.direction {
            Direction::Up => node.parent(),
            Direction::Forward => node.next_sibling(),
            Direction::Backward => node.previous_sibling(),
            Direction::Down => node.first_child().or_else(|| {
                let line = std::iter::once(node).chain(node.ancestors());
                line.take_while(|each| each.id() != self.start).find_map(Node::next_sibling)
            }),
        }
    }

    fn is_wanted(&self, node: Node<'_>) -> bool {
        match &self.wanted {
            Wanted::Nodes => true,
            Wanted::Elements(names) => is_named(node, names),
        }
    }
}
