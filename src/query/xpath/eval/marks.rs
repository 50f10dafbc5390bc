//! Keeps the marks that say how searches ended, and drops those that an edit has made wrong.
//!
//! A search for a name passes over all other nodes alike. So when only such nodes have moved, each
//! mark still leads to the right node, unless it has moved with them.

use super::memory::{Course, Mark, Marks, Trail};
use super::{Evaluator, address};
use crate::query::xpath::syntax::expr::Step;
use crate::tree::{Edge, Node};

pub(super) fn mark(step: &Step, course: Course, edge: Edge<'_>) -> Mark {
    let (Edge::Enter(node) | Edge::Leave(node)) = edge;
    Mark { step: address(step), course, node: node.id, is_end: matches!(edge, Edge::Leave(_)) }
}

impl<'a> Evaluator<'a> {
    /// The marks among which are those of this step, all of which hold.
    #[inline]
    pub(super) fn marks(&self, step: &Step) -> &Marks {
        if !step.conditions.is_empty() {
            return &self.memory.marks;
        }
        if self.document.revision.edits > 0 {
            self.catch_up(step);
        }
        &self.memory.plain_marks
    }

    pub(super) fn leave_marks(
        &self,
        step: &Step,
        marks: impl IntoIterator<Item = Mark>,
        found: Option<Node<'a>>,
    ) {
        let end = found.map(|node| node.id);
        self.marks(step).borrow_mut().extend(marks.into_iter().map(|mark| (mark, end)));
        if step.conditions.is_empty() {
            let new = || Trail { edits: self.document.watch(), ends: Default::default() };
            let mut trails = self.memory.trails.borrow_mut();
            trails.entry(address(step)).or_insert_with(new).ends.extend(end);
        }
    }

    fn catch_up(&self, step: &Step) {
        let (document, mut trails) = (self.document, self.memory.trails.borrow_mut());
        let is_behind = |trail: &&mut Trail| trail.edits != document.revision.edits;
        let Some(trail) = trails.get_mut(&address(step)).filter(is_behind) else { return };
        let mut marks = self.memory.plain_marks.borrow_mut();
        let rest_hold = document.changes_since(trail.edits).is_some_and(|changes| {
            changes.filter(|change| change.is_move).all(|change| {
                let node = Node { document, id: change.node };
                for course in Course::ALL {
                    marks.remove(&mark(step, course, Edge::Enter(node)));
                    marks.remove(&mark(step, course, Edge::Leave(node)));
                }
                !trail.ends.contains(&node.id) && !self.names.node_passes(node, &step.test)
            })
        });
        if rest_hold {
            trail.edits = document.watch();
        } else {
            trails.remove(&address(step));
            marks.retain(|mark, _| mark.step != address(step));
            marks.shrink_to_fit();
        }
    }
}
